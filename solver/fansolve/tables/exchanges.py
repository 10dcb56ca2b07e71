"""One row's shanten or distance, compiled. Tiles stay masks of kinds, which are named all at once."""

from typing import Any, Final, final

from mypy_extensions import i64

from fansolve.kernel.engines import Engine
from fansolve.kernel.tiles import Tiles
from fansolve.questions.nearest.goal import Goal, goal_of
from fansolve.questions.nearest.search import NO_SUCH_HAND, NearestSearch
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import all_copies_left, seen_counts
from fansolve.questions.shanten import masks_of, shanten
from fansolve_models.tiles import HAND_SIZE

_GOAL: Final = ("by", "seat", "prevailing", "flowers", "seasons", "points", "claims", "work_limit", "has")


def shanten_row(hand: Any, given: dict[str, Any]) -> tuple[Any, ...]:
    """The exchanges, the useful tiles, their copies and the discards; or the result, if it has no masks."""
    found = shanten(
        hand,
        seen=given["seen"],
        rules=given["rules"],
        seat=given.get("seat"),
        prevailing=given.get("prevailing"),
        notation=given.get("notation"),
    )
    if found.notation != "bracket":
        return (found,)
    useful, discards = masks_of(found)
    return found.exchanges, useful, found.left, discards


@final
class Distances:
    """Answers as `distance` does, but makes each goal once, and no result."""

    def __init__(self, engine: Engine) -> None:
        self._engine: Final = engine
        self._tiles: Final = Tiles()

    def row(self, hand: object, given: dict[str, Any]) -> tuple[Any, ...]:
        """`given` is one dict for all the rows with the same arguments, and keeps their goal."""
        engine, tiles, notation = self._engine, self._tiles, given.get("notation")
        stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
        goal: Goal | None = given.get("goal") if stated is None else None
        if goal is None:
            goal = goal_of(engine, stated, *map(given.get, _GOAL))
            if stated is None:
                given["goal"] = goal
        seen = seen_counts(given["seen"], tiles, notation, hand)
        with engine.lend() as scorer:
            search = engine.tool(scorer, NearestSearch)
            exchanges: i64 = search.run(tiles, seen, goal)
            useful = search.useful
        return (
            None if exchanges == NO_SUCH_HAND else int(exchanges),
            useful,
            all_copies_left(tiles, seen, useful),
        )
