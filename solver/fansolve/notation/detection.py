"""Finds the one meaning of text that is not plainly in our own notation, or says why there is none."""

import re
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel import reader
from fansolve.kernel.bits import bit, lowest_bit
from fansolve.kernel.tiles import Tiles
from fansolve.notation.alphabet import GRAMMARS, PLAIN, Spelling
from fansolve.notation.faults import Fault, Flaw
from fansolve.notation.notations import GAME_MAHJONG, GAME_MAHJONG_CODES, NOTATIONS, notations_for
from fansolve.notation.own import is_well_formed, kinds_written, kong_hint, not_one_tile, read_own
from fansolve.notation.suffix import stated_by
from fansolve.notation.translation import Translation
from fansolve_models.errors import DragonOrderError, HandError
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.tiles import COPIES, HAND_SIZE, KIND_OF, KINDS, write_tiles

# What the text must be.
_HAND: Final = 0
_KINDS: Final = 1
_TILE: Final = 2

_OURS: Final = 3  # the first two notations, as a mask
_MOST_REMEMBERED: Final = 4096
_ALLOWED: Final[dict[object, int]] = {}
_STATED: Final[dict[tuple[str, int], dict[str, Any]]] = {}
_TILES: Final[dict[tuple[str, int], list[Translation]]] = {}


def detect_hand(tiles: Tiles, text: str, notation: object) -> dict[str, Any] | None:
    """Fills `tiles`. Gives the arguments of `Situation` that the text states, which must not be changed."""
    spelling, allowed = Spelling(text, True), _allowed(notation)
    bonus: i64 = 0
    if not (allowed & spelling.notations & _OURS and _is_plainly_ours(tiles, text[: spelling.end])):
        clean = _clean(spelling, allowed)
        if len(clean) != 1 or read_own(tiles, clean[0].own):
            clean = [_choose(spelling, allowed, _HAND, None)]
            read_own(tiles, clean[0].own)
        bonus = clean[0].bonus
    if spelling.end == len(text) and bonus == 0:
        return None
    key = text[spelling.end :], int(bonus)
    stated = _STATED.get(key)
    if stated is None:
        if len(_STATED) > _MOST_REMEMBERED:
            _STATED.clear()
        stated = _STATED[key] = stated_by(text, key[0].translate(PLAIN), bonus)
    return stated


def detect_kinds(text: str, notation: object, hand: object) -> vec[i64]:
    spelling, allowed = Spelling(text, False), _allowed(notation)
    clean = _clean(spelling, allowed)
    if len(clean) != 1 or not is_well_formed(read_own(Tiles(), clean[0].own)):
        clean = [_choose(spelling, allowed, _KINDS, hand)]
    return kinds_written(clean[0].own)


def detect_tile(text: str, notation: object, hand: object) -> int:
    # No notation gives one of our names to another tile, and results name their tiles in ours.
    allowed, name = _allowed(notation), text if text.isalnum() and text.isascii() else text.translate(PLAIN)
    candidates = _TILES.get((name, allowed))
    if candidates is None:
        name = name.strip()
        if GAME_MAHJONG in notations_for(notation) and name.lower() in GAME_MAHJONG_CODES:
            return GAME_MAHJONG_CODES[name.lower()]
        if name in KIND_OF:
            return KIND_OF[name]
        candidates = _candidates(Spelling(name, False), allowed, _TILE)
        if not candidates:
            raise not_one_tile(text)
        _TILES[name, allowed] = candidates
    return KIND_OF[_only(candidates, hand).own.decode()]


def _is_plainly_ours(tiles: Tiles, body: str) -> bool:
    return read_own(tiles, (body if body.isascii() else body.translate(PLAIN)).encode()) == 0


def _allowed(notation: object) -> i64:
    """A mask of the notations that the argument allows."""
    mask = _ALLOWED.get(notation) if notation is None or isinstance(notation, str) else None
    if mask is None:
        mask = sum([1 << list(NOTATIONS).index(each.name) for each in notations_for(notation)])
        if len(_ALLOWED) <= _MOST_REMEMBERED:
            _ALLOWED[notation] = mask
    return mask


def _clean(spelling: Spelling, notations: i64) -> list[Translation]:
    """The different translations that have no fault."""
    found: list[Translation] = []
    notations &= spelling.notations
    while notations:
        new = Translation(GRAMMARS[lowest_bit(notations)], spelling, False).run()
        notations &= notations - 1
        if new.clean and not any(new.own == old.own and new.bonus == old.bonus for old in found):
            found.append(new)
    return found


def _choose(spelling: Spelling, allowed: i64, wanted: i64, hand: object) -> Translation:
    candidates = _candidates(spelling, allowed, wanted)
    if not candidates:
        raise _nearest_error(spelling, allowed, wanted)
    return _only(candidates, hand)


def _candidates(spelling: Spelling, allowed: i64, wanted: i64) -> list[Translation]:
    """A translation for each different meaning that the text has."""
    found: dict[object, Translation] = {}
    for translation in _clean(spelling, allowed):
        try:
            found.setdefault((_checked(translation, wanted), translation.bonus), translation)
        except HandError:
            continue
    return list(found.values())


