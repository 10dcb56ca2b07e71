"""Turns text in any notation into our own, which the kernel's reader then reads."""

from typing import Final, final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from fansolve.kernel.bits import bit
from fansolve.notation.alphabet import NEXT_SHIFT, SUIT_FIRST, SUIT_LAST, WIDTH, WORDS, Grammar, Spelling
from fansolve.notation.faults import Fault, Flaw
from fansolve.notation.notations import SET_WORDS
from fansolve_models.tiles import KINDS, NAMES

_OPEN: Final = 91
_CLOSE: Final = 93
_OPEN_WORD: Final = 40
_CLOSE_WORD: Final = 41
_COMMA: Final = 44
_ZERO: Final = 48
_SMALL: Final = 32  # the bit that makes a letter small
_NONE: Final = -1
# Our name for each kind, its first byte lowest.
_NAME_BYTES: Final = vec[i64]([int.from_bytes(name.encode(), "little") for name in NAMES])
_SET_WORDS: Final = [(word.encode(), size, kinds, end) for word, (size, kinds, end) in SET_WORDS.items()]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Translation:
    """One attempt to read text as one notation. It stops at the first fault, unless it is `thorough`."""

    def __init__(self, grammar: Grammar, spelling: Spelling, thorough: bool) -> None:
        self.grammar: Final = grammar
        self.spelling: Final = spelling
        self.thorough: Final = thorough
        self.clean = True
        self.faults: tuple[Fault, ...] = ()  # these two only if it is thorough
        self.brackets: tuple[tuple[int, int], ...] = ()  # an offset in `own`, and the same in the text
        self.own = b""  # the text in our notation, without the bonus tiles
        self.bonus: i64 = 0  # a bit for each flower, then for each season
        self._written: Final = BytesWriter()
        self._set_start: i64 = _NONE  # of the set that is open
        self._set_word_end: i64 = _NONE
        self._set_size: i64 = 0
        self._set_kinds: i64 = 0
        self._small_honours: i64 = 0
        self._small_honour: i64 = 0  # where the last one stands

    def run(self) -> "Translation":
        symbols, end, cells = self.spelling.symbols, self.spelling.end, self.grammar.cells
        at: i64 = 0
        while at < end and (self.clean or self.thorough):
            symbol = symbols[at]
            at = at + 1 if _is_space(symbol) else self._token(symbols, cells, at, symbol)
        # A lone small s or p is as likely to be a suit whose digit was lost as South or the white dragon.
        lone = self._small_honour
        is_suit = self._small_honours == 1 and cells[SUIT_LAST * WIDTH + symbols[lone]] != 0
        if is_suit and (_past_spaces(symbols, 0) < lone or _past_spaces(symbols, lone + 1) < end):
            self._fault(Flaw.NO_RANK, lone, lone + 1)
        self.own = self._written.getvalue()
        return self

    def _token(self, symbols: vec[i64], cells: vec[i64], start: i64, symbol: i64) -> i64:
        """Reads what begins here, as the first thing that it can be. Like each step, gives where it ends."""
        if symbol == _COMMA or _is_digit(symbol):
            end = _past_spaces(symbols, start + 1) if symbol == _COMMA else start
            while _is_digit(symbols[end]):
                end += 1
            if symbols[_past_spaces(symbols, end)] == _CLOSE:
                return self._source(start, end)
            if symbol == _COMMA:
                return start + 1
        if symbol in (_OPEN, _CLOSE):
            if self._set_word_end != _NONE:
                self._fault(Flaw.NEVER_CLOSED, self._set_start, self._set_word_end)
            return self._bracket(symbol, start)
        if cells[symbol]:
            return self._ranks_first(symbols, cells, start)
        if self.grammar.set_words:
            end = start
            while 97 <= symbols[end] | _SMALL <= 122:
                end += 1
            if end > start and symbols[end] == _OPEN_WORD:
                return self._open_word(start, end + 1)
            if symbol == _CLOSE_WORD:
                return self._close_word(start)
        ranks = cells[SUIT_FIRST * WIDTH + symbol]
        if ranks and cells[symbols[start + 1]]:
            end = start + 2
            while cells[symbols[end]] and not self.grammar.runs:
                end += 1
            # Beside runs like F123m, F1 is a tile only where it stands alone.
            if not self.grammar.runs or (self._is_gap(start - 1) and self._is_gap(end)):
                return self._run(symbols, cells, ranks, start, end)
        return self._word(symbols, cells, start, start)

    def _ranks_first(self, symbols: vec[i64], cells: vec[i64], start: i64) -> i64:
        end = sign = start
        while cells[symbols[sign]]:
            end = sign + 1
            sign = _past_spaces(symbols, end) if self.grammar.runs else end
        symbol = symbols[sign]
        ranks = cells[SUIT_LAST * WIDTH + symbol]
        if ranks == 0:
            return self._word(symbols, cells, start, end)
        # From someone who writes suits in small letters, 789SSS and 789 S have lost theirs.
        if (sign > end or symbols[sign + 1] == symbol) and chr(symbol) in "SP" and self._has_small_suits():
            self._fault(Flaw.NO_SUIT, start, end)
            return sign + 1
        return self._run(symbols, cells, ranks, start, sign + 1)

    def _run(self, symbols: vec[i64], cells: vec[i64], ranks: i64, start: i64, end: i64) -> i64:
        for at in range(start, end):
            symbol = symbols[at]
            if cells[symbol]:
                if cells[ranks + symbol] == 0:
                    return self._fault(Flaw.NO_SUCH_RANK, start, end)
                self._add(cells[ranks + symbol] - 1, start, end)
        return end

    def _word(self, symbols: vec[i64], cells: vec[i64], start: i64, ranks_end: i64) -> i64:
        """The longest that fits. It may begin as ranks do, which then end at `ranks_end`."""
        row, at, end = WORDS * WIDTH, start, start
        kind: i64 = _NONE
        while row:
            cell = cells[row + symbols[at]]
            row = cell >> NEXT_SHIFT
            at += 1
            if cell != row << NEXT_SHIFT:
                kind, end = cell - (row << NEXT_SHIFT) - 1, at
        if kind == _NONE and ranks_end > start:
            return self._fault(Flaw.NO_SUIT, start, ranks_end)
        if kind == _NONE:
            is_suit = cells[SUIT_LAST * WIDTH + symbols[start]] | cells[SUIT_FIRST * WIDTH + symbols[start]]
            return self._fault(Flaw.NO_RANK if is_suit else Flaw.UNKNOWN, start, start + 1)
        if 97 <= symbols[start] <= 122:
            self._small_honours += 1
            self._small_honour = start
        self._add(kind, start, end)
        return end

    def _add(self, kind: i64, start: i64, end: i64) -> None:
        if kind < KINDS:
            name = _NAME_BYTES[kind]
            while name:
                self._written.append(u8(name & 255))
                name >>= 8
            self._set_size += 1
            self._set_kinds |= bit(kind)
        elif self._set_start != _NONE:
            self._fault(Flaw.BONUS_IN_SET, start, end)
        elif self.bonus & bit(kind - KINDS):
            self._fault(Flaw.BONUS_TWICE, start, end)
        else:
            self.bonus |= bit(kind - KINDS)

    def _source(self, start: i64, end: i64) -> i64:
        """The digit that ends a set, and any comma before it."""
        symbols = self.spelling.symbols
        if self._set_start == _NONE or self._set_size == 0 or self._set_word_end != _NONE:
            return self._fault(
                Flaw.NO_SUIT if self.grammar.cells[symbols[start]] else Flaw.UNKNOWN, start, end
            )
        for at in range(start, end):
            if symbols[at] == _ZERO:  # which the kernel's reader does not know for a digit
                self._fault(Flaw.BAD_SOURCE, self._set_start, _past_spaces(symbols, end) + 1)
                break
            if not _is_space(symbols[at]):
                self._written.append(u8(symbols[at]))
        return end

    def _bracket(self, symbol: i64, start: i64) -> i64:
        if self.thorough:
            self.brackets = (*self.brackets, (len(self._written), start))
        self._written.append(u8(symbol))
        self._set_start = start if symbol == _OPEN else i64(_NONE)
        self._set_word_end = _NONE
        self._set_size = self._set_kinds = 0
        return start + 1

    def _open_word(self, start: i64, end: i64) -> i64:
        self._bracket(_OPEN, start)
        self._set_word_end = end
        return end if self._set_word() >= 0 else self._fault(Flaw.NO_SUCH_WORD, start, end)

    def _close_word(self, start: i64) -> i64:
        if self._set_word_end == _NONE:
            return self._fault(Flaw.NEVER_OPENED, start, start + 1)
        word = self._set_word()
        if word >= 0:
            _, size, different, closing = _SET_WORDS[word]
            kinds = self._set_kinds
            for _each in range(different - 1):
                kinds &= kinds - 1
            if self._set_size != size or kinds == 0 or kinds & (kinds - 1):
                self._fault(Flaw.NOT_AS_NAMED, self._set_start, start + 1)
            self._written.write(closing)
        return self._bracket(_CLOSE, start)

    def _set_word(self) -> i64:
        """The place in `_SET_WORDS` of the one that is open, or -1."""
        symbols, start = self.spelling.symbols, self._set_start
        for number in range(i64(len(_SET_WORDS))):
            letters = _SET_WORDS[number][0]
            at: i64 = 0
            while at < len(letters) and symbols[start + at] | _SMALL == letters[at]:
                at += 1
            if at == len(letters) and start + at + 1 == self._set_word_end:
                return number
        return _NONE

    def _is_gap(self, at: i64) -> bool:
        symbol = self.spelling.symbols[at]
        return not 0 <= at < self.spelling.end or symbol == _COMMA or _is_space(symbol)

    def _has_small_suits(self) -> bool:
        symbols = self.spelling.symbols
        return any(
            _is_digit(symbols[at]) and chr(symbols[at + 1]) in "mps" for at in range(self.spelling.end)
        )

    def _fault(self, flaw: Flaw, start: i64, end: i64) -> i64:
        self.clean = False
        if self.thorough:
            self.faults = (*self.faults, Fault(flaw, start, end))
        return end


def _is_space(symbol: i64) -> bool:
    return symbol == 32 or 9 <= symbol <= 13


def _is_digit(symbol: i64) -> bool:
    return _ZERO <= symbol < _ZERO + 10


def _past_spaces(symbols: vec[i64], at: i64) -> i64:
    while _is_space(symbols[at]):
        at += 1
    return at
