"""Declarations as text and as plain data."""

from collections.abc import Sequence
from typing import Any

from fansolve.show.text.layout import columns, labelled
from fansolve_models.vocabulary.items import Case, Item

_PLAIN_FIELDS = (
    *("number", "key", "name", "chinese", "aliases", "description", "points", "doubles", "limits"),
    *("implies", "covers", "absorbs", "excludes", "example"),
)


def condition_text(item: Item) -> str:
    phrases = [str(word) for word in (*item.when, item.per) if word]
    if item.cases:
        phrases.append(", or ".join(map(_case_text, item.cases)))
    if item.shape:
        phrases.append(
            "the tiles are " + ", or ".join(" + ".join(f"({p})" for p in parts) for parts in item.shape)
        )
    if item.fallback:
        phrases.append("nothing else scores")
    return "; ".join(phrases)


def _case_text(case: Case) -> str:
    return " and ".join(map(str, case.when)) + (
        "" if case.points is None else f" (then {case.points} points)"
    )


def item_text(item: Item) -> str:
    lines = {
        "Name": " ".join(filter(None, (item.name, item.chinese))),
        "Also": ", ".join(item.aliases),
        "Key": item.key,
        "Number": str(item.number or ""),
        "Value": item.value if item.enabled else "switched off",
        "Meaning": item.description,
        "Condition": condition_text(item),
        "Options": ", ".join(f"{name} {'on' if on else 'off'}" for name, on in item.options),
        "Implies": ", ".join(
            [
                *item.implies,
                *(f"{key} (on its own sets)" for key in item.covers),
                *(f"{key} (once)" for key in item.absorbs),
            ]
        ),
        "Excludes": ", ".join(item.excludes),
        "Example": item.example and f"{item.example} ({item.example_situation})",
    }
    return "\n".join(labelled(lines))


def item_data(item: Item) -> dict[str, Any]:
    return {
        **{name: getattr(item, name) for name in _PLAIN_FIELDS},
        "condition": condition_text(item),
        "options": dict(item.options),
        "example_situation": item.example_situation.arguments(),
    }


def items_text(items: Sequence[Item], grades: dict[int, int]) -> str:
    # Chinese goes last, so that the columns hold in a terminal that can only show it as escapes.
    rows = [[str(item.number or ""), item.value, item.name, item.key, item.chinese] for item in items]
    summary = ", ".join(f"{count} of {points}" for points, count in grades.items())
    return "\n".join([*columns(rows, right=2), *(["", f"{len(grades)} grades: {summary}"] if grades else [])])


def grades_text(grades: dict[int, int]) -> str:
    return "\n".join(columns([["Points", "Fans"], *([str(p), str(n)] for p, n in grades.items())], right=2))
