"""The layouts of a shape: stored for the built-in ones and the library, and otherwise solved.

They are kept under the shape's content, so none can be stale. `python -m fansolve.survey` rewrites them.
"""

import json
import os
import zlib
from functools import cache, lru_cache
from typing import Any

from fansolve_models.constraints import decomposition
from fansolve_models.vocabulary.shapes import Layout, Pick, Shape

FILE = os.path.join(os.path.dirname(__file__), "layouts.gz")
LIBRARY_FILE = os.path.join(os.path.dirname(__file__), "library_layouts.gz")  # apart, to keep start-up quick
_GZIP = 31


@cache
def _read(path: str) -> dict[str, str]:
    """A line for each shape: its content, a tab, and its layouts as JSON."""
    with open(path, "rb") as file:
        return dict(line.split("\t") for line in zlib.decompress(file.read(), _GZIP).decode().splitlines())


def stored_layouts(shape: Shape) -> str | None:
    return _read(FILE).get(shape.content) or _read(LIBRARY_FILE).get(shape.content)


@lru_cache(maxsize=1024)
def layouts_of(shape: Shape) -> tuple[Layout, ...]:
    stored = stored_layouts(shape)
    if stored is None:
        return decomposition.layouts(shape)
    return tuple(
        Layout._make((tuple(pieces), *others, tuple(map(_pick, picks))))
        for pieces, *others, picks in json.loads(stored)
    )


def _pick(fields: list[Any]) -> Pick:
    groups, figures, rights, different = fields
    return Pick(groups, tuple(figures), rights, different)
