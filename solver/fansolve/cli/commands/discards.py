"""Rank the discards from fourteen tiles by distance to a legal win, useful tiles and the waits' value."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_goal, add_hand, add_picture, arguments_of, hand_of, show_result
from fansolve.questions.discards import discards

EXAMPLES = (
    'fansolve discards "234m 4567p 345s 88s 67m" --seat S',
    'fansolve discards "[123m] 456p 347s 88m NNC" --by discard --seen "8s 8s" --json',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "fourteen tiles")
    add_goal(parser, "has")
    add_picture(parser)


def run(options: Namespace) -> int:
    return show_result(options, discards(hand_of(options), **arguments_of(options)))
