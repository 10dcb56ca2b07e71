"""Plays the matches of a log on a table, and notes the rows that are asked for."""

from typing import Final, NamedTuple, final

from mypy_extensions import i64

from fansolve.games.logs.rows import NONE, LogRows
from fansolve.games.logs.tiles import NAME_OF_KIND
from fansolve.games.table import OVER, ROW, TableState, chow_code, set_code
from fansolve.kernel.engines import engine_for
from fansolve_models.errors import HandError
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG
from fansolve_models.situation import ROBBED, SELF_DRAWN
from fansolve_models.tiles import FIRST_WIND

JUDGE_RULES: Final = "guobiao"
# Our limits.
MOST_NAME: Final = 200
MOST_TOTAL: Final = 9999

# A row's `how` is a place in one of these.
WAYS: Final = ("discard", "self", "rob")
ACTIONS: Final = ("deal", "draw", "chow", "pung")
_DEAL: Final = 0
_DRAW: Final = 1
_CHOW: Final = 2
_PUNG: Final = 3


class Damage(NamedTuple):
    """Why a match, or the rest of a file, was left out. `line` is 0 where the whole file is meant."""

    file: str
    line: int
    match: str
    reason: str

    def __str__(self) -> str:
        line = f", line {self.line}" if self.line else ""
        return f"{self.file}{line}: {f'match {self.match}: ' if self.match else ''}{self.reason}"


@final
class Game:
    """Plays one match after another into `rows`: a row for each win or, with `turns`, for each turn.

    An event that cannot be raises `HandError`; the reader then calls `abandon`. It sets `line` as it goes.
    """

    def __init__(self, turns: bool) -> None:
        self.turns = turns
        self.table: Final = TableState()
        self.table.names = NAME_OF_KIND
        self.rows: Final = LogRows()
        self.damage: list[Damage] = []
        self.won: i64 = 0
        self.drawn: i64 = 0
        self.forfeited: i64 = 0
        self.engine = engine_for(JUDGE_RULES)
        self.file = ""
        self.line: i64 = 0
        self.name = ""
        self.has_wind = False
        self.action: i64 = _DEAL
        self.winner: i64 = NONE
        self.judged: i64 = -1

    def start(self, name: str) -> None:
        self.name = ""
        if len(name) > MOST_NAME or not name.isprintable():
            raise HandError(
                f"a match's id is printable text of up to {MOST_NAME} characters, not {name!r:.40}"
            )
        self.name, self.has_wind, self.winner, self.judged = name, False, NONE, -1
        self.table.state = OVER

    def wind(self, prevailing: i64) -> None:
        if self.has_wind:
            raise HandError("the prevailing wind is given twice")
        self.has_wind = True
        self.table.start(prevailing)

    def deal(self, player: i64, kinds: bytes) -> None:
        if not self.has_wind:
            raise HandError(f"player {player} cannot be dealt tiles now: {self._now()}")
        self.table.deal(player, kinds)
        self.action = _DEAL
        if self.turns:
            self._note_turn(NONE, NONE)

    def draw(self, player: i64, kind: i64) -> None:
        self.table.draw(player, kind)
        self.action = _DRAW

    def discard(self, player: i64, kind: i64) -> None:
        taken = self.table.tile
        self.table.discard(player, kind)
        if self.turns:
            self._note_turn(taken, kind)

    def chow(self, player: i64, middle: i64) -> None:
        if middle >= FIRST_WIND or middle % 9 == 0 or middle % 9 == 8:
            raise self.table.no_chow(middle)
        self.table.declare(player, chow_code(middle - 1))
        self.action = _CHOW

    def pung(self, player: i64, kind: i64) -> None:
        self.table.declare(player, set_code(kind, MELDED))
        self.action = _PUNG

    def melded_kong(self, player: i64, kind: i64) -> None:
        if self.table.has_just_drawn(player):
            raise self.table.refusal(player, f"claim a kong of {self.table.name(kind)}")
        self.table.declare(player, set_code(kind, MELDED_KONG))

    def concealed_kong(self, player: i64, kind: i64) -> None:
        self.table.declare(player, set_code(kind, CONCEALED_KONG))

    def added_kong(self, player: i64, kind: i64) -> None:
        if not self.table.has_just_drawn(player):
            raise self.table.refusal(player, "add to a pung")
        self.table.declare(player, set_code(kind, MELDED_KONG))

    def win(self, player: i64) -> None:
        """On the tile of the event before: one edition of the text logs names the wrong one."""
        table = self.table
        if not table.may_take(player):
            raise table.refusal(player, "win")
        scorer = self.engine.take()
        situation = table.complete(scorer.tiles, player)
        scorer.split(situation)
        complete = scorer.splitter.count > 0
        self.engine.give(scorer)
        if not complete:
            raise HandError(
                f"player {player} cannot win: {table.name(table.tile)} does not complete their hand"
            )
        table.win(player)
        self.winner = player
        if not self.turns:
            way: i64 = 1 if situation & SELF_DRAWN else 2 if situation & ROBBED else 0
            giver: i64 = NONE if situation & SELF_DRAWN else table.player
            self.rows.hand(table.sets[player], table.loose, player * ROW, table.tile)
            self.rows.add(self.line, player, table.turn[player] + 1, way, situation & 255, table.tile, giver)

    def judge(self, total: i64) -> None:
        if not self._awaits_total():
            raise HandError(f"there is no win to judge: {self._now()}")
        self.judged = total

    def exhaust(self) -> None:
        self.table.exhaust()

    def finish(self) -> None:
        if self.table.state != OVER or not self.has_wind or self._awaits_total():
            raise HandError(f"the match cannot end now: {self._now()}")
        if self.winner == NONE:
            self.drawn += 1
        else:
            self.won += 1
        self.rows.keep(self.file, self.name, self.table.prevailing, self.winner, self.judged)

    def forfeit(self) -> None:
        """An illegal move, a false win or a bot's failure ends the match with no winner."""
        self.forfeited += 1
        self.rows.keep(self.file, self.name, self.table.prevailing, NONE, 0)

    def abandon(self, reason: str) -> None:
        self.rows.undo()
        self.damage.append(Damage(self.file, self.line, self.name, reason))
        self.name = ""

    def _awaits_total(self) -> bool:
        return self.winner != NONE and self.judged < 0

    def _now(self) -> str:
        if self._awaits_total():
            return f"player {self.winner} has won, and the judge's total is due"
        return self.table.now() if self.has_wind else "the prevailing wind is not yet given"

    def _note_turn(self, taken: i64, discarded: i64) -> None:
        table = self.table
        player = table.player
        self.rows.hand(table.sets[player], table.loose, player * ROW, -1)
        self.rows.view(table.seen(player, False))
        self.rows.add(
            self.line, player, table.turn[player], self.action, table.wall(player), taken, discarded
        )
