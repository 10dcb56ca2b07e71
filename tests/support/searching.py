"""Rule sets that strain the whole-hand model, and a plain enumeration to hold it against."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product
from pathlib import Path

import fansolve as fs
from fansolve_models.groups import Group
from fansolve_models.tiles import KIND_OF

_EDITS = {
    # Items that score alone beside a sum, and one that is worth less than what it implies.
    "alone": {
        "all_pungs": {"alone": True, "points": 14},
        "pure_straight": {"alone": True},
        "all_simples": {"implies": ("no_honours", "one_voided_suit", "all_chows")},
        "full_flush": {"points": 2, "implies": ("no_honours", "all_chows", "tile_hog")},
    },
    # Points traded against doubles.
    "trades": {
        "all_pungs": {"excludes": ("concealed_minor_pung", "winning")},
        "ruby_snake": {"limits": 0.25},
    },
}


@cache
def rule_set(name):
    if name == "undeclared":
        return fs.load_rules("guobiao").switched({"waits": "undeclared", "forced_tile_hog": False})
    if name == "shapes":
        return fs.load_rules(Path(__file__).with_name("club_shapes.toml"))
    if name not in _EDITS:
        return fs.load_rules(name)
    base = fs.load_rules("mcr" if name == "alone" else "classical")
    items = tuple(replace(item, **_EDITS[name].get(item.key, {})) for item in base.items)
    return replace(base, name=name, items=items)


def keys(score):
    return Counter({fan.key: fan.times for fan in score.fans})


def tiles_of(score):
    return score.hand.loose, score.hand.declared


@cache
def every_score(tiles, rules):
    """Each hand of these kinds with at most one melded set and no kong, won both ways on each tile."""
    kinds = [KIND_OF[name] for name in tiles.split()]
    melds = [()]
    for three in combinations_with_replacement(kinds, 3):
        with suppress(fs.HandError):
            melds.append((Group.declare(three),))
    scores = []
    for declared, counts in product(melds, product(range(5), repeat=len(kinds))):
        if sum(counts) + 3 * len(declared) == 14:
            loose = tuple(Counter(dict(zip(kinds, counts, strict=True))).elements())
            for winning, by in product(set(loose), ("discard", "self")):
                with suppress(fs.HandError):
                    scores.append(fs.score(fs.Hand(loose, declared, winning), by=by, rules=rule_set(rules)))
    return scores
