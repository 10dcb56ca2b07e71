"""`rule_sheet`: the rules on paper, for the club's table."""

import os

from fansolve.rules.loading import load_rules
from fansolve.rules.tables import shown
from fansolve.saving import save_file
from fansolve.show.sheets.html import html_of
from fansolve.show.sheets.markdown import markdown_of
from fansolve.show.sheets.text import text_of
from fansolve.show.sheets.wording import document_of
from fansolve_models.errors import RulesError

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
    rules: object = "mcr", format: str | None = None, *, output: str | os.PathLike[str] | None = None
) -> str:
    """The sheet as "text", "markdown", or a printable "html" page with tile pictures.

    `output` is a file to save it in too. Its suffix chooses the format where none is given.
    """
    loaded = load_rules(rules)
    path = "" if output is None else os.fsdecode(output)
    suffix = os.path.splitext(path)[1].lower()
    if path and (suffix == ".toml" or os.path.realpath(path) == loaded.origin):
        raise RulesError(f"{path} is the name of a rule file; save the sheet as .txt, .md or .html")
    if format is None and suffix not in _SUFFIXES:
        raise RulesError(
            f"a sheet cannot be written as {suffix}; save it as .txt, .md, or .html to print from a browser"
        )
    format = _SUFFIXES[suffix] if format is None else format
    if not isinstance(format, str) or format not in FORMATS:
        raise RulesError(f"format must be one of {', '.join(FORMATS)}, not {shown(format)}")
    sheet = FORMATS[format](document_of(loaded))
    if path:
        save_file(path, sheet.encode(errors="replace"))
    return sheet
