"""Review the play in a log or record: each decision beside the best choice, and the expected points lost.

Defence is not judged. A damaged match is reported and left out, and the exit code is then 1.
"""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from fansolve.cli.commands.log import add_logs, refuse_log
from fansolve.cli.options import show_result
from fansolve.games.logs.fans import JUDGE_RULES
from fansolve_models.errors import HandError
from fansolve_models.language import _

EXAMPLES = (
    "fansolve review games.txt --player E --deals 1",
    "fansolve review games.txt --player S --deals 1 -o game.html",
)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_logs(parser)
    add("--player", metavar="WHO", help="a name in the log, or a seat (default: everyone)")
    add("-o", "--output", metavar="OUT", help="also save a page (.html), or a table (.csv, .jsonl, .parquet)")
    add("--top", type=int, default=5, metavar="N", help="how many costly decisions to print (default: 5)")
    add("--deals", type=int, metavar="N", help="stop after this many deals")
    add("--rules", default=JUDGE_RULES, help=f"a built-in rule set or a rule file (default: {JUDGE_RULES})")
    add("--effort", type=float, metavar="X", help="take about X times as long, for better figures")
    add("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    add("--json", action="store_true", help="print the answer as JSON")


def run(options: Namespace) -> int:
    from fansolve.games.review.call import Reviewer
    from fansolve.saving import replacing
    from fansolve.tables.formats import format_of
    from fansolve.tables.writing import table_writer

    output = options.output or ""
    as_page = output.lower().endswith((".html", ".htm"))
    if output and not as_page and not format_of(output):
        raise HandError(
            _("{output}: name a page that ends with .html, or a table such as .csv or .parquet").format(
                output=output
            )
        )
    if options.top < 0:
        raise HandError(_("--top must be 0 or more, not {top}").format(top=options.top))
    refuse_log(output, options.encoding)
    reviewer = Reviewer(options.logs, options.player, options.rules, options.deals, options.encoding)
    inputs = [reviewer.rules.origin, *map(str, reviewer.replay.files)]
    # The output is opened first, so that a wrong name costs no wait.
    with ExitStack() as stack:
        page = stack.enter_context(replacing(output, inputs)) if as_page else None
        write = stack.enter_context(table_writer(output, None, inputs)) if output and not page else None
        review = reviewer.review(options.effort, options.jobs, None, plans=as_page)
        if page:
            page.write(review.to_html().encode(errors="replace"))
        if write:
            write(reviewer.table(review))
    show_result(options, review, top=options.top)
    return 1 if reviewer.damage else 0
