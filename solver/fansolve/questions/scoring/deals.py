"""Reads what is said of the four players of a deal, and checks that it can all be true at once."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

from fansolve.notation.hand import Hand
from fansolve.questions.scoring.losers import LoserScore
from fansolve.questions.scoring.results import Score
from fansolve_models import hands
from fansolve_models.errors import HandError, NotAWinError, nearest
from fansolve_models.groups import MELDED, PUNG, Group
from fansolve_models.language import _
from fansolve_models.payments import NOBODY
from fansolve_models.phrases import colon, commas, listed, seat_name
from fansolve_models.signatures import Declared, Flowers, HandGiven, Seasons
from fansolve_models.situation import MOST_BONUS_TILES, Situation, wind_of
from fansolve_models.tiles import COPIES, HAND_SIZE, NAMES, WIND_LETTERS
from fansolve_models.vocabulary.rules import Rules

_KEYS = ("hand", "flowers", "seasons", "declared")


@dataclass(frozen=True)
class Holding:
    """A known total, or tiles. `source` is the hand as it was given, since its text may say more."""

    total: int | None = None
    hand: hands.PlainHand | None = None
    source: HandGiven = ""
    flowers: Flowers = None
    seasons: Seasons = None
    declared: Declared = None


@contextmanager
def named_for(seat: str) -> Iterator[None]:
    """Puts the player's name on any error."""
    try:
        yield
    except NotAWinError as error:
        raise NotAWinError(colon(seat_name(seat), error), error.waits) from None
    except HandError as error:
        raise HandError(colon(seat_name(seat), error)) from None


def discarder_of(value: object, rules: Rules) -> str | None:
    if not (isinstance(value, str) and value.strip().lower() == NOBODY):
        return None if value is None else wind_of("discarder", value)
    if rules.scheme.discarder != rules.scheme.others:
        raise HandError(_("under {rules} a discarder is always responsible").format(rules=rules.name))
    return NOBODY


def entries_of(players: object, notation: object) -> dict[str, Holding]:
    """By seat, in order of play."""
    if isinstance(players, list | tuple) and len(players) == len(WIND_LETTERS):
        players = dict(zip(WIND_LETTERS, players, strict=True))
    if not isinstance(players, Mapping):
        raise HandError(_("players must map each wind to a hand or a total, or list four, East first"))
    given = {}
    for name, value in players.items():
        seat = wind_of(_("a player's seat"), name)
        if seat in given:
            raise HandError(_("{player} is given twice").format(player=seat_name(seat)))
        given[seat] = value
    entries = {}
    for seat in WIND_LETTERS:
        if given.get(seat) is not None:
            with named_for(seat):
                entries[seat] = _entry(given[seat], notation)
    return entries


def _entry(value: object, notation: object) -> Holding:
    if isinstance(value, Integral) and not isinstance(value, bool):
        if int(value) < 0:
            raise HandError(_("a total cannot be negative, but {value} was given").format(value=value))
        return Holding(total=int(value))
    fields: dict[str, Any] = dict(value) if isinstance(value, Mapping) else {"hand": value}
    for key in fields:
        if key not in _KEYS:
            raise HandError(
                _("{key!r:.40} says nothing of a player; {hint}").format(key=key, hint=nearest(key, _KEYS))
            )
    source = fields.get("hand")
    if not isinstance(source, str | hands.PlainHand):
        if isinstance(source, Integral) and len(fields) > 1:
            raise HandError(
                _("a known total already includes its flowers and the like; give it alone, or the hand")
            )
        if source is None:
            raise HandError(_("flowers and the like belong to a hand; give the player's tiles too"))
        raise HandError(
            _("give a hand, or a total as a whole number, not {source!r:.60}").format(source=source)
        )
    hand = (
        Hand.parse(source, None if notation is None else str(notation)) if isinstance(source, str) else source
    )
    return Holding(None, hand, source, *map(fields.get, _KEYS[1:]))


