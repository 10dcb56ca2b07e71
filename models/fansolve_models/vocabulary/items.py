"""An item is one thing that scores: a fan, a special hand, or an entry of a points-and-doubles table."""

from dataclasses import dataclass, replace

from fansolve_models.language import _
from fansolve_models.phrases import amount_text, colon, name_of, remarked
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.shapes import Shape
from fansolve_models.vocabulary.words import Condition, Form, Scope

# The form of a loser's hand. An item that asks for it alone is never the winner's.
UNFINISHED = Form(("unfinished",))


@dataclass(frozen=True)
class Case:
    """One of an item's alternatives: further conditions, and what differs when they hold."""

    when: tuple[Condition, ...]
    points: int | None = None
    implies: tuple[str, ...] = ()
    absorbs: tuple[str, ...] = ()
    doubles: int | None = None
    limits: float | None = None
    description: str = ""  # for the sheet, in place of its conditions


@dataclass(frozen=True, repr=False)
class Item:
    """The one declaration of a rule. Scoring, searching, explanations and rule sheets derive from it."""

    key: str
    name: str
    description: str = ""
    number: int | None = None
    chinese: str = ""
    aliases: tuple[str, ...] = ()
    category: str = ""
    enabled: bool = True

    # Its value. A share of the limit always scores alone.
    points: int = 0
    doubles: int = 0
    limits: float = 0
    alone: bool = False  # nothing adds to it; the ordinary reading wins only where that is higher
    keeps: tuple[str, ...] = ()  # it scores alone, but for these items
    bonus: bool = False  # outside the basic score, and so outside the minimum
    fallback: bool = False  # scored only where the best basic score would be nothing
    losers: bool = False  # scored in losers' hands too

    # Its condition: all of `when`, and one of `cases` if there are any.
    when: tuple[Condition, ...] = ()
    per: Scope | None = None
    cases: tuple[Case, ...] = ()
    shape: tuple[tuple[str, ...], ...] = ()  # a special hand's alternatives; fitting one is a win
    options: tuple[tuple[str, bool], ...] = ()
    contains: tuple[
        tuple[str, tuple[str, ...]], ...
    ] = ()  # other special hands, by key, in these of its hands

    # The keys of what is not scored beside it.
    implies: tuple[str, ...] = ()  # follows from it, anywhere in the hand
    covers: tuple[str, ...] = ()  # follows from it, but only on its own sets
    absorbs: tuple[str, ...] = ()  # one instance follows from it; any others count
    excludes: tuple[str, ...] = ()  # barred for another reason
    series: str = ""  # of the items in one series, only the best counts

    example: str = ""
    example_situation: Situation = Situation(seat="S")  # noqa: RUF009 (immutable)

    @property
    def form(self) -> Shape | None:
        """A special hand's shape under its options."""
        if not self.shape:
            return None
        # Doubling changes the value only, and so must not make a new shape to solve.
        options = sorted(name for name, on in self.options if on and name != "double_if_concealed")
        return Shape(self.key, self.name, self.shape, tuple(options))

    def shapes_containing(self, other: str) -> list[Shape]:
        """Those of its hands in which another special hand scores too, though they lack that one's shape."""
        form = self.form if self.contains else None
        shapes = [
            replace(form, alternatives=(parts,)) for key, parts in self.contains if form and key == other
        ]
        return [shape for shape in shapes if shape.parts() != [[]]]

    @property
    def winner(self) -> bool:
        """Whether a winning hand can score it."""
        return UNFINISHED not in self.when

    @property
    def is_conditional(self) -> bool:
        """Whether it is a special hand that asks for more than its shape."""
        if not self.shape or self.per:
            return False
        return bool(self.cases) or not all(isinstance(word, Form) for word in self.when)

    def may_score_in(self, form: str) -> bool:
        return all(word.holds(form) for word in self.when if isinstance(word, Form))

    @property
    def value(self) -> str:
        """The value in words: `8 points`, `2 doubles`, `1 limit`."""
        return amount_text(self.points, self.doubles, self.limits)

    def with_options(self, **options: bool) -> "Item":
        return replace(self, options=tuple({**dict(self.options), **options}.items()))

    def __str__(self) -> str:
        return colon(remarked(name_of(self), self.value), _(self.description))

    def __repr__(self) -> str:
        return f"<Item {self.key}: {self.value}>"
