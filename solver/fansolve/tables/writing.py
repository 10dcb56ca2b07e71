"""Writes tables as CSV, TSV, JSON Lines or Parquet. A file is replaced only when the new one is whole."""

import gzip
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from fansolve.saving import replacing
from fansolve.tables import arrays, sql
from fansolve.tables.formats import STANDARD_STREAM, format_of, is_gzip
from fansolve_models.errors import HandError

Write = Callable[[pa.Table], None]

_SEPARATORS = {"csv": ",", "tsv": "\t"}
# What a spreadsheet would run as a formula, and the numbers that only look like one.
_FORMULA = r"^\s*[=+@-]"
_NUMBER = r"^\s*[+-]([\d\s.,']*([eE][+-]?\d+)?%?|inf)$"
_MAY_START_FORMULA = np.isin(np.arange(256), list(b"=+@- \t\r\n"))


def write_table(table: pa.Table, path: str | Path | None = None, format: str | None = None) -> None:
    """See `table_writer`."""
    with table_writer(path, format) as write:
        write(table)


@contextmanager
def table_writer(
    path: str | Path | None = None, format: str | None = None, inputs: Iterable[str | Path] = ()
) -> Iterator[Write]:
    """Gives a function that adds an Arrow table's rows. Each call must bring the same columns.

    With no `path` they go to standard output. The format is `format`, else that of the name, else CSV.
    """
    path = STANDARD_STREAM if path is None else path
    named = format_of(path)
    format = format or named or "csv"
    with ExitStack() as stack:
        stream = (
            sys.stdout.buffer if path == STANDARD_STREAM else stack.enter_context(replacing(path, inputs))
        )
        if format == "parquet" and stream.isatty():
            raise HandError("Parquet is not for a terminal; name a file with -o")
        if is_gzip(path):
            stream = stack.enter_context(gzip.open(stream, "wb", compresslevel=4))
        if format == "parquet":
            yield _parquet_writer(stream, stack)
        elif format == "jsonl":
            yield lambda table: _write_json_lines(stream, table)
        else:
            yield _separated_writer(stream, _SEPARATORS[format])


def _parquet_writer(stream: IO[bytes], stack: ExitStack) -> Write:
    import pyarrow.parquet

    writer = None

    def write(table: pa.Table) -> None:
        nonlocal writer
        if len(set(table.column_names)) < table.num_columns:
            raise HandError("two columns have the same name, which Parquet does not allow; rename one")
        columns = [arrays.spread(c) if _shares_lists(c) else c for c in map(arrays.whole, table.columns)]
        table = pa.Table.from_arrays(columns, table.column_names, metadata=table.schema.metadata)
        writer = writer or stack.enter_context(pyarrow.parquet.ParquetWriter(stream, table.schema))
        writer.write_table(table)

    return write


def _shares_lists(column: pa.Array) -> bool:
    return bool(pa.types.is_dictionary(column.type) and pa.types.is_nested(column.type.value_type))


def _write_json_lines(stream: IO[bytes], table: pa.Table) -> None:
    if table.num_rows:
        stream.write(arrays.text_buffers(sql.json_lines(table))[1])


def _separated_writer(stream: IO[bytes], separator: str) -> Write:
    started = False

    def write(table: pa.Table) -> None:
        nonlocal started
        if not started:
            started = True
            _write_cells(stream, [arrays.from_texts([title]) for title in table.column_names], separator)
        _write_cells(stream, [arrays.whole(column) for column in table.columns], separator)

    return write


def _write_cells(stream: IO[bytes], columns: list[pa.Array], separator: str) -> None:
    cells = pa.Table.from_arrays([_cells(column) for column in columns], [""] * len(columns))
    # Arrow quotes all text or none. Tools such as cut and sort prefer none.
    texts = (
        arrays.text_buffers(c)[1].to_pybytes() for c in map(arrays.whole, cells) if arrays.is_text(c.type)
    )
    quoted = any(mark in text for text in texts for mark in f'{separator}"\r\n'.encode())
    options = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=separator, quoting_style="needed" if quoted else "none"
    )
    written = pa.BufferOutputStream()
    pyarrow.csv.write_csv(cells, written, options)
    stream.write(written.getvalue())


def _cells(column: pa.Array) -> pa.Array:
    sort = column.type
    if pa.types.is_dictionary(sort):
        return _cells(column.dictionary).take(column.indices)
    if arrays.is_number(sort) or pa.types.is_boolean(sort) or pa.types.is_decimal(sort):
        return column
    if isinstance(sort, pa.JsonType):
        column = sql.json_as_text(column.storage)
    elif arrays.is_list(sort) and arrays.is_text(getattr(sort.value_type, "value_type", sort.value_type)):
        column = _words(column.cast(pa.list_(pa.string())))
    elif not (arrays.is_text(sort) or pa.types.is_temporal(sort) or pa.types.is_null(sort)):
        column = sql.json_as_text(sql.json_values(column))
    return _as_text(column.cast(pa.string()))


def _words(lists: pa.Array) -> pa.Array:
    """Words with spaces between them, or JSON where that would lose something."""
    words = arrays.text_buffers(lists.values)[1].to_pybytes()
    if lists.values.null_count or b" " in words:
        return sql.json_values(lists)
    return pc.binary_join(lists, arrays.text(" "))


def _as_text(column: pa.Array) -> pa.Array:
    """Puts an apostrophe before each cell that a spreadsheet would run."""
    offsets, text = arrays.text_buffers(column)
    if not text.size:
        return column
    firsts: Any = np.frombuffer(text, np.uint8).take(offsets[:-1] - offsets[0], mode="clip")
    if not _MAY_START_FORMULA.take(firsts).any():
        return column
    runs = pc.and_not(pc.match_substring_regex(column, _FORMULA), pc.match_substring_regex(column, _NUMBER))
    return pc.if_else(runs, pc.binary_join_element_wise(arrays.text("'"), column, arrays.text("")), column)
