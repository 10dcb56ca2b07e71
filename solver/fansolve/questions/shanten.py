"""`shanten`: the exchanges to a ready hand of any winning shape, whatever it would score."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.bits import lowest_bit
from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.naming import TILE_NAMES
from fansolve.kernel.shanten import IMPOSSIBLE, Gauge, give_gauge, take_gauge
from fansolve.kernel.situations import situation_of
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import copies_left, seen_counts, seen_names
from fansolve.rules.resolve import portable
from fansolve_models.situation import Situation
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.rules import Rules


class FormShanten(NamedTuple):
    """The answer for one winning form. `exchanges` is None where the hand can never take it."""

    key: str
    name: str
    exchanges: int | None
    useful: tuple[str, ...]
    left: int


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Shanten:
    """How far thirteen tiles are from being ready."""

    def __init__(self, engine: Engine, gauge: Gauge, situation: i64, seen: vec[i64]) -> None:
        """The hand that `gauge` has just measured."""
        tiles = gauge.tiles
        self._engine = engine
        self._m: i64 = tiles.m
        self._p: i64 = tiles.p
        self._s: i64 = tiles.s
        self._z: i64 = tiles.z
        self._declared: i64 = tiles.declared
        self._declared_count: i64 = tiles.declared_count
        self._situation = situation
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
        return _left(self._tiles(), self._seen, self._useful)

    @property
    def forms(self) -> Mapping[str, FormShanten]:
        """The answer for each of the rule set's winning forms, by its key."""
        tiles, found = self._tiles(), {}
        gauge = take_gauge(self._engine)
        try:
            gauge.start(tiles, self._situation)
            gauge.rule_out(self._seen)
            for number in range(gauge.forms):
                gauge.measure_form(number)
                shape = self._engine.instances.shapes[number]
                left = _left(tiles, self._seen, gauge.useful)
                found[shape.key] = FormShanten(
                    shape.key, shape.name, _exchanges(gauge.exchanges), TILE_NAMES.names(gauge.useful), left
                )
        finally:
            give_gauge(gauge)
        return MappingProxyType(found)

    @property
    def hand(self) -> Hand:
        return Hand(*self._tiles().parts())

    @property
    def rules(self) -> Rules:
        return self._engine.rules

    @property
    def seat(self) -> str:
        return Situation.from_code(self._situation).seat

    @property
    def prevailing(self) -> str:
        return Situation.from_code(self._situation).prevailing

    @property
    def seen(self) -> tuple[str, ...]:
        return seen_names(self._seen)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        from fansolve.show.text.shanten import shanten_data

        return shanten_data(self)

    def _tiles(self) -> Tiles:
        tiles = Tiles()
        tiles.fill(self._m, self._p, self._s, self._z, self._declared, self._declared_count, -1)
        return tiles

    def _identity(self) -> tuple[Any, ...]:
        return self.hand, self.seat, self.prevailing, self.seen

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Shanten) and self._identity() == other._identity() and self.rules == other.rules
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_shanten, (*self._identity(), portable(self.rules))

    def __str__(self) -> str:
        from fansolve.show.text.shanten import shanten_text

        return shanten_text(self)

    def __repr__(self) -> str:
        return f"<Shanten {self.exchanges}: {' '.join(self.useful) or 'no useful tile'}>"


def shanten(
    hand: object,
    *,
    rules: object = "mcr",
    seat: object = None,
    prevailing: object = None,
    seen: object = None,
    notation: object = None,
) -> Shanten:
    """The fewest exchanges after which thirteen tiles are ready, and the tiles that bring that nearer.

    Melds stay as they are and points are ignored; `distance` counts to a legal win. The answer never
    relies on a fifth copy, nor on a tile in `seen`. The winds matter only to shapes that name them.
    """
    engine = engine_for(rules)
    gauge = take_gauge(engine)
    try:
        tiles = gauge.own_tiles
        stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
        situation = situation_of(stated, None, seat, prevailing, None, None, None, None, None, None)
        counts = seen_counts(seen, tiles, notation, hand)
        gauge.start(tiles, situation)
        if seen is not None:
            gauge.rule_out(counts)
        gauge.measure()
        return Shanten(engine, gauge, situation, counts)
    finally:
        give_gauge(gauge)


def restore_shanten(hand: Hand, seat: str, prevailing: str, seen: tuple[str, ...], rules: object) -> Shanten:
    return shanten(hand, rules=rules, seat=seat, prevailing=prevailing, seen=seen)


def _exchanges(measured: i64) -> int | None:
    return None if measured == IMPOSSIBLE else int(measured)


def _left(tiles: Tiles, seen: vec[i64], kinds: i64) -> int:
    left: i64 = 0
    while kinds:
        left += copies_left(tiles, seen, lowest_bit(kinds))
        kinds &= kinds - 1
    return left
