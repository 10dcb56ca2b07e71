"""Conditions and shapes that more than one rule set uses."""

from fansolve_models.situation import DISCARD, ROBBED, SELF_DRAWN
from fansolve_models.vocabulary.shapes import Shape
from fansolve_models.vocabulary.words import Count, Every, Fact, Groups

PUNGS = "pung kong"
KNITTED_NINE = ("knitted 147a", "knitted 258b", "knitted 369c")


def tiles(within: str) -> Every:
    return Every(Groups(within=within))


def exactly(count: int, groups: Groups) -> Count:
    return Count(groups, count, count)


def pair_of(within: str) -> Count:
    return exactly(1, Groups("pair", within))


KONGS = Groups("kong")
CONCEALED_PUNGS = Groups(PUNGS, concealed=True)
MELDED_SETS = Groups("chow pung kong", melded=True)

NO_MELDS = exactly(0, MELDED_SETS)
ALL_PUNGS = Every(Groups("pung kong pair"))
ALL_CHOWS = Every(Groups("chow knitted pair"))
GREEN = tiles("23468s F")
DRAWN = Fact(SELF_DRAWN)
CLAIMED_TILE = Fact(DISCARD | ROBBED)

THIRTEEN_ORPHANS = Shape(
    "thirteen_orphans", "thirteen orphans", (("terminals honours", "single of terminals honours"),)
)
NINE_GATES = Shape(
    "nine_gates",
    "1112345678999 of one suit before the winning tile, with no declared set",
    (("1112345678999a", "winning single of a"),),
)
