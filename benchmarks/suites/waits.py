"""`waits`, with both totals of each wait read, beside the peer's search and two calls a tile."""

from MahjongGB import MahjongFanCalculator, RegularShanten

import fansolve as fs
from benchmarks.harness import Row
from support import peer

PEER = "RegularShanten, then two calls a tile"


def ours(hands, rules):
    waits = fs.waits
    for hand in hands:
        for wait in waits(hand, rules=rules):
            wait.discard.points + wait.self_drawn.points


def theirs(hands):
    for packs, loose in hands:
        for tile in RegularShanten(loose)[1]:
            MahjongFanCalculator(packs, loose, tile, 0, False, False, False, False, 0, 0)
            MahjongFanCalculator(packs, loose, tile, 0, True, False, False, False, 0, 0)


def compare(bench, work, hands, rules):
    texts, tuples = [str(hand) for hand in hands], [(peer.packs(hand), peer.loose(hand)) for hand in hands]
    seconds = bench.time(lambda: ours(texts, rules))
    return Row(work, seconds / len(hands), PEER, bench.time(lambda: theirs(tuples)) / len(hands))


def measure(bench):
    for salt, rules in enumerate(("mcr", "guobiao", "classical")):
        fs.waits("234m 456p 345s 88s 67m", rules=rules)  # loads the rule set
        hands = [
            hand.minus(hand.winning) for hand, _ in bench.wins(bench.size(100_000), rules=rules, salt=salt)
        ]
        hands = list(dict.fromkeys(hands))
        half = len(hands) // 2
        yield compare(bench, f"waits, {rules}, ready hands", hands[:half], rules)
        for label, melded in (("no melds", False), ("with melds", True)):
            some = [hand for hand in hands[half:] if bool(hand.declared) == melded]
            yield compare(bench, f"the same, {label}", some, rules)
    deals = [str(hand) for hand in bench.deals(bench.size(100_000))]
    yield Row("waits, dealt hands (not ready)", bench.time(lambda: ours(deals, "mcr")) / len(deals))
    seconds, megabytes = bench.command("waits", "234m 456p 345s 88s 67m", repeat=5)
    yield Row("fansolve waits", seconds, megabytes=megabytes)
