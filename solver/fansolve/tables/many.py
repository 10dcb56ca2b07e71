"""The bulk calls: a table in, and the same kind of table out, with a row for each row."""

import logging
import warnings
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.notation.counts import DECLARED
from fansolve.tables.asking import Asking
from fansolve.tables.frames import column_of, frame_of
from fansolve.tables.question import Question
from fansolve.tables.ready import DISTANCE, SHANTEN, WAITS
from fansolve.tables.scores import SCORE
from fansolve_models.errors import HandError


def score_many(table: Any, *, column: str = "hand", prefix: str = "", **defaults: Any) -> Any:
    """The table with `points`, `basic`, `legal`, `fans` and `error` added, as `score` gives them.

    `table` is a pandas, Polars or Arrow table, and the same kind comes back. A list of hands or of
    dicts, a dict of columns, or an array with a row of 34 counts for each hand gives a pandas table.
    The hands are in `column`. Columns named as `score`'s arguments give each row its situation, and
    keywords (`rules="guobiao"`, `seat="S"`) fill in for missing columns and empty cells.

    `fans` lists a fan's key once for each time that it counts. A row that fails has its reason in
    `error`, null points and no fans. `prefix` goes before the name of each added column; a column
    that already has such a name is kept, as `input_points` for example.
    """
    return _ask(SCORE, table, column, prefix, defaults)


def waits_many(table: Any, *, column: str = "hand", prefix: str = "", **defaults: Any) -> Any:
    """`waits` for each row of thirteen tiles. Tables, columns and keywords are as in `score_many`.

    Adds `ready`, `legal` (some wait is), `left` (the copies of all the waits), `error`, and four lists
    with an entry for each wait: `waits`, `copies`, `discard_points` and `self_drawn_points`.
    """
    return _ask(WAITS, table, column, prefix, defaults)


def shanten_many(table: Any, *, column: str = "hand", prefix: str = "", **defaults: Any) -> Any:
    """`shanten` for each row, as in `score_many`. Adds `exchanges`, `useful`, `left` and `error`."""
    return _ask(SHANTEN, table, column, prefix, defaults)


def distance_many(table: Any, *, column: str = "hand", prefix: str = "", **defaults: Any) -> Any:
    """`distance` for each row, as in `score_many`. Adds `exchanges`, `useful`, `left` and `error`.

    `points`, `claims` and `work_limit` are keywords only: no column gives them.
    """
    return _ask(DISTANCE, table, column, prefix, defaults)


def _ask(question: Question, table: Any, column: str, prefix: str, defaults: dict[str, Any]) -> Any:
    beside = {name: defaults.pop(name) for name, value in list(defaults.items()) if _is_column(name, value)}
    if isinstance(table, np.ndarray) and not table.dtype.names:
        table, beside = {column: table, **beside}, {}  # a bare array has no other place for its columns
    asking = Asking(question, column, prefix, defaults.pop("read", {}), defaults)
    question.check(defaults | dict.fromkeys(beside.keys() - {"rules"}))
    frame = frame_of(table, column)
    given, words = asking.given(frame, {name: column_of(cells) for name, cells in beside.items()})
    logging.getLogger("fansolve").info(words)
    for name, cells in beside.items():
        indexes = [each.index for each in (table, cells) if hasattr(each, "iloc")]
        if len(cells) != len(given["hand"]) or (indexes and not indexes[0].equals(indexes[-1])):
            raise HandError(f"{name}= must have a value for each row of the table, under the same index")
    titles, answers, words = asking.renamed(frame.titles, question.ask(given, defaults), "prefix=")
    if words:
        warnings.warn(words, stacklevel=3)
    return frame.extended(titles, answers)


def _is_column(name: str, value: Any) -> bool:
    """Whether a keyword has a value for each row. Some arguments take a list as one value."""
    if isinstance(value, list | tuple):
        return name not in ("flowers", "seasons", "seen", "declared", *DECLARED)
    is_array = isinstance(value, pa.Array | pa.ChunkedArray) or getattr(value, "shape", ()) != ()
    return is_array and not (name == "seen" and np.ndim(value) == 1 and np.asarray(value).dtype.kind in "iu")
