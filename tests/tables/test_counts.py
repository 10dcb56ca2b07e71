import numpy as np
import pytest

import fansolve as fs
from fansolve.notation.counts import DECLARED
from fansolve.tables import scores
from support.tables import LIBRARIES, READY, answers, expected, rows_of, wins


def numbers(hand):
    sets = {sort: [] for sort in DECLARED}
    for group in hand.declared:
        sets[f"{group.sort}s" if group.melded else "concealed_kongs"].append(group.kinds[0])
    return {"hand": np.bincount(hand.loose, minlength=34).tolist(), "winning": hand.winning, **sets}


def test_from_counts_gives_the_hand():
    for hand, _ in wins(100):
        row = numbers(hand)
        assert str(fs.Hand.from_counts(row.pop("hand"), **row)) == str(hand)


@pytest.mark.parametrize("make", LIBRARIES.values(), ids=LIBRARIES)
def test_lists_of_counts_score_as_their_hands(make, monkeypatch):
    monkeypatch.setattr(scores, "score", None)
    monkeypatch.setattr(scores, "SLICE", 64)
    found = wins(200)
    rows = [{**numbers(hand), **situation} for hand, situation in found]
    table = make({name: [row[name] for row in rows] for name in rows[0]})
    assert answers(fs.score_many(table)) == [expected(hand, **situation) for hand, situation in found]


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32])
def test_arrays_score_as_their_hands(dtype, monkeypatch):
    monkeypatch.setattr(scores, "score", None)
    hands = [hand for hand, _ in wins(200)]
    rows = [numbers(hand) for hand in hands]
    counts = np.asfortranarray(np.array([row["hand"] for row in rows], dtype))
    sets = {sort: np.array([(row[sort] + [-1] * 4)[:4] for row in rows], dtype) for sort in DECLARED}
    winning, seats = np.array([hand.winning for hand in hands], dtype), np.arange(200) % 4
    scored = fs.score_many(counts, winning=winning, seat=seats, prevailing=28, **sets)
    wanted = [expected(hand, seat="ESWN"[at % 4], prevailing="S") for at, hand in enumerate(hands)]
    for found, single in zip(answers(scored), wanted, strict=True):
        assert found == single


SOUND = numbers(fs.Hand.parse("[CCC] 123456789m PP"))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"winning": None}, "give it as winning"),
        ({"winning": 12}, "4p is not among the loose tiles"),
        ({"winning": 34}, "34 is not among"),
        ({"hand": SOUND["hand"][:-1]}, "each of the 34 kinds, not for 33"),
        ({"hand": [257, *SOUND["hand"][1:]]}, "0 to 4 of 1m, not 257"),
        ({"hand": [-255, *SOUND["hand"][1:]]}, "0 to 4 of 1m, not -255"),
        ({"hand": [1.5, *SOUND["hand"][1:]]}, "whole numbers, not 1.5"),
        ({"hand": [None, *SOUND["hand"][1:]]}, "whole numbers, not None"),
        ({"hand": None}, "missing"),
        ({"pungs": []}, "has 11 tiles"),
        ({"pungs": [33]}, "5 copies of P"),
        ({"pungs": [31 + 256]}, "cannot start at kind 287"),
        ({"pungs": [], "chows": [7]}, "is not a chow"),
        ({"pungs": [], "chows": [27]}, "honours make no chow"),
        ({"seat": 4}, "seat must be"),
    ],
)
def test_bad_numbers_fail_their_row(change, words):
    scored = fs.score_many([SOUND, {**SOUND, **change}, SOUND])
    assert words in scored.error[1]
    assert scored.points[0] == scored.points[2] == fs.score("[CCC] 123456789m PP").points


def test_beside_text_a_column_of_kongs_is_the_users_own():
    assert answers(fs.score_many({"hand": ["123456789m CCC PP"], "kongs": [2]})) == [
        expected("123456789m CCC PP")
    ]


def test_thirteen_tiles_and_the_seen_as_counts():
    counts, seen = np.array([numbers(fs.Hand.parse(READY))["hand"]]), np.zeros((1, 34), int)
    seen[0, 4] = 3
    (row,) = rows_of(fs.waits_many(counts, seen=seen))
    assert (row["waits"], row["copies"]) == (["5m", "8m"], [1, 4])
