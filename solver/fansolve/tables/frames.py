"""The kinds of table that users hold. Each lends its columns as Arrow's, and takes the answers back."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays
from fansolve.tables.columns import Column
from fansolve.tables.question import Answers
from fansolve_models.errors import HandError


class Frame(Protocol):
    titles: list[Any]

    def column(self, at: int) -> Column: ...

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        """A new table: these columns under these titles, and then the answers."""


def frame_of(table: Any, hand: object) -> Frame:
    """`hand` is the title that hands get if they come with none."""
    polars = sys.modules.get("polars")
    if polars and isinstance(table, polars.Series):
        table = table.to_frame(hand)
    if polars and isinstance(table, polars.DataFrame):
        return Polars(table)
    if isinstance(table, pa.Array | pa.ChunkedArray):
        table = pa.table({hand: table})
    if isinstance(table, pa.Table | pa.RecordBatch):
        return Arrow(table)
    import pandas as pd  # only now: it is slow to load, and `fansolve log` passes Arrow

    if isinstance(table, pd.Series):
        table = table.to_frame(hand)
    if isinstance(table, pd.DataFrame):
        return Pandas(table)
    if isinstance(table, np.ndarray):
        table = {name: table[name] for name in table.dtype.names} if table.dtype.names else {hand: table}
    if isinstance(table, Mapping):
        if table and all(isinstance(cells, Mapping) for cells in table.values()):
            return Pandas(pd.DataFrame(table))  # as DataFrame.to_dict gives it
        return Arrays(table)
    if hasattr(table, "map_partitions") or hasattr(table, "map_batches"):
        raise HandError(
            "this table is lazy: collect it first, or with Dask use map_partitions(fs.score_many)"
        )
    if isinstance(table, str | bytes) or not isinstance(table, Iterable):
        raise HandError(
            f"a table or a list of hands is needed, not {type(table).__name__}; "
            "read a file first, with read_log or pandas.read_csv"
        )
    rows = list(table)
    if rows and hasattr(rows[0], "_asdict"):
        rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if not any(issubclass(sort, Mapping) for sort in set(map(type, rows))):
        return Arrays({hand: rows})
    records = [row if isinstance(row, Mapping) else {hand: row} for row in rows]
    titles = dict.fromkeys(chain.from_iterable(records))
    return Arrays({title: [record.get(title) for record in records] for title in titles})


class Arrow:
    def __init__(self, table: pa.Table | pa.RecordBatch) -> None:
        self.table = table
        self.titles = table.column_names

    def column(self, at: int) -> Column:
        return arrays.whole(self.table.column(at))

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        table = self.table.rename_columns(titles).replace_schema_metadata(self.table.schema.metadata)
        for name, answer in answers.items():
            table = table.append_column(name, arrays.spread(answer))
        return table


class Polars:
    def __init__(self, table: Any) -> None:
        self.table = table
        self.titles = table.columns

    def column(self, at: int) -> Column:
        import polars as pl

        series = self.table.to_series(at)
        if series.dtype == pl.Object:
            return list(series)
        return arrays.whole(series.to_arrow(compat_level=pl.CompatLevel.newest()))

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        import polars as pl

        added = []
        for name, answer in answers.items():
            if pa.types.is_dictionary(answer.type):
                added.append(pl.Series(name, answer.dictionary).gather(pl.Series(answer.indices)))
            elif answer.null_count == len(answer):
                added.append(pl.Series(name, answer[:0]).clear(len(answer)))
            else:
                added.append(pl.Series(name, answer))
        return self.table.rename(dict(zip(self.titles, titles, strict=True))).hstack(added)


class Pandas:
    def __init__(self, table: Any) -> None:
        self.table = table
        self.titles = list(table.columns)

    def column(self, at: int) -> Column:
        return _column(self.table.iloc[:, at])

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        import pandas as pd

        table = self.table.copy(deep=False)
        if titles != self.titles:
            table.columns = titles
        for name, answer in answers.items():
            table[name] = pd.Series(_for_pandas(answer), table.index, copy=False)
        return table


class Arrays(Pandas):
    """Columns by title. Those with two dimensions are read, but have no place in the table given back."""

    def __init__(self, given: Mapping[Any, Any]) -> None:
        import pandas as pd

        sizes = {
            title: len(cells)
            for title, cells in given.items()
            if not np.isscalar(cells) and cells is not None
        }
        if len(sizes) < len(given) or len(set(sizes.values())) > 1:
            raise HandError(f"columns must be lists or arrays of one length, not {given!r:.120}")
        self.matrices = {title: cells for title, cells in given.items() if getattr(cells, "ndim", 1) > 1}
        flat = {title: _series(cells) for title, cells in given.items() if title not in self.matrices}
        super().__init__(pd.DataFrame(flat, pd.RangeIndex(max(sizes.values(), default=0)), copy=False))
        self.titles += self.matrices

    def column(self, at: int) -> Column:
        if self.titles[at] not in self.matrices:
            return super().column(at)
        matrix = np.asarray(self.matrices[self.titles[at]])
        if matrix.ndim > 2 or matrix.dtype.kind not in "iuf" or not matrix.shape[1]:
            return list(matrix.tolist())
        return pa.FixedSizeListArray.from_arrays(arrays.from_numpy(matrix.ravel()), matrix.shape[1])

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        return Pandas(self.table).extended(titles[: self.table.shape[1]], answers)


def _series(cells: Any) -> Any:
    import pandas as pd

    if isinstance(cells, np.ndarray):
        return cells
    values = list(cells)
    sorts = set(map(type, values))
    # pandas would make floats of whole numbers with a gap, and so spoil long ids.
    exact = sorts <= {str, type(None)} or len(sorts) == 1
    try:
        return pd.Series(values, dtype=None if exact and values else object)
    except UnicodeError:
        return pd.Series(values, dtype=object)


def _column(series: Any) -> Column:
    import pandas as pd

    if series.dtype != object or not pd.api.types.infer_dtype(series).startswith("mixed-integer"):
        with suppress(pa.ArrowException, OverflowError, UnicodeError, TypeError):
            column = arrays.whole(pa.array(series, from_pandas=True))
            # One cell of bytes would turn all the text beside it into bytes.
            if not pa.types.is_binary(column.type):
                return column
    return [None if cell is pd.NA else cell for cell in series.tolist()]


def _for_pandas(answer: pa.Array) -> Any:
    import pandas as pd

    if pa.types.is_dictionary(answer.type):
        return _tuples(answer.dictionary).take(arrays.to_numpy(answer.indices))
    if arrays.is_text(answer.type):
        return pd.StringDtype("pyarrow").__from_arrow__(answer)
    sort = pd.arrays.BooleanArray if pa.types.is_boolean(answer.type) else pd.arrays.IntegerArray
    return sort(arrays.to_numpy(answer).copy(), arrays.to_numpy(answer.is_null()).copy())


def _tuples(lists: pa.Array) -> arrays.Numbers:
    """pandas cannot read its own Arrow-backed lists back from Parquet, and tuples can be shared."""
    items = lists.values
    if pa.types.is_dictionary(items.type):
        words = np.array(items.dictionary.to_pylist(), object)
        values = tuple(words.take(arrays.to_numpy(items.indices)).tolist())
    else:
        values = tuple(items.to_pylist())
    ends = arrays.to_numpy(lists.offsets).tolist()
    return np.fromiter(map(values.__getitem__, map(slice, ends, ends[1:])), object, len(lists))
