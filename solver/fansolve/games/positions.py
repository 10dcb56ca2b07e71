"""What one player can see and do when it is theirs to choose."""

from typing import Any, Final, NamedTuple

from mypy_extensions import i64

from fansolve.games.table import TableState
from fansolve.kernel.engines import Engine
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.results import Score
from fansolve.questions.seen import seen_names
from fansolve_models.groups import Group
from fansolve_models.situation import LAST_OF_WALL, REPLACEMENTS, WAYS
from fansolve_models.tiles import NAMES, WIND_LETTERS

WAY_OF_BITS: Final = {bit: way for way, bit in WAYS.items()}
REPLACEMENT_OF_BITS: Final[dict[int, Any]] = {bit: sort for sort, bit in REPLACEMENTS.items()}
WAY_BITS: Final = sum(WAY_OF_BITS)
REPLACEMENT_BITS: Final = sum(REPLACEMENT_OF_BITS)


class Position(NamedTuple):
    """Fourteen tiles, the one just drawn last, or thirteen with a tile `offered` that `seen` leaves out."""

    hand: Hand
    offered: str | None
    offered_by: str | None
    seen: tuple[str, ...]
    draws: int
    seat: str
    prevailing: str
    flowers: int
    by: str
    replacement: str | None
    last_of_wall: bool
    win: Score | None  # the legal win that may be declared
    melds: tuple[Group, ...]  # the sets that may be made

    def arguments(self) -> dict[str, Any]:
        """Those of `advise`."""
        return dict(zip(ADVISE_ARGUMENTS, self, strict=False))


ADVISE_ARGUMENTS: Final = Position._fields[:-2]


def legal_win(table: TableState, engine: Engine, player: i64) -> Score | None:
    """The player's win on the tile just drawn or offered, if the rule set allows it."""
    if not table.may_take(player):
        return None
    scorer = engine.take()
    try:
        situation = table.complete(scorer.tiles, player)
        if scorer.score(situation) and scorer.basic >= engine.minimum:
            return Score(engine, scorer, situation)
        return None
    finally:
        engine.give(scorer)


def hand_of(table: TableState, player: i64) -> Hand:
    tiles = Tiles()
    table.fill(tiles, player)
    loose, declared, _ = tiles.parts()
    return Hand((*loose, table.tile) if table.has_just_drawn(player) else loose, declared)


def position_of(table: TableState, engine: Engine, player: i64) -> Position | None:
    """None where the player could only pass."""
    win, melds = legal_win(table, engine, player), table.melds(player)
    on_offer = not table.has_just_drawn(player)
    if on_offer and win is None and not melds:
        return None
    situation = table.situation(player)
    return Position(
        hand_of(table, player),
        NAMES[table.tile] if on_offer else None,
        WIND_LETTERS[table.player] if on_offer else None,
        seen_names(table.seen(player, on_offer)),
        table.draws(player),
        WIND_LETTERS[player],
        WIND_LETTERS[table.prevailing],
        table.flowers[player],
        WAY_OF_BITS[situation & WAY_BITS],
        REPLACEMENT_OF_BITS[situation & REPLACEMENT_BITS],
        situation & LAST_OF_WALL != 0,
        win,
        tuple([Group.from_code(code) for code in melds]),
    )
