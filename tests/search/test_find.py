"""`find`, `maximum` and `unscorable`, and their commands."""

import json
import pickle
import signal
import subprocess
import sys
from functools import partial
from itertools import islice

import pytest

import fansolve as fs
from fansolve.questions.search.running import run
from fansolve.search import unscorable
from fansolve_models.rulesets.serpents import SERPENTS
from support.edits import edited
from support.searching import keys, rule_set, tiles_of


def conflict(**requests):
    search = fs.find(**requests)
    assert (search.take(1), search.status, search.conflict.smallest) == ([], "impossible", True)
    return search.conflict.requests


@pytest.mark.parametrize(
    ("rules", "key"),
    [*(("mcr", fan.key) for fan in fs.fans()), *(("classical", serpent.key) for serpent in SERPENTS)],
)
def test_there_is_a_hand_for_each_fan_and_serpent(rules, key):
    found = next(fs.find(rules=rules, has=key))
    assert key in keys(fs.score(str(found.hand), rules=rules, **found.situation.arguments()))


def test_every_request_is_met():
    search = fs.find(
        has=["Tile Hog", 80],
        lacks=[fs.fan("all_simples"), "one_voided_suit"],
        min_points=10,
        max_points=30,
        holding="[234m] 5p",
        within="12345m 3456p 678s C",
        winning="6s",
        by="self",
        seat="West",
        flowers=2,
        legal=True,
    )
    hands = search.take(3)
    assert len(set(map(tiles_of, hands))) == 3
    for each in hands:
        assert (keys(each)["tile_hog"], keys(each)["all_simples"], keys(each)["one_voided_suit"]) == (1, 0, 0)
        assert 10 <= each.points == each.basic + 2 <= 30
        assert "[234m]" in str(each.hand)
        assert (each.split.winning, "5p" in each.hand.tiles) == ("6s", True)
        assert set(each.hand.tiles) <= set("1m 2m 3m 4m 5m 3p 4p 5p 6p 6s 7s 8s C".split())  # noqa: SIM905
        assert (each.situation.by, each.situation.seat, each.situation.flowers) == ("self", "W", 2)


def test_a_fan_named_twice_is_scored_twice():
    assert keys(next(fs.find(has=["tile_hog", 64], legal=False)))["tile_hog"] >= 2


def test_a_seed_gives_varied_and_repeatable_hands_in_ordinary_situations():
    first, other, again = (list(islice(fs.find(seed=seed, concealed=False), 3)) for seed in (1, 2, 1))
    assert first == again
    assert len({group for each in first + other for group in each.split}) > 20
    for each in first:
        assert any(group.melded for group in each.split)
        won = each.situation
        assert won == fs.Situation(won.by, won.seat, won.prevailing)


def test_a_search_ends_when_it_has_listed_every_hand():
    search = fs.find(has="thirteen_orphans", holding="19m 19p 19s ESWNCFP")
    assert (len(list(search)), search.status, search.conflict) == (13, "exhausted", None)


def test_no_hand_is_said_as_a_proved_fact():
    search = fs.find(has=["all_green", "dragon_pung", "all_types"], min_points=8)
    with pytest.warns(fs.NoSuchHandWarning, match="proved impossible: All Green cannot go with All Types"):
        assert list(search) == []
    with pytest.raises(StopIteration, match="proved impossible"):
        next(search)


def test_the_conflict_is_a_smallest_one_and_not_just_one_that_cannot_shrink():
    # Dropping requests from the end would stop at the three fans.
    three = ["pure_shifted_chows", "dragon_pung", "seat_wind"]
    assert len(conflict(has=three)) == 3
    assert conflict(has=three, max_points=0) == ("at most 0 points",)


