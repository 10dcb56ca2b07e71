import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from pathlib import Path
from random import Random

import MahjongGB
import numpy as np
import pytest

import fansolve as fs
from fansolve_models.tiles import KIND_OF, NAMES
from support import peer
from support.unready import deals, near_wins

CLUB = Path(__file__).parents[1] / "support" / "club_shapes.toml"
PEER_FORMS = {
    "standard": MahjongGB.RegularShanten,
    "seven_pairs": MahjongGB.SevenPairsShanten,
    "knitted_straight": MahjongGB.KnittedStraightShanten,
    "honours_and_knitted": MahjongGB.HonorsAndKnittedTilesShanten,
    "thirteen_orphans": MahjongGB.ThirteenOrphansShanten,
}
KNITTED_NINES = [
    np.bincount([9 * suit + low + step for suit, low in enumerate(lows) for step in (0, 3, 6)], minlength=34)
    for lows in permutations(range(3))
]


@cache
def suit_shapes(ranks, sets, pairs):
    """The counts of every choice of so many sets and pairs in one suit."""
    one = np.eye(ranks, dtype=np.int8)
    chows = [one[low : low + 3].sum(0) for low in range(7 * (ranks == 9))]
    choices = product(
        combinations_with_replacement([*chows, *3 * one], sets), combinations_with_replacement(2 * one, pairs)
    )
    counts = np.array([sum((*some, *pair), 0 * one[0]) for some, pair in choices], np.int8)
    return np.unique(counts, axis=0)


def nearest(options):
    """Of (draws, kinds), the fewest draws and all their kinds."""
    least = min(draws for draws, _ in options)
    return least, {kind for draws, kinds in options if draws == least for kind in kinds}


def brute_force(key, hand, seen=(), copies=4):
    held = np.bincount(hand.loose, minlength=34)
    room = copies - np.bincount([*hand.kinds, *seen], minlength=34)
    options = [(99, ())]
    for fixed in KNITTED_NINES if key == "knitted_straight" else [0 * held]:
        drawn, sets = (fixed - held).clip(0), 4 - len(hand.declared) - fixed.sum() // 3
        if sets >= 0 and (drawn <= room).all():
            draws, kinds = sets_and_a_pair(held + drawn - fixed, room - drawn, sets)
            options.append((draws + drawn.sum(), {*kinds, *drawn.nonzero()[0]}))
    least, kinds = nearest(options)
    return (least - 1, tuple(NAMES[kind] for kind in sorted(kinds))) if least < 99 else (None, ())


def sets_and_a_pair(held, room, sets):
    """By trying every complete shape of every suit."""
    best = {}
    for start, count, pairs in product((0, 9, 18, 27), range(sets + 1), (0, 1)):
        ranks = slice(start, start + 9)
        drawn = (suit_shapes(len(held[ranks]), count, pairs) - held[ranks]).clip(0)
        drawn = drawn[(drawn <= room[ranks]).all(1)]
        draws = drawn.sum(1)
        least = draws.min(initial=99)
        best[start, count, pairs] = least, start + drawn[draws == least].any(0).nonzero()[0]
    ways = [
        [best[9 * suit, count, suit == paired] for suit, count in enumerate(counts)]
        for counts in product(range(sets + 1), repeat=4)
        if sum(counts) == sets
        for paired in range(4)
    ]
    return nearest([(sum(draws for draws, _ in way), [k for _, kinds in way for k in kinds]) for way in ways])


def unowned(hand, count, random):
    wall = [kind for kind in range(34) for _ in range(4 - hand.kinds.count(kind))]
    return random.sample(wall, min(count, len(wall)))


