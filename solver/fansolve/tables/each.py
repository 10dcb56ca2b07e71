"""Puts a question to each row in turn, and makes columns of the answers."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import taken, values_of
from fansolve.tables.question import SLICE, Answers, Rows, error_column, joined
from fansolve_models.errors import HandError, RulesError

Values = tuple[Any, ...]
# What a column holds: `int`, `float`, `bool`, `str`, one of some names, a `Mask`, or a list, `[sort]`.
Sort = Any


class Mask(NamedTuple):
    """A list of names, given as a number with a bit for each."""

    names: tuple[str, ...]


def each_row(ask: Callable[[Any, dict[str, Any]], Values], sorts: dict[str, Sort], rows: Rows) -> Answers:
    """`ask` takes a hand and the other arguments, and gives a value for each column."""
    failed = (None,) * len(sorts)
    settings = [{"seen": None, **rows.options, **arguments} for arguments in rows.settings]
    usual_seen = settings[0]["seen"] if settings else None
    parts, errors = [], {}
    for start in range(0, max(len(rows.choices), 1), SLICE):
        part, found = slice(start, start + SLICE), list[Values]()
        seens = None if rows.seen is None else values_of(rows.seen[part])
        for cell, choice in zip(values_of(rows.hands.column[part]), rows.choices[part].tolist(), strict=True):
            arguments = settings[choice]
            if seens is not None:
                seen = cleaned("seen", seens[len(found)])
                arguments["seen"] = usual_seen if seen is None else seen
            try:
                found.append(
                    ask(cell if type(cell) is str else rows.hands.hand(start + len(found), cell), arguments)
                )
            except (HandError, RulesError) as error:
                errors[start + len(found)] = str(error)
                found.append(failed)
        parts.append(_columns(found, sorts))
    return {**joined(parts), "error": error_column(errors, len(rows.choices))}


def _columns(found: list[Values], sorts: dict[str, Sort]) -> Answers:
    """Each different answer is converted once."""
    numbers: dict[Values, int] = {}
    places = np.array([numbers.setdefault(values, len(numbers)) for values in found], np.int32)
    made = {name: _column([values[at] for values in numbers], sorts[name]) for at, name in enumerate(sorts)}
    return {
        name: arrays.shared(c, places) if arrays.is_list(c.type) else taken(c, places)
        for name, c in made.items()
    }


def _column(values: Sequence[Any], sort: Sort) -> pa.Array:
    if type(sort) is Mask:
        masks = np.array([mask or 0 for mask in values], "<i8")
        bits = np.flatnonzero(np.unpackbits(masks.view(np.uint8), bitorder="little").view(bool))
        ends = arrays.from_numpy(np.cumsum(np.append(0, np.bitwise_count(masks)), dtype=np.int32))
        kinds = arrays.from_numpy((bits & 63).astype(np.int16))
        return pa.ListArray.from_arrays(
            ends, pa.DictionaryArray.from_arrays(kinds, arrays.from_texts(sort.names))
        )
    if type(sort) is list:
        lists = [value or () for value in values]
        ends = arrays.from_numpy(np.cumsum([0, *map(len, lists)], dtype=np.int32))
        return pa.ListArray.from_arrays(ends, _column(list(chain.from_iterable(lists)), sort[0]))
    if sort is str:
        return arrays.from_texts(values)
    known = np.array([value is not None for value in values], bool) if None in values else None
    if type(sort) is not tuple:
        return arrays.from_numpy(np.array(values if known is None else [v or 0 for v in values], sort), known)
    places = {None: 0} | {name: place for place, name in enumerate(sort)}
    numbers = arrays.from_numpy(np.fromiter(map(places.__getitem__, values), np.int16), known)
    return pa.DictionaryArray.from_arrays(numbers, arrays.from_texts(sort))
