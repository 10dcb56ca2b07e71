"""The library of Western hands."""

import gzip
import re
from pathlib import Path

import pytest

import fansolve as fs
from fansolve.questions.survey import writing
from fansolve.rules import layouts
from fansolve.rules.item_edits import western_hand
from fansolve.rules.library import library
from fansolve.rules.names import BUILT_IN

KEYS = list(library())
# So high that no ordinary reading reaches half of it.
LIMIT = 20_000
# Each differs from a hand of that name in one point of its definition.
NEAR_MISSES = {
    "jade_hand": "234444666888s C C",
    "pearl_hand": "345444666888p P P",
    "ruby_hand": "111555777888s C C",
    "royal_ruby": "[CCC] 1115557778s 8s",
    "red_lily": "[CCC][FFF] 1115557s 7s",
    "lily_of_the_valley": "[FFF][PPP] 2346668s 8s",
    "ruby_jade": "[CCC][FFF] 2225559p 9p",
    "green_jade": "[FFFF,1] 1114447779s 9s",
    "red_coral": "[CCC] 2345558889m 9m",
    "white_opal": "[CCC] 1113336668p 8p",
    "lillypilly": "222555999p PPPF F",
    "red_waratah": "[CCC] 333m 888p 444s F F",
    "guardian_winds": "123456789m EEEC C",
    "guardian_dragons": "[CCC] 123456789p F F",
    "grand_sequence": "123456789s 555p 4m 4m",
    "wriggly_dragon": "123456789m CCFF P",
    "hachi_ban": "23456789p EESSC C",
    "confused_gates": "23455678m 111999p",
    "dragons_gates": "[678s] 1112334s 5s FFF",
    "dragons_teeth": "[CCC] 12234567s PP P",
    "gerties_garter": "1234567m 234567s 8s",
    "yin_yang": "1123455m 55678m 9m 9m",
    "big_robert": "1234m 4567p 6789s 1p 1p",
    "moon_at_bottom_of_well": "1223344567889s 8s",
    "chow_chow": "1112344556789s 5s",
    "hovering_angel": "123m 456p 678s WWWC C",
    "little_robert": "123777m 456p 234s E E",
    "robin": "1235679m 234p 678s 9m",
    "little_brother": "123567m 234678p S S",
    "three_philosophers": "1237m 2348p 4569s E E",
    "crazy_chows": "13579m 2468p 3579s 8p",
    "apple_blossom": "147m 258p 369s FFFP P",
    "the_professors": "125m 236p 347s CFPE E",
    "chop_suey": "123m 123p 234s ESWN E",
    "chow_mein": "789m 789p 789s ESWN C",
    "windy_chow": "234567m 345s ESWN W",
    "windy_ones": "111m 111p 999s ESWN E",
    "windy_nines": "999m 999p 999s ESWW E",
    "three_sisters": "333m 333p 444s ESWN W",
    "seven_brothers": "777m 777p 789s ESWN N",
    "windvane": "[222m] 555p 888s ESWN S",
    "up_you_go": "[8888p] 244666p ESWN N",
    "down_you_go": "2222444688m ESW N",
    "windfall": "11335577m 88p ESW N",
    "windy_dragons": "[CCC] EEEEWWNNFF F",
    "sparrows_sanctuary": "1122223344668s 8s",
    "all_honour_pairs": "11m SSWWNNCCFFP P",
    "all_terminal_pairs": "111199m 1199p 11s E E",
    "all_pair_jade": "2222333344668s 8s",
    "all_pair_ruby_jade": "1122556699s PPF F",
    "heavenly_twins": "112244667788p E E",
    "all_pair": "114466m 99p EENNC C",
    "seven_twins": "2222m 44p 1199s WWF F",
    "seven_pairs": "1155m 2288p 33s EEC F",
    "dragons_breath": "2244557799p CFP E",
    "dragonette": "335599s ESWNCFP P",
    "golden_gates": "22446688999m FF F",
    "dragonfly": "222m 555p 888s CFP E E",
    "sunrise": "222m 444p 999s EEEP P",
    "sunset": "333m 666p 888s CCCP P",
    "numbers_in_parallel": "[999m] 999p 999s WWWC C",
    "numbers_doubled": "[333m] 999m 333999s N N",
    "chinese_odds": "[111p] 3335557778p 8p",
    "concealed_suit_hand": "[123m] 3455567899m 9m",
    "civil_war": "[NNN] 1168m 1168p SS S",
    "odds_and_evens": "13579m 13579p 246s 9s",
    "scratching_a_carrying_pole": "[555m][EEE] 789p 1299s 3s",
    "independent_knitted": "147m 258p 35s ESWNC F",
    "all_suits_dragons_and_winds": "[123m] 567p 345s WWWE E",
}


def turned_on(*keys, extends="classical", **edits):
    return fs.extend_rules(extends, limit=LIMIT, items=dict.fromkeys(keys, edits))


def fans_of(hand, rules, **situation):
    try:
        return {fan.key for fan in fs.score(hand, rules=rules, **{"seat": "S", **situation}).fans}
    except fs.NotAWinError:
        return set()


def scoring(key, whole):
    """Every Chow Chow is a Concealed One Suit, which is worth more."""
    return turned_on(key) if key == "chow_chow" else whole


@pytest.fixture(scope="module")
def whole():
    return turned_on(*KEYS)


