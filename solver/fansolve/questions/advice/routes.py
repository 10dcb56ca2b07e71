"""Lays out the hands on the way to the targets, as the nodes of a race.

A hand is a list of the targets that use none of the tiles discarded so far. For each tile that some need,
drawn or claimed, it makes the discard that keeps most of their weight. The hand that follows is laid out in
turn if play is likely to reach it, and otherwise estimated from its targets' weights.
"""

from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, IntMap, bit, lowest_bit, scrambled, zeros
from fansolve.kernel.layers import layers_of
from fansolve.kernel.race import FROM_ANY_RIVAL, FROM_LEFT, FROM_WALL, Race
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.prizes import Prizes
from fansolve.questions.advice.stops import MOST_STOPS, PLACES, Stop, Weights
from fansolve.questions.advice.targets import EXAMPLE, SPARE, TARGET, Targets
from fansolve.questions.advice.tuning import Tuning
from fansolve.questions.nearest.layers import SET_AT, sets_on, sets_within
from fansolve.questions.nearest.pauses import let_signals_in
from fansolve_models.groups import PAIR, PUNG
from fansolve_models.tiles import HAND_SIZE, KINDS

_BETWEEN_PAUSES: Final = 255
_LEAST_SHARE: Final = 0.03  # added to every tile's share of a hand's reach
_IF_READY: Final = 4.0  # a ready hand's reach counts so many times, since only the scorer knows all its waits
# A tile is not worth taking unless it leaves the targets worth this many times as much.
_WORTH_DRAWING: Final = 1.01
_WORTH_CLAIMING: Final = 0.6
_WORTH_COMPARING: Final = 0.5  # a second discard, beside the first

TAKEN_SALTS: Final = vec[i64]([scrambled(kind) for kind in range(KINDS)])
DISCARD_SALTS: Final = vec[i64]([scrambled(KINDS + kind) for kind in range(KINDS)])
_CLAIM_SALTS: Final = vec[i64]([scrambled(2 * KINDS + figure) for figure in range(PAIR)])


