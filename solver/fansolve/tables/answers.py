"""The answers to many rows, each held once, and as columns: with tiles in any notation, or as NumPy's."""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fansolve.notation.naming import names_under
from fansolve.tables import arrays
from fansolve.tables.arrays import Numbers
from fansolve_models.tiles import NAMES

# What stands for a null, by the array's kind. -1 is the shanten of a winning hand.
_GAPS: dict[str, Any] = {"i": -2, "f": np.nan, "b": False, "U": ""}
_RANKED = "choice_"  # these lists are in order of merit, which counting them would lose


class Added(NamedTuple):
    """A column, as its values and each row's place among them. Converting the values first saves time."""

    values: pa.Array
    numbers: Numbers

    def spread(self, shares_lists: bool = False) -> pa.Array:
        """Only our own writers expect lists that are shared."""
        if self.values.null_count == len(self.values):
            return pa.nulls(len(self.numbers), self.values.type)
        if shares_lists and arrays.is_list(self.values.type):
            return pa.DictionaryArray.from_arrays(arrays.from_numpy(self.numbers), self.values, safe=False)
        return arrays.take(self.values, self.numbers)


class Answers(NamedTuple):
    outcomes: dict[str, pa.Array]  # by column. The first outcome is that of a row which failed
    numbers: Numbers  # each row's outcome
    errors: dict[int, str]  # by row

    def columns(self, prefix: str, tiles: str | None) -> dict[str, Added]:
        """With "counts" for `tiles`, a tile is its kind, and a list of tiles is 34 numbers."""
        reasons = np.zeros(len(self.numbers), np.int32)
        reasons[list(self.errors)] = range(1, len(self.errors) + 1)
        return {
            prefix + name: Added(
                _with_tiles(it, tiles, name.startswith(_RANKED)) if tiles else it, self.numbers
            )
            for name, it in self.outcomes.items()
        } | {prefix + "error": Added(arrays.from_texts([None, *self.errors.values()]), reasons)}

    def as_arrays(self) -> dict[str, Numbers]:
        """A list of tiles or of fans is counted. The lists after it go by the same tiles or fans."""
        found = {}
        for name, column in self.outcomes.items():
            if not arrays.is_list(column.type):
                matrix = _flat(column)
            elif pa.types.is_dictionary((items := column.flatten()).type) and not name.startswith(_RANKED):
                matrix, places = _counts(column)
                if not _is_tile(items):
                    found["fan_keys"] = np.array(items.dictionary.to_pylist())
            else:
                if name.startswith(_RANKED):
                    owners = arrays.to_numpy(column.value_parent_indices())
                    places = owners, np.arange(len(owners)) - arrays.to_numpy(column.offsets)[owners]
                    matrix = np.empty((len(column), places[1].max(initial=-1) + 1))
                values = _counts(items)[0] if arrays.is_list(items.type) else _flat(items)
                gap = 0 if values.ndim > 1 else _GAPS[values.dtype.kind]
                matrix = np.full(matrix.shape[:2] + values.shape[1:], gap, values.dtype)
                matrix[places] = values
            found[name] = matrix.take(self.numbers, 0)
        # NumPy's text is as wide in every row as in the longest, so only the rows that failed have a reason.
        failed, rows = np.zeros(len(self.numbers), bool), sorted(self.errors)
        failed[rows] = True
        return found | {"error": failed, "reasons": np.array([self.errors[row] for row in rows], str)}


def joined(parts: list[Answers], rows: Numbers | None = None) -> Answers:
    """One after another, or each answer for the row that `rows` names."""
    outcomes = {name: pa.concat_arrays([it.outcomes[name] for it in parts]) for name in parts[0].outcomes}
    firsts = accumulate((len(next(iter(part.outcomes.values()))) for part in parts), initial=0)
    numbers = np.concatenate([part.numbers + first for part, first in zip(parts, firsts, strict=False)])
    starts = accumulate((len(part.numbers) for part in parts), initial=0)
    errors = {
        at + row: it for part, at in zip(parts, starts, strict=False) for row, it in part.errors.items()
    }
    if rows is None:
        return Answers(outcomes, numbers, errors)
    return Answers(outcomes, numbers[np.argsort(rows)], {int(rows[at]): it for at, it in errors.items()})


def _with_tiles(column: pa.Array, tiles: str, is_ranked: bool) -> pa.Array:
    if _is_tile(column) and tiles == "counts":
        return column.indices.cast(pa.int64())
    if _is_tile(column):
        return pa.DictionaryArray.from_arrays(column.indices, arrays.from_texts(names_under(tiles)))
    if not arrays.is_list(column.type):
        return column
    if tiles == "counts" and _is_tile(column.values) and not is_ranked:
        counts = _counts(column)[0].ravel().astype(np.int64)
        return arrays.lists(np.full(len(column), len(NAMES)), arrays.from_numpy(counts))
    return pa.ListArray.from_arrays(column.offsets, _with_tiles(column.values, tiles, is_ranked))


def _is_tile(column: pa.Array) -> bool:
    return bool(pa.types.is_dictionary(column.type) and column.dictionary[:1].to_pylist() == [NAMES[0]])


def _counts(lists: pa.Array) -> tuple[Numbers, tuple[Numbers, Numbers]]:
    """A row of counts for each list of names, and the place in those of each entry."""
    names = lists.flatten()
    places = arrays.to_numpy(lists.value_parent_indices()), arrays.to_numpy(names.indices)
    counts = np.zeros((len(lists), len(names.dictionary)), np.int8)
    np.add.at(counts, places, np.int8(1))
    return counts, places


def _flat(column: pa.Array) -> Numbers:
    column = column.indices if _is_tile(column) else column
    if not pa.types.is_primitive(column.type):
        return np.array([text or "" for text in column.to_pylist()], str)
    values = arrays.to_numpy(column)
    return np.where(arrays.to_numpy(column.is_valid()), values, _GAPS[values.dtype.kind])
