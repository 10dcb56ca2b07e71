"""Seeded fuzzing: only RulesError may come out, and whatever loads must score."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.edits import NUMBERS
from fansolve.rules.item_edits import ITEM_KEYS
from fansolve.show.sheets import examples
from fansolve.show.sheets.wording import OPTIONS
from fansolve_models.constraints import selection
from fansolve_models.tiles import NAMES

# For a longer run: FANSOLVE_FUZZ=20 pytest tests/rules/test_rule_fuzz.py
ROUNDS = range(int(os.environ.get("FANSOLVE_FUZZ", 1)))
SEEDS = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.toml"))]
SCRAPS = [*(bytes([byte]) for byte in b"\0\xff\n\"'[]{}.,=#\\-019 abcnm"), b'"""', b"inf", b"1e9", b"true"]
NUMERALS = (0, 1, 2, 24, 500, 99_999, 100_000)
ODD = (
    None,
    -1,
    0.5,
    1e308,
    float("nan"),
    10**5000,
    True,
    "",
    "\ud800",
    [],
    [[]],
    [1],
    {},
    {1: 2},
    b"",
    object(),
)
CLASSES = ("a", "b", "1a+n", "123c", "19m", "winds", "dragons", "seat", "prevailing", "a-dragon", "EC", "5")
PARTS = {
    1: ("single of {}", "different single of {}", "winning single of {}", "1a", "E"),
    2: ("pair", "pair of {}", "different pair of {}", "2 different singles of {}", "winning pair of {}"),
    3: (
        "set",
        "set of {}",
        "pung of {}",
        "pung or kong of {}, concealed",
        "chow of {}",
        "knitted 147b",
        "CFP",
    ),
    4: ("run 1234a+n", "ESWN", "2 pairs", "1122b"),
    6: ("2 sets", "run 234567c", "3 pairs"),
    7: ("run 1234567a",),
}


@pytest.fixture(autouse=True)
def brief_searches_for_examples(monkeypatch):
    monkeypatch.setattr(examples, "_SECONDS_IN_ALL", 0.2)
    monkeypatch.setattr(examples, "_DRAWS", 10)


def play(rules, seed, count):
    for hand, situation in islice(Sampler(rules, seed), count):
        with suppress(fs.RulesError):
            score = fs.score(hand, rules=rules, **situation)
            assert score.points >= score.basic >= 0
            assert str(score)
    assert fs.rule_sheet(rules, "markdown")


@pytest.mark.parametrize("seed", ROUNDS)
def test_damaged_files(tmp_path, seed):
    random, path, loaded = Random(seed), tmp_path / "fuzz.toml", 0
    for _ in range(150):
        data = bytearray(random.choice(SEEDS))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            data[at : at + random.choice((0, 1, 1, 8))] = random.choice(SCRAPS)
        path.write_bytes(data)
        with suppress(fs.RulesError):
            rules = fs.load_rules(path)
            loaded += 1
            if loaded % 5 == 0:
                play(rules, seed, 3)
    assert 5 < loaded < 100


@pytest.mark.parametrize("seed", ROUNDS)
def test_wrong_types(seed):
    random = Random(seed)
    for value in ODD:
        edits = [{key: value} for key in ("name", "description", "switches", "items", *NUMBERS)]
        edits += [{"items": {"ruby_snake": {"points": 1, key: value}}} for key in (*ITEM_KEYS, *OPTIONS)]
        edits += [{"switches": {"waits": value}}, {"items": {"new": value}}]
        for edit in edits:
            with suppress(fs.RulesError):
                assert str(fs.describe_rules(fs.extend_rules(random.choice(("mcr", "classical")), **edit)))


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize("base", ["mcr", "classical"])
def test_extreme_values_and_tangled_exclusions(base, seed):
    random, keys = Random(seed), fs.load_rules(base).keys
    for share in (0.1, 0.5, 1):
        items = {key: {"points": random.choice(NUMERALS)} for key in keys if random.random() < share}
        for key, table in items.items():
            if base == "classical":
                table["doubles"] = random.choice((0, 0, 1, 24))
            relation = random.choice(("excludes", "implies", "combines_with"))
            table[relation] = [other for other in random.sample(keys, 10) if other != key]
        limit = random.choice((0 if share == 1 else 9, 100_000))
        play(fs.extend_rules(base, items=items, limit=limit), seed, 12)


@pytest.mark.parametrize("base", ["mcr", "classical"])
def test_nothing_in_play(base):
    rules = fs.extend_rules(base, items={key: {"enabled": False} for key in fs.load_rules(base).keys})
    assert fs.score("123456789m CCC PP", rules=rules).points == 0


def test_a_choice_past_the_solvers_work_limit_is_refused(monkeypatch):
    monkeypatch.setattr(selection, "_MOST_WORK", 0.01)
    hand = {"shape": ["4 sets", "pair"], "alone": False}
    items = {
        f"h{n}": {
            **hand,
            "points": 9 * n,
            "doubles": n % 24,
            "excludes": [f"h{(7 * n + k) % 50}" for k in (1, 9)],
        }
        for n in range(50)
    }
    with pytest.raises(fs.RulesError, match="too tangled"):
        fs.score("123456789m 111p 55s", rules=fs.extend_rules("classical", items=items))


def random_shape(random):
    parts, left = [], 14
    while left:
        size = random.choice([size for size in PARTS if size <= left])
        parts.append(random.choice(PARTS[size]).format(random.choice(CLASSES)))
        left -= size
    return parts


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_random_shapes_example_fits_and_its_waits_are_the_tiles_that_win(seed):
    random, loaded = Random(seed), 0
    while loaded < 8:
        own = {"points": 99, "shape": random_shape(random), "allow_melded": random.random() < 0.5}
        try:
            rules = fs.extend_rules(random.choice(("mcr", "classical")), items={"own": own})
        except fs.RulesError:
            continue
        loaded += 1
        item = rules.item("own")
        winds = {"rules": rules, "seat": item.example_situation.seat}
        winds["prevailing"] = item.example_situation.prevailing
        assert item in fs.special_hands(item.example, **winds), own
        play(rules, seed, 5)
        tiles = list(fs.Hand.parse(item.example).tiles)
        tiles.remove(random.choice(tiles))
        winners = []
        for tile in NAMES:
            with suppress(fs.HandError):
                winners.append(fs.score(" ".join((*tiles, tile)), **winds).hand.winning)
        waits = fs.waits(" ".join(tiles), **winds)
        assert sorted(str(wait.tile) for wait in waits) == sorted(NAMES[kind] for kind in winners), own
