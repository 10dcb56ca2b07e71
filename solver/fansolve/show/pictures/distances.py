"""Pictures of distances and discards. Their sentences are those of the printed reports."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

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
    headed,
    note,
    row,
    scaled,
    text,
)
from fansolve.show.pictures.hands import GAP, SMALL, hand_box, tiles_box
from fansolve.show.pictures.waits import total_box
from fansolve.show.text.discards import win_text
from fansolve.show.text.distances import (
    TOO_MANY,
    assumptions,
    distance_line,
    goal_text,
    group_heading,
    target_groups,
    worth_text,
)

if TYPE_CHECKING:
    from fansolve.questions.discards_results import Discard, Discards
    from fansolve.questions.distance_results import Distance
    from fansolve.questions.distance_targets import Target
    from fansolve.questions.waits_results import WinningTile

# A dealt hand has thousands of targets. The picture has the best one for each of this many fans.
_MOST_FANS = 5


def distance_svg(distance: "Distance", language: str = "en") -> Picture:
    summary = f"Distance: {distance_line(distance)}"
    listed = target_groups(distance)
    groups = listed or []
    more = len(groups) - _MOST_FANS
    sections = [
        hand_box(distance.hand),
        text(summary, BAD if distance.exchanges is None else GOOD, bold=True),
        _labelled(f"Useful, {distance.left} left", distance.useful),
        *(_target_box(targets, language) for targets in groups[:_MOST_FANS]),
        note(f"and targets for {more} more fan{'s' * (more > 1)}" if more > 0 else ""),
        note(TOO_MANY if listed is None else ""),
        footer(assumptions(distance, distance.seen)),
    ]
    return document(card(sections), f"{distance.hand}. {summary}")


def discards_svg(discards: "Discards") -> Picture:
    first, win = discards[0].distance, win_text(discards)
    sections = [
        hand_box(discards.hand),
        text(f"Complete: {win}", GOLD, bold=True) if win else Box(),
        text(f"Goal: {goal_text(first)}", bold=True),
        headed(("Discard", "Distance", "Left", "Useful"), [*map(_discard_row, discards)]),
        footer(assumptions(first, discards.seen)),
    ]
    return document(card(sections), f"{discards.hand}. The best discard is {discards[0]}")


def _target_box(targets: "tuple[Target, ...]", language: str) -> Box:
    best = targets[0]
    steps = [
        _labelled("drop", best.drop),
        _labelled("get", best.get),
        _labelled("win on", [best.winning]),
        text(worth_text(best)),
    ]
    heading = text(group_heading(targets, language, 1), GOLD, bold=True)
    return column([heading, scaled(hand_box(best.hand), SMALL), row(steps, GAP)], 8)


def _discard_row(choice: "Discard") -> list[Box]:
    exchanges = "none" if choice.exchanges is None else str(choice.exchanges)
    useful = [wait for wait in choice.waits if wait.tile in choice.useful]
    # A ready hand's useful tiles are among its waits, which are shown with their worth.
    plain = Box() if len(useful) == len(choice.useful) else _small(choice.useful)
    shown = column([plain, *map(_wait_box, choice.waits)], 6)
    return [_small([choice.tile]), text(exchanges, bold=True), text(str(choice.left)), shown]


def _wait_box(wait: "WinningTile") -> Box:
    ways = [total_box(wait.discard), note("by discard"), total_box(wait.self_drawn), note("self-drawn")]
    return row([note("waits on"), _small([wait.tile]), *ways], 12)


def _small(names: Iterable[str]) -> Box:
    return scaled(tiles_box(names), SMALL)


def _labelled(label: str, names: Sequence[str]) -> Box:
    return row([note(label), _small(names)], 10) if names else Box()
