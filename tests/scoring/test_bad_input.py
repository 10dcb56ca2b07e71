import pickle
from itertools import product

import pytest

import fansolve as fs
from fansolve.kernel.situations import situation_of

WIN = "[CCC] 12356789p WW 7p"


@pytest.mark.parametrize(
    ("hand", "situation", "message"),
    [
        ("[1111m] 123m 456p 789s EE", {}, "5 copies of 1m"),
        ("11111m 234p 567s EEE", {}, "5 copies of 1m"),
        ("[EEEE][EEEE][EEEE][EEEE] NN", {}, "copies of E"),
        ("123m 456p 789s EEE", {}, "12 tiles"),
        ("123m 456p 789s EEE N", {}, "13 tiles.*waits"),
        ("123m 456p 789s EEE NNN", {}, "15 tiles"),
        ("[123m][123m][123p][123p][123s] NN", {}, "17 tiles"),
        ("", {}, "0 tiles"),
        ("[124m] 456p 789s EEE NN", {}, r"\[124m\] at position 1"),
        ("456p [891m] 789s EEE NN", {}, r"\[891m\] at position 6"),
        ("[ESW] 456p 789s 111m NN", {}, r"\[ESW\]"),
        ("[1m2p3s] 456p 789s 111m NN", {}, r"\[1m2p3s\]"),
        ("[] 456p 789s 111m NN", {}, r"\[\]"),
        ("[123m,4] 456p 789s EEE NN", {}, "who gave the tile"),
        ("[123m 456p 789s EEE NN", {}, "position 1.*never closed"),
        ("123m] 456p 789s EEE NN", {}, "position 5.*never opened"),
        ("123m 456p 789s EEE N?", {}, r"'\?' at position 21"),
        ("123m 456p EEE NN 789", {}, "'789' at position 18.*no suit"),
        ("1" * 5000, {}, "1,000"),
        (None, {}, "NoneType"),
        (WIN, {"flowers": 9}, "flowers.*0 to 8"),
        (WIN, {"flowers": -1}, "flowers.*0 to 8"),
        (WIN, {"flowers": 10**30}, "flowers.*0 to 8"),
        (WIN, {"flowers": "2"}, "flowers"),
        (WIN, {"flowers": True}, "flowers"),
        (WIN, {"flowers": [1, 1]}, "flowers"),
        (WIN, {"flowers": 6, "seasons": [1, 2, 3]}, "come to 9"),
        (WIN, {"seat": "X"}, "seat must be"),
        (WIN, {"prevailing": 4}, "prevailing must be"),
        (WIN, {"by": "luck"}, "by must be"),
        (WIN, {"last_tile": "no"}, "last_tile must be"),
        (WIN, {"engine": "fast"}, "engine must be"),
        (WIN, {"winning": "C"}, "C is not among the loose tiles"),
        (WIN, {"winning": "12p"}, "12p"),
        (WIN, {"by": "self", "replacement": "kong"}, "no kong"),
        *(
            (WIN, {"by": "self", "replacement": "flower", "rules": rules}, "no flower or season")
            for rules in ("mcr", "classical")
        ),
        (WIN, {"seat": True}, "seat must be"),
        (WIN, {"declared": "original call"}, "'original_call' cannot be declared"),
        (WIN, {"declared": 3}, "declared must name facts"),
        (WIN, {"replacement": "flower"}, "self-drawn"),
        (WIN, {"by": "rob"}, "7p.*another copy"),
        ("[567p] 123p 89p WW CCC 7p", {"by": "rob"}, "7p.*another copy"),
        (WIN, {"by": "rob", "winning": "1p", "last_of_wall": True}, "last of the wall"),
        (WIN, {"last_tile": True}, "7p.*another copy"),
        (WIN, {"first_turn": True, "seat": "S"}, "declared set"),
    ],
)
def test_bad_input_names_its_cause(hand, situation, message):
    with pytest.raises(fs.HandError, match=message) as caught:
        fs.score(hand, **situation)
    assert not isinstance(caught.value, fs.NotAWinError)
    assert fs.score(WIN).points == 9


def test_tiles_that_do_not_win_say_what_they_were_waiting_on():
    with pytest.raises(fs.NotAWinError, match="waiting on 4p 7p") as caught:
        fs.score("[CCC] 12356789p WW 1m")
    assert pickle.loads(pickle.dumps(caught.value)).waits == ("4p", "7p")
    with pytest.raises(fs.NotAWinError, match="not waiting on any tile"):
        fs.score("[CCC] 12356799p WE 1m")


def test_an_unknown_rule_set_gets_the_nearest():
    with pytest.raises(fs.RulesError, match="guobiao"):
        fs.score(WIN, rules="guobao")


def test_the_quick_reading_of_a_situation_is_the_careful_one():
    flags = (None, True, False)
    ways, replacements = (None, "discard", "self", "rob", "Self"), (None, "kong", "flower")
    for arguments in product(
        ways, (None, "E", "N", "west", 2, 4), "EW", flags, replacements, flags, (None, 8)
    ):
        codes = []
        named = dict(zip(fs.Situation().arguments(), arguments, strict=False))
        for read in (situation_of, lambda stated, **given: fs.Situation.merged(stated, **given).code):
            try:
                codes.append(read(None, **named))
            except fs.HandError as error:
                codes.append(str(error))
        assert codes[0] == codes[1], arguments


@pytest.mark.parametrize(
    ("hand", "rules", "message"),
    [
        (
            "147m 258p 369s [CCC] 55m",
            "classical",
            "make Knitted Dragon, but under classical .* not be melded",
        ),
        ("[123m] 123m 1155p 99s EE", "mcr", "make seven pairs, but under mcr .* not be melded"),
        ("111122233344455s", "mcr", r"15 tiles.*A kong goes in brackets: \[1111s\] if it is concealed"),
    ],
)
def test_a_hand_that_nearly_wins_is_told_why_not(hand, rules, message):
    with pytest.raises(fs.HandError, match=message):
        fs.score(hand, rules=rules)
