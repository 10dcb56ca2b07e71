"""Score thirteen tiles that did not win, arranged to best advantage. The rules are classical by default."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import WINDS, add_hand, add_options, arguments_of, hand_of, show_result
from fansolve.questions.scoring.losers import score_loser

EXAMPLES = ('fansolve loser "[CCC] 999p 234m SS 57s" --seat S --flower-numbers 2',)


def configure(parser: ArgumentParser) -> None:
    add_hand(parser, "thirteen tiles")
    add_options(
        parser, "rules", *WINDS, "flowers", "seasons", "declared", "notation", "engine", rules="classical"
    )


def run(options: Namespace) -> int:
    return show_result(options, score_loser(hand_of(options), **arguments_of(options)))
