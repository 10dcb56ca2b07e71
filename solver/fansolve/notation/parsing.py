"""From text in any notation to tiles, and to what the text says of the situation.

Text that our own notation reads as it stands is always taken so. The others are loaded only for the rest.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from itertools import islice
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve.notation.own import counted, counts_read, is_well_formed, kinds_written, not_one_tile, read_own
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.tiles import KIND_OF

_LOADED: Final[list[Any]] = []


def read_text(tiles: Tiles, text: object, notation: object = None) -> dict[str, Any] | None:
    """Fills `tiles`. Gives the arguments of `Situation` that the text states, which must not be changed."""
    checked = text_of(text)
    if _allows_own(checked, notation) and read_own(tiles, checked.encode()) == 0:
        return None
    stated: dict[str, Any] | None = _detection().detect_hand(tiles, checked, notation)
    return stated


def read_kinds(text: object, notation: object = None, hand: object = None) -> list[int]:
    """The kinds of any tiles, up to the whole wall, in the order written and without bonus tiles.

    Of two meanings, the text of the `hand` that they go with may pick one.
    """
    return list(kinds_in_text(text_of(text), notation, hand))


def kinds_in_text(text: str, notation: object, hand: object) -> vec[i64]:
    if _allows_own(text, notation):
        own = text.encode()
        if is_well_formed(read_own(Tiles(), own)):
            return kinds_written(own)
    kinds: vec[i64] = _detection().detect_kinds(text, notation, hand)
    return kinds


def counts_in_text(text: str, notation: object, hand: object) -> vec[i64]:
    """The copies of each of those kinds."""
    tiles = Tiles()
    if _allows_own(text, notation) and is_well_formed(read_own(tiles, text.encode())):
        counts = counts_read(tiles)
        if len(counts):
            return counts
    return counted(kinds_in_text(text, notation, hand))


def read_tile(name: object, notation: object = None, hand: object = None) -> int:
    """The kind of one tile. `hand` is as for `read_kinds`."""
    if not isinstance(name, str):
        raise not_one_tile(name)
    kind = KIND_OF.get(name) if notation is None else None
    return int(_detection().detect_tile(text_of(name), notation, hand)) if kind is None else kind


def _detection() -> Any:
    """An `import`, or even a cached call, would cost as much on each call as reading the hand."""
    if not _LOADED:
        _LOADED.append(import_module("fansolve.notation.detection"))
    return _LOADED[0]


def text_of(given: object) -> str:
    """Text, or a list of tiles and sets as text."""
    text = given if isinstance(given, str) else _joined(given)
    if len(text) > reader.MOST_TEXT:
        message = _("a hand's text can have {most:,} characters, and this is longer")
        raise HandError(message.format(most=reader.MOST_TEXT))
    return text


def _joined(given: Any) -> str:
    # A mapping's keys would pass for tiles, and a set has no last tile.
    if isinstance(given, (list, tuple)) or (
        isinstance(given, Iterable) and not isinstance(given, (Mapping, bytes, set, frozenset))
    ):
        try:
            return " ".join(islice(given, reader.MOST_TEXT))
        except TypeError:
            raise HandError(_("a list must name its tiles; Hand.from_counts reads numbers")) from None
    message = _("tiles are given as text, such as '123m EE', as a list of names or as a Hand, not as {sort}")
    raise HandError(message.format(sort=type(given).__name__))


def _allows_own(text: str, notation: object) -> bool:
    return text.isascii() and (notation is None or (isinstance(notation, str) and notation == "bracket"))
