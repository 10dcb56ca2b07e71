"""A rule set's frames gathered into families of similar ones, so that distant families can be passed over."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, bit, lowest_bit, zeros
from fansolve.kernel.counts import RANKS, count_at, excess, lowest_rank, one_at, total
from fansolve.kernel.frames import PER_WORD, Frame, Frames
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS

# A node is the most of each kind that any frame below it has a place for, block by block, and then these.
FREE: Final = 4  # the tiles in its free groups, which may be of any kind
FRAME: Final = 5  # or -1 for a family
NEXT: Final = 6  # the offset of the next node that is not below it
NODE: Final = 7

# By depth, the most tiles that the frames of a family may span. The first depth only keeps suits apart.
_SPANS: Final = (136, 16, 15)
_RECENT: Final = 12  # layouts come sorted, so a frame's family is among the latest
_SIFTED_SPAN: Final = 20  # a wider family lets most hands through, so its members are sifted instead
_DECLARED: Final = 5  # none to four sets


@final
class _Family:
    def __init__(self, frame: Frame) -> None:
        self.frames: Final = [frame]
        self.m: i64 = _places(frame, frame.m, 0)
        self.p: i64 = _places(frame, frame.p, 1)
        self.s: i64 = _places(frame, frame.s, 2)
        self.z: i64 = _places(frame, frame.z, 3)
        self.span: i64 = HAND_SIZE

    def adopts(self, frame: Frame, most: i64) -> bool:
        """For frames with nothing open."""
        m, p = excess(frame.m, self.m), excess(frame.p, self.p)
        s, z = excess(frame.s, self.s), excess(frame.z, self.z)
        span = self.span + total(m + p + s + z)
        if span > most or _suits(frame) != _suits(self.frames[0]):
            return False
        self.frames.append(frame)
        self.m, self.p, self.s, self.z, self.span = self.m + m, self.p + p, self.s + s, self.z + z, span
        return True


@final
class Families:
    """The nodes of form number `n` lie from `starts[n]` to `starts[n + 1]`, each before those below it."""

    def __init__(self, frames: Frames, forms: int) -> None:
        self.nodes: vec[i64] = vec[i64]()
        self.starts: vec[i64] = vec[i64]([0])
        self.declarable: vec[i64] = vec[i64]()  # by form: the most sets that can be declared
        # Narrow nodes that between them have every frame which adds wins, each with its frames.
        self.narrow: Final[list[tuple[int, list[Frame]]]] = []
        by_form: list[list[Frame]] = [[] for _ in range(forms)]
        for frame in frames.all:
            if frame.shape < forms:
                by_form[frame.shape].append(frame)
        for own in by_form:
            for frame in own:
                if _free_tiles(frame) or frame.has_picks:
                    self._add(_Family(frame), 0, False)
            self._gather([frame for frame in own if not (_free_tiles(frame) or frame.has_picks)], 0, False)
            self.starts = append(self.starts, len(self.nodes))
            self.declarable = append(self.declarable, max([int(frame.declarable) for frame in own]))

    def _gather(self, frames: list[Frame], depth: int, listed: bool) -> None:
        families: list[_Family] = []
        most: i64 = _SPANS[depth] if depth < len(_SPANS) else 0
        for frame in frames:
            at = len(families) - 1
            oldest = max(len(families) - _RECENT, 0)
            while at >= oldest and not families[at].adopts(frame, most):
                at -= 1
            if at < oldest:
                families.append(_Family(frame))
        for family in families:
            self._add(family, depth, listed)

    def _add(self, family: _Family, depth: int, listed: bool) -> None:
        """`listed` says that a family above it is among the `narrow` ones."""
        start, first, alone = len(self.nodes), family.frames[0], len(family.frames) == 1
        nodes = append(append(append(append(self.nodes, family.m), family.p), family.s), family.z)
        self.nodes = append(append(append(nodes, _free_tiles(first)), first.index if alone else -1), 0)
        is_narrow = family.span <= _SIFTED_SPAN
        if is_narrow and not listed and [frame for frame in family.frames if frame.adds_wins]:
            self.narrow.append((start, family.frames))
        if not alone:
            self._gather(family.frames, depth + 1, is_narrow)
        self.nodes[start + NEXT] = len(self.nodes)


@final
class Sieve:
    """Counts the tiles of a hand that narrow nodes have no place for, `PER_WORD` nodes at once.

    A row has a bit for each node. The counts are added up in four words, one for each binary digit.
    """

    def __init__(self, families: Families) -> None:
        # Picks cost most to try, so they come last, when there is most to beat.
        narrow = [each for each in families.narrow if not each[1][0].has_picks]
        narrow += [each for each in families.narrow if each[1][0].has_picks]
        self.nodes: Final = vec[i64]([node for node, _ in narrow])
        self.words: i64 = (len(narrow) + PER_WORD - 1) // PER_WORD
        # By kind and then copy: the nodes with no place for it. Those with free groups have one for any.
        self.unplaced: Final = zeros(KINDS * COPIES * self.words)
        self.declaring: Final = zeros(_DECLARED * self.words)  # by a number of sets, the nodes that may
        self.rows: Final = zeros(HAND_SIZE)  # of the hand's tiles, in `unplaced`
        self.size: i64 = 0
        for at in range(i64(len(narrow))):
            word, mine, node = at // PER_WORD, bit(at % PER_WORD), self.nodes[at]
            for sets in range(max([int(frame.declarable) for frame in narrow[at][1]]) + 1):
                self.declaring[sets * self.words + word] |= mine
            for kind in range(i64(KINDS) if families.nodes[node + FREE] == 0 else ZERO):
                for copy in range(count_at(families.nodes[node + kind // RANKS], kind % RANKS), i64(COPIES)):
                    self.unplaced[(kind * COPIES + copy) * self.words + word] |= mine

    def start(self, m: i64, p: i64, s: i64, z: i64) -> None:
        """Takes a hand's counts."""
        self.size = 0
        self._add_block(m, 0)
        self._add_block(p, 1)
        self._add_block(s, 2)
        self._add_block(z, 3)

    def within(self, word: i64, declared: i64, most: i64) -> i64:
        """Those of a word's nodes that allow so many declared sets, and leave at most `most` tiles."""
        nodes = self.declaring[declared * self.words + word]
        if nodes == 0 or most >= self.size:
            return nodes
        rows, unplaced = self.rows, self.unplaced
        ones = twos = fours = eights = ZERO
        for at in range(self.size):
            carry = unplaced[rows[at] + word]
            ones, carry = ones ^ carry, ones & carry
            twos, carry = twos ^ carry, twos & carry
            fours, eights = fours ^ carry, eights | fours & carry
        over = _over(
            _over(_over(_over(ZERO, ones, most & 1), twos, most & 2), fours, most & 4), eights, most & 8
        )
        return nodes & ~over

    def lowest(self, word: i64, found: i64) -> i64:
        return self.nodes[word * PER_WORD + lowest_bit(found)]

    def _add_block(self, counts: i64, block: i64) -> None:
        while counts:
            rank = lowest_rank(counts)
            counts -= one_at(rank)
            self.rows[self.size] = ((block * RANKS + rank) * COPIES + count_at(counts, rank)) * self.words
            self.size += 1


def _over(below: i64, digits: i64, own: i64) -> i64:
    """The counts that pass a number in one more binary digit, given those that do in the digits below."""
    return below & digits if own else below | digits


def _places(frame: Frame, fixed: i64, block: i64) -> i64:
    """The most of each kind that the frame's fixed pieces and its picks can hold in a block."""
    if not frame.has_picks:
        return fixed
    places: i64 = 0
    for rank in range(i64(RANKS)):
        copies = count_at(fixed, rank)
        for pick in frame.picks:
            if pick.kinds >> block * RANKS + rank & 1:
                copies += pick.copies if pick.different else pick.copies * pick.count
        places += min(copies, i64(COPIES)) * one_at(rank)
    return places


def _suits(frame: Frame) -> i64:
    return (1 if frame.m else 0) | (2 if frame.p else 0) | (4 if frame.s else 0)


def _free_tiles(frame: Frame) -> i64:
    return 3 * frame.free_sets + 2 * frame.free_pairs
