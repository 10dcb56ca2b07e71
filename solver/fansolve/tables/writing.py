"""Writes tables in each format. A file is replaced only when the new one is whole."""

import codecs
import gzip
import pickle
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from fansolve.saving import replacing
from fansolve.tables import arrays, columns, records, texts
from fansolve.tables.formats import STANDARD_STREAM, Dialect, format_of, is_gzip
from fansolve.tables.sources import MOST_COLUMNS
from fansolve_models.errors import HandError
from fansolve_models.language import _

# It takes an Arrow table, or `records.Answered`. Each call must bring the same Arrow columns.
Write = Callable[[Any], object]

# The first line of what `batch` and `log` write. Other documents start as a workbook does.
_OURS = re.compile(
    rb'\Z|PAR1|\[$|.*error":|([^,;\t|]*[,;\t|]){3,}[^,;\t|]*error\s*$|.*(?<! )hand\W.*(?<! )seat\W'
)
_MOST_CELLS = 1 << 20  # made at once from JSON, whose records may each have only a few of the keys


@contextmanager
def table_writer(
    path: str | Path, format: str | None = None, inputs: Iterable[Any] = (), dialect: Dialect | None = None
) -> Iterator[Write]:
    """Gives a function that adds a table's rows. The format is `format`, else that of the name, else CSV."""
    named, piped = format_of(path), path == STANDARD_STREAM
    format = format or named or "csv"
    # `-o *.txt` names someone's file by accident.
    if not (named or piped or (dialect and dialect.replaces_input)) and Path(path).is_file():
        with (gzip.open if is_gzip(path) else open)(path, "rb") as file:
            start = file.readline(1 << 16).replace(b"\0", b"")
            if not (_OURS.match(start) or (format == "xlsx" and start.startswith(b"PK"))):
                refusal = _("{path} exists and is not a table; remove it, or choose another name")
                raise HandError(refusal.format(path=path))
    with ExitStack() as stack:
        stream = sys.stdout.buffer if piped else stack.enter_context(replacing(path, inputs))
        if format in ("parquet", "xlsx") and stream.isatty():
            raise HandError(_("{format} is not for a terminal; name a file with -o").format(format=format))
        if is_gzip(path):
            stream = stack.enter_context(gzip.open(stream, "wb", compresslevel=4))
        if format in ("json", "jsonl"):
            yield stack.enter_context(_json_writer(stream, format == "json"))
        elif format == "xlsx":
            from fansolve.tables.workbooks import workbook_writer

            yield stack.enter_context(_tabulating(stack.enter_context(workbook_writer(stream))))
        elif format == "parquet":
            yield stack.enter_context(_tabulating(_parquet_writer(stream, stack.enter_context(ExitStack()))))
        else:
            write = _separated_writer(stream, dialect or Dialect("\t" if format == "tsv" else ","))
            yield stack.enter_context(_tabulating(write, typed=False))


def _parquet_writer(stream: IO[bytes], stack: ExitStack) -> Write:
    import pyarrow.parquet

    writer = None

    def write(table: pa.Table) -> None:
        nonlocal writer
        # Parquet has dictionaries, but none of lists.
        cells = [arrays.spread(c) if _shares_lists(c.type) else c for c in map(arrays.whole, table.columns)]
        table = pa.table(cells, _unique_titles(table), metadata=table.schema.metadata)
        writer = writer or stack.enter_context(pyarrow.parquet.ParquetWriter(stream, table.schema))
        writer.write_table(table)

    return write


def _shares_lists(sort: pa.DataType) -> bool:
    return bool(pa.types.is_dictionary(sort) and arrays.is_list(sort.value_type))


def _unique_titles(table: pa.Table) -> list[str]:
    titles = list(table.column_names)
    if titles.count("") > 1:  # as a spreadsheet saves the columns that were once in use
        titles = [title or f"column {number}" for number, title in enumerate(titles, 1)]
    if len(set(titles)) < len(titles):
        raise HandError(_("two columns have the same name, which only CSV allows; rename one"))
    return titles


def _separated_writer(stream: IO[bytes], dialect: Dialect) -> Write:
    encode, started = codecs.getincrementalencoder(dialect.encoding)("backslashreplace").encode, False

    def write(table: pa.Table) -> None:
        nonlocal started
        if not started:
            header = texts.csv_rows([arrays.from_texts([title]) for title in table.column_names], dialect)
            started = bool(stream.write(encode(dialect.start + header)))
        stream.write(encode(texts.csv_rows(map(arrays.whole, table.columns), dialect)))

    return write


@contextmanager
def _json_writer(stream: IO[bytes], is_array: bool) -> Iterator[Write]:
    started = False

    def write(rows: Any) -> None:
        nonlocal started
        objects, table = rows if isinstance(rows, records.Answered) else (None, rows)
        cells = dict(zip(_unique_titles(table), map(arrays.whole, table.columns), strict=True))
        data = texts.json_rows(objects, cells, *((",\n", "") if is_array else ("", "\n")))
        if data:
            stream.write(records.unmarked(b"[" + data[1:] if is_array and not started else data))
            started = True

    yield write
    if is_array:
        stream.write(b"\n]\n" if started else b"[]\n")


@contextmanager
def _tabulating(write: Write, typed: bool = True) -> Iterator[Write]:
    """Makes columns of JSON objects. The last may bring a new key, so they are put aside until the end."""
    sorts: dict[str, set[Any]] = defaultdict(set)

    def put_aside(rows: records.Answered) -> None:
        for key, value in (pair for found in map(records.values_in, rows.objects) for pair in found.items()):
            sorts[key] |= columns.sorts_of([value]) if typed else {str if type(value) is str else object}
        if len(sorts) > MOST_COLUMNS:
            refusal = _("the records have over {most:,} different keys; write JSON")
            raise HandError(refusal.format(most=MOST_COLUMNS))
        pickle.dump(rows, aside)

    with tempfile.SpooledTemporaryFile(1 << 22) as aside:
        yield lambda rows: put_aside(rows) if isinstance(rows, records.Answered) else write(rows)
        end, size = aside.tell(), _MOST_CELLS // max(len(sorts), 1)
        aside.seek(0)
        while aside.tell() < end:
            objects, table = pickle.load(aside)
            for start in range(0, len(objects), size):
                found = list(map(records.decode_keys, objects[start : start + size]))
                cells = [columns.typed([each.get(key) for each in found], sorts[key]) for key in sorts]
                write(pa.table([*cells, *table[start : start + size].columns], [*sorts, *table.column_names]))
