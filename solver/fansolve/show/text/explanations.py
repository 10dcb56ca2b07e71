"""Explanations as text and as plain data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from fansolve.questions.explain.call import reworded
from fansolve.questions.explain.results import Cause, Claim, Difference, Explanation, Rejection
from fansolve.questions.scoring.readings import Found, Reading
from fansolve.questions.scoring.results import Score
from fansolve.show.text.items import setting_text
from fansolve.show.text.layout import PAGE_WIDTH, columns, labelled, wrapped
from fansolve.show.text.scores import found_data, found_rows, reading_data, score_text, split_text
from fansolve_models.language import N_, _
from fansolve_models.phrases import (
    clauses,
    colon,
    commas,
    name_of,
    points_text,
    remarked,
    sentences,
    times_text,
)

_PRINCIPLES = {
    "non-repeat": N_("Non-Repeat Principle"),
    "non-separation": N_("Non-Separation Principle"),
    "non-identical": N_("Non-Identical Principle"),
    "high-versus-low": N_("High-versus-Low Principle"),
    "account-once": N_("Account-Once Principle"),
    "exclusion": N_("Excluded"),
    "scores alone": N_("Scored alone"),
    "last resort": N_("Not available"),
}
_VERDICTS = {
    "counted": N_("counted"),
    "lost": N_("not counted"),
    "absent": N_("absent"),
    "switched off": N_("switched off"),
}


def ruling_text(rejection: Rejection) -> str:
    return colon(_(_PRINCIPLES[rejection.principle]), rejection.reason)


def found_text(found: Found) -> str:
    return " ".join([name_of(found.item), *map(str, found.sets)])


def rejection_text(rejection: Rejection) -> str:
    return _("{fan}. {ruling}").format(fan=found_text(rejection.found), ruling=ruling_text(rejection))


def explanation_text(explanation: Explanation, room: int = PAGE_WIDTH) -> str:
    explanation = reworded(explanation)
    score = explanation.score
    sections = {
        _("Not counted"): _rejected_lines(explanation.rejected, room),
        _("Other readings"): [
            line for reading in explanation.readings for line in _reading_lines(reading, room)
        ],
        _("Notes"): [line for note in explanation.notes for line in wrapped(note.text, room, "  - ")],
        _("Other rules"): [
            line
            for each in explanation.differences
            for line in wrapped(difference_text(each, score), room, "  - ")
        ],
    }
    blocks = [score_text(score)]
    blocks += ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
    blocks += [claim_text(claim, room) for claim in explanation.claims]
    return "\n\n".join(blocks)


def claim_heading(claim: Claim) -> str:
    return colon(remarked(name_of(claim.item), claim.item.value), _(_VERDICTS[claim.verdict]))


def claim_text(claim: Claim, room: int = PAGE_WIDTH) -> str:
    meaning = claim.item.description
    lines = labelled({_("Claim"): claim_heading(claim)})
    lines += wrapped(_('"{text}"').format(text=_(meaning)) if meaning else "", room, "  ")
    lines += wrapped(claim.reason, room, "  ")
    for here, conditions in groupby(claim.unmet, lambda condition: condition.here):
        for condition in conditions:
            lines += wrapped(_("{text}.").format(text=condition.needs), room, "  " + _("Needs: "))
        lines += wrapped(_("{text}.").format(text=here), room, "  " + _("But:   "))
    for rejection in claim.rejections:
        further = _("Not {rejection}").format(rejection=rejection_text(rejection))
        lines += wrapped(further if claim.verdict == "counted" else ruling_text(rejection), room, "  - ")
    if claim.forced:
        lines += ["", "  " + colon(_("With it"), split_text(claim.forced.split))]
        lines += columns(found_rows(claim.forced.counted), right=1, indent=4)
    return "\n".join(lines)


def difference_text(difference: Difference, score: Score) -> str:
    other, ours, theirs = difference.score, score.rules.name, difference.rules
    if other is None:
        return _("Under {rules} these tiles do not win.").format(rules=theirs)
    verdict = "" if other.legal == score.legal else _("a legal win") if other.legal else _("not a legal win")
    gained, lost = _only_in(other, score), _only_in(score, other)
    if gained and lost:
        change = _("Under {rules} the total is {total}: it counts {gained} in place of {lost}.")
    elif gained:
        change = _("Under {rules} the total is {total}: it counts {gained}.")
    else:
        change = _("Under {rules} the total is {total}: it does not count {lost}.")
    causes = [_cause_text(cause, ours, theirs) for cause in difference.causes]
    return sentences(
        change.format(rules=theirs, total=clauses(str(other.points), verdict), gained=gained, lost=lost),
        *(
            causes
            or [_("That comes from the changes that {rules} makes, not from a switch.").format(rules=ours)]
        ),
    )


def _only_in(score: Score, other: Score) -> str:
    fans = [fan for fan in score.fans if fan not in other.fans]
    return commas(remarked(times_text(name_of(fan), fan.times), str(fan.total)) for fan in fans)


def _cause_text(cause: Cause, ours: str, theirs: str) -> str:
    here, there = setting_text(cause.here), setting_text(cause.there)
    effect = _("The switch '{switch}' makes {points} of difference.")
    answers = _("The answer of {ours} is {here}, and of {theirs} {there}.")
    return sentences(
        effect.format(switch=cause.switch, points=points_text(abs(cause.change))),
        _(cause.question),
        answers.format(ours=ours, here=here, theirs=theirs, there=there),
    )


def _rejected_lines(rejected: Sequence[Rejection], room: int) -> list[str]:
    """Fans refused for the same reason stand together, and the reason is given once."""
    order = list(dict.fromkeys(map(ruling_text, rejected)))
    ordered = sorted(rejected, key=lambda rejection: order.index(ruling_text(rejection)))
    table = found_rows(tuple(rejection.found for rejection in ordered))
    rows: Iterator[str] = iter(columns(table, right=1, indent=2))
    lead = " " * (6 + max((len(row[0]) for row in table), default=0))
    lines = []
    for ruling, run in groupby(ordered, ruling_text):
        lines += [*(next(rows) for _rejection in run), *wrapped(ruling, room, lead)]
    return lines


def reading_summary(reading: Reading) -> str:
    counts = Counter(name_of(found.item) for found in reading.counted)
    return colon(
        points_text(reading.points), commas(times_text(*each) for each in counts.items()) or _("no fan")
    )


def _reading_lines(reading: Reading, room: int) -> list[str]:
    return [f"  {split_text(reading.split)}", *wrapped(reading_summary(reading), room, "      ")]


def explanation_data(explanation: Explanation) -> dict[str, Any]:
    explanation = reworded(explanation)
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
        "claims": [claim_data(claim) for claim in explanation.claims],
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
