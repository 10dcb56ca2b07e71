"""A rule set's layouts, prepared for matching against a hand. A layout so prepared is a *frame*."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, ZERO, IntMap, bit, lowest_bit, zeros
from fansolve.kernel.counts import BLOCKS, RANK_SETS, RANKS, in_block, size_in_block
from fansolve.kernel.figures import FIGURE_MASK, counts_in
from fansolve.kernel.picks import OPENING_BITS, FramePick
from fansolve.rules.layouts import layouts_of
from fansolve_models.constraints import decomposition
from fansolve_models.constraints.instances import Instances
from fansolve_models.groups import KNITTED, KNITTED_PAIR, PAIR, SINGLE
from fansolve_models.vocabulary.shapes import (
    FIGURE_BITS,
    MAY_KONG,
    MAY_MELD,
    MUST_MELD,
    WINNING,
    Layout,
    Pick,
)

PER_WORD: Final = 62  # members of a set that is held as bits, so that no word is negative
_BY_DECLARED: Final = 2048  # past the rows of four blocks
_ROWS: Final = 2053  # with those for none to four declared sets


@final
class Frame:
    """One layout. `m`, `p`, `s` and `z` count the tiles of its fixed pieces, which come sets first."""

    def __init__(self, index: i64, shape: i64, is_form: bool, layout: Layout, picks: list[FramePick]) -> None:
        self.index: i64 = index
        self.shape: i64 = shape  # its place in `Instances.shapes`
        self.is_form: Final = is_form  # otherwise it is only something that a condition asks about
        self.adds_wins = is_form  # unless all its hands win in a plainer form too
        self.pieces: Final = vec[i64](layout.pieces)
        self.free_sets: i64 = layout.free_sets
        self.free_pairs: i64 = layout.free_pairs
        self.free_melded: Final = layout.free_melded
        self.is_plain: Final = layout == Layout((), 4, 1, True)  # any four sets and a pair
        self.picks: Final = picks
        self.has_picks: Final = bool(picks)
        self.seat: i64 = layout.seat
        self.prevailing: i64 = layout.prevailing
        self.m: i64 = 0
        self.p: i64 = 0
        self.s: i64 = 0
        self.z: i64 = 0
        self.kinds: i64 = 0  # of its fixed pieces
        self.knitted: i64 = 0  # the kinds in its 147, 258 and 369
        self.winning: i64 = 0  # the kinds that the winning tile may be, or 0 for any
        self.must_meld: i64 = 0  # a mask of pieces
        self.fixed_sets: i64 = 0
        # These count the fixed and the open groups alike.
        self.groups: i64 = self.free_sets + self.free_pairs
        self.sets: i64 = self.free_sets
        self.pairs: i64 = self.free_pairs
        self.declarable: i64 = self.free_sets
        self.melds = self.free_melded and self.free_sets > 0
        self.allowed: i64 = i64(ALL_KINDS) if self.groups else ZERO  # the kinds that it has a place for
        self.opening: i64 = 0  # of its picks, where no set is declared
        for at in range(i64(len(self.pieces))):
            self._add_piece(at)
        for at in range(i64(len(picks))):
            pick = picks[at]
            self._count(pick.figures[0] | pick.rights, pick.count)
            self.allowed |= pick.kinds
            self.opening |= pick.count << OPENING_BITS * at

    def _add_piece(self, at: i64) -> None:
        piece = self.pieces[at]
        figure = piece & FIGURE_BITS
        kinds = FIGURE_MASK[figure]
        self.m += counts_in(figure, 0)
        self.p += counts_in(figure, 1)
        self.s += counts_in(figure, 2)
        self.z += counts_in(figure, 3)
        self.kinds |= kinds
        self.allowed |= kinds
        self.knitted |= kinds if KNITTED <= figure < KNITTED_PAIR else ZERO
        self.winning |= kinds if piece & WINNING else ZERO
        self.must_meld |= bit(at) if piece & MUST_MELD else ZERO
        self.fixed_sets += i64(figure < PAIR)
        self._count(piece, 1)

    def _count(self, piece: i64, groups: i64) -> None:
        self.groups += groups
        self.sets += groups * i64(piece & FIGURE_BITS < PAIR)
        self.pairs += groups * i64(PAIR <= piece & FIGURE_BITS < SINGLE)
        self.declarable += groups * i64(piece & (MAY_MELD | MAY_KONG) != 0)
        self.melds = self.melds or piece & MAY_MELD != 0

    def most_ranks(self, block: i64) -> i64:
        """The most different ranks that it has places for in a block."""
        most = size_in_block(self.kinds, block) + 3 * self.free_sets + self.free_pairs
        for pick in self.picks:
            most += pick.count * max([size_in_block(FIGURE_MASK[figure], block) for figure in pick.figures])
        return most

    def ranks_lacking(self, block: i64, ranks: i64) -> i64:
        """A block with these ranks lacks at least this many, for the fixed pieces or for some one pick."""
        most = size_in_block(in_block(self.kinds, block) & ~ranks, 0)
        for pick in self.picks:
            fewest: i64 = RANKS
            for figure in pick.figures:
                fewest = min(fewest, size_in_block(in_block(FIGURE_MASK[figure], block) & ~ranks, 0))
                if fewest <= most:
                    break
            most = max(most, fewest)
        return most

    def covers(self, other: "Frame") -> bool:
        """Whether every hand of the other fits this one, which has nothing but free groups."""
        alike = self.sets == other.sets and self.pairs == other.pairs
        return alike and (self.melds or not other.melds)


@final
class ByRanks:
    """Finds, `PER_WORD` at a time, the frames that a hand's kinds and declared sets may suit.

    A row has a bit for each frame. There is one for each block and set of ranks held in it, and then one
    for each number of declared sets.
    """

    def __init__(self, frames: list[Frame], lacking: i64) -> None:
        """A block of the hand may be `lacking` this many of the ranks that a frame needs."""
        self.frames: Final = frames
        self.words: i64 = (len(frames) + PER_WORD - 1) // PER_WORD
        self.rows: Final = zeros(self.words * _ROWS)
        for at in range(i64(len(frames))):
            frame, first, mine = frames[at], at // PER_WORD * _ROWS, bit(at % PER_WORD)
            for declared in range(frame.declarable + 1):
                self.rows[first + _BY_DECLARED + declared] |= mine
            for block in range(i64(BLOCKS)):
                ranks = allowed = in_block(frame.allowed, block)
                widest = frame.most_ranks(block)
                while ranks >= 0:
                    if size_in_block(ranks, 0) <= widest and frame.ranks_lacking(block, ranks) <= lacking:
                        self.rows[first + block * RANK_SETS + ranks] |= mine
                    ranks = (ranks - 1) & allowed if ranks else i64(-1)  # the next lower subset

    def among(self, word: i64, kinds: i64, declared: i64) -> i64:
        """Those of `frames[word * PER_WORD :]`, as bits."""
        first = word * _ROWS
        return self.rows[first + _BY_DECLARED + declared] & by_blocks(self.rows, first, kinds)

    def lowest(self, word: i64, found: i64) -> Frame:
        return self.frames[word * PER_WORD + lowest_bit(found)]


def by_blocks(rows: vec[i64], first: i64, kinds: i64) -> i64:
    """The bits common to a row for each block, by the ranks held in it."""
    m, p = rows[first + in_block(kinds, 0)], rows[first + RANK_SETS + in_block(kinds, 1)]
    s, z = rows[first + 2 * RANK_SETS + in_block(kinds, 2)], rows[first + 3 * RANK_SETS + in_block(kinds, 3)]
    return m & p & s & z


@final
class Frames:
    """Frames with open groups are found by the ranks held in each block, and the others by their kinds."""

    def __init__(self, instances: Instances, live: bool) -> None:
        self.all: Final[list[Frame]] = []
        self.free: Final[list[Frame]] = []
        # By the kinds of a frame with nothing open, or those less one: the first link of a chain. A link
        # is the offset in `chains` of a frame's index, which the next link follows. 0 ends a chain.
        self.by_kinds: Final = IntMap()
        self.chains: vec[i64] = zeros(2)
        # By block and the ranks held there: a bit for each shape with such a chain. Shapes may share one.
        self.shapes_by_ranks: Final = zeros(BLOCKS * RANK_SETS)
        self.chained_sets: i64 = 0  # the most that any of those can declare
        forms = len(instances.rules.forms)
        picks: dict[Pick, FramePick] = {}
        for number, shape in enumerate(instances.shapes):
            for layout in decomposition.layouts(shape) if live else layouts_of(shape):
                for pick in layout.picks:
                    if pick not in picks:
                        picks[pick] = FramePick(len(picks), pick)
                own = [picks[pick] for pick in layout.picks]
                self._add(Frame(len(self.all), number, number < forms, layout, own))
        for plain in self.free:
            if plain.adds_wins and plain.kinds == 0:
                for frame in self.all:
                    frame.adds_wins = frame.adds_wins and (frame is plain or not plain.covers(frame))
        # The first frame, where it is any four sets and a pair, suits every hand and needs no sieve.
        self.plain: Final = self.all[0] if self.all and self.all[0].is_plain else None
        others = [frame for frame in self.all if frame is not self.plain]
        self.most_declared: i64 = max([0, *[int(frame.declarable) for frame in others]])  # in the others
        opened = [
            *[frame for frame in self.free if frame is not self.plain],
            *[frame for frame in others if frame.has_picks],
        ]
        self.for_wins: Final = ByRanks(opened, 0)
        self.for_waits: Final = ByRanks([frame for frame in opened if frame.adds_wins], 1)

    def first_link(self, kinds: i64, declared: i64) -> i64:
        """Small tables turn most hands away before the large one is touched."""
        may_fit = declared <= self.chained_sets and by_blocks(self.shapes_by_ranks, 0, kinds) != 0
        return self.by_kinds.get(kinds) if may_fit else ZERO

    def _add(self, frame: Frame) -> None:
        self.all.append(frame)
        if frame.free_sets or frame.free_pairs:
            self.free.append(frame)
        elif not frame.has_picks:
            self.chained_sets = max(self.chained_sets, frame.declarable)
            self._chain(frame.kinds, frame)
            rest = frame.kinds
            while rest:
                self._chain(frame.kinds ^ (rest & -rest), frame)
                rest &= rest - 1

    def _chain(self, kinds: i64, frame: Frame) -> None:
        self.chains = append(append(self.chains, frame.index), self.by_kinds.get(kinds))
        self.by_kinds.put(kinds, len(self.chains) - 2)
        for block in range(i64(BLOCKS)):
            self.shapes_by_ranks[block * RANK_SETS + in_block(kinds, block)] |= bit(frame.shape % PER_WORD)
