"""A question as the user put it: which columns it reads, and how the rows are shared out and answered."""

import time
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import pyarrow as pa

from fansolve.kernel.engines import engine_for
from fansolve.notation.naming import tiles_as
from fansolve.rules.resolve import portable
from fansolve.tables import arrays, columns, outputs, titles
from fansolve.tables.cells import TRUTH, cleaned
from fansolve.tables.hands import BESIDE_COUNTS, Hands
from fansolve.tables.question import Answers, Question, joined
from fansolve.tables.scores import SCORE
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
    tiles: str | None  # the notation of the tiles in answers, or "counts"

    def check(self, beside: Collection[str] = ()) -> None:
        """`beside` are the keywords that have a value for each row."""
        self.question.check(self.defaults | dict.fromkeys({*beside} - {"rules", *BESIDE_COUNTS}))
        for name in {*beside} & {*self.question.options}:
            raise HandError(f"{name} must be one value, for all the rows")
        if self.tiles is not None:
            tiles_as((), self.tiles)

    def given(self, table: Any, beside: Given, made_up: bool = False) -> tuple[Given, str]:
        """By argument, the columns of a table from `frames` or `records`; and the words for what was read."""
        names = [*self.question.arguments, "rules"]
        if "offered" in table.titles and self.question.usual.get("by") == "either":
            names.remove("by")  # in a table of decisions it says how the last tile came, and is no goal
        places = titles.places_of(table.titles, self.hand, (*names, *BESIDE_COUNTS), self.read)
        for name in beside.keys() & places:
            raise HandError(f"the column {table.titles[places[name]]!r} and {name}= both give {name}")
        given = beside | {name: table.column(at) for name, at in places.items()}
        kept = set(map(titles.plain_name, self.read))
        passed = {
            *places.values(),
            *(at for at, it in enumerate(table.titles) if titles.plain_name(it) in kept),
        }
        if not made_up:  # such cells say nothing of what their column holds
            titles.refuse_lookalikes(
                table, passed, [name for name in names if name not in given], self.defaults
            )
        if "by" in places and titles.is_self_drawn(table.titles[places["by"]]):
            ways = {word: "self" if truth else "discard" for word, truth in TRUTH.items()}
            given["by"] = [ways.get(str(cleaned("", c)).lower(), c) for c in columns.values_of(given["by"])]
        if places.keys() - {"hand", *names} and not Hands(given).numbered:
            places = {name: at for name, at in places.items() if name in ("hand", *names)}
        read = ", ".join(repr(table.titles[at]) for at in sorted(places.values()))
        return given, f"columns read: {read}; defaults: {', '.join(self._stood_in(names, given))}"

    def _stood_in(self, names: list[str], given: Given) -> Iterator[str]:
        usual = Situation().arguments() | {"rules": "mcr"} | self.question.usual | self.defaults
        for name in filter(usual.__contains__, names):
            if name in self.defaults or usual[name]:
                yield f"{name} {getattr(usual[name], 'name', usual[name])}" + " if empty" * (name in given)
            elif name not in given:
                yield f"no {name}"

    def renamed(self, old: list[Any], answers: Answers, option: str) -> tuple[list[Any], Answers, str]:
        """The titles and the answers as they are written, and the words for any title that has to change."""
        answers = {self.prefix + name: it for name, it in outputs.with_tiles(answers, self.tiles).items()}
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
                    piece = {name: cells[start:stop] for name, cells in given.items()}
                    yield piece if jobs == 1 else {name: _copied(cells) for name, cells in piece.items()}
                    start = stop or 1

        # A rule file is read once, so that every row meets the same rules.
        defaults = self.defaults | {"rules": portable(engine_for(self.defaults.get("rules", "mcr")).rules)}
        ask = partial(self.question.ask, defaults=defaults, needs_kinds=bool(self.tiles))
        with results_of(partial(_timed, ask), pieces(), jobs) as results:
            for part, seconds in results:
                advance(rows := len(part["error"]))
                if rows >= size // _GROWTH:
                    size = max(1, min(_GROWTH * rows, int(_PIECE_SECONDS * rows / seconds)))
                parts.append(part)
                if is_last.popleft():
                    yield joined(parts)
                    parts.clear()


def question_named(name: str) -> Question:
    """Those other than `score` are imported only now, since they bring the searches with them."""
    if name == "score":
        return SCORE
    from fansolve.tables.unfinished import QUESTIONS

    return QUESTIONS[name]


def _copied(column: columns.Column) -> columns.Column:
    """A slice would carry all that it was cut from to the other process."""
    if isinstance(column, list):
        return column
    if pa.types.is_string_view(column.type):
        column = column.cast(pa.large_string())
    return pa.concat_arrays([arrays.whole(arrays.spread(column))])


def _timed(ask: Callable[[Given], Answers], given: Given) -> tuple[Answers, float]:
    start = time.perf_counter()
    return ask(given), time.perf_counter() - start
