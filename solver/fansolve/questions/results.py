"""What the answers about one hand share. They hold a few integers, and build more when it is asked for."""

from typing import Any

from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.engines import Engine
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.notation.parsing import read_tile
from fansolve.rules.resolve import portable
from fansolve.shown import shown
from fansolve_models.errors import DragonOrderError, HandError
from fansolve_models.signatures import LanguageGiven
from fansolve_models.situation import Situation
from fansolve_models.tiles import NAMES
from fansolve_models.vocabulary.rules import Rules


@mypyc_attr(acyclic=True)
class Result:
    """Two are equal where the same was asked, and one is pickled as its question."""

    def __init__(self, engine: Engine, tiles: Tiles, situation: i64) -> None:
        self._engine = engine
        self._m: i64 = tiles.m
        self._p: i64 = tiles.p
        self._s: i64 = tiles.s
        self._z: i64 = tiles.z
        self._declared: i64 = tiles.declared
        self._winning: i64 = tiles.winning if tiles.size == 14 else i64(-1)
        self._given = situation

    @property
    def hand(self) -> Hand:
        return Hand(*self._filled(Tiles()).parts())

    @property
    def rules(self) -> Rules:
        return self._engine.rules

    @property
    def seat(self) -> str:
        return self._situation_of(self._given).seat

    @property
    def prevailing(self) -> str:
        return self._situation_of(self._given).prevailing

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        data: dict[str, Any] = shown(self, "data")
        return data

    def to_text(self, language: LanguageGiven = None) -> str:
        """What it prints, in English ("en") or Chinese ("zh")."""
        return str(shown(self, "text", language))

    def _question(self) -> tuple[Any, dict[str, Any]]:
        """The call that gave it, and its arguments besides the rules."""
        raise NotImplementedError

    def _filled(self, tiles: Tiles) -> Tiles:
        tiles.fill(self._m, self._p, self._s, self._z, self._declared, self._winning)
        return tiles

    def _has_tiles(self, tiles: Tiles) -> bool:
        differences = self._m ^ tiles.m | self._p ^ tiles.p | self._s ^ tiles.s | self._z ^ tiles.z
        return differences | self._declared ^ tiles.declared | self._winning ^ tiles.winning == 0

    def _situation_of(self, code: i64) -> Situation:
        return Situation.from_code(code, self._engine.facts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and (self._question(), self.rules) == (
            other._question(),
            other.rules,
        )

    def __hash__(self) -> int:
        return hash((self._m, self._p, self._s, self._z, self._declared, self._winning, self._given))

    def __reduce__(self) -> tuple[Any, ...]:
        return ask_again, (*self._question(), portable(self.rules))

    def __str__(self) -> str:
        return self.to_text()


def ask_again(call: Any, arguments: dict[str, Any], rules: object) -> object:
    return call(rules=rules, **arguments)


def own_name(key: object) -> Any:
    """Our name for a tile that any notation names, to look it up by. Anything else is given back."""
    try:
        return NAMES[read_tile(key)] if isinstance(key, str) else key
    except DragonOrderError:
        raise
    except HandError:
        return key
