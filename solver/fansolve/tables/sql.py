"""The work that DuckDB does for us: it finds a file's separator, and reads and writes JSON."""

import json
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa

from fansolve.tables import arrays
from fansolve_models.errors import HandError


def separator_of(header: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "header.csv")
        path.write_text(header, "utf-8", errors="replace")
        options = "header = true, all_varchar = true, ignore_errors = true, comment = ''"
        return str(_query(f"SELECT Delimiter FROM sniff_csv({_literal(str(path))}, {options})")[0][0])


def json_lines(table: pa.Table) -> pa.Array:
    """Each row as an object and a line end."""
    # By number, since DuckDB ignores the case of names.
    pairs = ", ".join(
        f"{_literal(field.name)}, {_value(f'c{at}', field.type)}" for at, field in enumerate(table.schema)
    )
    columns = {f"c{at}": _stored(arrays.whole(column)) for at, column in enumerate(table.columns)}
    return _text(f"json_object({pairs}) || chr(10)", pa.table(columns))


def json_values(column: pa.Array) -> pa.Array:
    return _text("to_json(cell)", pa.table({"cell": column}))


def json_as_text(column: pa.Array) -> pa.Array:
    """JSON as it is, but a string without its quotes."""
    return _text("cell ->> '$'", pa.table({"cell": column}))


_OBJECT = "CASE WHEN json_valid(text) AND starts_with(text, '{') THEN text END"
_LONG = r"regexp_matches(text, '[:,[]\s*-?\d{19}')"


def json_examples(lines: pa.Table) -> pa.Table:
    """The first `line` of each structure, and its `text`. Finding their common type takes far less memory."""
    query = f"""SELECT arg_min(text, line) AS text, min(line) AS line FROM rows
        GROUP BY json_structure({_OBJECT}), {_LONG} ORDER BY 2"""
    return _query(query, lines).cast(lines.schema)


def json_structure(lines: pa.Table) -> tuple[dict[str, Any], bool]:
    """The keys and types of the objects in the column `text`, and whether a number may pass 63 bits."""
    query = f"SELECT json_group_structure(({_OBJECT})::JSON), bool_or({_LONG}) FROM rows"
    structure, is_long = _query(query, lines.combine_chunks())
    found = json.loads(structure[0].as_py() or "null")
    return found if isinstance(found, dict) else {}, bool(is_long[0].as_py())


def json_columns(lines: pa.Table, structure: dict[str, Any]) -> pa.Array:
    """A struct for each line, or null where the line is no object."""
    cells = f"json_transform({_OBJECT}, {_literal(json.dumps(structure))})"
    return arrays.whole(_query(f"SELECT {cells} FROM rows", lines)[0])


def _stored(column: pa.Array) -> pa.Array:
    return column.storage if isinstance(column.type, pa.JsonType) else arrays.spread(column)


def _value(name: str, sort: pa.DataType) -> str:
    if pa.types.is_floating(sort):
        return f"CASE WHEN isfinite({name}) THEN {name} END"  # JSON has no NaN
    return f"{name}::JSON" if isinstance(sort, pa.JsonType) else name


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _text(expression: str, rows: pa.Table) -> pa.Array:
    return arrays.whole(_query(f"SELECT ({expression})::VARCHAR FROM rows", rows)[0])


def _query(query: str, rows: pa.Table | None = None) -> pa.Table:
    import duckdb

    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 2}) as connection:
            connection.execute("SET enable_progress_bar = false")
            if rows is not None:
                connection.register("rows", rows)
            return connection.sql(query).to_arrow_table()
    except duckdb.Error as error:
        raise HandError(f"the table cannot be converted: {str(error).splitlines()[0]}") from None
