"""A player's tiles."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from fansolve_models.errors import HandError
from fansolve_models.groups import Group
from fansolve_models.language import _
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS, NAMES, write_tiles


@dataclass(frozen=True, repr=False)
class PlainHand:
    """Loose tiles and declared sets, each kept in order so that equal hands compare equal.

    `loose` includes the winning tile. In a full hand that is the last loose tile given, unless
    `winning` names it; any other hand has none.
    """

    loose: tuple[int, ...]
    declared: tuple[Group, ...] = ()
    winning: int | None = None

    def __post_init__(self) -> None:
        for kind in self.loose:
            if kind not in range(KINDS):
                raise HandError(
                    _("{kind!r} is not a kind of tile; kinds are numbered 0 to {most}").format(
                        kind=kind, most=KINDS - 1
                    )
                )
        for kind, copies in Counter(self.kinds).items():
            if copies > COPIES:
                raise HandError(
                    _("there are {copies} copies of {tile}; only four exist").format(
                        copies=copies, tile=NAMES[kind]
                    )
                )
        if self.winning is not None and self.winning not in self.loose:
            name = NAMES[self.winning] if self.winning in range(KINDS) else repr(self.winning)
            raise HandError(_("the winning tile {name} is not among the loose tiles").format(name=name))
        winning = None
        if self.size == HAND_SIZE:
            winning = self.loose[-1] if self.winning is None else self.winning
        object.__setattr__(self, "winning", winning)
        object.__setattr__(self, "loose", tuple(sorted(self.loose)))
        object.__setattr__(self, "declared", tuple(sorted(self.declared)))

    @property
    def size(self) -> int:
        """The number of tiles, counting a kong as three."""
        return len(self.loose) + 3 * len(self.declared)

    @property
    def kinds(self) -> tuple[int, ...]:
        """Every tile that the player owns."""
        return (*(kind for group in self.declared for kind in group.kinds), *self.loose)

    def plus(self, kind: int) -> Self:
        """This hand after taking a tile, which becomes the winning one."""
        return type(self)((*self.loose, kind), self.declared)

    def minus(self, kind: int) -> Self:
        """This hand after discarding a loose tile."""
        if kind not in self.loose:
            name = NAMES[kind] if kind in range(KINDS) else repr(kind)
            raise HandError(_("{tile} is not among the loose tiles").format(tile=name))
        loose = list(self.loose)
        loose.remove(kind)
        return type(self)(tuple(loose), self.declared)

    @property
    def spaced(self) -> str:
        """For people to read, with the suits and honours apart. `str` is the compact form for data."""
        return self._text(" ")

    def __str__(self) -> str:
        return self._text("")

    def _text(self, gap: str) -> str:
        held = list(self.loose)
        last = ""
        if self.winning is not None:
            held.remove(self.winning)
            last = NAMES[self.winning]
        return " ".join(filter(None, ("".join(map(str, self.declared)), write_tiles(held, gap), last)))

    def __repr__(self) -> str:
        return f"Hand.parse({str(self)!r})"
