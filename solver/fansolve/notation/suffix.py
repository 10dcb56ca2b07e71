"""GB-Mahjong's suffix, `|ES1000|2`, and bonus tiles, as arguments of `Situation`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final

from fansolve.notation.faults import Fault, Flaw
from fansolve.notation.notations import FIRST_FLOWER, FIRST_SEASON
from fansolve_models.situation import Situation

BONUS_ARGUMENTS: Final = frozenset(("flowers", "seasons"))
_LETTERS: Final = "abcdefgh"  # the flowers, then the seasons


def stated_by(text: str, suffix: str, bonus_mask: int) -> dict[str, Any]:
    """What `text` states by its bonus tiles and by `suffix`, the plain form of all from its first bar on."""
    bonus = [FIRST_FLOWER + at for at in range(len(_LETTERS)) if bonus_mask >> at & 1]
    stated = _bonus_arguments(bonus) if bonus else {}
    if not suffix:
        return stated
    start = len(text) - len(suffix) + 1
    win, _, flowers = suffix[1:].partition("|")
    if win.strip():
        fields = re.fullmatch(r"([ESWN])([ESWN])([01]{4})", win.replace(" ", "").strip(), re.I | re.A)
        if fields is None:
            raise Fault(Flaw.BAD_SITUATION, start, start + len(win)).error(text)
        stated.update(_win_arguments(*fields.groups()))
    if written := "".join(flowers.lower().split()):
        place = (start + len(win) + 1, len(text))
        if re.fullmatch("[0-8]", written):
            agrees = len(bonus) == int(written)
            stated.setdefault("flowers", int(written))
        elif len(set(written) & set(_LETTERS)) == len(written):
            named = [FIRST_FLOWER + _LETTERS.index(letter) for letter in written]
            agrees = set(bonus) == set(named)
            stated.update(_bonus_arguments(named))
        else:
            raise Fault(Flaw.BAD_FLOWERS, *place).error(text)
        if bonus and not agrees:
            raise Fault(Flaw.OTHER_FLOWERS, *place).error(text)
    Situation(**stated)  # refuses one that cannot be
    return stated


def suffix_for(stated: Mapping[str, Any], in_full: bool) -> str:
    """Unless `in_full`, a field of which nothing is stated is left empty."""
    situation = Situation(**stated)
    win = ""
    if in_full or stated.keys() - BONUS_ARGUMENTS:
        kong = situation.by == "rob" or situation.replacement == "kong"
        bits = (situation.by == "self", situation.last_tile, situation.last_of_wall, kong)
        win = situation.prevailing + situation.seat + "".join(str(int(bit)) for bit in bits)
    flowers = "".join(_LETTERS[tile - FIRST_FLOWER] for tile in bonus_tiles(situation))
    if "flowers" in stated and not flowers:
        flowers = str(situation.bonus_tiles)
    return f"|{win}|{flowers}".rstrip("|")


def bonus_tiles(situation: Situation) -> list[int]:
    """Those that it names, or none where any is only counted."""
    flowers = () if isinstance(situation.flowers, int) else situation.flowers
    named = [FIRST_FLOWER + n - 1 for n in flowers] + [FIRST_SEASON + n - 1 for n in situation.seasons]
    return named if len(named) == situation.bonus_tiles else []


def _bonus_arguments(bonus: Sequence[int]) -> dict[str, Any]:
    return {
        name: tuple(n for n in (1, 2, 3, 4) if first + n - 1 in bonus)
        for name, first in (("flowers", FIRST_FLOWER), ("seasons", FIRST_SEASON))
    }


def _win_arguments(prevailing: str, seat: str, bits: str) -> dict[str, Any]:
    self_drawn, last_tile, last_of_wall, kong = (bit == "1" for bit in bits)
    return {
        "by": "self" if self_drawn else "rob" if kong else "discard",
        "seat": seat.upper(),
        "prevailing": prevailing.upper(),
        "last_of_wall": last_of_wall,
        "replacement": "kong" if self_drawn and kong else None,
        "last_tile": last_tile,
    }
