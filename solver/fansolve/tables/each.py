"""Puts a question to each row in turn, compiled, and makes columns of the answers."""

from collections.abc import Callable
from typing import Any, Final, final

import numpy as np
from librt.strings import BytesWriter, write_i64_le
from mypy_extensions import i64

from fansolve.kernel.engines import engine_for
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
_MPSZ_TOO: Final = NAMES + tuple([f"{rank}z" for rank in range(1, 8)])
_NULL: Final = -2
_GOAL: Final = ("by", "seat", "prevailing", "flowers", "seasons", "points", "claims", "work_limit", "has")


def each_row(ask: Callable[[Any, dict[str, Any]], Values], sorts: dict[str, Any], rows: Rows) -> Answers:
    """`ask` takes a hand and the other arguments, and gives a value for each column.

    A column's sort is `int`, `float`, `bool`, `str`, one of some names, or a list, `[sort]`.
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
            if values:
                numbers[row] = outcomes.setdefault(values, len(outcomes))
        except (HandError, RulesError) as error:
            errors[row] = str(error)
    made = {name: _column([each[at] for each in outcomes], sorts[name]) for at, name in enumerate(sorts)}
    return Answers(made, np.array(numbers, np.int32), errors)


def _column(values: list[Any], sort: Any) -> Any:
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


@final
class Measures:
    """The answers of `shanten` and `distance`, which hardly two rows share, as numbers and masks of kinds."""

    def __init__(self, rows: Rows) -> None:
        self._rows: Final = rows
        self._needs_kinds: Final[bool] = rows.needs_kinds
        self._engine: Final = engine_for(rows.options["rules"])
        self._tiles: Final = Tiles()
        self._found: Final = BytesWriter()
        self._note(None, 0, 0, 0)

    def answers(self, is_shanten: bool) -> Answers:
        errors = each_row(self._shanten if is_shanten else self._distance, {}, self._rows).errors
        answered = np.ones(len(self._rows.choices), np.int32)
        answered[list(errors)] = 0
        exchanges, useful, left, discards = np.frombuffer(self._found.getvalue(), "<i8").reshape(-1, 4).T
        names = _MPSZ_TOO if is_shanten and not self._needs_kinds else NAMES
        made = {
            "exchanges": arrays.from_numpy(exchanges, exchanges != _NULL),
            "useful": _listed(useful, names),
            "left": arrays.from_numpy(left, np.arange(len(left)) > 0),
        }
        if is_shanten:
            made["discards"] = _listed(discards, names)
        return Answers(made, np.cumsum(answered, dtype=np.int32) * answered, errors)

    def _note(self, exchanges: int | None, useful: i64, left: i64, discards: i64) -> Values:
        write_i64_le(self._found, _NULL if exchanges is None else exchanges)
        write_i64_le(self._found, useful)
        write_i64_le(self._found, left)
        write_i64_le(self._found, discards)
        return ()

    def _shanten(self, hand: Any, given: dict[str, Any]) -> Values:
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
            useful, discards = self._mask(found.useful), self._mask(found.discards)
        return self._note(found.exchanges, useful, found.left, discards)

    def _mask(self, tiles: tuple[str, ...]) -> i64:
        return mask_of(map(_MPSZ_TOO.index, tiles_as(tiles, "bracket") if self._needs_kinds else tiles))

    def _distance(self, hand: object, given: dict[str, Any]) -> Values:
        """Makes no result. `given` is one dict for all the rows that are alike, and keeps their goal."""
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
        left = all_copies_left(tiles, seen, useful)
        return self._note(None if exchanges == NO_SUCH_HAND else int(exchanges), useful, left, 0)


def _listed(masks: Any, names: tuple[str, ...]) -> Any:
    bits = np.flatnonzero(np.unpackbits(masks.copy().view(np.uint8), bitorder="little").view(bool))
    return arrays.lists(np.bitwise_count(masks), arrays.named(names, bits.astype(np.int16) & 63))
