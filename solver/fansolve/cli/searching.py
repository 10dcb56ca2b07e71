"""What the commands that search have in common."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fansolve.cli.options import SITUATION, add_options, arguments_of, show, show_result
from fansolve.cli.program import NO_ANSWER
from fansolve.show.text.search import ending_data

if TYPE_CHECKING:  # importing it loads the solver
    from fansolve.questions.search.results import Solution

OUT_OF_TIME = 3

_REQUESTS = ("has", "lacks", "min_points", "max_points", "legal", "holding", "within", "concealed", "seed")
_NUMBERS = {
    "kongs": "how many kongs it has",
    "melds": "how many of its sets are melded",
    "waits": "how many kinds of tile would have won",
}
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
    for name, meaning in _NUMBERS.items():
        parser.add_argument(f"--{name}", metavar="N", help=f"{meaning}: 2, 2-4 or 2+")
    parser.add_argument("--seed", help="the same seed gives the same hands (default: 0)")
    add_time_limit(parser)
    for name, (metavar, meaning) in _FREE.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=meaning)
    add_options(parser, "rules", *(name for name in SITUATION if name not in _FREE), "declared", "notation")


def _add_either(parser: ArgumentParser, name: str, meaning: str, opposite: str, its_meaning: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(f"--{name}", action="store_const", const=True, help=meaning)
    group.add_argument(f"--{opposite}", dest=name, action="store_const", const=False, help=its_meaning)


def search_arguments(options: Namespace) -> dict[str, Any]:
    own = {name: getattr(options, name, None) for name in (*_REQUESTS, *_NUMBERS, *_FREE, "time_limit")}
    return arguments_of(options) | {name: value for name, value in own.items() if value is not None}


def run_optimum(optimum: "Callable[..., Solution]", options: Namespace) -> int:
    from fansolve.questions.search.results import NoSuchHandError, OutOfTimeError

    try:
        best = optimum(**search_arguments(options))
    except (NoSuchHandError, OutOfTimeError) as error:
        conflict = error.conflict if isinstance(error, NoSuchHandError) else None
        if options.json:
            show(options, str, lambda: ending_data("impossible" if conflict else "out of time", conflict))
        remark(error)
        return NO_ANSWER if conflict else OUT_OF_TIME
    show_result(options, best)
    return 0 if best.proved else OUT_OF_TIME


def remark(news: object) -> None:
    """After the answer, and apart from it."""
    sys.stdout.flush()
    print(f"fansolve: {news}", file=sys.stderr)
