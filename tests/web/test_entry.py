from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fansolve as fs
from fansolve.web import practice
from fansolve.web.entry import KEYS, entered
from fansolve_models.tiles import NAMES


def tapped(taps, **state):
    for tap in taps.split():
        key, _, tile = tap.rpartition(":")
        state = entered(state, key or "tile", tile).state()
    return state


def asked(**state):
    return dict(entered(state, "", "").questions("mcr"))


@pytest.mark.parametrize(
    ("start", "taps", "hand"),
    [
        ("", "5m 5m 5m 5m 5m", "5555m"),
        ("", "chow:7s chow:8s chow:E pung:C kong:1p concealed:N", "[789s][1111p,1][NNNN][CCC]"),
        ("", "9m 1m chow:1p chow:1p chow:1p chow:1p chow:1p", "[123p][123p][123p][123p] 9m 1m"),
        ("55m", "pung:5m", "55m"),
        ("555m", "pung:5m", "[555m]"),
        ("[555m] 5m", "kong:5m", "[5555m,1]"),
        ("[555m]", "concealed:5m", "[555m]"),
        ("[555m][345m]", "kong:5m", "[345m][555m]"),
        ("123m 456p 789s EEE C", "chow:4p concealed:E", "[456p][EEEE] 123m 789s C"),
        ("[123m] 11p", "take:[123m] take:1p take:9s", "1p"),
        ("5m", "seen:5m seen:5m seen:5m 5m seen:5m unsee:5m 5m", "55m"),
    ],
)
def test_taps_build_a_hand(start, taps, hand):
    assert tapped(taps, hand=start)["hand"] == hand


@given(st.lists(st.tuples(st.sampled_from([*KEYS, "take"]), st.sampled_from(NAMES[:4])), max_size=25))
def test_a_key_is_grey_just_when_it_would_do_nothing(taps):
    now = entered({}, "", "")
    for key, tile in taps:
        then = entered(now.state(), key, tile)
        if key not in ("take", "offer"):
            assert (then.state() != now.state()) == (tile in now.allowed()[key])
        assert then.hand.size <= 14
        assert max(then.in_view.values(), default=0) <= 4
        now = then


def test_pasted_text_states_its_situation():
    state = entered(
        {"hand": "W1 W2 W3 B1 B2 B3 T7 T8 T9 F1 F1 F1 J1 J1|SW1100|af", "seat": "N"}, "", ""
    ).state()
    assert state == {
        **{"hand": "123m 123p 789s EEEC C", "by": "self", "seat": "W", "prevailing": "S"},
        **{"facts": "last_tile", "bonus": "F1,T2"},
    }
    arguments = asked(hand="[CCC] 12356789p WW 7p||3")["explain"]
    assert fs.score(**arguments).points == 12


def test_the_question_follows_the_hand():
    assert asked(hand="123m") == {}
    assert list(asked(hand="234m 456p 345s 88s 67m")) == ["waits"]
    assert list(asked(hand="23345578m 44789p S")) == ["advise"]
    too_cheap = asked(hand="[123m][567p] 345s 78s 99p 9s")
    assert (list(too_cheap), too_cheap["advise"]["offered"]) == (["explain", "advise"], "9s")
    assert asked(hand="2334578m 44789p S", offered="4p", seat="S", giver="3")["advise"]["offered_by"] == "W"


def test_a_tapped_wait_scores_what_it_promised():
    state = {"hand": "234m 456p 345s 88s 67m", "seen": "5m 5m 5m"}
    arguments = asked(**tapped("5m", **state))["explain"]
    del arguments["seen"]
    assert fs.score(**arguments).points == next(iter(fs.waits(**state))).discard.points == 17


@pytest.mark.parametrize("rules", ["classical", "british", "zung-jung"])
def test_the_page_and_its_cards_are_drawn_under_other_rules(rules, client):
    assert ("original_call" in client.get("", params={"rules": rules}).text) == (rules == "british")
    for hand in ("234m 555p 888s 99m NN", "234m 555p 888s 99m NN N", "234m 555p 888s 19m NN C"):
        arguments = {"rules": rules, "language": "zh"}
        state = {"hand": hand, "facts": "original_call", "bonus": "F1"}
        questions = client.post("page/entry", json={"state": state, **arguments}).json()["questions"]
        assert len(questions) == 1 + (hand.endswith("NN") and rules != "zung-jung")  # a loser scores too
        for path, question in questions:
            assert "#tile-" in client.post(f"{path}?card", json=question | arguments).json()["html"]


def test_practice_hands_win_or_need_a_discard():
    won = practice.exercise(seed=1)
    assert fs.score(won.hand, **won.arguments).legal
    chosen = practice.exercise(seed=1, fan="all_green", rules="classical")
    assert "all_green" in [
        fan.key for fan in fs.score(chosen.hand, rules="classical", **chosen.arguments).fans
    ]
    for fan in ("", "pure_straight"):
        drill = practice.exercise(kind="discard", seed=1, fan=fan)
        assert "win" not in Counter(
            choice.action for choice in fs.advise(drill.hand, effort=0.1, **drill.arguments)
        )
