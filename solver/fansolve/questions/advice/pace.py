"""What the rivals are taken to do, and how many draws are left.

Both tables are fitted to self-play under `mcr`, by `python -m benchmarks.matches self-play`.
"""

from typing import NamedTuple

from fansolve_models.tiles import COPIES, FIRST_WIND, HAND_SIZE, KINDS

# The chance that one of three rivals wins in the go-round before a draw, by the draws left, from one.
PACE = (
    *(0.249, 0.249, 0.249, 0.249, 0.24, 0.238, 0.24, 0.218, 0.2, 0.174, 0.142),
    *(0.118, 0.08, 0.062, 0.043, 0.02, 0.01, 0.007, 0.002, 0.0, 0.0),
)
# How readily rivals discard an unseen tile, beside the mean: 1 and 9, 2 and 8, 3 and 7, 4 to 6, honours.
# The race takes all tiles to be alike. This only says which targets are worth more of its attention.
READINESS = (1.22, 0.94, 0.71, 0.66, 1.74)

_WALL = KINDS * COPIES - 4 * (HAND_SIZE - 1)
_SEEN_FOR_A_DRAW = 1.2  # each draw leaves a discard, and some discards bring two more tiles into view


class Rivals(NamedTuple):
    sooner: int = 0  # how many draws earlier than at `PACE` they win
    loss: float = 0.0  # what that costs the player


def pace_for(draws: int, sooner: int = 0) -> list[float]:
    """By the draws left, from none, for rivals who win so many draws sooner."""
    return [0.0, *(PACE[min(max(left - sooner, 0), len(PACE) - 1)] for left in range(draws))]


def sort_of(kind: int) -> int:
    """Its place in `READINESS`."""
    return 4 if kind >= FIRST_WIND else min(kind % 9, 8 - kind % 9, 3)


def draws_left(seen: int) -> int:
    """An estimate of the player's own, from the number of tiles in view."""
    return max(int((_WALL - 1 - seen / _SEEN_FOR_A_DRAW) / 4), 0)
