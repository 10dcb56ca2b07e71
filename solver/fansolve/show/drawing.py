"""`draw`: the picture of a hand or of an answer."""

import os
from pathlib import Path

from fansolve.notation.hand import Hand
from fansolve.show.pictures.boxes import Picture
from fansolve_models.errors import HandError
from fansolve_models.language import Language, _, speaking


def draw(
    subject: object, path: object = None, *, language: Language | None = None, notation: str | None = None
) -> Picture:
    """The SVG text of a hand, or of what `score`, `explain`, `waits`, `distance` or `discards` gave.

    It is what a notebook shows. With a `path` that ends in `.svg` it is also saved there.
    `language="zh"` words it in Chinese.
    """
    if isinstance(subject, str):
        subject = Hand.parse(subject, notation)
    if isinstance(subject, Hand) and not subject.size:
        raise HandError(_("there are no tiles to draw"))
    if not type(subject).__module__.startswith("fansolve.") or not hasattr(subject, "_repr_svg_"):
        raise HandError(
            _(
                "a picture is of a hand, a score, an explanation, waits, a distance or discards, "
                "not of {sort}"
            ).format(sort=type(subject).__name__)
        )
    with speaking(language):
        picture = Picture(subject._repr_svg_())
    if path is not None:
        Path(svg_path(path)).write_text(picture + "\n", "utf-8", newline="\n")
    return picture


def svg_path(path: object) -> str:
    name = os.fsdecode(path) if isinstance(path, (str, os.PathLike)) else ""
    if not name.lower().endswith(".svg"):
        raise HandError(
            _("pictures are SVG, so the file's name must end with .svg, and {value!r} does not").format(
                value=name or path
            )
        )
    return name
