"""Every split of a hand, in every shape, and the waits of thirteen tiles."""

from typing import Final, final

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
from fansolve.kernel.counts import RANKS, lowest_rank, one_at, total
from fansolve.kernel.figures import counts_in
from fansolve.kernel.frames import Frame, Frames
from fansolve.kernel.layers import layers_of
from fansolve.kernel.picks import OPENING_BITS, Picker, Rest, left_in
from fansolve.kernel.shanten_picks import PickDraws
from fansolve.kernel.splits import NO_SETS, Splits
from fansolve.kernel.suits import HAS_PAIR, NUMBER_MASK, SuitSplits, joined
from fansolve.kernel.tiles import Tiles
from fansolve_models.groups import CONCEALED_KONG, MELDED, NO_GROUP, PAIR, STATE_BITS
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_KONG, MAY_MELD

_NO_TILE: Final = -1
_MOST_OPENINGS: Final = 6  # two declared sets among four picks


@final
class Splitter:
    def __init__(self, frames: Frames, suits: SuitSplits) -> None:
        self.frames: Final = frames
        self.suits = suits
        self.splits: Final = Splits()
        self.picker: Final = Picker()
        self.pick_draws: Final = PickDraws()
        self.block_waits: Final = IntMap(2000)
        self.kinds: i64 = 0  # of the hand last split
        self.winning_matters = False  # whether it may fit a frame that names its winning tile
        self.seat: i64 = 0
        self.prevailing: i64 = 0
        # What `_fits` leaves: the pieces that declared sets took, an opening for each way in which the other
        # declared sets can go to the picks, and the tiles for the open groups.
        self.taken: i64 = 0
        self.openings: Final = zeros(_MOST_OPENINGS)
        self.opening_count: i64 = 0
        self.m: i64 = 0
        self.p: i64 = 0
        self.s: i64 = 0
        self.z: i64 = 0

    def split(self, tiles: Tiles) -> None:
        """Fills `splits` for a full hand."""
        frames, plain = self.frames, self.frames.plain
        self.splits.end, self.winning_matters = 0, False
        if plain is not None:
            self._record_sets(plain, tiles, tiles.m, tiles.p, tiles.s, tiles.z)
        self.kinds = tiles.kinds()
        if tiles.declared_count <= frames.most_declared:
            self._try_others(frames, tiles, self.kinds)

    def _try_others(self, frames: Frames, tiles: Tiles, kinds: i64) -> None:
        opened = frames.for_wins
        for word in range(opened.words):
            found = opened.among(word, kinds, tiles.declared_count)
            while found:
                self._try(opened.lowest(word, found), tiles)
                found &= found - 1
        link = frames.first_link(kinds, tiles.declared_count)
        while link:
            self._try(frames.all[frames.chains[link]], tiles)
            link = frames.chains[link + 1]

    def waits(self, tiles: Tiles) -> i64:
        """The kinds that complete thirteen tiles in any winning form. A fifth copy counts."""
        waits = ZERO if self.frames.plain is None else self.standard_waits(tiles.m, tiles.p, tiles.s, tiles.z)
        if tiles.declared_count <= self.frames.most_declared:
            waits |= self._other_waits(self.frames, tiles, tiles.kinds())
        return waits

    def _other_waits(self, frames: Frames, tiles: Tiles, kinds: i64) -> i64:
        waits: i64 = 0
        opened = frames.for_waits
        for word in range(opened.words):
            found = opened.among(word, kinds, tiles.declared_count)
            while found:
                frame = opened.lowest(word, found)
                found &= found - 1
                missing = frame.kinds & ~kinds
                if missing & (missing - 1) == 0:
                    waits |= self._frame_waits(frame, tiles, missing)
        link = frames.first_link(kinds, tiles.declared_count)
        while link:
            frame = frames.all[frames.chains[link]]
            waits |= self._frame_waits(frame, tiles, frame.kinds & ~kinds)
            link = frames.chains[link + 1]
        return waits

    def standard_waits(self, m: i64, p: i64, s: i64, z: i64) -> i64:
        """The kinds that would turn these counts into sets and one pair."""
        return self.suits.waits(self.block_waits, m, p, s, z)

    def rest(self, frame: Frame, opening: i64) -> Rest:
        """What is left of the frame's picks, by a place in `openings`."""
        return self.picker.rest(frame.index, frame.picks, self.openings[opening])

    def _frame_waits(self, frame: Frame, tiles: Tiles, missing: i64) -> i64:
        """`missing` is a mask of the kinds in its fixed pieces that the hand does not hold."""
        if not frame.adds_wins:
            return 0
        waits: i64 = 0
        if not missing and self._fits(frame, tiles, _NO_TILE):
            if frame.free_sets:
                waits = self.standard_waits(self.m, self.p, self.s, self.z)
            elif frame.has_picks:
                waits = self._pick_waits(frame)
            else:
                odd = kinds_of(self.m & ONES, self.p & ONES, self.s & ONES, self.z & ONES)
                waits = ZERO if odd & (odd - 1) else odd  # only pairs are left, and just one may be short
        else:
            # The tile must go into a fixed piece.
            tries = missing if missing else frame.kinds
            while tries:
                if self._fits(frame, tiles, lowest_bit(tries)) and self._is_complete(frame):
                    waits |= tries & -tries
                tries &= tries - 1
        return waits & (frame.winning if frame.winning else i64(ALL_KINDS))

    def _pick_waits(self, frame: Frame) -> i64:
        waits: i64 = 0
        every: i64 = ALL_KINDS
        for opening in range(self.opening_count):
            rest = self.rest(frame, opening)
            if self._has_widths(rest):
                held = layers_of(self.m, self.p, self.s, self.z)
                draws, kinds = self.pick_draws.fewest(rest, held, (every, every, every, every), 1)
                waits |= kinds if draws == 1 else ZERO
        return waits

    def _try(self, frame: Frame, tiles: Tiles) -> None:
        if not self._fits(frame, tiles, _NO_TILE):
            return
        if frame.winning:
            self.winning_matters = True
            if not frame.winning >> tiles.winning & 1:
                return
        if frame.free_sets:
            self._record_sets(frame, tiles, self.m, self.p, self.s, self.z)
        elif frame.has_picks:
            self._record_picks(frame, tiles)
        elif self._is_complete(frame):
            self._record(frame, tiles, NO_SETS)
            self._put_pairs(frame, self.m, 0)
            self._put_pairs(frame, self.p, 1)
            self._put_pairs(frame, self.s, 2)
            self._put_pairs(frame, self.z, 3)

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
        """Whether the hand, with one `extra` kind or `_NO_TILE`, holds the frame's fixed pieces."""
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
        """Gives each declared set a fixed piece if one suits it, and otherwise an open one."""
        free = frame.free_sets
        for_picks: i64 = 0
        for index in range(tiles.declared_count):
            code = tiles.declared_set(index)
            figure = code >> STATE_BITS
            wanted = figure | _rights_for(code)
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
            elif frame.has_picks:
                for_picks |= bit(index)
            elif free == 0 or (code & MELDED and not frame.free_melded):
                return False
            else:
                free -= 1
        if not frame.has_picks:
            return True
        self.opening_count = 0
        self._place_in_picks(frame, tiles, for_picks, frame.opening)
        return self.opening_count > 0

    def _place_in_picks(self, frame: Frame, tiles: Tiles, declared: i64, opening: i64) -> None:
        """Adds each new opening that is left once a mask of declared sets have been given to picks."""
        if declared == 0:
            for at in range(self.opening_count):
                if self.openings[at] == opening:
                    return
            self.openings[self.opening_count] = opening
            self.opening_count += 1
            return
        code = tiles.declared_set(lowest_bit(declared))
        for at in range(i64(len(frame.picks))):
            pick = frame.picks[at]
            if (
                left_in(opening, at)
                and _rights_for(code) & ~pick.rights == 0
                and pick.has(code >> STATE_BITS)
            ):
                self._place_in_picks(
                    frame, tiles, declared & (declared - 1), opening - bit(OPENING_BITS * at)
                )

    def _has_widths(self, rest: Rest) -> bool:
        """A quick test: whether no block has more tiles than places."""
        widths = rest.widths
        return (
            total(self.m) <= widths[0]
            and total(self.p) <= widths[1]
            and total(self.s) <= widths[2]
            and total(self.z) <= widths[3]
        )

    def _fill_picks(self, frame: Frame) -> i64:
        """Leaves the ways in the picker, and says how many there are."""
        self.picker.count = 0
        for opening in range(self.opening_count):
            rest = self.rest(frame, opening)
            if self._has_widths(rest):
                self.picker.fill(rest, layers_of(self.m, self.p, self.s, self.z))
        return self.picker.count

    def _record_picks(self, frame: Frame, tiles: Tiles) -> None:
        picker = self.picker
        for filling in range(self._fill_picks(frame)):
            self._record(frame, tiles, NO_SETS)
            for index in range(picker.groups):
                self.splits.put(picker.fillings[filling * HAND_SIZE + index], frame.pairs)

    def _is_complete(self, frame: Frame) -> bool:
        if frame.has_picks:
            return self._fill_picks(frame) > 0
        if frame.free_sets == 0:
            return (self.m | self.p | self.s | self.z) & ONES == 0
        a, b, c, d = self.suits.entries(self.m, self.p, self.s, self.z)
        return _fit_together(a, b, c, d)

    def _record_sets(self, frame: Frame, tiles: Tiles, m: i64, p: i64, s: i64, z: i64) -> None:
        """The product of the blocks' splits."""
        suits = self.suits
        a, b, c, d = suits.entries(m, p, s, z)
        if not _fit_together(a, b, c, d):
            return
        for i in range(a & NUMBER_MASK):
            for j in range(b & NUMBER_MASK):
                for k in range(c & NUMBER_MASK):
                    sets, pair = joined(
                        suits.split(a, i), suits.split(b, j), suits.split(c, k), suits.split(d, 0)
                    )
                    if frame.is_plain:
                        self.splits.add(frame.index, frame.shape, tiles, sets, pair)
                    else:
                        self._record(frame, tiles, sets)
                        if pair:
                            self.splits.put(pair >> STATE_BITS, frame.pairs)

    def _record(self, frame: Frame, tiles: Tiles, free_sets: i64) -> None:
        """Starts a split with these, the declared sets and the fixed pieces."""
        self.splits.add(frame.index, frame.shape, tiles, free_sets, NO_GROUP)
        for index in range(i64(len(frame.pieces))):
            if not self.taken >> index & 1:
                self.splits.put(frame.pieces[index] & FIGURE_BITS, frame.pairs)

    def _put_pairs(self, frame: Frame, counts: i64, block: i64) -> None:
        while counts:
            rank = lowest_rank(counts)
            counts -= 2 * one_at(rank)
            self.splits.put(PAIR + RANKS * block + rank, frame.pairs)


def _rights_for(code: i64) -> i64:
    """Those that a piece or a pick must have to be this declared set."""
    return MAY_MELD * i64(code & MELDED != 0) | MAY_KONG * i64(code & CONCEALED_KONG != 0)


def _fit_together(a: i64, b: i64, c: i64, d: i64) -> bool:
    """Whether four blocks' entries all have splits, with at most one pair among them."""
    pairs = (a & HAS_PAIR) + (b & HAS_PAIR) + (c & HAS_PAIR) + (d & HAS_PAIR)
    return a != 0 and b != 0 and c != 0 and d != 0 and pairs <= HAS_PAIR
