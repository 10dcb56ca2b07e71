"""The rule sets that are written in TOML alone."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fansolve as fs
from fansolve.questions.search.running import Clock
from fansolve_models.payments import Payments, payments_for
from fansolve_models.tiles import KINDS
from support import plain_families as plain
from support.wins import sample, wins

HERE = Path(__file__).parent
FAMILIES = {"british": plain.british, "zung-jung": plain.zung_jung}
PURITY = "[9999m] 2233355666m 2m"
FISHING = "19m 19p 19s ESWNCFP"


def points(hand, call=fs.score, **arguments):
    with suppress(fs.NotAWinError):
        return call(hand, **arguments).points


def enriched(hand, situation, rules, random):
    """A sample's situation, with bonus tiles by number and the rarer facts."""
    bonus = {
        name: random.sample((1, 2, 3, 4), random.choice((0, 0, 1, 4))) for name in ("flowers", "seasons")
    }
    facts = [fact.key for fact in fs.load_rules(rules).facts if fact.argument == "declared"]
    result = {name: value for name, value in situation.items() if name != "last_tile"} | bonus
    result |= {"first_turn": False, "declared": [fact for fact in facts if random.random() < 0.15]}
    if not hand.declared and random.random() < 0.1:
        result |= {
            "first_turn": True,
            "last_of_wall": False,
            "by": "self" if result["seat"] == "E" else "discard",
        }
    elif result["by"] == "self" and bonus["flowers"] and random.random() < 0.3:
        result["replacement"] = "flower"
    return result


def test_the_shared_cases(cases):
    for case in cases("families.jsonl"):
        got = points(call=getattr(fs, case["call"]), rules=case["rules"], **case["arguments"])
        assert got == case["points"], case


@pytest.mark.parametrize("rules", FAMILIES)
def test_each_example_scores_its_item(rules):
    for item in fs.fans(rules):
        score = fs.score(item.example, rules=rules, **item.example_situation.arguments())
        assert item.key in [fan.key for fan in score.fans]


@pytest.mark.parametrize("rules", FAMILIES)
def test_totals_equal_a_plain_scorers(rules):
    random = Random(1)
    # The hands of the other rule sets are near misses, and raise patterns that a family's own seldom do.
    for hand, situation in sample(500, rules=rules) + sample(300, rules="mcr"):
        situation = enriched(hand, situation, rules, random)
        assert points(hand, rules=rules, **situation) == FAMILIES[rules](hand, **situation), (hand, situation)


@pytest.mark.parametrize("rules", FAMILIES)
@settings(max_examples=6)
@given(data=st.data())
def test_the_models_optimum_is_the_kernels_and_a_plain_scorers(rules, data):
    hand, situation = data.draw(wins(rules))
    situation = enriched(hand, situation, rules, Random(str(hand)))
    model = fs.HandModel(rules)
    model.fix(hand, **situation)
    model.cp.maximize(model.points)
    best = model.search(Clock(None), None)
    assert best.proved
    assert best.objective == points(hand, rules=rules, **situation) == FAMILIES[rules](hand, **situation)


def test_british_losers_equal_a_plain_scorers():
    random, fishing = Random(2), 0
    for full, situation in sample(100, rules="british"):
        hand = full.minus(random.choice(full.loose))
        if random.random() < 0.3:
            spare = [kind for kind in range(27, KINDS) if hand.kinds.count(kind) < 4]
            hand = fs.Hand((*hand.loose[1:], random.choice(spare)), hand.declared)
        situation = enriched(full, situation, "british", random)
        held = {name: situation[name] for name in ("seat", "prevailing", "flowers", "seasons", "declared")}
        score = fs.score_loser(hand, rules="british", **held)
        assert score.points == plain.british_loser(hand, **held), (hand, held)
        fishing += score.fishing is not None
    assert 10 < fishing < 90


