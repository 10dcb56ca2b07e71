"""How soon the rivals win, and how many draws are left."""

from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS

# The chance that one of three rivals wins in the go-round before a draw, by the draws left: 1, 2, 3 and so
# on. Fitted to self-play under `mcr` by `python -m benchmarks.matches pace`.
PACE = (
    *(0.25, 0.25, 0.25, 0.25, 0.25, 0.24, 0.23, 0.22, 0.2, 0.18, 0.15),
    *(0.12, 0.09, 0.06, 0.035, 0.02, 0.01, 0.003, 0.001, 0.0, 0.0),
)

_WALL = KINDS * COPIES - 4 * (HAND_SIZE - 1)
_SEEN_FOR_A_DRAW = 1.2  # each draw leaves a discard, and some discards bring two more tiles into view


def pace_for(draws: int) -> list[float]:
    """By the draws left, from none."""
    return [0.0, *PACE[:draws], *[PACE[-1]] * (draws - len(PACE))]


def draws_left(seen: int) -> int:
    """An estimate of the player's own, from the number of tiles in view."""
    return max(int((_WALL - 1 - seen / _SEEN_FOR_A_DRAW) / 4), 0)
