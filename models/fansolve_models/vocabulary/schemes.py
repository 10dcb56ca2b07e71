"""A scheme: how a rule set forms a total from what is scored, and who pays it."""

from dataclasses import dataclass
from typing import Final, Literal

from fansolve_models.errors import RulesError, nearest
from fansolve_models.language import _

TOTALS: Final = ("sum", "doubles")


@dataclass(frozen=True)
class Scheme:
    """Its fields are a rule file's keys. `constraints.totals` and `payments` say what follows from them."""

    total: Literal["sum", "doubles"] = "sum"
    limit: int = 0  # 0 is none
    rounding: int = 1  # totals go to the nearest multiple, halves upward
    apart: tuple[str, ...] = ()  # items that are totalled by themselves and added to a hand that scores alone

    # A win is worth its total, or what the last row that it reaches says: (total, worth).
    payment_table: tuple[tuple[int, int], ...] = ()
    # How many times its worth each pays: after a self-drawn win, as the discarder, and as one of the others.
    self_drawn: int = 1
    discarder: int = 1
    others: int = 0
    others_at_most: int = 0  # the discarder makes up the rest; 0 is no cap
    base_payment: int = 0  # what each pays besides
    east: int = 1  # multiplies all that East pays or receives
    east_keeps_deal: bool = False  # after a win, or a drawn deal

    losers_score: bool = False  # and settle their differences
    losers_pairs: int = 1  # how many of a loser's pairs can score
    fishing: float = 0  # the share of its value for a loser who lacks one tile of a hand that scores alone

    def __post_init__(self) -> None:
        if self.total not in TOTALS:
            raise RulesError(
                _("there is no way to total called {total!r:.40}; {hint}").format(
                    total=self.total, hint=nearest(self.total, TOTALS)
                )
            )

    @property
    def doubles(self) -> bool:
        return self.total == "doubles"

    @property
    def names_discarder(self) -> bool:
        """Whether it can matter who gave the winning tile."""
        return self.discarder != self.others or self.others_at_most > 0

    def worth(self, total: int) -> int:
        if not self.payment_table:
            return total
        return next((worth for least, worth in reversed(self.payment_table) if total >= least), 0)
