"""Answers a question for every row of a file, while the rows before are written and those after are read."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

import numpy as np
import pyarrow as pa

from fansolve.tables import arrays, columns
from fansolve.tables.question import Answers, Question, error_column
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
        self.titles: list[str] | None = None

    def run(
        self, batches: Iterator[Batch], write: Write, jobs: int | None
    ) -> Generator[tuple[int, dict[int, str]], None, None]:
        """For each batch once it is written: how many rows it had, and its errors by line."""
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
            ahead, rows = 1 if jobs == 1 else 3, 0
            for batch in batches:
                table = batch.table
                places = columns.find(table.column_names, self.question.column_names, self.column)
                given = {name: arrays.whole(table.column(at)) for name, at in places.items()}
                slow = self.question.slow and jobs > 1 and rows > self.question.batch_rows
                if slow and not isinstance(workers, ProcessPoolExecutor):
                    workers, ahead = started(_processes(jobs)), 2 * jobs
                rows += table.num_rows
                answers = workers.submit(_answers, self.question, given, self.defaults, batch.faults)
                pending.append(writer.submit(self._write, write, batch, answers))
                while len(pending) >= ahead or (pending and pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    def _write(self, write: Write, batch: Batch, coming: Future[Answers]) -> tuple[int, dict[int, str]]:
        answers, table = coming.result(), batch.table
        added = [self.prefix + name for name in answers]
        if self.titles is None:
            given = table.column_names
            self.titles = columns.kept_titles(given, added)
            if note := columns.renaming_note(given, self.titles):
                self.tell(f"{note}; --prefix gives the added columns other names")
        # What pandas noted of a column would be taken to describe the new one of that name.
        notes = table.schema.metadata if self.titles == table.column_names else None
        write(
            pa.Table.from_arrays([*table.columns, *answers.values()], [*self.titles, *added], metadata=notes)
        )
        failed = batch.lines[arrays.to_numpy(answers["error"].is_valid())]
        return table.num_rows, dict(
            zip(failed.tolist(), answers["error"].drop_null().to_pylist(), strict=True)
        )


def _processes(jobs: int) -> Executor:
    # Only the parent hears Ctrl-C. A fork is not safe beside threads.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))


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
