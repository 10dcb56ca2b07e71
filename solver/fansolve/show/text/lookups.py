"""Answers that are no result of the library's: a hand in other notations, and a look-up of fans."""

from collections.abc import Callable
from typing import NamedTuple

from fansolve.notation.hand import Hand
from fansolve.notation.notations import NOTATIONS
from fansolve.rules import catalogue
from fansolve.show.text.items import grades_text, item_data, item_text, items_text
from fansolve.show.text.layout import columns
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven


class Lookup(NamedTuple):
    text: Callable[[], str]
    data: Callable[[], object]


def conversion(
    hand: str, to: str | None = None, tiles_only: bool = False, notation: str | None = None
) -> Lookup:
    parsed = Hand.parse(hand, notation)
    if to is not None:
        text = parsed.write(to, tiles_only=tiles_only)
        return Lookup(lambda: text, lambda: {to: text})
    texts = {name: _attempt(parsed, name, tiles_only) for name in NOTATIONS}
    rows = [(name, _("(only with --tiles-only)") if text is None else text) for name, text in texts.items()]
    return Lookup(lambda: "\n".join(columns(rows)), lambda: texts)


def _attempt(hand: Hand, notation: str, tiles_only: bool) -> str | None:
    try:
        return hand.write(notation, tiles_only=tiles_only)
    except HandError:
        return None


def fan_lookup(name: str | int = "", grades: bool = False, rules: RulesGiven = "mcr") -> Lookup:
    if name != "":
        item = catalogue.fan(name, rules)
        return Lookup(lambda: item_text(item), lambda: item_data(item))
    counts = catalogue.grades(rules)
    if grades:
        return Lookup(lambda: grades_text(counts), lambda: counts)
    items = catalogue.fans(rules)
    return Lookup(lambda: items_text(items, counts), lambda: [item_data(item) for item in items])