@pytest.mark.parametrize(
    "requests",
    [
        {"has": "lower_four", "within": "123m 123p 123s"},  # Lower Tiles displaces it
        {"has": "seven_pairs", "lacks": "no_honours", "within": "15m 19p"},  # it cannot be declined
        {"holding": "[123m][456p][789s][222s]", "by": "self", "lacks": "single_wait", "winning": "E"},
        {
            "has": "closed_wait",
            "holding": "123456m",
            "winning": "4m",
            "within": "123456m EC",
            "max_points": 0,
        },
        {
            "has": "pure_double_chow",
            "concealed": True,
            "holding": "112233m 556677p EE",
        },  # seven pairs is better
        {"has": "robbing_the_kong", "by": "self"},
        {"rules": "classical", "has": "full_flush", "holding": "123456789m 222m 55m", "concealed": True},
        {"rules": "classical", "has": "great_brothers", "seat": "S", "within": "123456789m EW"},
    ],
    ids=str,
)
def test_what_a_best_score_cannot_have_is_proved_impossible(requests):
    assert conflict(**requests)


def test_a_proof_that_leans_on_there_being_no_flowers_says_so():
    requests = {"has": "chicken_hand", "min_points": 9}
    assert conflict(**requests) == ("Chicken Hand", "at least 9 points", "the default of no flowers")
    assert next(fs.find(**requests, flowers=1)).points == 9


def test_a_count_of_flowers_counts_seasons_too_and_leaves_their_numbers_open():
    assert conflict(has="flower_tiles", flowers=0) == ("Flower Tiles", "flowers=0")
    own = next(fs.find(rules="classical", has=["own_flower", "own_season"], flowers=2))
    assert own.situation.bonus_tiles == 2
    won = next(fs.find(flowers=2, seasons=[3])).situation
    assert (won.flowers, won.seasons) == (2, (3,))


def test_within_takes_a_class_of_tiles():
    hand = next(fs.find(within="m dragons", has="two_dragon_pungs")).hand
    assert {tile[-1] for tile in hand.tiles} <= set("mCFP")


def test_running_out_of_time_is_no_proof():
    search = fs.find(has="all_green", time_limit=1e-9)
    with pytest.raises(fs.OutOfTimeError, match="nothing proved"):
        next(search)
    assert (search.status, search.conflict) == ("out of time", None)
    with pytest.raises(fs.OutOfTimeError):
        fs.maximum(time_limit=1e-9)


@pytest.mark.parametrize(
    ("requests", "points"),
    [
        ({}, 324),
        ({"concealed": True, "by": "discard"}, 316),
        ({"concealed": False, "by": "self"}, 276),
        ({"concealed": False, "by": "discard"}, 268),
    ],
)
def test_the_published_maxima_are_proved(requests, points):
    best = fs.maximum(rules="guobiao", **requests)
    assert (best.points, best.proved, best.bound) == (points, True, points)
    assert fs.score(best.hand, rules="guobiao", **best.situation.arguments()).points == points
    assert pickle.loads(pickle.dumps(best)) == best


def test_a_maximum_that_was_cut_short_is_not_called_proved(monkeypatch):
    monkeypatch.setattr("fansolve.questions.search.running.run", partial(run, stop_after_first_solution=True))
    best = fs.maximum()
    assert best.points < 328 <= best.bound
    assert (best.proved, "not proved" in str(best)) == (False, True)


def test_no_maximum_names_the_conflict():
    with pytest.raises(fs.NoSuchHandError, match="Nine Gates cannot go with a melded set") as caught:
        fs.maximum(has="nine_gates", concealed=False, by="self")
    assert pickle.loads(pickle.dumps(caught.value)).conflict == caught.value.conflict


