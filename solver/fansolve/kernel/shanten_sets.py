"""The fewest draws that turn some tiles into a number of sets and a pair, and the kinds that serve.

Tiles come as two counts for each block: those *held*, and the *room*, which is how many can still be
drawn. A *row* is five numbers side by side in one word, for none to four sets, lowest first. Each has a
*lane* of three hexadecimal digits. A row of draws goes with a row of the ranks that are drawn.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import EIGHTS, FOURS, ONES, ZERO, IntMap, ranks_of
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

NEVER: Final = 64  # more draws than any hand needs

_LANE: Final = 12
_LANE_MASK: Final = 0x7FF
_EACH: Final = 0x001_001_001_001_001
_GUARDS: Final = 0x800_800_800_800_800  # each lane's top bit, for comparing all five in one subtraction
_LOWER_FOUR: Final = 0x000_FFF_FFF_FFF_FFF
_ALL_NEVER: Final = 0x040_040_040_040_040
_THREE_A_SET: Final = 0x00C_009_006_003_000

# A group is normally tried only where it holds a tile. One drawn whole is then charged for without
# being placed, and leaves this mark among the ranks. It is hardly ever best; if so, `_ANYWHERE` places it.
_UNPLACED: Final = RANK_SETS
# A *mode* is any of these.
_ANYWHERE: Final = 1
_NO_CHOWS: Final = 2
_ONE_CHOW: Final = 4
_SHARED: Final = 8  # marks the keys of `_suit`
_MODE_BITS: Final = 4

# An entry is these two rows without a pair, then the same two with one.
_DRAWS: Final = 0
_RANKS: Final = 1
_PAIRED: Final = 2
_ENTRY: Final = 4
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
        self.cells: vec[i64] = vec[i64]([0] * _ENTRY)
        self.useful: i64 = 0  # the kinds, as `fewest` left them

    def fewest(self, held: Counts, room: Counts, sets: i64, pairs: i64) -> i64:
        """The draws for these sets and at most one pair, or at least `NEVER`."""
        return self._fewest(held, room, sets, pairs, (ZERO, ZERO, ZERO))

    def with_few_chows(self, held: Counts, room: Counts, sets: i64, pairs: i64, chows: i64) -> i64:
        """The same where no more than this many, none or one, may be chows. Each suit is tried for it."""
        one, none = i64(_ONE_CHOW), i64(_NO_CHOWS)
        if chows == 0:
            return self._fewest(held, room, sets, pairs, (none, none, none))
        fewest: i64 = NEVER
        useful: i64 = 0
        for suit in range(i64(3)):
            modes = one if suit == 0 else none, one if suit == 1 else none, one if suit == 2 else none
            draws = self._fewest(held, room, sets, pairs, modes)
            if draws <= fewest:
                fewest, useful = draws, self.useful | (useful if draws == fewest else ZERO)
        self.useful = useful
        return fewest

    def _fewest(self, held: Counts, room: Counts, sets: i64, pairs: i64, modes: tuple[i64, i64, i64]) -> i64:
        if self.offsets.size > _MOST_ENTRIES:
            self.offsets, self.cells = IntMap(2048), vec[i64]([0] * _ENTRY)
        mode: i64 = 0
        while True:
            if mode or (held[0] + room[0]) & (held[1] + room[1]) & (held[2] + room[2]) == FOURS:
                m = self._entry(held[0], room[0], mode | modes[0])
                p = self._entry(held[1], room[1], mode | modes[1])
                s = self._entry(held[2], room[2], mode | modes[2])
            else:
                m, p = self._suit(held[0], room[0], modes[0]), self._suit(held[1], room[1], modes[1])
                s = self._suit(held[2], room[2], modes[2])
            z = self._entry(held[3], room[3], mode | _NO_CHOWS)
            draws = self._share_out(m, p, s, z, sets, pairs)
            if self.useful >= 0 or draws >= NEVER:
                return draws
            mode = _ANYWHERE

    def _share_out(self, m: i64, p: i64, s: i64, z: i64, sets: i64, pairs: i64) -> i64:
        """The best way to share the groups among four entries. `useful` is -1 if one was left unplaced."""
        nothing = i64(_ALL_NEVER), ZERO, ZERO
        low, high = self._join(m, p, sets, nothing), self._join(s, z, sets, nothing)
        if pairs == 0:
            return self._meet(low, high, sets, NEVER)
        low_paired = self._join(m, p + _PAIRED, sets, self._join(m + _PAIRED, p, sets, nothing))
        high_paired = self._join(s, z + _PAIRED, sets, self._join(s + _PAIRED, z, sets, nothing))
        return self._meet(low, high_paired, sets, self._meet(low_paired, high, sets, NEVER))

    def _join(self, first: i64, second: i64, sets: i64, best: tuple[i64, i64, i64]) -> tuple[i64, i64, i64]:
        """Improves a row of draws, and each block's row of ranks, by sharing sets between two blocks."""
        cells = self.cells
        draws, first_ranks, second_ranks = best
        own_draws, own_ranks = cells[first + _DRAWS], cells[first + _RANKS]
        rest_draws, rest_ranks = cells[second + _DRAWS], cells[second + _RANKS]
        for _count in range(sets + 1):  # mypyc would box a bare underscore
            other = rest_draws + (own_draws & _LANE_MASK) * _EACH
            keep, take = _no_more(draws, other), _no_more(other, draws)
            draws = draws & keep | other & ~keep
            first_ranks = first_ranks & keep | (own_ranks & _LANE_MASK) * _EACH & take
            second_ranks = second_ranks & keep | rest_ranks & take
            own_draws >>= _LANE
            own_ranks >>= _LANE
            rest_draws = (rest_draws & _LOWER_FOUR) << _LANE | NEVER
            rest_ranks = (rest_ranks & _LOWER_FOUR) << _LANE
        return draws, first_ranks, second_ranks

    def _meet(self, low: tuple[i64, i64, i64], high: tuple[i64, i64, i64], sets: i64, best: i64) -> i64:
        """Improves `best` and `useful` by sharing the sets between the two halves of the hand."""
        useful = self.useful if best < NEVER else ZERO
        for count in range(sets + 1):
            here, there = _LANE * count, _LANE * (sets - count)
            draws = (low[0] >> here & _LANE_MASK) + (high[0] >> there & _LANE_MASK)
            if draws <= best:
                m, p, s, z = low[1] >> here, low[2] >> here, high[1] >> there, high[2] >> there
                kinds = m & ALL_RANKS | (p & ALL_RANKS) << RANKS
                kinds |= (s & ALL_RANKS) << 2 * RANKS | (z & ALL_RANKS) << 3 * RANKS
                useful = (useful if draws == best else ZERO) | (
                    i64(-1) if (m | p | s | z) & _UNPLACED else kinds
                )
                best = draws
        self.useful = useful
        return best

    def _suit(self, held: i64, room: i64, mode: i64) -> i64:
        """`_entry` where tiles are seen. Rooms that differ only past two copies nearly always share one."""
        least = room - excess(room, 2 * ONES)
        least -= excess(least, _most_drawn(held, mode))
        key = _key(held, least) << _MODE_BITS | _SHARED | mode
        offset = self.offsets.get(key)
        if offset == 0:
            offset, most = self._entry(held, least, mode), self._entry(held, least + (least & 2 * ONES), mode)
            differs = ZERO
            for cell in range(i64(_ENTRY)):
                differs |= self.cells[offset + cell] ^ self.cells[most + cell]
            offset = i64(-1) if differs else offset
            self.offsets.put(key, offset)
        return offset if offset > 0 else self._entry(held, room, mode)

    def _entry(self, held: i64, room: i64, mode: i64) -> i64:
        """The offset of a block's entry in `cells`."""
        if not mode & _ANYWHERE:
            room -= excess(room, _most_drawn(held, mode))
        key = _key(held, room) << _MODE_BITS | mode
        offset = self.offsets.get(key)
        if offset == 0:
            offset = self._work_out(held, room, mode)
            self.offsets.put(key, offset)
        return offset

    def _work_out(self, held: i64, room: i64, mode: i64) -> i64:
        """The lowest tile is either given up, or in a pair, a pung or one of three chows."""
        tiles = held | room if mode & _ANYWHERE else held
        if tiles == 0:
            if mode & _ANYWHERE:
                return self._add((i64(_ALL_NEVER - NEVER), ZERO), (i64(_ALL_NEVER), ZERO))
            marks, draws = i64(_UNPLACED) * _EACH, i64(_THREE_A_SET)
            return self._add((draws, marks - _UNPLACED), (draws + 2 * _EACH, marks))
        rank = lowest_rank(tiles)
        one = one_at(rank)
        others = ~(DIGIT * one)
        rest = self._entry(held & others, room if held & ~others else room & others, mode)
        plain = self.cells[rest + _DRAWS], self.cells[rest + _RANKS]
        paired = self.cells[rest + _PAIRED + _DRAWS], self.cells[rest + _PAIRED + _RANKS]
        for option in range(i64(_IN_CHOW) if mode & _NO_CHOWS else i64(_OPTIONS)):
            low = rank - (_OPTIONS - 1 - option)
            if option >= _IN_CHOW and not 0 <= low < CHOWS_IN_SUIT:
                continue
            group = (2 + option) * one if option < _IN_CHOW else LOWEST_CHOW * one_at(low)
            drawn = excess(group, held)
            if excess(drawn, room):
                continue
            is_last_chow = option >= _IN_CHOW and mode & _ONE_CHOW != 0
            following = mode ^ (_ONE_CHOW | _NO_CHOWS) if is_last_chow else mode
            rest = self._entry(held + drawn - group, room - drawn, following)
            if option == _IN_PAIR:
                paired = self._with_group(paired, rest, drawn, False)
            else:
                plain = self._with_group(plain, rest, drawn, True)
                paired = self._with_group(paired, rest + _PAIRED, drawn, True)
        return self._add(plain, paired)

    def _with_group(self, best: tuple[i64, i64], rest: i64, drawn: i64, is_set: bool) -> tuple[i64, i64]:
        """Improves two rows by those at `rest` with one more group, for which these tiles are drawn."""
        draws = self.cells[rest + _DRAWS] + total(drawn) * _EACH
        ranks = self.cells[rest + _RANKS] | ranks_of(drawn) * _EACH
        if is_set:
            draws, ranks = (draws & _LOWER_FOUR) << _LANE | NEVER, (ranks & _LOWER_FOUR) << _LANE
        keep, take = _no_more(best[0], draws), _no_more(draws, best[0])
        return best[0] & keep | draws & ~keep, best[1] & keep | ranks & take

    def _add(self, plain: tuple[i64, i64], paired: tuple[i64, i64]) -> i64:
        self.cells = append(append(append(append(self.cells, plain[0]), plain[1]), paired[0]), paired[1])
        return len(self.cells) - _ENTRY


