"""The hot path, in typed Python that mypyc compiles. It knows the vocabulary, never a fan's name.

The flow is reader → tiles → splitter → detection → selection → scorer. `i64` wraps when compiled and
does not when interpreted, so only the low bits of a number that may pass 2**63 are used. A conditional with
an `i64` on one side and a plain literal on the other is boxed, which costs more than scoring a set:
write `ZERO`, or `i64(...)`, for the literal. A constant that is worked out from an imported one is not
folded, and as the step of a `range` it makes a Python object. `BytesWriter.append` is quick only for a `u8`.
Indexing a `vec` attribute by a sum counts a reference to it; indexing it by a name does not.
"""
