"""`seen=`: the tiles in view that are not the player's own."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import zeros
from fansolve.kernel.tiles import Tiles
from fansolve.notation.parsing import read_kinds, read_tile
from fansolve_models.errors import HandError
from fansolve_models.hands import PlainHand
from fansolve_models.tiles import COPIES, KINDS, NAMES

NOTHING_SEEN: Final = zeros(KINDS)


def seen_counts(seen: object, tiles: Tiles, notation: object = None, hand: object = None) -> vec[i64]:
    """The copies of each kind in `seen`, which must be possible beside the hand in `tiles`.

    `seen` is None, text, a `Hand`, or tile names. The answer may be shared, so never change it.
    """
    if seen is None:
        return NOTHING_SEEN
    counts = zeros(KINDS)
    try:
        for kind in _kinds(seen, notation, hand):
            counts[kind] += 1
    except HandError as error:
        raise HandError(f"seen: {error}") from None
    for at in range(i64(KINDS)):
        if counts[at] and copies_left(tiles, counts, at) < 0:
            owned = tiles.loose(at) + tiles.shown(at)
            raise HandError(f"seen has {counts[at]} of {NAMES[at]} and the hand has {owned}; only four exist")
    return counts


def copies_left(tiles: Tiles, seen: vec[i64], kind: i64) -> i64:
    """Those that the player neither owns nor sees."""
    return COPIES - tiles.loose(kind) - tiles.shown(kind) - seen[kind]


def seen_names(seen: vec[i64]) -> tuple[str, ...]:
    """Counts as a `seen=` argument."""
    return tuple([NAMES[kind] for kind in range(KINDS) for _ in range(seen[kind])])


def _kinds(seen: object, notation: object, hand: object) -> list[int]:
    if isinstance(seen, str):
        return read_kinds(seen, notation, hand)
    if isinstance(seen, PlainHand):
        return list(seen.kinds)
    # A mapping's keys would pass for tile names, and its counts be lost.
    if isinstance(seen, Iterable) and not isinstance(seen, (Mapping, bytes)):
        # One more than the whole wall is enough to hold a fifth copy.
        return [read_tile(name, notation, hand) for name in islice(seen, COPIES * KINDS + 1)]
    raise HandError(f"give text or a list of tile names, not {type(seen).__name__}")
