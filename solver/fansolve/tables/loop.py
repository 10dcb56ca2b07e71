"""The compiled loop over a table's rows. It reads and writes plain bytes, and makes no object for a row."""

from collections.abc import Callable
from typing import Final, final

from librt.strings import BytesWriter, read_i32_le, read_i64_le, write_i32_le
from librt.vecs import append, vec
from mypy_extensions import i16, i32, i64

from fansolve.kernel import reader
from fansolve.kernel.answers import BASIC, POINTS, chosen_in, summed
from fansolve.kernel.bits import IntMap, zeros
from fansolve.kernel.engines import Engine
from fansolve.kernel.memo import Memo
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash
from fansolve.kernel.tiles import Tiles
from fansolve.notation.parsing import read_text
from fansolve.questions.nearest.pauses import let_signals_in
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS

# A setting's code is its situation's code, then one more than the kind of a named winning tile.
WINNING_BITS: Final = 6
REFUSED: Final = -1  # a setting or a declared set that only `score` can read, or say what is wrong with
FAILED: Final = 0  # the outcome of a row with no score


@final
class Settings:
    """For each set of arguments that some row has: its code, and the notation that it names, if any."""

    def __init__(self, codes: list[int], notations: list[object]) -> None:
        self.codes: Final = vec[i64](codes)
        self.notations: Final = notations
        self.any_notation: Final = notations.count(None) < len(notations)


@final
class Texts:
    """Hands in Arrow's layout for strings: 64-bit offsets, here counted from the first, and the text."""

    def __init__(self, offsets: bytes, text: bytes) -> None:
        self.offsets: Final = offsets
        self.text: Final = text
        self.first: i64 = read_i64_le(offsets, 0)

    def start(self, row: i64) -> i64:
        return read_i64_le(self.offsets, 8 * row) - self.first

    def load(self, tiles: Tiles, row: i64, settings: Settings, choice: i64) -> bool:
        """False for a text that is no hand, or that states a situation."""
        start, stop = self.start(row), self.start(row + 1)
        if not settings.any_notation and reader.read(tiles, self.text, start, stop) == 0:
            return True
        try:
            return not read_text(tiles, self.text[start:stop].decode(), settings.notations[choice])
        except ValueError:
            return False


@final
class Counts:
    """Hands as a byte for each kind. A sort of declared set has a byte a set, and a code by byte."""

    def __init__(self, counts: Texts, declared: list[tuple[Texts, list[int]]]) -> None:
        self.counts: Final = counts
        self.declared: Final = declared

    def load(self, tiles: Tiles, row: i64) -> bool:
        tiles.clear()
        start = self.counts.start(row)
        if self.counts.start(row + 1) - start != KINDS:
            return False
        tiles.m, tiles.p = self._block(tiles, start, 9), self._block(tiles, start + 9, 9)
        tiles.s, tiles.z = self._block(tiles, start + 18, 9), self._block(tiles, start + 27, 7)
        for kinds, codes in self.declared:
            for at in range(kinds.start(row), kinds.start(row + 1)):
                code: i64 = codes[kinds.text[at]]
                if code == REFUSED or (code and tiles.size > HAND_SIZE):
                    return False
                if code:
                    tiles.declare(code)
        return tiles.size <= HAND_SIZE and not tiles.has_fifth_copy()

    def _block(self, tiles: Tiles, start: i64, ranks: i64) -> i64:
        block: i64 = 0
        for rank in range(ranks):
            copies: i64 = self.counts.text[start + rank]
            block |= (copies & 7) << 4 * rank
            tiles.size += copies if copies <= COPIES else HAND_SIZE + 1
        return block


@final
class Outcomes:
    """The scores met so far, numbered. Rows with the same answer in the scorer's memo share one."""

    def __init__(self, engine: Engine) -> None:
        self.engine: Final = engine
        self.keys: Final[list[str]] = list(dict.fromkeys(engine.keys))
        self._number_of: Final[dict[str, int]] = {key: number for number, key in enumerate(self.keys)}
        self._key_of: Final = vec[i64]([self._number_of[engine.keys[at]] for at in engine.clause_of])
        # By outcome. Its fans are `fans[ends[outcome]:ends[outcome + 1]]`, as places in `keys`.
        self.points: vec[i64] = zeros(1)
        self.basic: vec[i64] = zeros(1)
        self.ends: vec[i32] = vec[i32]([0, 0])
        self.fans: vec[i16] = vec[i16]()
        self._memo = Memo()
        self._of_answer = IntMap()

    def score(
        self,
        hands: Texts | Counts,
        choices: bytes,
        settings: Settings,
        other: Callable[[int], int],
    ) -> bytes:
        """Each row's outcome, in 32 bits. `choices` gives each row's place in `settings`, in 32 bits.

        `other` gives the outcome of a row that cannot be read or scored here.
        """
        outcomes = BytesWriter()
        # The rows' answers are looked up together afterwards, so that the waits for memory overlap.
        answers, codes = zeros(len(choices) >> 2), settings.codes
        done: i64 = 0
        scorer = self.engine.take()
        try:
            for row in range(len(answers)):
                if row & 1023 == 1023:
                    let_signals_in()
                choice = i64(read_i32_le(choices, 4 * row))
                setting = codes[choice]
                if setting == REFUSED:
                    is_read = False
                elif isinstance(hands, Texts):
                    is_read = hands.load(scorer.tiles, row, settings, choice)
                else:
                    is_read = hands.load(scorer.tiles, row)
                answers[row] = scorer.answer if is_read and _scored(scorer, setting) else ~i64(other(row))
                if scorer.memo is not self._memo:
                    self._look_up(answers, done, row, outcomes)
                    self._memo, self._of_answer, done = scorer.memo, IntMap(), row
        finally:
            self.engine.give(scorer)
        self._look_up(answers, done, len(answers), outcomes)
        return outcomes.getvalue()

    def add(self, points: i64, basic: i64, keys: tuple[str, ...]) -> int:
        for key in keys:
            self.fans = append(self.fans, i16(self._number_of[key]))
        return self._finish(points, basic)

    def _look_up(self, answers: vec[i64], start: i64, stop: i64, outcomes: BytesWriter) -> None:
        """A negative answer is the complement of an outcome."""
        known = self._of_answer
        for row in range(start, stop):
            answer = answers[row]
            outcome = ~answer if answer < 0 else known.get(answer)
            if outcome == 0 and answer >= 0:
                outcome = i64(self._add_answer(self._memo.cells, answer))
                known.put(answer, outcome)
            write_i32_le(outcomes, i32(outcome))

    def _add_answer(self, cells: vec[i64], answer: i64) -> i32:
        for instance in chosen_in(cells, answer):
            for _time in range(self.engine.times_of[instance]):
                self.fans = append(self.fans, i16(self._key_of[instance]))
        return self._finish(summed(cells, answer, POINTS), summed(cells, answer, BASIC))

    def _finish(self, points: i64, basic: i64) -> i32:
        self.points = append(self.points, points)
        self.basic = append(self.basic, basic)
        self.ends = append(self.ends, i32(len(self.fans)))
        return i32(len(self.points) - 1)


def _scored(scorer: Scorer, setting: i64) -> bool:
    tiles = scorer.tiles
    named = (setting & (1 << WINNING_BITS) - 1) - 1
    if named >= 0:
        tiles.winning = named if tiles.loose(named) else -1
    if tiles.size != HAND_SIZE or tiles.winning < 0:
        return False
    situation = setting >> WINNING_BITS
    return not clash(tiles, situation) and scorer.score(situation)
