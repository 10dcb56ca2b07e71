"""The types of the public calls' arguments. A call checks them itself, to raise our own errors."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal

from fansolve_models.hands import PlainHand
from fansolve_models.language import Language
from fansolve_models.vocabulary.rules import Rules


class Unchecked:
    """No value has this type. In a union it stops compiled code from raising `TypeError` for a wrong one."""


HandGiven = str | Iterable[str] | PlainHand
SeenGiven = str | Iterable[str] | Iterable[int] | PlainHand | None
RulesGiven = str | PathLike[str] | Rules
Way = Literal["discard", "self", "rob"] | Unchecked | None
Wind = Literal["E", "S", "W", "N"] | str | int | Unchecked | None
Replacement = Literal["kong", "flower"] | Unchecked | None
EngineName = Literal["stored", "solver"] | Unchecked | None
LanguageGiven = Language | Unchecked | None
Flowers = int | Iterable[int] | None
Seasons = Iterable[int] | None
Declared = str | Iterable[str] | None
Flag = bool | Unchecked | None
Whole = int | Unchecked | None
Text = str | Unchecked | None
