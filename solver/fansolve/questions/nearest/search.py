"""The least number of exchanges to a goal, and the tiles that lower it.

search = engine.tool(scorer, NearestSearch)
exchanges = search.run(tiles, seen, goal)  # NO_SUCH_HAND, or raises WorkLimitError
useful = search.useful  # a mask of kinds
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import kinds_of
from fansolve.kernel.counts import excess, total
from fansolve.kernel.engines import Engine
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten_frames import FRAME, FREE, NEXT, NODE, Families
from fansolve.kernel.tiles import Tiles
from fansolve.questions.distance_targets import TargetList
from fansolve.questions.nearest.bounds import Bounds
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.judge import Judge
from fansolve.questions.nearest.placing import Placing
from fansolve.questions.nearest.plans import SearchPlan, SearchPlans
from fansolve.questions.nearest.walk import Walk
from fansolve_models.tiles import HAND_SIZE

NO_SUCH_HAND: Final = -1
# After this many steps a search is worth a plan of its own, which costs about as much.
_PATIENCE: Final = 10_000


@final
class NearestSearch:
    """Holds tables that grow with use, so it serves one thread at a time."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.engine: Final = engine
        self.judge: Final = Judge(engine, scorer)
        self.bounds: Final = Bounds(engine.instances, scorer.conditions)
        self.walk: Final = Walk(self.judge, self.bounds)
        self.placing: Final = Placing(self.walk)
        self.families: Final = Families(engine.frames, len(engine.instances.shapes))
        self.plans: Final = SearchPlans(engine)
        self.running = False

    @property
    def useful(self) -> i64:
        """The kinds that the last run found to lower the distance or, at 0, to win."""
        return self.judge.useful

    def run(self, hand: Tiles, seen: vec[i64], goal: Goal, at_least: i64 = 0) -> i64:
        """The distance of thirteen tiles, which are left as they were. It is known to be `at_least` this."""
        self._start(hand, seen, goal, None)
        plan = self.plans.known(goal, hand)
        found: i64 = NO_SUCH_HAND
        # Without claims the most that can change is every loose tile. A claim brings one of those, too.
        for exchanges in range(at_least, HAND_SIZE - 3 * hand.declared_count):
            if plan.is_rough and self.judge.work > _PATIENCE:
                plan = self.plans.own(goal, hand)
            self._try(plan, exchanges)
            if self.judge.useful:
                found = exchanges
                break
        self.running = False
        return found

    def targets(self, hand: Tiles, seen: vec[i64], goal: Goal, exchanges: i64) -> TargetList:
        """The winning hands at the distance that `run` gave."""
        targets = TargetList(self.engine, hand)
        self._start(hand, seen, goal, targets)
        # Plans differ in the order of their hands, so a goal's targets always come from the same one.
        is_usual = not goal.has and goal.points <= self.engine.minimum
        self._try(self.plans.everywhere if is_usual else self.plans.own(goal, hand), exchanges)
        self.judge.targets = None
        self.running = False
        return targets

    def _start(self, hand: Tiles, seen: vec[i64], goal: Goal, targets: TargetList | None) -> None:
        if self.running:
            # The last search was stopped, perhaps with a table half written.
            self.bounds.made.clear()
            self.judge.recover()
        self.running = True
        self.judge.start(hand, seen, goal, targets)
        self.bounds.start(goal)

    def _try(self, plan: SearchPlan, exchanges: i64) -> None:
        """Goes through the plan's hands that this many exchanges reach."""
        if plan.only_last and self.judge.supply.may_be_last == 0:
            return
        self.judge.exchanges = exchanges
        self.walk.finish.only_last = plan.only_last
        self.walk.finish.allowed_ways = plan.ways & self.judge.goal.ways
        for outline in plan.outlines:
            self.placing.fill(outline, exchanges + 1)
        for shape in plan.shapes:
            self._try_shape(shape, exchanges)
        if self.bounds.needed:
            for shape in plan.past_bounds:
                self._try_shape(shape, exchanges)

    def _try_shape(self, shape: i64, exchanges: i64) -> None:
        judge, families = self.judge, self.families
        hand, nodes = judge.supply.hand, families.nodes
        if hand.declared_count > families.declarable[shape]:
            return
        m, p = hand.m + hand.declared_m, hand.p + hand.declared_p
        s, z = hand.s + hand.declared_s, hand.z + hand.declared_z
        at, end = families.starts[shape], families.starts[shape + 1]
        while at < end:
            judge.spend(1)
            a, b, c, d = nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]
            least = total(excess(m, a) + excess(p, b) + excess(s, c) + excess(z, d)) - nodes[at + FREE]
            if least > exchanges or (
                nodes[at + FREE] == 0
                and (least == exchanges or not judge.goal.claims)
                and judge.is_known(kinds_of(excess(a, m), excess(b, p), excess(c, s), excess(d, z)))
            ):
                at = nodes[at + NEXT]
                continue
            if nodes[at + FRAME] >= 0:
                self.placing.fill(self.plans.outline(nodes[at + FRAME]), exchanges + 1)
            at += NODE
