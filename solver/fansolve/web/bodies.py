"""Reads the bodies of requests, within the limits of size and time."""

import asyncio
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from fansolve.web import limits
from fansolve.web.lanes import busy
from fansolve_models.errors import HandError
from fansolve_models.language import _

_OBJECTS = msgspec.json.Decoder(dict[str, Any])


class Bodies:
    """One that is on its way holds no place in a queue, but only the bytes that have come."""

    def __init__(self) -> None:
        self._arriving = 0

    async def read(self, request: Request, most: int) -> bytearray:
        body, more = bytearray(), True
        size = int(request.headers.get("content-length", 0))
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                while more and size <= most:
                    message = await request.receive()
                    part, more = message.get("body", b""), message.get("more_body", False)
                    body += part
                    self._arriving += len(part)
                    size = max(size, len(body))
                    if size > limits.BODY_BYTES and self._arriving > limits.ARRIVING_BYTES:
                        raise busy()
        except TimeoutError:
            raise HTTPException(408, _("the request took too long to arrive")) from None
        finally:
            self._arriving -= len(body)
        if size > most:
            fault = _("this request may hold at most {size:,} KB").format(size=most // limits.KB)
            raise HTTPException(413, fault)
        return body


def arguments_in(body: bytearray) -> dict[str, Any]:
    """A null stands for an argument that is not given."""
    try:
        arguments = _OBJECTS.decode(body)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise HandError(_("the request must be a JSON object: {fault}").format(fault=error)) from None
    return {name: value for name, value in arguments.items() if value is not None}
