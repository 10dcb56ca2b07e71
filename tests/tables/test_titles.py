"""Whatever looks like part of the situation is read or refused."""

import logging
from typing import get_args, get_type_hints

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fansolve as fs
from fansolve.tables import many
from fansolve.tables.asking import question_named
from fansolve.tables.keywords import Keywords
from fansolve.tables.unfinished import QUESTIONS
from support.tables import LIBRARIES, READY, WIN, answers, expected

ORDINARY = "player,hand,Self-drawn?,Seat (wind),Round,Flowers #\nPlayer 1,123456789m SSS PP,yes,S,S,2\n"


def test_ordinary_titles_are_refused_until_they_are_explained(batch):
    code, _, errors = batch(ORDINARY)
    assert code == 2
    assert "'Self-drawn?' like by, 'Seat (wind)' like seat, 'Round' like prevailing" in errors
    meanings = ["--read", "Self-drawn?=by", "--read", "Seat (wind)=seat"]
    assert batch(ORDINARY, *meanings, "--read", "Round=prevailing")[1][0]["points"] == 33
    assert batch(ORDINARY, *meanings, "--keep", "round")[1][0]["points"] == 31
    assert "no column is named 'Ronde'" in batch(ORDINARY, "--read", "Ronde=prevailing")[2]
    assert "no column can be read as 'wind'" in batch(ORDINARY, "--read", "Round=wind")[2]


@pytest.mark.parametrize(
    ("title", "cells", "name"),
    [
        ("prevaling", ["S", "S"], "prevailing"),
        ("Saet", ["S", "S"], "seat"),
        ("Rule", ["guobiao", None], "rules"),
        ("Prevailing wind", ["Ost", "Ost"], "prevailing"),
        ("Round", ["East 1", "South 4"], "prevailing"),
        ("Round", [0, 3], "prevailing"),
        ("Round", [1, 4], "prevailing"),
        ("Rd", [2, 2], "prevailing"),
        ("Position", [1, 4], "seat"),
        ("SD", ["y", "n"], "by"),
        ("sd", [1, 1], "by"),
        ("Z.M.", [True, False], "by"),
        ("PW", ["S", "S"], "seat or prevailing"),
        ("prev_w", [1, 2], "prevailing"),
        ("SW", [0, 3], "seat"),
        ("WT", ["7p", "W"], "winning"),
        ("Flwrs", [0, 2], "flowers"),
        ("F", [0, 2], "flowers"),
        ("LoW", ["x", None], "last_of_wall"),
        ("Round no.", ["E", "S"], "prevailing"),
        ("Deal", ["E1", "S4"], "seat"),
        ("Taken from", ["wall", "Ron"], "by"),
        ("Won by", ["ron", "ron"], "by"),
        ("Unnamed: 3", ["x", None], "by"),
        ("Vent", ["S", "S"], "seat"),
        ("Result", ["self", "self"], "by"),
        ("Format", ["guobiao", "guobiao"], "rules"),
        ("Notes", ["self-drawn", "discard"], "by"),
        ("Winds", ["S/S", "E/W"], "seat"),
        ("Platz", ["Süd", "Ost"], "seat"),
        ("Wind", ["F2", "F1"], "seat"),
        ("局", ["东一局", "南二局"], "seat or prevailing"),
        ("Player seat", ["S", "?"], "seat"),
        ("Dealer?", ["no", "no"], "seat"),
        ("Wind of round", [1, 4], "(seat|prevailing)"),
        ("Discarder", ["Bo", "self"], "by"),
        ("是否自摸", ["是", "否"], "by"),
        ("Self-drawn (y/n)", ["✓", None], "by"),
        ("Robbing the kong", ["y", "n"], "by"),
        ("花牌数", [1, 2], "flowers"),
        ("Winner", ["South", "South"], "seat"),
        ("Winner's seat", ["西", "西"], "seat"),
        ("Vent", ["E", "W"], "seat"),
        ("Result", ["tsumo", "discard"], "by"),
        ("isSelfDrawn", [0, 1], "by"),
        ("Robbed kong?", [None, "x"], "by"),
        ("No. of flowers", [0, 3], "flowers"),
        ("Last tile of wall", ["no", "yes"], "last_(of_wall|tile)"),
        ("Won on tile", ["7p", "W"], "winning"),
        ("kong replacement", [True, False], "replacement"),
    ],
)
def test_a_lookalike_is_refused_unless_it_is_kept(title, cells, name):
    table = pd.DataFrame({"hand": WIN, title: cells})
    with pytest.raises(fs.HandError, match=f"like {name}"):
        fs.score_many(table)
    assert answers(fs.score_many(table, read={title: None})) == [expected(WIN)] * 2


