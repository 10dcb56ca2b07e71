"""The picture of an explanation. Its sentences are those of the printed report."""

from collections.abc import Sequence

from fansolve.questions.explain.call import reworded
from fansolve.questions.explain.results import Claim, Explanation, Rejection
from fansolve.questions.scoring.readings import Found, Reading
from fansolve.show.pictures.boxes import (
    BAD,
    PLAIN,
    QUIET,
    Box,
    Picture,
    card,
    column,
    document,
    note,
    row,
    scaled,
    titled,
)
from fansolve.show.pictures.hands import GAP, SMALL
from fansolve.show.pictures.scores import found_box, score_boxes, score_title, split_box
from fansolve.show.text.explanations import claim_heading, difference_text, reading_summary, ruling_text
from fansolve_models.language import _
from fansolve_models.phrases import colon


def explanation_svg(explanation: Explanation) -> Picture:
    explanation = reworded(explanation)
    score = explanation.score
    sections = [
        *score_boxes(score),
        titled(_("Not counted"), _rejected_boxes(explanation.rejected)),
        titled(_("Other readings"), map(_reading_box, explanation.readings)),
        titled(_("Notes"), [note(each.text) for each in explanation.notes]),
        titled(_("Other rules"), [note(difference_text(each, score)) for each in explanation.differences]),
        *map(_claim_box, explanation.claims),
    ]
    return document(card(sections), score_title(score))


def _rejected_boxes(rejected: Sequence[Rejection]) -> list[Box]:
    """Fans refused for the same reason stand together, and the reason is given once."""
    by_ruling: dict[str, list[Found]] = {}
    for rejection in rejected:
        by_ruling.setdefault(ruling_text(rejection), []).append(rejection.found)
    return [column([found_box(found, BAD), note(ruling)], 6) for ruling, found in by_ruling.items()]


def _reading_box(reading: Reading) -> Box:
    return column([scaled(split_box(reading.split), SMALL), note(reading_summary(reading))], 6)


def _claim_box(claim: Claim) -> Box:
    unmet = [
        note(_("Needs: {needs}. But: {here}.").format(needs=each.needs, here=each.here))
        for each in claim.unmet
    ]
    boxes = [note(claim.reason, PLAIN), *unmet, *_rejected_boxes(claim.rejections)]
    if claim.forced:
        boxes.append(row([note(_("With it"), QUIET), scaled(split_box(claim.forced.split), SMALL)], GAP))
        boxes.append(found_box(claim.forced.counted))
    return titled(colon(_("Claim"), claim_heading(claim)), boxes)
