"""The built-in rule sets: those declared in Python, and those that are rule files."""

import os

from fansolve_models import rulesets
from fansolve_models.vocabulary.rules import Rules

FOLDER = os.path.dirname(rulesets.__file__)
LIBRARY = "western"  # the file there that holds special hands, and is no rule set
DECLARED = ("mcr", "guobiao", "classical")
PRESETS = ("serpents-cc", "serpents-d", "serpents-am", "serpents-f", "serpents-au", "serpents-co")
_FILES = {name.removesuffix(".toml") for name in os.listdir(FOLDER) if name.endswith(".toml")}
BUILT_IN = (*DECLARED, *sorted(_FILES - {LIBRARY, *PRESETS}), *PRESETS)


def declared(name: str) -> Rules:
    """Each is imported when it is asked for, so that scoring under one does not wait for the others."""
    if name == "classical":
        from fansolve_models.rulesets.classical import CLASSICAL

        return CLASSICAL
    from fansolve_models.rulesets.mcr import GUOBIAO, MCR

    return MCR if name == "mcr" else GUOBIAO
