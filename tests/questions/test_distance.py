import json
import pickle
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fansolve as fs
from fansolve_models.tiles import NAMES
from support.exchanges import brute_force, near_wins, odd_rules, without_bounds

CLUB = str(Path(__file__).parents[1] / "support" / "club_shapes.toml")
WAYS = ("either", "discard", "self")
DEALT = "1258m 2399p 46s EEC"
WALL = [kind for kind in range(34) for _ in range(4)]
# Each rule set, with values on both sides of what its hands are often worth.
GOALS = {
    "mcr": (None, None, None, 4, 12, 24),
    "guobiao": (None, None, 9, 32),
    "classical": (None, 30, 45, 60, 100, 500),
    "serpents-f": (None, 100, 1000),
    CLUB: (None, 60, 300),
}


def agrees_with_brute_force(hand, most, **arguments):
    """Gives the distance, or None where it is above `most`."""
    exchanges, useful, targets = brute_force(hand, most, **arguments)
    found = fs.distance(hand, **arguments)
    if exchanges is None:
        assert found.exchanges is None or found.exchanges > most, (hand, arguments)
    else:
        assert (found.exchanges, found.useful) == (exchanges, useful), (hand, arguments)
        assert Counter((each.hand, each.get) for each in found.targets) == Counter(targets), (hand, arguments)
    return exchanges


def test_shared_cases(cases):
    for case in cases("distances.jsonl"):
        expected = case.pop("exchanges")
        assert fs.distance(case.pop("hand"), rules="guobiao", **case).exchanges == expected


@pytest.mark.parametrize("claims", [False, True])
@pytest.mark.parametrize("rules", GOALS, ids=lambda rules: Path(rules).stem)
def test_distance_useful_tiles_and_targets_equal_brute_force(rules, claims):
    random = Random(f"{Path(rules).stem}{claims}")

    def distances(most, **sort):
        for hand, winds, seen in near_wins(200, random.randrange(999), rules=rules, **sort):
            goal = {"points": random.choice(GOALS[rules]), "by": random.choice(WAYS), "claims": claims}
            yield agrees_with_brute_force(
                hand, most, rules=rules, seen=random.choice([(), seen]), **goal, **winds
            )

    assert set(islice(distances(1, melds=(0, 1), changes=(0, 1), rare=True), 30)) >= {0, 1}
    # Playing out two exchanges is slow, so these have melds, and end with the third that is two away.
    two_away = (each for each in distances(2, melds=(2, 3), changes=(2,), rare=True) if each == 2)
    assert len(list(islice(two_away, 3))) == 3


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(WAYS), st.booleans(), st.booleans())
def test_plain_hands_near_the_minimum_equal_brute_force(seed, by, claims, hide):
    """Here one point, a wait fan or Chicken Hand decides."""
    hand, winds, seen = next(near_wins(1, seed, melds=(2, 3)))
    agrees_with_brute_force(hand, 2, by=by, claims=claims, seen=seen if hide else (), **winds)


@pytest.mark.parametrize("rules", ["mcr", "classical"])
def test_a_concealed_hand_two_away_equals_brute_force(rules):
    hand = fs.Hand.parse("12345888p34567s" if rules == "mcr" else "1234567s 59m EESN")
    points = 8 if rules == "mcr" else 100
    assert agrees_with_brute_force(hand, 2, rules=rules, points=points, by="discard", seat="W") == 2


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("mcr", 8),
        ("guobiao", 13),
        ("classical", 60),
        ("british", 100),
        ("zung-jung", 15),
        *((each, 8) for each in odd_rules()),
    ],
)
def test_the_bounds_change_no_answer_at_any_distance(rules, points):
    random = Random(points)
    hands = [fs.Hand(tuple(random.sample(WALL, 13))) for _ in range(15)]
    hands += [
        hand
        for hand, _, _ in near_wins(
            40, points, rules=rules if rules == "british" else "mcr", melds=(1, 2, 3), changes=(3, 5)
        )
    ]
    for hand in hands:
        goal = {"by": random.choice(WAYS), "claims": random.random() < 0.2 and len(hand.declared) > 1}
        goal |= {"seat": random.choice("ESWN"), "rules": rules, "points": points}
        found = fs.distance(hand, **goal)
        assert (found.exchanges, found.useful) == without_bounds(hand, **goal), (hand, goal)


