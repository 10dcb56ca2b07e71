"""List the tiles that complete thirteen, with the score of each by discard and self-drawn."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import (
    WINDS,
    add_hand,
    add_options,
    add_picture,
    arguments_of,
    hand_of,
    show_result,
)
from fansolve.questions.waits import waits

EXAMPLES = (
    'fansolve waits "234m 456p 345s 88s 67m" --seat S',
    'fansolve waits "[123m][567p] 345s 78s WW" --seen "999s 6s" --json',
)
_SITUATION = (*WINDS, "flowers", "seasons", "last_of_wall", "replacement", "declared")


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "thirteen tiles")
    add_options(parser, "rules", "seen", *_SITUATION, "notation", "engine")
    add_picture(parser)


def run(options: Namespace) -> int:
    return show_result(options, waits(hand_of(options), **arguments_of(options)))
