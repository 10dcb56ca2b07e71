import json
import pickle
import signal
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from operator import mul
from random import Random

import pytest

import fansolve as fs
from fansolve.games.play import play_deal
from fansolve.kernel.engines import engine_for
from fansolve.questions.advice import call
from fansolve.questions.advice.flow import flow_of
from fansolve.questions.advice.rivals import rivals_under
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve
from fansolve_models.tiles import NAMES
from support import draws as played_out

ALONE = {"rivals": False, "goal": "win"}
NEAR = "23345578m 44789p S"


def near_hands(count, seed, rules="mcr"):
    """Winning hands with a tile or two changed, each with the kinds that it lacks."""
    random = Random(seed)
    for hand, _ in islice(Sampler(resolve(rules)[0], seed), count):
        lost = random.sample(hand.loose, random.choice((1, 2)))
        for kind in lost:
            hand = hand.minus(kind).plus(random.choice(played_out.others(hand)))
        yield hand, [kind for kind in set(lost) if kind in played_out.others(hand)], random


def with_unseen(hand, lost, random, size):
    """The unseen kinds, among them those lost, and `seen` for the rest."""
    unseen = [*lost, *random.sample(played_out.others(hand, lost), size - len(lost))]
    return unseen, [NAMES[kind] for kind in played_out.others(hand, unseen)]


def chances(advice):
    return {choice.discard: choice.chance for choice in advice if choice.action == "discard"}


def moves(advice):
    return {(choice.action, choice.meld and str(choice.meld)) for choice in advice}


@pytest.mark.parametrize(
    ("hand", "winds", "better"),
    [
        ("123m 123456p 1344s 4s", {"seat": "S"}, "4s"),
        ("[456s] 456m 45p 345s FF 7m", {"seat": "N"}, "7m"),
        (NEAR, {"seat": "N", "prevailing": "W"}, "S"),
    ],
)
@pytest.mark.parametrize("draws", [None, 12, 5])
def test_it_knows_better_than_the_count_of_tiles(hand, winds, better, draws):
    assert fs.discards(hand, **winds)[0].tile != better
    assert fs.advise(hand, draws=draws, **winds).best.discard == better


@pytest.mark.parametrize("rules", ["mcr", "classical", "british", "zung-jung"])
@pytest.mark.parametrize(("draws", "size"), [(1, 100), (2, 30), (3, 5)])
def test_alone_the_chance_is_that_of_playing_out_every_draw(rules, draws, size):
    for hand, lost, random in near_hands(3, draws, rules):
        unseen, seen = with_unseen(hand, lost, random, size)
        advice = fs.advise(hand, seen=seen, draws=draws, seat="W", rules=rules, **ALONE)
        assert advice.exact
        assert chances(advice) == pytest.approx(
            played_out.chances(hand, unseen, draws, seat="W", rules=rules)
        )


@pytest.mark.parametrize(
    ("hand", "offered", "action", "after"),
    [
        ("12456789m 46p 55s N", "3m", "chow", "[123m] 456789m 46p 55s N"),
        ("[222p] 55m 77s 99s EE CC", "C", "pung", "[222p][CCC] 55m 77s 99s EE"),
    ],
)
def test_alone_a_claim_has_the_chance_of_its_best_discard(hand, offered, action, after):
    after = fs.Hand.parse(after)
    unseen = [NAMES.index(name) for name in ("5p", "5p", "4p", "5m", "7s", "7s", "E", "9s", "P")]
    seen = [NAMES[kind] for kind in played_out.others(after, unseen)]
    claim = fs.advise(hand, offered=offered, seen=seen, draws=2, **ALONE)[action]
    true = played_out.chances(after, unseen, 2)
    assert claim.chance == pytest.approx(true[claim.discard]) == max(true.values()) > 0


def test_a_players_own_discard_can_make_the_last_tile():
    hand = fs.Hand.parse("[123m] 678p 345s 78s 22p N")
    unseen = [NAMES.index(name) for name in ("6s", "6s", "E", "C")]
    seen = [NAMES[kind] for kind in played_out.others(hand, unseen)]
    assert not fs.score("[123m] 678p 345s 78s 22p 6s", by="self").legal
    expected = played_out.chances(hand, unseen, 2)
    assert expected["N"] > 0
    assert chances(fs.advise(hand, seen=seen, draws=2, **ALONE)) == pytest.approx(expected)


