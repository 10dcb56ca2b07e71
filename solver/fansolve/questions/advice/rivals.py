"""How soon the rivals win under a rule set, and what that costs, judged by the advice for dealt hands."""

from functools import lru_cache
from math import log
from random import Random
from statistics import fmean

from fansolve.kernel.engines import Engine
from fansolve.kernel.race import RIVALS
from fansolve.kernel.situations import seated
from fansolve.notation.hand import Hand
from fansolve.questions.advice.adviser import Adviser, Outlook
from fansolve.questions.advice.decision import Decision
from fansolve.questions.advice.pace import Rivals, draws_left
from fansolve.questions.advice.tuning import Tuning
from fansolve_models.situation import SELF_DRAWN
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS

_RANDOM_HANDS = 20
# Our own choice of the luckier hands that so few would miss, and that bring much of the payments.
# They lean to a suit, to pungs and to a value pair.
_LEANING = ("34m1267p3589sEEP", "1234679m5p8sSSNC", "22m4499p177sNCCP", "2467m345p568sFFW")
_TUNING = Tuning().with_effort(0.25)
_CHANCE_UNDER_MCR = 0.146  # of the random hands, on average
_DRAWS_SOONER = 5.5  # for e times that chance: a rough fit to self-play under the other built-in rule sets
_MOST_LATER = 10


@lru_cache(64)
def rivals_under(engine: Engine, dealer: bool) -> Rivals:
    """The player's being East matters only to the payments."""
    outlooks = _dealt(engine, dealer)
    chance = fmean(each.chance for each in outlooks[:_RANDOM_HANDS])
    if not chance:
        return Rivals(-_MOST_LATER, 0.0)
    sooner = max(round(_DRAWS_SOONER * log(chance / _CHANCE_UNDER_MCR)), -_MOST_LATER)
    payment = sum(each.value for each in outlooks) / sum(each.chance for each in outlooks)
    # Whatever the scheme, a loser pays on average a third of what they would get for the same win.
    return Rivals(sooner, payment / RIVALS)


def _dealt(engine: Engine, dealer: bool) -> list[Outlook]:
    """Those of the random hands and then the leaning ones, at the usual pace and with nothing to lose."""
    random = Random(0)
    deals = (
        random.sample(range(KINDS), HAND_SIZE - 1, counts=[COPIES] * KINDS) for _ in range(_RANDOM_HANDS)
    )
    situation = SELF_DRAWN | seated(int(not dealer), 2, 0)
    outlooks = []
    with engine.lend() as scorer:
        adviser = engine.tool(scorer, Adviser)
        for hand in (*map(Hand, map(tuple, deals)), *map(Hand.parse, _LEANING)):
            decision = Decision(
                hand, None, 0, (0,) * KINDS, draws_left(0), "points", True, True, 1, situation, _TUNING
            )
            adviser.start(decision, Rivals())
            outlooks += adviser.outlooks(decision, hand, RIVALS, False, False)
    return outlooks
