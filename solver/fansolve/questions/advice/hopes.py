"""Whether a hand may reach the minimum, by the bounds that `distance` uses. It saves scoring most hands."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import enlarged, zeros
from fansolve.kernel.engines import Engine
from fansolve.kernel.scorer import Scorer
from fansolve.questions.nearest.ceilings import ANY_PLACEMENT, MAY_BE_LAST, MAY_FALL_BACK, Ceilings
from fansolve.questions.nearest.links import Links
from fansolve.questions.nearest.worth import EVERY_FAN, SURE, points_short
from fansolve_models.constraints.totals import least_sum_for
from fansolve_models.groups import STATE_BITS

_WINS: Final = 16  # a win below this says nothing of the placement
_MOST_BYTES: Final = 30_000_000


@final
class Hopes:
    """For one form of free sets and a pair. States are those of `Ceilings`, and worths those of `Links`."""

    def __init__(self, engine: Engine, scorer: Scorer, shape: i64) -> None:
        self.ceilings: Final = Ceilings(engine.instances, scorer.conditions, shape, EVERY_FAN)
        self.links: Final = Links(engine.instances, scorer.conditions, shape, EVERY_FAN)
        self.needed: i64 = least_sum_for(engine.rules.scheme, engine.minimum)
        self.values = zeros(0)  # by state and win: one more than `Ceilings.value`
        self.sets: Final[vec[i64]] = zeros(4)

    def tells(self) -> bool:
        """Not where the form alone is enough."""
        return points_short(self.ceilings.of_form, self.needed) > 0

    def is_overgrown(self) -> bool:
        return self.ceilings.size() > _MOST_BYTES

    def of_set(self, code: i64, index: i64, winds: i64) -> i64:
        """What a set adds to the worth of the `index` sets before it."""
        self.sets[index] = code >> STATE_BITS
        return self.links.of_group(code, winds) + self.links.of_joining(self.sets, index, code >> STATE_BITS)

    def may_win(self, state: i64, worth: i64, way: i64, may_be_last: bool) -> bool:
        win = way | MAY_FALL_BACK * i64(worth < SURE) | MAY_BE_LAST * i64(may_be_last)
        at = _WINS * state + win
        if at >= len(self.values):
            self.values = enlarged(self.values, at + 1)
        value = self.values[at]
        if value == 0:
            value = self.values[at] = self.ceilings.value(state, win | ANY_PLACEMENT) + 1
        return points_short(worth + value - 1, self.needed) <= 0
