"""Splits and scores tile sets, and adds up what the scorer says.

Everything is counted in fourteenths: each of a hand's tiles is the winning one for one of them.
"""

from collections import Counter
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.answers import BASIC, POINTS, chosen_in, summed
from fansolve.kernel.bits import ZERO, IntMap, lowest_bit, zeros
from fansolve.kernel.counts import DIGIT, DIGIT_BITS
from fansolve.kernel.engines import Engine
from fansolve.kernel.frames import Frame
from fansolve.kernel.layers import layers_of
from fansolve.kernel.memo import Memo
from fansolve.kernel.picks import Picker
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash
from fansolve.questions.census.picked import Picking
from fansolve.questions.census.wanted import Wanted
from fansolve_models.tiles import HAND_SIZE

# Sums are keyed by a table, a row of it, and one of the two measures. Rows are as the comments say.
FORMS: Final = 0  # a place in `Instances.shapes`
FANS: Final = 1  # a place in `Rules.enabled`
TOTALS: Final = 2  # points
BASICS: Final = 3  # points without flowers
ANY_FORM: Final = 4  # 0
TILE_SETS: Final = 0
DEALS: Final = 1

_WAYS_TO_PICK: Final = vec[i64]([1, 4, 6, 4, 1])  # so many of a kind's four copies


@final
class _Table:
    """Both measures for each row that has come up."""

    def __init__(self) -> None:
        self.places = IntMap()
        self.cells: vec[i64] = vec[i64]()  # a row, then its measures

    def add(self, row: i64, tile_sets: i64, deals: i64) -> None:
        at = self.places.get(row)
        if at == 0:
            at = len(self.cells) + 1
            self.places.put(row, at)
            self.cells = append(append(append(self.cells, row), 0), 0)
        self.cells[at + TILE_SETS] += tile_sets
        self.cells[at + DEALS] += deals


