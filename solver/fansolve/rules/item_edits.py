"""Applies the `[items.KEY]` tables: changes to an item, a special hand brought in, or a new item."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from math import ceil
from typing import Any

from fansolve.rules import phrases
from fansolve.rules.library import library
from fansolve.rules.names import BUILT_IN, LIBRARY
from fansolve.rules.resolve import built_in
from fansolve.rules.shape_edits import checked_shapes, with_contents, with_shape
from fansolve.rules.tables import FLAG, NAME, PROSE, Table, listing, number, text, whole
from fansolve_models.errors import nearest
from fansolve_models.language import N_, _
from fansolve_models.phrases import listed, semicolons
from fansolve_models.rulesets.serpents import SERPENTS
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.items import UNFINISHED, Case, Item
from fansolve_models.vocabulary.rules import MOST_DOUBLES, MOST_ITEMS, MOST_POINTS, Rules, folded
from fansolve_models.vocabulary.schemes import Scheme
from fansolve_models.vocabulary.words import Condition, Form

OWN_HANDS = "Special hands"
_MOST_CASES = 16
_MOST_KEEPING = 16  # items with `keeps`; each may be another way to score a reading

VALUES = {
    "points": whole(0, MOST_POINTS),
    "doubles": whole(0, MOST_DOUBLES),
    "limits": number(100),
}
_FIELDS = {
    **dict.fromkeys(("enabled", "alone", "bonus", "fallback", "losers"), FLAG),
    **dict.fromkeys(("name", "chinese", "category", "example", "series"), NAME),
    "description": PROSE,
    "aliases": listing(NAME, 20),
    "number": whole(1, MOST_ITEMS),
}
_KEYS = listing(NAME, MOST_ITEMS)
_OF_A_CASE = {"implies": _KEYS, "absorbs": _KEYS, "description": PROSE}
_OF_THE_WHOLE_FILE = ("minimum", "limit", "rounding", "base_payment")
_RELATIONS = ("implies", "covers", "absorbs", "keeps", "excludes", "also_excludes", "combines_with")
_PHRASE = text(200)
_WHEN = listing(_PHRASE, 30, '"self_drawn", "no melded sets"', of=N_("conditions"))
DEFINING = ("shape", "when", "per", "cases", "fallback")  # any of these declares a new item
ITEM_KEYS = tuple(dict.fromkeys((*_FIELDS, *VALUES, *_RELATIONS, *DEFINING, "contains", "situation")))
# A shape's option may have the name of any other key, which it then hides. Version 1 files rely on that.
RESERVED_KEYS = (
    *("enabled", "name", "chinese", "category", "description", "aliases", "alone", "shape", "example"),
    *(*VALUES, "implies", "excludes", "also_excludes", "combines_with"),
)

_SERPENTS = {serpent.key: serpent for serpent in SERPENTS}


def edited_items(rules: Rules, tables: Table) -> tuple[Item, ...]:
    before = {item.key: item for item in rules.items}
    if len({*before, *tables}) > MOST_ITEMS:
        raise tables.error(
            None,
            _("a rule set may have at most {most} items, the built-in ones included").format(most=MOST_ITEMS),
        )
    items = dict(before)
    # A file that says what a hand is means its own, whatever the library has under that key.
    named = [
        key for key in tables if key not in before and not any(map(tables.table(key).__contains__, DEFINING))
    ]
    western = (
        {key: western_hand(key) for key in library() if key in named} if set(named) - set(_SERPENTS) else {}
    )
    for key in (*(key for key in tables if key not in western), *western):
        item = before.get(key) or _newcomer(rules, key, tables, western.get(key))
        items[key] = _edited(item, tables.table(key), rules)
    items.update(checked_shapes(items, {**_SERPENTS, **western, **before}, tables))
    for key in tables:
        table = tables.table(key).without(*dict(items[key].options))
        _relate(items, key, table)
        items[key] = _with_situation(items[key], table, rules)
        _check_item(items, key, table, rules)
    kept, new = [items[key] for key in before], [item for key, item in items.items() if key not in before]
    if rules.scheme.doubles or not kept:
        # Of two hands that score alone and are worth the same, the earlier is named: the club's own.
        return (*new, *kept)
    for item in new:
        kept.insert(next((at for at, old in enumerate(kept) if old.points < item.points), len(kept)), item)
    return tuple(kept)


def _newcomer(rules: Rules, key: str, tables: Table, western: Item | None) -> Item:
    """An item that the rule set lacks. Only a Western hand comes with a value, and only beside doubles."""
    table = tables.table(key)
    if western and rules.scheme.doubles:
        return western
    if western:
        item = replace(western, alone=False)
    elif key in _SERPENTS:
        item = replace(_SERPENTS[key], doubles=0, limits=0, alone=rules.scheme.doubles)
    else:
        _check_new_key(rules, key, tables)
        item = Item(key, _name_from(key))
        if "shape" in table:
            item = replace(item, category=OWN_HANDS, alone=rules.scheme.doubles)
    if not any(value in table for value in VALUES):
        _edited(item, table.without("enabled"), rules)  # a misspelt value is the likelier fault
        units = listed(VALUES, "or") if rules.scheme.doubles else "points"
        raise tables.error(
            key, _("it is new to this rule set, and so needs a value in {units}").format(units=units)
        )
    return item


@cache
def western_hand(key: str) -> Item:
    """As the library declares it."""
    table, rules = library().table(key), Rules(LIBRARY, "", (), scheme=Scheme(total="doubles"))
    item = _edited(Item(key, key, alone="limits" in table), table, rules)
    return _with_situation(item, table, rules)


def _check_new_key(rules: Rules, key: str, tables: Table) -> None:
    twin = next((item for item in rules.items if folded(key) in (folded(item.key), folded(item.name))), None)
    # With a key that is nearly a defining one, a new item is meant, and that key is reported later.
    if not any(get_close_matches(name[:20].lower(), DEFINING, cutoff=0.75) for name in tables.table(key)):
        hint = nearest(twin.key, [twin.key]) if twin else nearest(key, [*rules.keys, *_SERPENTS, *library()])
        raise tables.error(
            key,
            _("there is no such item, and no shape or `when` to make it a new one; {hint}").format(hint=hint),
        )
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", key):
        raise tables.error(key, _("a key is up to 60 small letters, digits and underscores, a letter first"))
    if any(key == form.key for form in rules.base_forms):
        raise tables.error(key, _("that is the key of a hand form; choose another"))
    if twin and folded(twin.key) == folded(key):
        raise tables.error(
            key, _("it would be mistaken for {key!r}; choose another key").format(key=twin.key)
        )


def _name_from(key: str) -> str:
    return key.replace("_", " ").strip().title()


def built_in_item(rules: Rules, key: str) -> Item | None:
    """The item as fansolve declares it, or None for a club's own hand."""
    root = (rules.name, *rules.extends)[-1]
    items = (*(built_in(root).items if root in BUILT_IN else ()), *SERPENTS)
    found = next((item for item in items if item.key == key), None)
    if found is None and key in library():
        western, own = western_hand(key), (item.shape for item in rules.items if item.key == key)
        return western if next(own, western.shape) == western.shape else None
    return found


