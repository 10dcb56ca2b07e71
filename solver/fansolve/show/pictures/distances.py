"""The picture of a distance. Its sentences are those of the printed report."""

from collections.abc import Sequence

from fansolve.questions.distance_results import Distance
from fansolve.questions.distance_targets import Target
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
    note,
    row,
    scaled,
    text,
)
from fansolve.show.pictures.hands import GAP, SMALL, hand_box, small_tiles
from fansolve.show.text.distances import (
    TOO_MANY,
    assumptions,
    distance_line,
    group_heading,
    target_groups,
    worth_text,
)
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import colon

# A dealt hand has thousands of targets. The picture has the best one for each of this many fans.
_MOST_FANS = 5


def distance_svg(distance: Distance) -> Picture:
    summary = colon(_("Distance"), distance_line(distance))
    found = target_groups(distance)
    groups = found or []
    more = len(groups) - _MOST_FANS
    sections = [
        hand_box(distance.hand),
        text(summary, BAD if distance.exchanges is None else GOOD, bold=True),
        _labelled(_("Useful, {left} left").format(left=distance.left), distance.useful),
        *(_target_box(targets) for targets in groups[:_MOST_FANS]),
        note(
            ngettext("and targets for {more} more fan", "and targets for {more} more fans", more).format(
                more=more
            )
            if more > 0
            else ""
        ),
        note(_(TOO_MANY) if found is None else ""),
        footer(assumptions(distance, distance.seen)),
    ]
    return document(card(sections), f"{distance.hand}. {summary}")


def _target_box(targets: tuple[Target, ...]) -> Box:
    best = targets[0]
    steps = [
        _labelled(_("drop"), best.drop),
        _labelled(_("get"), best.get),
        _labelled(_("win on"), [best.winning]),
        text(worth_text(best)),
    ]
    heading = text(group_heading(targets, 1), GOLD, bold=True)
    return column([heading, scaled(hand_box(best.hand), SMALL), row(steps, GAP)], 8)


def _labelled(label: str, names: Sequence[str]) -> Box:
    return row([note(label), small_tiles(names)], 10) if names else Box()
