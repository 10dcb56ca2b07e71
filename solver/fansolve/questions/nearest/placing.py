"""Begins to fill an outline: gives each declared set a slot, then chooses the listed groups."""

from typing import Final, final

from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, ZERO, bit, lowest_bit
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import count_of, lacking, only, size_of
from fansolve.kernel.situations import last_tile_fact
from fansolve.questions.nearest.layers import SET_BIT
from fansolve.questions.nearest.outlines import HandOutline
from fansolve.questions.nearest.supply import Stock, after_taking
from fansolve.questions.nearest.walk import Walk
from fansolve_models.groups import PAIR, STATE_BITS, STATE_MASK
from fansolve_models.tiles import HAND_SIZE

_ANY: Final = -1


@final
class Placing:
    """`taken` is a mask of the slots that declared sets have, and `tiles` counts those still to be placed.

    As in `walk`, a run's groups are tried in order of the tiles that they lack, and then barred.
    """

    def __init__(self, walk: Walk) -> None:
        self.walk: Final = walk
        self.judge: Final = walk.judge
        self.supply: Final = walk.judge.supply

    def fill(self, outline: HandOutline, budget: i64) -> None:
        """Goes through the outline's hands that take this many new tiles."""
        frame, goal, supply = outline.frame, self.judge.goal, self.supply
        self.judge.spend(1)
        if supply.hand.declared_count > frame.sets:
            return
        if (frame.seat >= 0 and frame.seat != goal.seat) or (
            frame.prevailing >= 0 and frame.prevailing != goal.prevailing
        ):
            return
        if outline.face_up >= 0 and not last_tile_fact(
            outline.face_up + supply.seen[lowest_bit(outline.winning)]
        ):
            return
        tiles = HAND_SIZE - 3 * supply.hand.declared_count
        if (
            outline.reach[0] == ALL_KINDS
            or tiles - count_of(only(supply.stock[0], outline.reach[0])) <= budget
        ):
            self._add_declared(outline, 0, 0, tiles, budget)

    def _add_declared(self, outline: HandOutline, index: i64, taken: i64, tiles: i64, budget: i64) -> None:
        hand = self.supply.hand
        if index == hand.declared_count:
            self._add_listed(outline, taken, 0, _ANY, 0, tiles, budget, self.supply.stock)
            return
        code = hand.declared_set(index)
        at: i64 = 0
        while at < len(outline.slots):
            if taken >> at & 1:
                at += 1
                continue
            if outline.slots[at].sets[code & STATE_MASK] & SET_BIT[code >> STATE_BITS]:
                self._add_declared(outline, index + 1, taken | bit(at), tiles, budget)
            at += outline.alike[at]

    def _add_listed(
        self,
        outline: HandOutline,
        taken: i64,
        index: i64,
        allowed: i64,
        at: i64,
        tiles: i64,
        budget: i64,
        stock: Stock,
    ) -> None:
        """Fills the slots from `index` on, and so `judge.groups` from `at`. `allowed` is for the first."""
        judge = self.judge
        while index < outline.listed:
            judge.spend(1)
            if not taken >> index & 1:
                slot = outline.slots[index]
                if len(slot.figures) > 1:
                    self._choose(outline, taken, index, allowed, at, tiles, budget, stock)
                    return
                figure = slot.figures[0]
                kinds, copies = FIGURE_MASK[figure], copies_in(figure)
                for copy in range(1, copies + 1):
                    budget -= size_of(lacking(stock[0], kinds, copy))
                if budget < 0 or lacking(stock[1], kinds, copies):
                    return
                if figure < PAIR and not self.walk.finish.allow(at, slot):
                    return
                judge.groups[at] = figure << STATE_BITS
                at, tiles, stock = at + 1, tiles - slot.size, after_taking(stock, figure)
            index += 1
        self.walk.fill(outline, taken, at, budget, stock)

    def _choose(
        self,
        outline: HandOutline,
        taken: i64,
        index: i64,
        allowed: i64,
        at: i64,
        tiles: i64,
        budget: i64,
        stock: Stock,
    ) -> None:
        """For a slot of several singles or knitted groups, none of which holds a kind twice."""
        judge, slot, alike = self.judge, outline.slots[index], outline.alike[index]
        held, room, missing = stock
        # A claim may make a kind useful that the hand does not lack.
        may_skip = outline.frame.sets == 0 or not judge.goal.claims
        if may_skip and judge.is_known(missing | outline.reach[index]):
            return
        allowed &= bit(len(slot.figures)) - 1
        # The figures of which at least one tile is held, two and three, and the kinds that can still be used.
        one = two = three = ZERO
        usable, kinds = outline.reach[index + alike], held[0] & slot.kinds
        while kinds:
            holding = slot.holding[lowest_bit(kinds)] & allowed
            one, two, three = one | holding, two | one & holding, three | two & holding
            usable |= kinds & -kinds if holding else ZERO
            kinds &= kinds - 1
        if tiles - count_of(only(held, usable)) > budget:
            return
        for cost in range(min(budget // alike, slot.size) + 1):
            enough = slot.size - cost
            choices = allowed & (three if enough == 3 else two if enough == 2 else one if enough else allowed)
            while choices:
                choice = choices & -choices
                figure = slot.figures[lowest_bit(choice)]
                kinds = FIGURE_MASK[figure]
                is_last = may_skip and tiles == slot.size
                if kinds & ~room[0] == 0 and not (is_last and judge.is_known(missing | kinds & ~held[0])):
                    judge.groups[at] = figure << STATE_BITS
                    others = allowed ^ choice if kinds & outline.different else allowed
                    self._add_listed(
                        outline,
                        taken,
                        index + 1,
                        others if alike > 1 else i64(_ANY),
                        at + 1,
                        tiles - slot.size,
                        budget - cost,
                        after_taking(stock, figure),
                    )
                allowed ^= choice
                choices ^= choice
