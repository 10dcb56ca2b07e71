"""Finds the candidate instances of one reading: a split, and a place in it for the winning tile."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, any_bit, bit, zeros
from fansolve.kernel.conditions import COUNTED, EACH, Conditions, link_key
from fansolve.kernel.counts import ALL_RANKS, RANKS
from fansolve_models.groups import PAIR, STATE_BITS
from fansolve_models.situation import BONUS_COUNT_SHIFT, FACT_BITS, PREVAILING_SHIFT, SEAT_SHIFT
from fansolve_models.tiles import FIRST_DRAGON, FIRST_WIND

# A finding is a word of scoped clauses, with this many bits below it for their groups or their number.
DETAIL_BITS: Final = 5
_MOST_FINDINGS: Final = 80


@final
class Detection:
    """`found` is the reading's selection problem in short: its whole-hand words, then its findings."""

    def __init__(self, conditions: Conditions) -> None:
        self.conditions: Final = conditions
        self.found: Final = zeros(conditions.words + _MOST_FINDINGS)
        self.size: i64 = 0
        self.of_reading: Final = zeros(conditions.words)  # the clauses that all but the wait allow
        self.groups: Final = zeros(14)  # the reading's group codes, sets first
        self.rows: Final = zeros(14)
        self.match_row: i64 = 0
        self.suit_row: i64 = 0
        self.fact_row: i64 = 0
        self.winds: i64 = 0
        self.fours: i64 = 0
        self.bonus_tiles: i64 = 0

    def start_hand(self, match_row: i64, kinds: i64, fours: i64, winning: i64, situation: i64) -> None:
        conditions = self.conditions
        m, p, s = kinds & ALL_RANKS, kinds >> RANKS & ALL_RANKS, kinds >> 2 * RANKS & ALL_RANKS
        families = any_bit(m) | any_bit(p) << 1 | any_bit(s) << 2  # a bit each, as `suit_rows` has them
        families |= any_bit(kinds >> FIRST_WIND & 0b1111) << 3 | any_bit(kinds >> FIRST_DRAGON) << 4
        self.match_row = match_row
        self.suit_row = conditions.suit_rows + families * conditions.words
        self.fact_row = conditions.fact_row(situation & FACT_BITS)
        if len(conditions.asked_rows):
            self.fact_row = conditions.asked_row(self.fact_row, kinds, winning, situation)
        self.winds = (situation >> SEAT_SHIFT & 3) * 4 + (situation >> PREVAILING_SHIFT & 3)
        self.fours = fours
        self.bonus_tiles = situation >> BONUS_COUNT_SHIFT & 15

    def start_reading(self, group_count: i64, form_row: i64, wait_row: i64) -> bool:
        """Applies every condition but the wait's to `groups`. Says whether a sole wait would matter."""
        conditions, groups, group_rows, winds = self.conditions, self.groups, self.rows, self.winds
        counted: i64 = 0
        for at in range(group_count):
            row = group_rows[at] = conditions.group_row(groups[at], winds)
            counted += conditions.rows[row + COUNTED]
        count_row = conditions.count_row(counted)
        rows, words = conditions.rows, conditions.words
        matters: i64 = 0
        for word in range(words):
            allowed = rows[self.match_row + word] & rows[self.suit_row + word] & rows[self.fact_row + word]
            allowed &= rows[form_row + word] & rows[count_row + word]
            for at in range(group_count):
                allowed &= rows[group_rows[at] + word]
            self.of_reading[word] = allowed
            matters |= allowed & (rows[wait_row + word] ^ rows[wait_row + words + word])
        return matters != 0

    def finish_reading(self, set_count: i64, one_pair: bool, wait_row: i64) -> None:
        """Fills `found`."""
        conditions, found, group_rows, of_reading = self.conditions, self.found, self.rows, self.of_reading
        rows = conditions.rows
        size = conditions.words - 1
        for at in range(size):
            found[at] = of_reading[at + 1] & rows[wait_row + at + 1]
        allowed = of_reading[0] & rows[wait_row]
        for at in range(set_count):
            size = _note(found, size, allowed & rows[group_rows[at] + EACH], bit(at))
        if one_pair:
            size = _note(found, size, allowed & rows[group_rows[set_count] + EACH], 16)
        if set_count > 1 and allowed & conditions.linked:
            size = self._find_links(found, size, allowed, set_count)
        if self.fours:
            size = self._find_four_copies(size, allowed)
        if self.bonus_tiles:
            size = _note(found, size, allowed & conditions.bonus_tiles, self.bonus_tiles)
        self.size = size

    def _find_links(self, found: vec[i64], size: i64, allowed: i64, set_count: i64) -> i64:
        conditions, groups = self.conditions, self.groups
        pairs = conditions.link_pairs
        a, b = groups[0] >> STATE_BITS, groups[1] >> STATE_BITS
        c = groups[2] >> STATE_BITS if set_count > 2 else ZERO
        d = groups[3] >> STATE_BITS if set_count > 3 else ZERO
        with_c = allowed if set_count > 2 else ZERO
        with_d = allowed if set_count > 3 else ZERO
        ab, ac, bc = pairs[a * PAIR + b] & allowed, pairs[a * PAIR + c] & with_c, pairs[b * PAIR + c] & with_c
        ad, bd, cd = pairs[a * PAIR + d] & with_d, pairs[b * PAIR + d] & with_d, pairs[c * PAIR + d] & with_d
        twos = conditions.link_sizes[2]
        size = _note(found, size, ab & twos, 3)
        size = _note(found, size, ac & twos, 5)
        size = _note(found, size, bc & twos, 6)
        size = _note(found, size, ad & twos, 9)
        size = _note(found, size, bd & twos, 10)
        size = _note(found, size, cd & twos, 12)
        abc, abd, acd, bcd = ab & ac & bc, ab & ad & bd, ac & ad & cd, bc & bd & cd
        if (abc | abd | acd | bcd) & ~twos:
            threes = conditions.link_sizes[3]
            size = self._confirm(size, abc & threes, 7)
            size = self._confirm(size, abd & threes, 11)
            size = self._confirm(size, acd & threes, 13)
            size = self._confirm(size, bcd & threes, 14)
            size = self._confirm(size, abc & ad & bd & cd & conditions.link_sizes[4], 15)
        return size

    def _confirm(self, size: i64, clauses: i64, sets: i64) -> i64:
        """Sets that suit a link two by two need not suit it all together."""
        if clauses == 0:
            return size
        key: i64 = 0
        for at in range(i64(4)):
            if sets >> at & 1:
                key = link_key(key, self.groups[at] >> STATE_BITS)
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


def _note(found: vec[i64], size: i64, clauses: i64, detail: i64) -> i64:
    """Adds a finding, and gives the new size."""
    # Written even when empty, and then overwritten: a branch here could not be predicted.
    found[size] = clauses << DETAIL_BITS | detail
    return size + any_bit(clauses)
