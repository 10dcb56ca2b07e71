"""The exchanges from thirteen tiles to a ready hand of any winning shape, and the tiles that help.

gauge = engine.tool(scorer, Gauge)
gauge.start(tiles, situation), then gauge.rule_out(seen) if any tiles are seen
gauge.measure(), then read gauge.exchanges, gauge.useful and gauge.discards
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import FOURS, ONES, ZERO, bit, kinds_of, lowest_bit, one_of
from fansolve.kernel.counts import RANKS, Counts, count_at, excess, packed, total
from fansolve.kernel.engines import Engine
from fansolve.kernel.frames import Frame
from fansolve.kernel.layers import Layers, layers_of, size_of
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten_frames import CORE, FRAME, FREE, NEXT, NODE, Families
from fansolve.kernel.shanten_sets import NEVER, SetDraws
from fansolve.kernel.shanten_sieve import Sieve
from fansolve.kernel.splitter import Splitter
from fansolve.kernel.suits import STORED_SUITS
from fansolve.kernel.tiles import Tiles
from fansolve_models.situation import PREVAILING_SHIFT, SEAT_SHIFT
from fansolve_models.tiles import HAND_SIZE

IMPOSSIBLE: Final = 32  # as `exchanges`: the melds, the winds or the tiles left allow no such hand
_FOUR_HONOURS: Final = 0x4444444
_NO_TILE: Final = -1


@final
class Gauge:
    """Holds tables and scratch values that change, so it serves one thread at a time."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.frames: Final = engine.frames.all
        self.forms: i64 = len(engine.rules.forms)
        self.families: Final = Families(engine.frames, len(engine.rules.forms))
        self.splitter: Final = Splitter(engine.frames, STORED_SUITS)
        self.sieve: Final = Sieve(self.families, self.splitter.picker)
        self.set_draws: Final = SetDraws()
        self.tiles = scorer.tiles
        self.held: Counts = ZERO, ZERO, ZERO, ZERO  # with the declared sets
        self.room: Counts = ZERO, ZERO, ZERO, ZERO  # the copies that can still be drawn
        self.exchanges: i64 = IMPOSSIBLE
        self.useful: i64 = 0  # a mask of kinds
        self.discards: i64 = 0  # of fourteen tiles, the kinds that can go and leave the hand as near
        self.surplus: i64 = 0  # 1 for fourteen tiles, of which one goes without an exchange

    def start(self, tiles: Tiles, situation: i64) -> None:
        """Takes thirteen tiles, or fourteen with no winning shape.

        Three fewer for each unnamed meld will do, where a form has free sets.
        """
        self.tiles = tiles
        self.splitter.seat = situation >> SEAT_SHIFT & 3
        self.splitter.prevailing = situation >> PREVAILING_SHIFT & 3
        self.surplus = i64(tiles.size == HAND_SIZE)
        m, p = tiles.m + tiles.declared_m, tiles.p + tiles.declared_p
        s, z = tiles.s + tiles.declared_s, tiles.z + tiles.declared_z
        self.held, self.room = (m, p, s, z), (FOURS - m, FOURS - p, FOURS - s, _FOUR_HONOURS - z)
        kongs = tiles.kongs
        while kongs:
            self.room = _beyond(self.room, _one(lowest_bit(kongs)))
            kongs &= kongs - 1

    def rule_out(self, seen: vec[i64]) -> None:
        """Takes copies by kind out of those that can be drawn."""
        self.room = _beyond(self.room, (packed(seen, 0), packed(seen, 1), packed(seen, 2), packed(seen, 3)))

    def measure(self) -> None:
        """Finds `exchanges`, `useful` and `discards` over every form."""
        self.exchanges, self.useful, self.discards = IMPOSSIBLE, 0, 0
        sieve, nodes, splitter = self.sieve, self.families.nodes, self.splitter
        sieve.start(_layers(self.held), self.tiles.declared_count, splitter.seat, splitter.prevailing)
        for lot in sieve.lots:
            near = sieve.keeping(lot, HAND_SIZE - 1 - self.exchanges)
            while near:
                node, before = sieve.lowest(lot, near), self.exchanges
                self._search(node, nodes[node + NEXT])
                near &= near - 1
                if near and self.exchanges < before:
                    near &= sieve.keeping(lot, HAND_SIZE - 1 - self.exchanges)

    def measure_form(self, form: i64) -> None:
        """The same for one, by its place in the rule set's forms."""
        self.exchanges, self.useful, self.discards = IMPOSSIBLE, 0, 0
        if self.tiles.declared_count <= self.families.declarable[form]:
            self._search(self.families.starts[form], self.families.starts[form + 1])

    def _ceiling(self, kinds: i64) -> i64:
        """The most exchanges that are of interest in a hand which can draw only these kinds."""
        return self.exchanges - i64(kinds & ~self.useful | self.surplus == 0)

    def _search(self, at: i64, end: i64) -> None:
        """Improves the answer by some nodes."""
        nodes, held = self.families.nodes, self.held
        while at < end:
            places, free = (nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]), nodes[at + FREE]
            # Each tile for which no frame here has a place takes an exchange.
            least = _size(_beyond(held, places)) - free - self.surplus
            if least > self.exchanges or (
                least == self.exchanges and free == 0 and least > self._ceiling(_kinds(_beyond(places, held)))
            ):
                at = nodes[at + NEXT]
            elif nodes[at + CORE] and self.tiles.declared_count == 0:
                self._try_choice(places, self.families.core(nodes[at + CORE]))
                at = nodes[at + NEXT]
            else:
                if nodes[at + FRAME] >= 0:
                    self._try(self.frames[nodes[at + FRAME]])
                at += NODE

    def _try_choice(self, places: Counts, core: Counts) -> None:
        """Draws what the core lacks, and then any of the other tiles until there are fourteen."""
        held, room = self.held, self.room
        drawn, unplaced = _beyond(core, held), _beyond(held, places)
        if not _fits(drawn, room):
            return
        others = HAND_SIZE - _size(drawn) - (self.tiles.size - _size(unplaced))
        # Each kind has one place at most outside the core.
        choices = _kinds(_beyond(_beyond(places, held), drawn)) & _kinds(_beyond(room, drawn))
        if size_of(choices) >= others:
            useful = _kinds(drawn) | (choices if others > 0 else ZERO)
            spare = _kinds(unplaced if others >= 0 else _beyond(held, core)) if self.surplus else ZERO
            self._offer(_size(drawn) + max(others, ZERO) - 1, useful, spare)

    def _offer(self, exchanges: i64, useful: i64, discards: i64) -> None:
        if exchanges < self.exchanges:
            self.exchanges, self.useful, self.discards = exchanges, useful, discards
        elif exchanges == self.exchanges:
            self.useful |= useful
            self.discards |= discards

    def _try(self, frame: Frame) -> None:
        splitter = self.splitter
        if not splitter.admits(frame, self.tiles):
            return
        held = splitter.m, splitter.p, splitter.s, splitter.z
        if frame.winning == 0:
            self._complete(frame, held, self.room, _NO_TILE)
            return
        # A frame that names its winning tile is tried with each such tile put by for the end. It must be
        # in a fixed piece that no declared set has taken.
        tiles = self.tiles
        declared = _beyond(held, (tiles.m, tiles.p, tiles.s, tiles.z))
        kinds = frame.winning & _kinds(self.room) & _kinds(_beyond(_fixed(frame), declared))
        while kinds:
            last = lowest_bit(kinds)
            kinds &= kinds - 1
            one = _one(last)
            with_last = held[0] + one[0], held[1] + one[1], held[2] + one[2], held[3] + one[3]
            self._complete(frame, with_last, _beyond(self.room, one), last)

    def _complete(self, frame: Frame, held: Counts, room: Counts, last: i64) -> None:
        """Draws what the fixed pieces lack, then the open groups. `last` is a winning tile put by, if any."""
        drawn = _beyond(_fixed(frame), held)
        # Otherwise the last draw is the winning tile, and no exchange.
        exchanges = _size(drawn) - i64(last == _NO_TILE)
        budget = self._ceiling(frame.allowed) - exchanges
        if budget < 0 or not _fits(drawn, room):
            return
        held, room = _beyond(held, _fixed(frame)), _beyond(room, drawn)
        draws, useful = self._open_draws(frame, held, room, budget)
        if draws <= budget:
            useful |= _kinds(drawn)
            spare = self._spare(frame, held, room, draws) if self.surplus else ZERO
            self._offer(exchanges + draws, useful if useful else bit(last), spare)

    def _spare(self, frame: Frame, held: Counts, room: Counts, draws: i64) -> i64:
        """The kinds of which the open groups, just measured, can do with one fewer."""
        if frame.free_sets:
            return self.set_draws.spare(held)
        spare, kinds = ZERO, _kinds(held)
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            fewer = _beyond(held, _one(kind))
            spare |= bit(kind) if self._open_draws(frame, fewer, room, draws)[0] <= draws else ZERO
        return spare

    def _open_draws(self, frame: Frame, held: Counts, room: Counts, budget: i64) -> tuple[i64, i64]:
        """The fewest draws for the open groups and the kinds that serve, or more than the budget."""
        splitter = self.splitter
        if frame.free_sets:
            # The free sets that are not declared are what the other tiles in play come to.
            fixed = _size(_fixed(frame)) + 2 * frame.free_pairs
            sets = (total(splitter.m + splitter.p + splitter.s + splitter.z) + 1 - fixed) // 3
            return self.set_draws.fewest(held, room, sets, frame.free_pairs, budget)
        if not frame.has_picks:
            return _pair_draws(held, room, frame.free_pairs) if frame.free_pairs else (ZERO, ZERO)
        fewest: i64 = NEVER
        useful: i64 = 0
        for opening in range(splitter.opening_count):
            rest = splitter.rest(frame, opening)
            if rest.is_regular:
                draws, kinds = self.set_draws.with_few_chows(
                    held, room, rest.sets, rest.pairs, rest.chows, budget
                )
            else:
                draws, kinds = splitter.pick_draws.fewest(rest, _layers(held), _layers(room), budget)
            if draws <= budget:
                useful = kinds | (useful if draws == fewest else ZERO)
                fewest = budget = draws
        return fewest, useful


