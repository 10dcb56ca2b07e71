"""One hand on a route: the targets that it keeps, and what each tile and discard would do to them.

A *place* is one of the first hand's loose tiles, in order, or after those one of the tiles taken since.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, enlarged, enlarged_floats, lowest_bit, zeros
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.targets import (
    COUNT_SHIFT,
    KINDS_AT,
    MOST_NEEDS,
    NUMBER_SHIFT,
    SETS,
    SPARE_SHIFT,
    TARGET,
    UNMET,
    Targets,
)
from fansolve_models.groups import MELDED, STATE_BITS
from fansolve_models.tiles import HAND_SIZE, KINDS

MOST_STOPS: Final = 9
PLACES: Final[i64] = HAND_SIZE + MOST_STOPS
_ONE_NEED: Final[i64] = 1 << COUNT_SHIFT
_LINK: Final = 3  # cells: the entry's position, the entry once the tile has come, and the next link


@final
class Weights:
    """Over some entries: their weights, and each weight times itself, its unmet needs and its prize."""

    def __init__(self) -> None:
        self.weight = 0.0
        self.squares = 0.0
        self.needs = 0.0
        self.worth = 0.0
        self.paid = 0.0
        # Among those that the latest tile has brought nearer.
        self.is_ready = False
        self.likeliest: i64 = 0

    def clear(self) -> None:
        self.weight = self.squares = self.needs = self.worth = self.paid = 0.0

    def add(self, weight: float, needs: float, prize: float, payment: float) -> None:
        """A weight below zero takes an entry away."""
        self.weight += weight
        self.squares += weight * abs(weight)
        self.needs += weight * needs
        self.worth += weight * prize
        self.paid += weight * payment

    def become(self, other: "Weights") -> None:
        self.weight, self.squares, self.needs = other.weight, other.squares, other.needs
        self.worth, self.paid = other.worth, other.paid


@final
class Stop:
    def __init__(self, targets: Targets) -> None:
        self.targets: Final = targets
        self.hand: Final = Tiles()
        self.key: i64 = 0  # a hash of the moves that led here
        self.kept: i64 = 0  # a mask of the places that are still filled
        self.claimed: i64 = 0  # a mask of sets
        self.draws: i64 = 0  # the most that can be left
        self.reach = 0.0
        self.entries = zeros(0)
        self.weights = vec[float]()
        self.count: i64 = 0
        self.scale = 1.0  # makes up for the entries that were too light to keep
        # What `sort_by_kind` finds.
        self.all: Final = Weights()
        self.sparing: Final = [Weights() for _ in range(PLACES)]  # by place: the entries that do not use it
        self.is_ready = False
        self.useful: i64 = 0  # a mask of kinds
        self.heads: Final = zeros(
            KINDS
        )  # by kind: the first link of the entries that need it, the last first
        self.sets: Final = zeros(KINDS)  # by kind: those that any of them may claim
        self.links = zeros(_LINK)
        self.link_weights = vec[float]([0.0] * _LINK)  # at each link, once `weigh_discards` has passed it
        self.worths: Final = vec[float]([0.0] * PLACES)  # by place: what is left after that discard

    def begin(self, room: i64, scale: float) -> None:
        if room > len(self.entries):
            self.entries = enlarged(self.entries, room)
            self.weights = enlarged_floats(self.weights, room)
        self.count, self.scale = 0, scale

    def add(self, entry: i64, weight: float) -> None:
        self.entries[self.count], self.weights[self.count] = entry, weight
        self.count += 1

    def sort_by_kind(self) -> None:
        size = _LINK * (MOST_NEEDS * self.count + 1)
        if size > len(self.links):
            self.links = enlarged(self.links, size)
            self.link_weights = enlarged_floats(self.link_weights, size)
        targets, sparing = self.targets, self.sparing
        links, heads, sets, cells = self.links, self.heads, self.sets, targets.cells
        self.all.clear()
        for sums in sparing:
            sums.clear()
        self.is_ready = False
        useful: i64 = 0
        link: i64 = _LINK
        for at in range(self.count):
            entry, weight = self.entries[at], self.weights[at]
            number, unmet, needs = entry >> NUMBER_SHIFT, entry & UNMET, float(entry >> COUNT_SHIFT & 15)
            prize, payment = targets.prizes[number], targets.payments[number]
            self.all.add(weight, needs, prize, payment)
            spare = entry >> SPARE_SHIFT & self.kept
            while spare:
                sparing[lowest_bit(spare)].add(weight, needs, prize, payment)
                spare &= spare - 1
            if unmet & (unmet - 1) == 0:
                self.is_ready = True
                continue
            claimable = cells[TARGET * number + SETS]
            own: i64 = 0
            while unmet:
                kind = cells[TARGET * number + KINDS_AT + lowest_bit(unmet)]
                if not own >> kind & 1:
                    begun = -(useful >> kind & 1)
                    links[link], links[link + 1] = at, entry - (unmet & -unmet) - _ONE_NEED
                    links[link + 2] = heads[kind] & begun
                    heads[kind], sets[kind] = link, sets[kind] & begun | claimable
                    link += _LINK
                    own |= bit(kind)
                    useful |= own
                unmet &= unmet - 1
        self.useful = useful

    def weigh_discards(self, kind: i64, claim: i64) -> float:
        """Fills `worths` for a tile that is drawn, or claimed for a set. Gives its share of all the needs.

        A draw leaves the entries that do not need it as they were. A claim ends those without its set.
        """
        targets, links, link_weights, weights = self.targets, self.links, self.link_weights, self.weights
        worths, cells, prizes, kept = self.worths, targets.cells, targets.prizes, self.kept
        for place in range(PLACES):
            worths[place] = 0.0 if claim else self.sparing[place].worth
        claimed = i64(claim | self.claimed != 0)
        needing = 0.0
        link = self.heads[kind]
        while link:
            entry = links[link + 1]
            number = entry >> NUMBER_SHIFT
            if cells[TARGET * number + SETS] & claim == claim:
                before = weights[links[link]]
                weight = link_weights[link] = targets.weight(entry, claimed)
                gained = (weight if claim else weight - before) * prizes[number]
                needing += before if weight else 0.0
                spare = entry >> SPARE_SHIFT & kept
                while spare:
                    worths[lowest_bit(spare)] += gained
                    spare &= spare - 1
            else:
                link_weights[link] = 0.0
            link = links[link + 2]
        return needing / self.all.needs

    def best_discard(self, least: float, barred: i64) -> i64:
        """The place that leaves most, if that is more than `least`, or else -1."""
        worths = self.worths
        best: i64 = -1
        for place in range(PLACES):
            if worths[place] > least and not barred >> place & 1:
                best, least = place, worths[place]
        return best

    def sum_after(self, kind: i64, claim: i64, place: i64, sums: Weights) -> None:
        """Sums up the entries that are left after the tile last weighed, and one discard."""
        targets, links, link_weights, weights = self.targets, self.links, self.link_weights, self.weights
        if claim:
            sums.clear()
        else:
            sums.become(self.sparing[place])
        sums.is_ready = False
        most = -1.0
        link = self.heads[kind]
        while link:
            entry, weight = links[link + 1], link_weights[link]
            if entry >> SPARE_SHIFT + place & 1:
                number, needs = entry >> NUMBER_SHIFT, float(entry >> COUNT_SHIFT & 15)
                prize, payment = targets.prizes[number], targets.payments[number]
                sums.add(weight, needs, prize, payment)
                if not claim:
                    sums.add(-weights[links[link]], needs + 1.0, prize, payment)
                if needs == 1.0 and weight:
                    sums.is_ready = True
                if weight > most:
                    most, sums.likeliest = weight, number
            link = links[link + 2]

    def follow(
        self, last: "Stop", kind: i64, claim: i64, place: i64, new_place: i64, whole: float, lightest: float
    ) -> None:
        """Takes the entries of `last.sum_after`, which weigh `whole`, but for any with too small a share."""
        self.begin(last.count, last.scale)
        links, link, least, kept = last.links, last.heads[kind], whole * lightest, 0.0
        for at in range(last.count - 1, -1, -1):
            if link and links[link] == at:
                entry, weight, link = links[link + 1], last.link_weights[link], links[link + 2]
            else:
                entry, weight = (
                    last.entries[at] | bit(SPARE_SHIFT + new_place),
                    0.0 if claim else last.weights[at],
                )
            if weight > least and entry >> SPARE_SHIFT + place & 1:
                self.add(entry, weight)
                kept += weight
        self.scale *= whole / kept if kept else 1.0
        self.kept = last.kept ^ bit(place) | bit(new_place)
        self.claimed = last.claimed | claim

    def move(self, last: "Stop", kind: i64, figure: i64, discard: i64) -> None:
        """Takes a tile, melds the set `figure` with it unless that is -1, and discards."""
        self.hand.become(last.hand)
        self.hand.add(kind, 1)
        self.hand.remove(discard)
        if figure >= 0:
            meld(self.hand, figure)
        self.draws = last.draws - i64(figure < 0)


def meld(hand: Tiles, figure: i64) -> None:
    """Melds a set of loose tiles."""
    kinds = FIGURE_MASK[figure]
    while kinds:
        hand.add(lowest_bit(kinds), -copies_in(figure))
        kinds &= kinds - 1
    hand.declare(figure << STATE_BITS | MELDED)
