"""Reads the values in Excel's workbooks, and writes new ones in which text stays text."""

import io
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from typing import IO, Any
from xml.etree.ElementTree import XML, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from fansolve.tables import arrays, columns, sources, texts
from fansolve.tables.sources import Batch, check_above, holds_hand
from fansolve.tables.titles import places_of, plain_name
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import commas

MOST_CELLS = 20_000_000  # our limit
_TIMES = {date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss", None: "yyyy-mm-dd hh:mm:ss"}


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (CalamineError, BadZipFile, KeyError, ParseError) as error:
        raise HandError(_("it cannot be read as a workbook: {error}").format(error=error)) from None


@_reading()
def read_workbook(stream: IO[bytes], hand: str, chosen: str | None) -> tuple[Batch, str]:
    """The one sheet that has the hands' column, and a line for each row above its header."""
    book = CalamineWorkbook.from_filelike(stream)
    names = [name for name in book.sheet_names if chosen in (None, name)]
    if not (sheets := [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]):
        fault = _("no sheet is named {name!r} among {names}")
        raise HandError(fault.format(name=chosen, names=commas(map(repr, book.sheet_names))))
    for each in sheets:
        if each.end and (each.end[0] + 1) * (each.end[1] + 1) > MOST_CELLS:
            fault = _("the sheet {name!r} spans over {most:,} cells; save it as CSV")
            raise HandError(fault.format(name=each.name, most=MOST_CELLS))
    depth = sources.MOST_TITLE_LINES + 1
    tops = [(each, at, row) for each in sheets for at, row in enumerate(each.to_python(False, depth))]
    headers = {sheet: at for sheet, at, row in tops[::-1] if plain_name(hand) in map(plain_name, row)}
    if not headers:
        places_of(next((row for *_place, row in tops if any(row)), []), hand)
    if len(several := {sheet.name: 0 for sheet, _at, row in tops if sheet in headers or holds_hand(row)}) > 1:
        fault = _("the sheets {names} each have hands; choose one with --sheet")
        raise HandError(fault.format(names=commas(map(repr, several))))
    ((sheet, top),) = headers.items()
    _refuse_unsaved(stream, sheet.name)
    rows = [list(map(_value, row)) for row in sheet.to_python(False, preserve_errors=True)]
    check_above(rows[:top], top, rows[top], _("row {number}"))
    kept = [at for at in range(top + 1, len(rows)) if any(str(c).strip() for c in rows[at] if c is not None)]
    # A merged cell speaks for each of its rows, and for each column that has a title.
    titled = [at for at, title in enumerate(rows[top]) if title is not None]
    for (first, left), (last, right) in sheet.merged_cell_ranges or ():
        for row in rows[first : last + 1] if first > top and left < len(rows[top]) else ():
            for at in {left, *(at for at in titled if left < at <= right)}:
                row[at] = rows[first][left]
    found = [each for each in zip(rows[top], *(rows[at] for at in kept), strict=True) if set(each) != {None}]
    cells = [columns.typed(each, columns.sorts_of(each)) for _title, *each in found]
    table = pa.table(cells, ["" if title is None else str(title) for title, *_cells in found])
    above = "".join(f"{list(filter(None, row)) or ''}\n" for row in rows[:top])
    return Batch(table, np.array(kept, int) + 1, {}), above


def _refuse_unsaved(stream: IO[bytes], name: str) -> None:
    """Programs that write formulas save no value with them, or a 0. Calamine reads only values."""
    with ZipFile(stream) as archive:
        book, links = (XML(archive.read(f"xl/{it}")) for it in ("workbook.xml", "_rels/workbook.xml.rels"))
        sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        data = archive.read(posixpath.join("/xl", target)[1:])
    is_stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book)
    for _event, cell in iterparse(io.BytesIO(data)) if re.search(rb"[<:]f[\s/>]", data) else ():
        if cell.tag.endswith("}row"):
            cell.clear()
        elif cell.tag.endswith("}c") and cell.find("{*}f") is not None:
            value = cell.findtext("{*}v", cell.findtext(".//{*}t"))
            if value is None or (not value and cell.get("t") != "str") or (is_stale and value == "0"):
                fault = _("the formula in cell {cell} has no saved value; recalculate and save the workbook")
                raise HandError(fault.format(cell=cell.get("r")))


def _value(cell: Any) -> object:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < columns.EXACT else cell
    return None if cell == "" else getattr(cell, "value", cell)  # an error's value is its text, such as #N/A


@contextmanager
def workbook_writer(stream: IO[bytes]) -> Iterator[Callable[[pa.Table], None]]:
    from xlsxwriter import Workbook

    book = Workbook(stream, {"remove_timezone": True, "in_memory": True})
    sheet, row = book.add_worksheet(), 0
    styles = {sort: book.add_format({"num_format": style}) for sort, style in _TIMES.items()}

    def is_refused(at: int, cell: Any) -> Any:
        # Excel has no earlier dates.
        if isinstance(cell, time | timedelta) or (isinstance(cell, date) and cell.year > 1900):
            return sheet.write_datetime(row, at, cell, styles.get(type(cell), styles[None]))
        if isinstance(cell, int | float) and abs(cell) < 1e15:  # Excel keeps fifteen digits
            return sheet.write(row, at, cell)
        text = msgspec.json.encode(cell).decode() if isinstance(cell, list | dict) else str(cell)
        return cell is not None and sheet.write_string(row, at, text)

    def write(table: pa.Table) -> None:
        nonlocal row
        rows = zip(*map(_for_sheet, map(arrays.whole, table.columns)), strict=True)
        for cells in rows if row else [table.column_names, *rows]:
            if any(is_refused(at, cell) for at, cell in enumerate(cells)):
                fault = _("a workbook has no room for row {row:,} or a cell in it; write CSV")
                raise HandError(fault.format(row=row + 1))
            row += 1

    yield write
    book.close()


def _for_sheet(column: pa.Array) -> list[Any]:
    is_kept = pa.types.is_primitive(column.type) or isinstance(column.type, pa.JsonType)
    return columns.values_of(column if is_kept else texts.plain(arrays.spread(column)))
