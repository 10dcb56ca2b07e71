"""Given all a hand's figures, chooses which sets are claimed and which tile wins."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, bit, lowest_bit, zeros
from fansolve.kernel.figures import FIGURE_MASK, placement
from fansolve.questions.nearest.bounds import Bounds
from fansolve.questions.nearest.ceilings import ANY_PLACEMENT, MAY_BE_LAST, PLACEMENT_SHIFT
from fansolve.questions.nearest.judge import Judge
from fansolve.questions.nearest.layers import SET_BIT
from fansolve.questions.nearest.outlines import HandOutline, Slot
from fansolve_models.constraints.instances import SETS
from fansolve_models.groups import IN_HAND, MELDED, PAIR, STATE_BITS
from fansolve_models.situation import DISCARD, SELF_DRAWN
from fansolve_models.tiles import HAND_SIZE


@final
class Finish:
    """A *spare* tile is new, but of a kind that the hand has enough of. It is claimed, or it wins."""

    def __init__(self, judge: Judge, bounds: Bounds) -> None:
        self.judge: Final = judge
        self.bounds: Final = bounds
        self.only_last = False  # the winning tile must be a Last Tile
        self.allowed_ways: i64 = 0  # for the whole search
        # By place in `judge.groups`: the sets that may lie there in each way.
        self.in_hand: Final[vec[i64]] = zeros(HAND_SIZE)
        self.melded: Final[vec[i64]] = zeros(HAND_SIZE)
        # Of the outline.
        self.count: i64 = 0
        self.ways: i64 = 0
        self.winning: i64 = 0
        self.placements: i64 = 0
        self.most_spare: i64 = 0
        self.declared_state: i64 = 0
        # Of the hand.
        self.missing: i64 = 0
        self.spare: i64 = 0
        self.last: i64 = 0  # the kinds that would be a Last Tile
        self.worth: i64 = 0

    def allow(self, at: i64, slot: Slot) -> i64:
        """Gives a place to a slot of sets, and says which of them can stand there undeclared."""
        in_hand = self.in_hand[at] = slot.sets[IN_HAND]
        melded = self.melded[at] = slot.sets[MELDED] * i64(self.judge.goal.claims)
        return in_hand | melded

    def start(self, outline: HandOutline, count: i64, declared_state: i64) -> None:
        self.count, self.declared_state = count, declared_state
        self.ways, self.winning = outline.ways & self.allowed_ways, outline.winning
        self.placements = outline.placements
        self.most_spare = 1 + SETS * i64(self.judge.goal.claims)

    def winners(self, missing: i64, spare: i64) -> i64:
        """The kinds that may win. None, if the hand could add nothing to the answer."""
        judge = self.judge
        if spare > self.most_spare:
            return 0
        if spare and judge.goal.claims:
            claimable: i64 = 0
            for at in range(self.count):
                figure = judge.groups[at] >> STATE_BITS
                claimable |= FIGURE_MASK[figure] * i64(figure < PAIR)
            return ZERO if judge.is_known(missing | claimable) else judge.supply.live & self.winning
        if judge.is_known(missing):
            return 0
        return (judge.supply.live & ~missing if spare else missing) & self.winning

    def take(self, missing: i64, spare: i64, winners: i64, last: i64, state: i64, worth: i64) -> None:
        self.missing, self.spare, self.last, self.worth = missing, spare, last, worth
        if self.only_last:
            winners = last
        if self.judge.goal.claims:
            self._lay(0, 0, spare, winners, ZERO, self.declared_state)
        else:
            self._place(winners, state)

    def _lay(self, at: i64, claimed: i64, spare: i64, winners: i64, loose: i64, state: i64) -> None:
        """Lays each group from this place on in hand, then melded. `loose` is the kinds in those in hand."""
        judge, bounds = self.judge, self.bounds
        if at == self.count:
            judge.spend(1)
            winners &= loose if spare else loose & self.missing
            win = self.ways | ANY_PLACEMENT | MAY_BE_LAST * i64(self.last & winners != 0)
            if (
                winners
                and self.spare <= claimed + 1
                and bounds.may_be_enough(bounds.exact, state, self.worth, win)
            ):
                self._place(winners, state)
            return
        figure = judge.groups[at] >> STATE_BITS
        kinds = FIGURE_MASK[figure]
        if figure >= PAIR or self.in_hand[at] & SET_BIT[figure]:
            code = judge.groups[at] = figure << STATE_BITS
            following = bounds.exact.after(state, code, bounds.winds) if state else state
            self._lay(at + 1, claimed, spare, winners, loose | kinds, following)
        # Each claim takes an exchange, and that of a set which lacks nothing takes a spare tile.
        spare -= i64(kinds & self.missing == 0)
        if (
            figure >= PAIR
            or spare < 0
            or claimed == judge.exchanges
            or self.melded[at] & SET_BIT[figure] == 0
        ):
            return
        if self.spare or not judge.is_known(self.missing):
            code = judge.groups[at] = figure << STATE_BITS | MELDED
            following = bounds.exact.after(state, code, bounds.winds) if state else state
            self._lay(at + 1, claimed + 1, spare, winners, loose, following)
            judge.groups[at] = figure << STATE_BITS

    def _place(self, winners: i64, state: i64) -> None:
        """Hands the judge each winning tile and way that may be worth enough."""
        judge, bounds = self.judge, self.bounds
        discards: i64 = 0
        draws: i64 = 0
        for at in range(self.count):
            code = judge.groups[at]
            kinds = FIGURE_MASK[code >> STATE_BITS] & winners
            while kinds and not code & MELDED:
                kind = lowest_bit(kinds)
                kinds &= kinds - 1
                place = placement(code >> STATE_BITS, kind)
                if not self.placements >> place & 1:
                    continue
                win = place << PLACEMENT_SHIFT | MAY_BE_LAST * (self.last >> kind & 1)
                if self.ways & DISCARD and bounds.may_be_enough(
                    bounds.exact, state, self.worth, win | DISCARD
                ):
                    discards |= bit(kind)
                if self.ways & SELF_DRAWN and bounds.may_be_enough(
                    bounds.exact, state, self.worth, win | SELF_DRAWN
                ):
                    draws |= bit(kind)
        if discards | draws:
            judge.consider(self.count, self.missing, self.spare, discards, draws)
