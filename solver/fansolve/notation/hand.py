"""The hand that users hold."""

from dataclasses import dataclass

from fansolve.kernel.tiles import Tiles
from fansolve.notation.reading import read_text
from fansolve_models import hands
from fansolve_models.tiles import NAMES


@dataclass(frozen=True, repr=False)
class Hand(hands.Hand):
    """Tiles, parsed once. It prints in our notation, with the winning tile last."""

    @classmethod
    def parse(cls, text: str, notation: str | None = None) -> "Hand":
        tiles = Tiles()
        read_text(tiles, text, notation)
        return cls(*tiles.parts())

    @property
    def tiles(self) -> tuple[str, ...]:
        """Every tile by name, declared sets first."""
        return tuple(NAMES[kind] for kind in self.kinds)
