"""Find the highest-scoring hand, flowers aside, and prove that none is higher. It takes what `find` takes.

Exits 1 where it is proved that there is no such hand, and 3 where time ran out before a proof.
"""

from argparse import ArgumentParser, Namespace

from fansolve.cli.options import show, show_result
from fansolve.cli.program import NO_ANSWER
from fansolve.cli.searching import OUT_OF_TIME, add_requests, remark, search_arguments
from fansolve.show.text.search import ending_data

EXAMPLES = ("fansolve maximum --has seven_pairs --by discard",)


def configure(parser: ArgumentParser) -> None:
    add_requests(parser)


def run(options: Namespace) -> int:
    from fansolve.questions.search.hands import maximum
    from fansolve.questions.search.results import NoSuchHandError, OutOfTimeError

    try:
        best = maximum(**search_arguments(options))
    except (NoSuchHandError, OutOfTimeError) as error:
        conflict = error.conflict if isinstance(error, NoSuchHandError) else None
        if options.json:
            show(options, str, lambda: ending_data("impossible" if conflict else "out of time", conflict))
        remark(error)
        return NO_ANSWER if conflict else OUT_OF_TIME
    show_result(options, best)
    return 0 if best.proved else OUT_OF_TIME
