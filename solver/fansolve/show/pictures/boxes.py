"""Boxes that know their size, and the SVG document that holds them. Two units make a pixel."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple
from zlib import crc32

from fansolve.show.pictures import tiles
from fansolve.show.text.layout import width as cells
from fansolve.show.text.layout import wrapped
from fansolve_models.phrases import colon
from fansolve_models.tiles import NAMES

# A result lies on a table of its own colour, so it reads the same on a light page and on a dark one.
FELT = "#17453b"
PLAIN, QUIET, GOLD, GOOD, BAD = "#ffffff", "#b9d6cc", "#ffd35c", "#9be8a8", "#ffb0a3"

_STYLE = 'fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Helvetica,Arial,sans-serif"'
SHARED = "fansolve-"
# Stands for the start of a tile's id until the document is known. No text can hold it: see `_NOT_XML`.
_PREFIX = "\0"
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")
_LONE_TILE = re.compile('<use href="[^"]*"/>')
_LINE = 76  # cells, of which a Chinese character takes two


class Box(NamedTuple):
    width: int = 0
    height: int = 0
    body: str = ""


class Picture(str):
    """An SVG document as text. It shows itself in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)


def tile(name: str, *, sideways: bool = False, marked: bool = False) -> Box:
    use = f'<use href="#{_PREFIX}{name}"'
    if sideways:
        return Box(tiles.HEIGHT, tiles.HEIGHT, f'{use} transform="matrix(0 -1 1 0 0 {tiles.HEIGHT})"/>')
    ring = '<rect x="2" y="2" width="56" height="76" rx="7" stroke="#f5a300" stroke-width="5"/>' * marked
    return Box(tiles.WIDTH, tiles.HEIGHT, f"{use}/>{ring}")


def text(words: str, ink: str = PLAIN, *, size: int = 28, bold: bool = False) -> Box:
    """Words, wrapped if they are many. The reader's font is unknown, so the width is a generous guess."""
    lines = []
    for part in wrapped(words, _LINE):
        ems = sum(_ems(character) for character in part) * (1.12 if bold else 1)
        weight = ' font-weight="700"' * bold
        element = f'<text y="{size}" font-size="{size}" fill="{ink}"{weight}>{_escaped(part)}</text>'
        lines.append(Box(round(ems * size), round(1.3 * size), element))
    return column(lines)


def note(words: str, ink: str = QUIET) -> Box:
    return text(words, ink, size=25)


def titled(title: str, boxes: Iterable[Box]) -> Box:
    """A section of a card. With nothing in it, it has no title either."""
    inside = column(boxes, 14)
    return column([text(title, GOLD, bold=True), inside], 8) if inside.body else inside


def headed(titles: Sequence[str], rows: list[list[Box]]) -> Box:
    return table([[note(title, GOLD) for title in titles], *rows], 28, 14) if rows else Box()


def footer(values: dict[str, str]) -> Box:
    return column([note(colon(label, value)) for label, value in values.items() if value], 4)


def scaled(box: Box, factor: float) -> Box:
    body = f'<g transform="scale({factor})">{box.body}</g>'
    return Box(round(box.width * factor), round(box.height * factor), body) if box.body else box


def row(boxes: Iterable[Box], gap: int = 0) -> Box:
    """Side by side, centred on one line. Empty boxes take no room."""
    return table([[box for box in boxes if box.body]], gap)


def column(boxes: Iterable[Box], gap: int = 0) -> Box:
    return table([[box] for box in boxes if box.body], 0, gap)


def table(rows: Sequence[Sequence[Box]], gap: int, row_gap: int = 0, right: int = 0) -> Box:
    """Rows of equal length. The first `right` columns are set to the right."""
    widths = [max(box.width for box in boxes) for boxes in zip(*rows, strict=True)]
    if not any(widths):
        return Box()
    parts, x, y = [], 0, 0
    for boxes in rows:
        height, x = max(box.height for box in boxes), 0
        for at, (box, width) in enumerate(zip(boxes, widths, strict=True)):
            parts.append(_moved(box, x + (width - box.width) * (at < right), y + (height - box.height) // 2))
            x += width and width + gap
        y += height + row_gap
    return Box(x - gap, y - row_gap, "".join(parts))


def card(sections: Iterable[Box]) -> Box:
    margin = 28
    inside = column(sections, 22)
    width, height = inside.width + 2 * margin, inside.height + 2 * margin
    felt = f'<rect width="{width}" height="{height}" rx="20" fill="{FELT}"/>'
    return Box(width, height, felt + _moved(inside, margin, margin))


def document(box: Box, title: str, *, shared: bool = False) -> Picture:
    """A whole picture. A `shared` one holds no art, and relies on `shared_tiles()` being in its page."""
    # Ids are common to a whole page, so each picture has its own.
    prefix = SHARED if shared else f"fs{crc32(box.body.encode()):08x}-"
    used = () if shared else sorted(set(re.findall(f'{_PREFIX}([^"]+)', box.body)))
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{box.width / 2:g}" height="{box.height / 2:g}" '
        f'viewBox="0 0 {box.width} {box.height}" role="img" {_STYLE}><title>{_escaped(title)}</title>'
        f"{_definitions(used, prefix)}{box.body.replace(_PREFIX, prefix)}</svg>"
    )


def shared_tiles() -> str:
    """An invisible element with the art of every tile, for an HTML page of many `shared` pictures."""
    art = _definitions((*NAMES, tiles.BACK), SHARED)
    return f'<svg width="0" height="0" display="block" aria-hidden="true">{art}</svg>'


def _definitions(names: Iterable[str], prefix: str) -> str:
    art = "".join(f'<g id="{prefix}{name}">{tiles.art(name)}</g>' for name in names)
    return art and f"<defs>{art}</defs>"


def _moved(box: Box, x: int, y: int) -> str:
    if not box.body or x == y == 0:
        return box.body
    if _LONE_TILE.fullmatch(box.body):  # most of a picture, so worth a shorter form
        return f'{box.body[:-2]} x="{x}" y="{y}"/>'
    return f'<g transform="translate({x} {y})">{box.body}</g>'


def _ems(character: str) -> float:
    if cells(character) == 2 or character in "MWmw@%":
        return 1
    return 0.36 if character in " ,.:;'()[]fijlrtI" else 0.74 if character.isupper() else 0.62


def _escaped(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))
