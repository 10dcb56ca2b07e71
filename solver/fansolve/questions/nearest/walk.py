"""Goes through every way to fill a layout's free groups with a given number of new tiles.

Groups are tried in order of the tiles that they lack, and one that has been tried is barred from the
branches after it. So each choice is met once, and no later group is cheaper than the one in hand.
"""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, bit, lowest_bit, zeros
from fansolve.kernel.figures import FIGURE_MASK, copies_in, placement
from fansolve.kernel.frames import Frame
from fansolve.kernel.layers import Layers, lacking, less, size_of
from fansolve.questions.nearest.ceilings import (
    ANY_PLACEMENT,
    AT_BEST,
    EMPTY,
    ENDING_POINTS,
    FALLING_BACK,
    MAY_BE_LAST,
    MAY_FALL_BACK,
    PLACEMENT_SHIFT,
    UNFINISHED,
    Ceilings,
)
from fansolve.questions.nearest.judge import Judge
from fansolve.questions.nearest.layers import (
    ALL_SETS,
    SET_AT,
    pairs_within,
    sets_on,
    sets_within,
)
from fansolve.questions.nearest.links import Gains, Links
from fansolve.questions.nearest.worth import SURE, points_short
from fansolve_models.constraints.instances import MOST_FOUR_COPIES
from fansolve_models.groups import IN_HAND, MELDED, PAIR, STATE_BITS
from fansolve_models.situation import DISCARD, SELF_DRAWN

# The loose tiles not yet used, the copies that the hand may still use, and the kinds that it lacks so far.
Stock = tuple[Layers, Layers, i64]


def after_taking(stock: Stock, figure: i64) -> Stock:
    held, room, missing = stock
    kinds, copies = FIGURE_MASK[figure], copies_in(figure)
    return less(held, kinds, copies), less(room, kinds, copies), missing | lacking(held, kinds, copies)


