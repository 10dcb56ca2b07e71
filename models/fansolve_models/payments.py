"""Who pays what."""

from dataclasses import dataclass

from fansolve_models.situation import Situation
from fansolve_models.vocabulary.rules import Rules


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
