"""`python -m fansolve.translations` brings the Chinese catalogue up to date, and compiles it.

Run it, fill in each empty `msgstr` that it counts, and run it again. The compiled file is kept beside
its source, so that neither a checkout nor a build needs Babel.
"""

import ast
from argparse import ArgumentParser
from collections.abc import Container, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import fansolve
from fansolve.cli.program import COMMANDS, overview, parser_of
from fansolve.rules.item_edits import western_hand
from fansolve.rules.library import library
from fansolve_models.constraints.instances import instances_of
from fansolve_models.language import DOMAIN, LOCALE

SOURCE = Path(LOCALE, "zh", "LC_MESSAGES", f"{DOMAIN}.po")
COMPILED = SOURCE.with_suffix(".mo")


def wanted() -> Catalog:
    """Every message: those marked in the code, the commands' help, and the built-in rule sets' words."""
    catalogue = Catalog()
    methods: list[Any] = [("**.py", _in_python), ("**.js", "javascript"), ("**.html", "jinja2")]
    for package in (Path(LOCALE).parent, Path(fansolve.__file__).parent):
        for file, _, message, _, context in extract_from_dir(package, methods, keywords=DEFAULT_KEYWORDS):
            catalogue.add(message, locations=[(Path(file).as_posix(), 0)], context=context)
    for place, texts in (("help", _help(overview(), *map(parser_of, COMMANDS))), ("rules", _rules())):
        for text in filter(None, texts):
            catalogue.add(text, locations=[(place, 0)])
    return catalogue


def _in_python(
    file: BinaryIO, keywords: Container[str], tags: object, options: object
) -> Iterator[tuple[Any, ...]]:
    """Babel's own reader misses calls inside f-strings before Python 3.12."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            texts = tuple(each.value if isinstance(each, ast.Constant) else None for each in call.args)
            yield call.lineno, call.func.id, texts, []


def _help(*parsers: ArgumentParser) -> Iterator[str | None]:
    for parser in parsers:
        yield parser.description
        for action in parser._actions:
            yield action.help
            yield from (each.help for each in getattr(action, "_choices_actions", ()))
            if isinstance(action.choices, dict):
                yield from _help(
                    *(each for each in action.choices.values() if isinstance(each, ArgumentParser))
                )


def _rules() -> Iterator[str]:
    rule_sets = fansolve.list_rules()
    for rules in rule_sets:
        yield rules.description
        yield from (shape.name for shape in instances_of(rules).shapes)
        yield from (shape.key.replace("_", " ") for shape in rules.base_forms)
        for fact in rules.facts:
            yield from (fact.meaning, fact.phrase, fact.key.replace("_", " ") * (fact.argument == "declared"))
        yield from (switch.question for switch in rules.switches)
    for item in (*(item for rules in rule_sets for item in rules.items), *map(western_hand, library())):
        yield from ("" if item.chinese else item.name, item.description, item.category)
        yield from (case.description for case in item.cases)
        yield item.key.replace("_", " ") if item.shape else ""  # as `key_name` gives a form


def translated() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


if __name__ == "__main__":
    chinese = translated()
    chinese.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    with SOURCE.open("wb") as source:
        write_po(source, chinese, width=0, ignore_obsolete=True, include_lineno=False)
    COMPILED.write_bytes(compiled(translated()))
    print(f"{sum(not any(each.string or '') for each in chinese)} of {len(chinese)} messages lack Chinese")
