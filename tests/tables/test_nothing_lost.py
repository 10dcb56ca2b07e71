"""Every row is answered or reported, what passes through is unchanged, and no file is spoiled."""

import csv
import datetime
import io
import json
import re
from unittest.mock import patch
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

import fansolve as fs
from fansolve.tables import sources
from support.tables import ADDED, KONG, WIN

H = "123456789m CCC PP"  # 27 points


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def workbook(*sheets, merged=None):
    with Workbook(data := io.BytesIO(), {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            if merged:
                sheet.merge_range(merged, "")
            for row, cells in enumerate(rows):
                for at, cell in enumerate(cells):
                    (sheet.write_string if isinstance(cell, str) else sheet.write)(row, at, cell)
    return data.getvalue()


AWKWARD = st.text("ab7 ,;\t|\"'\n\r\\é东{}[]", max_size=12) | st.sampled_from(
    ['"', "007", "NaN", str(2**53 + 1)]
)
HANDS = st.sampled_from([WIN, KONG, "123m"])
VALUES = st.recursive(
    AWKWARD | st.none() | st.booleans() | st.integers(-(2**70), 2**70) | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(AWKWARD, inner, max_size=2),
    max_leaves=3,
)
BLOCKS = st.sampled_from([1, 1 << 22])


def run(cli, tmp_path, name, data, block, output=None):
    """The output, or None if the run failed, named the place and changed nothing."""
    (tmp_path / name).write_bytes(data)
    with patch.object(sources, "BLOCK", block), patch.object(sources, "MOST_TITLE_LINES", 2):
        code, _, errors = cli("batch", name, "-o", output or name)
    if code == 2:
        assert re.search(r"(line|row|record) \d+", errors)
        assert (tmp_path / name).read_bytes() == data
        return None, errors
    return (tmp_path / (output or name)).read_bytes(), errors


@settings(max_examples=40)
@given(
    st.lists(st.tuples(AWKWARD, HANDS, AWKWARD), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\ufeff"]),
    BLOCKS,
)
def test_sound_csv_comes_back_in_its_dialect(cli, tmp_path, rows, separator, end, mark, block):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=csv.QUOTE_ALL).writerows(rows)
    header = mark + separator.join(["id", "hand", "note"])
    written, errors = run(cli, tmp_path, "in.csv", (header + end + text.getvalue()).encode(), block)
    if written is None:
        assert "opens a quote that would make one row" in errors
        return
    first, rest = written.decode().split(end, 1)
    assert first == separator.join([header, *ADDED])
    found = list(csv.reader(io.StringIO(rest, newline=""), delimiter=separator))
    assert [tuple(row[:3]) for row in found] == rows
    starts = [2 + at + len(re.findall("\r\n?|\n", " ".join(sum(rows[:at], ())))) for at in range(len(rows))]
    failed = [line for line, row in zip(starts, rows, strict=True) if row[1] == "123m"]
    assert list(map(int, re.findall(r"in.csv, line (\d+)", errors))) == failed


TYPED = st.text('ab "', max_size=4).filter(lambda cell: not re.fullmatch('"(?:[^"]|"")*" *', cell))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from([WIN, "123m"]), st.lists(TYPED, max_size=3)), max_size=5), BLOCKS)
def test_csv_as_typed_loses_no_row_and_no_character(cli, tmp_path, rows, block):
    lines = [",".join([hand, *cells]) for hand, cells in rows]
    written, errors = run(
        cli, tmp_path, "in.csv", "\n".join(["hand,a,b", *lines]).encode(), block, "out.jsonl"
    )
    if written is not None:
        found = list(map(json.loads, written.splitlines()))
        assert [row["hand"] for row in found] == [hand for hand, _ in rows]
        for number, (row, (_, cells)) in enumerate(zip(found, rows, strict=True), 2):
            assert bool(row["error"]) == (f"line {number}: " in errors)
            assert row["error"] or [row["a"] or "", row["b"] or ""] == cells[:2] or len(cells) > 2


