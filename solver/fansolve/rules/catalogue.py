"""Listing and looking up what a rule set scores."""

from fansolve.rules.resolve import resolve
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.items import Item


def fans(rules: RulesGiven = "mcr") -> tuple[Item, ...]:
    """The fans, or other items, that are in play, in the rule set's order."""
    return resolve(rules)[0].enabled


def fan(name: str | int, rules: RulesGiven = "mcr") -> Item:
    """One fan by key, number, or name in English or Chinese. An unknown name raises `RulesError`."""
    return resolve(rules)[0].item(name)


def grades(rules: RulesGiven = "mcr") -> dict[int, int]:
    """How many fans there are at each value, highest first."""
    return resolve(rules)[0].grades
