"""Seeded hands of thirteen tiles, from ready to far off."""

from itertools import islice
from random import Random

from fansolve import Hand
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve


def near_wins(rules, count, seed, exchanges=(0,)):
    """Wins less a tile, after one of these numbers of random exchanges. Each comes with its winds."""
    random = Random(seed)
    for win, situation in islice(Sampler(resolve(rules)[0], seed), count):
        hand = win.minus(random.choice(win.loose))
        for _ in range(random.choice(exchanges)):
            # A kind that is owned already comes up often, so that fifth copies are often near.
            kind = random.choice(hand.kinds if random.random() < 0.4 else range(34))
            if hand.kinds.count(kind) < 4:
                hand = hand.plus(kind).minus(random.choice(hand.loose))
        yield hand, {name: situation[name] for name in ("seat", "prevailing")}


def deals(count, seed, kinds=range(34)):
    random = Random(seed)
    return [Hand(tuple(random.sample([*kinds] * 4, 13))) for _ in range(count)]
