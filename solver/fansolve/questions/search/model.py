"""`HandModel`: the whole hand as unknowns, for questions that `find` and `maximum` do not ask."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Generic, TypeVar

from ortools.sat.python import cp_model

from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.notation.parsing import read_tile
from fansolve.questions.fan_names import in_play
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.scoring.results import Score
from fansolve.questions.search.checking import Checker
from fansolve.questions.search.results import Solution, TooLargeError
from fansolve.questions.search.running import TIME_LIMIT, Answer, Clock, Outcome, run, run_freely
from fansolve.questions.search.variety import by_lot, ordinary_first
from fansolve.rules.layouts import layouts_of
from fansolve.rules.resolve import resolve
from fansolve_models.constraints.instances import instances_of
from fansolve_models.constraints.whole_hand.logic import Literal, Number, total
from fansolve_models.constraints.whole_hand.model import WholeHand
from fansolve_models.errors import HandError, nearest
from fansolve_models.language import _
from fansolve_models.signatures import HandGiven, RulesGiven, Text
from fansolve_models.situation import Situation, cleaned
from fansolve_models.tiles import HAND_SIZE, NAMES
from fansolve_models.vocabulary.rules import Rules

# Our limit on all the shapes of a rule set together. `mcr` has 1,119.
MOST_LAYOUTS = 20_000
# In the solver's deterministic seconds: how long the seed's order is followed before it searches freely.
_IN_ORDER_FOR = 0.15

_SITUATION = tuple(vars(Situation()))
Seed = int | str | None
_Found = tuple[Answer, Score]
Variable = TypeVar("Variable")


@lru_cache(maxsize=8)
def _template(rules: Rules) -> WholeHand:
    """Never solved or added to, so that what a search finds does not depend on earlier ones."""
    instances = instances_of(rules)
    if sum(len(layouts_of(shape)) for shape in instances.shapes) > MOST_LAYOUTS:
        raise TooLargeError(
            _("the shapes of {rules} have more than {most_layouts:,} layouts, too many to search").format(
                rules=rules.name, most_layouts=MOST_LAYOUTS
            )
        )
    return WholeHand(instances, layouts_of)


class _ByName(Mapping[str, Variable], Generic[Variable]):
    """Variables under their usual names, which other spellings find too."""

    def __init__(self, variables: dict[str, Variable], spelling: Any) -> None:
        self._variables, self._spelling = variables, spelling

    def __getitem__(self, name: str) -> Variable:
        return self._variables[self._spelling(name)]

    def __contains__(self, name: object) -> bool:
        return name in self._variables

    def __iter__(self) -> Iterator[str]:
        return iter(self._variables)

    def __len__(self) -> int:
        return len(self._variables)


class HandModel:
    """Any winning hand in any situation, with its best score, as a CP-SAT model.

    Add constraints and an objective to `cp`, then call `solve` or `hands`. Solving `cp` directly is not
    enough: those two check each solution with `score`, and add what is missing.

    By tile: `tiles` and `loose` are counts, and `winning` literals. By fan: `fans` are literals, and
    `times` counts. `declared` counts each set, such as "[123m]". `points`, `basic`, `melds`, `kongs` and
    `flowers` are numbers, and `situation(...)` and `waits(...)` give literals.
    """

    def __init__(self, rules: RulesGiven = "mcr") -> None:
        self.rules = resolve(rules)[0]
        whole = self.whole = _template(self.rules).copy()
        logic, hand = whole.logic, whole.hand
        self.cp = logic.model
        self.tiles, self.loose, self.winning = (
            _ByName(dict(zip(NAMES, variables, strict=True)), lambda name: NAMES[read_tile(name)])
            for variables in (hand.owned, hand.loose, hand.winning)
        )
        self.times = _ByName(whole.times, lambda name: in_play(self.rules, self.rules.item(name)).key)
        self.fans = _ByName(whole.scores, lambda name: in_play(self.rules, self.rules.item(name)).key)
        self.declared = {str(group): number for group, number in hand.declared.items()}
        self.melds = total(number for group, number in hand.declared.items() if group.melded)
        self.kongs = total(number for group, number in hand.declared.items() if group.sort == "kong")
        self.flowers = hand.situation.bonus_tiles
        self.points, self.basic = whole.tally.points, whole.tally.basic
        self._checker = Checker(whole)
        self._last: Answer | None = None

    def situation(self, **arguments: object) -> Literal:
        """Whether the situation has these arguments of `score`: `model.situation(by="self", seat="S")`."""
        logic, unknown = self.whole.logic, self.whole.hand.situation
        return logic.all_of(unknown.has(logic, *argument) for argument in stated(arguments).items())

    def waits(self, least: int, most: int | None = None) -> Literal:
        """True only if `least` kinds would have won, or from that to `most`. Its being false says nothing."""
        return self.whole.waits_between(least, least if most is None else most)

    def fix(self, hand: HandGiven, *, notation: Text = None, **arguments: object) -> None:
        """Allows only this hand. The situation is ordinary where nothing states it, as in `score`."""
        parsed, written = _read(hand, notation)
        situation = Situation.merged(written, **stated(arguments))
        whole = self.whole
        self.cp.add_bool_and(whole.hand.equals(whole.logic, parsed))
        self.cp.add_bool_and(whole.hand.situation.equals(whole.logic, situation))

    def exclude(self, hand: HandGiven, *, notation: Text = None) -> None:
        """Rules out a hand's tiles and declared sets, whichever tile wins and however."""
        logic = self.whole.logic
        logic.implies([self.whole.hand.has_tiles(logic, _read(hand, notation)[0])])

    def solve(
        self, *, seed: Seed = 0, time_limit: float | None = TIME_LIMIT, progress: bool | None = None
    ) -> Solution | None:
        """A hand, the best one if there is an objective. None is a proof that there is none.

        At the time limit it gives the best so far, not `proved`, or else raises `OutOfTimeError`.
        """
        with Clock(time_limit, progress).running() as clock:
            return self.search(clock, lots(seed))

    def hands(
        self, *, seed: Seed = 0, time_limit: float | None = TIME_LIMIT, progress: bool | None = None
    ) -> Iterator[Solution]:
        """Different hands until there are no more, best first if there is an objective."""
        clock, random = Clock(time_limit, progress), lots(seed)
        while True:
            with clock.running():
                solution = self.search(clock, random)
            if solution is None:
                return
            self.exclude(solution.score.hand)
            yield solution

    def value(self, expression: Number) -> int:
        """The value of a variable or an expression in the last solution."""
        if self._last is None:
            raise HandError("the model has no solution to read; solve it first")
        try:
            return self._last(expression)
        except IndexError:
            raise HandError("that is newer than the last solution; make it first, and then solve") from None

    def search(self, clock: Clock, random: Random | None, given: Sequence[Literal] = ()) -> Solution | None:
        """`solve` on a clock that is running. The `given` literals hold for this once."""
        self._last = None
        self._checker.start()
        if self.cp.has_objective():
            return self._optimise(clock, random, given)
        narrower = self.whole.waits.only_regular() if self.whole.waits else []
        found = self._satisfy(clock, random, [*given, *narrower]) if narrower else None
        return found or self._satisfy(clock, random, given)

    def _satisfy(self, clock: Clock, random: Random | None, given: Sequence[Literal]) -> Solution | None:
        in_order = random
        while True:
            outcome = self._run(clock, given, in_order)
            if outcome.answers:
                if found := self._confirmed(clock, given, outcome.answers[-1]):
                    self._last, result = found if in_order else self._plainer(clock, random, given, *found)
                    return Solution(result)
            elif outcome.finished:
                return None
            elif not in_order:
                raise clock.expired()
            else:
                in_order = None

    def _optimise(self, clock: Clock, random: Random | None, given: Sequence[Literal]) -> Solution | None:
        kept: list[_Found] = []
        bound, inner_bound = math.nan, None
        while True:
            outcome = self._run(clock, given, inner_bound=inner_bound)
            if outcome.answers:
                bound, inner_bound = outcome.bound, outcome.inner_bound
            for answer in reversed(outcome.answers):
                result, agrees = self._checker.verdict(answer)
                if agrees:
                    kept.append((answer, result))
                    break
                if answer is outcome.answers[-1]:
                    self._checker.learn(answer, result)
            if kept:
                # Nothing passes the bound, so the nearest to it is the best, whichever way that is.
                best, result = min(kept, key=lambda each: abs(each[0].objective - bound))
                proved = _tidy(best.objective) == _tidy(bound)
                if proved or not outcome.finished:
                    self._last, result = self._plainer(clock, random, given, best, result)
                    return Solution(result, proved, _tidy(best.objective), _tidy(bound))
            if not outcome.finished:
                raise clock.expired()
            if not outcome.answers:
                return None

    def _plainer(
        self, clock: Clock, random: Random | None, given: Sequence[Literal], answer: Answer, result: Score
    ) -> _Found:
        """A free search leaves oddities in the situation. This finds the same split in the seed's order."""
        whole = self.whole
        form, figures, _ = whole.reading.read(answer)
        same = [whole.hand.has_tiles(whole.logic, result.hand), whole.reading.shapes[form]]
        same += whole.holds_undeclared(whole.reading, figures)
        while random and (answers := self._run(clock, [*given, *same], random).answers):
            if plain := self._confirmed(clock, given, answers[-1]):
                return plain if _tidy(plain[0].objective) == _tidy(answer.objective) else (answer, result)
        return answer, result

    def _confirmed(self, clock: Clock, given: Sequence[Literal], answer: Answer) -> _Found | None:
        """The solution if it is right. Otherwise the same hand with its true score, if that will do."""
        result, agrees = self._checker.verdict(answer)
        if agrees:
            return answer, result
        self._checker.learn(answer, result)
        logic, hand = self.whole.logic, self.whole.hand
        same = [hand.equals(logic, result.hand), hand.situation.equals(logic, hand.situation.read(answer))]
        answers = self._run(clock, [*given, *same]).answers
        return self._confirmed(clock, given, answers[-1]) if answers else None

    def _run(
        self,
        clock: Clock,
        given: Sequence[Literal],
        random: Random | None = None,
        inner_bound: int | None = None,
    ) -> Outcome:
        """An `inner_bound` is one that an earlier solve proved, which would take as long to prove again."""
        order: list[Any] = [*ordinary_first(self.whole), *by_lot(self.whole, random)] if random else []
        model = self.cp.clone()
        model.add_bool_and(given)
        if inner_bound is not None and model.proto.has_objective() and not model.proto.objective.domain:
            model.proto.objective.domain.extend([inner_bound, cp_model.INT_MAX])
        if random is None:
            return run_freely(model, clock)
        model.add_decision_strategy(order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
        return run(model, clock, search_branching=cp_model.FIXED_SEARCH, max_deterministic_time=_IN_ORDER_FOR)

    def __repr__(self) -> str:
        size = f"{len(self.cp.proto.variables)} variables, {len(self.cp.proto.constraints)} constraints"
        return f"<HandModel {self.rules.name}: {size}>"


def _read(hand: object, notation: object) -> tuple[Hand, dict[str, Any]]:
    """A whole hand, and what its text says of the situation."""
    tiles = Tiles()
    written = load_hand(tiles, hand, HAND_SIZE, notation) or {}
    return Hand(*tiles.parts()), written


def stated(arguments: Mapping[str, object]) -> dict[str, object]:
    """Arguments of `Situation` in their usual spelling, less those that are None."""
    for name in arguments:
        if name not in _SITUATION:
            raise HandError(f"{name!r} is no part of a situation; {nearest(name, _SITUATION)}")
    return {name: cleaned(name, value) for name, value in arguments.items() if value is not None}


def lots(seed: object) -> Random:
    """None draws afresh each time."""
    if seed is not None and not isinstance(seed, str) and not hasattr(seed, "__index__"):
        raise HandError(f"seed must be a whole number or text, not {seed!r:.40}")
    return Random(None if seed is None else str(seed))


def _tidy(number: float) -> float:
    """The solver reports a whole objective as a float that may be a hair off."""
    near = round(number, 6)
    return int(near) if near.is_integer() else near
