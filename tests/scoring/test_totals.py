import pytest

import fansolve as fs
from fansolve_models.rulesets.mcr import GUOBIAO, MCR
from support import peer
from support.wins import sample


@pytest.mark.parametrize("file", ["scores.jsonl", "rulebook-1998.jsonl"])
def test_shared_cases(cases, file):
    for case in cases(file):
        expect, has, lacks, _ = (case.pop(name, ()) for name in ("expect", "has", "lacks", "source"))
        assert {rules: fs.score(**case, rules=rules).points for rules in expect} == expect, case
        keys = {fan.key for fan in fs.score(**case).fans}
        assert keys >= set(has), case
        assert not keys & set(lacks), case


def test_guobiao_equals_the_peer_and_every_fan_occurs():
    seen = set()
    for hand, situation in sample(30_000):
        score = fs.score(hand, rules="guobiao", **situation)
        assert score.points == peer.total(hand, **situation), (hand, situation)
        seen.update(fan.key for fan in score.fans)
    assert seen == set(GUOBIAO.keys)


@pytest.mark.parametrize(
    ("hand", "situation", "switch", "setting", "before", "after"),
    [
        ("[3333m][6666p][789s] NN 34s 5s", {}, "two_concealed_kongs_points", 6, 8, 6),
        ("[3333m][6666p,1][789s] NN 34s 5s", {}, "mixed_kongs_points", 5, 6, 5),
        ("1144m 5588p 2299s N N", {"by": "self"}, "fully_concealed_adds", False, 28, 25),
        ("[234s][666s][888s] FF 23s 4s", {}, "all_green_half_flush", False, 95, 89),
        ("[111m][111s][999m] 99s 11p 9s", {}, "all_terminals_double_pung", False, 68, 64),
        ("1112345678999s 5s", {}, "nine_gates_terminal_pungs", "remove_one", 90, 91),
        ("1144m 5588p NNNN 9s 9s", {}, "tile_hog_honours", True, 24, 26),
        ("[789m][567s] 1111234p 4p", {}, "waits", "owned", 4, 5),
        ("[789m][567s] 1111234p 4p", {}, "waits", "undeclared", 4, 5),
        ("[111p][567s][789m] 1234p 4p", {"by": "self"}, "waits", "undeclared", 5, 5),
        ("[111p][567s][789m] 1234p 4p", {"by": "self"}, "waits", "owned", 5, 6),
        ("147m 258s 369p WW 12p 3p", {}, "knitted_wait", "not_in_body", 15, 14),
        ("147m 258s 369p WW 12m 3m", {}, "knitted_wait", "not_in_body", 15, 15),
        ("147m 258s 369p WW 12m 3m", {}, "knitted_wait", "single_only", 15, 14),
        ("147m 258s 369p 123m W W", {}, "knitted_wait", "single_only", 15, 15),
        ("[2222s][3333s,1][5555p,1] EE 67m 8m", {}, "kong_concealment_adds", True, 32, 34),
        ("[2222s][3333s][5555p,1] EE 67m 8m", {}, "kong_concealment_adds", True, 34, 40),
        ("[2222s][3333s][5555p] EE 67m 8m", {}, "kong_concealment_adds", True, 50, 50),
        ("1199m 1199s 11999p 9p", {}, "forced_tile_hog", True, 88, 90),
        ("[234s][222s][666s] FF 88s 8s", {}, "forced_tile_hog", True, 96, 96),
    ],
)
def test_each_switch(hand, situation, switch, setting, before, after):
    switched = MCR.switched({switch: setting})
    back = switched.switched({switch: dict(MCR.settings)[switch]})
    totals = [fs.score(hand, seat="S", rules=rules, **situation).points for rules in (MCR, switched, back)]
    assert totals == [before, after, before]


@pytest.mark.parametrize(
    ("hand", "fans"),
    [
        # Four links in a ring count three times.
        ("[123m][456m][123p] 45p EE 6p", {"mixed_double_chow": 2, "short_straight": 1, "one_voided_suit": 1}),
        ("[111m][999p][456s] 23s NN 4s", {"pung_of_terminals_or_honours": 2}),
        ("[WWW][NNN][SSS][111m] 5p 5p", {"pung_of_terminals_or_honours": 1, "seat_wind": 1}),
        ("1111m 4444p 7777s E E", {"tile_hog": 3}),
    ],
)
def test_instances_are_counted(hand, fans):
    assert {fan.key: fan.times for fan in fs.score(hand, seat="S").fans}.items() >= fans.items()


@pytest.mark.parametrize(("rank", "total"), list(enumerate([106, 91, 89, 89, 90, 89, 89, 91, 106], 1)))
def test_nine_gates(rank, total):
    assert fs.score(f"1112345678999p {rank}p").points == total
    assert fs.score(f"1112345678999p {rank}p", by="self").points == total + 4


def test_a_small_fan_cannot_be_declined_for_chicken_hand():
    score = fs.score("[234p][555s][678p] 123m N N")
    assert "chicken_hand" not in [fan.key for fan in score.fans]
    assert not score.legal


def test_flowers_add_to_chicken_hand_but_not_to_the_minimum():
    chicken = fs.score("[123p][444s][789m] CC 34p 5p", flowers=3)
    assert (chicken.points, chicken.basic, chicken.legal) == (11, 8, True)
    short = fs.score("[123m] 234p 567s 45m 99p 6m", flowers=8)
    assert (short.points - short.basic, short.legal, short.payments.winner) == (8, False, 0)


def test_payments():
    hand = "[CCC] 12356789p WW 7p"
    claimed, drawn = fs.score(hand, flowers=1).payments, fs.score(hand, by="self").payments
    assert (claimed.discarder, claimed.others, claimed.winner) == (18, 8, 34)
    assert (drawn.discarder, drawn.others, drawn.winner) == (None, 18, 54)


def test_last_tile_is_inferred_from_the_winners_melds():
    score = fs.score("[444s][123m][567p] WW 23s 4s")
    assert (score.points, score.inferred, score.situation.last_tile) == (6, ("last_tile",), True)
    assert "inferred" in str(score)
