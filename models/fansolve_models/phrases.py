"""Small pieces of wording that many sentences share, in the language being spoken."""

from typing import Protocol

from fansolve_models.language import ngettext, spoken


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def chinese(self) -> str: ...


def name_of(fan: Named) -> str:
    """The English name serves where there is no Chinese one."""
    return (spoken() == "zh" and fan.chinese) or fan.name


def points_text(points: int) -> str:
    return ngettext("{points} point", "{points} points", points).format(points=points)
