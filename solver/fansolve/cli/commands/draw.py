"""Draw up to fourteen tiles as an SVG picture.

For the picture of an answer, give --picture to score, explain, waits, distance or discards.
"""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_hand, hand_of
from fansolve.show.drawing import draw

EXAMPLES = ('fansolve draw "[CCC] 12356789p WW 7p" -o hand.svg',)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "up to fourteen tiles")
    parser.add_argument("-o", "--output", "--picture", metavar="FILE.svg", help="(default: standard output)")
    parser.add_argument(
        "--notation", metavar="NAME", help="how the tiles are written, where that is ambiguous"
    )


def run(options: Namespace) -> int:
    picture = draw(hand_of(options), options.output, notation=options.notation)
    if options.output is None:
        print(picture)
    return 0
