"""Reads rule files. They are data: nothing in one is ever run."""

import os
import re
import stat
import tomllib
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from fansolve.rules.edits import RULES_KEYS, edited
from fansolve.rules.names import BUILT_IN, FOLDER
from fansolve.rules.resolve import built_in
from fansolve.rules.tables import Table, shown, text
from fansolve_models.errors import RulesError, nearest
from fansolve_models.language import _
from fansolve_models.phrases import cause_of, semicolons
from fansolve_models.vocabulary.rules import Rules

FORMAT_VERSION = 1

# Our limits. A club's file is a few kilobytes, nested four deep, and extends one or two others.
MOST_BYTES = 256 * 1024
MOST_NESTING = 16
MOST_FILES = 16

# Closing quotes are optional, so that one pass takes any text.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)

Stamp = tuple[int, int, int, int]


class Source(NamedTuple):
    """A file as it was when it was read."""

    path: str
    stamp: Stamp
    content: bytes


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def read(path: str) -> Source:
    try:
        # The stamp comes first: an edit in between then makes the text look stale, never fresh.
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode):
            with open(path, "rb", buffering=0) as file:
                content = file.read() if status.st_size <= MOST_BYTES else None
    except FileNotFoundError:
        name = os.path.basename(path)
        if name.endswith(".toml"):
            raise RulesError(_("there is no rule file {path!r:.300}").format(path=path)) from None
        hint = nearest(name, BUILT_IN)
        if os.path.isfile(f"{path}.toml"):
            hint = _("did you mean {names}?").format(names=repr(f"{name}.toml"))
        raise RulesError(
            _("there is no rule set or file {path!r:.300}; {hint}").format(path=path, hint=hint)
        ) from None
    except (OSError, ValueError) as error:
        fault = cause_of(error) if isinstance(error, OSError) else error
        raise RulesError(_("cannot read {path!r:.300}: {fault}").format(path=path, fault=fault)) from None
    if not stat.S_ISREG(status.st_mode):
        raise RulesError(
            _("{path}: a rule file must be an ordinary file, not a folder, pipe or device").format(path=path)
        )
    if content is None:
        raise _too_large(path)
    return Source(path, stamp_of(status), content)


def _too_large(path: str) -> RulesError:
    return RulesError(
        _("{path}: a rule file may hold at most {most} KB").format(path=path, most=MOST_BYTES // 1024)
    )


def load(path: str, sources: list[Source], content: bytes | None = None) -> Rules:
    """The rules in a file, or those it would hold with this `content`. What is read goes in `sources`."""
    chain: dict[str, tuple[str, bytes]] = {}
    source = read(path) if content is None else Source(path, (0, 0, 0, 0), content)
    while True:
        sources.append(source)
        chain[os.path.realpath(source.path)] = source.path, source.content
        table = parsed(source.path, source.content)
        extends = table.get("extends", text(4096), exactly=True) if "extends" in table else None
        if extends is None or extends in BUILT_IN:
            break
        parent = beside(source.path, extends)
        try:
            source = read(parent)
        except RulesError as error:
            raise table.error("extends", str(error)) from None
        if os.path.realpath(parent) in chain:
            names = " -> ".join(os.path.basename(each) for each in (*chain, parent))
            raise table.error(
                "extends", _("the files extend one another in a cycle: {names}").format(names=names)
            )
        if len(chain) == MOST_FILES:
            raise table.error(
                "extends",
                _("a chain may hold at most {most} files, counted from {path}").format(
                    most=MOST_FILES, path=path
                ),
            )
    rules = None if extends is None else built_in(extends)
    for real, (spelt, source_bytes) in reversed(chain.items()):
        rules = _extended(rules, spelt, real, source_bytes)
    assert rules is not None
    return rules


def beside(path: str, extends: str) -> str:
    """Where `extends` leads. A link's target, not the link, says what it is relative to."""
    return os.path.join(os.path.dirname(os.path.realpath(path)), extends)


def preset(name: str) -> Rules:
    path = os.path.join(FOLDER, f"{name}.toml")
    table = parsed(path, read(path).content)
    base = built_in(table.values["extends"]) if "extends" in table else None
    return edited(base, table.without("extends", "version"), name)


@lru_cache(maxsize=64)
def _extended(base: Rules | None, path: str, real: str, content: bytes) -> Rules:
    """Remembered by content, so that saving a file unchanged does not make a new rule set to warm."""
    filename = os.path.basename(path)
    stem = os.path.splitext(filename)[0]
    table = parsed(path, content).without("extends", "version")
    return replace(edited(base, table, f"./{filename}" if stem in BUILT_IN else stem), origin=real)


@lru_cache(maxsize=MOST_FILES)
def parsed(path: str, content: bytes) -> Table:
    table = Table(_toml(path, content), path)
    version = table.values.get("version", FORMAT_VERSION)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise table.error(
            "version",
            _("this fansolve reads version {known}, not {value}; install a newer one").format(
                known=FORMAT_VERSION, value=shown(version)
            ),
        )
    if "version" in table:
        table.choice("version", range(1, FORMAT_VERSION + 1))
    known = ("version", "extends", *RULES_KEYS)
    for key, value in table.values.items():
        if key not in known and isinstance(value, dict) and not get_close_matches(key[:20].lower(), known):
            raise table.error(
                key, _("there is no such key; a fan or hand stands under [items.{key:.60}]").format(key=key)
            )
    table.refuse_unknown(known)
    if "extends" not in table and "total" not in table.table("scheme"):
        raise table.error(
            "extends",
            _(
                "it is missing; name a rule file or one of {names}, "
                "or start from nothing by giving scheme.total"
            ).format(names=", ".join(BUILT_IN)),
        )
    return table


def _toml(path: str, content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise _too_large(path)
    try:
        decoded = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise RulesError(
            _("{path}: line {line} is not UTF-8 text; save the file as UTF-8").format(path=path, line=line)
        ) from None
    if _nesting(decoded) > MOST_NESTING:
        raise RulesError(
            _("{path}: keys, tables and lists may be nested at most {most} deep").format(
                path=path, most=MOST_NESTING
            )
        )
    try:
        return tomllib.loads(decoded + "\n")  # so that a fault in the last line is given its number
    except ValueError as error:
        fault = _("{path}: it is not valid TOML: {error!s:.300}").format(path=path, error=error)
        raise RulesError(semicolons(fault, _stray_character(decoded, str(error)))) from None


def _stray_character(toml: str, fault: str) -> str:
    """A word processor curls quotes and a Chinese keyboard widens signs, and neither is easy to see."""
    place = re.search(r"\(at line (\d+), column (\d+)\)$", fault)
    sign = toml.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    advice = _("{sign!r} stands there, but TOML needs plain quotes, signs and spaces")
    return "" if sign.isascii() else advice.format(sign=sign)


def _nesting(toml: str) -> int:
    """Measured before parsing, because the parser recurses on brackets and is quadratic in a key's dots."""
    bare = _STRING_OR_COMMENT.sub("", toml)
    brackets = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", bare))
    return max(0, *brackets, *(key.count(".") + 1 for key in re.split(r"[\n=,]", bare)))
