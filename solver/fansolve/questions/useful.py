"""The useful tiles of an entry that stands for a `Distance`."""

from typing import Any

from fansolve.questions.distance_results import Distance


class HasDistance:
    distance: Distance

    @property
    def useful(self) -> tuple[str, ...]:
        return self.distance.useful

    def useful_as(self, notation: str) -> tuple[Any, ...]:
        """The same tiles as a notation names them, or with "counts" as 34 numbers."""
        return self.distance.useful_as(notation)

    @property
    def left(self) -> int:
        """The copies left of all the useful tiles together."""
        return self.distance.left
