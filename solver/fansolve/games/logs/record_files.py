"""Finds the deals in a record of tziakcha.net, in each form in which people keep one."""

import base64
import zlib
from typing import Any, NamedTuple

import msgspec

from fansolve.games.logs.values import name_in
from fansolve_models.errors import HandError
from fansolve_models.language import _

# Our limit, in bytes of JSON. A real deal has about 5,000.
MOST_DEAL = 1 << 20

_ABSENT = msgspec.Raw()
_KEYS = {"game": "sessionId", "wall": "w", "number": "i", "people": "p", "actions": "a", "time": "t"}


class _Holder(msgspec.Struct, rename=_KEYS):
    """The site's reply for a deal, that reply decoded, the bare deal, or a game with `records` of those."""

    id: Any = None
    belongs: Any = None
    game: Any = None
    script: Any = None
    step: msgspec.Raw = _ABSENT
    records: list[msgspec.Raw] | None = None
    wall: Any = None
    number: Any = None
    people: msgspec.Raw = _ABSENT
    actions: msgspec.Raw = _ABSENT
    time: Any = None


class RecordedDeal(NamedTuple):
    """One deal, with its JSON compressed as the site sends it, so that a folder of them can wait its turn."""

    name: str
    game: str | None
    packed: bytes | str  # text is in base64

    def unpacked(self) -> bytes:
        if not self.packed:
            raise HandError(_("this record holds no deal"))
        stream = zlib.decompressobj()
        try:
            packed = base64.b64decode(self.packed) if isinstance(self.packed, str) else self.packed
            text = stream.decompress(packed, MOST_DEAL + 1)
        except (ValueError, zlib.error) as error:
            raise HandError(
                _("the script is not a compressed deal in base64: {error}").format(error=error)
            ) from None
        if len(text) > MOST_DEAL:
            raise HandError(
                _("a deal can have {most:,} bytes once unpacked, and this one has more").format(
                    most=MOST_DEAL
                )
            )
        if not stream.eof:
            raise HandError(_("the script is cut short"))
        return text.replace(b"\0", b"")

    def place(self) -> tuple[str, int]:
        """Sorts the deals of a game as they were played, and those of no known game by their start."""
        try:
            step = msgspec.json.decode(self.unpacked(), type=_Holder)
        except (HandError, msgspec.MsgspecError, RecursionError):
            step = _Holder()
        order = step.number if self.game else step.time
        return self.game or "", order if isinstance(order, int) else 0


def deals_in(text: bytes, name: str) -> list[RecordedDeal]:
    """None at all, if the JSON is no record. A deal with no id is called `name`."""
    try:
        is_list = text.lstrip().startswith(b"[")
        whole = (
            _Holder(records=msgspec.json.decode(text, type=list[msgspec.Raw])) if is_list else _holder(text)
        )
    except (msgspec.MsgspecError, RecursionError):
        return []
    if whole.records is None:
        return [deal] if _is_record(deal := _deal(text, name, None)) else []
    game = name_in(whole.game)
    deals = [_deal(bytes(each), f"{name}-{at}", game) for at, each in enumerate(whole.records, 1)]
    return deals if any(map(_is_record, deals)) else []


def _is_record(deal: RecordedDeal) -> bool:
    """One that names its game but has no tiles is a failed download, which must not pass for a side file."""
    return bool(deal.packed or deal.game)


def _holder(text: bytes) -> _Holder:
    try:
        return msgspec.json.decode(text, type=_Holder)
    except (msgspec.MsgspecError, RecursionError):
        return _Holder()


def _deal(text: bytes, name: str, game: str | None) -> RecordedDeal:
    """With nothing packed, if the text holds no deal."""
    held = _holder(text)
    packed: bytes | str = ""
    if bytes(held.step).startswith(b"{"):
        packed = zlib.compress(held.step, 1)
    elif isinstance(held.script, str) and (held.id or held.belongs):
        packed = held.script
    elif held.number is not None and (isinstance(held.wall, str) or (held.people and held.actions)):
        packed = zlib.compress(text, 1)
    return RecordedDeal(name_in(held.id) or name, name_in(held.belongs) or game, packed)
