"""A *worth* is the most that some fans can add. Worths add up as plain numbers.

Its low bits hold points and the next doubles. Above them it counts the fans that are sure to be
found, because a hand with one of those gets no fallback such as Chicken Hand.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve_models.constraints.instances import Clause
from fansolve_models.constraints.totals import doubled
from fansolve_models.vocabulary.rules import MOST_DOUBLES

_DOUBLE_SHIFT: Final = 36
DOUBLE: Final = 1 << 36
SURE: Final = 1 << 50

# Which fans count toward a goal.
EVERY_FAN: Final = 0
ONLY_ALONE: Final = 1  # it is past the rule set's limit
ONLY_FALLBACKS: Final = 2  # one of them is wanted

_FACTORS: Final = vec[i64]([doubled(1, doubles) for doubles in range(MOST_DOUBLES + 1)])


def worth_of(clause: Clause, counting: i64) -> i64:
    if (counting == ONLY_ALONE and not clause.alone) or (
        counting == ONLY_FALLBACKS and not clause.item.fallback
    ):
        return 0
    # A wanted fallback is looked for by its points, so it must have one.
    points = max(clause.points, int(counting == ONLY_FALLBACKS))
    return points + DOUBLE * min(max(clause.doubles, 0), MOST_DOUBLES)


def greater(one: i64, other: i64) -> i64:
    """The greater points with the greater doubles."""
    points = max(one & (DOUBLE - 1), other & (DOUBLE - 1))
    return points + max(one & (SURE - DOUBLE), other & (SURE - DOUBLE))


def points_short(worth: i64, needed: i64) -> i64:
    """The points that must be added before doubling. It is enough as it is if they are not above 0."""
    doubles = (worth & (SURE - 1)) >> _DOUBLE_SHIFT
    if doubles:
        needed = (needed - 1) // _FACTORS[min(doubles, i64(MOST_DOUBLES))] + 1
    return needed - (worth & (DOUBLE - 1))
