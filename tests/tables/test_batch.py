import csv
import gzip
import io
import json
import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fansolve as fs
from support.tables import ADDED, KONG, READY, WIN, answers, expected, rows_of

CLEAN = f'id,hand,seat,last_of_wall\n007,{WIN},W,true\n12345678901234567890123,"{KONG}",E,false\n'
IDS = ["007", "12345678901234567890123"]
WANTED = [expected(WIN, seat="W", last_of_wall=True), expected(KONG)]


def added(rows):
    return [{name: row[name] for name in ADDED} for row in rows]


def separated(mark):
    return CLEAN.replace(",", mark).replace(f"7s{mark}1", "7s,1")


VARIATIONS = {
    "clean": CLEAN,
    "semicolons": separated(";").replace('"', ""),
    "tabs": separated("\t"),
    "quoted tabs": separated("\t").replace(
        "id\thand\tseat\tlast_of_wall", '"id"\t"hand"\t"seat"\t"last_of_wall"'
    ),
    "bars": separated("|"),
    "spaces after commas": separated(", "),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN[:-1],
    "header case": CLEAN.replace("hand,seat,last_of_wall", "HAND , Seat,Last of wall"),
    "words": CLEAN.replace(",W,true", ",west,YES").replace(",E,false", ",East,0"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "trailing separator": CLEAN.replace("true\n", "true,\n"),
    "title": 'Hands of the "spring, 2024\n\n' + CLEAN,
    "padded title": "Every hand;;;\n;;;\n" + separated(";"),
    "title with an open quote": 'Hand log,"spring\n' + CLEAN,
    "wrapped titles": CLEAN.replace("last_of_wall", '"last of\nwall"'),
    "Excel's separator line": "sep=;\n" + separated(";"),
}


@pytest.mark.parametrize("content", VARIATIONS.values(), ids=VARIATIONS)
def test_ordinary_variations_give_the_clean_result(batch, content):
    code, rows, errors = batch(content)
    assert (code, added(rows), errors) == (0, WANTED, "")
    assert [row["id"] for row in rows] == IDS


@pytest.mark.usefixtures("any_batch_size")
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_failed_rows_are_reported_by_their_line(batch, end):
    lines = [
        "A title",
        "",
        "hand,note",
        f'{WIN},"two',
        "",
        'more lines"',
        "",
        "123m,short",
        f"{KONG},unquoted",
    ]
    lines += [f"{WIN},", ",", 'x,"a', 'b"', ",no hand", f'{WIN},5" tiles']
    code, rows, errors = batch(end.join(lines))
    assert code == 1
    assert [row["points"] for row in rows] == [9, None, None, 9, None, None, 9]
    assert [row["note"] for row in rows[:3]] == [
        f"two{end}{end}more lines",
        "short",
        "1] 123456789m EE,unquoted",
    ]
    *reports, summary = errors.splitlines()
    failed = [row["error"] for row in rows if row["error"]]
    assert reports == [f"in.csv, line {n}: {error}" for n, error in zip((8, 9, 12, 14), failed, strict=True)]
    assert "has 3 cells, not the header's 2" in failed[1]
    assert summary == "fansolve: 7 rows, 4 failed"


def test_wrapped_cells_are_not_taken_for_rows(batch):
    note = f"should be\n{KONG}"
    code, rows, _ = batch(f'Title\n"my\nnote",hand,"your\nnote"\n"a\nb",{WIN},"{note}"\n,x,\n')
    assert [rows[0][title] for title in ("my\nnote", "your\nnote", "points")] == ["a\nb", note, 9]
    assert (code, len(rows)) == (1, 2)


@pytest.mark.parametrize("name", ["in.txt", "in.csv", "in"])
@pytest.mark.parametrize("header", ["", "Hand\n"])
def test_a_hand_a_line(batch, name, header):
    code, rows, errors = batch(f'{header}{KONG}\n\nnonsense\n"{KONG}"\n{WIN}', name=name)
    assert (code, added(rows)) == (1, [expected(hand) for hand in (KONG, "nonsense", KONG, WIN)])
    assert f"line {3 + bool(header)}: " in errors


@pytest.mark.usefixtures("any_batch_size")
def test_json_lines_keep_every_key_and_value(batch):
    records = [
        {
            "hand": WIN,
            "id": 10**25 + 1,
            "flowers": 1,
            "when": "2024-02-01T10:00:00",
            "net": -8,
            "of": {"a": 1},
        },
        {
            "hand": KONG,
            "id": 7,
            "flowers": [1, 3],
            "net": 24,
            "of": {"b": [None]},
            "late": "é",
            "last_of_wall": "yes",
        },
    ]
    text = f"\ufeff{json.dumps(records[0])}\r\n\r\n{{broken\r\n[1]\r\n{json.dumps(records[1])}"
    code, rows, errors = batch(text, name="in.jsonl")
    assert code == 1
    assert [
        {key: row[key] for key in record} for row, record in zip(rows[::3], records, strict=True)
    ] == records
    assert added(rows[::3]) == [expected(WIN, flowers=1), expected(KONG, flowers=(1, 3), last_of_wall=True)]
    assert "line 3: this is not one whole JSON object" in errors
    assert "line 4: " in errors


@pytest.mark.usefixtures("any_batch_size")
@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.jsonl", "a.json", "a.xlsx", "a.parquet", "a.csv.gz"])
def test_what_is_written_can_be_read_again(cli, tmp_path, name):
    (tmp_path / "in.csv").write_text(CLEAN)
    assert cli("batch", tmp_path / "in.csv", "-o", tmp_path / name)[0] == 0
    code, _, errors = cli("batch", tmp_path / name, "-o", tmp_path / "again.parquet")
    again = pq.read_table(tmp_path / "again.parquet")
    assert (code, answers(again), again["id"].to_pylist()) == (0, WANTED, IDS)
    assert [int(points) for points in again["input_points"].to_pylist()] == [row["points"] for row in WANTED]
    assert "points is kept as input_points" in errors


def test_parquet_keeps_its_types_and_index(cli, tmp_path):
    path = tmp_path / "in.parquet"
    table = pd.DataFrame(
        {"hand": [WIN, "x"], "day": pd.to_datetime(["2024-02-01", None]), "seat": pd.Categorical(["W", "E"])},
        ["a", "b"],
    )
    table.to_parquet(path)
    code, _, errors = cli("batch", path, "-o", path)
    assert (code, "row 2: " in errors) == (1, True)
    pd.testing.assert_frame_equal(pd.read_parquet(path)[table.columns], table)


@pytest.mark.parametrize("sort", ["csv", "jsonl", "lines", "parquet"])
def test_standard_input(cli, monkeypatch, sort):
    pq.write_table(pa.table({"hand": [WIN]}), parquet := io.BytesIO())
    data = {"csv": f"id;hand\n1;{WIN}", "jsonl": json.dumps({"hand": WIN}), "lines": WIN}
    piped = io.BufferedReader(io.BytesIO(data[sort].encode() if sort in data else parquet.getvalue()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    code, output, _ = cli("batch", "-", "--to", "csv", "--flowers", "2")
    assert (code, next(csv.DictReader(io.StringIO(output)))["points"]) == (0, "11")


def test_another_encoding_is_named(batch):
    data = f"hand,note\n{WIN},\n{WIN},Zoë\n".encode("cp1252")
    code, _, errors = batch(data)
    assert code == 2
    assert "in.csv: line 3 is not UTF-8" in errors
    assert batch(data, "--encoding", "cp1252")[1][1]["note"] == "Zoë"
    assert added(batch(CLEAN.encode("utf-16"), "--encoding", "utf-16")[1]) == WANTED


@pytest.mark.parametrize(
    ("name", "content", "options", "words"),
    [
        ("in.csv", "", (), "is empty"),
        ("in.csv", f"id,tiles\n1,{WIN}\n", (), "no column is named 'hand' among 'id', 'tiles'"),
        ("in.csv", f'hand,note\n{WIN},a\n{WIN},"b\n{WIN},c\n', (), "line 3 opens a quote"),
        ("in.csv", f'hand,club\n{WIN},A\n{WIN},"\n{WIN},"\n', (), "line 3 opens a quote that would make"),
        ("in.tsv", f'note\thand\n"big\t{KONG}\nx\ty\n5"\t{KONG}\n', (), "hands down to line 4"),
        ("in.csv", f'1,"{KONG}"\nid,hand\n2,{WIN}\n', (), "line 1 holds a hand, but is above the header"),
        ("in.csv", f'hand,"note\n{WIN},5"\n', (), "line 2 holds a hand"),
        ("in.txt", f"Mine\n{WIN}\nhand\n{WIN}\n", (), "line 2 holds a hand"),
        ("in.csv", CLEAN.encode("utf-16"), (), "--encoding"),
        ("in.csv", CLEAN, ("--encoding", "klingon"), "no text encoding 'klingon'"),
        ("in.csv", CLEAN, ("--seat", "Q"), "seat must be"),
        ("in.csv", CLEAN, ("--points", "8"), "--points does not apply to score"),
        ("in.txt", "1" * 2_000_000, (), "line 1 has over"),
        ("in.jsonl", "[1]", (), "line 1: this is not one whole JSON object"),
        ("in.jsonl", '{"tiles": 1}', (), "no column is named"),
        (
            "in.jsonl",
            '{"hand": "x", "Seat": "S"}\n{"seat": "W"}',
            (),
            "both give seat",
        ),
        ("in.parquet", CLEAN, (), "cannot be read as parquet"),
        ("in.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-9], (), "cannot be read"),
        ("in.txt", "Match 1\nWind 0\nPlayer 0 Deal W1 W2\n", (), "read it with fansolve log"),
        ("in.csv", CLEAN, ("-o", "out.csv.zip"), ".zip files are neither read nor written"),
        ("in.xlsx", "PK", (), "cannot be read as a workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_exits_2_and_leaves_the_old_output(batch, tmp_path, name, content, options, words):
    (tmp_path / "out.csv").write_text("old")
    code, _, errors = batch(content, *("-o", "out.csv") * ("-o" not in options), *options, name=name)
    assert code == 2
    assert words in errors
    assert (tmp_path / "out.csv").read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out.csv"}


def test_what_is_no_file_is_named(cli, tmp_path):
    assert "is a folder" in cli("batch", tmp_path)[2]
    assert "there is no file" in cli("batch", tmp_path / "gone.csv")[2]


def test_a_header_alone_gives_a_header(cli, tmp_path):
    (tmp_path / "in.tsv").write_text("hand\tseat\n")
    assert cli("batch", tmp_path / "in.tsv")[:2] == (0, "\t".join(["hand", "seat", *ADDED]) + "\n")


def test_a_terminal_gets_progress_and_only_the_first_failures(batch, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, rows, errors = batch("hand\n" + "x\n" * 30)
    assert len(rows) == 30
    assert (errors.count("in.csv, line"), errors.count("in the error column")) == (20, 1)
    assert " rows/s" in errors


@pytest.mark.parametrize("question", ["waits", "shanten", "distance"])
def test_the_other_questions(batch, question):
    code, rows, _ = batch(
        "\n".join(hands := [READY, "1258m 2399p 46s EEC", "123m"]), "--ask", question, "--seen", "5m"
    )
    assert (code, rows) == (1, rows_of(getattr(fs, f"{question}_many")(hands, seen="5m")))


@pytest.mark.parametrize(
    ("question", "option", "keywords"),
    [("discards", "--claims", {"claims": True}), ("advise", "--draws=1", {"draws": 1})],
)
def test_the_questions_about_fourteen_tiles(batch, question, option, keywords):
    hands = [f"{READY} E", "123m"]
    code, rows, _ = batch("\n".join(hands), "--ask", question, option, "--tiles", "botzone")
    assert (code, rows) == (1, rows_of(getattr(fs, f"{question}_many")(hands, tiles="botzone", **keywords)))
    assert rows[0]["discard"] == "F1"


def test_csv_is_scored_without_importing_pandas(tmp_path):
    (tmp_path / "in.csv").write_text(CLEAN + "=1,x,,\n")
    code = (
        "import sys; from fansolve.cli import main; main(['batch', 'in.csv']); print('pandas' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.endswith("\nFalse\n"), done.stderr
