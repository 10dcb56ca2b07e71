"""The fewest draws that turn some tiles into a number of sets and a pair, and the kinds that serve.

Tiles come as two counts for each block: those *held*, and the *room*, which is how many can still be drawn.
Blocks are first looked up as if no tile ran out, so that tiles seen do not multiply the entries. Where a best
way then draws more of a kind than there is room for, that kind gets a *limit*, and they are looked up again.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import EIGHTS, ONES, ZERO, IntMap, any_bit, bit, kinds_of, ranks_of, zeros
from fansolve.kernel.counts import (
    ALL_RANKS,
    CHOWS_IN_SUIT,
    DIGIT,
    DIGIT_BITS,
    LOWEST_CHOW,
    RANK_SETS,
    RANKS,
    Counts,
    excess,
    lowest_rank,
    one_at,
    total,
)
from fansolve.kernel.shanten_rows import (
    EACH,
    LANE,
    NO_WAY,
    NO_WAYS,
    SET,
    UNPAIRED,
    best_shares,
    joined,
    least_shared,
    lesser,
    no_more,
    with_pair,
    with_set,
)

NEVER: Final = 64  # more draws than any hand needs

_NO_LIMITS: Final = 0x777777777
_DIGITS: Final = vec[i64]([int(f"{ranks:b}", 16) * DIGIT for ranks in range(RANK_SETS)])

# A *mode* is any of these.
_ANYWHERE: Final = 1
_NO_CHOWS: Final = 2
_ONE_CHOW: Final = 4
_MODE_BITS: Final = 3

# What the best ways draw, in twelve bits for each number of sets: the ranks, and those drawn twice or more.
Drawn = tuple[i64, i64]
# A group is normally tried only where it holds a tile. One drawn whole is then charged for without being
# placed, and leaves this mark among the first. It is hardly ever best; if so, `_ANYWHERE` places it.
_UNPLACED: Final = RANK_SETS
_THRICE: Final = RANK_SETS  # among the second: some rank is drawn three times or more
_MARKED_RANKS: Final = 0x3FF
_UNDER_FOUR_SETS: Final = 0x000_FFF_FFF_FFF_FFF
_DRAWN_WHOLE: Final = 0x38C_2C9_206_143_080  # three draws for each set and two for the pair

# An entry is a row of draws, then what is drawn without a pair, and with one.
Entry = tuple[i64, Drawn, Drawn]
_ENTRY: Final = 5
_MOST_ENTRIES: Final = 250_000

# The groups that a tile can be in, in the order tried. The three chows have it last, second and first.
_IN_PAIR: Final = 0
_IN_CHOW: Final = 2
_OPTIONS: Final = 5


@final
class SetDraws:
    """Remembers blocks, never hands. A new block costs a few look-ups of smaller ones."""

    def __init__(self) -> None:
        self.offsets = IntMap(2048)
        self.cells: vec[i64] = zeros(_ENTRY)
        # What the last answer came from: the mode, and each block's limits and best lanes.
        self.mode: i64 = 0
        self.limits: Counts = ZERO, ZERO, ZERO, ZERO
        self.lanes: Counts = ZERO, ZERO, ZERO, ZERO

    def fewest(self, held: Counts, room: Counts, sets: i64, pairs: i64, budget: i64) -> tuple[i64, i64]:
        """The draws for these sets and at most one pair, or `NEVER` if past the budget, and the kinds."""
        return self._fewest(held, room, SET * sets + LANE * pairs, budget, (ZERO, ZERO, ZERO))

    def spare(self, held: Counts) -> i64:
        """Of the tiles that `fewest` has just answered for, the kinds that some best way has over."""
        limits, lanes, mode = self.limits, self.lanes, self.mode
        m = self._spare(held[0], limits[0], mode, lanes[0])
        p = self._spare(held[1], limits[1], mode, lanes[1])
        s = self._spare(held[2], limits[2], mode, lanes[2])
        return kinds_of(m, p, s, self._spare(held[3], limits[3], mode | _NO_CHOWS, lanes[3]))

    def with_few_chows(
        self, held: Counts, room: Counts, sets: i64, pairs: i64, chows: i64, budget: i64
    ) -> tuple[i64, i64]:
        """The same where no more than this many, none or one, may be chows. Each suit is tried for it."""
        one, none = i64(_ONE_CHOW) if chows else i64(_NO_CHOWS), i64(_NO_CHOWS)
        fewest: i64 = NEVER
        useful: i64 = 0
        for suit in range(1 + 2 * chows):
            modes = one if suit == 0 else none, one if suit == 1 else none, one if suit == 2 else none
            draws, kinds = self._fewest(held, room, SET * sets + LANE * pairs, budget, modes)
            if draws <= budget:
                useful = kinds | (useful if draws == fewest else ZERO)
                fewest = budget = draws
        return fewest, useful

    def _fewest(
        self, held: Counts, room: Counts, shift: i64, budget: i64, modes: tuple[i64, i64, i64]
    ) -> tuple[i64, i64]:
        """`shift` is that of the lane wanted."""
        if self.offsets.size > _MOST_ENTRIES:
            self.offsets, self.cells = IntMap(2048), zeros(_ENTRY)
        limits = i64(_NO_LIMITS), i64(_NO_LIMITS), i64(_NO_LIMITS), i64(_NO_LIMITS)
        mode: i64 = 0
        while True:
            m = self._entry(held[0], limits[0], mode | modes[0])
            p = self._entry(held[1], limits[1], mode | modes[1])
            s = self._entry(held[2], limits[2], mode | modes[2])
            z = self._entry(held[3], limits[3], mode | _NO_CHOWS)
            rows = self.cells[m], self.cells[p], self.cells[s], self.cells[z]
            draws, lanes = _share_out(rows, shift, budget)
            if draws == NEVER:
                return draws, ZERO
            a, b = self._drawn(m, lanes[0]), self._drawn(p, lanes[1])
            c, d = self._drawn(s, lanes[2]), self._drawn(z, lanes[3])
            if (a[0] | b[0] | c[0] | d[0]) & _UNPLACED:
                mode, limits = _ANYWHERE, room
                continue
            e, f = _tightened(limits[0], room[0], a), _tightened(limits[1], room[1], b)
            g, h = _tightened(limits[2], room[2], c), _tightened(limits[3], room[3], d)
            if e + f + g + h == limits[0] + limits[1] + limits[2] + limits[3]:
                self.mode, self.limits, self.lanes = mode, limits, lanes
                return draws, a[0] | b[0] << RANKS | c[0] << 2 * RANKS | d[0] << 3 * RANKS
            limits = e, f, g, h

    def _spare(self, held: i64, limits: i64, mode: i64, lanes: i64) -> i64:
        whole, spare = self._entry(held, limits, mode), ZERO
        ones = (held | held >> 1 | held >> 2) & ONES
        while ones:
            one = ones & -ones
            ones ^= one
            without = self._entry(held - one, limits, mode)
            spare |= one * any_bit(no_more(self.cells[without], self.cells[whole]) & lanes)
        return spare

    def _drawn(self, entry: i64, lanes: i64) -> Drawn:
        """What a choice of an entry's lanes draw between them."""
        _draws, plain, paired = self._read(entry)
        once, twice = _either(_only(plain, lanes), _only(paired, lanes >> LANE))
        return _gathered(once), _gathered(twice)

    def _entry(self, held: i64, limits: i64, mode: i64) -> i64:
        """The offset of a block's entry in `cells`."""
        if limits != _NO_LIMITS and not mode & _ANYWHERE:
            limits |= _NO_LIMITS & ~_DIGITS[ranks_of(excess(_most_drawn(held, mode), limits))]
        key = _key(held, _NO_LIMITS - limits) << _MODE_BITS | mode
        offset = self.offsets.get(key)
        return offset if offset else self._add(key, self._work_out(held, limits, mode))

    def _add(self, key: i64, entry: Entry) -> i64:
        draws, plain, paired = entry
        offset = len(self.cells)
        cells = append(append(append(self.cells, draws), plain[0]), plain[1])
        self.cells = append(append(cells, paired[0]), paired[1])
        self.offsets.put(key, offset)
        return offset

    def _read(self, at: i64) -> Entry:
        cells = self.cells
        return cells[at], (cells[at + 1], cells[at + 2]), (cells[at + 3], cells[at + 4])

    def _work_out(self, held: i64, limits: i64, mode: i64) -> Entry:
        """The lowest tile is either given up, or in a pair, a pung or one of three chows."""
        tiles = held | limits if mode & _ANYWHERE else held
        if tiles == 0:
            if mode & _ANYWHERE:
                return i64(NO_WAYS) - NO_WAY, (ZERO, ZERO), (ZERO, ZERO)
            marks = i64(_UNPLACED) * UNPAIRED
            return i64(_DRAWN_WHOLE), (marks - _UNPLACED, ZERO), (marks, ZERO)
        rank = lowest_rank(tiles)
        one = one_at(rank)
        others = ~(DIGIT * one)
        best = self._read(self._entry(held & others, limits if held & ~others else limits & others, mode))
        unlimited = (limits >> 1 & limits >> 2 & ONES) * DIGIT
        for option in range(i64(_IN_CHOW) if mode & _NO_CHOWS else i64(_OPTIONS)):
            low = rank - (_OPTIONS - 1 - option)
            if option >= _IN_CHOW and not 0 <= low < CHOWS_IN_SUIT:
                continue
            group = (2 + option) * one if option < _IN_CHOW else LOWEST_CHOW * one_at(low)
            drawn = excess(group, held)
            if excess(drawn, limits):
                continue
            is_last_chow = option >= _IN_CHOW and mode & _ONE_CHOW != 0
            following = mode ^ (_ONE_CHOW | _NO_CHOWS) if is_last_chow else mode
            rest = self._entry(held + drawn - group, limits - (drawn & ~unlimited), following)
            best = _better(best, _with_group(self._read(rest), drawn, option == _IN_PAIR))
        return best


