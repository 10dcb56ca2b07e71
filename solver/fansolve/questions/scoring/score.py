"""`score`: the best total for a winning hand."""

from mypy_extensions import i64

from fansolve.kernel.engines import engine_for
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash, clash_message, situation_of
from fansolve.questions.scoring.arguments import load_hand, name_winning
from fansolve.questions.scoring.results import Score
from fansolve_models.errors import HandError, NotAWinError
from fansolve_models.hands import PlainHand
from fansolve_models.tiles import HAND_SIZE, NAMES, kinds_in


# The arguments are typed `object` so that a wrong one raises HandError when compiled, too. The
# commonest keywords come first, because the compiled call searches for them in this order.
def score(
    hand: object,
    *,
    by: object = None,
    seat: object = None,
    prevailing: object = None,
    rules: object = "mcr",
    flowers: object = None,
    last_of_wall: object = None,
    replacement: object = None,
    last_tile: object = None,
    winning: object = None,
    seasons: object = None,
    first_turn: object = None,
    notation: object = None,
    engine: object = None,
) -> Score:
    """The best score of fourteen tiles, given as text or as a `Hand`.

    Whatever neither the text nor an argument states is ordinary: won by "discard" (or "self", "rob"),
    seat and prevailing wind "E", no flowers, and none of `last_of_wall`, `last_tile`, `first_turn` or
    `replacement` ("kong", "flower"). The winning tile is the last loose one, unless `winning` names it.
    `rules` is a built-in name, a path or a `Rules`. `engine="solver"` solves the models live.

    Raises `NotAWinError` if the tiles do not win, and `HandError` if they or the situation cannot be.
    """
    prepared = engine_for(rules, engine)
    scorer = prepared.take()
    try:
        stated = load_hand(scorer.tiles, hand, HAND_SIZE, notation)
        if winning is not None:
            name_winning(scorer.tiles, winning, notation, hand)
        situation = situation_of(
            stated, by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn
        )
        score_or_raise(scorer, situation)
        return Score(prepared, scorer, situation)
    finally:
        prepared.give(scorer)


def score_or_raise(scorer: Scorer, situation: i64) -> None:
    """Scores the full hand in the scorer's tiles."""
    reason = clash(scorer.tiles, situation)
    if reason:
        raise HandError(clash_message(reason, scorer.tiles.winning))
    if not scorer.score(situation):
        raise _not_a_win(scorer)


def _not_a_win(scorer: Scorer) -> NotAWinError:
    tiles = scorer.tiles
    hand = PlainHand(*tiles.parts())
    last = NAMES[tiles.winning]
    tiles.add(tiles.winning, -1)
    waits = tuple(
        [NAMES[kind] for kind in kinds_in(scorer.splitter.waits(tiles) & ~(tiles.fours() | tiles.kongs))]
    )
    before = f"were waiting on {' '.join(waits)}" if waits else "were not waiting on any tile"
    return NotAWinError(
        f"{hand.spaced} is not a winning hand; the thirteen tiles before {last} {before}", waits
    )
