"""A damaged match is reported by line, and the others are still read."""

import json
import warnings
from random import Random

import pytest

import fansolve as fs
from fansolve.games.logs import files
from support.logs import BUSY, READY, another, as_json, entries, match, mutated

GOOD = match({0: READY}, "0 Draw 4p, 0 Hu 4p", name="good")
BETTER = GOOD.replace("Wind 0", "Wind 1")


def damaged(path, **options):
    with pytest.warns(fs.DamagedLogWarning) as caught:
        table = fs.read_log(path, **options)
    assert table.attrs["damaged"][0] in str(caught[0].message)
    return table, table.attrs["damaged"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Wind 0", "Wind 4", "the prevailing wind is a number from 0 to 3, not '4'"),
        ("Player 0 Deal T1", "Player 0 Deal", "player 0 is dealt 12 tiles, not 13"),
        ("Player 0 Draw F4", "Player 1 Draw F4", "player 1 cannot draw now: player 0 is due to draw"),
        ("Player 0 Draw F4", "Player 4 Draw F4", "a player is 0, 1, 2 or 3, not '4'"),
        ("Player 0 Draw F4", "Player 0 Draw T1", "player 0 gets a fifth T1"),
        ("Player 0 Draw F4", "Player 0 Draw F5", "'F5' is not a tile"),
        ("Player 0 Draw F4", "Player 0 Draw H1", "H1 is a flower"),
        ("Player 0 Draw F4", "Player 0 Draw", "the line ends before its tile"),
        ("Player 0 Draw F4", "Player 0 Draw F4 F4", "the line should end before 'F4'"),
        ("Player 0 Draw F4", "Player 0 Took F4", "not 'Took'"),
        ("Player 0 Draw F4", "Plyer 0 Draw F4", "not 'Plyer'"),
        ("Player 0 AnGang T1", "Player 0 AnGang B9", "player 0 holds too few B9"),
        ("Player 0 Play B9", "Player 0 Play B4", "player 0 holds no B4"),
        ("Player 1 Chi B8", "Player 2 Chi B8", "player 2 cannot claim a chow now"),
        ("Player 1 Chi B8", "Player 1 Chi B9", "no chow around B9 holds the discard B9"),
        ("Player 1 Chi B8", "Player 1 Chi B7", "no chow around B7 holds the discard B9"),
        ("Player 2 Gang F1", "Player 2 Gang F2", "player 1 has just discarded F1"),
        ("Player 1 Peng J1", "Player 3 Peng J1", "player 3 holds too few J1"),
        ("Player 1 BuGang J1", "Player 1 BuGang J2", "player 1 has melded no pung of J2"),
        ("Player 3 Hu B4", "Player 2 Hu B4", "B4 does not complete their hand"),
        ("Player 3 Hu B4", "Player 1 Hu B4", "player 1 cannot win now"),
        ("Fan 19", "Fan 1x", "the judge's total is a number"),
        ("Fan 19 无番和*1", "Huang", "the match cannot be drawn now"),
        ("Score 0 0 0 0", "Score 0 0 0", "each of the four scores is a number"),
    ],
)
def test_the_line_and_the_cause_are_named(saved, old, new, reason):
    line = GOOD.count("\n") + BUSY[: BUSY.index(old)].count("\n") + 1
    path = saved(GOOD + BUSY.replace(old, new, 1) + BETTER)
    table, (report,) = damaged(path)
    assert report.startswith(f"{path}, line {line}: match m1: ")
    assert reason in report
    assert list(table.match) == ["good", "good"]


@pytest.mark.parametrize("turns", [False, True])
def test_any_lost_line_costs_only_its_own_match(saved, turns):
    clean = fs.read_log(saved(GOOD + BETTER), turns=turns).drop(columns="line")
    lines = BUSY.splitlines(keepends=True)
    # Without its melded kong, after which that player was due to draw anyway, the match is still possible.
    for lost in {*range(len(lines))} - {lines.index("Player 2 Gang F1\n")}:
        table, reports = damaged(
            saved("".join([GOOD, *lines[:lost], *lines[lost + 1 :], BETTER])), turns=turns
        )
        assert len(reports) == 1
        assert table.drop(columns="line").equals(clean)


def test_a_draw_from_an_empty_wall_is_damage(saved):
    text = match({0: "1111s"}, "0 Draw N, 0 AnGang 1s, 0 Pass 80, 0 Draw N")
    assert "their wall of 21 tiles is empty" in damaged(saved(text))[1][0]


