"""Reads the values in Excel's workbooks."""

from typing import IO, Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from fansolve.tables import columns
from fansolve.tables.sources import MOST_TITLE_LINES, Batch, check_titles
from fansolve.tables.titles import places_of, plain_name
from fansolve_models.errors import HandError


def read_workbook(stream: IO[bytes], hand: str, chosen: str | None) -> tuple[Batch, str]:
    """The one sheet that has the hands' column, and a line for each row above its header."""
    try:
        book = CalamineWorkbook.from_filelike(stream)
        sheets = [book.get_sheet_by_name(name) for name in book.sheet_names if chosen in (None, name)]
    except CalamineError as error:
        raise HandError(f"it cannot be read as a workbook: {error}") from None
    if not sheets:
        raise HandError(f"no sheet is named {chosen!r} among {', '.join(map(repr, book.sheet_names))}")
    tops = [(each, *row) for each in sheets for row in enumerate(each.to_python(False, MOST_TITLE_LINES + 1))]
    headers = {sheet: at for sheet, at, row in tops[::-1] if plain_name(hand) in map(plain_name, row)}
    if not headers:
        places_of(next((row for *_, row in tops if any(row)), []), hand)
    if len(headers) > 1:
        names = ", ".join(repr(sheet.name) for sheet in reversed(headers))
        raise HandError(f"the sheets {names} each have hands; choose one with --sheet")
    ((sheet, top),) = headers.items()
    rows = [list(map(_value, row)) for row in sheet.to_python(False, preserve_errors=True)]
    check_titles(rows[:top], "row")
    kept = [at for at in range(top + 1, len(rows)) if any(str(c).strip() for c in rows[at] if c is not None)]
    # A cell that is merged down a column speaks for each of its rows.
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        for row in rows[first + 1 : last + 1] if first > top and column < len(rows[top]) else ():
            row[column] = rows[first][column]
    found = [each for each in zip(rows[top], *(rows[at] for at in kept), strict=True) if set(each) != {None}]
    cells = [columns.typed(each, columns.sorts_of(each)) for _, *each in found]
    table = pa.table(cells, ["" if title is None else str(title) for title, *_ in found])
    return Batch(table, np.array(kept, int) + 1, {}), "".join(
        f"{list(filter(None, row)) or ''}\n" for row in rows[:top]
    )


def _value(cell: Any) -> object:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < columns.EXACT else cell
    return None if cell == "" else getattr(cell, "value", cell)  # an error's value is its text, such as #N/A
