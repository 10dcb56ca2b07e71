"""Tiles for people who do not read our notation: their names, and those that a sentence speaks of."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fansolve.show.pictures.tiles import BACK, FLOWERS, SEASONS
from fansolve_models.language import N_, _
from fansolve_models.phrases import wind_name
from fansolve_models.tiles import WIND_LETTERS

_SUITS = {"m": N_("{rank} of characters"), "p": N_("{rank} of dots"), "s": N_("{rank} of bamboo")}
_OTHERS = dict(
    zip(
        (*"CFP", *FLOWERS, *SEASONS, BACK),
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


class Mention(NamedTuple):
    """Tiles that are written together."""

    names: list[str]
    melded: bool


def tile_name(name: str) -> str:
    if name in _OTHERS:
        return _(_OTHERS[name])
    if name in WIND_LETTERS:
        return _("{wind} wind").format(wind=wind_name(name))
    return _(_SUITS[name[1]]).format(rank=name[0])


def words_and_tiles(sentence: str) -> Iterator[str | Mention]:
    for at, part in enumerate(_WRITTEN.split(sentence)):
        if at % 2:
            names = [rank + suit for ranks, suit, honour in _RUN.findall(part) for rank in ranks or honour]
            yield Mention(names, part.startswith("[") and (len(names) == 3 or "," in part))
        else:
            yield part
