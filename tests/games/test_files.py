"""Files and folders as people keep them, and `fansolve log`."""

import gzip
import io
import json
import zipfile

import pandas as pd
import pytest

import fansolve as fs
from fansolve.games.logs import call, files, sources
from fansolve.games.logs.sources import LogBytes
from support.logs import BUSY, READY, another, as_json, entries, match

TWO = f"{BUSY}\n{another(1)}"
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
}


def rows(table):
    return table.drop(columns=["file", "line"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variations_give_the_clean_result(saved, variant):
    assert rows(fs.read_log(saved(VARIANTS[variant]), strict=True)).equals(rows(fs.read_log(saved(TWO))))


def test_lost_fan_names_cost_only_their_column(saved):
    lost, whole = (
        rows(fs.read_log(saved(text), strict=True)) for text in (TWO.encode("ascii", "replace"), TWO)
    )
    assert lost.judged_fans.isna().all()
    assert lost.drop(columns="judged_fans").equals(whole.drop(columns="judged_fans"))


def test_utf_16_asks_for_its_encoding(saved):
    path = saved(TWO.encode("utf-16"))
    with pytest.raises(fs.HandError, match="name its encoding"):
        fs.read_log(path)
    assert len(fs.read_log(path, encoding="utf-16")) == 2


def pack(*texts):
    """Botzone's bulk download."""
    return "".join(json.dumps({"_id": text.split()[1], "log": entries(text)}) + "\n" for text in texts)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_a_folder_is_read_in_order_with_those_below_it(saved):
    short = [match({0: READY}, "0 Draw 4p, 0 Hu 4p", wind=wind) for wind in range(4)]
    saved(as_json(entries(short[0])), "b/c.JSON")
    saved(gzip.compress(TWO.encode()), "d.txt.gz")
    saved(json.dumps({"status": "finished", "logs": entries(short[1])}, indent=1), "e_lite.json")
    saved(json.dumps([entries(short[2]), {"_id": "x", "logs": entries(short[3])}]), "f.json")
    for other in ("README.md", "._a.txt", ".git/g.txt"):
        saved("not a log", other)
    folder = saved(another(2), "a.txt").parent
    assert list(fs.read_log(folder, strict=True).match) == ["m3", "c", "m1", "m2", "e_lite", "f-1", "x"]
    assert list(fs.read_log(folder.glob("*.txt.gz")).match) == ["m1", "m2"]
    assert list(fs.read_log(f"{folder}/[ae]*").match) == ["m3", "e_lite"]
    assert list(fs.read_log(f"{folder}/**/*.JSON").match) == ["c"]


def test_a_match_counts_once_however_it_is_saved_and_keeps_its_names(cli, saved):
    dealt = BUSY.splitlines()[2]
    saved(BUSY.replace(dealt, "Player 0 Deal " + " ".join(dealt.split()[:2:-1])), "z.txt")
    saved(as_json(entries(BUSY)), "7_full_log.json")
    players = [{"name": "a"}, {"type": "bot", "bot": "b"}, "c", {"name": "d\x1b[2J"}]
    saved(json.dumps({"players": players, "logs": entries(BUSY)}), "7_lite.json")
    saved(json.dumps({"players": players, "status": "finished"}), "7_metadata.json")
    saved("Match logs of May\nEach is like this:\n", "notes.txt")
    folder = saved(f"For example:\n{BUSY[:300]}", "README.txt").parent
    turns = fs.read_log(folder, turns=True, strict=True)
    assert list(turns.player[:4]) == ["a", "b", "c", "d [2J"]
    assert (turns.attrs["matches"], turns.attrs["repeats"], len(turns.attrs["other_files"])) == (1, 2, 3)
    for named in ([folder], sorted(folder.iterdir())):
        code, output, errors = cli("log", *named)
        assert (code, output.count("\n")) == (0, 2)
        assert "2 repeats passed over; 3 files without a log passed over (7_metadata.json, README" in errors


def test_matches_that_differ_in_one_tile_or_one_claim_both_count(saved):
    scripts = ["0 Draw N, 0 Play 4p, 1 Hu 4p", "0 Draw N, 0 Play 4p, 2 Hu 4p", "0 Draw S, 0 Play 4p, 2 Hu 4p"]
    texts = [match({0: "4p NS", 1: READY, 2: READY.replace("WW", "EE")}, script) for script in scripts]
    assert len(fs.read_log(saved("".join(texts)), strict=True)) == 3


def test_forfeits_before_any_play_are_told_apart(saved):
    for name, seed in (("a", 1), ("b", 2), ("c", 2)):
        start = {"command": "request", "display": {"action": "INIT", "quan": 0, "srand": seed}}
        end = {"command": "finish", "display": {"action": "TLE", "player": 1}}
        folder = saved(as_json([{"output": start}, {"output": end}]), f"{name}.json").parent
    assert fs.read_log(folder).attrs.items() >= {"forfeited": 2, "repeats": 1}.items()


def test_packs_are_read_loose_in_an_archive_and_from_memory(saved):
    members = {"b/2.matches": pack(another(2)), "a.txt": TWO, "README.txt": "", "__MACOSX/._a.txt": "\0"}
    path = saved(zipped(members), "logs/all.zip")
    for source in (path, path.parent, LogBytes("all.zip", path.read_bytes())):
        table = fs.read_log(source, strict=True)
        assert list(table.match) == ["m1", "m2", "m3"]
        assert table.file[2].endswith("all.zip/b/2.matches")
    assert len(fs.read_log(saved(pack(BUSY, another(1)), "1.matches"), strict=True)) == 2
    assert len(fs.read_log(LogBytes("/no/such/*.gz", gzip.compress(TWO.encode())), strict=True)) == 2


def test_a_line_of_a_pack_that_holds_no_match_is_reported(saved):
    with pytest.warns(fs.DamagedLogWarning, match="line 1: this JSON holds no moves"):
        assert len(fs.read_log(saved('{"_id": "a"}\n' + pack(BUSY), "1.matches"))) == 1


def test_an_archive_that_unpacks_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(sources, "MOST_UNPACKED_IN_MEMORY", 100_000)
    blank, logs = "\n" * 1_000_000, TWO * 150
    for source in (
        saved(zipped({"a.txt": blank}), "a.zip"),
        LogBytes("a.zip", zipped({"a.txt": logs})),
        LogBytes("a.txt.gz", gzip.compress(logs.encode())),
    ):
        with pytest.raises(fs.HandError, match="unpacks to"):
            fs.read_log(source)
    assert len(fs.read_log(saved(zipped({"a.txt": logs}), "b.zip"))) == 2


def test_links_are_followed_and_each_file_counts_once(saved, tmp_path):
    first = saved(BUSY, "logs/a.txt")
    saved(another(1), "elsewhere/b.txt")
    (tmp_path / "logs/more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "logs/again").symlink_to(tmp_path / "logs")
    assert list(fs.read_log([first.parent, first], strict=True).match) == ["m1", "m2"]


def test_a_member_that_cannot_be_read_is_reported(saved):
    saved(zipped({"a.txt": BUSY}, zipfile.ZIP_BZIP2), "a.zip")
    saved(zipped({"a.txt": TWO}, zipfile.ZIP_STORED).replace(b"Match m2", b"Match m3"), "b.zip")
    folder = saved(zipped({"a.zip": "", "b.txt": another(3)}), "c.zip").parent
    with pytest.warns(fs.DamagedLogWarning, match="(?s)unusual compression.*CRC.*within an archive"):
        assert list(fs.read_log(folder).match) == ["m4"]


def test_a_file_that_cannot_be_read_does_not_stop_a_folder(saved):
    saved("", "a.txt")
    saved("not gzip", "b.txt.gz")
    with pytest.warns(
        fs.DamagedLogWarning, match="(?s)a.txt: the file is empty.*b.txt.gz: the file cannot be"
    ):
        assert len(fs.read_log(saved(BUSY, "c.txt").parent)) == 1


def test_what_is_no_log_is_refused(saved, tmp_path):
    refusals = [
        (saved("notes", "empty/README.md").parent, "holds no log"),
        (saved("notes", "notes/a.txt").parent, "not a Botzone log"),
        (saved("{}", "notes/b.json").parent, "none of the 2 files is a log"),
        (tmp_path / "*.log", "there is no file or folder"),
        (tmp_path / "none.txt", "there is no file or folder"),
        (saved(b"PK\3\4", "a.zip"), "not a zip file"),
        (saved(zipped({"a.txt": BUSY}), "a.dat"), "must end with .zip"),
        (saved(zipped({"a.png": ""}), "b.zip"), "the archive holds no log"),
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
    path = saved(TWO + TWO + another(2) + another(3))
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
    kept = [saved(BUSY, "a.txt"), saved(as_json(entries(BUSY)), "a.json"), saved(pack(BUSY), "a.jsonl")]
    kept.append(rules := saved('extends = "mcr"\n', "club.toml"))
    for path in kept:
        before = path.read_bytes()
        assert (cli("log", "-o", path, log, "--rules", rules)[0], path.read_bytes()) == (2, before)
    for name in ("again.json", "again.jsonl", "again.csv") * 2:
        assert cli("log", log, "-o", log.with_name(name))[0] == 0
    assert cli("log", log, "--rules", "nope", "-o", table)[0] == 2
    assert cli("log", saved("hello", "other.txt"), "-o", table)[0] == 2
    assert (log.read_text("utf-8"), table.read_text()) == (TWO, "old")


def test_an_empty_json_lines_file_is_refused(saved):
    with pytest.raises(fs.HandError, match="the file is empty"):
        fs.read_log(saved("\n", "a.jsonl"))
