"""What a search found, or why it found nothing, as text."""

from typing import TYPE_CHECKING

from fansolve.reports.layout import labelled
from fansolve.reports.scores import score_text

if TYPE_CHECKING:
    from fansolve.search.hands import Search
    from fansolve.search.results import Conflict, Solution


def conflict_text(conflict: "Conflict") -> str:
    if len(conflict.requests) < 2:
        reason = f"no winning hand goes with {''.join(conflict.requests) or 'these rules'}"
    else:
        first, *middle, last = conflict.requests
        others = f"{', '.join(middle)} and {last} together" if middle else last
        reason = f"{first} cannot go with {others}"
    return f"proved impossible: {reason}" + " (time ran out before this was narrowed)" * (
        not conflict.smallest
    )


def search_text(search: "Search") -> str:
    hands = f"{len(search.found)} hand{'s' * (len(search.found) != 1)}"
    return {
        "open": f"{hands} so far",
        "exhausted": f"{hands}, and it is proved that there is no other",
        "impossible": str(search.conflict),
        "out of time": f"ran out of time after {hands}; nothing is proved about any others",
    }[search.status]


def solution_text(solution: "Solution", language: str = "en") -> str:
    if solution.objective is None:
        verdict = ""
    elif solution.proved:
        verdict = f"{solution.objective} is proved: no hand does better"
    else:
        verdict = f"{solution.objective} is not proved: time ran out with the bound at {solution.bound}"
    return "\n".join([score_text(solution.score, language), *labelled({"Optimum": verdict})])
