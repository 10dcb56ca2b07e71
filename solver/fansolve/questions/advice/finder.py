"""Lists the likeliest legal winning hands.

It goes through the rule set's layouts, filling each one's *slots* with groups, the likeliest first, while the
hand could still weigh as much as a *floor*. The floor is lowered until there are targets enough.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import enlarged, enlarged_floats, zeros
from fansolve.kernel.conditions import winds_of
from fansolve.kernel.counts import excess, total
from fansolve.kernel.engines import Engine
from fansolve.kernel.figures import FIGURE_MASK
from fansolve.kernel.frames import Frame
from fansolve.kernel.picks import FramePick, left_in
from fansolve.kernel.race import RIVALS
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten_frames import FRAME, FREE, NEXT, NODE, Families
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.hopes import Hopes
from fansolve.questions.advice.odds import Odds
from fansolve.questions.advice.prizes import Prizes
from fansolve.questions.advice.targets import MOST_NEEDS, Targets
from fansolve.questions.advice.trials import Trials
from fansolve.questions.advice.tuning import Tuning
from fansolve.questions.nearest.bounds import asked_shapes
from fansolve.questions.nearest.ceilings import EMPTY
from fansolve.questions.nearest.pauses import let_signals_in
from fansolve_models.groups import MELDED, PAIR, SINGLE, STATE_BITS
from fansolve_models.situation import DISCARD, SELF_DRAWN
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS
from fansolve_models.vocabulary.shapes import FIGURE_BITS, MAY_MELD

_SETS: Final = vec[i64](range(PAIR))
_PAIRS: Final = vec[i64](range(PAIR, SINGLE))

# A slot's cells. Its options lie in `options` from `_FIRST` to `_END`.
_FIRST: Final = 0
_END: Final = 1
_ALIKE: Final = 2  # the slots after it with the same options, which take them in order
_SKIP: Final = 3  # 1 if those must take a different one
_SLOT: Final = 4

# Of a hand's weight once it has claimed, the part that is left when one of its sets holds the winning tile.
_AFTER_CLAIMS: Final = 0.7
_GROWTH: Final = 0.9  # targets grow in number about as the floor falls to this power
_STEPS_FOR_A_TARGET: Final = 1500  # the work allowed; a step is a group tried
_SCORING: Final = 30
_STEEPEST_FALL: Final = 10.0
_ENOUGH: Final = 0.75  # of the targets wanted


@final
class Finder:
    def __init__(self, engine: Engine, scorer: Scorer, targets: Targets, prizes: Prizes) -> None:
        self.engine: Final = engine
        self.scorer: Final = scorer
        self.targets: Final = targets
        self.prizes: Final = prizes
        self.odds: Final = Odds()
        self.trials: Final = Trials(targets, prizes, self.odds)
        self.families: Final = Families(engine.frames, len(engine.instances.shapes))
        self.asked: Final = asked_shapes(engine.instances)
        self.hopes_by_shape: Final[dict[int, Hopes]] = {}
        self.hopes = self._hopes(0)
        self.hand = Tiles()
        self.winds: i64 = 0
        self.most_needs: i64 = 0
        self.givers = 1.0  # of a tile that wins by discard
        self.options = zeros(0)  # pieces: a figure and its rights
        self.hopes_of = vec[float]()  # by option
        self.option_end: i64 = 0
        self.free_options: Final = zeros(3)  # where the sets start, where the pairs do, and their end
        self.picked: Final[dict[FramePick, tuple[int, int]]] = {}  # the same for the picks met so far
        self.slots: Final = zeros(_SLOT * HAND_SIZE)
        self.beyond: Final = vec[float]([1.0] * HAND_SIZE)  # by slot: the best for those with other options
        self.slot_count: i64 = 0
        self.rights: i64 = 0  # to take from the options
        self.last_copies: i64 = 0  # a mask of kinds
        self.floor = 0.0
        self.ceiling = 0.0  # the last floor, above which every hand has been tried
        self.steps: i64 = 0  # left
        self.most_targets: i64 = 0

    def run(self, hand: Tiles, claims: bool, most_needs: i64, tuning: Tuning) -> list[int]:
        """The numbers of the targets, the likeliest first."""
        self._start(hand, claims, most_needs, tuning)
        targets, wanted = self.targets, tuning.targets
        self.ceiling, self.floor = 1e9, self.givers * targets.per_copy
        lowest = math.pow(targets.per_copy / 2.0, float(self.most_needs))
        while True:
            self._try_frames()
            let_signals_in()
            found, best = self._above_floor()
            lowest = max(lowest, best / tuning.range)
            if found >= _ENOUGH * wanted or self.floor <= lowest or self.steps < 0:
                break
            fall = min(math.pow(wanted / max(found, 1.0), _GROWTH), _STEEPEST_FALL)
            self.ceiling, self.floor = self.floor, max(self.floor / fall, lowest)
        weights = list(targets.weights[: targets.count])
        least = self.floor if found else 1e-300
        numbers = [number for number, weight in enumerate(weights) if weight >= least]
        return sorted(numbers, key=weights.__getitem__, reverse=True)

    def _start(self, hand: Tiles, claims: bool, most_needs: i64, tuning: Tuning) -> None:
        prizes = self.prizes
        self.hand, self.most_needs = hand, min(most_needs, i64(MOST_NEEDS - 1))
        self.winds = winds_of(prizes.drawn)
        self.givers = 1.0 + RIVALS * prizes.giving
        self.steps = int(_STEPS_FOR_A_TARGET * tuning.targets)
        self.most_targets = int(4 * tuning.targets)
        chow, pung = (tuning.chow, tuning.pung) if claims else (0.0, 0.0)
        self.odds.start(hand, self.targets, chow, pung)
        self.trials.start(hand, claims)
        self.last_copies = 0
        for kind in range(i64(KINDS)):
            self.last_copies |= i64(prizes.last_tile(prizes.unseen[kind], hand.loose(kind)) != 0) << kind
        self.option_end = 0
        self.picked.clear()
        self.free_options[1] = self._add_options(_SETS, MAY_MELD)
        self.free_options[2] = self._add_options(_PAIRS, 0)

    def _above_floor(self) -> tuple[float, float]:
        """How many targets weigh as much as the floor, and the greatest weight."""
        found = best = 0.0
        for number in range(self.targets.count):
            weight = self.targets.weights[number]
            found += 1.0 if weight >= self.floor else 0.0
            best = max(best, weight)
        return found, best

    def _add_options(self, figures: vec[i64], rights: i64) -> i64:
        """Adds those that can be made, the likeliest first. Gives their end."""
        first = end = self.option_end
        if end + len(figures) > len(self.options):
            self.options = enlarged(self.options, end + len(figures))
            self.hopes_of = enlarged_floats(self.hopes_of, len(self.options))
        options, hopes = self.options, self.hopes_of
        for figure in figures:
            hope = self.odds.hope(figure)
            if hope:
                at = end
                while at > first and hopes[at - 1] < hope:
                    options[at], hopes[at] = options[at - 1], hopes[at - 1]
                    at -= 1
                options[at], hopes[at] = figure | rights, hope
                end += 1
        self.option_end = end
        return end

    def _try_frames(self) -> None:
        hand, nodes = self.hand, self.families.nodes
        m, p = hand.m + hand.declared_m, hand.p + hand.declared_p
        s, z = hand.s + hand.declared_s, hand.z + hand.declared_z
        # Each tile with no place in a layout is exchanged for one that has at most four copies.
        most_unplaced = hand.size - HAND_SIZE
        weight = self.givers * RIVALS * COPIES * self.targets.per_copy
        while weight >= self.floor and most_unplaced < self.most_needs:
            weight *= COPIES * self.targets.per_copy
            most_unplaced += 1
        at: i64 = 0
        while at < len(nodes):
            a, b, c, d = nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]
            if (
                total(excess(m, a) + excess(p, b) + excess(s, c) + excess(z, d)) - nodes[at + FREE]
                > most_unplaced
            ):
                at = nodes[at + NEXT]
                continue
            if nodes[at + FRAME] >= 0:
                self._try_frame(self.engine.frames.all[nodes[at + FRAME]])
            at += NODE

    def _try_frame(self, frame: Frame) -> None:
        odds, pieces = self.odds, self.trials.pieces
        # With no minimum, a plainer form has found every hand of one that adds no wins.
        if not (frame.adds_wins or self.engine.minimum):
            return
        taken = self.scorer.place_declared(frame, self.hand, self.prizes.drawn)
        if taken < 0:
            return
        free_sets = frame.free_sets - self.hand.declared_count
        weight = gain = 1.0
        count: i64 = 0
        for index in range(len(frame.pieces)):
            piece = frame.pieces[index]
            if taken >> index & 1:
                free_sets += 1
            elif weight * gain * self.givers >= self.floor:
                factor = odds.factor(piece & FIGURE_BITS)
                weight *= factor
                gain *= odds.gain(piece & FIGURE_BITS) if factor < 1.0 and piece & MAY_MELD else 1.0
                odds.use(piece & FIGURE_BITS)
                pieces[count] = piece
                count += 1
        if weight * gain * self.givers >= self.floor and frame.has_picks:
            self.rights = 0
            for opening in self.scorer.openings():
                self._add_picks(frame, opening, count)
                self._fill_from(count, weight, gain, -1)
        elif weight * gain * self.givers >= self.floor:
            self.slot_count, self.rights = count, 0 if frame.free_melded else MAY_MELD
            self._add_slots(free_sets, self.free_options[0], self.free_options[1], 0)
            self._add_slots(frame.free_pairs, self.free_options[1], self.free_options[2], 0)
            self._fill_from(
                count, weight, gain, frame.shape if frame.kinds == 0 and frame.sets == 4 else i64(-1)
            )
        self.steps -= count
        for index in range(count):
            odds.put_back(pieces[index] & FIGURE_BITS)

    def _add_picks(self, frame: Frame, opening: i64, first_slot: i64) -> None:
        self.slot_count = first_slot
        for at, pick in enumerate(frame.picks):
            if pick not in self.picked:
                start = self.option_end
                self.picked[pick] = (start, self._add_options(pick.figures, pick.rights))
            first, end = self.picked[pick]
            self._add_slots(left_in(opening, at), first, end, i64(pick.different))

    def _add_slots(self, count: i64, first: i64, end: i64, skip: i64) -> None:
        slots = self.slots
        for alike in range(count - 1, -1, -1):
            at = _SLOT * self.slot_count
            slots[at + _FIRST], slots[at + _END], slots[at + _ALIKE], slots[at + _SKIP] = (
                first,
                end,
                alike,
                skip,
            )
            self.slot_count += 1

    def _fill_from(self, slot: i64, weight: float, gain: float, shape: i64) -> None:
        """`shape` is the form whose bounds hold, or -1."""
        best = beyond = self.givers
        for at in range(self.slot_count - 1, slot - 1, -1):
            first = self.slots[_SLOT * at + _FIRST]
            if first == self.slots[_SLOT * at + _END]:
                return
            beyond = beyond if self.slots[_SLOT * at + _ALIKE] else best
            self.beyond[at] = beyond
            best *= self.hopes_of[first]
        state: i64 = 0
        worth: i64 = 0
        if shape >= 0 and not self.asked[shape] and self._hopes(shape).tells():
            hopes = self.hopes = self._hopes(shape)
            state = EMPTY
            for index in range(self.hand.declared_count):
                code = self.hand.declared_set(index)
                state = hopes.ceilings.after(state, code, self.winds)
                worth += hopes.of_set(code, index, self.winds)
        self._fill(slot, -1, weight, gain, state, state, worth, 0)

    def _fill(
        self,
        slot: i64,
        first: i64,
        weight: float,
        gain: float,
        closed: i64,
        opened: i64,
        worth: i64,
        kinds: i64,
    ) -> None:
        """Fills the slots from this one on, starting at the option `first` unless that is -1.

        `closed` and `opened` are the bounds' states without a further claim and with one, or 0 for no bounds.
        """
        if slot == self.slot_count:
            self._weigh(weight, gain, closed, opened, worth, kinds & self.last_copies != 0)
            return
        odds, hopes, options, hopes_of = self.odds, self.hopes, self.options, self.hopes_of
        cells = _SLOT * slot
        alike, skip = self.slots[cells + _ALIKE], self.slots[cells + _SKIP]
        least = self.floor / (weight * gain * self.beyond[slot])
        for at in range(self.slots[cells + _FIRST] if first < 0 else first, self.slots[cells + _END]):
            hope, later = hopes_of[at], 1.0
            for _ in range(alike):
                later *= hope
            self.steps -= 1
            if hope * later < least or self.steps < 0:
                return
            piece = options[at] & ~self.rights
            figure = piece & FIGURE_BITS
            factor = odds.factor(figure)
            own = odds.gain(figure) if factor < 1.0 and piece & MAY_MELD else 1.0
            if factor * own * later < least:
                continue
            fours = odds.use(figure)
            self.trials.pieces[slot] = piece
            if_closed, if_opened, more = closed, opened, worth
            if closed:
                code = figure << STATE_BITS
                if_closed = hopes.ceilings.after(closed, code, self.winds)
                claimed = i64(own > 1.0 and (gain == 1.0 or self.hand.declared_count > 1))
                if_opened = hopes.ceilings.after(opened, code | MELDED * claimed, self.winds)
                more += fours * hopes.links.of_four_copies
                if figure < PAIR:
                    more += hopes.of_set(code, slot + self.hand.declared_count, self.winds)
                else:
                    more += hopes.links.of_group(code, self.winds)
            following = at + skip if alike else i64(-1)
            self._fill(
                slot + 1,
                following,
                weight * factor,
                gain * own,
                if_closed,
                if_opened,
                more,
                kinds | FIGURE_MASK[figure],
            )
            odds.put_back(figure)

    def _weigh(self, weight: float, gain: float, closed: i64, opened: i64, worth: i64, last: bool) -> None:
        """Tries a full hand if the most that it can weigh lies between the floor and the ceiling."""
        if_opened = self._ways(opened, worth, last) * gain * _AFTER_CLAIMS if gain > 1.0 else 0.0
        if weight * max(if_opened, self.givers) < self.floor:
            return
        if_closed = self._ways(closed, worth, last)
        if self.floor <= weight * max(if_opened, if_closed) < self.ceiling:
            self.trials.attempt(self.slot_count, self.most_needs, if_closed > 0.0, if_opened > 0.0)
            self.steps = self.steps - _SCORING if self.targets.count < self.most_targets else i64(-1)

    def _ways(self, state: i64, worth: i64, last: bool) -> float:
        """The most players who may give the winning tile."""
        if state == 0 or (self.prizes.rivals and self.hopes.may_win(state, worth, DISCARD, last)):
            return self.givers
        return float(self.hopes.may_win(state, worth, SELF_DRAWN, last))

    def _hopes(self, shape: i64) -> Hopes:
        hopes = self.hopes_by_shape.get(shape)
        if hopes is None or hopes.is_overgrown():
            hopes = self.hopes_by_shape[shape] = Hopes(self.engine, self.scorer, shape)
        return hopes
