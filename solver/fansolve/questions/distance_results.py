"""What `distance` gives."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.tiles import Tiles
from fansolve.notation.naming import tiles_as
from fansolve.questions.distance_targets import Target
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.search import NO_SUCH_HAND, NearestSearch
from fansolve.questions.results import Result
from fansolve.questions.seen import all_copies_left, copies_left, seen_names
from fansolve.shown import shown
from fansolve_models.tiles import NAMES, kinds_in, names_in


@final
@mypyc_attr(acyclic=True)
class Distance(Result):
    """How far thirteen tiles are from a wait worth `points`. The targets are found when first read."""

    def __init__(
        self, search: NearestSearch, tiles: Tiles, seen: vec[i64], goal: Goal, at_least: i64 = 0
    ) -> None:
        """Runs the search. It keeps `seen`, which must not change afterwards."""
        super().__init__(search.engine, tiles, goal.drawn)
        self._seen: Final = seen
        self._goal: Final = goal
        self._exchanges: Final = search.run(tiles, seen, goal, at_least)
        self._useful: Final = search.useful
        self._by_fan: dict[str, tuple[Target, ...]] | None = None
        self._targets: tuple[Target, ...] = ()

    @property
    def exchanges(self) -> int | None:
        """0 if the hand has such a wait already, and None if no exchanges can give it one."""
        return None if self._exchanges == NO_SUCH_HAND else int(self._exchanges)

    @property
    def useful(self) -> tuple[str, ...]:
        """Every tile that brings the hand one exchange nearer or, at 0, that wins for enough."""
        return names_in(self._useful)

    def useful_as(self, notation: str) -> tuple[Any, ...]:
        """The same tiles as a notation names them, or with "counts" as 34 numbers."""
        return tiles_as(self.useful, notation)

    @property
    def copies(self) -> dict[str, int]:
        """Of each useful tile, those that the player neither owns nor sees."""
        tiles = self._filled(Tiles())
        return {NAMES[kind]: copies_left(tiles, self._seen, kind) for kind in kinds_in(self._useful)}

    @property
    def left(self) -> int:
        """The copies left of all the useful tiles together."""
        return all_copies_left(self._filled(Tiles()), self._seen, self._useful)

    @property
    def targets(self) -> tuple[Target, ...]:
        """Every winning hand at that distance, in the order of `by_fan`."""
        if not self._targets:
            self._targets = tuple([target for group in self.by_fan.values() for target in group])
        return self._targets

    @property
    def by_fan(self) -> Mapping[str, tuple[Target, ...]]:
        """The targets by the key of their main fan: the largest group first, and the best of each."""
        by_fan = self._by_fan
        if by_fan is None:
            by_fan = self._by_fan = self._find_targets() if self._useful else {}
        return MappingProxyType(by_fan)

    @property
    def points(self) -> int:
        return self._goal.points

    @property
    def has(self) -> str | None:
        """The key of the fan that the win must score."""
        return self._goal.has or None

    @property
    def by(self) -> str:
        return self._goal.by

    @property
    def claims(self) -> bool:
        return self._goal.claims

    @property
    def seen(self) -> tuple[str, ...]:
        return seen_names(self._seen)

    def _find_targets(self) -> dict[str, tuple[Target, ...]]:
        with self._engine.lend() as scorer:
            search = self._engine.tool(scorer, NearestSearch)
            return search.targets(self._filled(Tiles()), self._seen, self._goal, self._exchanges).by_fan()

    def _question(self) -> tuple[Any, dict[str, Any]]:
        from fansolve.questions.distance import distance

        asked = {name: getattr(self, name) for name in ("hand", "by", "points", "has", "claims", "seen")}
        seated = self._situation_of(self._given).seated()
        return distance, {**asked, **seated, "work_limit": self._goal.work_limit}

    def _repr_svg_(self) -> str:
        return str(shown(self, "svg"))

    def __repr__(self) -> str:
        return f"<Distance {shown(self, 'line')}>"
