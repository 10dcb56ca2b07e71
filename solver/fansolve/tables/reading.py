"""Reads a file of hands in batches, whatever its format."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fansolve.tables import arrays, sql
from fansolve.tables.formats import STANDARD_STREAM, format_of, is_gzip
from fansolve.tables.separated import read_separated
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError

# Our limit. Each key of any line is a column of every row.
MOST_KEYS = 1000
BATCH_ROWS = 100_000
_ROW_SIZE = 50  # characters, roughly

# Each batch with the share of the file that has then been read, or 0 if that is not known.
_Shares = Iterator[tuple[Batch, float]]


class TableFile:
    """An open file of hands. `batches` gives at least one batch, so that an empty table has its columns."""

    def __init__(self, stack: ExitStack, path: str, format: str | None, encoding: str | None) -> None:
        self.name = "standard input" if path == STANDARD_STREAM else path
        format = format or format_of(path)
        if path != STANDARD_STREAM and Path(path).is_dir():
            raise HandError(f"{path} is a folder; name one file of hands, or for game logs use fansolve log")
        if path != STANDARD_STREAM and not Path(path).exists():
            raise HandError(f"there is no file {path!r}")
        self._file: Any = (
            sys.stdin.buffer if path == STANDARD_STREAM else stack.enter_context(Path(path).open("rb"))  # noqa: SIM115
        )
        self._stream: Any = stack.enter_context(gzip.open(self._file)) if is_gzip(path) else self._file  # noqa: SIM115
        self._stack = stack
        self._encoding = encoding
        self.format = format or self._unnamed_format()
        self.place = "row" if self.format == "parquet" else "line"
        self._size = 0 if path == STANDARD_STREAM else Path(path).stat().st_size
        self.rows_expected: int | None = None  # an estimate, once some have been read

    def _unnamed_format(self) -> str | None:
        start = self._stream.peek(1).removeprefix(b"\xef\xbb\xbf").lstrip()
        return "parquet" if start.startswith(b"PAR1") else "jsonl" if start.startswith(b"{") else None

    def batches(self, hand: str) -> Iterator[Batch]:
        rows, done = BATCH_ROWS, 0
        try:
            if self.format == "parquet":
                batches = self._parquet(rows)
            elif self.format == "jsonl":
                batches = self._json_lines(Text(self._stream, self._encoding), rows)
            else:
                batches = self._separated(Text(self._stream, self._encoding), hand, rows)
            for batch, share in batches:
                done += batch.table.num_rows
                self.rows_expected = round(done / share) if done and share else None
                yield batch
        except (pa.ArrowException, EOFError, OSError, zlib.error) as error:
            raise HandError(f"it cannot be read as {self.format or 'text'}: {error}") from None

    def _separated(self, text: Text, hand: str, rows: int) -> _Shares:
        has_header = None if self.format is None else self.format != "lines"
        for batch in read_separated(text, hand, rows * _ROW_SIZE, has_header):
            yield batch, self._file.tell() / self._size if self._size else 0

    def _scratch(self) -> IO[bytes]:
        return self._stack.enter_context(tempfile.TemporaryFile())

    def _parquet(self, rows: int) -> _Shares:
        import pyarrow.parquet

        stream = self._stream
        if stream is not self._file or not stream.seekable():
            # Parquet is read from its end.
            shutil.copyfileobj(self._stream, stream := self._scratch())
        file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        yield Batch(pa.Table.from_batches([], file.schema_arrow), np.arange(0)), 0
        done = 0
        for batch in file.iter_batches(rows, use_threads=False):
            lines = np.arange(done, done := done + batch.num_rows) + 1
            yield Batch(pa.Table.from_batches([batch]), lines), done / file.metadata.num_rows

    def _json_lines(self, text: Text, rows: int) -> _Shares:
        # The last line may bring a new key, so the lines are put aside and read twice.
        schema = pa.schema({"text": pa.string(), "line": pa.int64()})
        examples = [schema.empty_table()]
        with pa.ipc.new_stream(scratch := self._scratch(), schema) as writer:
            for first, block in text.blocks(rows * _ROW_SIZE):
                lines = pc.utf8_trim_whitespace(pc.split_pattern(arrays.from_texts([block]), "\n").values)
                kept = np.flatnonzero(arrays.to_numpy(pc.binary_length(lines)))
                numbered = pa.table([lines.take(kept), arrays.from_numpy(kept + first)], schema=schema)
                writer.write(numbered)
                examples.append(sql.json_examples(numbered))
        size = scratch.tell()
        structure, long_numbers = sql.json_structure(sql.json_examples(pa.concat_tables(examples)))
        if not structure:
            raise HandError("no line is a JSON object; JSON Lines has one whole object on each line")
        if len(structure) > MOST_KEYS:
            raise HandError(
                f"the lines have {len(structure):,} different keys, and the limit is {MOST_KEYS:,}"
            )
        if twins := [key for key, count in Counter(map(str.lower, structure)).items() if count > 1]:
            raise HandError(f"the key {twins[0]!r} is written in more than one case; keep to one")
        types = {key: _json_type(sort, long_numbers) for key, sort in structure.items()}
        scratch.seek(0)
        for lines in pa.ipc.open_stream(scratch):
            yield _json_batch(pa.Table.from_batches([lines]), types), scratch.tell() / size


def _json_type(sort: object, long_numbers: bool) -> object:
    """What a key's values are read as. Those that no plain column can hold exactly stay JSON."""
    if isinstance(sort, list) and isinstance(sort[0], str):
        inner = _json_type(sort[0], long_numbers)
        return "JSON" if inner == "JSON" else [inner]
    if sort in ("HUGEINT", "DOUBLE") and long_numbers:
        return "JSON"
    if sort in ("HUGEINT", "UBIGINT") and not long_numbers:
        return "BIGINT"
    return "VARCHAR" if sort == "NULL" else sort if isinstance(sort, str) else "JSON"


def _json_batch(lines: pa.Table, types: dict[str, object]) -> Batch:
    objects = sql.json_columns(lines, types)
    cells = [
        pa.ExtensionArray.from_storage(pa.json_(), column) if sort == "JSON" else column
        for column, sort in zip(objects.flatten(), types.values(), strict=True)
    ]
    faults = {
        row: f"the line is not a JSON object: {lines['text'][row].as_py()!r:.120}"
        for row in np.flatnonzero(arrays.to_numpy(objects.is_null())).tolist()
    }
    return Batch(
        pa.Table.from_arrays(cells, list(types)), arrays.to_numpy(arrays.whole(lines["line"])), faults
    )
