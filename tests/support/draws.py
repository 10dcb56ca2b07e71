"""A lone player's chance of winning, by playing out every draw and discard. It uses only `waits`."""

from fractions import Fraction
from functools import cache

import fansolve as fs
from fansolve_models.tiles import KIND_OF, NAMES


def chances(hand, unseen, draws, **arguments):
    """For each discard from fourteen tiles. `unseen` is the kinds still to come; the rest are in view."""

    @cache
    def shape_waits(loose):
        return {KIND_OF[tile] for tile in fs.waits(fs.Hand(loose, hand.declared), **arguments).tiles}

    @cache
    def wins(loose, kind, is_last):
        full = fs.Hand((*loose, kind), hand.declared)
        return fs.score(full, by="self", last_tile=is_last, **arguments).legal

    @cache
    def chance(loose, pool, left):
        won = Fraction(0)
        for kind in set(pool) if left > 1 else shape_waits(loose) & set(pool):
            copies = pool.count(kind)
            if kind in shape_waits(loose) and wins(loose, kind, copies == 1 and kind not in loose):
                won += copies
            elif left > 1:
                full, rest = tuple(sorted((*loose, kind))), without(pool, kind)
                won += copies * max(chance(without(full, each), rest, left - 1) for each in set(full))
        return won / len(pool) if pool else won

    pool = tuple(sorted(unseen))
    return {NAMES[kind]: chance(without(hand.loose, kind), pool, draws) for kind in set(hand.loose)}


def without(kinds, kind):
    at = kinds.index(kind)
    return kinds[:at] + kinds[at + 1 :]


def others(hand, kinds=()):
    """The kinds that are neither in the hand nor among these."""
    taken = [*hand.kinds, *kinds]
    return [kind for kind in range(34) for _ in range(4 - taken.count(kind))]
