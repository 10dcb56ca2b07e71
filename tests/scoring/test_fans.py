import pytest

import fansolve as fs

FANS = fs.fans()
PLAIN = "[123p][444s][789m] CC 34p 5p"

# A winning hand that just fails each fan, with what differs from a discard to South in the East round.
NEAR_MISSES = {
    "big_four_winds": "[EEE][SSS] WWW 555m N N",
    "big_three_dragons": "[CCC][FFF] PP 999p 23m 4m",
    "all_green": "[234s][666s] 34888s FF 5s",
    "nine_gates": "1112345567899m 9m",
    "four_kongs": "[2222m,1][5555p,1][7777s,1][NNN] C C",
    "seven_shifted_pairs": "1122334455668p 8p",
    "thirteen_orphans": "1199m 1199p 11s EE C C",
    "all_terminals": "[111m][999p] 999m 11s EE 1s",
    "little_four_winds": "[EEE][SSS] WWW CC 23m 4m",
    "little_three_dragons": "[CCC][FFF] NN 567p 23m 4m",
    "all_honours": "[EEE][WWW] CCC 11m NN N",
    "four_concealed_pungs": "222m 555p 777s NN CC N",
    "pure_terminal_chows": "[123m][789m] 12378m 55p 9m",
    "quadruple_chow": "[234p][234p][234p] 23s 77s 4s",
    "four_pure_shifted_pungs": "[111m][222m][333m][555m] 9p 9p",
    "four_pure_shifted_chows": "[123m][234m][345m] 56m NN 7m",
    "three_kongs": "[2222s,1][3333s,1][555p] EE 67m 8m",
    "all_terminals_and_honours": "[123m][999p] NNN 11s CC 1s",
    "seven_pairs": "112233m 567p 567s E E",
    "greater_honours_and_knitted_tiles": "147m 258p 36s ESWNC F",
    "all_even_pungs": "2244m 2266p 4488s 6s 6s",
    "full_flush": "[123p][555p] 24678p EE 3p",
    "pure_triple_chow": "[345s][345s][345p] 67m EE 8m",
    "pure_shifted_pungs": "[333s][444s][666s] 67m EE 8m",
    "upper_tiles": "[789m][777p] 888s 78p 99s 6p",
    "middle_tiles": "[456m][444p] 666s 45s 66p 3s",
    "lower_tiles": "[123m][333p] 222s 23p 11s 4p",
    "pure_straight": "[123m][345m][567m] 78m NN 9m",
    "three_suited_terminal_chows": "[123m][789m] 12378p 55m 9p",
    "pure_shifted_chows": "[123p][234p] 45p 678s NN 6p",
    "all_fives": "[345m][567p] 555s 66m 45p 6p",
    "triple_pung": "[333m][333p] 444s 67m NN 8m",
    "three_concealed_pungs": "[678m] 222m 555p 77s NN 7s",
    "lesser_honours_and_knitted_tiles": "147m 258p 369s EEE C C",
    "knitted_straight": "147m 258p 36s ESWNC F",
    "upper_four": "[567m][999p] 789s 66s 67p 8p",
    "lower_four": "[345m][111p] 123s 44s 23p 4p",
    "big_three_winds": "[WWW][NNN][CCC] SS 23m 4m",
    "mixed_straight": "[123m][456p] 78p 222s NN 9p",
    "reversible_tiles": "[123p][456s] 888p 34p CC 5p",
    "mixed_triple_chow": "[345m][345p] 34p 888s NN 5p",
    "mixed_shifted_pungs": "[333m][444p] 555p 67m NN 8m",
    "chicken_hand": "[123p][444s][789m] CC 35p 4p",
    "last_tile_draw": (PLAIN, {"last_of_wall": True}),
    "last_tile_claim": (PLAIN, {"last_of_wall": True, "by": "self"}),
    "out_with_replacement_tile": (
        "[123p][4444s][789m] CC 34p 5p",
        {"by": "self", "replacement": "flower", "flowers": 1},
    ),
    "robbing_the_kong": (PLAIN, {"last_tile": True}),
    "two_concealed_kongs": "[2222m][5555p,1][789s] EE 34s 5s",
    "all_pungs": "[222m][555p] 789s 88m NN 8m",
    "half_flush": "[123p][555s] 67p WWW NN 8p",
    "mixed_shifted_chows": "[123m][345p] 56s 888s NN 7s",
    "all_types": "[123m][567p] 34s WWW NN 5s",
    "melded_hand": "[123p][4444s][789m][345p] C C",
    "two_dragon_pungs": "[CCC][999s] 567p FF 23m 4m",
    "outside_hand": "[123m][789p] 999s 23s 22p 1s",
    "fully_concealed_hand": ("[789m] 12334p 444s CC 5p", {"by": "self"}),
    "two_melded_kongs": "[2222m,1][555p][789s] EE 34s 5s",
    "last_tile": "[567p][444s][456p] CC 34p 5p",
    "dragon_pung": PLAIN,
    "prevalent_wind": "[SSS][444s][789m] EE 34p 5p",
    "seat_wind": "[EEE][444s][789m] SS 34p 5p",
    "concealed_hand": ("789m 12334p 444s CC 5p", {"by": "self"}),
    "all_chows": "[123p][456s][789m] NN 34p 5p",
    "tile_hog": "[123p][4444s][567s] CC 78m 9m",
    "double_pung": "[444m][555s][789m] CC 34p 5p",
    "two_concealed_pungs": "[789m][345p] 222m 44s CC 4s",
    "concealed_kong": "[123p][4444s,1][789m] CC 34p 5p",
    "all_simples": "[234p][444s][789m] 22m 56p 7p",
    "pure_double_chow": "[345s][444p][789m] CC 35p 4p",
    "mixed_double_chow": "[678p][444s][789m] CC 34p 5p",
    "short_straight": "[789p][444s][789m] CC 34p 5p",
    "two_terminal_chows": PLAIN,
    "pung_of_terminals_or_honours": "[123p][CCC][789m] 99s 34p 5p",
    "melded_kong": "[123p][4444s][789m] CC 34p 5p",
    "one_voided_suit": "[123p][555p] 67p WWW NN 8p",
    "no_honours": PLAIN,
    "edge_wait": "[345s][789m] CC 12345p 3p",
    "closed_wait": "[123p][789m][456m] 2444s 3s",
    "single_wait": "[123p][789m][456m] 1234s 4s",
    "self_drawn": (PLAIN, {"by": "rob"}),
    "flower_tiles": PLAIN,
}


