import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fansolve as fs

NAMES = ["Ann", "Bo", "Cy", "Di"]
VERSION_1 = Path(__file__).with_name("score-sheet-version-1.json")
HAND = "[CCC] 12356789p WW 7p"
# A real game: who sat East to North, the winner, the discarder or 0, the points, and the totals after.
WORKED = """
    1234 3 4 15 -8 -8 39 -23        2341 4 1 14 -30 -16 31 15
    3412 1 0 16 42 -40 7 -9         4123 3 2 12 34 -60 43 -17
    2143 3 1 21 5 -68 88 -25        1432 1 4 11 40 -76 80 -44
    4321 3 4 16 32 -84 120 -68      3214 4 0 19 5 -111 93 13
    3421 4 1 10 -13 -119 85 47      4213 1 0 13 50 -140 64 26
    2134 2 0 13 29 -77 43 5         1342 4 1 11 10 -85 35 40
    4312 2 1 12 -10 -49 27 32       3124 2 1 10 -28 -15 19 24
    1243 3 1 18 -54 -23 61 16       2431 3 1 15 -77 -31 100 8
"""


def totals(sheet):
    return list(sheet.totals.values())


def ranked(sheet):
    return list(sheet.table_points.values())


def classical_win(sheet, winner, points=100, **more):
    return sheet.win(winner, points, losers={name: 0 for name in NAMES if name != winner}, **more)


def test_the_worked_game():
    sheet, numbers = fs.ScoreSheet(NAMES), [int(word) for word in WORKED.split()]
    for deal in range(16):
        seats, winner, giver, points, *after = numbers[8 * deal : 8 * deal + 8]
        assert list(sheet.in_play.seats.values()) == [NAMES[int(digit) - 1] for digit in str(seats)]
        line = sheet.win(winner, points, **({"discarder": giver} if giver else {"by": "self"}))
        assert (line.deal, line.prevailing, list(line.totals.values())) == (
            deal + 1,
            "ESWN"[deal // 4],
            after,
        )
    assert (ranked(sheet), sheet.in_play) == ([0, 1, 4, 2], None)
    with pytest.raises(fs.SheetError, match="the game is over"):
        sheet.draw()
    assert sheet.penalty("Cy", "tile-not-taken").deal == 16


def test_a_hand_is_scored_with_the_winds_of_its_deal():
    sheet, hand = fs.ScoreSheet(NAMES), "[SSS] 12356789p WW 7p"
    assert sheet.win("bo", hand, discarder="Di", flowers=2).points == 11  # the seat's wind
    assert sheet.win("Ann", hand, discarder="Di").points == 8
    sheet.draw(), sheet.draw()
    assert sheet.win("Ann", hand, by="self").points == 12  # the seat's and the round's
    assert [line.result for line in sheet.lines] == ["won", "won", "drawn", "drawn", "won"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.win("Ann", 7, by="self"), "short of the minimum of 8"),
        (lambda s: s.win("Ann", "[123m][567p] 345s 78s 99p 9s", by="self"), "short of the minimum"),
        (lambda s: s.win("Ann", 9), "name the discarder"),
        (lambda s: s.win("Ann", 9, discarder="Ann"), "both the winner and the discarder"),
        (lambda s: s.win("Ann", 9, discarder="Bo", by="self"), "self-drawn"),
        (lambda s: s.win("Al", 9, by="self"), "there is no player 'Al'"),
        (lambda s: s.win(True, 9, by="self"), "there is no player"),
        (lambda s: s.win("Ann", 10**7, by="self"), "from 0 to 1,000,000"),
        (lambda s: s.win("Ann", 9, by="self", flowers=1), "already includes its flowers"),
        (lambda s: s.win("Ann", HAND, by="self", seat="S"), "takes no seat"),
        (lambda s: s.win("Ann", HAND + "|SS1000"), "the hand's text says"),
        (lambda s: s.win("Ann", 9, by="self", losers={1: 0}), "Ann is given twice"),
        (lambda s: s.win("Ann", 9, by="self", deal=2), "from 1 to 1"),
        (lambda s: s.penalty("Ann", "misconduct"), "EMA's list has no offence"),
        (lambda s: s.penalty("Ann", "false win"), "too-few-points, wrong-tile.* not-waiting"),
        (lambda s: s.penalty("Ann", "foul", points=3), "takes no points"),
        (lambda s: s.penalty("Ann", "late"), "late needs its minutes"),
        (lambda s: s.penalty("Ann", "obstruction", points=70), "from 10 to 60"),
        (lambda s: s.rename("Ann", " BO"), "two players are called"),
        (lambda s: s.rename("Ann", "\x1b[2J"), "printable"),
        (lambda s: s.cancel_penalty(1), "no penalty"),
        (lambda s: s.undo(), "empty"),
    ],
)
def test_a_refused_entry_changes_nothing(call, message):
    sheet = fs.ScoreSheet(NAMES)
    before = sheet.to_json()
    with pytest.raises(fs.HandError, match=message):
        call(sheet)
    assert sheet.to_json() == before


