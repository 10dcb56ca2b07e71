"""The constants of the search. They are our own, chosen by self-play with `python -m benchmarks.matches`."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """A target's *weight* is roughly how likely it is to be reached, if it were the only one."""

    # How much is searched.
    targets: float = 400  # listed for the hand as it is
    range: float = 2000  # none is listed that has less than the best one's weight divided by this
    regained: float = 12  # further targets for each discard, which need that tile back
    searched: float = 0.1  # a hand whose targets have less of the whole weight is only estimated
    compared: float = 0.3  # with more of it, other discards are tried beside the likeliest
    exact_steps: float = 400_000  # after which a search of every hand gives up
    # Weights.
    per_copy: float = 0.5  # a copy of a missing tile weighs this much of the chance to draw it in time
    chow: float = 1.8  # how much a set gains from being open to a claim
    pung: float = 3.0
    # Estimates.
    overlap: float = 0.85  # n like targets count as n to this power
    haste: float = 1.0  # an estimate's tiles come this much sooner
    # The table.
    thinning: float = 2.0  # tiles that are of no use and leave the unseen ones, in a go-round
    widening: float = 0.0  # for the targets not listed, a hand's useful tiles count this much more
    fairness: float = 1.0  # a hand after a claim is searched down to this many times the same weight

    def with_effort(self, effort: float) -> "Tuning":
        """Takes about `effort` times as long."""
        return self._replace(
            targets=self.targets * effort**0.8,
            range=self.range * effort,
            regained=self.regained * effort**0.6,
            exact_steps=self.exact_steps * max(min(effort, 10), 1),
            searched=self.searched / effort**0.7,
            compared=self.compared / effort**0.7,
        )
