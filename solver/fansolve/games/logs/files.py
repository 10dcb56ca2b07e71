"""Finds the logs in a folder, and feeds each to the reader of its format."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from fansolve.games.logs.game import Game
from fansolve.games.logs.text_format import TextReader
from fansolve.tables.formats import STANDARD_STREAM, is_gzip
from fansolve_models.errors import HandError

# Our limits, in characters. A real line has under 200, and a real match in JSON under 300,000.
MOST_LINE = 10_000
MOST_JSON = 64 << 20

_JSON_LINES = (".jsonl", ".ndjson")
SUFFIXES = (".txt", ".log", ".json", *_JSON_LINES)
_BLOCK = 1 << 18
_JSON_START = re.compile(r"\ufeff?\s*(\{|\[\s*[\[\]{])")


def find_logs(paths: object) -> list[str]:
    """The files that are named, and the logs in the folders that are named and below them."""
    many = isinstance(paths, Iterable) and not isinstance(paths, (str, bytes, io.IOBase))
    found: list[str] = []
    for path in paths if many else [paths]:  # type: ignore[attr-defined]
        if not isinstance(path, (str, os.PathLike)) or not str(path):
            raise HandError(f"a log is named by the path of a file or folder, not {path!r:.40}")
        name = os.path.expanduser(os.fsdecode(path))
        if os.path.isdir(name):
            found += _logs_in(name)
        elif name == STANDARD_STREAM or os.path.exists(name):
            found.append(name)
        else:
            raise HandError(f"there is no file or folder {name!r:.200}")
    if not found:
        raise HandError("the list of logs is empty")
    # A file that is named twice, or reached through a link, must not count twice.
    once: dict[str, str] = {}
    for name in found:
        once.setdefault(os.path.realpath(name), name)
    return list(once.values())


def _logs_in(folder: str) -> list[str]:
    found: list[str] = []
    visited = set()
    # An archive, or a folder that cannot be listed, is passed on, so that it is reported and not just missed.
    walk = os.walk(folder, onerror=lambda error: found.append(error.filename), followlinks=True)
    for parent, folders, names in walk:
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        logs = [name for name in names if not name.startswith(".") and _suffix(name) in (*SUFFIXES, ".zip")]
        found.extend(os.path.join(parent, name) for name in logs)
    if not found:
        raise HandError(f"{folder} holds no log: no file's name ends with {', '.join(SUFFIXES)}")
    return sorted(found)


def _plain_name(path: str) -> str:
    return os.path.basename(path[:-3] if is_gzip(path) else path)


def _suffix(path: str) -> str:
    return os.path.splitext(_plain_name(path))[1].lower()


def check_encoding(encoding: object) -> str:
    name: Any = "utf-8" if encoding is None else encoding
    try:
        io.TextIOWrapper(io.BytesIO(), name)
        codecs.decode(b"\0\0\0\0", name, "replace")
    except (LookupError, TypeError, ValueError):
        raise HandError(f"there is no text encoding {encoding!r:.40}") from None
    return str(name)


def replay_file(game: Game, path: str, encoding: str) -> Iterator[None]:
    """Replays every match of a file. It pauses now and then, so that the rows can be taken."""
    game.file, game.line, game.name = "standard input" if path == STANDARD_STREAM else path, 0, ""
    try:
        with ExitStack() as stack:
            stream: Any = (
                sys.stdin.buffer if path == STANDARD_STREAM else stack.enter_context(open(path, "rb"))
            )
            if is_gzip(path):
                stream = stack.enter_context(gzip.open(stream))
            # Only the fans' names are not ASCII, and they are not read, so their encoding does not matter.
            text = io.TextIOWrapper(stream, encoding, errors="replace")
            stack.callback(text.detach)
            yield from _replay(game, text, path)
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        rest = "the rest of the file" if game.line else "the file"
        game.abandon(f"{rest} cannot be read: {getattr(error, 'strerror', None) or error}")


def _replay(game: Game, text: IO[str], path: str) -> Iterator[None]:
    name = Path(_plain_name(path)).stem
    if _suffix(path) in _JSON_LINES:
        for number, line in enumerate(iter(lambda: _line(text, MOST_JSON + 1), ""), 1):
            if line.strip():
                _replay_json(game, line, f"{name}-{number}", number)
                yield
        if not game.line:
            game.abandon(_not_a_log(""))
        return
    block = text.read(_BLOCK)
    if _JSON_START.match(block):
        _replay_json(game, block + text.read(MOST_JSON), name, 1)
        yield
        return
    if block.startswith("PK\3\4"):
        game.abandon("this is a zip archive; unpack it first")
        return
    reader, first = TextReader(game), block
    while block:
        block = (block + _line(text, MOST_LINE)).replace("\ufeff", "").replace("\xa0", " ")
        reader.read(block.removesuffix("\n").encode(errors="replace") + b"\n")
        yield
        block = text.read(_BLOCK)
    reader.close()
    if not reader.found:
        game.line = 0
        game.abandon(_not_a_log(first))


def _line(text: IO[str], most: int) -> str:
    """The next line, cut short if it is longer than any log's."""
    line = rest = text.readline(most)
    while rest and not rest.endswith("\n"):
        rest = text.readline(_BLOCK)
    return line


def _replay_json(game: Game, text: str, name: str, line: int) -> None:
    from fansolve.games.logs.json_format import read_json

    if len(text) > MOST_JSON:
        game.line, game.name = line, ""
        game.abandon(
            f"a JSON value can have {MOST_JSON:,} characters; put a match on each line of a .jsonl file"
        )
    else:
        read_json(game, text.removeprefix("\ufeff").encode(errors="replace"), name, line)


def _not_a_log(start: str) -> str:
    if not start.strip():
        return "the file is empty"
    if "\0" in start[:4]:
        return "this is not UTF-8 text; if it is a log, name its encoding, such as utf-16"
    return "this is not a Botzone log: it is not JSON, and no line starts with Match"
