"""The routes."""

import mimetypes
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import anyio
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
from fansolve.web.bodies import Bodies, arguments_in
from fansolve.web.commands import API, PAGE, SLOW_ARGUMENTS, Command, Reply, answer, refusal
from fansolve.web.guards import Guard, policy
from fansolve.web.lanes import Workers
from fansolve.web.rule_sets import RuleSets
from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.language import N_, Language, _, speaking, spoken
from fansolve_models.signatures import RulesGiven

_STARLETTES_REFUSALS = (N_("Not Found"), N_("Method Not Allowed"))
# Windows may call scripts plain text, and a browser then refuses them.
mimetypes.add_type("text/javascript", ".js")


def application(rule_sets: RuleSets, names: Iterable[str] = (), opened: bool = False) -> ASGIApp:
    """`names` are the server's besides localhost. An `opened` one listens beyond loopback."""
    site = _Site(rule_sets)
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
    return Guard(app, names, opened, policy([rule_sheets.STYLE, reviews.STYLE], [reviews.SCRIPT]), spoken())


class _Site:
    def __init__(self, rule_sets: RuleSets) -> None:
        self.rule_sets, self.bodies = rule_sets, Bodies()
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
            fault = _("there is no command {name!r:.40}; {hint}")
            raise HTTPException(404, fault.format(name=name, hint=nearest(name, commands)))
        command, lane = commands[name], commands[name].lane
        if lane != "quick":
            self.workers[lane].check_room()  # before a long upload is made in vain
        body = await self.bodies.read(request, command.body_bytes)
        arguments = arguments_in(body)
        with speaking(arguments.pop("language", None)):
            command.check(arguments)
            if "rules" in arguments:
                arguments["rules"] = self.rule_sets[arguments["rules"]]
            if name == "sheet":
                arguments["club_rules"] = self.rule_sets.of_clubs
            work = partial(answer, name, arguments, spoken(), "card" in request.state.query)
            if lane == "quick" and len(body) <= limits.QUICK_BYTES and SLOW_ARGUMENTS.isdisjoint(arguments):
                return _sent(work())
            workers = self.workers["long" if lane == "long" else "search"]
            return _sent(await workers.run(work, request.is_disconnected))

    async def page(self, request: Request) -> Response:
        """An address that names a rule set which is not here still opens, and says so."""
        wanted = request.state.query.get("rules")
        rules = self.rule_sets.get(wanted)
        missing = "" if rules or wanted is None else wanted
        return HTMLResponse(cards.page(rules or self.rule_sets.first, self.rule_sets.names, missing))

    async def rule_sheet(self, request: Request) -> Response:
        query = request.state.query
        rules = (
            self.rule_sets[query["rules"]] if "rules" in query else self.rule_sets.first or cards.USUAL_RULES
        )
        work = partial(_rule_sheet, rules, spoken(), "card" in query)
        return HTMLResponse((await self.workers["search"].run(work, request.is_disconnected))[1])


def _rule_sheet(rules: RulesGiven, language: Language, card: bool) -> Reply:
    return 200, rule_sheet(rules, "html", card=card, language=language).encode(errors="replace")


def _sent(reply: Reply, headers: Mapping[str, str] | None = None) -> Response:
    status, content = reply
    return Response(content, status, headers, "application/json")


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _sent(refusal(error.status_code, _(error.detail)), error.headers)
    if isinstance(error, HandError | RulesError):
        return _sent(refusal(400, error))
    if isinstance(error, RecursionError):
        return _sent(refusal(400, _("the request is nested too deeply")))
    return _sent(refusal(500, _("fansolve has a fault; the terminal that runs it says more")))


async def _alive(request: Request) -> Response:
    return _sent((200, b"{}"))


async def _icon(request: Request) -> Response:
    return Response(cards.icon(), media_type="image/svg+xml")
