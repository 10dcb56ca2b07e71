"""The distance to each fan equals playing out every exchange, and scoring every hand."""

import json
import pickle
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import fansolve as fs
from fansolve.rules.library import library
from support.exchanges import brute_force_by_fan, near_wins, odd_rules, without_bounds

CLUB = str(Path(__file__).parents[1] / "support" / "club_shapes.toml")
DEALT = "1258m 2399p 46s EEC"
WAYS = ("either", "discard", "self")
RULES = ["mcr", "guobiao", "classical", "british", "zung-jung", CLUB, *odd_rules()]


def answers(found):
    return {key: (each, each.useful) for key, each in found.items() if each is not None}


def agrees_with_brute_force(hand, most, **arguments):
    expected = brute_force_by_fan(hand, most, **arguments)
    found = fs.fan_distances(hand, **arguments)
    near = {key: answer for key, answer in answers(found).items() if answer[0] <= most}
    assert near == {key: answer[:2] for key, answer in expected.items()}, (hand, arguments)
    for key, (_, _, targets) in expected.items():
        assert Counter((each.hand, each.get) for each in found[key].distance.targets) == Counter(targets), key
    return set(expected)


@pytest.mark.parametrize("rules", RULES, ids=range(len(RULES)))
def test_every_fan_equals_brute_force(rules):
    random, reached = Random(RULES.index(rules)), set()
    for melds, most, count in (((0, 1), 1, 2), ((3,), 1, 4)):
        for hand, winds, seen in near_wins(count, 5, rules=rules, melds=melds, changes=(0,), rare=True):
            goal = {
                "by": random.choice(WAYS),
                "claims": random.random() < 0.5,
                "seen": random.choice([(), seen]),
            }
            reached |= agrees_with_brute_force(hand, most, rules=rules, **goal, **winds)
    assert len(reached) > 5


@pytest.mark.parametrize("claims", [False, True])
def test_so_does_every_fan_two_exchanges_away(claims):
    reached = agrees_with_brute_force(
        fs.Hand.parse("[123m][456p][678m] 78s CC"), 2, claims=claims, seen=("9s", "9s")
    )
    assert {"all_chows", "mixed_straight", "chicken_hand"} <= reached


@pytest.mark.parametrize(
    ("hand", "arguments"),
    [
        ("[123m][456m][789m] 2p 5s EC", {}),
        ("[CCC][FFF][345p] 19m 37s", {"by": "discard", "claims": True}),
        ("[2222m][5555p][678s] 19m 37s", {"rules": "guobiao", "by": "self"}),
        ("[234m][678p][555s] 5s 19m W", {"seen": "111p 22s", "claims": True, "seat": "W"}),
    ],
)
def test_far_fans_and_impossible_ones_equal_scoring_every_hand(hand, arguments):
    hand = fs.Hand.parse(hand)
    goal = {"rules": "mcr", "points": None, "by": None, "claims": False, "seat": "E"} | arguments
    found = fs.fan_distances(hand, **goal)
    # Every hand is scored once for each fan, so this asks only about those that a meld or a pair can decide.
    for key in [key for key in found if fs.fan(key, rules=goal["rules"]).points <= 8][:: 1 + goal["claims"]]:
        assert answers(found).get(key, (None, ())) == without_bounds(hand, has=key, **goal), key


@pytest.mark.parametrize("rules", ["mcr", "guobiao", "classical", "british", "zung-jung"])
def test_each_fan_s_own_example_is_ready_for_it(rules):
    for fan in fs.load_rules(rules).enabled:
        won = fan.example_situation
        hand = fs.Hand.parse(fan.example)
        if (
            hand.winning is None
            or won.last_of_wall
            or won.replacement
            or won.first_turn
            or won.last_tile
            or won.declared
        ):
            continue
        if won.by != "rob":
            asked = {name: getattr(won, name) for name in ("by", "seat", "prevailing", "flowers", "seasons")}
            found = fs.distance(hand.minus(hand.winning), has=fan, points=0, rules=rules, **asked)
            assert found.exchanges == 0, fan
            assert all(fan.key in [each.key for each in target.score.fans] for target in found.targets)


