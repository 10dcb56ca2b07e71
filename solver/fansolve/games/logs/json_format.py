"""Reads Botzone's JSON format. The judge's `display` objects are all that a replay needs."""

import re
from itertools import islice
from typing import Any

import msgspec

from fansolve.games.logs.game import MOST_TOTAL, Game
from fansolve.games.logs.tiles import KIND_OF_NAME, not_a_tile
from fansolve.games.table import PLAYERS
from fansolve_models.errors import HandError


class _Display(msgspec.Struct, gc=False, rename={"middle": "tileCHI", "total": "fanCnt", "wind": "quan"}):
    """Any value is taken here and checked in the replay, where its line can be told."""

    action: Any = None
    player: Any = None
    tile: Any = None
    middle: Any = None
    hand: Any = None
    wind: Any = None
    total: Any = None


class _Output(msgspec.Struct, gc=False):
    command: Any = None
    display: _Display | None = None


class _Entry(msgspec.Struct, gc=False, rename={"name": "_id"}):
    """An entry of the judge's or of the bots', or a whole match with its entries under `logs`."""

    output: _Output | None = None
    logs: "list[_Entry] | None" = None
    name: Any = None


_DECODER = msgspec.json.Decoder(_Entry | list[_Entry | list[_Entry]])
# Within a string the quote would be escaped, so this finds only keys.
_DISPLAY = re.compile(rb'display"\s*:\s*\{')
_FOULS = ("WA", "WH")


def read_json(game: Game, text: bytes, name: str, first_line: int = 1) -> None:
    """Replays one JSON value: a match, or a list of them. One with no `_id` is called `name`."""
    game.name, game.line = "", first_line
    try:
        matches = _matches(_DECODER.decode(text), name)
    except (msgspec.MsgspecError, RecursionError) as error:
        game.line += text.count(b"\n", 0, _fault_offset(text, error))
        hint = "; a file with a match on each line is named .jsonl" * ("trailing characters" in str(error))
        game.abandon(f"this is not one whole Botzone JSON log: {error}{hint}")
        return
    lines = _Lines(text, first_line)
    for match, entries in matches:
        outputs = [entry.output for entry in entries if entry.output and entry.output.display]
        lines_of_match = lines.take(len(outputs))
        try:
            game.start(match)
            _replay(game, outputs, lines_of_match)
        except HandError as error:
            game.abandon(str(error))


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


def _matches(value: Any, name: str) -> list[tuple[str, list[_Entry]]]:
    if isinstance(value, _Entry):
        return [(str(value.name or name), value.logs or [])]
    if not any(isinstance(each, list) or each.logs is not None for each in value):
        return [(name, value)]
    return [
        (f"{name}-{at}", each) if isinstance(each, list) else _matches(each, f"{name}-{at}")[0]
        for at, each in enumerate(value, 1)
    ]


def _replay(game: Game, outputs: list[Any], lines: list[int]) -> None:
    if not outputs:
        raise HandError("this is not a Botzone JSON log: no entry has an output with a display")
    for output, game.line in zip(outputs, lines, strict=True):
        shown = output.display
        if shown.action in ("HU", "HUANG"):
            _conclude(game, shown)
            end = game.finish
        elif shown.action in _FOULS or (output.command == "finish" and shown.total is None):
            end = game.forfeit
        else:
            _play(game, shown)
            continue
        if output is not outputs[-1]:
            raise HandError("the match ends here, but more events follow")
        return end()
    raise HandError("the log ends before the match does")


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
            game.wind(_number(shown.wind, PLAYERS - 1, "quan"))
        case "DEAL":
            _deal(game, shown.hand)
        case _:
            raise HandError(f"{shown.action!r:.40} is not an action of a match without flowers")


def _deal(game: Game, hands: Any) -> None:
    if not isinstance(hands, list) or len(hands) != PLAYERS or not all(type(h) is list for h in hands):
        raise HandError("a deal's hand is four lists of tiles")
    for player, names in enumerate(hands):
        game.deal(player, bytes(map(_kind, names)))


def _conclude(game: Game, shown: _Display) -> None:
    if shown.action == "HUANG":
        game.exhaust()
    else:
        game.win(_player(shown))
        game.judge(_number(shown.total, MOST_TOTAL, "fanCnt"))


def _player(shown: _Display) -> int:
    return _number(shown.player, PLAYERS - 1, "player")


def _number(value: object, most: int, key: str) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise HandError(f"{key} is a number from 0 to {most}, not {value!r:.40}")
    return value


def _kind(name: Any) -> int:
    try:
        return KIND_OF_NAME[name]
    except (KeyError, TypeError):
        raise HandError(not_a_tile(name)) from None
