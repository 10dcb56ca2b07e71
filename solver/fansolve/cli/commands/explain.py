"""Say why each fan of a winning hand was or was not counted, and answer a player's claim."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import (
    SCORING,
    add_hand,
    add_options,
    add_picture,
    arguments_of,
    hand_of,
    show_result,
    terminal_width,
)
from fansolve.questions.explain.call import explain
from fansolve.show.text.layout import PAGE_WIDTH

EXAMPLES = (
    'fansolve explain "[234m][234p] 567m 56p 88s 7p"',
    'fansolve explain "[123m][567p] 345s 78s WW 9s" --seat S --by self --claim "Chicken Hand"',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "fourteen tiles, the winning one last")
    parser.add_argument(
        "--claim",
        action="append",
        metavar="FAN",
        help="ask why this fan is not counted: its name, key or number; repeat it for several",
    )
    add_options(parser, *SCORING)
    add_picture(parser)


def run(options: Namespace) -> int:
    result = explain(hand_of(options), claim=options.claim, **arguments_of(options))
    room = min(terminal_width() or PAGE_WIDTH, PAGE_WIDTH)
    return show_result(options, result, room=room)
