"""Turns the arguments that every question shares into tiles."""

from typing import Any, Final

from mypy_extensions import i64

from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.notation.own import kong_hint
from fansolve.notation.parsing import read_text, read_tile
from fansolve_models.errors import HandError
from fansolve_models.hands import PlainHand
from fansolve_models.language import N_, _
from fansolve_models.tiles import HAND_SIZE, NAMES

_COMMANDS: Final = {
    13: N_("waits, shanten or distance"),
    14: N_("score, advise, discards, explain or shanten"),
}


def load_hand(tiles: Tiles, hand: object, size: i64, notation: object) -> dict[str, Any] | None:
    """Fills `tiles` with a hand of this size. Gives what its text says of the situation, if anything."""
    stated = load_tiles(tiles, hand, notation)
    if tiles.size != size:
        raise size_error(tiles, size)
    return stated


def load_tiles(tiles: Tiles, hand: object, notation: object) -> dict[str, Any] | None:
    """The same for a hand of any size."""
    if isinstance(hand, str) or not isinstance(hand, PlainHand):
        return read_text(tiles, hand, notation)
    tiles.load(hand)
    return dict(hand.stated) if isinstance(hand, Hand) and hand.stated else None


def size_error(tiles: Tiles, wanted: i64) -> HandError:
    message = _("the hand has {size} tiles, counting a kong as three, but {wanted} are needed")
    hint = kong_hint(tiles, wanted)
    if tiles.size in _COMMANDS:
        hint += _(". For {size} tiles use {commands}").format(
            size=tiles.size, commands=_(_COMMANDS[tiles.size])
        )
    return HandError(message.format(size=tiles.size, wanted=wanted) + hint)


def name_winning(tiles: Tiles, winning: object, notation: object, hand: object) -> None:
    kind = read_tile(winning, notation, hand)
    if tiles.size != HAND_SIZE or tiles.loose(kind) == 0:
        raise HandError(_("the winning tile {tile} is not among the loose tiles").format(tile=NAMES[kind]))
    tiles.winning = kind
