"""Times fansolve beside its peer, on hands from a fresh seed, and prints a Markdown table."""

import argparse
import pkgutil
import platform
import secrets
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import suites
from benchmarks.harness import Bench
from fansolve.version import VERSION, build


def duration(seconds):
    unit, size = next((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 0)) if seconds >= s)
    return f"{float(f'{seconds / (size or 1e-6):.3g}'):g} {unit}"


def line(row):
    against = ratio = ""
    if row.baseline_seconds:
        against = f"{row.baseline}, {duration(row.baseline_seconds)}"
        times = row.baseline_seconds / row.seconds
        ratio = f"{times:.1f}× faster" if times >= 1 else f"{1 / times:.1f}× its time"
    memory = f"{row.megabytes:.0f} MB" if row.megabytes else ""
    return f"| {' | '.join((row.work, duration(row.seconds), against, ratio, memory, row.note))} |"


def main():
    names = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--scale", type=float, default=1, help="shrinks the inputs, for a quick look")
    parser.add_argument("--cpu-time", action="store_true", help="count CPU time, on a busy machine")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(names):
        parser.error(f"no suite {', '.join(unknown)}")
    machine = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"fansolve {VERSION} ({build()}), {machine}, seed {options.seed}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.seed, options.scale, Path(folder), options.cpu_time)
        for name in options.suites or names:
            print(f"\n### {name.replace('_', ' ').capitalize()}\n")
            print("| Work | Time | Beside | Ratio | Memory | Notes |\n|---|---|---|---|---|---|")
            for row in import_module(f"benchmarks.suites.{name}").measure(bench):
                print(line(row), flush=True)


main()
