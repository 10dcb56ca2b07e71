"""`seen=`: the tiles in view that are not the player's own."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, lowest_bit
from fansolve.kernel.tiles import Tiles
from fansolve.notation.counts import counts_of
from fansolve.notation.own import counted, no_counts
from fansolve.notation.parsing import counts_in_text, kinds_in_text, read_tile, text_of
from fansolve_models.errors import HandError
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.tiles import COPIES, KIND_OF, KINDS, NAMES

NOTHING_SEEN: Final = no_counts()


def seen_counts(seen: object, tiles: Tiles, notation: object = None, hand: object = None) -> vec[i64]:
    """The copies of each kind in `seen`, which must be possible beside the hand in `tiles`.

    `seen` is None, text, a `Hand`, tile names or 34 counts. The answer may be shared, so never change it.
    """
    if seen is None:
        return NOTHING_SEEN
    try:
        counts = _counts(seen, notation, hand)
    except HandError as error:
        raise type(error)(f"seen: {error}") from None
    doubtful = tiles.kinds()
    for kind in range(i64(KINDS)):
        doubtful |= i64(counts[kind] > COPIES) * bit(kind)
    while doubtful:
        kind = lowest_bit(doubtful)
        doubtful &= doubtful - 1
        if copies_left(tiles, counts, kind) < 0:
            message = _("seen has {seen} of {tile} and the hand has {owned}; only four exist")
            owned = tiles.loose(kind) + tiles.shown(kind)
            raise HandError(message.format(seen=counts[kind], tile=NAMES[kind], owned=owned))
    return counts


def copies_left(tiles: Tiles, seen: vec[i64], kind: i64) -> i64:
    """Those that the player neither owns nor sees."""
    return COPIES - tiles.loose(kind) - tiles.shown(kind) - seen[kind]


def all_copies_left(tiles: Tiles, seen: vec[i64], kinds: i64) -> int:
    """The same for a mask of kinds together."""
    left: i64 = 0
    while kinds:
        left += copies_left(tiles, seen, lowest_bit(kinds))
        kinds &= kinds - 1
    return left


def seen_names(seen: vec[i64]) -> tuple[str, ...]:
    """Counts as a `seen=` argument."""
    return tuple([NAMES[kind] for kind in range(KINDS) for _copy in range(seen[kind])])


def _counts(seen: Any, notation: object, hand: object) -> vec[i64]:
    if isinstance(seen, str):
        return counts_in_text(text_of(seen), notation, hand)
    if isinstance(seen, PlainHand):
        return counted(vec[i64](seen.kinds))
    given = _listed(seen)
    if given and not isinstance(given[0], str):
        return counts_of("counts", given)
    counts = no_counts()
    for name in given:
        kind = KIND_OF.get(name) if notation is None and isinstance(name, str) else None
        if kind is None:
            return _named_otherwise(given, notation, hand)
        counts[kind] += 1
    return counts


def _listed(seen: Any) -> list[Any]:
    if isinstance(seen, (list, tuple)) and len(seen) <= COPIES * KINDS:
        return seen if isinstance(seen, list) else list(seen)
    # A mapping's keys would pass for tile names, and its counts be lost.
    if not isinstance(seen, Iterable) or isinstance(seen, (Mapping, bytes)):
        raise HandError(_("give text, tile names or 34 counts, not {sort}").format(sort=type(seen).__name__))
    # One more than the whole wall is enough to hold a fifth copy.
    return list(islice(seen.tolist() if hasattr(seen, "tolist") else seen, COPIES * KINDS + 1))


def _named_otherwise(names: list[Any], notation: object, hand: object) -> vec[i64]:
    """Names in one notation are read together, which also tells whose B they mean."""
    try:
        kinds = kinds_in_text(" ".join(names), notation, hand)
        if len(kinds) == len(names):
            return counted(kinds)
    except (HandError, TypeError):
        pass
    return counted(vec[i64]([read_tile(name, notation, hand) for name in names]))
