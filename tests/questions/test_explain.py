import json
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, islice

import pytest

import fansolve as fs
from fansolve.kernel.engines import engine_for
from fansolve.questions.explain.conditions import unmet
from fansolve.questions.explain.scene import scene_of
from fansolve.questions.survey.samples import Sampler
from fansolve_models.constraints.instances import instances_of
from fansolve_models.rulesets.classical import CLASSICAL
from fansolve_models.rulesets.mcr import GUOBIAO, MCR
from support.edits import edited

RING = "[234m][234p]567m56p88s7p"
OWNED = fs.load_rules("mcr").switched({"waits": "owned"})
FIFTH = "1234444678m456p1m"
CHICKEN = "[123m][567p]345s78sWW9s"
UNCOVERED = edited(MCR, "pure_straight", covers=())
EVERY_RULE_SET = pytest.mark.parametrize(
    "rules",
    [MCR, GUOBIAO, CLASSICAL, *map(fs.load_rules, ("british", "zung-jung"))],
    ids=lambda rules: rules.name,
)


def said(thing):
    return " ".join(str(thing).split())


def note(explanation, topic):
    return " ".join(each.text for each in explanation.notes if each.topic == topic)


def test_four_chow_fans_of_which_three_count():
    explanation = fs.explain(RING)
    ring, implied = explanation.rejected
    assert (explanation.score.points, ring.key, ring.principle) == (7, "short_straight", "account-once")
    assert [str(found) for found in ring.displaced_by] == [
        "Mixed Double Chow [234m] [234p]",
        "Short Straight [234m] 567m",
        "Mixed Double Chow 567m 567p",
    ]
    assert "four sets give at most three such fans" in ring.reason
    assert "any one of them, for the same total" in ring.reason
    assert (implied.key, implied.principle) == ("no_honours", "non-repeat")
    assert "Self-drawn, the same tiles would score 8 points, a legal win" in said(explanation)


def test_a_fifth_copy_and_the_other_rule_set():
    ours, theirs = (fs.explain(FIFTH, by="self", rules=rules) for rules in (OWNED, "guobiao"))
    assert (ours.waits, theirs.waits) == (("1m",), ("1m", "4m"))
    assert "A fifth 4m would also complete the shape, but the player holds all four" in note(ours, "wait")
    assert "guobiao counts it as a wait" in note(theirs, "wait")
    for rules, other, points, change in (("mcr", "guobiao", 90, 2), ("guobiao", "mcr", 88, -2)):
        (difference,) = fs.explain("1199m 1199s 11999p 9p", rules=rules).differences
        assert (difference.rules, difference.score.points) == (other, points)
        assert [(cause.switch, cause.change) for cause in difference.causes] == [("forced_tile_hog", change)]


def test_a_chicken_hand_is_lost_by_drawing_the_tile():
    by_discard, drawn = (fs.explain(CHICKEN, seat="S", by=by) for by in ("discard", "self"))
    assert by_discard.rejected == ()
    assert "Self-drawn, the same tiles would score 1 point, not a legal win" in said(by_discard)
    (rejection,) = drawn.rejected
    assert (rejection.key, [found.key for found in rejection.displaced_by]) == (
        "chicken_hand",
        ["self_drawn"],
    )
    assert "would score 8 points, a legal win: Chicken Hand" in said(drawn)


def test_a_reading_with_no_fan_is_no_chicken_hand_beside_one_that_scores():
    explanation = fs.explain("[456m][678p] 12234s WW 3s", rules=edited(MCR, "closed_wait", enabled=False))
    assert (explanation.score.points, [reading.points for reading in explanation.readings]) == (1, [0])
    assert [(each.key, each.principle) for each in explanation.rejected] == [("chicken_hand", "last resort")]


def test_a_fourth_set_joins_a_three_set_fan_once():
    explanation = fs.explain("[123m][456m][789m] 12m NN 3m")
    tied = [each for each in explanation.rejected if each.principle == "account-once"]
    assert [each.key for each in tied] == ["short_straight", "two_terminal_chows"]
    assert {found.key for each in tied for found in each.displaced_by} == {
        "pure_straight",
        "pure_double_chow",
    }


def test_flowers_do_not_make_a_hand_legal():
    explanation = fs.explain("[123m]234p567s45m99p6m", flowers=5)
    assert (explanation.score.points, explanation.score.legal) == (8, False)
    assert "do not count toward the minimum of 8. The hand itself makes 3 points" in note(
        explanation, "flowers"
    )
    assert not note(fs.explain(CHICKEN, seat="S", flowers=5), "flowers")


