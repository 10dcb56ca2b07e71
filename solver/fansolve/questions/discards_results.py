"""What `discards` gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

from fansolve.notation.hand import Hand
from fansolve.notation.naming import tiles_as
from fansolve.questions.distance_results import Distance
from fansolve.questions.results import own_name
from fansolve.questions.useful import HasDistance
from fansolve.questions.waits import waits
from fansolve.questions.waits_results import Waits, WinningTile
from fansolve.shown import Drawn, Shown
from fansolve_models.tiles import NAMES


@dataclass(frozen=True, repr=False)
class Discard(Shown, HasDistance):
    """One tile to discard, and the thirteen that it leaves. It counts as seen from then on."""

    tile: str
    distance: Distance
    waits: Waits  # whatever they are worth; empty unless the thirteen are ready

    @property
    def exchanges(self) -> int | None:
        return self.distance.exchanges

    def __repr__(self) -> str:
        return f"<Discard {self}>"


@dataclass(frozen=True, repr=False)
class Discards(Drawn, Sequence[Discard]):
    """A sequence of `Discard`, best first, one for each kind of loose tile."""

    hand: Hand
    seen: tuple[str, ...]
    choices: tuple[Discard, ...]

    @property
    def tiles(self) -> tuple[str, ...]:
        return tuple(choice.tile for choice in self.choices)

    def tiles_as(self, notation: str) -> tuple[Any, ...]:
        """The same tiles as a notation names them, or with "counts" as 34 numbers."""
        return tiles_as(self.tiles, notation)

    @property
    def win(self) -> WinningTile | None:
        """The scores of the fourteen tiles as they are, if they already win on their last tile."""
        assert self.hand.winning is not None
        tile = NAMES[self.hand.winning]
        before = self[tile].waits
        if tile not in before.tiles:
            return None
        # Those waits count the tile as discarded, which could make it the last one.
        return waits(before.hand, rules=before.rules, seen=self.seen, **before.situation.seated())[tile]

    def __len__(self) -> int:
        return len(self.choices)

    def __iter__(self) -> Iterator[Discard]:
        return iter(self.choices)

    def __contains__(self, choice: object) -> bool:
        return own_name(choice) in self.tiles or choice in self.choices

    @overload
    def __getitem__(self, at: int | str) -> Discard: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Discard, ...]: ...
    def __getitem__(self, at: int | str | slice) -> Discard | tuple[Discard, ...]:
        """By position, by slice, or by the tile's name."""
        if isinstance(at, str):
            return dict(zip(self.tiles, self.choices, strict=True))[own_name(at)]
        return self.choices[at]

    def __repr__(self) -> str:
        return f"<Discards {' '.join(self.tiles)}; the best is {self.choices[0]}>"
