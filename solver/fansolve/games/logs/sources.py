"""Finds the files to read: by name, in folders, by pattern, in zip archives and in memory."""

import glob
import gzip
import io
import os
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

from fansolve.tables.formats import STANDARD_STREAM, is_gzip
from fansolve_models.errors import HandError
from fansolve_models.language import _

# Our limits. Logs in JSON shrink about forty times in an archive.
MOST_UNPACKED = 100 << 30
MOST_UNPACKED_IN_MEMORY = 64 << 20
MOST_GROWTH = 500  # of an archive that unpacks to more than the limit in memory

JSON_LINES = (".jsonl", ".ndjson", ".matches")
SUFFIXES = (".txt", ".log", ".json", *JSON_LINES, ".zip")


class LogBytes(NamedTuple):
    """A file held in memory. Its `name` is a label whose ending tells the format, and is never opened."""

    name: str
    data: bytes


LogGiven = str | os.PathLike[str] | LogBytes
LogsGiven = LogGiven | Iterable[LogGiven]


class LogFile(NamedTuple):
    """A file, or a member of an archive."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]


def find_logs(paths: object) -> list[str | LogBytes]:
    """The files that are named or matched, and the logs in such folders and below them."""
    many = isinstance(paths, Iterable) and not isinstance(paths, (str, bytes, io.IOBase, LogBytes))
    found: list[str | LogBytes] = []
    for path in paths if many else [paths]:  # type: ignore[attr-defined]
        found += [path] if isinstance(path, LogBytes) else _named(path)
    if not found:
        raise HandError(_("the list of logs is empty"))
    # A file that is named twice, or reached through a link, is not read twice.
    once: dict[object, str | LogBytes] = {}
    for each in found:
        once.setdefault(os.path.realpath(each) if isinstance(each, str) else id(each), each)
    return list(once.values())


def _named(path: object) -> list[str]:
    if not isinstance(path, (str, os.PathLike)) or not str(path):
        raise HandError(
            _("a log is named by the path of a file or folder, not {path!r:.40}").format(path=path)
        )
    name = os.path.expanduser(os.fsdecode(path))
    is_plain = name == STANDARD_STREAM or os.path.exists(name)
    names = [name] if is_plain else sorted(glob.glob(name, recursive=True), key=_order)
    if not names:
        raise HandError(_("there is no file or folder {name!r:.200}").format(name=name))
    found = [log for each in names for log in (_logs_in(each) if os.path.isdir(each) else [each])]
    if not found:
        raise HandError(
            _("{name} holds no log: no file's name ends with {endings}").format(
                name=name, endings=", ".join(SUFFIXES)
            )
        )
    return found


def _logs_in(folder: str) -> list[str]:
    found: list[str] = []
    visited = set()
    # A folder that cannot be listed is passed on, so that it is reported and not just missed.
    walk = os.walk(folder, onerror=lambda error: found.append(error.filename), followlinks=True)
    for parent, folders, names in walk:
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [os.path.join(parent, name) for name in names if _may_be_log(name)]
    return sorted(found, key=_order)


def _may_be_log(path: str) -> bool:
    return suffix_of(path) in SUFFIXES and not any(part.startswith(".") for part in path.split("/"))


def _order(path: str) -> str:
    """Of Botzone's two files of a match the first is kept, and only `_lite` names the players."""
    return path.replace("_lite.json", "_full.json")


def plain_name(path: str) -> str:
    return os.path.basename(path[:-3] if is_gzip(path) else path)


def suffix_of(path: str) -> str:
    return os.path.splitext(plain_name(path))[1].lower()


def label_of(log: str | LogBytes) -> str:
    return log.name if isinstance(log, LogBytes) else _("standard input") if log == STANDARD_STREAM else log


def files_in(log: str | LogBytes) -> Iterator[LogFile]:
    """The file itself, or the members of an archive. Raises `HandError` for one that is past a limit."""
    name = label_of(log)
    if not name.lower().endswith(".zip"):
        yield LogFile(name, partial(_opened, log))
        return
    in_memory = isinstance(log, LogBytes)
    with _opened(log) as stream, zipfile.ZipFile(stream) as archive:
        members = [each for each in archive.infolist() if _may_be_log(each.filename.removeprefix("./"))]
        size = stream.seek(0, os.SEEK_END)
        most = max(MOST_UNPACKED_IN_MEMORY, 0 if in_memory else min(MOST_GROWTH * size, MOST_UNPACKED))
        # `zipfile` gives no more of a member than the size that is stated for it.
        if (unpacked := sum(each.file_size for each in members)) > most:
            raise HandError(
                _("this archive unpacks to {unpacked:,} bytes; one of its size may hold {most:,}").format(
                    unpacked=unpacked, most=most
                )
            )
        if not members:
            raise HandError(
                _("the archive holds no log: no file's name ends with {endings}").format(
                    endings=", ".join(SUFFIXES[:-1])
                )
            )
        for member in sorted(members, key=lambda each: _order(each.filename)):
            label = "".join(sign if sign.isprintable() else "?" for sign in member.filename)
            yield LogFile(f"{name}/{label}", partial(_member, archive, member))


@contextmanager
def _opened(log: str | LogBytes) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream: Any
        if isinstance(log, LogBytes):
            stream = io.BytesIO(log.data)
        else:
            stream = sys.stdin.buffer if log == STANDARD_STREAM else stack.enter_context(open(log, "rb"))
        if is_gzip(label_of(log)):
            stream = stack.enter_context(gzip.open(stream))
            if isinstance(log, LogBytes):
                stream = io.BytesIO(stream.read(MOST_UNPACKED_IN_MEMORY))
                if len(stream.getbuffer()) == MOST_UNPACKED_IN_MEMORY:
                    raise HandError(
                        _("this file unpacks to {most:,} bytes or more").format(most=MOST_UNPACKED_IN_MEMORY)
                    )
        yield stream


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # What is packed twice, or by another method, can grow past every limit before it is counted.
    if member.filename.lower().endswith((".zip", ".gz")):
        raise HandError(_("this is an archive within an archive; unpack the outer one first"))
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
        raise HandError(_("this has a password or an unusual compression; unpack the archive first"))
    return archive.open(member)