def test_other_columns_pass():
    table = {
        "hand": [WIN, WIN],
        "Round": [4, 5],
        "Position": [5, 12],
        "ID": [0, 1],
        "pid": [1, 2],
        "No.": [0, 1],
        "S": [0, 0],
        "TP": [4, 2],
        "melds": [1, 0],
        "players": [[{"seat": "E"}, {"seat": "S"}], None],
        "OK": ["y", "n"],
        "DQ": ["n", "n"],
        "y": [0, 1],
        "Team": ["North", "South"],
        "last name": ["West", "West"],
        "source": ["mcr", "mcr"],
        "Set": [1, 2],
        "East": [0, 0],
        "winner": ["Al", "Bo"],
        "event": [{"name": "Spring", "round": 2}, None],
        "loser": [{"seat": "S"}, {"seat": "W"}],
        "Season": [2024, 2025],
        "winnings": [8, -8],
        "won": [True, False],
        "window": [1, 2],
        "discarder": ["S", "W"],
        "offered_by": ["S", "W"],
        "paid": ["Y", "N"],
        "annotation": ["a", "b"],
        "followers": [120, 35],
        "entered by": ["AB", "CD"],
    }
    assert answers(fs.score_many(table)) == [expected(WIN)] * 2
    assert fs.score_many({"hand": [WIN], "round": [1]}, prevailing="W").error.isna().all()


@pytest.mark.parametrize(
    "more",
    [
        {"Table": [1, 1], "Round": [1, 2], "Deal": [3, 4]},
        {"Tbl": [1, 1], "Rd": [1, 1], "#": [0, 1]},
        {"Round no.": [1, 4], "round_id": [0, 3], "player_id": [0, 3], "is_winner": [0, 1]},
        {"Unnamed: 0": [0, 1], "wk": [1, 1], "self_play": [True, True]},
        {"Discarder": ["Ron", "Robin"], "Entered by": ["T", "F"], "Winner": ["E", "M"]},
        {"Initials": ["N", "S"], "Division": ["North", "South"]},
        {"VIP": ["yes", "no"], "False win": ["N", "N"], "Win checked": ["Y", "N"], "flag": [True, False]},
        {"drawn": ["5m", "N"], "best_move": ["S", "W"], "Tournament round": [1, 2]},
        {"Declared score": [8, 12], "Bonus points": [0, 2]},
    ],
)
def test_a_clubs_or_a_programs_own_columns_pass(more):
    assert answers(fs.score_many({"hand": [WIN, WIN], **more})) == [expected(WIN)] * 2


def test_the_rounds_of_a_session_may_be_winds():
    with pytest.raises(fs.HandError, match="'Round' like prevailing"):
        fs.score_many({"hand": [WIN], "Session": [1], "Table": [7], "Round": [2]})


@pytest.mark.parametrize("first", [None, "E"])
def test_a_column_is_judged_by_more_than_its_first_rows(first):
    with pytest.raises(fs.HandError, match="'Vent' like"):
        fs.score_many({"hand": [WIN] * 301, "Vent": [first] * 300 + ["S"]})


