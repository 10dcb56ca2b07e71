"""Reads JSON Lines and JSON arrays. Each record keeps its text, so every value comes back as it was."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa

from fansolve.tables import arrays, sources
from fansolve.tables.answers import Added
from fansolve.tables.gathering import Gathered
from fansolve.tables.sources import Batch, Text, count_in
from fansolve_models.errors import HandError
from fansolve_models.language import _

decode = msgspec.json.Decoder(dict).decode
decode_keys = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_pairs = json.JSONDecoder(object_pairs_hook=list).decode
_ESCAPED_COLON = re.compile(rb"\\u003[aA]")

# Python writes these words, which JSON lacks. They are read as strings, spelled so that they can be put back.
_MARKED = {b"NaN": rb'"\u004eaN"', b"Infinity": rb'"\u0049nfinity"', b"-Infinity": rb'"-\u0049nfinity"'}
_WORDS = re.compile(rb'"(?:[^"\\\n]|\\.)*+"?|NaN|-?Infinity')


class Answered(NamedTuple):
    objects: list[bytes]
    added: pa.Table


class Records(NamedTuple):
    """JSON objects, which lend their columns as the tables in `frames` do."""

    texts: list[bytes]
    titles: list[Any]
    cells: Callable[[str, int | None], list[Any]]

    def column(self, at: int, stop: int | None = None) -> list[Any]:
        return self.cells(self.titles[at], stop)

    def extended(self, titles: list[str], added: dict[str, Added]) -> Answered:
        new = dict(zip(self.titles, titles, strict=True))
        renamed = (msgspec.json.encode({new[k]: v for k, v in decode_keys(t).items()}) for t in self.texts)
        answers = pa.table({name: each.spread(shares_lists=True) for name, each in added.items()})
        return Answered(self.texts if titles == self.titles else list(renamed), answers)


def read_lines(text: Text) -> Iterator[Batch]:
    while lines := list(map(bytes.strip, text.take(sources.BLOCK).encode().splitlines())):
        if len(filled := np.flatnonzero(np.fromiter(map(len, lines), int))):
            yield _batch(list(filter(None, lines)), filled + text.next_line - len(lines))


def read_array(text: Text) -> Iterator[Batch]:
    data = _marked(text.take(-1).encode())
    try:
        items = msgspec.json.decode(data, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        cause, _mark, place = str(error).partition(" (byte ")
        line = data.count(b"\n", 0, int(place[:-1] or len(data) - 1)) + 1
        fault = _("the array cannot be read past line {line}: {cause}")
        raise HandError(fault.format(line=line, cause=cause)) from None
    size = sources.BLOCK // 128 + 1
    for start in range(0, len(items), size):
        texts = [msgspec.json.format(item, indent=-1) for item in items[start : start + size]]
        yield _batch(texts, np.arange(len(texts)) + start + 1)


def _batch(texts: list[bytes], lines: arrays.Numbers) -> Batch:
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        if keys := list(decode(texts[0])):
            records, flat = _alike(texts, keys)
            return Batch(records, lines, _repeats(texts, [flat]))
    gathered, faults, has_words = Gathered(), {}, _has_words(b"".join(texts))
    for row, text in enumerate(texts):
        texts[row] = _marked(text) if has_words else text
        try:
            found, cause = decode(texts[row]), ""
        except (msgspec.DecodeError, RecursionError) as error:
            found, cause = {}, _("it is nested too deeply") if type(error) is RecursionError else str(error)
        if not found:
            texts[row] = msgspec.json.encode(found := {"unread": unmarked(text).decode()})
            faults[row] = _("this is not one whole JSON object: {cause}").format(
                cause=cause or _("it is empty")
            )
        gathered.add(found)
    faults |= _repeats(texts, list(gathered.cells.values()))
    return Batch(Records(texts, list(gathered.cells), gathered.column), lines, faults)


def _repeats(texts: list[bytes], values: list[list[Any]]) -> dict[int, str]:
    """The faults of records that give a key two values, of which msgspec keeps the last.

    Each key has a colon, so the records are read again only if the `values` leave a colon unexplained.
    """
    data, faults = b"".join(texts), dict[int, str]()
    spare = count_in(data, ":") - sum(map(len, values))
    if not spare or spare + len(_ESCAPED_COLON.findall(data)) == count_in(msgspec.json.encode(values), ":"):
        return faults
    for row, text in enumerate(texts):
        first: dict[str, Any] = {}
        for key, value in _decode_pairs(text.decode()):
            if first.setdefault(key, value) != value:
                fault = _("{key!r} is given twice, as {first!r:.80} and as {second!r:.80}; keep one")
                faults[row] = fault.format(key=key, first=first[key], second=value)
    return faults


def _alike(texts: list[bytes], keys: list[str]) -> tuple[Records, list[Any]]:
    """Raises unless every record has just these keys, as in most files. It is quicker than dicts."""
    places, names = dict(zip(keys, count())), {f"field{at}": key for at, key in enumerate(keys)}
    record = msgspec.defstruct("Record", list(names), rename=names, forbid_unknown_fields=True)
    found = map(msgspec.structs.astuple, map(msgspec.json.Decoder(record).decode, texts))
    flat = list(chain.from_iterable(found))

    def cells(key: str, stop: int | None) -> list[Any]:
        return (
            flat[places[key] : stop and stop * len(keys) : len(keys)]
            if key in places
            else [None] * len(texts)
        )

    return Records(texts, list(keys), cells), flat


def _has_words(data: bytes) -> bool:
    return b"NaN" in data or b"Infinity" in data


def _marked(data: bytes) -> bytes:
    return _WORDS.sub(lambda found: _MARKED.get(found[0], found[0]), data) if _has_words(data) else data


def values_in(text: bytes) -> Any:
    """The object, with NaN and the infinities as the numbers that they are."""
    return decode(text) if (plain := unmarked(text)) == text else json.loads(plain)


def unmarked(data: bytes) -> bytes:
    for word, mark in _MARKED.items() if b"\\" in data else ():
        data = data.replace(mark, word)
    return data
