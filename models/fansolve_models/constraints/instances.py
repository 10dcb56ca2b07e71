"""Every instance that a rule set's items could have, and which of them cannot be scored together.

An instance names its groups by position: bits 0 to 3 are the sets, and bit 4 is the pair.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from fansolve_models.rulesets.common import MELDED_SETS, NO_MELDS
from fansolve_models.situation import MOST_BONUS_TILES
from fansolve_models.vocabulary.items import Case, Item
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.words import (
    BonusTiles,
    Condition,
    Count,
    Each,
    FourCopies,
    Linked,
    Matches,
)

SETS: Final = 4
PAIR_POSITION: Final = 4
MOST_FOUR_COPIES: Final = 3


@dataclass(frozen=True, eq=False)
class Clause:
    """One case of an item, with its options and the rule set's limit worked in."""

    item: Item
    rank: int  # the item's place among those in play
    when: tuple[Condition, ...]
    points: int
    doubles: int
    alone: bool
    implies: tuple[str, ...]
    absorbs: tuple[str, ...]


class Instance(NamedTuple):
    """A clause on particular groups. `nth` tells Tile Hogs apart, and `times` counts bonus tiles."""

    clause: Clause
    groups: int = 0
    nth: int = 0
    times: int = 1

    @property
    def link(self) -> int:
        """The sets that it ties together, for the account-once principle."""
        return self.groups if isinstance(self.clause.item.per, Linked) else 0


class Instances:
    """The clauses and instances of a rule set, in its order of precedence.

    `conflicts[i]` has a bit for each instance that cannot be scored with instance `i`, and
    `absorbs[i]` for those of which `i` removes one. `shapes` are the winning forms, followed by
    the other shapes that conditions ask about.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clauses = [
            clause for rank, item in enumerate(rules.enabled) for clause in _clauses(item, rank, rules)
        ]
        asked = [s for c in self.clauses for word in c.when if isinstance(word, Matches) for s in word.shapes]
        self.shapes = list(dict.fromkeys([*rules.forms, *asked]))
        self.all = [instance for clause in self.clauses for instance in _instances(clause)]
        self.index_of = {instance: index for index, instance in enumerate(self.all)}
        self.of_item: dict[str, list[int]] = defaultdict(list)
        for index, instance in enumerate(self.all):
            self.of_item[instance.clause.item.key].append(index)
        alone = sum(1 << index for index, instance in enumerate(self.all) if instance.clause.alone)
        self.conflicts = [alone] * len(self.all)
        self.absorbs = [0] * len(self.all)
        for index, instance in enumerate(self.all):
            clause, item = instance.clause, instance.clause.item
            for key in (item.key, *clause.implies, *item.covers, *item.excludes):
                for other in self.of_item.get(key, ()):
                    if principle(instance, self.all[other]):
                        self.conflicts[index] |= 1 << other
                        self.conflicts[other] |= 1 << index
            for key in clause.absorbs:
                self.absorbs[index] |= sum(1 << other for other in self.of_item.get(key, ()))
            if clause.alone:
                self.conflicts[index] = (1 << len(self.all)) - 1
        self.conflicts = [mask & ~(1 << index) for index, mask in enumerate(self.conflicts)]


@lru_cache(maxsize=64)
def instances_of(rules: Rules) -> Instances:
    return Instances(rules)


def principle(scored: Instance, other: Instance) -> str | None:
    """Why the declaration of `scored` bars `other`, if it does."""
    clause, key = scored.clause, other.clause.item.key
    if key == clause.item.key:
        repeats = scored.groups & other.groups if scored.groups else scored.nth == other.nth
        return "non-identical" if repeats else None
    if clause.alone:
        return "scores alone"
    if key in clause.implies:
        return "non-repeat"
    if key in clause.item.covers and other.groups and not other.groups & ~scored.groups:
        return "non-repeat"
    return "exclusion" if key in clause.item.excludes else None


def _clauses(item: Item, rank: int, rules: Rules) -> list[Clause]:
    shape = (Matches((item.form,)),) if item.form else ()
    clauses = []
    for case in item.cases or (Case(()),):
        points = round(item.limits * rules.limit) + (item.points if case.points is None else case.points)
        reaches_limit = rules.scheme.doubles and 0 < rules.limit <= points
        # Doubles need points to work on, so an item that has only doubles never stands alone.
        alone = bool(points) and (item.alone or bool(item.limits) or reaches_limit)
        when = (*shape, *item.when, *case.when)
        implies, absorbs = item.implies + case.implies, item.absorbs + case.absorbs
        clause = Clause(item, rank, when, points, item.doubles, alone, implies, absorbs)
        if dict(item.options).get("double_if_concealed"):
            doubled = (
                replace(clause, points=2 * points) if points else replace(clause, doubles=item.doubles + 1)
            )
            clauses.append(replace(doubled, when=(*when, NO_MELDS)))
            clause = replace(clause, when=(*when, Count(MELDED_SETS, 1)))
        clauses.append(clause)
    return clauses


def _instances(clause: Clause) -> list[Instance]:
    match clause.item.per:
        case Each():
            return [Instance(clause, 1 << position) for position in range(PAIR_POSITION + 1)]
        case Linked(size=size):
            return [Instance(clause, sum(1 << at for at in sets)) for sets in combinations(range(SETS), size)]
        case FourCopies():
            return [Instance(clause, nth=nth) for nth in range(MOST_FOUR_COPIES)]
        case BonusTiles():
            return [Instance(clause, times=times) for times in range(1, MOST_BONUS_TILES + 1)]
        case None:
            return [Instance(clause)]
