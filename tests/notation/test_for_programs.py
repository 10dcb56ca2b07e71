"""Tiles as bots and networks hold them."""

import numpy as np
import pytest

import fansolve as fs
from fansolve.notation.notations import NOTATIONS
from fansolve.notation.parsing import read_tile
from fansolve_models.tiles import NAMES

CODES = ["W2", "W3", "W4", "B4", "B5", "B6", "T3", "T4", "T5", "T8", "T8", "W6", "W7"]
READY = "234m 456p 345s 88s 67m"


@pytest.mark.parametrize("sort", [list, tuple, np.array, iter])
def test_a_hand_may_be_a_list_of_codes(sort):
    assert fs.waits(sort(CODES)) == fs.waits(READY)
    assert fs.score(sort([*CODES, "W5"])) == fs.score(f"{READY} 5m")


def test_a_list_may_hold_sets_and_tells_whose_b_is_meant():
    hand = ["[W2 W3 W4]", *CODES[3:]]
    assert fs.waits(hand, seen=["B5"]).seen == ("5p",)
    assert fs.waits(READY, seen=["B5", "T1"]).seen == ("5p", "1s")
    assert fs.waits(READY, seen=["W1", "5m"]).seen == ("1m", "5m")


@pytest.mark.parametrize(
    ("hand", "message"), [([1] * 14, "from_counts"), ({"W1": 2}, "not as dict"), (set(CODES), "not as set")]
)
def test_other_collections_are_refused(hand, message):
    with pytest.raises(fs.HandError, match=message):
        fs.score(hand)


@pytest.mark.parametrize("south", [1, 28, np.int8(1), "南"])
def test_a_wind_may_be_a_number(south):
    assert fs.waits(READY, seat=south, prevailing=south) == fs.waits(READY, seat="S", prevailing="S")


@pytest.mark.parametrize("sort", [list, tuple, np.array, lambda counts: np.array(counts, np.float32)])
def test_seen_may_be_counts(sort):
    counts = fs.tiles_as(["5m", "5m", "P"], "counts")
    assert fs.shanten(READY, seen=sort(counts)) == fs.shanten(READY, seen="55m P")
    for wrong, message in ((counts[1:], "each of the 34 kinds"), ((5,) * 34, "0 to 4 of 1m")):
        with pytest.raises(fs.HandError, match=message):
            fs.shanten(READY, seen=sort(wrong))


@pytest.mark.parametrize("notation", NOTATIONS)
def test_names_in_a_notation_read_back(notation):
    assert [read_tile(name, notation) for name in fs.tiles_as(NAMES, notation)] == list(range(34))


def test_results_give_their_tiles_in_a_notation_or_as_counts():
    found = (fs.waits(READY).tiles_as, fs.shanten(READY).useful_as, fs.distance(READY).useful_as)
    for tiles_as in found:
        assert tiles_as("botzone") == ("W5", "W8")
        assert np.flatnonzero(tiles_as("counts")).tolist() == [4, 7]
    assert fs.discards(f"{READY} P").tiles_as("botzone")[0] == "J3"


def test_plus_and_minus_take_names():
    hand = fs.Hand(READY)
    assert hand.plus("5m") == hand.plus(4) == hand.plus("W5")
    assert hand.minus("B5", "botzone") == hand.minus("5p")
    with pytest.raises(fs.HandError, match="E is not among the loose tiles"):
        hand.minus("E")


def test_waits_and_discards_are_looked_up_in_any_notation():
    waits, choices = fs.waits(CODES), fs.discards([*CODES, "F2"])
    assert (waits["W5"].tile, choices["F2"].tile) == ("5m", "S")
    assert [name in waits for name in ("W5", "5m", "W6", "no tile", 4)] == [True, True, False, False, False]
    assert [name in choices for name in ("F2", "F1")] == [True, False]
    with pytest.raises(KeyError):
        waits["W6"]
    with pytest.raises(fs.HandError, match="more than one reading"):
        waits["5z"]


def test_a_discard_and_a_fans_distance_give_their_tiles_in_any_notation():
    assert fs.discards([*CODES, "F2"])["S"].useful_as("botzone") == ("W5", "W8")
    assert fs.fan_distances(CODES)["mixed_shifted_chows"].useful_as("botzone") == ("W5", "W8")


@pytest.mark.parametrize("hand", ["[123m\0] 456p 789s CCC EE", "456p 789s CCC EE [123m\0]"])
def test_a_zero_byte_in_a_set_is_refused_wherever_the_set_stands(hand):
    with pytest.raises(fs.HandError, match="unknown character"):
        fs.score(hand)
