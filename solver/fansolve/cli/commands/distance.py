"""Count the exchanges to a wait that is worth enough, with the useful tiles and the nearest hands."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_goal, add_hand, add_picture, arguments_of, hand_of, save_picture, show
from fansolve.questions.distance import distance
from fansolve.show.text.distances import TARGETS_SHOWN, distance_data, distance_text
from fansolve_models.errors import HandError
from fansolve_models.language import _

EXAMPLES = (
    'fansolve distance "[123m] 456p 347s 88m NN" --seat S --by discard',
    'fansolve distance "1258m 2399p 46s EEC" --points 24 --claims --seen "9p CC" --targets 1 --json',
    'fansolve distance "1258m 2399p 46s EEC" --has "Pure Straight"',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "thirteen tiles")
    add_goal(parser, "has")
    help_text = f"how many hands to list for each fan (default: {TARGETS_SHOWN}, or all with --json)"
    parser.add_argument("--targets", metavar="N", type=int, help=help_text)
    add_picture(parser)


def run(options: Namespace) -> int:
    most = options.targets
    if most is not None and most < 0:
        raise HandError(_("--targets must be 0 or more, not {most}").format(most=most))
    result = distance(hand_of(options), **arguments_of(options))
    save_picture(options, result)
    shown = TARGETS_SHOWN if most is None else most
    return show(options, lambda: distance_text(result, shown), lambda: distance_data(result, most))
