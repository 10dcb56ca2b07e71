"""Begins to fill an outline: gives each declared set a slot, then chooses the listed groups."""

from typing import Final, final

from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, bit, lowest_bit
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import Layers, lacking, size_of
from fansolve.kernel.situations import last_tile_fact
from fansolve.questions.nearest.layers import SET_BIT
from fansolve.questions.nearest.outlines import HandOutline
from fansolve.questions.nearest.supply import Stock, after_taking
from fansolve.questions.nearest.walk import Walk
from fansolve_models.groups import PAIR, STATE_BITS, STATE_MASK
from fansolve_models.tiles import HAND_SIZE


@final
class Placing:
    """`taken` is a mask of the slots that declared sets have."""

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
        if outline.reach[0] == ALL_KINDS or tiles - _held_among(supply.stock[0], outline.reach[0]) <= budget:
            self._add_declared(outline, 0, 0, tiles, budget)

    def _add_declared(self, outline: HandOutline, index: i64, taken: i64, tiles: i64, budget: i64) -> None:
        hand = self.supply.hand
        if index == hand.declared_count:
            self._add_listed(outline, taken, 0, 0, 0, tiles, budget, self.supply.stock)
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
        first: i64,
        at: i64,
        tiles: i64,
        budget: i64,
        stock: Stock,
    ) -> None:
        """Puts each figure of slot `index`, from the `first` on, in place `at`. `tiles` are unplaced."""
        while taken >> index & 1:
            index += 1
        if index >= outline.listed:
            self.walk.fill(outline, taken, at, budget, stock)
            return
        judge, slot = self.judge, outline.slots[index]
        if slot.figures[0] < PAIR and not self.walk.finish.allow(at, slot):
            return
        held, room = stock[0], stock[1]
        alike, choices = outline.alike[index], len(slot.figures)
        for number in range(first, choices):
            judge.spend(1)
            if choices > 1:
                reach = slot.reach[number] | outline.reach[index + alike]
                if tiles - _held_among(held, reach) > budget:
                    return
            figure = slot.figures[number]
            kinds, copies = FIGURE_MASK[figure], copies_in(figure)
            rest = budget
            for copy in range(1, copies + 1):
                rest -= size_of(lacking(held, kinds, copy))
            if rest >= 0 and not lacking(room, kinds, copies):
                judge.groups[at] = figure << STATE_BITS
                # A run's figures never go back, so that each choice of them is met once.
                following = number + i64(choices > 1 and kinds & outline.different != 0)
                self._add_listed(
                    outline,
                    taken,
                    index + 1,
                    following * i64(alike > 1),
                    at + 1,
                    tiles - slot.size,
                    rest,
                    after_taking(stock, figure),
                )


def _held_among(held: Layers, kinds: i64) -> i64:
    count = size_of(held[0] & kinds) + size_of(held[1] & kinds)
    return count + size_of(held[2] & kinds) + size_of(held[3] & kinds) if held[2] & kinds else count
