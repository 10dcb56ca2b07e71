"""A sheet as plain text."""

from fansolve.show.sheets.document import Document, Entry
from fansolve.show.text.layout import width, wrapped
from fansolve_models.language import _
from fansolve_models.phrases import colon, remarked, sentences

_WIDTH = 80
_INDENT = "    "


def text_of(document: Document) -> str:
    blocks = [_heading(document.title, "="), wrapped(document.introduction, _WIDTH)]
    for passage in document.passages:
        blocks += [_heading(passage.title, "-"), *(wrapped(text, _WIDTH) for text in passage.paragraphs)]
    for section in document.sections:
        blocks += [_heading(section.title, "-"), wrapped(section.note, _WIDTH), *map(_entry, section.entries)]
    if document.rulings:
        blocks.append(_heading(_("Where rule books differ"), "-"))
        blocks += [[*wrapped(question, _WIDTH), _INDENT + answer] for question, answer in document.rulings]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n"


def _heading(title: str, rule: str) -> list[str]:
    return [title, rule * min(width(title), _WIDTH)]


def _entry(entry: Entry) -> list[str]:
    example = entry.example and colon(_("Example"), remarked(entry.example, entry.example_note))
    return [
        colon(remarked(entry.name, entry.other_names), entry.value),
        *wrapped(sentences(entry.meaning, *entry.notes), _WIDTH, _INDENT),
        *wrapped(example, _WIDTH, _INDENT),
    ]
