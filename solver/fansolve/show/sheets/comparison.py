"""The differences between two rule sets."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fansolve.rules.loading import load_rules
from fansolve.rules.tables import shown
from fansolve.show.sheets.summary import scheme_settings
from fansolve.show.text.items import condition_text
from fansolve.show.text.layout import columns
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules

_TEXTS = ("name", "chinese", "description", "category", "series")
_LISTS = ("aliases", "implies", "covers", "absorbs", "excludes", "keeps")
_WIDEST_COLUMN = 40


class RuleDifference(NamedTuple):
    """`key` is as a rule file would write it, such as `items.ruby_snake.allow_melded`."""

    key: str
    first: str
    second: str


@dataclass(frozen=True, repr=False)
class Comparison:
    first: str
    second: str
    differences: tuple[RuleDifference, ...]

    def to_dict(self) -> dict[str, Any]:
        differences = [each._asdict() for each in self.differences]
        return {"first": self.first, "second": self.second, "differences": differences}

    def __str__(self) -> str:
        if not self.differences:
            return _("{first} and {second} do not differ").format(first=self.first, second=self.second)
        long = [each for each in self.differences if max(map(len, each[1:])) > _WIDEST_COLUMN]
        short = [each for each in self.differences if each not in long]
        blocks = [columns([(_("Key"), self.first, self.second), *short])] if short else []
        blocks += [
            [key, *columns([(self.first, first), (self.second, second)], indent=2)]
            for key, first, second in long
        ]
        return "\n\n".join("\n".join(lines) for lines in blocks)

    __repr__ = __str__


def compare_rules(first: RulesGiven, second: RulesGiven) -> Comparison:
    """Every number, switch and item in which two rule sets differ."""
    one, other = load_rules(first), load_rules(second)
    differences = _between("", _settings(one), _settings(other))
    ours, theirs = ({item.key: item for item in rules.enabled} for rules in (one, other))
    for key in dict.fromkeys((*ours, *theirs)):
        if key in ours and key in theirs:
            differences += _between(f"items.{key}.", _facets(ours[key]), _facets(theirs[key]))
        else:
            values = (items[key].value if key in items else _("off") for items in (ours, theirs))
            differences.append(RuleDifference(f"items.{key}", *values))
    return Comparison(one.name, other.name, tuple(differences))


def _between(prefix: str, first: dict[str, str], second: dict[str, str]) -> list[RuleDifference]:
    pairs = {key: (first.get(key) or _("none"), second.get(key) or _("none")) for key in (*first, *second)}
    return [RuleDifference(prefix + key, *pair) for key, pair in pairs.items() if pair[0] != pair[1]]


def _settings(rules: Rules) -> dict[str, str]:
    return {
        **scheme_settings(rules),
        **{f"switches.{name}": shown(setting) for name, setting in rules.settings},
    }


def _facets(item: Item) -> dict[str, str]:
    return {
        "value": item.value,
        "alone": shown(item.alone or bool(item.limits)),
        **{key: getattr(item, key) for key in _TEXTS},
        **{key: ", ".join(sorted(getattr(item, key))) for key in _LISTS},
        **{option: shown(on) for option, on in item.options},
        "condition": condition_text(item),
        "cases": ", ".join(key for case in item.cases for key in (*case.implies, *case.absorbs)),
    }
