"""What a search gives: a solution, the reason that there is none, or the news that time ran out."""

from dataclasses import dataclass
from typing import Any

from fansolve.questions.scoring.results import Score
from fansolve.shown import Shown
from fansolve_models.errors import HandError, RulesError


@dataclass(frozen=True, repr=False)
class Solution(Shown):
    """A score, with all of its attributes, and what the solver knows of the objective.

    `proved` says that no hand does better. Otherwise none does better than `bound`, if that is known.
    """

    score: Score
    proved: bool = True
    objective: float | None = None
    bound: float | None = None

    def __getattr__(self, name: str) -> Any:
        # A notebook draws the score, unless the picture would hide that it is not proved.
        if name == "score" or (name.startswith("_") and not (name.startswith("_repr_") and self.proved)):
            raise AttributeError(name)
        return getattr(self.score, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(name for name in dir(self.score) if name[0] != "_")})

    def __repr__(self) -> str:
        return (
            f"<Solution {self.score.hand}: {self.score.points} points{'' if self.proved else ', not proved'}>"
        )


@dataclass(frozen=True)
class Conflict(Shown):
    """Requests that are proved not to go together. Unless time ran out, no fewer of them conflict."""

    requests: tuple[str, ...]
    smallest: bool = True


class NoSuchHandError(HandError):
    """It is proved that no hand meets the requests. `conflict` names those to blame."""

    def __init__(self, conflict: Conflict) -> None:
        super().__init__(conflict)
        self.conflict = conflict


class TooLargeError(RulesError):
    """The rule set can be scored with, but its shapes are too many to search."""


class NoSuchHandWarning(UserWarning):
    """`find` gave no hand, because it is proved that there is none."""


class OutOfTimeError(TimeoutError):
    """The time limit passed. Nothing is proved about the hands that were not found."""
