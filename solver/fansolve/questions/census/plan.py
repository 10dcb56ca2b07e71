"""Lists the tile sets that each layout of a winning shape can make, and cuts the list into tasks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Final, NamedTuple

from fansolve.kernel import store
from fansolve.kernel.counts import DIGIT, RANKS, in_block, one_at, total
from fansolve.kernel.figures import FIGURE_BLOCK, FIGURE_COUNTS, FIGURE_MASK
from fansolve.kernel.frames import Frame
from fansolve.questions.census.picked import ways_to_pick
from fansolve_models.situation import PREVAILING_SHIFT, SEAT_SHIFT

# Small enough that progress moves, and Ctrl-C is heard, several times a second.
_TASK_SIZE: Final = 40_000


class Blocks(NamedTuple):
    """The free tiles of a layout, with a given number in each of the four blocks."""

    only_pairs: bool  # otherwise they are sets and at most one pair
    sizes: tuple[int, ...]
    allowed: int  # a mask of kinds

    def choices(self) -> list[list[int]]:
        """For each block, the different counts that it can have."""
        return [
            _counts(self.only_pairs, block == 3, in_block(self.allowed, block), size)
            for block, size in enumerate(self.sizes)
        ]


class Picked(NamedTuple):
    """The tiles of a layout's picks."""

    figures: tuple[tuple[int, ...], ...]  # those of each pick that the census allows

    def choices(self) -> list[list[int]]:
        return list(map(list, self.figures))


class Stretch(NamedTuple):
    """Some of a frame's tile sets: those numbered `start` up to `stop` in the product of `blocks`."""

    frame: int
    blocks: Blocks | Picked
    start: int
    stop: int


Task = list[Stretch]


def stretches(frames: list[Frame], allowed: int, situation: int) -> Iterator[Stretch]:
    """Every concealed winning tile set of the `allowed` kinds, once for each frame that it fits."""
    seat, prevailing = situation >> SEAT_SHIFT & 3, situation >> PREVAILING_SHIFT & 3
    for frame in frames:
        suits_winds = frame.seat in (-1, seat) and frame.prevailing in (-1, prevailing)
        if frame.adds_wins and suits_winds and not frame.must_meld and not frame.kinds & ~allowed:
            for blocks, count in _open_tiles(frame, allowed):
                yield Stretch(frame.index, blocks, 0, count)


def tasks(whole: list[Stretch]) -> Iterator[Task]:
    """The same tile sets, in portions of equal size."""
    task: Task = []
    room = _TASK_SIZE
    for stretch in whole:
        start = stretch.start
        while start < stretch.stop:
            stop = min(stretch.stop, start + room)
            task.append(stretch._replace(start=start, stop=stop))
            room -= stop - start
            start = stop
            if not room:
                yield task
                task, room = [], _TASK_SIZE
    if task:
        yield task


def size_of(task: Task) -> int:
    return sum(stretch.stop - stretch.start for stretch in task)


def _open_tiles(frame: Frame, allowed: int) -> Sequence[tuple[Blocks | Picked, int]]:
    if not frame.has_picks:
        return _spreads(frame.free_sets, frame.free_pairs, allowed)
    figures = tuple(tuple(f for f in pick.figures if not FIGURE_MASK[f] & ~allowed) for pick in frame.picks)
    return [(Picked(figures), prod(map(ways_to_pick, frame.picks, map(len, figures))))]


@lru_cache(maxsize=256)
def _spreads(sets: int, pairs: int, allowed: int) -> list[tuple[Blocks, int]]:
    """Each way to share the free groups among the blocks, with its number of tile sets."""
    spreads = (
        Blocks(not sets, tuple(3 * s + 2 * p for s, p in zip(by_sets, by_pairs, strict=True)), allowed)
        for by_sets, by_pairs in product(_shares(sets), _shares(pairs))
    )
    return [(blocks, count) for blocks in spreads if (count := prod(map(len, blocks.choices())))]


def _shares(groups: int) -> list[tuple[int, ...]]:
    return [share for share in product(range(groups + 1), repeat=4) if sum(share) == groups]


@lru_cache(maxsize=1024)
def _counts(only_pairs: bool, honours: bool, ranks: int, size: int) -> list[int]:
    """A block's counts of `size` tiles, among these ranks, that fall into free groups."""
    outside = sum(DIGIT * one_at(rank) for rank in range(RANKS) if not ranks >> rank & 1)
    by_size = _pairs() if only_pairs else _complete(honours)
    return [counts for counts in by_size.get(size, ()) if not counts & outside]


@cache
def _pairs() -> dict[int, list[int]]:
    by_size = defaultdict(list)
    for copies in product((0, 2, 4), repeat=9):
        by_size[sum(copies)].append(sum(count * one_at(rank) for rank, count in enumerate(copies)))
    return by_size


@cache
def _complete(honours: bool) -> dict[int, list[int]]:
    """The counts that the decomposition model found a split for."""
    splits = (split for split in store.suit_splits().split(b"\0") if split)
    found = {
        sum(FIGURE_COUNTS[byte - 1] for byte in split)
        for split in splits
        if bool(FIGURE_BLOCK[split[0] - 1]) == honours
    }
    by_size = defaultdict(list)
    for counts in sorted({0, *found}):
        by_size[total(counts)].append(counts)
    return by_size
