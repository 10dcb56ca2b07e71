"""Rule sets with a few items changed."""

from dataclasses import replace
from functools import cache

from fansolve_models.rulesets.classical import CLASSICAL


@cache
def with_options(*options):
    """`classical` with these options on, for every serpent that has them."""
    items = [
        item.with_options(**{name: True for name, _ in item.options if name in options})
        for item in CLASSICAL.items
    ]
    return replace(CLASSICAL, items=tuple(items))


def edited(rules, key, **fields):
    items = tuple(replace(item, **fields) if item.key == key else item for item in rules.items)
    return replace(rules, name="club", items=items)