@pytest.mark.parametrize(
    ("hand", "situation", "total", "arithmetic"),
    [
        ("99m 11s EESSCCFFP P", {"seat": "N", "flowers": [4], "seasons": [2]}, 516, "500 + 8 x 2 = 516"),
        (
            "99m 11s EESSCCFFP P",
            {"seat": "N", "flowers": [4], "seasons": [2], "last_of_wall": True},
            532,
            "8 x 4",
        ),
        ("99m 11s EESSCCFFP P", {"last_of_wall": True}, 500, "Total"),
        (PURITY, {"flowers": [1], "seasons": [2]}, 512, "62 x 8 + 8 x 2 = 512"),
        (PURITY, {"last_of_wall": True}, 992, "62 x 16"),
        (PURITY, {"by": "self", "replacement": "kong"}, 528, "66 x 8"),
        ("1112345678999m 5m", {"flowers": 2}, 1000, "1000 + 8 = 1008, held to the limit of 1000"),
        ("234m 555p 888s 99m NN N", {"declared": "original call"}, 128, "32 x 4"),
    ],
)
def test_british_special_hands_and_what_adds_to_them(hand, situation, total, arithmetic):
    score = fs.score(hand, rules="british", **situation)
    assert score.points == total
    assert arithmetic in str(score)
    assert fs.score(hand, rules="british", engine="solver", **situation).fans == score.fans
    rejected = {each.key for each in fs.explain(hand, rules="british", **situation).rejected}
    assert rejected.isdisjoint(fan.key for fan in score.fans)


@pytest.mark.parametrize(
    ("value", "totals"),
    [
        ({"doubles": 2}, [112, 224, 128]),
        ({"doubles": 4}, [448, 896, 484]),
        ({"limits": 0.5}, [528, 528, 532]),
    ],
)
def test_a_new_value_for_purity_reaches_all_its_cases(value, totals):
    rules = fs.extend_rules("british", items={"purity": value})
    ways = [{}, {"last_of_wall": True}, {"by": "self", "replacement": "flower", "flowers": [2]}]
    assert [fs.score("[222m][333m][555m][666m] 88m", rules=rules, **way).points for way in ways] == totals


def test_a_british_special_hand_that_is_given_points_still_scores_alone():
    british = fs.load_rules("british")
    specials = [item for item in british.items if item.limits]
    assert len(specials) == 18
    assert all(item.alone for item in specials)
    rules = fs.extend_rules(british, items={"buried_treasure": {"points": 500}})
    assert fs.score("222m 555m 777m NNN C C", rules=rules).points == 500
    assert fs.score_loser("222m 555m 777m NNN C", rules=rules).points == 200
    rules = fs.extend_rules(british, items={"ruby_snake": {"points": 300}})
    assert fs.score("123456789m CCC PP", rules=rules).points == 300


def test_two_chows_are_no_british_win():
    with pytest.raises(fs.NotAWinError, match=r"is no win under british\. Only one of .* a chow"):
        fs.score("[234m][567p] 888s 99m NN N", rules="british")


def test_a_british_loser_is_fishing_and_scores_every_pair():
    score = fs.score_loser(FISHING, rules="british", seat="N", flowers=[4], seasons=[2])
    assert (score.points, score.to_dict()["fishing"]) == (416, "thirteen_unique_wonders")
    assert "Thirteen Unique Wonders (fishing)" in str(score)
    assert fs.score_loser("CC FF EE SS 147m 25p", rules="british", seat="S").points == 8
    assert fs.score_loser(FISHING, rules=fs.extend_rules("classical", scheme={"fishing": 0.5})).points == 250


def test_the_published_british_settlement():
    deal = fs.settle([80, 84, 208, 416], winner="S", rules="british")
    assert deal.net == {"E": -1096, "S": 336, "W": -36, "N": 796}


def test_each_player_of_a_deal_declares_their_own_facts(cli):
    hands = (
        "--south",
        "234m 555p 888s 99m NN N",
        "--west",
        "[222p] 147m 368p 1479s",
        "--east",
        0,
        "--north",
        0,
    )
    code, output, _ = cli("settle", *hands, "--rules", "british", "--declared", "W=original_call")
    assert (code, output.count("Original Call"), "2 x 2 = 4" in output) == (0, 1, True)
    assert (
        "did you mean 'original_call'"
        in cli("settle", *hands, "--rules", "british", "--declared", "S=orignal")[2]
    )


