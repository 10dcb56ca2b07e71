"""The groups that a split is made of: sets, pairs, single tiles and knitted groups.

A *figure* says which tiles a group holds, and a *state* how it lies. A kong is a pung's figure in
a kong's state, because every rule that names a pung accepts a kong.
"""

from functools import cache
from itertools import combinations, permutations
from typing import Final, NamedTuple

from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.tiles import FIRST_WIND, KINDS, NAMES, write_tiles

# The first figure of each sort. Chows count seven to a suit; pungs, pairs and singles go by kind.
CHOW: Final = 0
PUNG: Final = 21
PAIR: Final = 55
SINGLE: Final = 89
# The knitted groups are neither sets nor pairs, and are never declared. All but the first span suits.
KNITTED: Final = 123  # 147, 258 or 369 of one suit
KNITTED_PAIR: Final = 132  # one rank in two suits
KNITTED_TRIPLE: Final = 159  # one rank in all three
MIXED_CHOW: Final = 168  # three ranks in a row, one from each suit
FIGURES: Final = 210

FIGURE_KINDS: Final[tuple[tuple[int, ...], ...]] = (
    *((low, low + 1, low + 2) for suit in (0, 9, 18) for low in range(suit, suit + 7)),
    *((kind,) * copies for copies in (3, 2, 1) for kind in range(KINDS)),
    *((low, low + 3, low + 6) for suit in (0, 9, 18) for low in range(suit, suit + 3)),
    *((one + rank, other + rank) for rank in range(9) for one, other in combinations((0, 9, 18), 2)),
    *((rank, 9 + rank, 18 + rank) for rank in range(9)),
    *((m, 9 + p, 18 + s) for low in range(7) for m, p, s in permutations(range(low, low + 3))),
)
FIGURE_OF: Final = {kinds: figure for figure, kinds in enumerate(FIGURE_KINDS)}

IN_HAND: Final = 0
MELDED: Final = 1
CONCEALED_KONG: Final = 2
MELDED_KONG: Final = 3
CLAIMED: Final = 4  # an undeclared pung that another player's winning tile completed

# A group's *code* is `figure << STATE_BITS | state`, which is how the kernel holds it.
STATE_BITS: Final = 3
STATE_MASK: Final = 7
NO_GROUP: Final = PAIR << STATE_BITS | STATE_MASK  # no group has this code, and every set's is lower

# What the winning tile did in its group. The kernel numbers them in this order.
PLACEMENTS: Final = ("edge", "closed", "two-sided", "pung", "pair", "single", "knitted")


class Group(NamedTuple):
    """One group of a split, or a declared set of a hand."""

    figure: int
    state: int = IN_HAND

    @classmethod
    def declare(cls, kinds: tuple[int, ...], melded: bool = True) -> "Group":
        """The declared set with these tiles. Only a kong can be declared without being melded."""
        kinds = tuple(sorted(kinds))
        if len(kinds) == 4 and kinds[0] == kinds[3]:
            return cls(PUNG + kinds[0], MELDED_KONG if melded else CONCEALED_KONG)
        figure = FIGURE_OF.get(kinds, PAIR)
        if figure >= PAIR:
            honours = len(set(kinds)) == 3 and kinds[0] >= FIRST_WIND
            hint = _("; honours make no chow") if honours else ""
            raise HandError(
                _("[{tiles}] is not a chow, pung or kong{hint}").format(tiles=write_tiles(kinds), hint=hint)
            )
        return cls(figure, MELDED)

    @classmethod
    def from_code(cls, code: int) -> "Group":
        return cls(code >> STATE_BITS, code & STATE_MASK)

    @property
    def code(self) -> int:
        return self.figure << STATE_BITS | self.state

    @property
    def sort(self) -> str:
        """`chow`, `pung`, `kong`, `pair`, `single` or `knitted`."""
        if self.figure < PUNG:
            return "chow"
        if self.figure < PAIR:
            return "kong" if self.state in (CONCEALED_KONG, MELDED_KONG) else "pung"
        return "pair" if self.figure < SINGLE else "single" if self.figure < KNITTED else "knitted"

    @property
    def kinds(self) -> tuple[int, ...]:
        """Every tile, a kong's fourth included."""
        kinds = FIGURE_KINDS[self.figure]
        return (*kinds, kinds[0]) if self.sort == "kong" else kinds

    @property
    def tiles(self) -> tuple[str, ...]:
        return tuple(NAMES[kind] for kind in self.kinds)

    @property
    def melded(self) -> bool:
        return self.state in (MELDED, MELDED_KONG)

    @property
    def declared(self) -> bool:
        return self.state in (MELDED, MELDED_KONG, CONCEALED_KONG)

    @property
    def concealed(self) -> bool:
        """Made without another player's tile."""
        return self.state in (IN_HAND, CONCEALED_KONG)

    def __str__(self) -> str:
        return _written(self)

    def __repr__(self) -> str:
        return f"<{self.sort} {self}>"


@cache
def _written(group: Group) -> str:
    text = write_tiles(group.kinds) + (",1" if group.state == MELDED_KONG else "")
    return f"[{text}]" if group.declared else text


def placement_of(figure: int, kind: int) -> str:
    """How a tile of this kind completes this figure: one of `PLACEMENTS`."""
    if figure >= PUNG:
        return Group(figure).sort
    low = FIGURE_KINDS[figure][0]
    if kind == low + 1:
        return "closed"
    return "edge" if (low % 9, kind - low) in ((0, 2), (6, 0)) else "two-sided"
