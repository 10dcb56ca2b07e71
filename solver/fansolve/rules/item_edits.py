"""Applies the `[items.KEY]` tables: changes to an item, a serpent brought in, or a new special hand."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from fansolve.rules.names import declared
from fansolve.rules.shape_edits import checked_shapes, with_shape
from fansolve.rules.tables import FLAG, NAME, PROSE, Table, listing, typed, whole
from fansolve_models.errors import nearest
from fansolve_models.rulesets.serpents import SERPENTS
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import MOST_DOUBLES, MOST_ITEMS, MOST_POINTS, Rules, folded

OWN_HANDS = "Special hands"

VALUES = {
    "points": whole(0, MOST_POINTS),
    "doubles": whole(0, MOST_DOUBLES),
    "limits": typed(float, "a number from 0 to 100", ge=0, le=100),
}
_FIELDS = {
    **dict.fromkeys(("enabled", "alone"), FLAG),
    **dict.fromkeys(("name", "chinese", "category", "example"), NAME),
    "description": PROSE,
    "aliases": listing(NAME, 20),
}
_RELATIONS = dict.fromkeys(
    ("implies", "excludes", "also_excludes", "combines_with"), listing(NAME, MOST_ITEMS)
)
ITEM_KEYS = (*_FIELDS, *VALUES, *_RELATIONS, "shape")

_SERPENTS = {serpent.key: serpent for serpent in SERPENTS}


def edited_items(rules: Rules, tables: Table) -> tuple[Item, ...]:
    before = {item.key: item for item in rules.items}
    if len({*before, *tables}) > MOST_ITEMS:
        raise tables.error(
            None, f"a rule set may have at most {MOST_ITEMS} items, the built-in ones included"
        )
    items = dict(before)
    for key in tables:
        item = before.get(key) or _newcomer(rules, key, tables)
        items[key] = _edited(item, tables.table(key), rules)
    for key in tables:
        _relate(items, key, tables.table(key))
    items.update(checked_shapes(items, {**_SERPENTS, **before}, tables))
    kept, new = [items[key] for key in before], [item for key, item in items.items() if key not in before]
    if rules.scheme.doubles:
        # Of two hands that score alone and are worth the same, the earlier is named: the club's own.
        return (*new, *kept)
    for item in new:
        kept.insert(next((at for at, old in enumerate(kept) if old.points < item.points), len(kept)), item)
    return tuple(kept)


def _newcomer(rules: Rules, key: str, tables: Table) -> Item:
    """An item that the rule set lacks, as yet with no value."""
    if key in _SERPENTS:
        item = replace(_SERPENTS[key], doubles=0, limits=0, alone=False)
    else:
        _check_new_key(rules, key, tables)
        item = Item(key, _name_from(key), category=OWN_HANDS, alone=rules.scheme.doubles)
    table = tables.table(key)
    if not any(value in table for value in VALUES):
        _edited(item, table.without("enabled"), rules)  # a misspelt value is the likelier fault
        units = "points, doubles or limits" if rules.scheme.doubles else "points"
        raise tables.error(key, f"it is new to this rule set, and so needs a value in {units}")
    return item


def _check_new_key(rules: Rules, key: str, tables: Table) -> None:
    twin = next((item for item in rules.items if folded(key) in (folded(item.key), folded(item.name))), None)
    # With a key that is nearly `shape`, a new hand is meant, and that key is reported later.
    if not get_close_matches("shape", [name[:20].lower() for name in tables.table(key)], cutoff=0.75):
        hint = nearest(twin.key, [twin.key]) if twin else nearest(key, [*rules.keys, *_SERPENTS])
        raise tables.error(key, f"there is no such item, and no shape to make it a new hand; {hint}")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", key):
        raise tables.error(key, "a key is up to 60 small letters, digits and underscores, a letter first")
    if any(key == form.key for form in rules.base_forms):
        raise tables.error(key, "that is the key of a hand form; choose another")
    if twin and folded(twin.key) == folded(key):
        raise tables.error(key, f"it would be mistaken for {twin.key!r}; choose another key")


def _name_from(key: str) -> str:
    return key.replace("_", " ").strip().title()


def built_in_item(rules: Rules, key: str) -> Item | None:
    """The item as fansolve declares it, or None for a club's own hand."""
    root = declared("classical" if rules.scheme.doubles else "mcr")
    return _SERPENTS.get(key) or next((item for item in root.items if item.key == key), None)


def _edited(item: Item, table: Table, rules: Rules) -> Item:
    if "shape" in table:
        if not item.shape and item.key in rules.keys:
            raise table.error(
                "shape", f"{item.key} is not a special hand; switch it off and declare a new one"
            )
        item = with_shape(item, table, ITEM_KEYS)
    options = dict(item.options)
    table.refuse_unknown((*ITEM_KEYS, *options), "key or option")
    values = table.read(_FIELDS)
    if values.get("name") == "":
        original = built_in_item(rules, item.key)
        values["name"] = original.name if original else _name_from(item.key)
    if value := table.read(VALUES):
        values |= dict.fromkeys(VALUES, 0) | value  # it replaces the whole of the old one, in whatever units
    if values.get("doubles") and not rules.scheme.doubles:
        raise table.error("doubles", "this rule set adds fans and has no doubles; give points")
    item = replace(item, **values).with_options(**table.read(dict.fromkeys(options, FLAG)))
    if values.get("enabled") and not (item.points or item.doubles or item.limits):
        raise table.error("enabled", "an item that is worth nothing stays off; give it a value too")
    if values.get("alone") is False and item.limits:
        raise table.error(
            "alone", "a share of the limit always scores alone; give the item points or doubles"
        )
    if values.get("alone") and item.doubles and not (item.points or item.limits):
        raise table.error("alone", "doubles need other points to work on; give the item points or limits")
    return item


def _relate(items: dict[str, Item], key: str, table: Table) -> None:
    """Comes after every item is known, since one may name another that is further down the file."""
    for relation, others in table.read(_RELATIONS).items():
        for other in others:
            if other == key:
                raise table.error(relation, "an item cannot name itself")
            if other not in items:
                raise table.error(relation, f"there is no item {other!r}; {nearest(other, items)}")
        item = items[key]
        if relation == "implies":
            items[key] = replace(item, implies=others)
        elif relation == "combines_with":
            items[key] = _combining(item, others)
            items.update({other: _combining(items[other], (key,)) for other in others})
        else:
            kept = item.excludes if relation == "also_excludes" else ()
            items[key] = replace(item, excludes=tuple(dict.fromkeys((*kept, *others))))


def _combining(item: Item, others: tuple[str, ...]) -> Item:
    """The item with nothing left in its declaration that bars these."""

    def lifted(holder: object, *relations: str) -> dict[str, Any]:
        return {name: tuple(key for key in getattr(holder, name) if key not in others) for name in relations}

    cases = tuple(replace(case, **lifted(case, "implies", "absorbs")) for case in item.cases)
    return replace(item, cases=cases, **lifted(item, "implies", "covers", "absorbs", "excludes"))
