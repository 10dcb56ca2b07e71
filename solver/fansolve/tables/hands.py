"""A column of hands, as text or as counts: in slices for the compiled loop, or one by one for any call."""

from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.notation.counts import DECLARED, declared_set
from fansolve.notation.hand import Hand
from fansolve.tables import arrays, loop
from fansolve.tables.arrays import Numbers
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import Column, values_of
from fansolve_models.errors import HandError
from fansolve_models.tiles import KINDS

_BAD = 127  # in place of a number that is no count and no kind
_MOST_SETS = 16  # of one sort, padding included; a longer list is left to the slow reader


class Hands:
    def __init__(self, columns: dict[str, Column]) -> None:
        column = columns["hand"]
        if not isinstance(column, list) and isinstance(column.type, pa.JsonType):
            column = values_of(column)
        self.column = column if isinstance(column, list) else arrays.spread(column)
        if isinstance(self.column, list):
            self.numbered = any(_is_counts(cell) for cell in self.column)
        else:
            self.numbered = arrays.is_list(self.column.type)
        # Beside text, a column with one of these names is the user's own.
        self.declared = {name: columns[name] for name in DECLARED if name in columns and self.numbered}

    def __len__(self) -> int:
        return len(self.column)

    def packed(self, start: int, stop: int) -> loop.Texts | loop.Counts:
        """Whatever cannot be packed is left empty, and so comes back to `hand`."""
        part = self.column[start:stop]
        if self.numbered:
            sets = [_set_codes(sort, kinds[start:stop]) for sort, kinds in self.declared.items()]
            codes = np.hstack([np.zeros((len(part), 0), np.int32), *sets])
            return loop.Counts(_counts(part).tobytes(), codes.tobytes(), codes.shape[1])
        if isinstance(part, list) or not arrays.is_text(part.type):
            part = arrays.from_texts([c if isinstance(c, str) else "" for c in values_of(part)])
        part = part.cast(pa.large_string())
        if part.null_count:
            part = part.fill_null(arrays.text("").cast(part.type))
        offsets, text = arrays.text_buffers(part)
        return loop.Texts(offsets.tobytes(), text.to_pybytes())

    def cells(self, start: int, stop: int) -> list[Any]:
        return values_of(self.column[start:stop])

    def hand(self, row: int, cell: object, winning: object = None) -> object:
        """The `hand` argument that a row's cell stands for."""
        if isinstance(cell, str):
            return cell
        if cell is None or (isinstance(cell, float) and cell != cell):
            raise HandError("the hand is missing")
        if not _is_counts(cell):
            return cell
        sets = {
            sort: cleaned(sort, values_of(kinds[row : row + 1])[0]) for sort, kinds in self.declared.items()
        }
        given = {sort: [s] if isinstance(s, int) else s for sort, s in sets.items() if s is not None}
        return Hand.from_counts(cell, winning, **given)


def _is_counts(cell: object) -> bool:
    return isinstance(cell, list | tuple | np.ndarray)


def _counts(column: Column) -> Numbers:
    counts, lengths = _matrix(column, KINDS)
    counts[lengths != KINDS] = _BAD
    return counts


def _set_codes(sort: str, column: Column) -> Numbers:
    codes = np.full(256, loop.REFUSED, np.int32)
    codes[-1] = 0
    for kind in range(KINDS):
        try:
            codes[kind] = declared_set(sort, kind).code
        except HandError:
            continue
    return codes[_matrix(column, None)[0]]


def _matrix(column: Column, width: int | None) -> tuple[Numbers, Numbers]:
    """Lists of small numbers as rows of signed bytes, padded with -1, and the length of each list."""
    rows = len(column)
    if not isinstance(column, list) and arrays.is_number(column.type):
        column = pa.ListArray.from_arrays(
            arrays.from_numpy(np.arange(rows + 1, dtype=np.int32)), column, mask=column.is_null()
        )
    if isinstance(column, list) or not arrays.is_list(column.type):
        column = None
    else:
        column = column.cast(pa.large_list(column.type.value_type))
        lengths = np.where(arrays.to_numpy(column.is_valid()), np.diff(arrays.to_numpy(column.offsets)), 0)
    if column is None or not arrays.is_number(column.type.value_type):
        return np.full((rows, width or 1), _BAD, np.int8), np.zeros(rows, np.int64)
    flat = column.flatten()
    numbers = arrays.to_numpy(flat)
    with np.errstate(invalid="ignore"):
        small = numbers.astype(np.int8)
    small[(small != numbers) | arrays.to_numpy(flat.is_null())] = _BAD
    np.maximum(small, -1, out=small)
    width = width or min(max(int(lengths.max()), 1), _MOST_SETS)
    if (lengths == width).all():
        return small.reshape(rows, width), lengths
    matrix = np.full((rows, width), -1, np.int8)
    fits = lengths <= width
    matrix[(np.arange(width) < lengths[:, None]) & fits[:, None]] = small[np.repeat(fits, lengths)]
    matrix[~fits] = _BAD
    return matrix, lengths
