"""Winning hands for the tests."""

from itertools import islice, product

from hypothesis import strategies as st

from fansolve import Hand
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve
from support import brute_force


def sample(count, seed=1, rules="mcr"):
    """Hands weighted to rare fans, each with its arguments for `score`."""
    return list(islice(Sampler(resolve(rules)[0], seed), count))


def wins(rules="mcr"):
    """The same as a Hypothesis strategy."""
    sampler = Sampler(resolve(rules)[0], 0)

    def draw(seed):
        sampler.random.seed(seed)
        return next(iter(sampler))

    return st.integers(1, 2**32).map(draw)


def one_suit_wins():
    """Every concealed winning hand of characters, with every winning tile."""
    for counts in product(range(5), repeat=9):
        if sum(counts) == 14:
            loose = tuple(rank for rank, copies in enumerate(counts) for _ in range(copies))
            if brute_force.splits(loose):
                yield from (Hand(loose, (), winning) for winning in sorted(set(loose)))
