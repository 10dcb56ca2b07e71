"""A question that can be put to many rows: the columns that it reads, and the keywords that it takes."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from fansolve.tables.answers import Answers
from fansolve.tables.arrays import Numbers
from fansolve.tables.columns import Column
from fansolve.tables.hands import Hands
from fansolve_models.situation import Situation

SITUATION = tuple(each.name for each in fields(Situation))


class Rows(NamedTuple):
    """Hands under one rule set. `choices` gives each row's place in `settings`, the call's arguments."""

    hands: Hands
    choices: Numbers
    settings: list[dict[str, Any]]
    options: dict[str, Any]  # the arguments that only a keyword gives, and `rules`
    seen: Column | None  # kept out of the settings, since hardly two rows agree on it
    needs_kinds: bool  # whether the tiles in the answers are to be renamed or counted


class Question(NamedTuple):
    name: str
    answer: Callable[[Rows], Answers]
    arguments: tuple[str, ...]  # those that a column may give
    options: tuple[str, ...] = ()  # those that only a keyword gives
    trials: Mapping[str, Callable[..., None]] = {}  # each refuses a bad keyword
    usual: Mapping[str, Any] = {}  # the defaults that are not those of `score`
