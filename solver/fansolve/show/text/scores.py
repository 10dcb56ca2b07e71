"""Scores and readings as text and as plain data."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fansolve.questions.scoring.readings import Found, Reading, Split
from fansolve.questions.scoring.results import Fan, Score
from fansolve.show.text.layout import columns, labelled
from fansolve_models.constraints.totals import doubled
from fansolve_models.language import Language, speaking
from fansolve_models.phrases import name_of, points_text

_WAITS = {"edge": "an edge wait", "closed": "a closed wait", "two-sided": "a two-sided wait"}


def fan_text(fan: Fan) -> str:
    doubles = fan.doubles * fan.times
    value = [str(fan.total)] * (fan.total != 0) + [f"{doubles} double{'s' * (doubles > 1)}"] * (doubles != 0)
    return f"{name_of(fan)}{f' x{fan.times}' * (fan.times > 1)} {' and '.join(value)}"


def split_text(split: Split) -> str:
    """The groups, with the form where it is not the usual one, and where the winning tile went."""
    form = "" if split.form in ("standard", "unfinished") else f" ({split.form.replace('_', ' ')})"
    if split.place is None or split.wait == "single":
        return f"{split}{form}"
    wait = f", {_WAITS[split.wait]}" if split.wait in _WAITS else ""
    return f"{split}{form}; {split.winning} completes {split.groups[split.place]}{wait}"


def value_text(found: Found) -> str:
    doubles = f"x{2**found.doubles}" if found.doubles else ""
    return " ".join(filter(None, (str(found.points or ""), doubles)))


def found_rows(candidates: tuple[Found, ...]) -> list[list[str]]:
    """Value, name and sets of each instance."""
    return [
        [
            value_text(found),
            name_of(found.item),
            " ".join(map(str, found.sets)),
        ]
        for found in candidates
    ]


def verdict_text(score: Score) -> str:
    total = points_text(score.points)
    if score.points != score.basic:
        total += f" ({score.basic} without flowers)"
    if score.legal:
        return f"{total}: a legal win"
    minimum = score.rules.minimum
    return f"{total}: not a legal win, {minimum - score.basic} short of the minimum of {minimum}"


def arithmetic_text(reading: Reading, limit: int) -> str:
    """How points and doubles came to the total, where that is more than adding up."""
    points, doubles = sum(f.points for f in reading.counted), sum(f.doubles for f in reading.counted)
    value = doubled(points, doubles)
    steps = [f"{points} x {doubled(1, doubles)} = {value}" if doubles else str(points)]
    if value != reading.points:
        capped = reading.points == limit < value
        steps.append(f"{'held to the limit of' if capped else 'rounded to'} {reading.points}")
    return ", ".join(steps) if doubles or len(steps) > 1 else ""


def score_text(score: Score, language: Language | None = None) -> str:
    if language:
        with speaking(language):
            return score_text(score)
    best = score.readings[0]
    inferred = " (last tile is inferred: the winner's melds show the other three)" * bool(score.inferred)
    return "\n".join(
        [
            *labelled({"Hand": score.hand.spaced, "Split": split_text(best.split)}),
            "",
            *columns(found_rows(best.counted), right=1, indent=2),
            "",
            *labelled(
                {
                    "Sum": arithmetic_text(best, score.rules.limit),
                    "Total": verdict_text(score),
                    "Payments": str(score.payments),
                    "Situation": f"{score.situation}{inferred}",
                    "Rules": score.rules.name,
                }
            ),
        ]
    )


def reading_text(reading: Reading) -> str:
    rows = found_rows(reading.candidates)
    for row, found in zip(rows, reading.candidates, strict=True):
        row.append("" if found.counted else "not counted")
    heading = f"{split_text(reading.split)}: {points_text(reading.points)}"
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
    fans = [
        {
            **{
                name: getattr(fan, name)
                for name in ("key", "name", "chinese", "points", "doubles", "times", "total")
            },
            "sets": [[str(group) for group in found.sets] for found in best.counted if found.key == fan.key],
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
        "payments": asdict(score.payments),
        "situation": score.situation.arguments(),
        "inferred": list(score.inferred),
    }
