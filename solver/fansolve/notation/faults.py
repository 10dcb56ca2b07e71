"""What can be wrong with a hand's text, and how each fault is put to the user."""

from enum import Enum
from typing import NamedTuple

from fansolve.notation.notations import BRACKET, Notation
from fansolve_models.errors import HandError
from fansolve_models.language import N_, _


class Flaw(Enum):
    UNKNOWN = N_("unknown character {written!r} {place}; {hint}")
    NO_SUIT = N_("{written!r:.40} {place} has no suit; {hint}")
    NO_RANK = N_("the suit letter {written!r} {place} has no digits; {hint}")
    NO_SUCH_RANK = N_("{written!r:.40} {place} names a tile that does not exist; {hint}")
    NO_SUCH_WORD = N_("{written!r:.40} {place} must be chow(, pung(, kong( or ckong(")
    NEVER_CLOSED = N_("the bracket {place} is never closed")
    NEVER_OPENED = N_("the bracket {place} is never opened")
    NO_SET = N_("{written:.40} {place} is not a chow, pung or kong")
    NOT_AS_NAMED = N_("{written:.40} {place} does not hold the set that it names")
    BAD_SOURCE = N_(
        "{written:.40} {place} must end in its tiles, or in one digit for who gave the tile: "
        "1 to 3, or 5 to 7 for an added kong"
    )
    BONUS_TWICE = N_("{written!r:.40} {place} repeats a bonus tile; there is one of each")
    BONUS_IN_SET = N_("{written!r:.40} {place} is a bonus tile, which cannot be in a set")
    BAD_SITUATION = N_(
        "{written!r:.40} {place} must be the prevailing wind, the seat wind and four of 0 or 1 "
        "(self-drawn, last tile, last of the wall, kong), as in |ES1000"
    )
    BAD_FLOWERS = N_("{written!r:.40} {place} must count the flowers, 0 to 8, or name them once each, a to h")
    OTHER_FLOWERS = N_("{written!r:.40} {place} disagrees with the bonus tiles among the hand's tiles")


class Fault(NamedTuple):
    """A flaw in `text[start:end]`."""

    flaw: Flaw
    start: int
    end: int

    def error(self, text: str, notation: Notation = BRACKET) -> HandError:
        hint = (
            _("tiles are written {so}")
            if notation is BRACKET
            else _("in {name} notation tiles are written {so}")
        )
        return HandError(
            _(self.flaw.value).format(
                written=text[self.start : self.end],
                place=_("at position {number} of {text!r:.120}").format(number=self.start + 1, text=text),
                hint=hint.format(name=notation.name, so=_(notation.hint)),
            )
        )
