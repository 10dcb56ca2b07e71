"""Reads CSV, TSV, and a hand a line. Every cell stays the text that it was, so no id is ever changed."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fansolve.notation.hand import Hand
from fansolve.tables import arrays, columns, sql
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError

# Our limit on the lines above the header.
MOST_TITLE_LINES = 50
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class _Layout:
    titles: list[str]
    separator: str = _NO_SEPARATOR
    spaced: bool = False  # a space follows each separator


def read_separated(text: Text, hand: str, size: int, has_header: bool | None) -> Iterator[Batch]:
    layout = _Layout([hand]) if has_header is False else _layout(text, hand, has_header)
    yield _exact_batch(text, "", 1, layout)
    for first, block in text.blocks(size):
        yield _filled(
            _regular_batch(block, first, text.next_line, layout) or _exact_batch(text, block, first, layout)
        )


def _layout(text: Text, hand: str, has_header: bool | None) -> _Layout:
    """Reads up to the end of the header, which is the first row that names the hands' column."""
    above = []
    for _ in range(MOST_TITLE_LINES + 1):
        line = text.take()
        if columns.plain_name(hand) in columns.plain_name(line):
            layout = _header(text, line)
            if columns.plain_name(hand) in map(columns.plain_name, layout.titles):
                return layout
        above.append(line)
    filled = [line for line in above if line.strip()]
    if has_header and not filled:
        raise HandError("the file is empty")
    if filled and not any(map(_is_hand, filled)):
        titles = _header(text, filled[0]).titles
        if has_header or len(titles) > 1:
            columns.find(titles, (), hand)
    text.put_back("".join(above))
    return _Layout([hand])


def _header(text: Text, line: str) -> _Layout:
    separator = sql.separator_of(line)
    spaced = line.count(f"{separator} ") == line.count(separator) > 0
    _, cells = next(
        _records(
            None if line.count('"') % 2 == 0 else text,
            line,
            text.next_line - 1,
            _Layout([], separator, spaced),
        )
    )
    titles = [cell.strip() for cell in cells]
    # With one column, a comma belongs to a kong.
    return _Layout(titles, separator if len(titles) > 1 else _NO_SEPARATOR, spaced)


def _is_hand(line: str) -> bool:
    with suppress(HandError):
        return Hand.parse(line.strip().strip('"')).size > 0
    return False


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


def _records(text: Text | None, block: str, first: int, layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    """The rows that start in the block, each with its line. The last may go on into the text."""

    def lines() -> Iterator[str]:
        yield from io.StringIO(block)
        while text and (line := text.take()):
            yield line
        raise csv.Error

    reader = csv.reader(lines(), delimiter=layout.separator, skipinitialspace=layout.spaced)
    count = block.count("\n")
    while (done := reader.line_num) < count:
        try:
            yield first + done, next(reader)
        except csv.Error:
            raise HandError(
                f"line {first + done} opens a quote that is never closed, "
                f"or has a cell of over {csv.field_size_limit():,} characters"
            ) from None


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
