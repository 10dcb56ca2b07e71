"""Files and folders as people keep them, and `fansolve log`."""

import gzip
import io
import json
import zipfile

import pandas as pd
import pytest

import fansolve as fs
from fansolve.games.logs import call, files
from support.logs import BUSY, as_json, entries

TWO = f"{BUSY}\n{BUSY.replace('m1', 'm2')}"
VARIANTS = {
    "CRLF": TWO.replace("\n", "\r\n"),
    "CR": TWO.replace("\n", "\r"),
    "byte-order marks of joined files": TWO.replace("Match", "\ufeffMatch"),
    "no last line feed": TWO.rstrip(),
    "no blank line": TWO.replace("\n\n", "\n"),
    "blank lines": TWO.replace("\n", "\n\n"),
    "tabs and spaces": TWO.replace(" ", " \t").replace("\n", "  \n "),
    "no-break spaces": TWO.replace(" ", "\xa0"),
    "upper case": TWO.upper().replace(" M", " m"),
    "a title": f"Player statistics, May\n\n{TWO}\nThe end\n",
    "Chinese Windows": TWO.encode("gbk"),
    "lost fan names": TWO.encode("ascii", "replace"),
}


def rows(table):
    return table.drop(columns=["file", "line"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variations_give_the_clean_result(saved, variant):
    assert rows(fs.read_log(saved(VARIANTS[variant]), strict=True)).equals(rows(fs.read_log(saved(TWO))))


def test_utf_16_asks_for_its_encoding(saved):
    path = saved(TWO.encode("utf-16"))
    with pytest.raises(fs.HandError, match="name its encoding"):
        fs.read_log(path)
    assert len(fs.read_log(path, encoding="utf-16")) == 2


def test_a_folder_is_read_in_order_with_those_below_it(saved):
    saved(as_json(entries(BUSY)), "b/c.JSON")
    saved(gzip.compress(TWO.encode()), "d.txt.gz")
    saved(json.dumps({"status": "finished", "logs": entries(BUSY)}, indent=1), "e_lite.json")
    saved(json.dumps([entries(BUSY), {"_id": "x", "logs": entries(BUSY)}]), "f.json")
    for other in ("README.md", "._a.txt", ".git/g.txt"):
        saved("not a log", other)
    folder = saved(BUSY, "a.txt").parent
    table = fs.read_log(folder, strict=True)
    assert list(table.match) == ["m1", "c", "m1", "m2", "e_lite", "f-1", "x"]
    assert table.hand.nunique() == 1
    assert list(fs.read_log(folder.glob("*.txt.gz")).match) == ["m1", "m2"]


def test_links_are_followed_and_each_file_counts_once(saved, tmp_path):
    first = saved(BUSY, "logs/a.txt")
    saved(BUSY.replace("m1", "m2"), "elsewhere/b.txt")
    (tmp_path / "logs/more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "logs/again").symlink_to(tmp_path / "logs")
    assert list(fs.read_log([first.parent, first], strict=True).match) == ["m1", "m2"]


def test_an_archive_in_a_folder_is_reported(saved):
    saved(b"PK\3\4", "more.zip")
    with pytest.warns(fs.DamagedLogWarning, match="more.zip: this is a zip archive"):
        assert len(fs.read_log(saved(BUSY, "a.txt").parent)) == 1


def test_a_file_that_cannot_be_read_does_not_stop_a_folder(saved):
    saved("", "a.txt")
    saved("not gzip", "b.txt.gz")
    with pytest.warns(
        fs.DamagedLogWarning, match="(?s)a.txt: the file is empty.*b.txt.gz: the file cannot be"
    ):
        assert len(fs.read_log(saved(BUSY, "c.txt").parent)) == 1


def test_what_is_no_log_is_refused(saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", BUSY)
    refusals = [
        (saved("notes", "empty/README.md").parent, "holds no log"),
        (tmp_path, "unpack it first"),
        (tmp_path / "none.txt", "there is no file or folder"),
        (tmp_path / "a.zip", "unpack it first"),
        (saved("hand\n123m\n", "a.csv"), "not a Botzone log"),
        (None, "named by the path"),
        ([], "is empty"),
    ]
    for path, message in refusals:
        with pytest.raises(fs.HandError, match=message):
            fs.read_log(path)
    with pytest.raises(fs.HandError, match="no text encoding 'hex'"):
        fs.read_log(saved(BUSY), encoding="hex")


@pytest.mark.parametrize("turns", [False, True])
def test_blocks_and_batches_may_end_anywhere(saved, monkeypatch, turns):
    path = saved(TWO * 3)
    whole = fs.read_log(path, turns=turns)
    monkeypatch.setattr(files, "_BLOCK", 101)
    monkeypatch.setattr(call, "_BATCH_ROWS", 1)
    assert fs.read_log(path, turns=turns).equals(whole)


def test_the_command_scores_as_the_judge_does(cli, saved):
    code, output, errors = cli("log", saved(TWO))
    assert (code, list(pd.read_csv(io.StringIO(output)).points)) == (0, [19, 19])
    assert errors == "fansolve: 2 matches (2 won); 2 of 2 totals under guobiao equal the judge's\n"


def test_the_command_reports_damage_and_writes_the_rest(cli, saved, tmp_path):
    path = saved(TWO.replace("Wind 0", "Wind 9", 1))
    code, _, errors = cli("log", path, "--turns", "-o", tmp_path / "turns.parquet")
    assert code == 1
    assert errors.startswith(f"{path}, line 2: match m1: ")
    assert set(pd.read_parquet(tmp_path / "turns.parquet").match) == {"m2"}


def test_an_id_that_looks_like_a_formula_stays_text(cli, saved):
    assert ",'=1+1," in cli("log", saved(BUSY.replace("m1", "=1+1")))[1]


def test_the_command_never_replaces_a_log_or_a_table_in_vain(cli, saved):
    log, table = saved(TWO), saved("old", "wins.csv")
    assert cli("log", log.parent, "-o", log)[0] == 2
    assert cli("log", log, "--rules", "nope", "-o", table)[0] == 2
    assert cli("log", saved("hello", "other.txt"), "-o", table)[0] == 2
    assert (log.read_text("utf-8"), table.read_text()) == (TWO, "old")


def test_an_empty_json_lines_file_is_refused(saved):
    with pytest.raises(fs.HandError, match="the file is empty"):
        fs.read_log(saved("\n", "a.jsonl"))
