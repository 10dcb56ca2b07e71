"""From an unknown reading to the fans that count in it, and their total."""

from ortools.sat.python.cp_model import IntVar

from fansolve_models.constraints import totals
from fansolve_models.constraints.instances import Instances
from fansolve_models.constraints.selection import all_candidates
from fansolve_models.constraints.totals import add_doubled, add_ordinary_total
from fansolve_models.constraints.whole_hand.choice import Choice
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, Number, total
from fansolve_models.constraints.whole_hand.reading import UnknownReading

_MOST_COMPARED = 0xFFFFFF  # scoring tells unrounded totals apart up to here


class Tally:
    """`found` and `counted` have a literal for each of the rule set's instances.

    As in scoring there are three choices: the ordinary one, an item that scores alone, and a fallback.
    `precedence` orders readings: by total without a fallback, then unrounded, then by earlier items.
    """

    def __init__(self, logic: Logic, reading: UnknownReading, instances: Instances) -> None:
        self.reading = reading
        self._rules, self._candidates = instances.rules, all_candidates(instances)
        self.found = _detect(logic, reading, instances)
        clauses = [instance.clause for instance in instances.all]
        alone = [at for at, clause in enumerate(clauses) if clause.alone]
        fallback = [at for at, clause in enumerate(clauses) if clause.item.fallback and not clause.alone]
        ordinary = [at for at, clause in enumerate(clauses) if not (clause.item.fallback or clause.alone)]
        self.choices: list[Choice] = []

        chosen = self._choose(logic, ordinary, logic.true)
        doubled, summed = self._doubled(logic, chosen)
        worth = add_ordinary_total(logic.model, self._rules.scheme, doubled, summed)
        direct = self._choose(logic, alone, logic.true)
        by_itself, most = self._doubled(logic, direct)
        self._most = max(most, summed + self._rules.scheme.rounding)
        self._alone = logic.all_of([logic.any_of(direct.values()), logic.at_least(by_itself - worth, 0)])
        counted = {at: logic.all_of([x, ~self._alone]) for at, x in chosen.items()}
        counted |= {at: logic.all_of([x, self._alone]) for at, x in direct.items()}
        earliness = {at: len(self._rules.enabled) - clauses[at].rank for at in counted}
        compared = logic.model.new_int_var(0, _MOST_COMPARED, "")
        logic.model.add_min_equality(compared, [self._either(logic, by_itself, doubled), _MOST_COMPARED])
        self.points = self._either(logic, by_itself, worth)
        self.precedence: tuple[Number, ...] = (
            2 * self.points + self._alone,
            compared,
            total(earliness[at] ** 3 * x for at, x in counted.items()),
        )

        nothing_else = ~logic.any_of(x for at, x in counted.items() if not clauses[at].item.bonus)
        extra = self._choose(logic, fallback, nothing_else)
        self.counted = [(counted | extra)[at] for at in range(len(clauses))]
        if extra:
            self.points = self._total(logic, by_itself, chosen | extra)
        basic = {at: x for at, x in (chosen | extra).items() if not clauses[at].item.bonus}
        self.basic = self._total(logic, by_itself, basic)

    def _choose(self, logic: Logic, among: list[int], when: Literal) -> dict[int, Literal]:
        choice = Choice(
            logic, self._candidates, among, [logic.all_of([self.found[at], when]) for at in among]
        )
        self.choices.append(choice)
        return dict(zip(among, choice.chosen, strict=True))

    def _doubled(self, logic: Logic, chosen: dict[int, Literal]) -> tuple[IntVar, int]:
        """Points after doubling, and the most that they could be."""
        candidates = [(self._candidates[at], x) for at, x in chosen.items()]
        most_points, most_doubles = (
            sum(c.points for c, _ in candidates),
            sum(c.doubles for c, _ in candidates),
        )
        points = logic.named(total(c.points * x for c, x in candidates), most_points)
        if not most_doubles:
            return points, most_points
        doubles = total(c.doubles * x for c, x in candidates)
        value = add_doubled(logic.model, points, doubles, most_points, most_doubles)
        return value, totals.doubled(most_points, most_doubles)

    def _total(self, logic: Logic, by_itself: IntVar, chosen: dict[int, Literal]) -> IntVar:
        doubled, most = self._doubled(logic, chosen)
        self._most = max(self._most, most + self._rules.scheme.rounding)
        return self._either(
            logic, by_itself, add_ordinary_total(logic.model, self._rules.scheme, doubled, most)
        )

    def _either(self, logic: Logic, by_itself: IntVar, ordinary: IntVar) -> IntVar:
        if self._alone is logic.false:
            return ordinary
        value = logic.model.new_int_var(0, self._most, "")
        logic.model.add(value == by_itself).only_enforce_if(self._alone)
        logic.model.add(value == ordinary).only_enforce_if(~self._alone)
        return value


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
