"""What `advise` gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_args, overload

from fansolve.kernel.engines import engine_for
from fansolve.notation.hand import Hand
from fansolve.questions.advice.choices import Action, weigh
from fansolve.questions.advice.decision import Aim, Decision
from fansolve.questions.distance_targets import main_fan
from fansolve.questions.results import own_name
from fansolve.questions.scoring.results import Fan, Score
from fansolve.rules.resolve import portable
from fansolve.shown import Drawn, Shown
from fansolve_models.groups import Group
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES, WIND_LETTERS
from fansolve_models.vocabulary.rules import Rules

_MOST_PLANS = 4
_LEAST_SHARE = 0.02


@dataclass(frozen=True, repr=False)
class Plan(Shown):
    """The wins that have one main fan: their share of a choice's chance, and the likeliest of them."""

    share: float
    example: Score

    @property
    def fan(self) -> Fan | None:
        """Where there is no minimum, a hand may win with no fan at all."""
        return main_fan(self.example)

    @property
    def key(self) -> str:
        return "none" if self.fan is None else self.fan.key

    @property
    def name(self) -> str:
        return "no fan" if self.fan is None else self.fan.name

    @property
    def hand(self) -> Hand:
        return self.example.hand

    def __repr__(self) -> str:
        return f"<Plan {self}>"


@dataclass(frozen=True)
class _Asked:
    """Finds the plans when they are first wanted, by searching again."""

    decision: Decision
    rules: Rules

    @cached_property
    def plans(self) -> list[tuple[Plan, ...]]:
        choices = weigh(engine_for(self.rules), self.decision, traced=True).choices
        return [_plans(choice.outlook.wins) for choice in choices]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.decision, portable(self.rules))


def _restored(decision: Decision, rules: object) -> _Asked:
    return _Asked(decision, engine_for(rules).rules)


def _plans(wins: list[tuple[float, Score]]) -> tuple[Plan, ...]:
    parts: dict[Score, float] = defaultdict(float)
    for part, score in wins:
        parts[score] += part
    by_fan: dict[str, list[Score]] = defaultdict(list)
    for score in parts:
        fan = main_fan(score)
        by_fan[fan.key if fan else ""].append(score)
    whole = sum(parts.values())
    plans = [
        Plan(sum(parts[score] for score in scores) / whole, max(scores, key=parts.__getitem__))
        for scores in by_fan.values()
    ]
    plans.sort(key=lambda plan: -plan.share)
    return tuple(plan for plan in plans[:_MOST_PLANS] if plan.share >= _LEAST_SHARE)


@dataclass(frozen=True, repr=False)
class Choice(Shown):
    """One thing that the player may do. A chow or a pung comes with its best discard."""

    action: Action
    meld: Group | None
    discard: str | None
    chance: float  # of winning the deal
    value: float  # the expected net payment
    _asked: _Asked = field(compare=False)
    _place: int = field(compare=False)

    @property
    def plans(self) -> tuple[Plan, ...]:
        """The few fans by which the wins come, the likeliest first."""
        return self._asked.plans[self._place]

    def __repr__(self) -> str:
        return f"<Choice {self}>"


@dataclass(frozen=True, repr=False)
class Advice(Drawn, Sequence[Choice]):
    """A sequence of `Choice`, best first."""

    choices: tuple[Choice, ...]
    exact: bool  # whether every draw and discard was searched
    loss: float  # what a rival's win is taken to cost
    estimated_draws: bool  # whether `draws` was worked out from `seen`
    _asked: _Asked

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def hand(self) -> Hand:
        return self._asked.decision.hand

    @property
    def offered(self) -> str | None:
        kind = self._asked.decision.offered
        return None if kind is None else NAMES[kind]

    @property
    def offered_by(self) -> str | None:
        giver = self._asked.decision.giver
        return WIND_LETTERS[WIND_LETTERS.index(self.situation.seat) - giver] if giver else None

    @property
    def seen(self) -> tuple[str, ...]:
        return tuple(
            name for name, copies in zip(NAMES, self._asked.decision.seen, strict=True) for _ in range(copies)
        )

    @property
    def draws(self) -> int:
        return self._asked.decision.draws

    @property
    def goal(self) -> Aim:
        return self._asked.decision.goal

    @property
    def rivals(self) -> bool:
        return self._asked.decision.rivals

    @property
    def claims(self) -> bool:
        return self._asked.decision.claims

    @property
    def effort(self) -> float:
        return self._asked.decision.effort

    @property
    def situation(self) -> Situation:
        """That of a win on the tile just drawn or offered."""
        return Situation.from_code(self._asked.decision.situation)

    @property
    def rules(self) -> Rules:
        return self._asked.rules

    def __len__(self) -> int:
        return len(self.choices)

    def __iter__(self) -> Iterator[Choice]:
        return iter(self.choices)

    @overload
    def __getitem__(self, at: int | str) -> Choice: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Choice, ...]: ...
    def __getitem__(self, at: int | str | slice) -> Choice | tuple[Choice, ...]:
        """By position or slice; by a tile's name for that discard; or the best with an action, as "pass"."""
        if not isinstance(at, str):
            return self.choices[at]
        name = at if at in get_args(Action) else own_name(at)
        for choice in self.choices:
            if name == choice.action or (choice.action == "discard" and name == choice.discard):
                return choice
        raise KeyError(at)

    def __repr__(self) -> str:
        return f"<Advice: {self.best}>"


def advice_for(decision: Decision, rules: object, estimated_draws: bool = False) -> Advice:
    engine = engine_for(rules)
    asked, weighing = _Asked(decision, engine.rules), weigh(engine, decision)
    choices = tuple(
        Choice(
            action, meld, None if to.discard is None else NAMES[to.discard], to.chance, to.value, asked, place
        )
        for place, (action, meld, to) in enumerate(weighing.choices)
    )
    return Advice(choices, weighing.exact, weighing.loss, estimated_draws, asked)
