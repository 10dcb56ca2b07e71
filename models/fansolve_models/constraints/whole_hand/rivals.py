"""Other readings of the same hand, which the one being searched for must not lose to.

A rival is a second copy of the reading and its score. A *challenge* says when it must take a certain
reading: "where three like chows are loose, read them as pungs". Since the hand's best reading loses
to no other, a challenge can never remove it, and one challenge covers a whole family of hands.
"""

from collections.abc import Iterator
from typing import NamedTuple

from fansolve_models.constraints.whole_hand.hand import Values
from fansolve_models.constraints.whole_hand.logic import Literal, total
from fansolve_models.constraints.whole_hand.model import WholeHand
from fansolve_models.constraints.whole_hand.reading import Place, UnknownReading
from fansolve_models.constraints.whole_hand.split import fits, is_plain
from fansolve_models.groups import FIGURE_KINDS, FIGURE_OF
from fansolve_models.hands import PlainHand
from fansolve_models.situation import Situation
from fansolve_models.tiles import FIRST_WIND
from fansolve_models.vocabulary.shapes import STANDARD, Shape

# Each rival makes every later solve slower. Past this many, hands are refuted one by one.
MOST_RIVALS = 4


class Outline(NamedTuple):
    """A reading: its form, the figures of its loose groups, and the winning tile's place."""

    form: Shape
    figures: list[int]
    place: Place


class _Challenge(NamedTuple):
    when: Literal
    form: Shape
    figures: list[int]
    place: Place | None


class _Rival:
    """Takes the reading of the first of its challenges that applies."""

    def __init__(self, whole: WholeHand) -> None:
        logic = whole.logic
        tally = whole.new_tally()
        self.reading: UnknownReading = tally.reading
        self.challenges: list[Literal] = []
        self.compared = logic.new()
        tied: list[Literal] = [self.compared]
        for ours, theirs in zip(whole.tally.precedence, tally.precedence, strict=True):
            logic.model.add(total([ours]) >= theirs).only_enforce_if(tied)
            tied.append(~logic.at_least(total([ours]) - theirs, 1))

    def add(self, whole: WholeHand, challenges: list[_Challenge]) -> None:
        logic = whole.logic
        for when, form, figures, place in challenges:
            effects = [
                self.compared,
                self.reading.shapes[form],
                *whole.holds_undeclared(self.reading, figures),
            ]
            effects += [self.reading.places[place]] if place else []
            logic.model.add_bool_and(effects).only_enforce_if([when, *(~x for x in self.challenges)])
            self.challenges.append(when)


class RivalReadings:
    def __init__(self, whole: WholeHand) -> None:
        self._whole = whole
        self._rivals: list[_Rival] = []
        self._made: set[int] = set()

    def challenge(self, value: Values, hand: PlainHand, situation: Situation, best: Outline) -> None:
        """Learns from a solution whose reading lost to the hand's `best`."""
        whole = self._whole
        free = next((rival for rival in self._rivals if not any(map(value, rival.challenges))), None)
        if free is None and len(self._rivals) == MOST_RIVALS:
            return
        ours = Outline(*whole.reading.read(value))
        for challenges in self._families(ours, bool(value(whole.reading.regular)), best, hand, situation):
            if challenges and challenges[0].when.index not in self._made:
                self._made.update(each.when.index for each in challenges)
                if free is None:
                    free = _Rival(whole)
                    self._rivals.append(free)
                free.add(whole, challenges)
                return

    def _families(
        self, ours: Outline, regular: bool, best: Outline, hand: PlainHand, situation: Situation
    ) -> Iterator[list[_Challenge]]:
        """The widest first. A wide one leaves the rest of the rival open, which may not be enough."""
        whole, logic = self._whole, self._whole.logic
        moves_place = best.form == ours.form and sorted(best.figures) == sorted(ours.figures)
        if regular and (best.form == STANDARD or moves_place):
            yield list(self._regroupings(ours, best))
        elif best.form == STANDARD:
            yield [_Challenge(whole.hand.has_tiles(logic, hand), STANDARD, best.figures, None)]
        elif best.form != ours.form:
            layouts = [layout for layout in whole.layouts(best.form) if is_plain(layout)]
            yield [_Challenge(fits(logic, whole.hand, layouts), best.form, [], None)] if layouts else []
        yield [_Challenge(whole.is_hand(hand, situation), *best)]

    def _regroupings(self, ours: Outline, best: Outline) -> Iterator[_Challenge]:
        """The groups that differ, first as they are and then moved to every other rank and suit."""
        whole, logic = self._whole, self._whole.logic
        before, after = list(ours.figures), list(best.figures)
        for figure in ours.figures:
            if figure in after:
                before.remove(figure)
                after.remove(figure)
        # Between forms the gap is seldom so small that the place matters.
        placed = ours.form == best.form and (ours.place != best.place or ours.place[0] in before)
        if placed and best.place[0] not in after:
            before.append(best.place[0])
            after.append(best.place[0])
        kinds = sorted({kind for figure in before for kind in FIGURE_KINDS[figure]})
        for shift in _shifts(kinds) if kinds or ours.form != best.form else ():
            old, new = ([_moved(figure, shift) for figure in each] for each in (before, after))
            when = [whole.reading.shapes[ours.form], whole.reading.regular]
            when += whole.holds_undeclared(whole.reading, old)
            place = (_moved(best.place[0], shift), best.place[1] + shift) if placed else None
            when += [whole.hand.winning[place[1]]] if place else []
            yield _Challenge(logic.all_of(when), best.form, new, place)


def _shifts(kinds: list[int]) -> list[int]:
    if not kinds or kinds[-1] >= FIRST_WIND or kinds[0] // 9 != kinds[-1] // 9:
        return [0]
    span = kinds[-1] - kinds[0]
    return sorted((low - kinds[0] for low in range(FIRST_WIND) if low % 9 + span < 9), key=abs)


def _moved(figure: int, shift: int) -> int:
    return FIGURE_OF[tuple(kind + shift for kind in FIGURE_KINDS[figure])]
