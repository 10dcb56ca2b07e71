"""What a review finds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, NamedTuple

from fansolve.notation.hand import Hand
from fansolve.questions.advice.results import Plan
from fansolve.shown import Shown, shown
from fansolve_models.groups import Group
from fansolve_models.language import Language
from fansolve_models.vocabulary.rules import Rules

# Our choice: a smaller loss prints as nothing, and is within the error of the advice.
LEAST_LOSS = 0.05

Mistake = Literal[
    "passed_win",
    "cheap_win",
    "missed_claim",
    "needless_claim",
    "wrong_claim",
    "kong",
    "slow_discard",
    "hasty_discard",
    "poorer_wait",
    "narrow_discard",
    "cheap_discard",
]
Readiness = Literal["legal", "self_drawn_only", "not_legal"]


class Rated(NamedTuple):
    """A choice of `advise`'s. A claim has no discard here, since that is a decision of its own."""

    action: str
    meld: Group | None
    discard: str | None
    chance: float
    value: float

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.action, self.meld, self.discard) if part)


@dataclass(frozen=True)
class Reviewed:
    """One decision. `row` is its row of `read_log(decisions=True)`, and `choices` come best first.

    `played` is None where the rule set does not allow what was played.
    """

    row: Mapping[str, Any]
    hand: Hand
    choices: tuple[Rated, ...]
    played: Rated | None
    mistake: Mistake | None
    ready: Readiness | None  # after the discard that was played
    plan: Plan | None  # the best choice's likeliest, where a report has asked for it

    @property
    def best(self) -> Rated:
        return self.choices[0]

    @property
    def offered(self) -> str | None:
        return self.row["offered"] and str(self.row["offered"])

    @property
    def loss(self) -> float | None:
        """In expected points."""
        return None if self.played is None else max(self.best.value - self.played.value, 0.0)

    @property
    def passed_win(self) -> bool:
        return self.row["played"] != "win" and any(choice.action == "win" for choice in self.choices)

    @property
    def who(self) -> str:
        """The player's name, or else their seat."""
        return str(self.row["player"] or self.row["seat"])

    @property
    def cells(self) -> dict[str, Any]:
        """Its row of `review`."""
        return {
            **self.row,
            "best": str(self.best),
            "loss": self.loss,
            "mistake": self.mistake,
            "chance": self.played and self.played.chance,
            "value": self.played and self.played.value,
            "best_chance": self.best.chance,
            "best_value": self.best.value,
            "passed_win": self.passed_win,
            "ready": self.ready,
        }


class Sums(NamedTuple):
    """Of some decisions. `best` counts those that lost nothing."""

    deals: int
    decisions: int
    best: int
    loss: float


def match_of(row: Mapping[str, Any]) -> tuple[object, ...]:
    """The same for the rows of one match. Its id alone need not be the only one of its kind."""
    return tuple(row[key] for key in ("file", "match", "prevailing", "score_e", "score_s", "score_w"))


def sums_of(decisions: Iterable[Reviewed]) -> Sums:
    judged = [each for each in decisions if each.played]
    # A bot that plays itself has several hands in one match.
    matches = groupby(judged, lambda each: match_of(each.row))
    deals = sum(len({each.row["seat"] for each in match}) for _, match in matches)
    best = sum(each.mistake is None for each in judged)
    return Sums(deals, len(judged), best, sum(each.loss or 0 for each in judged))


@dataclass(frozen=True, repr=False)
class Review(Shown):
    """Decisions in the order of play. `more` says that the log goes on; `problems` are the log's."""

    decisions: tuple[Reviewed, ...]
    rules: Rules
    player: str | None
    more: bool
    repeats: int
    problems: tuple[str, ...]

    def costliest(self, count: int = 5) -> list[Reviewed]:
        mistakes = [each for each in self.decisions if each.mistake]
        return sorted(mistakes, key=lambda each: -(each.loss or 0))[:count]

    @property
    def matches(self) -> list[list[Reviewed]]:
        return [list(same) for _, same in groupby(self.decisions, lambda each: match_of(each.row))]

    @property
    def deals(self) -> list[list[Reviewed]]:
        """Each player's decisions in each deal."""
        by_seat = (
            [each for each in match if each.row["seat"] == seat] for match in self.matches for seat in "ESWN"
        )
        return [decisions for decisions in by_seat if decisions]

    @property
    def players(self) -> dict[str, Sums]:
        by_player = defaultdict(list)
        for each in self.decisions:
            by_player[each.who].append(each)
        return {who: sums_of(decisions) for who, decisions in by_player.items()}

    @property
    def kinds(self) -> dict[Mistake, Sums]:
        """Each kind of mistake that was made, the costliest first."""
        made = dict.fromkeys(each.mistake for each in self.decisions if each.mistake)
        sums = {kind: sums_of(each for each in self.decisions if each.mistake == kind) for kind in made}
        return dict(sorted(sums.items(), key=lambda pair: -pair[1].loss))

    @property
    def remarks(self) -> list[Reviewed]:
        """Every win that was passed up, and the first turn of each deal on a ready hand with no legal win."""
        unready = {
            id(next((each for each in deal if each.ready == "not_legal"), None)) for deal in self.deals
        }
        return [each for each in self.decisions if each.passed_win or id(each) in unready]

    def to_html(self, language: Language | None = None) -> str:
        """One page that steps through each deal, and needs no other file."""
        return str(shown(self, "html", language))
