"""Unknown tiles laid out in a shape, and whether they fit one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from ortools.sat.python.cp_model import IntVar

from fansolve_models.constraints.whole_hand.hand import DECLARABLE, UnknownHand
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, Number, total
from fansolve_models.groups import (
    CONCEALED_KONG,
    FIGURE_KINDS,
    MELDED,
    MELDED_KONG,
    PAIR,
    Group,
)
from fansolve_models.tiles import COPIES, KINDS
from fansolve_models.vocabulary.shapes import (
    FIGURE_BITS,
    MUST_MELD,
    Layout,
    Pick,
    Shape,
    rights_for,
)

Layouts = Callable[[Shape], Sequence[Layout]]
_DECLARABLE = frozenset(DECLARABLE)


class UnknownSplit:
    """One layout of one of some shapes, with its open groups filled in. It binds only where `active`.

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
        self._picked = self._add_open_groups(logic)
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

    def _add_open_groups(self, logic: Logic) -> dict[Pick, dict[int, IntVar]]:
        """Layouts that pick from the same figures share the numbers of each that are picked."""
        wanted: dict[Pick, list[Number]] = defaultdict(list)
        for layout, chosen in self.layouts:
            for pick in layout.open_parts:
                wanted[pick._replace(groups=0)].append(pick.groups * chosen)
        picked = {}
        for pick, groups in wanted.items():
            picked[pick] = {
                figure: logic.model.new_int_var(0, 1 if pick.different else _most_of(figure), "")
                for figure in pick.figures
            }
            logic.model.add(total(picked[pick].values()) == total(groups))
        return picked

    def _count_figures(self, logic: Logic) -> tuple[dict[int, IntVar], dict[int, int]]:
        terms: dict[int, list[Number]] = defaultdict(list)
        for numbers in self._picked.values():
            for figure, picked in numbers.items():
                terms[figure].append(picked)
        most = {figure: _most_of(figure) for figure in terms}
        for layout, chosen in self.layouts:
            for figure, number in Counter(piece & FIGURE_BITS for piece in layout.pieces).items():
                terms[figure].append(number * chosen)
                most[figure] = max(most.get(figure, 0), number)
        return {figure: logic.named(total(terms[figure]), most[figure]) for figure in sorted(terms)}, most

    def _add_declared_sets(self, logic: Logic, hand: UnknownHand, active: Literal) -> None:
        """Each is a fixed piece or an open group that has the right to be declared so."""
        allowed: dict[Group, list[Number]] = defaultdict(list)
        for layout, chosen in self.layouts:
            may, must = _declarable(layout)
            for group, number in may.items():
                allowed[group].append(number * chosen)
            for group, number in must.items():
                logic.model.add(hand.declared[group] >= number).only_enforce_if(chosen)
        for group in DECLARABLE:
            allowed[group] += (
                numbers[group.figure]
                for pick, numbers in self._picked.items()
                if group.figure in numbers and not rights_for(group) & ~pick.rights
            )
            if allowed[group]:
                logic.model.add(hand.declared[group] <= total(allowed[group])).only_enforce_if(active)
        barred = [~x for group, x in hand.declares.items() if not allowed[group]]
        logic.model.add_bool_and(barred).only_enforce_if(active)


def is_plain(layout: Layout) -> bool:
    """Whether the counts of the tiles alone say if they fit it."""
    return not (layout.free_sets or layout.picks)


def fits(logic: Logic, hand: UnknownHand, layouts: Sequence[Layout]) -> Literal:
    """True only if the hand fits one of the layouts.

    It is also false only if the hand does not, where they are plain. For the others, `reads_as` says
    when it must be true, and a wrong answer for any other reading is left to `score` to refute.
    """
    ways = [logic.all_of(_fitting(logic, hand, layout)) for layout in layouts if is_plain(layout)]
    if others := [layout for layout in layouts if not is_plain(layout)]:
        ways.append(logic.new())
        UnknownSplit(logic, hand, others, ways[-1])
    return logic.any_of(ways)


def reads_as(logic: Logic, hand: UnknownHand, split: UnknownSplit, layout: Layout) -> Iterator[Literal]:
    """Conditions which together prove that a split's groups are those of a layout too."""
    fixed = Counter(piece & FIGURE_BITS for piece in layout.pieces)
    for figure, number in fixed.items():
        yield logic.at_least(split.figures[figure], number) if figure in split.figures else logic.false
    picks = layout.open_parts
    # Hall's theorem: the groups can be shared out if every choice of picks has enough among its figures.
    for size in range(1, len(picks) + 1):
        for some in combinations(picks, size):
            if len({Group(pick.figures[0]).sort in ("chow", "pung") for pick in some}) == 1:
                figures = sorted({figure for pick in some for figure in pick.figures})
                offered = total(split.figures.get(figure, 0) - fixed[figure] for figure in figures)
                yield logic.at_least(offered, sum(pick.groups for pick in some))
    for figure in (f for pick in picks if pick.different for f in pick.figures if f in split.figures):
        yield ~logic.at_least(split.figures[figure], fixed[figure] + 2)
    places = [*layout.pieces, *(figure | pick.rights for pick in picks for figure in pick.figures)]
    for group in DECLARABLE:
        if any(piece & FIGURE_BITS == group.figure and rights_for(group) & ~piece for piece in places):
            yield ~hand.declares[group]
    for group, number in _declarable(layout)[1].items():
        yield logic.at_least(hand.declared[group], number)
    yield from _needs(logic, hand, layout, hand.winning)


def _fitting(logic: Logic, hand: UnknownHand, layout: Layout) -> Iterator[Literal]:
    fixed = Counter(layout.fixed_kinds)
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
    if kinds := layout.winning_kinds:
        yield logic.any_of(winning[kind] for kind in kinds)


def _declarable(layout: Layout) -> tuple[Counter[Group], Counter[Group]]:
    """The declared sets that a layout's fixed pieces may be, and those that they must be."""
    may: Counter[Group] = Counter()
    must: Counter[Group] = Counter()
    for piece in layout.pieces:
        if (figure := piece & FIGURE_BITS) < PAIR:
            lyings = (Group(figure, state) for state in (MELDED, CONCEALED_KONG, MELDED_KONG))
            may.update(group for group in lyings if group in _DECLARABLE and not rights_for(group) & ~piece)
            must[Group(figure, MELDED)] += bool(piece & MUST_MELD)
    return may, +must


def _most_of(figure: int) -> int:
    kinds = FIGURE_KINDS[figure]
    return COPIES // kinds.count(kinds[0])
