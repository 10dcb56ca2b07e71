"""The kinds of table that users hold. Each lends its columns as Arrow's, and takes the answers back."""

import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays
from fansolve.tables.columns import Column, values_of
from fansolve.tables.gathering import Gathered
from fansolve.tables.question import Answers
from fansolve_models.errors import HandError


def frame_of(table: Any, hand: Any) -> Any:
    """`hand` is the title that hands get if they come with none."""
    if hasattr(table, "to_frame") and not hasattr(table, "map_partitions"):
        table = table.to_frame(name=hand)
    if isinstance(table, getattr(sys.modules.get("polars"), "DataFrame", ())):
        return Polars(table)
    if isinstance(table, pa.Array | pa.ChunkedArray):
        table = pa.table({hand: table})
    if isinstance(table, pa.Table | pa.RecordBatch):
        return Arrow(table)
    import pandas as pd  # only now: it is slow to load, and `fansolve log` passes Arrow

    if isinstance(table, pd.DataFrame):
        return Pandas(table)
    if hasattr(table, "map_partitions") or hasattr(table, "map_batches"):
        raise HandError("this table is lazy: collect it first, or with Dask use map_partitions")
    if hasattr(table, "__arrow_c_stream__"):
        return Arrow(pa.table(table))
    if isinstance(table, np.ndarray):
        table = {name: table[name] for name in table.dtype.names} if table.dtype.names else {hand: table}
    if isinstance(table, Mapping):
        if table and all(isinstance(cells, Mapping) for cells in table.values()):
            return Pandas(pd.DataFrame(table))  # as DataFrame.to_dict gives it
        return _of_columns(table)
    if isinstance(table, str | bytes) or not isinstance(table, Iterable):
        raise HandError(f"a table or a list of hands is needed, not {table!r:.40}; read a file first")
    rows = list(table)
    if rows and hasattr(rows[0], "columns"):
        raise HandError("these are several tables, not rows; join them first, or ask for each in turn")
    if rows and hasattr(rows[0], "_asdict"):
        rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if not any(issubclass(sort, Mapping) for sort in set(map(type, rows))):
        return _of_columns({hand: rows})
    gathered = Gathered()
    for row in rows:
        gathered.add(row if isinstance(row, dict) else dict(row) if isinstance(row, Mapping) else {hand: row})
    return _of_columns({title: gathered.column(title, None) for title in gathered.cells})


class Arrow:
    def __init__(self, table: Any, shared: bool = False) -> None:
        """With `shared`, rows that have the same list share it, which only our own writers expect."""
        self.table, self.titles, self.shared = table, table.schema.names, shared

    def column(self, at: int, stop: int | None = None) -> Column:
        column = arrays.usable(self.table.column(at)[:stop])
        return values_of(column) if isinstance(column.type, pa.JsonType) else column

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        """A new table: these columns under these titles, and then the answers."""
        added = [answer if self.shared else arrays.spread(answer) for answer in answers.values()]
        notes = self.table.schema.metadata
        if titles != self.titles and b"pandas" in (notes or ()):
            notes |= {
                b"pandas": _renamed_notes(notes[b"pandas"], dict(zip(self.titles, titles, strict=True)))
            }
        return self.table.from_arrays([*self.table.columns, *added], [*titles, *answers], metadata=notes)


def _renamed_notes(text: bytes, new: dict[str, str]) -> str:
    """What pandas noted of a column would otherwise be taken to describe the added one of that name."""
    notes = json.loads(text)
    for column in notes["columns"]:
        if (title := new.get(column.get("field_name"))) != column.get("field_name") and title:
            column["name"] = column["field_name"] = title
    notes["index_columns"] = [new.get(it, it) if isinstance(it, str) else it for it in notes["index_columns"]]
    return json.dumps(notes)


class Polars(Arrow):
    def __init__(self, table: Any) -> None:
        self.table, self.titles = table, table.columns

    def column(self, at: int, stop: int | None = None) -> Column:
        import polars as pl

        series = self.table.to_series(at)[:stop]
        if series.dtype == pl.Object:
            return list(series)
        return arrays.usable(series.to_arrow(compat_level=pl.CompatLevel.newest()))

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        import polars as pl

        added = []
        for name, answer in answers.items():
            if arrays.shares_lists(answer):
                added.append(pl.Series(name, answer.dictionary).gather(pl.Series(answer.indices)))
            elif answer.null_count == len(answer):
                added.append(pl.Series(name, answer[:0]).clear(len(answer)))
            else:
                added.append(pl.Series(name, answer))
        return self.table.rename(dict(zip(self.titles, titles, strict=True))).hstack(added)


