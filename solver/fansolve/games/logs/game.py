"""Replays a match event by event, refuses what cannot have happened, and derives how it was won."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.games.logs.rows import NONE, LogRows
from fansolve.games.logs.tiles import NAME_OF_KIND
from fansolve.kernel.bits import zeros
from fansolve.kernel.engines import engine_for
from fansolve_models.errors import HandError
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG, PUNG, STATE_BITS
from fansolve_models.situation import KONG_REPLACEMENT, LAST_OF_WALL, LAST_TILE
from fansolve_models.tiles import COPIES, FIRST_WIND, KINDS

JUDGE_RULES: Final = "guobiao"
PLAYERS: Final = 4
DEALT: Final = 13
WALL: Final = 21  # each player's own, after the deal
# Our limits.
MOST_NAME: Final = 200
MOST_TOTAL: Final = 9999

# A row's `how` is a place in one of these.
WAYS: Final = ("discard", "self", "rob")
ACTIONS: Final = ("deal", "draw", "chow", "pung")
_BY_DISCARD: Final = 0
_BY_SELF: Final = 1
_BY_ROB: Final = 2
_DEAL: Final = 0
_DRAW: Final = 1
_CHOW: Final = 2
_PUNG: Final = 3

# What has just happened. `Game.player` did it, with `Game.tile`.
_STARTED: Final = 0
_DEALING: Final = 1
_DEALT: Final = 2
_DREW: Final = 3
_CLAIMED: Final = 4
_DISCARDED: Final = 5
_MADE_KONG: Final = 6
_ADDED_KONG: Final = 7
_WON: Final = 8
_OVER: Final = 9
_STATES: Final = (
    "the prevailing wind is not yet given",
    "player {next} is due to be dealt tiles",
    "player 0 is due to draw",
    "player {player} has just drawn {tile}",
    "player {player} has just claimed {tile} and is due to discard",
    "player {player} has just discarded {tile}",
    "player {player} is due to draw a kong's replacement",
    "player {player} has just added {tile} to a pung",
    "player {player} has won, and the judge's total is due",
    "the match is over",
)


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
        self.rows = LogRows()
        self.damage: list[Damage] = []
        self.won: i64 = 0
        self.drawn: i64 = 0
        self.forfeited: i64 = 0
        self.engine = engine_for(JUDGE_RULES)
        self.file = ""
        self.line: i64 = 0
        self.name = ""
        self.state: i64 = _OVER
        self.player: i64 = 0
        self.tile: i64 = 0
        self.action: i64 = _DEAL
        self.is_replacement = False
        self.prevailing: i64 = 0
        self.winner: i64 = NONE
        self.judged: i64 = 0
        self.sets: list[list[int]] = [[] for _ in range(PLAYERS)]  # group codes, in order
        # By player, then kind.
        self.loose: vec[i64] = zeros(PLAYERS * KINDS)
        self.melded: vec[i64] = zeros(PLAYERS * KINDS)
        # By kind.
        self.out_of_wall: vec[i64] = zeros(KINDS)
        self.face_up: vec[i64] = zeros(KINDS)
        self.seen: vec[i64] = zeros(KINDS)
        # By player.
        self.wall: vec[i64] = zeros(PLAYERS)
        self.turn: vec[i64] = zeros(PLAYERS)

    def start(self, name: str) -> None:
        self.name = ""
        if len(name) > MOST_NAME or not name.isprintable():
            raise HandError(
                f"a match's id is printable text of up to {MOST_NAME} characters, not {name!r:.40}"
            )
        self.name, self.state, self.player, self.winner, self.judged = name, _STARTED, PLAYERS - 1, NONE, 0
        for counts in (self.loose, self.melded, self.out_of_wall, self.face_up, self.turn):
            for at in range(len(counts)):
                counts[at] = 0
        for player in range(i64(PLAYERS)):
            self.wall[player] = WALL
            self.sets[player].clear()

    def wind(self, prevailing: i64) -> None:
        if self.state != _STARTED:
            raise HandError("the prevailing wind is given twice")
        self.prevailing, self.state = prevailing, _DEALING

    def deal(self, player: i64, kinds: bytes) -> None:
        if self.state != _DEALING or player != _after(self.player):
            raise self._refusal(player, "be dealt tiles")
        if len(kinds) != DEALT:
            raise HandError(f"player {player} is dealt {len(kinds)} tiles, not {DEALT}")
        for at in range(i64(DEALT)):
            self._receive(player, kinds[at])
        self.player, self.action = player, _DEAL
        self.state = _DEALT if player == PLAYERS - 1 else _DEALING
        if self.turns:
            self._note_turn(NONE, NONE)

    def draw(self, player: i64, kind: i64) -> None:
        after_kong = self.state == _MADE_KONG or self.state == _ADDED_KONG
        in_turn = (self.state == _DEALT or self.state == _DISCARDED) and player == _after(self.player)
        if not (in_turn or (after_kong and player == self.player)):
            raise self._refusal(player, "draw")
        if self.wall[player] == 0:
            raise HandError(f"player {player} cannot draw: their wall of {WALL} tiles is empty")
        self.wall[player] -= 1
        self._receive(player, kind)
        self.is_replacement, self.action = after_kong, _DRAW
        self._did(_DREW, player, kind)

    def discard(self, player: i64, kind: i64) -> None:
        if (self.state != _DREW and self.state != _CLAIMED) or player != self.player:
            raise self._refusal(player, "discard")
        self._give_up(player, kind, 1)
        self.face_up[kind] += 1
        self.turn[player] += 1
        if self.turns:
            self._note_turn(self.tile, kind)
        self._did(_DISCARDED, player, kind)

    def chow(self, player: i64, middle: i64) -> None:
        if self.state != _DISCARDED or player != _after(self.player):
            raise self._refusal(player, "claim a chow")
        rank = middle % 9
        if middle >= FIRST_WIND or rank == 0 or rank == 8 or not -1 <= self.tile - middle <= 1:
            raise HandError(f"no chow around {_name(middle)} holds the discard {_name(self.tile)}")
        self._claim(player)
        for kind in range(middle - 1, middle + 2):
            self._meld(player, kind, 1)
        self._declare(player, middle // 9 * 7 + rank - 1, MELDED)
        self.action = _CHOW

    def pung(self, player: i64, kind: i64) -> None:
        self._claim_alike(player, kind, 3, MELDED)
        self.action = _PUNG

    def melded_kong(self, player: i64, kind: i64) -> None:
        self._claim_alike(player, kind, COPIES, MELDED_KONG)
        self.state = _MADE_KONG

    def concealed_kong(self, player: i64, kind: i64) -> None:
        if not self.has_just_drawn(player):
            raise self._refusal(player, "declare a concealed kong")
        self._give_up(player, kind, COPIES)
        self._declare(player, PUNG + kind, CONCEALED_KONG)
        self._did(_MADE_KONG, player, kind)

    def added_kong(self, player: i64, kind: i64) -> None:
        if not self.has_just_drawn(player):
            raise self._refusal(player, "add to a pung")
        pung = (PUNG + kind) << STATE_BITS | MELDED
        if pung not in self.sets[player]:
            raise HandError(f"player {player} has melded no pung of {_name(kind)} to add to")
        self._meld(player, kind, 1)
        self.sets[player].remove(pung)
        self._declare(player, PUNG + kind, MELDED_KONG)
        self._did(_ADDED_KONG, player, kind)

    def has_just_drawn(self, player: i64) -> bool:
        return self.state == _DREW and player == self.player

    def win(self, player: i64) -> None:
        """On the tile of the event before: one edition of the text logs names the wrong one."""
        kind, giver = self.tile, self.player
        way: i64 = _BY_SELF
        if self.has_just_drawn(player):
            self.loose[player * KINDS + kind] -= 1
        elif (self.state == _DISCARDED or self.state == _ADDED_KONG) and player != giver:
            way = _BY_DISCARD if self.state == _DISCARDED else _BY_ROB
            self.face_up[kind] -= 1
        else:
            raise self._refusal(player, "win")
        if not self._is_complete(player, kind):
            raise HandError(f"player {player} cannot win: {_name(kind)} does not complete their hand")
        if not self.turns:
            flags: i64 = LAST_TILE if self.face_up[kind] == COPIES - 1 else 0
            if way != _BY_ROB and self.wall[_after(giver)] == 0:
                flags |= LAST_OF_WALL
            if way == _BY_SELF and self.is_replacement:
                flags |= KONG_REPLACEMENT
            self.rows.hand(self.sets[player], self.loose, player * KINDS, kind)
            self.rows.add(
                self.line, player, self.turn[player] + 1, way, flags, kind, NONE if way == _BY_SELF else giver
            )
        self.winner = player
        self._did(_WON, player, kind)

    def judge(self, total: i64) -> None:
        if self.state != _WON:
            raise HandError(f"there is no win to judge: {self._now()}")
        self.judged, self.state = total, _OVER

    def exhaust(self) -> None:
        if self.state != _DISCARDED and self.state != _MADE_KONG and self.state != _ADDED_KONG:
            raise HandError(f"the match cannot be drawn now: {self._now()}")
        self.state = _OVER

    def finish(self) -> None:
        if self.state != _OVER:
            raise HandError(f"the match cannot end now: {self._now()}")
        if self.winner == NONE:
            self.drawn += 1
        else:
            self.won += 1
        self.rows.keep(self.file, self.name, self.prevailing, self.winner, self.judged)

    def forfeit(self) -> None:
        """An illegal move, a false win or a bot's failure ends the match with no winner."""
        self.forfeited += 1
        self.rows.keep(self.file, self.name, self.prevailing, NONE, 0)

    def abandon(self, reason: str) -> None:
        self.rows.undo()
        self.damage.append(Damage(self.file, self.line, self.name, reason))
        self.name = ""

    def _did(self, state: i64, player: i64, kind: i64) -> None:
        self.state = state
        self.player = player
        self.tile = kind

    def _receive(self, player: i64, kind: i64) -> None:
        if self.out_of_wall[kind] == COPIES:
            raise HandError(f"player {player} gets a fifth {_name(kind)}")
        self.out_of_wall[kind] += 1
        self.loose[player * KINDS + kind] += 1

    def _give_up(self, player: i64, kind: i64, copies: i64) -> None:
        at = player * KINDS + kind
        if self.loose[at] < copies:
            raise HandError(f"player {player} holds {'too few' if copies > 1 else 'no'} {_name(kind)}")
        self.loose[at] -= copies

    def _claim(self, player: i64) -> None:
        self.face_up[self.tile] -= 1
        self.loose[player * KINDS + self.tile] += 1
        self._did(_CLAIMED, player, self.tile)

    def _claim_alike(self, player: i64, kind: i64, copies: i64, state: i64) -> None:
        if self.state != _DISCARDED or player == self.player or kind != self.tile:
            raise self._refusal(player, f"claim a {'pung' if copies == 3 else 'kong'} of {_name(kind)}")
        self._claim(player)
        self._meld(player, kind, copies)
        self._declare(player, PUNG + kind, state)

    def _meld(self, player: i64, kind: i64, copies: i64) -> None:
        self._give_up(player, kind, copies)
        self.melded[player * KINDS + kind] += copies
        self.face_up[kind] += copies

    def _declare(self, player: i64, figure: i64, state: i64) -> None:
        self.sets[player].append(figure << STATE_BITS | state)
        self.sets[player].sort()

    def _is_complete(self, player: i64, winning: i64) -> bool:
        scorer = self.engine.take()
        tiles = scorer.tiles
        tiles.clear()
        for kind in range(i64(KINDS)):
            if copies := self.loose[player * KINDS + kind]:
                tiles.add(kind, copies)
        for code in self.sets[player]:
            tiles.declare(code)
        tiles.add(winning, 1)
        tiles.winning = winning
        scorer.split(0)
        complete = scorer.splitter.count > 0
        self.engine.give(scorer)
        return complete

    def _note_turn(self, taken: i64, discarded: i64) -> None:
        player = self.player
        for kind in range(i64(KINDS)):
            self.seen[kind] = self.face_up[kind] - self.melded[player * KINDS + kind]
        self.rows.hand(self.sets[player], self.loose, player * KINDS, -1)
        self.rows.view(self.seen)
        self.rows.add(self.line, player, self.turn[player], self.action, self.wall[player], taken, discarded)

    def _now(self) -> str:
        return _STATES[self.state].format(player=self.player, next=_after(self.player), tile=_name(self.tile))

    def _refusal(self, player: i64, what: str) -> HandError:
        return HandError(f"player {player} cannot {what} now: {self._now()}")


def _after(player: i64) -> i64:
    return (player + 1) & 3


def _name(kind: i64) -> str:
    return NAME_OF_KIND[kind]
