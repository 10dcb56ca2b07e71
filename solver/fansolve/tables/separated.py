"""Reads CSV, TSV, and a hand a line. Every cell stays the text that it was, so no id is ever changed."""

import re
from collections.abc import Iterator
from itertools import accumulate, product
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from fansolve.tables import arrays, sources
from fansolve.tables.formats import Dialect
from fansolve.tables.sources import MOST_COLUMNS, MOST_LINE, Batch, Text, breaks_in, tiles_in
from fansolve.tables.titles import places_of, plain_name
from fansolve_models.errors import HandError
from fansolve_models.language import N_, _, ngettext
from fansolve_models.phrases import semicolons

_NO_SEPARATOR = "\x1f"  # with one column, a comma belongs to a kong
_QUOTED = r'"(?:[^"]++|"")*+"'
_QUOTING = N_('put the whole cell in quotes, and write each quote inside it as ""')


class Separated:
    """The header is the first row that names the hands' column, and so it shows the separator too."""

    def __init__(self, text: Text, hand: str, format: str | None) -> None:
        self._text, self._titles, self._separator, self._space = text, [hand], _NO_SEPARATOR, ""
        lines = [text.take() for _line in range(2 * sources.MOST_TITLE_LINES)]
        start, end = (0, 0) if format == "lines" else self._find_header(lines, hand, bool(format))
        self._hands_at = places_of(self._titles, hand)["hand"]
        self.above, self._rest, self._first = "".join(lines[:start]), "".join(lines[end:]), end + 1
        separator = self._separator.replace(_NO_SEPARATOR, ",") + self._space
        self.dialect = Dialect(separator, re.sub("[^\r\n]", "", lines[0]) or "\n", text.encoding, text.mark)

    def _find_header(self, lines: list[str], hand: str, has_header: bool) -> tuple[int, int]:
        for start, mark in product(range(sources.MOST_TITLE_LINES + 1), ",;\t|" + _NO_SEPARATOR):
            # A spreadsheet's titles are often wrapped, so the row goes on until its quotes are closed.
            row = next((row for row in accumulate(lines[start:]) if row.count('"') % 2 == 0), lines[start])
            if plain_name(hand) in plain_name(row) and (mark in row or mark == _NO_SEPARATOR):
                self._separator, self._space = mark, " " * (row.count(f"{mark} ") == row.count(mark) > 0)
                table, odd = self._parsed(self._unspaced(row), 1)
                table = self._parsed(self._unspaced(row), odd[0].actual_columns)[0] if odd else table
                titles = [cell.as_py() or "" for column in table.columns for cell in column[:1]]
                if plain_name(hand) in map(plain_name, titles):
                    end = start + breaks_in(row)
                    above = [self._pieces(line.strip("\r\n")) for line in lines[:end]]
                    sources.check_above(above, start, titles, _("line {number}"))
                    self._closed(row, start + 1)
                    self._titles = titles
                    return start, end
        self._separator, self._space = _NO_SEPARATOR, ""
        filled = [line.strip() for line in lines if line.strip()]
        if has_header and not filled:
            raise HandError(_("the file is empty"))
        if filled and not any(map(tiles_in, filled)):
            if any(line.startswith("Player 0 Deal ") for line in filled):
                raise HandError(_("this is a game log; read it with fansolve log"))
            if len(titles := re.split("[,;\t|]", filled[0])) > 1 or has_header:
                places_of(titles, hand)
        return 0, 0

    def __iter__(self) -> Iterator[Batch]:
        size = sources.BLOCK // (1 + len(self._titles) // 32)
        block, first = self._rest + self._text.take(size) or "\n", self._first
        while block:
            table, odd = self._parsed(block := self._closed(block, first), len(self._titles))
            table, faults = self._with_odd_rows(table, odd) if odd else (table, {})
            lines = np.arange(first, first + len(table))
            if len(table) < self._text.next_line - first:
                lines += self._wrapped(table, block, first)
            yield sources.filled(Batch(table.rename_columns(self._titles), lines, faults))
            first, block = self._text.next_line, self._text.take(size)

    def _parsed(self, text: str, width: int) -> tuple[pa.Table, list[Any]]:
        """The rows with this many cells, and the others, which are numbered from 2."""
        if width > MOST_COLUMNS:
            fault = _("the row that starts {start!r} has over {most:,} cells")
            raise HandError(fault.format(start=text[:40], most=MOST_COLUMNS))
        names, odd = dict.fromkeys(map(str, range(width)), pa.string()), list[Any]()
        data = b"\n" + text.encode()  # Arrow refuses empty text, and drops a mark at its start
        read = csv.ReadOptions(column_names=list(names), use_threads=False, block_size=len(data) + 1)
        parse = csv.ParseOptions(delimiter=self._separator, newlines_in_values=True, ignore_empty_lines=False)
        parse.invalid_row_handler = lambda row: (odd.append(row), "skip")[1]  # type: ignore[func-returns-value]
        convert = csv.ConvertOptions(column_types=names, null_values=[""], strings_can_be_null=True)
        convert.check_utf8 = False
        return csv.read_csv(pa.BufferReader(data), read, parse, convert)[1:], odd

    def _unspaced(self, text: str) -> str:
        cell = f"(?:(?<=[{self._separator}]) ?|(?<![^\r\n]))({_QUOTED})?"
        return re.sub(cell, r"\1", text) if self._space else text

    def _closed(self, block: str, first: int) -> str:
        """The block, read on until no quote is open. Arrow would drop a stray quote, or join rows at it."""
        edge = f"{self._separator}\r\n"
        sound: Any = re.compile(f'(?:[^"]++|(?<![^{edge}]){_QUOTED} *+(?=[{edge}])|(?<=[^{edge}])")*+')
        while '"' in (text := self._unspaced(block)) and (rest := len(text) - sound.match(text).end()):
            if rest > MOST_LINE or not (more := self._text.take(max(rest, len(text) // 8))):
                fault = _("line {line} opens a quote that does not end with its cell")
                raise HandError(semicolons(fault.format(line=first + breaks_in(text[:-rest])), _(_QUOTING)))
            block += more
        return text

    def _with_odd_rows(self, table: pa.Table, odd: list[Any]) -> tuple[pa.Table, dict[int, str]]:
        """Puts back the rows with too few or too many cells. Those fail, unless the extra cells are empty."""
        width, mark, rows, faults = len(self._titles), self._separator, {}, {}
        for count in {row.actual_columns for row in odd}:
            alike = {row.number - 2: f"{row.text}\n" for row in odd if row.actual_columns == count}
            hint = _("a cell that holds {mark!r} needs quotes") if count > width else _("is it cut short?")
            cells_had = ngettext("{count} cell", "{count} cells", count).format(count=count)
            fault = semicolons(_("the row has {cells}, not the header's {width}"), hint)
            parsed = self._parsed("".join(alike.values()), count)[0]
            for row, *cells in zip(alike, *(column.to_pylist() for column in parsed.columns), strict=True):
                if count < width or "".join(filter(None, cells[width:])).strip():
                    faults[row] = fault.format(cells=cells_had, width=width, mark=mark)
                    cells[width - 1 :] = [mark.join(cell or "" for cell in cells[width - 1 :]) or None]
                rows[row] = (cells + [None] * width)[:width]
        added = pa.table(list(map(arrays.from_texts, zip(*rows.values(), strict=True))), table.column_names)
        places = np.concatenate([np.delete(np.arange(len(table) + len(rows)), list(rows)), list(rows)])
        return pa.concat_tables([table, added]).take(arrays.from_numpy(np.argsort(places))), faults

    def _wrapped(self, table: pa.Table, block: str, first: int) -> arrays.Numbers:
        """How many lines further down each row starts, for the line breaks in the cells above it."""
        counts = (pc.count_substring_regex(arrays.whole(column), "\r\n?|\n") for column in table.columns)
        breaks = np.array([arrays.to_numpy(each) * arrays.to_numpy(each.is_valid()) for each in counts])
        more, lines = breaks.sum(0), block.encode().splitlines()
        down: arrays.Numbers = np.cumsum(more) - more
        # Two stray quotes, such as ditto marks, make sound CSV in which the rows between them are one cell.
        for row in np.flatnonzero(more).tolist():
            start = row + down[row]
            own, end = start + breaks[: self._hands_at, row].sum(), start + more[row]
            if any(map(self._is_row, lines[start:own] + lines[own + 1 : end + 1])):
                fault = _(
                    "line {line} opens a quote that would make one row of the hands down to line {last}"
                )
                raise HandError(semicolons(fault.format(line=first + start, last=first + end), _(_QUOTING)))
        return down

    def _is_row(self, line: bytes) -> bool:
        cells, width = self._pieces(line.decode()), len(self._titles)
        hand = "".join(cells[self._hands_at :][:1])
        if len(cells) < width and (len(cells) == 1 or hand.count('"') % 2):
            return False  # a note may quote a hand
        has_ditto = '"' in cells and len(cells) == width
        return has_ditto or bool(re.search(r"\d\d[mps]", hand)) or tiles_in(hand) > 3

    def _pieces(self, line: str) -> list[str]:
        """The line's cells, whatever its quotes."""
        return re.split(rf"[{self._separator}](?!\d\])", line)  # but not inside a kong
