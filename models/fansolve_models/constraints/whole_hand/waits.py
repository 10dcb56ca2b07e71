"""How many kinds would have completed the unknown hand's thirteen tiles.

That a kind is a wait is shown by a second split with that tile in place of the winning one. That it is
not cannot be said at once, so the caller marks the waits that a solution has overlooked.
"""

from collections.abc import Sequence
from copy import copy

from fansolve_models.constraints.whole_hand.hand import UnknownHand
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, Number, total
from fansolve_models.constraints.whole_hand.split import UnknownSplit
from fansolve_models.groups import FIGURE_KINDS, PAIR, PUNG, SINGLE
from fansolve_models.tiles import COPIES, FIRST_WIND, KINDS
from fansolve_models.vocabulary.shapes import Layout

_REGULAR = Layout((), free_sets=4, free_pairs=1, free_melded=True)
_MOST_REGULAR = 9  # the waits of Nine Gates
_BLOCKS = (range(9), range(9, 18), range(18, FIRST_WIND), range(FIRST_WIND, KINDS))


def other_wait(logic: Logic, hand: UnknownHand, layouts: Sequence[Layout], active: Literal) -> list[Literal]:
    """By kind, a tile other than the winning one that wins too. There is one just where `active`."""
    other: list[Literal] = [logic.new() for _ in range(KINDS)]
    logic.model.add_exactly_one([*other, ~active])
    for literal, winning in zip(other, hand.winning, strict=True):
        logic.implies([literal], ~winning)
    tiles = [hand.counted[kind] - hand.winning[kind] + other[kind] for kind in range(KINDS)]
    UnknownSplit(logic, hand, layouts, active, tiles, other)
    return other


class UnknownWaits:
    """`marked` is true at least of the waits. A kind of which the player owns all four is none."""

    def __init__(self, logic: Logic, hand: UnknownHand, layouts: Sequence[Layout], sole: Literal) -> None:
        self._hand, self._sole = hand, sole
        self._irregular = [layout for layout in layouts if layout != _REGULAR]
        self.marked = [logic.new() for _ in range(KINDS)]
        for winning, marked in zip(hand.winning, self.marked, strict=True):
            logic.implies([winning], marked)
        self._regular = _regular_waits(logic, hand) if _REGULAR in layouts else [logic.false] * KINDS
        self._others: list[list[Literal]] = []  # each shows one wait in another layout, or none

    def copy(self) -> "UnknownWaits":
        other = copy(self)
        other._others = list(self._others)
        return other

    def between(self, logic: Logic, least: int, most: int) -> Literal:
        """True only if their number is in this range, once every wait is marked."""
        few_enough = ~logic.at_least(total(self.marked), most + 1)
        if not 1 < least <= KINDS:
            return few_enough if least <= KINDS else logic.false
        while len(self._others) < least - 1:
            self._show_another(logic)
        hand, shown = self._hand, []
        for kind, ways in enumerate(zip(hand.winning, self._regular, *self._others, strict=True)):
            shown.append(logic.any_of(ways))
            logic.implies([shown[-1]], self.marked[kind])
            logic.implies([shown[-1], logic.at_least(hand.owned[kind], COPIES)], hand.winning[kind])
        return logic.all_of([few_enough, logic.at_least(total(shown), least), ~self._sole])

    def only_regular(self) -> list[Literal]:
        """A narrower search that is worth trying first, since nearly every hand with many waits is in it."""
        return [~x for other in self._others for x in other] if len(self._others) < _MOST_REGULAR else []

    def _show_another(self, logic: Logic) -> None:
        other = other_wait(logic, self._hand, self._irregular, logic.new())
        # They are shown in ascending order, so that no two orders are both tried.
        for kind in range(KINDS if self._others else 0):
            logic.implies([other[kind]], *self._others[-1][:kind])
        self._others.append(other)


def _regular_waits(logic: Logic, hand: UnknownHand) -> list[Literal]:
    """By kind, true only if it makes four sets and a pair. Suit by suit is far quicker than a split."""
    thirteen = [logic.named(hand.loose[kind] - hand.winning[kind], COPIES) for kind in range(KINDS)]
    as_held = [_falls_into_groups(logic, thirteen, block) for block in _BLOCKS]
    waits = []
    for at, block in enumerate(_BLOCKS):
        others = [*as_held[:at], *as_held[at + 1 :]]
        for kind in block:
            wait, pairs = _falls_into_groups(logic, thirteen, block, kind)
            logic.model.add_bool_and([falls for falls, _ in others]).only_enforce_if(wait)
            logic.model.add(total([pairs, *(number for _, number in others)]) == 1).only_enforce_if(wait)
            waits.append(wait)
    return waits


def _falls_into_groups(
    logic: Logic, counts: Sequence[Number], block: range, extra: int | None = None
) -> tuple[Literal, Number]:
    """True only if a block's tiles, with any extra one, are sets and pairs. Then the number of pairs."""
    falls = logic.new()
    # Three like chows are also three pungs, so two of each are enough.
    groups = {
        figure: logic.model.new_int_var(0, 2 if figure < PUNG else 1, "")
        for figure in range(SINGLE)
        if FIGURE_KINDS[figure][0] in block
    }
    for kind in block:
        used = total(FIGURE_KINDS[f].count(kind) * n for f, n in groups.items() if kind in FIGURE_KINDS[f])
        logic.model.add(used == counts[kind] + (kind == extra)).only_enforce_if(falls)
    return falls, logic.named(total(number for figure, number in groups.items() if figure >= PAIR), 1)
