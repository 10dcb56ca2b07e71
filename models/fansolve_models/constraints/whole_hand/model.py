"""The whole hand: tiles, situation, one reading of them, and its score.

Every winning hand, in its best reading, is a solution. Three things that hold of *all* alternatives
cannot be said at once: that no other tile would have won, that no other choice of fans is better, and
that no other reading is. The caller checks a solution by scoring it, and uses the methods here to add
what it learns. None of them removes a hand's best reading, so infeasibility is always a proof.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy

from fansolve_models.constraints import decomposition
from fansolve_models.constraints.instances import Instances
from fansolve_models.constraints.whole_hand.choice import Exchange
from fansolve_models.constraints.whole_hand.hand import UnknownHand, Values
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, total
from fansolve_models.constraints.whole_hand.reading import UnknownReading
from fansolve_models.constraints.whole_hand.split import Layouts, fits, is_plain, reads_as
from fansolve_models.constraints.whole_hand.tally import Tally
from fansolve_models.constraints.whole_hand.waits import UnknownWaits, other_wait
from fansolve_models.hands import PlainHand
from fansolve_models.situation import MOST_BONUS_TILES, Situation
from fansolve_models.tiles import COPIES
from fansolve_models.vocabulary.shapes import Layout, Shape
from fansolve_models.vocabulary.words import Matches


class WholeHand:
    """`times` says how often each item counts, by key, and `scores` whether it does."""

    def __init__(self, instances: Instances, layouts: Layouts = decomposition.layouts) -> None:
        self.instances, self.layouts = instances, layouts
        logic = self.logic = Logic()
        self.hand = UnknownHand(logic, instances.rules.facts)
        self.sole = logic.new()
        asked = (w.shapes for clause in instances.clauses for w in clause.when if isinstance(w, Matches))
        shapes = dict.fromkeys(shape for each in asked for shape in each)
        self.fits = {shape: fits(logic, self.hand, layouts(shape)) for shape in shapes}
        self._tallies: list[Tally] = []
        self._exchanges: list[tuple[int, Exchange]] = []
        self._has_other_wait = False
        self.waits: UnknownWaits | None = None  # made only if their number is asked about
        self._recognised: frozenset[Shape] = frozenset()
        self.tally = self.new_tally()
        logic.implies([], self.tally.wins)
        self.reading = self.tally.reading
        self.times = {
            key: logic.named(
                total(instances.all[at].times * self.tally.counted[at] for at in own), MOST_BONUS_TILES, key
            )
            for key, own in instances.of_item.items()
        }
        self.scores = {key: logic.at_least(times, 1) for key, times in self.times.items()}

    def copy(self) -> "WholeHand":
        """The same variables, in a model that can be added to separately."""
        other = copy(self)
        other.logic = Logic(self.logic)
        other._tallies, other._exchanges = list(self._tallies), list(self._exchanges)
        other.waits = self.waits and self.waits.copy()
        return other

    def new_tally(self) -> Tally:
        """One more reading of the same hand, with its score."""
        forms = self.instances.rules.forms
        reading = UnknownReading(self.logic, self.hand, forms, self.layouts, self.sole, self.fits)
        tally = Tally(self.logic, reading, self.instances)
        for number, exchange in self._exchanges:
            tally.choices[number].rule_out(self.logic, exchange)
        self._tallies.append(tally)
        return tally

    def better_the_choices(self, value: Values) -> bool:
        """Rules out a solution's choices of fans where they are not the best. Says whether any was not."""
        exchanges = [
            (number, exchange)
            for tally in self._tallies
            for number, choice in enumerate(tally.choices)
            if (exchange := choice.better(value))
        ]
        for number, exchange in exchanges:
            for tally in self._tallies:
                tally.choices[number].rule_out(self.logic, exchange)
        self._exchanges += exchanges
        return bool(exchanges)

    def settle(
        self, hand: PlainHand, situation: Situation, times: Mapping[str, int], points: int, basic: int
    ) -> None:
        """One hand in one situation has exactly this score."""
        logic = self.logic
        this = [self.hand.equals(logic, hand), self.hand.situation.equals(logic, situation)]
        values = [(number, times.get(key, 0)) for key, number in self.times.items()]
        values += [(self.tally.points, points), (self.tally.basic, basic)]
        logic.model.add_bool_and([logic.among(number, [n]) for number, n in values]).only_enforce_if(this)

    def is_hand(self, hand: PlainHand, situation: Situation) -> Literal:
        """Whether it is this hand, in any situation where it has the same splits and waits."""
        logic, unknown = self.logic, self.hand.situation
        layouts = [layout for shape in self.instances.shapes for layout in self.layouts(shape)]
        winds = [
            unknown.has(logic, name, getattr(situation, name))
            for name in ("seat", "prevailing")
            if any(getattr(layout, name) >= 0 for layout in layouts)
        ]
        return logic.all_of([self.hand.equals(logic, hand), *winds])

    def settle_wait(self, hand: PlainHand, situation: Situation, sole: bool) -> None:
        self.logic.implies([self.is_hand(hand, situation)], self.sole if sole else ~self.sole)

    def recognise(self, shape: Shape) -> bool:
        """A hand fits a shape whenever its reading has that shape's groups. Says whether that is news."""
        layouts = [layout for layout in self.layouts(shape) if not is_plain(layout)]
        if shape in self._recognised or not layouts:
            return False
        self._recognised |= {shape}
        for layout in layouts:
            self.logic.implies(reads_as(self.logic, self.hand, self.reading.split, layout), self.fits[shape])
        return True

    def holds_undeclared(self, reading: UnknownReading, figures: Iterable[int]) -> list[Literal]:
        """Whether a reading has these groups among its loose tiles."""
        return [self.logic.at_least(reading.undeclared[f], n) for f, n in Counter(figures).items()]

    def waits_between(self, least: int, most: int) -> Literal:
        """Whether so many kinds would have completed the thirteen tiles."""
        self.waits = self.waits or UnknownWaits(self.logic, self.hand, self._winning_layouts(), self.sole)
        return self.waits.between(self.logic, least, most)

    def mark_waits(self, when: list[Literal], kinds: Iterable[int]) -> None:
        """Where all of these hold, these kinds too complete the shape of the thirteen tiles."""
        for kind in kinds:
            self.logic.implies([*when, self._is_wait(kind)], ~self.sole)
            if self.waits:
                fifth = self.logic.at_least(self.hand.owned[kind], COPIES)
                self.logic.implies(when, self.waits.marked[kind], fifth)

    def wins_with(self, form: Shape, figures: Iterable[int], winning: int) -> list[Literal]:
        """Whether the hand is read in a form, has these loose groups, and is won on this kind."""
        return [
            self.reading.shapes[form],
            *self.holds_undeclared(self.reading, figures),
            self.hand.winning[winning],
        ]

    def demand_other_wait(self) -> None:
        """A wait that is not sole has a second tile that wins. It doubles the splits, so it is put off."""
        if not self._has_other_wait:
            self._has_other_wait = True
            other = other_wait(self.logic, self.hand, self._winning_layouts(), ~self.sole)
            for kind, literal in enumerate(other):
                self.logic.implies([literal], self._is_wait(kind))

    def _winning_layouts(self) -> list[Layout]:
        return [layout for form in self.instances.rules.forms for layout in self.layouts(form)]

    def _is_wait(self, kind: int) -> Literal:
        """Whether a kind that completes the shape counts as a wait, under the rule set's reading."""
        copies = {"owned": self.hand.owned, "undeclared": self.hand.loose}.get(self.instances.rules.waits)
        return ~self.logic.at_least(copies[kind], COPIES) if copies else self.logic.true
