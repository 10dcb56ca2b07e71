"""Botzone's names for the tiles."""

from typing import Final

from fansolve.notation.notations import BOTZONE
from fansolve_models.language import _
from fansolve_models.tiles import KINDS

KIND_OF_NAME: Final = {
    sign + rank: kind
    for sign, ranks in BOTZONE.suit_first.items()
    for rank, kind in ranks.items()
    if kind < KINDS
}
NAME_OF_KIND: Final = tuple(sorted(KIND_OF_NAME, key=KIND_OF_NAME.__getitem__))


def not_a_tile(name: object) -> str:
    if isinstance(name, str) and name[1:] in BOTZONE.suit_first.get(name[:1].upper(), ()):
        return _("{name} is a flower, and only matches without flowers can be replayed").format(name=name)
    return _("{name!r:.40} is not a tile such as W1, B9, T5, F4 or J3").format(name=name)
