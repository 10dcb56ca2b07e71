"""Splitting by recursion and selection by trying every subset. Neither shares code with the package."""

from collections import Counter
from itertools import combinations, permutations

from fansolve_models.vocabulary.words import Linked

ORPHANS = {0, 8, 9, 17, 18, 26, *range(27, 34)}
KNITTED = [
    [tuple(range(9 * suit + at, 9 * suit + 9, 3)) for at, suit in enumerate(s)]
    for s in permutations(range(3))
]


def sets_and_pair(tiles, pair=True):
    """Every way to read sorted tiles as sets and one pair."""
    if not tiles:
        return set() if pair else {()}
    low = tiles[0]
    groups = [(low,) * 3, *[(low, low)] * pair, *[(low, low + 1, low + 2)] * (low < 27 and low % 9 < 7)]
    return {
        tuple(sorted((group, *rest)))
        for group in groups
        if not Counter(group) - Counter(tiles)
        for rest in sets_and_pair(
            sorted((Counter(tiles) - Counter(group)).elements()), pair and len(group) == 3
        )
    }


def splits(loose):
    """Every MCR split of the loose tiles, as (form, groups)."""
    loose, counts = sorted(loose), Counter(loose)
    found = {("standard", groups) for groups in sets_and_pair(loose)}
    singles = tuple((kind,) for kind in loose)
    if len(loose) == 14 and all(copies % 2 == 0 for copies in counts.values()):
        found.add(("seven_pairs", tuple((kind, kind) for kind in loose[::2])))
    if len(loose) == 14 and set(loose) == ORPHANS:
        found.add(("thirteen_orphans", singles))
    for triples in KNITTED:
        nine = Counter(kind for triple in triples for kind in triple)
        if len(counts) == 14 and all(kind in nine or kind >= 27 for kind in loose):
            found.add(("honours_and_knitted", singles))
        if not nine - counts:
            rests = sets_and_pair(sorted((counts - nine).elements()))
            found |= {("knitted_straight", tuple(sorted((*triples, *rest)))) for rest in rests}
    return found


def best_total(reading, instances):
    """The most that any allowed subset of a reading's candidates is worth, flowers and Chicken Hand aside."""
    found = [instances.all[each.instance] for each in reading.candidates]
    found = [each for each in found if not each.clause.item.bonus and not each.clause.item.fallback]

    def grow(chosen, rest):
        total = sum(each.clause.points for each in chosen) if _absorbed_left_out(chosen, found) else 0
        for at, each in enumerate(rest):
            if all(_combine(each, other) and _combine(other, each) for other in chosen) and _no_ring(
                [*chosen, each]
            ):
                total = max(total, grow([*chosen, each], rest[at + 1 :]))
        return total

    return grow([], found)


def _sets(instance):
    return {at for at in range(5) if instance.groups >> at & 1}


def _combine(one, other):
    item, key = one.clause.item, other.clause.item.key
    if key == item.key:
        return not _sets(one) & _sets(other)
    return key not in (*one.clause.implies, *item.excludes) and not (
        key in item.covers and _sets(other) <= _sets(one)
    )


def _no_ring(chosen):
    islands = [{at} for at in range(4)]
    for sets in (_sets(each) for each in chosen if isinstance(each.clause.item.per, Linked)):
        if any({a, b} <= island for a, b in combinations(sets, 2) for island in islands):
            return False
        joined = set().union(*(island for island in islands if island & sets))
        islands = [joined, *(island for island in islands if not island & sets)]
    return True


def _absorbed_left_out(chosen, found):
    taken, available = (Counter(each.clause.item.key for each in among) for among in (chosen, found))
    return all(taken[key] < max(available[key], 1) for each in chosen for key in each.clause.absorbs)