@pytest.mark.parametrize("fan", FANS, ids=lambda fan: fan.key)
@pytest.mark.parametrize("rules", ["mcr", "guobiao"])
def test_each_example_scores_its_fan(fan, rules):
    score = fs.score(fan.example, rules=rules, **fan.example_situation.arguments())
    assert fan.key in [each.key for each in score.fans]


@pytest.mark.parametrize("fan", FANS, ids=lambda fan: fan.key)
def test_a_near_miss_is_not_even_a_candidate(fan):
    miss = NEAR_MISSES[fan.key]
    hand, situation = (miss, {}) if isinstance(miss, str) else miss
    readings = fs.splits(hand, seat="S", **situation)
    if fan.key == "chicken_hand":
        readings = readings[:1]
    assert fan.key not in [found.key for reading in readings for found in reading.candidates]


def test_there_are_81_fans_in_twelve_grades():
    assert [fan.number for fan in FANS] == list(range(1, 82))
    assert fs.grades() == {88: 7, 64: 6, 48: 2, 32: 3, 24: 9, 16: 6, 12: 5, 8: 10, 6: 6, 4: 4, 2: 10, 1: 13}


@pytest.mark.parametrize("name", ["all_honours", 11, "11", "All Honors", "ALL-HONOURS", "字一色"])
def test_a_fan_is_found_by_key_number_or_name(name):
    assert fs.fan(name).key == "all_honours"


def test_an_unknown_fan_gets_the_nearest():
    with pytest.raises(fs.RulesError, match="pure_straight"):
        fs.fan("pure strait")


def test_the_declarations_agree_with_the_reference_table(shared):
    rows = [line.split("|") for line in (shared / "rules/mcr-fans.md").read_text("utf-8").splitlines()]
    rows = [
        [cell.strip() for cell in row[1:-1]] for row in rows if len(row) == 13 and row[1].strip().isdigit()
    ]
    assert len(rows) == 81
    for number, key, name, chinese, _, points, _, _, _, implies, excludes in rows:
        fan = fs.fan(number)
        assert (fan.key, fan.name, fan.chinese, fan.points) == (key.strip("`"), name, chinese, int(points))
        listed = set(f"{implies} {excludes}".translate(str.maketrans(",", " ", "\\*-")).split())
        ours = {str(fs.fan(key).number) for key in (*fan.implies, *fan.excludes)}
        assert ours | {f"{fs.fan(key).number}^" for key in fan.covers} == listed


@pytest.mark.parametrize(("rules", "points"), [("mcr", 6), ("guobiao", 5)])
def test_the_name_for_mixed_kongs_finds_the_fan_that_scores_them(rules, points):
    hand = "[2222m][5555p,1][789s] EE 34s 5s"
    scored = {fan.key: fan.total for fan in fs.score(hand, rules=rules).fans}
    assert scored[fs.fan("明暗杠", rules).key] == points
    assert fs.explain(hand, rules=rules, claim="明暗杠").claim.verdict == "counted"


@pytest.mark.parametrize("number", [0, 99, "99", -1, 1.0, "6.3", ""])
def test_an_unknown_number_is_told_the_range(number):
    with pytest.raises(fs.RulesError, match="the numbers run from 1 to 81"):
        fs.fan(number)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("four_concealed_pungs", "the hand has exactly four concealed pungs or kongs"),
        ("two_melded_kongs", "exactly one concealed kong (then 6 points)"),
        ("all_types", "the hand holds all three suits, winds and dragons"),
        ("middle_tiles", "all the tiles are fours, fives or sixes"),
        ("all_fives", "all the groups hold fives"),
        ("mixed_straight", "three chows follow a pattern like 123m 456p 789s"),
    ],
)
def test_a_condition_reads_as_english(cli, name, words):
    assert words in cli("fans", name)[1]
