"""Each constraint alone, with something that it must allow and something that it must forbid."""

from dataclasses import replace

import fansolve as fs
from fansolve_models.constraints.selection import Candidate, select
from fansolve_models.rulesets.classical import CLASSICAL


def candidate(item, points=1, doubles=0, link=0, conflicts=0, absorbs=0):
    return Candidate(points, doubles, item, link, conflicts, absorbs)


def test_two_small_fans_can_beat_the_one_that_excludes_them():
    def problem(points):
        return [
            candidate(0, points, conflicts=0b110),
            candidate(1, 2, conflicts=1),
            candidate(2, 2, conflicts=1),
        ]

    assert select(problem(3)) == 0b110
    assert select(problem(4)) == 0b001
    assert select(problem(3), forced=0b001) == 0b001


def test_links_may_chain_but_not_ring():
    chain = [candidate(item, link=link) for item, link in enumerate((0b0011, 0b0110, 0b1100))]
    assert select(chain) == 0b111
    assert select([*chain, candidate(3, link=0b1001)]) == 0b0111


def test_a_fan_absorbs_just_one_instance():
    assert select([candidate(0, 88, absorbs=0b110), candidate(1), candidate(1)]) == 0b011
    assert select([candidate(0, 88, absorbs=0b10), candidate(1)]) == 0b01


def test_ties_are_broken_exactly_among_many_candidates():
    pairs = [candidate(item, 1000, conflicts=1 << (item ^ 1)) for item in range(60)]
    assert select(pairs) == sum(1 << item for item in range(0, 60, 2))


def test_a_double_is_weighed_against_all_the_points():
    def total(points):
        edit = {"points": points, "excludes": ("dragon_pung",)}
        items = [replace(item, **edit) if item.key == "self_drawn" else item for item in CLASSICAL.items]
        rules = fs.extend_rules(replace(CLASSICAL, items=tuple(items)), rounding=1)
        return fs.score("[CCC][234m][567p] 34s 99m 5s", by="self", rules=rules).points

    assert total(23) == 48
    assert total(25) == 49
