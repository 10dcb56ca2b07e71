"""Puts a question to each row in turn, compiled, and makes columns of the answers."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, final

import numpy as np
from mypy_extensions import i64

from fansolve.kernel.engines import Engine
from fansolve.kernel.tiles import Tiles
from fansolve.notation.naming import tiles_as
from fansolve.questions.nearest.goal import Goal, goal_of
from fansolve.questions.nearest.search import NO_SUCH_HAND, NearestSearch
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import all_copies_left, seen_counts
from fansolve.questions.shanten import masks_of, shanten
from fansolve.tables import arrays
from fansolve.tables.answers import Answers
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import values_of
from fansolve.tables.question import Rows
from fansolve_models.errors import HandError, RulesError
from fansolve_models.tiles import HAND_SIZE, NAMES, mask_of

Values = tuple[Any, ...]
# `shanten` leaves honours as they were written where it does not matter which dragon is which.
MPSZ_TOO: Final = NAMES + tuple([f"{rank}z" for rank in range(1, 8)])
_GOAL: Final = ("by", "seat", "prevailing", "flowers", "seasons", "points", "claims", "work_limit", "has")


class Mask(NamedTuple):
    """A list of names, given as a number with a bit for each."""

    names: tuple[str, ...]


def each_row(ask: Callable[[Any, dict[str, Any]], Values], sorts: dict[str, Any], rows: Rows) -> Answers:
    """`ask` takes a hand and the other arguments, and gives a value for each column.

    A column's sort is `int`, `float`, `bool`, `str`, one of some names, a `Mask`, or a list, `[sort]`.
    """
    settings = [{"seen": None, **rows.options, **arguments} for arguments in rows.settings]
    usual_seen = settings[0]["seen"] if settings else None
    seens = [] if rows.seen is None else values_of(rows.seen)
    choices: list[int] = rows.choices.tolist()
    outcomes: dict[Values, int] = {(None,) * len(sorts): 0}
    numbers, errors = [0] * len(choices), dict[int, str]()
    for row, cell in enumerate(values_of(rows.hands.column)):
        arguments = settings[choices[row]]
        if seens:
            seen = cleaned("seen", seens[row])
            arguments["seen"] = usual_seen if seen is None else seen
        try:
            values = ask(cell if isinstance(cell, str) else rows.hands.hand(row, cell), arguments)
            numbers[row] = outcomes.setdefault(values, len(outcomes))
        except (HandError, RulesError) as error:
            errors[row] = str(error)
    made = {name: _column([each[at] for each in outcomes], sorts[name]) for at, name in enumerate(sorts)}
    return Answers(made, np.array(numbers, np.int32), errors)


def _column(values: list[Any], sort: Any) -> Any:
    if isinstance(sort, Mask):
        masks = np.array([mask or 0 for mask in values], "<i8")
        bits = np.flatnonzero(np.unpackbits(masks.view(np.uint8), bitorder="little").view(bool))
        return arrays.lists(np.bitwise_count(masks), arrays.named(sort.names, bits.astype(np.int16) & 63))
    if isinstance(sort, list):
        items = _column([item for value in values for item in value or ()], sort[0])
        return arrays.lists([len(value or ()) for value in values], items)
    if sort is str:
        return arrays.from_texts(values)
    known = np.array([value is not None for value in values], bool)
    if not isinstance(sort, tuple):
        return arrays.from_numpy(np.array([value or 0 for value in values], sort), known)
    places = {name: place for place, name in enumerate(sort)}
    return arrays.named(sort, np.array([places.get(value, 0) for value in values], np.int16), known)


def shanten_row(needs_kinds: bool, hand: Any, given: dict[str, Any]) -> Values:
    """The exchanges, the useful tiles, their copies and the discards. Masks are named all at once."""
    found = shanten(
        hand,
        seen=given["seen"],
        rules=given["rules"],
        seat=given.get("seat"),
        prevailing=given.get("prevailing"),
        notation=given.get("notation"),
    )
    useful, discards = masks_of(found)
    if found.notation != "bracket":
        useful, discards = _mask(found.useful, needs_kinds), _mask(found.discards, needs_kinds)
    return found.exchanges, useful, found.left, discards


def _mask(tiles: tuple[str, ...], needs_kinds: bool) -> i64:
    return mask_of(map(MPSZ_TOO.index, tiles_as(tiles, "bracket") if needs_kinds else tiles))


@final
class Distances:
    """Answers as `distance` does, but makes each goal once, and no result."""

    def __init__(self, engine: Engine) -> None:
        self._engine: Final = engine
        self._tiles: Final = Tiles()

    def row(self, hand: object, given: dict[str, Any]) -> Values:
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
