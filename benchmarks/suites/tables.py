"""A million distinct hands with their situations, in memory and from file to file, beside the peer's loop."""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from MahjongGB import MahjongFanCalculator

import fansolve as fs
from benchmarks.harness import Row
from fansolve.tables.writing import table_writer
from support import peer
from support.tables import write_table

PEER = "a MahjongFanCalculator loop"

# Each library is timed in a process of its own, so that none is helped by answers that another left.
_IN_MEMORY = """
import sys, time
import pandas, polars, pyarrow.parquet
import fansolve as fs
read, path, rules, clock = sys.argv[1:]
module, _, name = read.rpartition(".")
table = getattr(sys.modules[module], name)(path)
fs.score_many(table[:1], rules=rules)
start = getattr(time, clock)()
fs.score_many(table, rules=rules)
print(getattr(time, clock)() - start)
"""
_READERS = {
    "pandas": "pandas.read_parquet",
    "Polars": "polars.read_parquet",
    "Arrow": "pyarrow.parquet.read_table",
}


def _peer(calls):
    for arguments in calls:
        MahjongFanCalculator(*arguments)


def _in_memory(bench, library, rules):
    clock = "process_time" if bench.cpu_time else "perf_counter"
    command = [
        sys.executable,
        "-c",
        _IN_MEMORY,
        _READERS[library],
        bench.folder / "hands.parquet",
        rules,
        clock,
    ]
    return float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def _counts(bench, hands):
    counts = np.array([np.bincount(hand.loose, minlength=34) for hand in hands], np.int8)
    winning = np.array([hand.winning for hand in hands])
    fs.score_many(counts[:1], winning=winning[:1])
    return bench.time(lambda: fs.score_many(counts, winning=winning)) / len(hands)


def _files(bench, table, baseline):
    rows = table.num_rows
    for suffix in ("csv", "parquet", "jsonl"):
        path = bench.folder / f"hands.{suffix}"
        write_table(table, path)
        seconds, megabytes = bench.command("batch", path, "-o", bench.folder / f"scored.{suffix}", repeat=2)
        yield Row(
            f"`fansolve batch`, {rows:,} rows of {suffix}",
            seconds / rows,
            PEER,
            baseline,
            megabytes,
            f"{seconds:.2f} s",
        )
    with table_writer(path := bench.folder / "ten.csv") as write:
        for _ in range(10):
            write(table)
    seconds, megabytes = bench.command("batch", path, "-o", bench.folder / "scored.csv")
    note = f"{seconds:.2f} s; the same hands ten times"
    yield Row(
        f"`fansolve batch`, {10 * rows:,} rows of csv", seconds / rows / 10, PEER, baseline, megabytes, note
    )
    write_table(table[:10], path)
    seconds, megabytes = bench.command("batch", path, repeat=3)
    yield Row("`fansolve batch`, ten rows, whole process", seconds, megabytes=megabytes)


def measure(bench):
    wins = bench.wins(bench.size(1_000_000))
    table = pa.Table.from_pylist([{"hand": str(hand), **situation} for hand, situation in wins])
    pq.write_table(table, bench.folder / "hands.parquet")
    calls = [peer.arguments(hand, **situation) for hand, situation in wins]
    baseline = bench.time(lambda: _peer(calls)) / len(wins)
    for library, rules in (
        *((each, "mcr") for each in _READERS),
        ("pandas", "guobiao"),
        ("pandas", "classical"),
    ):
        seconds = _in_memory(bench, library, rules) / len(wins)
        yield Row(f"`score_many`, {len(wins):,} rows, {library}, `{rules}`", seconds, PEER, baseline)
    concealed = [hand for hand, _ in wins if not hand.declared]
    yield Row(
        "`score_many`, an array of counts", _counts(bench, concealed), PEER, baseline, note="concealed hands"
    )
    small = pd.DataFrame({"hand": table["hand"][:10].to_pylist()})
    fs.score_many(small[:1])
    yield Row("`score_many`, ten rows, whole call", bench.time(lambda: fs.score_many(small)))
    yield from _files(bench, table, baseline)

    yield from _in_play(bench, wins)


def _loop(call, hands):
    return [(found.exchanges, found.useful, found.left) for found in map(call, hands)]


def _in_play(bench, wins):
    ready = [str(hand.minus(hand.winning)) for hand, _ in wins[: bench.size(100_000)]]
    dealt = [str(hand) for hand in bench.deals(bench.size(100_000))]
    full = [str(hand) for hand in bench.deals(bench.size(2000), 14)]
    far = dealt[: bench.size(20_000)]
    for call, hands, single in (
        (fs.waits_many, ready, None),
        (fs.shanten_many, dealt, fs.shanten),
        (fs.distance_many, far, fs.distance),
        (fs.discards_many, full, None),
        (fs.advise_many, full[: bench.size(100)], None),
    ):
        table = pl.DataFrame({"hand": hands})
        # Where there is a loop to compare with, both meet the tables that these hands need already made.
        call(table if single else table[:1], progress=False)
        seconds = bench.time(partial(call, table, progress=False)) / len(hands)
        loop = (
            ("a loop of single calls", bench.time(partial(_loop, single, hands)) / len(hands))
            if single
            else ()
        )
        yield Row(f"`{call.__name__}`, {len(hands):,} rows", seconds, *loop)
    if not bench.cpu_time:
        table = pl.DataFrame({"hand": dealt})
        one, two = (
            bench.time(partial(fs.distance_many, table, claims=True, jobs=jobs, progress=False))
            for jobs in (1, 2)
        )
        yield Row(
            f"`distance_many`, {len(dealt):,} rows, `jobs=2`", two / len(dealt), "`jobs=1`", one / len(dealt)
        )
