"""Decomposition as python-constraint models: the splits of one suit, and the layouts of a shape."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod
from operator import eq
from typing import NamedTuple

from fansolve_models.errors import RulesError
from fansolve_models.groups import FIGURE_KINDS, FIGURE_OF, KNITTED, KNITTED_PAIR, PAIR, PUNG, SINGLE
from fansolve_models.language import _
from fansolve_models.tiles import COPIES, FIRST_WIND, HAND_SIZE
from fansolve_models.vocabulary.shapes import (
    FIGURE_BITS,
    LISTED,
    MAY_KONG,
    MAY_MELD,
    MUST_MELD,
    PICKED,
    WINNING,
    Layout,
    Part,
    Pick,
    Shape,
)
from fansolve_models.vocabulary.tile_classes import RANK_VARIABLES, SUIT_VARIABLES, Binding

# Our limits: on one shape, and on the picks of one layout, whose other parts are then expanded.
MOST_LAYOUTS = 100_000
MOST_PICKS = 8
# A layout with nothing open is found by one look-up. So an alternative is expanded whole where that makes
# no more than these: for one value of its variables, and for all. Honours and knitted tiles just does.
_FEW_WAYS = 120
_FEW_LAYOUTS = 720

Pieces = tuple[int, ...]


class _Draft(NamedTuple):
    """An alternative under one binding: the parts to expand, and a layout that lacks only their pieces."""

    binding: Binding
    fixed: list[Part]
    layout: Layout


def suit_splits(honours: bool, counts: Sequence[int] | None = None) -> list[tuple[int, ...]]:
    """Every way to split one suit's tile counts as at most four sets and a pair.

    Without `counts`, every such split of any counts. A split is its figures in ascending order,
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
        expanded = (
            layout._replace(pieces=pieces)
            for binding, fixed, layout in _drafts(parts, shape.options)
            if all(_ways(part, binding, shape.options) for part in fixed)
            for pieces in _fillings(fixed, [_choices(part, binding, shape.options) for part in fixed])
        )
        own = [each for each in expanded if filled(each.pieces, each.open_parts)]
        if not own:
            raise _never(
                shape, number, _("too few tiles suit its parts, given four of a kind and ranks up to 9")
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
            raise _never(
                shape, number, _("its parts come to {size}, counting a kong as three").format(size=size)
            )
        terms = sum(len(part.tiles.text.split()) for part in _free_and_fixed(parts)[1])
        for binding, fixed, _layout in _drafts(parts, shape.options):
            # A binding that nothing fits has still cost a look at each term.
            work += max(prod(_ways(part, binding, shape.options) for part in fixed), terms)
            if work > MOST_LAYOUTS:
                raise RulesError(
                    _("it expands to more than {most:,} layouts; name its tiles more narrowly").format(
                        most=MOST_LAYOUTS
                    )
                )
    return work


def filled(pieces: Pieces, picks: Sequence[Pick]) -> Pieces | None:
    """The pieces, and after them a piece for each group of the picks, unless that takes a fifth copy.

    Each pick's figures are preferred in the order given.
    """
    if not picks:
        return pieces
    pick, *others = sorted(picks, key=lambda pick: len(pick.figures))
    for at, figure in enumerate(pick.figures):
        if _within_four_copies(pieces, (figure,)):
            rest = pick._replace(groups=pick.groups - 1, figures=pick.figures[at + pick.different :])
            whole = filled((*pieces, figure | pick.rights), [rest, *others] if rest.groups else others)
            if whole:
                return whole
    return None


def _never(shape: Shape, number: int, reason: str) -> RulesError:
    subject = _("alternative {number}").format(number=number + 1) if len(shape.alternatives) > 1 else _("it")
    return RulesError(_("{subject} can never make 14 tiles: {reason}").format(subject=subject, reason=reason))


def _drafts(parts: list[Part], options: tuple[str, ...]) -> Iterator[_Draft]:
    free, fixed = _free_and_fixed(parts)
    bindings = _bindings(fixed)
    expands = _are_few(prod(_ways(part, binding, options) for part in fixed) for binding in bindings)
    sets, pairs = (sum(part.count for part in free if part.sort == sort) for sort in ("set", "pair"))
    for binding in bindings:
        seat, prevailing = binding.get("seat", -1), binding.get("prevailing", -1)
        picks = {} if expands else _picks(parts, binding, options)
        if all(parts[at] in free for at in picks):
            yield _Draft(binding, fixed, Layout((), sets, pairs, "allow_melded" in options, seat, prevailing))
        else:
            closed = [part for at, part in enumerate(parts) if at not in picks]
            layout = Layout((), seat=seat, prevailing=prevailing, picks=_merged(picks.values()))
            yield _Draft(binding, closed, layout)


def _are_few(ways_by_binding: Iterable[int]) -> bool:
    total = 0
    for ways in ways_by_binding:
        total += ways
        if ways > _FEW_WAYS or total > _FEW_LAYOUTS:
            return False
    return True


def _free_and_fixed(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    """Sets and pairs that may be anything are free, as far as they can be split suit by suit."""
    free = [part for part in parts if part == Part(part.sort, part.tiles, part.count, needs=part.needs)]
    free = [part for part in free if part.sort in ("set", "pair") and part.tiles.text == "any"]
    pairs = [part for part in free if part.sort == "pair"]
    if len(pairs) < len(free) and sum(part.count for part in pairs) > 1:
        free = pairs
    return free, [part for part in parts if part not in free]


def _picks(parts: list[Part], binding: Binding, options: tuple[str, ...]) -> dict[int, Pick]:
    """By their places, the parts that have a choice and can stay open."""
    picks = {}
    for at, part in enumerate(parts):
        if part.sort in PICKED and not part.winning and _ways(part, binding, options) > 1:
            figures = _figures(part.sort, part.kinds(binding) or ())
            # Two pungs differ in any case.
            different = part.different and not part.sort.startswith("pung")
            picks[at] = Pick(part.count, figures, _rights(part, options), different)
    kinds = {at: {kind for f in pick.figures for kind in FIGURE_KINDS[f]} for at, pick in picks.items()}
    several_differ = sum(part.different for part in parts) > 1
    for at, pick in list(picks.items()):
        # To be different is a limit on the copies of each kind, where no other part has a say in it.
        is_limit = (
            parts[at].sort in ("single", "pair")
            and sum(map(kinds[at].isdisjoint, kinds.values())) == len(kinds) - 1
        )
        if (parts[at].different and several_differ) or (pick.different and not is_limit):
            del picks[at]
    widest = sorted(picks, key=lambda at: -_ways(parts[at], binding, options))
    return {at: picks[at] for at in widest[:MOST_PICKS]}


def _merged(picks: Iterable[Pick]) -> tuple[Pick, ...]:
    groups: Counter[Pick] = Counter()
    for pick in picks:
        groups[pick._replace(groups=0)] += pick.groups
    return tuple(sorted(pick._replace(groups=number) for pick, number in groups.items()))


def _bindings(parts: list[Part]) -> list[Binding]:
    names = sorted({name for part in parts for name in part.tiles.variables})
    if not names:
        return [{}]  # a problem with no variables has no solutions, not one empty solution
    from constraint import AllDifferentConstraint, Problem

    problem = Problem()
    for name in names:
        problem.addVariable(name, range(3 if name in SUIT_VARIABLES else 9 if name in RANK_VARIABLES else 4))
    if suits := [name for name in names if name in SUIT_VARIABLES]:
        problem.addConstraint(AllDifferentConstraint(), suits)
    return list(problem.getSolutions())


def _ways(part: Part, binding: Binding, options: tuple[str, ...]) -> int:
    """The number of `_choices`."""
    count = len(_groups(part, part.kinds(binding), options))
    return comb(count + (0 if part.different else part.count - 1), part.count)


def _choices(part: Part, binding: Binding, options: tuple[str, ...]) -> list[Pieces]:
    """Each way to fill one part."""
    groups = _groups(part, part.kinds(binding), options)
    picks = (combinations if part.different else combinations_with_replacement)(groups, part.count)
    return [tuple(chain(*pick)) for pick in picks]


@lru_cache(maxsize=4096)
def _groups(part: Part, kinds: tuple[int, ...] | None, options: tuple[str, ...]) -> tuple[Pieces, ...]:
    """What a part picks from. One that lists its tiles picks one way of grouping them all."""
    if kinds is None:
        return ()
    rights = _rights(part, options)
    winning = WINNING if part.winning else 0
    if part.sort in LISTED:
        ways = _listed(part, sorted(kinds), rights & MAY_MELD)
        return tuple(tuple(piece | winning for piece in way) for way in ways)
    return tuple(
        (figure | winning | (rights & ~MAY_KONG if figure < PUNG else rights),)
        for figure in _figures(part.sort, kinds)
    )


@lru_cache(maxsize=4096)
def _figures(sort: str, kinds: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(figure for figure in PICKED[sort] if set(kinds).issuperset(FIGURE_KINDS[figure]))


def _rights(part: Part, options: tuple[str, ...]) -> int:
    """How the sets of a part may be declared."""
    has_sets = part.sort == "run" or (part.sort in PICKED and PICKED[part.sort][0] < PAIR)
    melds = has_sets and "allow_melded" in options and not part.concealed
    kongs = part.sort in ("set", "pung or kong") or (part.sort == "pung" and "allow_kongs" in options)
    return MAY_MELD * melds | MAY_KONG * kongs


def _listed(part: Part, kinds: list[int], meld: int) -> Iterator[Pieces]:
    if part.sort == "tiles":
        yield tuple(SINGLE + kind for kind in kinds)
        return
    if part.sort == "knitted":
        figure = FIGURE_OF.get(tuple(kinds), 0)
        if not KNITTED <= figure < KNITTED_PAIR:
            raise RulesError(
                _("'knitted {tiles}' must be 147, 258 or 369 of one suit").format(tiles=part.tiles)
            )
        yield (figure,)
        return
    chows = [FIGURE_OF.get(tuple(kinds[at : at + 3]), PUNG) for at in range(len(kinds) - 2)]
    if not chows or max(chows) >= PUNG:
        raise RulesError(
            _("'run {tiles}' must be three or more ranks in a row in one suit").format(tiles=part.tiles)
        )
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
    # The solver strikes a value from a domain in linear time, so it is given none to strike.
    choices = [list(filter(_within_four_copies, choice)) for choice in choices]
    if len(parts) < 2 or not all(choices):
        yield from map(_in_order, product(*choices))
        return
    from constraint import BacktrackingSolver, Problem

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
