"""Text as *symbols*, and each notation's spellings as tables over them.

An ASCII character is its own symbol. The other characters that some notation uses are numbered after those.
"""

from collections.abc import Iterable, Mapping
from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.bits import IntMap, zeros
from fansolve.notation.notations import NOTATIONS, SET_WORDS, Notation

# Full-width forms, unusual spaces, variation selectors and other invisible marks. Each stands for one
# character, so that positions in messages are those of the user's text.
PLAIN: Final = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **{ord(odd): ord(usual) for odd, usual in zip("【】〔〕、", "[][],", strict=True)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x2010), 0x202F, 0x2060, 0x3000, 0xFE0E, 0xFE0F, 0xFEFF], ord(" ")),
}
_ASCII: Final = 128
_BAR: Final = 124

# A grammar's first rows, each with a cell for every symbol.
IS_RANK: Final = 0
SUIT_LAST: Final = 1  # for a suit's sign, the row that gives each rank's kind plus one
SUIT_FIRST: Final = 2
WORDS: Final = 3  # the kind plus one of the word that ends here, below the row for the next symbol, if any
NEXT_SHIFT: Final = 8


def _characters(notation: Notation) -> set[str]:
    suits = [*notation.suit_last.items(), *notation.suit_first.items()]
    text = "".join([*notation.words, *[sign + "".join(ranks) for sign, ranks in suits]])
    text += "[],0123456789 \t\n\r\f\v" + ("()" + "".join(SET_WORDS) if notation.set_words else "")
    return set(text.lower() + text.upper())


def _symbols_past_ascii(characters: Iterable[str]) -> IntMap:
    symbols = IntMap(400)
    for number, character in enumerate(sorted([each for each in characters if not each.isascii()])):
        symbols.put(ord(character), _ASCII + number)
    for odd, usual in PLAIN.items():
        symbols.put(odd, usual)
    return symbols


_ALPHABETS: Final = [_characters(notation) for notation in NOTATIONS.values()]
_SYMBOLS: Final = _symbols_past_ascii({character for alphabet in _ALPHABETS for character in alphabet})
WIDTH: Final[i64] = _ASCII + _SYMBOLS.size - len(PLAIN)


def _symbol(code: i64) -> i64:
    """0 for a character that no notation has."""
    return code if code < _ASCII else _SYMBOLS.get(code)


def _users() -> vec[i64]:
    users = zeros(WIDTH)
    for number, alphabet in enumerate(_ALPHABETS):
        for character in alphabet:
            users[_symbol(ord(character))] |= 1 << number
    return users


_USERS: Final = _users()  # by symbol, a bit for each notation that has it


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Spelling:
    """`symbols[:end]` is the text, as far as its first bar if it `may_have_suffix`. A 0 follows."""

    def __init__(self, text: str, may_have_suffix: bool) -> None:
        size: i64 = len(text)
        symbols, users = zeros(size + 1), _USERS
        notations: i64 = -1
        at: i64 = 0
        while at < size:
            symbol = _symbol(ord(text[at]))
            if symbol == _BAR and may_have_suffix:
                break
            symbols[at] = symbol
            notations &= users[symbol]
            at += 1
        self.text: Final = text
        self.symbols: Final = symbols
        self.end: i64 = at
        self.notations: i64 = notations  # a bit for each that has all its symbols


@final
class Grammar:
    """One notation's tables, for either letter case. A row starts at a multiple of `WIDTH`."""

    def __init__(self, notation: Notation) -> None:
        self.notation: Final = notation
        self.runs: Final[bool] = notation.runs
        self.set_words: Final[bool] = notation.set_words
        self.cells: vec[i64] = zeros((WORDS + 1) * WIDTH)
        self._add_suits(SUIT_LAST * WIDTH, notation.suit_last)
        self._add_suits(SUIT_FIRST * WIDTH, notation.suit_first)
        for word, kind in notation.words.items():
            row = WORDS * WIDTH
            for character in word[:-1]:
                if self.cells[row + _symbol(ord(character))] >> NEXT_SHIFT == 0:
                    self._mark(row, character, self._new_row() << NEXT_SHIFT)
                row = self.cells[row + _symbol(ord(character))] >> NEXT_SHIFT
            self._mark(row, word[-1], kind + 1)

    def _add_suits(self, signs: i64, suits: Mapping[str, Mapping[str, int]]) -> None:
        for sign, ranks in suits.items():
            row = self._new_row()
            self._mark(signs, sign, row)
            for rank in [*ranks, *"0123456789"]:
                self._mark(IS_RANK, rank, 1)
                self._mark(row, rank, ranks.get(rank, -1) + 1)

    def _new_row(self) -> i64:
        self.cells = extend(self.cells, zeros(WIDTH))
        return len(self.cells) - WIDTH

    def _mark(self, row: i64, character: str, bits: i64) -> None:
        for case in (character.lower(), character.upper()):
            self.cells[row + _symbol(ord(case))] |= bits


GRAMMARS: Final = [Grammar(notation) for notation in NOTATIONS.values()]