@settings(max_examples=40)
@given(
    st.lists(
        st.fixed_dictionaries({"hand": HANDS}, optional={"id": VALUES, 'a"\n': VALUES}),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["in.json", "in.jsonl"]),
    BLOCKS,
)
def test_json_comes_back_as_it_was(cli, tmp_path, rows, name, block):
    text = json.dumps(rows, indent=1) if name == "in.json" else "\r\n".join(map(json.dumps, rows))
    written, _ = run(cli, tmp_path, name, text.encode(), block)
    found = json.loads(written) if name == "in.json" else list(map(json.loads, written.splitlines()))
    assert json.dumps([{key: row[key] for key in row if key not in ADDED} for row in found]) == json.dumps(
        rows
    )


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.none() | st.integers(-(2**63), 2**63 - 1), HANDS, AWKWARD), min_size=1, max_size=4)
)
def test_parquet_comes_back_as_it_was(cli, tmp_path, rows):
    table = pa.table(list(zip(*rows, strict=True)), ["id", "hand", "note"])
    pq.write_table(table, data := io.BytesIO())
    written, _ = run(cli, tmp_path, "in.parquet", data.getvalue(), 1)
    assert pq.read_table(io.BytesIO(written)).select([0, 1, 2]) == table


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            HANDS, AWKWARD.filter(bool) | st.booleans() | st.integers(-(10**14), 10**14) | st.just(2.5)
        ),
        max_size=4,
    )
)
def test_a_workbooks_cells_come_back(cli, tmp_path, rows):
    written, _ = run(cli, tmp_path, "in.xlsx", workbook([["hand", "note"], *rows]), 1, "out.json")
    assert [(row["hand"], row["note"]) for row in json.loads(written)] == rows


TITLED = f"Spring league;;\nFees paid: 120,50;;\ntable;Hand;fee\n07;{H};2,50\n"


def test_replacing_the_input_keeps_its_titles_and_dialect(cli, tmp_path):
    written, _ = run(cli, tmp_path, "in.csv", TITLED.encode(), 1)
    assert [
        new[: len(old)] for old, new in zip(TITLED.split("\n"), written.decode().split("\n"), strict=True)
    ] == TITLED.split("\n")
    (tmp_path / "in.csv").write_text(TITLED)
    _, output, errors = cli("batch", "in.csv")
    assert output.startswith("table;Hand;fee;points;")
    assert "left out, above the header: lines 1 to 2" in errors
    assert cli("batch", "in.csv", "--to", "csv")[1].startswith("table,Hand,fee,points,")


def test_the_output_has_the_inputs_encoding(cli, tmp_path):
    (tmp_path / "in.csv").write_bytes(f"名,hand,seat\r\n王,{H},南\r\n".encode("gb18030"))
    assert cli("batch", "in.csv", "-o", "out.csv", "--encoding", "gb18030")[0] == 0
    assert f"error\r\n王,{H},南,27," in (tmp_path / "out.csv").read_bytes().decode("gb18030")


BROKEN = f'{{"id":1,"hand":"{H}"}}\n{{"id":2,"note":"{"long note " * 30}","hand":"{H}",}}\n'


