"""What a census found."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from math import comb
from types import MappingProxyType
from typing import Any

from fansolve.questions.fan_names import ByFan
from fansolve.shown import Shown, shown
from fansolve_models.situation import Situation
from fansolve_models.tiles import COPIES, HAND_SIZE
from fansolve_models.vocabulary.rules import Rules


@dataclass(frozen=True, repr=False)
class Counted:
    """A number of hands, measured two ways. Each is whole, or a `Fraction` where the winning tile matters."""

    tile_sets: int | Fraction  # the four copies of a kind are alike
    deals: int | Fraction  # the 136 tiles all differ

    @classmethod
    def from_fourteenths(cls, tile_sets: int, deals: int) -> "Counted":
        return cls(*(Fraction(n, HAND_SIZE) if n % HAND_SIZE else n // HAND_SIZE for n in (tile_sets, deals)))

    def __repr__(self) -> str:
        return f"<Count {shown(self, 'line')}>"


@dataclass(frozen=True, repr=False)
class Census(Shown):
    """Exact counts of concealed winning hands without kongs. With `forms_only`, nothing was scored."""

    rules: Rules
    situation: Situation
    tiles: tuple[str, ...]  # the kinds that the hands are made of
    forms_only: bool
    forms: Mapping[str, Counted]  # by key; a hand counts under each form that it fits
    any_form: Counted
    scored: Counted  # `any_form`, less the winning tiles that the situation or the shape rules out
    legal: Counted
    fans: ByFan[Counted]  # the hands whose best score counts it, once or more
    totals: Mapping[int, Counted]  # by points, ascending
    has: tuple[str, ...] = ()  # every count is of the hands that score these fans, by key
    lacks: tuple[str, ...] = ()  # and none of these

    def __post_init__(self) -> None:
        for name in ("forms", "totals"):
            object.__setattr__(self, name, MappingProxyType(dict(getattr(self, name))))

    @property
    def all_deals(self) -> int:
        """The ways to deal fourteen of these tiles, winning or not."""
        return comb(COPIES * len(self.tiles), HAND_SIZE)

    def __hash__(self) -> int:
        return hash((self.rules, self.situation, self.tiles, self.forms_only, self.has, self.lacks))

    def __reduce__(self) -> tuple[Any, ...]:
        values = (getattr(self, field.name) for field in fields(self))
        return Census, tuple(
            dict(value) if isinstance(value, MappingProxyType) else value for value in values
        )