def test_a_useful_tile_is_one_that_lowers_the_distance():
    found = fs.distance(DEALT)
    hand, lowering = fs.Hand.parse(DEALT), []
    for kind, name in enumerate(NAMES):
        if fs.discards(hand.plus(kind))[0].exchanges < found.exchanges:
            lowering.append(name)
    assert found.useful == tuple(lowering)
    assert found.left == sum(4 - hand.tiles.count(name) for name in lowering)


def test_any_wait_is_as_far_as_shanten_says():
    random = Random(3)
    for rules in ("mcr", "classical"):
        for _ in range(100):
            hand = fs.Hand(tuple(random.sample(WALL, 13)))
            found, shanten = fs.distance(hand, points=0, rules=rules), fs.shanten(hand, rules=rules)
            assert (found.exchanges, found.useful) == (shanten.exchanges, tuple(shanten.useful))


@pytest.mark.parametrize(("points", "claims"), [(8, False), (8, True), (24, False), (48, False), (88, False)])
def test_every_target_is_reached_as_it_says_and_is_worth_enough(points, claims):
    found = fs.distance(DEALT, points=points, claims=claims, seat="S")
    start = Counter(found.hand.tiles)
    assert {tile for target in found.targets for tile in target.get} == set(found.useful)
    for target in found.targets:
        assert len(target.drop) == len(target.get) == found.exchanges
        assert start - Counter(target.drop) + Counter((*target.get, target.winning)) == Counter(
            target.hand.tiles
        )
        assert fs.score(target.hand, **target.score.situation.arguments()).basic >= points
    assert sum(found.by_fan.values(), ()) == found.targets
    for key, targets in found.by_fan.items():
        for target in targets:
            assert key == max(target.score.fans, key=lambda fan: fan.total).key


def test_a_ready_hand_that_is_worth_too_little_is_not_at_0():
    hand = "234m 567p 345s 88s 67m"
    assert fs.distance(hand, by="discard").useful == ("5m",)
    assert fs.distance(hand).useful == ("5m", "8m")
    assert fs.distance(hand, by="discard", points=9).exchanges == 1
    assert fs.distance(hand, by="discard", points=9, flowers=5).exchanges == 1


def test_chicken_hand_needs_a_second_wait():
    assert fs.distance("[123p][444s][789m] CC 34p", by="discard").exchanges == 0
    assert fs.distance("[123p][444s][789m] CC 35p", by="discard").exchanges == 1
    assert fs.distance("[123p][444s][789m] CC 34p", by="self").exchanges > 0


def test_an_exchange_may_only_change_which_tile_wins():
    found = fs.distance("1112345678899m", points=88, by="discard")
    assert (found.exchanges, found.useful) == (1, ("9m",))
    assert (("8m",), "8m") in [(target.drop, target.winning) for target in found.targets]


def test_seen_tiles_rule_a_wait_out_and_decide_last_tile():
    hand = "234m 567p 345s 88s 67m"
    assert fs.distance(hand, by="discard", seen="5555m").exchanges == 1
    assert fs.distance(hand, by="discard", seen="55m 88m").copies == {"5m": 2}
    assert fs.distance(hand, by="discard", seen="888m").copies == {"5m": 4, "8m": 1}


def test_claims_reach_melded_hand_even_with_a_set_that_is_already_whole():
    hand = "[333p][789p][456m] 234m 9m"
    assert fs.distance(hand, by="discard").exchanges > 1
    found = fs.distance(hand, by="discard", claims=True)
    assert (found.exchanges, found.useful) == (1, ("1m", "2m", "3m", "4m", "5m"))
    assert {str(target.claimed[0]) for target in found.by_fan["melded_hand"]} == {
        "[123m]",
        "[234m]",
        "[345m]",
    }


def test_a_serpent_is_a_target():
    found = fs.distance("12345679m ESWN 5p", rules="classical")
    assert found.exchanges == 1
    assert "little_snake" in found.by_fan
    assert fs.distance("12345679m ESWN 5p").exchanges > 1


def test_no_such_hand_is_none():
    found = fs.distance("[333p][789p][456m][234m] 9m", by="self", seat="W")
    assert (found.exchanges, found.useful, found.targets, found.left) == (None, (), (), 0)
    assert "none: no exchanges give a wait worth 8 or more, self-drawn" in str(found)
    assert fs.distance(DEALT, rules="classical", points=501).exchanges is None


