"""A rule set's frames gathered into families of similar ones, so that distant families can be passed over."""

from math import comb
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import ONES, zeros
from fansolve.kernel.counts import BLOCKS, RANKS, Counts, count_at, excess, one_at, total
from fansolve.kernel.frames import Frame, Frames
from fansolve_models.tiles import COPIES, HAND_SIZE

# A node is the most of each kind that any frame below it has a place for, block by block, and then these.
FREE: Final = 4  # the tiles in its free groups, which may be of any kind
FRAME: Final = 5  # or -1 for a family
NEXT: Final = 6  # the offset of the next node that is not below it
CORE: Final = 7  # for a *choice*, the offset in `cores` of the tiles that all its frames have. Otherwise 0
NODE: Final = 8

# By depth, the most tiles that the frames of a family may span. The first depth only keeps suits apart.
_SPANS: Final = (136, 16, 15)
_RECENT: Final = 12  # layouts come sorted, so a frame's family is among the latest
_SIFTED_SPAN: Final = 20  # a wider family lets most hands through, so its members are sifted instead


@final
class _Family:
    def __init__(self, frame: Frame) -> None:
        self.frames: Final = [frame]
        self.m: i64 = _places(frame, frame.m, 0)
        self.p: i64 = _places(frame, frame.p, 1)
        self.s: i64 = _places(frame, frame.s, 2)
        self.z: i64 = _places(frame, frame.z, 3)
        self.span: i64 = HAND_SIZE

    def adopts(self, frame: Frame, most: i64) -> bool:
        """For frames with nothing open."""
        m, p = excess(frame.m, self.m), excess(frame.p, self.p)
        s, z = excess(frame.s, self.s), excess(frame.z, self.z)
        span = self.span + total(m + p + s + z)
        if span > most or _suits(frame) != _suits(self.frames[0]):
            return False
        self.frames.append(frame)
        self.m, self.p, self.s, self.z, self.span = self.m + m, self.p + p, self.s + s, self.z + z, span
        return True

    def core(self) -> Counts:
        """The tiles that all its frames have."""
        m, p, s, z = self.m, self.p, self.s, self.z
        for frame in self.frames:
            m, p = m - excess(m, frame.m), p - excess(p, frame.p)
            s, z = s - excess(s, frame.s), z - excess(z, frame.z)
        return m, p, s, z

    def is_choice(self) -> bool:
        """Whether its frames are the core with every choice of some different tiles, and ask nothing else."""
        if len(self.frames) == 1:
            return False
        m, p, s, z = self.core()
        shared, frames = total(m + p + s + z), self.frames
        return (
            ((self.m - m) | (self.p - p) | (self.s - s) | (self.z - z)) & ~ONES == 0
            and {(each.winning, each.must_meld, each.seat, each.prevailing) for each in frames}
            == {(0, 0, -1, -1)}
            and len({(each.m, each.p, each.s, each.z) for each in frames})
            == comb(self.span - shared, HAND_SIZE - shared)
        )


@final
class Families:
    """The nodes of form number `n` lie from `starts[n]` to `starts[n + 1]`, each before those below it."""

    def __init__(self, frames: Frames, forms: int) -> None:
        self.nodes: vec[i64] = vec[i64]()
        self.cores: vec[i64] = zeros(BLOCKS)
        self.starts: vec[i64] = vec[i64]([0])
        self.declarable: vec[i64] = vec[i64]()  # by form: the most sets that can be declared
        # Narrow nodes that between them have every frame which adds wins, each with its frames.
        self.narrow: Final[list[tuple[int, list[Frame]]]] = []
        by_form: list[list[Frame]] = [[] for _ in range(forms)]
        for frame in frames.all:
            if frame.shape < forms:
                by_form[frame.shape].append(frame)
        for own in by_form:
            for frame in own:
                if free_tiles(frame) or frame.has_picks:
                    self._add(_Family(frame), 0, False)
            self._gather([frame for frame in own if not (free_tiles(frame) or frame.has_picks)], 0, False)
            self.starts = append(self.starts, len(self.nodes))
            self.declarable = append(self.declarable, max([int(frame.declarable) for frame in own]))

    def core(self, at: i64) -> Counts:
        return self.cores[at], self.cores[at + 1], self.cores[at + 2], self.cores[at + 3]

    def _gather(self, frames: list[Frame], depth: int, listed: bool) -> None:
        families: list[_Family] = []
        most: i64 = _SPANS[depth] if depth < len(_SPANS) else 0
        for frame in frames:
            at = len(families) - 1
            oldest = max(len(families) - _RECENT, 0)
            while at >= oldest and not families[at].adopts(frame, most):
                at -= 1
            if at < oldest:
                families.append(_Family(frame))
        for family in families:
            self._add(family, depth, listed)

    def _add(self, family: _Family, depth: int, listed: bool) -> None:
        """`listed` says that a family above it is among the `narrow` ones."""
        start, first, alone = len(self.nodes), family.frames[0], len(family.frames) == 1
        nodes = append(append(append(append(self.nodes, family.m), family.p), family.s), family.z)
        nodes = append(append(nodes, free_tiles(first)), first.index if alone else -1)
        self.nodes = append(append(nodes, 0), 0)
        if family.is_choice():
            m, p, s, z = family.core()
            self.nodes[start + CORE] = len(self.cores)
            self.cores = append(append(append(append(self.cores, m), p), s), z)
        is_narrow = listed or family.span <= _SIFTED_SPAN or self.nodes[start + CORE] != 0
        if is_narrow and not listed and [frame for frame in family.frames if frame.adds_wins]:
            self.narrow.append((start, family.frames))
        if not alone:
            self._gather(family.frames, depth + 1, is_narrow)
        self.nodes[start + NEXT] = len(self.nodes)


def _places(frame: Frame, fixed: i64, block: i64) -> i64:
    """The most of each kind that the frame's fixed pieces and its picks can hold in a block."""
    if not frame.has_picks:
        return fixed
    places: i64 = 0
    for rank in range(i64(RANKS)):
        copies = count_at(fixed, rank)
        for pick in frame.picks:
            if pick.kinds >> block * RANKS + rank & 1:
                copies += pick.copies if pick.different else pick.copies * pick.count
        places += min(copies, i64(COPIES)) * one_at(rank)
    return places


def _suits(frame: Frame) -> i64:
    return (1 if frame.m else 0) | (2 if frame.p else 0) | (4 if frame.s else 0)


def free_tiles(frame: Frame) -> i64:
    return 3 * frame.free_sets + 2 * frame.free_pairs
