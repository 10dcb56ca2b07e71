"""Writes the stored files, from the constraint models alone."""

import gzip
import json
import shutil
import struct
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from fansolve.kernel import store
from fansolve.rules.library import library
from fansolve.rules.loading import extend_rules
from fansolve_models.constraints import decomposition
from fansolve_models.constraints.instances import instances_of
from fansolve_models.groups import FIGURE_KINDS
from fansolve_models.vocabulary.shapes import Shape


def encode_splits() -> bytes:
    splits = [split for honours in (False, True) for split in decomposition.suit_splits(honours) if split]
    tiles = {split: sorted(kind for figure in split for kind in FIGURE_KINDS[figure]) for split in splits}
    splits.sort(key=lambda split: (len(tiles[split]), tiles[split], split))
    return b"".join(bytes([*(figure + 1 for figure in split), 0]) for split in splits)


def encode_layouts(shapes: Iterable[Shape]) -> bytes:
    lines = {s.content: json.dumps(decomposition.layouts(s), separators=(",", ":")) for s in shapes}
    return "".join(f"{content}\t{layouts}\n" for content, layouts in sorted(lines.items())).encode()


def write_answers(parts: Iterable[bytes]) -> None:
    solved = [(part, store.solve(part)) for part in sorted(parts, key=lambda part: (len(part), part))]
    shutil.rmtree(Path(store.FOLDER, "answers"), ignore_errors=True)
    for length, same_size in groupby(solved, lambda pair: len(pair[0])):
        records = b"".join(part + struct.pack("<q", chosen) for part, chosen in same_size)
        write(f"answers/{length // store.CANDIDATE.size}.gz", records)


def write(name: str, data: bytes) -> None:
    """To the store's folder, unless the name is a whole path."""
    path = Path(store.FOLDER, name)
    path.parent.mkdir(exist_ok=True)
    # No time stamp, so that the same answers make the same file.
    path.write_bytes(gzip.compress(data, mtime=0))


def library_shapes() -> list[Shape]:
    rules = extend_rules("classical", items={key: {} for key in library()})
    return [shape for shape in instances_of(rules).shapes if shape.key in library()]
