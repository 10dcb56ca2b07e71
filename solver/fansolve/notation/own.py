"""The kernel's reader, for callers that hold a string in our own notation."""

import re
from typing import Final

from fansolve.kernel import reader
from fansolve.kernel.tiles import Tiles
from fansolve_models.errors import HandError
from fansolve_models.tiles import COPIES, KIND_OF, NAMES

# The reader reports these only when it has found nothing else wrong.
WELL_FORMED: Final = (0, reader.TOO_MANY_TILES, reader.FIFTH_COPY)


def read_own(tiles: Tiles, text: str) -> int:
    """Fills `tiles`. Gives 0 or the reader's fault."""
    data = text.encode(errors="replace")
    return reader.read(tiles, data, 0, len(data))


def kinds_written(text: str) -> list[int]:
    """The kinds of well-formed text in their order, however many. Refuses a fifth copy."""
    kinds = [
        KIND_OF[rank + suit]
        for ranks, suit, honour in re.findall(r"([1-9][1-9\s]*+)([mps])|([A-Z])", text)
        for rank in honour or ranks
        if not rank.isspace()
    ]
    ordered = sorted(kinds)
    for kind, later in zip(ordered, ordered[COPIES:], strict=False):
        if kind == later:
            raise HandError(f"there are {kinds.count(kind)} copies of {NAMES[kind]}; only four exist")
    return kinds
