"""`waits`: the tiles that win, and for how much."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, bit, lowest_bit
from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import by_discard, code_of, last_tile_fact, replacement_clash
from fansolve.kernel.tiles import Tiles
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.scoring.results import Score
from fansolve.questions.seen import copies_left, seen_counts
from fansolve.questions.waits_results import Waits, WinningTile
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.signatures import (
    Declared,
    EngineName,
    Flag,
    Flowers,
    HandGiven,
    Replacement,
    RulesGiven,
    Seasons,
    SeenGiven,
    Text,
    Wind,
)
from fansolve_models.situation import declared_bits
from fansolve_models.tiles import HAND_SIZE

_SELF: Final = "self"


def waits(
    hand: HandGiven,
    *,
    seat: Wind = None,
    prevailing: Wind = None,
    rules: RulesGiven = "mcr",
    seen: SeenGiven = None,
    flowers: Flowers = None,
    seasons: Seasons = None,
    last_of_wall: Flag = None,
    replacement: Replacement = None,
    declared: Declared = None,
    notation: Text = None,
    engine: EngineName = None,
) -> Waits:
    """Every tile that completes thirteen tiles, with its score by discard and self-drawn.

    `seen` is the other tiles in view, as text or as tile names. It lowers the copies left and decides
    Last Tile. `replacement` applies to the self-drawn scores. The other arguments are those of `score`.
    A hand that is not ready gives an empty sequence, whose `distance` says how far it has to go.
    """
    prepared = engine_for(rules, engine)
    scorer = prepared.take()
    try:
        tiles = scorer.tiles
        stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
        if stated is not None:
            stated = _before_the_win(stated)
        drawn = code_of(
            stated, _SELF, seat, prevailing, last_of_wall, replacement, None, flowers, seasons, None
        )
        if declared is not None:
            drawn |= declared_bits(prepared.facts, declared)
        if reason := replacement_clash(tiles, drawn):
            raise HandError(_(reason))
        return waits_of(prepared, scorer, drawn, seen_counts(seen, tiles, notation, hand))
    finally:
        prepared.give(scorer)


def waits_of(engine: Engine, scorer: Scorer, drawn: i64, seen: vec[i64]) -> Waits:
    """The waits of the thirteen in `scorer.tiles`, which it leaves as they were.

    `drawn` is the situation's code for a self-drawn win.
    """
    tiles = scorer.tiles
    by_shape = scorer.waits(drawn)
    fifths = by_shape & tiles.owned_outright()
    offered = by_shape ^ fifths
    # Only a sole wait has a wait fan to lose.
    spoilers = ZERO if fifths == 0 or offered & (offered - 1) else scorer.counted_waits(fifths)
    found: list[WinningTile] = []
    while offered:
        kind = lowest_bit(offered)
        offered &= offered - 1
        left = copies_left(tiles, seen, kind)
        situation = drawn | _last_tile(tiles, seen, kind)
        scorer.take_wait(kind, by_shape, situation)
        discard = _scored(engine, scorer, by_discard(situation))
        wins = scorer.answer
        self_drawn = _scored(engine, scorer, situation)
        wins |= scorer.answer
        spoiled = spoilers != 0 and _is_spoiled(engine, scorer, situation, discard, self_drawn)
        # A special hand may ask for more than its shape, and so win in neither way.
        if wins:
            found.append(WinningTile(kind, left, discard, self_drawn, spoilers if spoiled else ZERO))
        scorer.give_back()
    return Waits(engine, tiles, drawn, seen, found, fifths)


def _last_tile(tiles: Tiles, seen: vec[i64], kind: i64) -> i64:
    # Where the player's own melds show all three, scoring infers it and says so.
    return last_tile_fact(seen[kind] + tiles.shown(kind)) if seen[kind] and not tiles.loose(kind) else ZERO


def _scored(engine: Engine, scorer: Scorer, situation: i64) -> Score:
    scorer.rescore(situation)
    return Score(engine, scorer, situation)


def _is_spoiled(engine: Engine, scorer: Scorer, drawn: i64, discard: Score, self_drawn: Score) -> bool:
    """Whether the hand would count other fans if its winning tile were its only wait."""
    kind = scorer.tiles.winning
    scorer.give_back()
    scorer.take_wait(kind, bit(kind), drawn)
    return (
        _scored(engine, scorer, by_discard(drawn)).fans != discard.fans
        or _scored(engine, scorer, drawn).fans != self_drawn.fans
    )


def _before_the_win(stated: dict[str, Any]) -> dict[str, Any]:
    """Some notations always say how the hand was won. Both ordinary ways are scored, whichever it is."""
    if stated.get("by") == "rob" or stated.get("last_tile"):
        raise HandError(
            _(
                "the hand's text describes one win (a robbed kong or a last tile); use score for that, "
                "or seen= to decide Last Tile"
            )
        )
    return {name: value for name, value in stated.items() if name != "by"}
