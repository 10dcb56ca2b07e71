"""A score and its fans."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.answers import BASIC, POINTS, chosen_in, summed
from fansolve.kernel.engines import Engine
from fansolve.kernel.memo import Memo
from fansolve.kernel.scorer import Scorer
from fansolve.questions.results import Result
from fansolve.questions.scoring.readings import Reading, Split, best_first, reading_of
from fansolve.shown import shown
from fansolve_models.constraints.instances import Clause
from fansolve_models.groups import Group
from fansolve_models.payments import Payments, payments_for
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.items import Item


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Score(Result):
    """The best reading of a winning hand."""

    def __init__(self, engine: Engine, scorer: Scorer, situation: i64) -> None:
        """The hand that `scorer` has just scored, in the situation as it was given."""
        Result.__init__(self, engine, scorer.tiles, situation)
        self._memo: Final[Memo] = scorer.memo
        self._answer: i64 = scorer.answer
        self._situation: i64 = scorer.situation

    @property
    def points(self) -> int:
        """The total, flowers included."""
        return summed(self._memo.cells, self._answer, POINTS)

    @property
    def basic(self) -> int:
        """The total without flowers."""
        return summed(self._memo.cells, self._answer, BASIC)

    @property
    def legal(self) -> bool:
        """Whether the basic total reaches the minimum. Among `waits`, a way that does not win is not."""
        return self._answer != 0 and summed(self._memo.cells, self._answer, BASIC) >= self._engine.minimum

    @property
    def fans(self) -> tuple["Fan", ...]:
        """What was counted, in the rule set's order."""
        chosen = chosen_in(self._memo.cells, self._answer)
        fans: list[Fan] = []
        at: i64 = 0
        while at < len(chosen):
            clause, times, at = self._engine.run_from(chosen, at)
            fans.append(Fan(self, clause, times))
        return tuple(fans)

    @property
    def situation(self) -> Situation:
        """The situation that was scored, with anything inferred."""
        return self._situation_of(self._situation)

    @property
    def inferred(self) -> tuple[str, ...]:
        """What the hand itself proved of the situation: `last_tile`, where its melds show three copies."""
        return () if self._situation == self._given else ("last_tile",)

    @property
    def readings(self) -> tuple[Reading, ...]:
        """Every split and placement of the winning tile, best first. The first is the one scored."""
        engine = self._engine
        with engine.lend() as scorer:
            self._filled(scorer.tiles)
            traces = best_first(scorer.traces(self._situation), engine.instances)
        return tuple([reading_of(trace, engine.instances, self._winning) for trace in traces])

    @property
    def split(self) -> Split:
        return self.readings[0].split

    @property
    def payments(self) -> Payments:
        """Who pays what. Nobody pays for a hand that is not legal."""
        return payments_for(self.rules, self.situation, self.points if self.legal else None)

    def _repr_svg_(self) -> str:
        return str(shown(self, "svg"))

    def _question(self) -> tuple[Any, dict[str, Any]]:
        from fansolve.questions.scoring.score import score

        return score, {"hand": self.hand, **self._situation_of(self._given).arguments()}

    def __repr__(self) -> str:
        fans = ", ".join([str(fan) for fan in self.fans])
        return f"<Score {self.points}{'' if self.legal else ', not legal'}: {fans}>"


@final
@mypyc_attr(acyclic=True)
class Fan:
    """One line of a score: a fan, special hand or other item, and how often it counts."""

    def __init__(self, score: Score, clause: i64, times: i64) -> None:
        self._score: Final = score
        self._number: Final = clause
        self._times: Final = times

    @property
    def _clause(self) -> Clause:
        return self._score._engine.instances.clauses[self._number]

    @property
    def item(self) -> Item:
        """Its declaration."""
        return self._clause.item

    @property
    def key(self) -> str:
        return self._score._engine.keys[self._number]

    @property
    def name(self) -> str:
        return self._clause.item.name

    @property
    def chinese(self) -> str:
        return self._clause.item.chinese

    @property
    def points(self) -> int:
        """For one instance."""
        return self._score._engine.points[self._number]

    @property
    def doubles(self) -> int:
        """For one instance. Only classical scoring has any."""
        return self._clause.doubles

    @property
    def times(self) -> int:
        return self._times

    @property
    def total(self) -> int:
        return self._score._engine.points[self._number] * self._times

    @property
    def sets(self) -> tuple[tuple[Group, ...], ...]:
        """The groups that each instance uses. A fan of the whole hand or of the win names none."""
        return tuple([found.sets for found in self._score.readings[0].counted if found.key == self.key])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fan) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[str, int, int, int]:
        return self.key, self.points, self.doubles, self.times

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_fan, (self._score, self.key)

    def __str__(self) -> str:
        return str(shown(self, "text"))

    def __repr__(self) -> str:
        return f"<Fan {self}>"


def restore_fan(score: Score, key: str) -> Fan:
    return {fan.key: fan for fan in score.fans}[key]
