"""Writes a hand in any notation, so that reading it in that notation gives the same hand."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from typing import Any

from fansolve.notation.notations import BRACKET, GB_MAHJONG, Notation, notations_for
from fansolve.notation.suffix import BONUS_ARGUMENTS, bonus_tiles, suffix_for
from fansolve_models.errors import HandError
from fansolve_models.groups import Group
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.situation import Situation


def write_hand(hand: PlainHand, stated: Mapping[str, Any], notation: object) -> str:
    """Sets, loose tiles, the winning tile, and then what is `stated` of the situation."""
    notations = (BRACKET,) if notation is None else notations_for(notation)
    texts = {_write(hand, stated, each): each for each in notations}
    if len(texts) > 1:
        choices = ", or ".join(f"{text} in {each.name!r}" for text, each in texts.items())
        raise HandError(
            _("{notation} has two orders for the dragons: this is {choices}. Name one").format(
                notation=notation, choices=choices
            )
        )
    return next(iter(texts))


def _write(hand: PlainHand, stated: Mapping[str, Any], notation: Notation) -> str:
    held = list(hand.loose)
    winning = [] if hand.winning is None else [held.pop(held.index(hand.winning))]
    sets = notation.gap.join(_set(group, notation) for group in hand.declared)
    parts = [sets, _tiles(held, notation), _tiles(winning, notation)]
    if notation is GB_MAHJONG:
        return "".join(parts) + suffix_for(stated, in_full=True)
    if notation.suffix:
        return " ".join(filter(None, parts)) + suffix_for(stated, in_full=False)
    parts += [_tiles([tile], notation) for tile in _bonus(stated, notation)]
    return " ".join(filter(None, parts))


def _bonus(stated: Mapping[str, Any], notation: Notation) -> list[int]:
    """The bonus tiles to write. Nothing that was stated is dropped in silence."""
    situation = Situation(**stated)
    named = bonus_tiles(situation)
    if stated.keys() - BONUS_ARGUMENTS:
        lost = _("the winds or how the hand was won")
    elif len(named) != situation.bonus_tiles:
        lost = _("a number of flowers without naming them")
    elif not _spellings(notation).keys() >= set(named):
        lost = _("bonus tiles")
    else:
        return named
    raise HandError(
        _(
            "{notation} notation cannot say {lost}; write the hand in gb-mahjong notation, "
            "or only its tiles (tiles_only=True, --tiles-only)"
        ).format(notation=notation.name, lost=lost)
    )


def _set(group: Group, notation: Notation) -> str:
    tiles = _tiles(group.kinds, notation)
    if notation.set_words:
        return f"{'' if group.melded else 'c'}{group.sort}({tiles})"
    return f"[{tiles},1]" if group.sort == "kong" and group.melded else f"[{tiles}]"


def _tiles(kinds: Iterable[int], notation: Notation) -> str:
    spelt = [_spellings(notation)[kind] for kind in kinds]
    if not notation.runs:
        return notation.gap.join(map("".join, spelt))
    runs = groupby(spelt, key=lambda spelling: spelling[1])
    return notation.gap.join("".join(start for start, _ in run) + suit for suit, run in runs)


@cache
def _spellings(notation: Notation) -> dict[int, tuple[str, str]]:
    """Each tile's first spelling: what is its own, and the suit's sign that a run shares after it."""
    found = [
        (kind, (rank, sign)) for sign, ranks in notation.suit_last.items() for rank, kind in ranks.items()
    ]
    found += [
        (kind, (sign + rank, ""))
        for sign, ranks in notation.suit_first.items()
        for rank, kind in ranks.items()
    ]
    found += [(kind, (word, "")) for word, kind in notation.words.items()]
    return dict(reversed(found))
