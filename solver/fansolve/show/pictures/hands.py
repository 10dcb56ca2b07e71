"""Tiles, groups and hands, laid out as they lie on the table."""

from collections.abc import Iterable

from fansolve.show.pictures.boxes import Box, Picture, column, document, row, scaled, tile
from fansolve.show.pictures.tiles import BACK
from fansolve_models.groups import CONCEALED_KONG, Group
from fansolve_models.hands import PlainHand
from fansolve_models.tiles import NAMES

GAP = 20  # between groups
SMALL = 0.8  # the scale of tiles that stand among words
_MOST_IN_ROW = 17


def hand_svg(hand: PlainHand, *, shared: bool = False) -> Picture:
    """A hand as an `<svg>` element, which is also a whole SVG file.

    For a page of many hands, pass `shared=True` and put `boxes.shared_tiles()` in the page once.
    """
    return document(hand_box(hand), str(hand), shared=shared)


def hand_box(hand: PlainHand) -> Box:
    """Declared sets, then the loose tiles, then the fourteenth tile apart."""
    held = hand if hand.winning is None else hand.minus(hand.winning)
    last = () if hand.winning is None else (tile(NAMES[hand.winning]),)
    return row([*map(group_box, hand.declared), tiles_box(NAMES[kind] for kind in held.loose), *last], GAP)


def tiles_box(names: Iterable[str]) -> Box:
    tiles = [tile(name) for name in names]
    return column((row(tiles[at : at + _MOST_IN_ROW]) for at in range(0, len(tiles), _MOST_IN_ROW)), 4)


def small_tiles(names: Iterable[str]) -> Box:
    return scaled(tiles_box(names), SMALL)


def group_box(group: Group, winning: str | None = None) -> Box:
    """A meld has a tile turned sideways, and a concealed kong two face down. `winning` is ringed."""
    names = list(group.tiles)
    if group.state == CONCEALED_KONG:
        names[0] = names[-1] = BACK
    ringed = max((at for at, name in enumerate(names) if name == winning), default=None)
    return row(
        tile(name, sideways=group.melded and at == 0, marked=at == ringed) for at, name in enumerate(names)
    )
