"""A quick, careless player."""

from collections import Counter

from fansolve.games.play import Move
from fansolve_models.tiles import KIND_OF, NAMES


def eager(position):
    """Wins and melds whenever it may, and discards its loneliest tile."""
    if position.win:
        return Move("win")
    loose = Counter(position.hand.loose)
    if not position.melds:
        return Move("discard", None, _loneliest(loose))
    meld = position.melds[-1]
    if meld.sort == "kong":
        return Move("kong", meld)
    return Move(
        meld.sort, meld, _loneliest(loose + Counter([KIND_OF[position.offered]]) - Counter(meld.kinds))
    )


def _loneliest(loose):
    def company(kind):
        return sum(
            n * (3 - abs(k - kind))
            for k, n in loose.items()
            if abs(k - kind) <= 2 * (kind < 27) and k // 9 == kind // 9
        )

    return NAMES[min(loose, key=company)]
