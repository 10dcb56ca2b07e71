"""Replays a deal of tziakcha.net: 144 tiles in one wall, and seat 0 always East.

Only names are taken from a record's players, never their ratings or addresses.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from fansolve.games.logs.decisions import CHOW, KONG, PASS, PUNG, WIN
from fansolve.games.logs.fans import JUDGE_RULES, keys_of
from fansolve.games.logs.game import MOST_TOTAL, Damage, Game
from fansolve.games.logs.record_files import RecordedDeal
from fansolve.games.logs.rows import Roster
from fansolve.games.logs.values import name_in, number_in, set_scores
from fansolve.games.table import DEALT, FLOWER, PLAYERS, ROW
from fansolve.rules.catalogue import fans
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import colon, remarked, seat_name, semicolons
from fansolve_models.tiles import KINDS, NAMES, WIND_LETTERS

_TILES = 144
_Natural = Annotated[int, Meta(ge=0, le=0xFFFF)]
_FOUR = Meta(min_length=PLAYERS, max_length=PLAYERS)

# An action's type.
_START, _FLOWER, _DISCARD, _CHOW, _PUNG, _KONG, _WIN, _DRAW, _PASS, _DECLINE = range(10)
_CALLS = {_CHOW: CHOW, _PUNG: PUNG, _KONG: KONG, _WIN: WIN}
_FORCED = 2  # a pass that the player had no say in


class _Person(msgspec.Struct, rename={"name": "n"}):
    name: Any = None


class _Shown(msgspec.Struct, rename={"loose": "s"}):
    loose: list[Annotated[int, Meta(ge=0, lt=_TILES)]] | None = None


class _Result(msgspec.Struct, rename={"total": "f", "fans": "t", "hand": "h"}):
    total: Any = None
    fans: dict[int, int] | None = None
    hand: _Shown | None = None


_KEYS = {"number": "i", "people": "p", "wall": "w", "dice": "d", "actions": "a", "ending": "b"}


class _Step(msgspec.Struct, rename={**_KEYS, "scores": "s", "results": "y"}):
    number: _Natural
    people: Annotated[list[_Person], _FOUR]
    wall: str
    dice: _Natural
    actions: list[tuple[Annotated[int, Meta(ge=0, lt=PLAYERS << 4)], _Natural, Any]]
    ending: _Natural
    scores: Any = None
    results: Annotated[list[_Result | None], _FOUR] | None = None


def replay_deal(game: Game, deal: RecordedDeal) -> None:
    try:
        game.start(deal.name)
        try:
            step = msgspec.json.decode(deal.unpacked(), type=_Step)
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            raise HandError(_("this is not a whole deal: {error}").format(error=error)) from None
        game.roster = Roster(tuple(name_in(each.name) for each in step.people), deal.game, step.number + 1)
        game.table.names = NAMES
        _RecordReader(game, step).read()
    except HandError as error:
        game.abandon(str(error))


class _RecordReader:
    def __init__(self, game: Game, step: _Step) -> None:
        self.game, self.step = game, step
        wall = _wall(step)
        self.in_wall = set(wall[PLAYERS * DEALT + 1 :])
        # Four at a time three times round, then one each and another for East.
        self.dealt: list[list[int]] | None = [
            [
                _kind(tile)
                for at, tile in enumerate(wall[:53])
                if (at // 4 if at < 48 else at) % PLAYERS == seat
            ]
            for seat in range(PLAYERS)
        ]
        self.flowers = [0] * PLAYERS
        self.declared: dict[int, int] = {}  # the total of each seat that has called a win since the last move
        self.false_wins = {seat for seat in range(PLAYERS) if step.ending >> 8 + seat & 1}

    def read(self) -> None:
        game = self.game
        for number, (head, data, _time) in enumerate(self.step.actions, 1):
            try:
                self._act(head >> 4, head & 15, data)
            except HandError as error:
                raise HandError(colon(_("action {number}").format(number=number), error)) from None
        self._conclude()
        set_scores(game, self.step.scores)
        if game.finish():
            game.false_wins += [Damage(game.file, game.line, game.name, each) for each in self._reports()]

    def _reports(self) -> Iterator[str]:
        for seat in sorted(self.false_wins):
            name = name_in(self.step.people[seat].name)
            wind = seat_name(WIND_LETTERS[seat])
            who = remarked(name, wind) if name else wind
            yield _("{who} declared a false win").format(who=who)

    def _act(self, seat: int, action: int, data: int) -> None:
        if action in (_PASS, _DECLINE):
            if data != _FORCED and self.game.table.is_offering():
                self.game.called(seat, PASS)
        elif self.dealt is not None:
            self._open(self.dealt, seat, action, data)
        elif action == _WIN or (action in _CALLS and not data):
            # A call waits for the others' answers. The claim itself follows if it stands.
            if action == _WIN:
                self.declared[seat] = data >> 1
            if self.game.table.is_offering():
                self.game.called(seat, _CALLS[action])
        else:
            self._reject_wins()
            self._move(seat, action, data)

    def _open(self, dealt: list[list[int]], seat: int, action: int, data: int) -> None:
        if action == _FLOWER and FLOWER in dealt[seat]:
            dealt[seat].remove(FLOWER)
            dealt[seat].append(self._drawn(data))
            self.flowers[seat] += 1
        elif action == _FLOWER:
            raise HandError(_("player {player} holds no flower").format(player=seat))
        elif action == _START:
            self.game.wind(self.step.number // PLAYERS % PLAYERS, _TILES - PLAYERS * DEALT, logs_passes=True)
            for player, kinds in enumerate(dealt):
                self.game.deal(player, bytes(kinds[:DEALT]), self.flowers[player])
            self.game.draw(0, dealt[0][DEALT])
            self.dealt = None
        else:
            raise HandError(_("only flowers are replaced before play starts"))

    def _move(self, seat: int, action: int, data: int) -> None:
        game = self.game
        if action == _DRAW:
            game.draw(seat, self._drawn(data))
        elif action == _FLOWER:
            game.replace_flower(seat, self._drawn(data))
        elif action == _DISCARD:
            game.discard(seat, _kind(data & 255))
        elif action not in _CALLS:
            raise HandError(_("no action of type {action} can come now").format(action=action))
        elif (kind := _kind((data & 63) << 2)) == FLOWER:
            raise HandError(_("flowers make no set"))
        elif action == _CHOW:
            game.chow(seat, kind)
        elif action == _PUNG:
            game.pung(seat, kind)
        elif data >> 8 & 3 == 3:
            game.added_kong(seat, kind)
        elif data >> 6 & 3:
            game.melded_kong(seat, kind)
        else:
            game.concealed_kong(seat, kind)

    def _drawn(self, data: int) -> int:
        kind = _kind(tile := data & 255)
        if tile not in self.in_wall:
            raise HandError(
                _("the {tile} that is drawn is no longer in the wall").format(tile=self.game.table.name(kind))
            )
        self.in_wall.remove(tile)
        return kind

    def _reject_wins(self) -> None:
        """Play goes on, so whoever has called a win had none."""
        for seat in self.declared:
            self.false_wins.add(seat)
            if self.game.decisions:
                self.game.decisions.bar(seat)
        self.declared.clear()

    def _conclude(self) -> None:
        game, table, ending = self.game, self.game.table, self.step.ending
        winners = [seat for seat in range(PLAYERS) if ending >> seat & 1]
        if len(winners) > 1:
            raise HandError(_("the deal has more than one winner"))
        if self.dealt is not None or (winners[0] not in self.declared if winners else self.in_wall):
            raise HandError(semicolons(*self._reports(), _("the actions end before the deal does")))
        if not winners:
            self._reject_wins()
            return game.exhaust()
        (winner,) = winners
        game.win(winner)
        if (ending >> 4 & 15 or 1 << winner) != 1 << table.player:
            raise HandError(
                _("the winning tile was player {player}'s, but the result names another").format(
                    player=table.player
                )
            )
        result = (self.step.results and self.step.results[winner]) or _Result()
        held = Counter({kind: table.loose[winner * ROW + kind] for kind in range(KINDS)})
        if result.hand and result.hand.loose and Counter(map(_kind, result.hand.loose)) != held:
            raise HandError(_("the winner's tiles in the result are not those that were played"))
        total = self.declared[winner] if result.total is None else result.total
        if total == 0:
            raise HandError(_("the winner's total is 0, which marks a false win"))
        named = [
            (_fan_keys().get(fan), (times >> 8) + 1) for fan, times in sorted((result.fans or {}).items())
        ]
        game.judge(number_in(total, MOST_TOTAL, _("the winner's total")), keys_of(named))


def _wall(step: _Step) -> bytes:
    """From the place where the dice break it."""
    wall = bytes.fromhex(step.wall) if re.fullmatch(f"[0-9a-fA-F]{{{2 * _TILES}}}", step.wall) else b""
    if sorted(wall) != list(range(_TILES)):
        raise HandError(_("the wall does not hold each of the {count} tiles once").format(count=_TILES))
    dice = [step.dice >> 4 * at & 15 for at in range(4)]
    start = (36 * ((1 - dice[0] - dice[1]) % 4) + 2 * sum(dice)) % _TILES
    return wall[start:] + wall[:start]


def _kind(tile: int) -> int:
    """The site counts four tiles to a kind, with bamboo before dots."""
    if tile >= _TILES:
        raise HandError(_("a tile is a number below {count}, not {tile}").format(count=_TILES, tile=tile))
    kind = tile >> 2
    return min(kind, FLOWER) + (9 if 9 <= kind < 18 else -9 if 18 <= kind < 27 else 0)


@cache
def _fan_keys() -> dict[int, str]:
    """By the site's number. It has two for each fan of shifted chows: by one step, and by two."""
    keys = [fan.key for fan in fans(rules=JUDGE_RULES)]
    places = [
        *range(1, 17),
        16,
        *range(17, 31),
        30,
        *range(31, 48),
        *range(49, 54),
        48,
        54,
        *range(56, 83),
        55,
    ]
    return {number: keys[place - 1] for number, place in enumerate(places, 1)}