def _share_out(rows: Counts, shift: i64, budget: i64) -> tuple[i64, Counts]:
    """The fewest draws when four rows share a lane's groups, and the lanes of each that give them."""
    m, p, s, z = rows
    low, high = joined(m, p), joined(s, z)
    draws = least_shared(low, high, shift)
    if draws > budget or draws >= NO_WAY:
        return i64(NEVER), (ZERO, ZERO, ZERO, ZERO)
    in_low, in_high = best_shares(low, high, draws * EACH, bit(shift))
    in_m, in_p = best_shares(m, p, low, in_low)
    in_s, in_z = best_shares(s, z, high, in_high)
    return draws, (in_m, in_p, in_s, in_z)


def _tightened(limits: i64, room: i64, drawn: Drawn) -> i64:
    """The limits, and the room for each rank of which more is drawn."""
    once, twice = drawn
    if twice & _THRICE:
        return room
    short = excess((_DIGITS[once] & ONES) + (_DIGITS[twice] & ONES), room)
    return limits - ((limits - room) & _DIGITS[ranks_of(short)]) if short else limits


def _with_group(entry: Entry, drawn: i64, is_pair: bool) -> Entry:
    """The entry with one more set or a pair, for which these tiles are drawn."""
    draws, plain, paired = entry
    own = ranks_of(drawn) * UNPAIRED, ranks_of(drawn & 6 * ONES) * UNPAIRED
    cost = total(drawn) * EACH
    if is_pair:
        return with_pair(draws) + cost, plain, _both(plain, own)
    return with_set(draws) + cost, _moved_up(_both(plain, own)), _moved_up(_both(paired, own))


