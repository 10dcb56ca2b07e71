"""A rule set, and the switches that hold the differences between authorities."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Final

from fansolve_models.errors import RulesError, nearest
from fansolve_models.language import _, speaking
from fansolve_models.phrases import name_of
from fansolve_models.situation import FACTS, Circumstance
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.schemes import Scheme
from fansolve_models.vocabulary.shapes import STANDARD, Shape
from fansolve_models.vocabulary.words import Form

Setting = bool | int | str

# Our bounds, which keep every total within the solver's integers.
MOST_POINTS: Final = 100_000  # for one item, and for the limit
MOST_DOUBLES: Final = 24  # that count in one hand
MOST_ITEMS = 500  # in a rule set; the kernel's tie-break has room for about twice that


@dataclass(frozen=True)
class Change:
    """Fields to set on one item, or on the rule set where `key` is None, and keys to add or drop."""

    key: str | None
    sets: tuple[tuple[str, Any], ...] = ()
    adds: tuple[tuple[str, str], ...] = ()  # (field, key)
    drops: tuple[tuple[str, str], ...] = ()

    def applied_to(self, item: Item) -> Item:
        values = dict(self.sets)
        for name, key in self.adds + self.drops:
            kept = tuple(other for other in values.get(name, getattr(item, name)) if other != key)
            values[name] = (*kept, key) if (name, key) in self.adds else kept
        return replace(item, **values)


@dataclass(frozen=True)
class Switch:
    """A point on which authorities differ. Each setting's changes undo those of the others."""

    name: str
    question: str
    settings: tuple[tuple[Setting, tuple[Change, ...]], ...]


@dataclass(frozen=True, repr=False)
class Rules:
    """An immutable rule set."""

    name: str
    description: str
    items: tuple[Item, ...]  # in order of precedence among equal scores; includes those switched off
    base_forms: tuple[Shape, ...] = (STANDARD,)
    scheme: Scheme = field(default_factory=Scheme)
    minimum: int = 0
    waits: str = "owned"  # a kind is no wait if all four are "owned", or "undeclared"; "shape" counts it
    facts: tuple[Circumstance, ...] = FACTS  # with those that its players declare
    switches: tuple[Switch, ...] = ()
    settings: tuple[tuple[str, Setting], ...] = ()
    origin: str = field(default="", compare=False)  # the file it was read from
    extends: tuple[str, ...] = field(default=(), compare=False)  # the names of its forebears, nearest first

    @property
    def limit(self) -> int:
        return self.scheme.limit

    @cached_property
    def enabled(self) -> tuple[Item, ...]:
        """The items in play. A value of nothing switches one off."""
        return tuple(i for i in self.items if i.enabled and (i.points or i.doubles or i.limits))

    @cached_property
    def forms(self) -> tuple[Shape, ...]:
        """Every shape that wins. An irregular form goes when the items that stand for it are off."""
        base = [
            shape
            for shape in self.base_forms
            if shape.key == STANDARD.key
            or any(i.key == shape.key or Form((shape.key,)) in i.when for i in self.enabled)
        ]
        # A shape that scores only in another form is a pattern, and no new way to win.
        return (*base, *(item.form for item in self.enabled if item.form and item.may_score_in(item.key)))

    @property
    def grades(self) -> dict[int, int]:
        """How many numbered fans there are at each value, highest first."""
        counts = Counter(item.points for item in self.enabled if item.number)
        return dict(sorted(counts.items(), reverse=True))

    def item(self, name: str | int) -> Item:
        """The item with this key, number or name, in English or Chinese, however it is spelt."""
        text = str(name)
        is_word = any(map(str.isalpha, text))
        # Folding would make -1 into 1, and 1.0 into 10.
        found = self._index.get(folded(text)) if is_word or not set(text) & set("-.") else None
        if found is None and not text.isascii():
            with speaking("zh"):
                found = next(
                    (item for item in (*self.enabled, *self.items) if name_of(item) == text.strip()), None
                )
        if found is None:
            numbers = [item.number for item in self.items if item.number]
            hint = nearest(name, self.keys)
            if not is_word:
                hint = (
                    _("the numbers run from {first} to {last}").format(first=min(numbers), last=max(numbers))
                    if numbers
                    else _("use a name")
                )
            raise RulesError(
                _("{rules} has no fan {name!r:.60}; {hint}").format(rules=self.name, name=name, hint=hint)
            )
        return found

    @property
    def own_description(self) -> str:
        """Empty for a file that gives none."""
        return "" if self.extends and self.description == f"Extends {self.extends[0]}." else self.description

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(item.key for item in self.items)

    def switched(self, settings: Mapping[str, Setting]) -> "Rules":
        """These rules with some switches set."""
        switches = {switch.name: switch for switch in self.switches}
        items = {item.key: item for item in self.items}
        own: dict[str, Any] = {}
        for name, setting in settings.items():
            if name not in switches:
                hint = nearest(name, switches) if switches else _("this rule set has none")
                raise RulesError(
                    _("{name} has no switch {other_name!r}; {hint}").format(
                        name=self.name, other_name=name, hint=hint
                    )
                )
            choices = {repr(value): changes for value, changes in switches[name].settings}
            if repr(setting) not in choices:
                raise RulesError(
                    _("switch {name} cannot be {setting!r}; choose from {names}").format(
                        name=name, setting=setting, names=", ".join(choices)
                    )
                )
            for change in choices[repr(setting)]:
                if change.key is None:
                    own.update(change.sets)
                else:
                    items[change.key] = change.applied_to(items[change.key])
        merged = tuple({**dict(self.settings), **settings}.items())
        return replace(self, items=tuple(items.values()), settings=merged, **own)

    @cached_property
    def _index(self) -> dict[str, Item]:
        # Later names win: an item in play hides one that is switched off, and nothing hides a key.
        names: list[tuple[str, Item]] = []
        for items in (self.items, self.enabled):
            names += [(name, item) for item in items for name in item.aliases]
            names += [(n, item) for item in items for n in (item.name, item.chinese, str(item.number or ""))]
        names += [(item.key, item) for item in self.items]
        return {folded(name): item for name, item in names if name}

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.items))

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        # Not what is cached: a string's hash differs between processes.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __repr__(self) -> str:
        return f"<Rules {self.name}: {len(self.enabled)} items>"


def folded(name: str) -> str:
    """A name without what differs between its spellings."""
    return "".join(filter(str.isalnum, name.casefold())).replace("honor", "honour") or name
