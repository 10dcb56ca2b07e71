"""A rule set in a player's words."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from fansolve.questions.scoring.results import Score
from fansolve.rules.item_edits import built_in_item
from fansolve.rules.loading import load_rules
from fansolve.rules.names import BUILT_IN
from fansolve.show.sheets.document import Document, Entry, Passage, Section
from fansolve.show.sheets.examples import circumstances, example_of
from fansolve.show.sheets.schemes import payment_sentences, total_sentences
from fansolve.show.text.hands import by_sets
from fansolve.show.text.items import case_text, case_value, condition_text, setting_text
from fansolve_models.language import N_, _, spoken
from fansolve_models.phrases import colon, commas, listed, name_of, remarked, sentences
from fansolve_models.tiles import FIRST_WIND
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.shape_words import restriction_in_words, shape_in_words
from fansolve_models.vocabulary.shapes import STANDARD
from fansolve_models.vocabulary.words import Linked

OPTIONS = {
    "allow_melded": N_("Its sets may be melded."),
    "double_if_concealed": N_("Worth double with no melded set."),
    "allow_kongs": N_("A kong may stand for a pung."),
    "pair_own_wind": N_("The pair must be the player's own wind."),
    "extra_must_be_wind": N_("The extra honour must be a wind."),
    "extra_must_be_one": N_("The doubled tile must be the 1."),
    "require_red_dragons": N_("The dragons must be red."),
    "allow_pairs": N_("Seven pairs of those tiles will do too, if the dragons are among them."),
    "different_pairs": N_("No two pairs may be alike."),
    "require_nine": N_("All nine suit tiles are needed."),
}
_PRINCIPLES = {
    N_("Non-Repeat Principle"): N_("a fan that another cannot be made without is not scored beside it."),
    N_("Non-Separation Principle"): N_(
        "sets that made a fan are not taken apart or regrouped to make another."
    ),
    N_("Non-Identical Principle"): N_(
        "a set that made a fan does not make the same fan again with another set."
    ),
    N_("High-versus-Low Principle"): N_(
        "where the tiles can be counted in several ways, the winner takes the highest."
    ),
    N_("Account-Once Principle"): N_(
        "a set not yet used may be combined only once with the sets already used."
    ),
}


def document_of(rules: Rules) -> Document:
    passages = [
        Passage(_("Winning"), (sentences(*_winning(rules)),)),
        Passage(_("The total"), (sentences(*total_sentences(rules)),)),
        Passage(_("Payments"), (sentences(*payment_sentences(rules.scheme)),)),
    ]
    # They are needed where fans of two sets can be had several at once.
    if any(isinstance(item.per, Linked) and item.per.size == 2 and not item.series for item in rules.enabled):
        principles = tuple(colon(_(name), _(meaning)) for name, meaning in _PRINCIPLES.items())
        passages.append(Passage(_("The five principles"), principles))
    settings = dict(rules.settings)
    return Document(
        _("Rule sheet: {rules}").format(rules=rules.name),
        _introduction(rules),
        tuple(passages),
        tuple(map(_with_shared_notes, _sections(rules, entry_of))),
        tuple((_(switch.question), setting_text(settings[switch.name])) for switch in rules.switches),
    )


def card_of(rules: Rules) -> Document:
    """Names, values and meanings alone, to keep beside the table."""
    method = sentences(_restriction(rules), *total_sentences(rules), *payment_sentences(rules.scheme))
    return Document(
        _("Scoring card: {rules}").format(rules=rules.name), method, (), _sections(rules, _card_entry)
    )


def entry_of(item: Item, rules: Rules) -> Entry:
    entry = _brief_entry(item, rules)._replace(
        other_names=commas([_other_language(item), *item.aliases]),
        notes=(*_shape_notes(item), *value_notes(item, rules), *_relation_notes(item, rules)),
    )
    if (example := example_of(item, rules)) is None:
        return entry
    split = example.split
    return entry._replace(
        example=by_sets(example.hand, split), example_note=circumstances(example, item), split=split
    )


def relations(item: Item, rules: Rules) -> dict[str, str]:
    """What is not scored beside it, after a label."""
    names = {each.key: name_of(each) for each in rules.enabled}
    related = {
        _("Scored only with"): item.keeps,
        _("Can be scored with"): [key for key, _parts in item.contains],
        _("Not scored with it"): (*item.implies, *item.excludes),
        _("In one series with"): [
            each.key for each in rules.enabled if item.series and each.series == item.series and each != item
        ],
        _("Not scored on its sets"): item.covers,
        _("Scored once less"): item.absorbs,
    }
    named = {
        label: dict.fromkeys(names[key] for key in keys if key in names) for label, keys in related.items()
    }
    return {label: commas(others) for label, others in named.items() if others}


def _sections(rules: Rules, entry: Callable[[Item, Rules], Entry]) -> tuple[Section, ...]:
    sections: dict[str, list[Entry]] = {}
    # Fans with no category go by grade, and an edit may have moved one to another.
    for item in sorted(rules.enabled, key=lambda item: 0 if item.category else -item.points):
        sections.setdefault(_(item.category) or item.value, []).append(entry(item, rules))
    return tuple(Section(title, tuple(entries)) for title, entries in sections.items())


def _with_shared_notes(section: Section) -> Section:
    first, *others = section.entries
    shared = [note for note in first.notes if len(others) > 1 and all(note in each.notes for each in others)]
    entries = [
        each._replace(notes=tuple(n for n in each.notes if n not in shared)) for each in section.entries
    ]
    return Section(
        section.title, tuple(entries), colon(_("For each of these"), sentences(*shared)) if shared else ""
    )


def _card_entry(item: Item, rules: Rules) -> Entry:
    """A special hand's value is no use without whether it may be melded, and what it is then worth."""
    notes = (*_shape_notes(item), *_case_notes(item)) if item.category else ()
    return _brief_entry(item, rules)._replace(notes=notes)


