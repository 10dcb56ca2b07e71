"""What `advise` was asked, checked and in plain numbers."""

from typing import Literal, NamedTuple

from fansolve.notation.hand import Hand
from fansolve.questions.advice.tuning import Tuning
from fansolve_models.situation import (
    DISCARD,
    FLOWER_REPLACEMENT,
    KONG_REPLACEMENT,
    LAST_OF_WALL,
    LAST_TILE,
    ROBBED,
    SELF_DRAWN,
)
from fansolve_models.tiles import COPIES

Aim = Literal["points", "win"]

_OF_THIS_TILE = DISCARD | ROBBED | KONG_REPLACEMENT | FLOWER_REPLACEMENT | LAST_OF_WALL | LAST_TILE


class Decision(NamedTuple):
    hand: Hand
    offered: int | None  # a kind
    giver: int  # how many seats before the player's it comes from: 1 is the left, and 0 is no offer
    seen: tuple[int, ...]  # copies by kind, without the offer
    draws: int
    goal: Aim
    rivals: bool
    claims: bool
    effort: float
    situation: int  # the code for a win on the tile just drawn or offered
    tuning: Tuning

    @property
    def drawn(self) -> int:
        """The code for an ordinary self-drawn win later on."""
        return self.situation & ~_OF_THIS_TILE | SELF_DRAWN

    def unseen(self) -> list[int]:
        """Copies by kind."""
        copies = [COPIES - seen for seen in self.seen]
        for kind in self.hand.kinds if self.offered is None else (*self.hand.kinds, self.offered):
            copies[kind] -= 1
        return copies
