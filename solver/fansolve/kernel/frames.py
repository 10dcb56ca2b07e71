"""A rule set's layouts, prepared for matching against a hand."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel import store
from fansolve.kernel.bits import ZERO, IntMap, bit, zeros
from fansolve.kernel.figures import FIGURE_MASK, counts_in
from fansolve_models.constraints import decomposition
from fansolve_models.constraints.instances import Instances
from fansolve_models.groups import KNITTED, PAIR, SINGLE
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MUST_MELD, WINNING, Layout

_END: Final = 0


@final
class Frame:
    """One layout. `m`, `p`, `s` and `z` count the tiles of its fixed pieces, which come sets first."""

    def __init__(self, index: i64, shape: i64, is_form: bool, layout: Layout) -> None:
        self.index: i64 = index
        self.shape: i64 = shape  # its place in `Instances.shapes`
        self.is_form: Final = is_form  # otherwise it is only something that a condition asks about
        self.pieces: Final = vec[i64](layout.pieces)
        self.free_sets: i64 = layout.free_sets
        self.free_pairs: i64 = layout.free_pairs
        self.free_melded: Final = layout.free_melded
        self.seat: i64 = layout.seat
        self.prevailing: i64 = layout.prevailing
        self.m: i64 = 0
        self.p: i64 = 0
        self.s: i64 = 0
        self.z: i64 = 0
        self.kinds: i64 = 0
        self.knitted: i64 = 0  # the kinds in its knitted triples
        self.winning: i64 = 0  # the kinds that the winning tile may be, or 0 for any
        self.must_meld: i64 = 0  # a mask of pieces
        self.fixed_sets: i64 = 0
        self.pairs: i64 = self.free_pairs
        for at in range(len(self.pieces)):
            piece = self.pieces[at]
            figure = piece & FIGURE_BITS
            self.m += counts_in(figure, 0)
            self.p += counts_in(figure, 1)
            self.s += counts_in(figure, 2)
            self.z += counts_in(figure, 3)
            self.kinds |= FIGURE_MASK[figure]
            self.knitted |= FIGURE_MASK[figure] if figure >= KNITTED else ZERO
            self.winning |= FIGURE_MASK[figure] if piece & WINNING else ZERO
            self.must_meld |= (piece & MUST_MELD) // MUST_MELD << at
            self.fixed_sets += int(figure < PAIR)
            self.pairs += int(PAIR <= figure < SINGLE)
        self.sets: i64 = self.fixed_sets + self.free_sets
        self.groups: i64 = len(self.pieces) + self.free_sets + self.free_pairs


@final
class Frames:
    """Open frames have free groups and are tried one by one. Closed ones are found by their kinds."""

    def __init__(self, instances: Instances, live: bool) -> None:
        self.all: Final[list[Frame]] = []
        self.open: Final[list[Frame]] = []
        # By a closed frame's kinds, or those less one: the start of a chain of (frame, next) in `chains`.
        self.by_kinds: Final = IntMap()
        self.chains: vec[i64] = vec[i64]([0, _END])
        # By block and the ranks held there: a bit, modulo 62, for each shape with such a chain.
        self.shapes_by_ranks: Final = zeros(4 * 512)
        forms = len(instances.rules.forms)
        for number, shape in enumerate(instances.shapes):
            for layout in decomposition.layouts(shape) if live else store.layouts(shape):
                self._add(Frame(len(self.all), number, number < forms, layout))
        self.open_kinds: Final = vec[i64]([frame.kinds for frame in self.open])

    def first_link(self, kinds: i64) -> i64:
        """Small tables turn most hands away before the large one is touched."""
        by_ranks = self.shapes_by_ranks
        shapes = by_ranks[kinds & 511] & by_ranks[512 + (kinds >> 9 & 511)]
        shapes &= by_ranks[1024 + (kinds >> 18 & 511)] & by_ranks[1536 + (kinds >> 27)]
        return self.by_kinds.get(kinds) if shapes else ZERO

    def _add(self, frame: Frame) -> None:
        self.all.append(frame)
        if frame.free_sets or frame.free_pairs:
            self.open.append(frame)
            return
        self._chain(frame.kinds, frame)
        rest = frame.kinds
        while rest:
            self._chain(frame.kinds ^ (rest & -rest), frame)
            rest &= rest - 1

    def _chain(self, kinds: i64, frame: Frame) -> None:
        self.chains = append(append(self.chains, frame.index), self.by_kinds.get(kinds))
        self.by_kinds.put(kinds, len(self.chains) - 2)
        for block in range(i64(4)):
            self.shapes_by_ranks[512 * block + (kinds >> 9 * block & 511)] |= bit(frame.shape % 62)
