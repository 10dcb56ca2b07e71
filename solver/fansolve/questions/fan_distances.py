"""What `fan_distances` gives."""

from typing import Self

from fansolve.questions.distance_results import Distance
from fansolve.questions.fan_names import ByFan
from fansolve.questions.useful import HasDistance
from fansolve.shown import Shown


class FanDistance(int, HasDistance):
    """The exchanges to a win that scores one fan. It is a plain number that also knows the useful tiles."""

    @classmethod
    def of(cls, distance: Distance) -> Self | None:
        if distance.exchanges is None:
            return None
        number = cls(distance.exchanges)
        number.distance = distance
        return number

    @property
    def exchanges(self) -> int:
        return int(self)


class FanDistances(Shown, ByFan[FanDistance | None]):
    """None stands for a fan that no exchanges can bring."""

    def __init__(self, nearest: Distance, distances: list[Distance]) -> None:
        super().__init__(nearest.rules, {str(each.has): FanDistance.of(each) for each in distances})
        self.nearest = nearest  # the distance to a win with any fans
