"""`MahjongShanten`, and the functions for single forms. None relies on a fifth copy."""

from typing import Final

from mypy_extensions import i64

from fansolve.compat.arguments import CODES, ENGINE, Codes, Packs, check_copies, load
from fansolve.kernel.naming import Naming
from fansolve.kernel.shanten import Gauge
from fansolve_models.tiles import HAND_SIZE

_FORMS: Final = {shape.key: number for number, shape in enumerate(ENGINE.rules.forms)}
_CODES: Final = Naming(tuple(CODES))


def MahjongShanten(pack: Packs, hand: Codes) -> int:
    """The exchanges to a ready hand of any form."""
    scorer = ENGINE.take()
    try:
        tiles, gauge = scorer.tiles, ENGINE.tool(scorer, Gauge)
        load(tiles, pack, hand, HAND_SIZE - 1, "ERROR_INVALID_HAND_OR_PACK")
        check_copies(tiles)
        gauge.start(tiles, 0)
        gauge.measure()
        return gauge.exchanges
    finally:
        ENGINE.give(scorer)


def RegularShanten(hand: Codes) -> tuple[int, tuple[str, ...]]:
    """The exchanges to four sets and a pair, and the useful tiles, for 1, 4, 7, 10 or 13 loose tiles."""
    return _of_form("standard", hand, 1)


def KnittedStraightShanten(hand: Codes) -> tuple[int, tuple[str, ...]]:
    """The same for a knitted straight, for 10 or 13 loose tiles."""
    return _of_form("knitted_straight", hand, 10)


def SevenPairsShanten(hand: Codes) -> tuple[int, tuple[str, ...]]:
    """The same for seven pairs, for 13 loose tiles."""
    return _of_form("seven_pairs", hand, 13)


def ThirteenOrphansShanten(hand: Codes) -> tuple[int, tuple[str, ...]]:
    """The same for thirteen orphans, for 13 loose tiles."""
    return _of_form("thirteen_orphans", hand, 13)


def HonorsAndKnittedTilesShanten(hand: Codes) -> tuple[int, tuple[str, ...]]:
    """The same for honours and knitted tiles, for 13 loose tiles."""
    return _of_form("honours_and_knitted", hand, 13)


def _of_form(key: str, hand: Codes, fewest: i64) -> tuple[int, tuple[str, ...]]:
    scorer = ENGINE.take()
    try:
        tiles, gauge = scorer.tiles, ENGINE.tool(scorer, Gauge)
        load(tiles, (), hand, fewest, "ERROR_INVALID_HAND")
        check_copies(tiles)
        gauge.start(tiles, 0)
        gauge.measure_form(_FORMS[key])
        exchanges, useful = gauge.exchanges, gauge.useful
    finally:
        ENGINE.give(scorer)
    # PyMahjongGB lists bamboo before dots.
    suited = _CODES.block(useful, 0) + _CODES.block(useful, 2) + _CODES.block(useful, 1)
    return exchanges, suited + _CODES.block(useful, 3)
