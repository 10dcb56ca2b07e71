import re
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

import fansolve as fs
from fansolve.rules.layouts import layouts_of
from fansolve_models.groups import FIGURE_KINDS, PAIR, SINGLE
from fansolve_models.rulesets.classical import CLASSICAL
from fansolve_models.rulesets.serpents import SERPENTS
from fansolve_models.tiles import NAMES
from fansolve_models.vocabulary.shapes import FIGURE_BITS
from support import plain_classical as plain
from support.edits import edited, with_options

# For seat South with every option off: its tile sets, a hit and a near miss.
HANDS = {
    "squirming_snake": (9, "111s 234s 55s 678s 999s", "111s 234s 44s 678s 999s"),
    "great_snake": (72, "123456789s WWW FF", "123456789s CCC FF"),
    "run_pung_and_pair": (216, "123456789s 222s 88s", "123456789s 222s 88p"),
    "emerald_snake": (6, "123456789s FFF PP", "123456789m FFF PP"),
    "ruby_snake": (6, "123456789m CCC NN", "123456789m FFF NN"),
    "diamond_snake": (6, "123456789p PPP FF", "123456789p PPP 11p"),
    "little_snake": (21, "123456789p ESWN P", "123456789p ESWN 9p"),
    "little_snake_with_dragons": (12, "123456789m CFP EE", "123456789m CFP CC"),
    "wriggling_snake": (39, "123456789s ESWN 8s", "123456789s ESWN F"),
    "five_odd_honors": (63, "123456789p SW CFP", "123456789p SS CFP"),
    "great_brothers": (18, "123456789m FFF SS", "123456789m FFF EE"),
    "peking_garden": (3, "1234567p ESWN CFP", "3456789p ESWN CFP"),
    "cheaters_hand": (9, "1234567s ESWN CCC", "1234567s ESWN NNN"),
    "seven_lanterns": (63, "1234567m PPP SSS 6m", "1234567m PPP SSS 8m"),
    "knitted_dragon": (11_016, "147p 258s 369m 111p 99m", "147p 258s 369s 111p 99m"),
    "knitted_dragon_with_winds": (42, "147p 258m 369s ESWN E", "147p 258m 369s ESWN 9s"),
    "knitted_dragon_royal": (6, "147s 258p 369m CFP SS", "147s 258p 369m CFP WW"),
}
JEWELS = ("emerald_snake", "ruby_snake", "diamond_snake")


def matches(hand, *options, seat="S"):
    return {item.key for item in fs.special_hands(hand, rules=with_options(*sorted(options)), seat=seat)}


def declared_tile_sets(rules):
    """Every tile set that a serpent's layouts allow South, so that none can match unnoticed."""
    for item in rules.enabled:
        for layout in layouts_of(item.form) if item.form else ():
            fixed = [kind for piece in layout.pieces for kind in FIGURE_KINDS[piece & FIGURE_BITS]]
            free = [FIGURE_KINDS[:PAIR]] * layout.free_sets + [FIGURE_KINDS[PAIR:SINGLE]] * layout.free_pairs
            for groups in product(*free) if layout.seat in (-1, 1) else ():
                tiles = sorted(NAMES[kind] for kinds in (fixed, *groups) for kind in kinds)
                if max(map(tiles.count, tiles)) <= 4:
                    yield tuple(tiles)


@pytest.fixture(scope="module")
def census():
    tile_sets = {*declared_tile_sets(CLASSICAL), *plain.serpent_tile_sets("S")}
    return {tiles: matches("".join(tiles)) for tiles in tile_sets}


def test_the_tile_sets_are_those_of_the_plain_definitions(census):
    assert census == plain.serpent_tile_sets("S")
    assert len(census) == 11_565
    assert Counter(key for keys in census.values() for key in keys) == {k: v[0] for k, v in HANDS.items()}


def test_the_overlaps(census):
    shared = Counter(frozenset(pair) for keys in census.values() for pair in combinations(keys, 2))
    assert shared == {
        **{frozenset(("great_snake", jewel)): 4 for jewel in JEWELS},
        **{frozenset(("great_brothers", jewel)): 1 for jewel in JEWELS},
        frozenset(("great_snake", "great_brothers")): 9,
        frozenset(("little_snake", "wriggling_snake")): 12,
        frozenset(("little_snake", "five_odd_honors")): 9,
    }


def test_one_changed_tile_matches_only_as_the_plain_definitions_say():
    random, known = Random(1), plain.serpent_tile_sets("S")
    small = [tiles for tiles, keys in known.items() if "knitted_dragon" not in keys]
    for tiles in [*small * 4, *random.sample(list(known), 1000)]:
        changed = [*random.sample(tiles, 13), random.choice(plain.TILES)]
        if changed.count(changed[-1]) <= 4:
            assert matches("".join(changed)) == known.get(tuple(sorted(changed)), set()), changed


