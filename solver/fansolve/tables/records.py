"""Reads JSON Lines and JSON arrays. Each record keeps its text, so every value comes back as it was."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa

from fansolve.tables import arrays, sources
from fansolve.tables.gathering import Gathered
from fansolve.tables.sources import Batch, Text
from fansolve_models.errors import HandError

decode = msgspec.json.Decoder(dict).decode
decode_keys = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode

# Python writes these words, which JSON lacks. They are read as strings, spelled so that they can be put back.
_MARKED = {b"NaN": rb'"\u004eaN"', b"Infinity": rb'"\u0049nfinity"', b"-Infinity": rb'"-\u0049nfinity"'}
_WORDS = re.compile(rb'"(?:[^"\\\n]|\\.)*+"?|NaN|-?Infinity')


class Answered(NamedTuple):
    objects: list[bytes]
    added: pa.Table


class Records:
    """JSON objects, which lend their columns as the tables in `frames` do."""

    def __init__(self, texts: list[bytes], gathered: Gathered) -> None:
        self.texts, self._gathered = texts, gathered
        self.titles: list[Any] = list(gathered.cells)

    def column(self, at: int, stop: int | None = None) -> list[Any]:
        return self._gathered.column(self.titles[at], stop)

    def extended(self, titles: list[str], answers: dict[str, pa.Array]) -> Answered:
        new = dict(zip(self.titles, titles, strict=True))
        renamed = (msgspec.json.encode({new[k]: v for k, v in decode_keys(t).items()}) for t in self.texts)
        return Answered(self.texts if titles == self.titles else list(renamed), pa.table(answers))


def read_lines(text: Text) -> Iterator[Batch]:
    while lines := list(map(bytes.strip, text.take(sources.BLOCK).encode().splitlines())):
        if len(filled := np.flatnonzero(np.fromiter(map(len, lines), int))):
            yield _batch(list(filter(None, lines)), filled + text.next_line - len(lines))


def read_array(text: Text) -> Iterator[Batch]:
    data = _marked(text.take(-1).encode())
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
    gathered, faults = Gathered(), {}
    for row, text in enumerate(texts):
        try:
            found = decode(text)
        except (msgspec.DecodeError, RecursionError):
            found = {}
        if not found:
            texts[row], fault = _mended(text)
            found = decode(texts[row])
            if fault:
                faults[row] = f"this is not one whole JSON object: {fault}"
        gathered.add(found)
    return Batch(Records(texts, gathered), lines, faults)


def _mended(text: bytes) -> tuple[bytes, str]:
    """The text with Python's words marked, or else an object that holds it and the reason."""
    try:
        if decode(marked := _marked(text)):
            return marked, ""
        fault = "it is empty"
    except (msgspec.DecodeError, RecursionError) as error:
        fault = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    return msgspec.json.encode({"unread": unmarked(text).decode()}), fault


def _marked(data: bytes) -> bytes:
    has_words = b"NaN" in data or b"Infinity" in data
    return _WORDS.sub(lambda found: _MARKED.get(found[0], found[0]), data) if has_words else data


def values_in(text: bytes) -> Any:
    """The object, with NaN and the infinities as the numbers that they are."""
    return decode(text) if (plain := unmarked(text)) == text else json.loads(plain)


def unmarked(data: bytes) -> bytes:
    for word, mark in _MARKED.items() if b"\\" in data else ():
        data = data.replace(mark, word)
    return data
