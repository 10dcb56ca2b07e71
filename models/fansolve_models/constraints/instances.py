"""Every instance that a rule set's items could have, and which of them cannot be scored together.

An instance names its groups by position: bits 0 to 3 are the sets, and bit 4 is the pair.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from operator import attrgetter
from typing import Final, NamedTuple

from fansolve_models.constraints.totals import doubled, ordinary_total, special_total
from fansolve_models.errors import RulesError
from fansolve_models.language import _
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
    Groups,
    Linked,
    Matches,
)

SETS: Final = 4
PAIR_POSITION: Final = 4
MOST_FOUR_COPIES: Final = 3
# What one 64-bit number holds in the kernel: a bit for each clause with a scope, or all the counts of groups.
MOST_SCOPED: Final = 57
_COUNT_BITS: Final = 60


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


class Way(NamedTuple):
    """Hands that score alone and keep the same items: masks of their instances, and of those kept."""

    leads: int
    kept: int


class Instances:
    """The clauses and instances of a rule set, in its order of precedence.

    `conflicts[i]` has a bit for each instance that cannot be scored with instance `i`, and
    `absorbs[i]` for those of which `i` removes one. `shapes` are the winning forms, followed by
    the other shapes that conditions ask about.

    A reading scores the best of its ordinary choice and a choice in each of the `ways`. To the latter
    is added a choice among the instances that are totalled `apart`.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clauses = clauses_of(rules)
        asked = [s for c in self.clauses for word in c.when if isinstance(word, Matches) for s in word.shapes]
        self.shapes = list(dict.fromkeys([*rules.forms, *asked]))
        # The special hands whose shape is a win only where one of their clauses holds too.
        self.conditional = {
            item.key for item in rules.enabled if item.is_conditional and item.may_score_in(item.key)
        }
        self.all = [instance for clause in self.clauses for instance in _instances(clause)]
        self.index_of = {instance: index for index, instance in enumerate(self.all)}
        self.of_item: dict[str, list[int]] = defaultdict(list)
        for index, instance in enumerate(self.all):
            self.of_item[instance.clause.item.key].append(index)
        self.conflicts = [0] * len(self.all)
        self.absorbs = [0] * len(self.all)
        series: dict[str, list[str]] = {}
        for item in filter(attrgetter("series"), rules.enabled):
            series.setdefault(item.series, []).append(item.key)
        for index, instance in enumerate(self.all):
            clause, item = instance.clause, instance.clause.item
            for key in (
                item.key,
                *clause.implies,
                *item.covers,
                *item.excludes,
                *series.get(item.series, ()),
            ):
                for other in self.of_item.get(key, ()):
                    if principle(instance, self.all[other]):
                        self.conflicts[index] |= 1 << other
                        self.conflicts[other] |= 1 << index
            for key in clause.absorbs:
                self.absorbs[index] |= sum(1 << other for other in self.of_item.get(key, ()))
        self.apart = self._adding(rules.scheme.apart)
        leads: dict[int, int] = defaultdict(int)
        for index, instance in enumerate(self.all):
            if instance.clause.alone:
                leads[self._adding(instance.clause.item.keeps)] |= 1 << index
        self.ways = [Way(mask, kept) for kept, mask in sorted(leads.items())]
        for way in self.ways:
            self._isolate(way.leads, way.kept | self.apart)
        self.conflicts = [mask & ~(1 << index) for index, mask in enumerate(self.conflicts)]

    def _adding(self, keys: Iterable[str]) -> int:
        """A mask of these items' instances, as far as they can add to another."""
        found = {index: self.all[index].clause for key in keys for index in self.of_item.get(key, ())}
        return sum(
            1 << index for index, clause in found.items() if not (clause.alone or clause.item.fallback)
        )

    def _isolate(self, leads: int, beside: int) -> None:
        """These instances conflict with all but those `beside` them, whatever else is declared."""
        barred = (1 << len(self.all)) - 1 & ~beside
        for index, mask in enumerate(self.conflicts):
            if leads >> index & 1:
                self.conflicts[index] = barred
            else:
                self.conflicts[index] = mask | leads if barred >> index & 1 else mask & ~leads

    def total(self, chosen: Iterable[int]) -> int:
        """What these instances come to together."""
        counted = {index: self.all[index] for index in chosen}
        leads = [each for each in counted.values() if each.clause.alone]
        apart = [each for index, each in counted.items() if leads and self.apart >> index & 1]
        rest = [each for each in counted.values() if each not in apart]
        own, *parts = (
            doubled(
                sum(e.clause.points * e.times for e in part), sum(e.clause.doubles * e.times for e in part)
            )
            for part in (leads, rest, apart)
        )
        scheme = self.rules.scheme
        return special_total(scheme, sum(parts), own) if leads else ordinary_total(scheme, sum(parts))


