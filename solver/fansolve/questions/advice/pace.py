"""How soon the rivals are taken to win, and how many draws are left.

`python -m benchmarks.matches self-play` fits the table, here under `mcr`.
"""

from typing import NamedTuple

from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS

# The chance that one of three rivals wins in the go-round before a draw, by the draws left, from one.
PACE = (
    *(0.313, 0.313, 0.313, 0.313, 0.311, 0.3, 0.245, 0.214, 0.199, 0.188, 0.141),
    *(0.093, 0.077, 0.057, 0.032, 0.015, 0.008, 0.004, 0.0, 0.0, 0.0),
)

_WALL = KINDS * COPIES - 4 * (HAND_SIZE - 1)
_SEEN_FOR_A_DRAW = 1.2  # each draw leaves a discard, and some discards bring two more tiles into view


class Rivals(NamedTuple):
    sooner: int = 0  # how many draws earlier than at `PACE` they win
    loss: float = 0.0  # what that costs the player


def pace_for(draws: int, sooner: int = 0) -> list[float]:
    """By the draws left, from none, for rivals who win so many draws sooner."""
    return [0.0, *(PACE[min(max(left - sooner, 0), len(PACE) - 1)] for left in range(draws))]


def draws_left(seen: int) -> int:
    """An estimate of the player's own, from the number of tiles in view."""
    return max(int((_WALL - 1 - seen / _SEEN_FOR_A_DRAW) / 4), 0)
