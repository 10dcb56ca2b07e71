"""A sheet or a card as one printable page, which needs no other file and runs no script."""

from collections.abc import Iterable
from html import escape

from fansolve.show.pictures.boxes import Box, document, row, shared_tiles
from fansolve.show.pictures.hands import GAP, group_box
from fansolve.show.pictures.scores import split_box
from fansolve.show.sheets.document import Document, Entry, Section
from fansolve_models.groups import IN_HAND
from fansolve_models.language import _, spoken
from fansolve_models.phrases import sentences

STYLE = """
@page { margin: 14mm; }
@page card { margin: 9mm; }
body { font: 10.5pt/1.35 system-ui, sans-serif; color: #111; background: #fff;
       max-width: 60em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 1.8em; margin: 0 0 0.3em; }
h2 { font-size: 1.25em; color: #17453b; margin: 1.1em 0 0; padding-bottom: 0.15em; border-bottom: 2px solid;
     break-after: avoid; }
h3 { font-size: 1em; margin: 0; }
p { margin: 0.4em 0; }
h2 + p { break-after: avoid; }
article { display: grid; grid-template-columns: minmax(0, 1fr) 7.5em 26em; gap: 0.2em 1em;
          padding: 0.45em 0; border-bottom: 1px solid #ccc; break-inside: avoid; }
article.graded { grid-template-columns: minmax(0, 1fr) 26em; }
article.ruling { grid-template-columns: minmax(0, 1fr) 14em; }
article p, figure { margin: 0; }
.value { font-weight: 600; }
.aside, figcaption { color: #555; font-size: 0.9em; font-weight: normal; }
figure svg { display: block; width: auto; max-width: 100%; height: 2.2em; }
.card { page: card; max-width: 80em; }
.card h1 { font-size: 1.6em; margin: 0; }
.card main { columns: 3 20em; column-gap: 1.5em; }
.card h2 { font-size: 1.1em; margin: 0.45em 0 0.1em; padding: 0 0.3em; border: 0; background: #e4f0ec; }
.card section:first-child h2 { margin-top: 0; }
.card article { display: flow-root; padding: 0.13em 0; border-width: 0.5px; }
.card article h3, .card article p { display: inline; }
.card .value { color: #176650; white-space: nowrap; }
.card figure { float: right; margin-left: 0.3em; }
.card figure svg { height: 1.8em; }
.card .aside { font-size: 1em; display: inline-block; }
@media print {
  body { margin: 0; padding: 0; max-width: none; font-size: 9pt; print-color-adjust: exact; }
  body.card { font-size: 7pt; line-height: 1.2; }
}
@media screen and (max-width: 45em) {
  article, article.graded, article.ruling { grid-template-columns: minmax(0, 1fr) auto; }
  figure { grid-column: 1 / -1; }
}
"""


def html_of(sheet: Document) -> str:
    body = []
    for passage in sheet.passages:
        body += [_tag("h2", passage.title), *(_tag("p", text) for text in passage.paragraphs)]
    legend = _(
        "In the examples a melded set has a tile turned sideways, a concealed kong has two face down, "
        "and the winning tile is ringed."
    )
    body.append(_tag("p", legend, "aside"))
    for section in sheet.sections:
        body += [
            _tag("h2", section.title),
            _tag("p", section.note),
            *(_row(e, section) for e in section.entries),
        ]
    if sheet.rulings:
        body.append(_tag("h2", _("Where rule books differ")))
        body += [
            f'<article class="ruling">{_tag("p", question)}{_tag("p", answer, "value")}</article>'
            for question, answer in sheet.rulings
        ]
    return _page(sheet, "sheet", body)


def card_html(card: Document) -> str:
    body = []
    for section in card.sections:
        body += [
            "<section>",
            _tag("h2", section.title),
            *(_line(e, section) for e in section.entries),
            "</section>",
        ]
    return _page(card, "card", body)


def _page(sheet: Document, style: str, body: Iterable[str]) -> str:
    lines = (
        f'<!DOCTYPE html>\n<html lang="{spoken()}">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", sheet.title),
        f'<style>{STYLE}</style>\n</head>\n<body class="{style}">',
        shared_tiles(),
        f"<header>{_tag('h1', sheet.title)}{_tag('p', sheet.introduction)}</header>\n<main>",
        *body,
        "</main>\n</body>\n</html>\n",
    )
    return "\n".join(filter(None, lines))


def _tag(name: str, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(text)}</{name}>" if text else ""


def _row(entry: Entry, section: Section) -> str:
    words = _names(entry) + _tag("p", entry.meaning) + _tag("p", sentences(*entry.notes), "aside")
    value = _value(entry, section)
    figure = _figure(split_box(entry.split), entry.example, entry.example_note) if entry.split else ""
    return f'<article class="{"" if value else "graded"}"><div>{words}</div>{value}{figure}</article>'


def _line(entry: Entry, section: Section) -> str:
    sets = [group._replace(state=IN_HAND) for group in sorted(entry.pattern)]
    figure = _figure(row(map(group_box, sets), GAP), " ".join(map(str, sets))) if sets else ""
    words = _tag("p", sentences(entry.meaning, *entry.notes))
    return f"<article>{_names(entry)} {_value(entry, section)} {words}{figure}</article>"


def _names(entry: Entry) -> str:
    return f"<h3>{escape(entry.name)} {_tag('span', entry.other_names, 'aside')}</h3>"


def _value(entry: Entry, section: Section) -> str:
    return "" if entry.value == section.title else _tag("p", entry.value, "value")


def _figure(box: Box, title: str, caption: str = "") -> str:
    return f"<figure>{document(box, title, shared=True)}{_tag('figcaption', caption)}</figure>"
