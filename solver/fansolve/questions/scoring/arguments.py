"""Turns the arguments that every question shares into tiles."""

from typing import Any, Final

from mypy_extensions import i64

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand as ParsedHand
from fansolve.notation.parsing import read_text, read_tile
from fansolve_models.errors import HandError
from fansolve_models.hands import PlainHand
from fansolve_models.tiles import HAND_SIZE, NAMES

_COMMANDS: Final = {13: "waits, shanten or distance", 14: "score, explain, splits or discards"}


def load_hand(tiles: Tiles, hand: object, size: i64, notation: object) -> dict[str, Any] | None:
    """Fills `tiles` with a hand of this size. Gives what its text says of the situation, if anything."""
    stated = None
    if isinstance(hand, str):
        if notation is not None or not _read_own(tiles, hand):
            stated = read_text(tiles, hand, notation) or None
    elif isinstance(hand, PlainHand):
        tiles.load(hand)
        if isinstance(hand, ParsedHand) and hand.stated:
            stated = dict(hand.stated)
    else:
        raise HandError(f"a hand is text or a Hand, not {type(hand).__name__}")
    if tiles.size != size:
        raise HandError(size_message(tiles.size, size))
    return stated


def size_message(size: i64, wanted: i64) -> str:
    other = _COMMANDS.get(size)
    hint = f". For {size} tiles use {other}" if other else ""
    return f"the hand has {size} tiles, counting a kong as three, but {wanted} are needed{hint}"


def name_winning(tiles: Tiles, winning: object, notation: object, hand: object) -> None:
    kind = read_tile(winning, notation, hand)
    if tiles.size != HAND_SIZE or tiles.loose(kind) == 0:
        raise HandError(f"the winning tile {NAMES[kind]} is not among the loose tiles")
    tiles.winning = kind


def _read_own(tiles: Tiles, text: str) -> bool:
    if len(text) > reader.MOST_TEXT:
        return False
    try:
        data = text.encode()
    except UnicodeEncodeError:
        return False
    return reader.read(tiles, data, 0, len(data)) == 0
