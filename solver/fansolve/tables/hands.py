"""A column of hands, as text or as counts: in slices for the compiled loop, or one by one for any call."""

from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.notation.counts import DECLARED, declared_set
from fansolve.notation.hand import Hand
from fansolve.tables import arrays, gathering, loop
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import Column, values_of
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.tiles import KINDS

BESIDE_COUNTS = (*DECLARED, "winning")
_BAD = 127  # in place of a number that is no count and no kind


class Hands:
    def __init__(self, columns: dict[str, Column]) -> None:
        column = self.column = columns["hand"]
        if isinstance(column, list):
            self.numbered = set(map(type, column)) != {str} and any(map(_is_counts, column))
        else:
            self.numbered = _has_numbers(self._part(0, 0))
        # Beside text, a column with one of these names is the user's own.
        self.beside = {name: columns[name] for name in BESIDE_COUNTS if name in columns and self.numbered}

    def _part(self, start: int, stop: int) -> Any:
        part = self.column[start:stop]
        return part if isinstance(part, list) else arrays.spread(arrays.whole(part))

    def packed(self, start: int, stop: int) -> loop.Texts | loop.Counts:
        """Whatever cannot be packed is left empty, and so comes back to `hand`."""
        part = self._part(start, stop)
        if self.numbered:
            sorts = self.beside.keys() & DECLARED
            sets = [(_small(self.beside[sort][start:stop]), _set_codes(sort)) for sort in sorted(sorts)]
            return loop.Counts(_small(part), sets)
        if isinstance(part, list) or not arrays.is_text(part.type):
            return loop.Texts(*gathering.packed(values_of(part)))
        part = part.fill_null(arrays.text("").cast(part.type)) if part.null_count else part
        offsets, text = arrays.text_buffers(part)
        return loop.Texts(offsets.astype(np.int64, copy=False).tobytes(), text.to_pybytes())

    def hand(self, row: int, cell: Any, winning: Any = None) -> Any:
        """The `hand` argument that a row's cell stands for."""
        if cell is None or (isinstance(cell, float) and cell != cell):
            raise HandError(_("the hand is missing"))
        if not _is_counts(cell):
            return cell
        cells: dict[str, Any] = {
            name: cleaned(name, values_of(of[row : row + 1])[0], True) for name, of in self.beside.items()
        }
        latest = cells.pop("winning", None)
        sets = {sort: [s] if isinstance(s, int) else s for sort, s in cells.items() if s is not None}
        return Hand.from_counts(cell, winning or latest, **sets)


def _is_counts(cell: Any) -> bool:
    return isinstance(cell, list | tuple | np.ndarray) and not (len(cell) and isinstance(cell[0], str))


def _has_numbers(column: pa.Array) -> bool:
    return arrays.is_list(column.type) and arrays.is_number(column.type.value_type)


@cache
def _set_codes(sort: str) -> list[int]:
    """By the byte that `_small` makes of a set's lowest kind."""
    codes = [loop.REFUSED] * 255 + [0]
    for kind in range(KINDS):
        with suppress(HandError):
            codes[kind] = declared_set(sort, kind).code
    return codes


def _small(column: Any) -> loop.Texts:
    """Lists of small numbers as strings of bytes, in which 255 stands for any negative number."""
    if isinstance(column, pa.Array) and arrays.is_number(column.type):
        column = pa.FixedSizeListArray.from_arrays(column, 1, mask=column.is_null())
    if isinstance(column, list) or not _has_numbers(column):
        return loop.Texts(np.arange(len(column) + 1).tobytes(), bytes([_BAD]) * len(column))
    lengths = arrays.to_numpy(column.value_lengths()) * arrays.to_numpy(column.is_valid())
    numbers = arrays.to_numpy(flat := column.flatten())
    with np.errstate(invalid="ignore"):
        small = numbers.astype(np.int8)
    small[(small != numbers) | arrays.to_numpy(flat.is_null())] = _BAD
    return loop.Texts(np.append(0, np.cumsum(lengths)).tobytes(), np.maximum(small, -1).tobytes())
