"""A sheet's lines as people read them, with names for numbers and with running totals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from fansolve.games.sheet.record import NOTHING, DealRecord, Effect, HandRecord, SheetRecord
from fansolve.games.sheet.seating import seatings
from fansolve_models.tiles import WIND_LETTERS


@dataclass(frozen=True)
class Penalty:
    """`number` counts the sheet's penalties from 1, and `net` is by player."""

    number: int
    player: str
    offence: str
    effect: Effect
    net: dict[str, int]
    table_points: float


@dataclass(frozen=True)
class SheetLine:
    """One deal. `seats` gives each wind's player. `net` leaves out the penalties, and `totals` has them.

    `losers` has their scores, where the rules give them any.
    """

    deal: int
    prevailing: str
    seats: dict[str, str]
    result: Literal["won", "drawn", "in play"]
    winner: str | None
    discarder: str | None
    self_drawn: bool
    points: int | None
    hand: str | None
    losers: dict[str, int]
    net: dict[str, int]
    penalties: tuple[Penalty, ...]
    totals: dict[str, int]

    @property
    def winds(self) -> dict[str, str]:
        """Each player's seat, in the sheet's order of players."""
        return {name: wind for name in self.net for wind, seated in self.seats.items() if seated == name}


def lines_of(record: SheetRecord) -> Iterator[SheetLine]:
    """Every written deal, then the one in play unless the game is over."""
    names = dict[object, str](enumerate(record.players, 1))
    totals = dict.fromkeys(record.players, 0)

    def by_name(net: Sequence[int]) -> dict[str, int]:
        return dict(zip(record.players, net, strict=True))

    given: dict[int, list[Penalty]] = {}
    for at, each in enumerate(record.penalties, 1):
        given.setdefault(each.deal, []).append(
            Penalty(at, names[each.player], each.offence, each.effect, by_name(each.net), each.table_points)
        )
    for number, (seating, written) in enumerate(zip_longest(seatings(record), record.deals), 1):
        deal, penalties = written or DealRecord(NOTHING), tuple(given.get(number, ()))
        for net in (by_name(deal.net), *(penalty.net for penalty in penalties)):
            totals = {name: total + net[name] for name, total in totals.items()}
        held = deal.held[deal.winner - 1] if deal.winner else None
        yield SheetLine(
            number,
            seating.prevailing,
            {wind: names[player] for wind, player in zip(WIND_LETTERS, seating.players, strict=True)},
            "won" if deal.winner else "drawn" if written else "in play",
            names.get(deal.winner),
            names.get(deal.discarder),
            deal.win.get("by") == "self",
            deal.points if deal.winner else None,
            held.hand if isinstance(held, HandRecord) else None,
            {names[at]: points for at, points in enumerate(deal.scores or (), 1) if at != deal.winner},
            by_name(deal.net),
            penalties,
            totals,
        )
