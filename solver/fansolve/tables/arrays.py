"""Between Arrow's arrays and NumPy's or Python's.

Arrow's own conversions import pandas, which takes as long as scoring a million hands.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Numbers = NDArray[Any]


def from_numpy(values: Numbers, valid: Numbers | None = None) -> pa.Array:
    values = np.ascontiguousarray(values)
    data = _bits(values) if values.dtype == bool else pa.py_buffer(values)
    buffers = [None if valid is None or valid.all() else _bits(valid), data]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(array: pa.Array) -> Numbers:
    """Numbers or booleans. What stands for a null is not defined."""
    if pa.types.is_boolean(array.type):
        return to_numpy(array.cast(pa.uint8())).view(bool)
    sort = "f" if pa.types.is_floating(array.type) else "i" if pa.types.is_signed_integer(array.type) else "u"
    size = array.type.byte_width
    return np.frombuffer(array.buffers()[1] or b"", f"{sort}{size}", len(array), array.offset * size)


def from_texts(texts: Sequence[str | None]) -> pa.Array:
    valid = _bits(np.array([text is not None for text in texts], bool))
    return from_bytes([(text or "").encode(errors="backslashreplace") for text in texts], valid)


def from_bytes(encoded: list[bytes], valid: pa.Buffer | None = None) -> pa.Array:
    offsets = np.cumsum(np.fromiter(chain([0], map(len, encoded)), np.int32), dtype=np.int32)
    buffers = [valid, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def named(names: Sequence[str], places: Numbers, valid: Numbers | None = None) -> pa.Array:
    return pa.DictionaryArray.from_arrays(from_numpy(places, valid), from_texts(names), safe=False)


def lists(lengths: Numbers | list[int], items: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(from_numpy(np.cumsum(np.append(0, lengths), dtype=np.int32)), items)


def take(array: pa.Array, rows: Numbers) -> pa.Array:
    """Arrow copies a list an item at a time and text all at once, so lists of our names are taken as text."""
    names = array.values if pa.types.is_list(array.type) else None
    if not isinstance(names, pa.DictionaryArray) or names.null_count:
        return array.take(from_numpy(rows))
    places = to_numpy(names.indices)
    buffers = [None, pa.py_buffer(to_numpy(array.offsets) * places.itemsize), pa.py_buffer(places)]
    ends, data = text_buffers(pa.Array.from_buffers(pa.binary(), len(array), buffers).take(from_numpy(rows)))
    items = pa.DictionaryArray.from_buffers(
        names.type, data.size // places.itemsize, [None, data], names.dictionary
    )
    return pa.ListArray.from_arrays(from_numpy(ends // places.itemsize), items)


def text(value: str | None) -> pa.Scalar:
    return from_texts([value])[0]


def text_buffers(array: pa.Array) -> tuple[Numbers, pa.Buffer]:
    """The offsets of an array of strings, and its text from the first offset to the last."""
    _, offsets, data = array.buffers()
    size = 8 if pa.types.is_large_string(array.type) else 4
    places = np.frombuffer(offsets, f"i{size}", len(array) + 1, array.offset * size)
    return places, (data or pa.py_buffer(b""))[int(places[0]) : int(places[-1])]


def letters(texts: pa.Array | pa.ChunkedArray) -> Numbers | None:
    """The bytes of texts that have one each, as winds do."""
    found = []
    lengths: Numbers
    data: Any
    for part in getattr(texts, "chunks", [texts]):
        if pa.types.is_string_view(part.type):  # a length, and then the text itself if it is short
            views = np.frombuffer(part.buffers()[1], np.uint8, 16 * len(part), 16 * part.offset)
            lengths, data = views.view(np.int32)[::4], views[4::16]
        else:
            offsets, data = text_buffers(part)
            lengths = np.diff(offsets) if data.size == len(part) else np.zeros(1)
        if part.null_count or lengths[:1].tolist() != [1] or (lengths != 1).any():
            return None
        found.append(np.asarray(data).view(np.uint8))
    return np.concatenate(found)


def whole(array: pa.Array | pa.ChunkedArray) -> pa.Array:
    chunks = getattr(array, "chunks", [array]) or [pa.nulls(0, array.type)]
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)


def usable(array: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Text is left in its chunks, since joining them takes longer than reading them."""
    return array if is_text(array.type) else whole(array)


def is_text(sort: pa.DataType) -> bool:
    return bool(pa.types.is_string(sort) or pa.types.is_large_string(sort) or pa.types.is_string_view(sort))


def is_list(sort: pa.DataType) -> bool:
    return bool(pa.types.is_list(sort) or pa.types.is_large_list(sort) or pa.types.is_fixed_size_list(sort))


def is_number(sort: pa.DataType) -> bool:
    return bool(pa.types.is_integer(sort) or pa.types.is_floating(sort))


def spread(array: pa.Array) -> pa.Array:
    """With a dictionary's values or the text of views laid out in rows, which all of Arrow can work on."""
    if pa.types.is_dictionary(array.type):
        return spread(array.dictionary).take(array.indices)
    return array.cast(pa.large_string()) if pa.types.is_string_view(array.type) else array


def _bits(flags: Numbers) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))
