"""An order in which to try things, so that a seed gives varied hands of the sort that people play."""

from collections.abc import Iterable
from random import Random

from fansolve_models.constraints.instances import SETS
from fansolve_models.constraints.whole_hand.logic import Literal
from fansolve_models.constraints.whole_hand.model import WholeHand
from fansolve_models.groups import CLAIMED, IN_HAND, MELDED, PAIR, PUNG
from fansolve_models.situation import FLAGS
from fansolve_models.vocabulary.shapes import STANDARD

# Our own odds. They make a hand likelier to come first, and never rule one out.
_STANDARD_ODDS = 0.9
_STATE_ODDS = {IN_HAND: 1.0, CLAIMED: 0.2, MELDED: 0.6}
_KONG_ODDS = 0.05
_PUNG_ODDS = 0.3
_DRAWS = 20
_ORDINARY = dict.fromkeys(FLAGS, False) | {"replacement": None}


def ordinary_first(whole: WholeHand) -> list[Literal]:
    """Literals to try as true, in turn, so that nothing in the situation is unusual unless it must be."""
    situation = whole.hand.situation
    return [
        *(situation.fields[name][value] for name, value in _ORDINARY.items()),
        ~situation.fields["by"]["rob"],
        *(~x for x in (*situation.seasons, *situation.flowers, *situation.declared.values())),
    ]


def by_lot(whole: WholeHand, random: Random) -> list[Literal]:
    """The same for the rest: the situation, the form, the groups, and the winning tile's place."""

    def weighted(odds: Iterable[tuple[Literal, float]]) -> list[Literal]:
        return [x for x, _ in sorted(odds, key=lambda each: random.expovariate(each[1]))]

    def evenly(literals: Iterable[Literal]) -> list[Literal]:
        return weighted((x, 1) for x in literals)

    reading, fields = whole.reading, whole.hand.situation.fields
    irregular = (1 - _STANDARD_ODDS) / len(reading.shapes)
    order = [
        *(x for name in ("by", "seat", "prevailing") for x in evenly(fields[name].values())),
        # Where a special hand is wanted, showing that it is no standard hand would take long.
        *(
            whole.logic.any_of([~whole.fits[form], x])
            for form, x in reading.shapes.items()
            if form in whole.fits
        ),
        *weighted(
            (x, _STANDARD_ODDS if form.key == STANDARD.key else irregular)
            for form, x in reading.shapes.items()
        ),
    ]
    # The sets are kept in order, so each position tries what falls to it in a number of sorted draws.
    odds = [1 if figure < PUNG else _PUNG_ODDS for figure in range(PAIR)]
    draws = [sorted(random.choices(range(PAIR), odds, k=SETS)) for _ in range(_DRAWS)]
    for at in random.sample(range(SETS), SETS):
        figures = reading.figures[at]
        order += [*(figures[draw[at]] for draw in draws), *evenly(figures.values())]
    for sets in reading.sets:
        order += weighted((x, _STATE_ODDS.get(group.state, _KONG_ODDS)) for group, x in sets.items())
    return [
        *order,
        *evenly(x for _, x in reading.split.layouts),
        *evenly(x for _, x in reading.others),
        *evenly(reading.places.values()),
    ]