class Pandas:
    """The index's named levels and the `matrices` are read as columns are, but do not become columns."""

    def __init__(self, table: Any, matrices: Mapping[Any, Any] = {}) -> None:
        levels = [name for name in table.index.names if name is not None and name not in table.columns]
        self.table, self.beside = table, [*map(table.index.get_level_values, levels), *matrices.values()]
        self.titles = [*table.columns, *levels, *matrices]

    def column(self, at: int, stop: int | None = None) -> Column:
        width = self.table.shape[1]
        return column_of(self.table.iloc[:stop, at] if at < width else self.beside[at - width][:stop])

    def extended(self, titles: list[Any], answers: Answers) -> Any:
        import pandas as pd

        table = self.table.copy(deep=False)
        if titles != self.titles:
            table.columns = titles[: table.shape[1]]
        for name, answer in answers.items():
            table[name] = pd.Series(_for_pandas(answer), table.index, copy=False)
        return table

    def described(self, titles: list[Any], answers: Answers) -> Any:
        """The same, but with a list's type where pandas would only say `object`."""
        import pandas as pd

        lists = {
            name: pd.ArrowDtype(_plain(it.type)) for name, it in answers.items() if arrays.shares_lists(it)
        }
        return self.extended(titles, answers).astype(lists)


def _plain(sort: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(sort):
        return _plain(sort.value_type)
    return pa.list_(_plain(sort.value_type)) if arrays.is_list(sort) else sort


def _of_columns(given: Mapping[Any, Any]) -> Pandas:
    import pandas as pd

    sizes = [len(cells) for cells in given.values() if not np.isscalar(cells) and cells is not None]
    if len(sizes) < len(given) or len(set(sizes)) > 1:
        raise HandError(f"columns must be lists or arrays of one length, not {given!r:.120}")
    matrices = {title: np.asarray(cells) for title, cells in given.items() if getattr(cells, "ndim", 1) > 1}
    flat = {title: _series(cells) for title, cells in given.items() if title not in matrices}
    return Pandas(pd.DataFrame(flat, pd.RangeIndex(max(sizes, default=0)), copy=False), matrices)


def _series(cells: Any) -> Any:
    import pandas as pd

    if isinstance(cells, np.ndarray):
        return cells
    values = list(cells)
    sorts = set(map(type, values))
    # pandas would make floats of whole numbers with a gap, and so spoil long ids.
    if values and (sorts <= {str, type(None)} or len(sorts) == 1):
        with suppress(UnicodeError):
            return pd.Series(values)
    return pd.Series(values, dtype=object)


def column_of(cells: Any) -> Column:
    """From an array or a series of any library's."""
    import pandas as pd

    if getattr(cells, "ndim", 1) > 1:
        cells = np.asarray(cells)
        if cells.ndim > 2 or cells.dtype.kind not in "iuf" or not cells.shape[1]:
            return list(cells.tolist())
        return pa.FixedSizeListArray.from_arrays(arrays.from_numpy(cells.ravel()), cells.shape[1])
    is_object = str(getattr(cells, "dtype", "")) == "object"
    if not (is_object and pd.api.types.infer_dtype(cells).startswith("mixed-integer")):
        with suppress(pa.ArrowException, OverflowError, UnicodeError, TypeError):
            column = arrays.usable(pa.array(cells, from_pandas=True))
            # One cell of bytes would turn all the text beside it into bytes.
            if not pa.types.is_binary(column.type):
                return column
    return [None if cell is pd.NA else cell for cell in cells]


def _for_pandas(answer: pa.Array) -> Any:
    import pandas as pd

    if arrays.shares_lists(answer):
        return np.fromiter(_tuples(answer.dictionary), object).take(arrays.to_numpy(answer.indices))
    if not pa.types.is_primitive(answer.type):
        return pd.StringDtype("pyarrow").__from_arrow__(arrays.spread(answer))
    values, gaps = np.require(arrays.to_numpy(answer), requirements="W"), ~arrays.to_numpy(answer.is_valid())
    sorts = {"b": pd.arrays.BooleanArray, "i": pd.arrays.IntegerArray, "f": pd.arrays.FloatingArray}
    return sorts[values.dtype.kind](values, gaps)


def _tuples(column: pa.Array) -> Iterable[Any]:
    """pandas cannot read its own Arrow-backed lists back from Parquet, and tuples can be shared."""
    if arrays.is_list(column.type):
        items, ends = tuple(_tuples(column.values)), arrays.to_numpy(column.offsets).tolist()
        return map(items.__getitem__, map(slice, ends, ends[1:]))
    if pa.types.is_dictionary(column.type) and not column.null_count:
        return list(np.array(column.dictionary.to_pylist(), object).take(arrays.to_numpy(column.indices)))
    return list(column.to_pylist())
