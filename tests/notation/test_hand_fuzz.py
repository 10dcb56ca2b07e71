"""Whatever the text, a reader gives tiles or a HandError."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

import fansolve as fs
from fansolve.kernel.reader import MOST_TEXT
from fansolve.kernel.tiles import Tiles
from fansolve.notation.alphabet import GRAMMARS, Spelling
from fansolve.notation.notations import NOTATIONS
from fansolve.notation.own import read_own
from fansolve.notation.parsing import read_kinds, read_tile
from fansolve.notation.translation import Translation
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve

PIECES = [
    *"0123456789mpszMPSZESWNCFRGBDTJHeswnh[](),| \t\n\0\x0b\x85{}%\\'١²ſK İß\ud800\ufe0f一万东中梅🀄🀢🀫１［，",
    *("chow(", "ckong(", "Wh", "|ES1000", "|ab", ",1]", " F1 ", "红"),
]
TEXTS = 2500
READERS = (fs.Hand.parse, read_kinds, read_tile)


def damaged_texts(seed, notations):
    random = Random(seed)
    for hand, _ in Sampler(resolve("mcr")[0], seed):
        name = random.choice(notations)
        text = list(hand.write(name))[: random.choice((2, 9, 99, 99))]
        for _ in range(random.randint(0, 3)):
            at = random.randint(0, len(text))
            text[at : at + random.randint(0, 2)] = random.choices(PIECES, k=random.randint(0, 2))
        yield "".join(text), random.choice((None, None, name, random.choice(notations)))


def test_only_hand_errors_come_out():
    read = 0
    for text, notation in islice(damaged_texts(1, list(NOTATIONS)), TEXTS):
        for reader in READERS:
            with suppress(fs.HandError):
                result = reader(text, notation)
                read += 1
                assert reader is not fs.Hand.parse or str(fs.Hand.parse(str(result))) == str(result)
    assert TEXTS / 4 < read < 2 * TEXTS


def test_the_tolerant_reading_of_our_notation_agrees_with_the_kernel():
    fast, tolerant = Tiles(), Tiles()
    accepted = [
        text
        for text, _ in islice(damaged_texts(2, ["bracket"]), TEXTS)
        if not read_own(fast, text.encode(errors="replace"))
    ]
    assert len(accepted) > TEXTS / 10
    for text in accepted:
        translation = Translation(GRAMMARS[0], Spelling(text, True), True).run()
        assert translation.faults == ()
        assert (read_own(fast, text.encode(errors="replace")), fast.parts()) == (
            read_own(tolerant, translation.own),
            tolerant.parts(),
        )


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("piece", ["1", "1 ", "🀄", "[", "a", ", ", "W1", "一"])
def test_long_text_is_refused(reader, piece):
    with pytest.raises(fs.HandError, match="1,000 characters"):
        reader(piece * 1_000_000)
    with pytest.raises(fs.HandError) as caught:
        reader((piece * MOST_TEXT)[: MOST_TEXT - 1] + "m")
    assert len(str(caught.value)) < 400


def test_the_limit_counts_characters_and_not_bytes():
    assert str(fs.Hand.parse("🀄".ljust(MOST_TEXT, "\u3000"))) == "C"
