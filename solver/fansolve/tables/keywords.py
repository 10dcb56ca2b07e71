"""The keywords of the bulk calls, as an editor shows them."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypedDict

from fansolve.questions.fan_names import FanGiven
from fansolve_models import signatures as given


class _Array(Protocol):
    def __array__(self) -> Any: ...


EachRow = _Array | Sequence[Any]  # a value for each row


class Keywords(TypedDict, total=False):
    column: Hashable
    jobs: int
    prefix: str
    read: Mapping[Hashable, str | None]
    progress: bool | None
    tiles: Literal["counts"] | str | None
    arrays: bool
    rules: given.RulesGiven | EachRow
    seat: given.Wind | EachRow
    prevailing: given.Wind | EachRow
    notation: str | EachRow | None
    # Beside hands that are counts.
    winning: str | int | EachRow | None
    chows: EachRow
    pungs: EachRow
    kongs: EachRow
    concealed_kongs: EachRow


class _Held(Keywords, total=False):
    flowers: given.Flowers | EachRow
    seasons: given.Seasons | EachRow


class _Drawn(_Held, total=False):
    last_of_wall: bool | EachRow | None
    replacement: given.Replacement | EachRow


class ShantenKeywords(Keywords, total=False):
    seen: given.SeenGiven | EachRow


class ScoreKeywords(_Drawn, total=False):
    by: given.Way | EachRow
    last_tile: bool | EachRow | None
    first_turn: bool | EachRow | None
    declared: given.Declared | EachRow
    engine: given.EngineName


class WaitsKeywords(_Drawn, ShantenKeywords, total=False):
    declared: given.Declared | EachRow
    engine: given.EngineName


class GoalKeywords(_Held, ShantenKeywords, total=False):
    by: Literal["discard", "self", "either"] | EachRow | None
    points: int | None
    claims: bool | None
    work_limit: int | None


class DistanceKeywords(GoalKeywords, total=False):
    has: FanGiven | EachRow | None


class AdviceKeywords(_Drawn, ShantenKeywords, total=False):
    offered: str | int | EachRow | None
    offered_by: given.Wind | EachRow
    draws: int | EachRow | None
    by: given.Way | EachRow
    goal: Literal["points", "win"]
    rivals: bool
    claims: bool
    effort: float
