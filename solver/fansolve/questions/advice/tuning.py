"""The constants of the search. They are our own; `python -m benchmarks.matches` tries others."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """A target's *weight* is roughly how likely it is to be reached, if it were the only one."""

    # How much is listed.
    targets: float = 300  # for each hand
    range: float = 2000  # none has less than the best one's weight divided by this
    regained: float = 12  # further targets for a discard, which need that tile back
    regained_below: float = 0.7  # but only if it keeps less of the best discard's weight
    # How much is searched. Every discard is looked at one tile ahead, and the contenders further.
    contenders: float = 4
    contending: float = 0.75  # of the best discard's gain, or of its chance
    searched: float = 0.03  # a hand with less reach is only estimated
    compared: float = 0.15  # with more, a second discard is tried
    lightest: float = 0.002  # a later hand keeps no target with less of its weight
    most_hands: float = 2000
    exact_steps: float = 1_000_000  # after which a search of every hand gives up
    # Weights.
    per_copy: float = 0.25  # a copy of a missing tile weighs this much of the chance to draw it in time
    chow: float = 1.0  # what a set gains from each rival who may give its last tile
    pung: float = 0.95
    # Estimates, as logarithms of what a hand's copies are multiplied by.
    haste: float = -0.12  # for each need after the first, since targets share their tiles
    widening: float = 0.085  # for its square, since the further the targets the more go unlisted
    overlap: float = -0.33  # for the logarithm of their number
    # A claim's chance is multiplied by this. Its targets cover more of what can happen than a pass's do.
    claimed: float = 0.92
    # Far from a win the search can hardly tell good discards apart, and the weights that they keep help.
    blend: float = 0.75  # the weights' part, at most
    elasticity: float = 0.8  # a small chance goes as the weight to this power
    # The table.
    flow: float = 1.0  # the power to which the rates of `flow.py` count; at 0 all unseen tiles are alike
    thinning: float = 2.5  # tiles that are of no use and leave the unseen ones, in a go-round
    giving: float = 0.95  # what a rival's discard counts for beside a draw: another may take it first

    def with_effort(self, effort: float) -> "Tuning":
        """Takes about `effort` times as long."""
        return self._replace(
            targets=self.targets * effort**0.8,
            range=self.range * effort**0.8,
            regained=self.regained * effort**0.6,
            contenders=self.contenders * effort**0.2,
            searched=self.searched / effort**0.6,
            compared=self.compared / effort**0.6,
            lightest=self.lightest / effort**0.3,
            most_hands=self.most_hands * effort**0.7,
            exact_steps=self.exact_steps * max(min(effort, 3), 0.5),
        )

    def thorough(self) -> "Tuning":
        """For so few draws or unseen tiles that nearly every route can be searched."""
        return self._replace(
            range=1e6,
            regained=self.targets,
            regained_below=2,
            contenders=14,
            contending=0,
            searched=1e-5,
            compared=1e-4,
            lightest=0,
            most_hands=10 * self.most_hands,
            blend=0,
        )
