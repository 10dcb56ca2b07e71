"""Finds the selection parts that the built-in rule sets give rise to. One that is missed is only slower."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from fansolve.kernel.engines import Engine
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash
from fansolve.questions.scoring.score import score
from fansolve.questions.survey.samples import Sampler
from fansolve_models.constraints.instances import PAIR_POSITION, SETS, Instances
from fansolve_models.groups import SINGLE
from fansolve_models.hands import PlainHand
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.rules import Rules

_SEED = 0


def parts_met(rule_sets: Sequence[Rules], variants: Sequence[Rules]) -> set[bytes]:
    """The `variants` of the MCR rule sets are met less often, and so get fewer hands."""
    parts: set[bytes] = set()
    by_fans = [rules for rules in rule_sets if not rules.scheme.doubles]
    by_doubles = [rules for rules in rule_sets if rules.scheme.doubles]
    for alike, count in ((by_fans, 2_000_000), (by_doubles, 100_000), (variants, 30_000)):
        engines = [Engine(rules, False) for rules in alike]
        scorers = [engine.take() for engine in engines]
        _explore(scorers, Sampler(alike[0], _SEED), count)
        for engine, scorer in zip(engines, scorers, strict=True):
            selection = scorer.selection.parts
            met = {order for part in selection.memo.all_keys() for order in _orders(part, engine.instances)}
            parts.update(selection.content_of(order) for order in met)
    return parts


def _explore(scorers: list[Scorer], sampler: Sampler, count: int) -> None:
    """Rare parts lie near each other, so most hands are variations on one that raised a new part."""
    fresh = iter(sampler)
    fruitful: list[list[int]] = []
    known = 0
    for turn in range(count):
        varied = sampler.near(sampler.random.choice(fruitful)) if fruitful and turn % 4 else None
        hand, arguments = varied or next(fresh)
        _score_every_way(scorers, hand, Situation(**arguments).code)
        known, before = sum(scorer.selection.parts.memo.count for scorer in scorers), known
        if known > before:
            figures = [group.figure for group in score(hand, rules=sampler.rules, **arguments).split]
            if max(figures) < SINGLE:
                fruitful.append(figures)


def _score_every_way(scorers: list[Scorer], hand: PlainHand, situation: int) -> None:
    for scorer in scorers:
        scorer.tiles.load(hand)
        for kind in set(hand.loose):
            scorer.tiles.winning = kind
            if not clash(scorer.tiles, situation):
                scorer.score(situation)


def _orders(part: tuple[int, ...], instances: Instances) -> Iterator[tuple[int, ...]]:
    """The same part with the four sets in every order, which other melds or suits would give."""
    members = [instances.all[index] for index in part]
    for order in permutations(range(SETS)):
        moved = [
            each._replace(
                groups=sum((each.groups >> at & 1) << to for at, to in enumerate((*order, PAIR_POSITION)))
            )
            for each in members
        ]
        yield tuple(sorted(instances.index_of[each] for each in moved))