def _only(candidates: list[Translation], hand: object) -> Translation:
    if len(candidates) == 1:
        return candidates[0]
    alike = _written_like(hand, candidates)
    if len(alike) == 1:
        return alike[0]
    choices = [
        _("{tiles} with notation={name!r}").format(tiles=_meaning(each), name=each.grammar.notation.name)
        for each in candidates
    ]
    message = _(
        "{text!r:.120} has more than one reading: {choices}. Name one; the command's option is --notation"
    )
    orders = [each.grammar.notation for each in candidates] == list(notations_for("mpsz"))
    sort = DragonOrderError if orders else HandError
    raise sort(message.format(text=candidates[0].spelling.text, choices=_(", or ").join(choices)))


def _written_like(hand: object, candidates: list[Translation]) -> list[Translation]:
    """Those whose notation reads the hand's text too. Our own, which several accept, is no evidence."""
    if not isinstance(hand, (str, list, tuple)):
        return []
    spelling = Spelling(hand if isinstance(hand, str) else " ".join(hand), True)
    if _clean(spelling, _OURS):
        return []
    return [each for each in candidates if _clean(spelling, bit(GRAMMARS.index(each.grammar)))]


def _meaning(translation: Translation) -> str:
    tiles = Tiles()
    kinds = kinds_written(translation.own)
    shown = write_tiles(kinds) if read_own(tiles, translation.own) else str(PlainHand(*tiles.parts()))
    if translation.bonus == 0:
        return shown
    bonus = _("{number} of the bonus tiles").format(number=int(translation.bonus).bit_count())
    return _("{tiles} and {bonus}").format(tiles=shown, bonus=bonus) if shown else bonus


def _nearest_error(spelling: Spelling, allowed: i64, wanted: i64) -> HandError:
    """The error of the notation that leaves the fewest characters unread."""
    attempts = [
        Translation(each, spelling, True).run() for at, each in enumerate(GRAMMARS) if allowed >> at & 1
    ]
    best = min(attempts, key=_unread)
    if best.faults:
        # An unknown character is often why the digits before it have no suit.
        unknown = [fault for fault in best.faults if fault.flaw == Flaw.UNKNOWN]
        return (unknown[0] if unknown else best.faults[0]).error(spelling.text, best.grammar.notation)
    try:
        _checked(best, wanted)
    except HandError as error:
        return error
    raise AssertionError("text that passes every check has a meaning")


def _unread(attempt: Translation) -> tuple[int, int]:
    """A token that has the notation's form, and only a wrong value, counts as one character."""
    characters = sum(
        [fault.end - fault.start if fault.flaw == Flaw.NO_SUIT else 1 for fault in attempt.faults]
    )
    # Of two that read it all, the one with fewer tiles has taken F1 for a flower, as was meant.
    return characters, 0 if characters else len(attempt.own)


def _checked(translation: Translation, wanted: i64) -> object:
    """Refuses a translation that is not what is wanted, or gives a value that is equal for equal meanings."""
    text, tiles = translation.spelling.text, Tiles()
    fault = read_own(tiles, translation.own)
    if not is_well_formed(fault):
        raise _set_error(translation, fault)
    if wanted == _TILE and (translation.bonus or translation.own.decode() not in KIND_OF):
        raise not_one_tile(text)
    if wanted == _HAND and tiles.size > HAND_SIZE:
        message = _("{text!r:.120} has {size} tiles, counting a kong as three; a full hand has 14")
        raise HandError(message.format(text=text, size=tiles.size) + kong_hint(tiles, HAND_SIZE))
    kinds = kinds_written(translation.own)
    if wanted != _HAND:
        return tuple(sorted(kinds))
    return tiles.m, tiles.p, tiles.s, tiles.z, tiles.declared, tiles.winning * i64(tiles.size == HAND_SIZE)


def _set_error(translation: Translation, fault: i64) -> HandError:
    """In a translation only the sets can still be wrong."""
    text, notation = translation.spelling.text, translation.grammar.notation
    offset, sort = fault >> reader.FAULT_BITS, fault & bit(reader.FAULT_BITS) - 1
    if sort == reader.TOO_LONG:
        message = _("{text!r:.120} has more tiles than the {number} that exist")
        return HandError(message.format(text=text, number=COPIES * KINDS))
    start = dict(Translation(translation.grammar, translation.spelling, True).run().brackets)[offset]
    if sort == reader.BAD_BRACKET:
        flaw = Flaw.NEVER_CLOSED if translation.own.decode()[offset] == "[" else Flaw.NEVER_OPENED
    else:
        flaw = Flaw.BAD_SOURCE if sort == reader.BAD_SOURCE else Flaw.NO_SET
    end = start + len(re.split(r"[\])]", text[start:].translate(PLAIN))[0]) + 1
    return Fault(flaw, start, end).error(text, notation)
