"""Writes the stored files, from the constraint models alone."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path

from fansolve import store
from fansolve_models.constraints import decomposition
from fansolve_models.groups import FIGURE_KINDS
from fansolve_models.vocabulary.shapes import Shape


def encode_splits() -> bytes:
    splits = [split for honours in (False, True) for split in decomposition.suit_splits(honours) if split]
    splits.sort(key=lambda split: (sorted(kind for figure in split for kind in FIGURE_KINDS[figure]), split))
    return b"".join(bytes([*(figure + 1 for figure in split), 0]) for split in splits)


def encode_layouts(shapes: Iterable[Shape]) -> bytes:
    lines = {
        shape.content: json.dumps(decomposition.layouts(shape), separators=(",", ":")) for shape in shapes
    }
    return "".join(f"{content}\t{layouts}\n" for content, layouts in sorted(lines.items())).encode()


def encode_answers(answers: dict[bytes, int]) -> bytes:
    return b"".join(
        bytes([len(content) // store.CANDIDATE.size]) + content + store.ANSWER.pack(chosen)
        for content, chosen in sorted(answers.items())
    )


def write(name: str, data: bytes) -> None:
    # No time stamp, so that the same answers make the same file.
    Path(store.FOLDER, name).write_bytes(gzip.compress(data, mtime=0))
