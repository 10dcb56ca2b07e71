"""One reading of the unknown hand: its groups, the winning tile's place, and what the words ask of those."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise, product

from ortools.sat.python.cp_model import IntVar, LinearExpr

from fansolve_models.constraints.instances import PAIR_POSITION, SETS
from fansolve_models.constraints.whole_hand.hand import DECLARABLE, UnknownHand, Values
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, total
from fansolve_models.constraints.whole_hand.split import Layouts, UnknownSplit
from fansolve_models.groups import (
    CLAIMED,
    FIGURE_KINDS,
    KNITTED,
    KNITTED_PAIR,
    PAIR,
    PUNG,
    SINGLE,
    Group,
    placement_of,
)
from fansolve_models.situation import SELF_DRAWN
from fansolve_models.tiles import COPIES, FIRST_DRAGON, FIRST_WIND, KINDS
from fansolve_models.vocabulary.shapes import Shape

Test = Callable[[Group, int, int], bool]  # of a group, given the seat and the prevailing wind
Place = tuple[int, int]  # the figure that the winning tile completes, and its kind

_SETS = (
    *(Group(figure) for figure in range(PAIR)),
    *(Group(figure, CLAIMED) for figure in range(PUNG, PAIR)),
    *DECLARABLE,
)
_WINDS = tuple(product(range(4), repeat=2))


class UnknownReading:
    """The sets stand in four positions, in ascending order, and any empty positions come last.

    `sole` and `fits` are facts about the hand, so all its readings share them. The methods that
    words call add to `logic`, and are for use while the reading is being built.
    """

    def __init__(
        self,
        logic: Logic,
        hand: UnknownHand,
        forms: Sequence[Shape],
        layouts: Layouts,
        sole: Literal,
        fits: Mapping[Shape, Literal],
    ) -> None:
        self.logic, self.hand, self.sole, self.fits = logic, hand, sole, fits
        self.split = UnknownSplit(logic, hand, [each for form in forms for each in layouts(form)], logic.true)
        chosen = (x for _, x in self.split.layouts)
        self.shapes = {form: logic.any_of([next(chosen) for _ in layouts(form)]) for form in forms}
        logic.model.add_exactly_one(self.shapes.values())  # implied, but slow to discover layout by layout
        self.forms = _grouped(logic, ((form.key, x) for form, x in self.shapes.items()))
        for form, literal in self.shapes.items():
            logic.implies([literal], fits.get(form, logic.true))
        self._add_sets()
        self._add_other_groups()
        self._add_winning_tile()
        self._add_suits()
        self._tested: dict[Test, list[list[Literal]]] = {}

    def _add_sets(self) -> None:
        logic = self.logic
        self.sets = [{group: logic.new() for group in _SETS} for _ in range(SETS)]
        self.figures = [logic.one_of(range(PAIR + 1)) for _ in range(SETS)]  # the last is no set
        for sets, figures in zip(self.sets, self.figures, strict=True):
            states = defaultdict(list)
            for group, literal in sets.items():
                states[group.figure].append(literal)
            for figure, literals in states.items():
                logic.model.add_exactly_one([*literals, ~figures[figure]])
        for figure in range(PAIR):
            logic.model.add(total(at[figure] for at in self.figures) == self.split.figures.get(figure, 0))
        for group, number in self.hand.declared.items():
            logic.model.add(total(at[group] for at in self.sets) == number)
        self.present = {group: logic.any_of(at[group] for at in self.sets) for group in _SETS}
        order = [logic.model.new_int_var(0, PAIR, "") for _ in range(SETS)]
        for variable, figures in zip(order, self.figures, strict=True):
            logic.model.add_map_domain(variable, list(figures.values()))
        for first, second in pairwise(order):
            logic.model.add(first <= second)
        # Implied, but slow to discover figure by figure.
        sizes = [(each.number_of("set"), x) for each, x in self.split.layouts]
        for position, figures in enumerate(self.figures):
            logic.model.add_exactly_one([figures[PAIR], *(x for size, x in sizes if size > position)])

    def _add_other_groups(self) -> None:
        """`others` has a literal for the first, second and each further group of a figure that is no set."""
        self.others = [
            (Group(figure), self.logic.at_least(number, nth + 1))
            for figure, number in self.split.figures.items()
            if figure >= PAIR
            for nth in range(self.split.most[figure])
        ]
        pairs = total(n for figure, n in self.split.figures.items() if PAIR <= figure < SINGLE)
        self._one_pair = self.logic.among(pairs, [1])
        self.regular = self.logic.all_of([~self.figures[-1][PAIR], self._one_pair])  # four sets and a pair
        self.undeclared: dict[int, IntVar] = {
            figure: self.logic.named(
                number - total(n for group, n in self.hand.declared.items() if group.figure == figure), COPIES
            )
            if figure < PAIR
            else number
            for figure, number in self.split.figures.items()
        }

    def _add_winning_tile(self) -> None:
        logic, hand = self.logic, self.hand
        self.places: dict[Place, IntVar] = logic.one_of(
            dict.fromkeys((figure, kind) for figure in self.undeclared for kind in FIGURE_KINDS[figure])
        )
        of_kind = defaultdict(list)
        for (figure, kind), literal in self.places.items():
            logic.implies([literal], logic.at_least(self.undeclared[figure], 1))
            of_kind[kind].append(literal)
        for kind in range(KINDS):
            logic.model.add_exactly_one([*of_kind[kind], ~hand.winning[kind]])
            claimed = logic.all_of(
                [self.places.get((PUNG + kind, kind), logic.false), ~hand.facts[SELF_DRAWN]]
            )
            logic.model.add_exactly_one([*(at[Group(PUNG + kind, CLAIMED)] for at in self.sets), ~claimed])
        self.placement = _grouped(logic, ((placement_of(*place), x) for place, x in self.places.items()))
        self.in_knitted = logic.any_of(
            logic.all_of([present, hand.winning[kind]])
            for group, present in self.others
            if KNITTED <= group.figure < KNITTED_PAIR
            for kind in group.kinds
        )

    def _add_suits(self) -> None:
        logic = self.logic
        *suits, self.winds, self.dragons = (
            logic.any_of(logic.at_least(copies, 1) for copies in self.hand.owned[first:end])
            for first, end in pairwise((0, 9, 18, FIRST_WIND, FIRST_DRAGON, KINDS))
        )
        number = logic.named(total(suits), len(suits))
        self.suits = {count: logic.among(number, [count]) for count in range(len(suits) + 1)}

    def has(self, test: Test) -> Literal:
        """Whether any group passes a test."""
        return self.logic.any_of(self._where(test, *each) for each in (*self.present.items(), *self.others))

    def count(self, test: Test) -> LinearExpr:
        """How many groups pass a test."""
        *sets, others = self._passing(test)
        return total([*map(self.logic.any_of, sets), *others])

    def passes(self, test: Test, position: int) -> Literal:
        """Whether the set at a position passes a test, or the pair, where there is just one."""
        if position < PAIR_POSITION:
            return self.logic.any_of(self._passing(test)[position])
        pairs = [self._where(test, group, x) for group, x in self.others if group.sort == "pair"]
        return self.logic.all_of([self._one_pair, self.logic.any_of(pairs)])

    def _passing(self, test: Test) -> list[list[Literal]]:
        if test not in self._tested:
            passed = {group: self._where(test, group, self.logic.true) for group in _SETS}
            self._tested[test] = [
                *([self.logic.all_of([passed[group], x]) for group, x in at.items()] for at in self.sets),
                [self._where(test, group, x) for group, x in self.others],
            ]
        return self._tested[test]

    def _where(self, test: Test, group: Group, present: Literal) -> Literal:
        """Only for a group of winds can the seat or the round make a difference."""
        logic, situation = self.logic, self.hand.situation
        cases = _WINDS if FIRST_WIND <= group.kinds[0] < FIRST_DRAGON else _WINDS[:1]
        passed = [winds for winds in cases if test(group, *winds)]
        if len(passed) in (0, len(cases)):
            return present if passed else logic.false
        rounds = (logic.all_of([situation.seat[seat], situation.prevailing[wind]]) for seat, wind in passed)
        return logic.all_of([present, logic.any_of(rounds)])

    def related(self, positions: int, combinations: Iterable[tuple[int, ...]]) -> Literal:
        """Whether the sets at a mask of positions are one of some ascending combinations of figures."""
        result = self.logic.new()
        slots = [figures for at, figures in enumerate(self.figures) if positions >> at & 1]
        following: dict[tuple[int, ...], dict[int, None]] = defaultdict(dict)
        for figures in combinations:
            if len(figures) == len(slots):
                self.logic.implies(
                    [slot[figure] for slot, figure in zip(slots, figures, strict=True)], result
                )
                for at, figure in enumerate(figures):
                    following[figures[:at]][figure] = None
        for start, nexts in following.items():
            begun = [slot[figure] for slot, figure in zip(slots, start, strict=False)]
            self.logic.implies([result, *begun], *(slots[len(start)][figure] for figure in nexts))
        return result

    def four_copies(self, kinds: Iterable[int]) -> LinearExpr:
        """Of how many of these kinds the hand uses all four copies, other than as a kong."""
        return total(self.logic.at_least(self.hand.counted[kind], COPIES) for kind in sorted(kinds))

    def facts(self, asked: int) -> dict[int, Literal]:
        """A literal for each combination of some facts about the win."""
        combinations: dict[int, Literal] = {0: self.logic.true}
        for fact, literal in self.hand.facts.items():
            if fact & asked:
                combinations = {
                    facts | bit: self.logic.all_of([so_far, x])
                    for facts, so_far in combinations.items()
                    for bit, x in ((0, ~literal), (fact, literal))
                }
        return combinations

    def read(self, value: Values) -> tuple[Shape, list[int], Place]:
        """The form, the figures that are not declared, and the winning tile's place."""
        return (
            next(shape for shape, x in self.shapes.items() if value(x)),
            [figure for figure, number in self.undeclared.items() for _ in range(value(number))],
            next(place for place, x in self.places.items() if value(x)),
        )


def _grouped(logic: Logic, literals: Iterable[tuple[str, Literal]]) -> dict[str, Literal]:
    groups = defaultdict(list)
    for value, literal in literals:
        groups[value].append(literal)
    return {value: logic.any_of(group) for value, group in groups.items()}
