"""The commands about whole games. A file comes in the request, and the server keeps nothing of it."""

from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.logs.sources import LogBytes
from fansolve.games.sheet.lines import SheetLine
from fansolve.games.sheet.record import SheetError
from fansolve.games.sheet.sheet import ScoreSheet
from fansolve.web import limits
from fansolve_models.errors import HandError, nearest
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven
from fansolve_models.vocabulary.rules import Rules

_MOST_PLAYERS = 200  # to choose from
_ACTIONS: dict[str, Any] = {
    "show": lambda sheet: None,
    "win": ScoreSheet.win,
    "draw": ScoreSheet.draw,
    "penalty": ScoreSheet.penalty,
    "cancel": ScoreSheet.cancel_penalty,
    "undo": ScoreSheet.undo,
    "rename": ScoreSheet.rename,
}


@dataclass(frozen=True)
class SheetReply:
    sheet: ScoreSheet
    line: SheetLine | None = None  # that the action wrote


def sheet(
    *, action: str = "show", file: str = "", club_rules: Sequence[Rules] = (), **arguments: Any
) -> SheetReply:
    """`action` is that of the command line, and `file` the sheet's content. The server gives `club_rules`."""
    if action == "new":
        return SheetReply(_called(ScoreSheet, **arguments))
    if not isinstance(action, str) or action not in _ACTIONS:
        hint = nearest(action, ("new", *_ACTIONS))
        raise SheetError(_("there is no action {name}; {hint}").format(name=f"{action!r:.40}", hint=hint))
    opened = ScoreSheet.from_json(file if isinstance(file, str) else "", club_rules)
    if "rules" in arguments:
        opened.use_rules(arguments.pop("rules"))
    return SheetReply(opened, _called(_ACTIONS[action], opened, **arguments))


def _called(call: Any, /, *first: object, **arguments: object) -> Any:
    try:
        signature(call).bind(*first, **arguments)
    except TypeError as error:
        raise SheetError(str(error)) from None
    return call(*first, **arguments)


def sheet_data(reply: SheetReply) -> dict[str, Any]:
    return reply.sheet.to_dict() | {"file": reply.sheet.to_json(), "csv": reply.sheet.to_csv()}


def review(
    *,
    file: str,
    name: str = "log",
    player: str | int | None = None,
    rules: RulesGiven = JUDGE_RULES,
    deals: int = limits.MOST["deals"],
    effort: float | None = None,
) -> object:
    """`file` is the log in base64."""
    from fansolve.games.review.call import review_report

    return review_report(
        _log(file, name), player=player, rules=rules, deals=deals, effort=effort, progress=False
    )


def players(*, file: str, name: str = "log") -> list[str]:
    from fansolve.games.review.call import players_in

    return players_in(_log(file, name))[:_MOST_PLAYERS]


def _log(file: str, name: object) -> LogBytes:
    try:
        return LogBytes(str(name)[:200], b64decode("".join(file.split()), validate=True))
    except (AttributeError, ValueError):
        raise HandError(_("file must be the log's content in base64")) from None
