"""What every request must pass, the language that it is answered in, and what every response carries."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import parse_qsl

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fansolve_models.language import LANGUAGES, Language, _, speaking

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::\d{1,5})?")


def policy(styles: Iterable[str], scripts: Iterable[str]) -> str:
    """Our own files, and the inline styles and scripts of the pages that we embed. Nothing else runs."""

    def allowed(texts: Iterable[str]) -> str:
        return " ".join(
            ["'self'", *(f"'sha256-{b64encode(sha256(t.encode()).digest()).decode()}'" for t in texts)]
        )

    return (
        f"default-src 'none'; script-src {allowed(scripts)}; style-src {allowed(styles)}; "
        "img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )


class Guard:
    """A page from elsewhere can make its own name lead to this machine, but cannot pose as one of ours.

    An address in numbers cannot be made to lead elsewhere, so an `opened` server accepts any.
    """

    def __init__(
        self, app: ASGIApp, names: Iterable[str], opened: bool, policy: str, language: Language
    ) -> None:
        self._language = language
        self._app, self._names, self._opened = app, {"localhost", *map(str.lower, names)}, opened
        self._headers = [
            (b"content-security-policy", policy.encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
            (b"cache-control", b"no-cache"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *self._headers]
            await send(message)

        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        app, headers = self._app, dict(scope["headers"])
        host, origin = headers.get(b"host", b""), headers.get(b"origin")
        query = dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))
        scope.setdefault("state", {})["query"] = query
        with speaking(self._language_of(scope["method"], query, headers)):
            if not self._is_ours(host.decode("latin-1").lower()):
                app = JSONResponse({"error": _("the Host header does not name this server")}, 400)
            elif origin is not None and origin.partition(b"://")[2] != host:
                app = JSONResponse({"error": _("another site's page may not use this server")}, 403)
            await app(scope, receive, with_headers)

    def _language_of(self, method: str, query: dict[str, str], headers: dict[bytes, bytes]) -> Language:
        """A page follows the browser or the server. What a program posts is in English unless it says."""
        for language in LANGUAGES:
            if language == query.get("language"):
                return language
        if method == "POST":
            return "en"
        return "zh" if headers.get(b"accept-language", b"").startswith(b"zh") else self._language

    def _is_ours(self, host: str) -> bool:
        match = _HOST.fullmatch(host)
        name = (match[1] or match[2]) if match else ""
        if name in self._names:
            return True
        try:
            return ip_address(name).is_loopback or self._opened
        except ValueError:
            return False
