"""A sheet as Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from fansolve.show.sheets.document import Document, Entry

# What has a meaning anywhere in a line, and what would start a list or a rule at the head of one.
_MARKUP = re.compile(r"(^\d+(?=[.)]))?((?(1)[.)]|(?:[\\`*_\[\]|#~$]|^[-+=])))")


def markdown_of(document: Document) -> str:
    blocks = [f"# {plain(document.title)}", *map(plain, document.paragraphs)]
    for section in document.sections:
        rows = [_row(entry) for entry in section.entries]
        blocks += [f"## {plain(section.title)}", table(("Name", "Value", "Meaning", "Example"), rows)]
    if document.readings:
        rows = [[plain(question), plain(answer)] for question, answer in document.readings]
        blocks += ["## Readings", table(("Question", "Here"), rows)]
    return "\n\n".join(blocks) + "\n"


def plain(text: str) -> str:
    """Text that stays text."""
    return escape(_MARKUP.sub(r"\1\\\2", text), quote=False)


def code(text: str) -> str:
    return f"`{text}`" if re.fullmatch(r"[\w\[][\w ,+\[\]-]*", text) else plain(text)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def example_of(entry: Entry) -> str:
    return code(entry.example) + (f" ({plain(entry.example_note)})" if entry.example_note else "")


def _row(entry: Entry) -> list[str]:
    name = plain(entry.name) + (f" ({plain(entry.other_names)})" if entry.other_names else "")
    return [
        name,
        plain(entry.value),
        plain(" ".join((entry.meaning, *entry.notes)).strip()),
        example_of(entry),
    ]
