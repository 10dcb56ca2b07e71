"""Parts that stay open, held against the same shapes expanded whole and against plain definitions."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, islice, permutations
from random import Random

import numpy as np
import pytest

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.layouts import layouts_of
from fansolve_models.constraints import decomposition
from fansolve_models.tiles import NAMES
from support.unready import deals

# Each is small enough to expand, and has picks that overlap, differ, meld, span suits or name a wind.
SHAPES = {
    "overlap": ["2 pungs or kongs of 123a", "set of 1234a", "chow of 2345a, concealed", "pair of 12a E"],
    "apart": ["chow of 12345m", "pung of 123p", "set of 789s", "ESWN", "single of winds"],
    "differ": ["3 different pairs of 12345a", "2 different singles of dragons", "2 pungs of winds"],
    "shared": ["2 different pairs of 123a", "2 pairs of 234a", "2 different pungs of dragons"],
    "mixed": ["2 mixed chows of 123", "knitted triple of 23", "knitted pair of 34", "pung of seat"],
    "knitted": ["5 knitted pairs of 123a 123b", "2 pairs of 1a 1b"],
    "last": ["winning pair of 12m", "2 sets of 1234m", "3 pairs of 4m EC"],
    "run": ["run 12345a", "3 singles of 456a", "2 sets of 456a"],
}


def club(name, shapes, **options):
    items = {
        f"{name}_{key}": {"shape": shape, "points": 600 + at, **options}
        for at, (key, shape) in enumerate(shapes.items())
    }
    return fs.extend_rules("classical", name=name, items=items)


@pytest.fixture(scope="module")
def both():
    """The shapes as picks, and expanded."""
    made = []
    for name, few in (("open", 0), ("whole", 10**6)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(decomposition, "_FEW_WAYS", few)
            patch.setattr(decomposition, "_FEW_LAYOUTS", few)
            made.append(club(name, SHAPES, allow_melded=True))
        forms = [made[-1].item(f"{name}_{key}").form for key in SHAPES]
        assert {any(layout.picks for layout in layouts_of(form)) for form in forms} == {not few}
    return made


def wins_of(rules, count, seed):
    """Hands of the club's own shapes."""
    sampler = Sampler(rules, seed)
    own = [layouts_of(item.form) for item in rules.enabled if item.category == "Special hands"]
    sampler.shapes = [[layout for layouts in own for layout in sampler.random.choices(layouts, k=50)]]
    return list(islice(sampler, count))


def unready(rules, count, seed):
    random = Random(seed)
    for win, situation in wins_of(rules, count, seed):
        hand = win.minus(random.choice(win.loose))
        for _ in range(random.choice((0, 0, 1, 2, 4, 9))):
            kind = random.choice(hand.kinds if random.random() < 0.4 else range(34))
            if hand.kinds.count(kind) < 4:
                hand = hand.plus(kind).minus(random.choice(hand.loose))
        wall = [name for kind, name in enumerate(NAMES) for _ in range(4 - hand.kinds.count(kind))]
        yield hand, situation["seat"], random.sample(wall, random.choice((0, 0, 30, 70, 100)))


def test_picks_give_the_same_splits(both):
    for hand, situation in wins_of(both[1], 300, 1):
        one, other = (
            {
                (each.split.form.removeprefix(rules.name), *sorted(each.split), each.points)
                for each in fs.splits(hand, rules=rules, **situation)
            }
            for rules in both
        )
        assert one == other, hand


def test_a_pung_that_either_of_two_picks_could_take_is_one_split():
    rules = club("few", {"chows": ["3 pungs or kongs", "set", "pair"]}, allow_melded=True)
    forms = [each.split.form for each in fs.splits("[222m] 444p 666s EEE C C", rules=rules)]
    assert forms.count("few_chows") == 1


def test_picks_give_the_same_waits_and_shanten(both):
    for hand, seat, seen in unready(both[0], 250, 2):
        answers = []
        for rules in both:
            result = fs.shanten(hand, rules=rules, seat=seat, seen=seen)
            forms = [(form.exchanges, form.useful) for form in result.forms.values()]
            waits = [(wait.tile, wait.discard.points) for wait in fs.waits(hand, rules=rules, seat=seat)]
            answers.append((result.exchanges, result.useful, forms, waits))
            nearest = [useful for exchanges, useful in forms if exchanges == result.exchanges]
            assert set(result.useful) == set().union(*nearest), hand
        assert answers[0] == answers[1], (hand, seen)


def test_picks_give_the_same_distance(both):
    for at, (hand, seat, seen) in enumerate(unready(both[0], 40, 3)):
        asked = {"seat": seat, "seen": seen[:30], "points": 600, "claims": at % 4 == 0}
        one, other = (fs.distance(hand, rules=rules, **asked) for rules in both)
        assert (one.exchanges, one.useful) == (other.exchanges, other.useful), (hand, asked)


def test_picks_give_the_same_census(both):
    one, other = (fs.census(rules=rules, tiles="1234m 1234p 123s ESC", forms_only=True) for rules in both)
    assert list(one.forms.values()) == list(other.forms.values())


def test_the_model_agrees_with_the_kernel(both):
    for hand, situation in wins_of(both[0], 5, 4):
        model = fs.HandModel(both[0])
        model.fix(hand, **situation)
        assert model.solve().score == fs.score(hand, rules=both[0], **situation)


