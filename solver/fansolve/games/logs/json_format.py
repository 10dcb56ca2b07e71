"""Reads Botzone's JSON format. The judge's `display` objects are all that a replay needs."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from fansolve.games.logs.decisions import CHOW, KONG, PUNG, WIN
from fansolve.games.logs.fans import keys_of
from fansolve.games.logs.game import MOST_TOTAL, Game
from fansolve.games.logs.rows import Roster
from fansolve.games.logs.tiles import KIND_OF_NAME, NAME_OF_KIND, not_a_tile
from fansolve.games.logs.values import name_in, number_in, set_scores
from fansolve.games.table import ALL_DEALT, DEALING, PLAYERS
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import semicolons


class _Display(msgspec.Struct, gc=False, rename={"middle": "tileCHI", "total": "fanCnt", "wind": "quan"}):
    """Any value is taken here and checked in the replay, where its line can be told."""

    action: Any = None
    player: Any = None
    tile: Any = None
    middle: Any = None
    hand: Any = None
    wind: Any = None
    total: Any = None
    fan: Any = None
    score: Any = None
    srand: Any = None


class _Output(msgspec.Struct, gc=False):
    command: Any = None
    display: _Display | None = None
    content: msgspec.Raw = msgspec.Raw(b"null")


class _Entry(msgspec.Struct, gc=False, rename={"name": "_id"}):
    """An entry of the judge's or of the bots', or a whole match with its entries under `logs` or `log`."""

    output: _Output | None = None
    logs: "list[_Entry] | None" = None
    log: "list[_Entry] | None" = None
    name: Any = None
    players: Any = None


class _Answer(msgspec.Struct, gc=False):
    response: Any = None


class _Answered(
    _Entry, gc=False, rename={"name": "_id", "east": "0", "south": "1", "west": "2", "north": "3"}
):
    """With the bots' answers, which take as long again to read and which only decisions need."""

    logs: "list[_Answered] | None" = None  # type: ignore[assignment]
    log: "list[_Answered] | None" = None  # type: ignore[assignment]
    east: _Answer | None = None
    south: _Answer | None = None
    west: _Answer | None = None
    north: _Answer | None = None


class _Match(NamedTuple):
    name: str
    entries: list[_Entry]
    players: Any = None


_PLAIN = msgspec.json.Decoder(_Entry | list[_Entry | list[_Entry]])
_WITH_ANSWERS = msgspec.json.Decoder(_Answered | list[_Answered | list[_Answered]])
# Within a string the quote would be escaped, so this finds only keys.
_DISPLAY = re.compile(rb'display"\s*:\s*\{')
_MOVES = re.compile(rb'"(display|script|step|w)"\s*:')  # of a log or a record
_FOULS = ("WA", "WH")
_CLAIMS = {"CHI": CHOW, "PENG": PUNG, "GANG": KONG, "HU": WIN}


def read_json(game: Game, text: bytes, name: str) -> bool:
    """Replays a match, or a list of them, from `game.line` on. One with no `_id` is called `name`.

    False if the text is sound JSON, but no log of Botzone's.
    """
    try:
        matches = _matches((_WITH_ANSWERS if game.decisions else _PLAIN).decode(text), name)
    except (msgspec.MsgspecError, RecursionError) as error:
        has_lines = "trailing characters" in str(error)
        if (has_lines and not _MOVES.search(text)) or (
            isinstance(error, msgspec.ValidationError) and not _DISPLAY.search(text)
        ):
            return False
        game.line += text.count(b"\n", 0, _fault_offset(text, error))
        hint = _("a file with a match on each line is named .jsonl") * has_lines
        game.abandon(semicolons(_("this is not one whole JSON log: {error}").format(error=error), hint))
        return True
    if not any(entry.output for match in matches for entry in match.entries):
        return False
    lines = _Lines(text, game.line)
    game.table.names = NAME_OF_KIND
    for match in matches:
        judged = [at for at, entry in enumerate(match.entries) if entry.output and entry.output.display]
        lines_of_match = lines.take(len(judged))
        try:
            game.start(match.name, _roster(match.players))
            _replay(game, match.entries, judged, lines_of_match)
        except HandError as error:
            game.abandon(str(error))
    return True


class _Lines:
    """The line of each `display` in turn."""

    def __init__(self, text: bytes, first: int) -> None:
        self._text, self._line, self._at = text, first, 0
        self._found = _DISPLAY.finditer(text) if text.find(b"\n", 0, -1) >= 0 else iter(())

    def take(self, count: int) -> list[int]:
        lines = []
        for found in islice(self._found, count):
            self._line += self._text.count(b"\n", self._at, at := found.start())
            self._at = at
            lines.append(self._line)
        return lines + [self._line] * (count - len(lines))


