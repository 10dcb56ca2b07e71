"""Which fans displace which, from a rule set's exclusions and values."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from fansolve_models.constraints.instances import Clause, Instances
from fansolve_models.vocabulary.words import Linked


class Rival(NamedTuple):
    """Where it is found, a fan is scored only so many `times` over or beside one of the `rescuers`.

    Any other choice that had the fan would gain by taking the rival in its place. A rival that scores alone
    is one only where it is worth as much as any sum.
    """

    clause: Clause
    times: int | None
    rescuers: list[Clause]


def outweighs(rival: Clause, others: list[Clause]) -> bool:
    """Whether it adds more than all of them together, whatever else is scored."""
    if any(each.alone or each.item.fallback for each in (rival, *others)):
        return False
    points = rival.points - sum(max(each.points, 0) for each in others)
    doubles = rival.doubles - sum(max(each.doubles, 0) for each in others)
    return min(points, doubles) >= 0 and points + doubles > 0


class Rivalry:
    def __init__(self, instances: Instances) -> None:
        self.instances = instances
        self.rivals = cache(self._rivals)
        self.of_clause: dict[Clause, list[int]] = defaultdict(list)  # its instances
        for index, instance in enumerate(instances.all):
            self.of_clause[instance.clause].append(index)

    def _rivals(self, clause: Clause) -> list[Rival]:
        others = [other for other in self.instances.clauses if other is not clause]
        beside = [other for other in others if not self.bars(other, clause)]
        rivals = []
        for other in others:
            if other in beside or other.item.key == clause.item.key or other.item.fallback:
                continue
            times = self._times_to_match(clause, other)
            if times != 1:
                rescuers = [
                    each for each in beside if each.alone or (not other.alone and self._touches(each, other))
                ]
                rivals.append(Rival(other, times, rescuers))
        return rivals

    def _times_to_match(self, clause: Clause, rival: Clause) -> int | None:
        """How often it must be scored not to be worth less than the rival, or None if that is too often."""
        if clause.item.fallback:
            return None
        if rival.alone or clause.alone:
            return 1 if clause.alone else None
        for times in range(1, len(self.of_clause[clause]) + 1):
            if not outweighs(rival, [clause] * times):
                return times
        return None

    def bars(self, one: Clause, other: Clause) -> bool:
        """Whether `other` is never scored beside it."""
        if other.item.fallback and not (one.item.fallback or one.item.bonus):
            return True
        conflicts = self.instances.conflicts
        return all(conflicts[at] >> own & 1 for at in self.of_clause[one] for own in self.of_clause[other])

    def _touches(self, one: Clause, other: Clause) -> bool:
        """Whether scoring the one can keep the other from being scored."""
        links = one.item.per, other.item.per
        if isinstance(links[0], Linked) and isinstance(links[1], Linked):
            figures = {figure for combo in links[0].figures for figure in combo}
            if any(not figures.isdisjoint(combo) for combo in links[1].figures):
                return True
        conflicts, absorbs = self.instances.conflicts, self.instances.absorbs
        return any(
            (conflicts[at] | absorbs[at]) >> own & 1 or absorbs[own] >> at & 1
            for at in self.of_clause[one]
            for own in self.of_clause[other]
        )
