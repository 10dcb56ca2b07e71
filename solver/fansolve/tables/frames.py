"""The kinds of table that users hold. Each lends its columns as Arrow's, and takes the answers back."""

import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays
from fansolve.tables.answers import Added
from fansolve.tables.columns import Column, values_of
from fansolve.tables.gathering import Gathered, grouped
from fansolve_models.errors import HandError
from fansolve_models.language import _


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
        raise HandError(_("this table is lazy: collect it first, or with Dask use map_partitions"))
    if hasattr(table, "__arrow_c_stream__"):
        return Arrow(pa.table(table))
    if isinstance(table, np.ndarray):
        table = {name: table[name] for name in table.dtype.names} if table.dtype.names else {hand: table}
    if isinstance(table, Mapping):
        if table and all(isinstance(cells, Mapping) for cells in table.values()):
            return Pandas(pd.DataFrame(table))  # as DataFrame.to_dict gives it
        return _of_columns(table)
    if isinstance(table, str | bytes) or not isinstance(table, Iterable):
        wanted = _("a table or a list of hands is needed, not {table!r:.40}; read a file first")
        raise HandError(wanted.format(table=table))
    rows = list(table)
    if rows and hasattr(rows[0], "columns"):
        raise HandError(_("these are several tables, not rows; join them first, or ask for each in turn"))
    if rows and hasattr(rows[0], "_asdict"):
        rows = [row._asdict() if hasattr(row, "_asdict") else row for row in rows]
    if not any(issubclass(sort, Mapping) for sort in set(map(type, rows))):
        return _of_columns({hand: rows})
    gathered = Gathered()
    for row in rows:
        gathered.add(row if isinstance(row, dict) else dict(row) if isinstance(row, Mapping) else {hand: row})
    return _of_columns({title: gathered.column(title, None) for title in gathered.cells})


class Arrow:
    def __init__(self, table: Any, shares_lists: bool = False) -> None:
        self.table, self.titles, self._shares_lists = table, table.schema.names, shares_lists

    def column(self, at: int, stop: int | None = None) -> Column:
        column = arrays.usable(self.table.column(at)[:stop])
        return values_of(column) if isinstance(column.type, pa.JsonType) else column

    def extended(self, titles: list[Any], added: dict[str, Added]) -> Any:
        """A new table: these columns under these titles, and then the answers."""
        notes = self.table.schema.metadata or {}
        # What pandas noted of a column would otherwise be taken to describe the added one of that name.
        for old, new in zip(self.titles, titles, strict=True):
            if old != new and b"pandas" in notes:
                notes[b"pandas"] = notes[b"pandas"].replace(*(json.dumps(it).encode() for it in (old, new)))
        cells = [*self.table.columns, *(each.spread(self._shares_lists) for each in added.values())]
        return self.table.from_arrays(cells, [*titles, *added], metadata=notes or None)


class Polars:
    def __init__(self, table: Any) -> None:
        self.table, self.titles = table, table.columns

    def column(self, at: int, stop: int | None = None) -> Column:
        import polars as pl

        series = self.table.to_series(at)[:stop]
        if series.dtype == pl.Object:
            return list(series)
        return arrays.usable(series.to_arrow(compat_level=pl.CompatLevel.newest()))

    def extended(self, titles: list[Any], added: dict[str, Added]) -> Any:
        import polars as pl

        cells = [
            pl.Series(name, values).gather(pl.Series(numbers)) for name, (values, numbers) in added.items()
        ]
        return self.table.rename(dict(zip(self.titles, titles, strict=True))).hstack(cells)


class Pandas:
    """The index's levels and the `matrices` are read as columns are, but do not become columns."""

    def __init__(self, table: Any, matrices: Mapping[Any, Any] = {}) -> None:
        levels = map(table.index.get_level_values, range(table.index.nlevels))
        read = [it for it in levels if it.name not in table.columns and (it.name or it.dtype.kind != "i")]
        self.table, self.beside = table, [*read, *matrices.values()]
        self.titles = [*table.columns, *(level.name for level in read), *matrices]

    def column(self, at: int, stop: int | None = None) -> Column:
        width = self.table.shape[1]
        return column_of(self.table.iloc[:stop, at] if at < width else self.beside[at - width][:stop])

    def extended(self, titles: list[Any], added: dict[str, Added]) -> Any:
        import pandas as pd

        table = self.table
        if titles != self.titles:
            table = table.set_axis(titles[: table.shape[1]], axis=1)
        answers = pd.DataFrame({name: _for_pandas(it) for name, it in added.items()}, table.index, copy=False)
        if more := table.columns.nlevels - 1:
            answers.columns = pd.MultiIndex.from_product([list(added), *[[""]] * more])
        return pd.concat([table, answers], axis=1).__finalize__(table)

    def described(self, titles: list[Any], added: dict[str, Added]) -> Any:
        """The same, but with a list's type where pandas would only say `object`."""
        import pandas as pd

        sorts = {name: it.values.type for name, it in added.items() if arrays.is_list(it.values.type)}
        return self.extended(titles, added).astype(
            {name: pd.ArrowDtype(_plain(sorts[name])) for name in sorts}
        )


def _plain(sort: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(sort):
        return _plain(sort.value_type)
    return pa.list_(_plain(sort.value_type)) if arrays.is_list(sort) else sort


def check_indexes(*columns: Any) -> None:
    """Columns are put side by side as they come, where pandas would match their rows by label."""
    indexes = [cells.index for cells in columns if hasattr(cells, "iloc")]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise HandError(_("the table and each series must have the same index; use reindex first"))


def _of_columns(given: Mapping[Any, Any]) -> Pandas:
    import pandas as pd

    sizes = [len(cells) for cells in given.values() if not np.isscalar(cells) and cells is not None]
    if len(sizes) < len(given) or len(set(sizes)) > 1:
        wanted = _("columns must be lists or arrays of one length, not {given!r:.120}")
        raise HandError(wanted.format(given=given))
    check_indexes(*given.values())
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


def _for_pandas(added: Added) -> Any:
    import pandas as pd

    values, numbers = added
    if arrays.is_list(values.type):
        return np.fromiter(_tuples(values), object, len(values)).take(numbers)
    if not pa.types.is_primitive(values.type):
        texts = Added(arrays.spread(values).cast(pa.large_string()), numbers)
        return pd.StringDtype("pyarrow").__from_arrow__(texts.spread())
    cells, gaps = (arrays.to_numpy(each).take(numbers) for each in (values, values.is_null()))
    sorts = {"b": pd.arrays.BooleanArray, "i": pd.arrays.IntegerArray, "f": pd.arrays.FloatingArray}
    return sorts[cells.dtype.kind](cells, gaps)


def _tuples(column: pa.Array) -> list[Any]:
    """pandas cannot read its own Arrow-backed lists back from Parquet, and tuples can be shared."""
    if not arrays.is_list(column.type):
        return values_of(column)
    items, places = column.values, np.arange(len(column.values))
    if pa.types.is_dictionary(items.type) and not items.null_count:
        items, places = items.dictionary, arrays.to_numpy(items.indices)
    return grouped(_tuples(items), places.astype("<i4").tobytes(), arrays.to_numpy(column.offsets).tobytes())