def test_where_not_every_hand_is_searched_few_tiles_still_give_nearly_the_true_chance(monkeypatch):
    for hand, lost, random in near_hands(12, 7):
        arguments = {"seen": with_unseen(hand, lost, random, 12)[1], "draws": 4, **ALONE}
        true = fs.advise(hand, **arguments)
        with monkeypatch.context() as patched:
            patched.setattr(call, "TUNING", call.TUNING._replace(exact_steps=0))
            estimated = fs.advise(hand, **arguments)
        assert (true.exact, estimated.exact) == (True, False)
        assert chances(estimated) == pytest.approx(chances(true), abs=0.015)


def test_a_handful_of_tiles_is_played_out_for_longer():
    hand = fs.Hand.parse("[123m] 567m 13667s PP 4p")
    unseen = [
        NAMES.index(name) for name in ["1m", "6m", "2p", "5p", "5p", "8p", "9p", "2s", "6s", "8s", "8s", "W"]
    ]
    advice = fs.advise(hand, seen=[NAMES[kind] for kind in played_out.others(hand, unseen)], draws=7, **ALONE)
    assert advice.exact
    assert advice["6m"].chance == pytest.approx(0.225, abs=0.001)


def test_alone_the_value_is_the_chance_times_the_payment():
    best = fs.advise("123m 123456p 1344s 4s", seat="S", draws=1, rivals=False)["4s"]
    win = fs.score("123m 123456p 1344s 2s", seat="S", by="self")
    assert (best.chance, best.value) == pytest.approx((4 / 122, 4 / 122 * win.payments.winner))
    assert [(plan.key, plan.share, plan.example) for plan in best.plans] == [("mixed_triple_chow", 1, win)]


@pytest.mark.parametrize("rules", ["mcr", "serpents-f", "british", "zung-jung"])
def test_in_play_the_choices_are_the_legal_ones_in_order(rules):
    made = set()

    def checking(position):
        advice = fs.advise(**position.arguments(), rules=rules, effort=0.1)
        plain = {("pass" if position.offered else "discard", None), *[("win", None)] * bool(position.win)}
        assert moves(advice) >= plain | {(meld.sort, str(meld)) for meld in position.melds}
        assert position.draws == 0 or len(moves(advice)) == len(plain) + len(position.melds)
        assert position.offered or set(chances(advice)) == {NAMES[kind] for kind in position.hand.loose}
        assert all(0 <= choice.chance <= 1 for choice in advice)
        values = [round(choice.value, 9) for choice in advice]
        assert values == sorted(values, reverse=True)
        choice = next(choice for choice in advice if choice.meld in (None, *position.melds))
        made.add(choice.action)
        return choice

    for seed in range(3):
        play_deal([checking] * 4, seed, rules=rules)
    assert made >= {"discard", "pass", "pung", "win"}


def test_an_offer_gives_each_claim_with_its_discard():
    hand = "345556m 123p 789s E"
    left = fs.advise(hand, offered="5m", seat="S")
    chows = {("chow", "[345m]"), ("chow", "[456m]")}
    assert (left.offered_by, moves(left)) == (
        "E",
        {("pass", None), ("pung", "[555m]"), ("kong", "[5555m,1]"), *chows},
    )
    assert all((choice.discard is None) == (choice.action in ("pass", "kong")) for choice in left)
    assert moves(fs.advise(hand, offered="5m", seat="S", offered_by="N")) == moves(left) - chows
    for arguments in ({"claims": False}, {"by": "rob"}, {"last_of_wall": True}):
        assert moves(fs.advise(hand, offered="2m", **arguments)) == {("pass", None)}


def test_fourteen_tiles_may_kong_and_win_unless_they_have_just_claimed():
    hand = "[CCC] 1111m 23m 99m 78p C"
    assert moves(fs.advise(hand)) == {("discard", None), ("kong", "[1111m]"), ("kong", "[CCCC,1]")}
    assert moves(fs.advise(hand, by="discard")) == {("discard", None)}
    won = fs.advise("[CCC] 123456789m 9s 9s").best
    assert (won.action, won.chance) == ("win", 1)
    assert won.value == fs.score("[CCC] 123456789m 9s 9s", by="self").payments.winner


def test_a_win_is_offered_only_where_it_is_legal():
    hand = "[123m] 678p 345s 78s 22p"
    assert "win" not in [choice.action for choice in fs.advise(hand, offered="6s")]
    assert fs.advise(hand, offered="6s", last_of_wall=True).best.action == "win"
    assert fs.advise(hand, offered="6s", by="rob").best.action == "win"
    assert fs.advise("[123m] 678p 345s 78s 22p 6s", seen="666s").best.action == "win"


