"""Lays out every draw and discard of a player who is alone, so that the race's figures are exact."""

from typing import Final, final

from mypy_extensions import i64

from fansolve.kernel.bits import IntMap, bit, kinds_of, lowest_bit, zeros
from fansolve.kernel.race import FROM_WALL, HOPELESS, Race
from fansolve.kernel.shanten import Gauge
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.prizes import Prizes
from fansolve.questions.advice.routes import DISCARD_SALTS, TAKEN_SALTS
from fansolve.questions.nearest.pauses import let_signals_in
from fansolve_models.tiles import COPIES, KINDS

_BETWEEN_PAUSES: Final = 0x3FFF


@final
class Endgame:
    """A node is a hand and the tiles still unseen. It has figures for just one number of draws."""

    def __init__(self, race: Race, prizes: Prizes, gauge: Gauge) -> None:
        self.race: Final = race
        self.prizes: Final = prizes
        self.gauge: Final = gauge
        self.hand: Final = Tiles()
        self.seen: Final = zeros(KINDS)
        self.nodes = IntMap()  # one more than each, by a hash of the draws and discards
        self.steps: i64 = 0  # left; below 0 the search has given up, and its nodes mean nothing

    def start(self) -> None:
        self.nodes = IntMap(2000)

    def node_after(self, hand: Tiles, discard: i64, facts: i64) -> i64:
        """The node of the hand, less a tile unless that is -1. `facts` are those of its next draw."""
        self.hand.become(hand)
        if discard >= 0:
            self.hand.remove(discard)
        return self._node(self.race.draws, DISCARD_SALTS[discard] if discard >= 0 else i64(0), facts)

    def _node(self, draws: i64, key: i64, facts: i64) -> i64:
        self.steps -= 1
        if draws == 0 or self.steps < 0:
            return HOPELESS
        if self.steps & _BETWEEN_PAUSES == 0:
            let_signals_in()
        known = self.nodes.get(key)
        if known:
            return known - 1
        race, prizes, hand, unseen = self.race, self.prizes, self.hand, self.prizes.unseen
        first, waits = race.waiting_count, prizes.waits(hand)
        kinds = waits | self._worth_drawing(draws)
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            if unseen[kind]:
                wins = waits >> kind & 1 != 0 and prizes.add_wins(race, hand, kind, waits, facts)
                if draws > 1 and (race.for_points or not wins):
                    self._draw(kind, draws, key)
        node = race.finish(first, draws, HOPELESS) if race.waiting_count > first else i64(HOPELESS)
        self.nodes.put(key, node + 1)
        return node

    def _draw(self, kind: i64, draws: i64, key: i64) -> None:
        hand, unseen = self.hand, self.prizes.unseen
        copies = float(unseen[kind])
        unseen[kind] -= 1
        hand.add(kind, 1)
        discards = kinds_of(hand.m, hand.p, hand.s, hand.z)
        while discards:
            discard = lowest_bit(discards)
            discards &= discards - 1
            hand.remove(discard)
            node = self._node(draws - 1, key + TAKEN_SALTS[kind] + DISCARD_SALTS[discard], 0)
            hand.add(discard, 1)
            if node != HOPELESS:
                self.race.add_step(FROM_WALL, kind, copies, node)
        hand.remove(kind)
        unseen[kind] += 1

    def _worth_drawing(self, draws: i64) -> i64:
        """The kinds after which a winning shape may still be in reach."""
        if draws == 1:
            return 0
        gauge, hand = self.gauge, self.hand
        for kind in range(i64(KINDS)):
            self.seen[kind] = COPIES - self.prizes.unseen[kind] - hand.loose(kind) - hand.shown(kind)
        gauge.start(hand, self.prizes.drawn)
        gauge.rule_out(self.seen)
        gauge.measure()
        self.steps -= 4
        if gauge.exchanges >= draws:
            return 0
        return gauge.useful if gauge.exchanges == draws - 1 else bit(KINDS) - 1
