"""Reads JSON Lines and JSON arrays. Each record keeps its text, so every value comes back as it was."""

import re
from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa

from fansolve.tables import arrays, sources
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError

decode = msgspec.json.Decoder(dict[str, Any]).decode
decode_keys = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode

# Python writes these words, which JSON lacks. They are read as strings, spelled so that they can be put back.
_MARKED = {b"NaN": rb'"\u004eaN"', b"Infinity": rb'"\u0049nfinity"', b"-Infinity": rb'"-\u0049nfinity"'}
_WORDS = re.compile(rb'"(?:[^"\\\n]|\\.)*+"?|NaN|-?Infinity')


class Answered(NamedTuple):
    objects: list[bytes]
    added: pa.Table


class Records:
    """JSON objects, which lend their columns as the tables in `frames` do."""

    def __init__(self, texts: list[bytes], objects: list[dict[str, Any]]) -> None:
        self.texts, self.objects = texts, objects
        self.titles = list(dict.fromkeys(chain.from_iterable(objects)))

    def column(self, at: int, stop: int | None = None) -> list[Any]:
        return list(map(dict.get, self.objects[:stop], repeat(self.titles[at])))

    def extended(self, titles: list[str], answers: dict[str, pa.Array]) -> Answered:
        new = dict(zip(self.titles, titles, strict=True))
        renamed = (msgspec.json.encode({new[k]: v for k, v in decode_keys(t).items()}) for t in self.texts)
        return Answered(self.texts if titles == self.titles else list(renamed), pa.table(answers))


def read_lines(text: Text) -> Iterator[Batch]:
    while lines := list(map(bytes.strip, _marked(text.take(sources.BLOCK)).splitlines())):
        if len(filled := np.flatnonzero(np.fromiter(map(len, lines), int))):
            yield _batch(list(filter(None, lines)), filled + text.next_line - len(lines))


def read_array(text: Text) -> Iterator[Batch]:
    data = _marked(text.take(-1))
    try:
        items = msgspec.json.decode(data, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        cause, _, place = str(error).partition(" (byte ")
        line = data.count(b"\n", 0, int(place[:-1] or len(data) - 1)) + 1
        raise HandError(f"the array cannot be read past line {line}: {cause}") from None
    size = sources.BLOCK // 128 + 1
    for start in range(0, len(items), size):
        texts = [msgspec.json.format(item, indent=-1) for item in items[start : start + size]]
        yield _batch(texts, np.arange(len(texts)) + start + 1)


def _batch(texts: list[bytes], lines: arrays.Numbers) -> Batch:
    objects: list[dict[str, Any]] = []
    faults, rest = {}, map(decode, texts)
    while len(objects) < len(texts):
        try:
            objects.extend(rest)
        except (msgspec.DecodeError, RecursionError) as error:
            faults[len(objects)] = (
                "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
            )
            objects.append({})
    for row in () if all(objects) else [row for row, found in enumerate(objects) if not found]:
        objects[row] = {"unread": unmarked(texts[row]).decode()}
        texts[row] = msgspec.json.encode(objects[row])
        faults[row] = f"this is not one whole JSON object: {faults.get(row, 'it is empty')}"
    return Batch(Records(texts, objects), lines, faults)


def _marked(text: str) -> bytes:
    if "NaN" not in text and "Infinity" not in text:
        return text.encode()
    return _WORDS.sub(lambda found: _MARKED.get(found[0], found[0]), text.encode())


def unmarked(data: bytes) -> bytes:
    for word, mark in _MARKED.items() if b"\\" in data else ():
        data = data.replace(mark, word)
    return data
