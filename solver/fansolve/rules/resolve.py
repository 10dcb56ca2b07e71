"""From a `rules=` argument to the rule set that it means."""

from fansolve_models.errors import RulesError, nearest
from fansolve_models.vocabulary.rules import Rules

BUILT_IN = ("mcr", "guobiao", "classical")


def resolve(rules: object) -> tuple[Rules, bool]:
    """The rule set, and whether it came from a user's file and so may change."""
    if isinstance(rules, Rules):
        return rules, False
    if rules in ("mcr", "guobiao"):
        from fansolve_models.rulesets.mcr import GUOBIAO, MCR

        return (MCR if rules == "mcr" else GUOBIAO), False
    if rules == "classical":
        from fansolve_models.rulesets.classical import CLASSICAL

        return CLASSICAL, False
    raise RulesError(f"there is no rule set {rules!r:.80}; {nearest(rules, BUILT_IN)}")


def portable(rules: Rules) -> Rules | str:
    """What to pickle for a rule set: a built-in one's name, which is far smaller."""
    return rules.name if rules.name in BUILT_IN and resolve(rules.name)[0] == rules else rules
