"""What a search found, or why it found nothing, as text."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fansolve.show.text.layout import labelled
from fansolve.show.text.scores import score_data, score_text, verdict_text
from fansolve_models.phrases import name_of

if TYPE_CHECKING:  # importing them loads the solver
    from fansolve.questions.scoring.results import Score
    from fansolve.questions.search.hands import Search
    from fansolve.questions.search.pairing import Pair, Pairs
    from fansolve.questions.search.results import Conflict, Solution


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


def ending_data(status: str, conflict: "Conflict | None") -> dict[str, Any]:
    return {"status": status, "conflict": conflict and conflict_data(conflict)}


def conflict_data(conflict: "Conflict") -> dict[str, Any]:
    return {"requests": list(conflict.requests), "smallest": conflict.smallest}


def search_data(search: "Search") -> dict[str, Any]:
    return {**ending_data(search.status, search.conflict), "hands": list(map(score_data, search.found))}


def solution_data(solution: "Solution") -> dict[str, Any]:
    return {**score_data(solution.score), "proved": solution.proved, "bound": solution.bound}


def solution_text(solution: "Solution") -> str:
    if solution.objective is None:
        verdict = ""
    elif solution.proved:
        verdict = f"{solution.objective} is proved: no hand does better"
    else:
        verdict = f"{solution.objective} is not proved: time ran out with the bound at {solution.bound}"
    return "\n".join([score_text(solution.score), *labelled({"Optimum": verdict})])


def hands_text(scores: "Sequence[Score]", answers: bool = True) -> str:
    """Each hand with its situation, and with its total and fans unless it is to be a question."""
    lines = []
    for number, score in enumerate(scores, 1):
        fans = ", ".join(name_of(fan) + f" x{fan.times}" * (fan.times > 1) for fan in score.fans)
        lines += [f"{number:>3}. {score.hand}", f"     {score.situation}"]
        lines += [f"     {verdict_text(score)}: {fans}"] * answers
    return "\n".join(lines)


def quiz_text(scores: "Sequence[Score]") -> str:
    return (
        f"What does each hand score?\n{hands_text(scores, answers=False)}\n\f\nAnswers\n{hands_text(scores)}"
    )


def pair_text(pair: "Pair") -> str:
    return f"{pair.first.name} with {pair.second.name}: {_finding(pair)}"


def _finding(pair: "Pair") -> str:
    if pair.example:
        return f"{pair.example.hand} ({pair.example.situation})"
    return "proved impossible" if pair.status == "impossible" else "ran out of time; nothing is proved"


def pairs_text(pairs: "Pairs") -> str:
    counts = Counter(pair.status for pair in pairs)
    summary = f"{counts['possible']} of {len(pairs)} pairs can be scored in one hand; "
    summary += f"{counts['impossible']} proved impossible"
    summary += f"; {counts['undecided']} ran out of time" * bool(counts["undecided"])
    return "\n".join([*map(pair_text, pairs), *["", summary] * (len(pairs) != 1)])


def pairs_data(pairs: "Pairs") -> dict[str, Any]:
    return {"pairs": list(map(pair_data, pairs))}


def pair_data(pair: "Pair") -> dict[str, Any]:
    example = pair.example and {
        "hand": str(pair.example.hand),
        "situation": pair.example.situation.arguments(),
        "points": pair.example.points,
    }
    return {"fans": [pair.first.key, pair.second.key], "status": pair.status, "example": example}
