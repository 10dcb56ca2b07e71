"""Runs slow questions in worker processes, since the kernel would hold a thread's lock on the interpreter."""

from collections.abc import Awaitable, Callable

import anyio
from anyio import to_process

from fansolve.web.commands import Reply, refusal
from fansolve_models.language import _


class Workers:
    """A few processes with a short queue. One that overruns is killed, and another is started."""

    def __init__(self, processes: int, most_in_flight: int, seconds: float) -> None:
        self._turns = anyio.Semaphore(processes)
        self._own_count = anyio.CapacityLimiter(processes)  # anyio's default would be shared by every lane
        self._room = most_in_flight
        self._seconds = seconds

    async def run(
        self, question: Callable[[], Awaitable[Callable[[], Reply]]], is_gone: Callable[[], Awaitable[bool]]
    ) -> Reply:
        """`question` reads the request, and is not called if there is no room."""
        if self._room == 0:
            return refusal(503, _("the server is busy; try again in a moment"))
        self._room -= 1
        try:
            work = await question()
            async with self._turns:
                # The page gives up its question whenever the hand changes.
                if await is_gone():
                    return refusal(503, "")
                with anyio.move_on_after(self._seconds):
                    return await to_process.run_sync(work, cancellable=True, limiter=self._own_count)
            return refusal(503, _("that takes more than {seconds} seconds").format(seconds=self._seconds))
        except anyio.BrokenWorkerProcess:
            return refusal(503, _("the process that was answering has stopped; try again"))
        finally:
            self._room += 1
