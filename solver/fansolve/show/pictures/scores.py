"""Pictures of a score and of its explanation. Their sentences are those of the printed reports."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from fansolve.show.pictures.boxes import (
    BAD,
    GOLD,
    GOOD,
    PLAIN,
    QUIET,
    Box,
    Picture,
    card,
    column,
    document,
    footer,
    note,
    row,
    scaled,
    table,
    text,
    titled,
)
from fansolve.show.pictures.hands import GAP, SMALL, group_box
from fansolve.show.text.explanations import claim_heading, difference_text, reading_summary, ruling_text
from fansolve.show.text.scores import arithmetic_text, found_rows, verdict_text

if TYPE_CHECKING:
    from fansolve.questions.explain.results import Claim, Explanation, Rejection
    from fansolve.questions.scoring.readings import Found, Reading, Split
    from fansolve.questions.scoring.results import Score


def score_svg(score: "Score", language: str = "en") -> Picture:
    return document(card(_score_boxes(score, language)), _title(score))


def explanation_svg(explanation: "Explanation", language: str = "en") -> Picture:
    score = explanation.score
    sections = [
        *_score_boxes(score, language),
        titled("Not counted", _rejected_boxes(explanation.rejected, language)),
        titled("Other readings", map(_reading_box, explanation.readings)),
        titled("Notes", [note(each.text) for each in explanation.notes]),
        titled("Other rules", [note(difference_text(each, score)) for each in explanation.differences]),
        _claim_box(explanation.claim, language) if explanation.claim else Box(),
    ]
    return document(card(sections), _title(score))


def _title(score: "Score") -> str:
    return f"{score.hand}, {verdict_text(score)}"


def _score_boxes(score: "Score", language: str) -> list[Box]:
    best = score.readings[0]
    total = [
        text(arithmetic_text(best, score.rules.limit)),
        text(verdict_text(score), GOOD if score.legal else BAD, size=32, bold=True),
        footer(
            {"Payments": str(score.payments), "Situation": str(score.situation), "Rules": score.rules.name}
        ),
    ]
    return [_split_box(best.split), _found_box(best.counted, language), column(total, 4)]


def _split_box(split: "Split") -> Box:
    """Declared sets, the other groups, then the single tiles together. The winning tile is ringed."""
    boxes = {
        at: group_box(group, split.winning if at == split.place else None) for at, group in enumerate(split)
    }
    singles = sorted((group, at) for at, group in enumerate(split) if group.sort == "single")
    together = row([boxes.pop(at) for _, at in singles])
    order = sorted(boxes, key=lambda at: not split.groups[at].declared)
    return row([*(boxes[at] for at in order), together], GAP)


def _found_box(candidates: Iterable["Found"], language: str, ink: str = GOLD) -> Box:
    found = tuple(candidates)
    rows = [
        [text(value, ink, bold=True), text(name), scaled(row(map(group_box, each.sets), GAP), SMALL)]
        for each, (value, name, _) in zip(found, found_rows(found, language), strict=True)
    ]
    return table(rows, 24, 8, right=1)


def _rejected_boxes(rejected: Sequence["Rejection"], language: str) -> list[Box]:
    """Instances refused for the same reason stand together, and the reason is given once."""
    by_ruling: dict[str, list[Found]] = {}
    for rejection in rejected:
        by_ruling.setdefault(ruling_text(rejection), []).append(rejection.found)
    return [
        column([_found_box(found, language, BAD), note(ruling)], 6) for ruling, found in by_ruling.items()
    ]


def _reading_box(reading: "Reading") -> Box:
    return column([scaled(_split_box(reading.split), SMALL), note(reading_summary(reading))], 6)


def _claim_box(claim: "Claim", language: str) -> Box:
    unmet = [note(f"Needs: {each.needs}. But: {each.here}.") for each in claim.unmet]
    boxes = [note(claim.reason, PLAIN), *unmet, *_rejected_boxes(claim.rejections, language)]
    if claim.forced:
        boxes.append(row([note("With it", QUIET), scaled(_split_box(claim.forced.split), SMALL)], GAP))
        boxes.append(_found_box(claim.forced.counted, language))
    return titled(f"Claim: {claim_heading(claim)}", boxes)
