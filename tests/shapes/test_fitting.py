"""The frames that the kernel finds for a hand, held against trying every layout in turn."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.layouts import layouts_of
from fansolve_models.groups import FIGURE_KINDS
from fansolve_models.tiles import NAMES
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MUST_MELD, rights_for

SHAPES = {
    "major_sets": ["2 pungs or kongs of 19 honours", "4 pairs"],
    "any_sets": ["2 sets", "4 pairs"],
    "long_run": ["run 1234567a", "2 pairs of honours", "pung or kong of b"],
    "two_runs": ["run 12345a", "run 56789b", "2 pairs"],
    "part_hidden": ["2 chows of a", "set of b, concealed", "pung or kong of honours", "pair"],
    "knitted": ["knitted 147a", "2 sets", "pair", "CFP"],
    "mixed": ["3 mixed chows", "pung or kong of suited", "pair of 258"],
    "moving_run": ["run 1234a+n", "2 sets of b", "2 pairs of honours"],
    "last_dragon": ["winning pair of dragons", "2 pungs", "3 pairs of suited"],
    "own_wind": ["pung or kong of seat", "chow of a", "2 knitted triples", "knitted pair"],
    "twin_runs": ["run 123a", "run 123a, concealed", "2 sets", "pair of 19"],
    "singles": ["5 different singles of a", "3 pungs or kongs"],
}


def without(things, at):
    return [*things[:at], *things[at + 1 :]]


def fills(tiles, slots):
    """Whether the tiles are one group for each slot, which is a pick."""
    if not tiles:
        return not slots
    for at, pick in enumerate(slots):
        for figure in pick.figures if pick not in slots[:at] else ():
            kinds = FIGURE_KINDS[figure]
            if min(tiles) in kinds and Counter(kinds) <= tiles:
                rest = without(slots, at)
                if pick.different:
                    fewer = pick._replace(figures=tuple(each for each in pick.figures if each != figure))
                    rest = [fewer if slot == pick else slot for slot in rest]
                if fills(tiles - Counter(kinds), rest):
                    return True
    return False


def places(declared, loose, pieces, slots):
    """Whether each declared set can take a piece or a slot, and the loose tiles all the others."""
    if not declared:
        fixed = Counter(kind for piece in pieces for kind in FIGURE_KINDS[piece & FIGURE_BITS])
        return (
            not any(piece & MUST_MELD for piece in pieces) and fixed <= loose and fills(loose - fixed, slots)
        )
    group, *others = declared
    rights = rights_for(group)
    return any(
        piece & FIGURE_BITS == group.figure
        and not rights & ~piece
        and places(others, loose, without(pieces, at), slots)
        for at, piece in enumerate(pieces)
    ) or any(
        group.figure in pick.figures
        and not rights & ~pick.rights
        and places(others, loose, pieces, without(slots, at))
        for at, pick in enumerate(slots)
    )


def forms_fitted(hand, seat, layouts):
    kinds, loose = set(hand.kinds), Counter(hand.loose)
    return {
        key
        for key, layout, fixed in layouts
        if fixed <= kinds
        and layout.seat in (-1, "ESWN".index(seat))
        and hand.winning in (layout.winning_kinds or kinds)
        and places(
            hand.declared,
            loose,
            layout.pieces,
            [pick for pick in layout.open_parts for _ in range(pick.groups)],
        )
    }


@pytest.mark.parametrize("melded", [True, False])
def test_no_frame_is_turned_away_that_a_hand_fits(melded):
    options = {"points": 30, "allow_melded": melded, "allow_kongs": True}
    rules = fs.extend_rules(
        "classical", items={key: {"shape": shape, **options} for key, shape in SHAPES.items()}
    )
    layouts = [(form.key, each, set(each.fixed_kinds)) for form in rules.forms for each in layouts_of(form)]
    sampler, random, met = Sampler(rules, 3), Random(3), set()
    sampler.shapes = [
        [each for key in SHAPES for each in random.choices(layouts_of(rules.item(key).form), k=50)]
    ]
    for at, (hand, situation) in enumerate(islice(sampler, 100)):
        seat = situation["seat"]
        forms = {reading.split.form for reading in fs.splits(hand, rules=rules, **situation)}
        assert forms == forms_fitted(hand, seat, layouts), hand
        met |= forms
        if at % 10 == 0:
            ready = hand.minus(random.choice(hand.loose))
            drawn = [name for kind, name in enumerate(NAMES) if ready.kinds.count(kind) < 4]
            waits = tuple(name for name in drawn if forms_fitted(ready.plus(name), seat, layouts))
            assert fs.waits(ready, rules=rules, seat=seat).tiles == waits, ready
    assert met >= set(SHAPES)
