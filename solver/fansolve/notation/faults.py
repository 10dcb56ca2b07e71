"""What can be wrong with a hand's text, and how each fault is put to the user."""

from enum import Enum
from typing import NamedTuple

from fansolve.notation.notations import BRACKET, Notation
from fansolve_models.errors import HandError


class Flaw(Enum):
    UNKNOWN = "unknown character {written!r} {place}; {hint}"
    NO_SUIT = "{written!r:.40} {place} has no suit; {hint}"
    NO_RANK = "the suit letter {written!r} {place} has no digits; {hint}"
    NO_SUCH_RANK = "{written!r:.40} {place} names a tile that does not exist; {hint}"
    NO_SUCH_WORD = "{written!r:.40} {place} must be chow(, pung(, kong( or ckong("
    NEVER_CLOSED = "the bracket {place} is never closed"
    NEVER_OPENED = "the bracket {place} is never opened"
    NO_SET = "{written:.40} {place} is not a chow, pung or kong"
    NOT_AS_NAMED = "{written:.40} {place} does not hold the set that it names"
    BAD_SOURCE = (
        "{written:.40} {place} must end in its tiles, or in one digit for who gave the tile: "
        "1 to 3, or 5 to 7 for an added kong"
    )
    BONUS_TWICE = "{written!r:.40} {place} repeats a bonus tile; there is one of each"
    BONUS_IN_SET = "{written!r:.40} {place} is a bonus tile, which cannot be in a set"
    BAD_SITUATION = (
        "{written!r:.40} {place} must be the prevailing wind, the seat wind and four of 0 or 1 "
        "(self-drawn, last tile, last of the wall, kong), as in |ES1000"
    )
    BAD_FLOWERS = "{written!r:.40} {place} must count the flowers, 0 to 8, or name them once each, a to h"
    OTHER_FLOWERS = "{written!r:.40} {place} disagrees with the bonus tiles among the hand's tiles"


class Fault(NamedTuple):
    """A flaw in `text[start:end]`."""

    flaw: Flaw
    start: int
    end: int

    def error(self, text: str, notation: Notation = BRACKET) -> HandError:
        within = "" if notation is BRACKET else f"in {notation.name} notation "
        return HandError(
            self.flaw.value.format(
                written=text[self.start : self.end],
                place=f"at position {self.start + 1} of {text!r:.120}",
                hint=f"{within}tiles are written {notation.hint}",
            )
        )
