"""`shanten`: the exchanges to a ready hand of any winning shape, whatever it would score."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.bits import ZERO
from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.naming import TILE_NAMES
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten import IMPOSSIBLE, Gauge
from fansolve.kernel.situations import seated, situation_of
from fansolve.kernel.tiles import Tiles
from fansolve.notation.naming import tiles_as
from fansolve.questions.results import Result
from fansolve.questions.scoring.arguments import load_tiles, size_error
from fansolve.questions.seen import NOTHING_SEEN, all_copies_left, seen_counts, seen_names
from fansolve_models.errors import DragonOrderError, HandError
from fansolve_models.language import _
from fansolve_models.signatures import HandGiven, RulesGiven, SeenGiven, Text, Wind
from fansolve_models.situation import DISCARD, WIND_BITS
from fansolve_models.tiles import HAND_SIZE

_EVERY_FORM: Final = -1
_TENHOU: Final = "mpsz-tenhou"
_CHINESE: Final = "mpsz-chinese"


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
    """How far thirteen tiles are from being ready, or fourteen after their best discard."""

    def __init__(self, engine: Engine, scorer: Scorer, situation: i64, seen: vec[i64]) -> None:
        """Measures the hand in the scorer's tiles. `seen` is empty if none was given."""
        Result.__init__(self, engine, scorer.tiles, situation)
        self._seen = seen if len(seen) else NOTHING_SEEN
        exchanges, useful, discards = _measured(engine, scorer, situation, seen, _EVERY_FORM)
        self._exchanges: i64 = exchanges
        self._useful: i64 = useful
        self._discards: i64 = discards
        self._twin: Shanten | None = None  # under the other order of the dragons, where none was named

    @property
    def exchanges(self) -> int | None:
        """To the nearest form: 0 is ready, and -1 a winning shape. None if the tiles seen leave no way."""
        return _exchanges(self._exchanges)

    @property
    def useful(self) -> tuple[str, ...]:
        """The tiles that bring the hand one exchange nearer, or that win if it is ready."""
        return self._names(self._useful)

    def useful_as(self, notation: str) -> tuple[Any, ...]:
        """The same tiles as a notation names them, or with "counts" as 34 numbers."""
        return tiles_as(self.useful, notation)

    @property
    def discards(self) -> tuple[str, ...]:
        """Of fourteen tiles, those that leave the fewest exchanges. `useful` is for any of them."""
        return self._names(self._discards)

    @property
    def left(self) -> int:
        """The copies of the useful tiles that the player neither owns nor sees."""
        return self._left(self._useful)

    @property
    def notation(self) -> str:
        """That of its tiles' names: `mpsz` for a hand whose 5z and 7z may be either dragon."""
        return "bracket" if self._twin is None else "mpsz"

    @property
    def forms(self) -> Mapping[str, FormShanten]:
        """The answer for each of the rule set's winning forms, by its key."""
        found = {form.key: form._replace(useful=self._named(form.useful)) for form in self._forms()}
        twin = self._twin
        if twin is not None and list(found.values()) != [
            form._replace(useful=_in_mpsz(form.useful, _CHINESE)) for form in twin._forms()
        ]:
            raise _order_matters()
        return MappingProxyType(found)

    @property
    def seen(self) -> tuple[str, ...]:
        return self._named(seen_names(self._seen))

    @property
    def written(self) -> str:
        """The hand, in `notation`."""
        return str(self.hand) if self._twin is None else self.hand.write(_TENHOU)

    def _forms(self) -> list[FormShanten]:
        engine, found = self._engine, []
        with engine.lend() as scorer:
            self._filled(scorer.tiles)
            for number, shape in enumerate(engine.rules.forms):
                exchanges, useful, _best = _measured(engine, scorer, self._given, self._seen, number)
                names = TILE_NAMES.names(useful)
                found.append(
                    FormShanten(shape.key, shape.name, _exchanges(exchanges), names, self._left(useful))
                )
        return found

    def _left(self, kinds: i64) -> int:
        return all_copies_left(self._filled(Tiles()), self._seen, kinds)

    def _names(self, kinds: i64) -> tuple[str, ...]:
        return self._named(TILE_NAMES.names(kinds))

    def _named(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return names if self._twin is None else _in_mpsz(names, _TENHOU)

    def _question(self) -> tuple[Any, dict[str, Any]]:
        seen = " ".join(self.seen)
        return shanten, {"hand": self.written, "seat": self.seat, "prevailing": self.prevailing, "seen": seen}

    def __repr__(self) -> str:
        return f"<Shanten {self.exchanges}: {' '.join(self.useful) or 'no useful tile'}>"


def shanten(
    hand: HandGiven,
    *,
    rules: RulesGiven = "mcr",
    seen: SeenGiven = None,
    seat: Wind = None,
    prevailing: Wind = None,
    notation: Text = None,
) -> Shanten:
    """The fewest exchanges after which a hand is ready, and the tiles that bring that nearer.

    Fourteen tiles are counted after their best discard, or as -1 if they have a winning shape.
    Melds stay as they are and points are ignored; `distance` counts to a legal win. The answer never
    relies on a fifth copy, nor on a tile in `seen`. The winds matter only to shapes that name them.
    """
    engine = engine_for(rules)
    try:
        return _shanten(engine, hand, seen, seat, prevailing, notation)
    except DragonOrderError:
        one = _shanten(engine, hand, seen, seat, prevailing, _TENHOU)
        other = _shanten(engine, hand, seen, seat, prevailing, _CHINESE)
    one._twin = other
    if (one._exchanges, one.useful, one.discards, one.left) != (
        other._exchanges,
        _in_mpsz(other.useful, _CHINESE),
        _in_mpsz(other.discards, _CHINESE),
        other.left,
    ):
        raise _order_matters()
    return one


def masks_of(found: Shanten) -> tuple[i64, i64]:
    """The kinds of its useful tiles and of its discards, for the bulk call."""
    return found._useful, found._discards


def _shanten(
    engine: Engine, hand: object, seen: object, seat: object, prevailing: object, notation: object
) -> Shanten:
    scorer = engine.take()
    try:
        tiles = scorer.tiles
        stated = load_tiles(tiles, hand, notation)
        if not HAND_SIZE - 1 <= tiles.size <= HAND_SIZE:
            raise size_error(tiles, HAND_SIZE - 1)
        is_east = stated is None and seat is None and prevailing is None
        winds = (
            seated(0, 0, 0) if is_east else situation_of(stated, seat=seat, prevailing=prevailing) & WIND_BITS
        )
        counts = vec[i64]() if seen is None else seen_counts(seen, tiles, notation, hand)
        return Shanten(engine, scorer, winds | DISCARD, counts)
    finally:
        engine.give(scorer)


def _measured(
    engine: Engine, scorer: Scorer, situation: i64, seen: vec[i64], form: i64
) -> tuple[i64, i64, i64]:
    """The exchanges, the useful kinds and the best discards."""
    tiles, gauge = scorer.tiles, engine.tool(scorer, Gauge)
    gauge.start(tiles, situation)
    if len(seen):
        gauge.rule_out(seen)
    if tiles.size == HAND_SIZE:
        fitted = scorer.shapes_fitted(situation)
        if form in fitted or (form == _EVERY_FORM and fitted and min(fitted) < gauge.forms):
            return -1, ZERO, ZERO
    if form == _EVERY_FORM:
        gauge.measure()
    else:
        gauge.measure_form(form)
    return gauge.exchanges, gauge.useful, gauge.discards


def _exchanges(measured: i64) -> int | None:
    return None if measured == IMPOSSIBLE else int(measured)


def _in_mpsz(names: tuple[str, ...], order: str) -> tuple[str, ...]:
    return tuple(sorted(tiles_as(names, order), key=lambda name: name[::-1]))


def _order_matters() -> HandError:
    message = _("here it matters which dragon 5z is: name {white} for white, or {red} for red")
    return HandError(message.format(white=f"notation={_TENHOU!r}", red=f"notation={_CHINESE!r}"))