@pytest.mark.parametrize("ask", ["waits", "discards", "advise"])
def test_our_own_answers_are_no_situation(cli, tmp_path, ask):
    hands = [f"123456789m 123p {wind}" if ask == "waits" else f"{READY} {wind}" for wind in "SW"]
    (path := tmp_path / "in.csv").write_text("\n".join(["hand", *hands]))
    assert [cli("batch", path, "-o", path, "--ask", ask, "--jobs", "1")[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("make", [list, pd.DataFrame, pa.Table.from_pylist, pl.DataFrame])
def test_a_situation_inside_an_object_is_refused(make):
    table = make([{"hand": WIN, "win": {"flowers": 2}}])
    with pytest.raises(fs.HandError, match="'flowers' is not read inside the column 'win'"):
        fs.score_many(table)
    assert answers(fs.score_many(table, read={"win": None})) == [expected(WIN)]


def test_a_logs_tables_are_taken_as_they_are(tmp_path):
    (path := tmp_path / "log.txt").write_text(fs.sample_log(1))
    turns, decisions = fs.read_log(path, turns=True)[:6], fs.read_log(path, decisions=True)[:6]
    found = [call(turns) for call in (fs.waits_many, fs.shanten_many, fs.distance_many)]
    found += [
        fs.advise_many(decisions, effort=0.05),
        fs.discards_many(decisions[decisions.played == "discard"]),
    ]
    assert all(each.error.isna().all() for each in found)


@pytest.mark.parametrize("name", ["score", *QUESTIONS])
def test_an_editor_is_shown_every_keyword(name):
    (shown,) = get_args(get_type_hints(getattr(many, f"{name}_many"))["more"])
    question = question_named(name)
    assert set(get_type_hints(shown)) == {*question.arguments, *question.options, *get_type_hints(Keywords)}


def test_punctuation_in_a_title_is_free():
    scored = fs.score_many({"Hand:": [WIN], "Seat:": ["西"], "LastOfWall?": ["yes"]})
    assert answers(scored) == [expected(WIN, seat="W", last_of_wall=True)]


def test_a_run_says_what_it_read(cli, tmp_path, caplog):
    (tmp_path / "in.csv").write_text(f"id,Hand,Seat\n1,{WIN},W\n")
    errors = cli("batch", tmp_path / "in.csv", "--prevailing", "S")[2]
    assert (
        "read: 'Hand', 'Seat'; defaults: by discard, seat E if empty, prevailing S, no last_of_wall" in errors
    )
    with caplog.at_level(logging.INFO, "fansolve"):
        fs.distance_many([READY], rules="guobiao")
    assert "by either, rules guobiao" in caplog.text


def test_the_levels_of_an_index_are_read_as_columns():
    table = pd.DataFrame({"match": 1, "seat": ["E", "W"], "hand": "123456789m WWW PP"})
    wanted = answers(fs.score_many(table))
    assert wanted[0] != wanted[1]
    for indexed in (
        table.set_index(["match", "seat"]),
        table.set_index("seat").hand,
        table.set_index("hand"),
    ):
        scored = fs.score_many(indexed)
        assert (answers(scored), scored.index.equals(indexed.index)) == (wanted, True)


@pytest.mark.parametrize("column", [pd.Series, pl.Series, np.array, pa.array])
@pytest.mark.parametrize("make", [*LIBRARIES.values(), lambda table: table["hand"]])
def test_a_keyword_may_have_a_value_for_each_row(make, column):
    scored = fs.score_many(make({"hand": [WIN, WIN]}), flowers=column([1, 4]), seat=["S", "W"])
    assert answers(scored) == [expected(WIN, flowers=1, seat="S"), expected(WIN, flowers=4, seat="W")]


@pytest.mark.parametrize(
    ("table", "flowers", "words"),
    [
        ([WIN], pd.Series([1, 4]), "a value for each row"),
        (pd.DataFrame({"hand": [WIN, WIN]}), pd.Series([1, 4], [1, 0]), "the same index"),
        ({"hand": [WIN], "flowers": [1]}, np.array([2]), "both give flowers"),
    ],
)
def test_values_that_do_not_fit_the_rows_are_refused(table, flowers, words):
    with pytest.raises(fs.HandError, match=words):
        fs.score_many(table, flowers=flowers)


def test_an_empty_column_does_not_excuse_its_twin():
    with pytest.raises(fs.HandError, match="'Self-drawn' like by"):
        fs.score_many({"hand": [WIN], "by": [None], "Self-drawn": ["yes"]})
    assert fs.score_many({"hand": [WIN], "by": ["self"], "self_drawn": [1]}).error.isna().all()


def test_an_index_with_no_name_is_judged_by_its_cells():
    table = pd.DataFrame({"hand": WIN}, ["S", "W"])
    with pytest.raises(fs.HandError, match="None like seat"):
        fs.score_many(table)
    assert answers(fs.score_many(table, read={None: "seat"})) == [expected(WIN, seat=it) for it in "SW"]


def test_series_in_another_order_are_refused():
    with pytest.raises(fs.HandError, match="the same index"):
        fs.score_many({"hand": pd.Series([WIN, WIN]), "seat": pd.Series(["W", "S"], [1, 0])})


def test_a_keyword_that_is_an_iterator_is_not_used_up():
    assert answers(fs.score_many([WIN], flowers=iter([1, 2]))) == [expected(WIN, flowers=(1, 2))]


def test_a_stream_of_batches_gives_its_rows():
    table = pa.table({"hand": [WIN] * 3, "seat": ["E", "S", "W"]})
    assert fs.score_many(table.to_reader(2)) == fs.score_many(table)
    with pytest.raises(fs.HandError, match="several tables"):
        fs.score_many(table.to_batches(2))
