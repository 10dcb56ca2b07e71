import json
import pickle
from collections.abc import Sequence
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fansolve as fs
from fansolve_models.tiles import NAMES
from support.unready import near_wins

CLUB = Path(__file__).parents[1] / "support" / "club_shapes.toml"
TWO_SIDED = "[123m][567p] 345s 78s WW"


def summary(score):
    return score.points, score.basic, score.legal, score.fans, score.situation


def by_scoring_every_tile(hand, **arguments):
    found = {}
    for kind, tile in enumerate(NAMES):
        if left := 4 - hand.kinds.count(kind):
            try:
                scores = [fs.score(hand.plus(kind), by=by, **arguments) for by in ("discard", "self")]
            except fs.NotAWinError:
                continue
            found[tile] = left, *map(summary, scores)
    return found


def check_against_scoring(rules, count, seed):
    for hand, winds in near_wins(rules, count, seed, (0, 0, 0, 1)):
        arguments = {**winds, "rules": rules, "flowers": seed % 3}
        found = {
            w.tile: (w.left, summary(w.discard), summary(w.self_drawn)) for w in fs.waits(hand, **arguments)
        }
        assert found == by_scoring_every_tile(hand, **arguments), (hand, arguments)


@pytest.mark.parametrize("rules", ["mcr", "guobiao", "classical", CLUB], ids=lambda rules: Path(rules).stem)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_waits_equal_scoring_all_34_tiles(rules, seed):
    check_against_scoring(rules, 60, seed)


@pytest.mark.parametrize(
    ("hand", "rules", "tiles"),
    [
        ("1112345678999m", "mcr", "1m 2m 3m 4m 5m 6m 7m 8m 9m"),
        ("19m 19p 19s ESWN CFP", "mcr", "1m 9m 1p 9p 1s 9s E S W N C F P"),
        ("1133m 5577p 2299s E", "mcr", "E"),
        ("1133m 5577p 2299s E", "classical", ""),
        ("147m 258p 369s ESWN", "mcr", "C F P"),
        ("123456789m ESWN", "classical", "1m 2m 3m 4m 5m 6m 7m 8m 9m E S W N C F P"),
        ("123456789m ESWN", "mcr", ""),
        ("[123m] 456789m ESWN", "classical", ""),
        ("[123m] 456789m ESWN", CLUB, "E S W N C F P"),
        ("123456789m 19p CC", CLUB, "E S W N"),
        ("123456789m 1p E CC", CLUB, ""),
    ],
)
def test_every_form_shows_up(hand, rules, tiles):
    assert fs.waits(hand, rules=rules).tiles == tuple(tiles.split())


def test_a_shape_that_names_the_seat_follows_it():
    assert fs.waits("147m 258p 369s CFP W", rules="classical", seat="W").tiles == ("W",)
    assert fs.waits("147m 258p 369s CFP W", rules="classical", seat="S").tiles == ()


def test_both_totals_and_whether_each_is_legal():
    nine = fs.waits(TWO_SIDED, seat="S")["9s"]
    assert (nine.discard.points, nine.discard.legal) == (8, True)
    assert (nine.self_drawn.points, nine.self_drawn.legal) == (1, False)
    assert nine.legal
    assert not fs.waits(TWO_SIDED, seat="S")["6s"].legal


@pytest.mark.parametrize(
    ("hand", "seen", "tile", "left", "last_tile"),
    [
        (TWO_SIDED, "66s", "6s", 2, False),
        (TWO_SIDED, "666s", "6s", 1, True),
        (TWO_SIDED, ["6s", "6s", "6s", "E"], "6s", 1, True),
        (TWO_SIDED, "6666s", "6s", 0, False),
        ("[456s][567p] 345s 78s WW", "66s", "6s", 1, True),
        ("[666s][567p] 345s 78s WW", None, "6s", 1, True),
        ("[123m][567p] 456s 78s WW", "66s", "6s", 1, False),
    ],
)
def test_seen_lowers_the_count_and_decides_last_tile(hand, seen, tile, left, last_tile):
    wait = fs.waits(hand, seen=seen)[tile]
    assert wait.left == left
    for score in (wait.discard, wait.self_drawn):
        assert ("last_tile" in [fan.key for fan in score.fans]) == last_tile


def test_the_whole_wall_can_be_seen():
    hand = fs.Hand.parse(TWO_SIDED)
    rest = [name for kind, name in enumerate(NAMES) for _ in range(4 - hand.kinds.count(kind))]
    assert fs.waits(hand, seen=" ".join(rest)) == fs.waits(hand, seen=iter(rest))
    assert fs.waits(hand, seen=rest).left == 0


