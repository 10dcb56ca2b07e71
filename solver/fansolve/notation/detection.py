"""Finds the one reading of text that is not plainly in our own notation, or says why there is none."""

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve.notation.faults import Fault, Flaw
from fansolve.notation.notations import (
    BRACKET,
    GAME_MAHJONG,
    GAME_MAHJONG_CODES,
    GB_MAHJONG,
    Notation,
    notations_for,
)
from fansolve.notation.own import WELL_FORMED, kinds_written, read_own
from fansolve.notation.suffix import stated_by
from fansolve.notation.translation import Translation, plain
from fansolve_models.errors import HandError
from fansolve_models.hands import PlainHand
from fansolve_models.tiles import COPIES, HAND_SIZE, KIND_OF, KINDS, write_tiles

# Refuses a translation that is not what was asked for, or gives a value that is equal for equal meanings.
_Check = Callable[[Translation, str], Hashable]


def detect_hand(tiles: Tiles, text: str, notation: object) -> dict[str, Any]:
    """Fills `tiles`. Gives the arguments of `Situation` that the text states."""
    body, bar, suffix = plain(text).partition("|")
    if notations_for(notation)[0] in (BRACKET, GB_MAHJONG) and not read_own(tiles, body):
        return stated_by(text, bar + suffix, ())
    translation = _choose(text, body, notation, _as_hand)
    read_own(tiles, translation.own)
    return stated_by(text, bar + suffix, translation.bonus)


def detect_kinds(text: str, notation: object, hand: object) -> list[int]:
    return kinds_written(_choose(text, plain(text), notation, _as_kinds, hand).own)


def detect_tile(text: str, notation: object, hand: object) -> int:
    body = plain(text).strip()
    if GAME_MAHJONG in notations_for(notation) and body.lower() in GAME_MAHJONG_CODES:
        return GAME_MAHJONG_CODES[body.lower()]
    # No notation gives one of our names to another tile, and results name their tiles in ours.
    if body in KIND_OF:
        return KIND_OF[body]
    if not (candidates := _candidates(text, body, notations_for(notation), _as_tile)):
        raise HandError(f"{text!r:.40} is not one tile, such as 5m or E")
    return KIND_OF[_only(text, candidates, hand).own]


def _choose(text: str, body: str, notation: object, check: _Check, hand: object = None) -> Translation:
    notations = notations_for(notation)
    if candidates := _candidates(text, body, notations, check):
        return _only(text, candidates, hand)
    raise _nearest_error(text, body, notations, check)


def _candidates(text: str, body: str, notations: tuple[Notation, ...], check: _Check) -> list[Translation]:
    """A translation for each different meaning that the text has."""
    found: dict[Hashable, Translation] = {}
    tried = set()
    for notation in notations:
        translation = Translation(notation, body)
        if not any(translation.faults()) and (same := (translation.own, *translation.bonus)) not in tried:
            tried.add(same)
            with suppress(HandError):
                found.setdefault((check(translation, text), frozenset(translation.bonus)), translation)
    return list(found.values())


def _only(text: str, candidates: list[Translation], hand: object) -> Translation:
    if len(candidates) == 1:
        return candidates[0]
    if len(alike := _written_like(hand, candidates)) == 1:
        return alike[0]
    choices = ", or ".join(f"{_meaning(each)} with notation={each.notation.name!r}" for each in candidates)
    raise HandError(
        f"{text!r:.120} has more than one reading: {choices}. Name one; the command's option is --notation"
    )


def _written_like(hand: object, candidates: list[Translation]) -> list[Translation]:
    """Those whose notation reads the hand's text too. Our own, which several accept, is no evidence."""
    if not isinstance(hand, str):
        return []
    body = plain(hand).partition("|")[0]
    if _candidates(hand, body, (BRACKET,), _as_hand):
        return []
    return [each for each in candidates if _candidates(hand, body, (each.notation,), _as_hand)]


def _meaning(translation: Translation) -> str:
    tiles = Tiles()
    kinds = kinds_written(translation.own)
    shown = write_tiles(kinds) if read_own(tiles, translation.own) else str(PlainHand(*tiles.parts()))
    bonus = f"{len(translation.bonus)} of the bonus tiles" if translation.bonus else ""
    return " and ".join(filter(None, (shown, bonus)))


def _nearest_error(text: str, body: str, notations: tuple[Notation, ...], check: _Check) -> HandError:
    """The error of the notation that leaves the fewest characters unread."""
    attempts = [Translation(notation, body) for notation in notations]
    faults = {attempt: list(attempt.faults()) for attempt in attempts}
    # Of two that read it all, the one with fewer tiles has taken F1 for a flower, as was meant.
    best = min(attempts, key=lambda each: (_unread(faults[each]), 0 if faults[each] else len(each.own)))
    if faults[best]:
        # An unknown character is often why the digits before it have no suit.
        return min(faults[best], key=lambda fault: fault.flaw != Flaw.UNKNOWN).error(text, best.notation)
    try:
        check(best, text)
    except HandError as error:
        return error
    raise AssertionError("text that passes every check has a reading")


def _unread(faults: list[Fault]) -> int:
    """A token that has the notation's form, and only a wrong value, counts as one character."""
    return sum(fault.end - fault.start if fault.flaw == Flaw.NO_SUIT else 1 for fault in faults)


def _as_hand(translation: Translation, text: str) -> Hashable:
    tiles = _read(translation, text)
    if tiles.size > HAND_SIZE:
        raise HandError(f"{text!r:.120} has {tiles.size} tiles, counting a kong as three; a full hand has 14")
    if tiles.has_fifth_copy():
        kinds_written(translation.own)  # names the tile
    winning = tiles.winning if tiles.size == HAND_SIZE else None
    return tiles.m, tiles.p, tiles.s, tiles.z, tiles.declared, winning


def _as_kinds(translation: Translation, text: str) -> Hashable:
    _read(translation, text)
    return tuple(sorted(kinds_written(translation.own)))


def _as_tile(translation: Translation, text: str) -> Hashable:
    if translation.bonus or translation.own not in KIND_OF:
        raise HandError(f"{text!r:.40} is not one tile")
    return translation.own


def _read(translation: Translation, text: str) -> Tiles:
    """Reads a translation, in which only the sets can still be wrong."""
    tiles = Tiles()
    fault = read_own(tiles, translation.own)
    if fault in WELL_FORMED:
        return tiles
    offset, sort = divmod(fault, 1 << reader.FAULT_BITS)
    if sort == reader.TOO_LONG:
        raise HandError(f"{text!r:.120} has more tiles than the {COPIES * KINDS} that exist")
    start = translation.brackets[offset]
    if sort == reader.BAD_BRACKET:
        flaw = Flaw.NEVER_CLOSED if translation.own[offset] == "[" else Flaw.NEVER_OPENED
    else:
        flaw = Flaw.BAD_SOURCE if sort == reader.BAD_SOURCE else Flaw.NO_SET
    end = start + len(re.split(r"[\])]", translation.text[start:])[0]) + 1
    raise Fault(flaw, start, end).error(text, translation.notation)
