"""Show every split of a winning hand and every place for its winning tile, with the fans found there."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import (
    SCORING,
    add_hand,
    add_options,
    arguments_of,
    hand_of,
    show_result,
)
from fansolve.questions.scoring.splits import splits

EXAMPLES = ('fansolve splits "111222333m 789p 5s 5s"',)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "fourteen tiles, the winning one last")
    add_options(parser, *SCORING)


def run(options: Namespace) -> int:
    return show_result(options, splits(hand_of(options), **arguments_of(options)))
