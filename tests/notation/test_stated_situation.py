"""What a hand's text says of the situation is used, kept, and checked against the arguments."""

import pickle

import pytest

import fansolve as fs

HAND = "123789s123789p33m"
KONG = "[1111s]789s123p33m789p"
GAME = "F1 123s 789s 123p 789p T2 33m"


@pytest.mark.parametrize(
    ("text", "situation"),
    [
        (f"{HAND}|ES1000|2", {"by": "self", "seat": "S", "flowers": 2}),
        (f"{HAND}|wn0010", {"prevailing": "W", "seat": "N", "last_of_wall": True}),
        (f"{KONG}|EE0100", {"last_tile": True}),
        (f"{KONG}|EE1001|0", {"by": "self", "replacement": "kong"}),
        (f"{KONG}|EE0001", {"by": "rob"}),
        (f"{HAND}｜ＥＥ００００｜ha", {"flowers": (1,), "seasons": (4,)}),
        (f"{HAND}||3", {"flowers": 3}),
        (GAME, {"flowers": (1,), "seasons": (2,)}),
        (f"{GAME}|EE0000|2", {"flowers": (1,), "seasons": (2,)}),
        ("T1T2T3 T7T8T9 B1B2B3 B7B8B9 W3W3 H1 H8", {"flowers": (4,), "seasons": (1,)}),
        ("🀐🀑🀒🀖🀗🀘🀙🀚🀛🀟🀠🀡🀉🀉🀣🀨", {"flowers": (2,), "seasons": (3,)}),
        (f"{HAND} 冬 兰", {"flowers": (2,), "seasons": (4,)}),
    ],
)
def test_the_situation_is_the_same_from_text_and_from_a_parsed_hand(text, situation):
    hand = fs.Hand.parse(text)
    forms = (text, hand, str(hand), pickle.loads(pickle.dumps(hand)), eval(repr(hand), {"Hand": fs.Hand}))
    assert {fs.score(form).situation for form in forms} == {fs.Situation(**situation)}
    assert fs.score(hand, **situation).situation == fs.Situation(**situation)


def test_it_outlasts_a_discard_and_a_draw():
    hand = fs.Hand.parse(f"{HAND}|ES1000|2")
    assert hand.minus(2).plus(2) == hand != fs.Hand.parse(HAND)


@pytest.mark.parametrize(
    ("text", "arguments", "bonus"),
    [
        (GAME, {"flowers": 2}, ((1,), (2,))),
        (GAME, {"flowers": 1, "seasons": [2]}, ((1,), (2,))),
        (GAME, {"seasons": [2]}, ((1,), (2,))),
        (f"{HAND}||2", {"flowers": [3], "seasons": [4]}, ((3,), (4,))),
        (f"{HAND}|EE1000", {"flowers": 5, "replacement": "flower", "seat": "east"}, (5, ())),
    ],
)
def test_arguments_may_repeat_the_text_or_say_more(text, arguments, bonus):
    situation = fs.score(text, **arguments).situation
    assert (situation.flowers, situation.seasons) == bonus
    assert situation.replacement == arguments.get("replacement")


@pytest.mark.parametrize("parse", [str, fs.Hand.parse])
@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (f"{HAND}|ES1000", {"seat": "E"}),
        (f"{HAND}|ES1000", {"by": "discard"}),
        (f"{KONG}|ES1000", {"replacement": "kong"}),
        (f"{KONG}|ES1001", {"replacement": "flower"}),
        (f"{HAND}|ES1000|2", {"flowers": 3}),
        (f"{HAND}|ES1000|0", {"seasons": [1]}),
        (f"{HAND}|ES1000|2", {"flowers": 2, "seasons": [1]}),
        (GAME, {"flowers": 1}),
        (GAME, {"flowers": 0}),
        (GAME, {"flowers": [2], "seasons": [2]}),
        (GAME, {"seasons": [3]}),
    ],
)
def test_arguments_that_contradict_the_text_are_refused(parse, text, arguments):
    with pytest.raises(fs.HandError, match="the hand's text"):
        fs.score(parse(text), **arguments)
