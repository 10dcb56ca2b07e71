"""Plays the matches of a log on a table, each once, and notes the rows that are asked for."""

from typing import Final, NamedTuple, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from fansolve.games.logs.decisions import CHOW, DEAL, DISCARD, DRAW, KONG, PUNG, WIN, Decisions
from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.logs.rows import NONE, LogRows, Roster, Verdict
from fansolve.games.table import NO_KONG, OVER, ROW, TableState, chow_code, set_code
from fansolve.kernel.bits import ZERO
from fansolve.kernel.engines import engine_for
from fansolve_models.errors import HandError
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG
from fansolve_models.language import _
from fansolve_models.phrases import clauses, colon
from fansolve_models.situation import SELF_DRAWN
from fansolve_models.tiles import FIRST_WIND

# Our limits.
MOST_NAME: Final = 200
MOST_TOTAL: Final = 9999
MOST_SCORE: Final = 4 * MOST_TOTAL

# What there is a row for.
WINS: Final = "wins"
TURNS: Final = "turns"
DECISIONS: Final = "decisions"


class Damage(NamedTuple):
    """What is wrong with a match or a file. `line` is 0 where the whole file is meant."""

    file: str
    line: int
    match: str
    reason: str

    def __str__(self) -> str:
        place = clauses(self.file, _("line {number}").format(number=self.line) if self.line else "")
        match = _("match {name}").format(name=self.match)
        return colon(place, colon(match, self.reason) if self.match else self.reason)


