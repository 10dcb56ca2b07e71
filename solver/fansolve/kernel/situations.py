"""Situation codes without building a `Situation`, and their checks against the hand."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, any_bit
from fansolve.kernel.tiles import Tiles
from fansolve_models.language import N_
from fansolve_models.situation import (
    ANY_BONUS_TILE,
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
from fansolve_models.tiles import COPIES, WIND_LETTERS

_UNUSUAL: Final[i64] = 0x40000000  # marks an argument that only `Situation` can read or refuse
_ARGUMENTS: Final = tuple(Situation().arguments())
_WIND_OF_LETTER: Final = vec[i64]([WIND_LETTERS.find(chr(letter)) % (_UNUSUAL + 1) for letter in range(128)])


def situation_of(
    stated: dict[str, Any] | None,
    by: object = None,
    seat: object = None,
    prevailing: object = None,
    last_of_wall: object = None,
    replacement: object = None,
    last_tile: object = None,
    flowers: object = None,
    seasons: object = None,
    first_turn: object = None,
) -> i64:
    """The code of `Situation.merged`, quickly where every argument is None or has its usual spelling."""
    return code_of(
        stated, by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn
    )


def code_of(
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
    """The same for the quickest calls. Defaults would cost them a count of references for each argument."""
    if stated is None:
        code = _usual(
            by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn
        )
    else:
        code = _usual(
            _either(stated, "by", by),
            _either(stated, "seat", seat),
            _either(stated, "prevailing", prevailing),
            _either(stated, "last_of_wall", last_of_wall),
            _either(stated, "replacement", replacement),
            _either(stated, "last_tile", last_tile),
            _either(stated, "flowers", flowers),
            _either(stated, "seasons", seasons),
            _either(stated, "first_turn", first_turn),
        )
    if code < _UNUSUAL:
        return code
    given = (by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn)
    return Situation.merged(stated, **dict(zip(_ARGUMENTS, given, strict=True))).code


def _usual(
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
    own, round_wind, bonus_tiles = _wind(seat), _wind(prevailing), _flowers(flowers)
    code = _way(by) | seated(own, round_wind, bonus_tiles) | _flag(first_turn, _UNUSUAL)
    code |= _flag(last_of_wall, LAST_OF_WALL) | _flag(last_tile, LAST_TILE)
    if replacement is not None:
        code |= _replacement(replacement) if code & SELF_DRAWN else _UNUSUAL
    is_impossible = code & (ROBBED | LAST_OF_WALL) == ROBBED | LAST_OF_WALL
    return _UNUSUAL if is_impossible or seasons is not None else code


def seated(seat: i64, prevailing: i64, bonus_tiles: i64) -> i64:
    """The part of a code that holds for the player however the hand is won. Winds count from East."""
    code = seat << SEAT_SHIFT | prevailing << PREVAILING_SHIFT | bonus_tiles << BONUS_COUNT_SHIFT
    return code | DEALER * (1 - any_bit(seat)) | ANY_BONUS_TILE * any_bit(bonus_tiles)


def by_discard(situation: i64) -> i64:
    """The same situation, won on a discard."""
    return situation & ~(SELF_DRAWN | KONG_REPLACEMENT | FLOWER_REPLACEMENT) | DISCARD


def last_tile_fact(face_up: i64) -> i64:
    """The fact `LAST_TILE` if this many other copies of a winning tile are face up, or else 0."""
    return i64(LAST_TILE) if face_up == COPIES - 1 else ZERO


def clash(tiles: Tiles, situation: i64) -> str:
    """Why this full hand cannot have been won so, with a `{}` for the winning tile. Empty if it can."""
    if situation & (KONG_REPLACEMENT | FLOWER_REPLACEMENT | ROBBED | LAST_TILE | FIRST_TURN) == 0:
        return ""
    if situation & ROBBED and tiles.loose(tiles.winning) + tiles.shown(tiles.winning) > 1:
        return N_("{} cannot be robbed from a kong: the winner holds another copy")
    if situation & LAST_TILE and tiles.loose(tiles.winning) > 1:
        return N_("{} cannot be the last tile of its kind: the winner holds another copy unmelded")
    if situation & FIRST_TURN and tiles.declared_count:
        return N_("{} cannot win on the first turn: the hand has a declared set")
    return replacement_clash(tiles, situation)


def replacement_clash(tiles: Tiles, situation: i64) -> str:
    """The part of `clash` that does not depend on which tile wins."""
    if situation & KONG_REPLACEMENT and not tiles.kongs:
        return N_("the winning tile cannot be a kong replacement: the hand has no kong")
    if situation & FLOWER_REPLACEMENT and not situation & ANY_BONUS_TILE:
        return N_("the winning tile cannot be a flower replacement: the player has no flower or season")
    return ""


def _either(stated: dict[str, Any], name: str, argument: object) -> object:
    """An ellipsis, which is no usual spelling, where the text and the argument may disagree."""
    value = stated.get(name, argument)
    return value if argument is None or value is argument else ...


def _way(by: object) -> i64:
    if not isinstance(by, str):
        return i64(DISCARD) if by is None else _UNUSUAL
    if by == "discard":
        return DISCARD
    return i64(SELF_DRAWN) if by == "self" else i64(ROBBED) if by == "rob" else _UNUSUAL


def _wind(wind: object) -> i64:
    if not isinstance(wind, str) or len(wind) != 1:
        if isinstance(wind, int) and not isinstance(wind, bool) and 0 <= wind < 4:
            return wind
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
