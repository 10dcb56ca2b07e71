"""Scores and readings as text and as plain data."""

from collections.abc import Sequence
from typing import Any

from fansolve.questions.scoring.readings import Found, Reading, Split
from fansolve.questions.scoring.results import Fan, Score
from fansolve.show.text.hands import hand_lines
from fansolve.show.text.layout import columns, labelled
from fansolve_models.constraints.totals import doubled
from fansolve_models.language import N_, _
from fansolve_models.phrases import (
    amount_text,
    clauses,
    colon,
    key_name,
    listed,
    name_of,
    points_text,
    remarked,
    semicolons,
    times_text,
)

_WAITS = {"edge": N_("an edge wait"), "closed": N_("a closed wait"), "two-sided": N_("a two-sided wait")}


def fan_text(fan: Fan) -> str:
    doubles = amount_text(0, fan.doubles * fan.times) if fan.doubles else ""
    return f"{times_text(name_of(fan), fan.times)} {listed(filter(None, (fan.total, doubles)))}"


def split_text(split: Split) -> str:
    """The groups, with the form where it is not the usual one, and where the winning tile went."""
    groups = remarked(split, "" if split.form in ("standard", "unfinished") else key_name(split.form))
    if split.place is None or split.wait == "single":
        return groups
    placed = _("{tile} completes {group}").format(tile=split.winning, group=split.groups[split.place])
    return semicolons(groups, clauses(placed, _(_WAITS[split.wait]) if split.wait in _WAITS else ""))


def value_text(found: Found) -> str:
    doubles = f"x{2**found.doubles}" if found.doubles else ""
    return " ".join(filter(None, (str(found.points or ""), doubles)))


def found_rows(candidates: tuple[Found, ...]) -> list[list[str]]:
    """Value, name and sets of each fan."""
    return [
        [
            value_text(found),
            name_of(found.item),
            _("totalled apart") if found.apart else " ".join(map(str, found.sets)),
        ]
        for found in candidates
    ]


def verdict_text(score: Score) -> str:
    basic = _("{basic} without flowers").format(basic=score.basic) * (score.points != score.basic)
    total, minimum = remarked(points_text(score.points), basic), score.rules.minimum
    if score.legal:
        return _("{total}: a legal win").format(total=total)
    if score.basic >= minimum:
        return _("not a win in this way")
    verdict = _("{total}: not a legal win, {short} short of the minimum of {minimum}")
    return verdict.format(total=total, short=minimum - score.basic, minimum=minimum)


def arithmetic_text(reading: Reading, limit: int) -> str:
    """How points and doubles came to the total, where that is more than adding up."""
    sums = [[found for found in reading.counted if found.apart == apart] for apart in (False, True)]
    terms = [(sum(f.points for f in part), sum(f.doubles for f in part)) for part in sums if part] or [(0, 0)]
    value = sum(doubled(*term) for term in terms)
    written = " + ".join(f"{points} x {doubled(1, n)}" if n else str(points) for points, n in terms)
    steps = [f"{written} = {value}" if written != str(value) else written]
    if value != reading.points:
        capped = limit <= reading.points < value and limit > 0
        steps.append(
            (_("held to the limit of {total}") if capped else _("rounded to {total}")).format(
                total=reading.points
            )
        )
    return clauses(*steps) if steps != [str(reading.points)] else ""


def score_text(score: Score) -> str:
    best = score.readings[0]
    inferred = _("last tile is inferred: the winner's melds show the other three") * bool(score.inferred)
    return "\n".join(
        [
            *labelled({**hand_lines(score.hand, best.split), _("Split"): split_text(best.split)}),
            "",
            *columns(found_rows(best.counted), right=1, indent=2),
            "",
            *labelled(
                {
                    _("Sum"): arithmetic_text(best, score.rules.limit),
                    _("Total"): verdict_text(score),
                    _("Payments"): str(score.payments),
                    _("Situation"): remarked(score.situation, inferred),
                    _("Rules"): score.rules.name,
                }
            ),
        ]
    )


def reading_text(reading: Reading) -> str:
    rows = found_rows(reading.candidates)
    for row, found in zip(rows, reading.candidates, strict=True):
        row.append("" if found.counted else _("not counted"))
    heading = colon(split_text(reading.split), points_text(reading.points))
    return "\n".join([heading, *columns(rows, right=1, indent=2)])


def readings_text(readings: Sequence[Reading]) -> str:
    return "\n\n".join(map(reading_text, readings))


def readings_data(readings: Sequence[Reading]) -> dict[str, Any]:
    return {"readings": [reading_data(reading) for reading in readings]}


def split_data(split: Split) -> dict[str, Any]:
    return {**vars(split), "groups": [str(group) for group in split.groups]}


def found_data(found: Found) -> dict[str, Any]:
    plain = {name: getattr(found, name) for name in ("key", "name", "points", "doubles", "counted")}
    return {**plain, "sets": [str(group) for group in found.sets]}


def reading_data(reading: Reading) -> dict[str, Any]:
    candidates = [found_data(found) for found in reading.candidates]
    return {
        "split": split_data(reading.split),
        "points": reading.points,
        "basic": reading.basic,
        "candidates": candidates,
    }


def score_data(score: Score) -> dict[str, Any]:
    best = score.readings[0]
    counted = best.counted
    fans = [
        {
            **{
                name: getattr(fan, name)
                for name in ("key", "name", "chinese", "points", "doubles", "times", "total")
            },
            "sets": [[*map(str, found.sets)] for found in counted if found.key == fan.key],
        }
        for fan in score.fans
    ]
    return {
        "hand": str(score.hand),
        "rules": score.rules.name,
        "points": score.points,
        "basic": score.basic,
        "legal": score.legal,
        "fans": fans,
        "split": split_data(best.split),
        "payments": dict(vars(score.payments)),
        "situation": score.situation.arguments(),
        "inferred": list(score.inferred),
    }
