"""Sets as one mask, so that a step of the search tries all at once, and the symbols that index bounds."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS
from fansolve.kernel.conditions import ROLES
from fansolve.kernel.layers import Layers
from fansolve_models.groups import FIGURE_KINDS, FIGURES, PAIR, PUNG, SINGLE, STATE_BITS, STATE_MASK
from fansolve_models.tiles import FIRST_WIND

# In a mask of sets a chow has the bit of its lowest kind, and a pung that of its kind plus PUNG_SHIFT.
PUNG_SHIFT: Final = 27
CHOWS: Final = 0x7F | 0x7F << 9 | 0x7F << 18
ALL_SETS: Final = 0x1FFFFFFFF9FCFE7F  # the chows and 34 pungs; mypyc folds only a literal
_WIND_PUNGS: Final[i64] = 15 << FIRST_WIND + PUNG_SHIFT
_PLACES: Final = [FIGURE_KINDS[figure][0] + PUNG_SHIFT * (figure >= PUNG) for figure in range(PAIR)]
SET_BIT: Final = vec[i64]([1 << place for place in _PLACES])
SET_AT: Final = vec[i64]([_PLACES.index(place) if place in _PLACES else 0 for place in range(63)])

SYMBOLS: Final = 256
# A *symbol* is a figure's number, plus half of SYMBOLS if it is melded. A pung or pair of the seat or
# prevailing wind has one of its own after the pairs: eight for each role, the four winds' pungs first.
_SYMBOL: Final = vec[i64](
    [
        SINGLE + 8 * (role - 1) + 4 * (at % FIGURES >= PAIR) + FIGURE_KINDS[at % FIGURES][0] - FIRST_WIND
        if role
        else at % FIGURES
        for at, role in enumerate(list(ROLES))
    ]
)


def sets_within(held: Layers, missing: i64) -> i64:
    """The sets that lack at most this many tiles."""
    a = held[0]
    b, c = a >> 1, a >> 2
    if missing == 0:
        return a & b & c & CHOWS | held[2] << PUNG_SHIFT
    if missing == 1:
        return (a & b | (a | b) & c) & CHOWS | held[1] << PUNG_SHIFT
    if missing == 2:
        return (a | b | c) & CHOWS | a << PUNG_SHIFT
    return ALL_SETS


def pairs_within(held: Layers, missing: i64) -> i64:
    """The kinds whose pair lacks at most this many tiles."""
    if missing == 0:
        return held[1]
    if missing == 1:
        return held[0]
    return ALL_KINDS


def sets_on(in_chow: i64, in_pung: i64) -> i64:
    """The chows that hold one of the first kinds, and the pungs of the second."""
    return (in_chow | in_chow >> 1 | in_chow >> 2) & CHOWS | (in_pung & ALL_KINDS) << PUNG_SHIFT


def symbol_of(code: i64, winds: i64) -> i64:
    """A number below `SYMBOLS` for all that a rule can see of a set or pair. A kong's is not below it."""
    return _SYMBOL[winds * FIGURES + (code >> STATE_BITS)] + (code & STATE_MASK) * (SYMBOLS >> 1)


def winds_that_matter(figure: i64) -> i64:
    """How many pairs of seat and prevailing wind to try, to see a set in every role."""
    return i64(16) if SET_BIT[figure] & _WIND_PUNGS else i64(1)
