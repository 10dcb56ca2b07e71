"""The 17 serpent hands of the Four Winds game. Their values are our own defaults."""

from dataclasses import replace

from fansolve_models.rulesets.common import KNITTED_NINE
from fansolve_models.vocabulary.items import Item

_RUN = "run 123456789a"
_SHORT_RUN = "run 1234567a"
_USUAL = ("allow_melded", "double_if_concealed")


def _serpent(
    key: str,
    name: str,
    description: str,
    *shape: tuple[str, ...],
    example: str,
    aliases: tuple[str, ...] = (),
    options: tuple[str, ...] = _USUAL,
) -> Item:
    return Item(
        key,
        name,
        description,
        aliases=aliases,
        category="Serpents",
        limits=1,
        alone=True,
        shape=shape,
        options=tuple((option, False) for option in options),
        example=example,
    )


def _jewel(jewel: str, suit: str, dragon: str, in_words: str, example: str) -> Item:
    return _serpent(
        f"{jewel.lower()}_snake",
        f"{jewel} Snake",
        f"1 to 9 of {in_words} dragons, and a pair of another honour.",
        (
            f"run 123456789{suit}",
            f"pung or kong of {dragon}",
            "pair of honours, unless pair_own_wind",
            "pair of seat, if pair_own_wind",
        ),
        example=example,
        options=(*_USUAL, "pair_own_wind"),
    )


SERPENTS = (
    _serpent(
        "squirming_snake", "Squirming Snake",
        "In one suit: pungs of 1 and 9, a pair of 2, 5 or 8, and two chows of the six ranks left.",
        ("pung of 1a", "pair of 2a", "run 345678a", "pung of 9a"),
        ("pung of 1a", "run 234a", "pair of 5a", "run 678a", "pung of 9a"),
        ("pung of 1a", "run 234567a", "pair of 8a", "pung of 9a"),
        example="11122345678999s", aliases=("Pan Yuan She",), options=(*_USUAL, "allow_kongs"),
    ),
    _serpent(
        "great_snake", "Great Snake",
        "1 to 9 of one suit, an honour pung or kong and an honour pair: one a wind, the other a dragon.",
        (_RUN, "pung or kong of winds", "pair of dragons"),
        (_RUN, "pung or kong of dragons", "pair of winds"),
        example="123456789p NNN CC", aliases=("Dragon's Tail",),
    ),
    _serpent(
        "run_pung_and_pair", "Run, Pung and a Pair",
        "1 to 9, a pung and a pair, all in one suit.",
        (_RUN, "pung of a", "pair of a"),
        example="123456789m 333m 66m", aliases=("Run, Pung & Pair",),
    ),
    _jewel("Emerald", "s", "F", "bamboo, a pung or kong of green", "123456789s FFF CC"),
    _jewel("Ruby", "m", "C", "characters, a pung or kong of red", "123456789m CCC FF"),
    _jewel("Diamond", "p", "P", "dots, a pung or kong of white", "123456789p PPP CC"),
    _serpent(
        "little_snake", "Little Snake",
        "1 to 9 of one suit, the four winds, and any honour.",
        (_RUN, "ESWN", "single of honours, unless extra_must_be_wind",
         "single of winds, if extra_must_be_wind"),
        example="123456789m ESWN F", aliases=("Petit Serpent",), options=(*_USUAL, "extra_must_be_wind"),
    ),
    _serpent(
        "little_snake_with_dragons", "Little Snake with Dragons",
        "1 to 9 of one suit, the three dragons, and a pair of any wind.",
        (_RUN, "CFP", "pair of winds"),
        example="123456789s CFP NN", aliases=("Dragon's Run",),
    ),
    _serpent(
        "wriggling_snake", "Wriggling Snake",
        "1 to 9 of one suit, the four winds, and a second copy of any of those tiles.",
        (_RUN, "ESWN", "single of a winds, unless extra_must_be_one", "1a, if extra_must_be_one"),
        example="123456789p ESWN 3p", aliases=("News", "Wriggly Snake"),
        options=(*_USUAL, "extra_must_be_one"),
    ),
    _serpent(
        "five_odd_honors", "Five Odd Honors",
        "1 to 9 of one suit and five different honours.",
        (_RUN, "5 different singles of honours"),
        example="123456789m EWN CP",
    ),
    _serpent(
        "great_brothers", "Great Brothers",
        "1 to 9 of one suit, a pair of the player's own wind, and a pung or kong of another honour.",
        (_RUN, "pair of seat", "pung or kong of honours"),
        example="123456789s WWW SS",
    ),
    _serpent(
        "peking_garden", "Peking Garden",
        "1 to 7 of one suit and one of every honour.",
        (_SHORT_RUN, "honours"),
        example="1234567m ESWN CFP", aliases=("Greta's Garden",),
    ),
    _serpent(
        "cheaters_hand", "Cheater's Hand",
        "1 to 7 of one suit, the four winds, and a pung of dragons.",
        (_SHORT_RUN, "ESWN", "pung of dragons"),
        example="1234567p ESWN PPP", aliases=("Greta's Dragon",), options=(*_USUAL, "allow_kongs"),
    ),
    _serpent(
        "seven_lanterns", "Seven Lanterns",
        "1 to 7 of one suit with one of them doubled, and pungs of a dragon and of the player's own wind.",
        (
            _SHORT_RUN, "single of 1234567a", "pung of seat",
            "pung of dragons, unless require_red_dragons", "pung of C, if require_red_dragons",
        ),
        example="1234567s FFF SSS 5s", aliases=("Seven Lanterns of Palace", "Red Lantern"),
        options=(*_USUAL, "require_red_dragons", "allow_kongs"),
    ),
    replace(
        _serpent(
            "knitted_dragon", "Knitted Dragon",
            "147, 258 and 369, each in its own suit, with any set and any pair. Scored like a regular hand.",
            (*KNITTED_NINE, "set", "pair"),
            example="147s 258m 369p 234m NN", aliases=("Knitted Straight",),
        ),
        limits=0, doubles=2, alone=False,
    ),
    _serpent(
        "knitted_dragon_with_winds", "Knitted Dragon with Winds",
        "The nine knitted tiles, the four winds, and any honour.",
        (*KNITTED_NINE, "ESWN", "single of honours"),
        example="147m 258p 369s ESWN P", aliases=("Serpentine of Four Winds",), options=(),
    ),
    _serpent(
        "knitted_dragon_royal", "Knitted Dragon Royal",
        "The nine knitted tiles, the three dragons, and a pair of the player's own wind.",
        (*KNITTED_NINE, "CFP", "pair of seat"),
        example="147m 258p 369s CFP SS", aliases=("Royal Serpentine",), options=(),
    ),
)  # fmt: skip
