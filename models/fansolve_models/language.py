"""The language that answers and reasons are worded in. `fansolve.translations` keeps the catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from os.path import dirname, join
from typing import TYPE_CHECKING, Final, Literal

from fansolve_models.errors import HandError

if TYPE_CHECKING:
    from gettext import NullTranslations

Language = Literal["en", "zh"]
LANGUAGES: Final = ("en", "zh")
DOMAIN: Final = "fansolve"
LOCALE: Final = join(dirname(__file__), "locale")

_SPOKEN: ContextVar[Language] = ContextVar("language", default="en")
spoken = _SPOKEN.get


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Words everything in this language, for this thread or task alone. None changes nothing."""
    if language is not None and (not isinstance(language, str) or language not in LANGUAGES):
        raise HandError(f"language must be 'en' (English) or 'zh' (Chinese), not {language!r:.40}")
    token = _SPOKEN.set(language or spoken())
    try:
        yield
    finally:
        _SPOKEN.reset(token)


def _(message: str) -> str:
    """Text that the catalogue lacks, such as a club's own, stays as it is."""
    # The empty message is the catalogue's header.
    return message if spoken() == "en" or not message else _catalogue(spoken()).gettext(message)


def N_(message: str) -> str:
    """Marks text in a table for the catalogue. `_` words it when it is used."""
    return message


def ngettext(one: str, many: str, number: int) -> str:
    if spoken() == "en":
        return one if number == 1 else many
    return _catalogue(spoken()).ngettext(one, many, number)


def pgettext(context: str, message: str) -> str:
    """For a word with several senses."""
    return message if spoken() == "en" else _catalogue(spoken()).pgettext(context, message)


@cache
def _catalogue(language: str) -> "NullTranslations":
    from gettext import translation

    return translation(DOMAIN, LOCALE, [language])
