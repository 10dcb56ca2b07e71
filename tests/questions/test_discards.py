import json
import pickle
from random import Random

import pytest

import fansolve as fs
from fansolve_models.tiles import KIND_OF

EXAMPLE = "234m 4567p 345s 88s 67m"
WALL = [kind for kind in range(34) for _ in range(4)]


@pytest.mark.parametrize("by", [None, "discard", "self"])
def test_the_better_waits_come_first(by):
    found = fs.discards(EXAMPLE, seat="S", by=by)
    assert found.tiles[:2] == ("7p", "4p")
    values = [[(wait.tile, wait.discard.points) for wait in choice.waits] for choice in found[:2]]
    assert values == [[("5m", 13), ("8m", 12)], [("5m", 8), ("8m", 6)]]
    assert found["4p"].left == (4 if by == "discard" else 8)
    assert not found[2].waits


@pytest.mark.parametrize(
    "arguments", [{}, {"rules": "classical"}, {"by": "discard", "claims": True, "seat": "W"}, {"points": 16}]
)
def test_each_discard_has_the_distance_of_what_it_leaves_in_the_stated_order(arguments):
    random = Random(5)
    for _ in range(6):
        tiles = random.sample(WALL, 40)
        hand, seen = fs.Hand(tuple(tiles[:14])), [fs.Hand((kind,)).tiles[0] for kind in tiles[14:]]
        found = fs.discards(hand, seen=seen, **arguments)
        assert sorted(KIND_OF[tile] for tile in found.tiles) == sorted(set(hand.loose))
        for choice in found:
            alone = fs.distance(hand.minus(KIND_OF[choice.tile]), seen=[*seen, choice.tile], **arguments)
            assert (choice.exchanges, choice.useful, choice.left) == (
                alone.exchanges,
                alone.useful,
                alone.left,
            )
        ranks = [(choice.exchanges, -choice.left, KIND_OF[choice.tile]) for choice in found]
        assert ranks == sorted(ranks)


def test_the_discard_itself_is_gone():
    choice = fs.discards("123456789m 55p 345s")["5s"]
    assert choice.distance.copies == {"2s": 4, "5s": 3}
    assert [wait.left for wait in choice.waits] == [4, 3]


def test_waits_that_are_worth_too_little_are_still_shown():
    choice = fs.discards("[123m][567p] 345s 78s WW N", by="self", seat="S")["N"]
    assert choice.exchanges > 0
    assert [wait.self_drawn.points for wait in choice.waits] == [2, 1]


def test_flowers_add_to_the_waits_but_not_toward_the_minimum():
    choice = fs.discards(EXAMPLE, seat="S", by="discard", flowers=3)["4p"]
    assert ([wait.discard.points for wait in choice.waits], choice.useful) == ([11, 9], ("5m",))


def test_a_hand_with_no_way_to_the_minimum_says_so():
    found = fs.discards("[333p][789p][456m][234m] 9m N", by="self", seat="W")
    assert [choice.exchanges for choice in found] == [None, None]
    assert "none" in str(found)


def test_the_result_is_a_sequence_that_pickles():
    found = fs.discards(EXAMPLE, seen="5m")
    assert pickle.loads(pickle.dumps(found)) == found
    assert (len(found), found[0], found.index(found["4p"])) == (13, found["7p"], 1)
    assert ("4p" in found, found[1] in found, "E" in found) == (True, True, False)
    assert str(found[0]) == "7p: distance 0, useful 58m (7 left)"


def test_thirteen_tiles_are_sent_to_distance(cli):
    code, _, errors = cli("discards", "234m 456p 345s 88s 67m")
    assert code == 2
    assert "For 13 tiles use waits, shanten or distance" in errors


def test_the_command_prints_text_and_json(cli):
    found = fs.discards(EXAMPLE, seat="S")
    assert cli("discards", EXAMPLE, "--seat", "S") == (0, f"{found}\n", "")
    data = json.loads(cli("discards", EXAMPLE, "--seat", "S", "--json")[1])
    assert data == json.loads(json.dumps(found.to_dict()))
    assert [wait["discard"]["points"] for wait in data["discards"][0]["waits"]] == [13, 12]


def test_reports_set_the_suits_and_honours_apart():
    found = fs.discards("[CCC] 13m 2356p 9s WWN 7p")
    assert str(found).startswith("Hand       [CCC] 13m 2356p 9s WWN 7p\n")
    assert fs.Hand.parse(found.hand.spaced) == found.hand


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("234m 456p 345s 88s 67m 8m", "already win, on 8m: 12 by discard, 14 self-drawn"),
        ("[123m] 234p 567s 45m 99p 6m", "too few points, on 6m: 3 (not legal) by discard"),
    ],
)
def test_tiles_that_are_already_complete_say_so(hand, words):
    found = fs.discards(hand, seat="S")
    assert words in str(found)
    assert "Complete" in found._repr_svg_()
    assert found.to_dict()["win"]["self_drawn"] == fs.score(hand, seat="S", by="self").to_dict()


@pytest.mark.parametrize(("seen", "last_tile"), [("66m", False), ("666m", True)])
def test_the_win_is_on_the_last_tile_only_if_three_others_show(seen, last_tile):
    hand = "[123m] 234p 567s 45m 99p 6m"
    win = fs.discards(hand, seen=seen, flowers=2, points=0).win
    assert win.discard.points == fs.score(hand, last_tile=last_tile, flowers=2).points


def test_tiles_that_are_not_complete_have_no_win():
    found = fs.discards(EXAMPLE, points=0)
    assert found.win is None
    assert "Complete" not in str(found)
