"""`MahjongFanCalculator`, scored under `guobiao`."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.compat.arguments import ENGINE, Codes, Packs, check_copies, kind_of, load, whole_number
from fansolve.compat.names import peer_names, peer_order
from fansolve.kernel.bits import ZERO
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash, seated
from fansolve.kernel.tiles import Tiles
from fansolve_models.groups import CLAIMED, IN_HAND, STATE_MASK
from fansolve_models.signatures import Flag, Unchecked
from fansolve_models.situation import (
    DISCARD,
    KONG_REPLACEMENT,
    LAST_OF_WALL,
    LAST_TILE,
    MOST_BONUS_TILES,
    ROBBED,
    SELF_DRAWN,
)
from fansolve_models.tiles import HAND_SIZE

_CLAUSES: Final = ENGINE.instances.clauses
_ORDER: Final = vec[i64]([peer_order(clause.item) for clause in _CLAUSES])
# Every row that an answer can hold, by clause and then by how many times it counts.
_TIMES: Final = MOST_BONUS_TILES + 1
_VERBOSE_ROWS: Final[list[Any]] = [
    (clause.points, times, *peer_names(clause.item)) for clause in _CLAUSES for times in range(_TIMES)
]
_ROWS: Final[list[Any]] = [(points * times, chinese) for points, times, chinese, _ in _VERBOSE_ROWS]
_ORDER_OF_ROW: Final = {
    row: int(_ORDER[at // _TIMES]) for table in (_ROWS, _VERBOSE_ROWS) for at, row in enumerate(table)
}


def MahjongFanCalculator(
    pack: Packs,
    hand: Codes,
    winTile: str | Unchecked,
    flowerCount: int | Unchecked,
    isSelfDrawn: Flag,
    is4thTile: Flag,
    isAboutKong: Flag,
    isWallLast: Flag,
    seatWind: int | Unchecked,
    prevalentWind: int | Unchecked,
    verbose: Flag = False,
) -> tuple[Any, ...]:
    """A row for each fan: (points, Chinese name), or if `verbose` (points each, count, Chinese, English).

    Raises `TypeError` if the tiles do not win or cannot be. The 8-point minimum is the caller's to check.
    """
    scorer = ENGINE.take()
    try:
        tiles = scorer.tiles
        load(tiles, pack, hand, HAND_SIZE - 1, "ERROR_WRONG_TILES_COUNT")
        tiles.winning = kind_of(winTile)
        tiles.add(tiles.winning, 1)
        check_copies(tiles)
        if tiles.declared_count == 1 and tiles.declared & STATE_MASK == IN_HAND:
            _shut_beside_knitted(tiles)
        seat = whole_number(seatWind, 3, "seatWind")
        situation = _way(tiles, bool(isSelfDrawn), bool(isAboutKong), bool(isWallLast))
        situation |= _if_possible(tiles, LAST_TILE) if is4thTile else ZERO
        prevailing = whole_number(prevalentWind, 3, "prevalentWind")
        situation |= seated(seat, prevailing, whole_number(flowerCount, MOST_BONUS_TILES, "flowerCount"))
        if scorer.score(situation):
            return _rows(scorer, _VERBOSE_ROWS if verbose else _ROWS)
    finally:
        ENGINE.give(scorer)
    raise TypeError("ERROR_NOT_WIN")


def _shut_beside_knitted(tiles: Tiles) -> None:
    """PyMahjongGB puts the winning tile in a chow with offer 0 to keep a pung concealed, never for a wait.

    The two differ only in a knitted straight, whose nine loose kinds leave no room for a pung. A claimed
    set is not melded, and takes no winning tile.
    """
    if len(set(tiles.parts()[0])) >= 9:
        tiles.declared |= CLAIMED


def _way(tiles: Tiles, self_drawn: bool, about_kong: bool, wall_last: bool) -> i64:
    wall = i64(LAST_OF_WALL) if wall_last else ZERO
    if self_drawn:
        return SELF_DRAWN | wall | (_if_possible(tiles, KONG_REPLACEMENT) if about_kong else ZERO)
    if not about_kong or not _if_possible(tiles, ROBBED):
        return DISCARD | wall
    # No kong is made once the wall is empty, but PyMahjongGB then counts both fans.
    return ROBBED | DISCARD | wall if wall_last else ROBBED


def _if_possible(tiles: Tiles, fact: i64) -> i64:
    """Bots leave flags set and count on PyMahjongGB to drop one that the tiles disprove."""
    return ZERO if clash(tiles, fact) else fact


def _rows(scorer: Scorer, table: list[Any]) -> tuple[Any, ...]:
    chosen = scorer.chosen()
    at: i64 = 0
    rows: list[Any] = []
    latest: i64 = 0
    in_order = True
    while at < len(chosen):
        clause, times, at = ENGINE.run_from(chosen, at)
        rows.append(table[clause * _TIMES + times])
        in_order = in_order and _ORDER[clause] > latest
        latest = _ORDER[clause]
    if not in_order:
        rows.sort(key=_ORDER_OF_ROW.__getitem__)
    return tuple(rows)
