"""Every split of a hand, in every shape, and the waits of thirteen tiles."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from fansolve.kernel.bits import (
    ALL_KINDS,
    EIGHTS,
    ONES,
    ZERO,
    IntMap,
    bit,
    kinds_of,
    lowest_bit,
    one_of,
    zeros,
)
from fansolve.kernel.figures import counts_in
from fansolve.kernel.frames import Frame, Frames
from fansolve.kernel.suits import FIRST_SHIFT, HAS_PAIR, HONOURS, NUMBER_MASK, SuitSplits
from fansolve.kernel.tiles import Tiles
from fansolve_models.groups import CONCEALED_KONG, MELDED, PAIR, PUNG, STATE_BITS
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_KONG, MAY_MELD

# A split's record: its frame's index, then group codes. Sets come first, declared ones leading, then pairs.
FRAME: Final = 0
GROUPS: Final = 1
RECORD: Final = 15


@final
class Splitter:
    def __init__(self, frames: Frames, suits: SuitSplits) -> None:
        self.frames: Final = frames
        self.suits = suits
        self.records: vec[i64] = zeros(8 * RECORD)
        self.block_waits: Final = IntMap(2000)
        self.count: i64 = 0
        self.kinds: i64 = 0  # of the hand last split
        self.seat: i64 = 0
        self.prevailing: i64 = 0
        # What `_fits` leaves: the pieces that declared sets took, and the tiles for the free groups.
        self.taken: i64 = 0
        self.m: i64 = 0
        self.p: i64 = 0
        self.s: i64 = 0
        self.z: i64 = 0

    def split(self, tiles: Tiles) -> None:
        """Fills `records` for a full hand."""
        kinds = self.kinds = tiles.kinds()
        self.count = 0
        frames = self.frames
        open_kinds = frames.open_kinds
        for at in range(len(open_kinds)):
            if open_kinds[at] & ~kinds == 0:
                self._try(frames.open[at], tiles)
        link = frames.first_link(kinds)
        while link:
            self._try(frames.all[frames.chains[link]], tiles)
            link = frames.chains[link + 1]

    def waits(self, tiles: Tiles) -> i64:
        """The kinds that complete thirteen tiles in any winning form. A fifth copy counts."""
        kinds = tiles.kinds()
        frames = self.frames
        waits: i64 = 0
        open_kinds = frames.open_kinds
        for at in range(len(open_kinds)):
            missing = open_kinds[at] & ~kinds
            if missing & (missing - 1) == 0:
                waits |= self._frame_waits(frames.open[at], tiles, missing)
        link = frames.first_link(kinds)
        while link:
            frame = frames.all[frames.chains[link]]
            waits |= self._frame_waits(frame, tiles, frame.kinds & ~kinds)
            link = frames.chains[link + 1]
        return waits

    def standard_waits(self, m: i64, p: i64, s: i64, z: i64) -> i64:
        """The kinds that would turn these counts into sets and one pair."""
        return self.suits.waits(self.block_waits, m, p, s, z)

    def _frame_waits(self, frame: Frame, tiles: Tiles, missing: i64) -> i64:
        if not frame.is_form:
            return 0
        waits: i64 = 0
        if not missing and self._fits(frame, tiles, -1):
            if frame.free_sets:
                waits = self.standard_waits(self.m, self.p, self.s, self.z)
            else:
                odd = kinds_of(self.m & ONES, self.p & ONES, self.s & ONES, self.z & ONES)
                waits = ZERO if odd & (odd - 1) else odd
        else:
            # The tile must go into a fixed piece.
            tries = missing if missing else frame.kinds
            while tries:
                if self._fits(frame, tiles, lowest_bit(tries)) and self._is_complete(frame):
                    waits |= tries & -tries
                tries &= tries - 1
        return waits & (frame.winning if frame.winning else i64(ALL_KINDS))

    def _try(self, frame: Frame, tiles: Tiles) -> None:
        if (frame.winning and not frame.winning >> tiles.winning & 1) or not self._fits(frame, tiles, -1):
            return
        if frame.free_sets:
            self._record_sets(frame, tiles)
        elif self._is_complete(frame):
            at = self._record(frame, tiles) + frame.fixed_sets
            self._write_pairs(self._write_pairs(self._write_pairs(self._write_pairs(at, 0), 1), 2), 3)

    def admits(self, frame: Frame, tiles: Tiles) -> bool:
        """Whether the winds and the declared sets suit the frame.

        If so `m`, `p`, `s` and `z` count the loose tiles and the declared sets that are fixed pieces.
        """
        return self.admits_so_far(frame, tiles) and frame.must_meld & ~self.taken == 0

    def admits_so_far(self, frame: Frame, tiles: Tiles) -> bool:
        """The same, but a piece that has to be melded may be melded later."""
        if tiles.declared_count > frame.sets:
            return False
        self.m, self.p, self.s, self.z = tiles.m, tiles.p, tiles.s, tiles.z
        self.taken = 0
        if frame.kinds == 0 and frame.free_melded:
            return True
        if frame.seat not in (-1, self.seat) or frame.prevailing not in (-1, self.prevailing):
            return False
        return self._place_declared(frame, tiles)

    def _fits(self, frame: Frame, tiles: Tiles, extra: i64) -> bool:
        """Whether the hand, with one `extra` kind if that is not -1, holds the frame's fixed pieces."""
        if not self.admits(frame, tiles):
            return False
        if frame.kinds == 0:
            return True
        # A count that would go below zero borrows the eight that is set above it.
        m = (self.m + one_of(extra, 0) | EIGHTS) - frame.m
        p = (self.p + one_of(extra, 1) | EIGHTS) - frame.p
        s = (self.s + one_of(extra, 2) | EIGHTS) - frame.s
        z = (self.z + one_of(extra, 3) | EIGHTS) - frame.z
        self.m, self.p, self.s, self.z = m ^ EIGHTS, p ^ EIGHTS, s ^ EIGHTS, z ^ EIGHTS
        return m & p & s & z & EIGHTS == EIGHTS

    def _place_declared(self, frame: Frame, tiles: Tiles) -> bool:
        """Gives each declared set a fixed piece if one suits it, and otherwise a free set."""
        free = frame.free_sets
        for index in range(tiles.declared_count):
            code = tiles.declared_set(index)
            figure = code >> STATE_BITS
            wanted = (
                figure | (code & MELDED) * MAY_MELD | (code & CONCEALED_KONG) // CONCEALED_KONG * MAY_KONG
            )
            at: i64 = 0
            while at < frame.fixed_sets and (
                frame.pieces[at] & (wanted | FIGURE_BITS) != wanted or self.taken >> at & 1
            ):
                at += 1
            if at < frame.fixed_sets:
                self.taken |= bit(at)
                self.m += counts_in(figure, 0)
                self.p += counts_in(figure, 1)
                self.s += counts_in(figure, 2)
                self.z += counts_in(figure, 3)
            elif free == 0 or (code & MELDED and not frame.free_melded):
                return False
            else:
                free -= 1
        return True

    def _is_complete(self, frame: Frame) -> bool:
        if frame.free_sets == 0:
            return (self.m | self.p | self.s | self.z) & ONES == 0
        suits = self.suits
        return _combine(
            suits.entry(self.m), suits.entry(self.p), suits.entry(self.s), suits.entry(self.z | HONOURS)
        )

    def _record_sets(self, frame: Frame, tiles: Tiles) -> None:
        """The product of the blocks' splits."""
        suits = self.suits
        a, b, c, d = (
            suits.entry(self.m),
            suits.entry(self.p),
            suits.entry(self.s),
            suits.entry(self.z | HONOURS),
        )
        if not _combine(a, b, c, d):
            return
        placed = tiles.declared_count + frame.fixed_sets - _bits_in(self.taken)
        splits = suits.splits
        for i in range(a & NUMBER_MASK):
            for j in range(b & NUMBER_MASK):
                for k in range(c & NUMBER_MASK):
                    start = self._record(frame, tiles)
                    records, at, pair_at = self.records, start + placed, start + frame.sets
                    at = _write_block(records, at, pair_at, splits[(a >> FIRST_SHIFT) + i], 0)
                    at = _write_block(records, at, pair_at, splits[(b >> FIRST_SHIFT) + j], 1)
                    at = _write_block(records, at, pair_at, splits[(c >> FIRST_SHIFT) + k], 2)
                    _write_block(records, at, pair_at, splits[d >> FIRST_SHIFT], 0)

    def _record(self, frame: Frame, tiles: Tiles) -> i64:
        """Starts a record with all but its free loose groups. Gives the place of its first group."""
        start = self.count * RECORD
        if start == len(self.records):
            self.records = extend(self.records, zeros(start))
        self.count += 1
        free = frame.free_sets + frame.free_pairs
        self.records[start + FRAME] = frame.index
        start += GROUPS
        at = start
        for index in range(tiles.declared_count):
            self.records[at] = tiles.declared_set(index)
            at += 1
        for index in range(len(frame.pieces)):
            code = (frame.pieces[index] & FIGURE_BITS) << STATE_BITS
            if index >= frame.fixed_sets:
                self.records[start + free + index] = code
            elif not self.taken >> index & 1:
                self.records[at] = code
                at += 1
        return start

    def _write_pairs(self, at: i64, block: i64) -> i64:
        counts = self.m if block == 0 else self.p if block == 1 else self.s if block == 2 else self.z
        while counts:
            rank = lowest_bit(counts) >> 2
            counts -= 2 * bit(4 * rank)
            self.records[at] = (PAIR + 9 * block + rank) << STATE_BITS
            at += 1
        return at


def _write_block(records: vec[i64], at: i64, pair_at: i64, split: i64, block: i64) -> i64:
    while split:
        figure = (split & 255) - 1
        split >>= 8
        # The sign bit as a mask, because branches on a figure's sort cannot be predicted.
        is_chow, is_set = (figure - PUNG) >> 63, (figure - PAIR) >> 63
        records[at & is_set | pair_at & ~is_set] = (figure + block * (9 + 2 * is_chow)) << STATE_BITS
        at -= is_set
    return at


def _combine(a: i64, b: i64, c: i64, d: i64) -> bool:
    """Whether four blocks' entries all have splits, with at most one pair among them."""
    pairs = (a & HAS_PAIR) + (b & HAS_PAIR) + (c & HAS_PAIR) + (d & HAS_PAIR)
    return a != 0 and b != 0 and c != 0 and d != 0 and pairs <= HAS_PAIR


def _bits_in(pieces: i64) -> i64:
    return (pieces & 1) + (pieces >> 1 & 1) + (pieces >> 2 & 1) + (pieces >> 3 & 1)