def test_a_file_cut_short_keeps_its_whole_matches(saved):
    table, (report,) = damaged(saved(GOOD + BUSY[: BUSY.index("Fan 19") + 5]))
    assert list(table.match) == ["good"]
    assert report.endswith("the file ends before the match's Score line")


def test_strict_raises_instead(saved):
    with pytest.raises(fs.HandError, match="line 2: match m1: the prevailing wind"):
        fs.read_log(saved(BUSY.replace("Wind 0", "Wind E")), strict=True)


def test_json_damage_names_the_line_of_its_entry(saved):
    found = entries(BUSY)
    found[8]["output"]["display"]["tile"] = ["W1"]
    saved(GOOD, "b.txt")
    table, (report,) = damaged(saved(as_json(found), "a.json").parent)
    assert report.endswith("a.json, line 10: match a: ['W1'] is not a tile such as W1, B9, T5, F4 or J3")
    assert list(table.match) == ["good"]


def test_broken_json_names_its_line(saved):
    lines = as_json(entries(BUSY)).splitlines(keepends=True)
    assert ", line 7: " in damaged(saved("".join(lines[:7]), "a.json"))[1][0]
    assert ", line 5: " in damaged(saved("".join([*lines[:4], "?", *lines[4:]]), "a.json"))[1][0]
    assert "ends before the match does" in damaged(saved(as_json(entries(BUSY)[:9]), "a.json"))[1][0]


def test_a_broken_json_line_costs_only_its_match(saved):
    whole, other = (json.dumps({"_id": "abc", "logs": entries(text)}) for text in (BUSY, GOOD))
    table, (report,) = damaged(saved(f"{whole}\n{whole[:500]}\n\n{other}\n", "a.jsonl"))
    assert (list(table.match), list(table.line)) == (["abc", "abc"], [1, 4])
    assert ", line 2: " in report


@pytest.mark.parametrize("action", ["WA", "WH", "TLE"])
def test_a_forfeit_is_no_damage(saved, action):
    found = entries(BUSY)
    found[-1]["output"]["display"] = {"action": action, "player": 2}
    table = fs.read_log(saved(as_json(found), "a.json"), strict=True)
    assert (len(table), table.attrs["forfeited"]) == (0, 1)


def test_limits(saved, monkeypatch):
    monkeypatch.setattr(files, "MOST_JSON", 1000)
    assert "can have 1,000 characters" in damaged(saved(as_json(entries(BUSY)), "a.json"))[1][0]
    assert "not one whole JSON log" in damaged(saved('[{"output": {"display": {}}}, 7]', "a.json"))[1][0]
    table, (report,) = damaged(saved(f"Match {'x' * 2_000_000}\n{GOOD}"))
    assert "line 1: a match's id is printable text of up to 200" in report
    assert list(table.line) == [9]


def test_deep_json_is_refused(saved):
    assert "not one whole JSON log" in damaged(saved('[{"x":' + "[" * 200_000, "a.json"))[1][0]


def with_odd_value(random, found):
    display = random.choice(found[::2])["output"]["display"]
    odd = [
        None,
        True,
        -1,
        2,
        10**30,
        1.5,
        "",
        "W1",
        "HU",
        "DEAL",
        "INIT",
        "GANG",
        [],
        [[], 1, [], []],
        {"a": 1},
    ]
    display[random.choice(["action", *display])] = random.choice(odd)
    return as_json(found)


@pytest.mark.parametrize("rows", ["wins", "turns", "decisions"])
def test_fuzzed_logs_give_only_our_own_reports_and_only_possible_hands(saved, rows):
    random, turns = Random(rows), rows == "turns"
    for number in range(200):
        text = another(number % 4)
        saved(mutated(random, text.encode()), f"{number}.txt")
        saved(mutated(random, as_json(entries(text)).encode()), f"{number}.json")
        folder = saved(with_odd_value(random, entries(text)), f"{number}-odd.json").parent
    with warnings.catch_warnings(action="ignore", category=fs.DamagedLogWarning):
        table = fs.read_log(folder, turns=turns, decisions=rows == "decisions")
    assert len(table.attrs["damaged"]) > 300
    assert (
        table.attrs["matches"] + table.attrs["repeats"] > 20
    )  # some damage is harmless, and those rows must be sound
    if turns:
        for hand, seen in set(zip(table.hand, table.seen, strict=True)):
            fs.shanten(hand, seen=seen)
    elif rows == "wins":
        assert fs.score_many(table).error.isna().all()
