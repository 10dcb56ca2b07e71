"""How likely a hand is to make each group, given the groups that it has been asked to make already."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import zeros
from fansolve.kernel.race import RIVALS
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.targets import Targets
from fansolve_models.groups import FIGURE_KINDS, PAIR, PUNG
from fansolve_models.tiles import COPIES, KINDS

# Each figure as three kinds, in which `KINDS` stands for no tile; and how many like it come before each.
_PADDED: Final = [(*kinds, KINDS, KINDS)[:3] for kinds in FIGURE_KINDS]
TILES_OF: Final = vec[i64]([kind for kinds in _PADDED for kind in kinds])
_REPEATS: Final = vec[i64]([kinds[:at].count(kinds[at]) for kinds in _PADDED for at in range(3)])
_ROW: Final = 8
_NO_TILE_ROW: Final = 40
_LIKELIEST: Final = 0.95  # a group that lacks a tile must weigh less than one that does not


@final
class Odds:
    """A group's *factor* is 1 if the hand holds it, and otherwise what it multiplies a target's weight by."""

    def __init__(self) -> None:
        self.factors: Final = vec[float]([1.0] * (_ROW * KINDS + _NO_TILE_ROW))  # by kind and copy
        self.next: Final = zeros(KINDS + 1)  # by kind: the place in `factors` of its first unused copy
        self.held: Final = zeros(KINDS + 1)
        self.fourth: Final = zeros(KINDS + 1)  # by kind: what `next` is once the hand has all four
        self.gains: Final = vec[float]([1.0] * len(FIGURE_KINDS))

    def start(self, hand: Tiles, targets: Targets, chow: float, pung: float) -> None:
        """`chow` and `pung` are what such a set gains from each rival who may give its last tile."""
        unseen = targets.unseen
        for figure in range(i64(PAIR)):
            readiness = lacking = 0.0
            for at in range(3 * figure, 3 * figure + 3):
                if hand.loose(TILES_OF[at]) <= _REPEATS[at]:
                    readiness += targets.readiness[TILES_OF[at]]
                    lacking += 1.0
            readiness = readiness / lacking if lacking else 1.0
            self.gains[figure] = 1.0 + readiness * (chow if figure < PUNG else RIVALS * pung)
        for kind in range(i64(KINDS)):
            per_copy = targets.copy_weights[kind]
            held = self.held[kind] = hand.loose(kind)
            self.next[kind] = _ROW * kind
            self.fourth[kind] = _ROW * kind + COPIES - hand.shown(kind)
            for copy in range(i64(_ROW)):
                got = copy - held
                factor = (
                    per_copy * float(max(unseen[kind] - got, i64(0))) / float(got + 1) if got >= 0 else 1.0
                )
                self.factors[_ROW * kind + copy] = factor
        self.next[KINDS] = _ROW * KINDS

    def factor(self, figure: i64) -> float:
        factors, places, at = self.factors, self.next, 3 * figure
        return (
            factors[places[TILES_OF[at]]]
            * factors[places[TILES_OF[at + 1]] + _REPEATS[at + 1]]
            * factors[places[TILES_OF[at + 2]] + _REPEATS[at + 2]]
        )

    def gain(self, figure: i64) -> float:
        """What a set that lacks a tile gains from being open to a claim."""
        return self.gains[figure]

    def hope(self, figure: i64) -> float:
        """Its factor with its gain. Using other groups first can only lower it."""
        factor = self.factor(figure)
        return 1.0 if factor == 1.0 else min(factor * self.gain(figure), _LIKELIEST)

    def use(self, figure: i64) -> i64:
        """Gives the number of kinds of which that makes four copies."""
        places, fourth = self.next, self.fourth
        fours: i64 = 0
        for at in range(3 * figure, 3 * figure + 3):
            kind = TILES_OF[at]
            places[kind] += 1
            fours += i64(places[kind] == fourth[kind])
        return fours

    def put_back(self, figure: i64) -> None:
        places = self.next
        for at in range(3 * figure, 3 * figure + 3):
            places[TILES_OF[at]] -= 1

    def used(self, kind: i64) -> i64:
        return self.next[kind] - _ROW * kind
