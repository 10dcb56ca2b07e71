from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fansolve as fs
from fansolve.tables import columns, scores
from support.tables import ADDED, KONG, LIBRARIES, WIN, answers, expected, rows_of, wins

each_library = pytest.mark.parametrize("make", LIBRARIES.values(), ids=LIBRARIES)


def by_column(rows):
    return {name: [row[name] for row in rows] for name in rows[0]}


def spoiled(rules):
    """Generated wins, of which some have a wrong hand, or a situation that may not fit."""
    random = Random(1)
    rows = [{"hand": str(hand), **situation, "winning": None} for hand, situation in wins(500, rules)]
    faults = [
        *(
            {"hand": text}
            for text in ("", "123m", "11111m234p567s999s", "1234567m1234567p", "héllo", "[12m]")
        ),
        *({"by": "rob"}, {"by": "tsumo"}, {"last_tile": True}, {"replacement": "kong"}, {"flowers": 9}),
        *({"seat": "X"}, {"winning": "5m"}, {"winning": "5x"}, {"winning": "E"}),
    ]
    for row in random.sample(rows, 150):
        row.update(random.choice(faults))
    return rows


@each_library
@pytest.mark.parametrize("rules", ["mcr", "guobiao", "classical"])
def test_each_row_is_what_score_says(make, rules, monkeypatch):
    monkeypatch.setattr(scores, "SLICE", 64)
    rows = spoiled(rules)
    table = make(by_column(rows))
    scored = fs.score_many(table[7:], rules=rules)
    assert type(scored) is type(table)
    assert answers(scored) == [expected(**row, rules=rules) for row in rows[7:]]


def test_the_shared_cases_have_their_totals(cases):
    rows = cases("scores.jsonl")
    for rules in ("mcr", "guobiao"):
        found = zip(rows, fs.score_many(rows, rules=rules).points, strict=True)
        pairs = [(row["expect"][rules], points) for row, points in found if rules in row["expect"]]
        assert pairs
        assert all(wanted == points for wanted, points in pairs)


def test_sound_rows_never_leave_the_compiled_loop(monkeypatch):
    monkeypatch.setattr(scores, "score", None)
    assert fs.score_many([{"hand": str(hand), **more} for hand, more in wins(100)]).error.isna().all()


@pytest.mark.parametrize("rules", ["british", "zung-jung"])
def test_the_other_families_and_what_a_player_declares(rules):
    facts = [
        None,
        "nonesuch",
        *(fact.key for fact in fs.load_rules(rules).facts if fact.argument == "declared"),
    ]
    rows = [
        {"hand": str(hand), **more, "declared": facts[at % len(facts)]}
        for at, (hand, more) in enumerate(wins(30, rules))
    ]
    assert answers(fs.score_many(rows, rules=rules)) == [expected(**row, rules=rules) for row in rows]


def test_other_notations_stay_in_the_compiled_loop(monkeypatch):
    hands = [hand for hand, _ in wins(30)]
    wanted = [expected(hand) for hand in hands]
    monkeypatch.setattr(scores, "score", None)
    assert answers(fs.score_many([hand.write("unicode") for hand in hands])) == wanted
    assert answers(fs.score_many([hand.write("mpsz-tenhou") for hand in hands], notation="tenhou")) == wanted


def test_the_live_solver_gives_the_same():
    hands = [str(hand) for hand, _ in wins(4)]
    assert answers(fs.score_many(hands, engine="solver")) == answers(fs.score_many(hands))


def test_other_notations_and_what_they_state():
    parsed = fs.Hand.parse(WIN)
    stating = "[CCC]12356789pWW7p|SS1000|2"
    hands = [parsed.write("botzone"), parsed, stating, fs.Hand.parse(stating), "123456789m555z11z"]
    assert answers(fs.score_many(hands)) == [expected(hand) for hand in hands]
    assert answers(fs.score_many([stating], seat="N")) == [expected(stating, seat="N")]
    assert answers(fs.score_many(hands[-1:], notation="mpsz")) == [expected(hands[-1], notation="mpsz")]
    assert expected(stating)["points"] > expected(WIN)["points"]


