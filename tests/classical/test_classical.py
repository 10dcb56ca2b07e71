from itertools import islice
from random import Random

import pytest

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve_models.rulesets.classical import CLASSICAL
from support import plain_classical as plain

PLAIN = "[345m][678p] 222s 56s 88m 7s"
CLOSED = "345m 678p 222s 56s 88m 7s"
SELF = {"by": "self"}
AFTER_FLOWER = {**SELF, "replacement": "flower", "flowers": 1}
EAST = {**SELF, "seat": "E"}
DEALT = {**EAST, "first_turn": True}
KONGS = "[4444p,1][8888s,1][WWWW,1] 2s 2s"


def with_set(text):
    return f"[345m][678p] {text} 56s 88m 7s"


def with_pair(text):
    return f"[345m][678p] 222s 56s {text} 7s"


# For seat South in the East round: the value, a hit and a near miss. A situation follows its hand.
ITEMS = {
    "heavenly_hand": (500, 0, (CLOSED, DEALT), (CLOSED, EAST)),
    "earthly_hand": (500, 0, (CLOSED, {"first_turn": True}), (CLOSED, DEALT)),
    "big_four_winds": (500, 0, "[WWW][NNN] EEE SSS 2p 2p", "[WWW][NNN] EEE CCC 2p 2p"),
    "little_four_winds": (500, 0, "[WWW][NNN] EEE SS 45p 6p", "[WWW][NNN] EEE CC 45p 6p"),
    "three_great_scholars": (500, 0, "[PPP] CCC FFF 11s 45p 6p", "[PPP] CCC FF 111s 45p 6p"),
    "all_green": (500, 0, "[222s] 333s 444s 66s 88s 8s", "[222s] 333s 444s 55s 88s 8s"),
    "four_kongs": (500, 0, f"[3333m]{KONGS}", f"[333m]{KONGS}"),
    "hidden_treasure": (500, 0, ("333m 444p 888s 22s WW W", SELF), "333m 444p 888s 22s WW W"),
    "all_honours": (500, 0, "[SSS][NNN] PPP FFF E E", "[SSS][NNN] PPP FFF 1s 1s"),
    "all_terminals": (500, 0, "[111p][999s] 111s 999m 9p 9p", "[111p][999s] 111s 999m E E"),
    "nine_gates": (500, 0, "1112345678999p 4p", "1112344678999p 5p"),
    "thirteen_orphans": (500, 0, "19m 19p 119s ESWNCF P", "111m 999p 111s EEE P P"),
    "winning": (20, 0, PLAIN, "19m 19p 119s ESWNCF P"),
    "concealed_hand": (10, 0, "[2222s] 345m 678p 56s 88m 7s", "[2222s,1] 345m 678p 56s 88m 7s"),
    "self_drawn": (2, 0, (PLAIN, SELF), PLAIN),
    "edge_or_middle_wait": (2, 0, "[345m][678p] 222p 89s 88m 7s", "[345m][678p] 222p 6668s 7s"),
    "out_on_the_pair": (2, 0, "[345m][678p] 222p 4567s 7s", PLAIN),
    "exposed_minor_pung": (2, 0, "[345m][678p] 567s 88m 22s 2s", ("[345m][678p] 567s 88m 22s 2s", SELF)),
    "concealed_minor_pung": (4, 0, with_set("222s"), with_set("[222s]")),
    "exposed_major_pung": (4, 0, with_set("[NNN]"), with_set("[888p]")),
    "concealed_major_pung": (8, 0, with_set("111s"), with_set("[111s]")),
    "exposed_minor_kong": (8, 0, with_set("[2222s,1]"), with_set("[2222s]")),
    "concealed_minor_kong": (16, 0, with_set("[2222s]"), with_set("[1111s]")),
    "exposed_major_kong": (16, 0, with_set("[1111s,1]"), with_set("[111s]")),
    "concealed_major_kong": (32, 0, with_set("[NNNN]"), with_set("[NNNN,1]")),
    "dragon_pair": (2, 0, with_pair("PP"), with_pair("NN")),
    "seat_wind_pair": (2, 0, with_pair("SS"), with_pair("EE")),
    "prevalent_wind_pair": (2, 0, with_pair("EE"), with_pair("SS")),
    "flower_tiles": (4, 0, (PLAIN, {"seasons": (4,)}), PLAIN),
    "dragon_pung": (0, 1, with_set("[FFFF]"), with_set("NNN")),
    "seat_wind_pung": (0, 1, with_set("SSS"), with_set("EEE")),
    "prevalent_wind_pung": (0, 1, with_set("EEE"), with_set("SSS")),
    "three_concealed_pungs": (0, 1, "[345m] 222p 777p 444s N N", "[345m] 222p 777p NN 44s 4s"),
    "little_three_dragons": (0, 1, "[PPP][345m] FFF CC 56s 7s", "[PPP][345m] FFF NN 56s 7s"),
    "own_flower": (0, 1, (PLAIN, {"flowers": (2,)}), (PLAIN, {"flowers": (1,), "seasons": (2,)})),
    "own_season": (0, 1, (PLAIN, {"seasons": (2,)}), (PLAIN, {"flowers": (2,), "seasons": (1,)})),
    "all_flowers": (0, 1, (PLAIN, {"flowers": (1, 2, 3, 4)}), (PLAIN, {"flowers": 4})),
    "all_seasons": (0, 1, (PLAIN, {"seasons": (1, 2, 3, 4)}), (PLAIN, {"seasons": (1, 2, 3)})),
    "full_flush": (0, 3, "[123s][789s] 222s 56s 99s 7s", "[123s][789s] 222s 56s NN 7s"),
    "half_flush": (0, 1, "[123s][789s] 222s 56s NN 7s", "[123s][789s] 222s 56s 99s 7s"),
    "all_chows": (0, 1, "[345m][678p] 123p 56s NN 7s", "[345m][678p] 123p 56s EE 7s"),
    "all_pungs": (0, 1, "[333m][7777p,1] 222s 88m 55s 5s", "[345m][7777p,1] 222s 88m 55s 5s"),
    "fully_concealed_hand": (0, 1, (CLOSED, SELF), CLOSED),
    "all_terminals_and_honours": (0, 1, "[111p][999s][NNN] 11m 99m 9m", "[111p][789s][NNN] 11m 99m 9m"),
    "last_tile_draw": (0, 1, (PLAIN, {**SELF, "last_of_wall": True}), (PLAIN, {"last_of_wall": True})),
    "last_tile_claim": (0, 1, (PLAIN, {"last_of_wall": True}), (PLAIN, {**SELF, "last_of_wall": True})),
    "out_with_replacement_tile": (0, 1, (PLAIN, AFTER_FLOWER), (PLAIN, SELF)),
    "robbing_the_kong": (0, 1, (PLAIN, {"by": "rob"}), PLAIN),
}  # fmt: skip