def _edited(item: Item, table: Table, rules: Rules) -> Item:
    if "shape" in table:
        if not item.shape and item.key in rules.keys:
            raise table.error(
                "shape",
                _("{key} is not a special hand; switch it off and declare a new one").format(key=item.key),
            )
        item = with_shape(item, table, RESERVED_KEYS)
    options = dict.fromkeys(dict(item.options), FLAG)
    # Whatever is added at the end of a file falls into its last table.
    for key in _OF_THE_WHOLE_FILE:
        if key in table and key not in options:
            fault = _("it belongs at the head of the file, above the first [table]")
            raise table.error(key, semicolons(fault, nearest(key, VALUES) * (key == "limit")))
    table.refuse_unknown((*ITEM_KEYS, *options), N_("there is no such key or option"))
    item, table = item.with_options(**table.read(options)), table.without(*options)
    values = table.read(_FIELDS) | _value(table, rules)
    if values.get("name") == "":
        original = built_in_item(rules, item.key)
        values["name"] = original.name if original else _name_from(item.key)
    if "when" in table:
        values["when"] = _conditions(table, rules)
    if "per" in table:
        phrase = table.get("per", _PHRASE)
        with table.blaming("per"):
            values["per"] = phrases.scope(phrase) if phrase else None
    if "cases" in table:
        values["cases"] = tuple(_case(case, rules) for case in table.tables("cases", _MOST_CASES))
    elif (item.shape or item.keeps) and "points" in values:
        values["cases"] = tuple(_in_proportion(case, item, values) for case in item.cases)
    if "contains" in table:
        item = with_contents(item, table)
    return replace(item, **values)


def _in_proportion(case: Case, item: Item, value: dict[str, Any]) -> Case:
    """A case that was worth half of a special hand, or a double more, stays so under a new value."""
    if item.doubles and case.doubles:
        if not value["doubles"]:
            return replace(case, points=None, doubles=None, limits=None)
        return replace(case, doubles=max(case.doubles + value["doubles"] - item.doubles, 0))
    old, full = (case.limits, item.limits) if item.limits else (case.points, item.points)
    if not (old and full):
        return case
    share = old / full
    points = ceil(share * value["points"])
    return replace(case, points=points, doubles=value["doubles"], limits=share * value["limits"])