@pytest.mark.parametrize(
    ("seen", "message"),
    [
        ("WWW", "seen has 3 of W and the hand has 2"),
        ("1111m", "seen has 4 of 1m and the hand has 1"),
        ("12x", "seen: .*'x'"),
        (["5m", "55m"], "seen: '55m' is not one tile"),
        (["E"] * 10**6, "only four exist"),
        ({"5m": 2}, "not dict"),
        (5, "not int"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_seen_is_refused(seen, message):
    with pytest.raises(fs.HandError, match=message):
        fs.waits(TWO_SIDED, seen=seen)


@pytest.mark.parametrize(("reading", "spoiled"), [("owned", False), ("shape", True)])
@pytest.mark.parametrize("hand", ["[789m][567s] 1111234p", "[111p][567s][789m] 1234p"])
def test_a_fifth_copy_is_not_offered_and_is_named_where_it_spoils_a_wait_fan(hand, reading, spoiled):
    waits = fs.waits(hand, rules=fs.load_rules("mcr").switched({"waits": reading}))
    assert (waits.tiles, waits.fifth_copies, waits[0].spoiled_by) == (("4p",), ("1p",), ("1p",) * spoiled)
    assert ("single_wait" in [fan.key for fan in waits[0].discard.fans]) != spoiled
    assert ("spoils the wait fan on 4p" in str(waits)) == spoiled


def test_a_fifth_copy_spoils_nothing_where_there_was_no_wait_fan():
    waits = fs.waits("[1111m] 23m 456p 789s EE", rules="guobiao")
    assert (waits.tiles, waits.fifth_copies, waits[0].spoiled_by) == (("4m",), ("1m",), ())


def test_a_replacement_applies_to_the_self_drawn_score():
    hand = "[1111m] 23s 456p 789s EE"
    wait = fs.waits(hand, replacement="kong", last_of_wall=True)["4s"]
    assert wait.discard == fs.score(f"{hand} 4s", last_of_wall=True)
    assert wait.self_drawn == fs.score(f"{hand} 4s", by="self", replacement="kong", last_of_wall=True)
    with pytest.raises(fs.HandError, match="no kong"):
        fs.waits(TWO_SIDED, replacement="kong")


def test_a_hand_that_is_not_ready_gets_its_distance(cli):
    hand, arguments = "234m 456p 345s 88s 6m E", {"seat": "S", "seen": "5m5m", "rules": "guobiao"}
    waits = fs.waits(hand, **arguments)
    assert (len(waits), waits.distance.exchanges) == (0, 1)
    assert waits.distance == fs.distance(hand, **arguments)
    code, output, _ = cli("waits", hand)
    assert code == 0
    assert "1 exchange to a wait worth 8 or more" in output
    assert json.loads(cli("waits", hand, "--json")[1])["distance"]["exchanges"] == 1


@pytest.mark.parametrize(("seen", "shown"), [("99s", False), ("9999s", True)])
def test_the_distance_is_printed_once_no_legal_wait_is_left(seen, shown):
    waits = fs.waits(TWO_SIDED, seat="S", seen=seen)
    assert ("Distance" in str(waits)) == (waits.to_dict()["distance"] is not None) == shown


def test_a_hand_waiting_only_on_a_fifth_copy_is_not_ready():
    waits = fs.waits("1111m 234567p 789s")
    assert (waits.tiles, waits.fifth_copies) == ((), ("1m",))
    assert "the player owns all four" in str(waits)


def test_what_the_text_says_of_the_situation_is_kept_but_both_ways_are_scored():
    hand = "[123m][567p]34578sWW"
    assert fs.waits(f"{hand}|ES1000|2") == fs.waits(hand, seat="S", flowers=2)
    assert fs.shanten(f"{hand}|ES1000|2") == fs.shanten(hand, seat="S")
    with pytest.raises(fs.HandError, match="seen= to decide Last Tile"):
        fs.waits(f"{hand}|ES0100|0")


def test_the_live_solver_agrees():
    assert fs.waits(TWO_SIDED, engine="solver").to_dict() == fs.waits(TWO_SIDED).to_dict()


def test_the_result_is_a_sequence_and_a_value():
    waits = fs.waits(TWO_SIDED, seen="999s", flowers=2, seat="W", rules="guobiao")
    assert isinstance(waits, Sequence)
    assert [*waits] == [waits[0], waits[-1]] == [*waits[:]] == [*reversed(waits)][::-1]
    assert ("9s" in waits, waits[0] in waits, "1s" in waits, waits.index(waits[1])) == (True, True, False, 1)
    for value in (waits, waits[1]):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy), copy.to_dict()) == (value, hash(value), value.to_dict())
        with pytest.raises(AttributeError):
            value.left = 0
    assert waits != fs.waits(TWO_SIDED)


def test_command(cli):
    code, output, _ = cli("waits", TWO_SIDED, "--seat", "S", "--seen", "9s", "--language", "zh")
    assert code == 0
    assert "6s 9s，剩7张" in output
    assert "无番和 8" in output
    data = json.loads(cli("waits", TWO_SIDED, "--seat", "S", "--json")[1])
    assert [(w["tile"], w["left"], w["discard"]["points"]) for w in data["waits"]] == [
        ("6s", 4, 1),
        ("9s", 4, 8),
    ]


def test_fourteen_tiles_are_sent_to_the_right_command(cli):
    code, _, error = cli("waits", f"{TWO_SIDED} 9s")
    assert code == 2
    assert "discards" in error
