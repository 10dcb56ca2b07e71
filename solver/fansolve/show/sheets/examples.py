"""For each fan or special hand, a hand that really scores it under the rules being printed."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from fansolve.questions.scoring.losers import LoserScore, score_loser
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve.questions.survey.samples import Sampler
from fansolve_models.errors import HandError, RulesError
from fansolve_models.phrases import clauses
from fansolve_models.situation import Situation
from fansolve_models.tiles import WIND_LETTERS
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules

if TYPE_CHECKING:
    from fansolve.questions.search.running import Clock

Example = Score | LoserScore

_ORDINARY = Situation(seat="S")
_WINDS = ("seat", "prevailing")
_DRAWS = 300
_SECONDS_TO_SEARCH = 10
_SECONDS_IN_ALL = 40.0  # for one rule set, where dozens of fans may be beyond scoring


@lru_cache(maxsize=1024)
def example_of(item: Item, rules: Rules) -> Example | None:
    """Its declared one, unless an edit has let something else outscore it there. None if none is found."""
    declared = _scored(item, rules, item.example, item.example_situation.arguments())
    if declared or not item.winner:
        return declared
    # A special hand that no draw of its own shape scores is not worth the solver's seconds.
    return _drawn(item, rules) or (None if item.form else _searched(item, rules))


def circumstances(example: Example, item: Item) -> str:
    """Only what is out of the ordinary, and the winds where they matter."""
    given, ordinary = example.situation.arguments(), _ORDINARY.arguments()

    def matters(name: str) -> bool:
        if name not in _WINDS:
            return bool(given[name] != ordinary.get(name))
        return not all(
            _scored(item, example.rules, str(example.hand), given | {name: w}) for w in WIND_LETTERS
        )

    return clauses(*(phrase for name, phrase in example.situation.phrases().items() if matters(name)))


def _scored(item: Item, rules: Rules, hand: str, situation: dict[str, Any]) -> Example | None:
    with suppress(HandError):
        if item.winner:
            scored: Example = score(hand, rules=rules, **situation)
        else:
            stated = {name: value for name, value in situation.items() if value != vars(_ORDINARY).get(name)}
            scored = score_loser(hand, rules=rules, **{"seat": _ORDINARY.seat, **stated})
        if any(fan.key == item.key for fan in scored.fans):
            return scored
    return None


def _drawn(item: Item, rules: Rules) -> Example | None:
    sampler = Sampler(rules, 0)
    wins = list(filter(None, islice(sampler.of_shape(item.form) if item.form else sampler, _DRAWS)))
    plain = [(hand, item.example_situation.arguments()) for hand, _drawn_with in wins]
    return next(filter(None, (_scored(item, rules, str(hand), how) for hand, how in plain + wins)), None)


@lru_cache(maxsize=64)
def _clock_for(rules: Rules) -> "Clock":
    from fansolve.questions.search.running import Clock

    return Clock(_SECONDS_IN_ALL)


def _searched(item: Item, rules: Rules) -> Example | None:
    from fansolve.questions.search.hands import find

    # An ordinary win makes the clearest example, where one will do.
    for situation in (_ORDINARY.arguments(), {}):
        with _clock_for(rules).running() as clock, suppress(HandError, RulesError):
            if (seconds := min(_SECONDS_TO_SEARCH, clock.left)) <= 0:
                return None
            search = find(rules=rules, has=[item.key], time_limit=seconds, progress=False, **situation)
            if search.take(1):
                return search.found[0]
    return None