WIDE = {
    "crazy": ["4 mixed chows", "knitted pair"],
    "triple": ["4 knitted triples", "knitted pair"],
    "knitting": ["7 knitted pairs of a b"],
    "twins": ["7 pairs of a honours"],
    "runs": ["run 1234m+n", "run 1234p+i", "run 1234s+j", "pair of honours"],
}
COUPLES = [(9 * a + rank, 9 * b + rank) for rank in range(9) for a, b in combinations(range(3), 2)]
TRIPLES = [(rank, 9 + rank, 18 + rank) for rank in range(9)]
MIXED = [(low + m, low + 9 + p, low + 18 + s) for low in range(7) for m, p, s in permutations(range(3))]


def falls_into(tiles, *choices):
    """Whether the tiles are one group of each of the choices."""
    if not choices:
        return not tiles
    groups = (Counter(group) for group in choices[0])
    return any(group <= tiles and falls_into(tiles - group, *choices[1:]) for group in groups)


def plain_keys(kinds):
    tiles, suits = Counter(kinds), {kind // 9 for kind in kinds}
    runs = [[range(9 * suit + low, 9 * suit + low + 4) for low in range(6)] for suit in range(3)]
    fitting = {
        "crazy": falls_into(tiles, COUPLES, *[MIXED] * 4),
        "triple": falls_into(tiles, COUPLES, *[TRIPLES] * 4),
        "knitting": len(suits) == 2 > 3 * (3 in suits)
        and [kind % 9 for kind in sorted(kinds)[:7]] == [kind % 9 for kind in sorted(kinds)[7:]]
        and len({kind // 9 for kind in sorted(kinds)[:7]})
        == len({kind // 9 for kind in sorted(kinds)[7:]})
        == 1,
        "twins": len(suits - {3}) < 2 and all(copies % 2 == 0 for copies in tiles.values()),
        "runs": falls_into(tiles, *runs, [(kind, kind) for kind in range(27, 34)]),
    }
    return {f"wide_{key}" for key, fits in fitting.items() if fits}


def test_knitted_groups_and_mixed_chows_are_as_defined():
    rules, random = club("wide", WIDE), Random(5)
    seen = Counter()
    for hand, _ in wins_of(rules, 150, 5):
        kind = random.randrange(34)
        if random.random() < 0.5 and hand.kinds.count(kind) < 4:
            hand = hand.minus(random.choice(hand.loose)).plus(kind)
        keys = {item.key for item in fs.special_hands(hand, rules=rules) if item.key.startswith("wide")}
        assert keys == plain_keys(hand.kinds), hand
        seen.update(keys or ["none"])
    assert len(seen) == len(WIDE) + 1


def test_groups_across_suits_are_as_near_as_the_nearest_of_all_their_hands():
    low = [chow for chow in MIXED if max(kind % 9 for kind in chow) < 4]
    chows = [[(9 * suit + at, 9 * suit + at + 1, 9 * suit + at + 2) for at in range(2)] for suit in range(3)]
    shapes = {
        "crazy": (["4 mixed chows of 1234", "knitted pair of 1234"], [(low, 4), (COUPLES[:12], 1)]),
        "triple": (["4 knitted triples", "knitted pair"], [(TRIPLES, 4), (COUPLES, 1)]),
        "both": (
            ["chow of 1234m", "chow of 1234p", "chow of 1234s", "mixed chow of 1234", "pair of 1234"],
            [*((own, 1) for own in chows), (low, 1), ([(k, k) for k in range(27) if k % 9 < 4], 1)],
        ),
    }
    rules, random = club("across", {key: shape for key, (shape, _) in shapes.items()}), Random(7)
    for key, (_, parts) in shapes.items():
        wins = np.zeros((1, 34), np.int8)
        for groups, count in parts:
            own = [
                np.bincount(sum(some, ()), minlength=34)
                for some in combinations_with_replacement(groups, count)
            ]
            wins = (wins[:, None] + np.array(own, np.int8)).reshape(-1, 34)
        for hand in [*deals(40, 7), *deals(80, 7, [kind for kind in range(29) if kind % 9 < 5])]:
            held = np.bincount(hand.loose, minlength=34).astype(np.int8)
            seen = random.sample([*np.repeat(range(34), 4 - held)], random.choice((0, 0, 30, 70)))
            drawn = (wins - held).clip(0)
            drawn = drawn[(drawn <= 4 - held - np.bincount(np.array(seen, int), minlength=34)).all(1)]
            best = drawn[drawn.sum(1) == drawn.sum(1).min(initial=99)]
            useful = tuple(NAMES[kind] for kind in best.any(0).nonzero()[0])
            form = fs.shanten(hand, rules=rules, seen=[NAMES[kind] for kind in seen]).forms[f"across_{key}"]
            assert form[2:4] == (best[0].sum() - 1 if useful else None, useful), (key, hand, seen)


def test_a_split_names_its_mixed_chows():
    score = fs.score("13579m 2468p 3579s 9p", rules=club("wide", WIDE))
    assert [str(group) for group in score.split] == ["9m9p", "1m2p3s", "3m4p5s", "5m6p7s", "7m8p9s"]


def test_a_wide_part_is_one_layout():
    rules = club("wide", WIDE)
    assert [len(layouts_of(rules.item(f"wide_{key}").form)) for key in WIDE] == [1, 1, 3, 3, 216]


def test_one_chow_at_most_is_counted_as_any_other_picks_are():
    """Sets of any tiles go suit by suit; with their tiles parted in two they cannot."""
    regular = ["3 pungs or kongs", "set", "pair"]
    parted = [["3 pungs or kongs", f"set of {tiles}", "pair"] for tiles in ("suited", "honours")]
    rules = club("one", {"regular": regular, "parted": parted}, allow_melded=True)
    for hand, seat, seen in unready(rules, 150, 6):
        forms = fs.shanten(hand, rules=rules, seat=seat, seen=seen).forms
        assert forms["one_regular"][2:] == forms["one_parted"][2:], (hand, seen)