def check_against_brute_force(count, seed):
    random = Random(seed)
    crowded = [*deals(count // 4, seed, range(5)), *deals(count // 4, seed, (0, 1, 9, 27, 28, 31))]
    for hand in [*(hand for hand, _ in near_wins("mcr", count, seed, range(6))), *crowded]:
        seen = unowned(hand, random.choice((0, 0, 40, 100, 118)), random)
        forms = fs.shanten(hand, seen=[NAMES[kind] for kind in seen]).forms
        for key in ("standard", "knitted_straight"):
            assert (forms[key].exchanges, forms[key].useful) == brute_force(key, hand, seen), (hand, seen)


def check_one_step(rules, count, seed):
    """Ready means having a wait; any other hand is one exchange further than its best neighbour."""
    random = Random(seed)
    for hand, winds in near_wins(rules, count, seed, (0, 1, 1, 2, 3, 8)):
        seen = unowned(hand, random.choice((0, 0, 30)), random)
        asked = {**winds, "rules": rules, "seen": " ".join(NAMES[kind] for kind in seen) or None}
        result = fs.shanten(hand, **asked)
        useful = tuple(wait.tile for wait in fs.waits(hand, **asked) if wait.left)
        exchanges = 0
        if not useful:
            after = {
                kind: min(fs.shanten(drawn.minus(drop), **asked).exchanges for drop in set(hand.loose))
                for kind in range(34)
                if hand.kinds.count(kind) + seen.count(kind) < 4 and (drawn := hand.plus(kind))
            }
            exchanges = min(after.values()) + 1
            useful = tuple(NAMES[kind] for kind in after if after[kind] < exchanges)
        assert (result.exchanges, result.useful) == (exchanges, useful), (hand, asked)
        best = [form for form in result.forms.values() if form.exchanges == exchanges]
        assert {tile for form in best for tile in form.useful} == set(useful)


def check_against_peer(hands):
    """Gives the number of answers in which the peer counts on a fifth copy."""
    excused = 0
    for hand in hands:
        for key, form in fs.shanten(hand).forms.items():
            if form.exchanges is None:
                with pytest.raises(TypeError):
                    PEER_FORMS[key](peer.loose(hand))
                continue
            exchanges, codes = PEER_FORMS[key](peer.loose(hand))
            theirs = exchanges, tuple(NAMES[kind] for kind in sorted(map(peer.TILES.index, codes)))
            if theirs != (form.exchanges, form.useful):
                assert key in ("standard", "knitted_straight"), hand
                # The peer's count is that of an endless wall. It leaves some fifth copies off its list.
                endless, useful = brute_force(key, hand, copies=99)
                assert exchanges == endless, (hand, key)
                assert all(hand.loose.count(KIND_OF[tile]) == 4 for tile in set(useful) ^ set(theirs[1])), (
                    hand
                )
                assert (form.exchanges, form.useful) == brute_force(key, hand), (hand, key)
                excused += 1
    return excused


def test_forms_with_free_sets_equal_brute_force():
    check_against_brute_force(100, 1)


@pytest.mark.parametrize(
    "rules", ["mcr", "classical", "british", CLUB], ids=["mcr", "classical", "british", "club"]
)
def test_every_answer_follows_from_its_neighbours_and_the_waits(rules):
    check_one_step(rules, 120, 2)


def test_each_form_agrees_with_the_peer():
    hands = [*deals(500, 3), *(hand for hand, _ in near_wins("mcr", 500, 3, range(5)))]
    assert 0 < check_against_peer(hands) < 100


@pytest.mark.parametrize(
    ("hand", "exchanges"),
    [
        ("1111m 234567p 789s", 1),
        ("1112m 234567p 789s", 0),
        ("[111m][234p][567p][789s] 1m", 1),
        ("[3333m] 12m 456p 789s EE", 1),
        ("[333m] 12m 456p 789s EE", 0),
        ("[123m] EEEE SSSS WW", 2),
    ],
)
def test_no_fifth_copy_is_counted_on(hand, exchanges):
    result = fs.shanten(hand)
    owned = fs.Hand.parse(hand).kinds
    assert result.exchanges == exchanges
    assert all(owned.count(KIND_OF[tile]) < 4 for tile in result.useful)


def test_melds_rule_forms_out():
    forms = fs.shanten("[123m] 147m 258p 369s E").forms
    assert {key: form.exchanges for key, form in forms.items() if key != "standard"} == {
        "seven_pairs": None,
        "knitted_straight": 0,
        "honours_and_knitted": None,
        "thirteen_orphans": None,
    }


def test_a_shape_that_names_the_seat_follows_it():
    def royal(seat):
        return fs.shanten("147m 258p 369s CFP W", rules="classical", seat=seat).forms["knitted_dragon_royal"]

    assert (royal("W").exchanges, royal("W").useful) == (0, ("W",))
    assert (royal("S").exchanges, royal("S").useful) == (1, ("S",))


def test_a_serpent_is_melded_only_where_the_rules_allow():
    hand = "[123m] 456789m ESWN"
    assert fs.shanten(hand, rules="classical").forms["little_snake"].exchanges is None
    assert fs.shanten(hand, rules=CLUB).forms["little_snake"].exchanges == 0


def test_a_named_winning_tile_must_come_last():
    assert fs.shanten("123456789m 19p CC", rules=CLUB).forms["late_wind"].exchanges == 0
    early = fs.shanten("123456789m 1p E CC", rules=CLUB).forms["late_wind"]
    assert (early.exchanges, early.useful) == (1, ("9p",))


def test_seen_tiles_are_not_counted_on():
    hand = "123m 456p 789s 12s EE"
    assert (fs.shanten(hand, seen="333s").exchanges, fs.shanten(hand, seen="333s").left) == (0, 1)
    assert fs.shanten(hand, seen="3333s").exchanges == 1


@pytest.mark.parametrize(
    ("hand", "seen", "form", "answer"),
    [
        ("147m 258p 369s ESWN", "CCCC FFFF", "honours_and_knitted", (0, ("P",))),
        ("147m 258p 369s ESWN", "CCCC FFFF PPPP", "honours_and_knitted", (None, ())),
        (
            "19m 19p 19s ESWNCF 5m",
            "111m 999m 111p 999p 111s 999s EEE SSS WWW NNN CCC",
            "thirteen_orphans",
            (1, ("F", "P")),
        ),
        ("119m 19p 19s ESWNCF", "PPPP", "thirteen_orphans", (None, ())),
    ],
)
def test_a_choice_of_tiles_is_only_among_those_left(hand, seen, form, answer):
    assert fs.shanten(hand, seen=seen).forms[form][2:4] == answer


@pytest.mark.parametrize("seen", ["5" * 5 + "p", "5" * 16 + "p", "9" * 17 + "s", "P" * 16, "[555p] 55p"])
def test_a_fifth_copy_seen_is_refused_however_many_follow(seen):
    with pytest.raises(fs.HandError, match="only four exist"):
        fs.shanten("123456789m 12s EE", seen=seen)


@pytest.mark.parametrize("seen", [[0] * 33, [5] + [0] * 33, [0.5] * 34, [0] * 33 + [2**70]])
def test_bad_counts_name_the_argument_once(seen):
    with pytest.raises(fs.HandError, match=r"^seen: counts "):
        fs.shanten("123456789m 12s EE", seen=seen)


def test_nothing_left_to_draw():
    hand = fs.Hand.parse("123m 456p 789s 12s EE")
    result = fs.shanten(hand, seen=[NAMES[kind] for kind in unowned(hand, 123, Random(0))])
    assert (result.exchanges, result.useful, result.left) == (None, (), 0)
    assert "no winning shape" in str(result)


def test_the_result_is_a_value():
    result = fs.shanten("147m 258p 3369s ESC", rules="classical", seat="S", seen="WW")
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy), copy.to_dict()) == (result, hash(result), result.to_dict())
    assert result != fs.shanten("147m 258p 3369s ESC")
    with pytest.raises(AttributeError):
        result.exchanges = 0


