"""Reads CSV, TSV, and a hand a line. Every cell stays the text that it was, so no id is ever changed."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fansolve.notation.hand import Hand
from fansolve.tables import arrays, columns, sql
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError
from fansolve_models.tiles import HAND_SIZE

# Our limit on the lines above the header.
MOST_TITLE_LINES = 50
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class _Layout:
    titles: list[str]
    hands_at: int | None
    separator: str = _NO_SEPARATOR
    spaced: bool = False  # a space follows each separator


def read_separated(text: Text, hand: str, size: int, has_header: bool | None) -> Iterator[Batch]:
    layout = _Layout([hand], 0) if has_header is False else _layout(text, hand, has_header)
    yield _exact_batch(text, "", 1, layout)
    for first, block in text.blocks(size):
        yield _filled(
            _regular_batch(block, first, text.next_line, layout) or _exact_batch(text, block, first, layout)
        )


def _layout(text: Text, hand: str, has_header: bool | None) -> _Layout:
    """Reads up to the end of the header, which is the first row that names the hands' column."""
    lines = [text.take() for _ in range(2 * MOST_TITLE_LINES)]
    name = columns.plain_name(hand)
    for start in range(MOST_TITLE_LINES + 1):
        if name in columns.plain_name(row := _first_row(lines[start:])):
            layout, height = _header(row, hand)
            if layout.hands_at is not None:
                if lost := [at for at in range(start + height) if _is_row(lines[at], layout)]:
                    raise HandError(
                        f"line {lost[0] + 1} holds a hand, but the header ends on line {start + height}; "
                        "move the header to the top, and close any quote in it"
                    )
                text.put_back("".join(lines[start + height :]))
                return layout
    filled = [line for line in lines if line.strip()]
    if has_header and not filled:
        raise HandError("the file is empty")
    if filled and not any(_size(line) for line in filled):
        if filled[0].startswith("Match ") and any(line.startswith("Player 0 Deal ") for line in filled):
            raise HandError("this is a game log; read it with fansolve log")
        titles = _header(filled[0], hand)[0].titles
        if has_header or len(titles) > 1:
            columns.find(titles, (), hand)
    text.put_back("".join(lines))
    return _Layout([hand], 0)


def _first_row(lines: list[str]) -> str:
    """The first line, and those that close its quotes: a spreadsheet's titles are often wrapped."""
    return next((row for row in accumulate(lines) if row.count('"') % 2 == 0), lines[0])


def _header(row: str, hand: str) -> tuple[_Layout, int]:
    """The layout if this row is the header, and how many lines it takes."""
    separator = sql.separator_of(row)
    spaced = row.count(f"{separator} ") == row.count(separator) > 0
    reader = csv.reader(io.StringIO(row), delimiter=separator, skipinitialspace=spaced)
    try:
        titles = [cell.strip() for cell in next(reader)]
    except csv.Error:
        titles = [row.strip()]
    places = (at for at, title in enumerate(titles) if columns.plain_name(title) == columns.plain_name(hand))
    # With one column, a comma belongs to a kong.
    separator = separator if len(titles) > 1 else _NO_SEPARATOR
    return _Layout(titles, next(places, None), separator, spaced), reader.line_num


def _size(cell: str) -> int:
    """The number of tiles, if the cell is a hand."""
    with suppress(HandError):
        return Hand.parse(cell.strip().strip('"')).size
    return 0


def _is_row(line: str, layout: _Layout) -> bool:
    """Whether the line, whatever its quotes, is a full row with a hand in the hands' place."""
    cells = re.split(rf"{re.escape(layout.separator)}(?!\d\])", line)  # but not inside a kong
    return len(cells) >= len(layout.titles) and _size(cells[layout.hands_at or 0]) >= HAND_SIZE - 1


def _regular_batch(block: str, first: int, end: int, layout: _Layout) -> Batch | None:
    """Arrow's reader is the quick one, but it counts no lines: it serves where each line is one full row."""
    if layout.spaced:
        return None
    names = [str(at) for at in range(len(layout.titles))]
    # A quote that is still open swallows the added line, and so shows in the count.
    data = block.encode() + b"\n"
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
            pyarrow.csv.ParseOptions(
                delimiter=layout.separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != end - first + 1:
        return None
    return Batch(table.slice(0, end - first).rename_columns(layout.titles), np.arange(first, end))


def _exact_batch(text: Text, block: str, first: int, layout: _Layout) -> Batch:
    width = len(layout.titles)
    rows: list[list[str]] = []
    lines, faults = [], {}
    for line, cells in _records(text, block, first, layout):
        if "".join(cells[width:]).strip():
            faults[len(rows)] = (
                f"the row has {len(cells)} cells, but the header has {width}; "
                f"a cell that holds {layout.separator!r} needs double quotes around it"
            )
            cells[width - 1 :] = [layout.separator.join(cells[width - 1 :])]
        rows.append(cells + [""] * (width - len(cells)))
        lines.append(line)
    filled = [arrays.from_texts([row[at] or None for row in rows]) for at in range(width)]
    return Batch(pa.Table.from_arrays(filled, layout.titles), np.array(lines, np.int64), faults)


def _records(text: Text, block: str, first: int, layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    """The rows that start in the block, each with its line. The last may go on into the text."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in chain(io.StringIO(block), iter(text.take, "")):
            taken.append(line)
            yield line
        raise csv.Error

    reader = csv.reader(lines(), delimiter=layout.separator, skipinitialspace=layout.spaced)
    count = block.count("\n")
    while (done := reader.line_num) < count:
        taken.clear()
        try:
            cells = next(reader)
        except csv.Error:
            raise HandError(
                f"line {first + done} opens a quote that is never closed, "
                f"or has a cell of over {csv.field_size_limit():,} characters"
            ) from None
        # Two stray quotes, such as ditto marks, make sound CSV in which the rows between them are one cell.
        if len(taken) > 1 and sum(_is_row(line, layout) for line in taken) > 1:
            raise HandError(
                f"line {first + done} opens a quote that would make one row of the hands down to line "
                f'{first + reader.line_num - 1}; remove it, or write it as "" in a quoted cell'
            )
        yield first + done, cells


def _filled(batch: Batch) -> Batch:
    """Without the empty rows."""
    empty = np.arange(batch.table.num_rows)
    for column in map(arrays.whole, batch.table.columns):
        cells = column if len(empty) == len(column) else columns.taken(column, empty)
        blank = pc.or_kleene(cells.is_null(), pc.utf8_is_space(cells))  # type: ignore[union-attr]
        empty = empty[arrays.to_numpy(blank)]
        if not len(empty):
            return batch
    kept = np.delete(np.arange(batch.table.num_rows), empty)
    faults = {int(np.searchsorted(kept, row)): fault for row, fault in batch.faults.items()}
    return Batch(batch.table.take(arrays.from_numpy(kept)), batch.lines[kept], faults)
