"""Finds the candidate instances of one reading: a split, and a place in it for the winning tile."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, any_bit, bit, mix, zeros
from fansolve.kernel.conditions import COUNTED, EACH, Conditions, link_key
from fansolve_models.groups import PAIR
from fansolve_models.situation import BONUS_COUNT_SHIFT, FACT_BITS, PREVAILING_SHIFT, SEAT_SHIFT
from fansolve_models.tiles import FIRST_DRAGON, FIRST_WIND

# A finding is a word of scoped clauses, with this many bits below it for their groups or their number.
DETAIL_BITS: Final = 5
_MOST_FINDINGS: Final = 80


@final
class Detection:
    """`found` is the reading's selection problem in short: its whole-hand words, then its findings."""

    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.found: vec[i64] = zeros(conditions.words + _MOST_FINDINGS)
        self.size: i64 = 0
        self.of_hand: vec[i64] = zeros(conditions.words)  # the clauses that the hand as a whole allows
        self.of_reading: vec[i64] = zeros(conditions.words)
        self.groups: vec[i64] = zeros(14)  # the reading's group codes, sets first
        self.rows: vec[i64] = zeros(14)
        self.winds: i64 = 0
        self.fours: i64 = 0
        self.bonus_tiles: i64 = 0

    def start_hand(self) -> None:
        conditions = self.conditions
        for word in range(conditions.words):
            self.of_hand[word] = conditions.rows[conditions.unmatched_row + word]

    def add_match(self, shape: i64) -> None:
        conditions = self.conditions
        for word in range(conditions.words):
            self.of_hand[word] |= conditions.rows[conditions.match_rows + shape * conditions.words + word]

    def finish_hand(self, kinds: i64, fours: i64, situation: i64) -> None:
        conditions = self.conditions
        self.winds = (situation >> SEAT_SHIFT & 3) * 4 + (situation >> PREVAILING_SHIFT & 3)
        self.fours = fours
        self.bonus_tiles = situation >> BONUS_COUNT_SHIFT & 15
        families = any_bit(kinds & 511) | any_bit(kinds >> 9 & 511) << 1 | any_bit(kinds >> 18 & 511) << 2
        families |= any_bit(kinds >> FIRST_WIND & 15) << 3 | any_bit(kinds >> FIRST_DRAGON) << 4
        suits = conditions.suit_rows + families * conditions.words
        facts = conditions.fact_row(situation & FACT_BITS)
        for word in range(conditions.words):
            self.of_hand[word] &= conditions.rows[suits + word] & conditions.rows[facts + word]

    def start_reading(self, group_count: i64, form_row: i64, wait_row: i64) -> bool:
        """Applies every condition but the wait's to `groups`. Says whether a sole wait would matter."""
        conditions = self.conditions
        counted: i64 = 0
        for at in range(group_count):
            row = conditions.group_row(self.groups[at], self.winds)
            self.rows[at] = row
            counted += conditions.rows[row + COUNTED]
        count_row = conditions.count_row(counted)
        rows = conditions.rows
        matters: i64 = 0
        for word in range(conditions.words):
            allowed = self.of_hand[word] & rows[form_row + word] & rows[count_row + word]
            for at in range(group_count):
                allowed &= rows[self.rows[at] + word]
            self.of_reading[word] = allowed
            matters |= allowed & (rows[wait_row + word] ^ rows[wait_row + conditions.words + word])
        return matters != 0

    def finish_reading(self, set_count: i64, one_pair: bool, wait_row: i64) -> i64:
        """Fills `found`, and gives its hash."""
        conditions = self.conditions
        for word in range(1, conditions.words):
            self.found[word - 1] = self.of_reading[word] & conditions.rows[wait_row + word]
        self.size = conditions.words - 1
        allowed = self.of_reading[0] & conditions.rows[wait_row]
        for at in range(set_count):
            self._note(allowed & conditions.rows[self.rows[at] + EACH], bit(at))
        if one_pair:
            self._note(allowed & conditions.rows[self.rows[set_count] + EACH], 16)
        if set_count > 1:
            self._find_links(allowed, set_count)
        if self.fours:
            self._find_four_copies(allowed)
        if self.bonus_tiles:
            self._note(allowed & conditions.bonus_tiles, self.bonus_tiles)
        state: i64 = 0
        for at in range(self.size):
            state = mix(state, self.found[at])
        return state

    def _note(self, clauses: i64, detail: i64) -> None:
        # Written even when empty, and then overwritten: a branch here could not be predicted.
        self.found[self.size] = clauses << DETAIL_BITS | detail
        self.size += any_bit(clauses)

    def _find_links(self, allowed: i64, set_count: i64) -> None:
        conditions = self.conditions
        pairs = conditions.link_pairs
        a, b = self.groups[0] >> 3, self.groups[1] >> 3
        c = self.groups[2] >> 3 if set_count > 2 else ZERO
        d = self.groups[3] >> 3 if set_count > 3 else ZERO
        with_c = allowed if set_count > 2 else ZERO
        with_d = allowed if set_count > 3 else ZERO
        ab, ac, bc = pairs[a * PAIR + b] & allowed, pairs[a * PAIR + c] & with_c, pairs[b * PAIR + c] & with_c
        ad, bd, cd = pairs[a * PAIR + d] & with_d, pairs[b * PAIR + d] & with_d, pairs[c * PAIR + d] & with_d
        twos = conditions.link_sizes[2]
        self._note(ab & twos, 3)
        self._note(ac & twos, 5)
        self._note(bc & twos, 6)
        self._note(ad & twos, 9)
        self._note(bd & twos, 10)
        self._note(cd & twos, 12)
        abc, abd, acd, bcd = ab & ac & bc, ab & ad & bd, ac & ad & cd, bc & bd & cd
        if (abc | abd | acd | bcd) & ~twos:
            threes = conditions.link_sizes[3]
            self._confirm(abc & threes, 7)
            self._confirm(abd & threes, 11)
            self._confirm(acd & threes, 13)
            self._confirm(bcd & threes, 14)
            self._confirm(abc & ad & bd & cd & conditions.link_sizes[4], 15)

    def _confirm(self, clauses: i64, sets: i64) -> None:
        """Sets that suit a link two by two need not suit it all together."""
        if clauses:
            key: i64 = 0
            for at in range(i64(4)):
                if sets >> at & 1:
                    key = link_key(key, self.groups[at] >> 3)
            self._note(clauses & self.conditions.links.get(key), sets)

    def _find_four_copies(self, allowed: i64) -> None:
        table = self.conditions.four_copies
        for at in range(0, len(table), 2):
            kinds = self.fours & table[at]
            number: i64 = 0
            while kinds:
                kinds &= kinds - 1
                number += 1
            if number:
                self._note(allowed & table[at + 1], number)
