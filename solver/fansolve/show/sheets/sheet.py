"""`rule_sheet`: the rules on paper, for the club's table."""

import os
from typing import Literal

from fansolve.rules.loading import load_rules
from fansolve.rules.tables import shown
from fansolve.saving import save_file
from fansolve.show.sheets.html import card_html, html_of
from fansolve.show.sheets.markdown import markdown_of
from fansolve.show.sheets.text import text_of
from fansolve.show.sheets.wording import card_of, document_of
from fansolve_models.errors import RulesError
from fansolve_models.language import Language, _, speaking
from fansolve_models.signatures import RulesGiven

FORMATS = {"text": text_of, "markdown": markdown_of, "html": html_of}
_SUFFIXES = {
    "": "text",
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}


def rule_sheet(
    rules: RulesGiven = "mcr",
    format: Literal["text", "markdown", "html"] | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    card: bool = False,
    language: Language | None = None,
) -> str:
    """The sheet as "text", "markdown", or a printable "html" page with tile pictures.

    `output` is a file to save it in too. Its suffix chooses the format where none is given.
    A `card` has only the names, values and meanings; as a page, that of the 81 fans fills one side.
    """
    loaded = load_rules(rules)
    path = "" if output is None else os.fsdecode(output)
    suffix = os.path.splitext(path)[1].lower()
    if path and (suffix == ".toml" or os.path.realpath(path) == loaded.origin):
        raise RulesError(
            _("{path} is the name of a rule file; save the sheet as .txt, .md or .html").format(path=path)
        )
    if format is None and suffix not in _SUFFIXES:
        raise RulesError(
            _(
                "a sheet cannot be written as {suffix}; save it as .txt, .md, "
                "or .html to print from a browser"
            ).format(suffix=suffix)
        )
    chosen = _SUFFIXES[suffix] if format is None else format
    if not isinstance(chosen, str) or chosen not in FORMATS:
        raise RulesError(
            _("format must be one of {names}, not {value}").format(
                names=", ".join(FORMATS), value=shown(format)
            )
        )
    write = card_html if card and chosen == "html" else FORMATS[chosen]
    with speaking(language):
        sheet = write(card_of(loaded) if card else document_of(loaded))
    if path:
        save_file(path, sheet.encode(errors="replace"))
    return sheet
