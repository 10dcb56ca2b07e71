"""From a `rules=` argument to the rule set that it means."""

import os
from functools import cache
from typing import TYPE_CHECKING

from fansolve.rules.names import BUILT_IN as BUILT_IN
from fansolve.rules.names import DECLARED, declared
from fansolve_models.errors import RulesError
from fansolve_models.language import _
from fansolve_models.vocabulary.rules import Rules

if TYPE_CHECKING:
    from fansolve.rules.watching import WatchedFile

_MOST_WATCHED = 256
_WATCHED: dict[str, "WatchedFile"] = {}


def resolve(rules: object) -> tuple[Rules, bool]:
    """The rule set, and whether it came from a user's file and so may change.

    A built-in name goes before a file of that name. A file gives the same object until it is edited.
    """
    if isinstance(rules, str):
        if rules in BUILT_IN:
            return built_in(rules), False
        path = rules
    elif isinstance(rules, Rules):
        return rules, False
    elif hasattr(rules, "__fspath__"):
        path = os.fsdecode(rules)
    else:
        raise RulesError(
            _("rules must be a built-in name, a path or a Rules, not {sort}").format(
                sort=type(rules).__name__
            )
        )
    watched = _WATCHED.get(path)
    if watched is None or not watched.is_current():
        # The reader is imported only now, so that the built-in rule sets start without it.
        from fansolve.rules.watching import WatchedFile

        if len(_WATCHED) >= _MOST_WATCHED:
            _WATCHED.clear()
        watched = _WATCHED[path] = WatchedFile(path)
    return watched.rules, True


@cache
def built_in(name: str) -> Rules:
    if name in DECLARED:
        return declared(name)
    from fansolve.rules.files import preset

    return preset(name)


def portable(rules: Rules) -> Rules | str:
    """What to pickle for a rule set: a built-in one's name, which is far smaller."""
    return rules.name if rules.name in BUILT_IN and resolve(rules.name)[0] == rules else rules
