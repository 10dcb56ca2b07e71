"""Explanations as text and as plain data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from textwrap import wrap
from typing import Any

from fansolve.questions.explain.results import Cause, Claim, Difference, Explanation, Rejection
from fansolve.questions.scoring.readings import Reading
from fansolve.questions.scoring.results import Score
from fansolve.show.text.layout import PAGE_WIDTH, columns, labelled
from fansolve.show.text.scores import (
    found_data,
    found_rows,
    reading_data,
    score_text,
    split_text,
)
from fansolve_models.phrases import points_text

_PRINCIPLES = {
    "non-repeat": "Non-Repeat Principle",
    "non-separation": "Non-Separation Principle",
    "non-identical": "Non-Identical Principle",
    "high-versus-low": "High-versus-Low Principle",
    "account-once": "Account-Once Principle",
    "exclusion": "Excluded",
    "scores alone": "Scored alone",
    "last resort": "Not available",
}
_VERDICTS = {"counted": "counted", "lost": "not counted", "absent": "absent", "switched off": "switched off"}


def ruling_text(rejection: Rejection) -> str:
    return f"{_PRINCIPLES[rejection.principle]}: {rejection.reason}"


def rejection_text(rejection: Rejection) -> str:
    return f"{rejection.found}. {ruling_text(rejection)}"


def explanation_text(explanation: Explanation, room: int = PAGE_WIDTH) -> str:
    score = explanation.score
    sections = {
        "Not counted": _rejected_lines(explanation.rejected, room),
        "Other readings": [
            line for reading in explanation.readings for line in _reading_lines(reading, room)
        ],
        "Notes": [line for note in explanation.notes for line in _paragraph(note.text, "  - ", room)],
        "Other rules": [
            line
            for each in explanation.differences
            for line in _paragraph(difference_text(each, score), "  - ", room)
        ],
    }
    blocks = [score_text(score)]
    blocks += ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
    if explanation.claim:
        blocks.append(claim_text(explanation.claim, room))
    return "\n\n".join(blocks)


def claim_heading(claim: Claim) -> str:
    return f"{claim.item.name} ({claim.item.value}): {_VERDICTS[claim.verdict]}"


def claim_text(claim: Claim, room: int = PAGE_WIDTH) -> str:
    item = claim.item
    lines = labelled({"Claim": claim_heading(claim)})
    lines += _paragraph(f'"{item.description}"', "  ", room) if item.description else []
    lines += _paragraph(claim.reason, "  ", room)
    for condition in claim.unmet:
        lines += _paragraph(f"{condition.needs}.", "  Needs: ", room)
        lines += _paragraph(f"{condition.here}.", "  But:   ", room)
    for rejection in claim.rejections:
        lines += _paragraph(
            f"Not {rejection_text(rejection)}" if claim.verdict == "counted" else ruling_text(rejection),
            "  - ",
            room,
        )
    if claim.forced:
        lines += ["", f"  With it: {split_text(claim.forced.split)}"]
        lines += columns(found_rows(claim.forced.counted), right=1, indent=4)
    return "\n".join(lines)


def difference_text(difference: Difference, score: Score) -> str:
    other = difference.score
    if other is None:
        return f"Under {difference.rules} these tiles do not win."
    verdict = "" if other.legal == score.legal else ", a legal win" if other.legal else ", not a legal win"
    gained, lost = _only_in(other, score), _only_in(score, other)
    change = f"it counts {gained}" if gained else f"it does not count {lost}"
    causes = [_cause_text(cause, score.rules.name, difference.rules) for cause in difference.causes]
    return " ".join(
        [
            f"Under {difference.rules} the total is {other.points}{verdict}:",
            f"{change} in place of {lost}." if gained and lost else f"{change}.",
            *(causes or [f"That comes from the changes that {score.rules.name} makes, not from a switch."]),
        ]
    )


def _only_in(score: Score, other: Score) -> str:
    fans = [fan for fan in score.fans if fan not in other.fans]
    return ", ".join(f"{fan.name}{f' x{fan.times}' * (fan.times > 1)} ({fan.total})" for fan in fans)


def _cause_text(cause: Cause, ours: str, theirs: str) -> str:
    here, there = (
        ("yes" if setting else "no") if isinstance(setting, bool) else repr(setting)
        for setting in (cause.here, cause.there)
    )
    return (
        f"The switch '{cause.switch}' makes {points_text(abs(cause.change))} of difference. "
        f"{cause.question} The answer of {ours} is {here}, and of {theirs} {there}."
    )


def _paragraph(text: str, lead: str, room: int) -> list[str]:
    indent = " " * len(lead)
    return wrap(
        text,
        room,
        initial_indent=lead,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def _rejected_lines(rejected: Sequence[Rejection], room: int) -> list[str]:
    """Instances refused for the same reason stand together, and the reason is given once."""
    order = list(dict.fromkeys(map(ruling_text, rejected)))
    ordered = sorted(rejected, key=lambda rejection: order.index(ruling_text(rejection)))
    table = found_rows(tuple(rejection.found for rejection in ordered))
    rows: Iterator[str] = iter(columns(table, right=1, indent=2))
    lead = " " * (6 + max((len(row[0]) for row in table), default=0))
    lines = []
    for ruling, run in groupby(ordered, ruling_text):
        lines += [*(next(rows) for _ in run), *_paragraph(ruling, lead, room)]
    return lines


def reading_summary(reading: Reading) -> str:
    counts = Counter(found.name for found in reading.counted)
    fans = ", ".join(name + f" x{times}" * (times > 1) for name, times in counts.items()) or "no fan"
    return f"{points_text(reading.points)}: {fans}"


def _reading_lines(reading: Reading, room: int) -> list[str]:
    return [f"  {split_text(reading.split)}", *_paragraph(reading_summary(reading), "      ", room)]


def explanation_data(explanation: Explanation) -> dict[str, Any]:
    return {
        "score": explanation.score.to_dict(),
        "rejected": [rejection_data(rejection) for rejection in explanation.rejected],
        "readings": [reading_data(reading) for reading in explanation.readings],
        "waits": list(explanation.waits),
        "notes": [asdict(note) for note in explanation.notes],
        "differences": [
            {
                "rules": difference.rules,
                "score": difference.score and difference.score.to_dict(),
                "causes": [asdict(cause) for cause in difference.causes],
            }
            for difference in explanation.differences
        ],
        "claim": explanation.claim and claim_data(explanation.claim),
    }


def rejection_data(rejection: Rejection) -> dict[str, Any]:
    return {
        **found_data(rejection.found),
        "principle": rejection.principle,
        "displaced_by": [found_data(found) for found in rejection.displaced_by],
        "reason": rejection.reason,
    }


def claim_data(claim: Claim) -> dict[str, Any]:
    return {
        "key": claim.key,
        "name": claim.item.name,
        "verdict": claim.verdict,
        "reason": claim.reason,
        "rejections": [rejection_data(rejection) for rejection in claim.rejections],
        "forced": claim.forced and reading_data(claim.forced),
        "unmet": [asdict(condition) for condition in claim.unmet],
    }
