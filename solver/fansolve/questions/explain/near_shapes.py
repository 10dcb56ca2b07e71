"""Why a hand does not fit a shape, judged by the layout that it comes nearest to."""

from collections import Counter

from fansolve.kernel import store
from fansolve.questions.explain.wording import listed, tiles
from fansolve_models.groups import FIGURE_KINDS, Group
from fansolve_models.hands import PlainHand
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES, WIND_LETTERS, write_tiles
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_KONG, MAY_MELD, WINNING, Layout, Shape

# Past this many missing tiles the nearest layout tells a reader nothing.
_MOST_NAMED = 4


def shape_miss(hand: PlainHand, situation: Situation, shapes: tuple[Shape, ...]) -> str:
    seat, prevailing = map(WIND_LETTERS.index, (situation.seat, situation.prevailing))
    held = Counter(hand.loose)
    held.update(kind for group in hand.declared for kind in FIGURE_KINDS[group.figure])
    layouts = [
        layout
        for shape in shapes
        for layout in store.layouts(shape)
        if layout.seat in (-1, seat) and layout.prevailing in (-1, prevailing)
    ]
    if not layouts:
        return "it cannot be made with these winds"
    nearest = min(layouts, key=lambda layout: ((_fixed(layout) - held).total(), len(_barred(hand, layout))))
    lacking, spare = _fixed(nearest) - held, held - _fixed(nearest)
    if lacking.total() > _MOST_NAMED:
        return f"the nearest such hand needs {lacking.total()} tiles that this one lacks"
    if lacking:
        instead = "" if nearest.free_sets or nearest.free_pairs else f" in place of {_each(spare)}"
        return f"the nearest such hand needs {_each(lacking)}{instead}"
    if barred := _barred(hand, nearest):
        return f"the tiles are right, but {listed(barred)} may not be declared in it"
    wanted = {
        kind for piece in nearest.pieces if piece & WINNING for kind in FIGURE_KINDS[piece & FIGURE_BITS]
    }
    if wanted and hand.winning is not None and hand.winning not in wanted:
        winning = NAMES[hand.winning]
        return (
            f"the tiles are right, but the winning one had to be {tiles(sorted(wanted), 'or')}, not {winning}"
        )
    if spare:
        return f"the other tiles, {_each(spare)}, do not make the rest of it"
    return "the tiles are right, but they are not grouped as it needs"


def _fixed(layout: Layout) -> Counter[int]:
    return Counter(kind for piece in layout.pieces for kind in FIGURE_KINDS[piece & FIGURE_BITS])


def _each(kinds: Counter[int]) -> str:
    return write_tiles(sorted(kinds.elements()))


def _barred(hand: PlainHand, layout: Layout) -> list[Group]:
    """The declared sets for which the layout has no place."""
    barred = []
    for group in hand.declared:
        rights = MAY_MELD * group.melded | MAY_KONG * (group.sort == "kong")
        fixed = any(piece & (FIGURE_BITS | rights) == group.figure | rights for piece in layout.pieces)
        if not fixed and not (layout.free_sets and layout.free_melded >= group.melded):
            barred.append(group)
    return barred
