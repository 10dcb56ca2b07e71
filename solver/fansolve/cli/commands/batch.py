"""Score a file of hands, and write it out again with points, basic, legal, fans and error added.

The file is CSV, TSV, JSON Lines, Parquet, or a hand a line. Columns named as the options below
give each row its situation; the options fill in for missing columns and empty cells.
With --ask, the hands have thirteen tiles and get their waits, shanten or distance.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from fansolve.cli.options import SCORING, add_options, arguments_of
from fansolve.tables.formats import READ, STANDARD_STREAM, WRITTEN, format_of
from fansolve_models.errors import HandError

if TYPE_CHECKING:
    from fansolve.tables.question import Question
    from fansolve.tables.reading import TableFile

EXAMPLES = (
    "fansolve batch hands.csv",
    "fansolve batch hands.csv -o scored.parquet --rules guobiao --prevailing S",
)

_MOST_ON_SCREEN = 20
_MOST_JOBS = 256


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("input", nargs="?", default=STANDARD_STREAM, metavar="IN", help="a file, or - for standard input")
    add("-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="a file (default: standard output)")
    add("--ask", choices=("score", "waits", "shanten", "distance"), default="score", help="(default: score)")
    add("--from", dest="source", choices=READ, help="the input's format, where its name does not say")
    add("--to", choices=WRITTEN, help="the output's format, where its name does not say")
    add("--encoding", metavar="NAME", help="of the input (default: UTF-8)")
    add("--column", default="hand", metavar="NAME", help="the column that holds the hands (default: hand)")
    add("--prefix", default="", metavar="TEXT", help="goes before the name of each added column")
    add("--jobs", type=_jobs, metavar="N", help="how many cores to use (default: all, up to 8)")
    add_options(parser, *SCORING, "seen", "points", "claims", "work_limit")


def run(options: Namespace) -> int:
    from fansolve.tables.reading import TableFile
    from fansolve.tables.streaming import Stream
    from fansolve.tables.writing import table_writer

    question, defaults = _question(options.ask), arguments_of(options)
    for name in defaults:
        if name not in question.keywords:
            raise HandError(f"--{name.replace('_', '-')} does not apply to {question.name}")
    if options.input == STANDARD_STREAM and sys.stdin.isatty():
        raise HandError("name a file of hands, or pipe one in")
    stream = Stream(question, options.column, options.prefix, defaults, _tell)
    with ExitStack() as stack:
        file = TableFile(stack, options.input, options.source, options.encoding)
        format = options.to or ("jsonl" if options.json else format_of(options.output))
        format = format or (file.format if file.format in ("tsv", "jsonl") else "csv")
        write = stack.enter_context(table_writer(options.output, format))
        batches = file.batches(options.column)
        results = stack.enter_context(closing(stream.run(batches, write, options.jobs)))
        try:
            rows, failed = _follow(
                results, file, options.output != STANDARD_STREAM or not sys.stdout.isatty()
            )
        except HandError as error:
            raise HandError(f"{file.name}: {error}") from None
    if failed or options.output != STANDARD_STREAM:
        written = "" if options.output == STANDARD_STREAM else f" written to {options.output}"
        _tell(f"{rows:,} row{'s' * (rows != 1)}{written}, {failed:,} failed")
    return 1 if failed else 0


def _question(name: str) -> "Question":
    if name == "score":
        from fansolve.tables.scores import SCORE

        return SCORE
    from fansolve.tables.ready import DISTANCE, SHANTEN, WAITS

    return {question.name: question for question in (WAITS, SHANTEN, DISTANCE)}[name]


def _follow(results: Iterator[tuple[int, dict[int, str]]], file: "TableFile", bar: bool) -> tuple[int, int]:
    """Shows progress and the rows that failed. Gives the number of rows, and of those."""
    on_screen = sys.stderr.isatty()
    rows = failed = 0
    with ExitStack() as stack:
        progress = None
        if on_screen and bar:
            from fansolve.progress import progress_bar

            progress = stack.enter_context(progress_bar(True, unit=" rows", unit_scale=True))
        for count, errors in results:
            reports = [f"{file.name}, {file.place} {line}: {error}" for line, error in errors.items()]
            if on_screen and failed + len(reports) > _MOST_ON_SCREEN:
                more = ["the other failures are in the error column"] * (failed <= _MOST_ON_SCREEN)
                reports = reports[: max(_MOST_ON_SCREEN - failed, 0)] + more
            if reports:
                (print if progress is None else progress.write)("\n".join(reports), file=sys.stderr)
            rows, failed = rows + count, failed + len(errors)
            if progress is not None:
                progress.total = file.rows_expected
                progress.update(count)
    return rows, failed


def _tell(message: str) -> None:
    print(f"fansolve: {message}", file=sys.stderr)


def _jobs(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_JOBS:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_JOBS}")
    return int(text)
