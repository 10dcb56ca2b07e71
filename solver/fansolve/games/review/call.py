"""`review`: what was played, beside the best choice."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from fansolve.games.logs.call import Replay
from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.logs.game import DECISIONS, TURNS, Damage
from fansolve.games.logs.sources import LogsGiven
from fansolve.games.logs.values import name_in
from fansolve.games.review.judging import judge
from fansolve.games.review.results import Review, match_of
from fansolve.progress import progress_bar
from fansolve.rules.resolve import portable, resolve
from fansolve.workers import results_of
from fansolve_models.errors import HandError, nearest
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven
from fansolve_models.situation import cleaned

if TYPE_CHECKING:
    import pandas as pd

_Row = dict[str, Any]
_FINDINGS = {
    "best": pa.string(),
    "loss": pa.float64(),
    "mistake": pa.string(),
    **dict.fromkeys(("chance", "value", "best_chance", "best_value"), pa.float64()),
    "passed_win": pa.bool_(),
    "ready": pa.string(),
}


class Reviewer:
    """Reads the decisions at once, so that a wrong log or player is refused before the long work."""

    def __init__(self, path: object, player: object, rules: object, deals: object, encoding: object) -> None:
        if deals is not None and (type(deals) is not int or deals < 1):
            raise HandError(_("deals must be a whole number from 1, not {deals!r:.40}").format(deals=deals))
        if player is not None and type(player) not in (str, int):
            raise HandError(_("player is a name or a seat, not {player!r:.40}").format(player=player))
        self.rules = resolve(rules)[0]
        self.replay = Replay(path, DECISIONS, encoding, self.rules, batch=1)
        self.damage: list[Damage] = []
        self.player = None if player is None else name_in(str(player)) or ""
        matches = self._read(player, deals)
        self.more = deals is not None and len(matches) > deals
        self.rows = [row for match in matches[:deals] for row in match]

    def review(self, effort: float | None, jobs: int, progress: bool | None, plans: bool) -> Review:
        work = partial(judge, rules=portable(self.rules), effort=effort, plans=plans)
        with (
            results_of(work, self.rows, jobs) as results,
            progress_bar(progress, iterable=results, total=len(self.rows), unit=_(" decisions")) as shown,
        ):
            decisions = tuple(shown)
        problems = tuple(map(str, [*self.damage, *self.replay.false_wins]))
        return Review(decisions, self.rules, self.player, self.more, self.replay.repeats, problems)

    def table(self, review: Review) -> pa.Table:
        schema = pa.schema([*self._schema, *_FINDINGS.items()])
        return pa.Table.from_pylist([each.cells for each in review.decisions], schema)

    def _read(self, player: object, deals: int | None) -> list[list[_Row]]:
        """The player's rows of each match. A name comes before a seat that is spelt alike."""
        seat = None
        with suppress(HandError):
            seat = cleaned("seat", int(player) if player in ("0", "1", "2", "3") else player)
        named: list[list[_Row]] = []
        seated: list[list[_Row]] = []
        known: dict[str, None] = {}
        for table, damage in self.replay:
            self.damage += damage
            if table is None:
                continue
            self._schema = table.schema
            rows = (row for batch in table.to_batches(1024) for row in batch.to_pylist())
            for match in (list(same) for _match, same in groupby(rows, match_of)):
                known |= dict.fromkeys(_names(match))
                named += filter(None, [[row for row in match if self.player in (None, row["player"])]])
                seated += filter(None, [[row for row in match if row["seat"] == seat]])
                if deals and len(named or seated) > deals:
                    return named or seated
        if not known:
            raise HandError(str(self.damage[0]) if self.damage else _("the log has no decision to review"))
        if not (named or seated):
            message = _("nobody in the log is called {player}; {hint}, or give a seat: E, S, W or N")
            raise HandError(message.format(player=f"{player!r:.60}", hint=nearest(player, sorted(known))))
        return named or seated


def _names(rows: Sequence[_Row]) -> list[str]:
    return [row["player"] or row["seat"] for row in rows]


def review(
    path: LogsGiven,
    *,
    player: str | int | None = None,
    rules: RulesGiven = JUDGE_RULES,
    deals: int | None = None,
    effort: float | None = None,
    jobs: int = 1,
    progress: bool | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """The rows of `read_log(path, decisions=True)`, each with the `best` choice and the `loss` in points.

    `player` is a name in the log or a seat, and by default everyone. `deals` stops after so many of theirs.
    `effort` is that of `advise`, and `jobs` a number of processes. Defence is not judged.
    """
    reviewer = Reviewer(path, player, rules, deals, encoding)
    reviewer.replay.warn(reviewer.damage)
    frame = reviewer.table(reviewer.review(effort, jobs, progress, plans=False)).to_pandas()
    frame.attrs = reviewer.replay.attributes(reviewer.damage)
    return frame


def review_report(
    path: LogsGiven,
    *,
    player: str | int | None = None,
    rules: RulesGiven = JUDGE_RULES,
    deals: int | None = None,
    effort: float | None = None,
    jobs: int = 1,
    progress: bool | None = None,
    encoding: str | None = None,
) -> Review:
    """The same as `review`, as a report that prints its summary, and has `to_dict` and `to_html`."""
    return Reviewer(path, player, rules, deals, encoding).review(effort, jobs, progress, plans=True)


def players_in(path: LogsGiven, encoding: str | None = None) -> list[str]:
    """The names in a log, or the seats where it has none."""
    names: dict[str, None] = {}
    damaged: list[Damage] = []
    for table, damage in Replay(path, TURNS, encoding):
        damaged += damage[:1]
        if table is not None:
            pairs = table.group_by(["player", "seat"], use_threads=False).aggregate([])
            names |= dict.fromkeys(_names(pairs.to_pylist()))
    if damaged and not names:
        raise HandError(str(damaged[0]))
    return list(names)