@pytest.mark.parametrize("key", HANDS)
def test_a_hit_and_a_near_miss(key):
    _, hit, miss = HANDS[key]
    assert key in matches(hit)
    assert key in matches(CLASSICAL.item(key).example)
    assert key not in matches(miss)
    assert key == "knitted_dragon" or fs.score(hit, rules="classical", seat="S").points == 500


def test_names_and_options():
    assert [item.key for item in SERPENTS] == list(HANDS)
    for key, name in [
        ("great_snake", "Dragon's Tail"),
        ("wriggling_snake", "News"),
        ("five_odd_honors", "Five Odd Honours"),
        ("cheaters_hand", "Cheater’s hand"),
        ("seven_lanterns", "Seven Lanterns of Palace"),
        ("knitted_dragon_with_winds", "Serpentine of four Winds"),
        ("knitted_dragon_royal", "Royal Serpentine"),
    ]:
        assert fs.fan(name, "classical").key == key
    assert not any(on for item in SERPENTS for _, on in item.options)
    assert all({"allow_melded", "double_if_concealed"} <= dict(item.options).keys() for item in SERPENTS[:15])
    assert [item.options for item in SERPENTS[15:]] == [(), ()]


@pytest.mark.parametrize(
    ("option", "counts"),
    [
        ("pair_own_wind", dict.fromkeys(JEWELS, 1)),
        ("extra_must_be_wind", {"little_snake": 12}),
        ("extra_must_be_one", {"wriggling_snake": 3}),
        ("require_red_dragons", {"seven_lanterns": 21}),
        ("allow_melded", {}),
        ("double_if_concealed", {}),
    ],
)
def test_an_option_narrows_only_its_own_hands(census, option, counts):
    small = [tiles for tiles, keys in census.items() if "knitted_dragon" not in keys]
    found = Counter(key for tiles in small for key in matches("".join(tiles), option))
    assert found == {key: row[0] for key, row in HANDS.items() if key != "knitted_dragon"} | counts


@pytest.mark.parametrize(
    ("key", "option", "kept", "dropped"),
    [
        ("diamond_snake", "pair_own_wind", "123456789p PPP SS", "123456789p PPP EE"),
        ("little_snake", "extra_must_be_wind", "123456789m ESWN W", "123456789m ESWN P"),
        ("wriggling_snake", "extra_must_be_one", "1123456789p ESWN", "123456789p ESWN E"),
        ("seven_lanterns", "require_red_dragons", "1234567s CCC SSS 2s", "1234567s PPP SSS 2s"),
    ],
)
def test_what_a_narrowing_option_keeps(key, option, kept, dropped):
    assert key in matches(kept, option) & matches(dropped)
    assert key not in matches(dropped, option)


@pytest.mark.parametrize(
    ("key", "hand", "option"),
    [
        ("squirming_snake", "[999s][678s] 111s 234s 55s", "allow_melded"),
        ("great_snake", "[WWWW,1][123s] 456789s FF", "allow_melded"),
        ("run_pung_and_pair", "[222s][789s] 123456s 88s", "allow_melded"),
        ("emerald_snake", "[FFF] 123456789s PP", "allow_melded"),
        ("ruby_snake", "[123m][456m][789m][CCC] NN", "allow_melded"),
        ("diamond_snake", "[PPPP,1] 123456789p FF", "allow_melded"),
        ("little_snake", "[456p] 123789p ESWN P", "allow_melded"),
        ("little_snake_with_dragons", "[789m] 123456m CFP EE", "allow_melded"),
        ("wriggling_snake", "[789s] 123456s ESWN 8s", "allow_melded"),
        ("five_odd_honors", "[123p] 456789p SW CFP", "allow_melded"),
        ("great_brothers", "[FFF] 123456789m SS", "allow_melded"),
        ("peking_garden", "[234p][567p] 1p ESWN CFP", "allow_melded"),
        ("cheaters_hand", "[CCC][456s] 1237s ESWN", "allow_melded"),
        ("seven_lanterns", "[PPP][SSS][123m][567m] 46m", "allow_melded"),
        ("knitted_dragon", "[123p] 147p 258s 369m 99m", "allow_melded"),
        ("squirming_snake", "[9999s] 111s 234s 678s 55s", "allow_kongs"),
        ("cheaters_hand", "[CCCC] 1234567s ESWN", "allow_kongs"),
        ("seven_lanterns", "[SSSS] 1234567m PPP 6m", "allow_kongs"),
    ],
)
def test_a_declared_set_that_needs_an_option(key, hand, option):
    assert key not in matches(hand)
    assert key in matches(hand, option)


