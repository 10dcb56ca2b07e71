"""Reads our own notation. It works on bytes, so that a table's text column needs no Python strings."""

from typing import Final

from librt.strings import read_i8, read_i64_le
from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, IntMap, bit, lowest_bit
from fansolve.kernel.counts import CHOWS_IN_SUIT, DIGIT_BITS, LOWEST_CHOW, RANKS, lowest_rank
from fansolve.kernel.tiles import Tiles
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG, PAIR, PUNG, STATE_BITS, Group
from fansolve_models.tiles import FIRST_WIND, HAND_SIZE

# Our limit. The longest hand in any notation takes about a hundred characters.
MOST_TEXT: Final = 1000

# A fault is one of these in the low bits, with the offset of the byte at fault above them.
TOO_LONG: Final = 1
UNKNOWN_CHARACTER: Final = 2
DIGITS_WITHOUT_SUIT: Final = 3
SUIT_WITHOUT_DIGITS: Final = 4
BAD_BRACKET: Final = 5
BAD_MELD: Final = 6
BAD_SOURCE: Final = 7
TOO_MANY_TILES: Final = 8
FIFTH_COPY: Final = 9
FAULT_BITS: Final = 4

# Each byte's meaning: a rank below _SUIT, then the three suits, the seven honours and the rest.
_SUIT: Final = 9
_HONOUR: Final = 12
_SPACE: Final = 19
_OPEN: Final = 20
_CLOSE: Final = 21
_COMMA: Final = 22
_OTHER: Final = 23
_ALPHABET: Final = "123456789mpsESWNCFP [],"
_MEANING: Final = vec[i64](
    [_SPACE if chr(byte) in "\t\r\n" else _ALPHABET.find(chr(byte)) % (_OTHER + 1) for byte in range(256)]
)
_ONE: Final = 49  # the bytes of these digits
_NINE: Final = 57
_HONOUR_BLOCK: Final = 3
# The digits that may say who gave a set's tile, as counts. Those from 5 to 7 are for an added kong.
_SOURCES: Final = 0x111
_KONG_SOURCES: Final = 0x1110111
# For seven bytes at once.
_EACH_BYTE: Final = 0x01010101010101
_TOP_BITS: Final = 0x80808080808080
_SEVEN_BYTES: Final = 0xFFFFFFFFFFFFFF
_CLOSING_BYTES: Final = 0x5D5D5D5D5D5D5D


def _usual_sets() -> IntMap:
    """Each declared set's code, by the bytes that we write after its opening bracket."""
    codes = IntMap(500)
    for figure in range(PAIR):
        for state in [MELDED] if figure < PUNG else [MELDED, CONCEALED_KONG, MELDED_KONG]:
            group = Group(figure, state)
            codes.put(int.from_bytes(str(group)[1:].encode(), "little"), group.code)
    return codes


_USUAL_SETS: Final = _usual_sets()


def read(tiles: Tiles, text: bytes, start: i64, end: i64) -> i64:
    """Fills `tiles` from `text[start:end]`, the last loose tile winning. Gives 0 or a fault."""
    tiles.clear()
    if end - start > MOST_TEXT:
        return TOO_LONG
    pending: i64 = 0  # the ranks that wait for their suit
    rank: i64 = 0
    size: i64 = 0
    meanings = _MEANING
    at = start
    while at < end:
        byte = i64(read_i8(text, at)) & 255
        at += 1
        if _ONE <= byte <= _NINE:
            rank = byte - _ONE
            pending += bit(DIGIT_BITS * rank)
            size += 1
            continue
        meaning = meanings[byte]
        if meaning < _HONOUR:
            if pending == 0:
                return _fault(SUIT_WITHOUT_DIGITS, at - 1 - start)
            tiles.m += pending * i64(meaning == _SUIT)
            tiles.p += pending * i64(meaning == _SUIT + 1)
            tiles.s += pending * i64(meaning == _SUIT + 2)
            tiles.winning = RANKS * (meaning - _SUIT) + rank
            pending = 0
        elif meaning == _SPACE:
            pass
        elif meaning >= _CLOSE:
            return _fault(BAD_BRACKET if meaning == _CLOSE else UNKNOWN_CHARACTER, at - 1 - start)
        elif pending:
            return _fault(DIGITS_WITHOUT_SUIT, at - 1 - start)
        elif meaning == _OPEN:
            at = _recall_set(tiles, text, start, at - 1, end) + 1
            if at <= 0:
                return 1 - at  # the fault
        else:
            tiles.z += bit(DIGIT_BITS * (meaning - _HONOUR))
            tiles.winning = FIRST_WIND + meaning - _HONOUR
            size += 1
    if pending:
        return _fault(DIGITS_WITHOUT_SUIT, end - start)
    tiles.size += size
    if tiles.size > HAND_SIZE:
        return TOO_MANY_TILES
    return i64(FIFTH_COPY) if tiles.has_fifth_copy() else ZERO


