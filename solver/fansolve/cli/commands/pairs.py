"""Work out, for every pair of fans, whether both can be scored in one hand, with an example where they can.

Name one fan for its pairs only, or several for the pairs among them. Exits 3 where time ran out for any.
"""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_options, show
from fansolve.cli.searching import OUT_OF_TIME, add_time_limit, search_arguments

EXAMPLES = ("fansolve pairs all_green", "fansolve pairs nine_gates pure_straight --afresh")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("fans", nargs="*", metavar="FAN", help="a key, number, or English or Chinese name")
    parser.add_argument("--afresh", action="store_true", help="solve again what is stored for mcr")
    add_time_limit(parser, "for each fan")
    add_options(parser, "rules")


def run(options: Namespace) -> int:
    from fansolve.questions.search.pairing import pairs

    found = pairs(*options.fans, afresh=options.afresh, **search_arguments(options))
    show(options, found.__str__, found.to_dict)
    return OUT_OF_TIME if any(pair.status == "undecided" for pair in found) else 0
