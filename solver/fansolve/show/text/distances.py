"""Distances and their targets as text and as plain data."""

from typing import Any

from fansolve.questions.distance_results import Distance
from fansolve.questions.distance_targets import Target
from fansolve.questions.fan_distances import FanDistances
from fansolve.show.text.hands import hand_lines
from fansolve.show.text.layout import columns, labelled
from fansolve_models.errors import HandError
from fansolve_models.language import N_, _, ngettext
from fansolve_models.phrases import clauses, colon, commas, name_of, remarked, wind_name
from fansolve_models.tiles import write_names

TARGETS_SHOWN = 3  # for each fan
TOO_MANY = N_("The targets are not listed: finding them all passes the work limit.")
_WAYS = {"discard": N_("by discard"), "self": N_("self-drawn"), "either": N_("by discard or self-drawn")}


def goal_text(distance: Distance) -> str:
    worth = _("a wait worth {points} or more") if distance.points else _("any wait")
    fan = _("scoring {fan}").format(fan=name_of(distance.rules.item(distance.has))) if distance.has else ""
    way = clauses(fan, _(_WAYS[distance.by]), _("with claims") * distance.claims)
    return _("{wait}, {way}").format(wait=worth.format(points=distance.points), way=way)


def distance_line(distance: Distance) -> str:
    exchanges = distance.exchanges
    if exchanges is None:
        line = _("none: no exchanges give {goal}")
    elif exchanges == 0:
        line = _("0: the hand has {goal}")
    else:
        line = ngettext("{exchanges} exchange to {goal}", "{exchanges} exchanges to {goal}", exchanges)
    return line.format(exchanges=exchanges, goal=goal_text(distance))


def useful_text(distance: Distance) -> str:
    return (
        remarked(write_names(distance.useful), _("{left} left").format(left=distance.left))
        if distance.useful
        else ""
    )


def assumptions(distance: Distance, seen: tuple[str, ...]) -> dict[str, str]:
    situation = _("ordinary, seat {seat}, prevailing {prevailing}").format(
        seat=wind_name(distance.seat), prevailing=wind_name(distance.prevailing)
    )
    return {_("Seen"): write_names(seen), _("Situation"): situation, _("Rules"): distance.rules.name}


def target_text(target: Target) -> str:
    return colon(target.hand.spaced, clauses(*_steps(target)))


def worth_text(target: Target) -> str:
    return _("{points} {way}").format(points=target.score.points, way=_(_WAYS[target.score.situation.by]))


def target_groups(distance: Distance) -> list[tuple[Target, ...]] | None:
    """None where listing them passes the work limit, which must not hide the distance itself."""
    try:
        return list(distance.by_fan.values())
    except HandError:
        return None


def group_heading(targets: tuple[Target, ...], shown: int) -> str:
    fan, count = targets[0].fan, len(targets)
    found = ngettext("{count:,} target", "{count:,} targets", count).format(count=count)
    best = _("the best {shown}").format(shown=shown) * (count > shown)
    return colon(_("No fan") if fan is None else name_of(fan), clauses(found, best))


def distance_text(distance: Distance, shown: int = TARGETS_SHOWN) -> str:
    useful = useful_text(distance)
    head = {**hand_lines(distance.hand), _("Distance"): distance_line(distance), _("Useful"): useful}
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
    names = ("points", "has", "by", "claims", "seat", "prevailing")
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


def fan_distances_text(found: FanDistances) -> str:
    """The nearest first, and then those with most copies left."""
    nearest = found.nearest
    rows = [[_("Distance"), _("Left"), _("Fan"), _("Useful")]]
    reached = [(each, fan) for fan in nearest.rules.enabled if (each := found[fan.key]) is not None]
    for each, fan in sorted(reached, key=lambda entry: (entry[0], -entry[0].left)):
        rows.append([str(each), str(each.left), name_of(fan), write_names(each.useful)])
    never = commas(name_of(fan) for fan in nearest.rules.enabled if found[fan.key] is None)
    head = labelled({**hand_lines(nearest.hand), _("Goal"): goal_text(nearest)})
    table = [*columns(rows, right=2, indent=2), ""] if reached else []
    return "\n".join(
        [*head, "", *table, *labelled({_("Never"): never, **assumptions(nearest, nearest.seen)})]
    )


def fan_distances_data(found: FanDistances) -> dict[str, Any]:
    nearest = found.nearest
    never: dict[str, Any] = {"exchanges": None, "useful": [], "copies": {}, "left": 0}
    return {
        "hand": str(nearest.hand),
        **goal_data(nearest),
        "seen": list(nearest.seen),
        "fans": [
            {"fan": key, **(never if each is None else answer_data(each.distance))}
            for key, each in found.items()
        ],
    }


def _group_data(targets: tuple[Target, ...], shown: int | None) -> dict[str, Any]:
    return {"fan": targets[0].key, "count": len(targets), "hands": list(map(target_data, targets[:shown]))}


def _steps(target: Target) -> list[str]:
    claimed = "".join(map(str, target.claimed))
    return [
        _("drop {tiles}").format(tiles=write_names(target.drop)) if target.get else "",
        _("get {tiles}").format(tiles=write_names(target.get)) if target.get else "",
        _("meld {sets}").format(sets=claimed) if claimed else "",
        _("win on {tile}").format(tile=target.winning),
        worth_text(target),
    ]


def _group_lines(distance: Distance, shown: int) -> list[str]:
    groups = target_groups(distance)
    if groups is None:
        return ["", _(TOO_MANY), ""]
    table = [[target.hand.spaced, *_steps(target)] for targets in groups for target in targets[:shown]]
    rows = iter(columns(table, indent=2))
    lines = [""]
    for targets in groups:
        lines.append(group_heading(targets, shown))
        lines += [next(rows) for _target in targets[:shown]]
    return [*lines, ""]
