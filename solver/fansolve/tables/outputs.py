"""Answers for other programs: tiles in their notation or as counts, and columns as NumPy's arrays."""

from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.notation.naming import names_under
from fansolve.tables import arrays
from fansolve.tables.arrays import Numbers
from fansolve.tables.question import Answers
from fansolve_models.tiles import NAMES

# What stands for a null, by the array's kind. -1 is the shanten of a winning hand.
_GAPS: dict[str, Any] = {"i": -2, "f": np.nan, "b": False, "O": None}
_RANKED = "choice_"  # these lists are in order of merit, which counting them would lose


def with_tiles(answers: Answers, tiles: str | None) -> Answers:
    """With "counts", a tile is its kind, and a list of tiles is 34 numbers."""
    if tiles is None:
        return answers
    return {name: _with_tiles(column, tiles, name.startswith(_RANKED)) for name, column in answers.items()}


def _with_tiles(column: pa.Array, tiles: str, is_ranked: bool) -> pa.Array:
    if _is_tile(column) and tiles == "counts":
        return column.indices.cast(pa.int64())
    if _is_tile(column):
        return pa.DictionaryArray.from_arrays(column.indices, arrays.from_texts(names_under(tiles)))
    if arrays.shares_lists(column):
        return pa.DictionaryArray.from_arrays(
            column.indices, _with_tiles(column.dictionary, tiles, is_ranked)
        )
    if not arrays.is_list(column.type):
        return column
    if tiles == "counts" and _is_tile(column.values) and not is_ranked:
        ends = arrays.from_numpy(np.arange(len(column) + 1, dtype=np.int32) * len(NAMES))
        return pa.ListArray.from_arrays(ends, arrays.from_numpy(_counts(column)[0].ravel().astype(np.int64)))
    return pa.ListArray.from_arrays(column.offsets, _with_tiles(column.values, tiles, is_ranked))


def as_arrays(answers: Answers) -> dict[str, Numbers]:
    """A list of tiles or of fans is counted. The lists after it go by the same tiles or fans."""
    found = {}
    for name, column in answers.items():
        if not arrays.shares_lists(column):
            found[name] = _flat(column)
            continue
        lists, items = column.dictionary, column.dictionary.flatten()
        if pa.types.is_dictionary(items.type) and not name.startswith(_RANKED):
            matrix, places = _counts(lists)
            if not _is_tile(items):
                found["fan_keys"] = np.array(items.dictionary.to_pylist())
        else:
            if name.startswith(_RANKED):
                owners = arrays.to_numpy(lists.value_parent_indices())
                places = owners, np.arange(len(owners)) - arrays.to_numpy(lists.offsets)[owners]
                matrix = np.empty((len(lists), places[1].max(initial=-1) + 1))
            values = _counts(items)[0] if arrays.is_list(items.type) else _flat(items)
            gap = 0 if values.ndim > 1 else _GAPS[values.dtype.kind]
            matrix = np.full(matrix.shape[:2] + values.shape[1:], gap, values.dtype)
            matrix[places] = values
        found[name] = matrix.take(arrays.to_numpy(column.indices), 0)
    return found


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
        return np.fromiter(column.to_pylist(), object, len(column))
    values = arrays.to_numpy(column)
    return np.where(arrays.to_numpy(column.is_valid()), values, _GAPS[values.dtype.kind])
