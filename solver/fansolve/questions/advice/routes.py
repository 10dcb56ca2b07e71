"""Lays out the hands between the player's and the targets, as the nodes of a race.

A hand keeps the targets that need every tile taken so far, and none discarded. So a hand is a list of
entries, and two that have the same list share a node. Where the list is a small part of the whole, the
hand is not searched but estimated from the weights.
"""

from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import IntMap, bit, enlarged, lowest_bit, scrambled, zeros
from fansolve.kernel.figures import FIGURE_MASK, copies_in
from fansolve.kernel.layers import layers_of, size_of
from fansolve.kernel.race import FROM_ANY_RIVAL, FROM_LEFT, FROM_WALL, Race
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.prizes import Prizes
from fansolve.questions.advice.targets import (
    EXAMPLE,
    KINDS_AT,
    MOST_NEEDS,
    NUMBER_MASK,
    NUMBER_SHIFT,
    SALT,
    SETS,
    SPARE,
    SPARE_SHIFT,
    TARGET,
    UNMET,
    Targets,
)
from fansolve.questions.advice.tuning import Tuning
from fansolve.questions.nearest.layers import SET_AT, sets_on, sets_within
from fansolve.questions.nearest.pauses import let_signals_in
from fansolve_models.groups import MELDED, PAIR, PUNG, STATE_BITS
from fansolve_models.tiles import HAND_SIZE, KINDS

_MOST_DISCARDS: Final = 3  # tried after one tile
_WORTH_TRYING: Final = 0.4  # of the likeliest discard's weight
_NODES_FOR_A_TARGET: Final = 40  # past this, every further hand is estimated
_BETWEEN_PAUSES: Final = 1023
_LOG_TWO: Final = 0.6931471805599453
_KIND_SALTS: Final = vec[i64]([scrambled(NUMBER_MASK + 1 + kind) for kind in range(KINDS)])
_CLAIM_SALTS: Final = vec[i64]([0] + [scrambled(2 * NUMBER_MASK + figure) for figure in range(PAIR)])


@final
class _Stop:
    """One hand on the route being followed."""

    def __init__(self) -> None:
        self.hand: Final = Tiles()
        self.key: i64 = 0  # a hash of the tiles taken and the sets claimed
        self.kept: i64 = 0  # the places of the first hand's loose tiles that are still there
        self.claimed: i64 = 0  # a mask of sets
        self.draws: i64 = 0  # the most that can be left
        self.copies = 0.0  # those of the tile being followed
        # By kind: the entries as they are once it has come, as a linked list, and all their claimable sets.
        self.heads: Final = zeros(KINDS)
        self.sets: Final = zeros(KINDS)
        self.spared: Final = vec[float]([0.0] * HAND_SIZE)  # by place: the worth that a discard keeps


