"""The layouts of a shape: stored for the built-in ones and the library, and otherwise solved.

They are kept under the shape's content, so none can be stale. `python -m fansolve.survey` rewrites them.
"""

import json
import os
import zlib
from functools import cache, lru_cache

from fansolve_models.constraints import decomposition
from fansolve_models.vocabulary.shapes import Layout, Pick, Shape

FILE = os.path.join(os.path.dirname(__file__), "layouts.gz")
_GZIP = 31


@cache
def stored_layouts() -> dict[str, str]:
    """A line for each shape: its content, a tab, and its layouts as JSON."""
    with open(FILE, "rb") as file:
        return dict(line.split("\t") for line in zlib.decompress(file.read(), _GZIP).decode().splitlines())


@lru_cache(maxsize=1024)
def layouts_of(shape: Shape) -> tuple[Layout, ...]:
    stored = stored_layouts().get(shape.content)
    if stored is None:
        return decomposition.layouts(shape)
    return tuple(
        Layout._make(
            (
                tuple(pieces),
                *others,
                tuple(Pick(n, tuple(figures), *rest) for n, figures, *rest in picks) if picks else (),
            )
        )
        for pieces, *others, picks in json.loads(stored)
    )
