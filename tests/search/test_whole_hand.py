"""The whole-hand model against `score`."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model

import fansolve as fs
from fansolve.kernel.engines import engine_for
from fansolve.questions.search.running import Clock, run
from fansolve.questions.survey.samples import Sampler
from fansolve_models import situation as facts
from fansolve_models.vocabulary import words
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.words import Count, Each, Every, Fact, Groups, Suits, Wait
from support.searching import every_score, keys, rule_set, tiles_of

ORDINARY = {"seat": "E", "prevailing": "E", "last_of_wall": False, "last_tile": False, "first_turn": False}


def win(rules, seed):
    return next(iter(Sampler(rule_set(rules), seed)))


def optimum(rules, hand, situation, sense="maximize"):
    model = fs.HandModel(rule_set(rules))
    model.fix(hand, **situation)
    getattr(model.cp, sense)(model.points)
    return model.search(Clock(None), None)


@pytest.mark.parametrize("rules", ["mcr", "guobiao", "classical", "undeclared", "shapes", "alone", "trades"])
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32))
def test_a_hand_fixed_in_the_model_has_the_optimum_of_score(rules, seed):
    hand, situation = win(rules, seed)
    expected, best = fs.score(hand, rules=rule_set(rules), **situation), optimum(rules, hand, situation)
    assert (best.objective, best.proved, best.score) == (expected.points, True, expected)


@pytest.mark.parametrize(
    ("rules", "hand", "situation"),
    [
        ("mcr", "[123p][444s][789m] CC 34p 5p", {"seat": "S"}),  # Chicken Hand
        ("mcr", "[567p][444s] CC 12345m 3m", {"seat": "S"}),  # an edge, but not the only wait
        ("mcr", "[567p][444s] CC 12334m 2m", {"seat": "S"}),  # likewise a middle
        ("mcr", "1234444678m456p1m", {"by": "self"}),  # the other wait would be a fifth copy
        ("guobiao", "1234444678m456p1m", {"by": "self"}),
        ("undeclared", "1234444678m456p1m", {"by": "self"}),
        ("undeclared", "[444m] 1234m678m456p1m", {"by": "self"}),
        ("mcr", "[555p] 123m 789s CC 46p 5p", {}),  # Last Tile is inferred
        ("mcr", "112233m556677p9s9s", {}),
        ("guobiao", "1112345678999m9m", {}),  # one terminal pung is absorbed
        ("classical", "123456789s WWW SS", {"seat": "S"}),  # a serpent only from this seat
        ("classical", "123456789s WWW SS", {"seat": "N"}),
        (
            "classical",
            "[234m][567p] 888s 34s 99m 5s",
            {"seat": "W", "flowers": (1, 2, 3, 4), "seasons": (3,)},
        ),
        ("classical", "[234m][567p] 888s 34s 99m 5s", {"seat": "W", "flowers": 2, "seasons": (1, 2, 3, 4)}),
    ],
)
def test_a_fixed_hand_has_one_total_whichever_way_it_is_pushed(rules, hand, situation):
    expected = fs.score(hand, rules=rule_set(rules), **situation).points
    for sense in ("maximize", "minimize"):
        assert optimum(rules, hand, situation, sense).objective == expected


def test_the_model_allows_just_the_situations_that_score_does():
    for hand in ("[555p] 123m 789s CC 46p 5p", "123m 789s CC 44556p 6p", "[2222m] 345m 789s CC 46p 5p"):
        model, allowed, accepted = fs.HandModel(), set(), set()
        whole = model.whole
        model.cp.add_bool_and(whole.hand.equals(whole.logic, fs.Hand.parse(hand)))
        model.cp.add_bool_and(model.situation(seat="E", prevailing="E", flowers=0, seasons=()))
        flags = (False, True)
        for values in product(facts.WAYS, flags, facts.REPLACEMENTS, flags, flags):
            names = ("by", "last_of_wall", "replacement", "last_tile", "first_turn")
            with suppress(fs.HandError):
                fs.score(hand, **dict(zip(names, values, strict=True)))
                accepted.add(fs.Situation(**dict(zip(names, values, strict=True))))
        literals = [whole.hand.situation.equals(whole.logic, situation) for situation in accepted]
        others = model.cp.clone()
        others.add_bool_and([~literal for literal in literals])
        assert run(others, Clock(None))[:2] == ([], True)
        for answer in run(model.cp, Clock(None), enumerate_all_solutions=True).answers:
            allowed.add(whole.hand.situation.read(answer))
        assert allowed == accepted


@pytest.mark.parametrize("rules", ["mcr", "classical"])
def test_the_model_ranks_readings_as_the_kernel_does(rules):
    # Otherwise a rival could displace the reading that `score` prefers, and a proof would be false.
    for seed in range(8):
        hand, situation = win(rules, seed)
        model, scorer = fs.HandModel(rules), engine_for(rules).take()
        model.fix(hand, **situation)
        model.search(Clock(None), None)
        rank, unrounded, leaning = map(model.value, model.whole.tally.precedence)
        scorer.tiles.load(hand)
        traces = scorer.traces(fs.Situation(**situation).code)
        assert max(trace.rank for trace in traces) == (rank, unrounded << 38 | leaning)


# Words that no built-in rule uses, beside all those that `mcr` does.
UNUSED = (
    {"when": (Fact(facts.ROBBED | facts.DEALER, absent=True),)},
    {"when": (Count(Groups("single"), 5, 13),)},
    {"when": (Count(Groups("pair", "seat prevailing simples"), 2),)},
    {"when": (Every(Groups(holding="suited seat")),)},
    {"when": (Suits((0, 2), winds=False),)},
    {"when": (Wait(("pung", "two-sided", "knitted"), sole=False),)},
    {"when": (Wait(("single", "pair", "closed"), sole=False, outside_knitted=True),)},
    {"when": (words.WinsOn("147 dragons"),)},
    {"per": Each(Groups("pair chow", holding="terminals prevailing"))},
    {"per": Each(Groups("pung", melded=False, concealed=False))},
)


@cache
def wordy(rules):
    extra = tuple(Item(f"word_{at}", f"Word {at}", points=1, **fields) for at, fields in enumerate(UNUSED))
    return replace(rule_set(rules), name="wordy", items=rule_set(rules).items + extra)


def test_every_word_is_among_those_tested():
    used = {type(word) for item in wordy("mcr").enabled for word in (*item.when, item.per)}
    # Other tests declare words of their own.
    ours = [word for word in words.OfHand.__subclasses__() if word.__module__ == words.__name__]
    assert used >= {*words.Condition.__args__, *words.Scope.__args__, *ours} - {words.OfHand}


@pytest.mark.parametrize("rules", ["mcr", "classical"])
@settings(max_examples=20)
@given(seed=st.integers(0, 2**32))
def test_the_two_readings_of_each_word_find_the_same_instances(rules, seed):
    hand, situation = win(rules, seed)
    readings = fs.score(hand, rules=wordy(rules), **situation).readings
    reading = readings[seed % len(readings)]
    split, model = reading.split, fs.HandModel(wordy(rules))
    whole = model.whole
    model.fix(hand, **situation)
    model.cp.add_bool_and(
        *whole.holds_undeclared(whole.reading, [group.figure for group in split if not group.declared]),
        whole.reading.forms[split.form],
        whole.reading.places[split.groups[split.place].figure, hand.winning],
    )
    winds = {name: situation[name] for name in ("seat", "prevailing")}
    model.cp.add(whole.sole == (len(fs.waits(hand.minus(hand.winning), rules=rules, **winds)) == 1))
    (answer,) = run(model.cp, Clock(None)).answers
    found = [each for each, x in zip(whole.instances.all, whole.tally.found, strict=True) if answer(x)]
    assert Counter(each.clause.item.key for each in found if not each.clause.item.fallback) == Counter(
        each.key for each in reading.candidates if not each.item.fallback
    )


@pytest.mark.parametrize(
    ("rules", "tiles", "has", "lacks"),
    [
        ("mcr", "1m 2m 3m E", ["pure_triple_chow"], []),
        ("mcr", "2m 3m 4m 5m", ["pure_double_chow"], ["tile_hog"]),
        ("guobiao", "1m 2m 3m 4m", ["edge_wait"], []),
        ("undeclared", "1m 2m 3m E", [], ["single_wait", "seven_pairs", "pure_shifted_pungs"]),
        ("alone", "2m 3m 4m 5m", ["full_flush"], []),
    ],
)
def test_the_model_lists_the_same_hands_as_brute_force(rules, tiles, has, lacks):
    expected = {
        tiles_of(score)
        for score in every_score(tiles, rules)
        if keys(score).keys() >= set(has) and keys(score).keys().isdisjoint(lacks)
    }
    model = small_model(rules, tiles)
    model.cp.add_bool_and([*(model.fans[key] for key in has), *(~model.fans[key] for key in lacks)])
    assert sorted(map(tiles_of, model.hands())) == sorted(expected)
    assert len(expected) < len(set(map(tiles_of, every_score(tiles, rules))))


def test_a_fan_that_two_smaller_ones_outweigh_is_proved_never_to_count():
    # Here Full Flush is worth 2, and implies No Honours and Tile Hog, which come to 3.
    for copies, possible in ((3, True), (4, False)):
        model = fs.HandModel(rule_set("alone"))
        model.cp.add_bool_and(model.fans["full_flush"], ~model.fans["quadruple_chow"], model.winning["9m"])
        model.cp.add(model.loose["4m"] == copies)
        assert (model.solve() is not None) == possible


def small_model(rules, tiles):
    """Of the hands that `every_score` lists."""
    model = fs.HandModel(rule_set(rules))
    model.cp.add(sum(model.tiles[tile] for tile in tiles.split()) == sum(model.tiles.values()))
    model.cp.add(model.melds <= 1)
    model.cp.add(model.kongs == 0)
    model.cp.add_bool_and(model.situation(**ORDINARY, replacement="none", flowers=0, seasons=()))
    model.cp.add_bool_and(~model.situation(by="rob"))
    return model


@pytest.mark.parametrize("rules", ["mcr", "classical", "trades"])
def test_the_least_and_greatest_totals_equal_brute_force_and_what_was_learnt_removes_no_hand(rules):
    tiles = "1m 2m 3m 4m E"
    scores, model = every_score(tiles, rules), small_model(rules, tiles)
    model.cp.add(model.melds == 0)
    scores = [score for score in scores if not score.hand.declared]
    for sense, best in ((model.cp.minimize, min), (model.cp.maximize, max)):
        sense(model.points)
        assert model.solve().points == best(score.points for score in scores)
    model.cp.clear_objective()
    whole = model.whole
    for score in islice(scores, 0, None, len(scores) // 8):
        this = [whole.hand.equals(whole.logic, score.hand), model.situation(by=score.situation.by)]
        assert model.search(Clock(None), None, this).score == score


def test_a_researcher_adds_constraints_and_reads_their_own_variables():
    model = fs.HandModel("guobiao")
    kinds = model.cp.new_int_var(0, 14, "kinds")
    used = [model.cp.new_bool_var(tile) for tile in model.tiles]
    for literal, copies in zip(used, model.tiles.values(), strict=True):
        model.cp.add(copies == 0).only_enforce_if(~literal)
    model.cp.add(kinds == sum(used))
    model.cp.add_bool_and(model.fans["Pure Straight"], model.winning["5p"])
    model.cp.add(model.declared["[123p]"] == 1)
    model.cp.minimize(kinds)
    best = model.solve()
    assert (best.objective, best.proved, model.value(kinds), len(set(best.hand.tiles))) == (9, True, 9, 9)
    assert model.value(2 * model.tiles["5p"] + 1) == 2 * best.hand.tiles.count("5p") + 1
    model.cp.add(model.tiles["E"] == 1)
    assert model.solve() is None
    with pytest.raises(fs.HandError, match="no solution"):
        model.value(kinds)


def test_a_hand_is_excluded_by_its_text_and_a_late_variable_has_no_value():
    model = fs.HandModel()
    model.fix("123m 456p 789s EEE SS")
    assert model.solve()
    with pytest.raises(fs.HandError, match="newer than the last solution"):
        model.value(model.situation(by="self", seat="N"))
    model.exclude("SS EEE 123m 456p 789s")
    assert model.solve() is None


def test_one_model_does_not_change_another():
    before = repr(fs.HandModel())
    model = fs.HandModel()
    model.cp.add(model.points <= 1)
    assert model.solve().points == 1
    assert repr(fs.HandModel()) == before
    assert isinstance(model.cp, cp_model.CpModel)
