"""One hand at a time, from text, beside the peer with its tuples prebuilt."""

import sys

from MahjongGB import MahjongFanCalculator

import fansolve as fs
from benchmarks.harness import Row
from support import peer

PEER = "MahjongFanCalculator"


def _points(texts):
    for text in texts:
        _ = fs.score(text).points


def _fans(texts):
    for text in texts:
        _ = fs.score(text).fans


def _each_fan(texts):
    for text in texts:
        for fan in fs.score(text).fans:
            _ = fan.key, fan.total


def _situated(calls):
    for text, by, seat, prevailing in calls:
        _ = fs.score(text, by=by, seat=seat, prevailing=prevailing).points


def _under(rules, calls):
    for text, by, seat, prevailing in calls:
        _ = fs.score(text, by=by, seat=seat, prevailing=prevailing, rules=rules).points


def _live(calls):
    for text, by, seat, prevailing in calls:
        _ = fs.score(text, by=by, seat=seat, prevailing=prevailing, engine="solver").points


def _peer(calls):
    for arguments in calls:
        MahjongFanCalculator(*arguments)


def _basics(situation):
    return {name: situation[name] for name in ("by", "seat", "prevailing")}


def _calls(wins):
    return [(str(hand), *_basics(situation).values()) for hand, situation in wins]


def _beside_peer(bench, label, rare):
    """Each row has hands of its own, so that none is helped by the one before."""
    count = bench.size(100_000)
    wins = bench.wins(4 * count, rare=rare)
    works = {
        "`score(text).points`": _points,
        "the same with `by`, `seat` and `prevailing`": _situated,
        "`score(text).fans`": _fans,
        "the same, reading each fan's key and total": _each_fan,
    }
    for at, (name, work) in enumerate(works.items()):
        share = wins[at * count : (at + 1) * count]
        ours = _calls(share) if work is _situated else [str(hand) for hand, _ in share]
        theirs = [peer.arguments(hand, **(_basics(s) if work is _situated else {})) for hand, s in share]
        seconds, baseline = bench.time(lambda: work(ours)), bench.time(lambda: _peer(theirs))  # noqa: B023
        yield Row(f"{name}, {label}", seconds / count, PEER, baseline / count)


def measure(bench):
    fs.score("123456789m 123p EE")
    yield from _beside_peer(bench, "ordinary wins", rare=False)
    yield from _beside_peer(bench, "rare fans", rare=True)

    wins = bench.wins(bench.size(100_000), salt=1)
    calls, theirs = _calls(wins), [peer.arguments(hand, **_basics(situation)) for hand, situation in wins]
    for rules in ("guobiao", "classical", "zung-jung"):
        _under(rules, calls[:1])
        seconds = bench.time(lambda rules=rules: _under(rules, calls)) / len(calls)
        yield Row(f"`score` under `{rules}`", seconds, PEER, bench.time(lambda: _peer(theirs)) / len(calls))

    live = calls[: bench.size(300)]
    _live(live[:1])
    yield Row('`score(..., engine="solver")`', bench.time(lambda: _live(live)) / len(live))

    bare, _ = bench.process(sys.executable, "-c", "pass", repeat=10)
    for options in ((), ("--rules", "classical"), ("--engine", "solver")):
        seconds, megabytes = bench.command("score", "[CCC] 12356789p WW 7p", *options, repeat=10)
        yield Row(f"`{' '.join(('fansolve score', *options))}`", seconds, "`python -c pass`", bare, megabytes)
