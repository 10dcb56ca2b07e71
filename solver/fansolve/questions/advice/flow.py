"""How readily each unseen tile comes, when rivals hold some of them and choose what to discard.

They keep middle tiles and throw honours, above all early on. A kind with copies or neighbours in view is of
less use to them. `python -m benchmarks.matches self-play` fits the weights, here under `mcr`.
"""

from collections.abc import Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from fansolve.questions.advice.decision import Decision
from fansolve_models.tiles import FIRST_WIND, KINDS

# A rate's logarithm is the sum of these times the `signs`.
DRAWN = (0.209, 0.093, 0.336, -0.233, -0.114, -0.358, 0.152, 0.075, 0.05)
GIVEN = (0.327, 0.183, 0.356, 0.241, 0.166, 0.634, 0.08, 0.108, 0.037)

_FIRST_DRAWS = 20  # left after a player's first
_FADING = 2.7  # go-rounds in which what is special to the start of a deal falls to 1 / e


class Flow(NamedTuple):
    """By kind: how likely one unseen copy is beside the mean, as a draw and as a rival's discard."""

    drawn: list[float]
    given: list[float]


EVEN = Flow([1.0] * KINDS, [1.0] * KINDS)


def neighbours(kind: int) -> list[int]:
    """The other kinds that can share a chow with it."""
    near = range(kind - 2, kind + 3) if kind < FIRST_WIND else ()
    return [other for other in near if other != kind and other // 9 == kind // 9]


# Whether it is a terminal, a 2 or an 8, or an honour.
_SORTS = [
    (kind % 9 in (0, 8), kind % 9 in (1, 7), False) if kind < FIRST_WIND else (False, False, True)
    for kind in range(KINDS)
]
_NEIGHBOURS = [neighbours(kind) for kind in range(KINDS)]


def signs(seen: Sequence[int], draws: int) -> list[tuple[float, ...]]:
    """By kind: its sort, and that again as it fades. Then the copies in view of it, and of its neighbours."""
    early = exp(min(draws - _FIRST_DRAWS, 0) / _FADING)
    return [
        (
            *(terminal, outer, honour, early * terminal, early * outer, early * honour),
            *(copies * honour, copies * (not honour), sum(map(seen.__getitem__, near))),
        )
        for (terminal, outer, honour), near, copies in zip(_SORTS, _NEIGHBOURS, seen, strict=True)
    ]


def flow_of(decision: Decision) -> Flow:
    rows, unseen, power = signs(decision.seen, decision.draws), decision.unseen(), decision.tuning.flow

    def rates(weights: Sequence[float]) -> list[float]:
        raw = [exp(power * sum(map(mul, weights, row))) for row in rows]
        whole = sum(map(mul, raw, unseen))
        scale = sum(unseen) / whole if whole else 1.0
        return [rate * scale for rate in raw]

    return Flow(rates(DRAWN), rates(GIVEN))
