"""Text in our own notation, as the kernel's reader takes it."""

from typing import Final

from librt.strings import read_i8
from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel import reader
from fansolve.kernel.bits import ZERO, zeros
from fansolve.kernel.counts import RANKS, count_at
from fansolve.kernel.tiles import Tiles
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.tiles import COPIES, FIRST_WIND, KINDS, NAMES, write_tiles

_ONE: Final = 49
_NO_COUNTS: Final = zeros(KINDS)
# By a letter's byte: the kind plus one that it names alone, or the first kind of its suit less one, negated.
_LETTERS: Final = vec[i64](
    [
        NAMES.index(letter) + 1
        if letter in NAMES
        else -NAMES.index(f"1{letter}") - 1
        if letter in "mps"
        else 0
        for letter in map(chr, range(128))
    ]
)


def read_own(tiles: Tiles, text: bytes) -> i64:
    """Fills `tiles`. Gives 0 or the reader's fault."""
    return reader.read(tiles, text, 0, len(text))


def is_well_formed(fault: i64) -> bool:
    """The reader reports these only when it has found nothing else wrong."""
    return fault in (0, reader.TOO_MANY_TILES, reader.FIFTH_COPY)


def kinds_written(text: bytes) -> vec[i64]:
    """The kinds of well-formed text in their order, however many. Refuses a fifth copy."""
    kinds = vec[i64](capacity=len(text))
    start: i64 = 0  # of the digits that wait for their suit
    for at in range(i64(len(text))):
        byte = i64(read_i8(text, at))
        letter = _LETTERS[byte]
        if letter > 0:
            kinds = append(kinds, letter - 1)
        elif letter < 0:
            for digit in range(start, at):
                rank = i64(read_i8(text, digit)) - _ONE
                if rank >= 0:
                    kinds = append(kinds, rank - letter - 1)
        start = at + 1 if byte > _ONE + 8 else start
    counts = counted(kinds)
    for kind in range(i64(KINDS)):
        if counts[kind] > COPIES:
            message = _("there are {copies} copies of {tile}; only four exist")
            raise HandError(message.format(copies=counts[kind], tile=NAMES[kind]))
    return kinds


def no_counts() -> vec[i64]:
    """A zero for each kind. Copying them is quicker than making them."""
    return _NO_COUNTS[:]


def counts_read(tiles: Tiles) -> vec[i64]:
    """The copies of each kind, for any number of loose tiles just read. Empty if they are not just that."""
    counts, size = no_counts(), ZERO
    for rank in range(i64(RANKS)):
        m, p, s = count_at(tiles.m, rank), count_at(tiles.p, rank), count_at(tiles.s, rank)
        counts[rank], counts[RANKS + rank], counts[2 * RANKS + rank] = m, p, s
        size += m + p + s
    for kind in range(i64(FIRST_WIND), i64(KINDS)):
        counts[kind] = count_at(tiles.z, kind - FIRST_WIND)
        size += counts[kind]
    # Declared sets make the size differ, and so does a count too large for its digit.
    return counts if size == tiles.size and not tiles.has_fifth_copy() else vec[i64]()


def counted(kinds: vec[i64]) -> vec[i64]:
    counts = no_counts()
    for kind in kinds:
        counts[kind] += 1
    return counts


def kong_hint(tiles: Tiles, wanted: i64) -> str:
    """The end of a message about too many tiles, where four alike among the loose ones would explain it."""
    fours = [kind for kind in range(KINDS) if tiles.loose(kind) == COPIES]
    if not 0 < tiles.size - wanted <= len(fours):
        return ""
    hint = _(". A kong goes in brackets: [{kong}] if it is concealed, [{kong},1] if it is melded")
    return hint.format(kong=write_tiles(fours[:1] * COPIES))


def not_one_tile(name: object) -> HandError:
    return HandError(_("{name!r:.40} is not one tile, such as 5m or E").format(name=name))