def test_a_kongs_replacement_can_win():
    kong = fs.advise("[123m] 678p 78s 22p 4444s", draws=0, **ALONE)["kong"]
    assert kong.chance == pytest.approx(8 / 122)
    assert [plan.key for plan in kong.plans] == ["out_with_replacement_tile"]


def test_a_claim_is_made_where_it_helps_and_not_where_it_spoils_the_hand():
    assert fs.advise("12456789m 46p 55s N", offered="3m").best.action == "chow"
    assert fs.advise("1133m 5577p 99s ESC", offered="3m").best.action == "pass"


def test_under_british_rules_a_second_chow_cannot_win():
    advice = fs.advise("[123m] 45p 999s EE CC N", offered="6p", rules="british")
    assert advice["chow"].chance == 0 < advice["pass"].chance


def test_the_chance_falls_with_fewer_draws_fewer_tiles_and_no_claims():
    def chance(**arguments):
        return fs.advise(NEAR, **{"draws": 12, **arguments})["S"].chance

    assert chance() > chance(draws=6) > chance(draws=2) > chance(draws=0) == 0
    assert chance() > max(chance(seen="666m 11m"), chance(claims=False))


def test_rivals_give_honours_and_kinds_in_view_more_readily_than_middle_tiles():
    def wait_on(tile, **arguments):
        """Three copies win, from anyone."""
        return fs.advise(f"[111m][222m][333m][999p] {tile} 2s", **{"draws": 2, **arguments})["2s"].chance

    assert wait_on("N") > 1.2 * wait_on("5p")
    assert wait_on("5p", seen="4466p") > 1.1 * wait_on("5p", seen="4466s")
    assert wait_on("N", rivals=False) == pytest.approx(wait_on("5p", rivals=False))
    for tile in ("N", "1p", "5p"):
        falling = [wait_on(tile, seen=[tile] * copies, draws=1) for copies in range(4)]
        assert falling == sorted(set(falling), reverse=True)


def test_the_rates_of_the_unseen_tiles_average_one():
    decision = fs.advise(NEAR, seen="19m 1p EEWC", effort=0.05)._asked.decision
    unseen = decision.unseen()
    for rates in flow_of(decision):
        assert sum(map(mul, rates, unseen)) == pytest.approx(sum(unseen))


def test_rivals_do_not_wait_while_the_player_takes_more_draws_than_a_deal_has():
    assert fs.advise(NEAR, draws=80).best.chance == pytest.approx(
        fs.advise(NEAR, draws=21).best.chance, abs=0.03
    )


@pytest.mark.parametrize("seen", ["", "5s", "555s"])
def test_the_pung_of_a_robbed_tile_is_in_view(seen):
    hand = "123m 456p 789s 46s 55m"
    robbed = fs.advise(hand, offered="5s", by="rob", seen=seen, draws=1)
    assert (robbed.seen, robbed.best.action, robbed["pass"].chance) == (("5s",) * 3, "win", 0)
    assert fs.advise(hand, offered="5s", seen="5s", draws=1)["pass"].chance > 0


def test_what_the_hands_text_states_is_heeded():
    def actions(hand, **arguments):
        return [choice.action for choice in fs.advise(hand, draws=2, **arguments)]

    assert "win" not in actions("[123m] 678p 345s 78s 22p 6s|ES1000")
    assert actions("[123m] 678p 345s 78s 22p 6s|ES1100")[0] == "win"
    assert actions("[123m] 678p 345s 78s 22p|ES0001", offered="6s") == ["win", "pass"]
    # It is a fact about this tile, and makes no later win legal.
    assert fs.advise("[123m] 678p 345s 78s 22p N|ES1100", draws=1, rivals=False).best.chance == 0


def test_the_goal_ranks_the_choices():
    for hand, *_ in near_hands(10, 3):
        by_chance = [round(choice.chance, 9) for choice in fs.advise(hand, goal="win", effort=0.2)]
        assert by_chance == sorted(by_chance, reverse=True)


def test_a_hopeless_hand_pays_for_a_rivals_win():
    rules = fs.extend_rules("mcr", minimum=1000)
    assert {choice.chance for choice in fs.advise(NEAR, rules=rules, effort=0.1)} == {0}
    advice = fs.advise("[123m][456p][789s] EWN C P", draws=2)
    assert -advice.loss < advice.best.value < 0


def test_the_rivals_win_sooner_the_easier_the_rule_set_makes_it():
    easy, usual, hard = (rivals_under(engine_for(rules), False) for rules in ("classical", "mcr", "british"))
    assert easy.sooner > usual.sooner == 0 > hard.sooner
    assert rivals_under(engine_for("classical"), True).loss > 1.3 * easy.loss


