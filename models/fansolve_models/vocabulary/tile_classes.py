"""Classes of tiles, written as text: `23468s F`, `terminals honours`, `147a`, `seat`."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

from fansolve_models.errors import RulesError, nearest
from fansolve_models.language import _
from fansolve_models.tiles import FIRST_DRAGON, FIRST_WIND, KIND_OF, KINDS, SUIT_LETTERS

SUIT_VARIABLES = "abc"
RANK_VARIABLES = "nij"
_SUIT_DRAGONS = "CPF"  # the dragon that goes with characters, dots and bamboo
_CLASSES = {
    "any": range(KINDS),
    "suited": range(FIRST_WIND),
    "terminals": [kind for kind in range(FIRST_WIND) if kind % 9 in (0, 8)],
    "simples": [kind for kind in range(FIRST_WIND) if kind % 9 not in (0, 8)],
    "honours": range(FIRST_WIND, KINDS),
    "honors": range(FIRST_WIND, KINDS),
    "winds": range(FIRST_WIND, FIRST_DRAGON),
    "dragons": range(FIRST_DRAGON, KINDS),
}
_WIND_VARIABLES = ("seat", "prevailing")
_RANKS = re.compile(r"([1-9]*)([mpsabc])(?:\+([nij]))?|([1-9]+)")
_DRAGON = re.compile(r"([abc])-dragon")

# Values for the variables: a suit (0-2) for a, b and c, a wind (0-3), or a number (n, i, j) added to ranks.
Binding = dict[str, int]


@dataclass(frozen=True)
class TileClass:
    """Terms separated by spaces.

    A term is a class word, honour letters, or ranks and a suit. Ranks alone mean every suit, and a
    suit alone every rank. `a`, `b` and `c` stand for different suits, and `a-dragon` for the dragon
    of suit `a`. `+n` adds one number to the ranks wherever it is written; `+i` and `+j` add others.
    """

    text: str

    @property
    def variables(self) -> tuple[str, ...]:
        found = []
        for term in self.text.split():
            if term in _WIND_VARIABLES:
                found.append(term)
            elif match := _DRAGON.fullmatch(term):
                found.append(match[1])
            elif (match := _RANKS.fullmatch(term)) and match[2]:
                found += [match[2]] * (match[2] in SUIT_VARIABLES) + [match[3]] * bool(match[3])
        return tuple(dict.fromkeys(found))

    def kinds(self, binding: Binding) -> tuple[int, ...] | None:
        """The tiles as listed, repeats kept. None where `+n` pushes a rank past 9."""
        kinds: list[int] = []
        for term in self.text.split():
            if term in _CLASSES:
                kinds += _CLASSES[term]
            elif term in _WIND_VARIABLES:
                kinds.append(FIRST_WIND + binding[term])
            elif all(letter in KIND_OF for letter in term):
                kinds += [KIND_OF[letter] for letter in term]
            elif match := _DRAGON.fullmatch(term):
                kinds.append(KIND_OF[_SUIT_DRAGONS[binding[match[1]]]])
            elif match := _RANKS.fullmatch(term):
                shift = binding[match[3]] if match[3] else 0
                ranks = [int(digit) - 1 + shift for digit in match[1] or match[4] or "123456789"]
                if max(ranks) > 8:
                    return None
                kinds += [9 * suit + rank for suit in _suits(match[2], binding) for rank in ranks]
            else:
                hint = nearest(term, [*_CLASSES, *_WIND_VARIABLES, "123m", "123a", "ESWN"])
                raise RulesError(_("{term!r} names no tiles; {hint}").format(term=term, hint=hint))
        return tuple(kinds)

    def sample(self) -> tuple[int, ...]:
        """The tiles under one binding, which is enough to count them and to check the terms."""
        return self.kinds({**dict.fromkeys(self.variables, 0), "b": 1, "c": 2}) or ()

    def __str__(self) -> str:
        return self.text


def _suits(letter: str | None, binding: Binding) -> list[int]:
    if letter is None:
        return [0, 1, 2]
    return [binding[letter] if letter in SUIT_VARIABLES else SUIT_LETTERS.index(letter)]


@cache
def kinds_of(text: str, seat: int = 0, prevailing: int = 0) -> frozenset[int]:
    """The members of a class that has no variable but the two winds."""
    tiles = TileClass(text)
    if set(tiles.variables) - set(_WIND_VARIABLES):
        raise RulesError(
            _("{text!r} has a suit or rank variable, which only a shape or a link can bind").format(text=text)
        )
    return frozenset(tiles.kinds({"seat": seat, "prevailing": prevailing}) or ())


def rank_and_suit_bindings(variables: tuple[str, ...]) -> list[Binding]:
    """Every way to fill in the suit and rank variables among these."""
    suits = [name for name in variables if name in SUIT_VARIABLES]
    ranks = [name for name in variables if name in RANK_VARIABLES]
    return [
        dict(zip((*suits, *ranks), (*chosen, *shifts), strict=True))
        for chosen in permutations(range(3), len(suits))
        for shifts in product(range(9), repeat=len(ranks))
    ]
