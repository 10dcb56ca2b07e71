"""`has` and `lacks`: the scores that a census counts, and the tile sets that cannot have one."""

from collections import Counter
from functools import lru_cache
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.counts import BLOCKS, excess
from fansolve.kernel.engines import Engine
from fansolve.kernel.figures import counts_in
from fansolve.kernel.layers import size_of
from fansolve.kernel.tiles import Tiles
from fansolve.questions.nearest.outlines import HandOutline, Sketch, Slot, slots_of
from fansolve.questions.nearest.planning import Planner
from fansolve_models.situation import DISCARD

# A *need* is what an outline asks of a tile set: its fixed tiles, block by block, and then these cells.
_ALLOWED: Final = 4  # the kinds that it has a place for
_KINDS: Final = 5  # how many are fixed
_NEED: Final = 6


@final
class Wanted:
    """Fans are given by key. One that `has` repeats must be scored so many times."""

    def __init__(self, engine: Engine, situation: i64, has: tuple[str, ...], lacks: tuple[str, ...]) -> None:
        self.engine: Final = engine
        self.has: Final = Counter(has)
        self.lacks: Final = lacks
        self.needs: Final[list[vec[i64]]] = [_needs(engine, situation, fan) for fan in self.has]

    def may_fit(self, tiles: Tiles, kinds: i64) -> bool:
        """Scoring is most of a census's work, and this spares nearly all of it where a fan is rare."""
        size = size_of(kinds)
        for needs in self.needs:
            at: i64 = 0
            while at < len(needs) and needs[at + _KINDS] <= size and not _meets(tiles, kinds, needs, at):
                at += _NEED
            if at == len(needs) or needs[at + _KINDS] > size:
                return False
        return True

    def admits(self, chosen: vec[i64]) -> bool:
        """Whether a score with these instances is counted."""
        times: Counter[str] = Counter()
        for instance in chosen:
            times[self.engine.keys[self.engine.clause_of[instance]]] += self.engine.times_of[instance]
        return times >= self.has and not times.keys() & self.lacks


@lru_cache(maxsize=8)
def wanted_by(engine: Engine, situation: int, has: tuple[str, ...], lacks: tuple[str, ...]) -> Wanted:
    return Wanted(engine, situation, has, lacks)


def _meets(tiles: Tiles, kinds: i64, needs: vec[i64], at: i64) -> bool:
    if kinds & ~needs[at + _ALLOWED]:
        return False
    lacking = excess(needs[at], tiles.m) | excess(needs[at + 1], tiles.p)
    return lacking | excess(needs[at + 2], tiles.s) | excess(needs[at + 3], tiles.z) == 0


def _needs(engine: Engine, situation: int, fan: str) -> vec[i64]:
    """Those of the outlines in which `distance` would look for the fan, with the fewest kinds first."""
    frames = engine.frames.all
    draft = Planner(engine.instances, frames).draft(fan, {DISCARD: (situation,)}, [], False)
    sketches = [(frames[index], sketch) for index, sketch in draft.sketches]
    sketches += [(frame, Sketch(slots_of(frame))) for frame in frames if frame.shape in draft.shapes]
    slots: dict[int, Slot] = {}
    found = {_need(HandOutline(frame, sketch, DISCARD, slots)) for frame, sketch in sketches}
    return vec[i64]([cell for need in sorted(found, key=lambda need: need[_KINDS]) for cell in need])


def _need(outline: HandOutline) -> tuple[int, ...]:
    fixed = [slot for slot in outline.slots if len(slot.figures) == 1]
    kinds: i64 = 0
    for slot in fixed:
        kinds |= slot.kinds
    blocks = [sum([int(counts_in(slot.figures[0], block)) for slot in fixed]) for block in range(BLOCKS)]
    return (*blocks, outline.reach[0], size_of(kinds))
