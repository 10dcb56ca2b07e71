"""Writes a file whole or not at all, and never over what it was made from."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from fansolve_models.language import _
from fansolve_models.phrases import cause_of

_Name = str | os.PathLike[str]
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_DRAFT_FOLDERS: set[str] = set()


def create_file(path: str, content: bytes) -> None:
    """Raises `FileExistsError` where anything has that name, even a broken link."""
    file = open(path, "xb")  # noqa: SIM115 (only a file that we made may be removed below)
    try:
        with file:
            file.write(content)
    except BaseException:
        os.unlink(path)
        raise


def save_file(path: _Name, content: bytes, inputs: Iterable[_Name] = ()) -> None:
    with replacing(path, inputs) as stream:
        stream.write(content)
        stream.flush()
        if os.path.isfile(path):  # so that a power cut cannot leave an empty file in its place
            os.fsync(stream.fileno())


@contextmanager
def replacing(path: _Name, inputs: Iterable[_Name] = ()) -> Iterator[IO[bytes]]:
    """A stream that takes the place of the file, or of a link's target, with its owner and permissions.

    It does so when the block ends without an error. A file among `inputs`, by whatever name, is refused.
    """
    path = Path(path)
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced, and a folder is refused here.
        with path.open("wb") as stream:
            yield stream
        return
    if path.exists() and any(os.path.exists(each) and path.samefile(each) for each in inputs):
        raise FileExistsError(
            _("cannot write {path}: it is one of the inputs; choose another name").format(path=path)
        )
    target = Path(os.path.realpath(path))
    # Replacing asks leave only of the folder, and so would get round a file that is read-only.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(_("cannot write {path}: it is read-only").format(path=path))
    try:
        folder = tempfile.TemporaryDirectory(prefix=".fansolve-", dir=target.parent)
    except OSError as error:
        fault = cause_of(error)
        raise OSError(_("cannot write {path}: {fault}").format(path=path, fault=fault)) from None
    with _removed_if_killed(folder.name), folder:
        draft = Path(folder.name, target.name)
        with draft.open("wb") as stream:
            yield stream
        if target.exists():
            _copy_owner(target.stat(), draft)
            shutil.copymode(target, draft)
        os.replace(draft, target)


@contextmanager
def _removed_if_killed(folder: str) -> Iterator[None]:
    """SIGTERM runs no `finally`. A program that handles it in its own way is left to do so."""
    taken = []
    with suppress(ValueError):  # only the main thread may handle signals
        for ending in _ENDINGS:
            if signal.getsignal(ending) == signal.SIG_DFL:
                signal.signal(ending, _end)
                taken.append(ending)
    _DRAFT_FOLDERS.add(folder)
    try:
        yield
    finally:
        _DRAFT_FOLDERS.remove(folder)
        for ending in taken:
            signal.signal(ending, signal.SIG_DFL)


def _end(ending: int, _frame: object) -> None:
    for folder in tuple(_DRAFT_FOLDERS):
        shutil.rmtree(folder, ignore_errors=True)
    signal.signal(ending, signal.SIG_DFL)
    signal.raise_signal(ending)


def _copy_owner(status: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        # One at a time: a member of the group may set that, but only root the owner.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
