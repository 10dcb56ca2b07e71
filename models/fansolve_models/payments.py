"""Who pays what."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Final

from fansolve_models.language import _
from fansolve_models.situation import Situation
from fansolve_models.tiles import WIND_LETTERS, WIND_NAMES
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.schemes import Scheme

SEAT_NAMES = dict(zip(WIND_LETTERS, WIND_NAMES, strict=True))
NOBODY: Final = "nobody"  # as a discarder: one who is not held responsible


@dataclass(frozen=True)
class Payments:
    """What the winner receives, and what each of the others pays.

    `discarder` is what the player who gave the winning tile pays, where that differs, and `east`
    likewise. `others` is what each remaining player pays.
    """

    winner: int
    others: int
    discarder: int | None = None
    east: int | None = None

    def __str__(self) -> str:
        if not self.winner:
            return _("nobody pays")
        if self.discarder is None and self.east is None:
            text = _("each player pays {others}; the winner gets {winner}")
        elif self.east is None:
            text = _("the discarder pays {discarder}, the other two {others} each; the winner gets {winner}")
        elif self.discarder is None:
            text = _("East pays {east}, the other two {others} each; the winner gets {winner}")
        else:
            text = _(
                "unless East is the discarder, the discarder pays {discarder}, East {east} "
                "and the other {others}; the winner gets {winner}"
            )
        return text.format_map(vars(self))


@dataclass(frozen=True)
class Transfer:
    """One payment between two seats, each a wind's letter."""

    payer: str
    payee: str
    amount: int


def _dues(scheme: Scheme, win: Situation, points: int, discarder: str | None) -> tuple[int, int]:
    """What the discarder pays and what each of the others does, before East's multiple."""
    worth = scheme.worth(points)
    gave, others = scheme.discarder * worth, scheme.others * worth
    if win.by == "self":
        gave = others = scheme.self_drawn * worth
    elif discarder == NOBODY:
        gave = others
    elif 0 < scheme.others_at_most < others:
        gave, others = gave + 2 * (others - scheme.others_at_most), scheme.others_at_most
    return scheme.base_payment + gave, scheme.base_payment + others


def payments_for(
    rules: Rules, situation: Situation, points: int | None, discarder: str | None = None
) -> Payments:
    """The payments for a win of this total, flowers included. None stands for a hand that is not legal.

    A discarder who is not named is taken not to be East.
    """
    if points is None:
        return Payments(0, 0)
    times = rules.scheme.east
    gave, others = _dues(rules.scheme, situation, points, discarder)
    if situation.seat == "E":
        gave, others, times = times * gave, times * others, 1
    if discarder == "E" and gave != others:
        gave, times = times * gave, 1
    east = times * others
    return Payments(gave + east + others, others, *(due if due != others else None for due in (gave, east)))


def transfers_for(
    rules: Rules, win: Situation, points: Mapping[str, int], discarder: str | None
) -> tuple[Transfer, ...]:
    """Every payment of a deal that `win.seat` has won legally. `points` has each seat's total.

    The losers pay the winner. Where they score, they then settle their differences in pairs.
    """
    scheme = rules.scheme
    gave, others = _dues(scheme, win, points[win.seat], discarder)
    losers = [seat for seat in WIND_LETTERS if seat != win.seat]
    dues = [(seat, win.seat, gave if seat == discarder else others) for seat in losers]
    for pair in combinations(losers, 2) if scheme.losers_score else ():
        lower, higher = sorted(pair, key=lambda seat: scheme.worth(points[seat]))
        dues.append((lower, higher, scheme.worth(points[higher]) - scheme.worth(points[lower])))
    return tuple(
        Transfer(payer, payee, due * (scheme.east if "E" in (payer, payee) else 1))
        for payer, payee, due in dues
        if due
    )
