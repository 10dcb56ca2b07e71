"""The answers of the constraint models that ship with the package. `python -m fansolve.survey` rewrites them.

Each is kept under the content of its problem, so no change to a rule can leave a stale one. What is
missing is solved, and remembered for the life of the process.
"""

import os
import struct
import threading
import zlib
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from itertools import starmap

from fansolve_models.constraints.selection import Candidate, select

FOLDER = os.path.dirname(__file__)
CANDIDATE = struct.Struct("<iHBBqq")  # the fields of a `Candidate`
_GZIP = 31

_SOLVING = threading.RLock()


def _read(name: str) -> bytes:
    with open(os.path.join(FOLDER, name), "rb") as file:
        return zlib.decompress(file.read(), _GZIP)


def suit_splits() -> bytes:
    """Each split as its figures plus one, then a zero. The splits of the same counts stand together."""
    return _read("splits.gz")


@cache
def answers(size: int) -> dict[bytes, int]:
    """The parts of this many candidates. Each size has a file, so that one hand reads only a few."""
    try:
        data = _read(f"answers/{size}.gz")
    except FileNotFoundError:
        return {}
    return dict(struct.iter_unpack(f"<{size * CANDIDATE.size}sq", data))


def candidates(content: bytes) -> list[Candidate]:
    return [Candidate(*fields) for fields in CANDIDATE.iter_unpack(content)]


@cache
def _make_forks_wait() -> None:
    """A child forked during a solve would inherit OR-Tools half imported, or its locks held."""
    # These take locks of their own before a fork, which importing OR-Tools needs. The last to register
    # goes first, so they must be there already.
    for module in ("logging", "concurrent.futures.thread"):
        import_module(module)
    if hasattr(os, "register_at_fork"):
        release = _SOLVING.release
        os.register_at_fork(before=_SOLVING.acquire, after_in_parent=release, after_in_child=release)


def solve(content: bytes) -> int:
    _make_forks_wait()
    with _SOLVING:
        return select(candidates(content))


def rivals(values: Sequence[int]) -> bytes:
    """The problem of choosing one of these. Only their order matters, so a club's own values share it."""
    order, everyone = sorted(set(values)), (1 << len(values)) - 1
    records = ((order.index(value) + 1, 0, at, 0, everyone ^ 1 << at, 0) for at, value in enumerate(values))
    return b"".join(starmap(CANDIDATE.pack, records))


def plainest(content: bytes) -> bytes:
    """The problem that is stored for this one, and has the same answer."""
    among = candidates(content)
    if all(each.conflicts.bit_count() == len(among) - 1 and not each.doubles for each in among):
        return rivals([each.points for each in among])
    return content


def answer(content: bytes) -> int:
    known = answers(len(content) // CANDIDATE.size)
    if content not in known:
        plain = plainest(content)
        known[content] = known[plain] = known[plain] if plain in known else solve(plain)
    return known[content]