@pytest.mark.parametrize(
    ("listed", "offence", "more", "costs", "gain"),
    [
        ("ema", "too-few-points", {}, [30, 30], 20),
        ("ema", "wrong-tile", {}, [60], 20),
        ("ema", "not-waiting", {}, [60], 20),
        ("ema", "false-kong", {}, [0], 0),
        ("ema", "foul", {}, [0, 5, 10, 20, 30, 40], 0),
        ("ema", "late", {"minutes": 10}, [10], 0),
        ("ema", "late", {"minutes": 11}, [20], 0),
        ("ema", "late", {"minutes": 16}, [0], 0),
        ("ema", "obstruction", {"points": 25}, [25], 0),
        ("ema", "other", {"points": 7, "to_each": True}, [21], 7),
        ("mil", "too-few-points", {}, [40], 0),
        ("mil", "wrong-tile", {}, [40], 0),
        ("mil", "not-waiting", {}, [80], 0),
        ("mil", "false-kong", {}, [40], 0),
        ("mil", "tile not taken", {}, [10], 0),
        ("mil", "foul", {}, [0, 10, 10], 0),
        ("mil", "early_draw", {}, [0, 10, 20, 40, 40], 0),
        ("mil", "late", {"minutes": 5}, [10], 0),
        ("mil", "late", {"minutes": 6}, [20], 0),
        ("mil", "late", {"minutes": 15}, [40], 0),
        ("mil", "late", {"minutes": 16}, [80], 0),
        ("mil", "wrecked-wall", {}, [80], 0),
    ],
)
def test_what_an_offence_costs(listed, offence, more, costs, gain):
    sheet = fs.ScoreSheet(NAMES, penalties=listed)
    assert [-sheet.penalty("Bo", offence, **more).penalties[-1].net["Bo"] for _ in costs] == costs
    assert totals(sheet) == [gain, -sum(costs), gain, gain]


def test_fouls_are_counted_by_player_and_again_after_a_cancel():
    sheet = fs.ScoreSheet(NAMES)
    for player, offence in (("Ann", "foul"), ("Bo", "foul"), ("Ann", "early-draw"), ("Ann", "foul")):
        sheet.penalty(player, offence)
    assert totals(sheet) == [-15, 0, 0, 0]
    sheet.cancel_penalty(1)
    assert totals(sheet) == [-5, 0, 0, 0]


def test_a_dead_hand_pays_but_cannot_win_until_the_deal_is_over_or_replayed():
    sheet = fs.ScoreSheet(NAMES, penalties="mil")
    sheet.penalty("Ann", "too-few-points")
    with pytest.raises(fs.SheetError, match="Ann cannot win deal 1, because of penalty 1"):
        sheet.win("Ann", 8, by="self")
    assert sheet.win("Bo", 8, by="self").totals["Ann"] == -56
    sheet.penalty("Ann", "dead-hand"), sheet.penalty("Cy", "wrecked-wall")
    assert sheet.win("Ann", 8, by="self").deal == 2


