"""Puts a question to each row in turn, and makes columns of the answers."""

from collections.abc import Callable, Sequence
from itertools import chain, count, repeat
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import taken, values_of
from fansolve.tables.question import SLICE, Answers, Rows, error_column
from fansolve_models.errors import HandError, RulesError

Values = tuple[Any, ...]
# What a column holds: `int`, `float`, `bool`, `str`, one of a tuple of names, or `[sort]` for a list.
Sort = Any


def each_row(ask: Callable[[Any, dict[str, Any]], Values], sorts: dict[str, Sort], rows: Rows) -> Answers:
    """`ask` takes a hand and the other arguments, and gives a value for each column."""
    outcomes: dict[Values, int] = {(None,) * len(sorts): 0}
    settings = [rows.options | arguments for arguments in rows.settings]
    numbers, errors = np.zeros(len(rows.choices), np.int32), {}
    for start in range(0, len(numbers), SLICE):
        part = slice(start, start + SLICE)
        hands, choices = values_of(rows.hands.column[part]), rows.choices[part].tolist()
        seens = repeat(None) if rows.seen is None else values_of(rows.seen[part])
        for row, cell, choice, seen in zip(count(start), hands, choices, seens):
            try:
                arguments = settings[choice]
                if seen is not None and (seen := cleaned("seen", seen)) is not None:
                    arguments = {**arguments, "seen": seen}
                hand = cell if type(cell) is str else rows.hands.hand(row, cell)
                numbers[row] = outcomes.setdefault(ask(hand, arguments), len(outcomes))
            except (HandError, RulesError) as error:
                errors[row] = str(error)
    answers = {}
    for (name, sort), values in zip(sorts.items(), zip(*outcomes, strict=True), strict=True):
        column = _column(values, sort)
        answers[name] = arrays.shared(column, numbers) if type(sort) is list else taken(column, numbers)
    return {**answers, "error": error_column(errors, len(numbers))}


def _column(values: Sequence[Any], sort: Sort) -> pa.Array:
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
