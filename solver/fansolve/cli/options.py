"""The options that sub-commands share. Each has the name of the library's argument."""

import argparse
import shutil
import sys
from collections.abc import Callable
from typing import Any

from fansolve.show.text.layout import fitted
from fansolve.shown import shown
from fansolve_models.language import _
from fansolve_models.situation import FLAGS, Situation


def numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(number) for number in text.replace(",", " ").split())
    except ValueError:
        raise argparse.ArgumentTypeError(
            _("{text!r} is not a list of numbers, such as 1,3").format(text=text)
        ) from None


_FLAG: dict[str, Any] = {"action": "store_const", "const": True}
_OPTIONS: dict[str, dict[str, Any]] = {
    "rules": {"help": "a built-in rule set or a rule file (default: {})"},
    "by": {"metavar": "HOW", "help": "discard (the default), self or rob"},
    "seat": {"metavar": "WIND", "help": "the player's wind: E (the default), S, W or N"},
    "prevailing": {"metavar": "WIND", "help": "the wind of the round (default: E)"},
    **{name: {**_FLAG, "help": fact.meaning} for name, fact in FLAGS.items()},
    "replacement": {"metavar": "FOR", "help": "the tile was drawn to replace a kong or a flower"},
    "flowers": {"metavar": "N", "type": int, "help": "how many flowers and seasons, 0 to 8"},
    "seasons": {"metavar": "1,3", "type": numbers, "help": "seasons by number, for classical scoring"},
    "declared": {"metavar": "FACTS", "help": "what the tiles do not show, where the rules have such facts"},
    "winning": {"metavar": "TILE", "help": "the winning tile (default: the last loose one)"},
    "seen": {"metavar": "TILES", "help": "the other tiles in view: discards and other players' melds"},
    "points": {"metavar": "N", "type": int, "help": "what a wait must be worth (default: the minimum)"},
    "has": {"metavar": "FAN", "help": "a fan that the win must score, by key, number or name"},
    "claims": {**_FLAG, "help": "a set that a new tile completes may be melded"},
    "work_limit": {"metavar": "STEPS", "type": int, "help": "give up a search after this many steps"},
    "notation": {"metavar": "NAME", "help": "how the tiles are written, where that is ambiguous"},
    "engine": {"choices": ("stored", "solver"), "help": "solver runs the constraint models live"},
}

WINDS = ("seat", "prevailing")
SITUATION = tuple(Situation().arguments())
GOAL = ("rules", "points", "claims", "seen", *WINDS, "flowers", "seasons", "notation", "work_limit")
SCORING = ("rules", *SITUATION, "declared", "winning", "notation", "engine")


def add_hand(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("hand", nargs="+", metavar="HAND", help=what)


def hand_of(options: argparse.Namespace) -> str:
    """A hand typed without quotes arrives in pieces."""
    return " ".join(options.hand)


def hand_or_total(text: str) -> int | str:
    # No total has ten digits, so a longer number is a hand that lacks its suits, and is refused as one.
    return int(text) if text.strip().isdecimal() and len(text) < 10 else text


def add_options(parser: argparse.ArgumentParser, *names: str, rules: str = "mcr") -> None:
    """Adds these library arguments as options, and `--json`. `rules` is the default that the help names."""
    for name in names:
        group = parser.add_mutually_exclusive_group() if name == "flowers" else parser
        settings = {**_OPTIONS[name], "help": _OPTIONS[name]["help"].format(rules)}
        group.add_argument(f"--{name.replace('_', '-')}", **settings)
        if name == "flowers":
            help_text = "flowers by number, for classical scoring"
            group.add_argument("--flower-numbers", dest=name, metavar="1,3", type=numbers, help=help_text)
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    parser.set_defaults(library_arguments=names)


def add_goal(parser: argparse.ArgumentParser, *more: str) -> None:
    """The options of a search for a legal win, where `by` has choices of its own."""
    parser.add_argument("--by", metavar="HOW", help="discard, self or either (the default)")
    add_options(parser, *more, *GOAL)
    parser.set_defaults(library_arguments=("by", *more, *GOAL))


def add_picture(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--picture", metavar="FILE.svg", help="also save the answer as a picture")


def arguments_of(options: argparse.Namespace) -> dict[str, Any]:
    """The library arguments that were given."""
    values = {name: getattr(options, name) for name in options.library_arguments}
    return {name: value for name, value in values.items() if value is not None}


def terminal_width() -> int | None:
    """None for a file or a pipe, whose lines are left whole."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def _as_shown(text: str) -> str:
    """With the escapes that stand for what the terminal cannot show, since they take more room."""
    return text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)


def show(
    options: argparse.Namespace, text: Callable[[], str], data: Callable[[], object], fold: bool = True
) -> int:
    """Prints the answer in the form that was asked for. Markup must not be folded to fit a terminal."""
    if options.json:
        import json

        print(json.dumps(data(), indent=2))
    else:
        room = terminal_width() if fold else None
        print(text() if room is None else fitted(_as_shown(text()), room))
    return 0


def save_picture(options: argparse.Namespace, result: object) -> None:
    if getattr(options, "picture", None) is not None:
        from fansolve.show.drawing import draw

        draw(result, options.picture)


def show_result(options: argparse.Namespace, result: object, **layout: object) -> int:
    """Prints a result that has a view, and saves its picture if `--picture` asks for one."""
    save_picture(options, result)
    return show(options, lambda: shown(result, "text", None, **layout), lambda: shown(result, "data"))
