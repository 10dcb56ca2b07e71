"""`read_log`: game logs as a table."""

import warnings
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pyarrow as pa

from fansolve.games.logs.columns import table_of
from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.logs.files import FileReader
from fansolve.games.logs.game import DECISIONS, TURNS, WINS, Damage, Game
from fansolve.games.logs.sources import LogsGiven, find_logs, label_of
from fansolve_models.errors import HandError
from fansolve_models.language import _

if TYPE_CHECKING:
    import pandas as pd

_BATCH_ROWS = 1 << 16
_MOST_IN_WARNING = 10


class DamagedLogWarning(UserWarning):
    """Some matches could not be replayed, and are not in the table; or some hold a false win."""


class Replay:
    """Logs being replayed, a batch of rows at a time, so that any number fit in memory."""

    def __init__(
        self, paths: object, each: str, encoding: object = None, rules: object = JUDGE_RULES, batch: int = 0
    ) -> None:
        self.files = find_logs(paths)
        self.damaged = 0
        self._batch = batch or _BATCH_ROWS
        self._game = Game(each, rules)
        self._reader = FileReader(self._game, encoding)

    @property
    def counts(self) -> dict[str, int]:
        """The matches replayed so far, and how they ended."""
        game = self._game
        ends = {"won": game.won, "drawn": game.drawn, "forfeited": game.forfeited}
        return {"matches": sum(ends.values()), **ends}

    @property
    def repeats(self) -> int:
        return self._game.repeats

    @property
    def false_wins(self) -> list[Damage]:
        return self._game.false_wins

    @property
    def other_files(self) -> list[str]:
        return [each.file for each in self._reader.others]

    def __iter__(self) -> Iterator[tuple[pa.Table | None, list[Damage]]]:
        """The damage since last time, with a table if enough rows are ready. The last always has one."""
        game = self._game
        for _each in self._reader.read(self.files):
            yield self._ready(game.rows.count >= self._batch)
        last = game.damage[-1] if game.damage else None
        if last and not last.line and [last.file] == [*map(label_of, self.files)]:
            raise HandError(str(last))
        if not (self.counts["matches"] or self.damaged or last):
            first, *more = self._reader.others
            none = _("none of the {count:,} files is a log. {first}")
            raise HandError(none.format(count=len(more) + 1, first=first) if more else str(first))
        yield self._ready(True)

    def attributes(self, damaged: Sequence[object]) -> dict[str, object]:
        """What a table's `attrs` say of the replay."""
        reports = {"damaged": damaged, "false_wins": self.false_wins, "other_files": self.other_files}
        return {
            **self.counts,
            "repeats": self.repeats,
            **{key: [*map(str, each)] for key, each in reports.items()},
        }

    def warn(self, damaged: Sequence[object]) -> None:
        """For the caller of the public function that calls this."""
        left_out = _("{damaged:,} damaged and left out, {matches:,} replayed:")
        for key, reports, title in (
            ("damaged", damaged, left_out.format(damaged=len(damaged), matches=self.counts["matches"])),
            ("false_wins", self.false_wins, _("these deals were read, but hold a false win:")),
        ):
            lines = [title, *map(str, reports[:_MOST_IN_WARNING])]
            if (more := len(reports) - _MOST_IN_WARNING) > 0:
                lines.append(_("and {more:,} more, in the table's attrs[{key!r}]").format(more=more, key=key))
            if reports:
                warnings.warn("\n  ".join(lines), DamagedLogWarning, stacklevel=3)

    def _ready(self, with_table: bool) -> tuple[pa.Table | None, list[Damage]]:
        game = self._game
        damage, game.damage = game.damage, []
        self.damaged += len(damage)
        return table_of(game.rows.take(), game.each) if with_table else None, damage


def rows_asked(turns: object, decisions: object) -> str:
    if turns and decisions:
        raise HandError(
            _("a table has a row for each turn or for each decision, so ask for only one of them")
        )
    return TURNS if turns else DECISIONS if decisions else WINS


def holds_log(path: str, encoding: object = None) -> bool:
    """Whether a file has a match in it, whole or not. It reads no further than the first."""
    game = Game(WINS)
    next(FileReader(game, encoding).read([path]), None)
    return game.in_log


def read_log(
    path: LogsGiven,
    *,
    turns: bool = False,
    decisions: bool = False,
    strict: bool = False,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """A table of the won hands in Botzone's logs or tziakcha.net's records.

    `path` is a file, a zip archive, a folder, a pattern such as `logs/*.json`, or a list of those. The
    table is ready for `score_many`; with `rules="guobiao"` that gives the judge's total, which is in
    `judged_points`. With `turns=True` a row is a player's thirteen tiles after the deal or after a
    discard, with the tiles `seen`, ready for `distance_many`. With `decisions=True` a row is a choice that
    a player had and what they `played`, ready for `advise_many`.

    A match that is met twice counts once. A damaged one is left out with a warning that names its line, or
    with `strict=True` raises `HandError`. The table's `attrs` count the `matches`, `won`, `drawn`,
    `forfeited` and `repeats`, and list the `damaged`, the `false_wins` and the `other_files` passed over.
    """
    replay = Replay(path, rows_asked(turns, decisions), encoding)
    tables, damaged = [], []
    for table, damage in replay:
        if damage and strict:
            raise HandError(str(damage[0]))
        damaged += damage
        if table is not None:
            tables.append(table)
    replay.warn(damaged)
    # Threads take longer to wake than a small table takes to convert.
    frame = pa.concat_tables(tables).to_pandas(use_threads=len(tables) > 1)
    frame.attrs = replay.attributes(damaged)
    return frame
