"""Write a hand in another notation, or in every one."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_hand, add_options, hand_of, show
from fansolve.notation.hand import Hand
from fansolve.notation.notations import NOTATIONS
from fansolve.show.text.layout import columns
from fansolve_models.errors import HandError
from fansolve_models.language import _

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
    hand = Hand.parse(hand_of(options), options.notation)
    if options.to is not None:
        text = hand.write(options.to, tiles_only=options.tiles_only)
        return show(options, lambda: text, lambda: {options.to: text})
    texts = {name: _attempt(hand, name, options.tiles_only) for name in NOTATIONS}
    rows = [(name, _("(only with --tiles-only)") if text is None else text) for name, text in texts.items()]
    return show(options, lambda: "\n".join(columns(rows)), lambda: texts)


def _attempt(hand: Hand, notation: str, tiles_only: bool) -> str | None:
    try:
        return hand.write(notation, tiles_only=tiles_only)
    except HandError:
        return None
