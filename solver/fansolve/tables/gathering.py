"""Compiled passes over cells that are Python's objects, as in a list of hands or a JSON file."""

from typing import Final, final

from librt.strings import BytesWriter, read_i32_le, write_i32_le, write_i64_le
from mypy_extensions import i32, i64


@final
class Gathered:
    """The values under each key of some dicts, which need not be kept meanwhile."""

    def __init__(self) -> None:
        self.rows: i64 = 0
        self.cells: Final[dict[object, list[object]]] = {}
        # By key: where each unbroken run of its cells starts, among them and among the rows.
        self._runs: Final[dict[object, list[tuple[int, int]]]] = {}
        self._last: Final[list[object]] = []  # the keys of the row before
        self._lists: Final[list[list[object]]] = []  # and their cells

    def add(self, row: dict[object, object]) -> None:
        at: i64 = 0
        for key, cell in row.items():
            if at == len(self._last) or not (key is self._last[at] or key == self._last[at]):
                del self._last[at:], self._lists[at:]
                self._last.append(key)
                self._lists.append(self._resumed(key))
            self._lists[at].append(cell)
            at += 1
        if at < len(self._last):
            del self._last[at:], self._lists[at:]
        self.rows += 1

    def _resumed(self, key: object) -> list[object]:
        cells = self.cells.setdefault(key, [])
        self._runs.setdefault(key, []).append((len(cells), self.rows))
        return cells

    def column(self, key: object, stop: int | None) -> list[object]:
        """With None for the rows that lack the key; or with a `stop`, that many of the cells that exist."""
        cells, runs = self.cells.get(key, []), self._runs.get(key, [])
        if stop is not None or len(cells) == self.rows:
            return cells[:stop]
        column: list[object] = [None] * self.rows
        for (start, row), (end, _row) in zip(runs, [*runs[1:], (len(cells), 0)], strict=False):
            column[row : row + end - start] = cells[start:end]
        return column


def numbered(cells: list[object]) -> tuple[bytes, list[object]]:
    """Each cell's place among the different ones, in 32 bits, and those."""
    places: dict[object, int] = {}
    numbers, values = BytesWriter(), list[object]()
    last: object = places
    place: i32 = 0
    for cell in cells:
        if cell is not last:
            last = cell
            # A list has no hash, and 1 equals True, so those go by their text.
            key = cell if cell is None or isinstance(cell, str) or type(cell) is int else _text(cell)
            found = places.get(key)
            if found is None:
                found = places[key] = len(values)
                values.append(cell)
            place = found
        write_i32_le(numbers, place)
    return numbers.getvalue(), values


def _text(cell: object) -> bytes:
    return b"True" if cell is True else b"False" if cell is False else ascii(cell).encode()


def grouped(values: list[object], places: bytes, ends: bytes) -> list[object]:
    """Arrow's layout for lists, as tuples. Each item is a place among the values. All is in 32 bits."""
    found: list[object] = []
    for at in range(0, len(ends) - 4, 4):
        start, stop = i64(read_i32_le(ends, at)), i64(read_i32_le(ends, at + 4))
        found.append(tuple([values[read_i32_le(places, 4 * item)] for item in range(start, stop)]))
    return found


def packed(cells: list[object]) -> tuple[bytes, bytes]:
    """Arrow's layout for strings, with 64-bit offsets. A cell that is not text is left empty."""
    offsets, text = BytesWriter(), BytesWriter()
    write_i64_le(offsets, 0)
    for cell in cells:
        if isinstance(cell, str):
            text.write(cell.encode() if cell.isascii() else cell.encode(errors="replace"))
        write_i64_le(offsets, len(text))
    return offsets.getvalue(), text.getvalue()
