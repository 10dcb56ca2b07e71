"""Reports echo a hand so that a player can see what was understood."""

from itertools import islice

import pytest

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve.show.text.hands import by_sets

KONGS = "[EEEE][1111m,1] 234s 567p"


@pytest.mark.parametrize(
    ("typed", "echoed"),
    [
        ("[123m][456p] 789s 234s 55p", "[123m][456p] 234s 789s 55p"),
        ("[123m][456p] 789s 55p 24s 3s", "[123m][456p] 789s 55p 24s 3s"),
        ("19m19p19sESWNCFP9p", "19m 19p 19s ESWNCFP 9p"),
    ],
)
def test_a_win_is_echoed_by_its_sets(typed, echoed):
    assert str(fs.score(typed)).splitlines()[0] == f"Hand       {echoed}"


@pytest.mark.parametrize("rules", ["mcr", "classical"])
def test_the_echo_reads_back_as_the_same_hand(rules):
    for hand, situation in islice(Sampler(fs.load_rules(rules), 1), 300):
        score = fs.score(hand, rules=rules, **situation)
        assert fs.Hand.parse(by_sets(score.hand, score.split)) == score.hand


@pytest.mark.parametrize("command", ["score", "explain", "discards", "waits", "shanten", "distance", "loser"])
def test_each_report_says_which_kongs_are_concealed(cli, command):
    tiles = "99s" if command in ("score", "explain", "discards") else "9s"
    assert "Kongs      1111m is melded, EEEE is concealed" in cli(command, KONGS, tiles)[1]
    assert "Kongs " not in cli(command, "[EEE][111m] 234s 567p", tiles)[1]


def test_a_score_marks_what_is_totalled_apart():
    hand = "[9999m,1] 2233355666m 2m"
    lines = [
        " ".join(line.split()) for line in str(fs.score(hand, rules="british", flowers=(1,))).splitlines()
    ]
    assert [line for line in lines if "apart" in line] == [
        "4 Flower Tiles totalled apart",
        "x2 Own Flower totalled apart",
    ]
    assert "apart" not in str(fs.score("[234m] 555p 888s 99m NNN", rules="british", flowers=(1,)))
