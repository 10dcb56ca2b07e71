"""The best reading of a hand."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.answers import BASIC, POINTS, RANK, TIE_BREAK, chosen_in, summed
from fansolve.kernel.bits import FOURS, bit, kinds_of, lowest_bit
from fansolve.kernel.conditions import Conditions
from fansolve.kernel.detection import Detection
from fansolve.kernel.figures import FIGURE_MASK, placement
from fansolve.kernel.frames import Frame, Frames
from fansolve.kernel.memo import Memo
from fansolve.kernel.parts import Parts
from fansolve.kernel.selection import Selection
from fansolve.kernel.situations import last_tile_fact
from fansolve.kernel.splitter import FRAME, GROUPS, RECORD, Splitter
from fansolve.kernel.suits import STORED_SUITS, SuitSplits
from fansolve.kernel.tiles import Tiles
from fansolve_models.constraints.instances import Instances
from fansolve_models.groups import CLAIMED, PAIR, PLACEMENTS, PUNG, SINGLE, STATE_BITS, STATE_MASK
from fansolve_models.situation import PREVAILING_SHIFT, SEAT_SHIFT, SELF_DRAWN


class Trace(NamedTuple):
    """All that was found in one reading. Instances are indices into `Instances.all`."""

    shape: int  # into `Instances.shapes`, or -1 for a loser's hand
    groups: tuple[int, ...]
    place: int  # the group that the winning tile completes, or -1
    found: tuple[int, ...]
    chosen: tuple[int, ...]
    points: int
    basic: int
    rank: tuple[int, int]
    winds: tuple[int, int]  # seat and prevailing


@final
class Scorer:
    """Holds every table and scratch value that changes, so it serves one thread at a time.

    This is the kernel's face. Change `tiles`, call `waits` or `score`, then read `points`, `basic` and
    `chosen`. To score each wait in several situations, split only once:

        waits = scorer.waits(situation)
        scorer.take_wait(kind, waits, situation)
        scorer.rescore(situation), and again in any other situation with the same winds
        scorer.give_back()

    A search that needs bounds on the total may also read the tables in `conditions`.
    """

    def __init__(self, instances: Instances, frames: Frames, live: bool) -> None:
        self.live = live
        self.tiles: Final = Tiles()
        self.frames: Final = frames
        self.splitter: Final = Splitter(frames, STORED_SUITS)
        self.conditions: Final = Conditions(instances)
        self.detection: Final = Detection(self.conditions)
        self.selection: Final = Selection(instances, self.conditions, live)
        self.owned_is_no_wait: Final = instances.rules.waits == "owned"
        self.loose_is_no_wait: Final = instances.rules.waits == "undeclared"
        self._traces: list[Trace] | None = None  # where set, every reading is added to it
        self.situation: i64 = 0
        self.tools: Final[dict[object, object]] = {}  # see `Engine.tool`
        self._counted: i64 = 0  # the waits that count for the wait fans; 0 until they are needed
        self.answer: i64 = 0  # the best reading's, in `selection.memo.cells`

    @property
    def points(self) -> i64:
        return summed(self.selection.memo.cells, self.answer, POINTS)

    @property
    def basic(self) -> i64:
        return summed(self.selection.memo.cells, self.answer, BASIC)

    @property
    def memo(self) -> Memo:
        """Where `answer` lies. Equal answers in one memo are equal scores."""
        return self.selection.memo

    @property
    def parts(self) -> Parts:
        """The selection problems, for those who put their own or list the ones met."""
        return self.selection.parts

    def chosen(self) -> vec[i64]:
        """The instances that count, ascending."""
        return chosen_in(self.selection.memo.cells, self.answer)

    def score(self, situation: i64) -> bool:
        """Scores the full hand in `tiles`, or says that it is no win."""
        self.split(situation)
        return self.rescore(situation)

    def traces(self, situation: i64) -> list[Trace]:
        """Scores it, and gives every reading."""
        traces = self._traces = []
        try:
            self.score(situation)
        finally:
            self._traces = None
        return traces

    def shapes_fitted(self, situation: i64) -> set[int]:
        """The places in `Instances.shapes` of those that the full hand fits."""
        self.split(situation)
        return {self.frame_of(at).shape for at in range(self.split_count)}

    @property
    def split_count(self) -> i64:
        return self.splitter.count

    def frame_of(self, split: i64) -> Frame:
        """That of one of the splits last made."""
        return self.frames.all[self.splitter.records[RECORD * split + FRAME]]

    def waits(self, situation: i64) -> i64:
        """The kinds that complete the shape of the thirteen in `tiles`, even with a fifth copy."""
        if self.live:
            self.splitter.suits = SuitSplits(live=True)
        self.set_winds(situation)
        return self.splitter.waits(self.tiles)

    def standard_waits(self, tiles: Tiles) -> i64:
        """The kinds that would turn any number of loose tiles into sets and one pair."""
        return self.splitter.standard_waits(tiles.m, tiles.p, tiles.s, tiles.z)

    def take_wait(self, kind: i64, waits: i64, situation: i64) -> None:
        """Completes the hand with one of its `waits`, ready for `rescore`."""
        counted = self.counted_waits(waits)
        self.tiles.add(kind, 1)
        self.tiles.winning = kind
        self.split(situation)
        self._counted = counted

    def give_back(self) -> None:
        """Undoes `take_wait`."""
        self.tiles.remove(self.tiles.winning)

    def win_on(self, kind: i64) -> bool:
        """Makes another loose tile the winning one, ready for `rescore`. Says if its splits may differ."""
        self.tiles.winning = kind
        self._counted = 0
        if self.splitter.picky:
            self.splitter.split(self.tiles)
        return self.splitter.picky

    def split(self, situation: i64) -> None:
        """Makes the full hand ready for `rescore`."""
        self._counted = 0
        if self.live:
            self.splitter.suits = SuitSplits(live=True)
            self.selection.forget()
        self.set_winds(situation)
        self.splitter.split(self.tiles)

    def set_winds(self, situation: i64) -> None:
        """Some shapes depend on them."""
        self.splitter.seat = situation >> SEAT_SHIFT & 3
        self.splitter.prevailing = situation >> PREVAILING_SHIFT & 3

    def rescore(self, situation: i64) -> bool:
        """Scores the splits last made."""
        tiles, splitter = self.tiles, self.splitter
        if tiles.declared_count:
            situation |= last_tile_fact(tiles.shown(tiles.winning))
        self.situation = situation
        self.answer = 0
        self.selection.trim()
        if splitter.count == 0:
            return False
        conditions, records, frames = self.conditions, splitter.records, self.frames.all
        end = splitter.count * RECORD
        match_row: i64 = 0
        for record in range(0, end, RECORD):
            row = conditions.match_rows + frames[records[record + FRAME]].shape * conditions.words
            match_row = row if match_row == 0 or match_row == row else conditions.either_row(match_row, row)
        self.detection.start_hand(match_row, splitter.kinds, tiles.fours(), tiles.winning, situation)
        for record in range(0, end, RECORD):
            frame = frames[records[record + FRAME]]
            if frame.is_form:
                self._score_split(frame, records, record)
        return self.answer != 0

    def counted_waits(self, by_shape: i64) -> i64:
        """Of the waits of the thirteen in `tiles`, those that the rule set lets spoil a sole wait."""
        tiles = self.tiles
        if self.owned_is_no_wait:
            return by_shape & ~tiles.owned_outright()
        if self.loose_is_no_wait:
            return by_shape & ~kinds_of(tiles.m & FOURS, tiles.p & FOURS, tiles.s & FOURS, tiles.z & FOURS)
        return by_shape

    def score_loser(self, groups: list[int], situation: i64) -> Trace:
        """Scores these groups of the hand in `tiles`, sets first and then pairs, as a loser's."""
        detection = self.detection
        self.selection.trim()
        detection.start_hand(
            self.conditions.unmatched_row, self.tiles.kinds(), self.tiles.fours(), -1, situation
        )
        for at, code in enumerate(groups):
            detection.groups[at] = code
        sets = len([code for code in groups if code >> STATE_BITS < PAIR])
        pairs = len([code for code in groups if PAIR <= code >> STATE_BITS < SINGLE])
        wait_row = self.conditions.wait_rows + 4 * PLACEMENTS.index("single") * self.conditions.words
        detection.start_reading(len(groups), self.conditions.form_rows, wait_row)
        detection.finish_reading(sets, pairs == 1, wait_row)
        answer = self.selection.select(detection)
        return self._trace(-1, len(groups), -1, answer)

    def _score_split(self, frame: Frame, records: vec[i64], record: i64) -> None:
        groups = self.detection.groups
        winning = self.tiles.winning
        count = frame.groups
        record += GROUPS
        a, b, c, d = records[record], records[record + 1], records[record + 2], records[record + 3]
        if frame.sets == 4:
            a, b, c, d = _sorted(a, b, c, d)
        groups[0], groups[1], groups[2], groups[3] = a, b, c, d
        places = (
            _takes(a, winning) | _takes(b, winning) << 1 | _takes(c, winning) << 2 | _takes(d, winning) << 3
        )
        for at in range(i64(4), count):
            groups[at] = records[record + at]
            places |= _takes(groups[at], winning) << at
        previous: i64 = -1
        while places:
            at = lowest_bit(places)
            places &= places - 1
            if groups[at] != previous:
                previous = groups[at]
                if PUNG <= previous >> STATE_BITS < PAIR and not self.situation & SELF_DRAWN:
                    groups[at] |= CLAIMED
                self._score_reading(frame, count, at)
                groups[at] = previous

    def _score_reading(self, frame: Frame, count: i64, place: i64) -> None:
        conditions, detection = self.conditions, self.detection
        winning = self.tiles.winning
        wait = 4 * placement(detection.groups[place] >> STATE_BITS, winning) + 2 * (
            frame.knitted >> winning & 1
        )
        wait_row = conditions.wait_rows + wait * conditions.words
        form_row = conditions.form_rows + frame.shape * conditions.words
        if detection.start_reading(count, form_row, wait_row) and self._is_sole_wait():
            wait_row += conditions.words
        detection.finish_reading(frame.sets, frame.pairs == 1, wait_row)
        answer: i64 = 0
        if conditions.wins(frame.shape, detection.found):
            answer = self.selection.select(detection)
        else:
            detection.size = 0  # its trace then lists nothing
        if self.answer == 0 or self._is_better(answer):
            self.answer = answer
        if self._traces is not None:
            self._traces.append(self._trace(frame.shape, count, place, answer))

    def _is_better(self, answer: i64) -> bool:
        cells = self.selection.memo.cells
        lead = summed(cells, answer, RANK) - summed(cells, self.answer, RANK)
        return lead > 0 or (
            lead == 0 and summed(cells, answer, TIE_BREAK) > summed(cells, self.answer, TIE_BREAK)
        )

    def _is_sole_wait(self) -> bool:
        tiles = self.tiles
        if self._counted == 0:
            tiles.remove(tiles.winning)
            self._counted = self.counted_waits(self.splitter.waits(tiles))
            tiles.add(tiles.winning, 1)
        return self._counted == bit(tiles.winning)

    def _trace(self, shape: i64, count: i64, place: i64, answer: i64) -> Trace:
        selection = self.selection
        selection.list_candidates(self.detection, 0, self.detection.size)
        cells = selection.memo.cells
        return Trace(
            shape,
            tuple(self.detection.groups[:count]),
            place,
            tuple(selection.parts.found[: selection.count]),
            tuple(chosen_in(cells, answer)),
            summed(cells, answer, POINTS),
            summed(cells, answer, BASIC),
            (summed(cells, answer, RANK), summed(cells, answer, TIE_BREAK)),
            divmod(int(self.detection.winds), 4),
        )


def _takes(group: i64, kind: i64) -> i64:
    """1 if the group is loose and holds the kind, else 0."""
    return FIGURE_MASK[group >> STATE_BITS] >> kind & i64(group & STATE_MASK == 0)


def _sorted(a: i64, b: i64, c: i64, d: i64) -> tuple[i64, i64, i64, i64]:
    """Sets in order halve the number of different problems that the memo must hold."""
    a, b = _ordered(a, b)
    c, d = _ordered(c, d)
    a, c = _ordered(a, c)
    b, d = _ordered(b, d)
    b, c = _ordered(b, c)
    return a, b, c, d


def _ordered(one: i64, other: i64) -> tuple[i64, i64]:
    return (one, other) if one < other else (other, one)
