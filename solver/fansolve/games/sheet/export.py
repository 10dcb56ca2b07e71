"""A score sheet as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from fansolve.games.sheet.lines import SheetLine

_COLUMNS = (
    *("deal", "prevailing", "east", "south", "west", "north"),
    *("result", "player", "discarder", "points", "hand"),
)
# A word or a hand. A spreadsheet would run `=A1`, and make numbers of `007` and `TRUE`.
_STAYS_TEXT = re.compile(r"(?!(true|false)$)[^\W\d]|\[|(?=.{14})\d+[mps]", re.IGNORECASE)


def csv_of(lines: Sequence[SheetLine], table_points: dict[str, float]) -> str:
    """A row for each penalty and each deal, so that a player's column adds up to their total."""
    names = list(table_points)
    rows: list[list[object]] = [[*_COLUMNS, *names, *(f"total {name}" for name in names)]]
    totals = dict.fromkeys(names, 0)
    for line in lines:
        for cells, net in _entries(line):
            totals = {name: total + net[name] for name, total in totals.items()}
            rows.append(
                [line.deal, line.prevailing, *line.seats.values(), *cells, *net.values(), *totals.values()]
            )
    blanks = ["table points" if column == "result" else None for column in (*_COLUMNS, *[None] * len(names))]
    rows.append([*blanks, *(round(points, 4) for points in table_points.values())])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_kept_as_text, row) for row in rows)
    return text.getvalue()


def _entries(line: SheetLine) -> Iterator[tuple[list[object], dict[str, int]]]:
    for penalty in line.penalties:
        yield [penalty.offence, penalty.player, None, None, None], penalty.net
    if line.result != "in play":
        result = "self-drawn" if line.self_drawn else line.result
        yield [result, line.winner, line.discarder, line.points, line.hand], line.net


def _kept_as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and not _STAYS_TEXT.match(cell) else cell
