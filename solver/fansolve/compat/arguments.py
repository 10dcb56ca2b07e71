"""Reads PyMahjongGB's tile codes and packs. Every refusal is a `TypeError`, as there."""

from operator import index
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.engines import engine_for
from fansolve.kernel.tiles import Tiles
from fansolve_models.groups import (
    CONCEALED_KONG,
    IN_HAND,
    MELDED,
    MELDED_KONG,
    PUNG,
    STATE_BITS,
)
from fansolve_models.signatures import Unchecked
from fansolve_models.tiles import FIRST_WIND, HAND_SIZE

Codes = tuple[str, ...] | Unchecked
Packs = tuple[tuple[str, str, int], ...] | Unchecked

ENGINE: Final = engine_for("guobiao")

# By kind.
CODES: Final = [
    f"{letter}{rank + 1}"
    for letter, ranks in zip("WBTFJ", (9, 9, 9, 4, 3), strict=True)
    for rank in range(ranks)
]
# By the low five bits of a capital letter and then a digit's four, or -1.
_KIND_OF: Final = vec[i64](
    [
        {(ord(code[0]) & 31) << 4 | int(code[1]): kind for kind, code in enumerate(CODES)}.get(at, -1)
        for at in range(512)
    ]
)

# Bots match on these messages, so they keep PyMahjongGB's spelling.
_WRONG_TILE: Final = "ERROE_WRONG_TILE_CODE"
_WRONG_PACK: Final = "ERROE_WRONG_PACK_CODE"
_WRONG_OFFER: Final = "ERROE_WRONG_OFFER_CODE"
_FIFTH_COPY: Final = "ERROR_TILE_COUNT_GREATER_THAN_4"


def refusal(code: str, reason: str) -> TypeError:
    """The reason is a note, which a traceback shows and `str` leaves out."""
    error = TypeError(code)
    error.add_note(reason)
    return error


def kind_of(code: object) -> i64:
    if isinstance(code, str) and len(code) == 2:
        letter: i64 = ord(code[0])
        digit: i64 = ord(code[1])
        if letter >> 5 == 2 and digit >> 4 == 3:
            kind = _KIND_OF[(letter & 31) << 4 | digit & 15]
            if kind >= 0:
                return kind
    raise refusal(_WRONG_TILE, f"{repr(code)[:40]} is none of W1-W9, B1-B9, T1-T9, F1-F4 and J1-J3")


def whole_number(value: Any, most: i64, name: str) -> i64:
    number = value if isinstance(value, int) else index(value)
    if not 0 <= number <= int(most):
        raise TypeError(f"Param `{name}` must be from 0 to {most}!")
    return number


def load(tiles: Tiles, pack: object, hand: object, fewest: i64, count_error: str) -> None:
    """Fills `tiles` with thirteen, or with whole sets fewer, down to `fewest`."""
    if not isinstance(pack, tuple):
        raise TypeError("Param `pack` must be a tuple!")
    if not isinstance(hand, tuple):
        raise TypeError("Param `hand` must be a tuple!")
    size = 3 * i64(len(pack)) + i64(len(hand))
    if not fewest <= size < HAND_SIZE or size % 3 != 1:
        raise refusal(
            count_error, f"there are {size} tiles, counting a kong as three, besides any winning tile"
        )
    tiles.clear()
    for each in pack:
        tiles.declare(_group_code(each))
    for code in hand:
        tiles.add(kind_of(code), 1)


def check_copies(tiles: Tiles) -> None:
    if tiles.has_fifth_copy():
        raise refusal(_FIFTH_COPY, "the hand has a fifth copy of a tile; only four exist")


def _group_code(pack: object) -> i64:
    if not isinstance(pack, tuple) or len(pack) != 3:
        raise TypeError("Param `pack` must be a tuple of tuples!")
    sort, kind, offer = pack[0], kind_of(pack[1]), pack[2]
    giver = offer if isinstance(offer, int) else index(offer)
    if not 0 <= giver <= 3:
        raise refusal(_WRONG_OFFER, "an offer is 1, 2 or 3, or 0 for a concealed set")
    if isinstance(sort, str):
        if sort == "GANG":
            return (PUNG + kind) << STATE_BITS | (i64(MELDED_KONG) if giver else i64(CONCEALED_KONG))
        # With offer 0 a chow or pung counts as concealed, but its tiles are not regrouped.
        state = i64(MELDED) if giver else i64(IN_HAND)
        if sort == "PENG":
            return (PUNG + kind) << STATE_BITS | state
        if sort == "CHI":
            if kind >= FIRST_WIND or kind % 9 == 0 or kind % 9 == 8:
                raise refusal(
                    _WRONG_TILE, f"a chow is named by its middle tile, which {CODES[kind]} cannot be"
                )
            return (kind // 9 * 7 + kind % 9 - 1) << STATE_BITS | state
    raise refusal(_WRONG_PACK, f"{repr(sort)[:40]} is none of CHI, PENG and GANG")
