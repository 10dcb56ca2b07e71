"""`advise`: what to do with a hand."""

from numbers import Integral, Real
from typing import Any

from fansolve.kernel.situations import clash
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.notation.own import kong_hint
from fansolve.notation.parsing import read_tile
from fansolve.questions.advice.decision import Aim, Decision
from fansolve.questions.advice.pace import draws_left
from fansolve.questions.advice.results import Advice, advice_for
from fansolve.questions.advice.tuning import Tuning
from fansolve.questions.scoring.arguments import load_tiles, size_error
from fansolve.questions.seen import copies_left, seen_counts
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.signatures import (
    Flowers,
    HandGiven,
    Replacement,
    RulesGiven,
    Seasons,
    SeenGiven,
    Way,
    Wind,
)
from fansolve_models.situation import Situation, flag, wind_of
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS, NAMES, WIND_LETTERS

# Our limits.
MOST_DRAWS = COPIES * KINDS
LEAST_EFFORT, MOST_EFFORT = 0.05, 100

TUNING = Tuning()


def advise(
    hand: HandGiven,
    *,
    offered: str | None = None,
    offered_by: Wind = None,
    seen: SeenGiven = None,
    draws: int | None = None,
    goal: Aim | None = "points",
    rivals: bool | None = True,
    claims: bool | None = True,
    effort: float | None = 1,
    seat: Wind = None,
    prevailing: Wind = None,
    flowers: Flowers = None,
    seasons: Seasons = None,
    by: Way = None,
    replacement: Replacement = None,
    last_of_wall: bool | None = None,
    rules: RulesGiven = "mcr",
    notation: str | None = None,
) -> Advice:
    """Every legal choice, best first, with its chance of winning the deal and its expected net points.

    Give fourteen tiles, the one just drawn last. Or give thirteen, with the tile `offered` by the seat
    `offered_by` (by default the player on the left). `seen` is the other tiles in view, without the offer.
    `draws` is how many more the player will have, and is estimated from `seen` unless it is given.

    `goal` ranks by expected "points" or by the chance to "win". `rivals=False` takes the others away,
    and `claims=False` forbids claiming their discards for sets. It takes about `effort` times as long.

    `by`, `replacement` and `last_of_wall` say how the latest tile came, as for `score`. Fourteen tiles
    `by="discard"` have just claimed it, and may only discard.
    """
    tiles = Tiles()
    stated = _load(tiles, hand, HAND_SIZE - (offered is not None), notation)
    held, counts = Hand(*tiles.parts()), seen_counts(seen, tiles, notation, hand)
    kind = None if offered is None else _offered(offered, notation, hand)
    if kind is not None:
        if copies_left(tiles, counts, kind) == 0:
            message = _(
                "{tile} cannot be on offer: the hand and seen hold all four. Leave the offer out of seen"
            )
            raise HandError(message.format(tile=NAMES[kind]))
        tiles.add(kind, 1)
        tiles.winning = kind
    situation = Situation.merged(
        stated,
        by=stated.get("by", "self" if offered is None else "discard") if by is None else by,
        seat=seat,
        prevailing=prevailing,
        flowers=flowers,
        seasons=seasons,
        replacement=replacement,
        last_of_wall=last_of_wall,
    )
    _check_latest_tile(tiles, held, situation)
    in_view = list(counts)
    if situation.by == "rob" or situation.last_tile:
        # The other copies are face up, whatever `seen` says.
        in_view[tiles.winning] += copies_left(tiles, counts, tiles.winning)
    chosen_effort = _effort(effort)
    decision = Decision(
        held,
        kind,
        _giver(offered, offered_by, situation.seat),
        tuple(in_view),
        _draws(draws, sum(in_view), situation),
        _goal(goal),
        rivals is None or flag("rivals", rivals),
        claims is None or flag("claims", claims),
        chosen_effort,
        situation.code,
        TUNING.with_effort(chosen_effort),
    )
    return advice_for(decision, rules, draws is None)


def _load(tiles: Tiles, hand: object, size: int, notation: object) -> dict[str, Any]:
    """Gives what the hand's text states. Some notations cannot help saying self-drawn or by discard."""
    stated = load_tiles(tiles, hand, notation) or {}
    if tiles.size not in (HAND_SIZE, HAND_SIZE - 1):
        raise size_error(tiles, size)
    if tiles.size != size:
        message = _(
            "the hand has {size} tiles, counting a kong as three. "
            "Advice is for fourteen, or for thirteen with a tile on offer (offered)"
        )
        raise HandError(message.format(size=tiles.size) + kong_hint(tiles, size))
    return {name: value for name, value in stated.items() if value and value not in ("self", "discard")}


def _check_latest_tile(full: Tiles, held: Hand, situation: Situation) -> None:
    """Refuses a way of getting it that cannot be. `full` has the offer too, if there is one."""
    is_held = held.size == HAND_SIZE
    if situation.by == ("rob" if is_held else "self"):
        raise HandError(_("a tile on offer comes by discard or rob, and a fourteenth by self or discard"))
    if is_held and situation.by == "discard" and all(group.sort == "kong" for group in held.declared):
        raise HandError(
            _(
                "fourteen tiles by discard have just claimed it, but no chow or pung is melded. "
                "To weigh another player's discard, give thirteen tiles and that one as offered"
            )
        )
    if reason := clash(full, situation.code):
        raise HandError(_(reason).format(NAMES[full.winning]))


def _offered(offered: object, notation: object, hand: object) -> int:
    try:
        return read_tile(offered, notation, hand)
    except HandError as error:
        raise HandError(f"offered: {error}") from None


def _giver(offered: object, offered_by: object, seat: str) -> int:
    if offered_by is None:
        return int(offered is not None)
    if offered is None:
        raise HandError(_("offered_by is given, but no tile is offered"))
    giver = (WIND_LETTERS.index(seat) - WIND_LETTERS.index(wind_of("offered_by", offered_by))) % 4
    if not giver:
        raise HandError(_("offered_by is {seat}, which is the player's own seat").format(seat=seat))
    return giver


def _draws(draws: object, seen: int, situation: Situation) -> int:
    if draws is None:
        return 0 if situation.last_of_wall else draws_left(seen)
    if isinstance(draws, bool) or not isinstance(draws, Integral) or not 0 <= int(draws) <= MOST_DRAWS:
        raise HandError(
            _("draws must be a whole number from 0 to {most_draws}, not {draws!r:.40}").format(
                most_draws=MOST_DRAWS, draws=draws
            )
        )
    if draws and situation.last_of_wall:
        raise HandError(
            _("no draws are left after the last of the wall, but draws is {draws}").format(draws=draws)
        )
    return int(draws)


def _goal(goal: object) -> Aim:
    word = "points" if goal is None else goal.strip().lower() if isinstance(goal, str) else ""
    if word not in ("points", "win"):
        raise HandError(_("goal must be points or win, not {goal!r:.40}").format(goal=goal))
    return "win" if word == "win" else "points"


def _effort(effort: object) -> float:
    if effort is None:
        return 1.0
    if (
        isinstance(effort, bool)
        or not isinstance(effort, Real)
        or not LEAST_EFFORT <= float(effort) <= MOST_EFFORT
    ):
        raise HandError(
            _("effort must be a number from {least_effort} to {most_effort}, not {effort!r:.40}").format(
                least_effort=LEAST_EFFORT, most_effort=MOST_EFFORT, effort=effort
            )
        )
    return float(effort)
