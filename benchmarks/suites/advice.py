"""`advise` on the decisions of a log, beside the peer's shanten."""

import time

from MahjongGB import RegularShanten

import fansolve as fs
from benchmarks.harness import Row
from benchmarks.matches.agreement import positions
from support import peer

PEER = "RegularShanten"
HAND = "23345578m 44789p S"


def measure(bench):
    tuples = [peer.loose(hand) for hand in bench.deals(bench.size(5000))]
    theirs = bench.time(lambda: [RegularShanten(tiles) for tiles in tuples]) / len(tuples)
    yield Row("advise, first call in a process", bench.time(lambda: fs.advise(HAND)))
    path = bench.folder / "advice.txt"
    path.write_text(fs.sample_log(bench.size(16), seed=bench.seed), "utf-8")
    logged = positions(fs.read_log(path, decisions=True))

    def timed(work, asked, ask=fs.advise, **arguments):
        clock = time.process_time if bench.cpu_time else time.perf_counter
        times = []
        for position in asked:
            start = clock()
            ask(**{**position, **arguments})
            times.append(clock() - start)
        times.sort()
        note = f"99 in 100 within {times[len(times) * 99 // 100] * 1000:.1f} ms, of {len(times):,}"
        return Row(work, sum(times) / len(times), PEER, theirs, note=note)

    yield timed("advise, logged decisions", logged)
    yield timed("advise with every plan", logged[::5], lambda **given: fs.advise(**given).best.plans)
    yield timed("advise, effort 0.1", logged[::5], effort=0.1)
    yield timed("advise, effort 10", logged[::20], effort=10)
    yield timed(
        "advise, exact, two draws and no rivals", logged[::5], rivals=False, draws=2, last_of_wall=False
    )
    for rules in ("classical", "british", "zung-jung"):
        fs.advise(HAND, rules=rules)  # loads the rule set
        yield timed(f"advise, {rules}", logged[::10], rules=rules)
    seconds, megabytes = bench.command("advise", HAND, repeat=3)
    yield Row("fansolve advise", seconds, megabytes=megabytes)
