"""A rule set in a player's words."""

from fansolve.rules.item_edits import built_in_item
from fansolve.rules.names import PRESETS
from fansolve.show.sheets.document import Document, Entry, Section
from fansolve.show.sheets.schemes import scheme_sentences
from fansolve_models.rulesets.serpents import SERPENTS
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules, Setting
from fansolve_models.vocabulary.shapes import Part

OPTIONS = {
    "allow_melded": "Its sets may be melded.",
    "double_if_concealed": "Worth double with no melded set.",
    "allow_kongs": "A kong may stand for a pung.",
    "pair_own_wind": "The pair must be the player's own wind.",
    "extra_must_be_wind": "The extra honour must be a wind.",
    "extra_must_be_one": "The doubled tile must be the 1.",
    "require_red_dragons": "The dragons must be red.",
}
SERPENT_VALUES = "Four Winds' values for the serpents are not known. Those here are fansolve's own defaults"
PRESET_SCOPE = (
    "A serpent preset sets only the options that the Four Winds game flags for it. "
    "It is not that country's full rules."
)
_SERPENT_KEYS = {serpent.key for serpent in SERPENTS}


def document_of(rules: Rules) -> Document:
    names = {item.key: item.name for item in rules.enabled}
    sections: dict[str, list[Entry]] = {}
    # Fans with no category go by grade, and an edit may have moved one to another.
    for item in sorted(rules.enabled, key=lambda item: -item.points * (not rules.scheme.doubles)):
        sections.setdefault(item.category or item.value, []).append(entry_of(item, rules, names))
    preset = PRESET_SCOPE if {rules.name, *rules.extends} & set(PRESETS) else ""
    settings = dict(rules.settings)
    return Document(
        f"Rule sheet: {rules.name}",
        tuple(
            filter(
                None, (rules.description, " ".join(scheme_sentences(rules)), _serpent_values(rules), preset)
            )
        ),
        tuple(Section(title, tuple(entries)) for title, entries in sections.items()),
        tuple((switch.question, _answer(settings[switch.name])) for switch in rules.switches),
    )


def entry_of(item: Item, rules: Rules, names: dict[str, str]) -> Entry:
    """`names` are those of the items in play, by key."""
    value = f"{item.value} ({round(item.limits * rules.limit) + item.points})" if item.limits else item.value
    return Entry(
        item.key,
        item.name,
        ", ".join(filter(None, (item.chinese, *item.aliases))),
        value,
        "" if _is_outdated(item, rules) else item.description,
        (*_shape_notes(item, rules), *_value_notes(item), *_relation_notes(item, names)),
        item.example,
        _example_note(item),
    )


def _is_outdated(item: Item, rules: Rules) -> bool:
    """Whether its shape was replaced, and its description was not."""
    original = built_in_item(rules, item.key)
    return original is not None and item.shape != original.shape and item.description == original.description


def _shape_notes(item: Item, rules: Rules) -> list[str]:
    if not item.shape:
        return []
    on = [name for name, on in item.options if on]
    notes = [OPTIONS[name] for name in on if name in OPTIONS]
    original = built_in_item(rules, item.key)
    if original is None or original.shape != item.shape:
        ways = (
            " ".join(f"({text})" for text in parts if Part.parse(text).applies(on)) for parts in item.shape
        )
        notes.insert(0, f"Tiles: {'; or '.join(ways)}.")
    return notes if "allow_melded" in on else [*notes, "Concealed only."]


def _value_notes(item: Item) -> list[str]:
    notes = [
        f"Worth {case.points} where {' and '.join(map(str, case.when))}."
        for case in item.cases
        if case.points
    ]
    return notes + ["Nothing adds to it."] * (item.alone and bool(item.points) and not item.limits)


def _relation_notes(item: Item, names: dict[str, str]) -> list[str]:
    relations = {
        "Not scored with it": (*item.implies, *item.excludes),
        "Not scored on its sets": item.covers,
        "Scored once less": item.absorbs,
    }
    named = {label: [names[key] for key in keys if key in names] for label, keys in relations.items()}
    return [f"{label}: {', '.join(dict.fromkeys(others))}." for label, others in named.items() if others]


def _example_note(item: Item) -> str:
    """Only what is out of the ordinary, and the winds where they matter."""
    declaration = f"{item.when} {item.per} {item.form and item.form.parts()}"
    usual = str(Situation(seat="S")).split(", ")
    return ", ".join(
        phrase
        for phrase in str(item.example_situation).split(", ")
        if phrase not in usual
        or (phrase.split()[0] in ("seat", "prevailing") and phrase.split()[0] in declaration)
    )


def _serpent_values(rules: Rules) -> str:
    serpents = [item for item in rules.enabled if item.key in _SERPENT_KEYS]
    defaults = {serpent.key: serpent.value for serpent in SERPENTS}
    changed = [item.name for item in serpents if item.value != defaults[item.key]]
    if len(changed) == len(serpents):
        return "The serpents' values are this rule set's own choice." if serpents else ""
    return SERPENT_VALUES + (f", except for {', '.join(changed)}." if changed else ".")


def _answer(setting: Setting) -> str:
    return ("Yes" if setting else "No") if isinstance(setting, bool) else str(setting).replace("_", " ")