@pytest.mark.parametrize(
    ("hand", "arguments", "key", "principle", "displacers"),
    [
        ("[123m] 45678m 234p NN 9m", {}, "two_terminal_chows", "non-repeat", ["pure_straight"]),
        ("1112345678999m 5m", {"rules": "guobiao"}, "pung_of_terminals_or_honours",
         "non-repeat", ["nine_gates"]),
        ("[123m][234p] 345s 34s NN 5s", {}, "mixed_shifted_chows", "non-identical", ["mixed_shifted_chows"]),
        ("[123m][234m][345m] 56m NN 7m", {}, "pure_shifted_chows", "non-identical", ["pure_shifted_chows"]),
        ("[123m][456m][789m] 12p NN 3p", {"rules": UNCOVERED}, "short_straight",
         "non-separation", ["pure_straight"]),
        ("[123m][456m][789m] 12m NN 3m", {}, "short_straight", "non-repeat", ["pure_straight"]),
        ("[234m][234p][234s] 34p NN 5p", {}, "mixed_double_chow", "non-repeat", ["mixed_triple_chow"]),
        ("445566m 445566s 5p 5p", {"by": "self"}, "all_fives", "non-separation", ["seven_pairs"]),
        ("[345p][WWW] 1233m 456s 3m", {}, "single_wait", "high-versus-low", ["edge_wait"]),
        ("[123p][456s] 888p 34p PP 5p", {}, "one_voided_suit", "exclusion", ["reversible_tiles"]),
        ("123456789m CCC NN", {"rules": "classical"}, "ruby_snake", "scores alone", ["great_snake"]),
        ("123456789m CCC NN", {"rules": "classical"}, "winning", "scores alone", ["great_snake"]),
    ],
)  # fmt: skip
def test_each_principle(hand, arguments, key, principle, displacers):
    rejection = next(each for each in fs.explain(hand, **arguments).rejected if each.key == key)
    assert (rejection.principle, sorted(found.key for found in rejection.displaced_by)) == (
        principle,
        displacers,
    )


def test_a_fan_that_would_cost_more_than_it_brings():
    explanation = fs.explain(RING, rules=edited(MCR, "all_simples", points=1, excludes=("all_chows",)))
    rejection = next(each for each in explanation.rejected if each.key == "all_simples")
    assert (rejection.principle, rejection.displaced_by[0].key) == ("high-versus-low", "all_chows")
    assert [difference.causes for difference in explanation.differences] == [(), ()]
    assert "changes that club makes" in said(explanation)


def test_a_serpent_against_the_ordinary_score():
    rules, hand = edited(CLASSICAL, "great_snake", limits=0.5), "123456789s CCC NN"
    assert "would score 160 points" in note(fs.explain(hand, rules=rules), "ordinary score")
    drawn = fs.explain(hand, rules=rules, by="self", claim="great_snake")
    assert [(each.key, each.principle) for each in drawn.rejected] == [("great_snake", "high-versus-low")]
    assert (drawn.score.points, drawn.claim.forced.points) == (340, 250)


@pytest.mark.parametrize(
    ("hand", "arguments", "topic", "text"),
    [
        (RING, {}, "wait", "waiting on 4p and 7p"),
        ("[1111s][567p] 123m 23s WW 4s", {"rules": OWNED}, "wait",
         "the only winning tile, but it completes 234s from"),
        ("1133m 5577p 2299s E E", {}, "wait", "the tiles make seven pairs, which scores none"),
        ("[123p][444s][789m][345p] C C", {}, "wait", "has Single Wait, but it is not counted"),
        ("[234m] 147m 258s 36p NN 9p", {}, "wait", "completes the knitted triple 369p"),
        ("[345m][678p] 222p 6668s 7s", {"rules": "classical"}, "wait", "Middle Wait needs a sole wait"),
        ("[444s][123m][567p] WW 23s 4s", {}, "inferred", "face up in the player's own [444s]"),
        ("333m 888p NNN 11p FF F", {}, "claimed pung", "does not have Four Concealed Pungs"),
    ],
)  # fmt: skip
def test_notes(hand, arguments, topic, text):
    assert text in note(fs.explain(hand, **arguments), topic)


