"""Reading and writing each notation, beside the peer with its tuples prebuilt."""

from contextlib import suppress

from MahjongGB import MahjongFanCalculator

import fansolve as fs
from benchmarks.harness import Row
from fansolve.kernel.reader import MOST_TEXT
from fansolve.notation.notations import NOTATIONS
from support import peer

PEER = "MahjongFanCalculator"


def _score(texts):
    for text in texts:
        _ = fs.score(text).points


def _peer(calls):
    for arguments in calls:
        MahjongFanCalculator(*arguments)


def _plain(texts):
    """Those that have one meaning."""
    plain = []
    for text in texts:
        with suppress(fs.HandError):
            fs.Hand.parse(text)
            plain.append(text)
    return plain


def _seconds_each(bench, work, inputs, *arguments):
    work(inputs[:1], *arguments)
    return bench.time(lambda: work(inputs, *arguments)) / len(inputs)


def _write(hands, notation):
    for hand in hands:
        hand.write(notation)


def measure(bench):
    hands = [hand for hand, _ in bench.wins(bench.size(20_000))]
    ours = [str(hand) for hand in hands]
    _score(ours)  # so that no notation pays for the first sight of a hand's fans
    theirs = _seconds_each(bench, _peer, [peer.arguments(hand) for hand in hands])
    for name in list(NOTATIONS)[1:]:
        texts = _plain(hand.write(name) for hand in hands)
        yield Row(f"`score`, {name} detected", _seconds_each(bench, _score, texts), PEER, theirs)
    lists = _plain(list(fs.tiles_as(hand, "botzone")) for hand in hands if not hand.declared)
    yield Row("`score`, a list of Botzone codes", _seconds_each(bench, _score, lists), PEER, theirs)
    yield Row("`Hand.write`, botzone", _seconds_each(bench, _write, hands, "botzone"))

    texts = [hand.write("botzone") for hand in hands]
    yield Row("`score_many`, botzone named", _seconds_each(bench, _score_many, texts), PEER, theirs)
    yield Row("refusing a typo", _seconds_each(bench, _plain, [f"{text}x" for text in ours]))
    yield Row("refusing the longest text", _seconds_each(bench, _plain, ["x" * MOST_TEXT] * 10))

    baseline, _ = bench.command("score", ours[0], repeat=5)
    seconds, megabytes = bench.command("score", hands[0].write("chinese"), repeat=5)
    yield Row("`fansolve score`, chinese detected", seconds, "in our notation", baseline, megabytes)


def _score_many(texts):
    fs.score_many(texts, notation="botzone")
