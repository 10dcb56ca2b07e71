"""The stored pairs of `mcr`, and working pairs out."""

import json
from itertools import combinations, islice
from random import Random

import pytest

import fansolve as fs
from fansolve.questions.search.pairing import stored_hands
from fansolve.questions.survey.samples import Sampler
from support.edits import edited
from support.searching import keys


@pytest.fixture(scope="module")
def stored():
    assert stored_hands(fs.load_rules("mcr")), "the rules have changed; run: python -m fansolve.search"
    return fs.pairs()


def test_every_stored_example_scores_both_fans(stored):
    assert len(stored) == 81 * 80 // 2
    for pair in stored:
        assert pair.status == ("possible" if pair.example else "impossible")
        if pair.example:
            again = fs.score(str(pair.example.hand), **pair.example.situation.arguments())
            assert keys(again).keys() >= {pair.first.key, pair.second.key}


def test_some_impossible_pairs_are_proved_again(stored):
    for pair in Random(6).sample([pair for pair in stored if not pair.example], 12):
        assert fs.pairs(pair.first.key, pair.second.key, afresh=True)[0].status == "impossible"


def test_no_generated_hand_has_an_impossible_pair(stored):
    possible = {frozenset((pair.first.key, pair.second.key)) for pair in stored if pair.example}
    for hand, situation in islice(Sampler(fs.load_rules("mcr"), 6), 5000):
        assert possible.issuperset(map(frozenset, combinations(keys(fs.score(hand, **situation)), 2)))


def test_other_rules_are_worked_out_and_a_time_limit_proves_nothing():
    fans = ("all_green", "half_flush", "dragon_pung")
    rules = edited(fs.load_rules("mcr"), "all_green", excludes=("half_flush",))
    assert [pair.status for pair in fs.pairs(*fans)] == ["possible"] * 3
    assert [pair.status for pair in fs.pairs(*fans, rules=rules)] == ["impossible", "possible", "possible"]
    assert {pair.status for pair in fs.pairs(*fans, rules=rules, time_limit=1e-9)} == {"undecided"}


def test_the_pairs_command(cli, stored):
    assert cli("pairs", "all_green", "all types") == (0, "All Green with All Types: proved impossible\n", "")
    row = json.loads(cli("pairs", "nine_gates", "--json")[1])["pairs"]
    assert (len(row), {pair["fans"][0] for pair in row}) == (80, {"nine_gates"})
    assert cli("pairs", "all_green", "all_green")[0] == 2
