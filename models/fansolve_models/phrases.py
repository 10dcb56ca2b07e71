"""Small pieces of wording that many sentences share, in the language being spoken."""

from typing import Protocol

from fansolve_models.language import _, ngettext, spoken


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def chinese(self) -> str: ...


def name_of(fan: Named) -> str:
    """A Chinese name that players use is part of the rule. The catalogue has our own for the rest."""
    return (spoken() == "zh" and fan.chinese) or _(fan.name)


def points_text(points: int) -> str:
    return ngettext("{points} point", "{points} points", points).format(points=points)
