"""Finds the columns that hold a call's arguments, and the few different values in them."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays
from fansolve.tables.arrays import Numbers
from fansolve.tables.cells import cleaned
from fansolve_models.errors import HandError

# Python's values stand in where Arrow has no type for the mixture.
Column: TypeAlias = pa.Array | list[Any]

_SMALL_KEYS = 1 << 22  # up to here a table with a place for every key is quicker than hashing
_MOST_KEYS = 1 << 62


def plain_name(title: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(title).strip("\ufeff").strip().lower())


def find(titles: Sequence[object], names: Iterable[str], hand: object) -> dict[str, int]:
    """The place of the hands' column, and of each argument that has one. Case and spacing are free."""
    places = {}
    for name, title in {"hand": hand, **{name: name for name in names}}.items():
        alike = [at for at, each in enumerate(titles) if plain_name(each) == plain_name(title)]
        matches = [at for at in alike if titles[at] == title] or alike
        if len(matches) > 1:
            both = " and ".join(repr(titles[at]) for at in matches[:2])
            raise HandError(f"the columns {both} both give {name}; rename one")
        if matches:
            places[name] = matches[0]
    if "hand" not in places:
        raise HandError(
            f"no column is named {hand!r} among {', '.join(map(repr, titles)) or 'none':.200}; "
            "say which holds the hands with column= or --column"
        )
    return places


def kept_titles(titles: Sequence[Any], added: Iterable[str]) -> list[Any]:
    """The titles, with `input_` before each that an added column needs. Some readers ignore case."""
    needed = {name.lower() for name in added}
    taken = needed | {str(title).lower() for title in titles}
    kept = []
    for title in titles:
        if str(title).lower() in needed:
            while title.lower() in taken:
                title = f"input_{title}"
            taken.add(title.lower())
        kept.append(title)
    return kept


def renaming_note(titles: Sequence[Any], kept: Sequence[Any]) -> str:
    changes = [f"{old} is kept as {new}" for old, new in zip(titles, kept, strict=True) if old is not new]
    return f"the input's column {', and '.join(changes)}" if changes else ""


def values_of(column: Column) -> list[Any]:
    if isinstance(column, list):
        return column
    if isinstance(column.type, pa.JsonType):
        return [json.loads(cell or "null") for cell in column.to_pylist()]
    return list(column.to_pylist())


def taken(column: Column, rows: Numbers) -> Column:
    if isinstance(column, list):
        return [column[row] for row in rows.tolist()]
    if pa.types.is_string_view(column.type):
        column = column.cast(pa.large_string())
    return column.take(arrays.from_numpy(rows))


def distinct(column: Column) -> tuple[Numbers, list[Any]]:
    """Each row's place in a list of the column's values, and that list."""
    if isinstance(column, list) or not _has_hash(column.type):
        cells = values_of(column)
        # By their text, because a list has no hash, and 1 equals True.
        places: dict[str, int] = {}
        numbers = np.array([places.setdefault(repr(cell), len(places)) for cell in cells], np.int32)
        return numbers, [cells[row] for row in np.unique(numbers, return_index=True)[1]]
    if isinstance(column.type, pa.JsonType):
        numbers, texts = distinct(column.storage)
        return numbers, [json.loads(text or "null") for text in texts]
    if column.null_count == len(column):
        return np.zeros(len(column), np.int32), [None]
    values: list[Any]
    if pa.types.is_boolean(column.type):
        column = column.cast(pa.uint8())
        numbers, values = arrays.to_numpy(column), [False, True]
    elif pa.types.is_integer(column.type) and 0 <= (low := arrays.to_numpy(column)).min() <= low.max() < 64:
        numbers, values = low.astype(np.uint8), list(range(int(low.max()) + 1))
    else:
        encoded = column if pa.types.is_dictionary(column.type) else column.dictionary_encode()
        column, values = encoded.indices, encoded.dictionary.to_pylist()
        numbers = arrays.to_numpy(column).astype(np.int32, copy=False)
    if not column.null_count:
        return numbers, values
    return np.where(arrays.to_numpy(column.is_valid()), numbers, len(values)), [*values, None]


def _has_hash(sort: pa.DataType) -> bool:
    unknown = isinstance(sort, pa.BaseExtensionType) and not isinstance(sort, pa.JsonType)
    return not (unknown or pa.types.is_nested(sort))


def combinations(
    columns: dict[str, Column], rows: int, defaults: dict[str, Any], numbered: bool
) -> tuple[Numbers, list[dict[str, Any]]]:
    """Each row's place in a list of the different sets of arguments, and that list."""
    keys, size = np.zeros(rows, np.int32), 1
    encoded = {name: distinct(column) for name, column in columns.items()}
    for numbers, values in encoded.values():
        if size * len(values) > _MOST_KEYS:
            keys, size = _renumbered(keys, size)
        size *= len(values)
        if len(values) > 1:
            keys = keys.astype(np.int32 if size <= _SMALL_KEYS else np.int64, copy=False)
            keys *= len(values)
            keys += numbers
    keys, size = _renumbered(keys, size)
    examples = np.zeros(size, np.int64)
    examples[keys] = np.arange(rows)
    settings = [dict(defaults) for _ in range(size)]
    for name, (numbers, values) in encoded.items():
        arguments = [cleaned(name, value, numbered) for value in values]
        for setting, number in zip(settings, numbers[examples].tolist(), strict=True):
            if arguments[number] is not None:
                setting[name] = arguments[number]
    return keys, settings


def _renumbered(keys: Numbers, size: int) -> tuple[Numbers, int]:
    """The keys below `size`, numbered with no gaps."""
    if size > _SMALL_KEYS:
        encoded = arrays.from_numpy(keys).dictionary_encode()
        return arrays.to_numpy(encoded.indices).copy(), len(encoded.dictionary)
    present = np.zeros(size, bool)
    present[keys] = True
    return (np.cumsum(present, dtype=np.int32) - 1).take(keys), int(present.sum())
