"""The nearest winning hands, each with what to drop and what to get."""

from collections import Counter
from dataclasses import dataclass

from fansolve.notation.hand import Hand
from fansolve.questions.scoring.results import Fan, Score
from fansolve.shown import Shown
from fansolve_models.groups import Group
from fansolve_models.tiles import NAMES


def main_fan(score: Score) -> Fan | None:
    """That with most doubles, then most points, and never a flower. A hand may have no fan at all."""
    fans = [fan for fan in score.fans if not fan.item.bonus]
    return max(fans, key=lambda fan: (fan.doubles * fan.times, fan.total), default=None)


@dataclass(frozen=True, repr=False)
class Target(Shown):
    """A winning hand. Its `score` is by discard if that is allowed and enough, and otherwise self-drawn."""

    score: Score
    get: tuple[str, ...]  # before the winning tile, one for each exchange
    start: Hand

    @property
    def hand(self) -> Hand:
        return self.score.hand

    @property
    def winning(self) -> str:
        kind = self.hand.winning
        assert kind is not None
        return NAMES[kind]

    @property
    def drop(self) -> tuple[str, ...]:
        spare = Counter((*self.start.tiles, *self.get, self.winning)) - Counter(self.hand.tiles)
        return tuple(name for name in NAMES for _ in range(spare[name]))

    @property
    def claimed(self) -> tuple[Group, ...]:
        """The sets that are melded on the way."""
        return tuple((Counter(self.hand.declared) - Counter(self.start.declared)).elements())

    @property
    def fan(self) -> Fan | None:
        return main_fan(self.score)

    @property
    def key(self) -> str:
        """The main fan's, or "none"."""
        fan = self.fan
        return "none" if fan is None else fan.key

    def __repr__(self) -> str:
        return f"<Target {self}>"


def targets_of(start: Hand, found: list[tuple[Score, tuple[str, ...]]]) -> tuple[Target, ...]:
    """Grouped by main fan: the largest group first, and the most points first within each."""
    groups: dict[str, list[Target]] = {}
    for score, get in sorted(found, key=lambda entry: -entry[0].points):
        target = Target(score, get, start)
        groups.setdefault(target.key, []).append(target)
    return tuple(target for group in sorted(groups.values(), key=len, reverse=True) for target in group)
