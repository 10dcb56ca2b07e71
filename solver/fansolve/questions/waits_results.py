"""What `waits` gives."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final, final, overload

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.engines import Engine
from fansolve.kernel.situations import by_discard
from fansolve.kernel.tiles import Tiles
from fansolve.notation.naming import tiles_as
from fansolve.questions.results import Result, own_name
from fansolve.questions.scoring.results import Score
from fansolve.questions.seen import seen_names
from fansolve.shown import shown
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES, names_in

if TYPE_CHECKING:
    from fansolve.questions.distance_results import Distance

_NAMES: Final = list(NAMES)


@final
@mypyc_attr(acyclic=True)
class WinningTile:
    """One tile that completes the hand."""

    def __init__(self, kind: i64, left: i64, discard: Score, self_drawn: Score, spoilers: i64) -> None:
        self._kind = kind
        self._left = left
        self._discard = discard
        self._self_drawn = self_drawn
        self._spoilers = spoilers

    @property
    def tile(self) -> str:
        return _NAMES[self._kind]

    @property
    def left(self) -> int:
        """The copies that the player neither owns nor sees."""
        return self._left

    @property
    def discard(self) -> Score:
        return self._discard

    @property
    def self_drawn(self) -> Score:
        return self._self_drawn

    @property
    def legal(self) -> bool:
        """Whether it reaches the minimum in at least one of the two ways."""
        return self._discard.legal or self._self_drawn.legal

    @property
    def spoiled_by(self) -> tuple[str, ...]:
        """The tiles, all four of them owned, that the rule set counts as waits and so cost it a wait fan."""
        return names_in(self._spoilers)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = shown(self, "data")
        return data

    def _identity(self) -> tuple[Any, ...]:
        return self._kind, self._left, self._discard, self._self_drawn, self._spoilers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WinningTile) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return WinningTile, self._identity()

    def __str__(self) -> str:
        return str(shown(self, "text"))

    def __repr__(self) -> str:
        return f"<Wait {self}>"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Waits(Result):
    """A sequence of `Wait`, in tile order. It is empty if the hand is not ready."""

    def __init__(
        self, engine: Engine, tiles: Tiles, drawn: i64, seen: vec[i64], found: list[WinningTile], fifths: i64
    ) -> None:
        Result.__init__(self, engine, tiles, drawn)
        self._seen = seen
        self._found = found
        self._fifths = fifths
        self._distance: Distance | None = None

    @property
    def situation(self) -> Situation:
        """That of a win by discard, Last Tile aside."""
        return self._situation_of(by_discard(self._given))

    @property
    def replacement(self) -> str | None:
        """What the self-drawn scores take the tile to replace."""
        return self._situation_of(self._given).replacement

    @property
    def seen(self) -> tuple[str, ...]:
        return seen_names(self._seen)

    @property
    def tiles(self) -> tuple[str, ...]:
        return tuple([wait.tile for wait in self._found])

    def tiles_as(self, notation: str) -> tuple[Any, ...]:
        """The same tiles as a notation names them, or with "counts" as 34 numbers."""
        return tiles_as(self.tiles, notation)

    @property
    def left(self) -> int:
        """The copies left of all the waits together."""
        return sum([wait.left for wait in self._found])

    @property
    def fifth_copies(self) -> tuple[str, ...]:
        """The tiles that would complete the shape, but of which the player owns all four."""
        return names_in(self._fifths)

    @property
    def distance(self) -> "Distance":
        """How far the hand is from a legal win, with the same rules, winds and tiles seen."""
        if self._distance is None:
            from fansolve.questions.distance import distance

            seated = self.situation.seated()
            self._distance = distance(self.hand, rules=self.rules, seen=self.seen, **seated)
        return self._distance

    def _repr_svg_(self) -> str:
        return str(shown(self, "svg"))

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[WinningTile]:
        return iter(self._found)

    def __reversed__(self) -> Iterator[WinningTile]:
        return reversed(self._found)

    @overload
    def __getitem__(self, at: int | str) -> WinningTile: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[WinningTile, ...]: ...
    def __getitem__(self, at: Any) -> Any:
        """By position, by slice, or by the tile's name."""
        if isinstance(at, str):
            return {wait.tile: wait for wait in self._found}[own_name(at)]
        return tuple(self._found)[at]

    def __contains__(self, wait: object) -> bool:
        return own_name(wait) in self.tiles or wait in self._found

    def index(self, wait: WinningTile) -> int:
        return self._found.index(wait)

    def count(self, wait: WinningTile) -> int:
        return self._found.count(wait)

    def _question(self) -> tuple[Any, dict[str, Any]]:
        from fansolve.questions.waits import waits

        stated = self._situation_of(self._given).arguments()
        return waits, {name: value for name, value in stated.items() if value and name != "by"} | {
            "hand": self.hand,
            "seen": self.seen,
        }

    def __repr__(self) -> str:
        return f"<Waits {'; '.join([str(wait) for wait in self._found]) or 'none: not ready'}>"


Sequence.register(Waits)
