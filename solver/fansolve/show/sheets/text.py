"""A sheet as plain text."""

from textwrap import wrap

from fansolve.show.sheets.document import Document, Entry
from fansolve.show.text.layout import width

_WIDTH = 80
_INDENT = "    "


def text_of(document: Document) -> str:
    blocks = [_heading(document.title, "="), *(wrap(text, _WIDTH) for text in document.paragraphs)]
    for section in document.sections:
        blocks += [_heading(section.title, "-"), *map(_entry, section.entries)]
    if document.readings:
        blocks.append(_heading("Readings", "-"))
        blocks += [[*wrap(question, _WIDTH), _INDENT + answer] for question, answer in document.readings]
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _heading(title: str, rule: str) -> list[str]:
    return [title, rule * min(width(title), _WIDTH)]


def _entry(entry: Entry) -> list[str]:
    name = f"{entry.name} ({entry.other_names})" if entry.other_names else entry.name
    example = f"Example: {entry.example}" + (f" ({entry.example_note})" if entry.example_note else "")
    lines = [f"{name}: {entry.value}"]
    for text in (" ".join((entry.meaning, *entry.notes)).strip(), example if entry.example else ""):
        lines += wrap(text, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT, break_on_hyphens=False)
    return lines
