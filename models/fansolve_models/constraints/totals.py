"""How a total is formed. Each step is stated once for numbers, and beside that for CP-SAT's unknowns."""

from typing import TYPE_CHECKING, Final

from fansolve_models.vocabulary.rules import MOST_DOUBLES
from fansolve_models.vocabulary.schemes import Scheme

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

MOST_COMPARED: Final = 0xFFFFFF  # readings with equal totals are told apart by unrounded ones up to here


def doubled(points: int, doubles: int) -> int:
    return points << min(doubles, MOST_DOUBLES)


def add_doubled(
    model: "CpModel", points: "LinearExpr | int", doubles: "LinearExpr | int", most: int, most_doubles: int
) -> "IntVar":
    value = model.new_int_var(0, doubled(most, most_doubles), "")
    exactly = [model.new_bool_var("") for _ in range(most_doubles + 1)]
    model.add_exactly_one(exactly)
    model.add(doubles == sum(count * literal for count, literal in enumerate(exactly)))
    for count, literal in enumerate(exactly):
        model.add(value == points * doubled(1, count)).only_enforce_if(literal)
    return value


def ordinary_total(scheme: Scheme, value: int) -> int:
    """A sum of points after doubling, rounded and held to the limit."""
    value = (value + scheme.rounding // 2) // scheme.rounding * scheme.rounding
    return min(value, scheme.limit or value)


def add_ordinary_total(model: "CpModel", scheme: Scheme, value: "IntVar", most: int) -> "IntVar":
    step = scheme.rounding
    if step == 1 and not scheme.limit:
        return value
    steps, total = model.new_int_var(0, most // step + 1, ""), model.new_int_var(0, most + step, "")
    model.add_linear_constraint(value + step // 2 - step * steps, 0, step - 1)
    model.add_min_equality(total, [step * steps, scheme.limit or most + step])
    return total


def special_total(scheme: Scheme, value: int, own: int) -> int:
    """Of a hand that scores alone. The limit holds back what is added to it, but not its `own` value."""
    return max(own, min(value, scheme.limit or value))


def add_special_total(
    model: "CpModel", scheme: Scheme, value: "IntVar", own: "LinearExpr | int", most: int
) -> "IntVar":
    held, total = model.new_int_var(0, most, ""), model.new_int_var(0, most, "")
    model.add_min_equality(held, [value, scheme.limit or most])
    model.add_max_equality(total, [own, held])
    return total


def least_sum_for(scheme: Scheme, total: int) -> int:
    """No sum below this one reaches `total`, rounded or not."""
    return min(total, -(-total // scheme.rounding) * scheme.rounding - scheme.rounding // 2)
