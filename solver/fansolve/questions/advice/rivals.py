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

# Our own choice of ordinary dealt hands.
_DEALT = (
    *("2458m1367p258sEC", "1169m247p3468sSP", "357m12899p467sWF"),
    *("1478m35p22679sNC", "269m4458p135sSWF", "34m1267p3589sEEP"),
)
_TUNING = Tuning().with_effort(0.25)
# These are fitted to self-play: under `mcr`, and the last under the other built-in rule sets.
_CHANCE_UNDER_MCR = 0.16  # of those hands
_REAL_PAYMENT = 1.13  # beside theirs
_DRAWS_SOONER = 3.0  # for each e times that chance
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
    return Rivals(sooner, _REAL_PAYMENT * payment / RIVALS)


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
