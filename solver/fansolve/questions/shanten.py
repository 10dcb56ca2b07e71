"""`shanten`: the exchanges to a ready hand of any winning shape, whatever it would score."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.bits import lowest_bit
from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.naming import TILE_NAMES
from fansolve.kernel.shanten import IMPOSSIBLE, Gauge
from fansolve.kernel.situations import situation_of
from fansolve.kernel.tiles import Tiles
from fansolve.questions.results import Result
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import copies_left, seen_counts, seen_names
from fansolve_models.signatures import HandGiven, RulesGiven, SeenGiven, Text, Wind
from fansolve_models.tiles import HAND_SIZE


class FormShanten(NamedTuple):
    """The answer for one winning form. `exchanges` is None where the hand can never take it."""

    key: str
    name: str
    exchanges: int | None
    useful: tuple[str, ...]
    left: int


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Shanten(Result):
    """How far thirteen tiles are from being ready."""

    def __init__(self, engine: Engine, gauge: Gauge, situation: i64, seen: vec[i64]) -> None:
        """The hand that `gauge` has just measured."""
        Result.__init__(self, engine, gauge.tiles, situation)
        self._seen = seen
        self._exchanges: i64 = gauge.exchanges
        self._useful: i64 = gauge.useful

    @property
    def exchanges(self) -> int | None:
        """To the nearest form: 0 is ready. None only where the tiles seen leave no way to win."""
        return _exchanges(self._exchanges)

    @property
    def useful(self) -> tuple[str, ...]:
        """The tiles that bring the hand one exchange nearer, or that win if it is ready."""
        return TILE_NAMES.names(self._useful)

    @property
    def left(self) -> int:
        """The copies of the useful tiles that the player neither owns nor sees."""
        return _left(self._filled(Tiles()), self._seen, self._useful)

    @property
    def forms(self) -> Mapping[str, FormShanten]:
        """The answer for each of the rule set's winning forms, by its key."""
        found, scorer = {}, self._engine.take()
        try:
            tiles, gauge = self._filled(scorer.tiles), self._engine.tool(scorer, Gauge)
            gauge.start(tiles, self._given)
            gauge.rule_out(self._seen)
            for number in range(gauge.forms):
                gauge.measure_form(number)
                shape = self._engine.instances.shapes[number]
                left = _left(tiles, self._seen, gauge.useful)
                found[shape.key] = FormShanten(
                    shape.key, shape.name, _exchanges(gauge.exchanges), TILE_NAMES.names(gauge.useful), left
                )
        finally:
            self._engine.give(scorer)
        return MappingProxyType(found)

    @property
    def seat(self) -> str:
        return self._situation_of(self._given).seat

    @property
    def prevailing(self) -> str:
        return self._situation_of(self._given).prevailing

    @property
    def seen(self) -> tuple[str, ...]:
        return seen_names(self._seen)

    def _question(self) -> tuple[Any, dict[str, Any]]:
        return shanten, {"seat": self.seat, "prevailing": self.prevailing, "seen": self.seen}

    def __repr__(self) -> str:
        return f"<Shanten {self.exchanges}: {' '.join(self.useful) or 'no useful tile'}>"


def shanten(
    hand: HandGiven,
    *,
    rules: RulesGiven = "mcr",
    seat: Wind = None,
    prevailing: Wind = None,
    seen: SeenGiven = None,
    notation: Text = None,
) -> Shanten:
    """The fewest exchanges after which thirteen tiles are ready, and the tiles that bring that nearer.

    Melds stay as they are and points are ignored; `distance` counts to a legal win. The answer never
    relies on a fifth copy, nor on a tile in `seen`. The winds matter only to shapes that name them.
    """
    engine = engine_for(rules)
    scorer = engine.take()
    try:
        tiles, gauge = scorer.tiles, engine.tool(scorer, Gauge)
        stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
        situation = situation_of(stated, seat=seat, prevailing=prevailing)
        counts = seen_counts(seen, tiles, notation, hand)
        gauge.start(tiles, situation)
        if seen is not None:
            gauge.rule_out(counts)
        gauge.measure()
        return Shanten(engine, gauge, situation, counts)
    finally:
        engine.give(scorer)


def _exchanges(measured: i64) -> int | None:
    return None if measured == IMPOSSIBLE else int(measured)


def _left(tiles: Tiles, seen: vec[i64], kinds: i64) -> int:
    left: i64 = 0
    while kinds:
        left += copies_left(tiles, seen, lowest_bit(kinds))
        kinds &= kinds - 1
    return left
