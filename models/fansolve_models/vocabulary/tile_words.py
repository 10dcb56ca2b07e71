"""Classes of tiles in a player's words."""

from collections.abc import Collection
from typing import Literal

from fansolve_models.language import N_, _
from fansolve_models.phrases import listed, wind_name
from fansolve_models.tiles import FIRST_WIND, WIND_LETTERS
from fansolve_models.vocabulary.tile_classes import SUIT_VARIABLES, TileClass

SUIT_NAMES = (N_("characters"), N_("dots"), N_("bamboo"))
_CLASSES = {
    "any": N_("any tiles"),
    "suited": N_("suit tiles"),
    "terminals": N_("terminals"),
    "simples": N_("simples"),
    "honours": N_("honours"),
    "honors": N_("honours"),
    "winds": N_("winds"),
    "dragons": N_("dragons"),
    "seat": N_("the seat wind"),
    "prevailing": N_("the prevailing wind"),
}
_DRAGONS = {"C": N_("red dragon"), "F": N_("green dragon"), "P": N_("white dragon")}
_RANKS = (
    *(N_("ones"), N_("twos"), N_("threes"), N_("fours"), N_("fives")),
    *(N_("sixes"), N_("sevens"), N_("eights"), N_("nines")),
)
_BOUND_SUITS = (N_("the first suit"), N_("the second suit"), N_("the third suit"))


def tiles_in_words(text: str, joint: Literal["and", "or"] = "or", variables: Collection[str] = ()) -> str:
    """`variables` are those of the whole shape: a suit is called the first only where there is a second."""
    several = sum(name in variables for name in SUIT_VARIABLES) > 1
    return listed((words for term in text.split() for words in _term(term, several)), joint)


def _term(term: str, several: bool) -> list[str]:
    if term in _CLASSES:
        return [_(_CLASSES[term])]
    if term.isupper():
        return [wind_name(letter) if letter in WIND_LETTERS else _(_DRAGONS[letter]) for letter in term]
    if term.isdigit():
        return [_(_RANKS[int(rank) - 1]) for rank in term]
    tiles = TileClass(term)
    kinds, shift = tiles.sample(), "".join(name for name in tiles.variables if name not in SUIT_VARIABLES)
    suit = _(SUIT_NAMES[kinds[0] // 9]) if kinds[0] < FIRST_WIND else ""
    if bound := [SUIT_VARIABLES.index(name) for name in tiles.variables if name in SUIT_VARIABLES]:
        suit = _(_BOUND_SUITS[bound[0]]) if several else _("the one suit")
    if kinds[0] >= FIRST_WIND:
        return [_("the dragon of {suit}").format(suit=suit)]
    if not term[0].isdigit():
        return [suit]
    ranks = [kind % 9 for kind in kinds]
    names = [shift + f"+{rank - ranks[0]}" * (rank != ranks[0]) if shift else str(rank + 1) for rank in ranks]
    return [_("{ranks} of {suit}").format(ranks=" ".join(names), suit=suit)]
