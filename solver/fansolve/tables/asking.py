"""A question as the user put it: which columns it reads, and how the rows are shared out and answered."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fansolve.notation.counts import DECLARED
from fansolve.tables import columns, titles
from fansolve.tables.cells import TRUTH, cleaned
from fansolve.tables.question import Answers, Question, joined
from fansolve.workers import results_of
from fansolve_models.errors import HandError
from fansolve_models.situation import Situation

# Our choices. A row may take a microsecond or a second, so pieces are cut to the measured speed.
_PIECE_SECONDS = 0.25
_GROWTH = 32
Given = dict[str, columns.Column]


class Asking(NamedTuple):
    question: Question
    hand: Any  # the title of the hands' column
    prefix: str
    read: Mapping[Any, str | None]  # a title's argument, or None for a column that only passes through
    defaults: dict[str, Any]

    def given(self, table: Any, beside: Given) -> tuple[Given, str]:
        """By argument, the columns of a table from `frames` or `records`; and the words for what was read."""
        names = (*self.question.arguments, "rules")
        places = titles.places_of(table.titles, self.hand, (*names, *DECLARED), self.read)
        for name in beside.keys() & places:
            raise HandError(f"the column {table.titles[places[name]]!r} and {name}= both give {name}")
        given = beside | {name: table.column(at) for name, at in places.items()}
        passed = {*places.values(), *(at for at, title in enumerate(table.titles) if title in self.read)}
        titles.refuse_lookalikes(table, passed, [name for name in names if name not in given], self.defaults)
        if "by" in places and titles.is_self_drawn(table.titles[places["by"]]):
            ways = {word: "self" if truth else "discard" for word, truth in TRUTH.items()}
            given["by"] = [ways.get(str(cleaned("", c)).lower(), c) for c in columns.values_of(given["by"])]
        usual = Situation().arguments() | {"rules": "mcr"} | self.question.usual | self.defaults
        stood_in = (
            f"{name} {getattr(usual[name], 'name', usual[name]) or 'none'}" + " if empty" * (name in given)
            for name in names
            if name in usual and (usual[name] or name not in given)
        )
        read = ", ".join(repr(table.titles[at]) for at in sorted(places.values()))
        return given, f"columns read: {read}; defaults: {', '.join(stood_in)}"

    def renamed(self, old: list[Any], answers: Answers, option: str) -> tuple[list[Any], Answers, str]:
        """The titles and the answers as they are written, and the words for any title that has to change."""
        answers = {self.prefix + name: answer for name, answer in answers.items()}
        new = titles.kept_titles(old, answers)
        changes = [f"{was} is kept as {now}" for was, now in zip(old, new, strict=True) if was is not now]
        words = f"the input's column {', and '.join(changes)}; {option} gives the added columns other names"
        return new, answers, words if changes else ""

    def answers(
        self, batches: Iterable[Given], jobs: int, advance: Callable[[int], object]
    ) -> Generator[Answers, None, None]:
        """Each batch's answers. `advance` is told of each few rows as they are done."""
        size, parts, is_last = 1, [], deque[bool]()

        def pieces() -> Iterator[Given]:
            for given in batches:
                start, rows = 0, len(given["hand"])
                while start < rows or not start:
                    stop = min(start + size, rows)
                    is_last.append(stop == rows)
                    # A slice would carry all that it was cut from to the other process.
                    copy = np.arange(start, stop * (jobs > 1))
                    yield {k: columns.taken(c, copy) if jobs > 1 else c[start:stop] for k, c in given.items()}
                    start = stop or 1

        with results_of(partial(_timed, self.question, self.defaults), pieces(), jobs) as results:
            for part, seconds in results:
                advance(rows := len(part["error"]))
                if rows >= size // _GROWTH:
                    size = max(1, min(_GROWTH * rows, int(_PIECE_SECONDS * rows / seconds)))
                parts.append(part)
                if is_last.popleft():
                    yield joined(parts)
                    parts.clear()


def _timed(question: Question, defaults: dict[str, Any], given: Given) -> tuple[Answers, float]:
    start = time.perf_counter()
    return question.ask(given, defaults), time.perf_counter() - start
