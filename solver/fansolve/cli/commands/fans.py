"""List a rule set's fans, show one of them, or count them by grade."""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import add_options, arguments_of, show
from fansolve.show.text.lookups import fan_lookup

EXAMPLES = ("fansolve fans", "fansolve fans pure straight", "fansolve fans --grades")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="FAN", help="a key, number, or English or Chinese name")
    parser.add_argument("--grades", action="store_true", help="count the fans at each value")
    add_options(parser, "rules")


def run(options: Namespace) -> int:
    return show(options, *fan_lookup(" ".join(options.name), options.grades, **arguments_of(options)))