@pytest.mark.parametrize(
    ("hand", "by", "switch"),
    [
        ("[2222m][5555p][789s] EE 34s 5s", "discard", "two_concealed_kongs_points"),
        ("[2222m][5555p,1][789s] EE 34s 5s", "discard", "mixed_kongs_points"),
        ("1133m 5577p 2299s E E", "self", "fully_concealed_adds"),
        ("[234s][666s][888s] FF 23s 4s", "discard", "all_green_half_flush"),
        ("[111m][111s][999m] 99s 11p 9s", "discard", "all_terminals_double_pung"),
        ("1112345678999m 5m", "discard", "nine_gates_terminal_pungs"),
        ("1122m 5577p EEEE 9s 9s", "discard", "tile_hog_honours"),
    ],
)
def test_the_switch_behind_another_total(hand, by, switch):
    explanation = fs.explain(hand, by=by)
    (difference,) = explanation.differences
    change = difference.score.points - explanation.score.points
    assert [(cause.switch, cause.change) for cause in difference.causes] == [(switch, change)]


def test_tiles_that_win_only_under_a_club_rule():
    rules = replace(
        MCR, name="club", items=(replace(CLASSICAL.item("peking_garden"), limits=0, points=32), *MCR.items)
    )
    assert "Under mcr these tiles do not win" in said(fs.explain("1234567p ESWN CFP", rules=rules))


@pytest.mark.parametrize(
    ("hand", "arguments", "claim", "text"),
    [
        (RING, {}, "Pure Straight", "its chows are"),
        (RING, {}, "mixed triple chow", "234m and 234p would need 234s"),
        (RING, {}, 19, "four sets and a pair"),
        (RING, {}, "all_pungs", "[234p] and 567p are not"),
        (RING, {}, "half_flush", "characters, dots and bamboo"),
        (RING, {}, "concealed_hand", "[234m] and [234p]"),
        (RING, {}, "self_drawn", "won on a discard"),
        (RING, {}, "edge_wait", "4p would also have completed the hand"),
        (RING, {}, "tile_hog", "no tile is used four times"),
        (RING, {}, "chicken_hand", "All Chows, All Simples"),
        (CHICKEN, {}, "all_simples", "1m, 9s and W are not"),
        ("[WWW][567p] 345s 78s 11m 9s", {"seat": "S"}, "seat_wind", "the seat wind is S"),
        ("333m 888p NNN 11p FF F", {}, "four_concealed_pungs", "FFF is not concealed"),
        ("1112344678999p 5p", {}, "nine_gates", "the winning one had to be 4p, not 5p"),
        (FIFTH, {"rules": "guobiao"}, "single_wait", "a fifth copy counts as a wait"),
        ("1122m 5577p EEEE 9s 9s", {}, "tile_hog", "all four only of E"),
        ("[CCC] 123456789m NN", {"rules": "classical"}, "ruby_snake", "[CCC] may not be declared"),
        (
            "123456789m CCC NN",
            {"rules": "classical", "seat": "S"},
            "great_brothers",
            "needs SS in place of NN",
        ),
    ],
)
def test_an_absent_claim_names_what_fails(hand, arguments, claim, text):
    answer = fs.explain(hand, claim=claim, **arguments).claim
    assert answer.verdict == "absent"
    assert text in said(answer)


def test_a_lost_claim_is_forced_in_the_model():
    claim = fs.explain(RING, claim="no_honours").claim
    assert (claim.verdict, claim.forced.points) == ("lost", 4)
    assert [found.key for found in claim.forced.counted if found.points > 1] == []
    claim = fs.explain("445566m 445566s 5p 5p", by="self", claim=fs.fan("all_fives")).claim
    assert (claim.forced.points, claim.forced.split.form) == (50, "standard")


def test_claims_that_are_counted_switched_off_or_unknown():
    claim = fs.explain(RING, claim="short_straight").claim
    assert (claim.verdict, [each.principle for each in claim.rejections]) == ("counted", ["account-once"])
    assert fs.explain(RING, claim="concealed_kong_and_melded_kong").claim.verdict == "switched off"
    with pytest.raises(fs.RulesError, match="did you mean 'short_straight'"):
        fs.explain(RING, claim="short strait")


def allowed(instances, chosen):
    """No two conflict, and the links make no cycle."""
    trees = [{at} for at in range(4)]
    for found in chosen:
        link = instances.all[found.instance].link
        touched = [tree for tree in trees if any(link >> at & 1 for at in tree)]
        if len(touched) < link.bit_count():
            return False
        trees = [tree for tree in trees if tree not in touched] + [set().union(*touched)]
    return not any(instances.conflicts[a.instance] >> b.instance & 1 for a, b in combinations(chosen, 2))


