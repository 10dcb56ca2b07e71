"""The built-in rule sets: those declared in Python, and the presets, which are rule files."""

from fansolve_models.vocabulary.rules import Rules

DECLARED = ("mcr", "guobiao", "classical")
PRESETS = ("serpents-cc", "serpents-d", "serpents-am", "serpents-f", "serpents-au", "serpents-co")
BUILT_IN = (*DECLARED, *PRESETS)


def declared(name: str) -> Rules:
    """Each is imported when it is asked for, so that scoring under one does not wait for the others."""
    if name == "classical":
        from fansolve_models.rulesets.classical import CLASSICAL

        return CLASSICAL
    from fansolve_models.rulesets.mcr import GUOBIAO, MCR

    return MCR if name == "mcr" else GUOBIAO
