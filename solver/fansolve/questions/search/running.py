"""Runs CP-SAT against a clock, showing progress, so that Ctrl-C stops it."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from time import monotonic
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from fansolve.progress import progress_bar
from fansolve.questions.search.results import OutOfTimeError
from fansolve_models.constraints.selection import quick_solver
from fansolve_models.errors import HandError
from fansolve_models.language import _

TIME_LIMIT = 300.0  # seconds; our own default
_TICK = 0.1
_QUIET_FOR = 2.0
_QUICK_FOR = 0.1  # in the solver's deterministic seconds
_THOROUGH = {"cp_model_presolve": True, "max_presolve_iterations": 1}


class Clock:
    """Counts down only while it is `running`, so the caller's own work between hands is free."""

    def __init__(self, time_limit: object, progress: bool | None = False) -> None:
        if time_limit is None:
            time_limit = math.inf
        if isinstance(time_limit, bool) or not isinstance(time_limit, Real) or not float(time_limit) > 0:
            raise HandError(
                _("time_limit must be a number of seconds above 0, not {time_limit!r:.40}").format(
                    time_limit=time_limit
                )
            )
        self.limit, self._spent = float(time_limit), 0.0
        self.note = ""  # what the progress line says
        self._progress = progress
        self._since = monotonic()
        self._bar: Any = None

    @property
    def left(self) -> float:
        return self.limit - self._spent - (monotonic() - self._since)

    @contextmanager
    def running(self) -> Iterator["Clock"]:
        self._since = monotonic()
        try:
            yield self
        finally:
            self._spent += monotonic() - self._since
            if self._bar is not None:
                self._bar.close()
                self._bar = None

    def tick(self) -> None:
        spent = monotonic() - self._since
        if self._progress is False or spent < _QUIET_FOR:
            return
        if self._bar is None:
            self._bar = progress_bar(self._progress, bar_format="{desc}")
        words = (
            _("searching: {spent:.0f} s")
            if math.isinf(self.limit)
            else _("searching: {spent:.0f} of {limit:g} s")
        )
        self._bar.set_description_str(
            f"{words.format(spent=self._spent + spent, limit=self.limit)}  {self.note}"
        )

    def expired(self) -> OutOfTimeError:
        return OutOfTimeError(
            _("ran out of time after {limit:g} s, with nothing proved; raise the time limit to go on").format(
                limit=self.limit
            )
        )


@dataclass(frozen=True)
class Answer:
    """One of the solver's solutions. Calling it gives the value of an expression there."""

    values: list[int]
    objective: float

    def __call__(self, number: "cp_model.LinearExpr | int") -> int:
        if isinstance(number, cp_model.IntVar):
            return self.values[number.index]
        flat = cp_model.FlatIntExpr(cp_model.LinearExpr.sum([number]))
        return flat.offset + sum(
            c * self.values[x.index] for x, c in zip(flat.vars, flat.coeffs, strict=True)
        )


class Outcome(NamedTuple):
    """`answers` run from worst to best. `finished` says that the last is optimal, or that there is none."""

    answers: list[Answer]
    finished: bool
    bound: float
    inner_bound: int = 0  # the same in the solver's own terms, in which it always minimises


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, clock: Clock, optimising: bool) -> None:
        super().__init__()
        self.answers: list[Answer] = []
        self._clock, self._optimising = clock, optimising

    def on_solution_callback(self) -> None:
        self.answers.append(Answer(list(self.response_proto.solution), self.objective_value))
        if self._optimising:
            self._clock.note = _("best so far {objective_value:g}").format(
                objective_value=self.objective_value
            )


def run_freely(model: cp_model.CpModel, clock: Clock) -> Outcome:
    """Most solves end sooner than presolve would. The others start again with it, from the best so far."""
    quick = run(model, clock, max_deterministic_time=_QUICK_FOR)
    if quick.finished:
        return quick
    if quick.answers:
        model.clear_hints()  # type: ignore[no-untyped-call]
        model.proto.solution_hint.vars.extend(range(len(quick.answers[-1].values)))
        model.proto.solution_hint.values.extend(quick.answers[-1].values)
    thorough = run(model, clock, **_THOROUGH)
    return thorough if thorough.finished or thorough.answers else quick


def run(model: cp_model.CpModel, clock: Clock, **parameters: object) -> Outcome:
    """One solve, on one core, so that the same model always gives the same answer."""
    if clock.left <= 0:
        return Outcome([], False, math.nan)
    solver = quick_solver()
    # Left on, it spends half a second on a model that takes a twentieth to solve.
    solver.parameters.use_sat_inprocessing = False
    for name, setting in {"max_time_in_seconds": clock.left, **parameters}.items():
        setattr(solver.parameters, name, setting)
    collector = _Collector(clock, model.has_objective())
    # Python handles a signal only in its main thread and between bytecodes, so that thread just waits.
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model, collector)
        try:
            while wait([solving], _TICK).not_done:
                clock.tick()
        finally:
            while not solving.done():
                solver.stop_search()
                wait([solving], _TICK / 10)
    clock.tick()
    status = solving.result()
    if status == cp_model.MODEL_INVALID:
        raise HandError(f"the solver refused the model: {model.validate() or solver.solution_info()}")
    finished = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    if not collector.answers:
        return Outcome([], finished, math.nan)
    inner_bound = solver.response_proto.inner_objective_lower_bound
    return Outcome(collector.answers, finished, solver.best_objective_bound, inner_bound)
