"""Says what is wrong with text that the reader of our own notation refused."""

import re

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve_models.errors import HandError
from fansolve_models.hands import Hand

_LETTERS = "tiles are written 123m 456p 789s, E S W N and C F P"


def error_for(text: str, fault: int, tiles: Tiles) -> HandError:
    """`tiles` is what the reader left. A fault's offset counts characters, as all before it are ASCII."""
    sort, at = fault % (1 << reader.FAULT_BITS), fault >> reader.FAULT_BITS
    place = f"at position {at + 1} of {text!r:.120}"
    written = text[at:].partition("]")[0] + "]"
    match sort:
        case reader.TOO_LONG:
            return HandError(f"a hand's text can have {reader.MOST_TEXT:,} bytes, and this is longer")
        case reader.UNKNOWN_CHARACTER:
            return HandError(f"unknown character {text[at]!r} {place}; {_LETTERS}")
        case reader.DIGITS_WITHOUT_SUIT:
            start = len(text[:at].rstrip("123456789 \t\r\n"))
            digits = re.search(r"[1-9].*", text[start:at].rstrip(), re.DOTALL)
            assert digits is not None
            place = f"at position {start + digits.start() + 1} of {text!r:.120}"
            return HandError(f"{digits[0]!r:.40} {place} has no suit; follow digits with m, p or s")
        case reader.SUIT_WITHOUT_DIGITS:
            return HandError(f"the suit letter {text[at]!r} {place} has no digits before it; {_LETTERS}")
        case reader.BAD_BRACKET:
            return HandError(f"the bracket {place} is never {'closed' if text[at] == '[' else 'opened'}")
        case reader.BAD_MELD:
            return HandError(f"{written:.40} {place} is not a chow, pung or kong")
        case reader.BAD_SOURCE:
            return HandError(
                f"{written:.40} {place} must end in its tiles, or in one digit for who gave the tile: "
                "1 to 3, or 5 to 7 for an added kong"
            )
        case reader.TOO_MANY_TILES:
            return HandError(
                f"{text!r:.120} has {tiles.size} tiles, counting a kong as three; a full hand has 14"
            )
    try:
        Hand(*tiles.parts())
    except HandError as error:
        return error
    return HandError(f"{text!r:.120} has a fifth copy of a tile; only four exist")
