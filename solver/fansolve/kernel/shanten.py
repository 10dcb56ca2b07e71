"""The exchanges from thirteen tiles to a ready hand of any winning shape, and the tiles that help.

gauge = engine.tool(scorer, Gauge)
gauge.start(tiles, situation), then gauge.rule_out(seen) if any tiles are seen
gauge.measure(), then read gauge.exchanges and gauge.useful
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import FOURS, ONES, ZERO, bit, kinds_of, lowest_bit, one_of
from fansolve.kernel.counts import DIGIT, RANKS, Counts, count_at, excess, packed, total
from fansolve.kernel.engines import Engine
from fansolve.kernel.frames import Frame
from fansolve.kernel.layers import layers_of
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten_frames import FRAME, FREE, NEXT, NODE, Families, Sieve
from fansolve.kernel.shanten_sets import NEVER, SetDraws
from fansolve.kernel.splitter import Splitter
from fansolve.kernel.suits import STORED_SUITS
from fansolve.kernel.tiles import Tiles
from fansolve_models.situation import PREVAILING_SHIFT, SEAT_SHIFT
from fansolve_models.tiles import HAND_SIZE

IMPOSSIBLE: Final = 32  # as `exchanges`: the melds, the winds or the tiles left allow no such hand
_FOUR_HONOURS: Final = 0x4444444
_NO_TILE: Final = -1
_TOO_FEW_TO_SIFT: Final = 24  # nodes, which take less time to try one by one


@final
class Gauge:
    """Holds tables and scratch values that change, so it serves one thread at a time."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.frames: Final = engine.frames.all
        self.forms: i64 = len(engine.rules.forms)
        self.families: Final = Families(engine.frames, len(engine.rules.forms))
        self.sieve: Final = Sieve(self.families)
        self.splitter: Final = Splitter(engine.frames, STORED_SUITS)
        self.set_draws: Final = SetDraws()
        self.tiles = scorer.tiles
        # The copies that can still be drawn.
        self.m: i64 = 0
        self.p: i64 = 0
        self.s: i64 = 0
        self.z: i64 = 0
        self.exchanges: i64 = IMPOSSIBLE
        self.useful: i64 = 0  # a mask of kinds

    def start(self, tiles: Tiles, situation: i64) -> None:
        """Takes thirteen tiles. Three fewer for each unnamed meld will do, where a form has free sets."""
        self.tiles = tiles
        self.splitter.seat = situation >> SEAT_SHIFT & 3
        self.splitter.prevailing = situation >> PREVAILING_SHIFT & 3
        self.m = FOURS - tiles.m - tiles.declared_m
        self.p = FOURS - tiles.p - tiles.declared_p
        self.s = FOURS - tiles.s - tiles.declared_s
        self.z = _FOUR_HONOURS - tiles.z - tiles.declared_z
        kongs = tiles.kongs
        while kongs:
            self._remove(lowest_bit(kongs), 1)
            kongs &= kongs - 1

    def rule_out(self, seen: vec[i64]) -> None:
        """Takes copies by kind out of those that can be drawn."""
        self.m, self.p = self.m - packed(seen, 0), self.p - packed(seen, 1)
        self.s, self.z = self.s - packed(seen, 2), self.z - packed(seen, 3)

    def measure(self) -> None:
        """Finds `exchanges` and `useful` over every form."""
        self.exchanges, self.useful = IMPOSSIBLE, 0
        if len(self.sieve.nodes) > _TOO_FEW_TO_SIFT:
            self._sift()
            return
        for form in range(self.forms):
            if self.tiles.declared_count <= self.families.declarable[form]:
                self._search(self.families.starts[form], self.families.starts[form + 1])

    def _sift(self) -> None:
        tiles, sieve, nodes = self.tiles, self.sieve, self.families.nodes
        sieve.start(
            tiles.m + tiles.declared_m,
            tiles.p + tiles.declared_p,
            tiles.s + tiles.declared_s,
            tiles.z + tiles.declared_z,
        )
        for word in range(sieve.words):
            near = sieve.within(word, tiles.declared_count, self.exchanges)
            while near:
                node, before = sieve.lowest(word, near), self.exchanges
                self._search(node, nodes[node + NEXT])
                near &= near - 1
                if near and self.exchanges < before:
                    near &= sieve.within(word, tiles.declared_count, self.exchanges)

    def measure_form(self, form: i64) -> None:
        """The same for one, by its place in the rule set's forms."""
        self.exchanges, self.useful = IMPOSSIBLE, 0
        families = self.families
        start, end = families.starts[form], families.starts[form + 1]
        if self.tiles.declared_count > families.declarable[form]:
            return
        if families.nodes[start + FREE]:
            self._search(start, end)
            return
        # With no other form's answer to beat, a rising ceiling keeps the search among the nearest frames.
        self.exchanges = 0
        while self.exchanges < HAND_SIZE:
            following = self._search(start, end)
            if self.useful:
                return
            self.exchanges = following
        self.exchanges = IMPOSSIBLE

    def _remove(self, kind: i64, copies: i64) -> None:
        self.m -= copies * one_of(kind, 0)
        self.p -= copies * one_of(kind, 1)
        self.s -= copies * one_of(kind, 2)
        self.z -= copies * one_of(kind, 3)

    def _search(self, at: i64, end: i64) -> i64:
        """Improves the answer by some nodes. Gives a bound on their frames that need more exchanges."""
        nodes, tiles = self.families.nodes, self.tiles
        following: i64 = IMPOSSIBLE
        m, p = tiles.m + tiles.declared_m, tiles.p + tiles.declared_p
        s, z = tiles.s + tiles.declared_s, tiles.z + tiles.declared_z
        while at < end:
            a, b, c, d = nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]
            # Each tile for which no frame here has a place takes an exchange.
            least = total(excess(m, a) + excess(p, b) + excess(s, c) + excess(z, d)) - nodes[at + FREE]
            if least > self.exchanges or (
                least == self.exchanges
                and nodes[at + FREE] == 0
                and kinds_of(excess(a, m), excess(b, p), excess(c, s), excess(d, z)) & ~self.useful == 0
            ):
                following = least if least < following else following
                at = nodes[at + NEXT]
                continue
            if nodes[at + FRAME] >= 0:
                self._try(self.frames[nodes[at + FRAME]])
                following = self.exchanges + 1
            at += NODE
        return following

    def _try(self, frame: Frame) -> None:
        splitter = self.splitter
        if not splitter.admits(frame, self.tiles):
            return
        held = splitter.m, splitter.p, splitter.s, splitter.z
        if frame.winning == 0:
            self._complete(frame, held, _NO_TILE)
            return
        # A frame that names its winning tile is tried with each such tile put by for the end.
        tiles, kinds = self.tiles, frame.winning & kinds_of(self.m, self.p, self.s, self.z)
        while kinds:
            last = lowest_bit(kinds)
            kinds &= kinds - 1
            a, b, c, d = one_of(last, 0), one_of(last, 1), one_of(last, 2), one_of(last, 3)
            # The copies of it in fixed pieces that no declared set has taken.
            undeclared = (frame.m + tiles.m - held[0]) & DIGIT * a | (frame.p + tiles.p - held[1]) & DIGIT * b
            undeclared |= (frame.s + tiles.s - held[2]) & DIGIT * c | (
                frame.z + tiles.z - held[3]
            ) & DIGIT * d
            if undeclared:
                self._remove(last, 1)
                self._complete(frame, (held[0] + a, held[1] + b, held[2] + c, held[3] + d), last)
                self._remove(last, -1)

    def _complete(self, frame: Frame, held: Counts, last: i64) -> None:
        """Draws what the fixed pieces lack, then the open groups. `last` is a winning tile put by, if any."""
        m, p = excess(frame.m, held[0]), excess(frame.p, held[1])
        s, z = excess(frame.s, held[2]), excess(frame.z, held[3])
        # Otherwise the last draw is the winning tile, and no exchange.
        exchanges = total(m + p + s + z) - i64(last == _NO_TILE)
        if exchanges > self.exchanges:
            return
        if excess(m, self.m) | excess(p, self.p) | excess(s, self.s) | excess(z, self.z):
            return
        useful = kinds_of(m, p, s, z)
        rest = held[0] + m - frame.m, held[1] + p - frame.p, held[2] + s - frame.s, held[3] + z - frame.z
        room = self.m - m, self.p - p, self.s - s, self.z - z
        if frame.free_sets:
            # The free sets that are not declared are what the other tiles in play come to.
            fixed = total(frame.m + frame.p + frame.s + frame.z) + 2 * frame.free_pairs
            sets = (total(held[0] + held[1] + held[2] + held[3]) + 1 - fixed) // 3
            exchanges += self.set_draws.fewest(rest, room, sets, frame.free_pairs)
            useful |= self.set_draws.useful
        elif frame.free_pairs:
            draws, kinds = _pair_draws(rest, room, frame.free_pairs)
            exchanges += draws
            useful |= kinds
        elif frame.has_picks:
            draws, kinds = self._pick_draws(frame, rest, room, self.exchanges - exchanges)
            exchanges += draws
            useful |= kinds
        if exchanges <= self.exchanges:
            kept = self.useful if exchanges == self.exchanges else ZERO
            self.exchanges, self.useful = exchanges, kept | (useful if useful else bit(last))

    def _pick_draws(self, frame: Frame, held: Counts, room: Counts, budget: i64) -> tuple[i64, i64]:
        """The fewest draws for the picks and the kinds that serve, or `NEVER` if past the budget."""
        splitter = self.splitter
        fewest: i64 = NEVER
        useful: i64 = 0
        for opening in range(splitter.opening_count):
            rest = splitter.rest(frame, opening)
            if rest.least_draws(total(held[0]), total(held[1]), total(held[2]), total(held[3])) > budget:
                continue
            if rest.is_regular:
                draws = self.set_draws.with_few_chows(held, room, rest.sets, rest.pairs, rest.chows)
                kinds = self.set_draws.useful
            else:
                in_hand = layers_of(held[0], held[1], held[2], held[3])
                in_wall = layers_of(room[0], room[1], room[2], room[3])
                draws, kinds = splitter.pick_draws.fewest(rest, in_hand, in_wall, budget)
            if draws <= budget:
                useful = kinds | (useful if draws == fewest else ZERO)
                fewest = budget = draws
        return fewest, useful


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