def scored(case, **more):
    hand, situation = (case, {}) if isinstance(case, str) else case
    return fs.score(hand, rules="classical", **{"seat": "S", **situation, **more})


def values(score):
    return {fan.key: (fan.points, fan.doubles) for fan in score.fans}


def line_points(score):
    return sorted(fan.points for fan in score.fans for _ in range(fan.times) if fan.points)


def test_the_table_covers_every_item():
    assert set(ITEMS) == {item.key for item in CLASSICAL.items if item.winner and not item.shape}


@pytest.mark.parametrize("key", ITEMS)
def test_a_hit_and_a_near_miss(key):
    points, doubles, hit, miss = ITEMS[key]
    assert values(scored(hit))[key] == (points, doubles)
    assert key not in values(scored(miss))


@pytest.mark.parametrize("item", CLASSICAL.items, ids=lambda item: item.key)
def test_an_item_is_counted_in_its_own_example(item):
    if item.winner:
        assert item.key in values(scored((item.example, item.example_situation.arguments())))
    else:
        assert item.key in [found.key for found in fs.score_loser(item.example).fans]


def test_east_draws_the_east_pair_in_the_east_round():
    score = fs.score("[9999m][CCC][111p][234s] E E", rules="classical", by="self")
    assert line_points(score) == [2, 2, 2, 2, 4, 4, 20, 32]
    assert "68 x 2 = 136, rounded to 140" in str(score)
    assert (score.points, score.payments.winner, score.payments.others) == (140, 840, 280)


def test_west_wins_on_a_discard():
    score = fs.score("[9999m][CCC][111p] 35s 88p 4s", rules="classical", seat="W")
    assert line_points(score) == [2, 4, 4, 20, 32]
    payments = score.payments
    assert (score.points, payments.winner, payments.east, payments.others) == (120, 480, 240, 120)


@pytest.mark.parametrize(
    "hand",
    [
        "[EEEE][SSSS][WWWW][NNNN] C C",  # four limit hands
        "123456789m CCC S S",  # three serpents
        "1112345678999s 5s",  # a limit hand and a serpent
    ],
)
def test_limit_hands_stack_with_nothing(hand):
    score = scored(hand, by="self", flowers=(2,), last_of_wall=True)
    assert sum(found.points == 500 for found in score.readings[0].candidates) > 1
    assert (score.points, score.basic, len(score.fans), score.payments.east) == (500, 500, 1, 1000)


def test_the_limit_caps_the_score_and_not_the_payment():
    score = scored("[1111s][9999s] 222s 56s 88s 7s", seat="E")
    assert "held to the limit of 500" in str(score)
    assert (score.points, score.payments.winner) == (500, 3000)


def test_totals_equal_those_of_a_plain_scorer():
    random, seen = Random(2), set()
    hits = [scored(hit) for _, _, hit, _ in ITEMS.values()]
    wins = [*islice(Sampler(CLASSICAL, 2), 1500), *((hit.hand, hit.situation.arguments()) for hit in hits)]
    for hand, situation in wins:
        del situation["last_tile"]
        for name in ("flowers", "seasons"):
            situation[name] = random.sample((1, 2, 3, 4), random.choice((0, 0, 0, 0, 1, 1, 2, 4)))
        score = fs.score(hand, rules="classical", **situation)
        assert score.points == plain.winner(hand, **situation), (hand, situation)
        seen.update(values(score))
    assert seen >= {"knitted_dragon", *(key for key, row in ITEMS.items() if row[0] < 500)}
