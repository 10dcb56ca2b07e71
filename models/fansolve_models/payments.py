"""Who pays what."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from fansolve_models.situation import Situation
from fansolve_models.tiles import WIND_LETTERS, WIND_NAMES
from fansolve_models.vocabulary.rules import Rules

SEAT_NAMES = dict(zip(WIND_LETTERS, WIND_NAMES, strict=True))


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
            return "nobody pays"
        for name, amount in (("the discarder", self.discarder), ("East", self.east)):
            if amount is not None:
                return (
                    f"{name} pays {amount}, the other two {self.others} each; the winner gets {self.winner}"
                )
        return f"each player pays {self.others}; the winner gets {self.winner}"


def payments_for(rules: Rules, situation: Situation, points: int | None) -> Payments:
    """The payments for a win of this total, flowers included. None stands for a hand that is not legal."""
    if points is None:
        return Payments(0, 0)
    full = rules.base_payment + points
    if rules.system == "doubles":
        if situation.seat == "E":
            return Payments(6 * full, 2 * full)
        return Payments(4 * full, full, east=2 * full)
    if situation.by == "self":
        return Payments(3 * full, full)
    return Payments(full + 2 * rules.base_payment, rules.base_payment, discarder=full)


@dataclass(frozen=True)
class Transfer:
    """One payment between two seats, each a wind's letter."""

    payer: str
    payee: str
    amount: int


def transfers_for(
    rules: Rules, win: Situation, points: Mapping[str, int], discarder: str | None
) -> tuple[Transfer, ...]:
    """Every payment of a deal that `win.seat` has won legally. `points` has each seat's total.

    The losers pay the winner. With points and doubles they then settle their differences in pairs,
    East paying and receiving double.
    """
    due = payments_for(rules, win, points[win.seat])
    special = {discarder: due.discarder} if due.east is None else {"E": due.east}
    losers = [seat for seat in WIND_LETTERS if seat != win.seat]
    transfers = [Transfer(seat, win.seat, special.get(seat) or due.others) for seat in losers]
    for pair in combinations(losers, 2) if rules.system == "doubles" else ():
        lower, higher = sorted(pair, key=points.__getitem__)
        transfers.append(
            Transfer(lower, higher, (points[higher] - points[lower]) * (2 if "E" in pair else 1))
        )
    return tuple(transfer for transfer in transfers if transfer.amount)
