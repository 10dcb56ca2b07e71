"""Opens a file of hands, and reads it in batches, whatever its format."""

import gzip
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import records
from fansolve.tables.formats import STANDARD_STREAM, Dialect, format_of, is_gzip
from fansolve.tables.separated import Separated
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError
from fansolve_models.language import N_, _
from fansolve_models.phrases import colon

_PARQUET_ROWS = 100_000
_PLACES = {"json": N_("record {number}")} | dict.fromkeys(("parquet", "xlsx"), N_("row {number}"))
# How the formats start, for a pipe or a name that states none.
_STARTS = re.compile(rb"(?P<parquet>PAR1)|(?:\xef\xbb\xbf)?\s*(?:(?P<jsonl>\{)|(?P<json>\[\s*\{))")


class TableFile:
    """An open file of hands. It gives at least one batch, so that an empty table has its columns."""

    def __init__(self, stack: ExitStack, path: str, hand: str, **options: Any) -> None:
        """`options` are the `format`, the `encoding` and a workbook's `sheet`, each of which may be None."""
        piped = path == STANDARD_STREAM
        self.name = _("standard input") if piped else path
        if piped and sys.stdin.isatty():
            raise HandError(_("name a file of hands, or pipe one in"))
        if not piped and (Path(path).is_dir() or not Path(path).exists()):
            missing = _("there is no file {path!r}").format(path=path)
            raise HandError(colon(missing, _("it is a folder")) if Path(path).is_dir() else missing)
        self.format = options["format"] or format_of(path)
        self._file: Any = sys.stdin.buffer if piped else stack.enter_context(Path(path).open("rb"))  # noqa: SIM115
        stream: Any = stack.enter_context(gzip.open(self._file)) if is_gzip(path) else self._file  # noqa: SIM115
        self._size = 0 if piped else Path(path).stat().st_size
        self.rows_expected: int | None = None  # an estimate, once some have been read
        self.dialect, self.above = Dialect(), ""
        with self.named_errors():
            start = _STARTS.match(stream.peek(1))
            if start and (not self.format or {self.format, start.lastgroup} == {"json", "jsonl"}):
                self.format = start.lastgroup
            if self.format in ("parquet", "xlsx") and (stream is not self._file or not stream.seekable()):
                # These are read from their end.
                shutil.copyfileobj(stream, stream := stack.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
                stream.seek(0)
            if self.format == "parquet":
                self._batches = self._parquet(stream)
            elif self.format == "xlsx":
                from fansolve.tables.workbooks import read_workbook

                batch, self.above = read_workbook(stream, hand, options["sheet"])
                self._batches = iter([batch])
            else:
                self._text = Text(stream, options["encoding"])  # kept, since it closes the file when it goes
                self._batches = self._from_text(hand)
        # Arrow reads without the interpreter's lock. A pipe is left out: Ctrl-C could not end a wait for it.
        if self._size and self.format in ("csv", "tsv", "parquet"):
            self._batches = _read_ahead(self._batches, stack.enter_context(ThreadPoolExecutor(1)))

    def _from_text(self, hand: str) -> Iterator[Batch]:
        if self.format in ("json", "jsonl"):
            return (records.read_array if self.format == "json" else records.read_lines)(self._text)
        rows = Separated(self._text, hand, self.format)
        self.format = "tsv" if self.format == "tsv" else "csv"
        self.dialect, self.above = rows.dialect, rows.above
        return iter(rows)

    def place(self, number: int) -> str:
        return _(_PLACES.get(str(self.format), N_("line {number}"))).format(number=number)

    def first_fault(self, batch: Batch) -> str:
        return colon(self.place(batch.lines[row := min(batch.faults)]), batch.faults[row])

    @contextmanager
    def named_errors(self) -> Iterator[None]:
        try:
            yield
        except HandError as error:
            raise HandError(colon(self.name, error)) from None
        except (pa.ArrowException, EOFError, RecursionError, gzip.BadGzipFile, zlib.error) as error:
            fault = _("it cannot be read as {format}: {error}").format(
                format=self.format or _("text"), error=error
            )
            raise HandError(colon(self.name, fault)) from None

    def __iter__(self) -> Iterator[Batch]:
        done, batch = 0, None
        for batch in self._batches:
            if not done and batch.faults and getattr(batch.table, "titles", None) == ["unread"]:
                raise HandError(self.first_fault(batch))
            done += len(batch.lines)
            if self._size:
                self.rows_expected = done * self._size // max(self._file.tell(), 1)
            yield batch
        if batch is None:
            raise HandError(_("the file has no records"))

    def _parquet(self, stream: Any) -> Iterator[Batch]:
        import pyarrow.parquet

        file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        self.rows_expected, self._size, done = file.metadata.num_rows, 0, 0
        for rows in file.iter_batches(_PARQUET_ROWS, use_threads=False) if self.rows_expected else [None]:
            table = pa.Table.from_batches([] if rows is None else [rows], file.schema_arrow)
            yield Batch(table, np.arange(done, done := done + len(table)) + 1, {})


def _read_ahead(batches: Iterator[Batch], reader: ThreadPoolExecutor) -> Iterator[Batch]:
    context: Any = copy_context()  # which holds the language
    coming = reader.submit(context.run, next, batches, None)
    while (batch := coming.result()) is not None:
        coming = reader.submit(context.run, next, batches, None)
        yield batch
