"""From text in any notation to tiles, and to what the text says of the situation.

Text that our own notation reads as it stands is always taken so. The others are loaded only for the rest.
"""

from typing import Any

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve.notation.own import WELL_FORMED, kinds_written, read_own
from fansolve_models.errors import HandError
from fansolve_models.tiles import KIND_OF


def read_text(tiles: Tiles, text: object, notation: object = None) -> dict[str, Any]:
    """Fills `tiles`. Gives the arguments of `Situation` that the text itself states."""
    text = _checked(text)
    if _allows_own(notation) and not read_own(tiles, text):
        return {}
    from fansolve.notation.detection import detect_hand

    return detect_hand(tiles, text, notation)


def read_kinds(text: object, notation: object = None, hand: object = None) -> list[int]:
    """The kinds of any tiles, up to the whole wall, in the order written and without bonus tiles.

    Of two readings, the text of the `hand` that they go with may pick one.
    """
    text = _checked(text)
    if _allows_own(notation) and read_own(Tiles(), text) in WELL_FORMED:
        return kinds_written(text)
    from fansolve.notation.detection import detect_kinds

    return detect_kinds(text, notation, hand)


def read_tile(name: object, notation: object = None, hand: object = None) -> int:
    """The kind of one tile. `hand` is as for `read_kinds`."""
    if not isinstance(name, str):
        raise HandError(f"{name!r:.40} is not one tile, such as 5m or E")
    if notation is None and name in KIND_OF:
        return KIND_OF[name]
    from fansolve.notation.detection import detect_tile

    return detect_tile(_checked(name), notation, hand)


def _allows_own(notation: object) -> bool:
    return notation is None or (isinstance(notation, str) and notation == "bracket")


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise HandError(f"tiles are given as text, such as '123m EE', not as {type(text).__name__}")
    if len(text) > reader.MOST_TEXT:
        raise HandError(f"a hand's text can have {reader.MOST_TEXT:,} characters, and this is longer")
    return text
