"""Why a hand does not fit a shape, judged by the layout that it comes nearest to."""

from collections import Counter

from fansolve.kernel.layers import Layers
from fansolve.kernel.picks import FramePick, Picker
from fansolve.kernel.shanten_picks import PickDraws
from fansolve.questions.explain.wording import tiles
from fansolve.rules.layouts import layouts_of
from fansolve_models.groups import FIGURE_KINDS, Group
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.phrases import listed
from fansolve_models.situation import Situation
from fansolve_models.tiles import (
    COPIES,
    HAND_SIZE,
    KINDS,
    NAMES,
    WIND_LETTERS,
    kinds_in,
    mask_of,
    write_tiles,
)
from fansolve_models.vocabulary.shapes import FIGURE_BITS, Layout, Pick, Shape, rights_for

# Past this many missing tiles the nearest layout tells a reader nothing.
_MOST_NAMED = 4


def shape_miss(hand: PlainHand, situation: Situation, shapes: tuple[Shape, ...]) -> str:
    seat, prevailing = map(WIND_LETTERS.index, (situation.seat, situation.prevailing))
    held = Counter(hand.loose)
    held.update(kind for group in hand.declared for kind in FIGURE_KINDS[group.figure])
    layouts = [
        layout
        for shape in shapes
        for layout in layouts_of(shape)
        if layout.seat in (-1, seat) and layout.prevailing in (-1, prevailing)
    ]
    if not layouts:
        return _("it cannot be made with these winds")
    gaps = _Gaps(held)
    nearest = min(layouts, key=lambda layout: (gaps.of(layout)[0], len(_barred(hand, layout))))
    fixed = Counter(nearest.fixed_kinds)
    lacking, spare, (count, serving) = fixed - held, held - fixed, gaps.of(nearest)
    if count == 1 and not lacking:
        return _("the nearest such hand needs {tiles} in place of another tile").format(
            tiles=tiles(kinds_in(serving), "or")
        )
    if count > _MOST_NAMED or count > lacking.total():
        return _("the nearest such hand needs {count} tiles that this one lacks").format(count=count)
    if lacking:
        if nearest.open_parts:
            return _("the nearest such hand needs {tiles}").format(tiles=_each(lacking))
        return _("the nearest such hand needs {tiles} in place of {other}").format(
            tiles=_each(lacking), other=_each(spare)
        )
    if barred := _barred(hand, nearest):
        return _("the tiles are right, but {sets} may not be declared in it").format(sets=listed(barred))
    wanted = set(nearest.winning_kinds)
    if wanted and hand.winning is not None and hand.winning not in wanted:
        winning = NAMES[hand.winning]
        return _("the tiles are right, but the winning one had to be {tiles}, not {winning}").format(
            tiles=tiles(sorted(wanted), "or"), winning=winning
        )
    if spare:
        return _("the other tiles, {tiles}, do not make the rest of it").format(tiles=_each(spare))
    return _("the tiles are right, but they are not grouped as it needs")


class _Gaps:
    def __init__(self, held: Counter[int]) -> None:
        self._held, self._picker, self._draws = held, Picker(), PickDraws()
        self._picks: dict[Pick, FramePick] = {}

    def of(self, layout: Layout) -> tuple[int, int]:
        """How many tiles its pieces and picks lack, and a mask of the kinds that would serve the picks."""
        fixed = Counter(layout.fixed_kinds)
        count = (fixed - self._held).total()
        if not layout.picks:
            return count, 0
        for pick in layout.picks:
            self._picks.setdefault(pick, FramePick(len(self._picks), pick))
        rest = self._picker.rest_of([(self._picks[pick], pick.groups) for pick in layout.picks])
        room = Counter(dict.fromkeys(range(KINDS), COPIES)) - (fixed | self._held)
        draws, kinds = self._draws.fewest(rest, _layers(self._held - fixed), _layers(room), HAND_SIZE)
        return count + draws, kinds


def _layers(kinds: Counter[int]) -> Layers:
    a, b, c, d = (mask_of(kind for kind in kinds if kinds[kind] > copies) for copies in range(COPIES))
    return a, b, c, d


def _each(kinds: Counter[int]) -> str:
    return write_tiles(sorted(kinds.elements()))


def _barred(hand: PlainHand, layout: Layout) -> list[Group]:
    """The declared sets for which the layout has no place."""
    barred = []
    for group in hand.declared:
        places = [*layout.pieces, *(f | pick.rights for pick in layout.open_parts for f in pick.figures)]
        rights = rights_for(group)
        if not any(piece & (FIGURE_BITS | rights) == group.figure | rights for piece in places):
            barred.append(group)
    return barred
