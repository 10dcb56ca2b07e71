"""The errors that bad input raises."""

from collections.abc import Iterable


class HandError(ValueError):
    """The tiles, or the situation they were won in, cannot be."""


class NotAWinError(HandError):
    """Fourteen valid tiles that make no winning shape. `waits` names what the thirteen needed."""

    def __init__(self, message: str, waits: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.waits = waits


class DragonOrderError(HandError):
    """Text that would be plain if the order of the dragons among the `z` tiles were known."""


class RulesError(ValueError):
    """A rule set, a rule file or the name of something in one is wrong."""


def nearest(name: object, valid: Iterable[str]) -> str:
    """The end of an error message: the valid names most like `name`."""
    from difflib import get_close_matches

    # These raise the errors above, and so cannot be imported before them.
    from fansolve_models.language import _
    from fansolve_models.phrases import commas

    names = list(dict.fromkeys(valid))
    text = str(name)[:100].lower()
    close = get_close_matches(text, names, n=3, cutoff=0.6)
    if close:
        return _("did you mean {names}?").format(names=_(" or ").join(map(repr, close)))
    if len(names) <= 20:
        return _("choose from {names}").format(names=commas(names))
    return _("the nearest is {name!r}").format(name=get_close_matches(text, names, n=1, cutoff=0)[0])
