"""The compiled loop over a table's rows. It reads and writes plain bytes, and makes no object for a row."""

from collections.abc import Callable
from typing import Final, final

from librt.strings import BytesWriter, read_i32_le, read_i64_le, write_i32_le
from librt.vecs import append, vec
from mypy_extensions import i32, i64

from fansolve.kernel import reader
from fansolve.kernel.bits import IntMap, mix, zeros
from fansolve.kernel.engines import Engine
from fansolve.kernel.memo import Memo
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.selection import BASIC, CHOSEN, CHOSEN_COUNT, POINTS
from fansolve.kernel.situations import clash
from fansolve.kernel.tiles import Tiles
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS

# A row's setting is its situation's code, then one more than the kind of a named winning tile.
WINNING_BITS: Final = 6
REFUSED: Final = -1  # a setting or a declared set that only `score` can read, or say what is wrong with
FAILED: Final = 0  # the outcome of a row with no score


@final
class Texts:
    """Hands in Arrow's layout for strings: 64-bit offsets, here counted from the first, and the text."""

    def __init__(self, offsets: bytes, text: bytes) -> None:
        self.offsets = offsets
        self.text = text
        self.first: i64 = read_i64_le(offsets, 0)

    def load(self, tiles: Tiles, row: i64) -> bool:
        start = read_i64_le(self.offsets, 8 * row) - self.first
        return reader.read(tiles, self.text, start, read_i64_le(self.offsets, 8 * row + 8) - self.first) == 0


@final
class Counts:
    """Hands as a byte for each kind, and `width` 32-bit group codes for the declared sets, 0 being none."""

    def __init__(self, counts: bytes, declared: bytes, width: i64) -> None:
        self.counts = counts
        self.declared = declared
        self.width = width

    def load(self, tiles: Tiles, row: i64) -> bool:
        tiles.clear()
        tiles.m = self._block(tiles, KINDS * row, 9)
        tiles.p = self._block(tiles, KINDS * row + 9, 9)
        tiles.s = self._block(tiles, KINDS * row + 18, 9)
        tiles.z = self._block(tiles, KINDS * row + 27, 7)
        for at in range(self.width * row, self.width * (row + 1)):
            code = i64(read_i32_le(self.declared, 4 * at))
            if code == REFUSED:
                return False
            if code:
                tiles.declare(code)
        return tiles.size <= HAND_SIZE and not tiles.has_fifth_copy()

    def _block(self, tiles: Tiles, start: i64, ranks: i64) -> i64:
        block: i64 = 0
        size: i64 = 0
        for rank in range(ranks):
            copies: i64 = self.counts[start + rank]
            block |= (copies & 7) << 4 * rank
            size += copies if copies <= COPIES else HAND_SIZE + 1
        tiles.size += size
        return block


@final
class Outcomes:
    """The different scores met so far, numbered. A million hands have only some tens of thousands."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.keys: list[str] = list(dict.fromkeys(engine.keys))
        self.number_of: dict[str, int] = {key: number for number, key in enumerate(self.keys)}
        self.key_of_clause: vec[i64] = vec[i64]([self.number_of[key] for key in engine.keys])
        # By outcome. Its fans are `fans[ends[outcome]:ends[outcome + 1]]`, as places in `keys`.
        self.points: vec[i64] = zeros(1)
        self.basic: vec[i64] = zeros(1)
        self.ends: vec[i64] = zeros(2)
        self.fans: vec[i64] = zeros(0)
        self._known = Memo()
        self._draft: vec[i64] = zeros(64)  # points, basic, then fans
        self._size: i64 = 0
        self._number: vec[i64] = zeros(1)
        self._answers = Memo()  # the scorer's memo, whose offsets `_of_answer` maps to outcomes
        self._of_answer = IntMap()

    def score(
        self, hands: Texts | Counts, choices: bytes, settings: vec[i64], other: Callable[[int], int]
    ) -> bytes:
        """Each row's outcome, in 32 bits. `choices` gives each row's place in `settings`, in 32 bits.

        `other` gives the outcome of a row that cannot be read or scored here.
        """
        outcomes = BytesWriter()
        scorer = self.engine.take()
        tiles = scorer.tiles
        try:
            for row in range(i64(len(choices) >> 2)):
                setting = settings[i64(read_i32_le(choices, 4 * row))]
                loaded = hands.load(tiles, row)
                if loaded and setting != REFUSED and _scored(scorer, setting):
                    write_i32_le(outcomes, i32(self._of_scorer(scorer)))
                else:
                    write_i32_le(outcomes, other(row))
        finally:
            self.engine.give(scorer)
        return outcomes.getvalue()

    def add(self, points: i64, basic: i64, keys: list[str]) -> i64:
        self._start(points, basic)
        for key in keys:
            self._push(self.number_of[key])
        return self._finish()

    def _of_scorer(self, scorer: Scorer) -> i64:
        if scorer.selection.memo is not self._answers:
            self._answers = scorer.selection.memo
            self._of_answer = IntMap()
        answer = scorer.answer
        outcome = self._of_answer.get(answer)
        if outcome == 0:
            cells, engine = self._answers.cells, self.engine
            self._start(cells[answer + POINTS], cells[answer + BASIC])
            for at in range(answer + CHOSEN, answer + CHOSEN + cells[answer + CHOSEN_COUNT]):
                for _ in range(engine.times_of[cells[at]]):
                    self._push(self.key_of_clause[engine.clause_of[cells[at]]])
            outcome = self._finish()
            self._of_answer.put(answer, outcome)
        return outcome

    def _start(self, points: i64, basic: i64) -> None:
        self._draft[0] = points
        self._draft[1] = basic
        self._size = 2

    def _push(self, fan: i64) -> None:
        if self._size == len(self._draft):
            self._draft = append(self._draft, 0)
        self._draft[self._size] = fan
        self._size += 1

    def _finish(self) -> i64:
        state: i64 = 0
        for at in range(self._size):
            state = mix(state, self._draft[at])
        found = self._known.find(state, self._draft, self._size)
        if found:
            return self._known.cells[found]
        self._number[0] = len(self.points)
        self._known.add(state, self._draft, self._size, self._number, 1)
        self.points = append(self.points, self._draft[0])
        self.basic = append(self.basic, self._draft[1])
        for at in range(2, self._size):
            self.fans = append(self.fans, self._draft[at])
        self.ends = append(self.ends, len(self.fans))
        return self._number[0]


def settings_of(codes: list[int]) -> vec[i64]:
    return vec[i64](codes)


def _scored(scorer: Scorer, setting: i64) -> bool:
    tiles = scorer.tiles
    named = (setting & (1 << WINNING_BITS) - 1) - 1
    if named >= 0:
        tiles.winning = named if tiles.loose(named) else -1
    if tiles.size != HAND_SIZE or tiles.winning < 0:
        return False
    situation = setting >> WINNING_BITS
    return clash(tiles, situation) == 0 and scorer.score(situation)