def _beyond(tiles: Counts, others: Counts) -> Counts:
    m, p = excess(tiles[0], others[0]), excess(tiles[1], others[1])
    return m, p, excess(tiles[2], others[2]), excess(tiles[3], others[3])


def _fits(tiles: Counts, room: Counts) -> bool:
    m, p, s, z = _beyond(tiles, room)
    return m | p | s | z == 0


def _one(kind: i64) -> Counts:
    return one_of(kind, 0), one_of(kind, 1), one_of(kind, 2), one_of(kind, 3)


def _fixed(frame: Frame) -> Counts:
    return frame.m, frame.p, frame.s, frame.z


def _layers(tiles: Counts) -> Layers:
    return layers_of(tiles[0], tiles[1], tiles[2], tiles[3])


def _kinds(tiles: Counts) -> i64:
    return kinds_of(tiles[0], tiles[1], tiles[2], tiles[3])


def _size(tiles: Counts) -> i64:
    return total(tiles[0] + tiles[1] + tiles[2] + tiles[3])


def _pair_draws(held: Counts, room: Counts, pairs: i64) -> tuple[i64, i64]:
    """The fewest draws for this many pairs, and the kinds that serve. Four alike are two pairs."""
    lacking = pairs - total(_halves(held[0]) + _halves(held[1]) + _halves(held[2]) + _halves(held[3]))
    if lacking <= 0:
        return 0, 0
    m, p = _matchable(held[0], room[0]), _matchable(held[1], room[1])
    s, z = _matchable(held[2], room[2]), _matchable(held[3], room[3])
    singles = total(m + p + s + z)
    if singles >= lacking:
        return lacking, kinds_of(m, p, s, z)
    a, b, c, d = _halves(room[0] - m), _halves(room[1] - p), _halves(room[2] - s), _halves(room[3] - z)
    whole: i64 = 0
    for rank in range(i64(RANKS)):
        whole += count_at(a + b + c + d, rank)
    if singles + whole < lacking:
        return NEVER, 0
    return 2 * lacking - singles, kinds_of(m | a, p | b, s | c, z | d)


def _halves(counts: i64) -> i64:
    return counts >> 1 & 3 * ONES


def _matchable(held: i64, room: i64) -> i64:
    """One for each rank with an odd tile of which another can be drawn."""
    return held & (room | room >> 1 | room >> 2) & ONES
