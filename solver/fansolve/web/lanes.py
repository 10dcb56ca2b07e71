"""Runs slow questions in worker processes, since the kernel would hold a thread's lock on the interpreter."""

from collections.abc import Awaitable, Callable

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException

from fansolve.web.commands import Reply
from fansolve_models.language import _


def busy() -> HTTPException:
    """The one refusal after which the same request is worth sending again."""
    return HTTPException(503, _("the server is busy; try again in a moment"), {"retry-after": "1"})


class Workers:
    """A few processes with a short queue. One that overruns is killed, and another is started."""

    def __init__(self, processes: int, most_in_flight: int, seconds: float) -> None:
        self._turns = anyio.Semaphore(processes)
        self._own_count = anyio.CapacityLimiter(processes)  # anyio's default would be shared by every lane
        self._room = most_in_flight
        self._seconds = seconds

    def check_room(self) -> None:
        if self._room == 0:
            raise busy()

    async def run(self, work: Callable[[], Reply], is_gone: Callable[[], Awaitable[bool]]) -> Reply:
        self.check_room()
        self._room -= 1
        try:
            async with self._turns:
                # The page gives up its question whenever the hand changes.
                if await is_gone():
                    raise busy()
                with anyio.move_on_after(self._seconds):
                    return await to_process.run_sync(work, cancellable=True, limiter=self._own_count)
            fault = _("that takes more than {seconds} seconds").format(seconds=self._seconds)
        except anyio.BrokenWorkerProcess:
            fault = _("the process that was answering has stopped; try again")
        finally:
            self._room += 1
        raise HTTPException(503, fault)
