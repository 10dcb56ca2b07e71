"""Tiles in the page's markup. Each refers to art that the page holds once."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from fansolve.show.pictures import tiles as art
from fansolve_models.groups import CONCEALED_KONG, Group
from fansolve_models.language import N_, _
from fansolve_models.phrases import commas, wind_name
from fansolve_models.tiles import NAMES, WIND_LETTERS

_SUITS = {"m": N_("{rank} of characters"), "p": N_("{rank} of dots"), "s": N_("{rank} of bamboo")}
_OTHERS = dict(
    zip(
        (*"CFP", *art.FLOWERS, *art.SEASONS, art.BACK),
        (
            *(N_("Red dragon"), N_("Green dragon"), N_("White dragon")),
            *(N_("Plum"), N_("Orchid"), N_("Bamboo"), N_("Chrysanthemum")),
            *(N_("Spring"), N_("Summer"), N_("Autumn"), N_("Winter"), N_("face down")),
        ),
        strict=True,
    )
)
_RUN = re.compile("([1-9]+)([mps])|([ESWNCFP])")
_WRITTEN = re.compile(r"(?<![\w'-])(\[?(?:[1-9]+[mps]|[ESWNCFP])+(?:,1)?\]?)(?![\w'-])", re.ASCII)
_BOX = f'viewBox="0 0 {art.WIDTH} {art.HEIGHT}"'


def tile_name(name: str) -> str:
    if name in _OTHERS:
        return _(_OTHERS[name])
    if name in WIND_LETTERS:
        return _("{wind} wind").format(wind=wind_name(name))
    return _(_SUITS[name[1]]).format(rank=name[0])


def sprites() -> Markup:
    groups = "".join(
        f'<g id="tile-{name}">{art.art(name)}</g>' for name in {**dict.fromkeys(NAMES), **_OTHERS}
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
    parts = _WRITTEN.split(str(sentence))
    return Markup("").join(_drawn(part) if at % 2 else part for at, part in enumerate(parts))


def _drawn(text: str) -> Markup:
    names = [rank + suit for ranks, suit, honour in _RUN.findall(text) for rank in ranks or honour]
    is_melded = text.startswith("[") and (len(names) == 3 or "," in text)
    return tiles(names, style="inline" + " melded" * is_melded)
