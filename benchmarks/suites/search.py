"""Searching for hands, proving maxima, and proving that there is no hand. No peer does any of them."""

import sys
from random import Random
from statistics import median

import fansolve as fs
from benchmarks.harness import Row
from fansolve_models.rulesets.serpents import SERPENTS

MAXIMA = {
    "any hand": {},
    "concealed, by discard": {"concealed": True, "by": "discard"},
    "melded, self-drawn": {"concealed": False, "by": "self"},
    "melded, by discard": {"concealed": False, "by": "discard"},
}


def measure(bench):
    model = fs.HandModel  # imports the solver, which is timed with the commands
    for rules in ("mcr", "guobiao", "classical"):
        yield Row(f"building the whole-hand model, once ({rules})", bench.time(lambda r=rules: model(r)))
    yield from _single_finds(bench)
    for work, requests in list(MAXIMA.items())[: bench.size(len(MAXIMA))]:
        yield _maximum(bench, f"maximum, {work} (guobiao)", rules="guobiao", **requests)
    yield _maximum(bench, "maximum, any hand (mcr)")
    yield _maximum(bench, "maximum, any hand (classical)", rules="classical")
    large = [fan for fan in fs.fans() if fan.points > 2]
    yield _maximum(bench, "maximum, only fans worth 2 or less (mcr)", lacks=large)
    yield Row("find, a hand with five waits (mcr)", bench.time(lambda: next(fs.find(waits=5))))
    count = bench.size(50)
    quiz = fs.find(min_points=8, max_points=16, seed=bench.seed)
    yield Row("find, each further hand of a quiz (mcr)", bench.time(lambda: quiz.take(count)) / count)
    impossible = [pair for pair in fs.pairs() if not pair.example]
    searches = [fs.find(has=pair[:2]) for pair in Random(bench.seed).sample(impossible, bench.size(20))]
    yield _median(bench, "find, an impossible pair and its conflict (mcr)", [s.take for s in searches], 1)
    yield Row("pairs, one fan with every other (guobiao)", bench.time(lambda: fs.pairs(28, rules="guobiao")))
    bare, _ = bench.process(sys.executable, "-c", "pass", repeat=3)
    for command in (("find", "--has", "all_green"), ("maximum",), ("pairs",)):
        seconds, megabytes = bench.command(*command)
        yield Row(f"fansolve {command[0]}", seconds, "python -c pass", bare, megabytes)


def _single_finds(bench):
    items = [*(("mcr", fan) for fan in fs.fans()), *(("classical", serpent) for serpent in SERPENTS)]
    calls = [
        lambda rules=rules, item=item: next(fs.find(rules=rules, has=item.key, seed=bench.seed))
        for rules, item in Random(bench.seed).sample(items, min(len(items), bench.size(len(items))))
    ]
    yield _median(bench, "find, a hand for each fan and serpent", calls)


def _median(bench, work, calls, *arguments):
    times = [bench.time(lambda call=call: call(*arguments)) for call in calls]
    return Row(f"{work}, median", median(times), note=f"slowest of {len(times)}: {max(times):.2f} s")


def _maximum(bench, work, **requests):
    found = []
    seconds = bench.time(lambda: found.append(fs.maximum(**requests)))
    return Row(work, seconds, note=f"{found[0].points}, {'proved' if found[0].proved else 'not proved'}")
