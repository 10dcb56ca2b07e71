"""Small pieces of English."""

from collections import Counter
from collections.abc import Iterable

from fansolve.questions.scoring.readings import Found
from fansolve_models.tiles import NAMES


def named(found: Found) -> str:
    """A fan with its sets, where it has any."""
    return f"{found.name} ({' '.join(map(str, found.sets))})" if found.sets else found.name


def names(instances: Iterable[Found]) -> str:
    counts = Counter(found.name for found in instances)
    return listed(name if times == 1 else f"{name} x{times}" for name, times in counts.items())


def listed(things: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def tiles(kinds: Iterable[int], joint: str = "and") -> str:
    return listed((NAMES[kind] for kind in kinds), joint)
