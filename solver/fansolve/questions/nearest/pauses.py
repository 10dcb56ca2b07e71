"""How a long search ends early. This module is not compiled, and must not be."""

from typing import Any

from fansolve_models.errors import HandError
from fansolve_models.language import _


class WorkLimitError(HandError):
    """A search gave up. The distance is `at_least` this many exchanges, and just that many if `exact`."""

    def __init__(self, at_least: int, exact: bool, work_limit: int) -> None:
        proved = (
            _("The distance is {at_least}, but its tiles and targets were not all listed").format(
                at_least=at_least
            )
            if exact
            else _(
                "It proved that the distance is at least {at_least}, if there is such a hand at all"
            ).format(at_least=at_least)
        )
        super().__init__(
            _("the search passed its work limit of {work_limit:,} steps. {proved}").format(
                work_limit=work_limit, proved=proved
            )
        )
        self.at_least = at_least
        self.exact = exact
        self.work_limit = work_limit

    def __reduce__(self) -> tuple[Any, ...]:
        return WorkLimitError, (self.at_least, self.exact, self.work_limit)


def let_signals_in() -> None:
    """Python acts on Ctrl-C, and lets other threads run, only when it enters interpreted code."""
