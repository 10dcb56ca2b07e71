from random import Random

import pytest

import fansolve as fs
from support.tables import LIBRARIES, READY, WIN, rows_of, wins

each_library = pytest.mark.parametrize("make", LIBRARIES.values(), ids=LIBRARIES)


def thirteens():
    random = Random(3)
    ready = [str(hand.minus(hand.winning)) for hand, _ in wins(30)]
    dealt = [str(fs.Hand(tuple(tile // 4 for tile in random.sample(range(136), 13)))) for _ in range(10)]
    hands = [*ready, *dealt, WIN, "what"]
    return {
        "hand": hands,
        "seat": random.choices("ESWN", k=len(hands)),
        "seen": random.choices([None, "5m5m", "EEE 19p"], k=len(hands)),
    }


def check(table, call, values, **keywords):
    failed = 0
    for row in rows_of(table):
        try:
            wanted = values(call(row["hand"], seat=row["seat"], seen=row["seen"], **keywords))
        except fs.HandError as error:
            wanted, failed = {"left": None, "error": str(error)}, failed + 1
        assert {name: row[name] for name in wanted} == wanted
    assert 2 <= failed < 15


def of_waits(found):
    return {
        "ready": len(found) > 0,
        "legal": any(wait.legal for wait in found),
        "left": found.left,
        "waits": list(found.tiles),
        "copies": [wait.left for wait in found],
        "discard_points": [wait.discard.points for wait in found],
        "self_drawn_points": [wait.self_drawn.points for wait in found],
        "error": None,
    }


def of_exchanges(found):
    return {"exchanges": found.exchanges, "useful": list(found.useful), "left": found.left, "error": None}


@each_library
def test_waits(make):
    check(fs.waits_many(make(thirteens()), rules="guobiao"), fs.waits, of_waits, rules="guobiao")


@each_library
def test_shanten(make):
    check(fs.shanten_many(make(thirteens())), fs.shanten, of_exchanges)


@each_library
def test_distance(make):
    goal = {"points": 12, "by": "discard", "claims": True}
    check(fs.distance_many(make(thirteens()), **goal), fs.distance, of_exchanges, **goal)


def test_a_column_of_points_is_no_goal():
    assert fs.distance_many({"hand": [READY], "points": [88]}).exchanges[0] == 0
    assert fs.distance_many([READY], points=48).exchanges[0] > 0


@pytest.mark.parametrize("keywords", [{"points": "many"}, {"by": "rob"}, {"claims": "perhaps"}])
def test_a_bad_goal_is_raised(keywords):
    with pytest.raises(fs.HandError, match=next(iter(keywords))):
        fs.distance_many([READY], **keywords)


@pytest.mark.parametrize("call", [fs.waits_many, fs.shanten_many, fs.distance_many])
def test_no_rows_and_rows_with_their_own_rules(call):
    assert list(call([])) == list(call([READY]))
    both = call({"hand": [READY, READY], "rules": ["classical", "mcr"]}).drop(columns="rules")
    assert rows_of(both) == [*rows_of(call([READY], rules="classical")), *rows_of(call([READY]))]
