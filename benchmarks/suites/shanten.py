"""`shanten` with its useful tiles, over all forms, beside the peer's search of one form."""

import subprocess
import sys
from random import Random

from MahjongGB import RegularShanten

import fansolve as fs
from benchmarks.harness import Row
from fansolve_models.tiles import write_tiles
from support import peer

PEER = "RegularShanten, one form"
SEEN = {"text": write_tiles, "counts": lambda kinds: [kinds.count(kind) for kind in range(34)]}
# Prints the seconds of a new process's first call, which loads the rules, and then of all the rest.
FRESH = """
import sys, time
from fansolve import shanten
clock = getattr(time, sys.argv[1])
first, *hands = sys.stdin.read().splitlines()
start = clock()
shanten(first)
loaded = clock()
for hand in hands:
    shanten(hand).useful
print(loaded - start, clock() - loaded)
"""


def ours(hands, rules, field):
    shanten = fs.shanten
    if field == "forms":
        return sum(len(shanten(hand, rules=rules).forms) for hand in hands)
    return sum(len(shanten(hand, rules=rules).useful) for hand in hands)


def peer_seconds(bench, hands):
    tuples = [peer.loose(hand) for hand in hands[:20_000]]
    return bench.time(lambda: sum(len(RegularShanten(each)[1]) for each in tuples)) / len(tuples)


def timed(bench, hands, rules, field="useful"):
    texts = [str(hand) for hand in hands]
    return bench.time(lambda: ours(texts, rules, field)) / len(texts)


def positions(bench, count, write):
    random, wall = Random(f"{bench.seed}{write([0])}"), [kind for kind in range(34) for _ in range(4)]
    dealt = (random.sample(wall, 13 + random.randint(5, 60)) for _ in range(count))
    return [(write_tiles(sorted(tiles[:13])), write(sorted(tiles[13:]))) for tiles in dealt]


def fresh(bench, hands):
    command = [sys.executable, "-c", FRESH, "process_time" if bench.cpu_time else "perf_counter"]
    text = "\n".join(map(str, hands))
    first, rest = subprocess.run(
        command, input=text, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.split()
    return float(first), float(rest) / (len(hands) - 1)


def measure(bench):
    deals = bench.deals(bench.size(200_000) + 1000)
    dealt = peer_seconds(bench, deals)
    for rules in ("mcr", "guobiao", "classical"):
        fs.shanten("147m 258p 3369s ESC", rules=rules)  # loads the rule set
        yield Row(f"shanten, {rules}, dealt hands", timed(bench, deals, rules), PEER, dealt)
    for sort, write in SEEN.items():
        calls = positions(bench, bench.size(100_000), write)
        seconds = bench.time(lambda calls=calls: sum(len(fs.shanten(h, seen=s).useful) for h, s in calls))
        yield Row(f"shanten with 5 to 60 tiles seen, as {sort}", seconds / len(calls), PEER, dealt)
    yield Row(
        "shanten, fourteen tiles", timed(bench, bench.deals(bench.size(20_000), 14), "mcr"), PEER, dealt
    )
    ready = [hand.minus(hand.winning) for hand, _ in bench.wins(bench.size(50_000))]
    yield Row(
        "shanten, mcr, ready hands with melds", timed(bench, ready, "mcr"), PEER, peer_seconds(bench, ready)
    )
    yield Row("shanten, mcr, each form listed", timed(bench, ready, "mcr", "forms"))
    for count in (1000, 10_000):
        first, each = fresh(bench, deals[:count])
        note = f"after a first call of {first * 1000:.0f} ms"
        yield Row(f"shanten, a new process's first {count:,} hands", each, PEER, dealt, note=note)
    seconds, megabytes = bench.command("shanten", "147m 258p 3369s ESC", repeat=5)
    yield Row("fansolve shanten", seconds, megabytes=megabytes)
