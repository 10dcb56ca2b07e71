"""A sheet as Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from fansolve.show.sheets.document import Document, Entry
from fansolve_models.language import _
from fansolve_models.phrases import remarked, sentences

# What has a meaning anywhere in a line, and what would start a list or a rule at the head of one.
_MARKUP = re.compile(r"(^\d+(?=[.)]))?((?(1)[.)]|(?:[\\`*_\[\]|#~$]|^[-+=])))")


def markdown_of(document: Document) -> str:
    blocks = [f"# {plain(document.title)}", plain(document.introduction)]
    for passage in document.passages:
        blocks += [f"## {plain(passage.title)}", *map(plain, passage.paragraphs)]
    for section in document.sections:
        heads = [
            _("Name"),
            _("Value"),
            _("Meaning"),
            *[_("Example")] * any(e.example for e in section.entries),
        ]
        rows = [_row(entry)[: len(heads)] for entry in section.entries]
        blocks += [f"## {plain(section.title)}", plain(section.note), table(heads, rows)]
    if document.rulings:
        rows = [[plain(question), plain(answer)] for question, answer in document.rulings]
        blocks += ["## " + _("Where rule books differ"), table((_("Question"), _("Here")), rows)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def plain(text: str) -> str:
    """Text that stays text."""
    return escape(_MARKUP.sub(r"\1\\\2", text), quote=False)


def code(text: str) -> str:
    return f"`{text}`" if re.fullmatch(r"[\w\[][\w ,+\[\]-]*", text) else plain(text)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def example_cell(entry: Entry) -> str:
    return remarked(code(entry.example), plain(entry.example_note))


def _row(entry: Entry) -> list[str]:
    words = (remarked(entry.name, entry.other_names), entry.value, sentences(entry.meaning, *entry.notes))
    return [*map(plain, words), example_cell(entry)]
