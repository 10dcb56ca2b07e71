"""Give the chance of winning and the expected points of every discard, claim and kong, best first."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import WINDS, add_hand, add_options, add_picture, arguments_of, hand_of, show_result

EXAMPLES = (
    'fansolve advise "23345578m 44789p S" --seat N --prevailing W',
    'fansolve advise "123m 46p 23456s 9s CC" --offered 5p --offered-by N --seen "19m 1p SWN" --draws 12',
    'fansolve advise "[456s] 456m 45p 345s FF 7m" --no-rivals --draws 2 --goal win --json',
)

CHOICES = ("offered", "offered_by", "draws", "goal", "rivals", "claims", "effort")
_SHARED = ("seen", *WINDS, "flowers", "seasons", "replacement", "last_of_wall", "rules", "notation")


def add_choices(parser: ArgumentParser) -> None:
    """The options that `batch` shares."""
    add = parser.add_argument
    add("--offered", metavar="TILE", help="another player's discard, which --seen leaves out")
    add("--offered-by", metavar="WIND", help="that player's seat (default: the player on your left)")
    add("--draws", metavar="N", type=int, help="how many more you will have (default: estimated from --seen)")
    add("--goal", choices=("points", "win"), help="rank by expected points (the default) or chance to win")
    add("--no-rivals", dest="rivals", action="store_const", const=False, help="count only your own draws")
    add("--no-claims", dest="claims", action="store_const", const=False, help="claim no chow, pung or kong")
    add("--effort", metavar="TIMES", type=float, help="search about this many times as long, 0.05 to 100")


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "fourteen tiles, the one just drawn last; or thirteen, with --offered")
    add_choices(parser)
    add = parser.add_argument
    add("--by", metavar="HOW", help="rob: the offer is added to a pung. discard: you have just claimed")
    add_options(parser, *_SHARED)
    parser.set_defaults(library_arguments=(*CHOICES, "by", *_SHARED))
    add_picture(parser)


def run(options: Namespace) -> int:
    from fansolve.questions.advice.call import advise

    return show_result(options, advise(hand_of(options), **arguments_of(options)))
