"""An *outline* is some winning hands, as one *slot* for each group: the groups that may stand there.

Every frame is one, and `plans` narrows those to the hands that may score a fan. An outline may hold hands
that do not win at all, since the scorer has the last word. It must only leave none out.

Outside the walk a slot is a plain `int`, with a bit for each group's code.
"""

from functools import cache
from operator import attrgetter
from typing import Final, NamedTuple, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel.bits import ALL_KINDS, bit, zeros
from fansolve.kernel.figures import FIGURE_MASK
from fansolve.kernel.frames import Frame
from fansolve.questions.nearest.layers import SET_BIT
from fansolve_models.groups import (
    CONCEALED_KONG,
    FIGURE_KINDS,
    IN_HAND,
    MELDED,
    MELDED_KONG,
    PAIR,
    PLACEMENTS,
    PUNG,
    SINGLE,
    STATE_BITS,
    STATE_MASK,
)
from fansolve_models.tiles import KINDS
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_KONG, MAY_MELD, MUST_MELD

# The sorts of slot, in the order in which they are filled. Pairs and sets are tried by masks, and all
# else from a list, as is a slot with only one figure.
LISTED: Final = 0
PAIRS: Final = 1
SETS: Final = 2


_ORDER: Final = attrgetter("order")


class Sketch(NamedTuple):
    """An outline while it is being narrowed, with what it asks of the winning tile."""

    slots: tuple[int, ...]
    winning: int = ALL_KINDS
    placements: int = 2 ** len(PLACEMENTS) - 1
    # For a Last Tile: its copies in the player's melds. `winning` is then one kind.
    face_up: int = -1


@cache
def slot_of(piece: int) -> int:
    """A figure in each state that its rights allow."""
    figure = piece & FIGURE_BITS
    states = [] if piece & MUST_MELD else [IN_HAND]
    if piece & MAY_MELD:
        states.append(MELDED)
    if piece & MAY_KONG and PUNG <= figure < PAIR:
        states += [CONCEALED_KONG, MELDED_KONG] if piece & MAY_MELD else [CONCEALED_KONG]
    return sum([1 << (figure << STATE_BITS | state) for state in states])


_ANY_PAIR: Final = sum([slot_of(figure) for figure in range(PAIR, SINGLE)])
_ANY_UNMELDED_SET: Final = sum([slot_of(figure | MAY_KONG) for figure in range(PAIR)])
_ANY_SET: Final = sum([slot_of(figure | MAY_KONG | MAY_MELD) for figure in range(PAIR)])


def slots_of(frame: Frame) -> tuple[int, ...]:
    slots = [slot_of(piece) for piece in frame.pieces]
    for pick in frame.picks:
        slots += [sum([slot_of(figure | pick.rights) for figure in pick.figures])] * pick.count
    slots += [_ANY_SET if frame.free_melded else _ANY_UNMELDED_SET] * frame.free_sets
    return tuple(slots + [_ANY_PAIR] * frame.free_pairs)


@final
class Slot:
    def __init__(self, codes: int) -> None:
        self.codes: Final = codes
        self.figures: vec[i64] = vec[i64]()
        self.sets: Final = zeros(MELDED_KONG + 1)  # by state, a mask of sets
        while codes:
            code: i64 = (codes & -codes).bit_length() - 1
            codes &= codes - 1
            figure = code >> STATE_BITS
            if figure < PAIR:
                self.sets[code & STATE_MASK] |= SET_BIT[figure]
            if len(self.figures) == 0 or self.figures[len(self.figures) - 1] != figure:
                self.figures = append(self.figures, figure)
        self.kinds: i64 = 0
        self.holding: Final = zeros(KINDS)  # by kind, a mask of places in `figures`
        for at in range(i64(len(self.figures))):
            self.kinds |= FIGURE_MASK[self.figures[at]]
            for kind in FIGURE_KINDS[self.figures[at]]:
                self.holding[kind] |= bit(at)
        first = self.figures[0]
        self.size: i64 = len(FIGURE_KINDS[first])  # the tiles in one group
        self.sort: i64 = (
            LISTED if len(self.figures) == 1 or first >= SINGLE else PAIRS if first >= PAIR else SETS
        )
        self.order: Final[object] = self.sort, len(self.figures), codes


@final
class HandOutline:
    """Equal slots stand together in a *run*. Of each sort the narrowest come first."""

    def __init__(self, frame: Frame, sketch: Sketch, ways: i64, known: dict[int, Slot]) -> None:
        for codes in sketch.slots:
            if codes not in known:
                known[codes] = Slot(codes)
        slots = sorted([known[codes] for codes in sketch.slots], key=_ORDER)
        self.slots: Final = slots
        self.frame: Final = frame
        self.ways: i64 = ways
        self.winning: i64 = sketch.winning
        self.placements: i64 = sketch.placements
        self.face_up: i64 = sketch.face_up
        self.listed: i64 = len([slot for slot in slots if slot.sort == LISTED])
        self.open_pairs: i64 = len([slot for slot in slots if slot.sort == PAIRS])
        self.different: i64 = 0  # the kinds that no two groups of a run may share
        for pick in frame.picks:
            self.different |= pick.kinds * i64(pick.different)
        self.alike: Final = zeros(len(slots) + 1)  # by slot: how many of its run are left, itself included
        self.reach: Final = zeros(len(slots) + 1)  # by slot: the kinds that it and those after it may hold
        for at in range(len(slots) - 1, -1, -1):
            in_run = at + 1 < len(slots) and slots[at + 1] is slots[at]
            self.alike[at] = self.alike[at + 1] * i64(in_run) + 1
            self.reach[at] = self.reach[at + 1] | slots[at].kinds
