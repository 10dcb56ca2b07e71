"""Replaying Botzone's logs: as many text matches as its published set has, and a folder of JSON ones."""

import json
import re
from itertools import islice, permutations, product

import fansolve as fs
from benchmarks.harness import Row
from support.logs import as_json, entries

DATA_SET = 98_209
# The bots play far more slowly than a replay reads, so each match returns with its tiles and wind renamed.
_PLAYED = 40


def _row(work, seconds, matches, **more):
    return Row(
        f"{work}, a match", seconds / matches, note=f"{matches / seconds:,.0f} matches a second", **more
    )


def _read_lines(path):
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            line.split()


def different_matches(played):
    """3,456 from each, since a match that is met twice counts once."""
    pieces = [re.split(r"(?<= )([WBT](?=\d)|[FJ]\d|(?<=Wind )\d)", match) for match in played]
    orders = product(*map(permutations, (["F1", "F2", "F3", "F4"], ["J1", "J2", "J3"], "WBT")), "0123")
    usual = ["F1", "F2", "F3", "F4", "J1", "J2", "J3", *"WBT0123"]
    for winds, dragons, suits, prevailing in orders:
        names = dict(zip(usual, [*winds, *dragons, *suits, *prevailing * 4], strict=True))
        yield from ("".join(map(names.get, each, each)) for each in pieces)


def measure(bench):
    count = bench.size(DATA_SET)
    played = fs.sample_log(min(_PLAYED, count), seed=bench.seed).split("\n\n")
    small, large = bench.folder / "small.txt", bench.folder / "large.txt"
    small.write_text("\n\n".join(played[:16]), "utf-8")
    with large.open("w", encoding="utf-8") as file:
        file.writelines(match + "\n\n" for match in islice(different_matches(played), count))
    fs.score_many(fs.read_log(small))

    splitting = {
        "baseline": "only splitting its lines",
        "baseline_seconds": bench.time(lambda: _read_lines(large)) / count,
    }
    yield _row("read_log, 16 text matches", bench.time(lambda: fs.read_log(small)), min(16, len(played)))
    yield _row(
        f"read_log, {count:,} text matches", bench.time(lambda: fs.read_log(large)), count, **splitting
    )
    yield _row("read_log(turns=True)", bench.time(lambda: fs.read_log(large, turns=True)), count, **splitting)
    seconds = bench.time(lambda: fs.read_log(small, decisions=True))
    yield _row("read_log(decisions=True), 16 text matches", seconds, min(16, len(played)))
    for rules in ("guobiao", "mcr", "classical"):
        fs.score_many(fs.read_log(small), rules=rules)
        seconds = bench.time(lambda rules=rules: fs.score_many(fs.read_log(large), rules=rules))
        yield _row(f"read_log and score_many, {rules}", seconds, count)

    folder = bench.folder / "json"
    folder.mkdir()
    paths = [folder / f"{at}.json" for at in range(bench.size(1000))]
    for path, match in zip(paths, different_matches(played), strict=False):
        path.write_text(as_json(entries(match)), "utf-8")
    fs.read_log(paths[0])
    parsing = bench.time(lambda: sum(len(json.loads(path.read_bytes())) for path in paths)) / len(paths)
    seconds = bench.time(lambda: fs.read_log(folder))
    yield _row(
        "read_log, a folder of JSON",
        seconds,
        len(paths),
        baseline="only json.loads",
        baseline_seconds=parsing,
    )

    seconds, megabytes = bench.command("review", small, "--player", "E", "-o", bench.folder / "game.html")
    yield Row("fansolve review, one player's 16 deals as a page", seconds, megabytes=megabytes)
    seconds, megabytes = bench.command("log", small, repeat=3)
    yield Row("fansolve log, 16 matches", seconds, megabytes=megabytes)
    for options in (["-o", "wins.csv"], ["-o", "wins.parquet"], ["--turns", "-o", "turns.parquet"]):
        seconds, megabytes = bench.command("log", large, *options[:-1], bench.folder / options[-1])
        yield _row(f"fansolve log {' '.join(options)}", seconds, count, megabytes=megabytes)
