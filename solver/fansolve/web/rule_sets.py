"""The rule sets that a request may name. It can never name a path."""

import os
from collections.abc import Sequence
from dataclasses import replace

from fansolve.rules.resolve import BUILT_IN, resolve
from fansolve_models.errors import RulesError, nearest
from fansolve_models.language import _
from fansolve_models.vocabulary.rules import Rules


class RuleSets:
    """Those named at the start, and the built-in ones. Files are read once."""

    def __init__(self, named: Sequence[str] = ()) -> None:
        self._by_name: dict[str, Rules | str] = {}
        self._by_file: dict[str, Rules] = {}
        for each in dict.fromkeys(named):
            rules, from_file = resolve(each)
            if from_file and (rules.name in BUILT_IN or rules.name in self._by_name):
                raise RulesError(
                    _("{file} is called {name}, as another rule set is; give it a name of its own").format(
                        file=each, name=rules.name
                    )
                )
            # A score sheet names its rule file, and must not tell others this machine's folders.
            rules = replace(rules, origin=os.path.basename(each))
            self._by_name[rules.name] = rules if from_file else each
            if from_file:
                self._by_file |= {os.path.basename(each): rules, each: rules}
        self.first = next(iter(self._by_name.values()), None)  # None where none was named
        self._by_name |= {name: name for name in BUILT_IN}
        self.of_clubs = tuple(self._by_file.values())
        self.names = tuple(self._by_name)

    def get(self, name: object) -> Rules | str | None:
        return (self._by_name.get(name) or self._by_file.get(name)) if isinstance(name, str) else None

    def __getitem__(self, name: object) -> Rules | str:
        if rules := self.get(name):
            return rules
        raise RulesError(
            _("this server has no rule set {name}; {hint}").format(
                name=f"{name!r:.60}", hint=nearest(name, self.names)
            )
        )
