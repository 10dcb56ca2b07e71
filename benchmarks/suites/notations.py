"""Reading and writing each notation, beside our own."""

from contextlib import suppress

import fansolve as fs
from benchmarks.harness import Row
from fansolve.kernel.reader import MOST_TEXT
from fansolve.notation.notations import NOTATIONS

OWN = "the same in our notation"


def _score(texts, notation=None):
    for text in texts:
        with suppress(fs.HandError):
            fs.score(text, notation=notation)


def _seconds_each(bench, work, inputs, *arguments):
    work(inputs[:1], *arguments)
    return bench.time(lambda: work(inputs, *arguments)) / len(inputs)


def _write(hands, notation):
    for hand in hands:
        hand.write(notation)


def measure(bench):
    hands = [hand for hand, _ in bench.wins(bench.size(10_000))]
    ours = [str(hand) for hand in hands]
    _score(ours)  # so that no notation pays for the first sight of a hand's fans
    own = _seconds_each(bench, _score, ours)
    for name in list(NOTATIONS)[1:]:
        texts = [hand.write(name) for hand in hands]
        yield Row(f"`score`, {name} named", _seconds_each(bench, _score, texts, name), OWN, own)
        yield Row(f"`score`, {name} detected", _seconds_each(bench, _score, texts), OWN, own)
        yield Row(f"`Hand.write`, {name}", _seconds_each(bench, _write, hands, name))

    texts = [hand.write("botzone") for hand in hands]
    yield Row("`score_many`, botzone named", _seconds_each(bench, _score_many, texts, "botzone"))
    yield Row("refusing a typo", _seconds_each(bench, _score, [f"{text}x" for text in ours]))
    yield Row("refusing the longest text", _seconds_each(bench, _score, ["x" * MOST_TEXT] * 10))

    baseline, _ = bench.command("score", ours[0], repeat=5)
    seconds, megabytes = bench.command("score", hands[0].write("chinese"), repeat=5)
    yield Row("`fansolve score`, chinese detected", seconds, OWN, baseline, megabytes)
    seconds, megabytes = bench.command("convert", ours[0], repeat=5)
    yield Row("`fansolve convert`", seconds, megabytes=megabytes)


def _score_many(texts, notation):
    fs.score_many(texts, notation=notation)
