"""Tiles as four masks of kinds, so that a group is taken from them in a few steps whatever its suits."""

from mypy_extensions import i64

from fansolve.kernel.bits import ONES, ZERO, kinds_of

# The kinds with at least one copy, two, three and four.
Layers = tuple[i64, i64, i64, i64]


def no_tiles() -> Layers:
    """Not a constant, because mypyc cannot read back a final tuple of native integers."""
    return ZERO, ZERO, ZERO, ZERO


def layers_of(m: i64, p: i64, s: i64, z: i64) -> Layers:
    """From four blocks' counts, none above four."""
    odd = kinds_of(m & ONES, p & ONES, s & ONES, z & ONES)
    two = kinds_of(m >> 1 & ONES, p >> 1 & ONES, s >> 1 & ONES, z >> 1 & ONES)
    four = kinds_of(m >> 2 & ONES, p >> 2 & ONES, s >> 2 & ONES, z >> 2 & ONES)
    return odd | two | four, two | four, odd & two | four, four


def less(layers: Layers, kinds: i64, copies: i64) -> Layers:
    """Without one, two or three copies of each of these kinds, or without all that there are."""
    a, b, c, d = layers
    rest = ~kinds
    if copies == 1:
        return a & rest | b, b & rest | c, c & rest | d, d & rest
    if copies == 2:
        return a & rest | c, b & rest | d, c & rest, d & rest
    return a & rest | d, b & rest, c & rest, d & rest


def lacking(layers: Layers, kinds: i64, copies: i64) -> i64:
    """Those of the kinds that have fewer than one, two or three copies."""
    return kinds & ~(layers[0] if copies == 1 else layers[1] if copies == 2 else layers[2])


def size_of(kinds: i64) -> i64:
    kinds -= kinds >> 1 & 0x155555555
    kinds = (kinds & 0x333333333) + (kinds >> 2 & 0x333333333)
    kinds = (kinds + (kinds >> 4)) & 0x0F0F0F0F0F
    return (kinds + (kinds >> 32) & 0xFFFFFFFF) * 0x01010101 >> 24 & 255  # the product sums the bytes


def _by_block(kinds: i64) -> i64:
    threes = kinds - (kinds >> 1 & 0o333333333333) - (kinds >> 2 & 0o111111111111)
    return (threes & 0o007007007007) + (threes >> 3 & 0o007007007007) + (threes >> 6 & 0o007007007007)


def count_of(layers: Layers) -> i64:
    count = size_of(layers[0]) + size_of(layers[1])
    return count + size_of(layers[2]) + size_of(layers[3]) if layers[2] else count


def sizes_of(layers: Layers) -> tuple[i64, i64]:
    """The tiles in each block, and those that repeat another. A block's number lies where its ranks would."""
    repeats = _by_block(layers[1]) + (_by_block(layers[2]) + _by_block(layers[3]) if layers[2] else ZERO)
    return _by_block(layers[0]) + repeats, repeats


def more(layers: Layers, kinds: i64, copies: i64) -> Layers:
    """With so many more copies of each of these kinds. Past four they are counted as four."""
    a, b, c, d = layers
    for _copy in range(copies):  # mypyc would box a bare underscore
        a, b, c, d = a | kinds, b | a & kinds, c | b & kinds, d | c & kinds
    return a, b, c, d


def both(one: Layers, other: Layers) -> Layers:
    return more(more(more(more(one, other[0], 1), other[1], 1), other[2], 1), other[3], 1)


def at_most(layers: Layers, copies: i64) -> Layers:
    """For one copy or more."""
    return layers[0], layers[1] * i64(copies > 1), layers[2] * i64(copies > 2), layers[3] * i64(copies > 3)


def only(layers: Layers, kinds: i64) -> Layers:
    return layers[0] & kinds, layers[1] & kinds, layers[2] & kinds, layers[3] & kinds


def either(one: Layers, other: Layers) -> Layers:
    """Of each kind, the greater number."""
    return one[0] | other[0], one[1] | other[1], one[2] | other[2], one[3] | other[3]
