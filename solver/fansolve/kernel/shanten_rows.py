"""Ten small numbers side by side in one word, so that one step works on them all.

Such a *row* has a six-bit *lane* for each number of sets, none to four, without a pair and then with one:
lane `2 * sets + pairs`. A *choice* of lanes is a row of ones and zeros.
"""

from typing import Final

from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, bit, lowest_bit

LANE: Final = 6
SET: Final = 12  # the bits from one number of sets to the next
EACH: Final = 0x041_041_041_041_041
UNPAIRED: Final = 0x001_001_001_001_001
NO_WAY: Final = 15  # more draws than a hand has tiles. Two of these still leave a lane's top bit clear
NO_WAYS: Final = 0x3CF_3CF_3CF_3CF_3CF

_LANE_MASK: Final = 0x3F
_TOP_BIT: Final = 5
_GUARDS: Final = 0x820_820_820_820_820  # the top bits, for comparing every lane in one subtraction
_LAST: Final = 54  # the shift of the last lane
# A lane is two octal digits.
_WHOLE_ROW: Final = 0o77_77_77_77_77_77_77_77_77_77
_LOWER_EIGHT: Final = 0o00_00_77_77_77_77_77_77_77_77
_LOWER_FIVE: Final = 0o00_00_00_00_00_77_77_77_77_77
_MIDDLES: Final = 0o00_00_77_00_00_00_00_77_00_00
_FIRST_TWOS: Final = 0o00_00_00_77_77_00_00_00_77_77
_FIRSTS: Final = 0o00_77_00_00_77_00_77_00_00_77


def no_more(row: i64, other: i64) -> i64:
    """The lanes where the first row is no more than the second."""
    return (other | _GUARDS) - row >> _TOP_BIT & EACH


def lesser(row: i64, other: i64) -> i64:
    guards = (other | _GUARDS) - row & _GUARDS
    return other ^ (row ^ other) & guards - (guards >> _TOP_BIT)


def with_set(row: i64) -> i64:
    """The row moved up by a set, with no way to have none."""
    return (row & _LOWER_EIGHT) << SET | NO_WAYS & 0xFFF


def with_pair(row: i64) -> i64:
    return (row & _LANE_MASK * UNPAIRED) << LANE | NO_WAY * UNPAIRED


def joined(first: i64, second: i64) -> i64:
    """The fewest draws when two rows share each lane's groups between them."""
    draws = paired_draws = i64(NO_WAYS)
    paired = with_pair(second)
    for _sets in range(i64(5)):  # mypyc would box a bare underscore
        draws = lesser(draws, second + (first & _LANE_MASK) * EACH)
        paired_draws = lesser(paired_draws, paired + (first >> LANE & _LANE_MASK) * EACH)
        first, second, paired = first >> SET, with_set(second), with_set(paired)
    return lesser(draws, paired_draws)


def least_shared(first: i64, second: i64, shift: i64) -> i64:
    """One lane of the two rows joined: that at `shift`."""
    row = _shares(first, _reversed(second), shift)
    row = lesser(row, row >> 5 * LANE)
    row = lesser(row, row >> 2 * LANE)
    return lesser(lesser(row, row >> LANE), row >> 2 * LANE) & _LANE_MASK


def best_shares(first: i64, second: i64, draws: i64, lanes: i64) -> tuple[i64, i64]:
    """The lanes of each of two rows that give the `draws` of some lanes of the two joined."""
    own = other = ZERO
    backward = _reversed(second)
    while lanes:
        shift = lowest_bit(lanes) & 63
        lanes &= lanes - 1
        best = no_more(_shares(first, backward, shift), (draws >> shift & _LANE_MASK) * EACH)
        own |= best
        other |= best << (_LAST - shift & 63)
    return own, _reversed(other)


def _shares(first: i64, backward: i64, shift: i64) -> i64:
    """By lane of the first row, the draws when a reversed one has the other groups of the lane at `shift`."""
    has_pair = shift & 2  # an even number of lanes is a multiple of four bits
    lanes = (bit(shift + LANE) - 1) & (i64(_WHOLE_ROW) if has_pair else i64(_LANE_MASK * UNPAIRED))
    return first + (backward >> (_LAST - shift & 63)) & lanes | NO_WAYS & ~lanes


def _reversed(row: i64) -> i64:
    """Swaps the halves, then the twos beside each half's middle lane, then the lanes of each two."""
    row = row >> 5 * LANE | (row & _LOWER_FIVE) << 5 * LANE
    row = row >> 3 * LANE & _FIRST_TWOS | row & _MIDDLES | (row & _FIRST_TWOS) << 3 * LANE
    return row >> LANE & _FIRSTS | row & _MIDDLES | (row & _FIRSTS) << LANE
