"""`census`: exact counts of concealed winning hands."""

from collections import Counter
from functools import partial
from typing import Final

from fansolve.kernel.engines import engine_for
from fansolve.kernel.situations import situation_of
from fansolve.progress import progress_bar
from fansolve.questions.census import plan, tally
from fansolve.questions.census.results import Census, Counted
from fansolve.questions.census.wanted import wanted_by
from fansolve.questions.fan_names import ByFan, FansGiven, fans_named, in_play
from fansolve.rules.resolve import portable
from fansolve.workers import results_of
from fansolve_models.errors import HandError, RulesError
from fansolve_models.language import _
from fansolve_models.signatures import Flag, Flowers, Replacement, RulesGiven, Seasons, Way, Wind
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES, WIND_LETTERS, kinds_in, mask_of
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.tile_classes import kinds_of

# Our limit on the tile sets to try. `mcr` has 28 million.
MOST_TILE_SETS: Final = 1_000_000_000

_Keys = tuple[str, ...]
_Sums = Counter[tuple[int, int, int]]


def census(
    *,
    rules: RulesGiven = "mcr",
    tiles: str = "any",
    has: FansGiven = None,
    lacks: FansGiven = None,
    forms_only: bool = False,
    by: Way = None,
    seat: Wind = None,
    prevailing: Wind = None,
    last_of_wall: Flag = None,
    replacement: Replacement = None,
    last_tile: Flag = None,
    flowers: Flowers = None,
    seasons: Seasons = None,
    first_turn: Flag = None,
    jobs: int = 1,
    progress: bool | None = None,
) -> Census:
    """Counts every concealed winning hand without kongs: by form, and by the fans and total that it scores.

    Each of a hand's fourteen tiles is taken as the winning one, for a fourteenth of the hand's weight.
    The situation is given as to `score`. `tiles` keeps to a class, such as "m honours" or "23468s F".
    `has` keeps to the hands that score all of some fans, and `lacks` to those that score none of them.
    `forms_only` leaves out the scoring, which is most of the work. `jobs` is the number of processes.
    `progress` shows a bar or hides it; by default there is one in a terminal or a notebook, after a second.
    """
    engine = engine_for(rules)
    situation = Situation.from_code(
        situation_of(
            None, by, seat, prevailing, last_of_wall, replacement, last_tile, flowers, seasons, first_turn
        )
    )
    if situation.replacement == "kong":
        raise HandError(_("the census counts hands without kongs, so none wins on a kong's replacement"))
    rules = engine.rules
    wanted = tuple(in_play(rules, fan).key for fan in fans_named(rules, "has", has))
    unwanted = tuple(fan.key for fan in fans_named(rules, "lacks", lacks))
    if forms_only and (wanted or unwanted):
        raise HandError(_("forms_only scores nothing, so it cannot go with has or lacks"))
    allowed = _allowed(tiles, situation)
    stretches = list(plan.stretches(engine.frames.all, allowed, situation.code))
    size = plan.size_of(stretches)
    if size > MOST_TILE_SETS:
        raise RulesError(
            _(
                "the shapes of {rules} make {size:,} tile sets, and a census can try {most_tile_sets:,}; "
                "narrow it with tiles="
            ).format(rules=engine.rules.name, size=size, most_tile_sets=MOST_TILE_SETS)
        )
    tasks = list(plan.tasks(stretches))
    sums: _Sums = Counter()
    work = partial(_run, portable(rules), situation.code, bool(forms_only), wanted, unwanted)
    with (
        results_of(work, tasks, jobs) as results,
        progress_bar(
            progress, total=size, unit=_(" tile sets"), unit_scale=True, delay=0 if progress else 1
        ) as bar,
    ):
        for task, result in zip(tasks, results, strict=True):
            sums.update(result)
            bar.update(plan.size_of(task))
    return _census(rules, situation, allowed, bool(forms_only), wanted, unwanted, sums)


def _allowed(tiles: object, situation: Situation) -> int:
    if not isinstance(tiles, str) or not tiles.strip():
        raise HandError(
            _("tiles must be a class of tiles, such as 'm honours', not {tiles!r:.40}").format(tiles=tiles)
        )
    try:
        return mask_of(kinds_of(tiles, *map(WIND_LETTERS.index, (situation.seat, situation.prevailing))))
    except RulesError as error:
        raise HandError(f"tiles: {error}") from None


def _run(
    rules: Rules | str, situation: int, forms_only: bool, has: _Keys, lacks: _Keys, task: plan.Task
) -> _Sums:
    engine = engine_for(rules)
    with engine.lend() as scorer:
        wanted = wanted_by(engine, situation, has, lacks) if has or lacks else None
        counted = tally.Counting(engine, scorer, situation, forms_only, wanted)
        for frame, blocks, start, stop in task:
            counted.add_product(engine.frames.all[frame], blocks.choices(), start, stop)
        return counted.sums()


def _census(
    rules: Rules, situation: Situation, allowed: int, forms_only: bool, has: _Keys, lacks: _Keys, sums: _Sums
) -> Census:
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
        fans=ByFan(rules, {item.key: count(tally.FANS, row) for row, item in enumerate(items)}),
        totals={points: count(tally.TOTALS, points) for points in totals},
        has=has,
        lacks=lacks,
    )