@final
class Routes:
    def __init__(self, race: Race, targets: Targets, prizes: Prizes) -> None:
        self.race: Final = race
        self.targets: Final = targets
        self.prizes: Final = prizes
        self.stops: Final = [_Stop() for _ in range(MOST_NEEDS + 1)]
        self.first_hand = Tiles()
        self.kind_at: Final = zeros(HAND_SIZE)  # by place
        self.twins: i64 = 0  # the places whose next has the same kind
        self.ranked = zeros(0)  # the targets in play, the likeliest first
        self.entries = zeros(0)
        self.entry_end: i64 = 0
        self.links = zeros(2)  # an entry, and the place of the next
        self.link_end: i64 = 2
        self.nodes = IntMap()
        self.claims = False
        self.regained: i64 = 0
        self.most_nodes: i64 = 0
        self.searched = 0.0
        self.compared = 0.0
        self.overlap = 0.0
        self.log_haste = 0.0
        self.widening = 0.0
        self.weight = 0.0  # of all the targets of the last `node_after`

    def start(self, hand: Tiles, ranked: list[int], claims: bool, tuning: Tuning) -> None:
        self.first_hand, self.claims = hand, claims
        self.ranked = vec[i64](ranked)
        whole = 0.0
        for number in self.ranked:
            whole += self.targets.weights[number]
        self.searched, self.compared = whole * tuning.searched, whole * tuning.compared
        self.regained, self.most_nodes = int(tuning.regained), int(_NODES_FOR_A_TARGET * tuning.targets)
        self.overlap, self.widening = tuning.overlap, tuning.widening
        self.log_haste = log(tuning.haste / self.targets.per_copy)
        self.nodes = IntMap(2000)
        place: i64 = 0
        self.twins = 0
        for kind in range(i64(KINDS)):
            for copy in range(hand.loose(kind)):
                self.kind_at[place] = kind
                self.twins |= bit(place) >> 1 if copy else i64(0)
                place += 1

    def node_after(self, discard: i64, facts: i64) -> i64:
        """The node of the first hand, less a tile unless that is -1. `facts` are those of its next draw."""
        targets, stop = self.targets, self.stops[0]
        stop.hand.become(self.first_hand)
        places = stop.hand.size - 3 * stop.hand.declared_count
        gone: i64 = 0
        for place in range(places):
            gone = bit(place) if self.kind_at[place] == discard else gone
        if gone:
            stop.hand.remove(discard)
        stop.key, stop.kept, stop.claimed, stop.draws = 0, bit(places) - 1 - gone, 0, self.race.draws
        self.entry_end, self.link_end, self.weight = 0, 2, 0.0
        regained = self.regained if gone and self.prizes.unseen[discard] else i64(0)
        for number in self.ranked:
            if targets.cells[TARGET * number + SPARE] & gone == gone:
                self._list(number)
            elif regained and targets.add_regained(number, discard):
                self._list(targets.count - 1)
                regained -= 1
        node = self._node(0, 0, 0, -1)
        return self._node(0, 0, facts, node) if facts else node

    def _list(self, number: i64) -> None:
        if self.entry_end == len(self.entries):
            self.entries = enlarged(self.entries, self.entry_end + 1)
        self.entries[self.entry_end] = self.targets.entry(number)
        self.entry_end += 1
        self.weight += self.targets.weights[number]

    def _node(self, depth: i64, first: i64, facts: i64, staying: i64) -> i64:
        """For the hand at `stops[depth]`, whose entries are those from `first` on."""
        race, prizes, stop = self.race, self.prizes, self.stops[depth]
        link_end, first_step, hand = self.link_end, race.waiting_count, stop.hand
        useful, fewest = self._sort_by_kind(stop, first)
        waits = prizes.waits(hand) if fewest == 1 or depth == 0 else i64(0)
        widened = 1.0 + self.widening * float(fewest - 1)
        held = layers_of(hand.m, hand.p, hand.s, hand.z)
        kinds = useful | waits if stop.draws else i64(0)
        while kinds:
            one, kind = kinds & -kinds, lowest_bit(kinds)
            kinds ^= one
            if waits & one and prizes.unseen[kind]:
                prizes.add_wins(race, hand, kind, waits, facts)
            if useful & one:
                stop.copies = widened * float(prizes.unseen[kind])
                prizes.unseen[kind] -= 1
                self._follow(depth, kind, 0)
                sets = stop.sets[kind] & sets_on(one, one) & ~stop.claimed
                sets &= sets_within((held[0] | one, held[1], held[1], held[3]), 0)
                while sets and self.claims:
                    self._follow(depth, kind, sets & -sets)
                    sets &= sets - 1
                prizes.unseen[kind] += 1
        self.link_end = link_end
        return race.finish(first_step, stop.draws, staying)

    def _sort_by_kind(self, stop: _Stop, first: i64) -> tuple[i64, i64]:
        """Fills the stop's lists. Gives their kinds, and the fewest needs that any entry has unmet."""
        end, link = self.entry_end, self.link_end
        if link + 2 * MOST_NEEDS * (end - first) > len(self.links):
            self.links = enlarged(self.links, link + 2 * MOST_NEEDS * (end - first))
        entries, links, cells, heads, sets = (
            self.entries,
            self.links,
            self.targets.cells,
            stop.heads,
            stop.sets,
        )
        useful: i64 = 0
        fewest: i64 = MOST_NEEDS
        for at in range(first, end):
            entry = entries[at]
            unmet, target = entry & UNMET, TARGET * (entry >> NUMBER_SHIFT & NUMBER_MASK)
            if unmet & (unmet - 1) == 0:
                fewest = 1
                continue
            claimable = cells[target + SETS]
            own: i64 = 0
            count: i64 = 0
            while unmet:
                kind = cells[target + KINDS_AT + lowest_bit(unmet)]
                if not own >> kind & 1:
                    begun = -(useful >> kind & 1)
                    links[link], links[link + 1] = entry - (unmet & -unmet), heads[kind] & begun
                    heads[kind], sets[kind] = link, sets[kind] & begun | claimable
                    link += 2
                    own |= bit(kind)
                    useful |= own
                unmet &= unmet - 1
                count += 1
            fewest = count if count < fewest else fewest
        self.link_end = link
        return useful, fewest

    def _follow(self, depth: i64, kind: i64, claim: i64) -> None:
        """Adds the steps that take a tile, by a draw or for the set `claim`, and make the best discards."""
        stop, targets = self.stops[depth], self.targets
        links, cells, spared = self.links, targets.cells, stop.spared
        claimed = i64(claim | stop.claimed != 0)
        # Of two copies the later goes first.
        places = stop.kept & ~(self.twins & stop.kept >> 1)
        tried: i64 = 0
        always = places
        whole = 0.0
        link = stop.heads[kind]
        while link:
            entry, link = links[link], links[link + 1]
            number = entry >> NUMBER_SHIFT & NUMBER_MASK
            if cells[TARGET * number + SETS] & claim == claim:
                weight = targets.weight(entry, claimed)
                if weight:
                    worth = (
                        weight * (targets.payments[number] + self.race.loss + 1.0)
                        if self.race.for_points
                        else weight
                    )
                    whole += targets.weights[number]
                    spare = entry >> SPARE_SHIFT & places
                    always &= spare
                    while spare:
                        place = lowest_bit(spare)
                        spared[place] = spared[place] + worth if tried >> place & 1 else worth
                        tried |= spare & -spare
                        spare &= spare - 1
        if tried == 0:
            return
        if always:
            self._discard(depth, kind, claim, lowest_bit(always), 0)
            return
        earlier: i64 = 0
        least = 0.0
        for _ in range(i64(_MOST_DISCARDS) if whole >= self.compared else i64(1)):
            best: i64 = -1
            most = least
            rest = tried & ~earlier
            while rest:
                place = lowest_bit(rest)
                rest &= rest - 1
                if spared[place] > most:
                    best, most = place, spared[place]
            if best < 0:
                return
            self._discard(depth, kind, claim, best, earlier)
            earlier |= bit(best)
            least = least or most * _WORTH_TRYING

    def _discard(self, depth: i64, kind: i64, claim: i64, place: i64, earlier: i64) -> None:
        """Adds the step with one discard, unless one at an `earlier` place keeps all its targets."""
        stop, targets, race = self.stops[depth], self.targets, self.race
        first = end = self.entry_end
        if end + len(self.ranked) + self.regained > len(self.entries):
            self.entries = enlarged(self.entries, end + len(self.ranked) + self.regained)
        links, cells, entries = self.links, targets.cells, self.entries
        claimed = i64(claim | stop.claimed != 0)
        figure = SET_AT[lowest_bit(claim)] if claim else i64(-1)
        taken = stop.key + _KIND_SALTS[kind] + _CLAIM_SALTS[figure + 1]
        key, likeliest = taken, i64(0)
        total = top = paid = whole = 0.0
        ready = False
        link = stop.heads[kind]
        while link:
            entry, link = links[link], links[link + 1]
            number = entry >> NUMBER_SHIFT & NUMBER_MASK
            if entry >> SPARE_SHIFT + place & 1 and cells[TARGET * number + SETS] & claim == claim:
                weight = targets.weight(entry, claimed)
                if weight:
                    entries[end] = entry
                    end += 1
                    earlier &= entry >> SPARE_SHIFT
                    key += cells[TARGET * number + SALT]
                    total += weight
                    paid += weight * targets.payments[number]
                    whole += targets.weights[number]
                    ready = ready or entry & (entry - 1) & UNMET == 0
                    if weight > top:
                        top, likeliest = weight, entry
        if earlier:
            return
        sources = i64(FROM_WALL) if figure < 0 else i64(FROM_LEFT) if figure < PUNG else i64(FROM_ANY_RIVAL)
        if (whole < self.searched and not (ready and depth == 0)) or self.nodes.size > self.most_nodes:
            needs = size_of(likeliest & UNMET)
            log_weight = (
                log(top) if top == total else self.overlap * log(total) + (1.0 - self.overlap) * log(top)
            )
            node, scale = race.chain(needs, (log_weight / float(needs) + self.log_haste) / _LOG_TWO)
            example = cells[TARGET * (likeliest >> NUMBER_SHIFT & NUMBER_MASK) + EXAMPLE]
            race.add_ending(sources, kind, stop.copies, node, scale, paid / total, example)
            return
        node = self.nodes.get(key)
        if node == 0:
            self._move(stop, self.stops[depth + 1], kind, figure, place)
            self.stops[depth + 1].key, self.stops[depth + 1].claimed = taken, stop.claimed | claim
            self.entry_end = end
            node = self._node(depth + 1, first, 0, -1)
            self.entry_end = first
            self.nodes.put(key, node)
            if self.nodes.size & _BETWEEN_PAUSES == 0:
                let_signals_in()
        race.add_step(sources, kind, stop.copies, node)

    def _move(self, stop: _Stop, following: _Stop, kind: i64, figure: i64, place: i64) -> None:
        """Takes a tile, melds the set `figure` with it unless that is -1, and discards."""
        hand = following.hand
        hand.become(stop.hand)
        hand.add(kind, 1)
        hand.remove(self.kind_at[place])
        if figure >= 0:
            meld(hand, figure)
        following.kept = stop.kept ^ bit(place)
        following.draws = stop.draws - i64(figure < 0)


def meld(hand: Tiles, figure: i64) -> None:
    """Melds a set of loose tiles."""
    kinds = FIGURE_MASK[figure]
    while kinds:
        hand.add(lowest_bit(kinds), -copies_in(figure))
        kinds &= kinds - 1
    hand.declare(figure << STATE_BITS | MELDED)
