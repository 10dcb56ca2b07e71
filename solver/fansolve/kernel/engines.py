"""A rule set made ready to score with, and the way from a `rules=` argument to it."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, final

from librt.time import time
from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.frames import Frames
from fansolve.kernel.scorer import Scorer
from fansolve.rules.resolve import resolve
from fansolve_models.constraints.instances import Instances, instances_of
from fansolve_models.errors import HandError
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.shapes import Shape

_Tool = TypeVar("_Tool")

_MOST_ENGINES: Final = 64
# A rule file is looked at again once this many seconds have passed, which is less than saving one takes.
_FILE_TRUSTED_FOR: Final = 25e-6
_FOREVER: Final = 1e30


@final
class Engine:
    """Lends scorers, as in `with engine.lend() as scorer`. The quickest calls `take` and `give` one instead.

    A miss runs Python code, which lets other threads in, so no scorer is ever shared.
    """

    def __init__(self, rules: Rules, live: bool) -> None:
        self.rules: Final = rules
        self.live = live
        self.minimum: i64 = rules.minimum
        self.facts: Final = rules.facts
        self.instances: Final[Instances] = instances_of(rules)
        self.frames: Final = Frames(self.instances, live)
        clauses = self.instances.clauses
        numbers = {clause: number for number, clause in enumerate(clauses)}
        # By instance: its clause's place in `instances.clauses`, and how many times it counts.
        self.clause_of: Final = vec[i64]([numbers[each.clause] for each in self.instances.all])
        self.times_of: Final = vec[i64]([each.times for each in self.instances.all])
        self.keys: Final[list[str]] = [clause.item.key for clause in clauses]
        self.points: vec[i64] = vec[i64]([clause.points for clause in clauses])
        self.spare: Scorer | None = None  # kept out of `idle`, which would be resized on every call
        self.idle: Final[list[Scorer]] = []

    def run_from(self, chosen: vec[i64], at: i64) -> tuple[i64, i64, i64]:
        """The clause of `chosen[at]`, how many times it counts, and where the next clause starts."""
        clause = self.clause_of[chosen[at]]
        times: i64 = 0
        while at < len(chosen) and self.clause_of[chosen[at]] == clause:
            times += self.times_of[chosen[at]]
            at += 1
        return clause, times, at

    def shapes_matched(self, scorer: Scorer, situation: i64) -> set[Shape]:
        """Every shape that the full hand in the scorer's tiles fits."""
        return {self.instances.shapes[at] for at in scorer.shapes_fitted(situation)}

    def lend(self) -> "_Loan":
        return _Loan(self)

    def take(self) -> Scorer:
        scorer, self.spare = self.spare, None
        return self._another() if scorer is None else scorer

    def _another(self) -> Scorer:
        try:
            return self.idle.pop()
        except IndexError:
            return Scorer(self.instances, self.frames, self.live)

    def give(self, scorer: Scorer) -> None:
        other, self.spare = self.spare, scorer
        if other is not None:
            self.idle.append(other)

    def tool(self, scorer: Scorer, sort: Callable[["Engine", Scorer], _Tool]) -> _Tool:
        """A search's scratch object, made on first use. It stays with the scorer, and so is lent with it."""
        tool: Any = scorer.tools.get(sort)
        if tool is None:
            tool = scorer.tools[sort] = sort(self, scorer)
        made: _Tool = tool
        return made


@final
class _Loan:
    def __init__(self, engine: Engine) -> None:
        self.engine: Final = engine
        self.scorer: Final = engine.take()

    def __enter__(self) -> Scorer:
        return self.scorer

    def __exit__(self, _sort: object, _error: object, _traceback: object) -> None:
        self.engine.give(self.scorer)


@final
class _Lease:
    """The engine for one `rules=` argument, and the time until which it need not be resolved again."""

    def __init__(self, argument: object, engine: Engine, since: float, until: float) -> None:
        self.argument: Final = argument
        self.engine: Final = engine
        self.since: Final = since
        self.until: Final = until


@final
class _Engines:
    def __init__(self) -> None:
        self.last: _Lease | None = None
        self.named: Final[dict[str, _Lease]] = {}
        self.by_rules: Final[dict[tuple[Rules, bool], Engine]] = {}

    def of_rules(self, rules: Rules, live: bool) -> Engine:
        engine = self.by_rules.get((rules, live))
        if engine is None:
            if len(self.by_rules) >= _MOST_ENGINES:
                self.by_rules.clear()
            engine = self.by_rules[rules, live] = Engine(rules, live)
        return engine

    def lease(self, argument: object) -> _Lease:
        lease = self.named.get(argument) if isinstance(argument, str) else None
        if lease is None:
            rules, from_file = resolve(argument)
            engine = self.of_rules(rules, False)
            now = time()
            lease = _Lease(argument, engine, now, now + _FILE_TRUSTED_FOR if from_file else _FOREVER)
            if isinstance(argument, str) and not from_file:
                self.named[argument] = lease
        self.last = lease
        return lease


_ENGINES: Final = _Engines()


def engine_for(rules: object, engine: object = None) -> Engine:
    """`rules` is a built-in name, a path or a `Rules`; `engine` is None, "stored" or "solver"."""
    lease = _ENGINES.last
    if (
        lease is None
        or not (lease.argument is rules or (isinstance(rules, str) and lease.argument == rules))
        or (lease.until != _FOREVER and not lease.since <= time() < lease.until)
    ):
        lease = _ENGINES.lease(rules)
    if engine is None or engine == "stored":
        return lease.engine
    if engine == "solver":
        return _ENGINES.of_rules(lease.engine.rules, True)
    raise HandError(f"engine must be 'stored' or 'solver', not {repr(engine)[:40]}")