@final
class Game:
    """Plays one match after another into `rows`. `rules` say which wins a decision has among its choices.

    An event that cannot be raises `HandError`; the reader then calls `abandon`. It sets `line` as it goes.
    """

    def __init__(self, each: str, rules: object = JUDGE_RULES) -> None:
        self.each = each
        self.turns = each == TURNS
        self.table: Final = TableState()
        self.rows: Final = LogRows()
        self.decisions = Decisions(self.table, self.rows, engine_for(rules)) if each == DECISIONS else None
        self.engine = engine_for(JUDGE_RULES)
        self.damage: list[Damage] = []
        self.false_wins: list[Damage] = []
        self.won: i64 = 0
        self.drawn: i64 = 0
        self.forfeited: i64 = 0
        self.repeats: i64 = 0
        self.met: Final[set[int]] = set()  # the hash of each match's `content`
        self.file = ""
        self.in_log = False  # whether the file has shown itself to be one
        self.line: i64 = 0
        # Of the match in hand.
        self.name = ""
        self.roster: Roster | None = None
        self.verdict: Final = Verdict()
        self.content: Final = BytesWriter()
        self.has_wind = False
        self.action: i64 = DEAL  # by which the last tile was gained

    def start(self, name: str, roster: Roster | None = None) -> None:
        self.name = ""
        if len(name) > MOST_NAME or not name.isprintable():
            raise HandError(
                _("a match's id is printable text of up to {most} characters, not {name!r:.40}").format(
                    most=MOST_NAME, name=name
                )
            )
        self.name, self.roster, self.has_wind = name, roster, False
        verdict = self.verdict
        verdict.winner, verdict.total, verdict.fans, verdict.has_scores = NONE, -1, b"", False
        self.content.truncate(0)
        self.table.start(0)
        self.table.state = OVER

    def wind(self, prevailing: i64, shared_wall: i64 = 0, logs_passes: bool = False) -> None:
        if self.has_wind:
            raise HandError(_("the prevailing wind is given twice"))
        self.has_wind = True
        self.table.start(prevailing, shared_wall)
        if self.decisions is not None:
            self.decisions.start(logs_passes)

    def deal(self, player: i64, kinds: bytes, flowers: i64 = 0) -> None:
        if not self.has_wind:
            refusal = _("player {player} cannot be dealt tiles now").format(player=player)
            raise HandError(colon(refusal, self._now()))
        self.table.deal(player, kinds, flowers)
        self.action = DEAL
        if self.turns:
            self._note_turn(NONE, NONE)

    def draw(self, player: i64, kind: i64) -> None:
        self.table.draw(player, kind)
        self._did(player, DRAW, ZERO)

    def replace_flower(self, player: i64, kind: i64) -> None:
        self.table.replace_flower(player, kind)
        self._did(player, DRAW, ZERO)

    def discard(self, player: i64, kind: i64) -> None:
        taken = self.table.tile
        self.table.discard(player, kind)
        if self.turns:
            self._note_turn(taken, kind)
        self._did(player, DISCARD, ZERO)

    def chow(self, player: i64, middle: i64) -> None:
        if middle >= FIRST_WIND or middle % 9 == 0 or middle % 9 == 8:
            raise self.table.no_chow(middle)
        self._declare(player, CHOW, chow_code(middle - 1))

    def pung(self, player: i64, kind: i64) -> None:
        self._declare(player, PUNG, set_code(kind, MELDED))

    def melded_kong(self, player: i64, kind: i64) -> None:
        if self.table.has_just_drawn(player):
            raise self.table.refusal(player, _(NO_KONG), kind)
        self._declare(player, KONG, set_code(kind, MELDED_KONG))

    def concealed_kong(self, player: i64, kind: i64) -> None:
        self._declare(player, KONG, set_code(kind, CONCEALED_KONG))

    def added_kong(self, player: i64, kind: i64) -> None:
        if not self.table.has_just_drawn(player):
            raise self.table.refusal(player, _("player {player} cannot add to a pung now"))
        self._declare(player, KONG, set_code(kind, MELDED_KONG))

    def called(self, player: i64, action: i64, middle: i64 = -1) -> None:
        """A player's answer to the tile last offered, whether or not they got it."""
        if self.decisions is not None:
            self.decisions.called(player, action, middle)

    def win(self, player: i64) -> None:
        """On the tile of the event before: one edition of the text logs names the wrong one."""
        table = self.table
        if not table.may_take(player):
            raise table.refusal(player, _("player {player} cannot win now"))
        scorer = self.engine.take()
        situation = table.complete(scorer.tiles, player)
        complete = scorer.shapes_fitted(situation)
        self.engine.give(scorer)
        if not complete:
            raise HandError(
                _("player {player} cannot win: {tile} does not complete their hand").format(
                    player=player, tile=table.name(table.tile)
                )
            )
        table.win(player)
        self.verdict.winner = player
        self._did(player, WIN, ZERO)
        if self.each == WINS:
            giver: i64 = NONE if situation & SELF_DRAWN else table.player
            self.rows.hand(table.sets[player], table.loose, player * ROW, table.tile)
            self.rows.add(self.line, situation, player, table.turn[player] + 1, table.tile, giver, 0)

    def judge(self, total: i64, fans: bytes) -> None:
        if not self._awaits_total():
            raise HandError(_("there is no win to judge: {state}").format(state=self._now()))
        self.verdict.total, self.verdict.fans = total, fans

    def exhaust(self) -> None:
        self.table.exhaust()
        self._did(self.table.player, DRAW, ZERO)

    def finish(self) -> bool:
        """Whether the match is new, and so kept."""
        if self.table.state != OVER or not self.has_wind or self._awaits_total():
            raise HandError(_("the match cannot end now: {state}").format(state=self._now()))
        if not self._keep():
            return False
        if self.verdict.winner == NONE:
            self.drawn += 1
        else:
            self.won += 1
        return True

    def forfeit(self, mark: str) -> None:
        """A foul or a bot's failure ends the match. `mark` tells apart those that end before any play."""
        self.content.write(mark.encode())
        self.verdict.winner = NONE
        if self._keep():
            self.forfeited += 1

    def abandon(self, reason: str) -> None:
        self.rows.undo()
        self.damage.append(Damage(self.file, self.line, self.name, reason))
        self.name = ""

    def _declare(self, player: i64, action: i64, code: i64) -> None:
        self.table.declare(player, code)
        self.content.append(u8(code & 255))
        self._did(player, action, code)

    def _did(self, player: i64, action: i64, meld: i64) -> None:
        self.content.append(u8(self.table.tile | player << 6))
        self.action = action
        if self.decisions is not None:
            self.decisions.follow(self.line, player, action, meld)

    def _keep(self) -> bool:
        # The events and the tiles left at the end decide the deal, in whatever order a log lists it.
        table, content = self.table, self.content
        content.append(u8(table.prevailing))
        for copies in table.loose:
            content.append(u8(copies))
        known = len(self.met)
        self.met.add(hash(content.getvalue()))
        if len(self.met) == known:
            self.repeats += 1
            self.rows.undo()
            return False
        self.rows.keep(self.file, self.name, table.prevailing, self.verdict, self.roster)
        return True

    def _awaits_total(self) -> bool:
        return self.verdict.winner != NONE and self.verdict.total < 0

    def _now(self) -> str:
        if self._awaits_total():
            return _("player {player} has won, and the judge's total is due").format(
                player=self.verdict.winner
            )
        return self.table.now() if self.has_wind else _("the prevailing wind is not yet given")

    def _note_turn(self, taken: i64, discarded: i64) -> None:
        table, rows = self.table, self.rows
        player = table.player
        if not table.holds_flower(player):
            rows.hand(table.sets[player], table.loose, player * ROW, -1)
            rows.view(table.seen(player, False))
            place = rows.add(self.line, 0, player, table.turn[player], taken, NONE, table.wall(player))
            rows.play(place, self.action, discarded, 0, False)
