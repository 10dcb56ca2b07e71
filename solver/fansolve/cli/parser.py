"""argparse, with help and refusals in the user's language, and with no option overridden by a later one."""

import argparse
from argparse import Action, ArgumentError, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import Any

from fansolve.show.text.layout import wrapped
from fansolve_models.language import N_, _

# argparse asks gettext's default catalogue, which follows the environment. Ours follows `--language`.
vars(argparse)["_"] = _
_ITS_WORDS = (
    *(N_("usage: "), N_("positional arguments"), N_("options"), N_("%(prog)s: error: %(message)s\n")),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


class Parser(ArgumentParser):
    def __init__(self, prog: str, **settings: Any) -> None:
        super().__init__(prog, **{"formatter_class": _Help, **settings})
        self.given: dict[str, object] = {}
        for action in (None, "store", "store_const"):
            self.register("action", action, _Once)


class _Once(Action):
    """Stores a value, or a flag's `const`, and refuses a different one after it."""

    def __init__(self, option_strings: list[str], dest: str, **settings: Any) -> None:
        super().__init__(option_strings, dest, **{"nargs": 0 if "const" in settings else None, **settings})

    def __call__(self, parser: Any, options: Namespace, value: Any, option_string: str | None = None) -> None:
        value = self.const if self.nargs == 0 else value
        if (first := parser.given.setdefault(self.dest, value)) != value:
            message = _("given twice, as {first} and as {second}; give it once")
            raise ArgumentError(self, message.format(first=repr(first), second=repr(value)))
        setattr(options, self.dest, value)


class _Help(RawDescriptionHelpFormatter):
    """Commands write their help in plain English, and it is looked up here."""

    def add_text(self, text: str | None) -> None:
        super().add_text(text and _(text))

    def _get_help_string(self, action: Action) -> str:
        return _(action.help) if action.help else ""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)
