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

# A dealt hand has thousands of targets. The picture has the best one for each of this many fans.
_MOST_FANS = 5


def distance_svg(distance: Distance) -> Picture:
    summary = f"Distance: {distance_line(distance)}"
    listed = target_groups(distance)
    groups = listed or []
    more = len(groups) - _MOST_FANS
    sections = [
        hand_box(distance.hand),
        text(summary, BAD if distance.exchanges is None else GOOD, bold=True),
        _labelled(f"Useful, {distance.left} left", distance.useful),
        *(_target_box(targets) for targets in groups[:_MOST_FANS]),
        note(f"and targets for {more} more fan{'s' * (more > 1)}" if more > 0 else ""),
        note(TOO_MANY if listed is None else ""),
        footer(assumptions(distance, distance.seen)),
    ]
    return document(card(sections), f"{distance.hand}. {summary}")


def _target_box(targets: tuple[Target, ...]) -> Box:
    best = targets[0]
    steps = [
        _labelled("drop", best.drop),
        _labelled("get", best.get),
        _labelled("win on", [best.winning]),
        text(worth_text(best)),
    ]
    heading = text(group_heading(targets, 1), GOLD, bold=True)
    return column([heading, scaled(hand_box(best.hand), SMALL), row(steps, GAP)], 8)


def _labelled(label: str, names: Sequence[str]) -> Box:
    return row([note(label), small_tiles(names)], 10) if names else Box()
