"""Replay Botzone's logs or tziakcha.net's records, and write a table with a row for each won hand, scored.

A match that is met twice counts once. A damaged match is reported with its line and left out,
and the exit code is then 1.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from fansolve.cli.commands.batch import rows_written
from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.tables.formats import STANDARD_STREAM, WRITTEN
from fansolve_models.errors import HandError
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import clauses, commas, remarked, semicolons

if TYPE_CHECKING:
    from fansolve.games.logs.call import Replay

EXAMPLES = (
    "fansolve log games.txt",
    "fansolve log games.txt --rules mcr -o wins.csv",
    "fansolve log games.txt --turns -o turns.parquet",
    "fansolve log games.txt --decisions -o decisions.csv",
)


def add_logs(parser: ArgumentParser) -> None:
    what = "a file, a zip archive, a folder, a pattern, or - for standard input"
    parser.add_argument("logs", nargs="+", metavar="LOG", help=what)
    parser.add_argument("--encoding", metavar="NAME", help="of the logs (default: UTF-8)")


def refuse_log(output: str, encoding: str | None) -> None:
    """`-o *.json` takes the first log for the output."""
    from fansolve.games.logs.call import holds_log

    if output != STANDARD_STREAM and os.path.isfile(output) and holds_log(output, encoding):
        raise HandError(_("{output} holds a log; name another file to write").format(output=output))


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_logs(parser)
    add("-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="a file (default: standard output)")
    add("--to", choices=WRITTEN, help="the output's format, where its name does not say (default: csv)")
    add("--json", dest="to", action="store_const", const="jsonl", help="the same as --to jsonl")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--rules", default=JUDGE_RULES, help=f"to score with (default: {JUDGE_RULES}, as the judge does)")
    either("--turns", action="store_true", help="a row for each player's hand at each turn, unscored")
    either("--decisions", action="store_true", help="a row for each choice that a player had, unscored")


def run(options: Namespace) -> int:
    from fansolve.games.logs.call import Replay, rows_asked
    from fansolve.progress import progress_bar
    from fansolve.rules.resolve import resolve
    from fansolve.tables.writing import table_writer

    inputs = [resolve(options.rules)[0].origin]
    scores = not (options.turns or options.decisions)
    replay = Replay(options.logs, rows_asked(options.turns, options.decisions), options.encoding)
    to_file = options.output != STANDARD_STREAM
    refuse_log(options.output, options.encoding)
    watched = sys.stderr.isatty() and (to_file or not sys.stdout.isatty())
    rows = agreed = 0
    with (
        table_writer(options.output, options.to, [*inputs, *map(str, replay.files)]) as write,
        progress_bar(watched, unit=_(" matches"), unit_scale=True) as progress,
    ):
        for table, damage in replay:
            for each in damage:
                progress.write(str(each), file=sys.stderr)
            progress.update(replay.counts["matches"] - progress.n)
            if table is not None:
                if scores:
                    table, same = _scored(table, options.rules)
                    agreed += same
                write(table)
                rows += table.num_rows
    for each in replay.false_wins:
        print(each, file=sys.stderr)
    notes = _notes(replay)
    if rows and scores:
        notes.append(
            _("{agreed:,} of {rows:,} totals under {rules} equal the judge's").format(
                agreed=agreed, rows=rows, rules=options.rules
            )
        )
    if to_file:
        notes.append(rows_written(rows, options.output))
    sys.stdout.flush()
    print(f"fansolve: {semicolons(*notes)}", file=sys.stderr)
    return 1 if replay.damaged else 0


def _scored(table: Any, rules: str) -> tuple[Any, int]:
    """The table with the columns of `score_many`, and how many of its totals are the judge's."""
    import pyarrow.compute as pc

    from fansolve.tables.many import score_many

    scored = score_many(table, rules=rules)
    return scored, pc.sum(pc.equal(scored["points"], scored["judged_points"])).as_py() or 0


def _notes(replay: "Replay") -> list[str]:
    ends = replay.counts
    matches, repeats, others = ends.pop("matches"), replay.repeats, replay.other_files
    words = {"won": _("{count:,} won"), "drawn": _("{count:,} drawn"), "forfeited": _("{count:,} forfeited")}
    ways = clauses(*(words[end].format(count=count) for end, count in ends.items() if count))
    named = commas([*map(os.path.basename, others[:3]), *["..."] * (len(others) > 3)])
    notes = [remarked(ngettext("{count:,} match", "{count:,} matches", matches).format(count=matches), ways)]
    if replay.damaged:
        notes.append(_("{count:,} damaged and left out").format(count=replay.damaged))
    if repeats:
        note = ngettext("{count:,} repeat passed over", "{count:,} repeats passed over", repeats)
        notes.append(note.format(count=repeats))
    if count := len(others):
        note = ngettext(
            "{count:,} file without a log passed over", "{count:,} files without a log passed over", count
        )
        notes.append(remarked(note.format(count=count), named))
    return notes
