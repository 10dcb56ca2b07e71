"""Explanations, claims, losers' hands and whole deals. No peer has any of them."""

import sys
from collections import Counter
from random import Random

import fansolve as fs
from benchmarks.harness import Row

RING = "[234m][234p] 567m 56p 88s 7p"


def measure(bench):
    for rules in ("mcr", "guobiao", "classical"):
        yield from _explanations(bench, rules)
    yield from _deals(bench)
    commands = {
        "fansolve explain": ("explain", RING),
        "fansolve explain, a lost claim": ("explain", RING, "--claim", "no_honours"),
        "fansolve loser": ("loser", "[CCC] 999p 234m SS 57s"),
        "fansolve settle": (
            "settle",
            "--east",
            2,
            "--south",
            46,
            "--west",
            12,
            "--north",
            "123456789m CCC NN",
        ),
    }
    bare, _ = bench.process(sys.executable, "-c", "pass", repeat=3)
    for work, command in commands.items():
        seconds, megabytes = bench.command(*command, repeat=3)
        yield Row(work, seconds, "python -c pass", bare, megabytes)


def _each(bench, work, call, inputs):
    return Row(work, bench.time(lambda: [call(*each) for each in inputs]) / len(inputs))


def _explanations(bench, rules):
    def explain(hand, situation, claim=None):
        return fs.explain(hand, rules=rules, claim=claim, **situation)

    for salt, (work, call, rare) in enumerate(
        [
            ("explain, usual hands", explain, False),
            ("explain, rare hands", explain, True),
            ("explain and print", lambda *win: str(explain(*win)), False),
        ]
    ):
        wins = bench.wins(bench.size(3000), rules=rules, rare=rare, salt=salt)
        yield _each(bench, f"{work} ({rules})", call, wins)
    random, items = Random(bench.seed), fs.fans(rules)
    wins = bench.wins(bench.size(500), rules=rules, rare=True, salt=3)
    yield _each(
        bench, f"explain, any claim ({rules})", explain, [(*win, random.choice(items)) for win in wins]
    )
    lost = [(*win, rejected[0].key) for win in wins if (rejected := explain(*win).rejected)]
    if lost:
        explain(*lost[0])  # the solver's import is timed with the command
        yield _each(bench, f"explain, a rejected claim ({rules})", explain, lost)


def _deals(bench):
    random = Random(bench.seed)
    yield _each(
        bench, "score_loser, dealt hands", fs.score_loser, [(hand,) for hand in bench.deals(bench.size(5000))]
    )
    flushes = [(fs.Hand(tuple(random.sample([*range(9)] * 4, 13))),) for _ in range(bench.size(500))]
    yield _each(bench, "score_loser, one suit", fs.score_loser, flushes)
    deals = []
    for hand, _ in bench.wins(bench.size(1000), rules="classical"):
        wall = random.sample(list((Counter([*range(34)] * 4) - Counter(hand.kinds)).elements()), 39)
        deals.append(([hand, *(fs.Hand(tuple(wall[at::3])) for at in range(3))],))
    yield _each(bench, "settle, four hands", fs.settle, deals)
    yield _each(
        bench, "settle, four hands (mcr)", lambda deal: fs.settle(deal, rules="mcr", discarder="S"), deals
    )
    totals = [(random.choices(range(500), k=4),) for _ in range(bench.size(5000))]
    yield _each(bench, "settle, four totals", lambda deal: fs.settle(deal, winner="S"), totals)
