"""Bounds the tiles of a hand that each narrow node can keep, for `PER_WORD` nodes at once.

A row has a bit for each node. The tiles that its fixed pieces have a place for are added up in four words,
one for each binary digit. What its open groups can keep is worked out once for all that have the same.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, bit, lowest_bit, zeros
from fansolve.kernel.counts import BLOCKS, RANKS, count_at
from fansolve.kernel.frames import PER_WORD, Frame
from fansolve.kernel.layers import Layers, sizes_of
from fansolve.kernel.picks import Picker, Rest
from fansolve.kernel.shanten_frames import Families, free_tiles
from fansolve_models.tiles import HAND_SIZE, KINDS

# A word has rows for the nodes that have a place for each copy of each kind, and then for those that allow
# each seat wind, each prevailing wind and each number of declared sets.
_SEAT: Final = 136
_PREVAILING: Final = 140
_DECLARED: Final = 144
_ROWS: Final = 149
_DIGITS: Final = 4
_PLACED: Final = 5  # the digits, and the nodes that suit the winds and the declared sets


@final
class Lot:
    """Nodes of one word with the same open groups: `rest` if those are picks."""

    def __init__(self, word: i64, rest: Rest | None, size: i64) -> None:
        self.word: i64 = word
        self.rest: Final = rest
        self.size: i64 = size  # of the open groups, in tiles
        self.nodes: i64 = 0


@final
class Sieve:
    """`start` takes a hand, and then `keeping` is asked of each of the `lots`."""

    def __init__(self, families: Families, picker: Picker) -> None:
        self.lots: Final[list[Lot]] = []
        self.nodes: vec[i64] = vec[i64]()
        self.words: i64 = (len(families.narrow) + PER_WORD - 1) // PER_WORD
        self.rows: Final = zeros(self.words * _ROWS)
        self.placed: Final = zeros(self.words * _PLACED)
        self.tile_rows: Final = zeros(HAND_SIZE)
        self.sizes: tuple[i64, i64] = ZERO, ZERO
        alike: dict[tuple[int, Rest | None], list[tuple[int, list[Frame]]]] = {}
        for node, frames in families.narrow:
            first = frames[0]
            rest = picker.rest(first.index, first.picks, first.opening) if first.has_picks else None
            size = int(free_tiles(first) if rest is None else rest.size)
            alike.setdefault((size, rest), []).append((node, frames))
        for size, rest in sorted(alike, key=_promise):
            for number, (node, frames) in enumerate(alike[size, rest]):
                if number == 0 or len(self.nodes) % PER_WORD == 0:
                    self.lots.append(Lot(len(self.nodes) // PER_WORD, rest, size))
                self._add(families, node, frames)

    def _add(self, families: Families, node: i64, frames: list[Frame]) -> None:
        lot, mine, first = self.lots[-1], bit(len(self.nodes) % PER_WORD), frames[0]
        self.nodes = append(self.nodes, node)
        lot.nodes |= mine
        start = lot.word * _ROWS
        for frame in frames:
            for sets in range(frame.declarable + 1):
                self.rows[start + _DECLARED + sets] |= mine
            for wind in range(i64(4)):
                self.rows[start + _SEAT + wind] |= mine if frame.seat in (-1, wind) else ZERO
                self.rows[start + _PREVAILING + wind] |= mine if frame.prevailing in (-1, wind) else ZERO
        fixed = vec[i64]([first.m, first.p, first.s, first.z])
        places = fixed if lot.size else families.nodes[node : node + BLOCKS]
        for kind in range(i64(KINDS)):
            for copy in range(count_at(places[kind // RANKS], kind % RANKS)):
                self.rows[start + copy * KINDS + kind] |= mine

    def start(self, held: Layers, declared: i64, seat: i64, prevailing: i64) -> None:
        self.sizes = sizes_of(held)
        tile_rows, rows, placed = self.tile_rows, self.rows, self.placed
        size = first = ZERO
        while held[0]:
            kinds = held[0]
            while kinds:
                tile_rows[size] = first + lowest_bit(kinds)
                size += 1
                kinds &= kinds - 1
            held, first = (held[1], held[2], held[3], ZERO), first + KINDS
        for word in range(self.words):
            first = word * _ROWS
            ones = twos = fours = eights = ZERO
            for at in range(size):
                carry = rows[first + tile_rows[at]]
                ones, carry = ones ^ carry, ones & carry
                twos, carry = twos ^ carry, twos & carry
                fours, eights = fours ^ carry, eights | fours & carry
            at = word * _PLACED
            placed[at], placed[at + 1], placed[at + 2], placed[at + 3] = ones, twos, fours, eights
            winds = rows[first + _SEAT + seat] & rows[first + _PREVAILING + prevailing]
            placed[at + _DIGITS] = winds & rows[first + _DECLARED + declared]

    def keeping(self, lot: Lot, needed: i64) -> i64:
        """Those of a lot's nodes that suit the hand, and may keep `needed` of its tiles."""
        rest, placed, first = lot.rest, self.placed, lot.word * _PLACED
        needed -= lot.size - (ZERO if rest is None else rest.least_draws(self.sizes))
        if needed > HAND_SIZE - lot.size:
            return 0
        needed = max(needed, ZERO)
        enough: i64 = -1
        for digit in range(i64(_DIGITS)):  # from the lowest up, so that a higher one overrules
            own, is_clear = placed[first + digit], (needed >> digit & 1) - 1
            enough = enough & own | (enough | own) & is_clear
        return enough & lot.nodes & placed[first + _DIGITS]

    def lowest(self, lot: Lot, found: i64) -> i64:
        return self.nodes[lot.word * PER_WORD + lowest_bit(found)]


def _promise(opened: tuple[int, Rest | None]) -> tuple[int, ...]:
    """The more is open, the nearer a hand tends to be, which leaves less to try of the others."""
    size, rest = opened
    return (-size,) if rest is None or rest.is_regular else (-size, -rest.spread, len(rest.picks))
