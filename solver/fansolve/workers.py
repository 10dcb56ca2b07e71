"""Spreads tasks over processes that end when their parent does, however it ends.

They are plain subprocesses that talk through pipes. Those of `multiprocessing` outlive a killed parent,
run the user's script again unless it is guarded, and cannot be started from a Dask worker.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from numbers import Integral
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from fansolve_models.errors import HandError
from fansolve_models.language import _, speaking, spoken

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# Our choices. Each worker holds a copy of the solver's tables, and takes about this long to start.
MOST_JOBS = 256
_SECONDS_ALONE = 0.2
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from fansolve.workers import _serve; _serve()"


def results_of(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> "closing[Generator[_Result, None, None]]":
    """`with results_of(...) as results` gives `map(work, tasks)`, worked out by `jobs` processes.

    `work`, which is sent once, the tasks and the results must be picklable. Tasks are drawn only a few
    ahead. This process does them until a worker is ready, so a short job loses nothing to `jobs`.
    An error in `work` is raised here, and a worker's death as `ChildProcessError`.
    """
    if isinstance(jobs, bool) or not isinstance(jobs, Integral) or not 1 <= jobs <= MOST_JOBS:
        raise HandError(
            _("jobs must be a whole number from 1 to {most}, not {jobs!r:.40}").format(
                most=MOST_JOBS, jobs=jobs
            )
        )
    return closing(_results(work, tasks, int(jobs)))


def _results(work: Callable[[Any], Any], tasks: Iterable[Any], jobs: int) -> Generator[Any, None, None]:
    idle: SimpleQueue[_Worker] = SimpleQueue()
    starts: list[Future[None]] = []
    pending: deque[Future[Any]] = deque()

    def ask(worker: "_Worker", message: object) -> Any:
        try:
            return worker.ask(message)
        finally:
            idle.put(worker)

    began = time.monotonic()
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as workers:
        for task in tasks:
            if jobs > 1 and not starts and time.monotonic() - began >= _SECONDS_ALONE:
                for _job in range(jobs):
                    worker = workers.enter_context(closing(_Worker()))
                    starts.append(threads.submit(ask, worker, (work, spoken())))
            # `result` raises if a worker died as it started.
            if not [start.result() for start in starts if start.done()]:
                yield work(task)
                continue
            pending.append(threads.submit(lambda task: ask(idle.get(), task), task))
            while pending and (pending[0].done() or len(pending) > 3 * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _Worker:
    def __init__(self) -> None:
        # In a group of its own, since Ctrl-C is the parent's to hear.
        self._process: Any = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def ask(self, message: object) -> Any:
        try:
            pickle.dump(message, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._process.kill()
            code = self._process.wait()
            how = (
                _("a worker process was killed by signal {signal}").format(signal=-code)
                if code < 0
                else _("a worker process ended with status {code}").format(code=code)
            )
            raise ChildProcessError(
                _("{how}, so the work is not complete; if memory ran out, use fewer jobs").format(how=how)
            ) from None
        if error:
            raise error
        return result

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # what was still to be sent cannot be
            pass


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    messages: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(messages,), daemon=True).start()
    work, language = messages.get()
    reply: tuple[Any, Exception | None] = (None, None)
    with speaking(language), suppress(BrokenPipeError), replies:
        while True:
            pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
            try:
                reply = work(messages.get()), None
            except Exception as error:
                reply = None, error


def _listen(messages: SimpleQueue[Any]) -> None:
    """The pipe closes when the parent ends, and then so does this process, even in the middle of a task."""
    try:
        with open(0, "rb", closefd=False) as requests:
            while True:
                messages.put(pickle.load(requests))
    finally:
        os._exit(1)