@pytest.mark.parametrize(
    ("name", "content", "options", "words"),
    [
        ("in.jsonl", BROKEN, (), "line 2: this is not one whole JSON object"),
        ("in.csv", f"hand,seat\n{H},S\n{H}\n", (), "line 3: the row has 1 cell"),
        ("in.csv", TITLED, ("--to", "jsonl"), "not all of it would survive"),
        ("in.xlsx", workbook([["hand"], [H]]), (), "not all of it would survive"),
        ("in.csv", f'id,hand,note\n1,{H},"\n2,123m,"\n3,{H},x\n', (), "line 2 opens a quote"),
        ("in.csv", f'id,hand,note\n1,{H},"\n2,,"\n', (), "line 2 opens a quote"),
        ("in.csv", f'id,hand,note\n1,{H},"big\n' + f"2,{H},\n" * 499 + f'3,{H},5"\n', (), "down to line 502"),
        ("in.csv", f"1,{H},S\nid,hand,seat,note\n2,{H},W,x\n", (), "line 1 holds a hand"),
        ("in.csv", f'team,hand\n"Red" Dragons,{H}\n', (), "line 2 opens a quote"),
        ("in.csv", f'"Red" team,hand\nx,{H}\n', (), "line 1 opens a quote"),
        ("in.json", f'[\n{{"hand":"{H}"}}\n{{"hand":"{H}"}}]', (), "past line 3"),
        ("in.jsonl", f'{{"hand":"{H}"}}\n{{"a":{"[" * 50_000}{"]" * 50_000}}}', (), "line 2: this is not"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_input_is_not_replaced_unless_all_survives(cli, tmp_path, name, content, options, words):
    data = content if isinstance(content, bytes) else content.encode()
    (tmp_path / name).write_bytes(data)
    code, _, errors = cli("batch", name, "-o", name, *options)
    assert (code, words in errors) == (2, True), errors
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: data}


def test_rows_that_cannot_be_read_fail_and_keep_their_text(batch):
    code, rows, _ = batch(BROKEN, name="in.jsonl")
    assert (code, rows[1]["unread"], rows[1]["points"]) == (1, BROKEN.splitlines()[1], None)
    code, rows, errors = batch(f"hand,seat,by\n{H},S,self\n{H}\n")
    assert (code, [(row["hand"], row["points"]) for row in rows]) == (1, [(H, 29), (H, None)])
    assert "line 3: the row has 1 cell" in errors


@pytest.mark.parametrize(
    "command",
    [
        ("batch", "in.csv", "--rules", "r.toml", "-o", "r.toml"),
        ("batch", "in.csv", "--rules", "r.toml", "-o", "link.csv"),
        ("batch", "-o", "a.txt", "in.csv"),
        ("log", "-o", "a.txt", "b.txt"),
    ],
)
def test_rule_files_and_logs_are_not_overwritten(cli, tmp_path, command):
    assert cli("rules", "new", "r.toml")[0] == 0
    for name, text in {"in.csv": TITLED, "a.txt": fs.sample_log(1), "b.txt": fs.sample_log(1)}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link.csv").hardlink_to("r.toml")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cli(*command)[0] == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert [cli("batch", "in.csv", "-o", "out.txt")[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["in.jsonl", "in.json"])
@pytest.mark.parametrize(
    "note", ["1", '"12:30"', '{"a":{"a":1}}', r'"\u003a"', '1,"other":NaN', '1,"note":1']
)
@pytest.mark.parametrize("key", ['"seat"', r'"s\u0065at" '])
def test_a_record_that_gives_a_key_two_values_fails(batch, name, note, key):
    start = f'{{"hand":"{H}","seat":"S","note":'
    records = [f"{start}{note}}}", f'{start}1,{key}:"W"}}']
    code, rows, errors = batch(
        f"[{','.join(records)}]" if name == "in.json" else "\n".join(records), name=name
    )
    assert (code, [row["points"] for row in rows]) == (1, [27, None])
    assert " 2: 'seat' is given twice, as 'S' and as 'W'" in errors


def test_numbers_in_json_stay_as_typed_in_every_format(cli, tmp_path):
    ids = ["9007199254740993", "1.50", "1", "NaN"]
    (tmp_path / "in.jsonl").write_text(
        "".join(f'{{"id":{n},"n":{at},"hand":"{H}"}}\n' for at, n in enumerate(ids))
    )
    assert re.findall('"id":(.*?),', cli("batch", "in.jsonl")[1]) == ids
    assert [line.split(",")[0] for line in cli("batch", "in.jsonl", "--to", "csv")[1].splitlines()] == [
        "id",
        *ids,
    ]
    cli("batch", "in.jsonl", "-o", "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet")
    assert (table["id"].to_pylist()[:3], table["n"].to_pylist()) == (ids[:3], [0, 1, 2, 3])


def test_records_with_the_first_ones_keys_and_more(batch):
    records = [{"hand": H, "n": 1}, {"n": 2, "hand": H}, {"hand": H, "n": 3, "flowers": 2}, {"hand": H}]
    for count in (2, 3, 4):
        rows = batch("\n".join(map(json.dumps, records[:count])), name="in.jsonl")[1]
        assert [row["points"] for row in rows] == [27, 27, 29, 27][:count]


def test_a_record_gets_no_key_of_anothers(batch):
    code, rows, _ = batch("".join(f'{{"hand":"{H}","key{at}":1}}\n' for at in range(50)), name="in.jsonl")
    assert (code, {len(row) for row in rows}) == (0, {2 + len(ADDED)})


def test_a_clubs_workbook(batch):
    day = datetime.date(2024, 2, 1)
    hands = [
        ["League"],
        [],
        ["day", "Hand", "Prevailing", "Seat", "Flowers"],
        [day, WIN, "西", "西", 2],
        [],
        [day, "x"],
        [day, WIN],
    ]
    code, rows, errors = batch(workbook([["Fees"]], hands, merged="C4:C7"), name="in.xlsx")
    assert [(row["day"], row["Prevailing"], row["points"]) for row in rows] == [
        ("2024-02-01", "西", fs.score(WIN, seat="W", prevailing="W", flowers=2).points),
        ("2024-02-01", "西", None),
        ("2024-02-01", "西", fs.score(WIN, prevailing="W").points),
    ]
    assert (code, "row 6: " in errors) == (1, True)
    assert "'Sheet1', 'Sheet2' each have hands" in batch(workbook(hands, hands), name="in.xlsx")[2]
    assert len(batch(workbook(hands, hands[:4]), "--sheet", "Sheet2", name="in.xlsx")[1]) == 1
    assert "each have hands" in batch(workbook(hands, [[H]]), name="in.xlsx")[2]
    (row,) = batch(workbook([["hand", "seat", "prevailing"], [H, "S"]], merged="B2:C2"), name="in.xlsx")[1]
    assert (row["seat"], row["prevailing"]) == ("S", "S")
    assert "row 1 holds a hand" in batch(workbook([[H], *hands]), name="in.xlsx")[2]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("in.csv", f",,Seat\nid,hand,\n1,{H},S\n", "'Seat' is above the header; move it down to line 2"),
        ("in.csv", f"hand,seat,prevailing\nhand,prevailing,seat\n{H},S,E\n", "line 2 is a second header"),
        ("in.csv", f"1,123m 45Xp 999s\nid,hand\n2,{H}\n", "line 1 holds a hand"),
        ("in.jsonl", f'{{"hand":"{H}","how":{{"seat":"S"}}}}', "'seat' is not read inside"),
        ("in.jsonl", f'{{"hand":"{H}","how":[{{"seat":"S"}}]}}', "'seat' is not read inside"),
        ("in.csv", f"hand,how\n{H},{{'seat': 'S'}}\n", "'seat' is not read inside"),
        ("in.csv", f"hand,Exposed\n{H},CCC\n", "melds are not read from 'Exposed'"),
        ("in.json", f'["{H}"]', "record 1: this is not one whole JSON object"),
    ],
)
def test_what_would_be_passed_over_is_refused(batch, name, content, words):
    code, _, errors = batch(content, name=name)
    assert (code, words in errors) == (2, True)


