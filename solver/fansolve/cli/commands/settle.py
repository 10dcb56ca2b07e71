"""Settle a deal between four players, from their hands or from totals that are already known.

The winner is the player with fourteen tiles, or --winner. The rules are classical by default. Where
losers do not score, only the winner's hand counts, and --discarder says who gave the tile.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial

from fansolve.cli.options import add_options, arguments_of, hand_or_total, numbers, show_result
from fansolve.questions.scoring.settlement import PlayerGiven, settle
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.payments import SEAT_NAMES
from fansolve_models.phrases import seat_name
from fansolve_models.situation import FLAGS, wind_of

EXAMPLES = (
    "fansolve settle --east 2 --south 46 --west 12 --north 192 --winner N",
    'fansolve settle --east "[222s] 29m 1289p 5s NNW" --south "[CCC] 999p 234m SS 57s" '
    '--west "[1111m][FFF] 456p 34s 88s 5s" --north 0 --flower-numbers S=2 --seasons W=1,4',
    'fansolve settle --south "[CCC] 12356789p WW 7p" --discarder W --rules mcr',
)
_WIN = ("by", "prevailing", "replacement", *FLAGS, "winning")


def configure(parser: ArgumentParser) -> None:
    for seat, name in SEAT_NAMES.items():
        parser.add_argument(f"--{name.lower()}", dest=seat, metavar="HAND", help=f"{name}'s tiles, or total")
    parser.add_argument("--winner", metavar="WIND", help="who won (default: the player with fourteen tiles)")
    parser.add_argument(
        "--discarder", metavar="WIND", help="who gave the winning tile, or nobody if none is liable"
    )
    for option, key, read, example, what in (
        ("--flowers", "flowers", int, "S=2", "how many flowers and seasons a player has"),
        ("--flower-numbers", "flowers", numbers, "S=1,3", "a player's flowers by number"),
        ("--seasons", "seasons", numbers, "S=1,3", "a player's seasons by number"),
        ("--declared", "declared", str, "S=FACT", "what a player's tiles do not show, where the rules ask"),
    ):
        parser.add_argument(
            option,
            dest="bonus",
            action="append",
            type=partial(_bonus, key, read, example),
            metavar=example,
            help=f"{what}; repeat it for each player",
        )
    add_options(parser, "rules", *_WIN, "notation", rules="classical")


def _bonus(key: str, read: Callable[[str], object], example: str, text: str) -> tuple[str, str, object]:
    seat, _equals, value = text.partition("=")
    try:
        return wind_of("the seat", seat), key, read(value)
    except ValueError:
        raise ArgumentTypeError(
            _("{text!r} must be a seat, = and a value, such as {example}").format(text=text, example=example)
        ) from None


def run(options: Namespace) -> int:
    bonus: dict[str, dict[str, object]] = {}
    for seat, key, value in options.bonus or ():
        if key in bonus.setdefault(seat, {}):
            raise HandError(_("{player}'s {key} are given twice").format(player=seat_name(seat), key=key))
        bonus[seat][key] = value
    players = {seat: _player(getattr(options, seat), bonus.get(seat)) for seat in SEAT_NAMES}
    deal = settle(players, winner=options.winner, discarder=options.discarder, **arguments_of(options))
    return show_result(options, deal)


def _player(text: str | None, bonus: dict[str, object] | None) -> PlayerGiven:
    value = text and hand_or_total(text)
    return {"hand": value, **bonus} if bonus else value
