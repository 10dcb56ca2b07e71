"""A *worth* is the most that some fans can add. Worths add up as plain numbers.

Its low bits hold points and the next doubles. Above them it counts the fans that are sure to be
found, because a hand with one of those gets no fallback such as Chicken Hand.
"""

from typing import Final

from mypy_extensions import i64

from fansolve_models.constraints.instances import Clause
from fansolve_models.vocabulary.rules import MOST_DOUBLES

DOUBLE: Final = 1 << 36
SURE: Final = 1 << 50


def worth_of(clause: Clause, past_limit: bool) -> i64:
    """Only what scores alone can pass the rule set's limit."""
    if past_limit and not clause.alone:
        return 0
    return max(clause.points, 0) + DOUBLE * min(max(clause.doubles, 0), MOST_DOUBLES)


def greater(one: i64, other: i64) -> i64:
    """The greater points with the greater doubles."""
    points = max(one & (DOUBLE - 1), other & (DOUBLE - 1))
    return points + max(one & (SURE - DOUBLE), other & (SURE - DOUBLE))


def points_short(worth: i64, needed: i64) -> i64:
    """The points that must be added before doubling. It is enough as it is if they are not above 0."""
    doubles = min((worth & (SURE - 1)) >> 36, i64(MOST_DOUBLES))
    return ((needed - 1) >> doubles) + 1 - (worth & (DOUBLE - 1))
