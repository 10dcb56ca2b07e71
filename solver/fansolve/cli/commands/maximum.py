"""Find the highest-scoring hand, flowers aside, and prove that none is higher. It takes what `find` takes.

Exits 1 where it is proved that there is no such hand, and 3 where time ran out before a proof.
"""

from argparse import ArgumentParser, Namespace

from fansolve.cli.searching import add_requests, run_optimum

EXAMPLES = ("fansolve maximum --has seven_pairs --by discard",)


def configure(parser: ArgumentParser) -> None:
    add_requests(parser)


def run(options: Namespace) -> int:
    from fansolve.questions.search.hands import maximum

    return run_optimum(maximum, options)
