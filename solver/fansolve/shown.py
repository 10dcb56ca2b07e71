"""The one hook by which a result prints and draws itself, and the only import that runs toward `show`."""

from importlib import import_module
from typing import Any, Literal

from fansolve_models.language import Language

Form = Literal["text", "line", "data", "svg", "html"]


def shown(result: object, form: Form, language: object = None, **options: object) -> Any:
    """A result in full, in one line, as plain data, as a picture or as a page."""
    return import_module("fansolve.show.views").view(result, form, language, options)


class Shown:
    """A result that has a row in `show/views.py`. Compiled classes cannot inherit this, and call `shown`."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        data: dict[str, Any] = shown(self, "data")
        return data

    def to_text(self, language: Language | None = None) -> str:
        """What it prints, in English ("en") or Chinese ("zh")."""
        return str(shown(self, "text", language))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return self.to_text()


class Drawn(Shown):
    """One that has a picture too."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(shown(self, "svg"))
