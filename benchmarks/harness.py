"""What the suites share: fresh inputs, clocks, and the row that they report."""

import gc
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from fansolve import Hand
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve

# Runs a command, and prints its seconds and peak kilobytes. It is a process of its own because a
# child's peak starts from the size of its parent, and ours holds a million hands.
_WATCHER = """
import os, sys, time
start = time.perf_counter()
null = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=null), 0)
print(time.perf_counter() - start, usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1))
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Row:
    """`seconds` and `baseline_seconds` are for one unit of the work: a call, a row, a process."""

    work: str
    seconds: float
    baseline: str = ""
    baseline_seconds: float | None = None
    megabytes: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Bench:
    seed: int
    scale: float  # 1 is the full size
    folder: Path  # for scratch files
    cpu_time: bool = False

    def size(self, full):
        return max(1, round(full * self.scale))

    def wins(self, count, *, rules="mcr", rare=False, salt=0):
        """Distinct winning hands, each as (Hand, arguments of `score`)."""
        found = {}
        sampler = iter(Sampler(resolve(rules)[0], self.seed + salt, rare=rare))
        while len(found) < count:
            found.update(islice(sampler, count - len(found)))
        return list(found.items())

    def deals(self, count, size=13):
        random = Random(self.seed)
        wall = [kind for kind in range(34) for _ in range(4)]
        return [Hand(tuple(random.sample(wall, size))) for _ in range(count)]

    def time(self, work):
        """Seconds for one run of `work`. It is not repeated, because a second run meets no new input."""
        clock = time.process_time if self.cpu_time else time.perf_counter
        gc.collect()
        gc.freeze()  # the inputs are not the work's to scan
        start = clock()
        work()
        return clock() - start

    def process(self, *command, repeat=1):
        """The best seconds and the peak megabytes of a whole process."""
        runs = [
            subprocess.run(
                [sys.executable, "-S", "-c", _WATCHER, *map(str, command)], capture_output=True, check=True
            ).stdout.split()
            for _ in range(repeat)
        ]
        return min(float(seconds) for seconds, _ in runs), max(int(peak) for _, peak in runs) / 1024

    def command(self, *arguments, repeat=1):
        return self.process(sys.executable, "-m", "fansolve", *arguments, repeat=repeat)
