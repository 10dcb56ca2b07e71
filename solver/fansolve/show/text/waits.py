"""Waits as text and as plain data."""

from typing import Any

from fansolve.questions.scoring.results import Score
from fansolve.questions.waits_results import Waits, WinningTile
from fansolve.show.text.distances import answer_data, distance_line, goal_data, useful_text
from fansolve.show.text.layout import columns, labelled
from fansolve.show.text.scores import fan_text
from fansolve_models.errors import HandError
from fansolve_models.language import Language, speaking
from fansolve_models.tiles import write_names

_SITUATION = ("seat", "prevailing", "flowers", "seasons", "last_of_wall")


def total_text(score: Score) -> str:
    return f"{score.points}{'' if score.legal else ' (not legal)'}"


def totals_text(wait: WinningTile) -> str:
    return f"{total_text(wait.discard)} by discard, {total_text(wait.self_drawn)} self-drawn"


def wait_text(wait: WinningTile) -> str:
    return f"{wait.tile}: {totals_text(wait)}, {wait.left} left"


def waits_text(waits: Waits, language: Language | None = None) -> str:
    if language:
        with speaking(language):
            return waits_text(waits)
    rows = [["Tile", "Left", "Won by", "Points", "Legal", "Fans"]]
    for wait in waits:
        rows.append([wait.tile, str(wait.left), "discard", *_score_cells(wait.discard)])
        rows.append(["", "", "self-draw", *_score_cells(wait.self_drawn)])
    return "\n".join(
        [
            *labelled({"Hand": waits.hand.spaced, "Waits": waits_summary(waits)}),
            *(["", *columns(rows, indent=2), ""] if waits else []),
            *labelled(waits_notes(waits)),
        ]
    )


def waits_notes(waits: Waits) -> dict[str, str]:
    replacement = f"; a self-drawn tile replaces a {waits.replacement}" if waits.replacement else ""
    return {
        "Note": _fifth_copy_note(waits),
        **_distance_lines(waits),
        "Seen": write_names(waits.seen),
        "Situation": str(waits.situation).partition(", ")[2] + replacement,
        "Rules": waits.rules.name,
    }


def wait_data(wait: WinningTile) -> dict[str, Any]:
    return {
        "tile": wait.tile,
        "left": wait.left,
        "discard": wait.discard.to_dict(),
        "self_drawn": wait.self_drawn.to_dict(),
        "spoiled_by": list(wait.spoiled_by),
    }


def waits_data(waits: Waits) -> dict[str, Any]:
    return {
        "hand": str(waits.hand),
        "rules": waits.rules.name,
        "ready": bool(waits),
        "waits": [wait_data(wait) for wait in waits],
        "fifth_copies": list(waits.fifth_copies),
        "distance": _distance_data(waits),
        "seen": list(waits.seen),
        "situation": {name: getattr(waits.situation, name) for name in _SITUATION},
    }


def _score_cells(score: Score) -> list[str]:
    return [str(score.points), "yes" if score.legal else "no", ", ".join(map(fan_text, score.fans))]


def waits_summary(waits: Waits) -> str:
    if not waits:
        return "none: the hand is not ready"
    copies = f"{waits.left} cop{'y' if waits.left == 1 else 'ies'} left"
    short = (
        "" if any(wait.legal for wait in waits) else f"; none reaches the minimum of {waits.rules.minimum}"
    )
    return f"{' '.join(waits.tiles)}, {copies}{short}"


def _can_win(waits: Waits) -> bool:
    return any(wait.legal and wait.left for wait in waits)


def _distance_lines(waits: Waits) -> dict[str, str]:
    if _can_win(waits):
        return {}
    try:
        distance = waits.distance
    except HandError as error:  # the search's work limit, which must not cost the user the waits
        return {"Distance": str(error)}
    return {"Distance": distance_line(distance), "Useful": useful_text(distance)}


def _distance_data(waits: Waits) -> dict[str, Any] | None:
    try:
        return None if _can_win(waits) else {**goal_data(waits.distance), **answer_data(waits.distance)}
    except HandError as error:
        return {"error": str(error)}


def _fifth_copy_note(waits: Waits) -> str:
    if not waits.fifth_copies:
        return ""
    note = f"a fifth {' or '.join(waits.fifth_copies)} would complete the hand, but the player owns all four"
    for wait in waits:
        if wait.spoiled_by:
            note += f". These rules still count that as a wait, which spoils the wait fan on {wait.tile}"
    return note
