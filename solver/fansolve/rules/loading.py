"""Rule sets from Python: one by name or path, and one with edits."""

from fansolve.rules.edits import edited
from fansolve.rules.names import BUILT_IN
from fansolve.rules.resolve import resolve
from fansolve.rules.tables import Table
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.rules import Rules


def load_rules(rules: RulesGiven = "mcr") -> Rules:
    """A built-in rule set by name, or a rule file as it stands now. A fault raises `RulesError`."""
    return resolve(rules)[0]


def extend_rules(extends: RulesGiven, **edits: object) -> Rules:
    """A new rule set. The keywords are a rule file's keys, with dicts for its tables.

    `extend_rules("mcr", minimum=6, items={"ruby_snake": {"points": 32}})`
    """
    base = load_rules(extends)
    name = f"{base.name.removesuffix(' (edited)')} (edited)"
    return edited(base, Table(edits, "extend_rules"), name)


def list_rules() -> tuple[Rules, ...]:
    """Every built-in rule set."""
    return tuple(map(load_rules, BUILT_IN))
