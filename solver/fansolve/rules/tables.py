"""A table of edits, from TOML or from Python, whose errors name the file and the key."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any
from unicodedata import normalize

from fansolve_models.errors import RulesError, nearest

MOST_NAME = 100
MOST_TEXT = 2000
# Control characters would reach a terminal, and a lone surrogate cannot be written out at all.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Table:
    values: Mapping[Any, Any]
    origin: str
    place: str = ""  # the keys that lead to it, each followed by a dot

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def error(self, key: str | None, message: str) -> RulesError:
        """`key` is None for a fault of the table as a whole."""
        plain = key is None or (isinstance(key, str) and re.fullmatch(r"[\w-]{1,80}", key))
        place = (self.place + ((key or "") if plain else shown(key))).rstrip(".")
        return RulesError(": ".join(filter(None, (self.origin, place, message))))

    def without(self, *keys: str) -> "Table":
        return replace(self, values={key: value for key, value in self.values.items() if key not in keys})

    def refuse_unknown(self, valid: Collection[str], what: str = "key") -> None:
        for key in self:
            if key not in valid:
                hint = nearest(key, valid) if valid else "this rule set has none"
                raise self.error(key, f"there is no such {what}; {hint}")

    def table(self, key: str) -> "Table":
        """Empty where the key is absent."""
        values = self.values.get(key, {})
        if not isinstance(values, Mapping) or not all(isinstance(name, str) for name in values):
            raise self.wrong(key, f"a table, as under [{self.place}{key:.80}]")
        return Table(values, self.origin, f"{self.place}{key}.")

    def flag(self, key: str) -> bool:
        value = self.values[key]
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false, without quotes")
        return value

    def choice(self, key: str, choices: Collection[object]) -> None:
        value = self.values[key]
        # By type too, since True equals 1.
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            raise self.wrong(key, " or ".join(map(shown, choices)))

    def whole(self, key: str, least: int, most: int) -> int:
        value = self.values[key]
        if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
            raise self.wrong(key, f"a whole number from {least} to {most:,}")
        return int(value)

    def number(self, key: str, most: int) -> float:
        value: Any = self.values[key]
        if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value <= most:
            raise self.wrong(key, f"a number from 0 to {most}")
        return float(value)

    def text(self, key: str, most: int = MOST_NAME, *, exactly: bool = False) -> str:
        """On one line and single-spaced, unless it is wanted `exactly`."""
        return self.cleaned(key, self.values[key], most, exactly=exactly)

    def texts(self, key: str, most: int) -> tuple[str, ...]:
        """A list of at most so many names."""
        values = self.values[key]
        if not isinstance(values, list | tuple) or len(values) > most:
            raise self.wrong(key, f'a list of at most {most} texts, such as ["one", "two"]')
        return tuple(dict.fromkeys(self.cleaned(key, value, MOST_NAME) for value in values))

    def cleaned(self, key: str, value: object, most: int, *, exactly: bool = False) -> str:
        if not isinstance(value, str):
            raise self.error(key, f"it must be text in quotes, not {shown(value)}")
        text = str(value) if exactly else normalize("NFC", " ".join(value.split()))
        if len(text) > most:
            raise self.error(key, f"it may be at most {most:,} characters long")
        if found := _UNPRINTABLE.search(text):
            raise self.error(key, f"it holds {found[0]!r}, which cannot be printed")
        return text

    def wrong(self, key: str, wanted: str) -> RulesError:
        return self.error(key, f"it must be {wanted}, not {shown(self.values[key])}")


def shown(value: object) -> str:
    """A value in a message, short whatever its size, and spelt as TOML spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    if isinstance(value, str | int | float | None):
        return f"{value!r:.80}"
    return "a table" if isinstance(value, Mapping) else f"a {type(value).__name__}"
