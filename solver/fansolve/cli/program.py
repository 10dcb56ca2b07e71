"""Chooses the sub-command, and turns errors into messages and exit codes."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from fansolve.cli.parser import Parser
from fansolve.version import VERSION, build
from fansolve_models.errors import HandError, NotAWinError, RulesError
from fansolve_models.language import LANGUAGES, N_, _, speaking
from fansolve_models.phrases import cause_of, colon

# A command's module has a docstring, `EXAMPLES`, `configure(parser)`, and `run(options) -> exit code`.
COMMANDS = {
    "serve": "serve the page for phones and laptops",
    "score": "score a winning hand",
    "explain": "say why each fan was or was not counted",
    "splits": "show every way to read a winning hand",
    "loser": "score a classical hand that did not win",
    "settle": "settle a deal between four players",
    "sheet": "keep the score of a whole game",
    "waits": "list the tiles that win, and for how much",
    "advise": "say what to discard or claim, by the chance of winning",
    "discards": "rank the discards from fourteen tiles",
    "shanten": "count the exchanges to any winning shape",
    "distance": "count the exchanges to a legal win",
    "fan-distances": "count the exchanges to each fan",
    "find": "search for hands by their fans",
    "maximum": "find the highest-scoring hand",
    "minimum": "find the lowest-scoring hand",
    "pairs": "work out which fans can be scored together",
    "batch": "score a file of hands",
    "log": "replay game logs and records",
    "review": "find where a game's points were lost",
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
    if arguments is None:
        # The process is ours. Looking for cycles among what it loads would take a fifth of a score's time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    _prepare_streams()
    # The language is read first, since help and the refusal of other options are worded in it.
    first, others = _with_language("fansolve", add_help=False).parse_known_args(arguments)
    with speaking(first.language):
        return _reported(others)


def _reported(arguments: list[str]) -> int:
    try:
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would report the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (HandError, RulesError, OSError) as error:
        named = isinstance(error, OSError) and error.filename and colon(error.filename, cause_of(error))
        print(f"fansolve: {named or error}", file=sys.stderr)
        return NO_ANSWER if isinstance(error, NotAWinError) else BAD_INPUT


class _ClosedStream(io.RawIOBase):
    """Stands for a stream that the caller closed, which is an error only for a command that uses it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        raise OSError(_("{stream} is closed").format(stream=_(self.name)))

    writable, write = readable, readinto


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_ClosedStream(N_("standard input"))), "utf-8")
    sys.stdout = sys.stdout or io.TextIOWrapper(_ClosedStream(N_("standard output")), "utf-8")
    # Without this, `print` would put messages among the answers.
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _run(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        overview().parse_args(arguments)
        overview().print_help(sys.stderr)
        return BAD_INPUT
    return int(_command(arguments[0]).run(parser_of(arguments[0]).parse_args(arguments[1:])))


def _command(name: str) -> ModuleType:
    return import_module(f"fansolve.cli.commands.{name.replace('-', '_')}")


def _with_language(name: str, **settings: object) -> Parser:
    parser = Parser(name, **settings)
    parser.add_argument("--language", choices=LANGUAGES, help="en for English (the default), zh for Chinese")
    return parser


def parser_of(name: str) -> Parser:
    command = _command(name)
    examples = "\n  ".join([_("examples:"), *command.EXAMPLES])
    parser = _with_language(f"fansolve {name}", description=command.__doc__, epilog=examples)
    command.configure(parser)
    return parser


def overview() -> Parser:
    parser = _with_language(
        "fansolve",
        description="Mahjong hand analysis.\nTiles are written 123m 456p 789s ESWN CFP, and melds [123m].",
        epilog=_("examples:") + '\n  fansolve score "[CCC] 12356789p WW 7p" --seat S --prevailing S',
    )
    parser.add_argument("--version", action="version", version=f"fansolve {VERSION} ({build()})")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
