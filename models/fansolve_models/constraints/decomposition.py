"""Decomposition as python-constraint models: the splits of one suit, and the layouts of a shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, combinations_with_replacement
from math import comb, prod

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
    """Every layout of a shape. Raises `RulesError` if there is none, or too many."""
    found: set[Layout] = set()
    work = 0
    for parts in shape.parts():
        free, fixed = _free_and_fixed(parts)
        frame = Layout(
            (),
            sum(part.count for part in free if part.sort == "set"),
            sum(part.count for part in free if part.sort == "pair"),
            "allow_melded" in shape.options,
        )
        for binding in _bindings(fixed):
            choices = [_choices(part, binding, shape.options) for part in fixed]
            work += prod(map(len, choices))
            if work > MOST_LAYOUTS:
                raise _too_many()
            if all(choices):
                _check_size(frame, [choice[0] for choice in choices])
                bound = frame._replace(seat=binding.get("seat", -1), prevailing=binding.get("prevailing", -1))
                found.update(bound._replace(pieces=pieces) for pieces in _fillings(fixed, choices))
    if not found:
        raise RulesError(
            "it can never make 14 tiles: nothing fits its parts without a fifth copy or a rank past 9"
        )
    return tuple(sorted(found))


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


def _choices(part: Part, binding: Binding, options: tuple[str, ...]) -> list[Pieces]:
    """Each way to fill one part."""
    kinds = part.tiles.kinds(binding)
    if kinds is None:
        return []
    meld = MAY_MELD if "allow_melded" in options and not part.concealed else 0
    winning = WINNING if part.winning else 0
    if part.sort not in PICK_SIZES:
        return [tuple(piece | winning for piece in pieces) for pieces in _listed(part, sorted(kinds), meld)]
    kong = MAY_KONG if part.sort != "pung" or "allow_kongs" in options else 0
    pieces = [
        figure | winning | (meld if figure < PAIR else 0) | (kong if PUNG <= figure < PAIR else 0)
        for figure in _FIGURES[part.sort]
        if set(FIGURE_KINDS[figure]) <= set(kinds)
    ]
    if comb(len(pieces) + (0 if part.different else max(part.count - 1, 0)), part.count) > MOST_LAYOUTS:
        raise _too_many()
    return list((combinations if part.different else combinations_with_replacement)(pieces, part.count))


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
    from constraint import Problem

    if not parts:
        yield ()
        return
    problem = Problem()
    for index, choice in enumerate(choices):
        problem.addVariable(index, choice)
    problem.addConstraint(_within_four_copies, list(range(len(parts))))
    if different := [index for index, part in enumerate(parts) if part.different]:
        problem.addConstraint(_all_different, different)
    for solution in problem.getSolutionIter():
        yield tuple(sorted(chain(*solution.values()), key=lambda piece: (piece & FIGURE_BITS, -piece)))


def _kinds(choices: Sequence[Pieces]) -> list[int]:
    return [kind for piece in chain(*choices) for kind in FIGURE_KINDS[piece & FIGURE_BITS]]


def _within_four_copies(*choices: Pieces) -> bool:
    return all(copies <= COPIES for copies in Counter(_kinds(choices)).values())


def _all_different(*choices: Pieces) -> bool:
    figures = [piece & FIGURE_BITS for piece in chain(*choices)]
    return len(set(figures)) == len(figures)


def _check_size(frame: Layout, choices: list[Pieces]) -> None:
    size = len(_kinds(choices)) + 3 * frame.free_sets + 2 * frame.free_pairs
    if size != HAND_SIZE:
        raise RulesError(f"it can never make 14 tiles: its parts come to {size}, counting a kong as three")


def _too_many() -> RulesError:
    return RulesError(f"it expands to more than {MOST_LAYOUTS:,} layouts; name its tiles more narrowly")
