"""Chooses the sub-command, and turns errors into messages and exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from fansolve.version import VERSION, build
from fansolve_models.errors import HandError, NotAWinError, RulesError
from fansolve_models.language import speaking

# A command's module has a docstring, `EXAMPLES`, `configure(parser)`, and `run(options) -> exit code`.
COMMANDS = {
    "score": "score a winning hand",
    "explain": "say why each fan was or was not counted",
    "splits": "show every way to read a winning hand",
    "loser": "score a classical hand that did not win",
    "settle": "settle a deal between four players",
    "waits": "list the tiles that win, and for how much",
    "discards": "rank the discards from fourteen tiles",
    "shanten": "count the exchanges to any winning shape",
    "distance": "count the exchanges to a legal win",
    "find": "search for hands by their fans",
    "maximum": "find the highest-scoring hand",
    "pairs": "work out which fans can be scored together",
    "batch": "score a file of hands",
    "log": "replay Botzone game logs",
    "census": "count concealed winning hands exactly",
    "fans": "list the fans, or look one up",
    "rules": "list, check, compare, edit and print rule sets",
    "convert": "write a hand in another notation",
    "draw": "save a picture of a hand",
}

NO_ANSWER = 1
BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would report the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (HandError, RulesError, OSError) as error:
        print(f"fansolve: {error}", file=sys.stderr)
        return NO_ANSWER if isinstance(error, NotAWinError) else BAD_INPUT


def _run(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        overview = _overview()
        overview.parse_args(arguments)
        overview.print_help(sys.stderr)
        return BAD_INPUT
    command = import_module(f"fansolve.cli.commands.{arguments[0]}")
    parser = argparse.ArgumentParser(
        f"fansolve {arguments[0]}",
        description=command.__doc__,
        epilog="examples:\n" + "\n".join(f"  {example}" for example in command.EXAMPLES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.configure(parser)
    options = parser.parse_args(arguments[1:])
    with speaking(getattr(options, "language", None)):
        return int(command.run(options))


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "fansolve",
        description="Mahjong hand analysis. Tiles are written 123m 456p 789s ESWN CFP, and melds [123m].",
        epilog='example: fansolve score "[CCC] 12356789p WW 7p" --seat S --prevailing S',
    )
    parser.add_argument("--version", action="version", version=f"fansolve {VERSION} ({build()})")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
