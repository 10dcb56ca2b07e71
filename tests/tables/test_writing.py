import csv
import datetime
import json
import os

import pyarrow as pa
import pytest
from python_calamine import CalamineWorkbook

from fansolve.tables.writing import table_writer
from support.tables import write_table

TABLE = pa.table({"a": [1]})


@pytest.mark.parametrize(("suffix", "separator"), [("csv", ","), ("tsv", "\t")])
def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path, suffix, separator):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", '=HYPERLINK("x","y")', "-cmd|' /C calc'!A0"]
    harmless = ["-5", "+3.5", "-1,5", "-1e-3", "-5%", "-", "007", "a=b", " x", 'a"b\nc', "'=1"]
    cells = pa.array(formulas + harmless)
    lists = pa.array([[cell.strip().split()[0]] for cell in formulas + harmless])
    path = tmp_path / f"out.{suffix}"
    write_table(
        pa.table(
            {"=title": cells, "shared": cells.dictionary_encode(), "list": lists, "n": [-1.5] * len(cells)}
        ),
        path,
    )
    with path.open(newline="") as file:
        header, *rows = csv.reader(file, delimiter=separator)
    assert header[0] == "'=title"
    wanted = [f"'{cell}" for cell in formulas] + harmless
    assert [row[0] for row in rows] == [row[1] for row in rows] == wanted
    assert rows[0][2:] == ["'=1+1", "-1.5"]


def test_text_in_a_workbook_stays_text(tmp_path):
    row = {
        "=a": "=1+1",
        "b": "http://example.org",
        "c": "007",
        "d": 2**60,
        "e": 2.5,
        "f": datetime.date(2024, 2, 1),
    }
    write_table(pa.Table.from_pylist([row]), tmp_path / "out.xlsx")
    written = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert dict(zip(*written, strict=True)) == {**row, "d": str(2**60)}


def test_json_lines_are_not_for_spreadsheets(tmp_path):
    write_table(pa.table({"a": ["=1"], "A": [float("nan")], "it's": [[1, 2]]}), tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {"a": "=1", "A": None, "it's": [1, 2]}


def test_other_types_in_csv(tmp_path):
    row = {
        "words": ["a", "b"],
        "phrases": ["a b"],
        "numbers": [2],
        "day": datetime.date(2024, 2, 1),
        "s": {"k": 1},
    }
    write_table(pa.Table.from_pylist([row]), tmp_path / "out.csv")
    rows = list(csv.reader((tmp_path / "out.csv").read_text().splitlines()))
    assert rows[1] == ["a b", '["a b"]', "[2]", "2024-02-01", '{"k":1}']


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "out.jsonl.gz"])
def test_an_interrupted_file_leaves_the_old_one(tmp_path, name):
    path = tmp_path / name
    path.write_text("old")

    def interrupted():
        with table_writer(path) as write:
            write(TABLE)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="modes and links")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    write_table(TABLE, link)
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("a\n1\n", 0o600)
