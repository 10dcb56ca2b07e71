"""The winning hands that a search plays for, and how likely each is from every stage on the way to it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, enlarged, enlarged_floats, zeros
from fansolve.kernel.race import RIVALS
from fansolve.questions.advice.prizes import Prizes
from fansolve_models.tiles import KINDS

MOST_NEEDS: Final = 8  # a *need* is a tile that the hand lacks for a target

# A target's cells. Masks of needs have a bit for each, in order.
NEEDS: Final = 0  # how many
SPARE: Final = 1  # the hand's loose tiles that it does not use, a bit for each in order
SETS: Final = 2  # those that may be claimed for it, as a mask of sets
EXAMPLE: Final = 3
# The needs that win as the last tile: by discard, and above those self-drawn. Then the same after a claim.
WINNERS: Final = 4
_STAGES: Final = 6  # where its weights lie
KINDS_AT: Final = 8  # the needs' kinds
TARGET: Final = 16
SELF_DRAWN_WINNERS: Final = 8

# An *entry* is a target at some stage. From the lowest bits: the needs still unmet, the places of the hand's
# tiles that it does not use, how many needs are unmet, and its number.
UNMET: Final = 255
SPARE_SHIFT: Final = 8
COUNT_SHIFT: Final = 32
NUMBER_SHIFT: Final = 36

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
        # By target: its weight at the start, its mean payment, and what a win by it is worth to the goal.
        self.weights = vec[float]()
        self.payments = vec[float]()
        self.prizes = vec[float]()
        self.stages = vec[float]()  # weights by unmet needs, without and with a claim made
        self.stage_end: i64 = 0
        self.unseen = zeros(0)
        # By kind: what an unseen copy weighs, and what a rival's discard of it counts for beside a draw.
        self.copy_weights = vec[float]([0.0] * KINDS)
        self.readiness = vec[float]([0.0] * KINDS)
        self.per_copy = 0.0
        self.stake = 0.0

    def start(self, prizes: Prizes, per_copy: float, stake: float) -> None:
        """A win is worth its payment and the `stake`. With a stake of 0 all wins are worth the same."""
        self.unseen, self.per_copy, self.stake = prizes.unseen, per_copy, stake
        for kind in range(i64(KINDS)):
            self.copy_weights[kind] = per_copy * prizes.draw_rates[kind]
            self.readiness[kind] = prizes.discard_rates[kind] / prizes.draw_rates[kind]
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
            self.prizes = enlarged_floats(self.prizes, room)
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
            self.factors[MOST_NEEDS * number + need] = (
                self.copy_weights[kind] * float(copies) / float(alike - before)
            )
        self.prizes[number] = self.payments[number] + self.stake if self.stake else 1.0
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
        for cell in range(i64(SPARE), i64(_STAGES)):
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
        entry = number << NUMBER_SHIFT | cells[at + NEEDS] << COUNT_SHIFT
        return entry | cells[at + SPARE] << SPARE_SHIFT | size - 1

    def weight(self, entry: i64, claimed: i64) -> float:
        """`claimed` is 1 if a set has been claimed since the start, and otherwise 0."""
        stage = self.cells[TARGET * (entry >> NUMBER_SHIFT) + _STAGES] + 2 * (entry & UNMET) + claimed
        weight = self.stages[stage]
        if weight < 0.0:
            weight = self._weight(entry >> NUMBER_SHIFT, entry & UNMET, claimed)
            self.stages[stage] = weight
        return weight

    def _weight(self, number: i64, unmet: i64, claimed: i64) -> float:
        """Any need may be the last. That comes from anyone it can win on, and the others may be claimed."""
        cells, factors, gains, groups = self.cells, self.factors, self.gains, self.groups
        at, first = TARGET * number, MOST_NEEDS * number
        is_ready = unmet & (unmet - 1) == 0
        weight = gain = 1.0
        closed = opened = count = 0.0
        group: i64 = -1
        for need in range(cells[at + NEEDS]):
            if unmet >> need & 1:
                weight *= factors[first + need]
                if groups[first + need] != group:
                    group = groups[first + need]
                    gain *= gains[first + need]
                rivals = float(RIVALS) * self.readiness[cells[at + KINDS_AT + need]]
                closed += _givers(cells[at + WINNERS] >> need, rivals)
                opened += _givers(cells[at + WINNERS + 1] >> need, rivals) / gains[first + need]
                count += 1.0
        opened *= gain
        return weight * (opened if claimed or (opened > closed and not is_ready) else closed) / count


def _givers(winners: i64, rivals: float) -> float:
    """How many players can give the first need as the winning tile."""
    return (rivals if winners & 1 else 0.0) + (1.0 if winners >> SELF_DRAWN_WINNERS & 1 else 0.0)