@pytest.mark.parametrize(
    ("hand", "fan", "arguments", "change"),
    [
        (DEALT, "self_drawn", {}, {"claims": True}),
        (DEALT, "self_drawn", {}, {"rules": "guobiao"}),
        (DEALT, "chicken_hand", {}, {"claims": True}),
        (DEALT, "melded_hand", {}, {"claims": True}),
        (DEALT, "last_tile", {}, {"seen": "333m"}),
        (DEALT, "flower_tiles", {}, {"flowers": 1}),
        (DEALT, "all_pungs", {"by": "self"}, {"by": "discard"}),
        (DEALT, "all_pungs", {"by": "self", "rules": "classical"}, {"claims": True}),
        (DEALT, "all_pungs", {"by": "self", "rules": "guobiao"}, {"claims": True}),
        (DEALT, "concealed_hand", {"by": "self"}, {"by": "either"}),
        (DEALT, "big_three_dragons", {"seen": "FF"}, {"seen": "F"}),
        ("[123m] 2399p 146s EEC", "chicken_hand", {"points": 9}, {"points": 8}),
        ("[CCC][FFF] 2399p 46s E", "dragon_pung", {}, {"rules": "classical"}),
    ],
)
def test_a_fan_that_cannot_be_had_is_proved_so_in_few_steps(hand, fan, arguments, change):
    assert fs.distance(hand, has=fan, work_limit=500_000, **arguments).exchanges is None
    assert fs.distance(hand, has=fan, **arguments | change).exchanges > 0


def test_the_whole_western_library_equals_brute_force_and_scoring_every_hand():
    rules = fs.extend_rules("classical", limit=1000, items={key: {} for key in library()})
    for key in ("crazy_chows", "big_robert", "seven_twins", "the_professors"):
        won = fs.Hand.parse(rules.item(key).example)
        near = won.minus(won.winning).minus(won.loose[0]).plus("N")
        assert key in agrees_with_brute_force(near, 1, rules=rules, seat="S")
    goal = {"rules": rules, "points": 1000, "by": None, "claims": False, "seat": "S"}
    # Listing targets makes the plan that leaves out the shapes worth less.
    assert min(target.score.points for target in fs.distance(DEALT, **goal).targets) >= 1000
    for hand in map(
        fs.Hand.parse, (DEALT, "2345m 2345p 247s EN", "1357m 2468p 3579s C", "1199m 12p 19s ESWCC")
    ):
        found = fs.distance(hand, **goal)
        assert (found.exchanges, found.useful) == without_bounds(hand, **goal), hand


def test_far_targets_score_their_fan_and_a_useful_tile_lowers_the_distance():
    hand, found = fs.Hand.parse(DEALT), fs.fan_distances(DEALT, seat="S")
    assert min(answers(found).values())[0] == found.nearest.exchanges
    for key in ("big_four_winds", "nine_gates", "all_types", "mixed_straight", "seven_pairs", "tile_hog"):
        for target in found[key].distance.targets[:20]:
            score = fs.score(target.hand, **target.score.situation.arguments())
            assert (key in [fan.key for fan in score.fans], len(target.get)) == (True, found[key])
        lowering = [
            tile
            for tile in fs.Hand.parse("123456789m").tiles + tuple("ESWNCFP")
            if fs.discards(hand.plus(tile), has=key, seat="S")[0].exchanges < found[key]
        ]
        assert lowering == [tile for tile in found[key].useful if tile[-1] not in "ps"]


def test_the_result_is_a_mapping_of_numbers_that_finds_fans_by_any_name():
    found = fs.fan_distances(DEALT, seat="S")
    assert list(found) == [fan.key for fan in fs.fans()]
    assert found["pure_straight"] == found["Pure Straight"] == found[28] == found["清龙"] == 5
    assert found[28].distance == fs.distance(DEALT, has=28, seat="S") != fs.distance(DEALT, seat="S")
    assert json.loads(json.dumps(dict(found)))["four_kongs"] is None
    assert ("pure straigt" in found, found.get(99)) == (False, None)
    with pytest.raises(KeyError, match="did you mean 'pure_straight'"):
        found["pure straigt"]
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, copy.to_dict()) == (found, found.to_dict())


@pytest.mark.parametrize(
    ("has", "message"),
    [
        ("pure straigt", "did you mean"),
        (["all_pungs", "half_flush"], "has takes one fan here, not 2"),
        (2.5, "has takes fans by key, number or name"),
        (True, "has takes fans by key, number or name"),
        ("concealed_kong_and_melded_kong", "is switched off in mcr"),
    ],
)
def test_a_bad_fan_is_named(has, message):
    with pytest.raises((fs.HandError, fs.RulesError), match=message):
        fs.distance(DEALT, has=has)


def test_the_commands_print_text_and_json(cli):
    found = fs.fan_distances(DEALT, seat="S")
    assert cli("fan-distances", DEALT, "--seat", "S") == (0, f"{found}\n", "")
    rows = json.loads(cli("fan-distances", DEALT, "--seat", "S", "--json")[1])["fans"]
    assert {row["fan"]: row["exchanges"] for row in rows} == found
    assert (
        "5 exchanges to a wait worth 8 or more, scoring Pure Straight"
        in cli("distance", DEALT, "--has", 28)[1]
    )
    assert json.loads(cli("discards", DEALT, "9m", "--has", "清龙", "--json")[1])["has"] == "pure_straight"
