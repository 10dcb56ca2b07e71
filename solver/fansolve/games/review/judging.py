"""Judges one decision."""

from collections.abc import Mapping
from typing import Any

from fansolve.games.positions import ADVISE_ARGUMENTS
from fansolve.games.review.results import LEAST_LOSS, Mistake, Rated, Readiness, Reviewed
from fansolve.notation.hand import Hand
from fansolve.questions.advice.call import advise
from fansolve.questions.advice.results import Advice
from fansolve.questions.shanten import shanten
from fansolve.questions.waits import waits
from fansolve_models.tiles import KIND_OF

# Our choice: the plan behind a choice takes a second search, so only a loss of this many points gets one.
_WORTH_A_PLAN = 1.0


def judge(row: Mapping[str, Any], *, rules: Any, effort: float | None, plans: bool) -> Reviewed:
    advice = advise(**{name: row[name] for name in ADVISE_ARGUMENTS}, rules=rules, effort=effort)
    choices = tuple(
        Rated(each.action, each.meld, each.discard if each.meld is None else None, each.chance, each.value)
        for each in advice
    )
    done = (row["played"], row["played_meld"], row["played_discard"])
    played = next(
        (each for each in choices if (each.action, each.meld and str(each.meld), each.discard) == done), None
    )
    loss = choices[0].value - played.value if played else 0
    wants_plan = plans and loss >= _WORTH_A_PLAN and choices[0].action != "win"
    return Reviewed(
        row,
        advice.hand,
        choices,
        played,
        _mistake(advice, played, choices[0]) if played and loss >= LEAST_LOSS else None,
        _readiness(advice, row["played_discard"]) if row["played_discard"] else None,
        next(iter(advice.best.plans), None) if wants_plan else None,
    )


def _mistake(advice: Advice, played: Rated, best: Rated) -> Mistake:
    if "win" in (played.action, best.action):
        return "passed_win" if best.action == "win" else "cheap_win"
    if advice.offered:
        return "missed_claim" if played.meld is None else "wrong_claim" if best.meld else "needless_claim"
    if not (played.discard and best.discard):
        return "kong"
    own, better = (
        shanten(_after(advice, tile), **_standing(advice)).exchanges or 0
        for tile in (played.discard, best.discard)
    )
    if own != better:
        return "slow_discard" if own > better else "hasty_discard"
    return "poorer_wait" if own == 0 else "narrow_discard" if played.chance < best.chance else "cheap_discard"


def _readiness(advice: Advice, discard: str) -> Readiness | None:
    found = waits(_after(advice, discard), seen=[*advice.seen, discard], **_standing(advice))
    live = [wait for wait in found if wait.left]
    if not live:
        return None
    if any(wait.discard.legal for wait in live):
        return "legal"
    return "self_drawn_only" if any(wait.legal for wait in live) else "not_legal"


def _after(advice: Advice, discard: str) -> Hand:
    return advice.hand.minus(KIND_OF[discard])


def _standing(advice: Advice) -> dict[str, Any]:
    return {"rules": advice.rules, "seat": advice.situation.seat, "prevailing": advice.situation.prevailing}