def _brief_entry(item: Item, rules: Rules) -> Entry:
    points = str(round(item.limits * rules.limit) + item.points) if item.limits else ""
    example = example_of(item, rules) if isinstance(item.per, Linked) else None
    pattern = (
        next(fan.sets[0] for fan in example.fans if fan.key == item.key) if isinstance(example, Score) else ()
    )
    suited = all(kind < FIRST_WIND for group in pattern for kind in group.kinds)
    return Entry(
        item.key,
        name_of(item),
        _other_language(item),
        remarked(item.value, points),
        _meaning(item, rules),
        pattern=pattern if suited else (),
    )


def _other_language(item: Item) -> str:
    other = item.name if spoken() == "zh" else item.chinese
    return "" if other == name_of(item) else other


def _introduction(rules: Rules) -> str:
    """A club's own. That of a built-in rule set says where its values come from, which is for the manual."""
    return "" if rules.name in BUILT_IN and rules == load_rules(rules.name) else rules.own_description


def _winning(rules: Rules) -> Iterator[str]:
    forms = [_(shape.name) for shape in rules.forms if shape in rules.base_forms]
    if len(forms) < len(rules.forms):
        forms.append(_("one of the special hands below"))
    yield _("A winning hand is {forms}.").format(forms=listed(forms, "or"))
    yield _restriction(rules)
    yield _("A pung that another player's tile completes is not concealed.")


def _restriction(rules: Rules) -> str:
    return "" if rules.base_forms[0] == STANDARD else restriction_in_words(rules.base_forms[0])


def _meaning(item: Item, rules: Rules) -> str:
    """Its description, unless it has none, or its shape was replaced and its description was not."""
    original = built_in_item(rules, item.key)
    outdated = original and item.shape != original.shape and item.description == original.description
    if item.description and not outdated:
        return _(item.description)
    conditions = condition_text(replace(item, shape=()))
    return sentences(
        shape_in_words(item.form) if item.form else "",
        conditions and _("Scored where {conditions}.").format(conditions=conditions),
    )


def _shape_notes(item: Item) -> list[str]:
    if not item.shape:
        return []
    on = [name for name, on in item.options if on]
    notes = [_(OPTIONS[name]) for name in on if name in OPTIONS]
    return notes if "allow_melded" in on else [*notes, _("Concealed only.")]


def _case_notes(item: Item) -> list[str]:
    worths = (
        _("Worth {value} where {conditions}.").format(
            value=value, conditions=_(case.description) or case_text(case)
        )
        for case in item.cases
        if case.when and (value := case_value(item, case)) not in ("", item.value)
    )
    return list(dict.fromkeys(worths))


def value_notes(item: Item, rules: Rules) -> list[str]:
    notes = _case_notes(item)
    if item.alone and item.points and not (item.limits or item.keeps):
        notes.append(_("It scores alone.") if rules.scheme.apart else _("Nothing adds to it."))
    return notes + [_("Losers score it too.")] * (rules.scheme.losers_score and item.losers and item.winner)


def _relation_notes(item: Item, rules: Rules) -> list[str]:
    return [_("{text}.").format(text=colon(*each)) for each in relations(item, rules).items()]
