"""`distance` with its useful tiles, and `discards`, beside the peer's shanten, which ignores points."""

import time

from MahjongGB import RegularShanten

import fansolve as fs
from benchmarks.harness import Row
from fansolve.rules.library import library
from support import peer

PEER = "RegularShanten"
HAND = "1258m 2399p 46s EEC"


def measure(bench):
    deals = bench.deals(bench.size(10_000))
    tuples, texts = [peer.loose(hand) for hand in deals], [str(hand) for hand in deals]
    theirs = bench.time(lambda: [RegularShanten(tiles) for tiles in tuples]) / len(deals)
    yield Row("distance, first call in a process", bench.time(lambda: fs.distance(HAND).useful))

    def timed(work, hands, ask=lambda hand, **given: fs.distance(hand, **given).useful, **arguments):
        """The tables that a search keeps are filled as it goes, and that is part of the time."""
        clock = time.process_time if bench.cpu_time else time.perf_counter
        times = []

        def run():
            for hand in hands:
                start = clock()
                ask(hand, **arguments)
                times.append(clock() - start)

        bench.time(run)
        slowest = max(times)
        note = f"slowest of {len(hands):,}: {slowest * 1000:.2f} ms, {hands[times.index(slowest)]}"
        return Row(work, sum(times) / len(hands), PEER, theirs, note=note)

    for rules in ("mcr", "guobiao", "classical", "british", "zung-jung"):
        fs.distance(HAND, rules=rules)  # loads the rule set
        yield timed(f"distance, {rules}, dealt hands", texts, rules=rules)
    western = fs.extend_rules("classical", limit=1000, items={key: {} for key in library()})
    fs.distance(HAND, rules=western)
    yield timed("distance, classical with the Western library", texts[: bench.size(2000)], rules=western)
    yield timed("distance by discard", texts, by="discard")
    yield timed("distance with claims", texts, claims=True)
    for points, count in ((24, 2000), (48, 100), (88, 100)):
        yield timed(f"distance to {points} points", texts[: bench.size(count)], points=points)
    yield timed(
        "distance to a limit hand, classical", texts[: bench.size(1000)], rules="classical", points=500
    )
    melded = [hand for hand, _ in bench.wins(bench.size(10_000)) if hand.declared]
    yield timed("distance, melded hands that are ready", [str(hand.minus(hand.winning)) for hand in melded])
    yield timed("distance with every target", texts[: bench.size(500)], lambda hand: fs.distance(hand).by_fan)
    for fan in ("mixed_shifted_chows", "half_flush", "edge_wait"):
        yield timed(f"distance to {fan}", texts[: bench.size(2000)], has=fan)
    yield Row("fan_distances, first call in a process", bench.time(lambda: fs.fan_distances(HAND)))
    yield timed("fan_distances, dealt hands", texts[: bench.size(300)], fs.fan_distances)
    yield timed("fan_distances with claims", texts[: bench.size(200)], fs.fan_distances, claims=True)
    ready = [str(hand.minus(hand.winning)) for hand in melded[: bench.size(300)]]
    yield timed("fan_distances, melded hands that are ready", ready, fs.fan_distances)
    full = [str(hand) for hand in bench.deals(bench.size(2000), 14)]
    for rules in ("mcr", "classical"):
        yield timed(f"discards, {rules}, dealt hands", full, fs.discards, rules=rules)
    yield timed("discards with claims", full, fs.discards, claims=True)
    for command, hand in (("distance", HAND), ("discards", f"{HAND}C")):
        seconds, megabytes = bench.command(command, hand, repeat=3)
        yield Row(f"fansolve {command}", seconds, megabytes=megabytes)
