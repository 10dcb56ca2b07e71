"""Turns a replay's rows into an Arrow table."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
import pyarrow as pa

from fansolve.games.logs.decisions import ACTIONS
from fansolve.games.logs.game import TURNS, WINS
from fansolve.games.logs.rows import MATCH, NONE, RECORD, Kept
from fansolve.games.positions import REPLACEMENT_OF_BITS, WAY_OF_BITS
from fansolve.games.table import PLAYERS
from fansolve.tables import arrays
from fansolve.tables.arrays import Numbers
from fansolve_models.groups import PAIR, STATE_BITS, Group
from fansolve_models.situation import BONUS_COUNT_SHIFT, LAST_OF_WALL, LAST_TILE
from fansolve_models.tiles import NAMES, WIND_LETTERS

_TILES = (*NAMES, "flower")
_words = cache(arrays.from_texts)


def table_of(kept: Kept, each: str) -> pa.Table:
    rows, matches = np.frombuffer(kept.numbers, RECORD), np.frombuffer(kept.matches, MATCH)
    match = np.repeat(np.arange(len(matches)), matches["rows"])
    places = arrays.from_numpy(match)
    columns = {
        "file": arrays.from_texts(kept.files).take(places),
        "match": arrays.from_texts(kept.names).take(places),
        "line": _whole_numbers(rows["line"]),
        "turn": _whole_numbers(rows["turn"]),
        "hand": _texts(kept.hands, rows["hand_size"]),
        "seat": _named(WIND_LETTERS, rows["seat"]),
        "prevailing": _named(WIND_LETTERS, matches["prevailing"][match]),
    }
    if each == WINS:
        columns |= _of_wins(rows, matches["judged"][match])
    else:
        columns["seen"] = _texts(kept.seen, rows["seen_size"])
        columns |= _of_turns(rows) if each == TURNS else _of_decisions(rows)
        columns["won"] = arrays.from_numpy(matches["winner"][match] == rows["seat"])
    columns["judged_fans"] = _texts(kept.fans, matches["fans_size"], matches["fans_size"] > 0).take(places)
    has_scores = None if matches["has_scores"].all() else matches["has_scores"][match]
    for seat, letter in enumerate(WIND_LETTERS.lower()):
        columns[f"score_{letter}"] = arrays.from_numpy(
            matches["scores"][:, seat].astype(np.int64)[match], has_scores
        )
    columns |= _of_rosters(kept, match, rows["seat"])
    table = pa.Table.from_arrays(list(columns.values()), list(columns))
    unanswered = rows["action"] == NONE
    return table.filter(arrays.from_numpy(~unanswered)) if each != WINS and unanswered.any() else table


def _of_wins(rows: Numbers, judged: Numbers) -> dict[str, pa.Array]:
    how = _of_situations(rows["situation"])
    return {
        "by": how["by"],
        "from_seat": _named(WIND_LETTERS, rows["giver"]),
        "last_of_wall": how["last_of_wall"],
        "replacement": how["replacement"],
        "last_tile": arrays.from_numpy(rows["situation"] & LAST_TILE != 0),
        "judged_points": _whole_numbers(judged),
        "flowers": how["flowers"],
    }


def _of_turns(rows: Numbers) -> dict[str, pa.Array]:
    return {
        "action": _named(ACTIONS, rows["action"]),
        "taken": _named(_TILES, rows["tile"]),
        "discarded": _named(_TILES, rows["discard"]),
        "wall": _whole_numbers(rows["left"]),
    }


def _of_decisions(rows: Numbers) -> dict[str, pa.Array]:
    melds = [str(Group.from_code(code)) if code else None for code in range(PAIR << STATE_BITS)]
    return {
        "offered": _named(NAMES, rows["tile"]),
        "offered_by": _named(WIND_LETTERS, rows["giver"]),
        "draws": _whole_numbers(rows["left"]),
        **_of_situations(rows["situation"]),
        "played": _named(ACTIONS, rows["action"]),
        "played_meld": arrays.from_texts(melds).take(arrays.from_numpy(rows["meld"])),
        "played_discard": _named(NAMES, rows["discard"]),
        "overruled": arrays.from_numpy(rows["overruled"] != 0),
    }


def _of_situations(codes: Numbers) -> dict[str, pa.Array]:
    return {
        "by": _by_bits(WAY_OF_BITS, codes),
        "last_of_wall": arrays.from_numpy(codes & LAST_OF_WALL != 0),
        "replacement": _by_bits(REPLACEMENT_OF_BITS, codes),
        "flowers": _whole_numbers(codes >> BONUS_COUNT_SHIFT & 15),
    }


def _of_rosters(kept: Kept, match: Numbers, seat: Numbers) -> dict[str, pa.Array]:
    rosters = kept.rosters.values()
    places = np.full(len(kept.names), len(rosters))
    places[list(kept.rosters)] = range(len(rosters))
    deals = arrays.from_numpy(np.array([*(each.deal for each in rosters), 1], np.int64)[places[match]])
    if not rosters:
        return {
            "player": pa.nulls(len(match), pa.string()),
            "game": pa.nulls(len(match), pa.string()),
            "deal": deals,
        }
    players = arrays.from_texts([*(name for each in rosters for name in each.players), *[None] * PLAYERS])
    games = arrays.from_texts([*(each.game for each in rosters), None])
    return {
        "player": players.take(arrays.from_numpy(places[match] * PLAYERS + seat)),
        "game": games.take(arrays.from_numpy(places[match])),
        "deal": deals,
    }


def _whole_numbers(values: Numbers) -> pa.Array:
    return arrays.from_numpy(values.astype(np.int64))


def _named(names: Sequence[str], places: Numbers) -> pa.Array:
    return _words(tuple(names)).take(arrays.from_numpy(places, places != NONE))


def _by_bits(words: Mapping[int, str | None], codes: Numbers) -> pa.Array:
    names = _words(tuple(map(words.get, range(sum(words) + 1))))
    return names.take(arrays.from_numpy(codes & sum(words)))


def _texts(data: bytes, sizes: Numbers, valid: Numbers | None = None) -> pa.Array:
    offsets = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, dtype=np.int32, out=offsets[1:])
    bits = None if valid is None else arrays.from_numpy(valid).buffers()[1]
    return pa.Array.from_buffers(pa.string(), len(sizes), [bits, pa.py_buffer(offsets), pa.py_buffer(data)])
