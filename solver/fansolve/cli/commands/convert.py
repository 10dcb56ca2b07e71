"""Write a hand in another notation, or in every one."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_hand, add_options, hand_of, show
from fansolve.notation.notations import NOTATIONS
from fansolve.show.text.lookups import conversion

EXAMPLES = (
    'fansolve convert "[CCC] 12356789p WW 7p" --to botzone',
    'fansolve convert "123m456p789s11z555z" --notation mpsz-tenhou',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "up to fourteen tiles")
    parser.add_argument("--to", metavar="NAME", help=f"one of {', '.join(NOTATIONS)} (default: show all)")
    parser.add_argument("--tiles-only", action="store_true", help="leave out bonus tiles and the situation")
    add_options(parser, "notation")


def run(options: Namespace) -> int:
    return show(options, *conversion(hand_of(options), options.to, options.tiles_only, options.notation))
