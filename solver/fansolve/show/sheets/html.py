"""A sheet as one printable page, which needs no other file and runs no script."""

from html import escape

from fansolve.notation.hand import Hand
from fansolve.show.pictures.boxes import shared_tiles
from fansolve.show.pictures.hands import hand_svg
from fansolve.show.sheets.document import Document, Entry
from fansolve_models.errors import HandError

_STYLE = """
@page { margin: 15mm; }
body { font: 10.5pt/1.35 system-ui, sans-serif; color: #111; background: #fff;
       max-width: 60em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h2 { margin: 1.2em 0 0; padding-bottom: 0.15em; border-bottom: 2px solid; break-after: avoid; }
h3 { font-size: 1em; margin: 0; }
article { display: grid; grid-template-columns: minmax(0, 1fr) 9.5em 23em; gap: 0.2em 1em;
          padding: 0.45em 0; border-bottom: 1px solid #ccc; break-inside: avoid; }
article p, figure { margin: 0; }
article.reading { grid-template-columns: minmax(0, 1fr) 7.5em; }
.value { font-weight: 600; }
.aside, figcaption { color: #555; font-size: 0.9em; font-weight: normal; }
figure svg { display: block; width: auto; max-width: 100%; height: 2.7em; }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 9pt; } }
@media screen and (max-width: 45em) {
  article { grid-template-columns: minmax(0, 1fr) auto; }
  figure { grid-column: 1 / -1; }
}
"""


def html_of(document: Document) -> str:
    body = [shared_tiles(), _tag("h1", document.title), *(_tag("p", text) for text in document.paragraphs)]
    for section in document.sections:
        body += [_tag("h2", section.title), *map(_article, section.entries)]
    if document.readings:
        body.append(_tag("h2", "Readings"))
        body += [
            f'<article class="reading">{_tag("p", question)}{_tag("p", answer, "value")}</article>'
            for question, answer in document.readings
        ]
    head = (
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", document.title),
        f"<style>{_STYLE}</style>",
    )
    lines = ("<!DOCTYPE html>", '<html lang="en">', "<head>", *head, "</head>", "<body>", *body, "</body>")
    return "\n".join((*lines, "</html>\n"))


def _tag(name: str, text: str, style: str = "") -> str:

    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{escape(text)}</{name}>" if text else ""


def _article(entry: Entry) -> str:
    words = (
        f"<h3>{escape(entry.name)} {_tag('span', entry.other_names, 'aside')}</h3>",
        _tag("p", entry.meaning),
        _tag("p", " ".join(entry.notes), "aside"),
    )
    figure = f"<figure>{_picture(entry.example)}{_tag('figcaption', entry.example_note)}</figure>"
    return f"<article><div>{''.join(words)}</div>{_tag('p', entry.value, 'value')}{figure}</article>"


def _picture(example: str) -> str:
    try:
        return hand_svg(Hand.parse(example), shared=True) if example else ""
    except HandError:  # a club's own example; `rules check` says what is wrong with it
        return _tag("code", example)
