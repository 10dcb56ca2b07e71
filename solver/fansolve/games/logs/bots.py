"""A simple player for sample logs: it always makes for its nearest legal win, and never defends."""

from collections import Counter
from typing import Any, NamedTuple

from fansolve.games.logs.game import JUDGE_RULES
from fansolve.notation.hand import Hand
from fansolve.questions.discards import discards
from fansolve.questions.distance import distance
from fansolve.questions.distance_results import Distance
from fansolve.questions.shanten import shanten
from fansolve_models.groups import FIGURE_KINDS, MELDED, PUNG, Group
from fansolve_models.tiles import COPIES, KIND_OF, NAMES

_FAR = 99  # exchanges, where no legal win is left


class Move(NamedTuple):
    """What a bot would do: its words in the log, and what follows. After a kong there is no discard."""

    verb: str
    tile: int
    outlook: Distance  # of the thirteen tiles that are left
    discard: int | None = None


class Bot:
    def __init__(self, hand: Hand, seat: str, prevailing: str) -> None:
        self.winds = {"seat": seat, "prevailing": prevailing}
        self._goal: dict[str, Any] = {**self.winds, "rules": JUDGE_RULES, "claims": True}
        self.adopt(distance(hand, **self._goal))

    def adopt(self, outlook: Distance) -> None:
        self.outlook, self.hand = outlook, outlook.hand
        self._useful = {KIND_OF[name] for name in outlook.useful}
        shape = shanten(self.hand, rules=JUDGE_RULES)
        self.waits = {KIND_OF[name] for name in shape.useful if shape.exchanges == 0}

    def after_draw(self, kind: int, may_kong: bool) -> Move:
        full = self.hand.plus(kind)
        pung = Group(PUNG + kind, MELDED)
        kong = None
        if may_kong and full.loose.count(kind) == COPIES:
            kong = self._kong("AnGang", kind, _declared(full, Group.declare((kind,) * COPIES, melded=False)))
        elif may_kong and pung in full.declared:
            unmelded = Hand((*full.loose, *pung.kinds), tuple(g for g in full.declared if g != pung))
            kong = self._kong("BuGang", kind, _declared(unmelded, Group.declare((kind,) * COPIES)))
        if kong:
            return kong
        if kind in self._useful and self.outlook.exchanges:
            return self._best("Play", kind, full)
        return Move("Play", kind, self.outlook, kind)

    def claim(self, kind: int, may_chow: bool, may_kong: bool) -> Move | None:
        """What it would do with another player's discard."""
        copies = self.hand.loose.count(kind)
        if may_kong and copies == COPIES - 1:
            return self._kong("Gang", kind, _declared(self.hand.plus(kind), Group.declare((kind,) * COPIES)))
        if kind not in self._useful or not self.outlook.exchanges:
            return None
        full = self.hand.plus(kind)
        figures = [PUNG + kind, *(f for f in range(PUNG if may_chow else 0) if kind in FIGURE_KINDS[f])]
        for group in (Group(figure, MELDED) for figure in figures):
            if Counter(group.kinds) <= Counter(full.loose):
                move = self._best(
                    "Chi" if group.sort == "chow" else "Peng", group.kinds[1], _declared(full, group)
                )
                if _exchanges(move.outlook) < _exchanges(self.outlook):
                    return move
        return None

    def _best(self, verb: str, tile: int, full: Hand) -> Move:
        best = discards(full, **self._goal)[0]
        return Move(verb, tile, best.distance, NAMES.index(best.tile))

    def _kong(self, verb: str, kind: int, hand: Hand) -> Move | None:
        outlook = distance(hand, **self._goal)
        return Move(verb, kind, outlook) if _exchanges(outlook) <= _exchanges(self.outlook) else None


def _exchanges(outlook: Distance) -> int:
    return _FAR if outlook.exchanges is None else outlook.exchanges


def _declared(hand: Hand, group: Group) -> Hand:
    return Hand(tuple((Counter(hand.loose) - Counter(group.kinds)).elements()), (*hand.declared, group))