def winner_of(entries: Mapping[str, Holding], winner: object) -> str:
    full = [seat for seat, entry in entries.items() if entry.hand and entry.hand.size == HAND_SIZE]
    if len(full) > 1:
        raise HandError(
            _("{names} each have fourteen tiles, but only one player wins; a loser has 13").format(
                names=_names(full)
            )
        )
    if winner is None:
        if not full:
            raise HandError(_("nobody has fourteen tiles: give the winning hand, or name the winner"))
        return full[0]
    seat = wind_of("winner", winner)
    if full and full != [seat]:
        raise HandError(
            _("the winner is said to be {player}, but {names} has fourteen tiles").format(
                player=seat_name(seat), names=_names(full)
            )
        )
    if seat not in entries:
        raise HandError(_("give a hand or a total for the winner, {player}").format(player=seat_name(seat)))
    return seat


def check_tiles(entries: Mapping[str, Holding]) -> None:
    held = {seat: Counter(entry.hand.kinds) for seat, entry in entries.items() if entry.hand}
    for kind, copies in sum(held.values(), Counter[int]()).items():
        if copies > COPIES:
            where = commas(f"{seat_name(seat)} {own[kind]}" for seat, own in held.items() if own[kind])
            raise HandError(
                _("the hands hold {copies} copies of {tile} ({where}); only four exist").format(
                    copies=copies, tile=NAMES[kind], where=where
                )
            )


def check_win(scores: Mapping[str, Score | LoserScore], win: Situation, discarder: str | None) -> None:
    """The bonus tiles, the discarder and the winning tile, against all the hands that are known."""
    _check_bonus_tiles({seat: result.situation for seat, result in scores.items()})
    discarder = None if discarder == NOBODY else discarder
    if discarder == win.seat:
        raise HandError(
            _("{player} cannot be both the winner and the discarder").format(player=seat_name(win.seat))
        )
    if discarder and win.by == "self":
        raise HandError(
            _("the winning tile is self-drawn, so {player} did not discard it").format(
                player=seat_name(discarder)
            )
        )
    if win.first_turn and discarder not in (None, "E"):
        raise HandError(_("first_turn is a win on East's first discard, so the discarder must be East"))
    winning = scores[win.seat].hand.winning if win.seat in scores else None
    if winning is None:
        return
    losers = {seat: result.hand for seat, result in scores.items() if seat != win.seat}
    for seat, hand in losers.items():
        hidden = winning in hand.loose
        if hidden and (win.last_tile or win.by == "rob"):
            what = (
                _("{tile} cannot be robbed from a kong: {player} holds another copy unmelded")
                if win.by == "rob"
                else _("{tile} cannot be the last tile of its kind: {player} holds another copy unmelded")
            )
            raise HandError(what.format(tile=NAMES[winning], player=seat_name(seat)))
    if win.by == "rob":
        suspects = [seat for seat in WIND_LETTERS if seat != win.seat and discarder in (None, seat)]
        if all(
            seat in losers and Group(PUNG + winning, MELDED) not in losers[seat].declared for seat in suspects
        ):
            raise HandError(
                _(
                    "{tile} cannot be robbed from {names}: "
                    "the player who was robbed has the melded pung {group}"
                ).format(
                    tile=NAMES[winning], names=_names(suspects, "or"), group=Group(PUNG + winning, MELDED)
                )
            )


def _check_bonus_tiles(situations: Mapping[str, Situation]) -> None:
    owners: dict[tuple[str, int], str] = {}
    for seat, situation in situations.items():
        flowers = () if isinstance(situation.flowers, int) else situation.flowers
        for tile in (*(("flower", n) for n in flowers), *(("season", n) for n in situation.seasons)):
            if owners.setdefault(tile, seat) != seat:
                raise HandError(
                    (
                        _("{names} both hold flower {number}; only one exists")
                        if tile[0] == "flower"
                        else _("{names} both hold season {number}; only one exists")
                    ).format(names=_names([owners[tile], seat]), number=tile[1])
                )
    total = sum(situation.bonus_tiles for situation in situations.values())
    if total > MOST_BONUS_TILES:
        raise HandError(
            _("the players' flowers and seasons come to {total}; only {most} exist").format(
                total=total, most=MOST_BONUS_TILES
            )
        )


def _names(seats: list[str], joint: Literal["and", "or"] = "and") -> str:
    return listed(map(seat_name, seats), joint)
