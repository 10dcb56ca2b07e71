"""`python -m benchmarks.agreement` compares `guobiao` with PyMahjongGB at full size."""

import secrets
import sys
from itertools import islice

import fansolve as fs
from fansolve.questions.survey.samples import Sampler
from fansolve_models.rulesets.mcr import GUOBIAO
from support import peer
from support.wins import one_suit_wins


def compare(name, wins):
    count, differing, seen = 0, 0, set()
    for hand, situation in wins:
        score = fs.score(str(hand), rules="guobiao", **situation)
        seen.update(fan.item.number for fan in score.fans)
        count += 1
        if score.points != peer.total(hand, **situation):
            differing += 1
            print(f"differs: {hand} {situation}")
    print(f"{name}: {count:,} hands, {differing} differing totals, {len(seen - {None})} of the 81 fans")
    return differing


seed = secrets.randbelow(10**6)
faults = compare(f"generated, seed {seed}", islice(Sampler(GUOBIAO, seed), 1_000_000))
faults += compare(
    "one suit, both ways", ((h, {"by": by}) for h in one_suit_wins() for by in ("discard", "self"))
)
sys.exit(bool(faults))
