"""Packs a hand's tiles into picks so as to keep most of them, as if no tile ran out.

Nearly any tile can start a group, so what decides is how many groups get a second tile and a third. The
search takes whole threes, then twos, and only then gives single tiles to the groups that are left. It goes by
the tiles held and never by the figures that they might become, which are far more.
"""

from itertools import permutations
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, ZERO, any_bit, bit, lowest_bit, zeros
from fansolve.kernel.counts import BLOCKS, RANK_SETS, RANKS
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.frames import by_blocks
from fansolve.kernel.layers import (
    Layers,
    at_most,
    both,
    count_of,
    either,
    less,
    more,
    no_tiles,
    only,
    size_of,
)
from fansolve.kernel.picks import FramePick, Rest
from fansolve.kernel.shanten_sets import NEVER
from fansolve_models.groups import FIGURE_KINDS
from fansolve_models.tiles import KINDS

# Draws and their demand. Past the budget that was asked, the draws are a lower bound and the demand empty.
Need = tuple[i64, Layers]

_MOST_NARROW: Final = 3  # groups. Each multiplies the work by the tiles that it could take


@final
class _Ties:
    """Which tiles go together in the groups of one pick. A set of its figures has a bit for each."""

    def __init__(self, pick: FramePick) -> None:
        self.partners: Final = zeros(KINDS)  # by kind, the kinds that can join it
        self.thirds: Final = zeros(KINDS * KINDS)  # by two kinds, those that complete them
        self.alike: i64 = 0  # the kinds of its pairs or pungs
        self.pungs: i64 = 0  # as figures
        others, holding = zeros(KINDS), zeros(KINDS)
        for at in range(i64(len(pick.figures))):
            figure = pick.figures[at]
            self.alike |= FIGURE_MASK[figure] if copies_in(figure) > 1 else ZERO
            self.pungs |= bit(at) if copies_in(figure) == 3 else ZERO
            for kinds in permutations(FIGURE_KINDS[figure]):
                others[kinds[0]] |= FIGURE_MASK[figure] ^ bit(kinds[0])
                holding[kinds[0]] |= bit(at)
                if pick.size > 1:
                    self.partners[kinds[0]] |= bit(kinds[1])
                if pick.size > 2:
                    self.thirds[kinds[0] * KINDS + kinds[1]] |= bit(kinds[2])
        # By some kinds: the kinds that share a figure with none of them, and the figures with none of them.
        self.strangers: Final = _untouched(others)
        self.avoiding: Final = _untouched(holding)


@final
class _Stage:
    """One pick of a search. It is *narrow* unless it and all that follow have the same kinds."""

    def __init__(self, pick: FramePick, ties: _Ties, groups: i64, following: "_Stage | None") -> None:
        self.figures: Final = pick.figures
        self.partners: Final = ties.partners
        self.thirds: Final = ties.thirds
        self.strangers: Final = ties.strangers
        self.avoiding: Final = ties.avoiding
        self.alike: i64 = ties.alike
        self.pungs: i64 = ties.pungs
        self.threes: i64 = bit(len(pick.figures)) - 1 if pick.size == 3 else ZERO  # as figures
        self.kinds: i64 = pick.kinds
        self.copies: i64 = pick.copies
        self.groups: i64 = groups
        self.left: i64 = groups  # those that have no tile yet
        self.following: Final = following
        self.narrow: i64 = 0  # the narrow groups from here on
        if following is not None and (following.narrow or following.kinds != pick.kinds):
            self.narrow = following.narrow + groups
        self.later: i64 = 0  # a bound on the twos of the picks that follow, as `most_twos` left it

    def held_whole(self, held: Layers) -> i64:
        """Its figures of three tiles that are held."""
        figures = by_blocks(self.avoiding, 0, held[0] ^ ALL_KINDS) & ~self.pungs
        if self.pungs:
            figures |= by_blocks(self.avoiding, 0, held[2] ^ ALL_KINDS)
        return figures & self.threes

    def most_twos(self, held: Layers) -> i64:
        """A bound for it and the picks that follow."""
        following = self.following
        self.later = ZERO if following is None else following.most_twos(held)
        return self.later + self.left * any_bit(self.tied(held, ALL_KINDS))

    def tied(self, held: Layers, kinds: i64) -> i64:
        """Those of the kinds that can make a two with each other."""
        kinds &= held[0]
        return kinds & (~by_blocks(self.strangers, 0, kinds) | held[1] & self.alike)

    def around(self, demand: Layers, tile: i64) -> Layers:
        """With what a group may draw that has just this tile, which is a mask."""
        return more(more(demand, self.partners[lowest_bit(tile)], 1), tile * i64(self.copies == 3), 1)

    def around_any(self, demand: Layers, held: Layers) -> Layers:
        """With what the groups left may draw, when each has any one of these tiles."""
        if self.left == self.copies == 1:
            return more(demand, ~by_blocks(self.strangers, 0, held[0]), 1)
        drawn = no_tiles()
        while held[0]:
            one = held[0] & -held[0]
            drawn, held = self.around(drawn, one), less(held, one, 1)
        return both(demand, at_most(drawn, self.left * max(self.copies - 1, i64(1))))


