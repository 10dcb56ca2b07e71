"""Conditions, scopes and schemes as a rule file writes them."""

from dataclasses import dataclass, replace

import pytest

import fansolve as fs
from fansolve.kernel import store
from fansolve.questions.search.running import Clock
from fansolve_models.vocabulary.schemes import Scheme
from fansolve_models.vocabulary.words import Each, Groups, OfHand
from support.edits import edited

HAND = "[234m][5555p] 888s 35s NN 4s"


def rules_with(**item):
    return fs.extend_rules("classical", items={"own": {"points": 1, **item}})


def times(rules, hand=HAND, **situation):
    return sum(fan.times for fan in fs.score(hand, rules=rules, **situation).fans if fan.key == "own")


@pytest.mark.parametrize(
    ("hit", "miss"),
    [
        ("form standard or thirteen_orphans", "form thirteen_orphans"),
        ("only simples N", "only simples"),
        ("all groups holding simples winds", "all sets or singles"),
        ("3 suits", "at most 2 suits"),
        ("honours", "no honours"),
        ("no dragons", "no winds"),
        ("2 chows", "exactly 1 chow"),
        ("2+ concealed pungs or kongs", "2+ concealed pungs"),
        ("1 to 2 melded sets", "no melded sets"),
        ("1 pair of winds", "at least 1 pair of seat"),
        ("winning tile 4", "winning tile 4m"),
        ("sole edge or closed wait", "two-sided wait"),
        ("robbed or discard", "not discard"),
        ("not self_drawn or robbed", "bonus_tiles"),
    ],
)
def test_a_condition_hits_and_misses(hit, miss):
    assert (times(rules_with(when=[hit])), times(rules_with(when=[miss]))) == (1, 0)


@pytest.mark.parametrize(
    ("per", "count"),
    [("set of simples", 4), ("pair", 1), ("bonus tile", 3), ("four copies", 0), ("chows at 1a+n 2b+n", 1)],
)
def test_a_scope_counts(per, count):
    assert times(rules_with(per=per), flowers=3) == count


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({"when": ["selfdrawn"]}, "when: 'selfdrawn' is no condition or fact; did you mean 'self_drawn'"),
        ({"when": "robbed"}, "when: it must be a list of conditions"),
        ({"wen": ["robbed"]}, "wen: .* did you mean 'when'"),
        ({"when": ["2 pongs"]}, "when: 'pongs' names no groups"),
        ({"when": ["2 pungs of dargons"]}, "when: .* did you mean 'dragons'"),
        ({"when": ["only 123a"]}, "when: .* suit or rank variable"),
        ({"when": ["4 suits"]}, "when: no hand has 4"),
        ({"when": ["3 to 2 kongs"]}, "when: no hand has 3 to 2"),
        ({"when": ["all pungs"]}, "when: no hand is all pungs, since it has a pair too"),
        ({"when": ["5 pungs"]}, "when: no hand has 5 pungs"),
        ({"when": ["1 chow of dragons"]}, "when: no tiles make 'chow of dragons'"),
        ({"per": "kong of m holding winds"}, "per: no tiles make"),
        (
            {"when": ["1 suit and honours"]},
            r"when: list each condition by itself, as in \['1 suit', 'honours'",
        ),
        ({"when": ["concealed"]}, "when: 'concealed' is no condition or fact; write as in .* self_drawn"),
        ({"when": ["form standrd"]}, "when: there is no form 'standrd'"),
        ({"when": ["winning tile seat"]}, "when: 'seat' must name fixed tiles"),
        ({"per": "chows at 1a"}, "per: .* 2, 3 or 4 chows"),
        ({"per": "chows at ESW"}, "per: .* 2, 3 or 4 chows"),
        ({"per": "any 2 pungs at any"}, "per: .* at most 9 tiles"),
        ({"per": "single"}, "per: only sets and pairs"),
        ({"cases": [{"when": [], "point": 1}]}, r"cases\[1\].point: .* did you mean 'points'"),
        ({"cases": [{"points": 0}]}, r"cases\[1\]: a case that is worth nothing"),
        ({"cases": [{"implies": ["wining"]}]}, "cases: there is no item 'wining'"),
        ({"when": [], "situation": {"by": "x"}}, "situation: by must be"),
        ({"when": [], "situation": {"declared": "x"}}, "situation: 'x' cannot be declared"),
        ({"shape": ["7 pairs"], "losers": True}, "losers: a loser's tiles fit no shape"),
    ],
)
def test_a_fault_in_an_item_names_its_key(item, message):
    with pytest.raises(fs.RulesError, match=f"items.own.{message}"):
        rules_with(**item)
    with fs.speaking("zh"), pytest.raises(fs.RulesError, match=r"[一-龥]{2}"):
        rules_with(**item)


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"scheme": {"total": "faan"}}, 'scheme.total: it must be "sum" or "doubles"'),
        ({"scheme": {"total": "sum"}, "rounding": 1}, "scheme.total: a sum has no doubles"),
        ({"scheme": {"limit": 9}}, "scheme.limit: it belongs at the head"),
        ({"scheme": {"payment_table": [[1, 2]]}}, "scheme.payment_table: its totals must rise"),
        ({"scheme": {"payment_table": [1, 2]}}, "scheme.payment_table: it must be a list of"),
        ({"scheme": {"apart": ["flowers"]}}, "scheme.apart: .* did you mean"),
        (
            {"scheme": {"apart": ["winning"]}, "items": {"all_green": {"keeps": ["winning"]}}},
            "all_green keeps it",
        ),
        ({"scheme": {"fishing": 0.4, "losers_score": False}}, "scheme.fishing: only a loser"),
        ({"declared": {"robbed": "x"}}, "declared.robbed: there is such a fact"),
        ({"declared": {f"f{n}": "x" for n in range(17)}}, "declared.f16: .* can declare 16"),
        ({"standard": ["7 pairs"]}, "standard: its parts must be four sets and a pair"),
        ({"fishing": 0.4}, r"fishing: it belongs under \[scheme\]"),
        (
            {"items": {f"c{n}": {"points": 1, "when": [f"1 pung of {n}"]} for n in range(11, 30) if n % 10}},
            r"items: the conditions count \d+ sorts of group",
        ),
        ({"items": {f"c{n}": {"points": 1, "per": "chow"} for n in range(50)}}, "items: .* may have 57"),
    ],
)
def test_a_fault_in_the_scheme_names_its_key(edits, message):
    with pytest.raises(fs.RulesError, match=message):
        fs.extend_rules("classical", **edits)


