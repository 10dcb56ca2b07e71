"""Decomposition as python-constraint models: the splits of one suit, and the layouts of a shape."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod
from operator import eq

from fansolve_models.errors import RulesError
from fansolve_models.groups import CHOW, FIGURE_KINDS, FIGURE_OF, KNITTED, PAIR, PUNG, SINGLE
from fansolve_models.tiles import COPIES, FIRST_WIND, HAND_SIZE
from fansolve_models.vocabulary.shapes import (
    FIGURE_BITS,
    MAY_KONG,
    MAY_MELD,
    MUST_MELD,
    PICK_SIZES,
    WINNING,
    Layout,
    Part,
    Shape,
)
from fansolve_models.vocabulary.tile_classes import SUIT_VARIABLES, Binding

# Our limit on one shape. The largest built-in one has 720 layouts.
MOST_LAYOUTS = 100_000

Pieces = tuple[int, ...]
_FIGURES = {
    "single": range(SINGLE, KNITTED),
    "pair": range(PAIR, SINGLE),
    "pung": range(PUNG, PAIR),
    "pung or kong": range(PUNG, PAIR),
    "chow": range(CHOW, PUNG),
    "set": range(CHOW, PAIR),
}


def suit_splits(honours: bool, counts: Sequence[int] | None = None) -> list[tuple[int, ...]]:
    """Every way to read one suit's tile counts as at most four sets and a pair.

    Without `counts`, every such reading of any counts. A split is its figures in ascending order,
    in characters or in honours. There is one variable for each figure: how often it is used.
    """
    from constraint import ExactSumConstraint, MaxSumConstraint, Problem

    kinds = range(FIRST_WIND, FIRST_WIND + 7) if honours else range(9)
    figures = [figure for figure in range(SINGLE) if FIGURE_KINDS[figure][0] in kinds]
    problem = Problem()
    for figure in figures:
        problem.addVariable(figure, range(COPIES + 1 if figure < PUNG else 2))
    problem.addConstraint(MaxSumConstraint(4), [figure for figure in figures if figure < PAIR])
    problem.addConstraint(MaxSumConstraint(1), [figure for figure in figures if figure >= PAIR])
    for rank, kind in enumerate(kinds):
        users = [figure for figure in figures if kind in FIGURE_KINDS[figure]]
        copies = [FIGURE_KINDS[figure].count(kind) for figure in users]
        if counts is None:
            problem.addConstraint(MaxSumConstraint(COPIES, copies), users)
        else:
            problem.addConstraint(ExactSumConstraint(counts[rank], copies), users)
    return sorted(tuple(sorted(Counter(used).elements())) for used in problem.getSolutions())


def layouts(shape: Shape) -> tuple[Layout, ...]:
    """Every layout of a shape. Raises `RulesError` if an alternative has none, or there are too many."""
    expansion(shape)
    found: set[Layout] = set()
    for number, parts in enumerate(shape.parts()):
        free, fixed = _free_and_fixed(parts)
        sets, pairs = (sum(part.count for part in free if part.sort == sort) for sort in ("set", "pair"))
        melded = "allow_melded" in shape.options
        own = [
            Layout(pieces, sets, pairs, melded, binding.get("seat", -1), binding.get("prevailing", -1))
            for binding in _bindings(fixed)
            if all(_ways(part, binding, shape.options) for part in fixed)
            for pieces in _fillings(fixed, [_choices(part, binding, shape.options) for part in fixed])
        ]
        if not own:
            raise _never(
                shape, number, "too few tiles suit its parts, given four of a kind and ranks up to 9"
            )
        found.update(own)
    return tuple(sorted(found))


@lru_cache(maxsize=1024)
def expansion(shape: Shape) -> int:
    """How many layouts must be tried, counted without listing them. Refuses a wrong size, and too many."""
    work = 0
    for number, parts in enumerate(shape.parts()):
        size = sum(part.size for part in parts)
        if size != HAND_SIZE:
            raise _never(shape, number, f"its parts come to {size}, counting a kong as three")
        fixed = _free_and_fixed(parts)[1]
        terms = sum(len(part.tiles.text.split()) for part in fixed)
        for binding in _bindings(fixed):
            # A binding that nothing fits has still cost a look at each term.
            work += max(prod(_ways(part, binding, shape.options) for part in fixed), terms)
            if work > MOST_LAYOUTS:
                raise RulesError(
                    f"it expands to more than {MOST_LAYOUTS:,} layouts; name its tiles more narrowly"
                )
    return work


def _never(shape: Shape, number: int, reason: str) -> RulesError:
    subject = f"alternative {number + 1}" if len(shape.alternatives) > 1 else "it"
    return RulesError(f"{subject} can never make {HAND_SIZE} tiles: {reason}")


def _free_and_fixed(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    """Sets and pairs that may be anything stay open, as far as they can be split suit by suit."""
    free = [part for part in parts if part == Part(part.sort, part.tiles, part.count, needs=part.needs)]
    free = [part for part in free if part.sort in ("set", "pair") and part.tiles.text == "any"]
    pairs = [part for part in free if part.sort == "pair"]
    if len(pairs) < len(free) and sum(part.count for part in pairs) > 1:
        free = pairs
    return free, [part for part in parts if part not in free]


def _bindings(parts: list[Part]) -> list[Binding]:
    from constraint import AllDifferentConstraint, Problem

    names = sorted({name for part in parts for name in part.tiles.variables})
    problem = Problem()
    for name in names:
        problem.addVariable(name, range(3 if name in SUIT_VARIABLES else 9 if name == "n" else 4))
    if suits := [name for name in names if name in SUIT_VARIABLES]:
        problem.addConstraint(AllDifferentConstraint(), suits)
    # A problem with no variables has no solutions, not one empty solution.
    return list(problem.getSolutions()) if names else [{}]


def _ways(part: Part, binding: Binding, options: tuple[str, ...]) -> int:
    """The number of `_choices`."""
    count = len(_groups(part, part.tiles.kinds(binding), options))
    return comb(count + (0 if part.different else part.count - 1), part.count)


def _choices(part: Part, binding: Binding, options: tuple[str, ...]) -> list[Pieces]:
    """Each way to fill one part."""
    groups = _groups(part, part.tiles.kinds(binding), options)
    picks = (combinations if part.different else combinations_with_replacement)(groups, part.count)
    return [tuple(chain(*pick)) for pick in picks]


@lru_cache(maxsize=4096)
def _groups(part: Part, kinds: tuple[int, ...] | None, options: tuple[str, ...]) -> tuple[Pieces, ...]:
    """What a part picks from. One that lists its tiles picks one way of grouping them all."""
    if kinds is None:
        return ()
    meld = MAY_MELD if "allow_melded" in options and not part.concealed else 0
    winning = WINNING if part.winning else 0
    if part.sort not in PICK_SIZES:
        return tuple(tuple(piece | winning for piece in way) for way in _listed(part, sorted(kinds), meld))
    kong = MAY_KONG if part.sort != "pung" or "allow_kongs" in options else 0
    allowed = set(kinds)
    return tuple(
        (figure | winning | (meld if figure < PAIR else 0) | (kong if PUNG <= figure < PAIR else 0),)
        for figure in _FIGURES[part.sort]
        if allowed.issuperset(FIGURE_KINDS[figure])
    )


def _listed(part: Part, kinds: list[int], meld: int) -> Iterator[Pieces]:
    if part.sort == "tiles":
        yield tuple(SINGLE + kind for kind in kinds)
        return
    if part.sort == "knitted":
        figure = FIGURE_OF.get(tuple(kinds), 0)
        if figure < KNITTED:
            raise RulesError(f"'knitted {part.tiles}' must be 147, 258 or 369 of one suit")
        yield (figure,)
        return
    chows = [FIGURE_OF.get(tuple(kinds[at : at + 3]), PUNG) for at in range(len(kinds) - 2)]
    if not chows or max(chows) >= PUNG:
        raise RulesError(f"'run {part.tiles}' must be three or more ranks in a row in one suit")
    if len(kinds) % 3 == 0:
        yield tuple(chow | meld for chow in chows[::3])
        return
    # A run that does not fall into thirds is single tiles, less any chows of it that are melded.
    for count in range(len(kinds) // 3 + 1 if meld else 1):
        for melded in combinations(chows, count):
            used = [kind for chow in melded for kind in FIGURE_KINDS[chow]]
            if len(set(used)) == len(used):
                rest = (SINGLE + kind for kind in kinds if kind not in used)
                yield (*(chow | meld | MUST_MELD for chow in melded), *rest)


def _fillings(parts: list[Part], choices: list[list[Pieces]]) -> Iterator[Pieces]:
    """One choice for each part, with no fifth copy and no repeat among parts marked different."""
    from constraint import BacktrackingSolver, Problem

    # The solver strikes a value from a domain in linear time, so it is given none to strike.
    choices = [list(filter(_within_four_copies, choice)) for choice in choices]
    if len(parts) < 2 or not all(choices):
        yield from map(_in_order, product(*choices))
        return
    problem = Problem(BacktrackingSolver(forwardcheck=False))
    for index, choice in enumerate(choices):
        problem.addVariable(index, choice)
    problem.addConstraint(_within_four_copies, list(range(len(parts))))
    if len(different := [index for index, part in enumerate(parts) if part.different]) > 1:
        problem.addConstraint(_all_different, different)
    for solution in problem.getSolutionIter():
        yield _in_order(solution.values())


def _in_order(choices: Iterable[Pieces]) -> Pieces:
    return tuple(sorted(chain(*choices), key=lambda piece: (piece & FIGURE_BITS, -piece)))


def _within_four_copies(*choices: Pieces) -> bool:
    kinds = sorted([kind for piece in chain(*choices) for kind in FIGURE_KINDS[piece & FIGURE_BITS]])
    return not any(map(eq, kinds, kinds[COPIES:]))


def _all_different(*choices: Pieces) -> bool:
    """A single tile, a pair and a pung of one kind are not different."""
    groups = [frozenset(FIGURE_KINDS[piece & FIGURE_BITS]) for piece in chain(*choices)]
    return len(set(groups)) == len(groups)
