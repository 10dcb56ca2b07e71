"""The number of kongs, melds and waits, and the lowest score."""

import json

import pytest

import fansolve as fs


def waits_of(score):
    winds = {"seat": score.situation.seat, "prevailing": score.situation.prevailing}
    return len(fs.waits(score.hand.minus(score.hand.winning), rules=score.rules, **winds))


@pytest.mark.parametrize(
    ("asked", "kongs", "melds"),
    [({"kongs": 3, "melds": 1}, {3}, {1}), ({"kongs": "2+", "melds": range(2)}, {2, 3, 4}, {0, 1})],
)
def test_kongs_and_melds(asked, kongs, melds):
    for score in fs.find(**asked).take(2):
        assert sum(group.sort == "kong" for group in score.hand.declared) in kongs
        assert sum(group.melded for group in score.hand.declared) in melds


@pytest.mark.parametrize(("rules", "waits", "allowed"), [("classical", 1, {1}), ("classical", "3-4", {3, 4})])
def test_waits(rules, waits, allowed):
    found = fs.find(rules=rules, waits=waits, within="m honours").take(1)
    assert waits_of(found[0]) in allowed


def test_the_model_counts_the_waits_that_waits_lists():
    for hand in ("[EEE][999p][111s] 2223m 4m", "[EEE][111m] 99s 123m 23m 4m"):
        count = waits_of(fs.score(hand, rules="classical"))
        model = fs.HandModel("classical")
        model.fix(hand)
        model.cp.add_bool_or(model.waits(1, count - 1), model.waits(count + 1))
        assert model.solve() is None, hand


def test_an_amount_is_named_in_a_conflict():
    search = fs.find(has="four_kongs", melds="2+", kongs="0-3")
    assert (search.take(1), search.conflict.requests) == ([], ("Four Kongs", "0 to 3 kongs"))
    with pytest.raises(fs.NoSuchHandError, match="no winning hand goes with 5 kongs"):
        fs.maximum(kongs=5)


@pytest.mark.parametrize("amount", [-1, True, 1.5, "two", "4-2", range(0), range(0, 4, 2), [1, 2]])
def test_a_wrong_amount(amount):
    with pytest.raises(fs.HandError, match="kongs must be a whole number, or a range"):
        fs.find(kongs=amount)


def test_the_minimum_is_the_least_of_all_such_hands():
    asked = {"holding": "[123m][456p][EEE]", "within": "123m 456p E 12s", "melds": 3, "kongs": 0}
    asked |= {"by": "self", "seat": "S", "prevailing": "S"}
    lowest = fs.minimum(**asked)
    assert lowest.proved
    assert lowest.points == fs.score(lowest.hand, **lowest.situation.arguments()).points
    assert fs.find(**asked, max_points=lowest.points - 1).take(1) == []


def test_a_declared_fact_is_free_or_as_given():
    (found,) = fs.find(rules="british", has="original_call").take(1)
    assert found.situation.declared == ("original_call",)
    assert fs.find(rules="british", has="original_call", declared=()).take(1) == []


def test_command(cli):
    """Big Four Winds cannot do without Half Flush or better."""
    code, output, _ = cli("minimum", "--has", "big_four_winds", "--kongs", "0", "--melds", "3+", "--json")
    assert (code, json.loads(output)["points"], json.loads(output)["proved"]) == (0, 94, True)