def _better(one: Entry, other: Entry) -> Entry:
    keep, take = no_more(one[0], other[0]), no_more(other[0], one[0])
    plain = _either(_only(one[1], keep), _only(other[1], take))
    return (
        lesser(one[0], other[0]),
        plain,
        _either(_only(one[2], keep >> LANE), _only(other[2], take >> LANE)),
    )


def _both(one: Drawn, other: Drawn) -> Drawn:
    """What is drawn for two lots of groups together."""
    thrice = (one[1] & other[0] | one[0] & other[1]) + ALL_RANKS * UNPAIRED & _THRICE * UNPAIRED
    return one[0] | other[0], one[1] | other[1] | one[0] & other[0] | thrice


def _either(one: Drawn, other: Drawn) -> Drawn:
    return one[0] | other[0], one[1] | other[1]


def _only(drawn: Drawn, lanes: i64) -> Drawn:
    """For the numbers of sets that are chosen without a pair."""
    chosen = (lanes & UNPAIRED) * _MARKED_RANKS
    return drawn[0] & chosen, drawn[1] & chosen


def _moved_up(drawn: Drawn) -> Drawn:
    return (drawn[0] & _UNDER_FOUR_SETS) << SET, (drawn[1] & _UNDER_FOUR_SETS) << SET


def _gathered(ranks: i64) -> i64:
    """Those for any number of sets."""
    ranks |= ranks >> 2 * SET | ranks >> 4 * SET
    return (ranks | ranks >> SET) & _MARKED_RANKS


def _key(held: i64, short: i64) -> i64:
    """Two counts in 56 bits. Each needs three bits a rank, and the second's are folded around the first's."""
    with_lowest = held | (short & ONES) * 8  # in the spare bit of each digit
    # The other two bits of the first five ranks, with those of the last four in the gaps between them.
    upper = short >> 1 & 3 * ONES
    return with_lowest << 5 * DIGIT_BITS | upper & 0x33333 | (upper >> 5 * DIGIT_BITS) * 4


def _most_drawn(held: i64, mode: i64) -> i64:
    """By rank, a bound on what groups that each hold a tile can draw. A limit past it changes nothing."""
    most = ((held | held >> 1 | held >> 2) & ONES) * 2
    if not mode & _NO_CHOWS:
        most += (
            (held << 2 * DIGIT_BITS) + (held << DIGIT_BITS) + (held >> DIGIT_BITS) + (held >> 2 * DIGIT_BITS)
        )
    # Eight or more is kept as at least four, which is all the room that there can be.
    return most & 7 * ONES | (most & EIGHTS) >> 1
