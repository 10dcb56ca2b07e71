"""Find the lowest-scoring hand, and prove that none is lower. It takes what `find` takes.

Exits 1 where it is proved that there is no such hand, and 3 where time ran out before a proof.
"""

from argparse import ArgumentParser, Namespace

from fansolve.cli.searching import add_requests, run_optimum

EXAMPLES = ("fansolve minimum --has full_flush", "fansolve minimum --legal --kongs 3")


def configure(parser: ArgumentParser) -> None:
    add_requests(parser)


def run(options: Namespace) -> int:
    from fansolve.questions.search.hands import minimum

    return run_optimum(minimum, options)
