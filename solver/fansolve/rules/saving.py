"""Writes a file whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


def create_file(path: str, content: bytes) -> None:
    """Raises `FileExistsError` where anything has that name, even a broken link."""
    file = open(path, "xb")  # noqa: SIM115 (only a file that we made may be removed below)
    try:
        with file:
            file.write(content)
    except BaseException:
        os.unlink(path)
        raise


def save_file(path: str, content: bytes) -> None:
    with replacing(Path(path)) as stream:
        stream.write(content)
        stream.flush()
        if os.path.isfile(path):  # so that a power cut cannot leave an empty file in its place
            os.fsync(stream.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream that takes the place of the file, or of a link's target, with its owner and permissions."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced, and a folder is refused here.
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    # Replacing asks leave only of the folder, and so would get round a file that is read-only.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(f"cannot write {path}: it is read-only")
    try:
        folder = tempfile.TemporaryDirectory(prefix=".fansolve-", dir=target.parent)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from None
    with folder:
        draft = Path(folder.name, target.name)
        with draft.open("wb") as stream:
            yield stream
        if target.exists():
            _copy_owner(target.stat(), draft)
            shutil.copymode(target, draft)
        os.replace(draft, target)


def _copy_owner(status: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        # One at a time: a member of the group may set that, but only root the owner.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
