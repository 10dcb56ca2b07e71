"""Count, for every fan, the exchanges to a legal win that scores it, with the useful tiles."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_goal, add_hand, arguments_of, hand_of, show_result
from fansolve.questions.distance import fan_distances

EXAMPLES = (
    'fansolve fan-distances "1258m 2399p 46s EEC" --seat S',
    'fansolve fan-distances "[123m] 456p 347s 88m NN" --claims --seen "8m N" --json',
)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "thirteen tiles")
    add_goal(parser)


def run(options: Namespace) -> int:
    return show_result(options, fan_distances(hand_of(options), **arguments_of(options)))
