"""Turns a replay's rows into an Arrow table."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from fansolve.games.logs.game import ACTIONS, WAYS
from fansolve.games.logs.rows import MATCH, NONE, ROW, LogRows
from fansolve.tables import arrays
from fansolve.tables.arrays import Numbers
from fansolve_models.situation import KONG_REPLACEMENT, LAST_OF_WALL, LAST_TILE
from fansolve_models.tiles import NAMES, WIND_LETTERS


def take_table(replayed: LogRows, turns: bool) -> pa.Table:
    """The rows of the matches that have ended since the last call."""
    numbers, hands, seen, ended, files, names = replayed.take()
    rows, matches = np.frombuffer(numbers, ROW), np.frombuffer(ended, MATCH)
    match_of_row = np.repeat(np.arange(len(matches)), matches["rows"])
    match, places = matches[match_of_row], arrays.from_numpy(match_of_row)
    columns = {
        "file": arrays.from_texts(files).take(places),
        "match": arrays.from_texts(names).take(places),
        "line": _whole_numbers(rows["line"]),
        "turn": _whole_numbers(rows["turn"]),
        "hand": _texts(hands, rows["hand_size"]),
        "seat": _named(WIND_LETTERS, rows["seat"]),
        "prevailing": _named(WIND_LETTERS, match["prevailing"]),
    }
    if turns:
        columns |= {
            "seen": _texts(seen, rows["seen_size"]),
            "action": _named(ACTIONS, rows["how"]),
            "taken": _named(NAMES, rows["tile"]),
            "discarded": _named(NAMES, rows["other"]),
            "wall": _whole_numbers(rows["flags"]),
            "won": arrays.from_numpy(match["winner"] == rows["seat"]),
        }
    else:
        columns |= {
            "by": _named(WAYS, rows["how"]),
            "from_seat": _named(WIND_LETTERS, rows["other"]),
            "last_of_wall": arrays.from_numpy(rows["flags"] & LAST_OF_WALL != 0),
            "replacement": _named(["kong"], np.where(rows["flags"] & KONG_REPLACEMENT, 0, NONE)),
            "last_tile": arrays.from_numpy(rows["flags"] & LAST_TILE != 0),
            "judged_points": _whole_numbers(match["judged"]),
        }
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def _whole_numbers(values: Numbers) -> pa.Array:
    return arrays.from_numpy(values.astype(np.int64))


def _named(names: Sequence[str], places: Numbers) -> pa.Array:
    return arrays.from_texts(names).take(arrays.from_numpy(places, places != NONE))


def _texts(data: bytes, sizes: Numbers) -> pa.Array:
    offsets = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, dtype=np.int32, out=offsets[1:])
    return pa.Array.from_buffers(pa.string(), len(sizes), [None, pa.py_buffer(offsets), pa.py_buffer(data)])
