"""The least number of exchanges to a goal, and the tiles that lower it.

search = engine.tool(scorer, NearestSearch)
exchanges = search.run(tiles, seen, goal)  # NO_SUCH_HAND, or raises WorkLimitError
useful = search.useful  # a mask of kinds
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, bit, kinds_of
from fansolve.kernel.counts import excess, total
from fansolve.kernel.engines import Engine
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.frames import Frame
from fansolve.kernel.layers import lacking, layers_of, less, size_of
from fansolve.kernel.picks import FramePick, left_in
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten_frames import FRAME, FREE, NEXT, NODE, Families
from fansolve.kernel.tiles import Tiles
from fansolve.questions.nearest.ceilings import Ceilings
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.judge import Found, Judge
from fansolve.questions.nearest.links import Links
from fansolve.questions.nearest.walk import Stock, Walk, after_taking
from fansolve.questions.scoring.results import Score
from fansolve.questions.seen import NOTHING_SEEN
from fansolve_models.constraints.totals import least_sum_for
from fansolve_models.groups import MELDED, STATE_BITS
from fansolve_models.tiles import HAND_SIZE, KINDS
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_MELD, MUST_MELD
from fansolve_models.vocabulary.words import Matches

NO_SUCH_HAND: Final = -1
# Past this size a form's bounds start again.
_MOST_BYTES: Final = 30_000_000


@final
class NearestSearch:
    """Holds tables that grow with use, so it serves one thread at a time."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.engine = engine
        self.judge = Judge(engine, scorer)
        self.running = False
        self.families = Families(engine.frames, len(engine.instances.shapes))
        self.walks: dict[int, Walk] = {}
        # A hand that fits one of these shapes may score for it in any other reading, so has no bounds.
        words = self.judge.scorer.conditions.users.get(Matches, {})
        asked = {shape for word in words for shape in word.shapes}
        self.asked: vec[i64] = vec[i64]([int(shape in asked) for shape in engine.instances.shapes])
        self.wanted: list[FramePick] = []  # a pick for each group that is still to choose
        self.points: i64 = 0
        self.needed: i64 = 0
        self.past_limit = False
        nothing = layers_of(0, 0, 0, 0)
        self.stock: Stock = (nothing, nothing, i64(0))
        self.live: i64 = 0
        self.unseen: i64 = 0

    @property
    def useful(self) -> i64:
        """The kinds that the last run found to lower the distance or, at 0, to win."""
        return self.judge.useful

    def run(self, hand: Tiles, seen: vec[i64], goal: Goal) -> i64:
        """The distance of thirteen tiles, which are left as they were."""
        self._start(hand, seen, goal)
        # Without claims the most that can change is every loose tile. A claim brings one of those, too.
        for exchanges in range(HAND_SIZE - 3 * hand.declared_count):
            self._try(exchanges)
            if self.judge.useful:
                return exchanges
        return NO_SUCH_HAND

    def targets(
        self, hand: Tiles, seen: vec[i64], goal: Goal, exchanges: i64
    ) -> list[tuple[Score, tuple[str, ...]]]:
        """The winning hands at the distance that `run` gave, each with the tiles to get."""
        self._start(hand, seen, goal)
        found: Found = {}
        self.judge.targets = found
        try:
            self._try(exchanges)
        finally:
            self.judge.targets = None
        return list(found.values())

    def _start(self, hand: Tiles, seen: vec[i64], goal: Goal) -> None:
        if self.running:
            self.walks.clear()  # the last search was stopped, perhaps with a table half written
        self.judge.start(hand, seen, goal)
        self.judge.scorer.set_winds(goal.situation)
        if goal.points != self.points:
            self.needed = least_sum_for(self.engine.rules.scheme, goal.points)
            self.past_limit = 0 < self.engine.rules.limit < goal.points
            self.points = goal.points
        held = layers_of(hand.m, hand.p, hand.s, hand.z)
        every: i64 = ALL_KINDS
        room = less((every, every, every, every), hand.kongs, 1)
        for index in range(hand.declared_count):
            figure = hand.declared_set(index) >> STATE_BITS
            room = less(room, FIGURE_MASK[figure], copies_in(figure))
        self.unseen = every
        if seen is not NOTHING_SEEN:
            for kind in range(i64(KINDS)):
                for _ in range(seen[kind]):
                    room = less(room, bit(kind), 1)
                    self.unseen &= ~bit(kind)
        self.stock = (held, room, i64(0))
        self.live = room[0] & ~held[0] | room[1] & ~held[1] | room[2] & ~held[2] | room[3] & ~held[3]

    def _try(self, exchanges: i64) -> None:
        """Goes through the layouts that this many exchanges may reach."""
        judge, nodes = self.judge, self.families.nodes
        judge.exchanges, self.running = exchanges, True
        hand = judge.hand
        m, p = hand.m + hand.declared_m, hand.p + hand.declared_p
        s, z = hand.s + hand.declared_s, hand.z + hand.declared_z
        at: i64 = 0
        while at < len(nodes):
            judge.spend(1)
            a, b, c, d = nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]
            unplaced = total(excess(m, a) + excess(p, b) + excess(s, c) + excess(z, d))
            if unplaced - nodes[at + FREE] > exchanges or (
                nodes[at + FREE] == 0
                and judge.is_known(kinds_of(excess(a, m), excess(b, p), excess(c, s), excess(d, z)))
            ):
                at = nodes[at + NEXT]
                continue
            if nodes[at + FRAME] >= 0:
                self._try_frame(self.engine.frames.all[nodes[at + FRAME]], exchanges + 1)
            at += NODE
        self.running = False

    def _try_frame(self, frame: Frame, budget: i64) -> None:
        judge = self.judge
        hand, splitter = judge.hand, judge.scorer.splitter
        if not splitter.admits_so_far(frame, hand):
            return
        bounded = self.needed > 0 and frame.kinds == 0 and not frame.has_picks and not self.asked[frame.shape]
        walk = self._walk(frame.shape if bounded else 0)
        walk.winds, walk.ways, walk.needed = (
            4 * splitter.seat + splitter.prevailing,
            judge.goal.ways,
            self.needed,
        )
        walk.live, walk.may_be_four = self.live, self.unseen & ~hand.kongs
        # Last Tile needs three copies in view, and a claim may put them there.
        walk.may_be_last = self.live if judge.goal.claims else self.live & ~self.stock[1][1]
        if not frame.has_picks:
            self._add_pieces(walk, frame, splitter.taken, 0, budget, self.stock, bounded)
            return
        taken = splitter.taken
        for opening in list(splitter.openings[: splitter.opening_count]):
            self.wanted = [pick for at, pick in enumerate(frame.picks) for _ in range(left_in(opening, at))]
            self._add_pieces(walk, frame, taken, 0, budget, self.stock, bounded)

    def _add_pieces(
        self, walk: Walk, frame: Frame, taken: i64, index: i64, budget: i64, stock: Stock, bounded: bool
    ) -> None:
        """Adds the fixed pieces from `index` on, but for those `taken` by declared sets."""
        judge = self.judge
        while taken >> index & 1:
            index += 1
        at = index - size_of(taken & (bit(index) - 1))
        if index == len(frame.pieces) and frame.has_picks:
            self._add_picked(walk, frame, 0, 0, at, budget, stock)
            return
        if index == len(frame.pieces):
            free_sets = frame.free_sets - judge.hand.declared_count + size_of(taken)
            walk.fill(frame, free_sets, at, budget, stock, bounded)
            return
        judge.spend(1)
        piece = frame.pieces[index]
        figure = piece & FIGURE_BITS
        kinds, copies = FIGURE_MASK[figure], copies_in(figure)
        for copy in range(1, copies + 1):
            budget -= size_of(lacking(stock[0], kinds, copy))
        if budget < 0 or lacking(stock[1], kinds, copies):
            return
        rest = after_taking(stock, figure)
        if not piece & MUST_MELD:
            judge.groups[at] = figure << STATE_BITS
            self._add_pieces(walk, frame, taken, index + 1, budget, rest, bounded)
        if judge.goal.claims and piece & MAY_MELD:
            judge.groups[at] = figure << STATE_BITS | MELDED
            self._add_pieces(walk, frame, taken, index + 1, budget, rest, bounded)

    def _add_picked(
        self, walk: Walk, frame: Frame, index: i64, start: i64, at: i64, budget: i64, stock: Stock
    ) -> None:
        """Adds a group for each of `wanted[index:]`, the first from its figure `start` on."""
        judge = self.judge
        if index == len(self.wanted):
            walk.fill(frame, 0, at, budget, stock, False)
            return
        judge.spend(1)
        pick = self.wanted[index]
        goes_on = index + 1 < len(self.wanted) and self.wanted[index + 1] is pick
        for place in range(start, i64(len(pick.figures))):
            figure, left = pick.figures[place], budget
            kinds, copies = FIGURE_MASK[figure], copies_in(figure)
            for copy in range(1, copies + 1):
                left -= size_of(lacking(stock[0], kinds, copy))
            if left >= 0 and not lacking(stock[1], kinds, copies):
                following = (place + i64(pick.different)) * i64(goes_on)
                for lying in range(1 + i64(judge.goal.claims and pick.rights & MAY_MELD != 0)):
                    judge.groups[at] = figure << STATE_BITS | lying
                    self._add_picked(
                        walk, frame, index + 1, following, at + 1, left, after_taking(stock, figure)
                    )

    def _walk(self, shape: i64) -> Walk:
        key = 2 * shape + i64(self.past_limit)
        walk = self.walks.get(key)
        if walk is None or walk.ceilings.size() > _MOST_BYTES:
            instances, conditions = self.engine.instances, self.judge.scorer.conditions
            ceilings = Ceilings(instances, conditions, shape, self.past_limit)
            links = Links(instances, conditions, shape, self.past_limit)
            walk = self.walks[key] = Walk(self.judge, ceilings, links)
        return walk
