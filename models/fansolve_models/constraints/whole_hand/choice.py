"""A choice among unknown candidates: the scoring principles, and the rule that only the best choice counts.

A search must not get rid of a fan by declining it, so choices that can be bettered are ruled out. Those
bettered by one more candidate are ruled out from the start, and the rest as they come up.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fansolve_models.constraints.instances import SETS
from fansolve_models.constraints.selection import Candidate, add_principles, select, subset, ties_within
from fansolve_models.constraints.whole_hand.hand import Values
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, total
from fansolve_models.vocabulary.rules import MOST_DOUBLES


class Exchange(NamedTuple):
    """A choice that can be bettered: it has all of `chosen`, none of `declined`, and finds all of `found`."""

    found: list[int]
    chosen: list[int]
    declined: list[int]
    for_doubles: bool  # the gain is only in doubles, which stop counting at some point


class FanChoice:
    """`instances` says which of a rule set's candidates it is among. Other lists follow its order."""

    def __init__(
        self, logic: Logic, everything: Sequence[Candidate], instances: list[int], found: list[Literal]
    ) -> None:
        self.instances, self.found = instances, found
        self.candidates = subset(everything, instances)
        self.chosen = [logic.new() for _ in instances]
        for chosen, present in zip(self.chosen, found, strict=True):
            logic.implies([chosen], present)
        add_principles(logic.model, self.candidates, self.chosen, found)
        self.points = total(c.points * x for c, x in zip(self.candidates, self.chosen, strict=True))
        self.doubles = total(c.doubles * x for c, x in zip(self.candidates, self.chosen, strict=True))
        self._room_to_double = ~logic.at_least(self.doubles, MOST_DOUBLES)
        self._add_no_declining(logic)

    def _add_no_declining(self, logic: Logic) -> None:
        """What is found is chosen, unless what stands in its way is worth as much."""
        ties = {sets: ties_within(self.candidates, sets) for sets in range(1, 1 << SETS)}
        tied = {
            sets: logic.named(total(t * x for t, x in zip(row, self.chosen, strict=True) if t), SETS)
            for sets, row in ties.items()
        }
        for at, candidate in enumerate(self.candidates):
            declined = [self.found[at], ~self.chosen[at]]
            if not candidate.points:
                declined.append(self._room_to_double)
            others = self._rivals(at)
            closes_cycle = logic.any_of(
                logic.at_least(tied[sets], sets.bit_count() - row[at])
                for sets, row in ties.items()
                if row[at]
            )
            self._outweigh(logic, candidate, others, [*declined, ~closes_cycle])
            if candidate.link:
                touching = [n for n, c in enumerate(self.candidates) if c.link & candidate.link and n != at]
                self._outweigh(logic, candidate, sorted({*others, *touching}), declined)

    def _rivals(self, at: int) -> list[int]:
        """The candidates that exclude or absorb this one, and those that it absorbs."""
        candidate = self.candidates[at]
        return [
            other
            for other, each in enumerate(self.candidates)
            if (candidate.conflicts | candidate.absorbs) >> other & 1 or each.absorbs >> at & 1
        ]

    def _outweigh(self, logic: Logic, candidate: Candidate, others: list[int], when: list[Literal]) -> None:
        """Dropping `others` for the candidate must gain nothing. Between equals the earlier item wins."""
        scale = len(others) + 1
        enough = scale * (candidate.points or candidate.doubles) + 1
        weights = []
        for other in others:
            each = self.candidates[other]
            # Points against doubles depends on the rest of the hand.
            unlike = (each.doubles if candidate.points else each.points) > 0
            worth = scale * (each.points if candidate.points else each.doubles) + (
                each.item <= candidate.item
            )
            weights.append((enough if unlike else min(worth, enough)) * self.chosen[other])
        logic.model.add(total(weights) >= enough).only_enforce_if(when)

    def better(self, value: Values) -> Exchange | None:
        """How a solution's choice can be bettered, if it can."""
        found = [at for at, x in enumerate(self.found) if value(x)]
        chosen = {at for at in found if value(self.chosen[at])}
        if len(chosen) == len(found):
            return None
        mask = select(subset(self.candidates, found))
        best = {at for nth, at in enumerate(found) if mask >> nth & 1}
        added, dropped = best - chosen, chosen - best
        items = Counter(self.candidates[at].item for at in added)
        items.subtract(self.candidates[at].item for at in dropped)
        earlier = next((more for _, more in sorted(items.items()) if more), 0)
        points, doubles = (
            sum(self.candidates[at][field] * (1 if at in added else -1) for at in added | dropped)
            for field in (0, 1)
        )
        everything = set(range(len(self.candidates)))
        if (points, doubles, earlier) == (0, 0, 0):
            return None
        if min(points, doubles) < 0 or (points, doubles, earlier) < (0, 0, 0):
            return Exchange(found, sorted(chosen), sorted(everything - chosen), False)
        near = added.union(*map(self._rivals, added))
        near.update(sibling for at in list(near) for sibling in self._absorbed_by(at))
        if any(self.candidates[at].link for at in added):
            near.update(at for at in everything if self.candidates[at].link)
        needed = added.union(at for other in near for at in self._absorbed_by(other) if at in found)
        return Exchange(sorted(needed), sorted(dropped), sorted(near - chosen), doubles > 0 and not points)

    def _absorbed_by(self, at: int) -> list[int]:
        return [other for other in range(len(self.candidates)) if self.candidates[at].absorbs >> other & 1]

    def rule_out(self, logic: Logic, exchange: Exchange) -> None:
        logic.implies(
            [
                *(self.found[at] for at in exchange.found),
                *(self.chosen[at] for at in exchange.chosen),
                *(~self.chosen[at] for at in exchange.declined),
                self._room_to_double if exchange.for_doubles else logic.true,
            ]
        )