def _recall_set(tiles: Tiles, text: bytes, start: i64, opening: i64, end: i64) -> i64:
    """`_read_set`, in one step for the usual spellings."""
    if opening + 8 < end:
        word = read_i64_le(text, opening + 1)
        # Closing brackets become zeros, and the first of those is the lowest byte that has to borrow.
        others = word & _SEVEN_BYTES ^ _CLOSING_BYTES
        closing = (others - _EACH_BYTE) & ~others & _TOP_BITS
        written = closing ^ (closing - 1)  # a mask of the bytes up to and with that one
        code = _USUAL_SETS.get(word & written) if closing else ZERO
        if code:
            tiles.declare(code)
            return opening + ((written & _EACH_BYTE) * _EACH_BYTE >> 48 & 7)  # the product sums the bytes
    return _read_set(tiles, text, start, opening, end)


def _read_set(tiles: Tiles, text: bytes, start: i64, opening: i64, end: i64) -> i64:
    """Reads from an opening bracket. Gives the offset of the closing one, or a fault negated."""
    counts: i64 = 0
    pending: i64 = 0
    size: i64 = 0
    blocks: i64 = 0
    comma = False
    at = opening + 1
    while at < end:
        meaning = _MEANING[i64(read_i8(text, at)) & 255]
        if meaning < _SUIT:
            pending += bit(DIGIT_BITS * meaning)
            size += 1
        elif meaning < _SPACE and comma:
            return -_fault(BAD_SOURCE, opening - start)
        elif meaning < _HONOUR:
            if pending == 0:
                return -_fault(SUIT_WITHOUT_DIGITS, at - start)
            counts += pending
            pending = 0
            blocks |= bit(meaning - _SUIT)
        elif meaning == _CLOSE:
            if pending and not counts:
                return -_fault(DIGITS_WITHOUT_SUIT, at - start)
            fault = i64(BAD_MELD) if size > 5 else _declare(tiles, counts, blocks, pending, comma)
            return -_fault(fault, opening - start) if fault else at
        elif meaning == _OTHER:
            return -_fault(UNKNOWN_CHARACTER, at - start)
        elif meaning == _OPEN:
            break
        elif meaning != _SPACE:
            if pending:
                return -_fault(DIGITS_WITHOUT_SUIT, at - start)
            if meaning == _COMMA:
                comma = True
            else:
                counts += bit(DIGIT_BITS * (meaning - _HONOUR))
                blocks |= bit(_HONOUR_BLOCK)
                size += 1
        at += 1
    return -_fault(BAD_BRACKET, opening - start)


def _declare(tiles: Tiles, counts: i64, blocks: i64, source: i64, comma: bool) -> i64:
    """`source` is the digit that says who gave the tile, as counts."""
    if counts == 0 or blocks & (blocks - 1):
        return BAD_MELD
    block = lowest_bit(blocks)
    rank = lowest_rank(counts)
    pattern = counts >> DIGIT_BITS * rank
    sources = i64(_KONG_SOURCES) if pattern == 4 else i64(_SOURCES)
    if source & (source - 1) or source & ~sources or (comma and not source):
        return BAD_SOURCE
    if pattern == LOWEST_CHOW and block != _HONOUR_BLOCK:
        tiles.declare((CHOWS_IN_SUIT * block + rank) << STATE_BITS | MELDED)
    elif pattern == 3 or pattern == 4:
        state: i64 = MELDED if pattern == 3 else MELDED_KONG if source else CONCEALED_KONG
        tiles.declare((PUNG + RANKS * block + rank) << STATE_BITS | state)
    else:
        return BAD_MELD
    return 0


def _fault(sort: i64, offset: i64) -> i64:
    return offset << FAULT_BITS | sort