def test_a_penalty_that_draws_the_deal_lets_nobody_win_it_and_is_undone_in_one_step():
    sheet = fs.ScoreSheet(NAMES, penalties="mil")
    sheet.penalty("Bo", "foul")
    before = sheet.to_json()
    assert sheet.penalty("Di", "wrong-call").result == "drawn"
    with pytest.raises(fs.SheetError, match="Ann cannot win deal 1, because of penalty 2"):
        sheet.win("Ann", 8, by="self", deal=1)
    sheet.undo()
    assert sheet.to_json() == before


@pytest.mark.parametrize(
    ("losses", "points"),
    [
        ((0, 0, 0, 0), [1.75] * 4),
        ((0, 0, 1, 2), [3, 3, 1, 0]),
        ((0, 1, 1, 2), [4, 1.5, 1.5, 0]),
        ((2, 0, 2, 1), [0.5, 4, 0.5, 2]),
        ((0, 0, 1, 0), [7 / 3, 7 / 3, 0, 7 / 3]),
        ((1, 1, 1, 0), [1, 1, 1, 4]),
    ],
)
def test_ties_share_their_places(losses, points):
    sheet = fs.ScoreSheet(NAMES)
    for player, loss in enumerate(losses, 1):
        sheet.penalty(player, "other", points=loss + 1)
    assert ranked(sheet) == points


def test_absence_and_misconduct_cost_table_points():
    sheets = {listed: fs.ScoreSheet(NAMES, penalties=listed) for listed in ("ema", "mil")}
    for sheet in sheets.values():
        sheet.penalty("Ann", "late", minutes=20)
        sheet.win("Bo", 100, discarder="Cy"), sheet.win("Di", 8, discarder="Cy")
    assert (ranked(sheets["ema"]), ranked(sheet)) == ([0, 4, 0, 2], [0, 4, 1, 2])
    for _ in range(4):
        sheet.penalty("Bo", "misconduct")
    assert ranked(sheet)[1] == 4 - 6.5
    sheet = fs.ScoreSheet(NAMES, penalties="mil")
    sheet.penalty("Ann", "absent"), sheet.penalty("Di", "absent")
    assert ranked(sheet) == [0, 3, 3, 0]


def test_a_correction_keeps_the_penalties_and_moves_the_later_totals():
    sheet = fs.ScoreSheet(NAMES)
    sheet.penalty("Di", "too-few-points"), sheet.win("Ann", 8, by="self"), sheet.win("Bo", 10, discarder="Cy")
    sheet.draw(deal=1)
    assert totals(sheet) == [2, 44, -8, -38]
    sheet.undo(), sheet.undo()
    assert (totals(sheet), sheet.lines[0].result) == ([10, 10, 10, -30], "in play")
    sheet.undo()
    assert sheet.lines == ()


def test_east_keeps_the_deal_where_the_rules_say_so():
    sheet = fs.ScoreSheet(NAMES, rules="classical")
    line = sheet.win("Di", 192, losers={"Ann": 2, "Bo": 46, "Cy": 12})
    assert list(line.net.values()) == [-492, -70, -206, 768]
    classical_win(sheet, "Bo"), sheet.draw()
    for winner in ("Ann", "Ann", "Bo"):
        classical_win(sheet, winner)
    assert [line.seats["E"] for line in sheet.lines] == ["Ann", "Bo", "Bo", "Bo", "Cy", "Di"]
    assert (sheet.in_play.prevailing, list(sheet.in_play.seats.values())) == ("S", NAMES)
    while sheet.in_play:
        classical_win(sheet, sheet.in_play.seats["W"])
    assert len(sheet.lines) == 18
    with pytest.raises(fs.SheetError, match="would go on after deal 17"):
        classical_win(sheet, "Cy", deal=2)