def test_the_draws_are_estimated_from_the_tiles_seen():
    early, late = fs.advise(NEAR), fs.advise(NEAR, seen="111199m 111222333999p 111222333444555s EEEWWWNNN")
    assert (early.draws, late.draws, late.estimated_draws) == (20, 12, True)


def test_a_discard_is_looked_up_in_any_notation():
    advice = fs.advise(NEAR, effort=0.05)
    assert advice["W5"] is advice["5m"]
    with pytest.raises(KeyError):
        advice["1m"]


def test_plans_are_legal_wins_with_their_shares():
    plans = fs.advise(NEAR).best.plans
    assert plans[0].key == "pure_shifted_chows"
    assert 0.8 < sum(plan.share for plan in plans) <= 1 + 1e-9
    assert all(plan.example.legal and plan.fan in plan.example.fans for plan in plans)


def test_the_answer_is_the_same_whatever_came_before_and_in_threads():
    hands = [hand for hand, *_ in near_hands(8, 5)]
    first = [fs.advise(hand, effort=0.3).to_dict() for hand in hands]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda hand: fs.advise(hand, effort=0.3).to_dict(), hands[::-1])) == first[::-1]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
def test_a_signal_stops_it_and_leaves_it_working():
    before = fs.advise(NEAR).to_dict()
    old = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        # It repeats, because one that lands in a finaliser is lost.
        signal.setitimer(signal.ITIMER_REAL, 0.02, 0.3)
        with pytest.raises(KeyboardInterrupt):
            [fs.advise("1258m 2399p 46s EECN", effort=100) for _ in range(20)]
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, old)
    assert fs.advise(NEAR).to_dict() == before


@pytest.mark.parametrize(
    ("hand", "arguments", "words"),
    [
        (NEAR, {"offered": "1m"}, "thirteen with a tile on offer"),
        (NEAR[:-1], {}, "thirteen with a tile on offer"),
        (NEAR[:-1], {"offered": "1x"}, "offered: "),
        ("123m 456p 789s 11s 55m", {"offered": "5m", "by": "rob"}, "5m cannot be robbed"),
        (NEAR, {"by": "discard"}, "no chow or pung is melded"),
        ("[1111m,1] 123456p 123s 44s", {"by": "discard"}, "no chow or pung is melded"),
        ("1111m 123456p 13s 44s", {"offered": "2s"}, "A kong goes in brackets"),
        (NEAR[2:], {}, "but 14 are needed"),
        (NEAR, {"last_of_wall": True, "draws": 1}, "no draws are left"),
        (NEAR[:-1], {"offered": "3m", "seen": "33m"}, "3m cannot be on offer"),
        (NEAR[:-1], {"offered": "3m", "offered_by": "E"}, "own seat"),
        (NEAR[:-1], {"offered": "3m", "offered_by": "left"}, "offered_by must be"),
        (NEAR[:-1], {"offered": "3m", "by": "self"}, "by discard or rob"),
        (NEAR, {"offered_by": "S"}, "no tile is offered"),
        (NEAR, {"replacement": "kong"}, "no kong"),
        (NEAR, {"draws": -1}, "draws must be"),
        (NEAR, {"draws": 2.5}, "draws must be"),
        (NEAR, {"goal": "fun"}, "goal must be"),
        (NEAR, {"rivals": "no"}, "rivals must be"),
        (NEAR, {"effort": 0}, "effort must be"),
        (NEAR, {"effort": float("nan")}, "effort must be"),
    ],
)
def test_bad_input_is_named(hand, arguments, words):
    with pytest.raises(fs.HandError, match=words):
        fs.advise(hand, **arguments)


def test_it_prints_draws_and_travels(cli, tmp_path):
    advice = fs.advise(NEAR, seat="N")
    assert pickle.loads(pickle.dumps(advice)).to_dict() == advice.to_dict()
    code, text, _ = cli("advise", NEAR, "--seat", "N", "--picture", tmp_path / "advice.svg")
    assert (code, text) == (0, f"{advice}\n")
    assert all(
        words in text for words in ("discard S", "Pure Shifted Chows", "estimates", "Defence is not judged")
    )
    assert "Pure Shifted Chows" in "".join(ET.parse(tmp_path / "advice.svg").getroot().itertext())
    _, text, _ = cli("advise", NEAR[:-1], "--offered", "6m", "--no-rivals", "--draws", "2", "--json")
    assert json.loads(text) == fs.advise(NEAR[:-1], offered="6m", rivals=False, draws=2).to_dict()
