"""A score and its fans. They hold a few integers, and build anything more when it is asked for."""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.answers import BASIC, POINTS, chosen_in, summed
from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.memo import Memo
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.readings import Reading, Split, best_first, reading_of
from fansolve.rules.resolve import portable
from fansolve_models.constraints.instances import Clause
from fansolve_models.groups import Group
from fansolve_models.payments import Payments, payments_for
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Score:
    """The best reading of a winning hand."""

    def __init__(self, engine: Engine, scorer: Scorer, situation: i64) -> None:
        """The hand that `scorer` has just scored, in the situation as it was given."""
        tiles = scorer.tiles
        self._engine: Final = engine
        self._memo: Final[Memo] = scorer.selection.memo
        self._answer: i64 = scorer.answer
        self._m: i64 = tiles.m
        self._p: i64 = tiles.p
        self._s: i64 = tiles.s
        self._z: i64 = tiles.z
        self._declared: i64 = tiles.declared
        self._declared_count: i64 = tiles.declared_count
        self._winning: i64 = tiles.winning
        self._given: i64 = situation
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
        """Whether the basic total reaches the rule set's minimum."""
        return summed(self._memo.cells, self._answer, BASIC) >= self._engine.minimum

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
    def hand(self) -> Hand:
        tiles = Tiles()
        self._fill(tiles)
        return Hand(*tiles.parts())

    @property
    def situation(self) -> Situation:
        """The situation that was scored, with anything inferred."""
        return Situation.from_code(self._situation)

    @property
    def inferred(self) -> tuple[str, ...]:
        """What the hand itself proved of the situation: `last_tile`, where its melds show three copies."""
        return () if self._situation == self._given else ("last_tile",)

    @property
    def rules(self) -> Rules:
        return self._engine.rules

    @property
    def readings(self) -> tuple[Reading, ...]:
        """Every split and placement of the winning tile, best first. The first is the one scored."""
        engine = self._engine
        scorer = engine.take()
        try:
            self._fill(scorer.tiles)
            traces = scorer.traces = []
            scorer.score(self._situation)
        finally:
            scorer.traces = None
            engine.give(scorer)
        traces = best_first(traces, engine.instances)
        return tuple([reading_of(trace, engine.instances, self._winning) for trace in traces])

    @property
    def split(self) -> Split:
        return self.readings[0].split

    @property
    def payments(self) -> Payments:
        """Who pays what. Nobody pays for a hand that is not legal."""
        return payments_for(self.rules, self.situation, self.points if self.legal else None)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        from fansolve.show.text.scores import score_data

        return score_data(self)

    def to_text(self, language: str = "en") -> str:
        """What it prints, with fan names in English ("en") or Chinese ("zh")."""
        from fansolve.show.text.layout import checked_language
        from fansolve.show.text.scores import score_text

        return score_text(self, checked_language(language))

    def _repr_svg_(self, language: str = "en") -> str:
        from fansolve.show.pictures.scores import score_svg

        return score_svg(self, language)

    def _fill(self, tiles: Tiles) -> None:
        tiles.fill(self._m, self._p, self._s, self._z, self._declared, self._declared_count, self._winning)

    def _identity(self) -> tuple[int, ...]:
        return (
            self._m,
            self._p,
            self._s,
            self._z,
            self._declared,
            self._declared_count,
            self._winning,
            self._given,
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Score) and self._identity() == other._identity() and self.rules == other.rules
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_score, (self.hand, Situation.from_code(self._given), portable(self.rules))

    def __str__(self) -> str:
        return self.to_text()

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
        doubles = self.doubles * self.times
        value = [str(self.total)] * (self.total != 0) + [f"{doubles} double{'s' * (doubles > 1)}"] * (
            doubles != 0
        )
        return f"{self.name}{f' x{self.times}' * (self.times > 1)} {' and '.join(value)}"

    def __repr__(self) -> str:
        return f"<Fan {self}>"


def restore_score(hand: Hand, situation: Situation, rules: object) -> Score:
    engine = engine_for(rules)
    scorer = engine.take()
    try:
        scorer.tiles.load(hand)
        scorer.score(situation.code)
        return Score(engine, scorer, situation.code)
    finally:
        engine.give(scorer)


def restore_fan(score: Score, key: str) -> Fan:
    return {fan.key: fan for fan in score.fans}[key]
