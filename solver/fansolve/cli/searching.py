"""What the commands that search have in common."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from fansolve.cli.options import SITUATION, add_options, arguments_of

OUT_OF_TIME = 3

_REQUESTS = ("has", "lacks", "min_points", "max_points", "legal", "holding", "within", "concealed", "seed")
# Here an option that is left out is free, where for `score` it has a default.
_FREE = {
    "by": ("HOW", "discard, self or rob"),
    "seat": ("WIND", "the player's wind: E, S, W or N"),
    "prevailing": ("WIND", "the wind of the round"),
    "winning": ("TILE", "the winning tile"),
}


def add_time_limit(parser: ArgumentParser, what: str = "in all") -> None:
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help=f"{what} (default: 300)")


def add_requests(parser: ArgumentParser) -> None:
    fans: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "FAN"}
    parser.add_argument("--has", **fans, help="fans that it scores, by key, number or name")
    parser.add_argument("--lacks", **fans, help="fans that it does not score")
    parser.add_argument("--min-points", type=int, metavar="N", help="the least total")
    parser.add_argument("--max-points", type=int, metavar="N", help="the greatest total")
    _add_either(parser, "legal", "it reaches the minimum", "illegal", "it does not")
    parser.add_argument("--holding", metavar="TILES", help="tiles that it holds, and sets that it declares")
    parser.add_argument("--within", metavar="TILES", help="its only kinds of tile: 123m EC, or m honours")
    _add_either(parser, "concealed", "it has no melded set", "melded", "it has one or more")
    parser.add_argument("--seed", help="the same seed gives the same hands (default: 0)")
    add_time_limit(parser)
    for name, (metavar, meaning) in _FREE.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=meaning)
    add_options(parser, "rules", *(name for name in SITUATION if name not in _FREE), "notation")


def _add_either(parser: ArgumentParser, name: str, meaning: str, opposite: str, its_meaning: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(f"--{name}", action="store_const", const=True, help=meaning)
    group.add_argument(f"--{opposite}", dest=name, action="store_const", const=False, help=its_meaning)


def search_arguments(options: Namespace) -> dict[str, Any]:
    own = {name: getattr(options, name, None) for name in (*_REQUESTS, *_FREE, "time_limit")}
    return arguments_of(options) | {name: value for name, value in own.items() if value is not None}


def remark(news: object) -> None:
    """After the answer, and apart from it."""
    sys.stdout.flush()
    print(f"fansolve: {news}", file=sys.stderr)
