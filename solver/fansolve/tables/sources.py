"""What the readers of table files share: the batch of rows that they give, and text in whole lines."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

import pyarrow as pa

from fansolve.tables.arrays import Numbers
from fansolve_models.errors import HandError

# Our limit, in characters.
MOST_LINE = 1 << 20


@dataclass(frozen=True)
class Batch:
    table: pa.Table
    lines: Numbers  # where each row starts in the file, counted from 1
    faults: dict[int, str] = field(default_factory=dict)  # by row: why it could not be read


class Text:
    """A text file's lines, counted. Lines that were looked at can be put back."""

    def __init__(self, stream: IO[bytes], encoding: str | None) -> None:
        self.encoding = encoding or "UTF-8"
        try:
            # A byte that is no text is found later, when its line is known.
            self._stream = io.TextIOWrapper(stream, self.encoding, errors="surrogateescape")
        except LookupError:
            raise HandError(f"there is no text encoding {encoding!r}") from None
        self._back = ""
        self.next_line = 1

    def take(self, size: int = 0) -> str:
        """About `size` characters and then the rest of their last line. At the end there is nothing."""
        try:
            text = self._take_back(size) if self._back else self._read(size)
        except UnicodeError:
            raise self._undecodable(self.next_line) from None
        self.next_line += text.count("\n")
        return text

    def put_back(self, text: str) -> None:
        self._back = text + self._back
        self.next_line -= text.count("\n")

    def blocks(self, size: int) -> Iterator[tuple[int, str]]:
        """The rest, in pieces, each with the number of its first line."""
        while True:
            first = self.next_line
            if not (block := self.take(size)):
                return
            yield first, block

    def _take_back(self, size: int) -> str:
        end = self._back.find("\n", size) + 1 or len(self._back)
        text, self._back = self._back[:end], self._back[end:]
        return text

    def _read(self, size: int) -> str:
        text = self._stream.read(size) + (rest := self._stream.readline(MOST_LINE))
        if self.next_line == 1:
            text = text.removeprefix("\ufeff")
        if not text.isascii():
            try:
                text.encode()
            except UnicodeEncodeError as error:
                raise self._undecodable(self.next_line + text.count("\n", 0, error.start)) from None
        if self.next_line == 1 and "\0" in text[:4]:
            raise self._undecodable(1)
        if len(rest) == MOST_LINE:
            raise HandError(
                f"line {self.next_line + text[:-1].count(chr(10))} has over {MOST_LINE:,} characters"
            )
        return text if not text or text.endswith("\n") else text + "\n"

    def _undecodable(self, line: int) -> HandError:
        return HandError(
            f"line {line} is not {self.encoding} text; save the file as UTF-8, "
            "or name its encoding with --encoding (such as cp1252, gb18030 or utf-16)"
        )
