"""Declarations as text and as plain data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fansolve.show.text.layout import columns, labelled
from fansolve_models.language import N_, _
from fansolve_models.phrases import commas, name_of, remarked, semicolons
from fansolve_models.vocabulary.items import Case, Item
from fansolve_models.vocabulary.rules import Setting
from fansolve_models.vocabulary.words import Form

_PLAIN_FIELDS = (
    *("number", "key", "name", "chinese", "aliases", "description", "points", "doubles", "limits"),
    *("implies", "covers", "absorbs", "excludes", "keeps", "series", "example"),
)


_ANSWERS = {
    "shape": N_("yes"),
    "owned": N_("no"),
    "undeclared": N_("yes, unless all four are loose"),
    "remove_all": N_("every one"),
    "remove_one": N_("only that one"),
    "any": N_("any"),
    "not_in_body": N_("none on a knitted tile"),
    "single_only": N_("only Single Wait"),
}


def setting_text(setting: Setting) -> str:
    """As the answer to its switch's question."""
    if isinstance(setting, bool):
        return _("yes") if setting else _("no")
    return _(_ANSWERS.get(str(setting), str(setting)))


def condition_text(item: Item) -> str:
    phrases = [str(word) for word in (*item.when, item.per) if word]
    phrases.append(_cases_text(item))
    if item.shape:
        phrases.append(
            _("the tiles are {shapes}").format(
                shapes=_(", or ").join(" + ".join(f"({p})" for p in parts) for parts in item.shape)
            )
        )
    if item.fallback:
        phrases.append(_("nothing else scores"))
    return semicolons(*phrases)


def case_value(item: Item, case: Case) -> str:
    """Empty where the case has no value of its own."""
    own = {
        name: value for name in ("points", "doubles", "limits") if (value := getattr(case, name)) is not None
    }
    return replace(item, **own).value if own else ""


def case_text(case: Case) -> str:
    return _(" and ").join(map(str, case.when))


def _cases_text(item: Item) -> str:
    values = [case_value(item, case) for case in item.cases]
    forms = {key for word in item.when if isinstance(word, Form) for key in word.keys}
    # One case for each of its forms asks nothing further; it only implies other fans.
    if not any(values) and {case.when for case in item.cases} == {(Form((key,)),) for key in forms}:
        return ""
    return _(", or ").join(
        remarked(case_text(case) or _("otherwise"), value and _("then {value}").format(value=value))
        for case, value in zip(item.cases, values, strict=True)
    )


def item_text(item: Item) -> str:
    lines = {
        _("Name"): " ".join(filter(None, dict.fromkeys((item.name, item.chinese, name_of(item))))),
        _("Also"): ", ".join(item.aliases),
        _("Key"): item.key,
        _("Number"): str(item.number or ""),
        _("Value"): item.value if item.enabled else _("switched off"),
        _("Meaning"): _(item.description),
        _("Condition"): condition_text(item),
        _("Options"): ", ".join(
            (_("{option} on") if on else _("{option} off")).format(option=name) for name, on in item.options
        ),
        _("Implies"): ", ".join(
            [
                *item.implies,
                *(remarked(key, _("on its own sets")) for key in item.covers),
                *(remarked(key, _("once")) for key in item.absorbs),
            ]
        ),
        _("Excludes"): ", ".join(item.excludes),
        _("Keeps"): ", ".join(item.keeps),
        _("Series"): item.series,
        _("Example"): item.example and remarked(item.example, item.example_situation),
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
    rows = [
        [str(item.number or ""), item.value, item.name, item.key, item.chinese or _our_chinese(item)]
        for item in items
    ]
    summary = commas(
        _("{count} of {points}").format(count=count, points=points) for points, count in grades.items()
    )
    return "\n".join(
        [
            *columns(rows, right=2),
            *(
                ["", _("{count} grades: {summary}").format(count=len(grades), summary=summary)]
                if grades
                else []
            ),
        ]
    )


def _our_chinese(item: Item) -> str:
    return "" if name_of(item) == item.name else name_of(item)


def grades_text(grades: dict[int, int]) -> str:
    return "\n".join(
        columns([[_("Points"), _("Fans")], *([str(p), str(n)] for p, n in grades.items())], right=2)
    )
