"""The questions about a hand that is still in play: which columns each reads, and which it adds."""

from contextlib import suppress
from functools import partial
from typing import Any

from fansolve.questions.advice.call import advise
from fansolve.questions.discards import discards
from fansolve.questions.distance import distance, fan_distances
from fansolve.questions.nearest.pauses import WorkLimitError
from fansolve.questions.waits import waits
from fansolve.tables.answers import Answers
from fansolve.tables.each import Measures, Values, each_row
from fansolve.tables.question import Question, Rows
from fansolve_models.language import N_
from fansolve_models.tiles import NAMES

_NOT_READY = (False, False, 0, (), (), (), ())


def _waits(hand: Any, arguments: dict[str, Any]) -> Values:
    found = [
        (wait.legal, wait.tile, wait.left, wait.discard.points, wait.self_drawn.points)
        for wait in waits(hand, **arguments)
    ]
    if not found:
        return _NOT_READY
    legal, tiles, copies, discard, self_drawn = zip(*found, strict=True)
    return True, any(legal), sum(copies), tiles, copies, discard, self_drawn


def _measured(is_shanten: bool, rows: Rows) -> Answers:
    return Measures(rows).answers(is_shanten)


def _fan_distances(hand: Any, arguments: dict[str, Any]) -> Values:
    found = fan_distances(hand, **arguments)
    fans = [(key, int(each), each.left, each.useful) for key, each in found.items() if each is not None]
    return found.nearest.exchanges, *(zip(*fans, strict=True) if fans else [()] * 4)


def _fan_rows(rows: Rows) -> Answers:
    keys = tuple(item.key for item in rows.options["rules"].enabled)
    sorts = {"exchanges": int, "fans": [keys], "fan_exchanges": [int], "fan_left": [int]}
    return each_row(_fan_distances, sorts | {"fan_useful": [[NAMES]]}, rows)


def _discards(hand: Any, arguments: dict[str, Any]) -> Values:
    found = discards(hand, **arguments)
    tiles, exchanges, left = zip(*[(each.tile, each.exchanges, each.left) for each in found], strict=True)
    return tiles[0], exchanges[0], found[0].useful, left[0], tiles, exchanges, left


def _advice(hand: Any, arguments: dict[str, Any]) -> Values:
    choices = [
        (choice.action, choice.meld and str(choice.meld), choice.discard, choice.chance, choice.value)
        for choice in advise(hand, **arguments)
    ]
    return *choices[0], *zip(*choices, strict=True)


def _try_distance(**keywords: Any) -> None:
    # Nine Gates, which is ready for nearly any goal.
    with suppress(WorkLimitError):
        distance("1112345678999m", **{"work_limit": 1, **keywords})


def _try_advice(**keywords: Any) -> None:
    advise("1112345678999m", **{"offered": "E", "draws": 0, **keywords})


_WAITS = {"ready": bool, "legal": bool, "left": int, "waits": [NAMES], "copies": [int]}
_WAITS |= {"discard_points": [int], "self_drawn_points": [int]}
_DISCARDS = {"discard": NAMES, "exchanges": int, "useful": [NAMES], "left": int}
_DISCARDS |= {"choice_discards": [NAMES], "choice_exchanges": [int], "choice_left": [int]}
_CHOICE = {"action": str, "meld": str, "discard": NAMES, "chance": float, "value": float}
_ADVICE = _CHOICE | {f"choice_{name}s": [sort] for name, sort in _CHOICE.items()}

_COMMON = ("seat", "prevailing", "seen", "notation")
_HELD = (*_COMMON, "flowers", "seasons")
_DRAWN = (*_HELD, "last_of_wall", "replacement")
_GOAL = ("points", "claims", "work_limit")
_STYLE = ("goal", "rivals", "claims", "effort")
# A table's own `points` column is far more likely to hold a result than a goal.
_searching = partial(
    Question,
    arguments=(*_HELD, "by", "has"),
    options=_GOAL,
    trials=dict.fromkeys(("by", "has", *_GOAL), _try_distance),
    usual={"by": "either"},
)

QUESTIONS = {
    question.name: question
    for question in (
        Question("waits", partial(each_row, _waits, _WAITS), (*_DRAWN, "declared"), ("engine",)),
        Question("shanten", partial(_measured, True), _COMMON),
        _searching("distance", partial(_measured, False)),
        _searching("fan_distances", _fan_rows, arguments=(*_HELD, "by")),
        _searching("discards", partial(each_row, _discards, _DISCARDS)),
        Question(
            "advise",
            partial(each_row, _advice, _ADVICE),
            (*_DRAWN, "by", "offered", "offered_by", "draws"),
            _STYLE,
            dict.fromkeys(("draws", *_STYLE), _try_advice),
            {"by": N_("self or the offer"), "offered_by": N_("the left"), "draws": N_("estimated")},
        ),
    )
}
