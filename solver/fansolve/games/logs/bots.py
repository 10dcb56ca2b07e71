"""A simple player for sample logs: it always makes for its nearest legal win, and never defends."""

from collections import Counter
from typing import Any

from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.play import Move
from fansolve.games.positions import Position
from fansolve.notation.hand import Hand
from fansolve.questions.discards import discards
from fansolve.questions.distance import distance
from fansolve.questions.distance_results import Distance
from fansolve_models.groups import MELDED, Group
from fansolve_models.tiles import KIND_OF, NAMES

_FAR = 99  # exchanges, where no legal win is left


class Bot:
    """A policy for one seat of one deal."""

    def __init__(self) -> None:
        self._goal: dict[str, Any] = {"rules": JUDGE_RULES, "claims": True}
        self._known: dict[Hand, Distance] = {}

    def __call__(self, position: Position) -> Move:
        if position.win:
            return Move("win")
        self._goal |= {"seat": position.seat, "prevailing": position.prevailing}
        if position.offered:
            held, full = position.hand, position.hand.plus(KIND_OF[position.offered])
        else:
            held, full = position.hand.minus(position.hand.winning or 0), position.hand
        tile, now = NAMES[full.winning or 0], self._outlook(held)
        for kong in (meld for meld in position.melds if meld.sort == "kong"):
            if _exchanges(self._outlook(_declared(full, kong))) <= _exchanges(now):
                return Move("kong", kong)
        helps = tile in now.useful and now.exchanges
        if not position.offered:
            return Move("discard", None, self._best(full)[0] if helps else tile)
        for meld in (meld for meld in reversed(position.melds) if helps and meld.sort != "kong"):
            discard, then = self._best(_declared(full, meld))
            if _exchanges(then) < _exchanges(now):
                return Move(meld.sort, meld, discard)
        return Move("pass")

    def _outlook(self, hand: Hand) -> Distance:
        if hand not in self._known:
            self._known[hand] = distance(hand, **self._goal)
        return self._known[hand]

    def _best(self, full: Hand) -> tuple[str, Distance]:
        best = discards(full, **self._goal)[0]
        self._known[best.distance.hand] = best.distance
        return best.tile, best.distance


def _exchanges(outlook: Distance) -> int:
    return _FAR if outlook.exchanges is None else outlook.exchanges


def _declared(hand: Hand, group: Group) -> Hand:
    """A kong takes the place of the pung that it is added to."""
    pung = Group(group.figure, MELDED) if group.sort == "kong" else None
    loose = Counter(hand.loose) - Counter(group.kinds)
    return Hand(tuple(loose.elements()), (*(each for each in hand.declared if each != pung), group))
