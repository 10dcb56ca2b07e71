"""Distances and their targets as text and as plain data."""

from typing import Any

from fansolve.questions.distance_results import Distance
from fansolve.questions.distance_targets import Target
from fansolve.show.text.layout import columns, labelled
from fansolve_models.errors import HandError
from fansolve_models.phrases import name_of
from fansolve_models.tiles import WIND_LETTERS, WIND_NAMES, write_names

TARGETS_SHOWN = 3  # for each fan
TOO_MANY = "The targets are not listed: finding them all passes the work limit."
_WAYS = {"discard": "by discard", "self": "self-drawn", "either": "by discard or self-drawn"}


def goal_text(distance: Distance) -> str:
    worth = f"a wait worth {distance.points} or more" if distance.points else "any wait"
    return f"{worth}, {_WAYS[distance.by]}{', with claims' * distance.claims}"


def distance_line(distance: Distance) -> str:
    exchanges = distance.exchanges
    if exchanges is None:
        return f"none: no exchanges give {goal_text(distance)}"
    if exchanges == 0:
        return f"0: the hand has {goal_text(distance)}"
    return f"{exchanges} exchange{'s' * (exchanges > 1)} to {goal_text(distance)}"


def useful_text(distance: Distance) -> str:
    return f"{write_names(distance.useful)} ({distance.left} left)" if distance.useful else ""


def assumptions(distance: Distance, seen: tuple[str, ...]) -> dict[str, str]:
    seat, prevailing = (WIND_NAMES[WIND_LETTERS.index(wind)] for wind in (distance.seat, distance.prevailing))
    winds = f"seat {seat}, prevailing {prevailing}"
    return {"Seen": write_names(seen), "Situation": f"ordinary, {winds}", "Rules": distance.rules.name}


def target_text(target: Target) -> str:
    return f"{target.hand.spaced}: {', '.join(filter(None, _steps(target)))}"


def worth_text(target: Target) -> str:
    return f"{target.score.points} {_WAYS[target.score.situation.by]}"


def target_groups(distance: Distance) -> list[tuple[Target, ...]] | None:
    """None where listing them passes the work limit, which must not hide the distance itself."""
    try:
        return list(distance.by_fan.values())
    except HandError:
        return None


def group_heading(targets: tuple[Target, ...], shown: int) -> str:
    fan, count = targets[0].fan, len(targets)
    name = "No fan" if fan is None else name_of(fan)
    return f"{name}: {count:,} target{'s' * (count > 1)}{f', the best {shown}' * (count > shown)}"


def distance_text(distance: Distance, shown: int = TARGETS_SHOWN) -> str:
    useful = useful_text(distance)
    head = {"Hand": distance.hand.spaced, "Distance": distance_line(distance), "Useful": useful}
    groups = _group_lines(distance, shown) if shown and useful else []
    return "\n".join([*labelled(head), *groups, *labelled(assumptions(distance, distance.seen))])


def target_data(target: Target) -> dict[str, Any]:
    score = target.score
    return {
        "hand": str(target.hand),
        "drop": list(target.drop),
        "get": list(target.get),
        "claimed": [str(group) for group in target.claimed],
        "winning": target.winning,
        "by": score.situation.by,
        "points": score.points,
        "fans": [fan.key for fan in score.fans],
    }


def goal_data(distance: Distance) -> dict[str, Any]:
    names = ("points", "by", "claims", "seat", "prevailing")
    return {"rules": distance.rules.name, **{name: getattr(distance, name) for name in names}}


def answer_data(distance: Distance) -> dict[str, Any]:
    return {
        "exchanges": distance.exchanges,
        "useful": list(distance.useful),
        "copies": distance.copies,
        "left": distance.left,
    }


def distance_data(distance: Distance, shown: int | None = None) -> dict[str, Any]:
    groups = None if shown == 0 else target_groups(distance)
    return {
        "hand": str(distance.hand),
        **goal_data(distance),
        "seen": list(distance.seen),
        **answer_data(distance),
        "targets": None if groups is None else [_group_data(targets, shown) for targets in groups],
    }


def _group_data(targets: tuple[Target, ...], shown: int | None) -> dict[str, Any]:
    return {"fan": targets[0].key, "count": len(targets), "hands": list(map(target_data, targets[:shown]))}


def _steps(target: Target) -> list[str]:
    claimed = "".join(map(str, target.claimed))
    return [
        f"drop {write_names(target.drop)}" if target.get else "",
        f"get {write_names(target.get)}" if target.get else "",
        f"meld {claimed}" if claimed else "",
        f"win on {target.winning}",
        worth_text(target),
    ]


def _group_lines(distance: Distance, shown: int) -> list[str]:
    groups = target_groups(distance)
    if groups is None:
        return ["", TOO_MANY, ""]
    table = [[target.hand.spaced, *_steps(target)] for targets in groups for target in targets[:shown]]
    rows = iter(columns(table, indent=2))
    lines = [""]
    for targets in groups:
        lines.append(group_heading(targets, shown))
        lines += [next(rows) for _ in targets[:shown]]
    return [*lines, ""]
