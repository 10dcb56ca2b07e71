"""Discards as text and as plain data."""

from typing import Any

from fansolve.questions.discards_results import Discard, Discards
from fansolve.show.text.distances import answer_data, assumptions, goal_data, goal_text, useful_text
from fansolve.show.text.hands import hand_lines
from fansolve.show.text.layout import columns, labelled
from fansolve.show.text.waits import totals_text, wait_data, wait_text
from fansolve_models.language import _
from fansolve_models.tiles import write_names


def discard_text(choice: Discard) -> str:
    if choice.exchanges is None:
        return _("{tile}: no exchanges give {goal}").format(tile=choice.tile, goal=goal_text(choice.distance))
    return _("{tile}: distance {exchanges}, useful {tiles}").format(
        tile=choice.tile, exchanges=choice.exchanges, tiles=useful_text(choice.distance)
    )


def win_text(discards: Discards) -> str:
    win = discards.win
    if win is None:
        return ""
    verdict = (
        _("the tiles already win, on {tile}: {totals}")
        if win.legal
        else _("the tiles make a winning shape, but too few points, on {tile}: {totals}")
    )
    return verdict.format(tile=win.tile, totals=totals_text(win))


def closing_lines(discards: Discards) -> dict[str, str]:
    pointer = _("This order counts tiles. `fansolve advise` ranks by the chance of winning and the points.")
    return {**assumptions(discards[0].distance, discards.seen), _("See also"): pointer}


def discards_text(discards: Discards) -> str:
    rows = [[_("Discard"), _("Distance"), _("Left"), _("Useful")]]
    for choice in discards:
        exchanges = _("none") if choice.exchanges is None else str(choice.exchanges)
        rows.append([choice.tile, exchanges, str(choice.left), write_names(choice.useful)])
    heading, *lines = columns(rows, right=3, indent=2)
    table = [heading]
    for choice, line in zip(discards, lines, strict=True):
        table += [
            line,
            *(" " * 11 + _("waits on {wait}").format(wait=wait_text(wait)) for wait in choice.waits),
        ]
    first = discards[0].distance
    head = labelled(
        {**hand_lines(discards.hand), _("Complete"): win_text(discards), _("Goal"): goal_text(first)}
    )
    return "\n".join([*head, "", *table, "", *labelled(closing_lines(discards))])


def discard_data(choice: Discard) -> dict[str, Any]:
    waits = [wait_data(wait) for wait in choice.waits]
    return {"tile": choice.tile, **answer_data(choice.distance), "waits": waits}


def discards_data(discards: Discards) -> dict[str, Any]:
    win = discards.win
    return {
        "hand": str(discards.hand),
        "win": None if win is None else wait_data(win),
        **goal_data(discards[0].distance),
        "seen": list(discards.seen),
        "discards": [discard_data(choice) for choice in discards],
    }
