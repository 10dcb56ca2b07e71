"""Hands as game-playing programs hold them: numbers, and no text."""

from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.notation.own import no_counts
from fansolve_models.errors import HandError, nearest
from fansolve_models.groups import Group
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS, NAMES

_MOST_NUMBERS: Final = 1000

# By argument: each tile's distance from the kind that names the set, and whether the set is melded.
DECLARED: Final = {
    "chows": ((0, 1, 2), True),
    "pungs": ((0, 0, 0), True),
    "kongs": ((0, 0, 0, 0), True),
    "concealed_kongs": ((0, 0, 0, 0), False),
}


def read_counts(
    counts: object, winning: object, declared: dict[str, object]
) -> tuple[tuple[int, ...], tuple[Group, ...], int | None]:
    """The arguments that make a `Hand`."""
    for sort in declared.keys() - DECLARED.keys():
        raise HandError(f"{sort} is no sort of declared set; {nearest(sort, DECLARED)}")
    loose = counted_kinds("counts", counts)
    groups = tuple(
        declared_set(sort, kind)
        for sort, kinds in declared.items()
        for kind in _whole_numbers(sort, kinds)
        if kind >= 0
    )
    if winning is None and len(loose) + 3 * len(groups) == HAND_SIZE:
        raise HandError("counts do not say which tile came last; give it as winning")
    return loose, groups, None if winning is None else _kind(winning)


def counted_kinds(name: str, counts: object) -> tuple[int, ...]:
    return tuple([kind for kind, count in enumerate(counts_of(name, counts)) for _copy in range(count)])


def counts_of(name: str, counts: object) -> vec[i64]:
    given: list[Any] = (
        counts if isinstance(counts, list) and len(counts) == KINDS else _whole_numbers(name, counts)
    )
    if len(given) != KINDS:
        raise HandError(f"{name} must have a number for each of the {KINDS} kinds, not for {len(given)}")
    copies = no_counts()
    for kind in range(i64(KINDS)):
        value = given[kind]
        count: int = value if isinstance(value, int) else _whole_number(name, value)
        if not 0 <= count <= COPIES:
            raise HandError(f"{name} can have 0 to {COPIES} of {NAMES[kind]}, not {count}")
        copies[kind] = count
    return copies


def declared_set(sort: str, kind: int) -> Group:
    steps, melded = DECLARED[sort]
    if kind + steps[-1] >= KINDS:
        raise HandError(f"{sort} cannot start at kind {kind}; kinds are numbered 0 to {KINDS - 1}")
    return Group.declare(tuple(kind + step for step in steps), melded)


def _kind(tile: object) -> int:
    if isinstance(tile, str) and tile in NAMES:
        return NAMES.index(tile)
    return _whole_numbers("winning", [tile])[0]


def _whole_numbers(name: str, values: object) -> list[int]:
    if not isinstance(values, list) and (not isinstance(values, Iterable) or isinstance(values, str)):
        raise HandError(f"{name} must be a list of whole numbers, not {repr(values)[:40]}")
    is_short = isinstance(values, list) and len(values) <= _MOST_NUMBERS
    given = values if isinstance(values, list) and is_short else list(islice(values, _MOST_NUMBERS + 1))
    if len(given) > _MOST_NUMBERS:
        raise HandError(f"{name} has over {_MOST_NUMBERS} numbers")
    return [value if type(value) is int else _whole_number(name, value) for value in given]


def _whole_number(name: str, value: object) -> int:
    if not isinstance(value, Real) or not float(value).is_integer():
        raise HandError(f"{name} can only hold whole numbers, not {repr(value)[:40]}")
    return int(float(value))
