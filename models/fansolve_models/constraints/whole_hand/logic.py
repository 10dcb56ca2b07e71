"""Literals that are true exactly when something holds, each made once."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import product
from typing import Any, TypeAlias, TypeVar

from ortools.sat.python import cp_model_helper
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

Literal: TypeAlias = cp_model_helper.Literal
Number: TypeAlias = LinearExpr | int
Value = TypeVar("Value", bound=Hashable)


def total(terms: Iterable[Number]) -> LinearExpr:
    return LinearExpr.sum(list(terms))


class Logic:
    """A CP-SAT model, and the literals defined in it so far. A copy has the same variables."""

    def __init__(self, original: "Logic | None" = None) -> None:
        self.model: CpModel = original.model.clone() if original else CpModel()
        self.true: IntVar = original.true if original else self.model.new_constant(1)
        self.false = ~self.true
        self._known: dict[Hashable, Literal] = dict(original._known) if original else {}

    def new(self) -> IntVar:
        return self.model.new_bool_var("")

    def one_of(self, values: Iterable[Value]) -> dict[Value, IntVar]:
        """An unknown with these values, as a literal for each."""
        literals = {value: self.new() for value in values}
        self.model.add_exactly_one(literals.values())
        return literals

    def named(self, number: Number, most: int, name: str = "") -> IntVar:
        """A variable from 0 to `most` that equals an expression."""
        variable = self.model.new_int_var(0, most, name)
        self.model.add(variable == number)
        return variable

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        terms = {literal.index: literal for literal in literals}
        terms.pop(self.true.index, None)
        if self.false.index in terms:
            return self.false
        if len(terms) < 2:
            return next(iter(terms.values()), self.true)
        key = frozenset(terms)
        if key not in self._known:
            result = self._known[key] = self.new()
            self.model.add_bool_and(terms.values()).only_enforce_if(result)
            self.implies(terms.values(), result)
        return self._known[key]

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        return ~self.all_of(~literal for literal in literals)

    def among(self, number: LinearExpr, values: Iterable[int] | Domain) -> Literal:
        """Whether a number has one of these values."""
        domain = values if isinstance(values, Domain) else Domain.from_values(list(values))
        key = (number.index, *domain.flattened_intervals()) if isinstance(number, IntVar) else object()
        if key not in self._known:
            result = self._known[key] = self.new()
            self.model.add_linear_expression_in_domain(number, domain).only_enforce_if(result)
            self.model.add_linear_expression_in_domain(number, domain.complement()).only_enforce_if(~result)
        return self._known[key]

    def at_least(self, number: LinearExpr, least: int) -> Literal:
        return self.among(number, Domain.greater_or_equal(least))

    def decide(self, holds: Callable[..., bool], *features: Mapping[Any, Literal] | Literal) -> Literal:
        """A plain predicate over unknown arguments. Each is a literal, or has a literal for each value."""
        tables = [each if isinstance(each, Mapping) else {False: ~each, True: each} for each in features]
        return self.any_of(
            self.all_of(table[value] for table, value in zip(tables, values, strict=True))
            for values in product(*tables)
            if holds(*values)
        )

    def implies(self, causes: Iterable[Literal], *effects: Literal) -> None:
        """All the causes together need one of the effects. With no effects, they cannot all hold."""
        self.model.add_bool_or([*(~cause for cause in causes), *effects])
