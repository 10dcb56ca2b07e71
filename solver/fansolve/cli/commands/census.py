"""Count every concealed winning hand without kongs: by form, by fan and by total.

Each of a hand's fourteen tiles is taken as the winning one, for a fourteenth of the hand's weight.
With every tile allowed this takes a minute or two.
"""

import os
from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from fansolve.cli.options import SITUATION, add_options, arguments_of, show_result
from fansolve.questions.census.call import census

EXAMPLES = (
    'fansolve census --tiles "23468s F" --by self',
    'fansolve census --tiles "terminals dragons" --forms-only --json',
    'fansolve census --tiles "m honours" --has "Pure Straight" --lacks "Half Flush"',
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--tiles", default="any", metavar="CLASS", help='only these, such as "m honours"')
    for name, meaning in (("has", "score all"), ("lacks", "score none")):
        help_text = f"only hands that {meaning} of these fans, by key, number or name"
        parser.add_argument(f"--{name}", nargs="+", action="extend", metavar="FAN", help=help_text)
    parser.add_argument("--forms-only", action="store_true", help="count the forms, and score nothing")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="processes (default: one a core)"
    )
    parser.add_argument(
        "--progress", action=BooleanOptionalAction, help="show a bar (default: on a terminal)"
    )
    add_options(parser, "rules", *SITUATION)


def run(options: Namespace) -> int:
    own = {
        name: getattr(options, name) for name in ("tiles", "has", "lacks", "forms_only", "jobs", "progress")
    }
    return show_result(options, census(**own, **arguments_of(options)))
