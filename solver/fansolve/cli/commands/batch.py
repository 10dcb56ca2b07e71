"""Score a file of hands, and write it out again with points, basic, legal, fans and error added.

The file is CSV, TSV, .xlsx, JSON, JSON Lines, Parquet, or a hand a line. Columns named as the options
below give each row its situation; the options fill in for missing columns and empty cells.
With --ask, the hands get the answers of another command.
"""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import cache
from typing import TYPE_CHECKING, Any

from fansolve.cli.commands.advise import CHOICES, add_choices
from fansolve.cli.options import SCORING, add_options, arguments_of
from fansolve.tables.formats import READ, STANDARD_STREAM, WRITTEN, Dialect, format_of
from fansolve_models.errors import HandError
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import clauses, colon

if TYPE_CHECKING:
    from fansolve.tables.asking import Asking
    from fansolve.tables.reading import TableFile
    from fansolve.tables.sources import Batch

EXAMPLES = (
    "fansolve batch hands.csv",
    "fansolve batch hands.csv -o scored.parquet --rules guobiao --prevailing S",
)

_QUESTIONS = ("score", "waits", "shanten", "distance", "fan-distances", "discards", "advise")
_SHARED = (*SCORING, "seen", "points", "has", "claims", "work_limit")
_MOST_ON_SCREEN = 20
_MOST_USUAL_JOBS = 8  # our choice


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("input", nargs="?", default=STANDARD_STREAM, metavar="IN", help="a file, or - for standard input")
    add("-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="a file (default: standard output)")
    add("--ask", choices=_QUESTIONS, default="score", help="(default: score)")
    add("--from", dest="source", choices=READ, help="the input's format, where its name does not say")
    add("--to", choices=WRITTEN, help="the output's format, where its name does not say")
    add("--encoding", metavar="NAME", help="of the input (default: UTF-8)")
    add("--sheet", metavar="NAME", help="of a workbook, where several have hands")
    add("--column", default="hand", metavar="NAME", help="the column that holds the hands (default: hand)")
    add("--read", action="append", type=_meaning, metavar="TITLE=NAME", help="read a column as seat, say")
    add("--keep", action="append", metavar="TITLE", help="pass a column through, whatever it looks like")
    add("--prefix", default="", metavar="TEXT", help="goes before the name of each added column")
    add("--jobs", type=int, metavar="N", help="processes (default: one to score, else one a core, up to 8)")
    add("--tiles", metavar="NAME", help="a notation for the tiles in the answers, or counts")
    add_choices(parser)
    add_options(parser, *_SHARED)
    parser.set_defaults(library_arguments=(*_SHARED, *CHOICES))


def run(options: Namespace) -> int:
    from fansolve.progress import progress_bar
    from fansolve.tables.reading import TableFile
    from fansolve.tables.streaming import stream
    from fansolve.tables.writing import table_writer

    asking, to_file = _asking(options), options.output != STANDARD_STREAM
    # Scoring a row is quicker than sending it to another process.
    usual_jobs = 1 if options.ask == "score" else min(os.cpu_count() or 1, _MOST_USUAL_JOBS)
    rows = failed = 0
    # The input is closed before the output takes its place, as Windows requires.
    with ExitStack() as output, ExitStack() as stack:
        reading = {"format": options.source, "encoding": options.encoding, "sheet": options.sheet}
        file = TableFile(stack, options.input, options.column, **reading)
        in_place = to_file and _is_input(options.output, options.input)
        format, dialect = _output_format(options, file, in_place)
        write = output.enter_context(table_writer(options.output, format, [options.rules or ""], dialect))
        bar = stack.enter_context(progress_bar(_is_watched(to_file), unit=_(" rows"), unit_scale=True))
        tell = cache(lambda words: words and bar.write(f"fansolve: {words}", file=sys.stderr))
        if file.above.strip() and not in_place:
            last = len(file.above.splitlines())
            tell(_("left out, above the header: lines 1 to {last}").format(last=last))

        def advance(count: int) -> None:
            nonlocal rows
            rows, bar.total = rows + count, file.rows_expected
            bar.update(count)

        jobs = usual_jobs if options.jobs is None else options.jobs
        batches = _sound(file) if in_place else file
        with file.named_errors(), closing(stream(asking, batches, write, jobs, tell, advance)) as results:
            for errors in results:
                if reports := _reports(file, errors, failed):
                    bar.write(reports, file=sys.stderr)
                failed += len(errors)
    if failed or to_file:
        tell(clauses(rows_written(rows, options.output), _("{count:,} failed").format(count=failed)))
    return 1 if failed else 0


def rows_written(count: int, output: str) -> str:
    rows = ngettext("{count:,} row", "{count:,} rows", count).format(count=count)
    return rows if output == STANDARD_STREAM else _("{rows} written to {file}").format(rows=rows, file=output)


def _asking(options: Namespace) -> "Asking":
    from fansolve.tables.asking import Asking, question_named

    question, defaults = question_named(options.ask.replace("-", "_")), arguments_of(options)
    for name in defaults.keys() - {*question.arguments, *question.options, "rules"}:
        refusal = _("--{option} does not apply to {question}")
        raise HandError(refusal.format(option=name.replace("_", "-"), question=question.name))
    read = dict(options.read or ()) | dict.fromkeys(options.keep or ())
    asking = Asking(question, options.column, options.prefix, read, defaults, options.tiles)
    asking.check()
    return asking


def _is_input(output: str, input: str) -> bool:
    if not os.path.isfile(output):
        return False
    try:
        return os.path.samestat(
            os.stat(output), os.stat(sys.stdin.fileno() if input == STANDARD_STREAM else input)
        )
    except OSError:  # standard input is no file
        return False


def _output_format(options: Namespace, file: "TableFile", in_place: bool) -> tuple[Any, Dialect | None]:
    """The input's format and dialect, unless an option or the output's name says otherwise."""
    format = options.to or ("jsonl" if options.json else format_of(options.output))
    if in_place and not (options.to or options.json) and file.format != "xlsx":
        format = file.format
    format = format or (file.format if file.format in ("tsv", "json", "jsonl") else "csv")
    if in_place and (format != file.format or format == "xlsx"):
        refusal = _("{file} is the input, and not all of it would survive; choose another name")
        raise HandError(refusal.format(file=options.output))
    if in_place:
        return format, file.dialect._replace(start=file.dialect.start + file.above, replaces_input=True)
    if options.to or (options.output == STANDARD_STREAM and sys.stdout.isatty()):
        return format, None
    separator = "\t" if format == "tsv" else file.dialect.separator if file.format == "csv" else ","
    return format, file.dialect._replace(separator=separator)


def _is_watched(to_file: bool) -> bool:
    return sys.stderr.isatty() and (to_file or not sys.stdout.isatty())


def _sound(file: "TableFile") -> Iterator["Batch"]:
    """A row that cannot be read would not be written back as it was."""
    for batch in file:
        if batch.faults:
            refusal = _("{fault}. The file is left as it was; mend that, or write to another name")
            raise HandError(refusal.format(fault=file.first_fault(batch)))
        yield batch


def _reports(file: "TableFile", errors: dict[int, str], before: int) -> str:
    """A terminal gets only the first few."""
    reports = [colon(clauses(file.name, file.place(line)), error) for line, error in errors.items()]
    if sys.stderr.isatty() and before + len(reports) > _MOST_ON_SCREEN:
        more = [_("the other failures are in the error column")] * (before <= _MOST_ON_SCREEN)
        reports = reports[: max(_MOST_ON_SCREEN - before, 0)] + more
    return "\n".join(reports)


def _meaning(text: str) -> tuple[str, str]:
    title, _sign, name = text.rpartition("=")
    if not title:
        refusal = _("{text!r} is not a title and a name, such as Round=prevailing")
        raise ArgumentTypeError(refusal.format(text=text))
    return title, name.replace("-", "_")
