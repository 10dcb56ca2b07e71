"""Search for winning hands by their fans, points, tiles and situation. What is not asked for is free.

Exits 1 where it is proved that there is no such hand, and 3 where time ran out.
"""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import show
from fansolve.cli.program import NO_ANSWER
from fansolve.cli.searching import OUT_OF_TIME, add_requests, remark, search_arguments
from fansolve.show.text.search import hands_text, quiz_text

EXAMPLES = (
    "fansolve find --has all_green seven_pairs",
    "fansolve find --min-points 8 --max-points 12 --count 3 --seed 7 --quiz",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--count", type=int, default=5, metavar="N", help="how many hands (default: 5)")
    parser.add_argument("--quiz", action="store_true", help="the hands first, and the answers on a new page")
    add_requests(parser)


def run(options: Namespace) -> int:
    from fansolve.questions.search.hands import find

    search = find(**search_arguments(options))
    try:
        search.take(options.count)
    finally:
        # Ctrl-C keeps what was found.
        if search.found or options.json:
            text = quiz_text if options.quiz else hands_text
            show(options, lambda: text(search.found), search.to_dict)
    if search.status != "open":
        remark(search)
    return {"impossible": NO_ANSWER, "out of time": OUT_OF_TIME}.get(search.status, 0)
