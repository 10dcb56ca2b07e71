"""Applies a table of edits to a rule set. Rule files and `extend_rules` both come here."""

import re
from dataclasses import replace
from itertools import pairwise

from fansolve.rules.item_edits import edited_items
from fansolve.rules.names import DECLARED, PRESETS
from fansolve.rules.shape_edits import standard_form
from fansolve.rules.tables import FLAG, NAME, PROSE, Table, listing, number, one_of, whole
from fansolve_models.constraints.instances import clauses_of
from fansolve_models.errors import nearest
from fansolve_models.language import N_, _
from fansolve_models.situation import Circumstance, with_declared
from fansolve_models.vocabulary.rules import MOST_ITEMS, MOST_POINTS, Rules
from fansolve_models.vocabulary.schemes import TOTALS, Scheme

_POINTS = whole(0, MOST_POINTS)
# The scheme's keys stand under [scheme], but for these at the head of a file.
NUMBERS = {"limit": _POINTS, "rounding": whole(1, MOST_POINTS), "base_payment": _POINTS}
SCHEME_KEYS = {
    "total": one_of(*TOTALS),
    "apart": listing(NAME, MOST_ITEMS),
    "payment_table": listing(tuple[_POINTS, _POINTS], 100, "[0, 1], [3, 8]", of=N_("[total, worth] rows")),  # type: ignore[valid-type]
    **dict.fromkeys(("self_drawn", "discarder", "others"), whole(0, 100)),
    "others_at_most": _POINTS,
    "east": whole(1, 100),
    **dict.fromkeys(("east_keeps_deal", "losers_score"), FLAG),
    "losers_pairs": whole(1, 6),
    "fishing": number(1),
}
_FIELDS = {
    "name": NAME,
    "description": PROSE,
    "minimum": _POINTS,
    "waits": one_of("owned", "undeclared", "shape"),
}
RULES_KEYS = (*_FIELDS, *NUMBERS, "standard", "scheme", "declared", "switches", "items")


def edited(base: Rules | None, table: Table, name: str) -> Rules:
    """`name` serves where the table gives none. Switches go first, so that an item's own keys prevail."""
    for key in filter(table.__contains__, SCHEME_KEYS):
        raise table.error(key, _("it belongs under [scheme]"))
    table.refuse_unknown(RULES_KEYS)
    fields = table.read(_FIELDS)
    if fields.get("name") in ("", *DECLARED, *PRESETS):
        raise table.wrong("name", _("a name that no built-in rule set has"))
    rules = Rules(name, "", ())
    if base:
        extends = (base.name, *base.extends)
        rules = replace(base, name=name, description=f"Extends {base.name}.", origin="", extends=extends)
    if "waits" in fields and "waits" in dict(rules.settings):
        raise table.error("waits", _("in this rule set it is a switch; put it under [switches]"))
    rules = replace(
        _switched(rules, table.table("switches")),
        scheme=_scheme(rules.scheme, table),
        facts=_facts(rules.facts, table.table("declared")),
        **fields,
    )
    if "standard" in table:
        rules = replace(rules, base_forms=(standard_form(table), *rules.base_forms[1:]))
    if 0 < rules.limit < rules.minimum:
        key = "limit" if "limit" in table else "minimum"
        raise table.error(
            key,
            _("the minimum, {minimum}, is above the limit, {limit}").format(
                minimum=rules.minimum, limit=rules.limit
            ),
        )
    rules = replace(rules, items=edited_items(rules, table.table("items")))
    _check_shares(rules, table)
    _check_scheme(rules, table.table("scheme"))
    with table.blaming("items"):
        clauses_of(rules)
    return rules


def _switched(rules: Rules, table: Table) -> Rules:
    settings = {switch.name: [setting for setting, _changes in switch.settings] for switch in rules.switches}
    table.refuse_unknown(settings, N_("there is no such switch"))
    for name in table:
        table.choice(name, settings[name])
    return rules.switched(table.values)


def _scheme(scheme: Scheme, table: Table) -> Scheme:
    own = table.table("scheme")
    for key in filter(own.__contains__, (*NUMBERS, "minimum")):
        raise own.error(key, _("it belongs at the head of the file, above the first [table]"))
    own.refuse_unknown(SCHEME_KEYS)
    scheme = replace(scheme, **table.read(NUMBERS), **own.read(SCHEME_KEYS))
    if not scheme.doubles and scheme.rounding != 1:
        raise table.error("rounding", _("only points and doubles are rounded, and this rule set adds fans"))
    return scheme


def _facts(facts: tuple[Circumstance, ...], table: Table) -> tuple[Circumstance, ...]:
    for key in table:
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", key) or key in ("honours", "honors", "winds", "dragons"):
            raise table.error(
                key, _("a fact's key is small letters, digits and underscores, and names no tiles")
            )
        if any(fact.key == key for fact in facts):
            raise table.error(key, _("there is such a fact already"))
        meaning = table.get(key, PROSE)
        with table.blaming(key):
            facts = with_declared(facts, key, meaning)
    return facts


def _check_scheme(rules: Rules, table: Table) -> None:
    """What the scheme must agree with in the rest of the rule set, whichever of the two was changed."""
    scheme = rules.scheme
    totals = [total for total, _worth in scheme.payment_table]
    if totals and (totals[0] > rules.minimum or any(low >= high for low, high in pairwise(totals))):
        raise table.error(
            "payment_table",
            _("its totals must rise, from the minimum of {minimum} or less").format(minimum=rules.minimum),
        )
    if scheme.fishing and not scheme.losers_score and "fishing" in table:
        raise table.error("fishing", _("only a loser is fishing; set losers_score = true too"))
    for key in set(scheme.apart) - set(rules.keys):
        raise table.error(
            "apart", _("there is no item {key!r}; {hint}").format(key=key, hint=nearest(key, rules.keys))
        )
    for item in rules.enabled:
        if not scheme.doubles and (item.doubles or any(case.doubles for case in item.cases)):
            raise table.error(
                "total",
                _("a sum has no doubles, but {key} is worth some; give it points").format(key=item.key),
            )
        for key in set(item.keeps) & set(scheme.apart):
            raise table.error(
                "apart",
                _("{key} cannot be totalled apart, since {other_key} keeps it").format(
                    key=key, other_key=item.key
                ),
            )


def _check_shares(rules: Rules, table: Table) -> None:
    """A share of the limit must come to a usable number of points, whichever of the two was changed."""
    for item in rules.enabled:
        for limits in (item.limits, *(case.limits for case in item.cases)):
            share = round((limits or 0) * rules.limit)
            if limits and not (share > 0 and share + item.points <= MOST_POINTS):
                own = table.table("items").table(item.key)
                place, key = (own, "limits") if "limits" in own else (table, "limit")
                raise place.error(
                    key,
                    _(
                        "{key} is worth {value}, which is {points:,} points at a limit of {limit:,}; "
                        "change the limit, or give the item from 1 to {most:,} points"
                    ).format(
                        key=item.key,
                        value=replace(item, limits=limits).value,
                        points=share + item.points,
                        limit=rules.limit,
                        most=MOST_POINTS,
                    ),
                )