def test_threads_get_the_same_answers():
    hands = deals(300, 4)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda hand: repr(fs.shanten(hand)), hands)) == [
            repr(fs.shanten(hand)) for hand in hands
        ]


def test_command(cli):
    code, output, _ = cli("shanten", "147m 258p 3369s ESC")
    assert code == 0
    assert "1 exchange from ready" in output
    assert "WNFP (16 copies left)" in output
    data = json.loads(cli("shanten", "147m 258p 3369s ESC", "--json", "--seen", "WW")[1])
    assert (data["exchanges"], data["left"], len(data["forms"])) == (1, 14, 5)


def test_twelve_tiles_are_refused(cli):
    code, _, error = cli("shanten", "147m 258p 3369s ES")
    assert (code, "12 tiles" in error) == (2, True)


@pytest.mark.parametrize(
    "rules", ["mcr", "classical", "british", CLUB], ids=["mcr", "classical", "british", "club"]
)
def test_fourteen_tiles_are_counted_after_their_best_discard(rules):
    random = Random(14)
    dealt = [*deals(30, 14), *deals(30, 14, range(12))]
    for thirteen in [*dealt, *(hand for hand, _ in near_wins(rules, 60, 14, range(4)))]:
        drawn, *seen = unowned(thirteen, random.choice((1, 1, 40, 80)), random)
        hand, seen = thirteen.plus(drawn), [NAMES[kind] for kind in seen]
        after = {
            NAMES[kind]: fs.shanten(hand.minus(kind), seen=[*seen, NAMES[kind]], rules=rules)
            for kind in set(hand.loose)
        }
        result = fs.shanten(hand, seen=seen, rules=rules)
        least = min(each.exchanges for each in after.values() if each.useful)
        if result.exchanges >= 0:
            assert result.exchanges == least == min(f.exchanges for f in result.forms.values() if f.useful)
            assert set(result.discards) == {tile for tile in after if after[tile].exchanges == least}
            assert set(result.useful) == {tile for best in result.discards for tile in after[best].useful}


def test_a_winning_shape_is_minus_one(cli):
    result = fs.shanten("123m 456p 789s 123s E E")
    assert (result.exchanges, result.useful, result.discards) == (-1, (), ())
    assert (result.forms["standard"].exchanges, result.forms["seven_pairs"].exchanges) == (-1, 5)
    assert "-1: the tiles have a winning shape" in cli("shanten", "123m 456p 789s 123s E E")[1]
    assert "Discard    C" in cli("shanten", "123m 456p 789s 123s E C")[1].replace("EC", "C")


def test_z_tiles_need_no_order_of_the_dragons_where_it_cannot_matter(cli):
    hand = "123m456p789s1155z"
    result = fs.shanten(hand, seen="5z")
    assert (result.exchanges, result.useful, result.left, result.notation) == (0, ("1z", "5z"), 3, "mpsz")
    assert result.forms["standard"].useful == ("1z", "5z")
    assert pickle.loads(pickle.dumps(result)) == result != fs.shanten(hand, seen="5z", notation="tenhou")
    assert "Useful     1z 5z" in cli("shanten", hand)[1]
    assert fs.shanten(hand, notation="mpsz-chinese").useful == ("E", "C")
    with pytest.raises(fs.HandError, match="matters which dragon 5z is"):
        fs.shanten("123m456p789s55z CC")
