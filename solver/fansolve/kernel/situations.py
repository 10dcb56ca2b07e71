"""Situation codes without building a `Situation`, and their checks against the hand."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO
from fansolve.kernel.tiles import Tiles
from fansolve_models.situation import (
    BONUS_COUNT_SHIFT,
    DEALER,
    DISCARD,
    FIRST_TURN,
    FLOWER_REPLACEMENT,
    KONG_REPLACEMENT,
    LAST_OF_WALL,
    LAST_TILE,
    MOST_BONUS_TILES,
    PREVAILING_SHIFT,
    ROBBED,
    SEAT_SHIFT,
    SELF_DRAWN,
    Situation,
)
from fansolve_models.tiles import NAMES, WIND_LETTERS

_UNUSUAL: Final[i64] = 0x40000000  # marks an argument that only `Situation` can read or refuse
_WIND_OF_LETTER: Final = vec[i64]([WIND_LETTERS.find(chr(letter)) % (_UNUSUAL + 1) for letter in range(128)])

NO_KONG: Final = 1
ROBBED_COPY: Final = 2
LAST_TILE_COPY: Final = 3
DECLARED_ON_FIRST_TURN: Final = 4
_CLASHES: Final = {
    NO_KONG: "the winning tile {} cannot be a kong replacement: the hand has no kong",
    ROBBED_COPY: "{} cannot be robbed from a kong: the winner holds another copy",
    LAST_TILE_COPY: "{} cannot be the last tile of its kind: the winner holds another copy unmelded",
    DECLARED_ON_FIRST_TURN: "{} cannot win on the first turn: the hand has a declared set",
}


def situation_of(
    stated: dict[str, Any] | None,
    by: object,
    seat: object,
    prevailing: object,
    last_of_wall: object,
    replacement: object,
    last_tile: object,
    flowers: object,
    seasons: object,
    first_turn: object,
) -> i64:
    """The code of `Situation.merged`, quickly where every argument is None or has its usual spelling."""
    seat_number = _wind(seat)
    code = _way(by) | seat_number << SEAT_SHIFT | _wind(prevailing) << PREVAILING_SHIFT
    code |= (
        (i64(DEALER) if seat_number == 0 else ZERO)
        | _flag(last_of_wall, LAST_OF_WALL)
        | _flag(last_tile, LAST_TILE)
    )
    code |= _flag(first_turn, _UNUSUAL) | _flowers(flowers) << BONUS_COUNT_SHIFT
    if replacement is not None:
        code |= _replacement(replacement) if code & SELF_DRAWN else _UNUSUAL
    usual = code < _UNUSUAL and code & (ROBBED | LAST_OF_WALL) != ROBBED | LAST_OF_WALL
    if usual and seasons is None and stated is None:
        return code
    given = (by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn)
    return Situation.merged(stated or {}, given).code


def clash(tiles: Tiles, situation: i64) -> i64:
    """Why this full hand cannot have been won so, or 0."""
    if situation & (KONG_REPLACEMENT | ROBBED | LAST_TILE | FIRST_TURN) == 0:
        return 0
    if situation & KONG_REPLACEMENT and not tiles.kongs:
        return NO_KONG
    if situation & ROBBED and tiles.loose(tiles.winning) + tiles.shown(tiles.winning) > 1:
        return ROBBED_COPY
    if situation & LAST_TILE and tiles.loose(tiles.winning) > 1:
        return LAST_TILE_COPY
    return DECLARED_ON_FIRST_TURN if situation & FIRST_TURN and tiles.declared_count else 0


def clash_message(reason: i64, winning: i64) -> str:
    return _CLASHES[reason].format(NAMES[winning])


def _way(by: object) -> i64:
    if not isinstance(by, str):
        return i64(DISCARD) if by is None else _UNUSUAL
    if by == "discard":
        return DISCARD
    return i64(SELF_DRAWN) if by == "self" else i64(ROBBED) if by == "rob" else _UNUSUAL


def _wind(wind: object) -> i64:
    if not isinstance(wind, str) or len(wind) != 1:
        return ZERO if wind is None else _UNUSUAL
    letter: i64 = ord(wind[0])
    return _WIND_OF_LETTER[letter] if letter < 128 else _UNUSUAL


def _flag(value: object, fact: i64) -> i64:
    return ZERO if value is None or value is False else fact if value is True else _UNUSUAL


def _replacement(sort: object) -> i64:
    if not isinstance(sort, str):
        return _UNUSUAL
    return (
        i64(KONG_REPLACEMENT) if sort == "kong" else i64(FLOWER_REPLACEMENT) if sort == "flower" else _UNUSUAL
    )


def _flowers(count: object) -> i64:
    if isinstance(count, int) and not isinstance(count, bool) and 0 <= count <= MOST_BONUS_TILES:
        return count
    return ZERO if count is None else _UNUSUAL
