"""`find`, `maximum` and `minimum`."""

import warnings
from collections.abc import Iterator
from random import Random
from typing import Unpack

from fansolve.questions.scoring.results import Score
from fansolve.questions.search.conflicts import smallest_conflict
from fansolve.questions.search.model import HandModel, Seed, lots
from fansolve.questions.search.requests import Request, Requests, requests_of, whole_number
from fansolve.questions.search.results import (
    Conflict,
    NoSuchHandError,
    NoSuchHandWarning,
    OutOfTimeError,
    Solution,
)
from fansolve.questions.search.running import TIME_LIMIT, Clock
from fansolve.shown import Shown
from fansolve_models.signatures import RulesGiven


class Search(Shown, Iterator[Score]):
    """The hands that `find` has been asked for, each found when it is wanted.

    `found` holds those given so far. `status` is "open" while there may be more, and then "exhausted",
    "impossible" or "out of time". Where it is impossible, `conflict` says why.
    """

    def __init__(self, model: HandModel, requests: list[Request], random: Random, clock: Clock) -> None:
        self._model, self._requests, self._random, self._clock = model, requests, random, clock
        self.found: list[Score] = []
        self.status = "open"
        self.conflict: Conflict | None = None

    def __next__(self) -> Score:
        was_open = self.status == "open"
        if self.take(1):
            return self.found[-1]
        if self.status == "out of time":
            raise self._clock.expired()
        if self.conflict and was_open:
            warnings.warn(str(self.conflict), NoSuchHandWarning, stacklevel=2)
        raise StopIteration(str(self))

    def take(self, count: int) -> list[Score]:
        """Up to `count` more hands. It neither warns nor raises: where they are fewer, read `status`."""
        start, count = len(self.found), whole_number("count", count, least=1)
        with self._clock.running() as clock:
            try:
                while self.status == "open" and len(self.found) < start + count:
                    clock.note = f"{len(self.found)} found"
                    self._advance(clock)
            except OutOfTimeError:
                self.status = "out of time"
        return self.found[start:]

    def _advance(self, clock: Clock) -> None:
        model = self._model
        if solution := model.search(clock, self._random, [request.literal for request in self._requests]):
            model.exclude(solution.score.hand)
            self.found.append(solution.score)
        elif self.found:
            self.status = "exhausted"
        else:
            self.conflict = smallest_conflict(model, self._requests, clock)
            self.status = "impossible"

    def __repr__(self) -> str:
        return f"<Search: {self}>"


def find(
    *,
    rules: RulesGiven = "mcr",
    seed: Seed = 0,
    time_limit: float | None = TIME_LIMIT,
    progress: bool | None = None,
    **requests: Unpack[Requests],
) -> Search:
    """An iterator over the scores of different winning hands that meet every request.

    `has`, `lacks`: fans of the hand's best score, by key, number or name. Name one twice to have it twice.
    `min_points`, `max_points`, `legal`: its total.
    `holding`: tiles, and declared sets in brackets. `within`: the only kinds that it may use, or a class.
    `concealed`: whether it has no melded set. `winning`: its winning tile.
    `kongs`, `melds`, `waits`: how many kongs, melded sets, and kinds that would have won: 2, "2-4" or "2+".
    `by`, `seat` and the other arguments of `score` fix the situation. What is not given is free, but
    there are no flowers or seasons unless they are given, or `has` asks for them.

    The same `seed` gives the same hands. Where it is proved that there is none, the iterator is empty,
    warns once, and has the reason in `.conflict`. After `time_limit` seconds of searching in all, it
    raises `OutOfTimeError`.
    """
    clock, random = Clock(time_limit, progress), lots(seed)
    model = HandModel(rules)
    return Search(model, requests_of(model, requests), random, clock)


def maximum(
    *,
    rules: RulesGiven = "mcr",
    seed: Seed = 0,
    time_limit: float | None = TIME_LIMIT,
    progress: bool | None = None,
    **requests: Unpack[Requests],
) -> Solution:
    """The highest-scoring hand that meets the requests of `find`: a score, with `.proved`.

    It has no flowers unless they are asked for. At the time limit it gives the best so far, not proved, or
    else raises `OutOfTimeError`. Where no hand meets the requests it raises `NoSuchHandError`.
    """
    return _optimum(rules, requests, lots(seed), Clock(time_limit, progress), highest=True)


def minimum(
    *,
    rules: RulesGiven = "mcr",
    seed: Seed = 0,
    time_limit: float | None = TIME_LIMIT,
    progress: bool | None = None,
    **requests: Unpack[Requests],
) -> Solution:
    """As `maximum`, but the hand whose best score is lowest. It need not be legal unless that is asked."""
    return _optimum(rules, requests, lots(seed), Clock(time_limit, progress), highest=False)


def _optimum(rules: RulesGiven, requests: Requests, random: Random, clock: Clock, highest: bool) -> Solution:
    with clock.running():
        model = HandModel(rules)
        asked = requests_of(model, requests)
        (model.cp.maximize if highest else model.cp.minimize)(model.points)
        if solution := model.search(clock, random, [request.literal for request in asked]):
            return solution
        model.cp.clear_objective()  # type: ignore[no-untyped-call]
        raise NoSuchHandError(smallest_conflict(model, asked, clock))
