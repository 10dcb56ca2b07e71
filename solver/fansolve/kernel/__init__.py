"""The hot path, in typed Python that mypyc compiles. It knows the vocabulary, never a fan's name.

The flow is reader → tiles → splitter → detection → selection → scorer. `i64` wraps when compiled and
does not when interpreted, so every product stays under 2**63.
"""
