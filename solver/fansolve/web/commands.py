"""The commands that can be posted. Each is the library's call, with the arguments of its signature."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, Literal

import msgspec

import fansolve as fs
from fansolve.show.text.lookups import Lookup, conversion, fan_lookup
from fansolve.shown import shown
from fansolve.web import cards, entry, games, limits, practice
from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.language import _, speaking

Lane = Literal["quick", "search", "long"]
Reply = tuple[int, bytes]  # a status and JSON

# They make a quick command a search.
SLOW_ARGUMENTS = frozenset(("claim", "engine"))
# They act on the machine that runs the call, so a request may not give them.
_LOCAL = ("progress", "jobs", "output", "path")


def _data(result: object) -> object:
    return shown(result, "data")


@dataclass(frozen=True)
class Command:
    """`data` is what `--json` prints of the call's result, and `card` what the page shows of it."""

    call: Callable[..., Any]
    lane: Lane
    card: Callable[[Any], object] | None = None
    data: Callable[[Any], object] = _data
    hands_on_to: Callable[..., Any] | None = None  # takes the call's `**arguments`
    body_bytes: int = limits.BODY_BYTES

    @cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        found = {**signature(self.hands_on_to or self.call).parameters, **signature(self.call).parameters}
        return {
            name: each for name, each in found.items() if name not in _LOCAL and each.kind != each.VAR_KEYWORD
        }

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(name for name, each in self.parameters.items() if each.default is each.empty)

    @cached_property
    def checks_its_own(self) -> bool:
        kinds = [each.kind for each in signature(self.call).parameters.values()]
        return Parameter.VAR_KEYWORD in kinds and self.hands_on_to is None

    def check(self, arguments: Mapping[str, object]) -> None:
        for name, value in arguments.items():
            if name not in self.parameters and (name in _LOCAL or not self.checks_its_own):
                hint = nearest(name, self.parameters)
                raise HandError(
                    _("there is no argument {name}; {hint}").format(name=f"{name!r:.40}", hint=hint)
                )
            most = limits.MOST.get(name)
            if most and not (isinstance(value, int | float) and value <= most):
                raise HandError(
                    _("on this server {name} is a number, at most {most:,}").format(name=name, most=most)
                )
        for name in self.required - arguments.keys():
            raise HandError(_("the argument {name} is missing").format(name=name))


def _find(*, count: int = 5, time_limit: float = limits.MOST["time_limit"], **requests: Any) -> object:
    search = fs.find(time_limit=time_limit, progress=False, **requests)
    search.take(count)
    return search


def _maximum(*, time_limit: float = limits.MOST["time_limit"], **requests: Any) -> object:
    return fs.maximum(time_limit=time_limit, progress=False, **requests)


def _minimum(*, time_limit: float = limits.MOST["time_limit"], **requests: Any) -> object:
    return fs.minimum(time_limit=time_limit, progress=False, **requests)


def _looked_up(lookup: Lookup) -> object:
    return lookup.data()


def _entered(state: dict[str, str], tap: str = "", tile: str = "", rules: Any = "mcr") -> object:
    """Each question keeps only the arguments that its command takes."""

    def taken(command: str, arguments: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        return (each for each in arguments.items() if each[0] in API[command].parameters)

    entered = entry.entered(state, tap, tile, rules)
    questions = [
        (f"api/{command}", dict(taken(command, arguments))) for command, arguments in entered.questions(rules)
    ]
    return cards.entry(entered, entered.why_no_win(rules)) | {"questions": questions}


def _as_it_is(result: object) -> object:
    return result


API = {
    "score": Command(fs.score, "quick"),
    "explain": Command(fs.explain, "quick", cards.explanation, hands_on_to=fs.score),
    "splits": Command(fs.splits, "quick", hands_on_to=fs.score),
    "loser": Command(fs.score_loser, "quick", cards.loser),
    "settle": Command(fs.settle, "quick"),
    "shanten": Command(fs.shanten, "quick"),
    "convert": Command(conversion, "quick", data=_looked_up),
    "fans": Command(fan_lookup, "quick", data=_looked_up),
    "sheet": Command(games.sheet, "quick", cards.sheet, games.sheet_data, body_bytes=limits.SHEET_BYTES),
    "waits": Command(fs.waits, "search", cards.waits),
    "distance": Command(fs.distance, "search"),
    "fan-distances": Command(fs.fan_distances, "search"),
    "discards": Command(fs.discards, "search"),
    "advise": Command(fs.advise, "search", cards.advice),
    "find": Command(_find, "long"),
    "maximum": Command(_maximum, "long"),
    "minimum": Command(_minimum, "long"),
    "review": Command(games.review, "long", cards.review, body_bytes=limits.LOG_BYTES),
}
# What only the page asks. These may change with any release.
PAGE = {
    "entry": Command(_entered, "quick", data=_as_it_is),
    "practice": Command(practice.exercise, "search", data=cards.exercise),
    "players": Command(games.players, "long", data=cards.players, body_bytes=limits.LOG_BYTES),
    "reference": Command(cards.reference, "search", data=_as_it_is),
}
COMMANDS = API | PAGE


def refusal(status: int, message: object) -> Reply:
    return status, msgspec.json.encode({"error": str(message)})


def answer(name: str, arguments: dict[str, Any], language: Any, as_card: bool) -> Reply:
    """Runs in the server, or in one of its workers."""
    command = COMMANDS[name]
    with speaking(language):
        try:
            form = command.card if as_card and command.card else command.data
            return 200, msgspec.json.encode(form(command.call(**arguments)))
        except (HandError, RulesError) as error:
            return refusal(400, error)
        except TimeoutError as error:
            return refusal(503, error)
