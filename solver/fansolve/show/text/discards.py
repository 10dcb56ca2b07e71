"""Discards as text and as plain data."""

from typing import Any

from fansolve.questions.discards_results import Discard, Discards
from fansolve.show.text.distances import answer_data, assumptions, goal_data, goal_text, useful_text
from fansolve.show.text.layout import columns, labelled
from fansolve.show.text.waits import totals_text, wait_data, wait_text
from fansolve_models.tiles import write_names


def discard_text(choice: Discard) -> str:
    if choice.exchanges is None:
        return f"{choice.tile}: no exchanges give {goal_text(choice.distance)}"
    return f"{choice.tile}: distance {choice.exchanges}, useful {useful_text(choice.distance)}"


def win_text(discards: Discards) -> str:
    win = discards.win
    if win is None:
        return ""
    verdict = "already win" if win.legal else "make a winning shape, but too few points"
    return f"the tiles {verdict}, on {win.tile}: {totals_text(win)}"


def discards_text(discards: Discards) -> str:
    rows = [["Discard", "Distance", "Left", "Useful"]]
    for choice in discards:
        exchanges = "none" if choice.exchanges is None else str(choice.exchanges)
        rows.append([choice.tile, exchanges, str(choice.left), write_names(choice.useful)])
    heading, *lines = columns(rows, right=3, indent=2)
    table = [heading]
    for choice, line in zip(discards, lines, strict=True):
        table += [line, *(f"{'':11}waits on {wait_text(wait)}" for wait in choice.waits)]
    first = discards[0].distance
    head = labelled({"Hand": discards.hand.spaced, "Complete": win_text(discards), "Goal": goal_text(first)})
    return "\n".join([*head, "", *table, "", *labelled(assumptions(first, discards.seen))])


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
