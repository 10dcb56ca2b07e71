"""Rows for the bulk calls, and what the single calls say of them."""

from itertools import islice

import pandas as pd
import polars as pl
import pyarrow as pa

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve
from fansolve.tables.writing import table_writer

WIN = "[CCC] 12356789p WW 7p"  # 9 points
KONG = "[7777s,1] 123456789m EE"  # 19 points
READY = "234m 456p 345s 88s 67m"
ADDED = ["points", "basic", "legal", "fans", "error"]
LIBRARIES = {"pandas": pd.DataFrame, "polars": pl.DataFrame, "arrow": pa.table}


def wins(count, rules="mcr"):
    return list(islice(Sampler(resolve(rules)[0], 5), count))


def write_table(table, path):
    with table_writer(path) as write:
        write(table)


def rows_of(table):
    """Plain rows, whatever the library, with None for a null and lists for lists."""
    if isinstance(table, pd.DataFrame):
        return [{name: _plain(cell) for name, cell in row.items()} for row in table.to_dict("records")]
    return table.to_dicts() if isinstance(table, pl.DataFrame) else table.to_pylist()


def _plain(cell):
    return list(cell) if isinstance(cell, tuple) else None if pd.isna(cell) is True else cell


def answers(table):
    return [{name: row[name] for name in ADDED} for row in rows_of(table)]


def expected(hand, **arguments):
    try:
        result = fs.score(hand, **arguments)
    except (fs.HandError, fs.RulesError) as error:
        return {"points": None, "basic": None, "legal": None, "fans": [], "error": str(error)}
    fans = [fan.key for fan in result.fans for _ in range(fan.times)]
    return {
        "points": result.points,
        "basic": result.basic,
        "legal": result.legal,
        "fans": fans,
        "error": None,
    }