@final
class Routes:
    """A hand's *reach* is roughly how much of the first hand's chance comes by way of it."""

    def __init__(self, race: Race, targets: Targets, prizes: Prizes) -> None:
        self.race: Final = race
        self.targets: Final = targets
        self.prizes: Final = prizes
        self.stops: Final = [Stop(targets) for _ in range(MOST_STOPS)]
        self.sums: Final = Weights()
        self.first_hand = Tiles()
        self.kind_at: Final = zeros(PLACES)
        self.ranked = zeros(0)  # the targets in play, the likeliest first
        self.nodes = IntMap()
        self.claims = False
        self.most_nodes: i64 = 0
        # These are the tuning's.
        self.searched = self.compared = self.lightest = 0.0
        self.haste = self.widening = self.overlap = 0.0
        self.log_per_copy = self.log_pool = 0.0

    @property
    def weight(self) -> float:
        """Of the targets of the last `node_after`."""
        return self.stops[0].all.weight

    @property
    def needs(self) -> float:
        """Their mean."""
        return self.stops[0].all.needs / self.weight if self.weight else 0.0

    def start(self, hand: Tiles, ranked: list[int], claims: bool, tuning: Tuning) -> None:
        self.first_hand, self.ranked, self.claims = hand, vec[i64](ranked), claims
        self.most_nodes = int(tuning.most_hands)
        self.searched, self.compared, self.lightest = tuning.searched, tuning.compared, tuning.lightest
        self.haste, self.widening, self.overlap = tuning.haste, tuning.widening, tuning.overlap
        self.log_per_copy, self.log_pool = log(self.targets.per_copy), log(self.race.pools[self.race.draws])
        self.nodes = IntMap(200)
        place: i64 = 0
        for kind in range(i64(KINDS)):
            for _ in range(hand.loose(kind)):
                self.kind_at[place] = kind
                place += 1

    def weight_after(self, discard: i64) -> float:
        """Of the targets that the first hand keeps if it discards a tile, or none for -1."""
        targets, gone = self.targets, self._place_of(discard)
        weight = 0.0
        for number in self.ranked:
            if targets.cells[TARGET * number + SPARE] & gone == gone:
                weight += targets.weights[number]
        return weight

    def node_after(self, discard: i64, reach: float, regained: i64, facts: i64) -> i64:
        """The node of the first hand, less a tile unless that is -1. `facts` are those of its next draw.

        It also has the likeliest `regained` of the targets that use that tile, which then need it back.
        """
        targets, stop, gone = self.targets, self.stops[0], self._place_of(discard)
        stop.hand.become(self.first_hand)
        stop.kept = bit(stop.hand.size - 3 * stop.hand.declared_count) - 1 - gone
        stop.key, stop.claimed, stop.draws, stop.reach = 0, 0, self.race.draws, reach
        if gone:
            stop.hand.remove(discard)
            stop.key = DISCARD_SALTS[discard]
        stop.begin(len(self.ranked), 1.0)
        regained = regained if gone and self.prizes.unseen[discard] else ZERO
        for number in self.ranked:
            if targets.cells[TARGET * number + SPARE] & gone == gone:
                stop.add(targets.entry(number), targets.weights[number])
            elif regained and targets.add_regained(number, discard):
                stop.add(targets.entry(targets.count - 1), targets.weights[targets.count - 1])
                regained -= 1
        node = self._node(0, 0, -1)
        return self._node(0, facts, node) if facts else node

    def _place_of(self, kind: i64) -> i64:
        """The bit of the first hand's last copy."""
        gone: i64 = 0
        for place in range(self.first_hand.size - 3 * self.first_hand.declared_count):
            gone = bit(place) if self.kind_at[place] == kind else gone
        return gone

    def _node(self, depth: i64, facts: i64, staying: i64) -> i64:
        """For the hand at `stops[depth]`."""
        race, prizes, stop = self.race, self.prizes, self.stops[depth]
        first_step, hand, unseen = race.waiting_count, stop.hand, prizes.unseen
        stop.sort_by_kind()
        waits = prizes.waits(hand) if stop.is_ready or depth == 0 else ZERO
        held = layers_of(hand.m, hand.p, hand.s, hand.z)
        kinds = stop.useful | waits if stop.draws else ZERO
        while kinds:
            one, kind = kinds & -kinds, lowest_bit(kinds)
            kinds ^= one
            if waits & one and unseen[kind]:
                prizes.add_wins(race, hand, kind, waits, facts)
            if stop.useful & one and unseen[kind]:
                self._follow(depth, kind, 0)
                sets = stop.sets[kind] & sets_on(one, one) & ~stop.claimed
                sets &= sets_within((held[0] | one, held[1], held[1], held[3]), 0)
                while sets and self.claims:
                    self._follow(depth, kind, sets & -sets)
                    sets &= sets - 1
        return race.finish(first_step, stop.draws, staying)

    def _follow(self, depth: i64, kind: i64, claim: i64) -> None:
        """Adds the steps that take a tile, by a draw or for the set `claim`, and make the best discards."""
        stop = self.stops[depth]
        share = stop.weigh_discards(kind, claim)
        reach = stop.reach * (share + _LEAST_SHARE)
        least = stop.all.worth * (_WORTH_CLAIMING if claim else _WORTH_DRAWING)
        place = stop.best_discard(least, 0)
        if place < 0:
            return
        worth = stop.worths[place]
        self._discard(depth, kind, claim, place, reach)
        if reach >= self.compared:
            other = stop.best_discard(max(least, worth * _WORTH_COMPARING), bit(place))
            if other >= 0 and stop.worths[other] < worth:
                self._discard(depth, kind, claim, other, reach)

    def _discard(self, depth: i64, kind: i64, claim: i64, place: i64, reach: float) -> None:
        stop, race, prizes, sums = self.stops[depth], self.race, self.prizes, self.sums
        stop.sum_after(kind, claim, place, sums)
        figure = SET_AT[lowest_bit(claim)] if claim else i64(-1)
        sources = i64(FROM_WALL) if figure < 0 else i64(FROM_LEFT) if figure < PUNG else i64(FROM_ANY_RIVAL)
        copies = prizes.copies(kind, sources)
        searched = reach * (_IF_READY if sums.is_ready else 1.0) >= self.searched
        if not searched or depth + 1 == MOST_STOPS or self.nodes.size > self.most_nodes:
            curve, scale = self._estimate(sums, stop)
            example = self.targets.cells[TARGET * sums.likeliest + EXAMPLE]
            race.add_ending(sources, kind, copies, curve, scale, sums.paid / sums.weight, example)
            return
        discard = self.kind_at[place]
        key = (
            stop.key + TAKEN_SALTS[kind] + DISCARD_SALTS[discard] + (_CLAIM_SALTS[figure] if claim else ZERO)
        )
        node = self.nodes.get(key)
        if node == 0:
            following = self.stops[depth + 1]
            following.key, following.reach = key, reach
            following.follow(stop, kind, claim, place, HAND_SIZE + depth, sums.weight, self.lightest)
            following.move(stop, kind, figure, discard)
            self.kind_at[HAND_SIZE + depth] = kind
            prizes.unseen[kind] -= 1
            node = self._node(depth + 1, 0, -1)
            prizes.unseen[kind] += 1
            self.nodes.put(key, node)
            if self.nodes.size & _BETWEEN_PAUSES == 0:
                let_signals_in()
        race.add_step(sources, kind, copies, node)

    def _estimate(self, sums: Weights, stop: Stop) -> tuple[i64, float]:
        """The curve of one target that has the mean number of needs, and is as likely as these together."""
        tiles = max(sums.needs / sums.weight, 1.0)
        further = tiles - 1.0
        alike = max(sums.weight * sums.weight / sums.squares, 1.0)  # how many equal targets they are like
        copies = log(sums.weight * stop.scale) - tiles * self.log_per_copy
        copies += further * (self.haste + self.widening * further + self.overlap * log(alike) / tiles)
        return self.race.curves.nearest(tiles, copies / tiles - self.log_pool, (3 * stop.draws + 3) // 4)
