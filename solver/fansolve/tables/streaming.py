"""Answers a question for every row of a file, while the rows before are written and those after are read."""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays, columns
from fansolve.tables.lookalikes import unread_notes
from fansolve.tables.pace import Pace
from fansolve.tables.question import Answers, Question, error_column, joined
from fansolve.tables.sources import Batch
from fansolve.tables.writing import Write

# Our choice: each worker holds a copy of the solver's tables.
_MOST_WORKERS = 8
# After each of its many calls to Arrow, a thread waits this many seconds for the one that is scoring.
_SWITCH_INTERVAL = 1e-4


class Stream:
    """`tell` is given anything that the user should know before the rows come."""

    def __init__(
        self,
        question: Question,
        column: str,
        prefix: str,
        defaults: dict[str, Any],
        tell: Callable[[str], None],
    ) -> None:
        question.check(defaults)
        self.question = question
        self.column = column
        self.prefix = prefix
        self.defaults = defaults
        self.tell = tell
        self.pace = Pace()
        self.parts: list[Answers] = []
        self.titles: list[str] | None = None

    def run(
        self, batches: Iterator[Batch], write: Write, jobs: int | None
    ) -> Generator[tuple[int, dict[int, str]], None, None]:
        """For each piece once it is answered: how many rows it had, and its errors by line."""
        jobs = jobs or min(os.cpu_count() or 1, _MOST_WORKERS)
        pending: deque[Future[tuple[int, dict[int, str]]]] = deque()
        with ExitStack() as stack:

            def started(executor: Executor) -> Executor:
                stack.callback(executor.shutdown, cancel_futures=True)
                return executor

            stack.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(_SWITCH_INTERVAL)
            # Arrow reads and writes without the interpreter's lock, so threads are enough to overlap those.
            writer, workers = started(ThreadPoolExecutor(1)), started(ThreadPoolExecutor(1))
            ahead = 1 if jobs == 1 else 3
            for batch, whole in self.pace.pieces(batches):
                table = batch.table
                places = columns.find(table.column_names, self.question.column_names, self.column)
                given = {name: arrays.whole(table.column(at)) for name, at in places.items()}
                if self.pace.is_slow and jobs > 1 and not isinstance(workers, ProcessPoolExecutor):
                    workers, ahead = started(_processes(jobs)), 2 * jobs
                if isinstance(workers, ProcessPoolExecutor):
                    # Copies, since a slice would carry all that it was cut from to the other process.
                    given = {name: pa.concat_arrays([column]) for name, column in given.items()}
                answers = workers.submit(_timed, self.question, given, self.defaults, batch.faults)
                pending.append(writer.submit(self._collect, write, batch, whole, answers))
                while len(pending) >= ahead or (pending and pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    def _collect(
        self, write: Write, piece: Batch, whole: pa.Table | None, coming: Future[tuple[Answers, float]]
    ) -> tuple[int, dict[int, str]]:
        answers, seconds = coming.result()
        self.pace.note(piece.table.num_rows, seconds)
        self.parts.append(answers)
        # Only whole batches are written, so that the file does not depend on how the work was cut.
        if whole is not None:
            self._write(write, whole, {name: joined([part[name] for part in self.parts]) for name in answers})
            self.parts.clear()
        errors = answers["error"]
        failed = piece.lines[arrays.to_numpy(errors.is_valid())].tolist()
        return piece.table.num_rows, dict(zip(failed, errors.drop_null().to_pylist(), strict=True))

    def _write(self, write: Write, table: pa.Table, answers: Answers) -> None:
        given, added = table.column_names, [self.prefix + name for name in answers]
        if self.titles is None:
            for note in unread_notes(given, self.question.arguments, self.defaults):
                self.tell(note)
            self.titles = columns.kept_titles(given, added)
            if note := columns.renaming_note(given, self.titles):
                self.tell(f"{note}; --prefix gives the added columns other names")
        # What pandas noted of a column would be taken to describe the new one of that name.
        notes = table.schema.metadata if self.titles == given else None
        write(pa.table([*table.columns, *answers.values()], [*self.titles, *added], metadata=notes))


def _processes(jobs: int) -> Executor:
    # Ctrl-C ends the workers at once, and with no traceback. A fork is not safe beside threads.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_DFL))


def _timed(*arguments: Any) -> tuple[Answers, float]:
    start = time.thread_time()
    return _answers(*arguments), time.thread_time() - start


def _answers(
    question: Question, given: dict[str, Any], defaults: dict[str, Any], faults: dict[int, str]
) -> Answers:
    if not faults:
        return question.ask(given, defaults)
    rows = len(given["hand"])
    sound = np.ones(rows, bool)
    sound[list(faults)] = False
    hands = given["hand"].take(arrays.from_numpy(np.arange(rows), sound))
    answers = question.ask({**given, "hand": hands}, defaults)
    errors = {row: faults.get(row, error) for row, error in enumerate(answers["error"].to_pylist()) if error}
    return {**answers, "error": error_column(errors, rows)}
