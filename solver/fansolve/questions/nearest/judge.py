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
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.pauses import WorkLimitError, let_signals_in
from fansolve.questions.scoring.results import Score
from fansolve.questions.seen import NOTHING_SEEN, copies_left
from fansolve_models.groups import MELDED, STATE_BITS
from fansolve_models.situation import DISCARD
from fansolve_models.tiles import HAND_SIZE, KINDS, NAMES

# What things count as, in steps. Keeping a target counts for much, which bounds the memory.
_SCORING: Final = 20
_KEEPING: Final = 500
_BETWEEN_PAUSES: Final = 20_000

# Each target's score and the tiles that are got for it, under a key that tells targets apart.
Found = dict[tuple[object, ...], tuple[Score, tuple[str, ...]]]


@final
class Judge:
    """The caller lists the hand's undeclared groups in `groups`, those to be claimed as melded."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.engine = engine
        self.scorer = scorer
        self.hand = Tiles()
        self.seen: vec[i64] = NOTHING_SEEN
        self.goal = Goal(0, 0, 0, False, 0)
        self.exchanges: i64 = 0
        self.useful: i64 = 0
        self.targets: Found | None = None  # where set, every target is added to it
        self.work: i64 = 0
        self.pause_at: i64 = 0
        self.groups: vec[i64] = zeros(HAND_SIZE)
        self.claimed: vec[i64] = zeros(4)  # the kinds in each set to be claimed
        self.claimed_count: i64 = 0
        self.named: vec[i64] = zeros(KINDS)  # the tiles that must be new: claimed ones and the winning one
        self.by_discard = False
        self.by_drawing = False
        self.won: i64 = 0  # the situation in which the hand is worth enough, or 0

    def start(self, hand: Tiles, seen: vec[i64], goal: Goal) -> None:
        self.hand, self.seen, self.goal = hand, seen, goal
        self.useful = self.work = 0
        self.named = zeros(KINDS)
        self.pause_at = min(i64(_BETWEEN_PAUSES), goal.work_limit)

    def spend(self, steps: i64) -> None:
        self.work += steps
        if self.work > self.pause_at:
            self._pause()

    def is_known(self, kinds: i64) -> bool:
        """Whether a target that needs just these kinds would add nothing to the answer."""
        return kinds & ~self.useful == 0 and self.targets is None and not self.goal.claims

    def consider(self, count: i64, missing: i64, spare: i64, discards: i64, draws: i64) -> None:
        """Tries `groups[:count]` with each kind in `discards` as a winning discard, and in `draws` as a draw.

        It lacks tiles of the `missing` kinds, and must spend `spare` more on kinds that it has enough of.
        """
        self._build(count)
        tiles = self.scorer.tiles
        rest = discards | draws
        while rest:
            kind = tiles.winning = lowest_bit(rest)
            rest &= rest - 1
            if tiles.loose(kind):
                self.by_discard, self.by_drawing, self.won = (
                    discards >> kind & 1 != 0,
                    draws >> kind & 1 != 0,
                    0,
                )
                self._name(kind, 0, spare, missing)

    def _build(self, count: i64) -> None:
        hand, tiles = self.hand, self.scorer.tiles
        tiles.fill(0, 0, 0, 0, hand.declared, -1)
        self.claimed_count = 0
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
            if spare == 0 or named > copies_left(self.hand, self.seen, kind):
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
        hand, tiles = self.hand, self.scorer.tiles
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
            self._keep(targets, new)

    def _keep(self, targets: Found, new: i64) -> None:
        tiles = self.scorer.tiles
        names: list[str] = []
        while new:
            kind = lowest_bit(new)
            new &= new - 1
            names += [NAMES[kind]] * self._new_copies(kind)
        get = tuple(names)
        key = (tiles.m, tiles.p, tiles.s, tiles.z, tiles.declared, tiles.winning, get)
        # The same tiles may come again in another split, whose bounds let a discard be tried.
        if key not in targets or self.won & DISCARD:
            targets[key] = Score(self.engine, self.scorer, self.won), get
        self.spend(_KEEPING)

    def _is_enough(self) -> bool:
        """Scores the hand in each way that is still untried, a discard first."""
        if self.by_discard:
            self.by_discard = False
            self._score(by_discard(self.goal.situation))
        if self.by_drawing and self.won == 0:
            self.by_drawing = False
            self._score(self.goal.situation)
        return self.won != 0

    def _score(self, situation: i64) -> None:
        scorer = self.scorer
        seen = self.seen[scorer.tiles.winning]
        if seen:
            situation |= last_tile_fact(seen + scorer.tiles.shown(scorer.tiles.winning))
        if scorer.score(situation) and scorer.basic >= self.goal.points:
            self.won = situation
        self.spend(_SCORING)

    def _pause(self) -> None:
        limit = self.goal.work_limit
        if self.work > limit:
            raise WorkLimitError(self.exchanges, self.useful != 0 or self.targets is not None, limit)
        let_signals_in()
        self.pause_at = min(self.work + _BETWEEN_PAUSES, limit)
