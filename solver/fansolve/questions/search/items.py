"""Which items of a rule set no hand can score."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fansolve.questions.scoring.score import score
from fansolve.questions.search.model import HandModel
from fansolve.questions.search.results import OutOfTimeError, TooLargeError
from fansolve.questions.search.running import Clock
from fansolve.rules.resolve import resolve
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import name_of
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.items import Item

TIME_FOR_AN_ITEM = 20.0  # seconds; our own default


@dataclass(frozen=True)
class Unscorable:
    """No hand's best score has an item in `proved`. For the `undecided`, a limit ended the search."""

    proved: tuple[Item, ...]
    undecided: tuple[Item, ...]

    def __bool__(self) -> bool:
        return bool(self.proved or self.undecided)

    def to_dict(self) -> dict[str, Any]:
        return {name: [item.key for item in items] for name, items in vars(self).items()}

    def __str__(self) -> str:
        lines = [
            *(_("{fan} can never be scored (proved)").format(fan=name_of(item)) for item in self.proved),
            *(
                _("{fan}: no hand was found within the search's limits (not proved)").format(
                    fan=name_of(item)
                )
                for item in self.undecided
            ),
        ]
        return "\n".join(lines) or _("Every item can be scored.")


def unscorable(
    rules: RulesGiven = "mcr", *, time_limit: float | None = TIME_FOR_AN_ITEM, progress: bool | None = None
) -> Unscorable:
    """Searches for each item in play that no example already scores, for `time_limit` seconds each."""
    resolved = resolve(rules)[0]
    scored = {item.key for item in resolved.enabled if not item.winner}  # only wins are searched
    for item in resolved.enabled:
        with suppress(HandError):
            example = score(item.example, rules=resolved, **item.example_situation.arguments())
            scored.update(fan.key for fan in example.fans)
    proved, undecided = [], []
    for item in resolved.enabled:
        if item.key in scored:
            continue
        with Clock(time_limit, progress).running() as clock:
            clock.note = item.name
            try:
                model = HandModel(resolved)
                if solution := model.search(clock, None, [model.fans[item.key]]):
                    scored.update(fan.key for fan in solution.score.fans)
                else:
                    proved.append(item)
            except (OutOfTimeError, TooLargeError):
                undecided.append(item)
    return Unscorable(tuple(proved), tuple(item for item in undecided if item.key not in scored))
