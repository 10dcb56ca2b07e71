"""The hand that users hold."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

from fansolve.kernel.tiles import Tiles
from fansolve.notation.counts import read_counts
from fansolve.notation.parsing import read_text, read_tile
from fansolve.shown import shown
from fansolve_models import hands
from fansolve_models.tiles import NAMES


@dataclass(frozen=True, repr=False)
class Hand(hands.PlainHand):
    """Tiles, parsed once. It prints in our notation, with the winning tile last.

    `stated` holds what its text said of the situation, as (argument, value). Every call heeds it.
    """

    stated: tuple[tuple[str, Any], ...] = ()

    def __post_init__(self) -> None:
        given: object = self.loose
        if isinstance(given, str):
            # `Hand("123m...")` is what most people try first.
            self.__dict__.update(vars(self.parse(given)))
        super().__post_init__()

    @classmethod
    def parse(cls, text: str | Iterable[str], notation: str | None = None) -> "Hand":
        """Up to fourteen tiles in any notation. `notation` is needed only for ambiguous text."""
        tiles = Tiles()
        stated = read_text(tiles, text, notation) or {}
        return cls(*tiles.parts(), tuple(sorted(stated.items())))

    @classmethod
    def from_counts(
        cls, counts: Iterable[int], winning: int | str | None = None, **declared: Iterable[int]
    ) -> "Hand":
        """From the loose copies of each of the 34 kinds: 1m-9m, 1p-9p, 1s-9s, E S W N, C F P.

        `winning` is a kind, 0 to 33, and is among the counts. `chows`, `pungs`, `kongs` and
        `concealed_kongs` list the lowest kind of each declared set; a negative number is padding.
        """
        return cls(*read_counts(counts, winning, dict(declared)))

    def write(self, notation: str = "bracket", *, tiles_only: bool = False) -> str:
        """The hand in a notation. One that cannot say what is `stated` is refused, unless `tiles_only`."""
        from fansolve.notation.writing import write_hand

        return write_hand(self, {} if tiles_only else dict(self.stated), notation)

    @property
    def tiles(self) -> tuple[str, ...]:
        """Every tile by name, declared sets first."""
        return tuple(NAMES[kind] for kind in self.kinds)

    def plus(self, kind: int | str, notation: str | None = None) -> Self:
        """This hand after taking a tile, given by its name or its kind. It becomes the winning one."""
        return self._handed_on(super().plus(_kind(kind, notation)))

    def minus(self, kind: int | str, notation: str | None = None) -> Self:
        """This hand after discarding a loose tile."""
        return self._handed_on(super().minus(_kind(kind, notation)))

    def _handed_on(self, hand: Self) -> Self:
        return replace(hand, stated=self.stated) if self.stated else hand

    def _repr_svg_(self) -> str:
        return str(shown(self, "svg"))

    def __str__(self) -> str:
        return self.write() if self.stated else super().__str__()


def _kind(tile: object, notation: object) -> int:
    return int(tile) if isinstance(tile, Integral) else read_tile(tile, notation)
