from random import Random

import numpy as np
import pytest

import fansolve as fs
from fansolve import workers
from fansolve.tables.many import fan_distances_many
from support.tables import LIBRARIES, READY, WIN, rows_of, wins

each_library = pytest.mark.parametrize("make", LIBRARIES.values(), ids=LIBRARIES)


def thirteens():
    random = Random(3)
    ready = [str(hand.minus(hand.winning)) for hand, _ in wins(30)]
    dealt = [str(fs.Hand(tuple(tile // 4 for tile in random.sample(range(136), 13)))) for _ in range(10)]
    hands = [*ready, *dealt, "123m", "what"]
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


def test_shanten_of_fourteen_tiles_and_of_dragons_in_either_order():
    hands = [WIN, f"{READY} E", "123m456p789s1155z"]
    for row, found in zip(rows_of(fs.shanten_many(hands)), map(fs.shanten, hands), strict=True):
        assert row == {"hand": row["hand"], "discards": list(found.discards), **of_exchanges(found)}
    counted = fs.shanten_many(["123m456p789s1122z", hands[-1]], tiles="botzone")
    assert (counted.useful[0], counted.error.isna().tolist()) == (("F1", "F2"), [True, False])


@each_library
def test_distance(make):
    goal = {"points": 12, "by": "discard", "claims": True}
    check(fs.distance_many(make(thirteens()), **goal), fs.distance, of_exchanges, **goal)


FOURTEENS = {"hand": [f"{READY} E", "1258m 2399p 46s EEC 7s", "x"], "seat": ["S", "W", "E"]}


@each_library
def test_discards(make):
    *rows, failed = rows_of(fs.discards_many(make(FOURTEENS), claims=True))
    assert (failed["discard"], failed["choice_discards"], bool(failed["error"])) == (None, [], True)
    for row in rows:
        found = fs.discards(row["hand"], seat=row["seat"], claims=True)
        assert row.items() >= {"discard": found[0].tile, **of_exchanges(found[0])}.items()
        choices = zip(row["choice_discards"], row["choice_exchanges"], row["choice_left"], strict=True)
        assert list(choices) == [(each.tile, each.exchanges, each.left) for each in found]


@each_library
def test_advice(make):
    table = {
        "hand": [f"{READY} E", READY, READY],
        "offered": [None, "8s", "x"],
        "offered_by": [None, "W", "W"],
    }
    *rows, failed = rows_of(fs.advise_many(make({**table, "draws": [3, 5, 1]}), effort=0.1, goal="win"))
    assert "offered" in failed["error"]
    for row in rows:
        arguments = {name: row[name] for name in (*table, "draws")}
        found = [
            (each.action, each.meld and str(each.meld), each.discard, each.chance, each.value)
            for each in fs.advise(**arguments, effort=0.1, goal="win")
        ]
        names = ("action", "meld", "discard", "chance", "value")
        assert tuple(row[name] for name in names) == found[0]
        assert list(zip(*(row[f"choice_{name}s"] for name in names), strict=True)) == found


def test_the_fan_to_score_as_a_keyword_or_a_column():
    fans = ["half_flush", 49, "nonesuch"]
    found = fs.distance_many({"hand": [READY] * 3, "has": fans})
    assert found.exchanges[:2].tolist() == [fs.distance(READY, has=fan).exchanges for fan in fans[:2]]
    assert "nonesuch" in found.error[2]
    assert fs.distance_many([READY], has="Half Flush").useful[0] == found.useful[0]


def test_the_distance_to_every_fan():
    wanted = fs.fan_distances(READY, seen="5m")
    reached = {key: (each, each.left, each.useful) for key, each in wanted.items() if each is not None}
    row = fan_distances_many([READY], seen="5m").iloc[0]
    assert (
        dict(zip(row.fans, zip(row.fan_exchanges, row.fan_left, row.fan_useful, strict=True), strict=True))
        == reached
    )
    found = fan_distances_many([READY, "x"], seen="5m", arrays=True)
    assert found["fan_keys"].tolist() == list(wanted)
    assert found["fan_exchanges"].tolist() == [
        [-2 if each is None else each for each in wanted.values()],
        [-2] * len(wanted),
    ]
    assert [tuple(counts) for counts in found["fan_useful"][0]] == [
        fs.tiles_as(() if each is None else each.useful, "counts") for each in wanted.values()
    ]


@pytest.mark.parametrize("rules", ["british", "zung-jung"])
def test_the_other_families(rules):
    hand = "222m 444p 777s 88s 67m"
    for name in ("waits", "shanten", "distance"):
        found = getattr(fs, f"{name}_many")([hand], rules=rules)
        assert found.left[0] == getattr(fs, name)(hand, rules=rules).left > 0
    assert (
        fs.discards_many([f"{hand} E"], rules=rules).discard[0]
        == fs.discards(f"{hand} E", rules=rules)[0].tile
    )
    assert (
        fs.advise_many([f"{hand} E"], rules=rules, draws=1).value[0]
        == fs.advise(f"{hand} E", rules=rules, draws=1)[0].value
    )


def test_how_a_tile_came_is_no_goal():
    table = {"hand": ["123m 123456p 1344s 4s"], "seat": ["S"], "by": ["discard"]}
    assert fs.discards_many(table).discard[0] == "4s"
    assert fs.discards_many({**table, "offered": [None]}).discard[0] == "1s"


def test_tiles_in_another_notation_or_as_counts():
    assert fs.waits_many([READY], tiles="botzone").waits[0] == ("W5", "W8")
    (row,) = rows_of(fs.discards_many([f"{READY} E"], tiles="counts"))
    assert (row["discard"], row["choice_discards"][0]) == (27, 27)
    assert tuple(row["useful"]) == fs.tiles_as(["5m", "8m"], "counts")


def test_answers_as_arrays():
    found = fs.waits_many([READY, "x"], seen="5m", arrays=True)
    assert (found["left"].tolist(), found["ready"].tolist()) == ([7, -2], [True, False])
    assert np.argwhere(found["waits"]).tolist() == [[0, 4], [0, 7]]
    assert found["copies"][0, 3:8].tolist() == [-2, 3, -2, -2, 4]
    scored = fs.score_many([WIN], flowers=2, arrays=True)
    counts = {key: count for key, count in zip(scored["fan_keys"], scored["fans"][0], strict=True) if count}
    assert counts == {fan.key: fan.times for fan in fs.score(WIN, flowers=2).fans}
    advice = fs.advise_many(FOURTEENS, draws=1, effort=0.1, arrays=True)
    assert advice["choice_discards"][:, 0].tolist() == advice["discard"].tolist()
    np.testing.assert_array_equal(advice["choice_chances"][:, 0], advice["chance"])


def test_arrays_can_be_saved_and_loaded(tmp_path):
    table = {"hand": ["x", READY, "123m"], "offered": [None, "5m", None], "seat": ["S"] * 3}
    np.savez(tmp_path / "advice.npz", **fs.advise_many(table, draws=1, effort=0.1, arrays=True))
    with np.load(tmp_path / "advice.npz") as saved:
        found = {name: saved[name].tolist() for name in saved}
    assert (found["error"], found["action"]) == ([True, False, True], ["", "win", ""])
    assert found["reasons"] == fs.advise_many(table, draws=1, effort=0.1).error.dropna().tolist()
    assert (set(found["choice_actions"][0]), found["choice_actions"][1][0]) == ({""}, "win")


def test_fourteen_counts_name_their_last_tile():
    counts = np.array([fs.tiles_as(fs.Hand.parse(f"{READY} E"), "counts")])
    assert fs.discards_many(counts, winning=np.array([27])).discard[0] == "E"


def test_workers_give_the_same_answers(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "_SECONDS_ALONE", 0)
    # Waiting for the workers to start gives them all the rows.
    monkeypatch.setattr(workers.Future, "done", lambda future: future.exception() or True)
    (club := tmp_path / "club.toml").write_text('version = 1\nextends = "mcr"\nminimum = 12\n')
    table = LIBRARIES["polars"](thirteens())
    assert fs.distance_many(table, rules=club, jobs=2).equals(fs.distance_many(table, rules=club))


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
