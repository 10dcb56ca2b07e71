"""Scores thirteen tiles with each tile that completes them, splitting once for every way to win.

waits = shape_waits(scorer, situation)
for each kind in waits & ~owned_outright(scorer.tiles):
    take_wait(scorer, kind, waits, situation)
    scorer.score_splits(situation), and again in any other situation with the same winds
    give_back(scorer)
"""

from mypy_extensions import i64

from fansolve.kernel.scorer import Scorer
from fansolve.kernel.suits import SuitSplits
from fansolve.kernel.tiles import Tiles
from fansolve_models.situation import (
    DISCARD,
    FLOWER_REPLACEMENT,
    KONG_REPLACEMENT,
    SELF_DRAWN,
)


def shape_waits(scorer: Scorer, situation: i64) -> i64:
    """The kinds that complete the thirteen in `scorer.tiles`, even with a fifth copy."""
    if scorer.live:
        scorer.splitter.suits = SuitSplits(live=True)
    scorer.set_winds(situation)
    return scorer.splitter.waits(scorer.tiles)


def owned_outright(tiles: Tiles) -> i64:
    """The kinds of which the player owns all four."""
    return tiles.fours() | tiles.kongs


def take_wait(scorer: Scorer, kind: i64, waits: i64, situation: i64) -> None:
    """Completes the hand with one of its `shape_waits`, ready for `scorer.score_splits`."""
    counted = scorer.counted_waits(waits)
    scorer.tiles.add(kind, 1)
    scorer.tiles.winning = kind
    scorer.split(situation)
    scorer.waits = counted


def give_back(scorer: Scorer) -> None:
    """Undoes `take_wait`."""
    scorer.tiles.add(scorer.tiles.winning, -1)


def by_discard(situation: i64) -> i64:
    """The same situation, won on a discard."""
    return situation & ~(SELF_DRAWN | KONG_REPLACEMENT | FLOWER_REPLACEMENT) | DISCARD
