"""Fans and tiles as a reason names them."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from fansolve.questions.scoring.readings import Found
from fansolve_models.language import _
from fansolve_models.phrases import listed, name_of, remarked, times_text
from fansolve_models.tiles import NAMES


def named(found: Found) -> str:
    """A fan with its sets, where it has any."""
    return remarked(name_of(found.item), " ".join(map(str, found.sets)))


def names(instances: Iterable[Found]) -> str:
    counts = Counter(name_of(found.item) for found in instances)
    return listed(times_text(*each) for each in counts.items()) or _("nothing")


def tiles(kinds: Iterable[int], joint: Literal["and", "or"] = "and") -> str:
    return listed((NAMES[kind] for kind in kinds), joint)
