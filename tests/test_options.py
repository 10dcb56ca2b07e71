"""What every command's options have in common."""

import pytest

from fansolve.cli.parser import Parser
from fansolve.cli.program import COMMANDS, parser_of

WIN = "[CCC] 12356789p WW 7p"


def parsers(parser):
    yield parser
    for action in parser._actions:
        for each in action.choices.values() if isinstance(action.choices, dict) else ():
            if isinstance(each, Parser):
                yield from parsers(each)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_with_a_value_gathers_or_refuses_a_second(command):
    actions = [action for parser in parsers(parser_of(command)) for action in parser._actions]
    sorts = {type(action).__name__ for action in actions if action.option_strings and action.nargs != 0}
    assert sorts <= {"_Once", "_AppendAction", "_ExtendAction"}


@pytest.mark.parametrize(
    "arguments",
    [
        ("score", WIN, "--seat", "S", "--seat=W"),
        ("score", WIN, "--language", "zh", "--language", "en"),
        ("waits", "123m 456p 789s 11s 23s", "--seen", "1s", "--see", "4s"),
        ("settle", "--east", "2", "--east", "4"),
        ("draw", WIN, "-o", "a.svg", "--picture", "b.svg"),
        ("rules", "sheet", "mcr", "--format", "html", "--format", "text"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_second_value_is_refused(cli, arguments):
    code, output, errors = cli(*arguments)
    assert (code, output) == (2, "")
    assert "given twice" in errors


def test_the_same_value_twice_drops_nothing(cli):
    once = ("--seat", "S", "--last-of-wall")
    assert cli("score", WIN, *once, *once) == cli("score", WIN, *once)


def test_the_language_may_stand_anywhere(cli):
    code, output, _ = cli("--language", "zh", "score", WIN)
    assert (code, output) == cli("score", *WIN.split(), "--language=zh")[:2]
    assert "混一色" in output
