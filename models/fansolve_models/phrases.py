"""Small pieces of wording that many sentences share, in the language being spoken."""

import errno
from collections.abc import Iterable
from typing import Literal, Protocol

from fansolve_models.language import N_, _, ngettext, pgettext, spoken

_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EADDRINUSE: N_("Address already in use"),
}


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def chinese(self) -> str: ...


def name_of(fan: Named) -> str:
    """A Chinese name that players use is part of the rule. The catalogue has our own for the rest."""
    return (spoken() == "zh" and fan.chinese) or _(fan.name)


def key_name(key: str) -> str:
    """A winning form or a declared fact, by its key. The catalogue has those of the built-in rule sets."""
    return _(key.replace("_", " "))


def times_text(name: str, times: int) -> str:
    return name if times == 1 else f"{name} x{times}"


def points_text(points: int) -> str:
    return ngettext("{points} point", "{points} points", points).format(points=points)


def amount_text(points: int, doubles: int = 0, limits: float = 0) -> str:
    """`8 points`, `4 points and 1 double`, `0.5 limits`."""
    amounts = [
        points and points_text(points),
        doubles and ngettext("{doubles} double", "{doubles} doubles", doubles).format(doubles=doubles),
        limits
        and ngettext("{limits:g} limit", "{limits:g} limits", 1 if limits == 1 else 2).format(limits=limits),
    ]
    return listed(filter(None, amounts)) or points_text(0)


def wind_name(letter: str) -> str:
    return {"E": _("East"), "S": _("South"), "W": _("West"), "N": _("North")}[letter]


def seat_name(letter: str) -> str:
    """The player who sits there."""
    return pgettext("the player", "{wind}").format(wind=wind_name(letter))


def cause_of(error: OSError) -> str:
    """The system's words, which are English whatever the user speaks."""
    return _(_CAUSES.get(error.errno or 0, error.strerror or str(error)))


def listed(things: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
    """`a, b and c`."""
    *most, last = [str(thing) for thing in things] or [""]
    both = _("{most} and {last}") if joint == "and" else _("{most} or {last}")
    return both.format(most=commas(most), last=last) if most else last


# Chinese has a comma for lists and another for clauses, and no space after a mark. Empty parts are dropped.


def commas(things: Iterable[str]) -> str:
    return pgettext("in a list", ", ").join(filter(None, things))


def clauses(*parts: str) -> str:
    return pgettext("between clauses", ", ").join(filter(None, parts))


def semicolons(*parts: str) -> str:
    return _("; ").join(filter(None, parts))


def sentences(*parts: str) -> str:
    return ("" if spoken() == "zh" else " ").join(filter(None, parts))


def colon(head: object, body: object) -> str:
    return _("{head}: {body}").format(head=head, body=body)


def remarked(text: object, remark: object) -> str:
    """With the remark in brackets after it, if there is one."""
    return _("{text} ({remark})").format(text=text, remark=remark) if remark else str(text)
