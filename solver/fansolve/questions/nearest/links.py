"""Upper bounds on the fans of single sets, of related sets and of four copies."""

from itertools import permutations
from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import IntMap, bit, lowest_bit, zeros
from fansolve.kernel.conditions import EACH, WORD_BITS, Conditions, link_key
from fansolve.questions.nearest.ceilings import asks_only_form, if_claimed, is_sure
from fansolve.questions.nearest.layers import SET_BIT, SYMBOLS, symbol_of, winds_that_matter
from fansolve.questions.nearest.worth import SURE, greater, worth_of
from fansolve_models.constraints.instances import MOST_FOUR_COPIES, Instances
from fansolve_models.groups import IN_HAND, MELDED, PAIR, STATE_BITS
from fansolve_models.vocabulary import words

# The sets that may add at least one point, those that may add two, and those that may add anything more.
Gains = tuple[i64, i64, i64]


@final
class Links:
    """For the readings in one form. A clause's other conditions are taken to hold."""

    def __init__(self, instances: Instances, conditions: Conditions, shape: i64, counting: i64) -> None:
        self.conditions = conditions
        self.worths: vec[i64] = zeros(WORD_BITS)
        self.of_twos: vec[i64] = zeros(PAIR * PAIR)
        self.of_more = IntMap(500)  # by `link_key`
        self.thirds: vec[i64] = zeros(PAIR * PAIR)  # the sets that are in a larger link with these two
        self.of_four_copies: i64 = 0
        in_form = conditions.rows[conditions.form_rows + shape * conditions.words]
        for at, clause in conditions.clause_at.items():
            if at < WORD_BITS and in_form >> at & 1:
                sure = asks_only_form(clause) and is_sure(clause, instances)
                self.worths[at] = worth_of(clause, counting) + SURE * int(sure)
                if isinstance(clause.item.per, words.Linked):
                    self._add_link(clause.item.per.figures, self.worths[at])
                elif isinstance(clause.item.per, words.FourCopies):
                    self.of_four_copies += worth_of(clause, counting)
        self.partners: vec[i64] = zeros(3 * PAIR)  # for each set, the `Gains` of being its partner
        for one in range(i64(PAIR)):
            for other in range(i64(PAIR)):
                gains = _gains(SET_BIT[other], self.of_twos[one * PAIR + other])
                self.partners[3 * one] |= gains[0]
                self.partners[3 * one + 1] |= gains[1]
                self.partners[3 * one + 2] |= gains[2]
        self.of_symbols: vec[i64] = zeros(2 * SYMBOLS)  # a worth plus one, once it is known
        self.first_gains: Gains = _gains(0, 0)
        of_set: i64 = 0
        for one in range(i64(PAIR)):
            most: i64 = 0
            for winds in range(winds_that_matter(one)):
                most = greater(most, self.of_group(one << STATE_BITS | IN_HAND, winds))
                most = greater(most, self.of_group(one << STATE_BITS | MELDED, winds))
            self.first_gains = _sum(self.first_gains, _gains(SET_BIT[one], most))
            of_set = greater(of_set, most)
        of_two: i64 = 0
        for worth in self.of_twos:
            of_two = greater(of_two, worth)
        # The most that a last set adds where it is in no link of three or four.
        self.of_last: i64 = of_set + 3 * of_two + MOST_FOUR_COPIES * self.of_four_copies
        self.worthless = greater(self._total(bit(WORD_BITS) - 1), 0) == 0

    def of_group(self, code: i64, winds: i64) -> i64:
        """What a set, or a hand's only pair, is worth by itself."""
        symbol = symbol_of(code, winds)
        if self.of_symbols[symbol] == 0:
            self.of_symbols[symbol] = self._of_group(code, winds) + 1
        return self.of_symbols[symbol] - 1

    def _of_group(self, code: i64, winds: i64) -> i64:
        conditions = self.conditions
        row, claimed = conditions.group_row(code, winds), conditions.group_row(if_claimed(code), winds)
        as_it_lies = self._total(conditions.rows[row + EACH])
        return greater(as_it_lies, self._total(conditions.rows[claimed + EACH])) + (as_it_lies & -SURE)

    def of_joining(self, sets: vec[i64], count: i64, figure: i64) -> i64:
        """What the links between a set and `sets[:count]` are worth."""
        worth: i64 = 0
        for first in range(count):
            one = sets[first]
            worth += self.of_twos[one * PAIR + figure]
            for second in range(first):
                if self.thirds[one * PAIR + sets[second]] & SET_BIT[figure]:
                    key = link_key(link_key(figure + 1, one), sets[second])
                    worth += self.of_more.get(key)
                    if second == 1:
                        worth += self.of_more.get(link_key(key, sets[0]))
        return worth

    def gains_after(self, gains: Gains, figure: i64) -> Gains:
        """What a further set may add, by itself and in links of two, once this one is in the hand."""
        partners = self.partners
        return _sum(gains, (partners[3 * figure], partners[3 * figure + 1], partners[3 * figure + 2]))

    def completing(self, sets: vec[i64]) -> i64:
        """The last sets that may be in a link of three or four with these three."""
        thirds = self.thirds
        return (
            thirds[sets[0] * PAIR + sets[1]]
            | thirds[sets[0] * PAIR + sets[2]]
            | thirds[sets[1] * PAIR + sets[2]]
        )

    def _total(self, clauses: i64) -> i64:
        worth: i64 = 0
        while clauses:
            worth += self.worths[lowest_bit(clauses)]
            clauses &= clauses - 1
        return worth

    def _add_link(self, combos: tuple[tuple[int, ...], ...], worth: i64) -> None:
        for figures in combos:
            if len(figures) == 2:
                for ordered in set(permutations(figures)):
                    self.of_twos[ordered[0] * PAIR + ordered[1]] += worth
                continue
            key: i64 = 0
            for figure in figures:
                key = link_key(key, figure)
            self.of_more.put(key, self.of_more.get(key) + worth)
            for three in permutations(figures, 3):
                self.thirds[three[0] * PAIR + three[1]] |= SET_BIT[three[2]]


def _gains(sets: i64, worth: i64) -> Gains:
    worth &= SURE - 1
    return sets * i64(worth > 0), sets * i64(worth > 1), sets * i64(worth > 2)


def _sum(one: Gains, other: Gains) -> Gains:
    a, b, c = one
    x, y, z = other
    return a | x, b | y | a & x, c | z | a & y | b & x