@pytest.mark.parametrize(
    ("name", "meaning", "cells"),
    [
        ("seat", "W", ["W", "w", "West", " west ", "WEST"]),
        ("by", "self", ["self", "Self", "self-drawn"]),
        ("last_of_wall", True, [True, "TRUE", "yes", "Y", "1", 1, 1.0, "1.0", np.True_]),
        ("last_of_wall", False, [False, "FALSE", "no", "0", 0, 0.0, None, "", " ", np.nan, pd.NA, "NA"]),
        ("flowers", 2, [2, "2", 2.0, "2.0", np.int8(2), "2E+00"]),
        ("flowers", (1, 3), [(1, 3), [1, 3], "1,3", "1 3", "[1, 3]", np.array([3, 1])]),
        ("flowers", (1,), [[1], "[1]"]),
        ("seasons", (1,), [1, "1", 1.0, [1], "[1]"]),
        ("seasons", (), [0, "", "[]", []]),
        ("replacement", None, ["", "none", "no", False, None]),
        ("winning", "W", ["W", " W "]),
    ],
)
def test_cells_as_people_fill_them(name, meaning, cells):
    wanted = expected(WIN, **{name: meaning}, rules="classical")
    assert wanted["error"] is None
    for some in (cells, *([cell] for cell in cells)):
        scored = fs.score_many([{"hand": WIN, name: cell} for cell in some], rules="classical")
        assert answers(scored[ADDED]) == [wanted] * len(some)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("flowers", 2.5), ("flowers", True), ("last_tile", "maybe"), ("last_tile", 2)],
)
def test_a_cell_with_no_sure_meaning_fails_its_row(name, cell):
    scored = fs.score_many([{"hand": WIN, name: cell}, {"hand": WIN}])
    assert answers(scored) == [expected(WIN, **{name: cell}), expected(WIN)]
    assert name in scored.error[0]


def test_a_numbered_wind_beside_text_fails_its_row():
    assert "seat must be" in fs.score_many([{"hand": WIN, "seat": 1}]).error[0]


CELLS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.binary(max_size=2)


@settings(max_examples=50)
@given(
    st.lists(
        st.dictionaries(
            st.sampled_from(["hand", "seat", "flowers", "seasons", "last_tile", "winning", "chows"]),
            CELLS | st.lists(CELLS, max_size=3),
            max_size=3,
        ),
        min_size=1,
        max_size=3,
    )
)
def test_no_cell_stops_the_other_rows(rows):
    scored = fs.score_many([{"hand": WIN}, *({"hand": WIN, **row} for row in rows)])
    assert scored.points[0] == 9
    assert (scored.points.isna() == scored.error.notna()).all()


def test_categories_and_nullable_columns():
    plain = {"hand": [WIN, None, KONG], "seat": ["W", None, "S"], "flowers": [1, None, 3]}
    wanted = answers(fs.score_many(plain))
    assert wanted[1]["error"] == "the hand is missing"
    for table in (
        pd.DataFrame(plain).astype("category"),
        pd.DataFrame(plain).convert_dtypes(),
        pd.DataFrame(plain).astype(object),
        pl.DataFrame(plain).cast({"hand": pl.Categorical, "seat": pl.Enum(["S", "W"])}),
        pa.concat_tables([pa.table(plain)[:1], pa.table(plain)[:0], pa.table(plain)[1:]]),
        pa.record_batch(plain),
    ):
        assert answers(fs.score_many(table)) == wanted


@each_library
@pytest.mark.parametrize("seats", [["E", "w", "N"], ["E", "", "WN"], ["E", "东", "?"]])
def test_cells_of_one_letter(make, seats):
    scored = fs.score_many(make({"hand": ["123456789m WWW PP"] * 4, "seat": ["S", *seats]})[1:])
    assert answers(scored) == [expected("123456789m WWW PP", seat=seat or None) for seat in seats]


def test_the_answers_can_be_changed():
    scored = fs.score_many([WIN])
    scored.loc[0, ["points", "legal"]] = 1, False
    assert (scored.points[0], scored.legal[0]) == (1, False)


def test_keywords_fill_in_for_missing_columns_and_empty_cells():
    scored = fs.score_many({"hand": [WIN] * 3, "flowers": [0, None, 1]}, flowers=5, by="self")
    assert answers(scored) == [expected(WIN, flowers=count, by="self") for count in (0, 5, 1)]


def test_a_column_may_give_the_rules():
    names = ["classical", "mcr", None, "nonesuch", "classical"]
    scored = fs.score_many(pl.DataFrame({"hand": WIN, "rules": names}), rules="guobiao")
    assert answers(scored) == [expected(WIN, rules=name or "guobiao") for name in names]


def test_very_many_different_cells(monkeypatch):
    monkeypatch.setattr(columns, "_SMALL_KEYS", 8)
    rows = spoiled("mcr")
    assert answers(fs.score_many(rows)) == [expected(**row) for row in rows]


