"""A row for each choice that a player has. It is written as the choice arises, and the answer added later."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.games.logs.rows import NONE, LogRows
from fansolve.games.positions import legal_win
from fansolve.games.table import PLAYERS, ROW, TableState, after, chow_code, set_code
from fansolve.kernel.bits import zeros
from fansolve.kernel.engines import Engine
from fansolve_models.groups import MELDED, MELDED_KONG

# A row's `action` is a place in this.
ACTIONS: Final = ("deal", "draw", "chow", "pung", "kong", "discard", "win", "pass")
DEAL: Final = 0
DRAW: Final = 1
CHOW: Final = 2
PUNG: Final = 3
KONG: Final = 4
DISCARD: Final = 5
WIN: Final = 6
PASS: Final = 7


@final
class Decisions:
    """A row whose answer the log does not tell keeps the action `NONE`, and is dropped from the table."""

    def __init__(self, table: TableState, rows: LogRows, engine: Engine) -> None:
        self.table = table
        self.rows = rows
        self.engine = engine
        self.logs_passes = False
        self.barred: i64 = 0  # a bit for each player whose false win leaves them nothing to play for
        # Places of rows, or 0: the one of the player whose turn it is, and each player's on the last offer.
        self.own: i64 = 0
        self.offers: vec[i64] = zeros(PLAYERS)
        self.is_open = False
        self.offered: i64 = 0
        self.melds: list[list[int]] = [[] for _ in range(PLAYERS)]
        self.may_win: i64 = 0  # a bit for each player

    def start(self, logs_passes: bool) -> None:
        self.logs_passes, self.is_open = logs_passes, False
        self.barred = self.own = 0
        for player in range(i64(PLAYERS)):
            self.offers[player] = 0

    def bar(self, player: i64) -> None:
        self.barred |= 1 << player
        self.offers[player] = 0
        if self.table.player == player:
            self.own = 0

    def follow(self, line: i64, player: i64, action: i64, meld: i64) -> None:
        """Takes what has just been done as the answer to the open rows, and writes the next ones."""
        table = self.table
        if self.own and action != DRAW:
            self.rows.play(self.own, action, table.tile if action == DISCARD else i64(NONE), meld, False)
        if self.is_open:
            self._close(player, action, meld)
        self.own = 0
        if table.is_to_discard(player):
            if self._plays(player):
                self.own = self._write(line, player, False)
        elif table.is_offering():
            self._offer(line)

    def called(self, player: i64, action: i64, middle: i64) -> None:
        """`middle` is a chow's middle tile, or negative where the log does not say."""
        if not self.offers[player]:
            return
        meld: i64 = 0
        if action == CHOW:
            chows = [code for code in self.melds[player] if code < set_code(0, 0)]
            meld = chow_code(middle - 1) if middle > 0 else chows[0] if len(chows) == 1 else -1
        elif action in (PUNG, KONG):
            meld = set_code(self.offered, MELDED if action == PUNG else MELDED_KONG)
        known = meld in self.melds[player] if meld else action == PASS or self.may_win >> player & 1 != 0
        self.rows.play(
            self.offers[player], action if known else i64(NONE), NONE, max(meld, 0), action != PASS
        )

    def _close(self, taker: i64, action: i64, meld: i64) -> None:
        self.is_open = False
        for player in range(i64(PLAYERS)):
            place = self.offers[player]
            if place and player == taker and action != DRAW:
                self.rows.play(place, action, NONE, meld, False)
            # A log that has passes may have none for a player who was given no time to answer.
            elif place and (action == DRAW or not (self.logs_passes or self.rows.is_played(place))):
                self.rows.play(place, PASS, NONE, 0, False)

    def _offer(self, line: i64) -> None:
        table = self.table
        self.is_open, self.offered, self.may_win = True, table.tile, 0
        for step in range(i64(PLAYERS)):
            player = after(table.player + step)
            self.offers[player] = 0
            if player != table.player and self._plays(player):
                melds = self.melds[player] = table.melds(player)
                wins = legal_win(table, self.engine, player) is not None
                if wins:
                    self.may_win |= 1 << player
                if melds or wins:
                    self.offers[player] = self._write(line, player, True)

    def _plays(self, player: i64) -> bool:
        return not (self.barred >> player & 1 or self.table.holds_flower(player))

    def _write(self, line: i64, player: i64, on_offer: bool) -> i64:
        table, rows = self.table, self.rows
        last: i64 = -1
        if table.has_just_drawn(player):
            last = table.tile
        rows.hand(table.sets[player], table.loose, player * ROW, last)
        rows.view(table.seen(player, on_offer))
        tile, giver = (table.tile, table.player) if on_offer else (i64(NONE), i64(NONE))
        situation = table.situation(player)
        return rows.add(line, situation, player, table.turn[player] + 1, tile, giver, table.draws(player))
