"""Who sits where in each deal."""

from typing import Final, NamedTuple

from fansolve.games.sheet.record import SheetRecord
from fansolve_models.tiles import WIND_LETTERS

# The players in the East, South, West and North chairs in each round, where they change seats.
_CHAIRS: Final = ((1, 2, 3, 4), (2, 1, 4, 3), (3, 4, 2, 1), (4, 3, 1, 2))


class Seating(NamedTuple):
    prevailing: str
    players: tuple[int, ...]  # East, South, West and North

    def seat_of(self, player: int) -> str:
        return WIND_LETTERS[self.players.index(player)]


def seatings(record: SheetRecord) -> list[Seating]:
    """One for each written deal, then one for the deal in play. None comes after the North round."""
    found: list[Seating] = []
    passes = 0
    for deal in (*record.deals, None):
        wind, dealer = divmod(passes, len(WIND_LETTERS))
        if wind == len(WIND_LETTERS):
            break
        chairs = _CHAIRS[wind if record.change_seats else 0]
        found.append(Seating(WIND_LETTERS[wind], chairs[dealer:] + chairs[:dealer]))
        if deal and not (record.east_keeps_deal and deal.winner in (None, chairs[dealer])):
            passes += 1
    return found
