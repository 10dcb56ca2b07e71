"""Every command's output in a terminal that is narrow and knows only ASCII, and in a closed pipe."""

import io
import os
import shlex
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from fansolve.cli.program import COMMANDS, main
from fansolve.show.text.layout import fitted, width, wrapped
from support.logs import BUSY

ROOM = 50
WIN = '"[234m][234p] 567m 56p 88s 7p"'
READY = '"234m 456p 345s 88s 67m"'
REPORTS = {
    "score": f"{WIN} --language zh",
    "explain": f"{WIN} --claim all_types",
    "splits": f"{WIN} --language zh",
    "loser": '"[CCC] 999p 234m SS 57s"',
    "settle": "--east 2 --south 46 --west 12 --north 192 --winner N",
    "waits": f"{READY} --language zh",
    "discards": '"[123m][456p][789s] 23s EE N" --points 0',
    "advise": '"[123m][456p][789s] 23s EE N" --draws 2',
    "sheet": "new game.json Ann Bo Cy Di",
    "shanten": READY,
    "distance": f"{READY} --language zh",
    "fan-distances": f"{READY} --language zh",
    "find": '--holding "[123m][456m][789m][EEE]" --winning 5p --by self --count 1 --language zh',
    "maximum": '--holding "[123m][456m][789m][EEE]" --winning 5p --by self --seat S --prevailing S',
    "minimum": '--holding "[123m][456m][789m][EEE]" --winning 5p --by self --seat S --prevailing S',
    "review": "games.txt --effort 0.05 --top 1",
    "pairs": "all_green",
    "census": '--tiles "123s F" --language zh',
    "fans": "",
    "rules": "show mcr",
    "convert": WIN,
}
DATA = {"batch": "hands.csv", "log": "games.txt", "draw": WIN}  # their lines are never folded
ENDING = [command for command in COMMANDS if command != "serve"]


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", str(ROOM))
    Path("hands.csv").write_text("hand,player\n[CCC] 12356789p WW 7p,小明\n", "utf-8")
    Path("games.txt").write_text(BUSY, "utf-8")


def run(command, stream):
    with redirect_stdout(stream):
        return main([command, *shlex.split({**REPORTS, **DATA}[command])])


@pytest.mark.parametrize("command", ENDING)
def test_a_narrow_ascii_terminal(command):
    with Terminal(io.BytesIO(), "ascii") as terminal:
        assert run(command, terminal) == 0
        lines = terminal.buffer.getvalue().splitlines()
    assert lines
    if command in REPORTS:
        assert [line for line in lines if len(line) > ROOM and b" " in line] == []


@pytest.mark.parametrize("command", ENDING)
def test_a_closed_pipe(command, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w", encoding="utf-8") as pipe:
        assert run(command, pipe) == 141
    assert "pipe" not in capsys.readouterr().err


def test_a_pipe_gets_whole_lines(cli):
    assert "the discarder pays 17, the other two 8 each" in cli("score", "[CCC] 12356789p WW 7p")[1]


def test_a_line_is_folded_under_the_cell_that_overflows():
    assert fitted("Total      7 points: not a legal win, 1 short", 35).splitlines() == [
        "Total      7 points: not a legal",
        "           win, 1 short",
    ]


def test_a_cell_with_too_little_room_moves_down_whole():
    assert fitted("  5m  self-draw  15  yes  All Chows 2, All Simples 2", 40).splitlines() == [
        "  5m  self-draw  15  yes",
        "      All Chows 2, All Simples 2",
    ]


@pytest.mark.parametrize("room", [1, 12, 30, 79])
def test_folding_loses_no_word(room):
    text = "  5m    4     discard    13      yes    三色三步高 6, 门前清 2, 平和 2\n\nRules      mcr"
    folded = fitted(text, room)
    assert folded.split() == text.split()
    assert all(width(line) <= room or len(line.split()) == 1 for line in folded.splitlines())


@pytest.mark.parametrize(
    ("stream", "arguments", "code", "message"),
    [
        ("stdout", f"score {WIN}", 2, "fansolve: standard output is closed\n"),
        ("stdout", "batch hands.csv", 2, "standard output is closed\n"),
        ("stdout", f"draw {WIN} -o hand.svg", 0, ""),
        ("stdin", "batch", 2, "standard input is closed\n"),
        ("stdin", "log -", 2, "standard input is closed\n"),
        ("stdin", f"score {WIN}", 0, ""),
        ("stderr", "score 123m", 2, ""),
    ],
)
def test_a_closed_stream_is_an_error_only_where_it_is_used(cli, stream, arguments, code, message):
    with patch(f"sys.{stream}", None):
        ended, output, errors = cli(*shlex.split(arguments))
    assert ended == code
    assert errors.endswith(message)
    assert "fansolve:" not in output


def test_chinese_is_folded_between_characters_and_no_line_opens_with_a_mark():
    text = "同一副牌不能再与别的牌组成相同的番种，所以123m只计一次。" * 3
    for room in range(12, 40):
        lines = wrapped(text, room, "  - ")
        assert "".join(line[4:] for line in lines) == text
        assert all(width(line) <= room and line[4] not in "，。23m" for line in lines)
