"""The nearest winning hands, each with what to drop and what to get."""

from collections import Counter
from operator import itemgetter
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from fansolve.kernel.bits import IntMap, mix
from fansolve.kernel.engines import Engine
from fansolve.kernel.memo import Memo
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.results import Fan, Score
from fansolve.shown import shown
from fansolve_models.groups import Group
from fansolve_models.signatures import LanguageGiven
from fansolve_models.situation import DISCARD
from fansolve_models.tiles import NAMES

# *Spares* are the new tiles of kinds that the hand had enough of: each kind plus one, in this many bits.
_SPARE_BITS: Final = 6
_SPARE_MASK: Final = 63


def with_spare(spares: i64, kind: i64) -> i64:
    return spares << _SPARE_BITS | kind + 1


def main_fan(score: Score) -> Fan | None:
    """That with most doubles, then most points, and never a flower. A hand may have no fan at all."""
    main: Fan | None = None
    most = (-1, -1)
    for fan in score.fans:
        doubles = fan.doubles * fan.times
        if (doubles > most[0] or (doubles == most[0] and fan.total > most[1])) and not fan.item.bonus:
            main, most = fan, (doubles, fan.total)
    return main


@final
@mypyc_attr(acyclic=True)
class Target:
    """A winning hand. Its `score` is by discard if that is allowed and enough, and otherwise self-drawn."""

    def __init__(self, score: Score, spares: i64, start: Hand) -> None:
        self._score: Final = score
        self._spares: Final = spares
        self._start: Final = start
        self._rank: i64 = 0  # see `TargetList`

    @property
    def score(self) -> Score:
        return self._score

    @property
    def start(self) -> Hand:
        return self._start

    @property
    def hand(self) -> Hand:
        return self._score.hand

    @property
    def winning(self) -> str:
        kind = self.hand.winning
        assert kind is not None
        return NAMES[kind]

    @property
    def get(self) -> tuple[str, ...]:
        """The tiles before the winning one, one for each exchange."""
        new = self._beyond(self.hand, self._start)
        new.remove(self.winning)
        return tuple(new)

    @property
    def drop(self) -> tuple[str, ...]:
        return tuple(self._beyond(self._start, self.hand))

    @property
    def claimed(self) -> tuple[Group, ...]:
        """The sets that are melded on the way."""
        return tuple((Counter(self.hand.declared) - Counter(self._start.declared)).elements())

    @property
    def fan(self) -> Fan | None:
        return main_fan(self._score)

    @property
    def key(self) -> str:
        """The main fan's, or "none"."""
        fan = self.fan
        return "none" if fan is None else fan.key

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        return dict(shown(self, "data"))

    def to_text(self, language: LanguageGiven = None) -> str:
        """What it prints, in English ("en") or Chinese ("zh")."""
        return str(shown(self, "text", language))

    def _beyond(self, one: Hand, other: Hand) -> list[str]:
        """The tiles that only the first has, and the spares, which both come and go."""
        kinds = list((Counter(one.kinds) - Counter(other.kinds)).elements())
        spares = self._spares
        while spares:
            kinds.append((spares & _SPARE_MASK) - 1)
            spares >>= _SPARE_BITS
        return [NAMES[kind] for kind in sorted(kinds)]

    def _fields(self) -> tuple[Score, int, Hand]:
        return self._score, self._spares, self._start

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Target) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return Target, self._fields()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Target {self}>"


@final
class TargetList:
    """Gathers a search's targets, each once. Those with one main fan and total share a *rank*."""

    def __init__(self, engine: Engine, start: Tiles) -> None:
        self.engine: Final = engine
        self.start: Final = Hand(*start.parts())
        self.found: Final[list[Target]] = []
        self.places: Final = IntMap(500)  # in `found`, from 1, by a hash of what tells targets apart
        self.ranks: Final[dict[tuple[str, int], int]] = {}
        # Many targets have one answer in the scorer's memo. This gives its rank plus one.
        self.of_answers = IntMap()
        self.memo: Memo | None = None

    def add(self, scorer: Scorer, situation: i64, spares: i64) -> None:
        """Takes the hand that the scorer has just scored."""
        target = Target(Score(self.engine, scorer, situation), spares, self.start)
        target._rank = self._rank_of(target, scorer)
        tiles = scorer.tiles
        key = mix(mix(mix(mix(mix(0, tiles.winning), tiles.m), tiles.p), tiles.s), tiles.z)
        key = mix(mix(key, tiles.declared), spares)
        while place := self.places.get(key):
            other = self.found[place - 1]
            if other._spares == spares and other._score._has_tiles(tiles):
                # The same tiles have come again in another split, whose bounds may let a discard be tried.
                self.found[place - 1] = target if situation & DISCARD else other
                return
            key += 1
        self.found.append(target)
        self.places.put(key, len(self.found))

    def by_fan(self) -> dict[str, tuple[Target, ...]]:
        """The largest group first, and the most points first within each."""
        ranked: list[list[Target]] = [[] for _rank in self.ranks]
        for target in self.found:
            ranked[target._rank].append(target)
        groups: dict[str, list[Target]] = {}
        for key, points in sorted(self.ranks, key=itemgetter(1), reverse=True):
            groups.setdefault(key, []).extend(ranked[self.ranks[key, points]])
        return {
            key: tuple(groups[key])
            for key in sorted(groups, key=lambda key: -len(groups[key]))
            if groups[key]
        }

    def _rank_of(self, target: Target, scorer: Scorer) -> i64:
        if scorer.memo is not self.memo:
            self.memo, self.of_answers = scorer.memo, IntMap()
        rank = self.of_answers.get(scorer.answer) - 1
        if rank < 0:
            rank = self.ranks.setdefault((target.key, target.score.points), len(self.ranks))
            self.of_answers.put(scorer.answer, rank + 1)
        return rank
