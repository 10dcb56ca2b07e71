"""Arguments that name fans."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import TypeVar

from fansolve_models.errors import HandError, RulesError
from fansolve_models.language import _
from fansolve_models.phrases import name_of
from fansolve_models.signatures import Unchecked
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules

FanGiven = str | int | Item | Unchecked
FansGiven = FanGiven | Iterable[FanGiven] | None
_Value = TypeVar("_Value")


def fans_named(rules: Rules, argument: str, names: object) -> list[Item]:
    """From None, or from one or more keys, numbers, names or fans."""
    if names is None:
        return []
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str | bytes) else [names]
    keys = [getattr(name, "key", name) for name in listed]
    for key in keys:
        if isinstance(key, bool) or not isinstance(key, str | Integral):
            raise HandError(
                _("{argument} takes fans by key, number or name, not {key!r:.40}").format(
                    argument=argument, key=key
                )
            )
    return [rules.item(str(key)) for key in keys]


def fan_in_play(rules: Rules, argument: str, name: object) -> Item:
    fans = fans_named(rules, argument, name)
    if len(fans) != 1:
        raise HandError(
            _("{argument} takes one fan here, not {count}").format(argument=argument, count=len(fans))
        )
    return in_play(rules, fans[0])


def in_play(rules: Rules, fan: Item) -> Item:
    if not any(fan is item for item in rules.enabled):
        message = _("{fan} is switched off in {rules}, so no hand scores it")
        raise RulesError(message.format(fan=name_of(fan), rules=rules.name))
    return fan


class NoSuchFanError(RulesError, KeyError):
    """A `KeyError` too, so that `in` and `get` work on a mapping of fans."""

    def __str__(self) -> str:
        return str(self.args[0])


class ByFan(Mapping[str, _Value]):
    """By the key of each fan in play, in the rule set's order. A fan's number or name finds it too."""

    def __init__(self, rules: Rules, by_key: dict[str, _Value]) -> None:
        self._rules = rules
        self._by_key = by_key

    def __getitem__(self, fan: FanGiven) -> _Value:
        if isinstance(fan, str) and fan in self._by_key:
            return self._by_key[fan]
        try:
            return self._by_key[fan_in_play(self._rules, "[...]", fan).key]
        except (HandError, RulesError) as error:
            raise NoSuchFanError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_key)

    def __len__(self) -> int:
        return len(self._by_key)

    def __repr__(self) -> str:
        return repr(self._by_key)
