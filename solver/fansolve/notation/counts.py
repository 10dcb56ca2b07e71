"""Hands as game-playing programs hold them: numbers, and no text."""

from collections.abc import Iterable
from numbers import Real
from typing import Final

from fansolve_models.errors import HandError
from fansolve_models.groups import Group
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS, NAMES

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
    copies = _whole_numbers("counts", counts)
    if len(copies) != KINDS:
        raise HandError(f"counts need one number for each of the {KINDS} kinds, not {len(copies)}")
    for name, count in zip(NAMES, copies, strict=True):
        if not 0 <= count <= COPIES:
            raise HandError(f"the count of {name} must be 0 to {COPIES}, not {count}")
    loose = tuple(kind for kind, count in enumerate(copies) for _ in range(count))
    groups = tuple(
        declared_set(sort, kind)
        for sort, kinds in declared.items()
        for kind in _whole_numbers(sort, kinds)
        if kind >= 0
    )
    if winning is None and len(loose) + 3 * len(groups) == HAND_SIZE:
        raise HandError("counts do not say which tile came last; give it as winning")
    return loose, groups, None if winning is None else _kind(winning)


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
    if not isinstance(values, Iterable) or isinstance(values, str):
        raise HandError(f"{name} must be a list of whole numbers, not {values!r:.40}")
    numbers = []
    for value in values:
        if not isinstance(value, Real) or not float(value).is_integer():
            raise HandError(f"{name} can only hold whole numbers, not {value!r:.40}")
        numbers.append(int(float(value)))
    return numbers