def test_a_correction_that_moves_the_seats_settles_the_later_deals_again():
    corrected, right = fs.ScoreSheet(NAMES, rules="classical"), fs.ScoreSheet(NAMES, rules="classical")
    for sheet, first in ((corrected, "Bo"), (right, "Ann")):
        classical_win(sheet, first)
        loser = {"hand": "[FFF] 999m 234m SS 57s", "seasons": [3]}
        sheet.win("Bo", HAND, flowers=[2], by="self", losers={"Ann": 10, "Cy": loser, "Di": 0})
    corrected = fs.ScoreSheet.from_json(corrected.to_json())
    before = corrected.lines[1]
    classical_win(corrected, "Ann", deal=1)
    assert corrected.lines == right.lines
    assert corrected.lines[1].points != before.points


def test_other_rule_sets_are_settled_as_settle_does():
    hand, sheet = "234m 555p 888s 99m NN N", fs.ScoreSheet(NAMES, rules="british")
    classical_win(sheet, "Bo")
    sheet.win("Di", hand, declared="original_call", discarder="Bo", losers={1: 4, 2: 0, 3: 8})
    sheet = fs.ScoreSheet.from_json(sheet.to_json())
    classical_win(sheet, "Ann", deal=1)
    deal = fs.settle([4, 0, 8, {"hand": hand, "declared": "original_call"}], discarder="S", rules="british")
    assert list(sheet.lines[1].net.values()) == list(deal.net.values())
    line = fs.ScoreSheet(NAMES, rules="zung-jung").win("Bo", 40, discarder="nobody")
    assert list(line.net.values()) == [-40, 120, -40, -40]


def test_figures_outlive_their_rule_file(cli, tmp_path):
    (tmp_path / "old").mkdir()
    rules, game = tmp_path / "old/club.toml", tmp_path / "old/game.json"
    rules.write_text('version = 1\nextends = "mcr"\nminimum = 1\n')
    cli("sheet", "new", game, *NAMES, "--rules", rules), cli("sheet", "win", game, "Ann", 2, "--by", "self")
    folder = Path(shutil.move(tmp_path / "old", tmp_path / "new"))
    rules, game = folder / rules.name, folder / game.name
    assert cli("sheet", "win", game, "Ann", 1, "--by", "self")[0] == 0
    with pytest.raises(fs.SheetError, match="not at hand"):
        fs.ScoreSheet.from_json(game.read_text()).win("Ann", 9, by="self")
    rules.write_text('version = 1\nextends = "mcr"\nbase_payment = 100\n')
    moved = rules.rename(tmp_path / "club.toml")
    assert totals(fs.ScoreSheet.load(game)) == [57, -19, -19, -19]
    assert cli("sheet", "draw", game)[0] == 0
    assert "there is no rule file" in cli("sheet", "win", game, "Bo", 9, "--by", "self")[2]
    assert cli("sheet", "win", game, "Bo", 9, "--by", "self", "--rules", moved)[0] == 0
    assert totals(fs.ScoreSheet.load(game)) == [57 - 109, -19 + 327, -128, -128]


