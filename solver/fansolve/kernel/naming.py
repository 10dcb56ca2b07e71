"""From a mask of kinds to their names, a block at a time."""

from typing import Any, Final, final

from mypy_extensions import i64

from fansolve.kernel.counts import ALL_RANKS, RANK_SETS, RANKS
from fansolve_models.tiles import NAMES


@final
class Naming:
    def __init__(self, names: tuple[str, ...]) -> None:
        # By block, and then by a mask of its ranks.
        self.table: list[Any] = []
        for start in range(0, len(names), RANKS):
            subsets: list[tuple[str, ...]] = [()]
            for name in names[start : start + RANKS]:
                last: Any = (name,)
                subsets += [subset + last for subset in subsets]
            self.table += subsets

    def block(self, kinds: i64, block: i64) -> Any:
        """The tuple of one block's names."""
        return self.table[RANK_SETS * block + (kinds >> RANKS * block & ALL_RANKS)]

    def names(self, kinds: i64) -> tuple[str, ...]:
        names: tuple[str, ...] = (
            self.block(kinds, 0) + self.block(kinds, 1) + (self.block(kinds, 2) + self.block(kinds, 3))
        )
        return names


TILE_NAMES: Final = Naming(NAMES)
