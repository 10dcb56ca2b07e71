"""The picture of a table of waits."""

from fansolve.questions.scoring.results import Score
from fansolve.questions.waits_results import Waits, WinningTile
from fansolve.show.pictures.boxes import (
    BAD,
    GOOD,
    Box,
    Picture,
    card,
    column,
    document,
    footer,
    headed,
    note,
    text,
    tile,
)
from fansolve.show.pictures.hands import hand_box
from fansolve.show.text.scores import fan_text
from fansolve.show.text.waits import total_text, waits_notes, waits_summary
from fansolve_models.language import _
from fansolve_models.phrases import colon


def waits_svg(waits: Waits) -> Picture:
    summary = colon(_("Waits"), waits_summary(waits))
    rows = [[tile(wait.tile), text(str(wait.left)), *_worths(wait)] for wait in waits]
    sections = [
        hand_box(waits.hand),
        text(summary, GOOD if any(wait.legal for wait in waits) else BAD, bold=True),
        headed((_("Tile"), _("Left"), _("By discard"), _("Self-drawn")), rows),
        footer(waits_notes(waits)),
    ]
    return document(card(sections), f"{waits.hand}. {summary}")


def total_box(score: Score) -> Box:
    return text(total_text(score), GOOD if score.legal else BAD, bold=True)


def _worths(wait: WinningTile) -> list[Box]:
    """By discard and self-drawn, equally high so that their totals are level."""
    scores = (wait.discard, wait.self_drawn)
    boxes = [column([total_box(score), *(note(fan_text(fan)) for fan in score.fans)]) for score in scores]
    return [box._replace(height=max(each.height for each in boxes)) for box in boxes]
