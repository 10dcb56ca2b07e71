"""Shapes: winning hands declared as a list of parts, and the layouts that they expand to."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Final, NamedTuple

from fansolve_models.errors import RulesError, nearest
from fansolve_models.groups import (
    CHOW,
    FIGURE_KINDS,
    FIGURES,
    KNITTED,
    KNITTED_PAIR,
    KNITTED_TRIPLE,
    MIXED_CHOW,
    PAIR,
    PUNG,
    SINGLE,
    Group,
)
from fansolve_models.language import _
from fansolve_models.vocabulary.tile_classes import Binding, TileClass, kinds_of

# A layout's piece is a figure in the low eight bits, and these rights above it.
FIGURE_BITS: Final = 255
MAY_MELD: Final = 256
MAY_KONG: Final = 512
MUST_MELD: Final = 1024
WINNING: Final = 2048

# The figures of each sort of part that picks its groups from a class. The others take every tile listed.
PICKED: Final = {
    "single": range(SINGLE, KNITTED),
    "pair": range(PAIR, SINGLE),
    "pung or kong": range(PUNG, PAIR),
    "pung": range(PUNG, PAIR),
    "chow": range(CHOW, PUNG),
    "set": range(CHOW, PAIR),
    "knitted pair": range(KNITTED_PAIR, KNITTED_TRIPLE),
    "knitted triple": range(KNITTED_TRIPLE, MIXED_CHOW),
    "mixed chow": range(MIXED_CHOW, FIGURES),
}
LISTED: Final = ("tiles", "run", "knitted")

_PICKING = "|".join(["pungs or kong", *PICKED])
_PART = re.compile(
    rf"(?P<winning>winning )?(?:(?P<count>[0-9]{{1,2}}) (?=different|{_PICKING}))?"
    r"(?P<different>different )?"
    rf"(?:(?P<sort>{_PICKING}|tile|run|knitted)s?\b(?: of\b)?)? ?(?P<tiles>.*)"
)


@dataclass(frozen=True)
class Part:
    """One line of a shape: `run 123456789a`, `pung or kong of dragons`, `7 knitted pairs of a b`.

    Notes follow after commas: `concealed` (never melded), `within TILES` (it has no others, whatever its
    variables are), `if OPTION` and `unless OPTION`.
    """

    sort: str
    tiles: TileClass
    count: int = 1
    different: bool = False  # from every other group that is marked so
    winning: bool = False  # the winning tile must be of this part
    concealed: bool = False
    needs: tuple[tuple[str, bool], ...] = ()  # the options that must be on, or off, for the part to apply
    within: str = "any"

    @classmethod
    def parse(cls, text: str) -> "Part":
        head, *notes = (" ".join(piece.split()) for piece in text.split(","))
        match = _PART.fullmatch(head)
        assert match is not None  # every group is optional
        sort = (match["sort"] or "tile").replace("pungs", "pung").replace("tile", "tiles")
        if not match["sort"] and (word := head.partition(" ")[0]).isalpha() and " of " in head:
            raise RulesError(
                _("{word!r} in {text!r} is no sort of part; {hint}").format(
                    word=word, text=text, hint=nearest(word, [*PICKED, *LISTED])
                )
            )
        if sort in LISTED and (not match["tiles"] or match["count"] or match["different"]):
            raise RulesError(
                _("{text!r} must list its tiles, or pick them as in '2 different singles of winds'").format(
                    text=text
                )
            )
        if match["count"] and not int(match["count"]):
            raise RulesError(_("{text!r} must pick at least one").format(text=text))
        if not match["tiles"] and head.endswith(" of"):
            raise RulesError(_("{text!r} must say of which tiles").format(text=text))
        tiles = TileClass(match["tiles"] or "any")
        tiles.sample()  # a bad term is refused even where an option leaves the part out
        needs, within = [], "any"
        for note in notes:
            word, _space, option = note.partition(" ")
            if word in ("if", "unless") and option.isidentifier():
                needs.append((option, word == "if"))
            elif word == "within" and option and not TileClass(option).variables:
                kinds_of(within := option)  # refuses a bad term
            elif note != "concealed":
                raise RulesError(
                    _(
                        "{note!r} in {text!r} must be 'concealed', 'if OPTION', 'unless OPTION', "
                        "or 'within' and some fixed tiles"
                    ).format(note=note, text=text)
                )
        return cls(
            sort,
            tiles,
            int(match["count"] or 1),
            bool(match["different"]),
            bool(match["winning"]),
            "concealed" in notes,
            tuple(needs),
            within,
        )

    def kinds(self, binding: Binding) -> tuple[int, ...] | None:
        """The tiles that it lists, or picks from. None where the binding leaves it no way to be made."""
        kinds = self.tiles.kinds(binding)
        if kinds is None or self.within == "any":
            return kinds
        kept = tuple(kind for kind in kinds if kind in kinds_of(self.within))
        return kept if self.sort in PICKED or kept == kinds else None

    def applies(self, options: Collection[str]) -> bool:
        """Whether it is part of the hand when just these options are on."""
        return all((option in options) == on for option, on in self.needs)

    @property
    def size(self) -> int:
        """Its number of tiles, counting a kong as three."""
        if self.sort in LISTED:
            return len(self.tiles.sample())
        return self.count * len(FIGURE_KINDS[PICKED[self.sort][0]])


@dataclass(frozen=True)
class Shape:
    """Fourteen tiles described by any one of its `alternatives`, each a list of parts.

    `options` are those switched on. Two mean the same in every shape: `allow_melded` lets chows,
    pungs and kongs be exposed, and `allow_kongs` lets a kong stand for a pung.
    """

    key: str
    name: str
    alternatives: tuple[tuple[str, ...], ...]
    options: tuple[str, ...] = ()

    @property
    def content(self) -> str:
        """All that the layouts depend on."""
        return " | ".join("; ".join(parts) for parts in self.alternatives) + " # " + " ".join(self.options)

    def parts(self) -> list[list[Part]]:
        """For each alternative, the parts that apply under the options. They may leave a whole one out."""
        parsed = [[Part.parse(text) for text in parts] for parts in self.alternatives]
        applying = [[part for part in parts if part.applies(self.options)] for parts in parsed]
        return [kept for kept, parts in zip(applying, parsed, strict=True) if kept or not parts] or [[]]


class Pick(NamedTuple):
    """A part that stays open: a number of groups, each any one of some figures."""

    groups: int
    figures: tuple[int, ...]  # all sets, or all of one other sort
    rights: int = 0  # MAY_MELD and MAY_KONG
    different: bool = False  # only of singles or pairs, and of kinds that no other pick of the layout has


class Layout(NamedTuple):
    """A shape with its variables filled in: fixed pieces, and the groups that are left open.

    Those are either free or `picks`, never both. Free sets and pairs may be anything, and free sets
    come with at most one free pair, so that they split suit by suit.
    """

    pieces: tuple[int, ...]
    free_sets: int = 0
    free_pairs: int = 0
    free_melded: bool = False  # whether the free sets may be exposed; they may always be kongs
    seat: int = -1  # the seat wind that it needs, or -1
    prevailing: int = -1
    picks: tuple[Pick, ...] = ()

    @property
    def open_parts(self) -> tuple[Pick, ...]:
        """The picks, or the free groups said as picks."""
        sets = Pick(self.free_sets, _ANY_SET, MAY_KONG | MAY_MELD * self.free_melded)
        return self.picks or tuple(pick for pick in (sets, Pick(self.free_pairs, _ANY_PAIR)) if pick.groups)

    @property
    def fixed_kinds(self) -> list[int]:
        """The tiles of its pieces."""
        return [kind for piece in self.pieces for kind in FIGURE_KINDS[piece & FIGURE_BITS]]

    @property
    def winning_kinds(self) -> list[int]:
        """Those that the winning tile must be among, or none if any will do."""
        return [k for piece in self.pieces if piece & WINNING for k in FIGURE_KINDS[piece & FIGURE_BITS]]

    def number_of(self, sort: str) -> int:
        """Its groups of a sort in `PICKED`, whether fixed or open."""
        figures = PICKED[sort]
        fixed = sum(piece & FIGURE_BITS in figures for piece in self.pieces)
        return fixed + sum(pick.groups for pick in self.open_parts if pick.figures[0] in figures)


def rights_for(group: Group) -> int:
    """Those that a piece or a pick must have for a set to lie as this one does."""
    return MAY_MELD * group.melded | MAY_KONG * (group.sort == "kong")


_ANY_SET, _ANY_PAIR = tuple(PICKED["set"]), tuple(PICKED["pair"])

STANDARD: Final = Shape("standard", "four sets and a pair", (("4 sets", "pair"),), ("allow_melded",))
