"""`settle`: a whole deal between four players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from fansolve.kernel.situations import last_tile_fact
from fansolve.questions.scoring.deals import (
    Holding,
    check_tiles,
    check_win,
    discarder_of,
    entries_of,
    named_for,
    winner_of,
)
from fansolve.questions.scoring.losers import LoserScore, score_loser
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve.rules.resolve import resolve
from fansolve.shown import Shown
from fansolve_models.constraints.instances import instances_of
from fansolve_models.constraints.totals import doubled
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.payments import Transfer, payments_for, transfers_for
from fansolve_models.phrases import commas, seat_name
from fansolve_models.signatures import Flag, HandGiven, Replacement, RulesGiven, Text, Way, Wind
from fansolve_models.situation import Situation
from fansolve_models.tiles import WIND_LETTERS
from fansolve_models.vocabulary.rules import Rules

PlayerGiven = HandGiven | int | Mapping[str, object] | None


@dataclass(frozen=True)
class Player:
    """One seat's part in a deal. `score` is None where a total was given instead of tiles, or nothing."""

    seat: str
    points: int
    net: int
    score: Score | LoserScore | None
    given: int | None = None  # the total as it was stated, before any limit


@dataclass(frozen=True, repr=False)
class Settlement(Shown):
    """Who pays whom. `players` are in the order East, South, West, North. Nobody pays unless `legal`."""

    winner: str
    discarder: str | None
    legal: bool
    players: tuple[Player, ...]
    transfers: tuple[Transfer, ...]
    rules: Rules

    @property
    def net(self) -> dict[str, int]:
        """What each seat gains, or loses. They add up to nothing."""
        return {player.seat: player.net for player in self.players}


def settle(
    players: Mapping[str, PlayerGiven] | Sequence[PlayerGiven],
    *,
    winner: Wind = None,
    discarder: Wind | Literal["nobody"] = None,
    rules: RulesGiven = "classical",
    by: Way = None,
    prevailing: Wind = None,
    last_of_wall: Flag = None,
    replacement: Replacement = None,
    last_tile: Flag = None,
    first_turn: Flag = None,
    winning: Text = None,
    notation: Text = None,
) -> Settlement:
    """The payments of one deal.

    `players` maps each wind to a hand, a known total, or a dict of `hand`, `flowers`, `seasons` and
    `declared`; a list of four is East, South, West and North. The winner is the one with fourteen tiles,
    unless `winner` names the seat. The other arguments describe the win, as in `score`. Losers may be
    left out where they do not score. `discarder` is needed where that player pays more than the others.
    """
    rule_set = resolve(rules)[0]
    entries = entries_of(players, notation)
    won = winner_of(entries, winner)
    gave = discarder_of(discarder, rule_set)
    missing = [seat_name(seat) for seat in WIND_LETTERS if seat not in entries]
    if missing and rule_set.scheme.losers_score:
        raise HandError(
            _("{rules} scores every player; give a hand or a total for {names}").format(
                rules=rule_set.name, names=commas(missing)
            )
        )
    check_tiles(entries)

    win: dict[str, Any] = {"by": by, "seat": won, "prevailing": prevailing, "last_of_wall": last_of_wall}
    win |= {"replacement": replacement, "last_tile": last_tile, "first_turn": first_turn}
    scores: dict[str, Score | LoserScore] = {}
    if entries[won].hand is None:
        situation = Situation(**{name: value for name, value in win.items() if value is not None})
        legal = (entries[won].total or 0) >= rule_set.minimum
    else:
        result = _score_winner(
            entries, won, {**win, "rules": rule_set, "winning": winning, "notation": notation}
        )
        scores[won], situation, legal = result, result.situation, result.legal
    scores.update(_score_losers(entries, situation, rule_set, notation))
    check_win(scores, situation, gave)
    points = {
        seat: _points(entries.get(seat), scores.get(seat), rule_set, seat == won) for seat in WIND_LETTERS
    }
    if legal and gave is None and payments_for(rule_set, situation, points[won]).discarder is not None:
        raise HandError(
            _("under {rules} the discarder pays more: name the discarder, or say by='self'").format(
                rules=rule_set.name
            )
        )
    transfers = transfers_for(rule_set, situation, points, gave) if legal else ()
    seated = tuple(
        Player(
            seat,
            points[seat],
            sum(each.amount * ((each.payee == seat) - (each.payer == seat)) for each in transfers),
            scores.get(seat),
            entries[seat].total if seat in entries else None,
        )
        for seat in WIND_LETTERS
    )
    return Settlement(won, gave, legal, seated, transfers, rule_set)


def _score_winner(entries: Mapping[str, Holding], seat: str, arguments: dict[str, Any]) -> Score:
    entry = entries[seat]
    with named_for(seat):
        result = score(
            entry.source, flowers=entry.flowers, seasons=entry.seasons, declared=entry.declared, **arguments
        )
    hands = [each.hand for each in entries.values() if each.hand]
    shown = [kind for hand in hands for group in hand.declared if group.melded for kind in group.kinds]
    # The melds on the table can prove a last tile, as the winner's own do in `score`.
    if last_tile_fact(shown.count(result.hand.winning or 0)) and result.situation.by != "rob":
        situation = replace(result.situation, last_tile=True)
        return score(result.hand, rules=result.rules, **situation.arguments())
    return result


def _score_losers(
    entries: Mapping[str, Holding], win: Situation, rules: Rules, notation: Text
) -> Iterator[tuple[str, LoserScore]]:
    for seat, entry in entries.items():
        if seat != win.seat and entry.hand:
            with named_for(seat):
                result = score_loser(
                    entry.source,
                    rules=rules,
                    seat=seat,
                    prevailing=win.prevailing,
                    flowers=entry.flowers,
                    seasons=entry.seasons,
                    declared=entry.declared,
                    notation=notation,
                )
            yield seat, result


def _points(entry: Holding | None, result: Score | LoserScore | None, rules: Rules, won: bool) -> int:
    if result is not None:
        return result.points
    if entry is None or entry.total is None or not (won or rules.scheme.losers_score):
        return 0
    # A winner's total may pass the limit only where a special hand is worth just that by itself.
    listed = (doubled(each.points, each.doubles) for each in instances_of(rules).clauses if each.alone)
    stands = not rules.limit or (won and entry.total in listed)
    return entry.total if stands else min(entry.total, rules.limit)
