"""The judge's fans, as our keys with spaces between: `half_flush short_straight short_straight`."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Final

from fansolve.rules.resolve import resolve
from fansolve_models.errors import RulesError

JUDGE_RULES: Final = "guobiao"
_MOST_TIMES: Final = 8


def keys_of(fans: Iterable[tuple[object, object]]) -> bytes:
    """From each fan's name and how often it counts. Nothing, unless every one is known."""
    keys = [_keys(name, times) if type(name) is str and type(times) is int else b"" for name, times in fans]
    return b" ".join(keys) if all(keys) else b""


def keys_of_text(text: bytes) -> bytes:
    """From `混一色*1+连六*2`."""
    keys = [*map(_keys_of_term, text.split(b"+"))]
    return b" ".join(keys) if all(keys) else b""


@lru_cache(1024)
def _keys_of_term(term: bytes) -> bytes:
    name, _, times = term.partition(b"*")
    # Logs circulate in both encodings, and only these names differ.
    for encoding in ("utf-8", "gbk"):
        with suppress(ValueError):
            if keys := _keys(name.decode(encoding).strip(), int(times)):
                return keys
    return b""


@lru_cache(1024)
def _keys(name: str, times: int) -> bytes:
    with suppress(RulesError):
        if 0 < times <= _MOST_TIMES:
            return b" ".join([resolve(JUDGE_RULES)[0].item(name).key.encode()] * times)
    return b""