@pytest.mark.parametrize(
    ("key", "hand"),
    [
        ("little_snake", "[345p] 126789p ESWN P"),
        ("great_snake", "[234s] 156789s WWW FF"),
        ("seven_lanterns", "[123m][345m] 67m PPP SSS"),
        ("seven_lanterns", "[PPPP,1] 1234567m SSS 6m"),
        ("knitted_dragon", "[123p] 47p 258s 369m 99m 4p"),
    ],
)
def test_melds_that_no_option_allows(key, hand):
    assert key not in matches(hand, "allow_melded")


@pytest.mark.parametrize(
    ("key", "hand"),
    [
        ("great_snake", "[WWWW] 123456789s FF"),
        ("emerald_snake", "[FFFF] 123456789s PP"),
        ("great_brothers", "[NNNN] 123456789m SS"),
        ("knitted_dragon", "[2222p] 147p 258s 369m 99m"),
    ],
)
def test_a_concealed_kong_is_no_meld(key, hand):
    assert key in matches(hand)


def test_own_wind_is_the_seat_and_never_the_round():
    hand = "123456789m FFF WW"
    assert "great_brothers" in matches(hand, seat="W")
    assert [item.key for item in fs.special_hands(hand, seat="S", prevailing="W")] == ["great_snake"]


@pytest.mark.parametrize(
    ("hand", "by", "points"),
    [
        ("123456789s WWW FF", "discard", 1000),
        ("[WWWW] 123456789s FF", "self", 1000),
        ("[WWW] 123456789s FF", "self", 500),
        ("147p 258s 369m 888m 11s", "discard", 290),  # (20 + 10 + 2 + 4) x 8
        ("[888m] 147p 258s 369m 11s", "discard", 100),  # (20 + 2 + 2) x 4
    ],
)
def test_double_if_concealed(hand, by, points):
    rules = with_options("allow_melded", "double_if_concealed")
    assert fs.score(hand, rules=rules, seat="S", by=by).points == points


@pytest.mark.parametrize(
    ("hand", "points", "keys"),
    [
        ("147m 258p 369s CCC NN", 320, {"concealed_major_pung", "dragon_pung", "out_on_the_pair"}),
        ("147m 258p 369s NN 13p 2p", 260, {"all_chows", "edge_or_middle_wait"}),
        ("147m 28p 369s NN 123m 5p", 240, {"all_chows"}),  # the middle of a knitted chow earns nothing
        ("14m 258p 369s CC 888s 7m", 140, {"concealed_minor_pung", "dragon_pair"}),
    ],
)
def test_knitted_dragon_is_scored_like_a_regular_hand(hand, points, keys):
    score = fs.score(hand, rules="classical", seat="S")
    assert {fan.key for fan in score.fans} == {"knitted_dragon", "winning", "concealed_hand", *keys}
    assert score.points == points


def test_a_cheap_serpent_gives_way_to_a_better_ordinary_reading():
    rules = edited(CLASSICAL, "great_snake", limits=0.5)
    by_discard, drawn = (fs.score("123456789s CCC NN", rules=rules, by=by) for by in ("discard", "self"))
    assert (by_discard.points, [fan.key for fan in by_discard.fans]) == (250, ["great_snake"])
    assert drawn.points == 340  # (20 + 10 + 2 + 2 + 8) x 8
    assert "great_snake" not in [fan.key for fan in drawn.fans]


@pytest.mark.parametrize("hand", ["123456789m ESWN F", "123456789m ESWN W"])
def test_the_split_is_named_for_the_serpent_that_counts(hand):
    score = fs.score(hand, rules="classical")
    assert score.split.form == score.fans[0].key == "little_snake"


def test_a_serpent_that_is_switched_off_does_not_win():
    with pytest.raises(fs.NotAWinError):
        fs.score("1234567p ESWN CFP", rules=edited(CLASSICAL, "peking_garden", enabled=False))


def test_the_shared_cases(cases):
    for case in cases("serpents.jsonl"):
        assert matches(case["hand"], *case["options"], seat=case["seat"]) == set(case["matches"]), case


def test_every_example_of_the_shared_reference(shared):
    text = (shared / "rules" / "serpents.md").read_text("utf-8")
    entries = re.findall(r"### \d+\. `(\w+)`.*?Positive: `(.+?)`.*?Near-miss: `(.+?)`", text, re.DOTALL)
    rows = re.findall(r"^\| (\w+) \| `(.+?)` \| (.+?) \| (no|match) \|", text, re.MULTILINE)
    assert (len(entries), len(rows)) == (17, 20)
    for key, hit, miss in entries:
        assert key in matches(hit) - matches(miss)
    for key, hand, options, result in rows:
        assert (key in matches(hand, *re.findall(r"\w+", options))) == (result == "match"), hand
