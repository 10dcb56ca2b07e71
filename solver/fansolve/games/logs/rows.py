"""The rows of a replay, as the bytes that Arrow's columns are made of. A damaged match's rows are undone."""

from typing import Final, final

from librt.strings import BytesWriter, write_i32_le, write_i64_le
from librt.vecs import vec
from mypy_extensions import i32, i64

from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG, PAIR, Group
from fansolve_models.tiles import FIRST_WIND, KINDS, NAMES

# The records in `Rows.numbers` and `Rows.matches`, as NumPy describes them.
_BYTES: Final = ("seat", "turn", "how", "flags", "tile", "other", "hand_size", "seen_size")
ROW: Final = [("line", "<i8"), *[(name, "u1") for name in _BYTES]]
MATCH: Final = [("rows", "<i8"), ("judged", "<i8"), ("prevailing", "u1"), ("winner", "u1")]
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
        self.names: list[str] = []
        self.files: list[str] = []
        self.count: i64 = 0  # of the rows that are kept
        self.pending: i64 = 0
        self.hand_size: i64 = 0
        self.seen_size: i64 = 0

    def hand(self, sets: list[int], loose: vec[i64], start: i64, winning: i64) -> None:
        """Writes the next row's hand as `Hand` prints it. Its counts lie at `start`, without `winning`."""
        text = self.hands.data
        before = len(text)
        for code in sets:
            text.write(_SETS[code])
        if sets:
            text.append(_SPACE)
        _write_counts(text, loose, start)
        if winning >= 0:
            text.append(_SPACE)
            text.append(_SIGN[winning])
            if winning < FIRST_WIND:
                text.append(_SUIT[winning])
        self.hand_size = len(text) - before

    def view(self, seen: vec[i64]) -> None:
        before = len(self.seen.data)
        _write_counts(self.seen.data, seen, 0)
        self.seen_size = len(self.seen.data) - before

    def add(self, line: i64, seat: i64, turn: i64, how: i64, flags: i64, tile: i64, other: i64) -> None:
        numbers = self.numbers.data
        write_i64_le(numbers, line)
        numbers.append(seat)
        numbers.append(turn)
        numbers.append(how)
        numbers.append(flags)
        numbers.append(tile)
        numbers.append(other)
        numbers.append(self.hand_size)
        numbers.append(self.seen_size)
        self.pending += 1

    def keep(self, file: str, name: str, prevailing: i64, winner: i64, judged: i64) -> None:
        if not self.pending:
            return
        write_i64_le(self.matches.data, self.pending)
        write_i64_le(self.matches.data, judged)
        self.matches.data.append(prevailing)
        self.matches.data.append(winner)
        self.files.append(file)
        self.names.append(name)
        self.count += self.pending
        self.pending = 0
        for column in (self.numbers, self.hands, self.seen, self.matches):
            column.kept = len(column.data)

    def undo(self) -> None:
        self.pending = 0
        for column in (self.numbers, self.hands, self.seen):
            column.data.truncate(column.kept)

    def take(self) -> tuple[bytes, bytes, bytes, bytes, list[str], list[str]]:
        """Gives up the numbers, hands, seen tiles, matches, files and names of the rows that are kept."""
        files, names = self.files, self.names
        self.files, self.names, self.count = [], [], 0
        return self.numbers.take(), self.hands.take(), self.seen.take(), self.matches.take(), files, names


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
                text.append(_SUIT[kind])
                size += 1
            mark = size
