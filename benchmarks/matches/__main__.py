"""Plays deals between ways of playing: `discards`, `advise`, or `advise:NAME=VALUE,...`.

A NAME is an argument of `advise`, or one of the constants in questions/advice/tuning.py.
`discards:seen=false` pays no heed to the tiles in view.
"""

import argparse

from benchmarks.matches.agreement import agreement
from benchmarks.matches.duplicates import duplicates
from benchmarks.matches.self_play import self_play
from benchmarks.matches.solo import solo


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.matches", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(name, run, what, matches=None):
        own = commands.add_parser(name, help=what, description=what)
        own.set_defaults(run=run)
        own.add_argument("--rules", default="mcr")
        if matches:
            own.add_argument("--matches", type=int, default=matches, help="default: %(default)s")
            own.add_argument("--seed", default="0")
            own.add_argument("--jobs", type=int, default=1)
            own.add_argument("--shared-wall", action="store_true", help="and not a wall for each seat")
        return own

    own = command(
        "duplicate", duplicates, "one way of playing in each seat in turn, against three of another", 2000
    )
    own.add_argument("player", nargs="?", default="advise")
    own.add_argument("rivals", nargs="?", default="discards")
    own = command("self-play", self_play, "four alike: how honest the chances are, and how rivals play", 1000)
    own.add_argument("player", nargs="?", default="advise")
    own.add_argument("--plot", metavar="FILE.svg")
    own = command("solo", solo, "several ways of playing, each alone on the same tiles", 1000)
    own.add_argument("players", nargs="+")
    own = command("agreement", agreement, "how often the first choices are the moves in a log")
    own.add_argument("logs", nargs="+")
    own.add_argument("--player", default="advise")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
