"""The routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import anyio
import msgspec
from anyio import to_process
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from fansolve.show.pages import reviews
from fansolve.show.sheets import html as rule_sheets
from fansolve.show.sheets.sheet import rule_sheet
from fansolve.web import cards, limits
from fansolve.web.commands import API, PAGE, SLOW_ARGUMENTS, Command, Reply, answer, refusal
from fansolve.web.guards import Guard, policy
from fansolve.web.lanes import Workers
from fansolve.web.rule_sets import RuleSets
from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.language import LANGUAGES, _, speaking, spoken

_OBJECTS = msgspec.json.Decoder(dict[str, Any])
# Windows may call scripts plain text, and a browser then refuses them.
mimetypes.add_type("text/javascript", ".js")


def application(rule_sets: RuleSets, names: Iterable[str] = (), opened: bool = False) -> ASGIApp:
    """`names` are the server's besides localhost. An `opened` one listens beyond loopback."""
    site = _Site(rule_sets, spoken())
    routes = [
        Route("/api/{command}", partial(site.posted, API), methods=["POST"]),
        Route("/page/{command}", partial(site.posted, PAGE), methods=["POST"]),
        Route("/alive", _alive, methods=["GET", "POST"]),
        Route("/", site.page),
        Route("/rule-sheet", site.rule_sheet),
        Route("/favicon.ico", _icon),  # where browsers look, for a page that names no icon
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    faults = dict.fromkeys((HTTPException, HandError, RulesError, RecursionError, 500), _refused)
    app = Starlette(routes=routes, exception_handlers=faults, lifespan=site.running)
    return Guard(app, names, opened, policy([rule_sheets.STYLE, reviews.STYLE], [reviews.SCRIPT]))


class _Site:
    def __init__(self, rule_sets: RuleSets, language: str) -> None:
        self.rule_sets, self.language = rule_sets, language
        self.workers = {
            "search": Workers(2, limits.SEARCHES, limits.SEARCH_SECONDS),
            "long": Workers(1, limits.LONG_JOBS, limits.LONG_JOB_SECONDS),
        }

    @asynccontextmanager
    async def running(self, app: object) -> AsyncIterator[None]:
        """Starts a worker, so that the first player does not wait for one."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(partial(to_process.run_sync, cancellable=True), answer, "fans", {}, None, False)
            yield
            tasks.cancel_scope.cancel()

    async def posted(self, commands: dict[str, Command], request: Request) -> Response:
        name = request.path_params["command"]
        if name not in commands:
            raise HTTPException(404, f"there is no command {name!r:.40}; {nearest(name, commands)}")
        command, query = (
            commands[name],
            dict(parse_qsl(request.scope["query_string"].decode("latin-1"), True)),
        )

        async def question() -> "partial[Reply]":
            arguments = await _arguments(request, command.body_bytes)
            with speaking(arguments.pop("language", None)):
                command.check(arguments)
                if "rules" in arguments:
                    arguments["rules"] = self.rule_sets[arguments["rules"]]
                if name == "sheet":
                    arguments["club_rules"] = self.rule_sets.of_clubs
                return partial(answer, name, arguments, spoken(), "card" in query)

        language: Any = query.get("language", "en")
        with speaking(language):
            if command.lane != "quick":
                return _sent(await self.workers[command.lane].run(question, request.is_disconnected))
            work = await question()
            if SLOW_ARGUMENTS.isdisjoint(work.args[1]):
                return _sent(work())
            return _sent(await self.workers["search"].run(partial(_ready, work), request.is_disconnected))

    async def page(self, request: Request) -> Response:
        """An address that names a rule set which is not here still opens, and says so."""
        wanted = request.query_params.get("rules")
        rules = self.rule_sets.get(wanted)
        with speaking(self._language(request)):
            missing = "" if rules or wanted is None else wanted
            return HTMLResponse(cards.page(rules or self._default(), self.rule_sets.names, missing))

    async def rule_sheet(self, request: Request) -> Response:
        query = request.query_params
        rules = self.rule_sets[query["rules"]] if "rules" in query else self._default()
        with speaking(self._language(request)):
            work = partial(_rule_sheet, rules, spoken(), "card" in query)
            status, content = await self.workers["search"].run(partial(_ready, work), request.is_disconnected)
        return HTMLResponse(content) if status == 200 else _sent((status, content))

    def _default(self) -> Any:
        return self.rule_sets[self.rule_sets.default or "mcr"]

    def _language(self, request: Request) -> Any:
        if (chosen := request.query_params.get("language")) in LANGUAGES:
            return chosen
        return "zh" if request.headers.get("accept-language", "").startswith("zh") else self.language


async def _arguments(request: Request, most: int) -> dict[str, Any]:
    """A null stands for an argument that is not given."""
    body, more = bytearray(), True
    size = int(request.headers.get("content-length", 0))
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more and size <= most:
                message = await request.receive()
                body += message.get("body", b"")
                size, more = max(size, len(body)), message.get("more_body", False)
    except TimeoutError:
        raise HTTPException(408, _("the request took too long to arrive")) from None
    if size > most:
        raise HTTPException(
            413, _("this request may hold at most {size:,} KB").format(size=most // limits.KB)
        )
    try:
        arguments = _OBJECTS.decode(body)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise HandError(_("the request must be a JSON object: {fault}").format(fault=error)) from None
    return {name: value for name, value in arguments.items() if value is not None}


async def _ready(work: Callable[[], Reply]) -> Callable[[], Reply]:
    return work


def _rule_sheet(rules: Any, language: Any, card: bool) -> Reply:
    return 200, rule_sheet(rules, "html", card=card, language=language).encode(errors="replace")


def _sent(reply: Reply) -> Response:
    status, content = reply
    return Response(content, status, {"retry-after": "1"} if status == 503 else None, "application/json")


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _sent(refusal(error.status_code, error.detail))
    if isinstance(error, HandError | RulesError):
        return _sent(refusal(400, error))
    if isinstance(error, RecursionError):
        return _sent(refusal(400, "the request is nested too deeply"))
    return _sent(refusal(500, "fansolve has a fault; the terminal that runs it says more"))


async def _alive(request: Request) -> Response:
    return _sent((200, b"{}"))


async def _icon(request: Request) -> Response:
    return Response(cards.icon(), media_type="image/svg+xml")
