"""The bulk calls: a table in, and the same kind of table out, with a row for each row."""

import logging
import sys
import warnings
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from threading import current_thread, main_thread
from typing import Any, Unpack

import numpy as np
import pyarrow as pa

from fansolve.tables import keywords
from fansolve.tables.answers import Answers
from fansolve.tables.asking import Asking, Given, question_named
from fansolve.tables.frames import check_indexes, column_of, frame_of
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.situation import flag

Table = Any  # of pandas, Polars or Arrow; a list of hands or of dicts; a dict of columns; or an array


def score_many(table: Table, **more: Unpack[keywords.ScoreKeywords]) -> Table:
    """The table with `points`, `basic`, `legal`, `fans` and `error` added, as `score` gives them.

    `table` is a pandas, Polars or Arrow table, and the same kind comes back. A list of hands or of
    dicts, a dict of columns, or an array with a row of 34 counts for each hand gives a pandas table.
    The hands are in `column` ("hand"). Columns named as `score`'s arguments give each row its situation;
    keywords (`rules="guobiao"`, `seat="S"`) fill in for missing columns and empty cells. A column that
    only looks like such a one is refused, until `read={title: argument or None}` says what it is.

    `fans` lists a fan's key once for each time that it counts. A row that fails has its reason in
    `error`, null points and no fans. `prefix` goes before the name of each added column; a column
    that already has such a name is kept, as `input_points` for example.

    `jobs` is the number of processes, and `progress` shows a bar or hides it. `tiles` is the notation for
    the tiles in answers, or "counts". With `arrays=True` the answers alone come back, as NumPy's arrays.
    """
    more.setdefault("progress", False)
    return _ask("score", table, **more)


def waits_many(table: Table, **more: Unpack[keywords.WaitsKeywords]) -> Table:
    """`waits` for each row of thirteen tiles. Tables, columns and keywords are as in `score_many`.

    Adds `ready`, `legal` (some wait is), `left` (the copies of all the waits), `error`, and four lists
    with an entry for each wait: `waits`, `copies`, `discard_points` and `self_drawn_points`.
    """
    return _ask("waits", table, **more)


def shanten_many(table: Table, **more: Unpack[keywords.ShantenKeywords]) -> Table:
    """`shanten` for each row, as in `score_many`. Adds `exchanges`, `useful`, `left`, `discards`, `error`."""
    return _ask("shanten", table, **more)


def distance_many(table: Table, **more: Unpack[keywords.DistanceKeywords]) -> Table:
    """`distance` for each row, as in `score_many`. Adds `exchanges`, `useful`, `left` and `error`.

    `points`, `claims` and `work_limit` are keywords only: no column gives them.
    """
    return _ask("distance", table, **more)


def fan_distances_many(table: Table, **more: Unpack[keywords.GoalKeywords]) -> Table:
    """`fan_distances` for each row, as in `distance_many`.

    Adds `exchanges` (to any legal win), `error`, and four lists with an entry for each fan within reach:
    `fans`, `fan_exchanges`, `fan_left` and `fan_useful`.
    """
    return _ask("fan_distances", table, **more)


def discards_many(table: Table, **more: Unpack[keywords.DistanceKeywords]) -> Table:
    """`discards` for each row of fourteen tiles, as in `distance_many`.

    Adds the best `discard` with its `exchanges`, `useful` and `left`, then `error`, and three lists with
    an entry for each discard, best first: `choice_discards`, `choice_exchanges` and `choice_left`.
    """
    return _ask("discards", table, **more)


def advise_many(table: Table, **more: Unpack[keywords.AdviceKeywords]) -> Table:
    """`advise` for each row, as in `score_many`. `goal`, `rivals`, `claims` and `effort` are keywords only.

    Adds the best choice's `action`, `meld`, `discard`, `chance` and `value`, then `error`, and five lists
    with an entry for each choice, best first: `choice_actions`, `choice_melds` and so on.
    """
    return _ask("advise", table, **more)


def _ask(name: str, table: Any, /, column: Hashable = "hand", jobs: int = 1, **defaults: Any) -> Any:
    prefix, tiles = defaults.pop("prefix", ""), defaults.pop("tiles", None)
    read = defaults.pop("read", None) or {}
    progress, as_arrays = defaults.pop("progress", None), flag("arrays", defaults.pop("arrays", False))
    if not isinstance(prefix, str):
        raise HandError(_("prefix must be text, not {prefix!r:.40}").format(prefix=prefix))
    if not isinstance(read, Mapping) or not all(isinstance(each, str | None) for each in read.values()):
        wanted = _("read must give each title an argument's name or None, not {read!r:.60}")
        raise HandError(wanted.format(read=read))
    if as_arrays and tiles not in (None, "counts"):
        raise HandError(_("arrays hold tiles as numbers; leave out tiles="))
    defaults = {key: list(it) if isinstance(it, Iterator) else it for key, it in defaults.items()}
    beside = {key: defaults.pop(key) for key, value in list(defaults.items()) if _is_column(key, value)}
    if isinstance(table, np.ndarray) and not table.dtype.names:
        table, beside = {column: table, **beside}, {}  # a bare array has no other place for its columns
    asking = Asking(question_named(name), column, prefix, read, defaults, "counts" if as_arrays else tiles)
    asking.check(beside)
    frame, made_up = frame_of(table, column), _is_dasks_dummy(table)
    given, words = asking.given(frame, {key: column_of(cells) for key, cells in beside.items()}, made_up)
    logging.getLogger("fansolve").info(words)
    for key in (key for key in beside if len(beside[key]) != len(given["hand"])):
        raise HandError(_("{name}= must have a value for each row of the table").format(name=key))
    check_indexes(table, *beside.values())
    answers = _answers(asking, given, jobs, progress)
    if as_arrays:
        return {prefix + key: array for key, array in answers.as_arrays().items()}
    titles, added, words = asking.added(frame.titles, answers, "prefix=")
    if words:
        warnings.warn(words, stacklevel=3)
    return (frame.described if made_up else frame.extended)(titles, added)


def _answers(asking: Asking, given: Given, jobs: int, progress: bool | None) -> Answers:
    if progress is None and current_thread() is not main_thread():
        progress = False  # under Dask, each partition would have a bar
    if asking.question.name == "score" and jobs == 1 and type(jobs) is int and progress is False:
        return asking.answer(given)  # in one piece, the most rows share an outcome
    from fansolve.progress import progress_bar

    with progress_bar(progress, total=len(given["hand"]), unit=_(" rows"), delay=int(not progress)) as bar:
        (answers,) = asking.answers([given], jobs, bar.update)
    return answers


def _is_column(name: str, value: Any) -> bool:
    """Whether a keyword has a value for each row. Some arguments take a list as one value."""
    if isinstance(value, list | tuple):
        return name not in ("flowers", "seasons", "seen", "declared")
    is_array = isinstance(value, pa.Array | pa.ChunkedArray) or getattr(value, "shape", ()) != ()
    return is_array and not (name == "seen" and np.ndim(value) == 1 and np.asarray(value).dtype.kind in "iu")


def _is_dasks_dummy(table: Any) -> bool:
    """Dask learns the types of a function's columns by first calling it on two made-up rows."""
    dask = sys.modules.get("dask.dataframe.utils")
    with suppress(TypeError):  # a column of a type that Dask does not know
        if dask and hasattr(table, "iloc") and len(table) == 2:
            return bool(dask.meta_nonempty(table[:0]).equals(table))
    return False
