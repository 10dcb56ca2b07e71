"""The questions about thirteen tiles, asked of each row in turn."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, count, repeat
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.notation.counts import counted_kinds
from fansolve.questions.distance import distance
from fansolve.questions.nearest.pauses import WorkLimitError
from fansolve.questions.shanten import shanten
from fansolve.questions.waits import waits
from fansolve.tables import arrays
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import values_of
from fansolve.tables.question import SLICE, Answers, Question, Rows, error_column
from fansolve_models.errors import HandError, RulesError
from fansolve_models.tiles import KIND_OF, NAMES

_Values = tuple[Any, ...]
_Maker = Callable[[_Values, arrays.Numbers], pa.Array]


def _each(ask: Callable[..., _Values], makers: Mapping[str, _Maker], rows: Rows) -> Answers:
    """`ask` gives a row's value for each column, and each maker turns the different values into one."""
    outcomes: dict[_Values, int] = {(None,) * len(makers): 0}
    settings = [{**rows.options, **arguments} for arguments in rows.settings]
    numbers, errors = np.zeros(len(rows.choices), np.int32), {}
    for start in range(0, len(numbers), SLICE):
        part = slice(start, start + SLICE)
        hands, choices = values_of(rows.hands.column[part]), rows.choices[part].tolist()
        seens = repeat(None) if rows.seen is None else values_of(rows.seen[part])
        for row, cell, choice, seen in zip(count(start), hands, choices, seens):
            try:
                arguments = settings[choice]
                if seen is not None and (seen := _seen(seen)) is not None:
                    arguments = {**arguments, "seen": seen}
                values = ask(cell if type(cell) is str else rows.hands.hand(row, cell), arguments)
                numbers[row] = outcomes.setdefault(values, len(outcomes))
            except (HandError, RulesError) as error:
                errors[row] = str(error)
    columns = zip(makers.items(), zip(*outcomes, strict=True), strict=True)
    answers = {name: make(values, numbers) for (name, make), values in columns}
    return {**answers, "error": error_column(errors, len(numbers))}


def _seen(cell: object) -> object:
    seen = cleaned("seen", cell)
    if isinstance(seen, tuple) and seen and not isinstance(seen[0], str):
        return [NAMES[kind] for kind in counted_kinds("seen", seen)]
    return seen


def _scalars(sort: type, values: _Values, numbers: arrays.Numbers) -> pa.Array:
    known, filled = np.array([value is not None for value in values]), [value or 0 for value in values]
    return arrays.from_numpy(np.array(filled, sort).take(numbers), known.take(numbers))


def _lists(of_tiles: bool, values: _Values, numbers: arrays.Numbers) -> pa.Array:
    lists = [value or () for value in values]
    flat = chain.from_iterable(lists)
    if of_tiles:
        kinds = arrays.from_numpy(np.fromiter(map(KIND_OF.__getitem__, flat), np.int16))
        items = pa.DictionaryArray.from_arrays(kinds, arrays.from_texts(NAMES))
    else:
        items = arrays.from_numpy(np.fromiter(flat, np.int64))
    return arrays.shared_lists(numbers, np.cumsum([0, *map(len, lists)], dtype=np.int32), items)


_NUMBER, _FLAG = partial(_scalars, np.int64), partial(_scalars, bool)
_TILES, _NUMBERS = partial(_lists, True), partial(_lists, False)
_NOT_READY = (False, False, 0, (), (), (), ())


def _waits(hand: Any, arguments: dict[str, Any]) -> _Values:
    found = [
        (wait.legal, wait.tile, wait.left, wait.discard.points, wait.self_drawn.points)
        for wait in waits(hand, **arguments)
    ]
    if not found:
        return _NOT_READY
    legal, tiles, copies, discard, self_drawn = zip(*found, strict=True)
    return True, any(legal), sum(copies), tiles, copies, discard, self_drawn


def _exchanges(call: Callable[..., Any], hand: object, arguments: dict[str, Any]) -> _Values:
    result = call(hand, **arguments)
    return result.exchanges, result.useful, result.left


def _try_distance(name: str, value: object) -> None:
    # Nine Gates, which is ready for nearly any goal.
    with suppress(WorkLimitError):
        distance("1112345678999m", **{"work_limit": 1, name: value})


_WAITS = {
    **{"ready": _FLAG, "legal": _FLAG, "left": _NUMBER, "waits": _TILES},
    **dict.fromkeys(("copies", "discard_points", "self_drawn_points"), _NUMBERS),
}
_EXCHANGES = {"exchanges": _NUMBER, "useful": _TILES, "left": _NUMBER}
_COMMON = ("seat", "prevailing", "seen", "notation")
_WAITING = (*_COMMON, "flowers", "seasons", "last_of_wall", "replacement", "declared")

WAITS = Question("waits", _WAITING, partial(_each, _waits, _WAITS), ("engine",))
SHANTEN = Question("shanten", _COMMON, partial(_each, partial(_exchanges, shanten), _EXCHANGES))
# A table's own `points` column is far more likely to hold a result than a goal.
DISTANCE = Question(
    "distance",
    (*_COMMON, "flowers", "seasons", "by"),
    partial(_each, partial(_exchanges, distance), _EXCHANGES),
    options=("points", "claims", "work_limit"),
    trials=dict.fromkeys(("by", "points", "claims", "work_limit"), _try_distance),
    usual={"by": "either"},
)
