"""The best reading of a hand."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.answers import BASIC, POINTS, RANK, TIE_BREAK, chosen_in, summed
from fansolve.kernel.bits import FOURS, ZERO, bit, has_bit, kinds_of, lowest_bit
from fansolve.kernel.conditions import AMONG_KNITTED, PER_PLACEMENT, SOLE, WINDS, Conditions
from fansolve.kernel.detection import Detection
from fansolve.kernel.figures import LOOSE_KINDS, placement
from fansolve.kernel.frames import Frame, Frames
from fansolve.kernel.memo import Memo
from fansolve.kernel.parts import Parts
from fansolve.kernel.selection import Selection
from fansolve.kernel.situations import last_tile_fact
from fansolve.kernel.splits import FRAME, LANE_COUNT, LANES, NO_SETS, OTHER_COUNT, OTHERS, RECORD, SHAPE, lane
from fansolve.kernel.splitter import Splitter
from fansolve.kernel.suits import STORED_SUITS, SuitSplits
from fansolve.kernel.tiles import GROUP_BITS, Tiles
from fansolve_models.constraints.instances import Instances
from fansolve_models.groups import CLAIMED, NO_GROUP, PAIR, PLACEMENTS, PUNG, SINGLE, STATE_BITS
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
        self.splits: Final = self.splitter.splits
        self.form_count: i64 = len(instances.rules.forms)  # later shapes are only asked about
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
        return self.splits.end // RECORD

    def frame_of(self, split: i64) -> Frame:
        """That of one of the splits last made."""
        return self.frames.all[self.splits.cells[RECORD * split + FRAME]]

    def waits(self, situation: i64) -> i64:
        """The kinds that complete the shape of the thirteen in `tiles`, even with a fifth copy."""
        if self.live:
            self.splitter.suits = SuitSplits(live=True)
        self.set_winds(situation)
        return self.splitter.waits(self.tiles)

    def place_declared(self, frame: Frame, tiles: Tiles, situation: i64) -> i64:
        """A mask of the frame's pieces that the declared sets take, or -1 if no hand with them can fit it."""
        self.set_winds(situation)
        return self.splitter.taken if self.splitter.admits_so_far(frame, tiles) else i64(-1)

    def openings(self) -> vec[i64]:
        """After that, for a frame with picks: what is left of them, for each way of placing those sets."""
        return self.splitter.openings[: self.splitter.opening_count]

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
        if self.splitter.winning_matters:
            self.splitter.split(self.tiles)
        return self.splitter.winning_matters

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
        tiles, conditions, end = self.tiles, self.conditions, self.splits.end
        situation = self.situation = situation | last_tile_fact(tiles.shown(tiles.winning))
        self.answer = 0
        self.selection.trim()
        if end == 0:
            return False
        cells = self.splits.cells
        matched = conditions.match_row(cells[SHAPE])
        for record in range(i64(RECORD), end, RECORD):
            matched = conditions.either_row(matched, conditions.match_row(cells[record + SHAPE]))
        self.detection.start_hand(matched, self.splitter.kinds, tiles.fours(), tiles.winning, situation)
        for record in range(0, end, RECORD):
            if cells[record + SHAPE] < self.form_count:
                self._score_split(cells, record)
        return self.answer != 0

    def counted_waits(self, by_shape: i64) -> i64:
        """Of the waits of the thirteen in `tiles`, those that the rule set lets spoil a sole wait."""
        tiles = self.tiles
        if self.owned_is_no_wait:
            return by_shape & ~tiles.owned_outright()
        if self.loose_is_no_wait:
            return by_shape & ~kinds_of(tiles.m & FOURS, tiles.p & FOURS, tiles.s & FOURS, tiles.z & FOURS)
        return by_shape

    def score_loser(self, loose: list[int], situation: i64) -> Trace:
        """Scores the hand in `tiles` as a loser's, with these figures for its loose groups."""
        tiles, splits, detection = self.tiles, self.splits, self.detection
        pairs = len([figure for figure in loose if PAIR <= figure < SINGLE])
        splits.end = 0
        splits.add(0, 0, tiles, NO_SETS, NO_GROUP)
        for figure in loose:
            splits.put(figure, pairs)
        self.selection.trim()
        detection.start_hand(self.conditions.unmatched_row, tiles.kinds(), tiles.fours(), -1, situation)
        detection.start_split(0)
        detection.add_others(splits.cells, OTHERS, splits.cells[OTHER_COUNT])
        detection.detect(splits.cells[LANES], PER_PLACEMENT * PLACEMENTS.index("single"))
        return self._trace(-1, splits.groups(0, splits.cells[LANES]), -1, self.selection.select(detection))

    def _score_split(self, cells: vec[i64], record: i64) -> None:
        """Reads it with the winning tile in each different group that can take it."""
        lanes, others, winning = cells[record + LANES], cells[record + OTHER_COUNT], self.tiles.winning
        shape, claimed = cells[record + SHAPE], CLAIMED * i64(self.situation & SELF_DRAWN == 0)
        self.detection.start_split(shape)
        if others:
            self.detection.add_others(cells, record + OTHERS, others)
        knitted = self.frames.all[cells[record + FRAME]].knitted >> winning & 1 if others else ZERO
        kinds = LOOSE_KINDS
        places: i64 = 0  # a bit for each lane whose group can take it
        for at in range(i64(LANE_COUNT)):
            places |= has_bit(kinds[lane(lanes, at)], winning) << at
        previous: i64 = -1  # equal groups lie side by side
        while places:
            at = lowest_bit(places)
            places &= places - 1
            group = lane(lanes, at)
            if group != previous:
                previous = group
                state = claimed * i64(PUNG <= group >> STATE_BITS < PAIR)
                self._score_reading(
                    record, shape, lanes | state * bit(GROUP_BITS * at), group | state, knitted
                )
        for at in range(record + OTHERS, record + OTHERS + others):
            if cells[at] != previous and kinds[cells[at]] >> winning & 1:
                previous = cells[at]
                self._score_reading(record, shape, lanes, previous, knitted)

    def _score_reading(self, record: i64, shape: i64, lanes: i64, group: i64, knitted: i64) -> None:
        """The winning tile completes `group`. `knitted` is 1 if its kind is among the knitted tiles."""
        conditions, detection = self.conditions, self.detection
        wait = PER_PLACEMENT * placement(group >> STATE_BITS, self.tiles.winning) + AMONG_KNITTED * knitted
        if has_bit(conditions.asks_if_sole[shape], wait):
            wait += SOLE * i64(self._is_sole_wait())
        detection.detect(lanes, wait)
        answer: i64 = 0
        if not conditions.has_needs or conditions.wins(shape, detection.found):
            answer = self.selection.select(detection)
        else:
            detection.size = 0  # its trace then lists nothing
        if self.answer == 0 or self._is_better(answer):
            self.answer = answer
        if self._traces is not None:
            groups = self.splits.groups(record, lanes)
            self._traces.append(self._trace(shape, groups, groups.index(group), answer))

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

    def _trace(self, shape: i64, groups: tuple[int, ...], place: i64, answer: i64) -> Trace:
        selection = self.selection
        selection.list_candidates(self.detection.found, 1, self.detection.size)
        cells = selection.memo.cells
        return Trace(
            shape,
            groups,
            place,
            tuple(selection.parts.found[: selection.count]),
            tuple(chosen_in(cells, answer)),
            summed(cells, answer, POINTS),
            summed(cells, answer, BASIC),
            (summed(cells, answer, RANK), summed(cells, answer, TIE_BREAK)),
            divmod(int(self.detection.winds), WINDS),
        )
