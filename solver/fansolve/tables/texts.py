"""Columns as the text of CSV and of JSON."""

import re
from collections.abc import Callable, Iterable

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fansolve.tables import arrays
from fansolve.tables.columns import values_of
from fansolve.tables.formats import Dialect

# What a spreadsheet would run as a formula, and the numbers that only look like one.
_FORMULA = r"^\s*[=+@-]"
_NUMBER = r"^\s*[+-]([\d\s.,']*([eE][+-]?\d+)?%?|inf|Infinity)$"
_MAY_START_FORMULA = np.isin(np.arange(256), list(b"=+@- \t\r\n"))
_ESCAPED = re.compile(rb'["\\\0-\x1f]')
_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode


def joined(*parts: pa.Array | str, between: str = "", nulls: str = "emit_null") -> pa.Array:
    """For each row, its texts and the fixed ones."""
    texts = [arrays.text(part) if isinstance(part, str) else part for part in (*parts, between)]
    return pc.binary_join_element_wise(*texts, null_handling=nulls)


def csv_rows(columns: Iterable[pa.Array], dialect: Dialect) -> str:
    *cells, last = (_as_csv(column, dialect) for column in columns)
    last = joined(last, dialect.newline, nulls="replace")
    return bytes_of(joined(*cells, last, between=dialect.separator, nulls="replace")).decode()


def json_rows(objects: list[bytes] | None, columns: dict[str, pa.Array], before: str, after: str) -> bytes:
    """An object a row. `objects` are those to add the columns to, if any."""
    parts = [part for key in columns for part in (f",{_encode(key).decode()}:", as_json(columns[key]))]
    if objects is None:
        return bytes_of(joined(before + "{" + parts[0][1:], *parts[1:], "}" + after))
    unclosed = pc.binary_slice(arrays.from_bytes(objects).view(pa.binary()), 0, -1).view(pa.string())
    return bytes_of(joined(before, unclosed, *parts, "}" + after))


def as_json(column: pa.Array) -> pa.Array:
    sort = column.type
    if pa.types.is_dictionary(sort):
        texts = as_json(column.dictionary).take(column.indices)
    elif isinstance(sort, pa.JsonType):
        texts = column.storage
    elif pa.types.is_integer(sort) or pa.types.is_boolean(sort):
        texts = column.cast(pa.string())
    elif arrays.is_list(sort):
        texts = joined("[", _items(column, as_json, ","), "]")
    elif arrays.is_text(sort) and not _ESCAPED.search(bytes_of(column := column.cast(pa.string()))):
        texts = joined('"', column, '"')
    else:
        texts = arrays.from_bytes(list(map(_encode, column.to_pylist())))
    return texts.fill_null(arrays.text("null"))


def plain(column: pa.Array) -> pa.Array:
    """Text as it is, words with spaces between them, and JSON where that would lose something."""
    sort = column.type
    if pa.types.is_dictionary(sort):
        return plain(column.dictionary).take(column.indices)
    if isinstance(sort, pa.JsonType):
        cells = zip(values_of(column), column.to_pylist(), strict=True)
        return arrays.from_texts([cell if isinstance(cell, str | None) else text for cell, text in cells])
    if arrays.is_list(sort) and arrays.is_text(getattr(sort.value_type, "value_type", sort.value_type)):
        if not column.values.null_count and b" " not in bytes_of(plain(column.values)):
            return _items(column, plain, " ")
    elif arrays.is_text(sort) or pa.types.is_primitive(sort) or pa.types.is_decimal(sort):
        return column.cast(pa.string())
    texts = pc.if_else(column.is_valid(), as_json(column), arrays.text(None))
    return plain(pa.ExtensionArray.from_storage(pa.json_(), texts))


def _as_csv(column: pa.Array, dialect: Dialect) -> pa.Array:
    """With an apostrophe before each cell that a spreadsheet would run, and quotes where they are needed."""
    if pa.types.is_dictionary(column.type):
        return _as_csv(column.dictionary, dialect).take(column.indices)
    cells = plain(column)
    if pa.types.is_primitive(column.type) or not (text := bytes_of(cells)):
        return cells
    offsets = arrays.text_buffers(cells)[0]
    firsts = np.frombuffer(text, np.uint8).take(offsets[:-1] - offsets[0], mode="clip")
    # A file that is replaced held these cells already, and must keep them as they were.
    if not dialect.replaces_input and _MAY_START_FORMULA.take(firsts).any():
        runs = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _NUMBER))
        cells = pc.if_else(runs, joined("'", cells), cells)
    if any(mark in text for mark in f'{dialect.separator[0]}"\r\n'.encode()):
        quoted = joined('"', pc.replace_substring(cells, '"', '""') if b'"' in text else cells, '"')
        cells = pc.if_else(pc.match_substring_regex(cells, f'[{dialect.separator[0]}"\r\n]'), quoted, cells)
    return cells


def _items(lists: pa.Array, worded: Callable[[pa.Array], pa.Array], between: str) -> pa.Array:
    lists = lists.cast(pa.large_list(lists.type.value_type))
    texts = pa.LargeListArray.from_arrays(lists.offsets, worded(lists.values))
    return pc.if_else(lists.is_valid(), pc.binary_join(texts, arrays.text(between)), arrays.text(None))


def bytes_of(texts: pa.Array) -> bytes:
    return bytes(arrays.text_buffers(texts)[1])
