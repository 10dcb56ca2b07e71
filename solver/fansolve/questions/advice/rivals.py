"""How soon the rivals win under a rule set, and what that costs, judged by the advice for ordinary hands."""

from functools import lru_cache
from math import log

from fansolve.kernel.engines import Engine
from fansolve.kernel.race import RIVALS
from fansolve.kernel.situations import seated
from fansolve.notation.hand import Hand
from fansolve.questions.advice.adviser import Adviser
from fansolve.questions.advice.decision import Decision
from fansolve.questions.advice.pace import Rivals, draws_left
from fansolve.questions.advice.tuning import Tuning
from fansolve_models.situation import SELF_DRAWN
from fansolve_models.tiles import KINDS

# Our own choice of dealt hands: plain ones, and ones that lean to a suit, to pungs and to a value pair.
_DEALT = (
    *("2458m1367p258sEC", "357m12899p467sWF", "34m1267p3589sEEP"),
    *("1234679m5p8sSSNC", "22m4499p177sNCCP", "2467m345p568sFFW"),
)
_TUNING = Tuning().with_effort(0.25)
_CHANCE_UNDER_MCR = 0.24  # of those hands, on average
_DRAWS_SOONER = 4.0  # for e times that chance: a rough fit to self-play under the other built-in rule sets
_MOST_LATER = 10


@lru_cache(64)
def rivals_under(engine: Engine, dealer: bool) -> Rivals:
    """The player's being East matters only to the payments."""
    chance, payment = _ordinary(engine, dealer)
    if dealer:
        sooner = rivals_under(engine, False).sooner
    else:
        sooner = (
            max(round(_DRAWS_SOONER * log(chance / _CHANCE_UNDER_MCR)), -_MOST_LATER)
            if chance
            else -_MOST_LATER
        )
    # Whatever the scheme, a loser pays on average a third of what they would get for the same win.
    return Rivals(sooner, payment / RIVALS)


def _ordinary(engine: Engine, dealer: bool) -> tuple[float, float]:
    """The mean chance of the dealt hands at the usual pace, and the mean payment for their wins."""
    situation = SELF_DRAWN | seated(int(not dealer), 2, 0)
    chance = paid = 0.0
    scorer = engine.take()
    try:
        adviser = engine.tool(scorer, Adviser)
        for hand in map(Hand.parse, _DEALT):
            decision = Decision(
                hand, None, 0, (0,) * KINDS, draws_left(0), "points", True, True, 1, situation, _TUNING
            )
            adviser.start(decision, Rivals(), False)
            (outlook,) = adviser.outlooks(decision, hand, RIVALS, False, False)
            chance, paid = chance + outlook.chance, paid + outlook.value
    finally:
        engine.give(scorer)
    return chance / len(_DEALT), paid / chance if chance else 0.0
