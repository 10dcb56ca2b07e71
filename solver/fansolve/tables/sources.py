"""What the readers of table files share: the batch of rows that they give, and text in whole lines."""

import io
import re
from contextlib import suppress
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from fansolve.notation.hand import Hand
from fansolve.tables import arrays
from fansolve.tables.titles import names_argument
from fansolve_models.errors import HandError
from fansolve_models.language import _

# Our limits: the characters in a line or a cell, the lines above the header, and the columns.
MOST_LINE = 1 << 20
MOST_TITLE_LINES = 50
MOST_COLUMNS = 1 << 14
BLOCK = 1 << 22  # the characters read at a time
_MISTYPED_HAND = re.compile(r"\d\d[mps]\b.{0,40}\d\d[mps]\b|(?<!\d)[1-9]{6,14}[mps]\b")


class Batch(NamedTuple):
    table: Any  # Arrow's, or `Records`
    lines: arrays.Numbers  # where each row starts in the file, counted from 1
    faults: dict[int, str]  # by row: why it could not be read


class Text:
    """A text file, read in whole lines. Their ends are left as they are."""

    def __init__(self, stream: IO[bytes], encoding: str | None) -> None:
        self.encoding = encoding or "UTF-8"
        try:
            # A byte that is no text is found later, when its line is known.
            self._stream = io.TextIOWrapper(stream, self.encoding, "surrogateescape", newline="")
        except LookupError:
            raise HandError(_("there is no text encoding {name!r:.40}").format(name=encoding)) from None
        self.next_line, self.mark = 1, ""

    def take(self, size: int = 0) -> str:
        """`size` characters, or with -1 all, and the rest of their last line. At the end there is nothing."""
        text = ""
        try:
            text = self._stream.read(size) + (rest := self._stream.readline(MOST_LINE))
            text.isascii() or text.encode()
        except UnicodeError as error:
            line = self.next_line + breaks_in(text[: getattr(error, "start", 0)])
            fault = _(
                "line {line} is not {encoding} text; save the file as UTF-8, "
                "or name its encoding with --encoding (such as cp1252, gb18030 or utf-16)"
            )
            raise HandError(fault.format(line=line, encoding=self.encoding)) from None
        if self.next_line == 1 and text.startswith("\ufeff"):
            self.mark, text = text[0], text[1:]
        text += "" if text[-1:] in "\r\n" else "\n"
        self.next_line += breaks_in(text)
        if len(rest) == MOST_LINE:
            fault = _("line {line} has over {most:,} characters")
            raise HandError(fault.format(line=self.next_line - 1, most=MOST_LINE))
        return text


def filled(batch: Batch) -> Batch:
    """Without the empty rows. The cells are text."""
    blank = np.arange(len(batch.lines))
    for column in map(arrays.whole, batch.table.columns):
        cells = column if len(blank) == len(column) else column.take(arrays.from_numpy(blank))
        if not len(blank := blank[arrays.to_numpy(pc.or_kleene(cells.is_null(), pc.utf8_is_space(cells)))]):
            return batch
    kept = np.delete(np.arange(len(batch.lines)), blank)
    faults = {at: batch.faults[row] for at, row in enumerate(kept.tolist()) if row in batch.faults}
    return Batch(batch.table.take(arrays.from_numpy(kept)), batch.lines[kept], faults)


def breaks_in(text: str) -> int:
    return count_in(text.encode(), "\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


def count_in(data: bytes, mark: str) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(mark)))  # far quicker than bytes.count


def tiles_in(cell: object) -> int:
    with suppress(HandError):
        return Hand.parse(str(cell).strip().strip('"')).size
    return 0


def holds_hand(cells: list[Any]) -> bool:
    return any(tiles_in(cell) >= 10 or _MISTYPED_HAND.search(str(cell)) for cell in cells)


def check_above(rows: list[list[Any]], top: int, header: list[Any], place: str) -> None:
    """The rows down to the end of the header, which starts at `top`, are not read. `place` words a number."""
    for number, cells in enumerate(rows, 1):
        if holds_hand(cells):
            fault = _("{place} holds a hand, but is above the header or inside its quotes")
            raise HandError(fault.format(place=place.format(number=number)))
    for upper, title in zip(rows[top - 1] if top else (), header, strict=False):
        if not title and names_argument(upper):
            fault = _("the title {title!r} is above the header; move it down to {place}")
            raise HandError(fault.format(title=upper, place=place.format(number=top + 1)))
