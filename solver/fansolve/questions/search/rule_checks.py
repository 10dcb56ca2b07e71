"""`check_rules`: what is wrong with a rule set that loads."""

from dataclasses import dataclass
from typing import Any

from fansolve.questions.scoring.losers import STANDING, score_loser
from fansolve.questions.scoring.splits import splits
from fansolve.questions.search.items import TIME_FOR_AN_ITEM, Unscorable, unscorable
from fansolve.rules.loading import load_rules
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import name_of
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules


@dataclass(frozen=True, repr=False)
class RulesCheck:
    """Warnings about a rule set. `examples` pairs an item's key with why its example does not fit."""

    rules: Rules
    examples: tuple[tuple[str, str], ...]
    unscorable: Unscorable

    @property
    def warnings(self) -> tuple[str, ...]:
        return (
            *(f"items.{key}.example: {reason}" for key, reason in self.examples),
            *(
                _("items.{key}: no hand can ever score {fan} (proved)").format(key=i.key, fan=name_of(i))
                for i in self.unscorable.proved
            ),
            *(
                _("items.{key}: no hand for {fan} was found within the search's limits (not proved)").format(
                    key=item.key, fan=name_of(item)
                )
                for item in self.unscorable.undecided
            ),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "rules": self.rules.name,
            "warnings": list(self.warnings),
            "examples": dict(self.examples),
            "unscorable": self.unscorable.to_dict(),
        }

    def __str__(self) -> str:
        heading = _("{rules} is valid, with {count} items in play").format(
            rules=self.rules.name, count=len(self.rules.enabled)
        )
        if not self.warnings:
            return _("{heading}, and each can be scored.").format(heading=heading)
        return "\n  ".join((_("{heading}, but:").format(heading=heading), *self.warnings))

    __repr__ = __str__


def check_rules(
    rules: RulesGiven = "mcr", *, time_limit: float | None = TIME_FOR_AN_ITEM, progress: bool | None = None
) -> RulesCheck:
    """Loads the rules, tries each example, and searches for items that no hand can score.

    A fault raises `RulesError`; the rest are warnings. `time_limit` is in seconds, for each item.
    """
    loaded = load_rules(rules)
    examples = tuple((item.key, reason) for item in loaded.enabled if (reason := _misfit(item, loaded)))
    return RulesCheck(loaded, examples, unscorable(loaded, time_limit=time_limit, progress=progress))


def _misfit(item: Item, rules: Rules) -> str:
    if not item.example or item.fallback:
        return ""
    try:
        arguments = item.example_situation.arguments()
        if item.winner:
            readings = list(splits(item.example, rules=rules, **arguments))
        else:
            held = {name: arguments[name] for name in STANDING if name in arguments}
            readings = [score_loser(item.example, rules=rules, **held).reading]
    except HandError as error:
        return str(error)
    found = any(fan.key == item.key for reading in readings for fan in reading.candidates)
    return (
        ""
        if found
        else _("{example} ({situation}) is not {fan}").format(
            example=item.example, situation=item.example_situation, fan=name_of(item)
        )
    )