@pytest.mark.parametrize("key", KEYS)
def test_the_example_scores_as_its_hand_and_a_near_miss_does_not(key, whole):
    item = whole.item(key)
    situation = item.example_situation.arguments()
    assert key in fans_of(item.example, scoring(key, whole), **situation)
    try:
        readings = fs.splits(NEAR_MISSES[key], rules=whole, **situation)
    except fs.NotAWinError:
        readings = ()
    assert key not in {fan.key for reading in readings for fan in reading.candidates}


def test_the_shared_reference_has_the_same_hands(shared, whole):
    text = (shared / "rules" / "western-hands.md").read_text("utf-8")
    rows = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| `")]
    assert {row[0].strip("`") for row in rows} == set(KEYS) - {
        "independent_knitted",
        "all_suits_dragons_and_winds",
    }
    for key, _, _, melds, value, _, example in rows:
        item = whole.item(key.strip("`"))
        stated = re.search(r"([\d.]+) (L|limit)", value)
        score = fs.score(
            example.strip("`"), rules=scoring(item.key, whole), **item.example_situation.arguments()
        )
        assert ([fan.key for fan in score.fans], score.points) == (
            [item.key],
            LIMIT * float(stated[1] if stated else 1),
        )
        assert (dict(item.options).get("allow_melded", True), len(item.cases) == 2) == (
            melds != "no",
            melds == "half",
        )


def test_the_layouts_are_the_models():
    stored = gzip.decompress(Path(layouts.LIBRARY_FILE).read_bytes())
    assert stored == writing.encode_layouts(writing.library_shapes())


def test_no_built_in_rule_set_has_one_of_them():
    hands = set(map(western_hand, KEYS))
    assert not any(hands & set(fs.load_rules(name).items) for name in BUILT_IN)
    assert fans_of("13579m 2468p 3579s 9p", "classical") == set()


@pytest.mark.parametrize(
    ("edits", "points"), [({}, LIMIT), ({"limits": 2}, 2 * LIMIT), ({"points": 900}, 900)]
)
def test_a_melded_hand_is_worth_half_of_whatever_the_club_pays(edits, points):
    rules = turned_on("windy_ones", **edits)
    hands = ("111m 111p 111s ESWN E", "[111m] 111p 111s ESWN E")
    assert [fs.score(hand, rules=rules).points for hand in hands] == [points, points / 2]


def test_big_robert_is_doubled_where_the_runs_are_alike():
    assert fs.score("3456m 3456p 3456s E E", rules=turned_on("big_robert")).points == LIMIT


def test_a_hand_that_must_be_self_drawn(whole):
    assert fans_of("2277m 44p 1199s WWF F", whole) == {"seven_pairs"}


@pytest.mark.parametrize(
    ("key", "option", "hand", "fits"),
    [
        ("jade_hand", "allow_pairs", "222244668888s F F", True),
        ("jade_hand", "allow_melded", "[234s] 444666888s F F", True),
        ("seven_pairs", "different_pairs", "1111m 2288p 33s EEC C", False),
        ("independent_knitted", "require_nine", "147m 258p 36s ESWNC F", False),
    ],
)
def test_options(key, option, hand, fits):
    assert [key in fans_of(hand, turned_on(key, **{option: on})) for on in (True, False)] == [fits, not fits]


def test_knitted_dragon_adds_to_the_two_hands_that_its_page_names():
    nine, five_kinds = "147m 258p 369s ESWC F", "147m 258p 369s WWW C C"
    rules = turned_on("independent_knitted", "all_suits_dragons_and_winds")
    assert fans_of(nine, rules) == {"independent_knitted", "knitted_dragon", "winning"}
    assert fs.score(nine, rules=rules).points == 20 * 2**4
    assert {"all_suits_dragons_and_winds", "knitted_dragon"} < fans_of(five_kinds, rules)
    assert "knitted_dragon" not in fans_of("147m 258p 36s ESWNC F", rules)
    assert "knitted_dragon" not in fans_of(nine, turned_on("independent_knitted", require_nine=True))
    assert fans_of(nine, turned_on("independent_knitted", enabled=False)) == set()


def test_under_mcr_a_hand_needs_points_and_then_adds():
    with pytest.raises(fs.RulesError, match=r"items\.windvane: .* needs a value in points"):
        fs.extend_rules("mcr", items={"windvane": {}})
    rules = fs.extend_rules("mcr", items={"green_jade": {"points": 24}})
    assert {"green_jade", "all_pungs", "half_flush"} < fans_of("[FFF] 1114447779s 9s", rules)


def test_a_file_s_own_hand_may_have_a_key_of_the_library():
    rules = turned_on("windvane", shape=["7 pairs"], points=300)
    assert (rules.item("windvane").description, fs.score("1155m 2288p 33s EEC C", rules=rules).points) == (
        "",
        300,
    )


def test_a_misspelt_key_is_met_with_the_library_s():
    with pytest.raises(fs.RulesError, match="did you mean 'crazy_chows'"):
        turned_on("crazy_chow")


def test_find_works_with_the_whole_library(whole):
    for key in ("crazy_chows", "half_flush"):
        (found,) = fs.find(rules=whole, has=key).take(1)
        assert key in fans_of(found.hand, whole, **found.situation.arguments())


def test_a_check_finds_imperial_jade_beside_other_wide_hands():
    shapes = {
        "jade": ["4 pungs or kongs of 23468s F", "pair of 23468s F"],
        "buried": ["4 pungs of a honours", "pair of a honours"],
    }
    # The same example for both, so that one has to be searched for.
    items = {
        key: {"shape": shape, "limits": 1, "example": "111222333m EEE C C"} for key, shape in shapes.items()
    }
    assert not fs.check_rules(fs.extend_rules("classical", items=items)).unscorable