@lru_cache(maxsize=64)
def instances_of(rules: Rules) -> Instances:
    return Instances(rules)


def principle(scored: Instance, other: Instance) -> str | None:
    """Why the declaration of `scored` bars `other`, if it does."""
    clause, key = scored.clause, other.clause.item.key
    if key == clause.item.key:
        repeats = scored.groups & other.groups if scored.groups else scored.nth == other.nth
        return "non-identical" if repeats else None
    if clause.alone and key not in clause.item.keeps:
        return "scores alone"
    if key in clause.implies:
        return "non-repeat"
    if key in clause.item.covers and other.groups and not other.groups & ~scored.groups:
        return "non-repeat"
    in_series = clause.item.series and clause.item.series == other.clause.item.series
    return "exclusion" if in_series or key in clause.item.excludes else None


def clauses_of(rules: Rules) -> list[Clause]:
    """Refuses more than can be scored."""
    clauses = [clause for rank, item in enumerate(rules.enabled) for clause in _clauses(item, rank, rules)]
    scoped = sum(bool(clause.item.per) for clause in clauses)
    if scoped > MOST_SCOPED:
        raise RulesError(
            _("{scoped} items or cases have `per`; a rule set may have {most}").format(
                scoped=scoped, most=MOST_SCOPED
            )
        )
    counted = counted_by(clauses)
    if sum(groups.most.bit_length() for groups in counted) > _COUNT_BITS:
        raise RulesError(
            _(
                "the conditions count {count} sorts of group, as '2+ kongs' does; "
                "a rule set may count {most}, or fewer if they take in single tiles"
            ).format(count=len(counted), most=_COUNT_BITS // 3)
        )
    return clauses


def counted_by(clauses: Iterable[Clause]) -> list[Groups]:
    return list(dict.fromkeys(w.groups for clause in clauses for w in clause.when if isinstance(w, Count)))


def _clauses(item: Item, rank: int, rules: Rules) -> list[Clause]:
    shape: tuple[Condition, ...] = ()
    if form := item.form:
        inside = (
            each for other in rules.enabled if other.contains for each in other.shapes_containing(item.key)
        )
        shape = (Matches((form, *inside)),)
    clauses = []
    for case in item.cases or (Case(()),):
        points = item.points if case.points is None else case.points
        doubles = item.doubles if case.doubles is None else case.doubles
        points += round((item.limits if case.limits is None else case.limits) * rules.limit)
        reaches_limit = rules.scheme.doubles and 0 < rules.limit <= points
        # Doubles need points to work on, so an item that has only doubles never stands quite alone.
        alone = bool(item.keeps) or (bool(points) and (item.alone or bool(item.limits) or reaches_limit))
        when = (*shape, *item.when, *case.when)
        implies, absorbs = item.implies + case.implies, item.absorbs + case.absorbs
        clause = Clause(item, rank, when, points, doubles, alone, implies, absorbs)
        if dict(item.options).get("double_if_concealed"):
            twice = replace(clause, points=2 * points) if points else replace(clause, doubles=doubles + 1)
            clauses.append(replace(twice, when=(*when, NO_MELDS)))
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
