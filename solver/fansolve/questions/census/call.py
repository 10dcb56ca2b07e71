"""`census`: exact counts of concealed winning hands."""

import multiprocessing
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from numbers import Integral
from typing import Final

from fansolve.kernel.engines import engine_for
from fansolve.kernel.situations import situation_of
from fansolve.progress import progress_bar
from fansolve.questions.census import plan, tally
from fansolve.questions.census.results import Census, Counted
from fansolve.rules.resolve import portable
from fansolve_models.errors import HandError, RulesError
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES, WIND_LETTERS, kinds_in, mask_of
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.tile_classes import kinds_of

# Our limit on the tile sets to try. `mcr` has 28 million.
MOST_TILE_SETS: Final = 1_000_000_000
# Starting a process takes about as long as this many tasks.
_TASKS_PER_PROCESS: Final = 4

_Sums = Counter[tuple[int, int, int]]


def census(
    *,
    rules: object = "mcr",
    tiles: str = "any",
    forms_only: bool = False,
    by: object = None,
    seat: object = None,
    prevailing: object = None,
    last_of_wall: object = None,
    replacement: object = None,
    last_tile: object = None,
    flowers: object = None,
    seasons: object = None,
    first_turn: object = None,
    jobs: int = 1,
    progress: bool | None = None,
) -> Census:
    """Counts every concealed winning hand without kongs: by form, and by the fans and total that it scores.

    Each of a hand's fourteen tiles is taken as the winning one, for a fourteenth of the hand's weight.
    The situation is given as to `score`. `tiles` keeps to a class, such as "m honours" or "23468s F".
    `forms_only` leaves out the scoring, which is most of the work. `jobs` is the number of processes; a
    script that asks for more than one needs the usual `if __name__ == "__main__":`. `progress` shows a
    bar or hides it; by default there is one in a terminal or a notebook, once a second has passed.
    """
    engine = engine_for(rules)
    situation = Situation.from_code(
        situation_of(
            None, by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn
        )
    )
    if situation.replacement == "kong":
        raise HandError("the census counts hands without kongs, so none wins on a kong's replacement")
    if not isinstance(jobs, Integral) or jobs < 1:
        raise HandError(f"jobs must be a whole number from 1 up, not {jobs!r:.40}")
    allowed = _allowed(tiles, situation)
    stretches = list(plan.stretches(engine.frames.all, allowed, situation.code))
    size = plan.size_of(stretches)
    if size > MOST_TILE_SETS:
        raise RulesError(
            f"the shapes of {engine.rules.name} make {size:,} tile sets, and a census can try "
            f"{MOST_TILE_SETS:,}; narrow it with tiles="
        )
    tasks = list(plan.tasks(stretches))
    sums: _Sums = Counter()
    with (
        _results(engine.rules, situation.code, bool(forms_only), tasks, int(jobs)) as results,
        progress_bar(
            progress, total=size, unit=" tile sets", unit_scale=True, delay=0 if progress else 1
        ) as bar,
    ):
        for task, result in zip(tasks, results, strict=True):
            sums.update(result)
            bar.update(plan.size_of(task))
    return _census(engine.rules, situation, allowed, bool(forms_only), sums)


def _allowed(tiles: object, situation: Situation) -> int:
    if not isinstance(tiles, str) or not tiles.strip():
        raise HandError(f"tiles must be a class of tiles, such as 'm honours', not {tiles!r:.40}")
    try:
        return mask_of(kinds_of(tiles, *map(WIND_LETTERS.index, (situation.seat, situation.prevailing))))
    except RulesError as error:
        raise HandError(f"tiles: {error}") from None


@contextmanager
def _results(
    rules: Rules, situation: int, forms_only: bool, tasks: list[plan.Task], jobs: int
) -> Iterator[Iterator[_Sums]]:
    processes = min(jobs, len(tasks) // _TASKS_PER_PROCESS)
    if processes < 2:
        yield map(partial(_run, rules, situation, forms_only), tasks)
        return
    # Ctrl-C is the parent's to hear: it drops the tasks that have not begun.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        with _interrupts_held():
            results = pool.map(partial(_run, portable(rules), situation, forms_only), tasks)
        yield results
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started meanwhile inherits this, so Ctrl-C cannot make it print a traceback as it loads."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(rules: Rules | str, situation: int, forms_only: bool, task: plan.Task) -> _Sums:
    engine = engine_for(rules)
    scorer = engine.take()
    try:
        counted = tally.Counting(scorer, situation, forms_only)
        for frame, blocks, start, stop in task:
            counted.add_product(engine.frames.all[frame], blocks.choices(), start, stop)
        return counted.sums()
    finally:
        engine.give(scorer)


def _census(rules: Rules, situation: Situation, allowed: int, forms_only: bool, sums: _Sums) -> Census:
    def count(table: int, *rows: int) -> Counted:
        measures = (tally.TILE_SETS, tally.DEALS)
        return Counted.from_fourteenths(*(sum(sums[table, row, each] for row in rows) for each in measures))

    totals, basics = (
        sorted({row for of, row, _ in sums if of == table}) for table in (tally.TOTALS, tally.BASICS)
    )
    items = () if forms_only else rules.enabled
    return Census(
        rules,
        situation,
        tuple(NAMES[kind] for kind in kinds_in(allowed)),
        forms_only,
        forms={shape.key: count(tally.FORMS, row) for row, shape in enumerate(rules.forms)},
        any_form=count(tally.ANY_FORM, 0),
        scored=count(tally.TOTALS, *totals),
        legal=count(tally.BASICS, *(basic for basic in basics if basic >= rules.minimum)),
        fans={item.key: count(tally.FANS, row) for row, item in enumerate(items)},
        totals={points: count(tally.TOTALS, points) for points in totals},
    )
