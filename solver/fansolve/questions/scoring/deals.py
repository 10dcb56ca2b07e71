"""Reads what is said of the four players of a deal, and checks that it can all be true at once."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from fansolve.notation.hand import Hand
from fansolve.questions.scoring.losers import LoserScore
from fansolve.questions.scoring.results import Score
from fansolve_models import hands
from fansolve_models.errors import HandError, NotAWinError, nearest
from fansolve_models.groups import MELDED, PUNG, Group
from fansolve_models.language import _
from fansolve_models.payments import NOBODY, SEAT_NAMES
from fansolve_models.signatures import Declared, Flowers, HandGiven, Seasons
from fansolve_models.situation import MOST_BONUS_TILES, Situation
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
        raise NotAWinError(f"{SEAT_NAMES[seat]}: {error}", error.waits) from None
    except HandError as error:
        raise HandError(f"{SEAT_NAMES[seat]}: {error}") from None


def wind_of(role: str, value: Any) -> str:
    try:
        return Situation(seat=value).seat
    except HandError:
        raise HandError(f"{role} must be E, S, W or N, not {value!r:.40}") from None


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
        raise HandError("players must map each wind to a hand or a total, or list four, East first")
    given = {}
    for name, value in players.items():
        seat = wind_of("a player's seat", name)
        if seat in given:
            raise HandError(f"{SEAT_NAMES[seat]} is given twice")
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
            raise HandError(f"a total cannot be negative, but {value} was given")
        return Holding(total=int(value))
    fields: dict[str, Any] = dict(value) if isinstance(value, Mapping) else {"hand": value}
    for key in fields:
        if key not in _KEYS:
            raise HandError(f"{key!r:.40} says nothing of a player; {nearest(key, _KEYS)}")
    source = fields.get("hand")
    if not isinstance(source, str | hands.PlainHand):
        if isinstance(source, Integral) and len(fields) > 1:
            raise HandError(
                _("a known total already includes its flowers; give the total alone, or the hand")
            )
        if source is None:
            raise HandError(_("flowers and the like belong to a hand; give the player's tiles too"))
        raise HandError(f"give a hand, or a total as a whole number, not {source!r:.60}")
    hand = (
        Hand.parse(source, None if notation is None else str(notation)) if isinstance(source, str) else source
    )
    return Holding(None, hand, source, *map(fields.get, _KEYS[1:]))


def winner_of(entries: Mapping[str, Holding], winner: object) -> str:
    full = [seat for seat, entry in entries.items() if entry.hand and entry.hand.size == HAND_SIZE]
    if len(full) > 1:
        raise HandError(f"{_names(full)} each have fourteen tiles, but only one player wins; a loser has 13")
    if winner is None:
        if not full:
            raise HandError("nobody has fourteen tiles: give the winning hand, or name the winner")
        return full[0]
    seat = wind_of("winner", winner)
    if full and full != [seat]:
        raise HandError(f"the winner is said to be {SEAT_NAMES[seat]}, but {_names(full)} has fourteen tiles")
    if seat not in entries:
        raise HandError(f"give a hand or a total for the winner, {SEAT_NAMES[seat]}")
    return seat


def check_tiles(entries: Mapping[str, Holding]) -> None:
    held = {seat: Counter(entry.hand.kinds) for seat, entry in entries.items() if entry.hand}
    for kind, copies in sum(held.values(), Counter[int]()).items():
        if copies > COPIES:
            where = ", ".join(f"{SEAT_NAMES[seat]} {own[kind]}" for seat, own in held.items() if own[kind])
            raise HandError(f"the hands hold {copies} copies of {NAMES[kind]} ({where}); only four exist")


def check_win(scores: Mapping[str, Score | LoserScore], win: Situation, discarder: str | None) -> None:
    """The bonus tiles, the discarder and the winning tile, against all the hands that are known."""
    _check_bonus_tiles({seat: result.situation for seat, result in scores.items()})
    discarder = None if discarder == NOBODY else discarder
    if discarder == win.seat:
        raise HandError(f"{SEAT_NAMES[win.seat]} cannot be both the winner and the discarder")
    if discarder and win.by == "self":
        raise HandError(f"the winning tile is self-drawn, so {SEAT_NAMES[discarder]} did not discard it")
    if win.first_turn and discarder not in (None, "E"):
        raise HandError("first_turn is a win on East's first discard, so the discarder must be East")
    winning = scores[win.seat].hand.winning if win.seat in scores else None
    if winning is None:
        return
    losers = {seat: result.hand for seat, result in scores.items() if seat != win.seat}
    for seat, hand in losers.items():
        hidden = winning in hand.loose
        if hidden and (win.last_tile or win.by == "rob"):
            what = "be robbed from a kong" if win.by == "rob" else "be the last tile of its kind"
            raise HandError(f"{NAMES[winning]} cannot {what}: {SEAT_NAMES[seat]} holds another copy unmelded")
    if win.by == "rob":
        suspects = [seat for seat in WIND_LETTERS if seat != win.seat and discarder in (None, seat)]
        if all(
            seat in losers and Group(PUNG + winning, MELDED) not in losers[seat].declared for seat in suspects
        ):
            raise HandError(
                f"{NAMES[winning]} cannot be robbed from {_names(suspects, 'or')}: "
                f"the player who was robbed has the melded pung {Group(PUNG + winning, MELDED)}"
            )


def _check_bonus_tiles(situations: Mapping[str, Situation]) -> None:
    owners: dict[tuple[str, int], str] = {}
    for seat, situation in situations.items():
        flowers = () if isinstance(situation.flowers, int) else situation.flowers
        for tile in (*(("flower", n) for n in flowers), *(("season", n) for n in situation.seasons)):
            if owners.setdefault(tile, seat) != seat:
                raise HandError(
                    f"{_names([owners[tile], seat])} both hold {tile[0]} {tile[1]}; only one exists"
                )
    total = sum(situation.bonus_tiles for situation in situations.values())
    if total > MOST_BONUS_TILES:
        raise HandError(f"the players' flowers and seasons come to {total}; only {MOST_BONUS_TILES} exist")


def _names(seats: list[str], joint: str = "and") -> str:
    return f" {joint} ".join(SEAT_NAMES[seat] for seat in seats)