@pytest.mark.parametrize(
    ("table", "keywords", "error", "words"),
    [
        ([WIN], {"seat": "X"}, fs.HandError, "seat must be"),
        ([WIN], {"by": "luck"}, fs.HandError, "by must be"),
        ([WIN], {"notation": "runes"}, fs.HandError, "runes"),
        ([WIN], {"rules": "mrc"}, fs.RulesError, "mcr"),
        ([WIN], {"saet": "S"}, TypeError, "saet"),
        (WIN, {}, fs.HandError, "a table or a list"),
        ({"tiles": [WIN]}, {}, fs.HandError, "no column is named 'hand' among 'tiles'"),
        ({"hand": WIN}, {}, fs.HandError, "one length"),
        ({"hand": [WIN], "Seat": ["E"], "SEAT": ["S"]}, {}, fs.HandError, "both give seat"),
        (pl.LazyFrame({"hand": [WIN]}), {}, fs.HandError, "collect"),
    ],
)
def test_a_mistake_in_the_call_is_raised(table, keywords, error, words):
    with pytest.raises(error, match=words):
        fs.score_many(table, **keywords)


def test_the_users_table_is_kept_and_not_changed():
    index = pd.Index(["b", "a", "b"], name="game")
    table = pd.DataFrame(
        {"id": ["007", "8", "9"], "Tiles": [WIN, "x", KONG], "Last Of Wall": 1, 5: 0.5}, index
    )
    before = table.copy()
    scored = fs.score_many(table, column="tiles")
    pd.testing.assert_frame_equal(table, before)
    pd.testing.assert_frame_equal(scored[table.columns], before)
    assert list(scored) == [*table, *ADDED]
    assert answers(scored) == [expected(hand, last_of_wall=True) for hand in table.Tiles]


def test_a_long_id_survives_a_gap():
    assert fs.score_many([{"hand": WIN, "id": 2**60 + 1}, {"hand": WIN}]).id.tolist() == [2**60 + 1, None]


@each_library
def test_a_column_with_one_of_our_names_is_kept(make):
    table = make({"hand": [WIN], "points": [1], "input_points": [2]})
    with pytest.warns(UserWarning, match="points is kept as input_input_points"):
        (row,) = rows_of(fs.score_many(table))
    assert (row["points"], row["input_input_points"], row["input_points"]) == (9, 1, 2)
    (row,) = rows_of(fs.score_many(table, prefix="mcr_"))
    assert (row["points"], row["mcr_points"]) == (1, 9)


@each_library
def test_an_empty_table_gets_the_columns(make):
    for table in (
        make({"hand": [WIN], "seat": ["E"], "flowers": [1], "rules": ["mcr"]})[:0],
        make({"hand": []}),
        [],
    ):
        scored = fs.score_many(table)
        assert len(scored) == 0
        assert list(getattr(scored, "column_names", scored.columns))[-5:] == ADDED


@pytest.mark.parametrize("make", [list, tuple, iter, np.array, pd.Series, pl.Series, pa.array])
def test_a_bare_column_of_hands(make):
    assert answers(fs.score_many(make([WIN, KONG]))) == [expected(WIN), expected(KONG)]


def test_fans_are_counted_and_filtered_after_parquet(tmp_path):
    given, path = {"hand": [WIN, KONG, WIN, "x"], "flowers": [2, 0, 0, 0]}, tmp_path / "scored.parquet"
    wanted = {"half_flush": 2, "flower_tiles": 2, "pure_straight": 1}
    for write in (
        lambda: fs.score_many(pd.DataFrame(given)).to_parquet(path),
        lambda: fs.score_many(pl.DataFrame(given)).write_parquet(path),
        lambda: pq.write_table(fs.score_many(pa.table(given)), path),
    ):
        write()
        pandas, polars, arrow = pd.read_parquet(path), pl.read_parquet(path), pq.read_table(path)
        assert wanted.items() <= pandas.fans.explode().value_counts().to_dict().items()
        assert wanted.items() <= dict(polars["fans"].explode().value_counts().iter_rows()).items()
        assert pc.list_flatten(arrow["fans"]).to_pylist().count("half_flush") == 2
        assert pandas.fans.map(lambda fans: "half_flush" in fans).tolist() == [True, False, True, False]
        assert len(polars.filter(pl.col("fans").list.contains("half_flush"))) == 2


def test_threads_get_the_same_answers():
    table = pa.Table.from_pylist(spoiled("mcr"))
    with ThreadPoolExecutor(3) as pool:
        assert all(scored == fs.score_many(table) for scored in pool.map(fs.score_many, [table] * 3))


@pytest.mark.parametrize("export", ["to_dict", "to_records", "itertuples"])
def test_what_pandas_exports_is_a_table_too(export):
    table = pd.DataFrame({"id": [5, 6], "hand": [WIN, KONG], "seat": ["W", "E"]})
    scored = fs.score_many(getattr(table, export)())
    assert (scored.id.tolist(), answers(scored)) == ([5, 6], [expected(WIN, seat="W"), expected(KONG)])
