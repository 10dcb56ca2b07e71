"""Lines up text for a terminal."""

from collections.abc import Mapping, Sequence
from unicodedata import east_asian_width

from fansolve_models.errors import HandError

LANGUAGES = ("en", "zh")
_LABEL_WIDTH = 11


def checked_language(language: object) -> str:
    """The language of fan names, as a user gave it."""
    if not isinstance(language, str) or language not in LANGUAGES:
        raise HandError(f"language must be 'en' (English) or 'zh' (Chinese), not {language!r:.40}")
    return language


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
    return [f"{label:<{_LABEL_WIDTH - 1}} {value}" for label, value in values.items() if value]
