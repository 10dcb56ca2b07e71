"""The census: part of it under each rule set, and the whole by the command."""

import fansolve as fs
from benchmarks.harness import Row

PART = "m 123456p honours"


def measure(bench):
    for rules in ("mcr", "guobiao", "classical"):
        fs.census(rules=rules, tiles="m")
        found = []
        seconds = bench.time(lambda: found.append(fs.census(rules=rules, tiles=PART, progress=False)))  # noqa: B023
        count = found[0].any_form.tile_sets
        yield Row(
            f"`census` under `{rules}`, for each tile set", seconds / count, note=f"{count:,} of {PART}"
        )

    seconds, megabytes = bench.command("census", "--tiles", "23468s F")
    yield Row('`fansolve census --tiles "23468s F"`', seconds, megabytes=megabytes)
    seconds = bench.time(lambda: fs.census(has="pure_straight", progress=False))
    yield Row('`census(has="pure_straight")`, every tile', seconds)
    # The whole census has one size, so a scaled-down run leaves it out.
    if bench.scale >= 1:
        for options in (("--forms-only",), ()):
            seconds, megabytes = bench.command("census", "--no-progress", *options)
            work = f"`{' '.join(('fansolve census', *options))}`"
            yield Row(
                work, seconds, megabytes=megabytes, note="every core; the memory of the largest process"
            )
