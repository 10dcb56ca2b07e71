"""What every bulk call shares: which columns it reads, its defaults, and a rule set for each row."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fansolve.kernel.engines import engine_for
from fansolve.notation.notations import notations_for
from fansolve.tables import arrays, columns
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import Column
from fansolve.tables.hands import Hands
from fansolve_models import situation
from fansolve_models.errors import HandError, RulesError

# By name. A column with few different values may come as a dictionary of them, lists included.
Answers = dict[str, pa.Array]

SITUATION = tuple(each.name for each in fields(situation.Situation))
# Rows are copied out of a table this many at a time, so that they stay in the processor's cache.
SLICE = 8192


class Rows(NamedTuple):
    """Hands under one rule set. `choices` gives each row's place in `settings`, the call's arguments."""

    hands: Hands
    choices: arrays.Numbers
    settings: list[dict[str, Any]]
    options: dict[str, Any]  # the arguments that only a keyword gives, and `rules`
    seen: Column | None  # kept out of the settings, since hardly two rows agree on it
    needs_kinds: bool  # whether the tiles in the answers are to be renamed or counted


@dataclass(frozen=True)
class Question:
    name: str
    answer: Callable[[Rows], Answers]
    arguments: tuple[str, ...]  # those that a column may give
    options: tuple[str, ...] = ()  # those that only a keyword gives
    trials: dict[str, Callable[..., None]] = field(default_factory=dict)  # each refuses a bad keyword
    usual: dict[str, Any] = field(default_factory=dict)  # the defaults that are not those of `score`

    def check(self, defaults: dict[str, Any]) -> None:
        """A wrong keyword is the caller's mistake, and not that of every row."""
        engine = engine_for(defaults.get("rules", "mcr"), defaults.get("engine"))
        notations_for(defaults.get("notation"))
        situation.declared_bits(engine.facts, defaults.get("declared") or ())
        for name, given in defaults.items():
            if name not in (*self.arguments, *self.options, "rules"):
                raise TypeError(f"{self.name}_many() got an unexpected keyword argument {name!r}")
            if (value := cleaned(name, given, numbered=True)) is not None:
                if name in self.trials:
                    self.trials[name](rules=engine.rules, **{name: value})
                elif name in SITUATION:
                    situation.cleaned(name, value)

    def ask(self, given: dict[str, Column], defaults: dict[str, Any], needs_kinds: bool) -> Answers:
        if "rules" in given and len(given["rules"]):
            return self._ask_by_rules(given, defaults, needs_kinds)
        hands = Hands(given)
        options = {name: it for name in defaults if (it := cleaned(name, defaults[name], True)) is not None}
        # A file is read once, so that every row meets the same rules.
        options["rules"] = engine_for(options.get("rules", "mcr")).rules
        stated = {name: columns.distinct(given[name]) for name in given.keys() & {*self.arguments} - {"seen"}}
        choices, examples = columns.combinations(stated.values(), len(hands.column))
        by_name = {name: [options.pop(name)] * len(examples) for name in options.keys() & {*self.arguments}}
        for name, (numbers, cells) in stated.items():
            default = by_name[name][0] if by_name.get(name) else None
            values = [
                default if (it := cleaned(name, cell, hands.numbered)) is None else it for cell in cells
            ]
            by_name[name] = list(map(values.__getitem__, numbers[examples].tolist()))
        settings = [
            dict(zip(by_name, values, strict=False))
            for values in zip(*by_name.values(), examples, strict=True)
        ]
        return self.answer(Rows(hands, choices, settings, options, given.get("seen"), needs_kinds))

    def _ask_by_rules(self, given: dict[str, Column], defaults: dict[str, Any], needs_kinds: bool) -> Answers:
        numbers, names = columns.distinct(given["rules"])
        order, parts = np.argsort(numbers, kind="stable"), []
        for rows in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1):
            part = {name: columns.taken(column, rows) for name, column in given.items() if name != "rules"}
            rules = cleaned("rules", names[numbers[rows[0]]])
            try:
                parts.append(
                    self.ask(part, defaults | ({} if rules is None else {"rules": rules}), needs_kinds)
                )
            except (HandError, RulesError) as error:
                blank = self.ask({"hand": pa.nulls(len(rows), pa.string())}, defaults, needs_kinds)
                parts.append({**blank, "error": arrays.from_texts([str(error)] * len(rows))})
        return {name: columns.taken(column, np.argsort(order)) for name, column in joined(parts).items()}


def joined(parts: list[Answers]) -> Answers:
    return {name: arrays.joined([part[name] for part in parts]) for name in parts[0]}


def error_column(errors: dict[int, str], rows: int) -> pa.Array:
    """From the messages of the rows that failed, in order."""
    if not errors:
        return pa.nulls(rows, pa.string())
    failed = np.zeros(rows, bool)
    failed[list(errors)] = True
    return arrays.from_texts(list(errors.values())).take(arrays.from_numpy(np.cumsum(failed) - 1, failed))