def test_a_version_1_file_opens_whole():
    sheet = fs.ScoreSheet.load(VERSION_1)
    assert (sheet.players, sheet.rules_name, sheet.penalty_list) == (
        ("Ann", "Bo", "Cy", "小明"),
        "mcr",
        "mil",
    )
    assert (totals(sheet), ranked(sheet)) == ([-68, 52, 19, -43], [0, 3.5, 2, 1])
    assert [(line.result, line.points, len(line.penalties)) for line in sheet.lines] == [
        ("won", 15, 0),
        ("won", 12, 1),
        ("drawn", None, 1),
        ("in play", None, 1),
    ]
    assert (sheet.lines[1].hand, sheet.lines[1].self_drawn) == ("[CCC] 12356789pWW 7p", True)
    assert sheet.win("Cy", 8, discarder="Ann").totals["Cy"] == 51


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_the_same(encoding):
    content = VERSION_1.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert fs.ScoreSheet.from_json(content).lines == fs.ScoreSheet.load(VERSION_1).lines


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not a whole score sheet: .* line"),
        (lambda text: "[" * 100_000, "not a whole score sheet"),
        (lambda text: text + " " * 2**20, "at most 1024 KB"),
        (lambda text: "{}", "not a score sheet"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "has version 2"),
        (lambda text: text.replace("39", "93"), "deal 1 does not add up"),
        (lambda text: text.replace('"by"', '"rules"'), "deal 2 does not add up"),
        (lambda text: text.replace('"winner": 3', '"winner": 5'), r"deals\[0\].winner"),
        (lambda text: text.replace('"deal": 4', '"deal": 9'), "would go on after deal 4"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(damage, message, cli, tmp_path):
    path, text = tmp_path / "game.json", damage(VERSION_1.read_text("utf-8"))
    path.write_text(text, "utf-8")
    with pytest.raises(fs.SheetError, match=f"game.json: .*{message}"):
        fs.ScoreSheet.load(path)
    assert (cli("sheet", "draw", path)[0], path.read_text("utf-8")) == (2, text)


@given(st.data())
def test_any_value_in_a_file_is_read_or_refused(data):
    node = content = json.loads(VERSION_1.read_text("utf-8"))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and data.draw(st.integers(0, 5))):
            break
        node = node[key]
    node[key] = data.draw(st.none() | st.integers() | st.floats() | st.text() | st.lists(st.integers(0, 4)))
    try:
        sheet = fs.ScoreSheet.from_json(json.dumps(content))
    except fs.SheetError:
        return
    assert all(sheet.players[0].split()[0] in text for text in (str(sheet), sheet.to_csv()))
    assert fs.ScoreSheet.from_json(sheet.to_json()).to_dict() == sheet.to_dict()


def test_nothing_is_overwritten_by_a_new_sheet_or_an_export(cli, tmp_path):
    path = Path(shutil.copy(VERSION_1, tmp_path / "game.csv"))
    assert "already exists" in cli("sheet", "new", path, *NAMES)[2]
    assert "one of the inputs" in cli("sheet", "csv", path, "-o", path)[2]
    assert path.read_bytes() == VERSION_1.read_bytes()


def test_the_csv_adds_up_and_keeps_names_as_text():
    sheet = fs.ScoreSheet(['=HYPERLINK("x")', "007", "true", 'Zoë, "Z"'])
    (
        sheet.penalty(3, "wrong-tile"),
        sheet.win("007", "123456789m CCC PP", discarder=1),
        sheet.penalty(4, "foul"),
    )
    head, *rows, last = csv.reader(io.StringIO(sheet.to_csv()))
    names = ['\'=HYPERLINK("x")', "'007", "'true", 'Zoë, "Z"']
    assert head[11:15] == rows[0][2:6] == names
    assert rows[1][6:11] == ["won", "'007", names[0], "27", "123456789mCCCP P"]
    assert [sum(int(row[at]) for row in rows) for at in range(11, 15)] == totals(sheet)
    assert [[float(cell) for cell in row[15:]] for row in (rows[-1], last)] == [totals(sheet), ranked(sheet)]


def test_the_losers_scores_are_kept_and_a_refusal_names_the_player_in_the_seat():
    sheet = fs.ScoreSheet(NAMES, rules="british")
    sheet.win("Bo", 84, losers={"Ann": 80, "Cy": "19m 19p 19s ESWNCFP", "Di": 4160})
    assert "Bo wins 84 (Ann 80, Cy 400, Di 1000)" in str(fs.ScoreSheet.from_json(sheet.to_json()))
    with pytest.raises(fs.HandError, match=r"for North \(North is Ann\)"):
        sheet.win("Bo", 84, losers={"Cy": 0, "Di": 0})
