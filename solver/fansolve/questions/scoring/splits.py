"""The ways that a hand can be read."""

from typing import Any

from fansolve.kernel.engines import engine_for
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.scoring.readings import Reading
from fansolve.questions.scoring.score import score
from fansolve.shown import Shown
from fansolve_models.signatures import HandGiven, RulesGiven, Text, Wind
from fansolve_models.situation import Situation
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.items import Item


class Readings(Shown, tuple[Reading, ...]):
    """Readings, best first."""

    __slots__ = ()


def splits(hand: HandGiven, **arguments: Any) -> Readings:
    """Every split and placement of the winning tile, each with its candidate instances.

    Takes the arguments of `score`, and raises its errors.
    """
    return Readings(score(hand, **arguments).readings)


def special_hands(
    hand: HandGiven,
    *,
    rules: RulesGiven = "classical",
    seat: Wind = None,
    prevailing: Wind = None,
    notation: Text = None,
) -> tuple[Item, ...]:
    """Every special hand that fourteen tiles match: the serpents, and any that a rule file declares."""
    engine = engine_for(rules)
    with engine.lend() as scorer:
        stated = load_hand(scorer.tiles, hand, HAND_SIZE, notation)
        situation = Situation.merged(stated, seat=seat, prevailing=prevailing)
        shapes = engine.shapes_matched(scorer, situation.code)
    return tuple(item for item in engine.rules.enabled if item.form in shapes)
