"""Tiles in the page's markup. Each refers to art that the page holds once."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from fansolve.show.pictures import tiles as art
from fansolve.show.text.tiles import tile_name, words_and_tiles
from fansolve_models.groups import CONCEALED_KONG, Group
from fansolve_models.phrases import commas
from fansolve_models.tiles import NAMES

_BOX = f'viewBox="0 0 {art.WIDTH} {art.HEIGHT}"'


def sprites() -> Markup:
    groups = "".join(
        f'<g id="tile-{name}">{art.art(name)}</g>' for name in (*NAMES, *art.FLOWERS, *art.SEASONS, art.BACK)
    )
    return Markup(f'<svg class="sprites" aria-hidden="true"><defs>{groups}</defs></svg>')


def tiles(names: Iterable[str], ringed: str | None = None, style: str = "") -> Markup:
    """A row that is read out as one picture. The last copy of `ringed` is marked."""
    listed = list(names)
    marked = max((at for at, name in enumerate(listed) if name == ringed), default=None)
    faces = "".join(
        f'<svg class="tile{" winning" * (at == marked)}" {_BOX}><use href="#tile-{escape(name)}"/></svg>'
        for at, name in enumerate(listed)
    )
    label = escape(commas(map(tile_name, listed)))
    return Markup(
        f'<span class="tiles {style}" role="img" aria-label="{label}">{faces}</span>' * bool(listed)
    )


def group(of: Group, ringed: str | None = None) -> Markup:
    """A meld is underlined, and a concealed kong has two tiles face down."""
    names = [art.BACK, *of.tiles[1:3], art.BACK] if of.state == CONCEALED_KONG else of.tiles
    return tiles(names, ringed, "melded" * of.melded)


def with_tiles(sentence: object) -> Markup:
    """Players at the table do not read our notation, so the tiles that a sentence names are drawn."""
    return Markup("").join(
        part if isinstance(part, str) else tiles(part.names, style="inline" + " melded" * part.melded)
        for part in words_and_tiles(str(sentence))
    )