@pytest.mark.parametrize(
    ("total", "win", "paid"),
    [
        (25, {}, [25, 25, 25]),
        (30, {"discarder": "E"}, [40, 25, 25]),
        (160, {"discarder": "W"}, [25, 430, 25]),
        (160, {"by": "self"}, [160, 160, 160]),
        (160, {"discarder": "nobody"}, [160, 160, 160]),
        (480, {"discarder": "N"}, [25, 25, 1390]),
    ],
)
def test_zung_jung_payments(total, win, paid):
    deal = fs.settle({"S": total}, winner="S", rules="zung-jung", **win)
    assert [transfer.amount for transfer in deal.transfers] == paid


def test_a_discarder_is_needed_only_where_it_matters():
    with pytest.raises(fs.HandError, match="name the discarder"):
        fs.settle({"S": 30}, winner="S", rules="zung-jung")
    with pytest.raises(fs.HandError, match="always responsible"):
        fs.settle({"S": 30}, winner="S", discarder="nobody", rules="mcr")


def test_zung_jung_never_mixes_two_arrangements():
    assert fs.score("777888999m 777p 7s 7s", rules="zung-jung", by="self").points == 100 + 30 + 125 + 30 + 5
    assert fs.score("[777p] 777888999m 7s 7s", rules="zung-jung").points == 100 + 30 + 30 + 30
    assert fs.score("112233m 556677p 9s 9s", rules="zung-jung").points == 60 + 5 + 5


def test_faan_are_paid_from_a_table():
    rules = HERE / "hong-kong.toml"
    hand = "[123p][555p] 67p CCC NN 8p"
    assert fs.score(hand, rules=rules, seat="S").payments == Payments(64, 16, discarder=32)
    assert fs.score(hand, rules=rules, seat="S", by="self").payments == Payments(144, 48)
    assert fs.score("[CCC][FFF] PPP 23p 99p 4p", rules=rules).points == 10
    assert not fs.score("[234m][567p] 678s 34s 99m 5s", rules=rules).legal
    assert fs.settle({"S": hand}, discarder="E", rules=rules).net == {"E": -32, "S": 64, "W": -16, "N": -16}


def test_payments_and_transfers_agree_where_both_east_and_the_discarder_pay_more():
    rules = fs.extend_rules(HERE / "hong-kong.toml", scheme={"east": 2})
    for winner, discarder, net in (("S", "W", 80), ("S", "E", 96), ("E", "W", 128)):
        assert fs.settle({winner: 4}, winner=winner, discarder=discarder, rules=rules).net[winner] == net
        assert payments_for(rules, fs.Situation(seat=winner), 4, discarder).winner == net


def test_fans_restated_in_a_file_score_as_mcrs_do():
    restated = fs.load_rules(HERE / "mcr-fans.toml")
    others = {key: {"enabled": False} for key in fs.load_rules("mcr").keys if key not in restated.keys}
    mcr, seen = fs.extend_rules("mcr", items=others), Counter()
    examples = [(item.example, item.example_situation.arguments()) for item in mcr.enabled]
    for hand, situation in examples + sample(1500, rules=mcr):
        ours, theirs = (fs.score(hand, rules=rules, **situation) for rules in (restated, mcr))
        assert (ours.points, ours.basic, ours.payments) == (theirs.points, theirs.basic, theirs.payments)
        seen.update(fan.key for fan in ours.fans)
    assert set(seen) == set(restated.keys)


@pytest.mark.parametrize(("replacement", "total"), [(None, 1000), ("kong", 52 * 4), ("flower", 52 * 4)])
def test_only_the_live_walls_last_tile_is_the_moon(replacement, total):
    win = {"by": "self", "last_of_wall": True, "replacement": replacement, "flowers": [3]}
    assert fs.score("[8888s][NNN] 234m 99m 11p 1p", rules="british", **win).points == total


@pytest.mark.parametrize(("given", "counted"), [(319, 319), (350, 320), (400, 400), (480, 480), (500, 320)])
def test_a_known_total_passes_the_limit_only_as_a_listed_value(given, counted):
    assert fs.settle({"S": given}, winner="S", by="self", rules="zung-jung").net["S"] == 3 * counted