@final
class Packing:
    """The search for one `Rest`. In its methods `held` and `size` are of the tiles that no group has yet."""

    def __init__(self, rest: Rest, ties: dict[int, _Ties]) -> None:
        stage: _Stage | None = None
        self.groups: i64 = 0
        # The picks with fewest choices go first, so that a hand which fails them fails early.
        for pick, groups in sorted(rest.wanted, key=_breadth, reverse=True):
            if pick.number not in ties:
                ties[pick.number] = _Ties(pick)
            stage = _Stage(pick, ties[pick.number], groups, stage)
            self.groups += groups
        assert stage is not None
        self.first: Final = stage
        self.is_quick: Final = stage.narrow <= _MOST_NARROW
        self.places: i64 = rest.size
        self.kinds: i64 = rest.kinds
        self.size: i64 = 0  # of the hand
        self.needed: i64 = 0  # the tiles that a packing must keep to be of interest
        self.kept: i64 = 0  # by the best so far
        self.demand: Layers = no_tiles()

    def fewest(self, held: Layers, budget: i64) -> Need:
        """For tiles that are all of its kinds, and enough in number for the budget."""
        stage: _Stage | None = self.first
        while stage is not None:  # a search that was interrupted may have left groups taken
            stage.left, stage = stage.groups, stage.following
        self.size = count_of(held)
        self.needed, self.kept, self.demand = self.places - budget, -1, no_tiles()
        self._threes(self.first, -1, held, self.size, self.groups)
        return budget + 1 if self.kept < 0 else self.places - self.kept, self.demand

    def _threes(self, first: _Stage, figures: i64, held: Layers, size: i64, groups: i64) -> None:
        """Takes any of these figures of one pick, or of the picks that follow."""
        stage: _Stage | None = first
        while stage is not None:
            figures &= stage.held_whole(held) if stage.left and stage.threes else ZERO
            while figures:
                figure = stage.figures[lowest_bit(figures)]
                stage.left -= 1
                others = less(held, FIGURE_MASK[figure], copies_in(figure))
                self._threes(stage, figures, others, size - 3, groups - 1)
                stage.left += 1
                figures &= figures - 1
            stage, figures = stage.following, -1
        twos = self.needed - (self.size - size + groups)  # that it takes, if the other groups get singles
        if twos <= min(groups, size >> 1) and twos <= self.first.most_twos(held):
            self._twos(self.first, ALL_KINDS, held, no_tiles(), size, groups)

    def _twos(self, stage: _Stage, kinds: i64, held: Layers, demand: Layers, size: i64, groups: i64) -> None:
        """Takes twos of these kinds for one pick, lowest first, and then any for the picks that follow."""
        reach = self.size - size + groups  # if each group took a single tile
        usable = size
        while stage.left and usable > 1:
            # The count is first tried as it stood, which mostly spares making a new one.
            if reach + (usable >> 1) + stage.later < self.needed:
                return
            kinds = stage.tied(held, kinds)
            usable = count_of(only(held, kinds))
            if reach + min(min(stage.left, usable >> 1) + stage.later, size >> 1) < self.needed:
                return
            if kinds == 0:
                break
            one, kind = kinds & -kinds, lowest_bit(kinds)
            others = less(held, one, 1)
            partners = stage.partners[kind] & others[0] & kinds
            stage.left -= 1
            while partners:
                drawn = more(demand, stage.thirds[kind * KINDS + lowest_bit(partners)], 1)
                self._twos(stage, kinds, less(others, partners & -partners, 1), drawn, size - 2, groups - 1)
                partners &= partners - 1
            stage.left += 1
            kinds, usable = kinds ^ one, usable - 1 - any_bit(held[1] & one)
        if reach + min(stage.later, size >> 1) >= self.needed:
            following = stage.following
            if stage.later and following is not None:
                self._twos(following, ALL_KINDS, held, demand, size, groups)
            else:
                self._ones(self.first, held, demand, self.size - size, groups)

    def _ones(self, stage: _Stage, held: Layers, demand: Layers, kept: i64, groups: i64) -> None:
        """Each narrow group takes each tile in turn, or none."""
        following = stage.following
        if groups == 0:
            self._keep(kept, demand)
        elif following is not None and stage.left == 0:
            self._ones(following, held, demand, kept, groups)
        elif stage.narrow:
            stage.left -= 1
            tiles = held[0] & stage.kinds
            while tiles:
                one = tiles & -tiles
                self._ones(stage, less(held, one, 1), stage.around(demand, one), kept + 1, groups - 1)
                tiles ^= one
            if kept + groups > self.needed:
                self._ones(stage, held, more(demand, stage.kinds, stage.copies), kept, groups - 1)
            stage.left += 1
        else:
            self._last_ones(stage, only(held, stage.kinds), demand, kept, groups)

    def _last_ones(self, first: _Stage, held: Layers, demand: Layers, kept: i64, groups: i64) -> None:
        """Any of these groups can take any of these tiles, and any may be one that is left to draw whole."""
        taken = min(count_of(held), groups)
        if kept + taken < self.needed:
            return
        copies: i64 = 0
        stage: _Stage | None = first
        while stage is not None:
            if stage.left:
                demand = stage.around_any(demand, held)
                copies = max(copies, stage.copies)
            stage = stage.following
        self._keep(kept + taken, more(demand, first.kinds, (groups - taken) * copies))

    def _keep(self, kept: i64, demand: Layers) -> None:
        if kept < self.needed:
            return
        self.demand = either(self.demand, demand) if kept == self.kept else demand
        self.needed = self.kept = kept
        # Once every kind serves, only a better packing has more to tell.
        if self.demand[0] == self.kinds:
            self.needed = kept + 1 if kept < self.size else i64(NEVER)


@final
class Packings:
    """Makes each when it is first needed, so it serves one thread at a time."""

    def __init__(self) -> None:
        self.by_rest: Final[list[Packing | None]] = []
        self.ties: Final[dict[int, _Ties]] = {}

    def of(self, rest: Rest) -> Packing:
        while len(self.by_rest) <= rest.number:
            self.by_rest.append(None)
        packing = self.by_rest[rest.number]
        if packing is None:
            packing = self.by_rest[rest.number] = Packing(rest, self.ties)
        return packing


def _breadth(wanted: tuple[FramePick, int]) -> tuple[int, int]:
    return size_of(wanted[0].kinds), len(wanted[0].figures)


def _untouched(by_kind: vec[i64]) -> vec[i64]:
    """Rows for `by_blocks` to give the bits that none of some kinds has."""
    rows = zeros(BLOCKS * RANK_SETS)
    for block in range(i64(BLOCKS)):
        first = block * RANK_SETS
        rows[first] = -1
        for ranks in range(i64(1), bit(min(i64(RANKS), KINDS - block * RANKS))):
            higher, lowest = ranks & (ranks - 1), block * RANKS + lowest_bit(ranks)
            rows[first + ranks] = rows[first + higher] & ~by_kind[lowest]
    return rows
