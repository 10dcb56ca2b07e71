"""What every bulk call shares: which columns it reads, its defaults, and a rule set for each row."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.kernel.engines import engine_for
from fansolve.notation.counts import DECLARED
from fansolve.tables import arrays, columns
from fansolve.tables.arrays import Numbers
from fansolve.tables.cells import cleaned
from fansolve.tables.columns import Column
from fansolve.tables.hands import Hands
from fansolve_models.errors import HandError, RulesError
from fansolve_models.situation import Situation

# By name. A column with few different values may come as a dictionary of them, lists included.
Answers = dict[str, pa.Array]

SITUATION = tuple(Situation().arguments())
# Rows are copied out of a table this many at a time, so that they stay in the processor's cache.
SLICE = 8192


def _try_situation(name: str, value: Any) -> None:
    Situation(**{"by": "self", name: value})


def _try_notation(name: str, value: object) -> None:
    from fansolve.notation.notations import notations_for

    notations_for(value)


_TRIALS = {**dict.fromkeys(SITUATION, _try_situation), "notation": _try_notation}


@dataclass(frozen=True)
class Rows:
    """Hands under one rule set. `choices` gives each row's place in `settings`, the call's arguments."""

    hands: Hands
    choices: Numbers
    settings: list[dict[str, Any]]
    options: dict[str, Any]  # the arguments that no column gives, `rules` among them
    seen: Column | None  # kept out of the settings, since hardly two rows agree on it


@dataclass(frozen=True)
class Question:
    name: str
    arguments: tuple[str, ...]  # those that a column may give
    answer: Callable[[Rows], Answers]
    options: tuple[str, ...] = ()  # those that only a keyword gives
    trials: dict[str, Callable[[str, Any], None]] = field(default_factory=dict)  # each refuses a bad keyword

    @property
    def column_names(self) -> tuple[str, ...]:
        return (*self.arguments, *DECLARED, "rules")

    @property
    def keywords(self) -> tuple[str, ...]:
        return (*self.arguments, *self.options, "rules")

    def check(self, defaults: dict[str, Any]) -> None:
        """A wrong keyword is the caller's mistake, and not that of every row."""
        engine_for(defaults.get("rules", "mcr"), defaults.get("engine"))
        trials = {**_TRIALS, **self.trials}
        for name, given in defaults.items():
            if name not in self.keywords:
                raise TypeError(f"{self.name}_many() got an unexpected keyword argument {name!r}")
            if name in trials and (value := cleaned(name, given, numbered=True)) is not None:
                trials[name](name, value)

    def ask(self, given: dict[str, Column], defaults: dict[str, Any]) -> Answers:
        if "rules" in given and len(given["rules"]):
            return self._ask_by_rules(given, defaults)
        hands = Hands(given)
        fixed = {name: cleaned(name, value, hands.numbered) for name, value in defaults.items()}
        fixed = {name: value for name, value in fixed.items() if value is not None}
        options = {name: fixed.pop(name) for name in self.options if name in fixed}
        # A file is read once, so that every row meets the same rules.
        options["rules"] = engine_for(fixed.pop("rules", "mcr")).rules
        stated = {name: given[name] for name in self.arguments if name in given and name != "seen"}
        choices, settings = columns.combinations(stated, len(hands), fixed, hands.numbered)
        return self.answer(Rows(hands, choices, settings, options, given.get("seen")))

    def _ask_by_rules(self, given: dict[str, Column], defaults: dict[str, Any]) -> Answers:
        rest = {name: column for name, column in given.items() if name != "rules"}
        choices, settings = columns.combinations({"rules": given["rules"]}, len(given["rules"]), {}, False)
        order = np.argsort(choices, kind="stable")
        groups = np.split(order, np.cumsum(np.bincount(choices))[:-1])
        blank = self.ask({"hand": pa.nulls(1, pa.string())}, defaults)
        parts = []
        for setting, rows in zip(settings, groups, strict=True):
            try:
                part = {name: columns.taken(column, rows) for name, column in rest.items()}
                parts.append(self.ask(part, {**defaults, **setting}))
            except (HandError, RulesError) as error:
                failed = {**blank, "error": arrays.from_texts([str(error)])}
                parts.append({name: columns.taken(column, 0 * rows) for name, column in failed.items()})
        back = arrays.from_numpy(np.argsort(order))
        return {name: joined([part[name] for part in parts]).take(back) for name in blank}


def joined(parts: list[pa.Array]) -> pa.Array:
    """One of the answers' columns, from its pieces."""
    if len(parts) == 1:
        return parts[0]
    if not pa.types.is_dictionary(parts[0].type):
        return pa.concat_arrays(parts)
    starts = np.cumsum([0, *(len(part.dictionary) for part in parts)], dtype=np.int32)
    indices = np.concatenate([arrays.to_numpy(p.indices) + at for p, at in zip(parts, starts, strict=False)])
    values = pa.concat_arrays([part.dictionary for part in parts])
    return pa.DictionaryArray.from_arrays(arrays.from_numpy(indices), values)


def error_column(errors: dict[int, str], rows: int) -> pa.Array:
    """From the messages of the rows that failed, in order."""
    if not errors:
        return pa.nulls(rows, pa.string())
    failed = np.zeros(rows, bool)
    failed[list(errors)] = True
    places = arrays.from_numpy(np.cumsum(failed) - 1, failed)
    return arrays.from_texts(list(errors.values())).take(places)
