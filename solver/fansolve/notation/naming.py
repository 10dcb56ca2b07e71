"""`tiles_as`: an answer's tiles as another program names or counts them."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, overload

from fansolve.notation.parsing import read_tile
from fansolve_models.errors import HandError
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.tiles import KINDS


@overload
def tiles_as(tiles: Iterable[str] | PlainHand, notation: Literal["counts"]) -> tuple[int, ...]: ...  # type: ignore[overload-overlap]
@overload
def tiles_as(tiles: Iterable[str] | PlainHand, notation: str) -> tuple[str, ...]: ...
def tiles_as(tiles: Iterable[str] | PlainHand, notation: str) -> tuple[str, ...] | tuple[int, ...]:
    """One name, several, or a hand's tiles, as a notation names them, or with "counts" as 34 numbers."""
    if not isinstance(tiles, Iterable | PlainHand) or not isinstance(notation, str):
        raise HandError(_("give tile names or a Hand, and the name of a notation or 'counts'"))
    names = [tiles] if isinstance(tiles, str) else tiles
    kinds = names.kinds if isinstance(names, PlainHand) else list(map(read_tile, names))
    if notation == "counts":
        counts = [0] * KINDS
        for kind in kinds:
            counts[kind] += 1
        return tuple(counts)
    return tuple(map(names_under(notation).__getitem__, kinds))


@cache
def names_under(notation: str) -> tuple[str, ...]:
    """Each kind's name."""
    from fansolve.notation.writing import write_hand

    return tuple(write_hand(PlainHand((kind,)), {}, notation).partition("|")[0] for kind in range(KINDS))
