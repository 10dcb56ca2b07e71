"""A rule set's frames gathered into families of similar ones, so that distant families can be passed over."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.frames import Frame, Frames
from fansolve.kernel.shanten_sets import excess, total
from fansolve_models.vocabulary.shapes import MAY_KONG, MAY_MELD

# A node is the most of each kind that any frame below it fixes, block by block, and then these cells.
FREE: Final = 4  # the tiles in its free groups
FRAME: Final = 5  # or -1 for a family
NEXT: Final = 6  # the offset of the next node that is not below it
NODE: Final = 7

# By depth, the most tiles that the frames of a family may span. The first depth only keeps suits apart.
_SPANS: Final = (136, 16, 15)
_RECENT: Final = 12  # layouts come sorted, so a frame's family is among the latest


@final
class _Family:
    def __init__(self, frame: Frame) -> None:
        self.frames: Final = [frame]
        self.m: i64 = frame.m
        self.p: i64 = frame.p
        self.s: i64 = frame.s
        self.z: i64 = frame.z
        self.span: i64 = total(frame.m + frame.p + frame.s + frame.z)

    def adopts(self, frame: Frame, most: i64) -> bool:
        m, p = excess(frame.m, self.m), excess(frame.p, self.p)
        s, z = excess(frame.s, self.s), excess(frame.z, self.z)
        span = self.span + total(m + p + s + z)
        if span > most or _suits(frame) != _suits(self.frames[0]):
            return False
        self.frames.append(frame)
        self.m, self.p, self.s, self.z, self.span = self.m + m, self.p + p, self.s + s, self.z + z, span
        return True


@final
class Families:
    """The nodes of form number `n` lie from `starts[n]` to `starts[n + 1]`, each before those below it."""

    def __init__(self, frames: Frames, forms: int) -> None:
        self.nodes: vec[i64] = vec[i64]()
        self.starts: vec[i64] = vec[i64]([0])
        self.declarable: vec[i64] = vec[i64]()  # by form: the most sets that can be declared
        by_form: list[list[Frame]] = [[] for _ in range(forms)]
        for frame in frames.all:
            if frame.shape < forms:
                by_form[frame.shape].append(frame)
        for own in by_form:
            for frame in own:
                if _free_tiles(frame):
                    self._add(_Family(frame), 0)
            self._gather([frame for frame in own if not _free_tiles(frame)], 0)
            self.starts = append(self.starts, len(self.nodes))
            self.declarable = append(self.declarable, max([_declarable(frame) for frame in own]))

    def _gather(self, frames: list[Frame], depth: int) -> None:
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
            self._add(family, depth)

    def _add(self, family: _Family, depth: int) -> None:
        start, first, alone = len(self.nodes), family.frames[0], len(family.frames) == 1
        nodes = append(append(append(append(self.nodes, family.m), family.p), family.s), family.z)
        self.nodes = append(append(append(nodes, _free_tiles(first)), first.index if alone else -1), 0)
        if not alone:
            self._gather(family.frames, depth + 1)
        self.nodes[start + NEXT] = len(self.nodes)


def _suits(frame: Frame) -> i64:
    return (1 if frame.m else 0) | (2 if frame.p else 0) | (4 if frame.s else 0)


def _free_tiles(frame: Frame) -> i64:
    return 3 * frame.free_sets + 2 * frame.free_pairs


def _declarable(frame: Frame) -> int:
    count = frame.free_sets
    for at in range(frame.fixed_sets):
        count += 1 if frame.pieces[at] & (MAY_MELD | MAY_KONG) else 0
    return count
