"""Unknown tiles laid out in a shape, and whether they fit one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from ortools.sat.python.cp_model import IntVar

from fansolve_models.constraints.instances import SETS
from fansolve_models.constraints.whole_hand.hand import UnknownHand
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, Number, total
from fansolve_models.groups import (
    CONCEALED_KONG,
    FIGURE_KINDS,
    MELDED,
    MELDED_KONG,
    PAIR,
    PUNG,
    SINGLE,
    Group,
)
from fansolve_models.tiles import COPIES, KINDS
from fansolve_models.vocabulary.shapes import (
    FIGURE_BITS,
    MAY_KONG,
    MAY_MELD,
    MUST_MELD,
    WINNING,
    Layout,
    Shape,
)

Layouts = Callable[[Shape], Sequence[Layout]]
_RIGHTS = {MELDED: MAY_MELD, CONCEALED_KONG: MAY_KONG, MELDED_KONG: MAY_MELD | MAY_KONG}


class UnknownSplit:
    """One layout of one of some shapes, with its free groups filled in. It binds only where `active`.

    `figures` counts the groups of each figure. The tiles are the hand's, unless `tiles` and `winning`
    put others beside its declared sets.
    """

    def __init__(
        self,
        logic: Logic,
        hand: UnknownHand,
        layouts: Sequence[Layout],
        active: Literal,
        tiles: Sequence[Number] = (),
        winning: Sequence[Literal] = (),
    ) -> None:
        self.layouts = [(layout, logic.new()) for layout in layouts]
        logic.model.add_exactly_one([~active, *(chosen for _, chosen in self.layouts)])
        self._free = self._add_free_groups(logic)
        self.figures, self.most = self._count_figures(logic)
        used: list[list[Number]] = [[] for _ in range(KINDS)]
        for figure, number in self.figures.items():
            for kind in FIGURE_KINDS[figure]:
                used[kind].append(number)
        for copies, uses in zip(tiles or hand.counted, used, strict=True):
            logic.model.add(total(uses) == copies).only_enforce_if(active)
        self._add_declared_sets(logic, hand, active)
        for layout, chosen in self.layouts:
            for need in _needs(logic, hand, layout, winning or hand.winning):
                logic.implies([chosen], need)

    def _add_free_groups(self, logic: Logic) -> dict[int, IntVar]:
        free = {}
        for figures, wanted in (
            (range(PAIR), [layout.free_sets * x for layout, x in self.layouts if layout.free_sets]),
            (range(PAIR, SINGLE), [layout.free_pairs * x for layout, x in self.layouts if layout.free_pairs]),
        ):
            if wanted:
                numbers = {figure: logic.model.new_int_var(0, _most_of(figure), "") for figure in figures}
                logic.model.add(total(numbers.values()) == total(wanted))
                free.update(numbers)
        return free

    def _count_figures(self, logic: Logic) -> tuple[dict[int, IntVar], dict[int, int]]:
        terms: dict[int, list[Number]] = defaultdict(list, {f: [n] for f, n in self._free.items()})
        most = {figure: _most_of(figure) for figure in self._free}
        for layout, chosen in self.layouts:
            for figure, number in Counter(piece & FIGURE_BITS for piece in layout.pieces).items():
                terms[figure].append(number * chosen)
                most[figure] = max(most.get(figure, 0), number)
        return {figure: logic.named(total(terms[figure]), most[figure]) for figure in sorted(terms)}, most

    def _add_declared_sets(self, logic: Logic, hand: UnknownHand, active: Literal) -> None:
        """Each is a fixed piece that has the right to be declared so, or else a free set."""
        allowed: dict[Group, list[Number]] = defaultdict(list)
        for layout, chosen in self.layouts:
            may, must = _declarable(layout)
            for group, number in may.items():
                allowed[group].append(number * chosen)
            for group, number in must.items():
                logic.model.add(hand.declared[group] >= number).only_enforce_if(chosen)
        hidden = logic.any_of(x for layout, x in self.layouts if layout.free_sets and not layout.free_melded)
        for group, declared in hand.declared.items():
            fixed = total(allowed[group])
            logic.model.add(declared <= fixed + self._free.get(group.figure, 0)).only_enforce_if(active)
            if group.melded and hidden is not logic.false:
                logic.model.add(declared <= fixed).only_enforce_if(hidden)


def fits(logic: Logic, hand: UnknownHand, layouts: Sequence[Layout]) -> Literal:
    """True only if the hand fits one of the layouts.

    It is also false only if the hand does not, unless the layout has free sets. There a reading in
    that layout makes it true, and a wrong answer for any other reading is left to `score` to refute.
    """
    ways = [logic.all_of(_fitting(logic, hand, layout)) for layout in layouts if not layout.free_sets]
    if with_sets := [layout for layout in layouts if layout.free_sets]:
        ways.append(logic.new())
        UnknownSplit(logic, hand, with_sets, ways[-1])
    return logic.any_of(ways)


def _fitting(logic: Logic, hand: UnknownHand, layout: Layout) -> Iterator[Literal]:
    fixed = Counter(kind for piece in layout.pieces for kind in FIGURE_KINDS[piece & FIGURE_BITS])
    for kind in range(KINDS) if layout.free_pairs else fixed:
        most = COPIES if layout.free_pairs else fixed[kind]
        yield logic.among(hand.counted[kind], range(fixed[kind], most + 1, 2))
    may, must = _declarable(layout)
    yield ~logic.any_of(x for group, x in hand.declares.items() if group not in may)
    for group, most in may.items():
        yield logic.among(hand.declared[group], range(must[group], most + 1))
    yield from _needs(logic, hand, layout, hand.winning)


def _needs(logic: Logic, hand: UnknownHand, layout: Layout, winning: Sequence[Literal]) -> Iterator[Literal]:
    if layout.seat >= 0:
        yield hand.situation.seat[layout.seat]
    if layout.prevailing >= 0:
        yield hand.situation.prevailing[layout.prevailing]
    if kinds := [k for piece in layout.pieces if piece & WINNING for k in FIGURE_KINDS[piece & FIGURE_BITS]]:
        yield logic.any_of(winning[kind] for kind in kinds)


def _declarable(layout: Layout) -> tuple[Counter[Group], Counter[Group]]:
    """The declared sets that a layout's fixed pieces may be, and those that they must be."""
    may: Counter[Group] = Counter()
    must: Counter[Group] = Counter()
    for piece in layout.pieces:
        if (figure := piece & FIGURE_BITS) < PAIR:
            may.update(Group(figure, state) for state, rights in _RIGHTS.items() if piece & rights == rights)
            must[Group(figure, MELDED)] += bool(piece & MUST_MELD)
    return may, +must


def _most_of(figure: int) -> int:
    return SETS if figure < PUNG else 1 if figure < PAIR else 2
