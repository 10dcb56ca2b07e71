"""What a search found, or why it found nothing, as text."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fansolve.show.text.hands import kongs_text
from fansolve.show.text.layout import labelled
from fansolve.show.text.scores import score_data, score_text, verdict_text
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import colon, commas, listed, name_of, remarked, semicolons, times_text

if TYPE_CHECKING:  # importing them loads the solver
    from fansolve.questions.scoring.results import Score
    from fansolve.questions.search.hands import Search
    from fansolve.questions.search.pairing import Pair, Pairs
    from fansolve.questions.search.results import Conflict, Solution


def conflict_text(conflict: "Conflict") -> str:
    first, *others = conflict.requests or (_("these rules"),)
    if not others:
        reason = _("proved impossible: no winning hand goes with {first}")
    elif len(others) == 1:
        reason = _("proved impossible: {first} cannot go with {others}")
    else:
        reason = _("proved impossible: {first} cannot go with {others} together")
    unfinished = "" if conflict.smallest else _("time ran out before this was narrowed")
    return remarked(reason.format(first=first, others=listed(others)), unfinished)


def search_text(search: "Search") -> str:
    if search.status == "impossible":
        return str(search.conflict)
    count = len(search.found)
    return {
        "open": _("{hands} so far"),
        "exhausted": _("{hands}, and it is proved that there is no other"),
        "out of time": _("ran out of time after {hands}; nothing is proved about any others"),
    }[search.status].format(hands=ngettext("{count} hand", "{count} hands", count).format(count=count))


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
        verdict = _("{best} is proved: no hand does better")
    else:
        verdict = _("{best} is not proved: time ran out with the bound at {bound}")
    return "\n".join(
        [
            score_text(solution.score),
            *labelled({_("Optimum"): verdict.format(best=solution.objective, bound=solution.bound)}),
        ]
    )


def hands_text(scores: "Sequence[Score]", answers: bool = True) -> str:
    """Each hand with its situation, and with its total and fans unless it is to be a question."""
    lines = []
    for number, score in enumerate(scores, 1):
        fans = commas(times_text(name_of(fan), fan.times) for fan in score.fans)
        lines += [
            f"{number:>3}. {score.hand}",
            f"     {semicolons(str(score.situation), kongs_text(score.hand))}",
        ]
        lines += [f"     {colon(verdict_text(score), fans)}"] * answers
    return "\n".join(lines)


def quiz_text(scores: "Sequence[Score]") -> str:
    questions = [_("What does each hand score?"), hands_text(scores, answers=False)]
    return "\n".join([*questions, "\f", _("Answers"), hands_text(scores)])


def pair_text(pair: "Pair") -> str:
    return _("{first} with {second}: {finding}").format(
        first=name_of(pair.first), second=name_of(pair.second), finding=_finding(pair)
    )


def _finding(pair: "Pair") -> str:
    if pair.example:
        return remarked(pair.example.hand, pair.example.situation)
    return _("proved impossible") if pair.status == "impossible" else _("ran out of time; nothing is proved")


def pairs_text(pairs: "Pairs") -> str:
    counts = Counter(pair.status for pair in pairs)
    summary = semicolons(
        _("{possible} of {pairs} pairs can be scored in one hand").format(
            possible=counts["possible"], pairs=len(pairs)
        ),
        _("{impossible} proved impossible").format(impossible=counts["impossible"]),
        _("{undecided} ran out of time").format(undecided=counts["undecided"]) * bool(counts["undecided"]),
    )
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
