"""Score a winning hand: its best split, its fans, the total, and who pays what."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import (
    SCORING,
    add_hand,
    add_options,
    add_picture,
    arguments_of,
    hand_of,
    show_result,
)
from fansolve.questions.scoring.score import score

EXAMPLES = (
    'fansolve score "[CCC] 12356789p WW 7p" --seat S --prevailing S',
    'fansolve score "123456789m CCC PP" --rules classical --by self --json',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "fourteen tiles, the winning one last")
    add_options(parser, *SCORING)
    add_picture(parser)


def run(options: Namespace) -> int:
    return show_result(options, score(hand_of(options), **arguments_of(options)))
