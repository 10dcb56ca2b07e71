"""Turns what is said of a win into a line's figures, through `settle`."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import asdict

from fansolve.games.sheet.penalties import whole_number
from fansolve.games.sheet.record import (
    MOST_TOTAL,
    OF_A_PLAYER,
    OF_THE_WIN,
    DealRecord,
    HandRecord,
    SheetError,
)
from fansolve.games.sheet.seating import Seating
from fansolve.questions.scoring.settlement import Player, settle
from fansolve_models.language import _
from fansolve_models.situation import Situation, cleaned
from fansolve_models.vocabulary.rules import Rules

_ORDINARY = Situation().arguments()


def settled(
    rules: Rules,
    seating: Seating,
    winner: int,
    discarder: int | Literal["nobody"] | None,
    held: Mapping[int, Any],
    win: Mapping[str, Any],
) -> DealRecord:
    """`held` has each player's hand or total, and `win` the other arguments of `settle`."""
    for total in held.values():
        if hasattr(total, "__index__"):
            whole_number(_("a total"), total, 0, MOST_TOTAL)
    deal = settle(
        {seating.seat_of(player): value for player, value in held.items()},
        winner=seating.seat_of(winner),
        discarder=seating.seat_of(discarder) if isinstance(discarder, int) else discarder,
        rules=rules,
        prevailing=seating.prevailing,
        **win,
    )
    one, two, three, four = players = [deal.players[seating.players.index(n)] for n in (1, 2, 3, 4)]
    won = players[winner - 1]
    if not deal.legal:
        raise SheetError(
            _("that is short of the minimum of {minimum}; enter a false win as a penalty").format(
                minimum=rules.minimum
            )
        )
    stated = won.score.situation.arguments() if won.score else win
    how = {name: cleaned(name, stated[name]) for name in OF_THE_WIN if stated.get(name) is not None}
    return DealRecord(
        (one.net, two.net, three.net, four.net),
        winner,
        discarder,
        won.points,
        tuple(map(_held, players)),
        {name: value for name, value in how.items() if value and value != _ORDINARY.get(name)},
        (one.points, two.points, three.points, four.points) if rules.scheme.losers_score else None,
    )


def settled_again(rules: Rules, seating: Seating, deal: DealRecord) -> DealRecord:
    if deal.winner is None:
        return deal
    held = {n: asdict(each) if isinstance(each, HandRecord) else each for n, each in enumerate(deal.held, 1)}
    return settled(rules, seating, deal.winner, deal.discarder, held, deal.win)


def _held(player: Player) -> int | HandRecord | None:
    if player.score is None:
        return player.given
    said = {name: getattr(player.score.situation, name) or None for name in OF_A_PLAYER}
    return HandRecord(str(player.score.hand), **said)
