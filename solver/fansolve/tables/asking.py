"""A question as the user put it: which columns it reads, and how the rows are shared out and answered."""

import time
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from fansolve.kernel.engines import engine_for
from fansolve.notation.naming import tiles_as
from fansolve.notation.notations import notations_for
from fansolve.rules.resolve import portable
from fansolve.tables import arrays, columns, titles
from fansolve.tables.answers import Added, Answers, joined
from fansolve.tables.cells import TRUTH, cleaned
from fansolve.tables.hands import BESIDE_COUNTS, Hands
from fansolve.tables.question import SITUATION, Question, Rows
from fansolve.tables.scores import SCORE
from fansolve.workers import results_of
from fansolve_models import situation
from fansolve_models.errors import HandError, RulesError
from fansolve_models.language import _
from fansolve_models.phrases import clauses, commas

# Our choices. A row may take a microsecond or a second, so pieces are cut to the measured speed.
_PIECE_SECONDS = 0.25
_GROWTH = 32
_USUAL = situation.Situation().arguments() | {"rules": "mcr"}
Given = dict[str, columns.Column]


class Asking(NamedTuple):
    question: Question
    hand: Any  # the title of the hands' column
    prefix: str
    read: Mapping[Any, str | None]  # a title's argument, or None for a column that only passes through
    defaults: dict[str, Any]
    tiles: str | None  # the notation of the tiles in answers, or "counts"

    def check(self, beside: Collection[str] = ()) -> None:
        """A wrong keyword is the caller's mistake, not every row's. Those `beside` have a value for each."""
        question, defaults = self.question, self.defaults
        engine = engine_for(defaults.get("rules", "mcr"), defaults.get("engine"))
        notations_for(defaults.get("notation"))
        situation.declared_bits(engine.facts, defaults.get("declared") or ())
        for name in {*defaults, *({*beside} - {*BESIDE_COUNTS})} - {*question.arguments, "rules"}:
            if name not in question.options:
                raise TypeError(f"{question.name}_many() got an unexpected keyword argument {name!r}")
            if name in beside:
                raise HandError(_("{name} must be one value, for all the rows").format(name=name))
        for name, value in self._keywords().items():
            if name in question.trials:
                question.trials[name](rules=engine.rules, **{name: value})
            elif name in SITUATION:
                situation.cleaned(name, value)
        if self.tiles is not None:
            tiles_as((), self.tiles)

    def _keywords(self) -> dict[str, Any]:
        return {
            name: it for name in self.defaults if (it := cleaned(name, self.defaults[name], True)) is not None
        }

    def given(self, table: Any, beside: Given, made_up: bool = False) -> tuple[Given, str]:
        """By argument, the columns of a table from `frames` or `records`; and the words for what was read."""
        names = [*self.question.arguments, "rules"]
        if "offered" in table.titles and self.question.usual.get("by") == "either":
            names.remove("by")  # in a table of decisions it says how the last tile came, and is no goal
        places = titles.places_of(table.titles, self.hand, (*names, *BESIDE_COUNTS), self.read)
        for name in beside.keys() & places:
            both = _("the column {title!r} and {name}= both give {name}")
            raise HandError(both.format(title=table.titles[places[name]], name=name))
        given = beside | {name: table.column(at) for name, at in places.items()}
        if not made_up:  # such cells say nothing of what their column holds
            missing = [name for name in names if name not in given]
            titles.refuse_lookalikes(table, places, self.read, missing, self.defaults)
        if "by" in places and titles.is_self_drawn(table.titles[places["by"]]):
            ways = {word: "self" if truth else "discard" for word, truth in TRUTH.items()}
            given["by"] = [ways.get(str(cleaned("", c)).lower(), c) for c in columns.values_of(given["by"])]
        if places.keys() - {"hand", *names} and not Hands(given).numbered:
            places = {name: at for name, at in places.items() if name in ("hand", *names)}
        read = commas(repr(table.titles[at]) for at in sorted(places.values()))
        words = _("columns read: {read}; defaults: {defaults}")
        return given, words.format(read=read, defaults=clauses(*self._stood_in(names, given)))

    def _stood_in(self, names: list[str], given: Given) -> Iterator[str]:
        usual = {**_USUAL, **self.question.usual, **self.defaults}
        for name in filter(usual.__contains__, names):
            if name in self.defaults or usual[name]:
                value = getattr(usual[name], "name", usual[name])
                default = f"{name} {_(str(value)) if self.question.usual.get(name) is value else value}"
                yield _("{default} if empty").format(default=default) if name in given else default
            elif name not in given:
                yield _("no {argument}").format(argument=name)

    def added(self, old: list[Any], answers: Answers, option: str) -> tuple[list[Any], dict[str, Added], str]:
        """The titles and the answers as they are written, and the words for any title that has to change."""
        added = answers.columns(self.prefix, self.tiles)
        new = titles.kept_titles(old, added)
        kept = _("the input's column {old} is kept as {new}")
        changes = clauses(*(kept.format(old=a, new=b) for a, b in zip(old, new, strict=True) if a is not b))
        words = _("{changes}; {option} gives the added columns other names")
        return new, added, changes and words.format(changes=changes, option=option)

    def answer(self, given: Given) -> Answers:
        if "rules" in given and len(given["rules"]):
            return self._answer_by_rules(given)
        hands, options, arguments = Hands(given), self._keywords(), {*self.question.arguments}
        options["rules"] = engine_for(options.get("rules", "mcr")).rules
        usual = {name: options.pop(name) for name in options.keys() & arguments}
        stated = {name: columns.distinct(given[name]) for name in given.keys() & arguments - {"seen"}}
        choices, examples = columns.combinations(stated.values(), len(hands.column))
        settings = [dict(usual) for _row in examples]
        for name, (numbers, cells) in stated.items():
            values = [cleaned(name, cell, hands.numbered) for cell in cells]
            for setting, number in zip(settings, numbers[examples].tolist(), strict=True):
                if values[number] is not None:
                    setting[name] = values[number]
        return self.question.answer(
            Rows(hands, choices, settings, options, given.get("seen"), bool(self.tiles))
        )

    def _answer_by_rules(self, given: Given) -> Answers:
        numbers, names = columns.distinct(given["rules"])
        order, parts = np.argsort(numbers, kind="stable"), []
        for rows in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1):
            part = {name: columns.taken(column, rows) for name, column in given.items() if name != "rules"}
            rules = cleaned("rules", names[numbers[rows[0]]])
            try:
                parts.append((self if rules is None else self._under(rules)).answer(part))
            except (HandError, RulesError) as error:
                blank = self.answer({"hand": [None] * len(rows)})
                parts.append(blank._replace(errors=dict.fromkeys(blank.errors, str(error))))
        return joined(parts, order)

    def _under(self, rules: object) -> "Asking":
        """A rule file is read once, so that every row meets the same rules."""
        return self._replace(defaults=self.defaults | {"rules": portable(engine_for(rules).rules)}, read={})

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

        with results_of(self._under(self.defaults.get("rules", "mcr"))._timed, pieces(), jobs) as results:
            for part, seconds in results:
                advance(rows := len(part.numbers))
                if rows >= size // _GROWTH:
                    size = max(1, min(_GROWTH * rows, int(_PIECE_SECONDS * rows / seconds)))
                parts.append(part)
                if is_last.popleft():
                    yield joined(parts)
                    parts.clear()

    def _timed(self, given: Given) -> tuple[Answers, float]:
        start = time.perf_counter()
        return self.answer(given), time.perf_counter() - start


def question_named(name: str) -> Question:
    """Those other than `score` are imported only now, since they bring the searches with them."""
    if name == "score":
        return SCORE
    from fansolve.tables.unfinished import QUESTIONS

    return QUESTIONS[name]


def _copied(column: columns.Column) -> columns.Column:
    """A slice would carry all that it was cut from to the other process."""
    return column if isinstance(column, list) else pa.concat_arrays([arrays.whole(arrays.spread(column))])