@final
class Walk:
    """A `budget` is how many more tiles may be new, the winning one included. A state of 0 has no bounds."""

    def __init__(self, judge: Judge, ceilings: Ceilings, links: Links) -> None:
        self.judge = judge
        self.ceilings = ceilings
        self.links = links
        self.sets: vec[i64] = zeros(4)
        self.winds: i64 = 0
        self.ways: i64 = 0
        self.needed: i64 = 0
        self.live: i64 = 0  # the kinds with a copy left
        self.may_be_four: i64 = 0
        self.may_be_last: i64 = 0
        self.free_sets: i64 = 0
        self.lyings: i64 = 1  # a free set lies in one of the states below this
        self.most_spare: i64 = 0
        self.count: i64 = 0  # of the undeclared groups in a full hand
        self.one_pair = False

    def fill(self, frame: Frame, free_sets: i64, at: i64, budget: i64, stock: Stock, bounded: bool) -> None:
        """Adds the frame's free groups to `judge.groups[:at]`. With bounds, it must have no other groups."""
        claims = self.judge.goal.claims
        self.free_sets = free_sets
        self.lyings = MELDED + 1 if claims and frame.free_melded else IN_HAND + 1
        self.most_spare = 5 if claims else 1
        self.count = at + frame.free_pairs + free_sets
        self.one_pair = frame.pairs == 1
        # Bounds would rule nothing out where the form alone is enough.
        state = EMPTY * i64(bounded and points_short(self.ceilings.of_form, self.needed) > 0)
        worth: i64 = 0
        gains = self.links.first_gains
        hand = self.judge.hand
        for index in range(hand.declared_count * state):
            code = hand.declared_set(index)
            self.sets[index] = code >> STATE_BITS
            state, worth = self._with_set(state, worth, code, index)
            gains = self.links.gains_after(gains, code >> STATE_BITS)
        self._add_pairs(frame.free_pairs, budget, ALL_KINDS, stock, state, worth, gains)

    def _add_pairs(
        self, left: i64, budget: i64, allowed: i64, stock: Stock, state: i64, worth: i64, gains: Gains
    ) -> None:
        if left == 0:
            self._add_sets(self.free_sets, budget, ALL_SETS, stock, state, worth, gains)
            return
        self.judge.spend(1)
        if (
            state
            and (self.links.worthless or not self.one_pair)
            and not self._may_come_to_enough(state, worth)
        ):
            return
        allowed &= stock[1][1]
        for cost in range(min(budget // left, i64(2)) + 1):
            kinds = allowed & pairs_within(stock[0], cost)
            while kinds:
                # With no tile to spare, each pair still to come is made from a different one of these.
                only_singles = cost == 1 and budget == left and self.free_sets == 0
                if only_singles and (size_of(kinds) < left or self.judge.is_known(stock[2] | kinds)):
                    return
                figure = PAIR + lowest_bit(kinds)
                self.judge.groups[self.count - self.free_sets - left] = figure << STATE_BITS
                following, gained = state, worth
                if state:
                    following = self.ceilings.after(state, figure << STATE_BITS, self.winds)
                    if self.one_pair:
                        gained += self.links.of_group(figure << STATE_BITS, self.winds)
                self._add_pairs(
                    left - 1, budget - cost, allowed, after_taking(stock, figure), following, gained, gains
                )
                allowed ^= kinds & -kinds
                kinds &= kinds - 1

    def _add_sets(
        self, left: i64, budget: i64, allowed: i64, stock: Stock, state: i64, worth: i64, gains: Gains
    ) -> None:
        if left == 0:
            self._finish(budget, stock, state, worth)
            return
        allowed &= sets_within(stock[1], 0)
        if left == 1:
            self._add_last_set(budget, allowed, stock, state, worth, gains)
            return
        held, room, missing = stock
        judge, index = self.judge, 4 - left
        cost: i64 = 0
        while cost * left <= budget and cost <= 3:
            sets = allowed & sets_within(held, cost)
            rest = budget - cost
            cheapest = rest // (left - 1)  # the next set lacks no more than this
            judge.spend(1)
            while sets:
                one = sets & -sets
                figure = SET_AT[lowest_bit(one)]
                kinds, copies = FIGURE_MASK[figure], copies_in(figure)
                unused, lacked = less(held, kinds, copies), missing | lacking(held, kinds, copies)
                others = allowed & sets_within(unused, cheapest)
                if left == 2 and judge.is_known(lacked):
                    others &= self._unknown(unused)
                if others:
                    taken = unused, less(room, kinds, copies), lacked
                    self.sets[index] = figure
                    further = self.links.gains_after(gains, figure)
                    for lying in range(self.lyings):
                        code = judge.groups[self.count - left] = figure << STATE_BITS | lying
                        following, gained = self._with_set(state, worth, code, index)
                        self._add_sets(left - 1, rest, allowed, taken, following, gained, further)
                allowed ^= one
                sets ^= one
            cost += 1

    def _add_last_set(
        self, budget: i64, allowed: i64, stock: Stock, state: i64, worth: i64, gains: Gains
    ) -> None:
        held, _, missing = stock
        judge = self.judge
        judge.spend(1)
        allowed &= sets_within(held, budget)
        if judge.is_known(missing):
            allowed &= self._unknown(held)
        if allowed == 0:
            return
        for lying in range(self.lyings):
            promising = allowed & self._promising(lying, stock[1], state, worth, gains) if state else allowed
            cost: i64 = 0
            while promising:
                sets = promising & sets_within(held, cost)
                promising ^= sets
                while sets and budget - cost <= self.most_spare:
                    figure = SET_AT[lowest_bit(sets)]
                    sets &= sets - 1
                    code = judge.groups[self.count - 1] = figure << STATE_BITS | lying
                    following, gained = self._with_set(state, worth, code, 3)
                    self._finish(budget - cost, after_taking(stock, figure), following, gained)
                cost += 1

    def _promising(self, lying: i64, room: Layers, state: i64, worth: i64, gains: Gains) -> i64:
        """The last sets with which the hand may be worth enough."""
        at = self.ceilings.ending(state, lying, self.ways, self.needed)
        endings = self.ceilings.endings
        sets = self.links.completing(self.sets)
        if points_short(worth + endings[at + AT_BEST] + self.links.of_last, self.needed) > 0:
            return sets
        points = (worth & (SURE - 1)) + self._of_four_copies(room)
        if points + 2 >= ENDING_POINTS or self.may_be_last & ~room[0]:
            return ALL_SETS
        sets |= (
            endings[at + points] | endings[at + points + 1] & gains[0] | endings[at + points + 2] & gains[1]
        )
        if worth < SURE:
            sets |= endings[at + FALLING_BACK]
        # A set that takes a kind's last copy may make four copies, or hold a Last Tile.
        telling = self.may_be_four | self.may_be_last
        return sets | gains[2] | sets_on(telling & ~room[1], telling & ~room[3])

    def _finish(self, spare: i64, stock: Stock, state: i64, worth: i64) -> None:
        _, room, missing = stock
        judge = self.judge
        judge.spend(1)
        if spare > self.most_spare or judge.is_known(missing):
            return
        winners = missing if spare == 0 else self.live if judge.goal.claims else self.live & ~missing
        if state == 0:
            drawn, discarded = self.ways & SELF_DRAWN, (self.ways & DISCARD) // DISCARD
            judge.consider(self.count, missing, spare, winners * discarded, winners * drawn)
            return
        worth += self._of_four_copies(room)
        last = self.may_be_last & ~room[0] & winners
        win: i64 = MAY_FALL_BACK * i64(worth < SURE)
        if not self._may_be_enough(
            state, worth, win | self.ways | ANY_PLACEMENT | MAY_BE_LAST * i64(last != 0)
        ):
            return
        discards: i64 = 0
        draws: i64 = 0
        for at in range(self.count):
            code = judge.groups[at]
            kinds = FIGURE_MASK[code >> STATE_BITS] & winners
            while kinds and not code & MELDED:
                kind = lowest_bit(kinds)
                kinds &= kinds - 1
                placed = (
                    win
                    | placement(code >> STATE_BITS, kind) << PLACEMENT_SHIFT
                    | MAY_BE_LAST * (last >> kind & 1)
                )
                if self.ways & DISCARD and self._may_be_enough(state, worth, placed | DISCARD):
                    discards |= bit(kind)
                if self.ways & SELF_DRAWN and self._may_be_enough(state, worth, placed | SELF_DRAWN):
                    draws |= bit(kind)
        if discards | draws:
            judge.consider(self.count, missing, spare, discards, draws)

    def _with_set(self, state: i64, worth: i64, code: i64, index: i64) -> tuple[i64, i64]:
        """The state and the worth once a set has joined `sets[:index]`."""
        if state == 0:
            return state, worth
        worth += self.links.of_group(code, self.winds) + self.links.of_joining(
            self.sets, index, code >> STATE_BITS
        )
        return self.ceilings.after(state, code, self.winds), worth

    def _unknown(self, held: Layers) -> i64:
        """The sets that lack a kind not yet known to be useful."""
        return sets_on(~(held[0] | self.judge.useful), ~(held[2] | self.judge.useful))

    def _of_four_copies(self, room: Layers) -> i64:
        fours = self.may_be_four & ~room[0]
        return self.links.of_four_copies * size_of(fours) if fours else fours

    def _may_be_enough(self, state: i64, worth: i64, win: i64) -> bool:
        return points_short(worth + self.ceilings.value(state, win), self.needed) <= 0

    def _may_come_to_enough(self, state: i64, worth: i64) -> bool:
        """Where the further groups have no fans of their own."""
        win = (
            self.ways | ANY_PLACEMENT | UNFINISHED | MAY_FALL_BACK | MAY_BE_LAST * i64(self.may_be_last != 0)
        )
        return self._may_be_enough(state, worth + MOST_FOUR_COPIES * self.links.of_four_copies, win)