def test_the_work_limit_gives_a_true_bound(cli):
    answer, bounds = fs.distance(DEALT, points=64).exchanges, []
    for limit in (1, 300, 5000):
        with pytest.raises(fs.WorkLimitError, match=f"work limit of {limit:,} steps") as stopped:
            fs.distance(DEALT, points=64, work_limit=limit)
        bounds.append(pickle.loads(pickle.dumps(stopped.value)).at_least)
    assert 0 == bounds[0] < bounds[1] < bounds[2] <= answer
    code, output, errors = cli("distance", DEALT, "--points", 64, "--work-limit", 300)
    assert (code, output) == (2, "")
    assert f"at least {bounds[1]}" in errors
    assert fs.distance(DEALT, points=64).exchanges == answer


def test_too_many_targets_do_not_hide_the_distance():
    found = fs.distance("1259m 2389p 146s EC", points=0, work_limit=10_000)
    with pytest.raises(fs.WorkLimitError, match=f"The distance is {found.exchanges},"):
        found.targets  # noqa: B018
    assert f"{found.exchanges} exchanges" in str(found)
    assert "not listed" in str(found)
    assert "not listed" in fs.draw(found)
    assert (found.to_dict()["exchanges"], found.to_dict()["targets"]) == (found.exchanges, None)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_a_long_search_and_the_next_is_right():
    program = f"""
import signal, fansolve as fs
fs.distance({DEALT!r}, claims=True)
signal.signal(signal.SIGVTALRM, lambda *_: signal.raise_signal({int(signal.SIGINT)}))
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
try:
    fs.distance({DEALT!r}, points=400, claims=True, work_limit=10**12)
except KeyboardInterrupt:
    print(__import__("time").process_time() < 5, fs.distance({DEALT!r}).exchanges)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["True", str(fs.distance(DEALT).exchanges)]


def test_threads_get_the_same_answers():
    random = Random(8)
    hands = [fs.Hand(tuple(random.sample(WALL, 13))) for _ in range(24)]

    def ask(hand):
        found = fs.distance(hand, points=32)
        return found.exchanges, found.useful

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, hands)) == list(map(ask, hands))


def test_a_result_is_immutable_and_pickles():
    found = fs.distance(DEALT, by="self", seen="9p", seat="W", claims=True, rules="guobiao")
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), copy.to_dict()) == (found, hash(found), found.to_dict())
    assert copy != fs.distance(DEALT)
    assert pickle.loads(pickle.dumps(found.targets[0])) == found.targets[0]
    with pytest.raises(AttributeError):
        found.exchanges = 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"by": "rob"}, "by must be discard, self or either, not 'rob'"),
        ({"by": 1}, "by must be discard, self or either"),
        ({"points": -1}, "points must be a whole number"),
        ({"points": "8"}, "points must be a whole number"),
        ({"points": 10**30}, "points must be a whole number"),
        ({"claims": "no"}, "claims must be True or False"),
        ({"work_limit": 0}, "work_limit must be a whole number"),
        ({"seen": "EEE"}, "only four exist"),
        ({"seat": "Q"}, "seat must be"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(fs.HandError, match=message):
        fs.distance(DEALT, **arguments)


def test_fourteen_tiles_are_sent_to_discards(cli):
    code, _, errors = cli("distance", DEALT, "C")
    assert code == 2
    assert "For 14 tiles use" in errors
    assert "discards" in errors


def test_the_command_prints_text_and_json(cli):
    hand, found = "[123m] 456p 347s 88m NN", fs.distance("[123m] 456p 347s 88m NN", seat="S", by="discard")
    asked = ("distance", hand, "--seat", "S", "--by", "discard")
    assert cli(*asked) == (0, f"{found}\n", "")
    data = json.loads(cli(*asked, "--json")[1])
    assert data == found.to_dict()
    assert (data["exchanges"], data["copies"]) == (1, {"8m": 2, "2s": 4, "5s": 4})
    assert [(group["fan"], group["count"]) for group in data["targets"]] == [("chicken_hand", 4)]
    assert cli(*asked, "--targets", 1)[1].count("drop 7s") == 1
    assert "无番和" in cli(*asked, "--language", "zh")[1]
    assert cli(*asked, "--targets", -1)[0] == 2
