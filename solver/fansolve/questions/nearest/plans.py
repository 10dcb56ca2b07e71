"""A *plan* says where a search looks: everywhere, or among the hands that may score one fan."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.engines import Engine
from fansolve.kernel.frames import Frame
from fansolve.kernel.tiles import Tiles
from fansolve.questions.nearest.goal import EITHER, Goal
from fansolve.questions.nearest.outlines import HandOutline, Sketch, Slot, slots_of
from fansolve.questions.nearest.planning import Draft, Planner

_MOST_PLANS: Final = 4096


@final
class SearchPlan:
    """Its `outlines`, and the whole of its `shapes`. Those `past_bounds` hold what bounds would miss."""

    def __init__(self, draft: Draft, frames: list[Frame], slots: dict[int, Slot], is_rough: bool) -> None:
        self.outlines: Final = [
            HandOutline(frames[frame], sketch, ways, slots)
            for (frame, sketch), ways in draft.sketches.items()
        ]
        self.shapes: Final = vec[i64](sorted(draft.shapes))
        self.past_bounds: Final = vec[i64](sorted(draft.past_bounds - draft.shapes))
        self.ways: i64 = draft.ways
        self.only_last: Final[bool] = draft.only_last
        self.is_rough: Final = (
            is_rough  # it was made without the goal's total, the winds or the declared sets
        )


@final
class SearchPlans:
    """Makes each plan and outline once."""

    def __init__(self, engine: Engine) -> None:
        self.frames: Final = engine.frames.all
        self.planner: Final = Planner(engine.instances, self.frames)
        self.slots: Final[dict[int, Slot]] = {}
        self.of_frames: Final[list[HandOutline | None]] = [None for _frame in self.frames]
        self.everywhere: Final = SearchPlan(self.planner.everywhere(), self.frames, self.slots, True)
        self.made: Final[dict[object, SearchPlan]] = {}

    def outline(self, frame: i64) -> HandOutline:
        outline = self.of_frames[frame]
        if outline is None:
            whole = self.frames[frame]
            outline = self.of_frames[frame] = HandOutline(whole, Sketch(slots_of(whole)), EITHER, self.slots)
        return outline

    def known(self, goal: Goal, hand: Tiles) -> SearchPlan:
        """The goal's own plan if it has been made, and otherwise the rough one."""
        plan = self.made.get(_own_key(goal, hand))
        if plan is not None:
            return plan
        if not goal.has:
            return self.everywhere
        key = goal.has, goal.ways, goal.unseated
        return self.made.get(key) or self._keep(key, self.planner.rough(goal), True)

    def own(self, goal: Goal, hand: Tiles) -> SearchPlan:
        """The plan for just this total and, where a fan is wanted, these winds and declared sets."""
        key = _own_key(goal, hand)
        declared = [int(hand.declared_set(at)) for at in range(hand.declared_count)]
        return self.made.get(key) or self._keep(key, self.planner.own(goal, declared), False)

    def _keep(self, key: object, draft: Draft, is_rough: bool) -> SearchPlan:
        if len(self.made) >= _MOST_PLANS:
            self.made.clear()
        plan = self.made[key] = SearchPlan(draft, self.frames, self.slots, is_rough)
        return plan


def _own_key(goal: Goal, hand: Tiles) -> object:
    if not goal.has:
        return goal.points
    return goal.has, goal.points, goal.ways, goal.situation, goal.claims, hand.declared
