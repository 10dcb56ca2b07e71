"""Our hands as PyMahjongGB's arguments."""

from MahjongGB import MahjongFanCalculator

TILES = [
    *(f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)),
    "F1",
    "F2",
    "F3",
    "F4",
    "J1",
    "J2",
    "J3",
]
_PACKS = {"chow": "CHI", "pung": "PENG", "kong": "GANG"}


def packs(hand):
    return tuple((_PACKS[group.sort], TILES[group.kinds[1]], int(group.melded)) for group in hand.declared)


def loose(hand):
    """Without the winning tile, if there is one."""
    thirteen = hand if hand.winning is None else hand.minus(hand.winning)
    return tuple(TILES[kind] for kind in thirteen.loose)


def arguments(
    hand,
    by="discard",
    seat="E",
    prevailing="E",
    last_of_wall=False,
    replacement=None,
    last_tile=False,
    flowers=0,
):
    about_kong = by == "rob" or replacement == "kong"
    winds = "ESWN".index(seat), "ESWN".index(prevailing)
    return (
        packs(hand),
        loose(hand),
        TILES[hand.winning],
        flowers,
        by == "self",
        last_tile,
        about_kong,
        last_of_wall,
        *winds,
    )


def total(hand, **situation):
    return sum(points for points, _ in MahjongFanCalculator(*arguments(hand, **situation)))
