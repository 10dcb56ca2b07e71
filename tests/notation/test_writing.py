"""Hands are written in each notation, and read back."""

import json
from dataclasses import replace
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fansolve as fs
from fansolve.notation.notations import NOTATIONS
from fansolve_models.groups import FIGURE_KINDS, PAIR, Group

SETS = [Group.declare(kinds) for kinds in FIGURE_KINDS[:PAIR]]
SETS += [Group.declare((kind,) * 4, melded) for kind in range(34) for melded in (True, False)]
NUMBERS = st.sets(st.integers(1, 4)).map(lambda numbers: tuple(sorted(numbers)))


@st.composite
def hands(draw):
    wall = [kind for kind in range(34) for _ in range(4)]
    declared = []
    for group in draw(st.lists(st.sampled_from(SETS), max_size=4)):
        if all(wall.count(kind) >= group.kinds.count(kind) for kind in group.kinds):
            declared.append(group)
            for kind in group.kinds:
                wall.remove(kind)
    size = draw(st.sampled_from((14, 14, 13, 12))) - 3 * len(declared)
    return fs.Hand(tuple(draw(st.randoms(use_true_random=True)).sample(wall, size)), tuple(declared))


@given(hands())
def test_a_hand_round_trips_with_its_sets_and_winning_tile(hand):
    assert hand.write() == str(hand)
    for name in NOTATIONS:
        text = hand.write(name)
        assert replace(fs.Hand.parse(text, name), stated=()) == hand
        try:
            unnamed = fs.Hand.parse(text)
        except fs.HandError as error:
            unnamed = fs.Hand.parse(text, name) if f"notation={name!r}" in str(error) else None
        assert unnamed == fs.Hand.parse(text, name)


@given(hands(), NUMBERS, NUMBERS.filter(bool))
def test_bonus_tiles_round_trip_where_they_have_names(hand, flowers, seasons):
    hand = replace(hand, stated=(("flowers", flowers), ("seasons", seasons)))
    for name in ("bracket", "game-mahjong", "botzone", "unicode", "chinese"):
        assert fs.Hand.parse(hand.write(name), name) == hand


@given(
    st.text("ESWN", min_size=2, max_size=2),
    st.sampled_from([f"{bits:04b}" for bits in range(16) if bits not in (0b0011, 0b0111)]),
    st.sampled_from(["", "|0", "|8", "|a", "|h", "|bce"]),
)
def test_the_suffix_round_trips(winds, bits, flowers):
    text = f"[1111m,1]123p|{winds}{bits}{flowers}"
    assert fs.Hand.parse(text).write("gb-mahjong") == text


def test_each_notation_is_written_as_its_users_write_it():
    hand = fs.Hand.parse("[123m][5555p][CCCC,2] 78s PP 9s")
    assert {name: hand.write(name) for name in NOTATIONS} == {
        "bracket": "[123m][5555p][CCCC,1] 78sPP 9s",
        "gb-mahjong": "[123m][5555p][CCCC,1]78sPP9s|EE0000",
        "mpsz-tenhou": "[123m][5555p][7777z,1] 78s55z 9s",
        "mpsz-chinese": "[123m][5555p][5555z,1] 78s77z 9s",
        "game-mahjong": "chow(123m) ckong(5555p) kong(RRRR) 78s BB 9s",
        "botzone": "[W1 W2 W3] [B5 B5 B5 B5] [J1 J1 J1 J1,1] T7 T8 J3 J3 T9",
        "western": "[1C 2C 3C] [5D 5D 5D 5D] [R R R R,1] 7B 8B Wh Wh 9B",
        "unicode": "[🀇🀈🀉][🀝🀝🀝🀝][🀄🀄🀄🀄,1] 🀖🀗🀆🀆 🀘",
        "chinese": "[一二三万] [五五五五筒] [中中中中,1] 七八条 白白 九条",
    }


@pytest.mark.parametrize(
    ("text", "notation", "lost"),
    [
        ("123m|ES1000", "unicode", "the winds"),
        ("123m||2", "botzone", "a number of flowers"),
        ("123m F1", "western", "bonus tiles"),
        ("123m F1", "mpsz-tenhou", "bonus tiles"),
    ],
)
def test_what_a_notation_cannot_say_is_refused_unless_left_out(text, notation, lost):
    hand = fs.Hand.parse(text)
    with pytest.raises(fs.HandError, match=f"{notation} notation cannot say {lost}"):
        hand.write(notation)
    assert fs.Hand.parse(hand.write(notation, tiles_only=True)) == fs.Hand.parse("123m")


def test_mpsz_is_written_only_where_both_orders_agree():
    assert fs.Hand.parse("EEFF").write("mpsz") == "1166z"
    with pytest.raises(fs.HandError, match="77z in 'mpsz-tenhou', or 55z in 'mpsz-chinese'"):
        fs.Hand.parse("CC").write("mpsz")


def test_the_command_converts(cli):
    assert cli("convert", "B1", "B2", "--notation", "western", "--to", "botzone") == (0, "T1 T2\n", "")
    assert cli("convert", "1m|ES1000", "--to", "botzone")[0] == 2
    assert cli("convert", "1m|ES1000", "--to", "botzone", "--tiles-only") == (0, "W1\n", "")
    texts = json.loads(cli("convert", "1m F2", "--json")[1])
    assert (texts["bracket"], texts["botzone"], texts["western"]) == ("1m||b", "W1 H6", None)


def test_the_shared_cases_score_the_same_in_every_notation(cases):
    names = [name for name in NOTATIONS if name != "gb-mahjong"]  # whose suffix would state a situation
    for case, name in zip(cases("scores.jsonl")[::3], cycle(names)):
        situation = {key: value for key, value in case.items() if key in fs.Situation().arguments()}
        text = fs.Hand.parse(case["hand"]).write(name)
        assert fs.score(text, notation=name, **situation).points == case["expect"]["mcr"], text
