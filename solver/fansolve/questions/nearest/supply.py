"""The tiles that a player holds, and those that can still be got."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, bit
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import Layers, lacking, layers_of, less
from fansolve.kernel.tiles import Tiles
from fansolve.questions.seen import NOTHING_SEEN
from fansolve_models.groups import STATE_BITS
from fansolve_models.tiles import KINDS

# Of a hand being built: the loose tiles not yet *held* in a group, the *room*, which is the copies that
# it may still use, and the kinds of which it is *missing* a tile so far.
Stock = tuple[Layers, Layers, i64]


def after_taking(stock: Stock, figure: i64) -> Stock:
    held, room, missing = stock
    kinds, copies = FIGURE_MASK[figure], copies_in(figure)
    return less(held, kinds, copies), less(room, kinds, copies), missing | lacking(held, kinds, copies)


@final
class Supply:
    def __init__(self) -> None:
        self.hand = Tiles()
        self.seen: vec[i64] = NOTHING_SEEN
        nothing = layers_of(0, 0, 0, 0)
        self.stock: Stock = (nothing, nothing, i64(0))  # before any undeclared group
        # Masks of kinds.
        self.live: i64 = 0  # with a copy left
        self.may_be_four: i64 = 0
        self.may_be_last: i64 = 0

    def start(self, hand: Tiles, seen: vec[i64], claims: bool) -> None:
        self.hand, self.seen = hand, seen
        held = layers_of(hand.m, hand.p, hand.s, hand.z)
        every: i64 = ALL_KINDS
        room = less((every, every, every, every), hand.kongs, 1)
        for index in range(hand.declared_count):
            figure = hand.declared_set(index) >> STATE_BITS
            room = less(room, FIGURE_MASK[figure], copies_in(figure))
        self.may_be_four = every & ~hand.kongs
        if seen is not NOTHING_SEEN:
            for kind in range(i64(KINDS)):
                for _copy in range(seen[kind]):
                    room = less(room, bit(kind), 1)
                    self.may_be_four &= ~bit(kind)
        self.stock = (held, room, i64(0))
        self.live = room[0] & ~held[0] | room[1] & ~held[1] | room[2] & ~held[2] | room[3] & ~held[3]
        # Last Tile needs the other copies in view, and a claim may put them there.
        self.may_be_last = self.live if claims else self.live & ~room[1]
