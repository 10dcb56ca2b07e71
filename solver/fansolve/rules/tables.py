"""A table of edits, from TOML or from Python, whose errors name the file and the key."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args
from unicodedata import normalize

from msgspec import Meta, ValidationError, convert

from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.language import N_, _
from fansolve_models.phrases import listed, semicolons

# Control characters would reach a terminal, and a lone surrogate cannot be written out at all.
_PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]*\Z"


def typed(sort: Any, wanted: str, words: Callable[[], Mapping[str, object]] = dict, **bounds: Any) -> Any:
    """A type for msgspec to check. `wanted` says what it is, with the `bounds` and `words` as its fields."""
    return Annotated[sort, Meta(**bounds), lambda: _(wanted).format(**bounds, **words())]


def whole(least: int, most: int) -> Any:
    return typed(int, N_("a whole number from {ge} to {le:,}"), ge=least, le=most)


def number(most: int) -> Any:
    return typed(float, N_("a number from {ge} to {le}"), ge=0, le=most)


def text(most: int) -> Any:
    wanted = N_("text in quotes, of at most {max_length:,} characters and none that cannot be printed")
    return typed(str, wanted, max_length=most, pattern=_PRINTABLE)


def one_of(*choices: str) -> Any:
    return typed(Literal[choices], "{choices}", lambda: {"choices": listed(map(json.dumps, choices), "or")})


def listing(sort: Any, most: int, example: str = '"one", "two"', of: str = N_("texts")) -> Any:
    wanted = N_("a list of {things}, at most {max_length}, such as [{example}]")
    return typed(tuple[sort, ...], wanted, lambda: {"things": _(of), "example": example}, max_length=most)


FLAG = typed(bool, N_("true or false, without quotes"))
NAME, PROSE = text(100), text(2000)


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

    @contextmanager
    def blaming(self, key: str | None) -> Iterator[None]:
        """Puts the file and the key on any error."""
        try:
            yield
        except (RulesError, HandError) as error:
            raise self.error(key, str(error)) from None

    def without(self, *keys: str) -> "Table":
        return replace(self, values={key: value for key, value in self.values.items() if key not in keys})

    def refuse_unknown(self, valid: Collection[str], what: str = N_("there is no such key")) -> None:
        for key in self:
            if key not in valid:
                hint = nearest(key, valid) if valid else _("this rule set has none")
                raise self.error(key, semicolons(_(what), hint))

    def table(self, key: str) -> "Table":
        """Empty where the key is absent."""
        values = self.values.get(key, {})
        if not isinstance(values, Mapping) or not all(isinstance(name, str) for name in values):
            raise self.wrong(key, _("a table, as under [{place}]").format(place=f"{self.place}{key:.80}"))
        return Table(values, self.origin, f"{self.place}{key}.")

    def tables(self, key: str, most: int) -> list["Table"]:
        rows = self.get(
            key, listing(dict[str, Any], most, '{when = ["robbed"], points = 8}', of=N_("tables"))
        )
        return [Table(row, self.origin, f"{self.place}{key}[{n}].") for n, row in enumerate(rows, 1)]

    def get(self, key: str, sort: Any, *, exactly: bool = False) -> Any:
        """A value of a `typed` sort. Text is on one line and single-spaced, unless it is wanted `exactly`."""
        try:
            return convert(self.values[key] if exactly else _tidied(self.values[key]), sort)
        except (ValidationError, UnicodeError):
            raise self.wrong(key, get_args(sort)[2]()) from None

    def read(self, sorts: Mapping[str, Any]) -> dict[str, Any]:
        """Those of these keys that it has."""
        return {key: self.get(key, sort) for key, sort in sorts.items() if key in self}

    def choice(self, key: str, choices: Collection[object]) -> None:
        value = self.values[key]
        # By type too, since True equals 1.
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            raise self.wrong(key, _(" or ").join(map(shown, choices)))

    def wrong(self, key: str, wanted: str) -> RulesError:
        return self.error(
            key, _("it must be {wanted}, not {value}").format(wanted=wanted, value=shown(self.values[key]))
        )


def _tidied(value: Any, depth: int = 2) -> Any:
    if isinstance(value, list | tuple) and depth:
        return [_tidied(each, depth - 1) for each in value]
    if isinstance(value, str):
        return normalize("NFC", " ".join(value.split()))
    return value.item() if getattr(value, "ndim", None) == 0 else value  # NumPy's numbers


def shown(value: object) -> str:
    """A value in a message, short whatever its size, and spelt as TOML spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return _("so large a number")
    if isinstance(value, str | int | float | None):
        return f"{value!r:.80}"
    sorts = {Mapping: _("a table"), list: _("a list")}
    return next(
        (words for sort, words in sorts.items() if isinstance(value, sort)), f"a {type(value).__name__}"
    )
