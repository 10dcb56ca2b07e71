"""The rows of a replay, as the bytes that Arrow's columns are made of. A damaged match's rows are undone."""

from typing import Final, NamedTuple, final

from librt.strings import BytesWriter, write_i32_le, write_i64_le
from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from fansolve.kernel.bits import zeros
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG, PAIR, Group
from fansolve_models.tiles import FIRST_WIND, KINDS, NAMES

# The records in `LogRows.numbers` and `LogRows.matches`, as NumPy describes them.
_BYTES: Final = ("seat", "turn", "tile", "giver", "left", "hand_size", "seen_size")
_PLAYED: Final = [("action", "u1"), ("discard", "u1"), ("overruled", "u1"), ("meld", "<u2")]
RECORD: Final = [("line", "<i8"), ("situation", "<i4"), *[(name, "u1") for name in _BYTES], *_PLAYED]
_PLAYED_SIZE: Final = 5
MATCH: Final = [
    *[(name, "<i4") for name in ("rows", "judged", "fans_size")],
    ("scores", "<i4", 4),
    *[(name, "u1") for name in ("has_scores", "prevailing", "winner")],
]
NONE: Final = 255

_SIGN: Final = vec[i64]([ord(name[0]) for name in NAMES])
_SUIT: Final = vec[i64]([ord(name[-1]) for name in NAMES])
_SETS: Final = {
    group.code: str(group).encode()
    for group in [
        Group(figure, state) for figure in range(PAIR) for state in (MELDED, CONCEALED_KONG, MELDED_KONG)
    ]
}
_SPACE: Final = 32


class Roster(NamedTuple):
    """What some logs add: the players' names from East on, and which deal of which game the match is."""

    players: tuple[str | None, ...]
    game: str | None = None
    deal: int = 1


class Kept(NamedTuple):
    """Rows that have been taken. The last five have an entry for each match; `rosters` by its place."""

    numbers: bytes
    hands: bytes
    seen: bytes
    matches: bytes
    fans: bytes
    files: list[str]
    names: list[str]
    rosters: dict[int, Roster]


@final
class Verdict:
    """How a match ended."""

    def __init__(self) -> None:
        self.winner: i64 = NONE
        self.total: i64 = -1  # until it is given
        self.fans = b""  # their keys, with spaces between
        self.scores: vec[i64] = zeros(4)
        self.has_scores = False


@final
class Column:
    """Bytes, of which the first `kept` belong to matches that ended well."""

    def __init__(self) -> None:
        self.data = BytesWriter()
        self.kept: i64 = 0

    def take(self) -> bytes:
        data = self.data.getvalue()
        self.data.truncate(0)
        self.data.write(data[self.kept :])
        taken, self.kept = data[: self.kept], 0
        return taken


@final
class LogRows:
    """Write a row's `hand` and `view`, then `add` it. A match's rows are then kept, or undone."""

    def __init__(self) -> None:
        self.numbers = Column()
        self.hands = Column()
        self.seen = Column()
        self.matches = Column()
        self.fans = Column()
        self.rosters: dict[int, Roster] = {}
        self.names: list[str] = []
        self.files: list[str] = []
        self.count: i64 = 0  # of the rows that are kept
        self.pending: i64 = 0
        self.hand_size: i64 = 0
        self.seen_size: i64 = 0

    def hand(self, sets: list[int], loose: vec[i64], start: i64, last: i64) -> None:
        """Writes the next row's hand. Its counts lie at `start`; `last`, if not negative, is set apart."""
        text = self.hands.data
        before = len(text)
        for code in sets:
            text.write(_SETS[code])
        if sets:
            text.append(_SPACE)
        if last >= 0:
            loose[start + last] -= 1
        _write_counts(text, loose, start)
        if last >= 0:
            loose[start + last] += 1
            text.append(_SPACE)
            text.append(u8(_SIGN[last]))
            if last < FIRST_WIND:
                text.append(u8(_SUIT[last]))
        self.hand_size = len(text) - before

    def view(self, seen: vec[i64]) -> None:
        before = len(self.seen.data)
        _write_counts(self.seen.data, seen, 0)
        self.seen_size = len(self.seen.data) - before

    def add(self, line: i64, situation: i64, seat: i64, turn: i64, tile: i64, giver: i64, left: i64) -> i64:
        """Gives the row's place, for `play`."""
        numbers = self.numbers.data
        write_i64_le(numbers, line)
        write_i32_le(numbers, i32(situation))
        numbers.append(u8(seat))
        numbers.append(u8(turn))
        numbers.append(u8(tile))
        numbers.append(u8(giver))
        numbers.append(u8(left))
        numbers.append(u8(self.hand_size))
        numbers.append(u8(self.seen_size))
        numbers.append(NONE)
        write_i32_le(numbers, NONE)
        self.pending += 1
        return len(numbers) - _PLAYED_SIZE - self.numbers.kept

    def play(self, place: i64, action: i64, discard: i64, meld: i64, overruled: bool) -> None:
        """What was done in a row of this match. `meld` is a group code, or 0."""
        numbers, at = self.numbers.data, self.numbers.kept + place
        numbers[at] = u8(action)
        numbers[at + 1] = u8(discard)
        numbers[at + 2] = 1 if overruled else 0
        numbers[at + 3] = u8(meld & 255)
        numbers[at + 4] = u8(meld >> 8)

    def is_played(self, place: i64) -> bool:
        return self.numbers.data[self.numbers.kept + place] != NONE

    def keep(self, file: str, name: str, prevailing: i64, verdict: Verdict, roster: Roster | None) -> None:
        if not self.pending:
            return
        matches = self.matches.data
        for number in (self.pending, verdict.total, len(verdict.fans)):
            write_i32_le(matches, i32(number))
        for score in verdict.scores:
            write_i32_le(matches, i32(score))
        matches.append(1 if verdict.has_scores else 0)
        matches.append(u8(prevailing))
        matches.append(u8(verdict.winner))
        self.fans.data.write(verdict.fans)
        if roster is not None:
            self.rosters[len(self.names)] = roster
        self.files.append(file)
        self.names.append(name)
        self.count += self.pending
        self.pending = 0
        for column in (self.numbers, self.hands, self.seen, self.matches, self.fans):
            column.kept = len(column.data)

    def undo(self) -> None:
        self.pending = 0
        for column in (self.numbers, self.hands, self.seen):
            column.data.truncate(column.kept)

    def take(self) -> Kept:
        """Gives up the rows of the matches that have ended."""
        numbers, hands, seen = self.numbers.take(), self.hands.take(), self.seen.take()
        kept = Kept(
            numbers, hands, seen, self.matches.take(), self.fans.take(), self.files, self.names, self.rosters
        )
        self.files, self.names, self.rosters, self.count = [], [], {}, 0
        return kept


def _write_counts(text: BytesWriter, counts: vec[i64], start: i64) -> None:
    """`write_tiles` without its objects: a data set has five million turns.

    Four copies are written and the spare ones cut off, because a branch on the count is mispredicted.
    """
    size = mark = len(text)
    for kind in range(i64(KINDS)):
        write_i32_le(text, i32(_SIGN[kind] * 0x01010101))
        size += counts[start + kind]
        text.truncate(size)
        if kind == 8 or kind == 17 or kind == 26:
            if size > mark:
                text.append(u8(_SUIT[kind]))
                size += 1
            mark = size
