"""The 34 kinds of tile. A kind is a number: 1m-9m, 1p-9p, 1s-9s, E S W N, C F P."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

KINDS: Final = 34
COPIES: Final = 4
HAND_SIZE: Final = 14
FIRST_WIND: Final = 27
FIRST_DRAGON: Final = 31

SUIT_LETTERS: Final = "mps"
WIND_LETTERS: Final = "ESWN"
WIND_NAMES: Final = ("East", "South", "West", "North")
NAMES: Final = (*(f"{rank}{suit}" for suit in SUIT_LETTERS for rank in range(1, 10)), *"ESWNCFP")
KIND_OF: Final = {name: kind for kind, name in enumerate(NAMES)}


def write_tiles(kinds: Iterable[int], gap: str = "") -> str:
    """Kinds in the order given, each run of a suit sharing its letter: `123m55pEE`. `gap` parts the runs."""
    runs = []
    for block, run in groupby(kinds, lambda kind: kind // 9):
        runs.append("".join(NAMES[kind][0] for kind in run) + SUIT_LETTERS[block : block + 1])
    return gap.join(runs)


def mask_of(kinds: Iterable[int]) -> int:
    """A set of kinds as one bit each."""
    return sum({1 << kind for kind in kinds})


def kinds_in(mask: int) -> tuple[int, ...]:
    return tuple(kind for kind in range(KINDS) if mask >> kind & 1)


def names_in(mask: int) -> tuple[str, ...]:
    return tuple(NAMES[kind] for kind in kinds_in(mask))


def write_names(names: Iterable[str]) -> str:
    """For people to read: `123m 55p EE`."""
    return write_tiles((KIND_OF[name] for name in names), " ")
