"""Goes through every way to fill an outline's open pairs and sets with a given number of new tiles.

The groups of a run are tried in order of the tiles that they lack, and one that has been tried is barred
from the branches after it. So each choice is met once, and no later group of the run is cheaper.
Which sets are claimed is left to `finish`: until then every set is bounded as if it could lie either way.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, lowest_bit, zeros
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import Layers, lacking, less, size_of
from fansolve.questions.nearest.bounds import Bounds
from fansolve.questions.nearest.ceilings import (
    ANY_PLACEMENT,
    AT_BEST,
    EMPTY,
    ENDING_POINTS,
    FALLING_BACK,
    MAY_BE_LAST,
    UNFINISHED,
)
from fansolve.questions.nearest.finish import Finish
from fansolve.questions.nearest.judge import Judge
from fansolve.questions.nearest.layers import ALL_SETS, SET_AT, pairs_within, sets_on, sets_within
from fansolve.questions.nearest.links import Gains
from fansolve.questions.nearest.outlines import PAIRS, HandOutline
from fansolve.questions.nearest.supply import Stock, after_taking
from fansolve.questions.nearest.worth import SURE, greater, points_short
from fansolve_models.constraints.instances import MOST_FOUR_COPIES, SETS
from fansolve_models.groups import MELDED, PAIR, STATE_BITS
from fansolve_models.tiles import HAND_SIZE


@final
class Walk:
    """A `budget` is how many more tiles may be new, the winning one included. A state of 0 has no bounds.

    A group's place, `at`, is in `judge.groups`: the listed groups, then the open pairs, then the open sets.
    """

    def __init__(self, judge: Judge, bounds: Bounds) -> None:
        self.judge: Final = judge
        self.supply: Final = judge.supply
        self.bounds: Final = bounds
        self.finish: Final = Finish(judge, bounds)
        self.sets: Final[vec[i64]] = zeros(SETS)  # the figures of all the sets so far, declared ones too
        # By place: the kinds or sets that may stand there, and how many of its run are left.
        self.allowed: Final[vec[i64]] = zeros(HAND_SIZE + 1)
        self.alike: Final[vec[i64]] = zeros(HAND_SIZE + 1)
        self.first_set: i64 = 0
        self.count: i64 = 0  # of the undeclared groups
        self.set_count: i64 = 0  # of all the sets
        self.for_sets: i64 = 0  # the open sets lack at least this many tiles
        self.different: i64 = 0
        self.one_pair = False
        self.claims = False

    def fill(self, outline: HandOutline, taken: i64, listed: i64, budget: i64, stock: Stock) -> None:
        """Adds the open groups, but for the slots `taken` by declared sets, to `judge.groups[:listed]`."""
        count = listed
        for number in range(outline.listed, i64(len(outline.slots))):
            if not taken >> number & 1:
                slot = outline.slots[number]
                self.alike[count] = outline.alike[number]
                self.allowed[count] = slot.kinds if slot.sort == PAIRS else self.finish.allow(count, slot)
                if self.allowed[count] == 0:
                    return
                count += 1
        self.count, self.first_set = count, listed + outline.open_pairs
        self.for_sets = self._least_cost(self.first_set, stock[0])
        if self.for_sets > budget:
            return
        self.set_count, self.one_pair = outline.frame.sets, outline.frame.pairs == 1
        self.different, self.claims = outline.different, self.judge.goal.claims
        state = EMPTY * i64(self.bounds.choose(outline.frame))
        exact = state
        worth: i64 = 0
        gains = self.bounds.links.first_gains
        hand = self.supply.hand
        index: i64 = 0
        for at in range((hand.declared_count + listed) * state):
            declared = at < hand.declared_count
            code = hand.declared_set(at) if declared else self.judge.groups[at - hand.declared_count]
            if code >> STATE_BITS >= PAIR:
                state, worth = self._with_pair(state, worth, code >> STATE_BITS)
                continue
            if declared:
                exact = self.bounds.exact.after(exact, code, self.bounds.winds)
            self.sets[index] = code >> STATE_BITS
            state, worth = self._with_set(state, worth, code, index)
            gains = self.bounds.links.gains_after(gains, code >> STATE_BITS)
            index += 1
        self.finish.start(outline, count, exact)
        self._add_pairs(listed, budget, self.allowed[listed], stock, state, worth, gains)

    def _add_pairs(
        self, at: i64, budget: i64, allowed: i64, stock: Stock, state: i64, worth: i64, gains: Gains
    ) -> None:
        if at == self.first_set:
            self._add_sets(at, budget, allowed, stock, state, worth, gains)
            return
        judge = self.judge
        judge.spend(1)
        if state and not self._may_come_to_enough(state, worth):
            return
        held, room, missing = stock
        left, alike = self.first_set - at, self.alike[at]
        if left > 1:
            # Each pair that is not held takes a tile. With none to spare, that tile matches a single one.
            spare = budget - self.for_sets - left + size_of(held[1]) + size_of(held[3])
            singles = held[0] & ~held[1] | held[2] & ~held[3]
            if spare < 0 or (
                spare == 0 and self.first_set == self.count and judge.is_known(missing | singles)
            ):
                return
        allowed &= room[1]
        for cost in range(min((budget - self.for_sets) // alike, i64(2)) + 1):
            kinds = allowed & pairs_within(held, cost)
            while kinds:
                # Likewise, each of a last run is then made from a different one of these.
                only_singles = cost == 1 and budget == alike == self.count - at
                if only_singles and (size_of(kinds) < alike or judge.is_known(missing | kinds)):
                    return
                one = kinds & -kinds
                figure = PAIR + lowest_bit(one)
                judge.groups[at] = figure << STATE_BITS
                following, gained = self._with_pair(state, worth, figure)
                others = allowed & ~(one & self.different) if alike > 1 else self.allowed[at + 1]
                self._add_pairs(
                    at + 1, budget - cost, others, after_taking(stock, figure), following, gained, gains
                )
                allowed ^= one
                kinds ^= one

    def _add_sets(
        self, at: i64, budget: i64, allowed: i64, stock: Stock, state: i64, worth: i64, gains: Gains
    ) -> None:
        left = self.count - at
        if left == 0:
            self._finish(budget, stock, state, worth)
            return
        if worth >= self.bounds.too_sure:
            return
        allowed &= sets_within(stock[1], 0)
        if left == 1:
            self._add_last_set(budget, allowed, stock, state, worth, gains)
            return
        held, room, missing = stock
        judge, index, alike = self.judge, self.set_count - left, self.alike[at]
        for_run = budget if alike == left else budget - self._least_cost(at + alike, held)
        cost: i64 = 0
        while cost * alike <= for_run and cost <= 3:
            sets = allowed & sets_within(held, cost)
            rest = budget - cost
            # The next set lacks no more than this.
            cheapest = (for_run - cost) // (alike - 1) if alike > 1 else rest // self.alike[at + 1]
            judge.spend(1)
            while sets:
                one = sets & -sets
                figure = SET_AT[lowest_bit(one)]
                kinds, copies = FIGURE_MASK[figure], copies_in(figure)
                unused, lacked = less(held, kinds, copies), missing | lacking(held, kinds, copies)
                others = allowed if alike > 1 else self.allowed[at + 1]
                nearest = others & sets_within(unused, cheapest)
                if left == 2 and judge.is_known(lacked):
                    nearest &= self._unknown(unused, rest)
                if nearest:
                    self.sets[index] = figure
                    code = judge.groups[at] = figure << STATE_BITS
                    following, gained = self._with_set(state, worth, code, index)
                    taken = unused, less(room, kinds, copies), lacked
                    further = self.bounds.links.gains_after(gains, figure)
                    self._add_sets(at + 1, rest, others, taken, following, gained, further)
                allowed ^= one
                sets ^= one
            cost += 1

    def _add_last_set(
        self, budget: i64, allowed: i64, stock: Stock, state: i64, worth: i64, gains: Gains
    ) -> None:
        held, room, missing = stock
        judge = self.judge
        judge.spend(1)
        allowed &= sets_within(held, budget)
        if judge.is_known(missing):
            allowed &= self._unknown(held, budget)
        if allowed and state:
            allowed &= self._promising(room, state, worth, gains)
        cost: i64 = 0
        while allowed:
            sets = allowed & sets_within(held, cost)
            allowed ^= sets
            while sets and budget - cost <= self.finish.most_spare:
                figure = SET_AT[lowest_bit(sets)]
                sets &= sets - 1
                code = judge.groups[self.count - 1] = figure << STATE_BITS
                following, gained = self._with_set(state, worth, code, self.set_count - 1)
                self._finish(budget - cost, after_taking(stock, figure), following, gained)
            cost += 1

    def _promising(self, room: Layers, state: i64, worth: i64, gains: Gains) -> i64:
        """The last sets with which the hand may be worth enough."""
        bounds, supply = self.bounds, self.supply
        at = bounds.ceilings.ending(state, self.finish.ways, bounds.needed)
        endings = bounds.ceilings.endings
        sets = bounds.links.completing(self.sets)
        if points_short(worth + endings[at + AT_BEST] + bounds.links.of_last, bounds.needed) > 0:
            return sets
        points = (worth & (SURE - 1)) + self._of_four_copies(room)
        if points + 2 >= ENDING_POINTS or supply.may_be_last & ~room[0]:
            return ALL_SETS
        sets |= (
            endings[at + points] | endings[at + points + 1] & gains[0] | endings[at + points + 2] & gains[1]
        )
        if worth < SURE:
            sets |= endings[at + FALLING_BACK]
        # A set that takes a kind's last copy may make four copies, or hold a Last Tile.
        telling = supply.may_be_four | supply.may_be_last
        return sets | gains[2] | sets_on(telling & ~room[1], telling & ~room[3])

    def _finish(self, spare: i64, stock: Stock, state: i64, worth: i64) -> None:
        room, missing = stock[1], stock[2]
        finish = self.finish
        self.judge.spend(1)
        winners = finish.winners(missing, spare)
        last = self.supply.may_be_last & ~room[0] & winners
        if winners == 0 or (finish.only_last and last == 0):
            return
        if state:
            worth += self._of_four_copies(room)
            win = finish.ways | ANY_PLACEMENT | MAY_BE_LAST * i64(last != 0)
            if not self.bounds.may_be_enough(self.bounds.ceilings, state, worth, win):
                return
        finish.take(missing, spare, winners, last, state, worth)

    def _with_pair(self, state: i64, worth: i64, figure: i64) -> tuple[i64, i64]:
        if state == 0:
            return state, worth
        bounds = self.bounds
        if self.one_pair:
            worth += bounds.links.of_group(figure << STATE_BITS, bounds.winds)
        return bounds.ceilings.after(state, figure << STATE_BITS, bounds.winds), worth

    def _with_set(self, state: i64, worth: i64, code: i64, index: i64) -> tuple[i64, i64]:
        """The state and the worth once a set has joined `sets[:index]`."""
        if state == 0:
            return state, worth
        links, winds = self.bounds.links, self.bounds.winds
        alone = links.of_group(code, winds)
        if self.claims:
            melded = links.of_group(code | MELDED, winds)
            alone = greater(alone, melded) + min(alone & -SURE, melded & -SURE)
        worth += alone + links.of_joining(self.sets, index, code >> STATE_BITS)
        return self.bounds.ceilings.after(state, code, winds), worth

    def _least_cost(self, at: i64, held: Layers) -> i64:
        """The open sets from this place on lack at least so many tiles."""
        tiles: i64 = 0
        while at < self.count:
            cost: i64 = 0
            while self.allowed[at] & sets_within(held, cost) == 0:
                cost += 1
            tiles += cost * self.alike[at]
            at += self.alike[at]
        return tiles

    def _unknown(self, held: Layers, budget: i64) -> i64:
        """The last sets that lack a kind not yet known to be useful, or leave a tile to spend on a claim."""
        useful = self.judge.useful
        sparing = sets_within(held, budget - 1) if self.claims and budget else ZERO
        return sparing | sets_on(~(held[0] | useful), ~(held[2] | useful))

    def _of_four_copies(self, room: Layers) -> i64:
        fours = self.supply.may_be_four & ~room[0]
        return self.bounds.links.of_four_copies * size_of(fours) if fours else fours

    def _may_come_to_enough(self, state: i64, worth: i64) -> bool:
        """It can tell only where the further groups have no fans of their own."""
        bounds = self.bounds
        if self.set_count and not bounds.links.worthless:
            return True
        win = self.finish.ways | ANY_PLACEMENT | UNFINISHED | MAY_BE_LAST * i64(self.supply.may_be_last != 0)
        worth += MOST_FOUR_COPIES * bounds.links.of_four_copies
        return bounds.may_be_enough(bounds.ceilings, state, worth, win)
