"""Opens a file of hands, and reads it in batches, whatever its format."""

import gzip
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import records
from fansolve.tables.formats import STANDARD_STREAM, Dialect, format_of, is_gzip
from fansolve.tables.separated import Separated
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError

_PARQUET_ROWS = 100_000
# How the formats start, for a pipe or a name that states none.
_STARTS = re.compile(rb"(?P<parquet>PAR1)|(?:\xef\xbb\xbf)?\s*(?:(?P<jsonl>\{)|(?P<json>\[\s*\{))")


class TableFile:
    """An open file of hands. It gives at least one batch, so that an empty table has its columns."""

    def __init__(self, stack: ExitStack, path: str, hand: str, **options: Any) -> None:
        """`options` are the `format`, the `encoding` and a workbook's `sheet`, each of which may be None."""
        piped = path == STANDARD_STREAM
        self.name = "standard input" if piped else path
        if piped and sys.stdin.isatty():
            raise HandError("name a file of hands, or pipe one in")
        if not piped and (Path(path).is_dir() or not Path(path).exists()):
            raise HandError(f"there is no file {path!r}" + ": it is a folder" * Path(path).is_dir())
        self.format = options["format"] or format_of(path)
        self._file: Any = sys.stdin.buffer if piped else stack.enter_context(Path(path).open("rb"))  # noqa: SIM115
        stream: Any = stack.enter_context(gzip.open(self._file)) if is_gzip(path) else self._file  # noqa: SIM115
        self._size = 0 if piped else Path(path).stat().st_size
        self.rows_expected: int | None = None  # an estimate, once some have been read
        self.place, self.dialect, self.above = "line", Dialect(), ""
        with self.named_errors():
            start = _STARTS.match(stream.peek(1))
            if start and (not self.format or {self.format, start.lastgroup} == {"json", "jsonl"}):
                self.format = start.lastgroup
            if self.format in ("parquet", "xlsx") and (stream is not self._file or not stream.seekable()):
                # These are read from their end.
                shutil.copyfileobj(stream, stream := stack.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
                stream.seek(0)
            if self.format == "parquet":
                self.place, self._batches = "row", self._parquet(stream)
            elif self.format == "xlsx":
                from fansolve.tables.workbooks import read_workbook

                batch, self.above = read_workbook(stream, hand, options["sheet"])
                self.place, self._batches = "row", iter([batch])
            elif self.format == "json":
                self.place, self._batches = "record", records.read_array(Text(stream, options["encoding"]))
            elif self.format == "jsonl":
                self._batches = records.read_lines(Text(stream, options["encoding"]))
            else:
                rows = Separated(Text(stream, options["encoding"]), hand, self.format)
                self._batches, self.dialect, self.above = iter(rows), rows.dialect, rows.above
                self.format = "tsv" if self.format == "tsv" else "csv"
        # Arrow reads without the interpreter's lock. A pipe is left out: Ctrl-C could not end a wait for it.
        is_ahead = self._size and self.format in ("csv", "tsv", "parquet")
        self._reader = stack.enter_context(ThreadPoolExecutor(1)) if is_ahead else None

    @contextmanager
    def named_errors(self) -> Iterator[None]:
        try:
            yield
        except HandError as error:
            raise HandError(f"{self.name}: {error}") from None
        except (pa.ArrowException, EOFError, RecursionError, gzip.BadGzipFile, zlib.error) as error:
            raise HandError(f"{self.name}: it cannot be read as {self.format or 'text'}: {error}") from None

    def __iter__(self) -> Iterator[Batch]:
        return _read_ahead(self._counted(), self._reader) if self._reader else self._counted()

    def _counted(self) -> Iterator[Batch]:
        done, batch = 0, None
        for batch in self._batches:
            if (
                not done
                and self.format in ("json", "jsonl")
                and batch.table.titles == ["unread"]
                and batch.faults
            ):
                raise HandError(f"{self.place} {batch.lines[0]}: {batch.faults[min(batch.faults)]}")
            done += len(batch.lines)
            if self._size:
                self.rows_expected = done * self._size // max(self._file.tell(), 1)
            yield batch
        if batch is None:
            raise HandError("the file has no records")

    def _parquet(self, stream: Any) -> Iterator[Batch]:
        import pyarrow.parquet

        file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        self.rows_expected, self._size, done = file.metadata.num_rows, 0, 0
        for rows in file.iter_batches(_PARQUET_ROWS, use_threads=False) if self.rows_expected else [None]:
            table = pa.Table.from_batches([] if rows is None else [rows], file.schema_arrow)
            yield Batch(table, np.arange(done, done := done + len(table)) + 1, {})


def _read_ahead(batches: Iterator[Batch], reader: Executor) -> Iterator[Batch]:
    coming = reader.submit(next, batches, None)
    while (batch := coming.result()) is not None:
        coming = reader.submit(next, batches, None)
        yield batch
