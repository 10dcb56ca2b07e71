"""What a search looks for, and how hard it may try."""

from numbers import Integral
from typing import Any, Final, Literal, final

from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.engines import Engine
from fansolve.kernel.situations import situation_of
from fansolve.questions.fan_names import fan_in_play
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.signatures import Unchecked
from fansolve_models.situation import (
    DISCARD,
    PREVAILING_SHIFT,
    SEAT_SHIFT,
    SEATED,
    SELF_DRAWN,
    WAYS,
    WIND_BITS,
    Situation,
    flag,
)
from fansolve_models.vocabulary.items import Item

# Our limits. A step is about one partial hand tried.
WORK_LIMIT: Final = 50_000_000
_MOST_WORK: Final = 10**15
_MOST_POINTS: Final = 10**9

Ways = Literal["discard", "self", "either"] | Unchecked | None

EITHER: Final = SELF_DRAWN | DISCARD
_SELF: Final = "self"


def is_ordinary(situation: i64) -> bool:
    """Whether a win is a plain draw or discard, with no bonus tiles."""
    return situation & ~(WIND_BITS | EITHER) == 0


@final
@mypyc_attr(acyclic=True)
class Goal:
    """A ready hand with a wait worth `points` in one of the `ways` (SELF_DRAWN, DISCARD).

    `drawn` is the code of a self-drawn win in the player's situation. `has` is the key of a fan that the
    win must score, or empty.
    """

    def __init__(
        self, drawn: i64, ways: i64, points: i64, claims: bool, work_limit: i64, fan: Item | None = None
    ) -> None:
        self.drawn: Final = drawn
        self.ways: Final = ways
        self.points: Final = points
        self.claims: Final = claims
        self.work_limit: Final = work_limit
        self.has: Final[str] = "" if fan is None else fan.key
        # Bonus tiles matter only where the fan that is wanted is one of theirs.
        self.situation: i64 = drawn if fan is not None and fan.bonus else drawn & (SELF_DRAWN | WIND_BITS)
        self.unseated: i64 = self.situation & ~WIND_BITS
        self.seat: i64 = drawn >> SEAT_SHIFT & 3
        self.prevailing: i64 = drawn >> PREVAILING_SHIFT & 3

    @property
    def by(self) -> str:
        return "either" if self.ways == EITHER else "discard" if self.ways == DISCARD else "self"

    def having(self, fan: Item) -> "Goal":
        return Goal(self.drawn, self.ways, self.points, self.claims, self.work_limit, fan)


def goal_of(
    engine: Engine,
    stated: dict[str, Any] | None,
    by: object,
    seat: object,
    prevailing: object,
    flowers: object,
    seasons: object,
    points: object,
    claims: object,
    work_limit: object,
    has: object = None,
) -> Goal:
    """From the arguments of `distance`, each of which may be None, and what the hand's text states."""
    if stated is not None:
        stated = _ordinary(stated)
    return Goal(
        situation_of(stated, _SELF, seat, prevailing, flowers=flowers, seasons=seasons),
        i64(EITHER) if by is None else _ways(by),
        engine.minimum if points is None else _whole("points", points, 0, _MOST_POINTS),
        claims is not None and flag("claims", claims),
        i64(WORK_LIMIT) if work_limit is None else _whole("work_limit", work_limit, 1, _MOST_WORK),
        None if has is None else fan_in_play(engine.rules, "has", has),
    )


def _ways(by: object) -> i64:
    word = by.strip().lower() if isinstance(by, str) else ""
    if word == "either":
        return EITHER
    try:
        way = WAYS[word if word in WAYS else Situation(by=word).by] & EITHER
    except HandError:
        way = 0
    if way == 0:
        raise HandError(_("by must be discard, self or either, not {value}").format(value=repr(by)[:40]))
    return way


def _whole(name: str, value: object, least: int, most: int) -> i64:
    if isinstance(value, bool) or not isinstance(value, (int, Integral)) or not least <= int(value) <= most:
        raise HandError(
            _("{name} must be a whole number from {least} to {most:,}, not {value}").format(
                name=name, least=least, most=most, value=repr(value)[:40]
            )
        )
    return int(value)


def _ordinary(stated: dict[str, Any]) -> dict[str, Any]:
    """Some notations always say how the hand was won, which means nothing before it is ready."""
    for name, value in stated.items():
        if name not in SEATED and value and value not in ("discard", "self"):
            raise HandError(
                _("the hand's text says {name}={value!r}, but a distance is to an ordinary win").format(
                    name=name, value=value
                )
            )
    return {name: value for name, value in stated.items() if name in SEATED}
