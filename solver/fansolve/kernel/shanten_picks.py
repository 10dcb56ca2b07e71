"""The fewest draws that fill a frame's picks from some tiles, and the kinds that serve.

It is first worked out as if the wall never ran out of a tile: by a `Packing`, or where many picks overlap by
a search that remembers. That is the answer unless its *demand* is more than the *room*. The demand is enough
copies of each kind for each useful one to be drawn in some best way; the room is how many can still be drawn.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, ZERO, lowest_bit, mix, zeros
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import Layers, either, lacking, less, more, no_tiles, only, sizes_of
from fansolve.kernel.picks import Rest
from fansolve.kernel.shanten_packing import Need, Packings
from fansolve.kernel.shanten_sets import NEVER
from fansolve_models.tiles import KINDS

# An entry is the layers held, the first with the rest's number above its kinds, and then the demand, its
# first layer with the draws above it. A new entry takes the place of any old one with the same hash.
_DEMAND: Final = 4
_ENTRY: Final = 8
_ENTRIES: Final = 1 << 13


@final
class PickDraws:
    """A `budget` is the most draws that are of interest."""

    def __init__(self) -> None:
        self.cells: vec[i64] = vec[i64]()  # most rule sets never need them
        self.packings: Final = Packings()

    def fewest(self, rest: Rest, held: Layers, room: Layers, budget: i64) -> tuple[i64, i64]:
        """The draws, or more than the budget, and the kinds."""
        once, twice = rest.once, rest.twice
        if once | twice:
            held = rest.without_repeats(held)
            room = rest.without_repeats(room)
            a, b, c, d = room
            room = a & ~(once & held[0] | twice & held[1]), b & ~(twice & held[0]), c, d
        return self._in_room(rest, held, room, budget, 0)

    def _unlimited(self, rest: Rest, held: Layers, budget: i64) -> Need:
        held = only(held, rest.kinds)
        if held[0] == 0:
            return rest.size, rest.most
        if rest.is_alike:
            return _for_alike(held, rest.size)
        least = rest.least_draws(sizes_of(held))
        if least > budget:
            return least, no_tiles()
        packing = self.packings.of(rest)
        if packing.is_quick:
            return packing.fewest(held, budget)
        if len(rest.apart):
            first, others = rest.apart[0], rest.apart[1]
            draws, demand = self._unlimited(first, held, budget - others.least_draws(sizes_of(held)))
            if draws > budget:
                return draws, no_tiles()
            further, also = self._unlimited(others, held, budget - draws)
            return draws + further, either(demand, also)
        return self._recalled(rest, held, budget)

    def _recalled(self, rest: Rest, held: Layers, budget: i64) -> Need:
        if len(self.cells) == 0:
            self.cells = zeros(_ENTRIES * _ENTRY)
        cells, key = self.cells, rest.number << KINDS | held[0]
        at = (mix(mix(rest.number, held[0]), held[1] + held[2]) & (_ENTRIES - 1)) * _ENTRY
        if (
            cells[at] == key
            and cells[at + 1] == held[1]
            and cells[at + 2] == held[2]
            and cells[at + 3] == held[3]
        ):
            at_demand = at + _DEMAND
            draws, useful = cells[at_demand] >> KINDS, cells[at_demand] & ALL_KINDS
            if useful or draws == 0 or draws > budget:
                return draws, (useful, cells[at_demand + 1], cells[at_demand + 2], cells[at_demand + 3])
        draws, demand = self._work_out(rest, held, budget)
        cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = key, held[1], held[2], held[3]
        at += _DEMAND
        cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = (
            draws << KINDS | demand[0],
            demand[1],
            demand[2],
            demand[3],
        )
        return draws, demand

    def _work_out(self, rest: Rest, held: Layers, budget: i64) -> Need:
        """The lowest kind held is in some group, which takes all that it can of the hand, or is given up."""
        lowest = held[0] & -held[0]
        kind = lowest_bit(lowest)
        best: Need = budget + 1, no_tiles()
        for step in range(i64(len(rest.picks))):
            pick, after = rest.picks[step], rest.after[step]
            # The groups that would take only that one tile leave the same behind, so they are tried as one.
            around: i64 = 0
            for at in range(pick.starts[kind], pick.starts[kind + 1]):
                figure = pick.holding[at]
                kinds, copies = FIGURE_MASK[figure], copies_in(figure)
                if kinds != lowest and kinds & held[0] == lowest:
                    around |= kinds ^ lowest
                    continue
                drawn, each, cost = _lack(held, kinds, copies)
                if cost <= budget:
                    need = self._unlimited(after, less(held, kinds, copies), budget - cost)
                    if need[0] + cost <= budget:
                        best = _better(best, need[0] + cost, more(need[1], drawn, each))
                        budget = best[0]
            cost = pick.size - 1
            if around and cost <= budget:
                need = self._unlimited(after, less(held, lowest, 1), budget - cost)
                if need[0] + cost <= budget:
                    best = _better(best, need[0] + cost, more(need[1], around, 1))
                    budget = best[0]
        need = self._unlimited(rest, only(held, ~lowest), budget)
        return _better(best, need[0], need[1]) if need[0] <= budget else best

    def _in_room(self, rest: Rest, held: Layers, room: Layers, budget: i64, start: i64) -> tuple[i64, i64]:
        """The same choices one by one, until what is left needs no more than there is.

        Groups that hold no tile of the hand are chosen in order, the first pick's from its figure `start` on.
        """
        draws, demand = self._unlimited(rest, held, budget)
        if draws > budget:
            return draws, ZERO
        if (demand[0] & ~room[0] | demand[1] & ~room[1] | demand[2] & ~room[2] | demand[3]) == 0:
            return draws, demand[0]
        if len(rest.apart):
            draws, useful = self._in_room(rest.apart[0], held, room, budget, start)
            if draws > budget:
                return draws, ZERO
            further, also = self._in_room(rest.apart[1], held, room, budget - draws, 0)
            return draws + further, useful | also
        held = only(held, rest.kinds)
        best: tuple[i64, i64] = i64(NEVER), ZERO
        if held[0] == 0:
            pick, after = rest.picks[0], rest.after[0]
            goes_on = len(after.picks) == len(rest.picks)
            for at in range(start, i64(len(pick.figures))):
                best = self._with_group(
                    best, pick.figures[at], after, held, room, budget, at if goes_on else ZERO
                )
            return best
        lowest = held[0] & -held[0]
        kind = lowest_bit(lowest)
        for step in range(i64(len(rest.picks))):
            pick, after = rest.picks[step], rest.after[step]
            for at in range(pick.starts[kind], pick.starts[kind + 1]):
                best = self._with_group(best, pick.holding[at], after, held, room, budget, 0)
        return self._with_drawn(best, 0, 0, rest, only(held, ~lowest), room, budget, 0)

    def _with_group(
        self,
        best: tuple[i64, i64],
        figure: i64,
        after: Rest,
        held: Layers,
        room: Layers,
        budget: i64,
        start: i64,
    ) -> tuple[i64, i64]:
        kinds, copies = FIGURE_MASK[figure], copies_in(figure)
        drawn, each, cost = _lack(held, kinds, copies)
        if cost:
            if lacking(room, drawn, each):
                return best
            room = less(room, drawn, each)
        return self._with_drawn(best, cost, drawn, after, less(held, kinds, copies), room, budget, start)

    def _with_drawn(
        self,
        best: tuple[i64, i64],
        cost: i64,
        drawn: i64,
        rest: Rest,
        held: Layers,
        room: Layers,
        budget: i64,
        start: i64,
    ) -> tuple[i64, i64]:
        """Improves the best draws and kinds by those of the rest, after `cost` draws of the kinds `drawn`."""
        budget = min(budget, best[0]) - cost
        draws, demand = self._unlimited(rest, held, budget)
        if draws > budget or (draws + cost == best[0] and (drawn | demand[0] & room[0]) & ~best[1] == 0):
            return best
        draws, useful = self._in_room(rest, held, room, budget, start)
        if draws > budget:
            return best
        return draws + cost, drawn | useful | (best[1] if draws + cost == best[0] else ZERO)


def _for_alike(held: Layers, copies: i64) -> Need:
    """One group of so many copies, of whichever kinds are held most."""
    most, kinds = (i64(3), held[2]) if held[2] else (i64(2), held[1]) if held[1] else (i64(1), held[0])
    draws = max(copies - most, ZERO)
    return draws, more(no_tiles(), kinds, draws)


def _lack(held: Layers, kinds: i64, copies: i64) -> tuple[i64, i64, i64]:
    """The kinds that a group lacks, how many of each, and how many tiles that makes."""
    drawn = lacking(held, kinds, copies)
    if copies == 1:
        later = drawn & (drawn - 1)
        return drawn, i64(1), i64(drawn != 0) + i64(later != 0) + i64(later & (later - 1) != 0)
    each = (
        i64(drawn != 0)
        + i64(lacking(held, kinds, copies - 1) != 0)
        + i64(copies == 3 and kinds & held[0] == 0)
    )
    return drawn, each, each


def _better(best: Need, draws: i64, demand: Layers) -> Need:
    """For draws that are no more than the best."""
    return draws, either(best[1], demand) if draws == best[0] else demand