@final
class Counting:
    """Serves one task, whose sums stay far below 2**63."""

    def __init__(
        self, engine: Engine, scorer: Scorer, situation: i64, forms_only: bool, wanted: Wanted | None
    ) -> None:
        self.scorer = scorer
        self.wanted = wanted
        self.situation = situation
        self.forms_only = forms_only
        self.tables = [_Table() for _ in range(ANY_FORM + 1)]
        # Hands are first added up by their answer in the scorer's memo, which many share.
        self.answers = _Table()
        self.memo: Memo = scorer.memo
        self.verdicts = IntMap()  # by answer: 1 if it is wanted, and -1 if not
        self.shapes: vec[i64] = zeros(len(engine.rules.forms))  # the forms of the tile set at hand
        self.items: vec[i64] = vec[i64]([each.clause.rank for each in engine.instances.all])

    def add_product(self, frame: Frame, choices: list[list[int]], start: i64, stop: i64) -> None:
        """Adds the frame's fixed tiles with each numbered pick of one of `choices` for every block.

        Where the frame has picks, `choices` are the figures for each of those.
        """
        tiles = self.scorer.tiles
        tiles.clear()
        tiles.size = HAND_SIZE
        if frame.has_picks:
            self._add_picked(Picking(frame, choices), start, stop)
            return
        m, p, s, z = vec[i64](choices[0]), vec[i64](choices[1]), vec[i64](choices[2]), vec[i64](choices[3])
        for number in range(start, stop):
            tiles.z = frame.z + z[number % len(z)]
            rest = number // len(z)
            tiles.s = frame.s + s[rest % len(s)]
            rest //= len(s)
            tiles.p = frame.p + p[rest % len(p)]
            tiles.m = frame.m + m[rest // len(p)]
            if not tiles.has_fifth_copy():
                self._add_tile_set(frame)

    def sums(self) -> Counter[tuple[int, int, int]]:
        self._spread_answers()
        sums: Counter[tuple[int, int, int]] = Counter()
        for number, table in enumerate(self.tables):
            for at in range(0, len(table.cells), 3):
                sums[number, table.cells[at], TILE_SETS] = table.cells[at + 1 + TILE_SETS]
                sums[number, table.cells[at], DEALS] = table.cells[at + 1 + DEALS]
        return sums

    def _add_picked(self, picking: Picking, start: i64, stop: i64) -> None:
        """The same tiles may come in several ways, and count for the one that the kernel finds first."""
        tiles, frame, picker = self.scorer.tiles, picking.frame, Picker()
        rest = picker.rest(frame.index, frame.picks, frame.opening)
        for number in range(start, stop):
            picking.take(number, tiles)
            if not tiles.has_fifth_copy():
                picker.count = 0
                picker.fill(
                    rest,
                    layers_of(tiles.m - frame.m, tiles.p - frame.p, tiles.s - frame.s, tiles.z - frame.z),
                )
                if picker.began_with(picking.chosen):
                    self._add_tile_set(frame)

    def _add_tile_set(self, frame: Frame) -> None:
        tiles = self.scorer.tiles
        kinds = tiles.kinds()
        if self.wanted is not None and not self.wanted.may_fit(tiles, kinds):
            return
        tiles.winning = lowest_bit(kinds)
        self.scorer.split(self.situation)
        forms = self._find_forms(frame, kinds)
        if forms == 0:
            return
        deals = _deals(tiles.m) * _deals(tiles.p) * _deals(tiles.s) * _deals(tiles.z)
        scored = ZERO if self.forms_only else self._score_each(kinds, deals)
        share = i64(HAND_SIZE) if self.wanted is None else scored
        self.tables[ANY_FORM].add(0, share, share * deals)
        for at in range(forms):
            self.tables[FORMS].add(self.shapes[at], share, share * deals)

    def _find_forms(self, frame: Frame, winning: i64) -> i64:
        """Fills `shapes` with the forms that any of these winning tiles gives, and says how many.

        A tile set that fits several frames is counted with the first, so any other finds none.
        """
        scorer = self.scorer
        count: i64 = 0
        while winning:
            # Unless a frame cares which tile wins, the splits for one serve for all.
            winning &= (winning - 1) * i64(scorer.win_on(lowest_bit(winning)))
            for split in range(scorer.split_count):
                fitted = scorer.frame_of(split)
                if not fitted.is_form:
                    continue
                if fitted.adds_wins and fitted.index < frame.index:
                    return 0
                at: i64 = 0
                while at < count and self.shapes[at] != fitted.shape:
                    at += 1
                if at == count:
                    self.shapes[at] = fitted.shape
                    count += 1
        return count

    def _score_each(self, kinds: i64, deals: i64) -> i64:
        """Says how many of the fourteen tiles win for a score that is counted."""
        scorer = self.scorer
        tiles = scorer.tiles
        scored: i64 = 0
        while kinds:
            scorer.win_on(lowest_bit(kinds))
            kinds &= kinds - 1
            if not clash(tiles, self.situation) and scorer.rescore(self.situation):
                if scorer.memo is not self.memo:
                    self._spread_answers()
                if self._is_wanted():
                    copies = tiles.loose(tiles.winning)
                    self.answers.add(scorer.answer, copies, copies * deals)
                    scored += copies
        return scored

    def _is_wanted(self) -> bool:
        wanted, answer = self.wanted, self.scorer.answer
        if wanted is None:
            return True
        if self.verdicts.get(answer) == 0:
            self.verdicts.put(answer, 2 * i64(wanted.admits(self.scorer.chosen())) - 1)
        return self.verdicts.get(answer) > 0

    def _spread_answers(self) -> None:
        """Moves the sums by answer to the fans and totals, and starts again with the scorer's memo."""
        cells, sums = self.memo.cells, self.answers.cells
        for at in range(0, len(sums), 3):
            answer, tile_sets, deals = sums[at], sums[at + 1 + TILE_SETS], sums[at + 1 + DEALS]
            self.tables[TOTALS].add(summed(cells, answer, POINTS), tile_sets, deals)
            self.tables[BASICS].add(summed(cells, answer, BASIC), tile_sets, deals)
            previous: i64 = -1
            for instance in chosen_in(cells, answer):
                item = self.items[instance]
                if item != previous:
                    self.tables[FANS].add(item, tile_sets, deals)
                previous = item
        self.answers, self.verdicts = _Table(), IntMap()
        self.memo = self.scorer.memo


def _deals(counts: i64) -> i64:
    ways: i64 = 1
    while counts:
        ways *= _WAYS_TO_PICK[counts & DIGIT]
        counts >>= DIGIT_BITS
    return ways
