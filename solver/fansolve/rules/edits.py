"""Applies a table of edits to a rule set. Rule files and `extend_rules` both come here."""

from dataclasses import replace

from fansolve.rules.item_edits import edited_items
from fansolve.rules.names import BUILT_IN
from fansolve.rules.tables import NAME, PROSE, Table, whole
from fansolve_models.vocabulary.rules import MOST_POINTS, Rules

NUMBERS = dict.fromkeys(("minimum", "limit", "base_payment"), whole(0, MOST_POINTS))
NUMBERS["rounding"] = whole(1, MOST_POINTS)
RULES_KEYS = ("name", "description", *NUMBERS, "switches", "items")


def edited(base: Rules, table: Table, name: str) -> Rules:
    """`name` serves where the table gives none. Switches go first, so that an item's own keys prevail."""
    table.refuse_unknown(RULES_KEYS)
    values = table.read(NUMBERS)
    name = table.read({"name": NAME}).get("name", name)
    if "name" in table and (not name or name in BUILT_IN):
        raise table.wrong("name", "a name that no built-in rule set has")
    description = table.read({"description": PROSE}).get("description", f"Extends {base.name}.")
    minimum = values.pop("minimum", base.minimum)
    rules = _switched(base, table.table("switches"))
    rules = replace(
        rules, name=name, description=description, minimum=minimum, scheme=replace(base.scheme, **values)
    )
    if not rules.scheme.doubles and rules.scheme.rounding != 1:
        raise table.error("rounding", "only points and doubles are rounded, and this rule set adds fans")
    if 0 < rules.limit < rules.minimum:
        key = "limit" if "limit" in table else "minimum"
        raise table.error(key, f"the minimum, {rules.minimum}, is above the limit, {rules.limit}")
    rules = replace(
        rules, items=edited_items(rules, table.table("items")), origin="", extends=(base.name, *base.extends)
    )
    _check_shares(rules, table)
    return rules


def _switched(rules: Rules, table: Table) -> Rules:
    settings = {switch.name: [setting for setting, _ in switch.settings] for switch in rules.switches}
    table.refuse_unknown(settings, "switch")
    for name in table:
        table.choice(name, settings[name])
    return rules.switched(table.values)


def _check_shares(rules: Rules, table: Table) -> None:
    """A share of the limit must come to a usable number of points, whichever of the two was changed."""
    for item in rules.enabled:
        share = round(item.limits * rules.limit)
        if item.limits and not (share > 0 and share + item.points <= MOST_POINTS):
            own = table.table("items").table(item.key)
            place, key = (own, "limits") if "limits" in own else (table, "limit")
            raise place.error(
                key,
                f"{item.key} is worth {item.value}, which is {share + item.points:,} points at a limit of "
                f"{rules.limit:,}; change the limit, or give the item from 1 to {MOST_POINTS:,} points",
            )
