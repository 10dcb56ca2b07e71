"""The bulk calls: a table in, and the same kind of table out, with a row for each row."""

import warnings
from typing import Any

import numpy as np

from fansolve.tables import columns
from fansolve.tables.frames import frame_of
from fansolve.tables.lookalikes import unread_notes
from fansolve.tables.question import Question
from fansolve.tables.ready import DISTANCE, SHANTEN, WAITS
from fansolve.tables.scores import SCORE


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
    if isinstance(table, np.ndarray) and not table.dtype.names:
        # A bare array has nowhere else to keep its other columns.
        beside = {
            name: value for name, value in defaults.items() if np.ndim(value) and hasattr(value, "shape")
        }
        defaults = {name: value for name, value in defaults.items() if name not in beside}
        table = {column: table, **beside}
    question.check(defaults)
    frame = frame_of(table, column)
    places = columns.find(frame.titles, question.column_names, column)
    for note in unread_notes(frame.titles, question.arguments, defaults):
        warnings.warn(note, stacklevel=3)
    answers = question.ask({name: frame.column(at) for name, at in places.items()}, defaults)
    answers = {prefix + name: answer for name, answer in answers.items()}
    titles = columns.kept_titles(frame.titles, answers)
    if note := columns.renaming_note(frame.titles, titles):
        warnings.warn(f"{note}; prefix= gives the added columns other names", stacklevel=3)
    return frame.extended(titles, answers)
