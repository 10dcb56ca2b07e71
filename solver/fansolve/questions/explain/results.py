"""An explanation and its parts."""

from dataclasses import dataclass, field

from fansolve.questions.scoring.readings import Found, Reading
from fansolve.questions.scoring.results import Score
from fansolve.shown import Drawn, shown
from fansolve_models.groups import Group
from fansolve_models.language import Language, spoken
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Setting


@dataclass(frozen=True, repr=False)
class Rejection:
    """An instance that was found but not counted.

    `principle` is one of the rulebook's five: `non-repeat`, `non-separation`, `non-identical`,
    `high-versus-low` and `account-once`. Or it is a rule of one item: `exclusion`, `scores alone`,
    or `last resort` for Chicken Hand.
    """

    found: Found
    principle: str
    displaced_by: tuple[Found, ...]
    reason: str

    @property
    def key(self) -> str:
        return self.found.key

    @property
    def name(self) -> str:
        return self.found.name

    @property
    def points(self) -> int:
        return self.found.points

    @property
    def sets(self) -> tuple[Group, ...]:
        return self.found.sets

    def __str__(self) -> str:
        return str(shown(self, "text"))

    def __repr__(self) -> str:
        return f"<Rejection {self.found}: {self.principle}>"


@dataclass(frozen=True)
class Note:
    """A remark on one topic.

    They are `wait`, `inferred`, `claimed pung`, `ordinary score`, `flowers` and `way of winning`.
    """

    topic: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Cause:
    """A switch that two rule sets set differently, and what the other's setting adds to this hand."""

    switch: str
    question: str
    here: Setting
    there: Setting
    change: int


@dataclass(frozen=True)
class Difference:
    """Another built-in rule set's total. `score` is None where the tiles do not win under it."""

    rules: str
    score: Score | None
    causes: tuple[Cause, ...]


@dataclass(frozen=True)
class Unmet:
    """A condition that fails, and what the hand has instead."""

    needs: str
    here: str


@dataclass(frozen=True, repr=False)
class Claim:
    """The answer to "why not this one?". `verdict` is `counted`, `lost`, `absent` or `switched off`.

    A lost claim has the best reading that counts it, as `forced`; an absent one has its `unmet` conditions.
    """

    item: Item
    verdict: str
    reason: str
    rejections: tuple[Rejection, ...] = ()
    forced: Reading | None = None
    unmet: tuple[Unmet, ...] = ()

    @property
    def key(self) -> str:
        return self.item.key

    def __repr__(self) -> str:
        return str(shown(self, "text"))


@dataclass(frozen=True, repr=False)
class Explanation(Drawn):
    """A score with its reasons. `readings` are the other splits and placements, best first."""

    score: Score
    rejected: tuple[Rejection, ...]
    readings: tuple[Reading, ...]
    waits: tuple[str, ...]  # what the thirteen tiles waited on, as the rule set counts waits
    notes: tuple[Note, ...]
    differences: tuple[Difference, ...]
    claims: tuple[Claim, ...] = ()
    language: Language = field(default_factory=spoken, compare=False)  # of its reasons

    @property
    def claim(self) -> Claim | None:
        """The answer to the one claim, or to the last of several."""
        return self.claims[-1] if self.claims else None
