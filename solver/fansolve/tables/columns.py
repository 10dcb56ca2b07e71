"""A column's values: the few different ones in it, and the Arrow type that holds them."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any, TypeAlias

import msgspec
import numpy as np
import pyarrow as pa

from fansolve.tables import arrays, gathering
from fansolve.tables.arrays import Numbers

# Python's values stand in where Arrow has no type for the mixture. Only text comes in chunks.
Column: TypeAlias = pa.Array | pa.ChunkedArray | list[Any]

EXACT = 1 << 53  # a float holds every whole number below this
_SMALL_KEYS = 1 << 22  # up to here a table with a place for every key is quicker than sorting
# Each with the sorts of value that it holds exactly.
_TYPES: list[tuple[set[Any], pa.DataType]] = [
    *(({str}, pa.string()), ({bool}, pa.bool_()), ({int, "long"}, pa.int64()), ({int, float}, pa.float64())),
    *(({date}, pa.date32()), ({date, datetime}, pa.timestamp("us"))),
    *(({time}, pa.time64("us")), ({timedelta}, pa.duration("us"))),
    *(({list, (list, str)}, pa.list_(pa.string())), ({list, (list, int)}, pa.list_(pa.int64()))),
]


def values_of(column: Column) -> list[Any]:
    if isinstance(column, list):
        return column
    if isinstance(column.type, pa.JsonType):
        return [msgspec.json.decode(cell or "null") for cell in column.to_pylist()]
    return list(column.to_pylist())


def sorts_of(values: Iterable[Any], nested: bool = False) -> set[Any]:
    sorts: set[Any] = set()
    for value in values:
        is_long = type(value) is int and abs(value) >= EXACT
        sorts.add(("long" if abs(value) < 1 << 63 else object) if is_long else type(value))
        if type(value) is list and not nested:
            sorts.update((list, sort) for sort in sorts_of(value, nested=True))
    return sorts - {type(None)}


def typed(values: list[Any], sorts: set[Any]) -> pa.Array:
    """A column of the first type that holds these sorts, or else of JSON. Values may be `msgspec.Raw`."""
    sort = next((sort for held, sort in _TYPES if sorts <= held), None)
    if sort is None:
        return arrays.from_bytes(list(map(msgspec.json.encode, values))).cast(pa.json_())
    values = [msgspec.json.decode(v) if type(v) is msgspec.Raw else v for v in values]
    if sorts == {date, datetime}:  # a workbook's midnight is read as a date
        values = [datetime.combine(v, time()) if type(v) is date else v for v in values]
    if float in sorts:  # NaN and the infinities come as words
        values = [float(v) if type(v) is str else v for v in values]
    return pa.array(values, sort)


def taken(column: Column, rows: Numbers) -> Column:
    if isinstance(column, list):
        return [column[row] for row in rows.tolist()]
    return arrays.whole(arrays.spread(column).take(arrays.from_numpy(rows)))


def distinct(column: Column) -> tuple[Numbers, list[Any]]:
    """Each row's place in a list of the column's values, and that list."""
    if isinstance(column, list) or isinstance(column.type, pa.BaseExtensionType) or column.type.num_fields:
        places, values = gathering.numbered(values_of(column))
        return np.frombuffer(places, np.int32), values
    if column.null_count == len(column):
        return np.zeros(len(column), np.int32), [None]
    if pa.types.is_boolean(column.type):
        numbers, values = arrays.to_numpy(column).view(np.uint8), [False, True]
    elif pa.types.is_integer(column.type) and 0 <= (low := arrays.to_numpy(column)).min() <= low.max() < 64:
        numbers, values = low.astype(np.uint8), list(range(int(low.max()) + 1))
    elif arrays.is_text(column.type) and (letters := arrays.letters(column)) is not None:
        data = letters.tobytes()
        present = bytes(
            letter for letter in range(int(letters.min()), int(letters.max()) + 1) if letter in data
        )
        places = data.translate(bytes.maketrans(present, bytes(range(len(present)))))
        numbers, values = np.frombuffer(places, np.uint8), list(present.decode())
    else:
        encoded = arrays.whole(column if pa.types.is_dictionary(column.type) else column.dictionary_encode())
        column, values = encoded.indices, encoded.dictionary.to_pylist()
        numbers = arrays.to_numpy(column).astype(np.int32, copy=False)
    if not column.null_count:
        return numbers, values
    return np.where(arrays.to_numpy(column.is_valid()), numbers, len(values)), [*values, None]


def combinations(encoded: Iterable[tuple[Numbers, list[Any]]], rows: int) -> tuple[Numbers, Numbers]:
    """From what `distinct` gives: each row's number among the different rows, and a row with each number."""
    keys: Numbers = np.zeros(rows, np.int32)
    size = 1
    for numbers, values in encoded:
        if size * len(values) > _SMALL_KEYS:
            found, keys = np.unique(keys.astype(np.int64) * len(values) + numbers, return_inverse=True)
            size = len(found)
        elif len(values) > 1:
            keys *= len(values)
            keys += numbers
            size *= len(values)
    examples, keys = np.full(size, -1, np.int32), keys.astype(np.intp)
    examples[keys] = np.arange(rows, dtype=np.int32)
    return (np.cumsum(examples >= 0, dtype=np.int32) - 1).take(keys), examples[examples >= 0]
