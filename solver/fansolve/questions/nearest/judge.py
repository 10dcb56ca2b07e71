"""Decides whether one full hand is a target: how its tiles would be got, and what the scorer gives it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, lowest_bit, zeros
from fansolve.kernel.engines import Engine
from fansolve.kernel.figures import FIGURE_MASK, counts_in
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import by_discard, last_tile_fact
from fansolve.kernel.tiles import Tiles
from fansolve.questions.distance_targets import TargetList, with_spare
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.pauses import WorkLimitError, let_signals_in
from fansolve.questions.nearest.supply import Supply
from fansolve.questions.seen import copies_left
from fansolve_models.constraints.instances import SETS
from fansolve_models.groups import MELDED, STATE_BITS
from fansolve_models.situation import DISCARD, SELF_DRAWN
from fansolve_models.tiles import HAND_SIZE, KINDS

# What things count as, in steps. Keeping a target counts for much, which bounds the memory.
_SCORING: Final = 20
_KEEPING: Final = 500
_BETWEEN_PAUSES: Final = 20_000


@final
class Judge:
    """The caller lists the hand's undeclared groups in `groups`, those to be claimed as melded."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.engine: Final = engine
        self.scorer: Final = scorer
        self.supply: Final = Supply()
        self.goal = Goal(0, 0, 0, False, 0)
        # The instances of the fan that is wanted lie from the first up to the end, which is 0 if none is.
        self.first_wanted: i64 = 0
        self.end_wanted: i64 = 0
        self.exchanges: i64 = 0
        self.useful: i64 = 0
        self.targets: TargetList | None = None  # where set, every target is added to it
        self.work: i64 = 0
        self.pause_at: i64 = 0
        self.groups: vec[i64] = zeros(HAND_SIZE)
        self.claimed: vec[i64] = zeros(SETS)  # the kinds in each set to be claimed
        self.claimed_count: i64 = 0
        self.named: vec[i64] = zeros(KINDS)  # the tiles that must be new: claimed ones and the winning one
        self.is_split = False
        self.untried: i64 = 0  # the ways in which this winning tile is still to be scored
        self.won: i64 = 0  # the situation in which the hand is worth enough, or 0

    def start(self, hand: Tiles, seen: vec[i64], goal: Goal, targets: TargetList | None) -> None:
        self.supply.start(hand, seen, goal.claims)
        self.goal, self.targets = goal, targets
        self.useful = self.work = self.end_wanted = 0
        if goal.has:
            instances = self.engine.instances.of_item[goal.has]
            self.first_wanted, self.end_wanted = instances[0], instances[-1] + 1
        self.pause_at = min(i64(_BETWEEN_PAUSES), goal.work_limit)

    def recover(self) -> None:
        """After a search that was stopped."""
        self.named = zeros(KINDS)

    def spend(self, steps: i64) -> None:
        self.work += steps
        if self.work > self.pause_at:
            self._pause()

    def is_known(self, kinds: i64) -> bool:
        """Whether a target that needs just these kinds would add nothing to the answer."""
        return kinds & ~self.useful == 0 and self.targets is None

    def consider(self, count: i64, missing: i64, spare: i64, discards: i64, draws: i64) -> None:
        """Tries `groups[:count]` with each kind in `discards` as a winning discard, and in `draws` as a draw.

        It lacks tiles of the `missing` kinds, and must spend `spare` more on kinds that it has enough of.
        """
        self._build(count)
        rest = discards | draws
        while rest:
            kind = self.scorer.tiles.winning = lowest_bit(rest)
            rest &= rest - 1
            self.untried = DISCARD * (discards >> kind & 1) | SELF_DRAWN * (draws >> kind & 1)
            self.won = 0
            self._name(kind, 0, spare, missing)

    def _build(self, count: i64) -> None:
        tiles = self.scorer.tiles
        tiles.fill(0, 0, 0, 0, self.supply.hand.declared, -1)
        self.claimed_count, self.is_split = 0, False
        for at in range(count):
            code = self.groups[at]
            figure = code >> STATE_BITS
            if code & MELDED:
                tiles.declare(code)
                self.claimed[self.claimed_count] = FIGURE_MASK[figure]
                self.claimed_count += 1
            else:
                tiles.m += counts_in(figure, 0)
                tiles.p += counts_in(figure, 1)
                tiles.s += counts_in(figure, 2)
                tiles.z += counts_in(figure, 3)
        tiles.size = HAND_SIZE
        self.spend(count)

    def _name(self, kind: i64, claims_made: i64, spare: i64, new: i64) -> None:
        """Makes one tile of this kind a new one, and goes on to the next set to be claimed."""
        named = self.named[kind] + 1
        if named > self._lacks(kind):
            # A copy that the player holds has to go, and another to come.
            if spare == 0 or named > copies_left(self.supply.hand, self.supply.seen, kind):
                return
            spare -= 1
            new |= bit(kind)
        self.named[kind] = named
        if claims_made < self.claimed_count:
            kinds = self.claimed[claims_made]
            while kinds:
                self._name(lowest_bit(kinds), claims_made + 1, spare, new)
                kinds &= kinds - 1
        elif spare == 0:
            self._settle(new)
        self.named[kind] = named - 1

    def _lacks(self, kind: i64) -> i64:
        hand, tiles = self.supply.hand, self.scorer.tiles
        return tiles.loose(kind) + tiles.shown(kind) - hand.loose(kind) - hand.shown(kind)

    def _new_copies(self, kind: i64) -> i64:
        """Those that are got before the win."""
        return max(self._lacks(kind), self.named[kind]) - i64(kind == self.scorer.tiles.winning)

    def _settle(self, new: i64) -> None:
        winning = self.scorer.tiles.winning
        if self.exchanges and self._new_copies(winning) == 0:
            new ^= bit(winning)
        targets = self.targets
        if (new & ~self.useful == 0 and targets is None) or not self._is_enough():
            return
        self.useful |= new
        if targets is not None:
            self._keep(targets, new | bit(winning))

    def _keep(self, targets: TargetList, new: i64) -> None:
        spares: i64 = 0
        while new:
            kind = lowest_bit(new)
            new &= new - 1
            for _copy in range(self.named[kind] - max(self._lacks(kind), i64(0))):
                spares = with_spare(spares, kind)
        targets.add(self.scorer, self.won, spares)
        self.spend(_KEEPING)

    def _is_enough(self) -> bool:
        """Scores the hand in each way that is still untried, a discard first."""
        if self.untried:
            scorer, situation = self.scorer, self.goal.situation
            winning = scorer.tiles.winning
            if self.is_split:
                scorer.win_on(winning)
            else:
                scorer.split(situation)
            seen = self.supply.seen[winning]
            if seen:
                situation |= last_tile_fact(seen + scorer.tiles.shown(winning))
            if self.untried & DISCARD:
                self._score(by_discard(situation))
            if self.untried & SELF_DRAWN and self.won == 0:
                self._score(situation)
            self.untried, self.is_split = 0, True
        return self.won != 0

    def _score(self, situation: i64) -> None:
        if self.scorer.rescore(situation) and self.scorer.basic >= self.goal.points and self._has_fan():
            self.won = situation
        self.spend(_SCORING)

    def _has_fan(self) -> bool:
        if self.end_wanted == 0:
            return True
        for instance in self.scorer.chosen():  # noqa: SIM110 (mypyc)
            if self.first_wanted <= instance < self.end_wanted:
                return True
        return False

    def _pause(self) -> None:
        limit = self.goal.work_limit
        if self.work > limit:
            raise WorkLimitError(self.exchanges, self.useful != 0 or self.targets is not None, limit)
        let_signals_in()
        self.pause_at = min(self.work + _BETWEEN_PAUSES, limit)
