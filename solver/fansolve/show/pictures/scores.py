"""The picture of a score. Its sentences are those of the printed report."""

from collections.abc import Iterable

from fansolve.questions.scoring.readings import Found, Split
from fansolve.questions.scoring.results import Score
from fansolve.show.pictures.boxes import (
    BAD,
    GOLD,
    GOOD,
    Box,
    Picture,
    card,
    column,
    document,
    footer,
    row,
    scaled,
    table,
    text,
)
from fansolve.show.pictures.hands import GAP, SMALL, group_box
from fansolve.show.text.scores import arithmetic_text, found_rows, verdict_text
from fansolve_models.language import _
from fansolve_models.phrases import clauses


def score_svg(score: Score) -> Picture:
    return document(card(score_boxes(score)), score_title(score))


def score_title(score: Score) -> str:
    return clauses(str(score.hand), verdict_text(score))


def score_boxes(score: Score) -> list[Box]:
    best = score.readings[0]
    total = [
        text(arithmetic_text(best, score.rules.limit)),
        text(verdict_text(score), GOOD if score.legal else BAD, size=32, bold=True),
        footer(
            {
                _("Payments"): str(score.payments),
                _("Situation"): str(score.situation),
                _("Rules"): score.rules.name,
            }
        ),
    ]
    return [split_box(best.split), found_box(best.counted), column(total, 4)]


def split_box(split: Split) -> Box:
    """Declared sets, the other groups, then the single tiles together. The winning tile is ringed."""
    boxes = {
        at: group_box(group, split.winning if at == split.place else None) for at, group in enumerate(split)
    }
    singles = sorted((group, at) for at, group in enumerate(split) if group.sort == "single")
    together = row([boxes.pop(at) for _group, at in singles])
    order = sorted(boxes, key=lambda at: not split.groups[at].declared)
    return row([*(boxes[at] for at in order), together], GAP)


def found_box(candidates: Iterable[Found], ink: str = GOLD) -> Box:
    found = tuple(candidates)
    rows = [
        [text(value, ink, bold=True), text(name), scaled(row(map(group_box, each.sets), GAP), SMALL)]
        for each, (value, name, _sets) in zip(found, found_rows(found), strict=True)
    ]
    return table(rows, 24, 8, right=1)
