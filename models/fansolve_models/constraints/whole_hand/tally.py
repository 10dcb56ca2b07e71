"""From an unknown reading to the fans that count in it, and their total."""

from typing import NamedTuple

from ortools.sat.python.cp_model import IntVar

from fansolve_models.constraints import totals
from fansolve_models.constraints.instances import Instances, Way
from fansolve_models.constraints.selection import all_candidates
from fansolve_models.constraints.whole_hand.choice import FanChoice
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, Number, total
from fansolve_models.constraints.whole_hand.reading import UnknownReading

Chosen = dict[int, Literal]  # by instance


class _Sum(NamedTuple):
    """A choice's total, its value before rounding and the limit, and the most that either could be."""

    points: IntVar
    value: IntVar
    most: int


class Tally:
    """`found` and `counted` have a literal for each of the rule set's instances.

    As in scoring there is an ordinary choice, one in each way of scoring alone, and a fallback.
    `precedence` orders readings: by total without a fallback, then unrounded, then by earlier items.
    A reading in the form of a special hand whose conditions fail finds nothing, and `wins` is false.
    """

    def __init__(self, logic: Logic, reading: UnknownReading, instances: Instances) -> None:
        self.reading = reading
        self._logic, self._instances = logic, instances
        self._candidates = all_candidates(instances)
        found = _detect(logic, reading, instances)
        self.wins = logic.all_of(
            logic.any_of([~reading.forms[key], *(found[at] for at in instances.of_item[key])])
            for key in sorted(instances.conditional)
        )
        self.found = [logic.all_of([x, self.wins]) for x in found]
        self.choices: list[FanChoice] = []
        clauses = [instance.clause for instance in instances.all]
        fallback = [at for at, clause in enumerate(clauses) if clause.item.fallback and not clause.alone]
        ordinary = [at for at, clause in enumerate(clauses) if not (clause.item.fallback or clause.alone)]
        bonus = {at for at, clause in enumerate(clauses) if clause.item.bonus and not clause.alone}

        chosen = self._choose(ordinary, logic.true)
        apart = self._members(instances.apart)
        beside = self._choose(apart, logic.any_of(self.found[at] for at in apart if clauses[at].points))
        ways = [(way, self._choose_in(way) | beside) for way in instances.ways]
        sums = [self._ordinary(chosen), *(self._special(*each) for each in ways)]
        self._taken = self._best(sums, [self._any_of(way.leads, direct) for way, direct in ways])
        counted = self._counted([chosen, *(direct for _, direct in ways)])
        earliness = [len(instances.rules.enabled) - clause.rank for clause in clauses]
        self.points, value = self._of_taken(sums), self._of_taken(sums, unrounded=True)
        compared = logic.model.new_int_var(0, totals.MOST_COMPARED, "")
        logic.model.add_min_equality(compared, [value, totals.MOST_COMPARED])
        self.precedence: tuple[Number, ...] = (
            2 * self.points + 1 - self._taken[0],
            compared,
            total(earliness[at] ** 3 * x for at, x in counted.items()),
        )

        nothing_else = ~logic.any_of(x for at, x in counted.items() if not clauses[at].item.bonus)
        extra = self._choose(fallback, nothing_else)
        self.counted = [(counted | extra)[at] for at in range(len(clauses))]
        if extra:
            sums[0] = self._ordinary(chosen | extra)
            self.points = self._of_taken(sums)
        sums[0] = self._ordinary({at: x for at, x in (chosen | extra).items() if at not in bonus})
        for number, (way, direct) in enumerate(ways, 1):
            if bonus & direct.keys():
                sums[number] = self._special(way, {at: x for at, x in direct.items() if at not in bonus})
        self.basic = self._of_taken(sums)

    def _members(self, mask: int) -> list[int]:
        return [at for at in range(len(self.found)) if mask >> at & 1]

    def _any_of(self, mask: int, chosen: Chosen) -> Literal:
        return self._logic.any_of(chosen[at] for at in self._members(mask))

    def _choose(self, among: list[int], when: Literal) -> Chosen:
        found = [self._logic.all_of([self.found[at], when]) for at in among]
        choice = FanChoice(self._logic, self._candidates, among, found)
        self.choices.append(choice)
        return dict(zip(among, choice.chosen, strict=True))

    def _choose_in(self, way: Way) -> Chosen:
        has_lead = self._any_of(way.leads, dict(enumerate(self.found))) if way.kept else self._logic.true
        return self._choose(self._members(way.leads | way.kept), has_lead)

    def _doubled(self, chosen: Chosen) -> tuple[IntVar, int]:
        """Points after doubling, and the most that they could be."""
        candidates = [(self._candidates[at], x) for at, x in chosen.items()]
        most, most_doubles = sum(c.points for c, _ in candidates), sum(c.doubles for c, _ in candidates)
        points = self._logic.named(total(c.points * x for c, x in candidates), most)
        if most_doubles:
            doubles = total(c.doubles * x for c, x in candidates)
            points = totals.add_doubled(self._logic.model, points, doubles, most, most_doubles)
        return points, totals.doubled(most, most_doubles)

    def _ordinary(self, chosen: Chosen) -> _Sum:
        scheme = self._instances.rules.scheme
        value, most = self._doubled(chosen)
        return _Sum(
            totals.add_ordinary_total(self._logic.model, scheme, value, most), value, most + scheme.rounding
        )

    def _special(self, way: Way, chosen: Chosen) -> _Sum:
        logic, apart = self._logic, self._instances.apart
        value, most = self._doubled({at: x for at, x in chosen.items() if not apart >> at & 1})
        if not (way.kept or apart):
            return _Sum(value, value, most)
        added, more = self._doubled({at: x for at, x in chosen.items() if apart >> at & 1})
        value, most = logic.named(value + added, most + more), most + more
        own = total(totals.doubled(*self._candidates[at][:2]) * chosen[at] for at in self._members(way.leads))
        points = totals.add_special_total(logic.model, self._instances.rules.scheme, value, own, most)
        return _Sum(points, value, most)

    def _best(self, sums: list[_Sum], led: list[Literal]) -> list[Literal]:
        """Which choice counts. A tie goes to a hand that scores alone, and among those to the earlier way."""
        logic = self._logic
        taken = [
            logic.all_of(
                [
                    led[one - 1],
                    logic.at_least(sums[one].points - sums[0].points, 0),
                    *(
                        ~logic.all_of([x, logic.at_least(sums[other].points - sums[one].points, other > one)])
                        for other, x in enumerate(led, 1)
                        if other != one
                    ),
                ]
            )
            for one in range(1, len(sums))
        ]
        return [~logic.any_of(taken), *taken]

    def _counted(self, choices: list[Chosen]) -> Chosen:
        logic = self._logic
        return {
            at: logic.any_of(
                logic.all_of([chosen[at], x])
                for chosen, x in zip(choices, self._taken, strict=True)
                if at in chosen
            )
            for at in sorted(set[int]().union(*choices))
        }

    def _of_taken(self, sums: list[_Sum], unrounded: bool = False) -> IntVar:
        values = [each.value if unrounded else each.points for each in sums]
        if len(values) == 1:
            return values[0]
        result = self._logic.model.new_int_var(0, max(each.most for each in sums), "")
        for value, taken in zip(values, self._taken, strict=True):
            self._logic.model.add(result == value).only_enforce_if(taken)
        return result


def _detect(logic: Logic, reading: UnknownReading, instances: Instances) -> list[Literal]:
    words = dict.fromkeys(word for clause in instances.clauses for word in clause.when)
    holds = {word: word.literal(reading) for word in words}
    return [
        logic.all_of(
            [
                logic.all_of(holds[word] for word in each.clause.when),
                scope.literal(reading, each) if (scope := each.clause.item.per) else logic.true,
            ]
        )
        for each in instances.all
    ]