def _value(table: Table, rules: Rules) -> dict[str, Any]:
    """A value replaces the whole of the old one, in whatever units that was."""
    value = table.read(VALUES)
    if value.get("doubles") and not rules.scheme.doubles:
        raise table.error("doubles", _("this rule set adds fans and has no doubles; give points"))
    return value and dict.fromkeys(VALUES, 0) | value


def _conditions(table: Table, rules: Rules) -> tuple[Condition, ...]:
    texts = table.get("when", _WHEN) if "when" in table else ()
    with table.blaming("when"):
        return tuple(phrases.condition(phrase, rules.facts) for phrase in texts)


def _case(table: Table, rules: Rules) -> Case:
    table.refuse_unknown(("when", *VALUES, *_OF_A_CASE))
    value = _value(table, rules)
    if value and not any(value.values()):
        raise table.error(None, _("a case that is worth nothing is never scored; leave it out"))
    return Case(_conditions(table, rules), **value, **table.read(_OF_A_CASE))


def _with_situation(item: Item, table: Table, rules: Rules) -> Item:
    given = table.table("situation")
    given.refuse_unknown(vars(Situation()))
    with table.blaming("situation"):
        situation = replace(item.example_situation, **given.values)
        situation.code_under(rules.facts)  # refuses a fact that the rule set lacks
    return replace(item, example_situation=situation)


def _check_item(items: dict[str, Item], key: str, table: Table, rules: Rules) -> None:
    item, stated = items[key], table.values
    if stated.get("enabled") and not (item.points or item.doubles or item.limits):
        raise table.error("enabled", _("an item that is worth nothing stays off; give it a value too"))
    if "alone" in table and not item.alone and (item.limits or item.keeps):
        what = _("a share of the limit") if item.limits else _("an item that keeps others")
        raise table.error(
            "alone", _("{what} always scores alone; give the item only points or doubles").format(what=what)
        )
    if stated.get("alone") and item.doubles and not (item.points or item.limits or item.keeps):
        raise table.error("alone", _("doubles need other points to work on; give the item points or limits"))
    if "keeps" in table and sum(bool(each.keeps) for each in items.values()) > _MOST_KEEPING:
        raise table.error(
            "keeps", _("at most {most} items of a rule set may keep others").format(most=_MOST_KEEPING)
        )
    if stated.get("losers") and item.shape:
        raise table.error(
            "losers", _("a loser's tiles fit no shape; scheme.fishing pays for lacking one tile")
        )
    if "contains" in table:
        _check_others(items, key, table, "contains", tuple(dict(item.contains)))
    if "cases" in table:
        for case in item.cases:
            _check_others(items, key, table, "cases", (*case.implies, *case.absorbs))
    for word in (*item.when, *(word for case in item.cases for word in case.when)):
        if isinstance(word, Form) and ("when" in table or "cases" in table):
            forms = [*(form.key for form in rules.base_forms), *(k for k in items if items[k].shape)]
            for form in set(word.keys) - {*forms, *UNFINISHED.keys}:
                raise table.error(
                    "when",
                    _("there is no form {form!r}; {hint}").format(form=form, hint=nearest(form, forms)),
                )


def _check_others(
    items: dict[str, Item], key: str, table: Table, place: str, others: tuple[str, ...]
) -> None:
    for other in others:
        if other == key:
            raise table.error(place, _("an item cannot name itself"))
        if other not in items:
            raise table.error(
                place, _("there is no item {other!r}; {hint}").format(other=other, hint=nearest(other, items))
            )


def _relate(items: dict[str, Item], key: str, table: Table) -> None:
    """Comes after every item is known, since one may name another that is further down the file."""
    for relation, others in table.read(dict.fromkeys(_RELATIONS, _KEYS)).items():
        _check_others(items, key, table, relation, others)
        item = items[key]
        if relation == "combines_with":
            items[key] = _combining(item, others)
            items.update({other: _combining(items[other], (key,)) for other in others})
        else:
            keys: Any = tuple(dict.fromkeys((*item.excludes * (relation == "also_excludes"), *others)))
            items[key] = replace(item, **{relation.removeprefix("also_"): keys})


def _combining(item: Item, others: tuple[str, ...]) -> Item:
    """The item with nothing left in its declaration that bars these."""

    def lifted(holder: object, *relations: str) -> dict[str, Any]:
        return {name: tuple(key for key in getattr(holder, name) if key not in others) for name in relations}

    cases = tuple(replace(case, **lifted(case, "implies", "absorbs")) for case in item.cases)
    return replace(item, cases=cases, **lifted(item, "implies", "covers", "absorbs", "excludes"))
