"""From text in any notation to tiles, and to what the text says of the situation."""

from typing import Any

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve.notation.faults import error_for
from fansolve_models.errors import HandError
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
