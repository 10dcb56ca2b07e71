"""Turns text in any notation into our own, which the kernel's reader then reads."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from fansolve.notation.faults import Fault, Flaw
from fansolve.notation.notations import FIRST_FLOWER, Notation, Suits
from fansolve_models.tiles import NAMES

# Each replaces one character by one, so that positions in messages are those of the user's text.
_PLAIN: Final = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("【】〔〕、", "[][],"),
    **dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000), ord(" ")),
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"), ord(" ")),
}
# For each of Game::Mahjong's words: its tiles, how many of them differ, and how we close the set.
SET_WORDS: Final = {"chow": (3, 3, "]"), "pung": (3, 1, "]"), "kong": (4, 1, ",1]"), "ckong": (4, 1, "]")}


def plain(text: str) -> str:
    """Without full-width forms, unusual spaces, variation selectors and other invisible marks."""
    return text.translate(_PLAIN)


class Translation:
    """One attempt to read plain text as one notation."""

    def __init__(self, notation: Notation, text: str) -> None:
        self.notation = notation
        self.text = text
        self.own = ""  # the same in our notation, without the bonus tiles
        self.bonus: list[int] = []
        self.brackets: dict[int, int] = {}  # by offset in `own`, the offset in `text`
        self._grammar = _grammar(notation)
        self._set: list[int] | None = None  # the tiles of the set that is open
        self._set_word: re.Match[str] | None = None
        self._small_honours: list[re.Match[str]] = []

    def faults(self) -> Iterator[Fault]:
        """Translates, pausing at each fault, so that a caller who wants none can stop at the first."""
        for token in self._grammar.tokens.finditer(self.text):
            fault = _STEPS[token.lastgroup or ""](self, token)
            if fault:
                yield fault
        # A lone small s or p is as likely to be a suit whose digit was lost as South or the white dragon.
        small = self._small_honours
        if len(small) == 1 and small[0][0] in self._grammar.suit_last and len(self.text.strip()) > 1:
            yield Fault(Flaw.NO_RANK, *small[0].span())

    def _suit_last(self, token: re.Match[str]) -> Fault | None:
        ranks, sign = token[0][:-1], token[0][-1]
        # From someone who writes suits in small letters, 789SSS and 789 S have lost theirs.
        like_honour = ranks[-1].isspace() or self.text.startswith(sign, token.end())
        if sign in "SP" and like_honour and self._has_small_suits():
            return Fault(Flaw.NO_SUIT, token.start(), token.start() + len(ranks.rstrip()))
        return self._run(token, "".join(ranks.split()), self._grammar.suit_last[sign.lower()])

    def _suit_first(self, token: re.Match[str]) -> Fault | None:
        return self._run(token, token[0][1:], self._grammar.suit_first[token[0][0].lower()])

    def _run(self, token: re.Match[str], ranks: str, kinds: dict[str, int]) -> Fault | None:
        if not kinds.keys() >= set(ranks):
            return Fault(Flaw.NO_SUCH_RANK, *token.span())
        return self._add(token, [kinds[rank] for rank in ranks])

    def _word(self, token: re.Match[str]) -> Fault | None:
        if token[0].islower():
            self._small_honours.append(token)
        return self._add(token, [self._grammar.words[token[0].lower()]])

    def _add(self, token: re.Match[str], kinds: list[int]) -> Fault | None:
        for kind in kinds:
            if kind < FIRST_FLOWER:
                self.own += NAMES[kind]
            elif self._set is not None or kind in self.bonus:
                return Fault(Flaw.BONUS_TWICE if self._set is None else Flaw.BONUS_IN_SET, *token.span())
            else:
                self.bonus.append(kind)
        if self._set is not None:
            self._set += kinds
        return None

    def _source(self, token: re.Match[str]) -> Fault | None:
        if not self._set or self._set_word:
            return self._stray(token)
        if "0" in token[0]:  # which the kernel's reader does not know for a digit
            return Fault(Flaw.BAD_SOURCE, max(self.brackets.values()), self.text.index("]", token.end()) + 1)
        self.own += "".join(token[0].split())
        return None

    def _bracket(self, token: re.Match[str]) -> Fault | None:
        word, self._set_word = self._set_word, None
        self._mark(token, token[0])
        return word and Fault(Flaw.NEVER_CLOSED, *word.span())

    def _open_word(self, token: re.Match[str]) -> Fault | None:
        self._set_word = token
        self._mark(token, "[")
        return None if token[0][:-1].lower() in SET_WORDS else Fault(Flaw.NO_SUCH_WORD, *token.span())

    def _close_word(self, token: re.Match[str]) -> Fault | None:
        word, kinds, self._set_word = self._set_word, self._set or [], None
        if word is None:
            return Fault(Flaw.NEVER_OPENED, *token.span())
        size, different, closing = SET_WORDS.get(word[0][:-1].lower(), (len(kinds), len(set(kinds)), "]"))
        self._mark(token, closing)
        if (len(kinds), len(set(kinds))) != (size, different):
            return Fault(Flaw.NOT_AS_NAMED, word.start(), token.end())
        return None

    def _mark(self, token: re.Match[str], bracket: str) -> None:
        self.own += bracket
        self.brackets[len(self.own) - 1] = token.start()
        self._set = [] if bracket == "[" else None

    def _stray(self, token: re.Match[str]) -> Fault | None:
        first = token[0][0].lower()
        if first in self._grammar.ranks:
            return Fault(Flaw.NO_SUIT, *token.span())
        is_suit = first in self._grammar.suit_last or first in self._grammar.suit_first
        return Fault(Flaw.NO_RANK if is_suit else Flaw.UNKNOWN, *token.span())

    def _has_small_suits(self) -> bool:
        return re.search(r"[0-9][mps]", self.text) is not None


_STEPS: Final = {
    "source": Translation._source,
    "bracket": Translation._bracket,
    "open_word": Translation._open_word,
    "close_word": Translation._close_word,
    "suit_last": Translation._suit_last,
    "suit_first": Translation._suit_first,
    "word": Translation._word,
    "stray": Translation._stray,
}


class _Grammar:
    """A notation's tables in small letters, and the pattern of its tokens."""

    def __init__(self, notation: Notation) -> None:
        self.suit_last = _lowered(notation.suit_last)
        self.suit_first = _lowered(notation.suit_first)
        self.words = {word.lower(): kind for word, kind in notation.words.items()}
        suits = (*self.suit_last.values(), *self.suit_first.values())
        self.ranks = {rank for ranks in suits for rank in ranks}.union("0123456789" if suits else "")
        rank = _any_of(self.ranks)
        ranks = rf"{rank}(?:\s*+{rank})*+" if notation.runs else f"{rank}++"
        first = _any_of(self.suit_first)
        # The first that fits is taken. What none fits is white space, or a comma between tiles.
        patterns = {
            "source": r"(?:,\s*+[0-9]*+|[0-9]++)(?=\s*\])",
            "bracket": r"[\[\]]",
            "open_word": r"[a-z]++\(" if notation.set_words else "",
            "close_word": r"\)" if notation.set_words else "",
            "suit_last": ranks + r"\s*+" * notation.runs + _any_of(self.suit_last),
            # Beside runs like F123m, F1 is a tile only where it stands alone.
            "suit_first": rf"(?<![^\s,]){first}{rank}(?![^\s,])" if notation.runs else f"{first}{rank}++",
            "word": _any_of(self.words),
            "stray": rf"{ranks}|[^\s,]",
        }
        named = (f"(?P<{name}>{pattern})" for name, pattern in patterns.items() if pattern)
        # ASCII keeps the Kelvin sign and the long s from passing for letters.
        self.tokens = re.compile("|".join(named), re.IGNORECASE | re.ASCII)


_grammar = cache(_Grammar)


def _lowered(suits: Suits) -> dict[str, dict[str, int]]:
    return {sign.lower(): dict(ranks) for sign, ranks in suits.items()}


def _any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest that fits. With no spellings it fits nothing."""
    return f"(?:{'|'.join(sorted(spellings, key=len, reverse=True)) or '(?!)'})"
