"""Count the exchanges to a ready hand of each winning form, whatever it would score."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import WINDS, add_hand, add_options, arguments_of, hand_of, show_result
from fansolve.questions.shanten import shanten

EXAMPLES = (
    'fansolve shanten "147m 258p 3369s ESC"',
    'fansolve shanten "1235678m 9p ESWN C" --rules classical --json',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "thirteen or fourteen tiles")
    add_options(parser, "rules", *WINDS, "seen", "notation")


def run(options: Namespace) -> int:
    return show_result(options, shanten(hand_of(options), **arguments_of(options)))
