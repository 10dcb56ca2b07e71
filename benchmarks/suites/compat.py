"""`fansolve.compat` beside the functions that it replaces, on the same tuples."""

import MahjongGB

from benchmarks.harness import Row
from fansolve import compat
from support import peer


def run(function, calls):
    for arguments in calls:
        try:  # noqa: SIM105 (`suppress` would cost more than the call)
            function(*arguments)
        except TypeError:
            pass


def compare(bench, name, calls, detail=""):
    ours, theirs = (
        bench.time(lambda module=module: run(getattr(module, name), calls)) / len(calls)
        for module in (compat, MahjongGB)
    )
    return Row(f"compat.{name}{detail}", ours, "PyMahjongGB", theirs)


def measure(bench):
    count = bench.size(50_000)
    wins = bench.wins(2 * count + 1000, rules="guobiao")
    calls = [peer.arguments(hand, **situation) for hand, situation in wins]
    yield compare(bench, "MahjongFanCalculator", calls[:1000], ", the first calls, which fill its tables")
    calls = calls[1000:]
    yield compare(bench, "MahjongFanCalculator", calls[:count])
    yield compare(bench, "MahjongFanCalculator", [(*each, True) for each in calls[count:]], ", verbose")
    losses = [peer.arguments(hand) for hand in bench.deals(count, 14)]
    yield compare(bench, "MahjongFanCalculator", losses, ", not a win")
    deals = [peer.loose(hand) for hand in bench.deals(count)]
    yield compare(bench, "MahjongShanten", [((), hand) for hand in deals], ", dealt hands")
    yield compare(bench, "MahjongShanten", [each[:2] for each in calls[:count]], ", ready hands")
    for name in compat.__all__:
        if not name.startswith("Mahjong"):
            yield compare(bench, name, [(hand,) for hand in deals])
