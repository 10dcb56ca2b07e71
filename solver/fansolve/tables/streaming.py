"""Answers a question for every row of a file, while the rows before are written."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from contextvars import copy_context
from itertools import count
from typing import Any

import numpy as np

from fansolve.tables.arrays import Numbers, is_text
from fansolve.tables.asking import Asking, Given
from fansolve.tables.columns import taken, values_of
from fansolve.tables.frames import Arrow
from fansolve.tables.records import Records
from fansolve.tables.sources import Batch, holds_hand
from fansolve.tables.titles import plain_name
from fansolve_models.errors import HandError
from fansolve_models.language import _

# After each of its many calls to Arrow, the thread that writes waits this many seconds for the other.
_SWITCH_INTERVAL = 1e-4
_Hear = Callable[[Any], object]


def stream(
    asking: Asking, batches: Iterable[Batch], write: _Hear, jobs: int, tell: _Hear, advance: _Hear
) -> Generator[dict[int, str], None, None]:
    """Each batch's errors by line. `tell` hears what the user should know, and `advance` the rows done."""
    waiting: deque[tuple[Any, Batch]] = deque()

    def given(number: int, batch: Batch) -> Given:
        table = batch.table if isinstance(batch.table, Records) else Arrow(batch.table, shares_lists=True)
        if number and isinstance(table, Records):  # all of these may lack a key
            keys = set(map(plain_name, table.titles))
            table.titles.extend(key for key in (asking.hand, *asking.read) if plain_name(key) not in keys)
        waiting.append((table, batch))
        found, words = asking.given(table, {})
        tell(words)
        return found

    with ExitStack() as stack, ThreadPoolExecutor(1) as writer:
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_INTERVAL)
        written = writer.submit(object)
        results = stack.enter_context(closing(asking.answers(map(given, count(), batches), jobs, advance)))
        for answers in results:
            table, (_rows, lines, faults) = waiting.popleft()
            _refuse_second_header(table, asking.hand, list(answers.errors), lines)
            answers.numbers[list(faults)] = 0
            answers.errors.update(faults)
            titles, added, words = asking.added(table.titles, answers, "--prefix")
            tell(words)
            written.result()
            written = writer.submit(copy_context().run, write, table.extended(titles, added))
            yield {int(lines[row]): error for row, error in sorted(answers.errors.items())}
        written.result()


def _refuse_second_header(table: Any, hand: str, failed: list[int], lines: Numbers) -> None:
    """Where two tables were joined, a header fails as a row. If it differs, the rows after it are misread."""
    if failed and isinstance(table, Arrow):
        texts = [at for at, sort in enumerate(table.table.schema.types) if is_text(sort)]
        rows = zip(*(values_of(taken(table.column(at), np.array(failed))) for at in texts), strict=True)
        header = [plain_name(table.titles[at]) for at in texts]
        for row, cells in zip(failed, rows, strict=False):
            words = [plain_name(cell or "") for cell in cells]
            if plain_name(hand) in words and words != header and not holds_hand(list(cells)):
                fault = _("line {line} is a second header, with other columns; give each table its own file")
                raise HandError(fault.format(line=lines[row]))