def test_a_forced_total_is_the_best_of_all_choices():
    instances, tried = instances_of(MCR), 0
    for hand, situation in islice(Sampler(MCR, 5), 120):
        explanation = fs.explain(hand, **situation)
        readings = explanation.score.readings
        lost = {each.key for each in explanation.rejected} - {fan.key for fan in explanation.score.fans}
        for key in (
            sorted(lost - {"chicken_hand"})[:1] if all(len(r.candidates) <= 9 for r in readings) else ()
        ):
            best = max(
                sum(found.points for found in chosen)
                for reading in readings
                for size in range(10)
                for chosen in combinations(reading.candidates, size + 1)
                if any(found.key == key for found in chosen) and allowed(instances, chosen)
            )
            assert fs.explain(hand, claim=key, **situation).claim.forced.points == best, (hand, key)
            tried += 1
    assert tried > 30


@EVERY_RULE_SET
def test_everything_found_is_counted_or_given_a_reason(rules):
    for hand, situation in islice(Sampler(rules, 6), 400 if rules in (MCR, GUOBIAO, CLASSICAL) else 150):
        explanation = fs.explain(hand, rules=rules, **situation)
        best, *others = explanation.score.readings
        refused = tuple(found for found in best.candidates if not found.counted)
        assert tuple(each.found for each in explanation.rejected[: len(refused)]) == refused
        keys = {each.key for each in (*explanation.rejected, *best.counted)}
        assert keys >= {found.key for reading in others for found in reading.candidates}
        assert all(
            each.displaced_by and set(each.displaced_by) <= set(best.counted) for each in explanation.rejected
        )
        assert all(reading.points <= best.points for reading in explanation.readings)
        assert all(difference.causes for difference in explanation.differences)
        assert "None" not in str(explanation)


@EVERY_RULE_SET
def test_a_condition_is_said_to_fail_just_where_the_kernel_finds_nothing(rules):
    for hand, situation in islice(Sampler(rules, 7), 40 if rules is CLASSICAL else 80):
        scene = scene_of(fs.score(hand, rules=rules, **situation), engine_for(rules))
        for reading in scene.readings[:2]:
            met = {c.item.key for c in scene.instances.clauses if not unmet(scene, reading.split, c)}
            assert met - {"chicken_hand"} == {found.key for found in reading.candidates} - {"chicken_hand"}


def test_the_result_and_the_command(cli):
    explanation = fs.explain(FIFTH, by="self", claim="self_drawn")
    assert pickle.loads(pickle.dumps(explanation)) == explanation
    assert fs.explain(FIFTH, by="self", claim="self_drawn", engine="solver") == explanation
    command = ("explain", FIFTH, "--by", "self", "--claim", "80")
    assert cli(*command) == (0, f"{explanation}\n", "")
    data = json.loads(cli(*command, "--json")[1])
    assert (data["rejected"][0]["key"], data["claim"]["forced"]["points"]) == ("self_drawn", 5)
    assert "自摸" in cli(*command, "--language", "zh")[1]
    assert cli("explain", FIFTH, "--claim", "nothing")[0] == 2
    assert cli("explain", FIFTH[:-2] + "9s")[0] == 1


def test_an_explanation_starts_without_the_solver():
    program = (
        f"import sys, fansolve; str(fansolve.explain({FIFTH!r}, claim=28)); print('ortools' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"


def test_several_claims_are_each_answered(cli):
    claims = ("--claim", "Mixed Straight", "--claim", "All Simples", "--claim", "68")
    answers = json.loads(cli("explain", RING, *claims, "--json")[1])["claims"]
    assert [(each["key"], each["verdict"]) for each in answers] == [
        ("mixed_straight", "absent"),
        ("all_simples", "counted"),
    ]
    explanation = fs.explain(RING, claim=["Mixed Straight", "All Simples"])
    for shown in (str(explanation), fs.draw(explanation)):
        assert "Mixed Straight (8 points): absent" in shown
        assert "All Simples (2 points): counted" in shown
    with pytest.raises(fs.NotAWinError, match=r"not Peking Garden: .* not Little Snake: "):
        fs.explain("2345678s ESWN CFP", rules="classical", claim=("peking_garden", "little_snake"))
