"""`read_log`: game logs as a table."""

import warnings
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from fansolve.games.logs.columns import take_table
from fansolve.games.logs.files import check_encoding, find_logs, replay_file
from fansolve.games.logs.game import Damage, Game
from fansolve_models.errors import HandError

_BATCH_ROWS = 1 << 16
_MOST_IN_WARNING = 10


class DamagedLogWarning(UserWarning):
    """Some matches could not be replayed, and are not in the table."""


class Replay:
    """Logs being replayed, a batch of rows at a time, so that any number fit in memory."""

    def __init__(self, paths: object, turns: bool, encoding: object = None) -> None:
        self.files = find_logs(paths)
        self.damaged = 0
        self._encoding = check_encoding(encoding)
        self._game = Game(turns)

    @property
    def counts(self) -> dict[str, int]:
        """The matches replayed so far, and how they ended."""
        game = self._game
        ends = {"won": game.won, "drawn": game.drawn, "forfeited": game.forfeited}
        return {"matches": sum(ends.values()), **ends}

    def __iter__(self) -> Iterator[tuple[pa.Table | None, list[Damage]]]:
        """The damage since last time, with a table if enough rows are ready. The last always has one."""
        game = self._game
        for path in self.files:
            for _ in replay_file(game, path, self._encoding):
                yield self._ready(game.rows.count >= _BATCH_ROWS)
        if len(self.files) == 1 and game.damage and not game.damage[-1].line:
            raise HandError(str(game.damage[-1]))
        yield self._ready(True)

    def _ready(self, with_table: bool) -> tuple[pa.Table | None, list[Damage]]:
        game = self._game
        damage, game.damage = game.damage, []
        self.damaged += len(damage)
        return take_table(game.rows, game.turns) if with_table else None, damage


def read_log(path: object, *, turns: bool = False, strict: bool = False, encoding: str | None = None) -> Any:
    """A pandas table of the won hands in Botzone's text or JSON logs: a file, a folder, or a list of those.

    It is ready for `score_many`; with `rules="guobiao"` that gives the judge's total, which is in
    `judged_points`. With `turns=True` a row is a player's thirteen tiles after the deal or after a
    discard, with the tiles `seen`, ready for `distance_many`.

    A damaged match is left out with a warning that names its line, or with `strict=True` raises
    `HandError`. The table's `attrs` count the `matches`, `won`, `drawn` and `forfeited`, and list
    every `damaged` one.
    """
    replay = Replay(path, bool(turns), encoding)
    tables, reports = [], []
    for table, damage in replay:
        if damage and strict:
            raise HandError(str(damage[0]))
        reports += [str(each) for each in damage]
        if table is not None:
            tables.append(table)
    if reports:
        more = len(reports) - _MOST_IN_WARNING
        lines = [
            f"{len(reports):,} damaged and left out, {replay.counts['matches']:,} replayed:",
            *reports[:_MOST_IN_WARNING],
            *[f"and {more:,} more, in the table's attrs['damaged']"] * (more > 0),
        ]
        warnings.warn("\n  ".join(lines), DamagedLogWarning, stacklevel=2)
    frame = pa.concat_tables(tables).to_pandas()
    frame.attrs = {**replay.counts, "damaged": reports}
    return frame