def _fault_offset(text: bytes, error: Exception) -> int:
    if place := re.search(r"\(byte (\d+)\)", str(error)):
        return int(place[1])
    return len(text.rstrip()) if "truncated" in str(error) else 0


def _matches(value: Any, name: str) -> list[_Match]:
    if isinstance(value, _Entry):
        return [_Match(str(value.name or name), value.logs or value.log or [], value.players)]
    if not any(isinstance(each, list) or each.logs is not None or each.log is not None for each in value):
        return [_Match(name, value)]
    return [
        _Match(f"{name}-{at}", each) if isinstance(each, list) else _matches(each, f"{name}-{at}")[0]
        for at, each in enumerate(value, 1)
    ]


def _roster(players: Any) -> Roster | None:
    """A player is a name, or an object with a name or else a bot's or a user's id."""
    if not isinstance(players, list) or len(players) != PLAYERS:
        return None
    names = [p.get("name") or p.get("bot") or p.get("user") if isinstance(p, dict) else p for p in players]
    return Roster(tuple(map(name_in, names)))


def _replay(game: Game, entries: list[Any], judged: list[int], lines: list[int]) -> None:
    if not judged:
        raise HandError(_("this is not a Botzone JSON log: no entry has an output with a display"))
    for at, game.line in zip(judged, lines, strict=True):
        output = entries[at].output
        shown = output.display
        if game.decisions and game.table.is_offering():
            _note_claims(game, entries[at - 1])
        is_played_out = shown.action in ("HU", "HUANG")
        if not (
            is_played_out or shown.action in _FOULS or (output.command == "finish" and shown.total is None)
        ):
            _play(game, shown)
            continue
        if at != judged[-1]:
            raise HandError(_("the match ends here, but more events follow"))
        set_scores(game, _scores(output))
        if is_played_out:
            _conclude(game, shown)
        else:
            unplayed = game.table.state in (DEALING, ALL_DEALT)
            game.forfeit(f"{shown.player!r} {unplayed and entries[judged[0]].output.display.srand!r}")
        return
    raise HandError(_("the log ends before the match does"))


def _note_claims(game: Game, entry: _Answered) -> None:
    for player, answer in enumerate((entry.east, entry.south, entry.west, entry.north)):
        verb, middle, *_rest = [*str(answer and answer.response).upper().split(), "", ""]
        if verb in _CLAIMS:
            game.called(player, _CLAIMS[verb], KIND_OF_NAME.get(middle, -1))


def _scores(output: Any) -> object:
    if output.display.score is None:
        with suppress(msgspec.MsgspecError):
            by_seat = msgspec.json.decode(output.content, type=dict[int, int])
            return [by_seat.get(player) for player in range(PLAYERS)]
    return output.display.score or [0] * PLAYERS * (output.display.action == "HUANG")


def _play(game: Game, shown: _Display) -> None:
    match shown.action:
        case "DRAW":
            game.draw(_player(shown), _kind(shown.tile))
        case "PLAY":
            game.discard(_player(shown), _kind(shown.tile))
        case "CHI":
            game.chow(_player(shown), _kind(shown.middle))
            game.discard(shown.player, _kind(shown.tile))
        case "PENG":
            game.pung(_player(shown), game.table.tile)
            game.discard(shown.player, _kind(shown.tile))
        case "GANG":
            declare = game.concealed_kong if game.table.has_just_drawn(_player(shown)) else game.melded_kong
            declare(shown.player, _kind(shown.tile))
        case "BUGANG":
            game.added_kong(_player(shown), _kind(shown.tile))
        case "INIT":
            game.wind(number_in(shown.wind, PLAYERS - 1, "quan"))
        case "DEAL":
            _deal(game, shown.hand)
        case _:
            raise HandError(
                _("{action!r:.40} is not an action of a match without flowers").format(action=shown.action)
            )


def _deal(game: Game, hands: Any) -> None:
    if not isinstance(hands, list) or len(hands) != PLAYERS or not all(type(h) is list for h in hands):
        raise HandError(_("a deal's hand is four lists of tiles"))
    for player, names in enumerate(hands):
        game.deal(player, bytes(map(_kind, names)))


def _conclude(game: Game, shown: _Display) -> None:
    if shown.action == "HUANG":
        game.exhaust()
    else:
        game.win(_player(shown))
        fans = shown.fan if isinstance(shown.fan, list) else []
        named = [(fan.get("name"), fan.get("cnt")) if isinstance(fan, dict) else (None, 0) for fan in fans]
        game.judge(number_in(shown.total, MOST_TOTAL, "fanCnt"), keys_of(named))
    game.finish()


def _player(shown: _Display) -> int:
    return number_in(shown.player, PLAYERS - 1, "player")


def _kind(name: Any) -> int:
    try:
        return KIND_OF_NAME[name]
    except (KeyError, TypeError):
        raise HandError(not_a_tile(name)) from None
