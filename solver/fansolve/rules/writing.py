"""Starts a rule file, and renames the items in one without disturbing the rest of it."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AbstractTable, Comment, InlineTable, Null, String

from fansolve.rules.files import FORMAT_VERSION, Source, load, parsed, read
from fansolve.rules.item_edits import DEFINING, built_in_item
from fansolve.rules.names import BUILT_IN
from fansolve.rules.resolve import resolve
from fansolve.rules.tables import NAME, Table, shown
from fansolve.saving import create_file, save_file
from fansolve_models.errors import RulesError
from fansolve_models.language import N_, _
from fansolve_models.vocabulary.rules import Rules

_HEAD = N_(
    "# A fansolve rule file. To try a suggestion below, take the # from the start of its lines.\n"
    "# `fansolve rules show FILE` lists every item's key, and `fansolve rules check FILE` looks for faults.\n"
)
# By the key of an item that a rule set must have for them to load.
_SUGGESTIONS = {
    "two_concealed_kongs": """\
# minimum = 6

# [switches]
# two_concealed_kongs_points = 6

# [items.chicken_hand]
# enabled = false

# [items.ruby_snake]
# points = 32
""",
    "peking_garden": """\
# limit = 1000

# [items.ruby_snake]
# allow_melded = true
# name = "Robijnen slang"

# [items.peking_garden]
# enabled = false
""",
}
_WESTERN_HANDS = """
# [items.crazy_chows]

# [items.big_robert]
# limits = 1
"""
_OWN_HAND = """
# [items.windy_chows]
# points = {points}
# shape = ["chow of m", "chow of p", "chow of s", "ESWN", "single of winds"]
"""


def new_rules(path: str | os.PathLike[str], extends: str | os.PathLike[str] = "classical") -> Rules:
    """Starts a rule file that changes nothing yet. It never overwrites a file."""
    target = _own_file(path)
    base, from_file = resolve(extends)
    if isinstance(extends, Rules):
        raise RulesError(_("a file can extend only a built-in rule set or another file, not a Rules"))
    parent = base.name
    if from_file:
        folder = os.path.dirname(os.path.realpath(target))
        parent = os.path.relpath(os.path.realpath(extends), folder).replace(os.sep, "/")
        parent = f"./{parent}" if parent in BUILT_IN else parent
    text = _(_HEAD) + tomlkit.dumps({"version": FORMAT_VERSION, "extends": parent})
    text += next((lines for key, lines in _SUGGESTIONS.items() if key in base.keys), "")
    text += _WESTERN_HANDS * base.scheme.doubles
    text += _OWN_HAND.format(points=250 if base.scheme.doubles else 16)
    content = text.encode(errors="replace")
    if os.path.lexists(target):
        raise RulesError(
            _("{target} is already there, and is left as it is; choose another name").format(target=target)
        )
    rules = load(target, [], content)
    create_file(target, content)
    return rules


def rename_item(path: str | os.PathLike[str], item: str | int, name: str) -> Rules:
    """Gives an item, known by its key, number or present name, a new name in a rule file."""
    source = read(_own_file(path))
    key = load(source.path, [], source.content).item(item).key
    return _save_names(source, {key: Table({"name": name}, source.path, f"items.{key}.").get("name", NAME)})


def reset_names(path: str | os.PathLike[str], *items: str | int) -> Rules:
    """Takes these items' names out of a rule file, or all of them. They go back to what the file extends.

    A hand of the club's own keeps the name that it was declared with.
    """
    source = read(_own_file(path))
    rules = load(source.path, [], source.content)
    tables = parsed(source.path, source.content).table("items")
    own = {key for key in tables if {*DEFINING} & {*tables.table(key)} and not built_in_item(rules, key)}
    asked = [rules.item(item).key for item in items]
    for key in asked:
        if key in own:
            raise tables.error(key, _("this file declares the hand, so it has no earlier name; rename it"))
    keys = [key for key in asked or tables if key not in own and "name" in tables.table(key)]
    return _save_names(source, dict.fromkeys(keys)) if keys else rules


def _own_file(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise RulesError(_("a rule file's path is needed, not {value}").format(value=shown(path)))
    if path in BUILT_IN:
        raise RulesError(
            _(
                "{path} is built in, and cannot be edited; start a file with: "
                "fansolve rules new club.toml --extends {path}"
            ).format(path=path)
        )
    return os.fsdecode(path)


def _save_names(source: Source, names: Mapping[str, str | None]) -> Rules:
    """Sets each name, or takes it out where it is None."""
    old = source.content.decode("utf-8-sig")
    try:
        text = _with_names(old.replace("\r\n", "\n"), names)
        text = text.replace("\n", "\r\n") if "\r\n" in old else text
        content = BOM_UTF8 * source.content.startswith(BOM_UTF8) + text.encode()
        intact = _meaning(source.path, content, {}) == _meaning(source.path, source.content, names)
    except TOMLKitError:
        intact = False
    if not intact:
        raise RulesError(
            _("{path}: its layout cannot be edited safely; change the name by hand").format(path=source.path)
        )
    rules = load(source.path, [], content)
    if read(source.path).content != source.content:
        raise RulesError(
            _("{path} was changed by something else meanwhile; try again").format(path=source.path)
        )
    save_file(source.path, content)
    return rules


def _meaning(path: str, content: bytes, names: Mapping[str, str | None]) -> dict[str, Any]:
    """What a file says once it has these names."""
    values = parsed(path, content).values
    items = {key: dict(table) for key, table in values.get("items", {}).items()}
    for key, name in names.items():
        items.setdefault(key, {})["name"] = name
    items = {
        key: {k: value for k, value in table.items() if value is not None} for key, table in items.items()
    }
    return {**values, "items": {key: table for key, table in items.items() if table}}


def _with_names(text: str, names: Mapping[str, str | None]) -> str:
    document: Any = tomlkit.parse(text)
    items, added = document.get("items", {}), ""
    for key, name in names.items():
        if name is None:
            _take_out(document, items[key]["name"])
            if key in items and not re.search(r"[#=]", tomlkit.dumps({key: items[key]})):
                del items[key]
        elif key in items or isinstance(items, InlineTable):
            items.setdefault(key, {})["name"] = name
        else:
            # As text, because tomlkit would put a new table in the midst of dotted keys.
            added += "\n" + tomlkit.dumps({"items": {key: {"name": name}}})
    return tomlkit.dumps(document).rstrip("\n") + "\n" + added


def _take_out(table: Container, name: String) -> None:
    """Deleting the key alone would take the comment on its line too."""
    for at, (key, each) in enumerate(table.body):
        if isinstance(each, AbstractTable):
            _take_out(each.value, name)
        elif key and each is name:
            table.remove(key)
            table.body[at] = None, Comment(name.trivia) if name.trivia.comment else Null()