def test_twenty_sorts_of_group_are_counted_apart():
    counts = [
        "1 melded chow",
        "2 chows",
        "no melded kongs",
        "4 sets",
        "7 pairs",
        "1 chow of s",
        "1 pung of 8s",
    ]
    items = {f"c{n}": {"points": 1, "when": [count]} for n, count in enumerate(counts)}
    rules = fs.extend_rules("zung-jung", items=items)
    for hand, met in [(HAND, "012356"), ("1155m 2288p 33s EEC C", "24")]:
        assert "".join(sorted(f.key[1] for f in fs.score(hand, rules=rules).fans if f.key in items)) == met
    assert fs.distance("1155m 2288p 33s ECF", rules=rules, has="c4").exchanges == 1
    with pytest.raises(fs.RulesError, match="count 21 sorts"):
        fs.extend_rules(rules, items={"more": {"points": 1, "when": ["2 melded pungs"]}})


def test_an_unknown_scheme_or_word_is_an_error():
    with pytest.raises(fs.RulesError, match="no way to total"):
        Scheme("faan")
    for word in ("self_drawn", Each(Groups())):
        with pytest.raises(fs.RulesError, match="a condition that scoring does not know"):
            fs.score(HAND, rules=edited(fs.load_rules("mcr"), "all_green", when=(word,)))


def test_a_new_word_needs_only_its_own_class():
    @dataclass(frozen=True)
    class FewKinds(OfHand):
        def holds(self, kinds, winning, situation):
            return kinds.bit_count() <= 9

        def literal(self, reading):
            held = sum(reading.logic.at_least(copies, 1) for copies in reading.hand.owned)
            return ~reading.logic.at_least(held, 10)

    rules = edited(rules_with(when=[]), "own", when=(FewKinds(),))
    assert (times(rules), times(rules, "[234m][567p] 888s 35s NN 4s")) == (1, 0)
    assert "not" in str(fs.explain("[234m][567p] 888s 35s NN 4s", rules=rules, claim="own"))
    assert fs.find(has="own", rules=rules)


def test_version_1_names_stay_free():
    """An option, a hand or a rule set may have a name that has since come to mean something."""
    hand = {
        "points": 90,
        "shape": ["6 pairs", "pair of E, if bonus", "pair of S, unless bonus"],
        "bonus": True,
    }
    rules = fs.extend_rules("classical", name="british", items={"seven_pairs": hand})
    assert fs.score("1155m 2288p 3399s EE", rules=rules).basic == 90
    assert replace(rules.item("seven_pairs"), options=()).bonus is False


def test_rival_special_hands_find_their_answer_stored_whatever_their_values(monkeypatch):
    monkeypatch.setattr(store, "solve", None)
    values = {"little_snake": {"points": 1230}, "five_odd_honors": {"points": 770}}
    rules = fs.extend_rules("classical", limit=610, items=values)
    assert fs.score("123456789m ESWN F", rules=rules).points == 1230


def test_a_shape_wins_only_where_its_conditions_hold():
    twins = {"limits": 0.5, "shape": ["7 different pairs"], "when": ["self_drawn", "winning tile F"]}
    rules, thirteen = fs.extend_rules("classical", items={"twins": twins}), "2277m 44p 1199s WW"
    assert fs.score(f"{thirteen} FF", rules=rules, by="self").points == 250
    with pytest.raises(fs.NotAWinError, match=r"has the tiles of Twins, but .* self-drawn"):
        fs.score(f"{thirteen} FF", rules=rules)
    waits = fs.waits(f"{thirteen} F", rules=rules)
    assert [(w.tile, w.discard.legal, w.discard.points, w.self_drawn.legal) for w in waits] == [
        ("F", False, 0, True)
    ]
    assert "not a win" in str(waits[0].discard)
    assert fs.waits(f"{thirteen} C", rules=rules).tiles == ()
    # The same tiles in another form win as ever.
    assert fs.explain("112233m 445566p 99s", rules=rules, claim="twins").score.points == 60
    model = fs.HandModel(rules)
    model.fix(f"{thirteen} FF", by="discard")
    assert model.search(Clock(None), None) is None