@pytest.mark.parametrize(
    ("cell", "recalculates", "points"),
    [
        ("><f>1+1</f><v>2</v>", True, 29),
        ("><f>1-1</f><v>0</v>", False, 27),
        (' t="str"><f>""</f><v></v>', False, 27),
        ("><f>1+1</f><v>0</v>", True, None),  # as XlsxWriter leaves it
        ("><f>1+1</f><v/>", True, None),  # and openpyxl
        (' t="str"><f t="shared" si="0"/>', False, None),
    ],
)
def test_a_formula_needs_a_saved_value(batch, cell, recalculates, points):
    sheets = [["Fees"], [7]], [["hand", "flowers"], [H, 7]]
    with ZipFile(io.BytesIO(workbook(*sheets))) as old, ZipFile(data := io.BytesIO(), "w") as new:
        for name in old.namelist():
            text = old.read(name).decode().replace('"B2"><v>7</v>', f'"B2"{cell}')
            text = text.replace('"A2"><v>7</v>', '"A2"><f>3+4</f>')  # that sheet is not read
            new.writestr(name, text if recalculates else text.replace(' fullCalcOnLoad="1"', ""))
    code, rows, errors = batch(data.getvalue(), name="in.xlsx")
    assert (code, [row["points"] for row in rows]) == ((0, [points]) if points else (2, []))
    assert ("cell B2 has no saved value" in errors) == (not points)


