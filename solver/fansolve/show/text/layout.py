"""Lines up text for a terminal."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import east_asian_width

PAGE_WIDTH = 80  # for paragraphs
_LABEL_WIDTH = 11
_NARROWEST_CELL = 20
_OVERHANG = 6
_LONGEST_NAME = 16


def width(text: str) -> int:
    """In terminal cells: a Chinese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def columns(rows: Sequence[Sequence[str]], right: int = 0, indent: int = 0) -> list[str]:
    """Rows of equal length as aligned lines. The first `right` columns are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        cells = [
            pads[at] + cell if at < right else cell + pads[at] for at, cell in enumerate(row) if widths[at]
        ]
        lines.append((" " * indent + "  ".join(cells)).rstrip())
    return lines


def labelled(values: Mapping[str, str]) -> list[str]:
    """A line for each value that is not empty, after its label."""
    return [
        f"{label}{' ' * max(_LABEL_WIDTH - width(label), 1)}{value}"
        for label, value in values.items()
        if value
    ]


def fitted(text: str, room: int) -> str:
    """The text with its long lines folded between words, to fit a terminal of `room` cells."""
    return "\n".join(part for line in text.split("\n") for part in _folded(line, room))


def _folded(line: str, room: int) -> list[str]:
    """The rest of a line goes under the cell that overflowed. One with too little room moves down whole."""
    if width(line) <= room:
        return [line]
    starts = [gap.end() for gap in re.finditer(r"^ *| {2,}", line)]
    start = max((start for start in starts if width(line[:start]) <= room), default=0)
    indent = width(line[:start]) or _OVERHANG
    if indent > max(_OVERHANG, room - _NARROWEST_CELL):
        before = line[:start].rstrip()
        return [*filter(None, [before]), *_folded(" " * _OVERHANG + line[start:], room)]
    return _filled(line, room, indent)


def wrapped(text: str, room: int, lead: str = "") -> list[str]:
    """A paragraph that hangs after its `lead`."""
    return _filled(lead + " ".join(text.split()), room, width(lead)) if text else []


def _filled(line: str, room: int, indent: int) -> list[str]:
    first, *words = _words(line) or [""]
    lines = [first]
    for word in words:
        if width(lines[-1] + word) <= room:
            lines[-1] += word
        else:
            bare = word.lstrip(" ")
            lines.append(" " * min(indent, room - width(bare)) + bare)
    return lines


def _words(line: str) -> list[str]:
    """Chinese has no spaces: a run of it that is longer than a name breaks anywhere but beside a mark."""
    runs = re.findall(r" *[^ ]+", line)
    if line.isascii() and "\\u" not in line:  # an escape stands for a character that the terminal lacks
        return runs
    piece = r" *[（“]*(?:\\u[0-9a-f]{4}|(?:(?!\\u)[!-~])+|.)[，。、；：？！）”]*"
    return [
        word for run in runs for word in (re.findall(piece, run) if width(run) > _LONGEST_NAME else [run])
    ]
