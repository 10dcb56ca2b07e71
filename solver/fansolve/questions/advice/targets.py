"""The winning hands that a search plays for, and how likely each is from every stage on the way to it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, enlarged, enlarged_floats, scrambled, zeros
from fansolve.kernel.race import RIVALS

MOST_NEEDS: Final = 8  # a *need* is a tile that the hand lacks for a target

# A target's cells. Masks of needs have a bit for each, in order.
NEEDS: Final = 0  # how many
SPARE: Final = 1  # the hand's loose tiles that it does not use, a bit for each in order
SETS: Final = 2  # those that may be claimed for it, as a mask of sets
EXAMPLE: Final = 3
# The needs that win as the last tile: by discard, and above those self-drawn. Then the same after a claim.
WINNERS: Final = 4
SALT: Final = 6  # what it adds to the hash of a list
_STAGES: Final = 7  # where its weights lie
KINDS_AT: Final = 8  # the needs' kinds
TARGET: Final = 16
SELF_DRAWN_WINNERS: Final = 8

# An *entry* is a target at some stage. From the lowest bits: the needs still unmet, its `SPARE`, its number,
# and where its weights lie.
UNMET: Final = 255
SPARE_SHIFT: Final = 8
NUMBER_SHIFT: Final = 22
NUMBER_MASK: Final = 0x1FFFF
_STAGES_SHIFT: Final = 39

_UNKNOWN: Final = -1.0


@final
class Targets:
    """To add one: `begin`, `add_need` for each tile, set its cells and payment, and `commit`."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.cells = zeros(0)
        # By need: its group in the target, its factor in a weight, and what its group gains from a claim.
        self.groups = zeros(0)
        self.factors = vec[float]()
        self.gains = vec[float]()
        # By target: its weight at the start, and its mean payment.
        self.weights = vec[float]()
        self.payments = vec[float]()
        self.stages = vec[float]()  # weights by unmet needs, without and with a claim made
        self.stage_end: i64 = 0
        self.unseen = zeros(0)
        self.per_copy = 0.0

    def start(self, unseen: vec[i64], per_copy: float) -> None:
        self.unseen, self.per_copy = unseen, per_copy
        self.count = self.stage_end = 0

    def begin(self) -> i64:
        """Gives the place of the new target's cells."""
        at = TARGET * self.count
        if at + TARGET > len(self.cells):
            self.cells = enlarged(self.cells, at + TARGET)
            room = len(self.cells) // TARGET
            self.groups = enlarged(self.groups, MOST_NEEDS * room)
            self.factors = enlarged_floats(self.factors, MOST_NEEDS * room)
            self.gains = enlarged_floats(self.gains, MOST_NEEDS * room)
            self.weights = enlarged_floats(self.weights, room)
            self.payments = enlarged_floats(self.payments, room)
        for cell in range(i64(KINDS_AT)):
            self.cells[at + cell] = 0
        return at

    def add_need(self, kind: i64, group: i64, gain: float) -> None:
        cells, at = self.cells, TARGET * self.count
        need = cells[at + NEEDS]
        cells[at + NEEDS], cells[at + KINDS_AT + need] = need + 1, kind
        self.groups[MOST_NEEDS * self.count + need] = group
        self.gains[MOST_NEEDS * self.count + need] = gain

    def commit(self) -> float:
        """Gives the new target's weight."""
        number, cells = self.count, self.cells
        at = TARGET * number
        needs = cells[at + NEEDS]
        for need in range(needs):
            # Needs of one kind are met in order, so any that are left multiply to a binomial coefficient.
            kind = cells[at + KINDS_AT + need]
            before: i64 = 0
            alike: i64 = 0
            for other in range(needs):
                same = i64(cells[at + KINDS_AT + other] == kind)
                before += same & i64(other < need)
                alike += same
            copies = max(self.unseen[kind] - before, i64(0))
            self.factors[MOST_NEEDS * number + need] = self.per_copy * float(copies) / float(alike - before)
        cells[at + SALT] = scrambled(number)
        weight = self.weights[number] = self._weight(number, bit(needs) - 1, 0)
        self.count += 1
        return weight

    def add_regained(self, number: i64, kind: i64) -> float:
        """Adds a target again, for when a tile that it uses has been discarded. Gives its weight."""
        at, old = self.begin(), TARGET * number
        cells = self.cells
        needs = cells[old + NEEDS]
        for need in range(needs):
            place = MOST_NEEDS * number + need
            self.add_need(cells[old + KINDS_AT + need], self.groups[place], self.gains[place])
        self.add_need(kind, 15, 1.0)
        for cell in range(i64(SPARE), i64(SALT)):
            cells[at + cell] = cells[old + cell]
        # It is taken to win in each way in which the first need does.
        for cell in range(at + WINNERS, at + WINNERS + 2):
            cells[cell] |= (cells[cell] & (1 | 1 << SELF_DRAWN_WINNERS)) << needs
        self.payments[self.count] = self.payments[number]
        return self.commit()

    def entry(self, number: i64) -> i64:
        """The target with every need unmet."""
        cells, at = self.cells, TARGET * number
        size = bit(cells[at + NEEDS])
        if cells[at + _STAGES] == 0:
            first = cells[at + _STAGES] = self.stage_end + 1
            self.stage_end += 2 * size
            if self.stage_end >= len(self.stages):
                self.stages = enlarged_floats(self.stages, self.stage_end + 1)
            stages = self.stages
            for stage in range(first, first + 2 * size):
                stages[stage] = _UNKNOWN
        entry = cells[at + _STAGES] << _STAGES_SHIFT | number << NUMBER_SHIFT
        return entry | cells[at + SPARE] << SPARE_SHIFT | size - 1

    def weight(self, entry: i64, claimed: i64) -> float:
        """`claimed` is 1 if a set has been claimed since the start, and otherwise 0."""
        stage = (entry >> _STAGES_SHIFT) + 2 * (entry & UNMET) + claimed
        weight = self.stages[stage]
        if weight < 0.0:
            weight = self._weight(entry >> NUMBER_SHIFT & NUMBER_MASK, entry & UNMET, claimed)
            self.stages[stage] = weight
        return weight

    def _weight(self, number: i64, unmet: i64, claimed: i64) -> float:
        """Any need may be the last. That comes from anyone it can win on, and the others may be claimed."""
        closed, opened = self.cells[TARGET * number + WINNERS], self.cells[TARGET * number + WINNERS + 1]
        factors, gains, groups = self.factors, self.gains, self.groups
        weight = gain = 1.0
        if_closed = if_opened = count = 0.0
        group: i64 = -1
        place = MOST_NEEDS * number
        while unmet:
            if unmet & 1:
                weight *= factors[place]
                if groups[place] != group:
                    group = groups[place]
                    gain *= gains[place]
                if_closed += _ways(closed)
                if_opened += _ways(opened) / gains[place]
                count += 1.0
            unmet, closed, opened, place = unmet >> 1, closed >> 1, opened >> 1, place + 1
        if_opened *= gain
        if claimed or (count > 1.0 and if_opened > if_closed):
            return weight * if_opened / count
        return weight * if_closed / count


def _ways(winners: i64) -> float:
    """How many players can give the first need as the winning tile."""
    return float(RIVALS * (winners & 1) + (winners >> SELF_DRAWN_WINNERS & 1))