def test_a_header_that_is_only_repeated_fails_as_a_row(batch):
    assert [row["points"] for row in batch(f"hand,seat\n{H},S\n" * 2)[1]] == [27, None, 27]


def test_replacing_the_input_leaves_its_formulas_alone(cli, tmp_path):
    (path := tmp_path / "in.csv").write_text(f"fee,phone,hand\n=2*3,+31 (0)20,{H}\n")
    assert cli("batch", path, "-o", path)[0] == 0
    assert f"\n=2*3,+31 (0)20,{H}," in path.read_text()


@pytest.mark.parametrize("content", [b"Notes on the error\n", b"A hand, and its seat\n", b"PK\3\4 a letter"])
def test_a_document_is_not_taken_for_an_old_output(batch, tmp_path, content):
    (tmp_path / "mine").write_bytes(content)
    assert batch(f"hand\n{H}\n", "-o", "mine")[0] == 2
    assert (tmp_path / "mine").read_bytes() == content


def test_untitled_columns_get_names_where_they_need_them(batch):
    (row,) = batch(f"hand,,\n{H},a,b\n")[1]
    assert (row["column 2"], row["column 3"]) == ("a", "b")


def test_parquet_keeps_its_notes_when_a_column_is_renamed(cli, tmp_path):
    table = pa.Table.from_pandas(pd.DataFrame({"hand": [H], "points": ["many"]}, pd.Index(["a"], name="id")))
    pq.write_table(
        table.replace_schema_metadata(table.schema.metadata | {"by": "me"}), path := tmp_path / "t.parquet"
    )
    assert cli("batch", path, "-o", path)[0] == 0
    assert pq.read_schema(path).metadata[b"by"] == b"me"
    assert pd.read_parquet(path).loc["a", ["input_points", "points"]].tolist() == ["many", 27]


def test_infinity_in_json_is_a_number_in_parquet(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text("".join(f'{{"hand":"{H}","n":{n}}}\n' for n in ("-Infinity", 1.5)))
    cli("batch", tmp_path / "in.jsonl", "-o", tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet")["n"].to_pylist() == [float("-inf"), 1.5]


def test_a_workbooks_times_stay_times(cli, tmp_path):
    rows = [
        [H, datetime.date(2024, 1, 2), datetime.time(3, 4)],
        [H, datetime.datetime(2024, 1, 2, 3, 4), datetime.time(5, 6)],
    ]
    with Workbook(tmp_path / "in.xlsx", {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["hand", "start", "break"], *rows]):
            sheet.write_row(at, 0, row)
    assert cli("batch", tmp_path / "in.xlsx", "-o", tmp_path / "out.xlsx")[0] == 0
    written = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[:3] for row in written[1:]] == rows
