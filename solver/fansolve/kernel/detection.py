"""Finds the candidate instances of one reading: a split, and a place in it for the winning tile."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import any_bit, zeros
from fansolve.kernel.conditions import (
    COUNTED,
    DRAGON_FAMILY,
    EACH,
    WIND_FAMILY,
    Conditions,
    link_key,
    pair_key,
    winds_of,
)
from fansolve.kernel.counts import ALL_RANKS, RANKS
from fansolve.kernel.splits import PAIR_LANE, SET_LANES, lane
from fansolve_models.groups import STATE_BITS
from fansolve_models.situation import BONUS_COUNT_SHIFT, FACT_BITS
from fansolve_models.tiles import FIRST_DRAGON, FIRST_WIND

# A finding is a word of scoped clauses, with this many bits below it for their groups or their number.
DETAIL_BITS: Final = 5
# Its groups are a bit for each lane.
_A: Final = 1
_B: Final = 2
_C: Final = 4
_D: Final = 8
_PAIR: Final = 16
_MOST_FINDINGS: Final = 80  # five groups, eleven links, the bonus tiles, and each clause of four copies
_ALL_WINDS: Final = 0b1111
_BONUS_COUNT_MASK: Final = 15


@final
class Detection:
    """`found[1:size]` is the reading's selection problem in short: whole-hand words, then findings."""

    def __init__(self, conditions: Conditions) -> None:
        self.conditions: Final = conditions
        self.found: Final = zeros(conditions.words + _MOST_FINDINGS)
        self.size: i64 = 0
        self.match_row: i64 = 0
        self.suit_row: i64 = 0
        self.fact_row: i64 = 0
        self.winds: i64 = 0
        self.fours: i64 = 0
        self.bonus_tiles: i64 = 0
        # What the split's form allows and what it counts, with its groups that have no lane.
        self.split_row: i64 = 0
        self.counted: i64 = 0

    def start_hand(self, match_row: i64, kinds: i64, fours: i64, winning: i64, situation: i64) -> None:
        conditions = self.conditions
        m, p, s = kinds & ALL_RANKS, kinds >> RANKS & ALL_RANKS, kinds >> 2 * RANKS & ALL_RANKS
        families = any_bit(m) | any_bit(p) << 1 | any_bit(s) << 2
        families |= WIND_FAMILY * any_bit(kinds >> FIRST_WIND & _ALL_WINDS)
        families |= DRAGON_FAMILY * any_bit(kinds >> FIRST_DRAGON)
        self.match_row = match_row
        self.suit_row = conditions.suit_rows + families * conditions.words
        self.fact_row = conditions.fact_row(situation & FACT_BITS)
        if len(conditions.asked_rows):
            self.fact_row = conditions.asked_row(self.fact_row, match_row, kinds, winning, situation)
        self.winds = winds_of(situation)
        self.fours = fours
        self.bonus_tiles = situation >> BONUS_COUNT_SHIFT & _BONUS_COUNT_MASK

    def start_split(self, shape: i64) -> None:
        self.split_row, self.counted = self.conditions.form_rows + shape * self.conditions.words, 0

    def add_others(self, codes: vec[i64], first: i64, count: i64) -> None:
        """Takes in the groups of the split that have no lane."""
        conditions = self.conditions
        for at in range(first, first + count):
            row = conditions.group_row(codes[at], self.winds)
            rows, so_far, both = conditions.rows, self.split_row, conditions.split_row
            self.counted += rows[row + COUNTED]
            for word in range(conditions.words):
                rows[both + word] = rows[so_far + word] & rows[row + word]
            self.split_row = both

    def detect(self, lanes: i64, wait: i64) -> None:
        """Fills `found`. `wait` is a place among `Conditions.wait_rows`."""
        conditions, found, winds = self.conditions, self.found, self.winds
        a, b = conditions.group_row(lane(lanes, 0), winds), conditions.group_row(lane(lanes, 1), winds)
        c, d = conditions.group_row(lane(lanes, 2), winds), conditions.group_row(lane(lanes, 3), winds)
        pair = conditions.group_row(lane(lanes, PAIR_LANE), winds)
        rows = conditions.rows
        counted = rows[a + COUNTED] + rows[b + COUNTED] + rows[c + COUNTED] + rows[d + COUNTED]
        count_row = conditions.count_row(self.counted + counted + rows[pair + COUNTED])
        rows, size = conditions.rows, conditions.words  # that row may be new
        wait_row = conditions.wait_rows + wait * size
        for word in range(size):
            allowed = rows[self.match_row + word] & rows[self.suit_row + word] & rows[self.fact_row + word]
            allowed &= rows[self.split_row + word] & rows[count_row + word] & rows[wait_row + word]
            allowed &= rows[a + word] & rows[b + word] & rows[c + word] & rows[d + word]
            found[word] = allowed & rows[pair + word]
        scoped = found[0]
        size = _note(found, size, scoped & rows[a + EACH], _A)
        size = _note(found, size, scoped & rows[b + EACH], _B)
        size = _note(found, size, scoped & rows[c + EACH], _C)
        size = _note(found, size, scoped & rows[d + EACH], _D)
        size = _note(found, size, scoped & rows[pair + EACH], _PAIR)
        if scoped & conditions.linked:
            size = self._find_links(found, size, scoped, lanes)
        if self.fours:
            size = self._find_four_copies(size, scoped)
        bonus = conditions.bonus_tiles * any_bit(self.bonus_tiles)
        self.size = _note(found, size, scoped & bonus, self.bonus_tiles)

    def _find_links(self, found: vec[i64], size: i64, allowed: i64, lanes: i64) -> i64:
        conditions = self.conditions
        pairs = conditions.link_pairs
        a, b, c, d = _figure(lanes, 0), _figure(lanes, 1), _figure(lanes, 2), _figure(lanes, 3)
        ab, ac, bc = pairs[pair_key(a, b)], pairs[pair_key(a, c)], pairs[pair_key(b, c)]
        ad, bd, cd = pairs[pair_key(a, d)], pairs[pair_key(b, d)], pairs[pair_key(c, d)]
        twos = allowed & conditions.link_sizes[2]
        size = _note(found, size, ab & twos, _A | _B)
        size = _note(found, size, ac & twos, _A | _C)
        size = _note(found, size, bc & twos, _B | _C)
        size = _note(found, size, ad & twos, _A | _D)
        size = _note(found, size, bd & twos, _B | _D)
        size = _note(found, size, cd & twos, _C | _D)
        abc, abd, acd, bcd = ab & ac & bc, ab & ad & bd, ac & ad & cd, bc & bd & cd
        if (abc | abd | acd | bcd) & allowed & ~twos:
            threes = allowed & conditions.link_sizes[3]
            size = self._confirm(size, abc & threes, lanes, _A | _B | _C)
            size = self._confirm(size, abd & threes, lanes, _A | _B | _D)
            size = self._confirm(size, acd & threes, lanes, _A | _C | _D)
            size = self._confirm(size, bcd & threes, lanes, _B | _C | _D)
            fours = allowed & conditions.link_sizes[4]
            size = self._confirm(size, abc & ad & bd & cd & fours, lanes, _A | _B | _C | _D)
        return size

    def _confirm(self, size: i64, clauses: i64, lanes: i64, sets: i64) -> i64:
        """Sets that suit a link two by two need not suit it all together."""
        if clauses == 0:
            return size
        key: i64 = 0
        for at in range(i64(SET_LANES)):
            if sets >> at & 1:
                key = link_key(key, _figure(lanes, at))
        return _note(self.found, size, clauses & self.conditions.links.get(key), sets)

    def _find_four_copies(self, size: i64, allowed: i64) -> i64:
        table = self.conditions.four_copies
        for at in range(0, len(table), 2):
            kinds = self.fours & table[at]
            number: i64 = 0
            while kinds:
                kinds &= kinds - 1
                number += 1
            if number:
                size = _note(self.found, size, allowed & table[at + 1], number)
        return size


def _figure(lanes: i64, at: i64) -> i64:
    return lane(lanes, at) >> STATE_BITS


def _note(found: vec[i64], size: i64, clauses: i64, detail: i64) -> i64:
    """Adds a finding, and gives the new size."""
    # Written even when empty, and then overwritten: a branch here could not be predicted.
    found[size] = clauses << DETAIL_BITS | detail
    return size + any_bit(clauses)