def _key(held: i64, room: i64) -> i64:
    """Two counts in 56 bits. Each needs three bits a rank, and the room's are folded around the others."""
    with_lowest = held | (room & ONES) * 8  # in the spare bit of each digit
    # The other two bits of the first five ranks, with those of the last four in the gaps between them.
    upper = room >> 1 & 3 * ONES
    return with_lowest << 5 * DIGIT_BITS | upper & 0x33333 | (upper >> 5 * DIGIT_BITS) * 4


def _no_more(row: i64, other: i64) -> i64:
    """Ones in the lanes where the first row is no more than the second."""
    guards = (other | _GUARDS) - row & _GUARDS
    return guards - (guards >> _LANE - 1)


def _most_drawn(held: i64, mode: i64) -> i64:
    """By rank, a bound on what groups that each hold a tile can draw. Room past it changes nothing."""
    most = ((held | held >> 1 | held >> 2) & ONES) * 2
    if not mode & _NO_CHOWS:
        most += (
            (held << 2 * DIGIT_BITS) + (held << DIGIT_BITS) + (held >> DIGIT_BITS) + (held >> 2 * DIGIT_BITS)
        )
    # Eight or more is kept as at least four, which is all the room that there can be.
    return most & 7 * ONES | (most & EIGHTS) >> 1
