"""`fansolve serve` on loopback: a score beside an empty route, and a crowd beside the slowest advice.

The crowd lasts a minute, unless the scale is less than 1.
"""

import asyncio
import json
from itertools import cycle
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

import psutil

from benchmarks.harness import Row
from fansolve.web import limits
from support.serving import served

CLIENTS = 50
SECONDS = 60


class Connection:
    """As little of a client as can be, so that the times are the server's."""

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def post(self, path, arguments):
        """Gives the seconds that it took, or None for an error."""
        body = json.dumps(arguments).encode()
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        start = perf_counter()
        self.writer.write(head.encode() + body)
        reply = await self.reader.readuntil(b"\r\n\r\n")
        await self.reader.readexactly(int(reply.partition(b"content-length:")[2].split(b"\r")[0] or 0))
        return perf_counter() - start if reply.split()[1].startswith(b"2") else None


async def round_trips(port, wins):
    connection = await Connection().open(port)
    await connection.post("/api/waits", {"hand": "234m 456p 345s 88s 67m"})  # the worker has started
    pairs = [(await connection.post("/api/score", win), await connection.post("/alive", {})) for win in wins]
    score, empty = map(median, zip(*pairs, strict=True))
    return Row("POST /api/score, median round trip", score, "an empty route", empty)


async def crowd(port, server, wins, deals, seconds):
    scores, advice, sizes, end = [], [], [], perf_counter() + seconds

    async def client(path, questions, times):
        connection = await Connection().open(port)
        while perf_counter() < end:
            times.append(await connection.post(path, next(questions)))

    async def watch():
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            sizes.append([each.memory_info().rss / 2**20 for each in (server, *server.children())])

    hands = cycle(wins)
    slowest = ({"hand": str(hand), "effort": limits.MOST["effort"]} for hand in cycle(deals))
    scorers = [client("/api/score", hands, scores) for _ in range(CLIENTS)]
    await asyncio.gather(*scorers, client("/api/advise", slowest, advice), watch())
    errors, times = [*scores, *advice].count(None), sorted(filter(None, scores))
    note = (
        f"{len(scores):,} scores and {len(advice):,} pieces of advice in {seconds:g} s, {errors} errors; "
        f"99 in 100 within {1000 * times[len(times) * 99 // 100]:.0f} ms; "
        f"the server at each sixth: {', '.join(f'{own:.0f}' for own, *_ in sizes)} MB; "
        f"its workers: {', '.join(f'{sum(workers):.0f}' for _, *workers in sizes)} MB"
    )
    work = f"the same, from {CLIENTS} clients at once, beside the slowest advice"
    return Row(work, median(times), megabytes=max(map(sum, sizes)), note=note)


def measure(bench):
    wins = [{"hand": str(hand), **situation} for hand, situation in bench.wins(bench.size(20_000))]
    with served() as (process, address):
        port, server = urlsplit(address).port, psutil.Process(process.pid)
        yield asyncio.run(round_trips(port, wins[:3000]))
        yield asyncio.run(crowd(port, server, wins, bench.deals(500, 14), SECONDS * min(bench.scale, 1)))
