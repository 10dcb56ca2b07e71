"""From text in any notation to tiles, and to what the text says of the situation."""

import re
from typing import Any

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve.notation.faults import error_for
from fansolve_models.errors import HandError
from fansolve_models.hands import Hand
from fansolve_models.tiles import KIND_OF


def read_text(tiles: Tiles, text: str, notation: object = None) -> dict[str, Any]:
    """Fills `tiles`. Gives the arguments of `Situation` that the text itself states."""
    data = text[: reader.MOST_TEXT + 1].encode(errors="replace")
    if fault := reader.read(tiles, data, 0, len(data)):
        raise error_for(text, fault, tiles)
    return {}


def read_tile(name: object, notation: object = None) -> int:
    """The kind of one tile."""
    if not isinstance(name, str) or name.strip() not in KIND_OF:
        raise HandError(f"{name!r:.40} is not one tile, such as 5m or E")
    return KIND_OF[name.strip()]


def read_kinds(text: object, notation: object = None) -> list[int]:
    """The kinds of any number of tiles, up to the whole wall, in the order written."""
    if not isinstance(text, str):
        raise HandError(f"tiles are text such as '19m EE', not {text!r:.40}")
    kinds: list[int] = []
    tiles = Tiles()
    for piece in re.findall(r"\[[^\]]*\]?|[1-9][1-9\s]*[mps]?|\S", text):
        if piece[0].isdigit() and piece[-1] in "mps":
            kinds += [KIND_OF[rank + piece[-1]] for rank in piece if rank.isdigit()]
        else:
            read_text(tiles, piece, notation)
            kinds += Hand(*tiles.parts()).kinds
    Hand(tuple(kinds))  # refuses a fifth copy
    return kinds
