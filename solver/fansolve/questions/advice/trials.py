"""Scores one winning hand in each way that it may be won, and makes it a target if it is legal."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, lowest_bit, zeros
from fansolve.kernel.figures import counts_in, placement
from fansolve.kernel.race import RIVALS
from fansolve.kernel.situations import by_discard
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.odds import TILES_OF, Odds
from fansolve.questions.advice.prizes import NO_WIN, Prizes
from fansolve.questions.advice.stops import meld
from fansolve.questions.advice.targets import (
    EXAMPLE,
    KINDS_AT,
    MOST_NEEDS,
    NEEDS,
    SELF_DRAWN_WINNERS,
    SETS,
    SPARE,
    WINNERS,
    Targets,
)
from fansolve.questions.nearest.layers import SET_BIT
from fansolve_models.groups import PLACEMENTS
from fansolve_models.tiles import HAND_SIZE, KINDS
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_MELD, MUST_MELD

# No fan asks for this placement, so a hand that wins by it is taken to win on any tile.
_PLAIN: Final[i64] = PLACEMENTS.index("two-sided")
_BOTH_WAYS: Final[i64] = 1 | 1 << SELF_DRAWN_WINNERS
_LAST_COPY: Final = 8  # added to a placement


@final
class Trials:
    """The caller lists the undeclared groups with their rights in `pieces`, and uses them in the odds."""

    def __init__(self, targets: Targets, prizes: Prizes, odds: Odds) -> None:
        self.targets: Final = targets
        self.prizes: Final = prizes
        self.odds: Final = odds
        self.pieces: Final = zeros(HAND_SIZE)
        self.hand = Tiles()
        self.loose = zeros(0)  # its loose tiles in order
        self.full: Final = Tiles()
        self.claims = False
        self.given: Final = zeros(KINDS + 1)  # copies by kind that earlier groups have taken
        self.sorts: Final = zeros(MOST_NEEDS)  # by need: needs of one sort are taken to win alike
        self.groups: Final = zeros(MOST_NEEDS)
        self.claimable: i64 = 0  # a mask of groups
        self.must_meld: i64 = 0
        # Of the wins found: their payments and their number, each counted for every player who can give it.
        self.paid = 0.0
        self.ways = 0.0
        self.example: i64 = -1
        self.example_by_discard = False

    def start(self, hand: Tiles, claims: bool) -> None:
        self.hand, self.claims = hand, claims
        self.loose = vec[i64]([kind for kind in range(KINDS) for _ in range(hand.loose(kind))])

    def attempt(self, count: i64, most_needs: i64, closed: bool, opened: bool) -> None:
        """Tries `pieces[:count]` with no further claim if `closed`, and with one if `opened`."""
        targets = self.targets
        at = targets.begin()
        if not self._list_needs(at, count, most_needs):
            return
        self._fill(at, count)
        self.paid = self.ways = 0.0
        self.example, self.example_by_discard = -1, False
        cells = targets.cells
        every = _BOTH_WAYS * (bit(cells[at + NEEDS]) - 1)
        if_opened = self._winners(at, self.claimable) if opened and self.claimable else i64(0)
        if_closed = if_opened
        if if_opened != every or self.must_meld:
            if_closed = self._winners(at, 0) if closed else i64(0)
        if if_closed | if_opened:
            cells[at + WINNERS], cells[at + WINNERS + 1], cells[at + EXAMPLE] = (
                if_closed,
                if_opened,
                self.example,
            )
            targets.payments[targets.count] = self.paid / self.ways
            targets.commit()

    def _list_needs(self, at: i64, count: i64, most_needs: i64) -> bool:
        targets, given, held, unseen = self.targets, self.given, self.odds.held, self.prizes.unseen
        needs: i64 = 0
        self.claimable = self.must_meld = 0
        for group in range(count):
            piece = self.pieces[group]
            figure = piece & FIGURE_BITS
            may_meld = self.claims and piece & MAY_MELD != 0
            if may_meld:
                targets.cells[at + SETS] |= SET_BIT[figure]
            for tile in range(3 * figure, 3 * figure + 3):
                kind = TILES_OF[tile]
                given[kind] += 1
                if kind < KINDS and given[kind] > held[kind]:
                    if needs < most_needs:
                        targets.add_need(kind, group, self.odds.gain(figure) if may_meld else 1.0)
                        last = self.prizes.last_tile(unseen[kind], held[kind])
                        self.sorts[needs] = placement(figure, kind) + _LAST_COPY * i64(last != 0)
                        self.groups[needs] = group
                        self.claimable |= i64(may_meld) << group
                        self.must_meld |= i64(may_meld and piece & MUST_MELD != 0) << group
                    needs += 1
        for group in range(count):
            figure = self.pieces[group] & FIGURE_BITS
            for tile in range(3 * figure, 3 * figure + 3):
                given[TILES_OF[tile]] = 0
        return 0 < needs <= most_needs

    def _fill(self, at: i64, count: i64) -> None:
        """Makes the full hand, and notes the tiles that it leaves spare."""
        full, loose = self.full, self.loose
        full.become(self.hand)
        full.m = full.p = full.s = full.z = 0
        for group in range(count):
            figure = self.pieces[group] & FIGURE_BITS
            full.m += counts_in(figure, 0)
            full.p += counts_in(figure, 1)
            full.s += counts_in(figure, 2)
            full.z += counts_in(figure, 3)
        spare: i64 = 0
        copy: i64 = 0
        for place in range(len(loose)):
            copy = copy + 1 if place and loose[place - 1] == loose[place] else i64(0)
            spare |= i64(copy >= self.odds.used(loose[place])) << place
        self.targets.cells[at + SPARE] = spare

    def _winners(self, at: i64, claimable: i64) -> i64:
        """The needs that win as the last tile, as `WINNERS` has them."""
        sorts, needs = self.sorts, self.targets.cells[at + NEEDS]
        winners: i64 = 0
        untried = bit(needs) - 1
        while untried:
            need = lowest_bit(untried)
            for other in range(need, needs):
                need = other if sorts[other] == _PLAIN and untried >> other & 1 else need
            ways = self._ways(self.targets.cells[at + KINDS_AT + need], need, claimable)
            if ways == _BOTH_WAYS and sorts[need] == _PLAIN:
                return winners | ways * untried
            for other in range(needs):
                if sorts[other] == sorts[need]:
                    winners |= ways << other
                    untried &= ~bit(other)
        return winners

    def _ways(self, kind: i64, need: i64, claimable: i64) -> i64:
        """How the hand wins on one need: by discard, and above that self-drawn."""
        prizes = self.prizes
        scorer, tiles = prizes.scorer, prizes.scorer.tiles
        tiles.become(self.full)
        claimable &= ~bit(self.groups[need])
        # One claim is what is likely, until so few sets are left that each of them may well be claimed.
        melded = claimable if tiles.declared_count > 1 else claimable & (-claimable | self.must_meld)
        while melded:
            meld(tiles, self.pieces[lowest_bit(melded)] & FIGURE_BITS)
            melded &= melded - 1
        tiles.winning = kind
        situation = prizes.drawn | prizes.last_tile(prizes.unseen[kind], self.odds.held[kind]) * i64(
            tiles.loose(kind) == 1
        )
        scorer.split(situation)
        ways = i64(prizes.rivals and self._wins(by_discard(situation), True))
        return ways | i64(self._wins(situation, False)) << SELF_DRAWN_WINNERS

    def _wins(self, situation: i64, discarded: bool) -> bool:
        payment = self.prizes.payment(situation)
        if payment == NO_WIN:
            return False
        givers = float(RIVALS) if discarded else 1.0
        self.paid += givers * payment
        self.ways += givers
        if self.example < 0 or (discarded and not self.example_by_discard):
            self.example, self.example_by_discard = self.prizes.keep(situation), discarded
        return True
