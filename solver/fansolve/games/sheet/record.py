"""The score-sheet file. It holds each line's figures, so that it is read without any rule set."""

import json
from dataclasses import fields
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.situation import Situation

FORMAT: Final = "fansolve score sheet"
FORMAT_VERSION: Final = 1

# Our limits. A long classical game has forty deals, and its file 30 KB.
MOST_LINES: Final = 500  # deals, and as many penalties
MOST_BYTES: Final = 1024 * 1024
MOST_TOTAL: Final = 1_000_000

# What is said besides the tiles. The sheet itself knows the winds.
OF_A_PLAYER: Final = ("flowers", "seasons", "declared")
OF_THE_WIN: Final = tuple(
    field.name for field in fields(Situation) if field.name not in ("seat", "prevailing", *OF_A_PLAYER)
)
WIN_ARGUMENTS: Final = (*OF_THE_WIN, *OF_A_PLAYER, "winning", "notation")

PlayerNumber = Annotated[int, Meta(ge=1, le=4)]  # by the winds of the first deal
Total = Annotated[int, Meta(ge=0, le=MOST_TOTAL)]
Amount = Annotated[int, Meta(ge=-(10**12), le=10**12)]
Net = tuple[Amount, Amount, Amount, Amount]
Text = Annotated[str, Meta(max_length=4096)]
Effect = Literal["", "warning", "dead hand", "drawn", "replayed", "no table points"]

NOTHING: Final[Net] = (0, 0, 0, 0)


class SheetError(HandError):
    """A score sheet cannot take an entry, or a file is not a score sheet."""


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class HandRecord(_Part, frozen=True):
    hand: Text
    flowers: int | tuple[int, ...] | None = None
    seasons: tuple[int, ...] | None = None
    declared: tuple[Text, ...] | None = None


class DealRecord(_Part, frozen=True):
    """A drawn deal has no winner. `held` and `win` are as entered, to settle again if the seats move."""

    net: Net
    winner: PlayerNumber | None = None
    discarder: PlayerNumber | Literal["nobody"] | None = None
    points: Amount = 0
    held: tuple[Total | HandRecord | None, ...] = ()
    win: dict[str, Any] = {}
    scores: Net | None = None  # each player's, where the losers score too


class PenaltyRecord(_Part, frozen=True):
    deal: Annotated[int, Meta(ge=1)]
    player: PlayerNumber
    offence: Text
    net: Net
    table_points: Annotated[float, Meta(ge=-1000, le=0)] = 0
    effect: Effect = ""


class SheetRecord(_Part, frozen=True):
    format: str
    version: int
    players: tuple[str, str, str, str]
    rules: Text
    penalty_list: Literal["ema", "mil"]
    east_keeps_deal: bool
    change_seats: bool
    deals: Annotated[tuple[DealRecord, ...], Meta(max_length=MOST_LINES)]
    penalties: Annotated[tuple[PenaltyRecord, ...], Meta(max_length=MOST_LINES)]
    rule_file: Text = ""  # from the sheet's folder


def encoded(record: SheetRecord) -> str:
    return msgspec.json.format(msgspec.json.encode(record), indent=1).decode() + "\n"


def decoded(content: str | bytes) -> SheetRecord:
    if len(content) > MOST_BYTES:
        raise SheetError(_("a score sheet may hold at most {size} KB").format(size=MOST_BYTES // 1024))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise SheetError(_("this is not a whole score sheet: {fault}").format(fault=error)) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SheetError(_("this is not a score sheet: its format is not '{format}'").format(format=FORMAT))
    if data.get("version") != FORMAT_VERSION:
        raise SheetError(
            _("this score sheet has version {version}, and this fansolve reads version {known}").format(
                version=f"{data.get('version')!r:.20}", known=FORMAT_VERSION
            )
        )
    try:
        record = msgspec.convert(data, SheetRecord)
        msgspec.json.encode(record)  # half of a surrogate pair could be read, but never saved again
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise SheetError(_("the score sheet is damaged: {fault}").format(fault=error)) from None
    for number, deal in enumerate(record.deals, 1):
        if not _is_sound(deal):
            raise SheetError(_("the score sheet is damaged: deal {deal} does not add up").format(deal=number))
    return record


def _is_sound(deal: DealRecord) -> bool:
    if deal.winner is None:
        return deal == DealRecord(NOTHING)
    return (
        sum(deal.net) == 0
        and deal.discarder != deal.winner
        and len(deal.held) == len(deal.net)
        and deal.win.keys() <= set(OF_THE_WIN)
    )
