"""The parts of a frame that pick their groups from some figures, and the ways to fill them with tiles."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, IntMap, lowest_bit, zeros
from fansolve.kernel.counts import BLOCKS, DIGIT, RANKS, in_block, size_in_block
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import Layers, lacking, less, more, no_tiles, size_of
from fansolve_models.constraints.decomposition import MOST_PICKS
from fansolve_models.groups import FIGURE_KINDS, FIGURES, PAIR, PUNG, SINGLE
from fansolve_models.tiles import HAND_SIZE, KINDS
from fansolve_models.vocabulary.shapes import PICKED, Pick

# An *opening* says how many groups each pick of a frame has still to choose: a digit each, lowest first.
OPENING_BITS: Final = 4
_EACH_BLOCK: Final = 0o001_001_001_001
_BLOCK_TOPS: Final = 0o400_400_400_400


def left_in(opening: i64, pick: i64) -> i64:
    return opening >> OPENING_BITS * pick & DIGIT


@final
class FramePick:
    """A `Pick`. The figures that hold a kind are `holding[starts[kind] : starts[kind + 1]]`."""

    def __init__(self, number: i64, pick: Pick) -> None:
        self.number: i64 = number  # among the rule set's
        self.count: i64 = pick.groups
        self.figures: Final = vec[i64](pick.figures)
        self.rights: i64 = pick.rights
        self.different: Final = pick.different
        self.size: i64 = len(FIGURE_KINDS[pick.figures[0]])  # the tiles in one group
        sort = PICKED["set" if pick.figures[0] < PUNG else "pung" if pick.figures[0] < PAIR else "pair"]
        self.takes_any: Final = pick.figures == tuple(sort) and not pick.different  # set, pung or pair
        self.kinds: i64 = 0
        self.copies: i64 = 0  # the most of one kind in one group
        self.widths: Final = zeros(BLOCKS)  # and the most in each block
        self.spread: i64 = 0  # and the most kinds
        for figure in self.figures:
            kinds, copies = FIGURE_MASK[figure], copies_in(figure)
            self.kinds |= kinds
            self.copies = max(self.copies, copies)
            self.spread = max(self.spread, size_of(kinds))
            for block in range(i64(BLOCKS)):
                self.widths[block] = max(self.widths[block], copies * size_in_block(kinds, block))
        self.holding: vec[i64] = vec[i64]()
        self.starts: Final = zeros(KINDS + 1)
        for kind in range(i64(KINDS)):
            for figure in self.figures:
                if FIGURE_MASK[figure] >> kind & 1:
                    self.holding = append(self.holding, figure)
            self.starts[kind + 1] = len(self.holding)

    def has(self, figure: i64) -> bool:
        kind = lowest_bit(FIGURE_MASK[figure])
        at = self.starts[kind]
        while at < self.starts[kind + 1] and self.holding[at] != figure:
            at += 1
        return at < self.starts[kind + 1]


Wanted = list[tuple[FramePick, int]]  # picks, each with its number of groups


@final
class Rest:
    """The groups still to choose. `after[n]` is what remains once `picks[n]` has chosen one.

    Where some picks share no kind with the others, `apart` has the two lots, which can be filled separately.
    """

    def __init__(self, number: i64, wanted: Wanted, after: "list[Rest]", apart: "list[Rest]") -> None:
        self.number: i64 = number
        self.wanted: Final = wanted
        self.picks: Final = [pick for pick, _ in wanted]
        self.after: Final = after
        self.apart: Final = apart
        self.size: i64 = 0  # in tiles
        self.widths: Final = zeros(BLOCKS)  # the most of them in each block
        self.places: i64 = 0  # the same four in one word, as `sizes_of` gives them
        self.spread: i64 = 0  # the kinds in each group, added up
        self.most: Layers = no_tiles()  # the most of each kind; the last layer stands for four or more
        self.once: i64 = 0  # the kinds of different singles
        self.twice: i64 = 0  # and of different pairs
        self.sets: i64 = 0
        self.chows: i64 = 0  # the sets that may be chows
        self.pairs: i64 = 0
        for pick, number_wanted in wanted:
            groups: i64 = number_wanted
            self.sets += groups * i64(pick.figures[0] < PAIR)
            self.chows += groups * i64(pick.figures[0] < PUNG)
            self.pairs += groups * i64(PAIR <= pick.figures[0] < SINGLE)
            self.size += groups * pick.size
            self.spread += groups * pick.spread
            self.most = more(self.most, pick.kinds, groups * pick.copies)
            self.once |= pick.kinds if pick.different and pick.size == 1 else ZERO
            self.twice |= pick.kinds if pick.different and pick.size == 2 else ZERO
            for block in range(i64(BLOCKS)):
                self.widths[block] += groups * pick.widths[block]
                self.places += groups * pick.widths[block] << RANKS * block
        self.kinds: i64 = self.most[0]
        # Sets of any tiles with a limit on chows, as some rules have, are counted suit by suit.
        takes_any = not [pick for pick in self.picks if not pick.takes_any]
        self.is_regular: Final = takes_any and self.chows <= 1 and self.pairs <= 1
        # One single, pair or pung is the commonest thing left, and needs no search.
        self.is_alike: Final = (
            len(wanted) == 1 and self.size == self.picks[0].copies == self.picks[0].size and self.chows == 0
        )

    def least_draws(self, sizes: tuple[i64, i64]) -> i64:
        """A lower bound from `sizes_of` some tiles: a block has so many places, and a group so many kinds."""
        tiles, repeats = sizes
        return self.size - min(self._placed(tiles), self.spread + self._placed(repeats))

    def _placed(self, tiles: i64) -> i64:
        """The lesser of tiles and places in each block, all at once, added up."""
        crowded = ~((self.places | _BLOCK_TOPS) - tiles) & _BLOCK_TOPS
        crowded -= crowded >> RANKS - 1
        placed = tiles & ~crowded | self.places & crowded
        return min(in_block(placed * _EACH_BLOCK, BLOCKS - 1), self.size)

    def without_repeats(self, held: Layers) -> Layers:
        """Less the copies that picks of different groups have no place for."""
        others = ~(self.once | self.twice)
        return held[0], held[1] & ~self.once, held[2] & others, held[3] & others


@final
class Picker:
    """Makes each `Rest` when it is first needed, so it serves one thread at a time."""

    def __init__(self) -> None:
        self.rests: Final[list[Rest]] = []
        self.by_picks: Final[dict[tuple[tuple[int, int], ...], Rest]] = {}
        self.by_opening: Final = IntMap()  # a place in `rests`, plus one
        self.chosen: Final = zeros(
            HAND_SIZE
        )  # each group as its pick's number times `FIGURES`, plus its figure
        self.first: Final = zeros(HAND_SIZE)  # the same for the first filling, in ascending order
        # What `fill` has found: `count` lists of figures, each in ascending order and `HAND_SIZE` apart.
        self.fillings: vec[i64] = zeros(HAND_SIZE)
        self.count: i64 = 0
        self.groups: i64 = 0  # in each of them

    def rest(self, frame: i64, picks: list[FramePick], opening: i64) -> Rest:
        """What an opening leaves of the picks of the frame with this index."""
        key = frame << OPENING_BITS * MOST_PICKS | opening
        at = self.by_opening.get(key)
        return self.rests[at - 1] if at else self._new_rest(key, picks, opening)

    def _new_rest(self, key: i64, picks: list[FramePick], opening: i64) -> Rest:
        rest = self.rest_of([(pick, int(left_in(opening, n))) for n, pick in enumerate(picks)])
        self.by_opening.put(key, rest.number + 1)
        return rest

    def fill(self, rest: Rest, held: Layers) -> None:
        """Adds each new way to make the groups of just these tiles. Set `count` to 0 to start again."""
        kept = rest.without_repeats(held)
        if kept[1] == held[1] and kept[2] == held[2]:
            self._fill(rest, held, 0)

    def began_with(self, chosen: vec[i64]) -> bool:
        """Whether these are the groups in `first`."""
        same: i64 = 0
        while same < len(chosen) and chosen[same] == self.first[same]:
            same += 1
        return same == len(chosen)

    def _fill(self, rest: Rest, held: Layers, depth: i64) -> None:
        """Some group must hold the lowest tile."""
        if held[0] & ~rest.kinds:
            return
        if held[0] == 0:
            if rest.size == 0:
                self._keep(depth)
            return
        kind = lowest_bit(held[0])
        for step in range(i64(len(rest.picks))):
            pick = rest.picks[step]
            for at in range(pick.starts[kind], pick.starts[kind + 1]):
                figure = pick.holding[at]
                kinds, copies = FIGURE_MASK[figure], copies_in(figure)
                if lacking(held, kinds, copies) == 0:
                    self.chosen[depth] = pick.number * FIGURES + figure
                    self._fill(rest.after[step], less(held, kinds, copies), depth + 1)

    def _keep(self, groups: i64) -> None:
        """Groups that were chosen in another order, or for other picks, are the same filling."""
        start = self.count * HAND_SIZE
        if start == len(self.fillings):
            self.fillings = extend(self.fillings, zeros(start))
        fillings = self.fillings
        for index in range(groups):
            insert_in_order(fillings, start, start + index, self.chosen[index] % FIGURES)
            if start == 0:
                insert_in_order(self.first, 0, index, self.chosen[index])
        for earlier in range(i64(0), start, HAND_SIZE):
            same: i64 = 0
            while same < groups and fillings[earlier + same] == fillings[start + same]:
                same += 1
            if same == groups:
                return
        self.count += 1
        self.groups = groups

    def rest_of(self, wanted: Wanted) -> Rest:
        wanted = [(pick, groups) for pick, groups in wanted if groups]
        key = tuple([(int(pick.number), groups) for pick, groups in wanted])
        if key not in self.by_picks:
            after = [
                self.rest_of([(pick, groups - int(pick is taken)) for pick, groups in wanted])
                for taken, _ in wanted
            ]
            kinds = _linked_kinds(wanted)
            first = [each for each in wanted if each[0].kinds & kinds]
            others = [each for each in wanted if not each[0].kinds & kinds]
            apart = [self.rest_of(first), self.rest_of(others)] if others else []
            self.by_picks[key] = Rest(len(self.rests), wanted, after, apart)
            self.rests.append(self.by_picks[key])
        return self.by_picks[key]


def insert_in_order(cells: vec[i64], start: i64, end: i64, value: i64) -> None:
    """Makes the ascending `cells[start:end]` one longer."""
    while end > start and cells[end - 1] > value:
        cells[end] = cells[end - 1]
        end -= 1
    cells[end] = value


def _linked_kinds(wanted: Wanted) -> i64:
    """The kinds of the first pick, and of all that a chain of shared kinds ties to it."""
    kinds: i64 = 0
    for pick, _ in wanted * len(wanted):
        if kinds == 0 or pick.kinds & kinds:
            kinds |= pick.kinds
    return kinds