@pytest.mark.parametrize(
    ("requests", "message"),
    [
        ({"has": "all_gren"}, "did you mean 'all_green'"),
        ({"lacks": ["pure strait"]}, "pure_straight"),
        ({"holding": 7}, "holding is tiles"),
        ({"has": "concealed_kong_and_melded_kong"}, "switched off in mcr"),
        ({"has": [1.5]}, "by key, number or name"),
        ({"min_point": 3}, "did you mean 'min_points'"),
        ({"max_points": "8"}, "whole number"),
        ({"holding": "11111m"}, "1m"),
        ({"within": 5}, "text"),
        ({"within": "123m seat"}, "unknown character"),
        ({"count": 3}, r"take\(5\)"),
        ({"concealed": "no"}, "True or False"),
        ({"by": "luck"}, "discard, self or rob"),
        ({"time_limit": 0}, "above 0"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_a_bad_request_is_refused_at_once(requests, message):
    with pytest.raises((fs.HandError, fs.RulesError), match=message):
        fs.find(**requests)


def test_an_item_that_can_never_be_scored_is_reported():
    assert not unscorable("classical")
    # Lesser Honours now displaces Greater Honours, and Edge Wait has only lost its example.
    rules = edited(
        edited(rule_set("mcr"), "lesser_honours_and_knitted_tiles", points=30), "edge_wait", example=""
    )
    never = ["greater_honours_and_knitted_tiles"]
    assert unscorable(rules).to_dict() == {"proved": never, "undecided": []}
    assert unscorable(rules, time_limit=1e-9).to_dict() == {"proved": [], "undecided": [*never, "edge_wait"]}


def test_shapes_too_many_to_search_are_not_blamed_on_the_time(monkeypatch):
    monkeypatch.setattr("fansolve.questions.search.model.MOST_LAYOUTS", 10)
    rules = fs.extend_rules("mcr", name="crowded", items={"edge_wait": {"example": ""}})
    assert fs.check_rules(rules).warnings == (
        "items.edge_wait: no hand for Edge Wait was found within the search's limits (not proved)",
    )


def test_a_special_hand_that_always_loses_to_its_ordinary_reading_is_reported():
    # Those tiles always have Pure Straight, Half Flush, Concealed Hand and a pung of winds: 25.
    shape = {"shape": ["run 123456789a", "pung of winds", "pair of dragons"], "alone": True}
    rules = fs.extend_rules("mcr", items={"poor": {"points": 24, **shape}})
    assert unscorable(rules).to_dict() == {"proved": ["poor"], "undecided": []}
    assert not unscorable(fs.extend_rules(rules, items={"poor": {"points": 25}}))


# Fourteen pigeons in thirteen holes, which the solver would take hours over.
ENDLESS = """
import itertools, signal, time
import fansolve as fs
signal.signal(signal.SIGINT, signal.default_int_handler)
model = fs.HandModel()
holes = [[model.cp.new_bool_var("") for _ in range(13)] for _ in range(14)]
for pigeon in holes:
    model.cp.add_bool_or(pigeon)
for one, other in itertools.combinations(holes, 2):
    for a, b in zip(one, other):
        model.cp.add_bool_or(~a, ~b)
for wait in (lambda: model.solve(progress=True), lambda: print("ready", flush=True) or time.sleep(60)):
    try:
        wait()
    except KeyboardInterrupt:
        print("interrupted", flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_long_search_shows_progress_and_ctrl_c_stops_it_but_not_the_process():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], text=True, **pipes) as process:
        try:
            assert any("searching" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert [process.stdout.readline() for _ in range(2)] == ["interrupted\n", "ready\n"]
            process.send_signal(signal.SIGINT)
            assert (process.stdout.readline(), process.wait(30)) == ("interrupted\n", 0)
        finally:
            process.kill()


def test_the_find_command(cli):
    code, output, _ = cli("find", "--has", "all_green", "--melded", "-n", 2, "--json")
    hands = json.loads(output)["hands"]
    assert (code, [hand["fans"][0]["key"] for hand in hands]) == (0, ["all_green"] * 2)
    questions, answers = cli("find", "--has", "all_green", "--melded", "-n", 1, "--quiz")[1].split("\f")
    assert hands[0]["hand"] in questions
    assert ("All Green" in questions, "All Green" in answers) == (False, True)


@pytest.mark.parametrize("command", ["find", "maximum"])
def test_the_exit_code_keeps_a_proof_apart_from_a_time_limit(cli, command):
    code, output, errors = cli(command, "--has", "all_green", "all_types", "--json")
    assert (code, json.loads(output)["conflict"]["requests"]) == (1, ["All Green", "All Types"])
    assert "proved impossible" in errors
    code, _, errors = cli(command, "--time-limit", 1e-9)
    assert (code, "ran out of time" in errors) == (3, True)
    assert cli(command, "--has", "all_gren")[0] == 2
