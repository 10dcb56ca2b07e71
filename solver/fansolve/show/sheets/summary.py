"""A rule set as its editor sees it: every key, with its present setting."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fansolve.rules.loading import load_rules
from fansolve.rules.tables import shown
from fansolve.show.text.items import item_data
from fansolve.show.text.layout import columns, labelled
from fansolve_models.language import _
from fansolve_models.phrases import name_of
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.rules import Rules


@dataclass(frozen=True, repr=False)
class Summary:
    rules: Rules

    def to_dict(self) -> dict[str, Any]:
        rules, enabled = self.rules, {item.key for item in self.rules.enabled}
        return {
            **heading_data(rules),
            "switches": dict(rules.settings),
            "items": [
                {**item_data(item), "enabled": item.key in enabled, "alone": item.alone, "shape": item.shape}
                for item in rules.items
            ],
        }

    def __str__(self) -> str:
        rules, enabled = self.rules, {item.key for item in self.rules.enabled}
        heading = {
            _("Name"): rules.name,
            _("File"): rules.origin,
            _("Extends"): _(", which extends ").join(rules.extends),
            _("About"): _(rules.own_description),
        }
        switches = [
            [name, shown(setting), f"({', '.join(shown(each) for each, _ in switch.settings)})"]
            for (name, setting), switch in zip(rules.settings, rules.switches, strict=True)
        ]
        items = [
            [
                item.key,
                item.value if item.key in enabled else _("off"),
                name_of(item),
                " ".join(name for name, on in item.options if on),
            ]
            for item in rules.items
        ]
        blocks = [
            labelled(heading),
            columns([[key, text] for key, text in scheme_settings(rules).items()]),
            [_("Switches"), *columns(switches, indent=2)] if switches else [],
            [_("Fans and hands"), *columns(items, indent=2)],
        ]
        return "\n\n".join("\n".join(lines) for lines in blocks if lines)

    __repr__ = __str__


def describe_rules(rules: RulesGiven = "mcr") -> Summary:
    """A rule set's numbers, switches and items, under the keys that a rule file uses."""
    return Summary(load_rules(rules))


def heading_data(rules: Rules) -> dict[str, Any]:
    own = {key: getattr(rules, key) for key in ("name", "description", "extends", "minimum")}
    return own | vars(rules.scheme)


def scheme_settings(rules: Rules) -> dict[str, str]:
    """The minimum and the scheme, as a rule file writes them."""
    return {key: json.dumps(value) for key, value in {"minimum": rules.minimum, **vars(rules.scheme)}.items()}


def listing_text(rule_sets: Sequence[Rules]) -> str:
    return "\n".join(columns([[rules.name, _(rules.description)] for rules in rule_sets]))
