"""Scores rows. The compiled loop takes nearly all of them, and `score` itself takes the rest."""

from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.situations import situation_of
from fansolve.notation.notations import notations_for
from fansolve.notation.parsing import read_tile
from fansolve.questions.scoring.score import score
from fansolve.tables import arrays, loop
from fansolve.tables.answers import Answers
from fansolve.tables.columns import values_of
from fansolve.tables.question import SITUATION, Question, Rows
from fansolve_models.errors import HandError, RulesError
from fansolve_models.situation import declared_bits

# Rows are copied out of a table this many at a time, so that they stay in the processor's cache.
SLICE = 8192


def _score_rows(rows: Rows) -> Answers:
    outcomes = loop.Outcomes(engine_for(**rows.options))
    codes = [_setting(outcomes.engine, arguments) for arguments in rows.settings]
    settings = loop.Settings(codes, [arguments.get("notation") for arguments in rows.settings])
    errors: dict[int, str] = {}
    add = cache(outcomes.add)

    def score_one(start: int, cells: list[Any], offset: int) -> int:
        if not cells:
            cells += values_of(rows.hands.column[start : start + SLICE])
        row = start + offset
        arguments = rows.settings[rows.choices[row]]
        try:
            hand = rows.hands.hand(row, cells[offset], arguments.get("winning"))
            result = score(hand, **rows.options, **arguments)
        except (HandError, RulesError) as error:
            errors[row] = str(error)
            return loop.FAILED
        keys = tuple([fan.key for fan in result.fans for _ in range(fan.times)])
        return add(result.points, result.basic, keys)

    numbers = np.empty(len(rows.choices), np.int32)
    for start in range(0, len(numbers), SLICE):
        stop = start + SLICE
        hands, choices = rows.hands.packed(start, stop), rows.choices[start:stop].tobytes()
        scored = outcomes.score(hands, choices, settings, partial(score_one, start, []))
        numbers[start:stop] = np.frombuffer(scored, np.int32)
    return Answers(_columns(outcomes), numbers, errors)


def _setting(engine: Engine, arguments: dict[str, Any]) -> int:
    situation = dict(arguments)
    notation, winning = situation.pop("notation", None), situation.pop("winning", None)
    declared = situation.pop("declared", None)
    try:
        code = situation_of(None, **situation) | (
            0 if declared is None else declared_bits(engine.facts, declared)
        )
        notations_for(notation)
        named = 0 if winning is None else read_tile(winning, notation) + 1
    except HandError:
        return loop.REFUSED
    return code << loop.WINNING_BITS | named


def _columns(outcomes: loop.Outcomes) -> dict[str, pa.Array]:
    held = (outcomes.points, outcomes.basic, outcomes.ends, outcomes.fans)
    points, basic, ends, fans = (np.array(memoryview(values)) for values in held)
    scored = np.arange(len(points)) != loop.FAILED
    return {
        "points": arrays.from_numpy(points, scored),
        "basic": arrays.from_numpy(basic, scored),
        "legal": arrays.from_numpy(basic >= outcomes.engine.minimum, scored),
        "fans": arrays.lists(np.diff(ends), arrays.named(outcomes.keys, fans)),
    }


SCORE = Question("score", _score_rows, (*SITUATION, "winning", "notation"), ("engine",))
