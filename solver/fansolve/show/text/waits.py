"""Waits as text and as plain data."""

from typing import Any

from fansolve.questions.scoring.results import Score
from fansolve.questions.waits_results import Waits, WinningTile
from fansolve.show.text.distances import answer_data, distance_line, goal_data, useful_text
from fansolve.show.text.hands import copies_text, hand_lines, standing_text
from fansolve.show.text.layout import columns, labelled
from fansolve.show.text.scores import fan_text
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import clauses, commas, listed, remarked, semicolons
from fansolve_models.tiles import write_names

_SITUATION = ("seat", "prevailing", "flowers", "seasons", "last_of_wall")


def total_text(score: Score) -> str:
    return remarked(score.points, "" if score.legal else _("not legal"))


def totals_text(wait: WinningTile) -> str:
    return _("{discard} by discard, {drawn} self-drawn").format(
        discard=total_text(wait.discard), drawn=total_text(wait.self_drawn)
    )


def wait_text(wait: WinningTile) -> str:
    return _("{tile}: {totals}, {left} left").format(tile=wait.tile, totals=totals_text(wait), left=wait.left)


def waits_text(waits: Waits) -> str:
    rows = [[_("Tile"), _("Left"), _("Won by"), _("Points"), _("Legal"), _("Fans")]]
    for wait in waits:
        rows.append([wait.tile, str(wait.left), _("discard"), *_score_cells(wait.discard)])
        rows.append(["", "", _("self-draw"), *_score_cells(wait.self_drawn)])
    return "\n".join(
        [
            *labelled({**hand_lines(waits.hand), _("Waits"): waits_summary(waits)}),
            *(["", *columns(rows, indent=2), ""] if waits else []),
            *labelled(waits_notes(waits)),
        ]
    )


def waits_notes(waits: Waits) -> dict[str, str]:
    replacement = {
        "kong": _("a self-drawn tile replaces a kong"),
        "flower": _("a self-drawn tile replaces a flower"),
    }
    return {
        _("Note"): _fifth_copy_note(waits),
        **_distance_lines(waits),
        _("Seen"): write_names(waits.seen),
        _("Situation"): semicolons(
            standing_text(waits.situation), replacement.get(waits.replacement or "", "")
        ),
        _("Rules"): waits.rules.name,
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
    return [str(score.points), _("yes") if score.legal else _("no"), commas(map(fan_text, score.fans))]


def waits_summary(waits: Waits) -> str:
    if not waits:
        return _("none: the hand is not ready")
    short = _("none reaches the minimum of {minimum}").format(minimum=waits.rules.minimum)
    tiles = clauses(" ".join(waits.tiles), copies_text(waits.left))
    return tiles if any(wait.legal for wait in waits) else semicolons(tiles, short)


def _can_win(waits: Waits) -> bool:
    return any(wait.legal and wait.left for wait in waits)


def _distance_lines(waits: Waits) -> dict[str, str]:
    if _can_win(waits):
        return {}
    try:
        distance = waits.distance
    except HandError as error:  # the search's work limit, which must not cost the user the waits
        return {_("Distance"): str(error)}
    return {_("Distance"): distance_line(distance), _("Useful"): useful_text(distance)}


def _distance_data(waits: Waits) -> dict[str, Any] | None:
    try:
        return None if _can_win(waits) else {**goal_data(waits.distance), **answer_data(waits.distance)}
    except HandError as error:
        return {"error": str(error)}


def _fifth_copy_note(waits: Waits) -> str:
    if not waits.fifth_copies:
        return ""
    note = _("a fifth {tiles} would complete the hand, but the player owns all four")
    if spoilt := [wait.tile for wait in waits if wait.spoiled_by]:
        note += _(". These rules still count that as a wait, which spoils the wait fan on {spoilt}")
    return note.format(tiles=listed(waits.fifth_copies, "or"), spoilt=listed(spoilt))
