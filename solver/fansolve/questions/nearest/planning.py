"""Works out where the hands that meet a goal lie, from the fans' own declarations.

A hand can meet a fan's conditions and never score it, as a concealed hand never scores Self-Drawn. Trying
every such hand would take minutes, so a plan for known declared sets also reckons with the fan's *rivals*.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, reduce
from math import inf
from operator import or_
from typing import Final

from fansolve.kernel.frames import Frame
from fansolve.kernel.situations import by_discard, seated
from fansolve.questions.nearest.bounds import asked_shapes, can_bound
from fansolve.questions.nearest.goal import EITHER, Goal, is_ordinary
from fansolve.questions.nearest.outlines import Sketch, slots_of
from fansolve.questions.nearest.rivals import Rival, Rivalry, outweighs
from fansolve.questions.nearest.sketching import Sketching, Slots, with_declared
from fansolve_models.constraints.instances import Clause, Instances
from fansolve_models.constraints.totals import doubled, least_sum_for, ordinary_total
from fansolve_models.situation import DISCARD, SELF_DRAWN
from fansolve_models.vocabulary.shapes import Shape
from fansolve_models.vocabulary.words import Form, Matches

# A shape with more frames is searched whole, by its families, unless none of its hands will do.
_FEW_FRAMES: Final = 12

_sketching = lru_cache(maxsize=256)(Sketching)


@dataclass
class Draft:
    """The fields of a `SearchPlan`. `sketches` gives the ways to win for each frame's index and sketch."""

    sketches: dict[tuple[int, Sketch], int] = field(default_factory=lambda: defaultdict(int))
    shapes: set[int] = field(default_factory=set)
    past_bounds: set[int] = field(default_factory=set)
    ways: int = 0
    only_last: bool = True


class Planner:
    def __init__(self, instances: Instances, frames: list[Frame]) -> None:
        self.instances = instances
        self.frames = frames
        self.asked = asked_shapes(instances)
        self.starts = cache(self._starts)
        self.rivalry = Rivalry(instances)
        self.most_for = cache(self._most_for)
        self.most_added = cache(self._most_added)
        self.forms = cache(self._forms)
        self.matched = cache(self._matched)
        self.past_bounds = cache(self._past_bounds)

    def everywhere(self) -> Draft:
        shapes = {frame.shape for frame in self.frames if frame.adds_wins}
        return Draft({}, shapes, set(range(len(self.instances.shapes))), EITHER, only_last=False)

    def rough(self, goal: Goal) -> Draft:
        """For a fan, with any winds and declared sets."""
        return self.draft(goal.has, _by_way(_seatings(goal.unseated), goal.ways), None, goal.claims)

    def own(self, goal: Goal, declared: Sequence[int]) -> Draft:
        """It leaves out the shapes that are never worth enough, too."""
        wins = _by_way([goal.situation], goal.ways)
        draft = self.draft(goal.has, wins, declared, goal.claims) if goal.has else self.everywhere()
        needed = least_sum_for(self.instances.rules.scheme, goal.points)
        if needed and is_ordinary(goal.situation):
            for shapes in (draft.shapes, draft.past_bounds):
                shapes -= {shape for shape in shapes if self.most_for(shape) < needed}
        return draft

    def draft(
        self, fan: str, wins: dict[int, tuple[int, ...]], declared: Sequence[int] | None, claims: bool
    ) -> Draft:
        """`wins` has the possible situations for each way to win."""
        draft = Draft()
        for way, situations in wins.items():
            sketching = _sketching(situations)
            for clause in self.instances.clauses:
                if clause.item.key == fan and sketching.is_possible(clause):
                    draft.ways |= way
                    draft.only_last &= sketching.needs_last_tile(clause)
                    if matched := self.matched(clause):
                        draft.shapes |= matched
                        continue
                    for form in self.forms(clause):
                        self._add_form(draft, sketching, way, clause, form, declared, claims)
        return draft

    def _add_form(
        self,
        draft: Draft,
        sketching: Sketching,
        way: int,
        clause: Clause,
        form: int,
        declared: Sequence[int] | None,
        claims: bool,
    ) -> None:
        for frame, slots, is_whole_shape in self.starts(form):
            starts = [slots] if declared is None else with_declared(slots, declared, claims)
            sketches: Iterator[Sketch]
            sketches = (each for start in starts for each in sketching.meeting(clause, Sketch(start)))
            for rival in self.rivalry.rivals(clause) if declared is not None else ():
                sketches = self._despite(rival, clause, sketches, sketching, form, draft)
            for sketch in (each for met in sketches for each in sketching.scoring(clause, met)):
                if can_bound(frame, self.asked):
                    draft.past_bounds |= self.past_bounds(clause, form)
                if is_whole_shape:
                    draft.shapes.add(form)
                    break
                draft.sketches[frame.index, sketch] |= way

    def _despite(
        self,
        rival: Rival,
        clause: Clause,
        sketches: Iterable[Sketch],
        sketching: Sketching,
        form: int,
        draft: Draft,
    ) -> Iterator[Sketch]:
        """Those of the sketches' hands in which the rival need not displace the clause."""
        for sketch in sketches:
            is_certain = sketching.is_certain(rival.clause, sketch, self.instances.shapes[form])
            if not is_certain or (rival.clause.alone and not self._beats_sums(rival.clause, form, sketching)):
                yield sketch
                continue
            rescuers = [
                each
                for each in rival.rescuers
                if form in self.forms(each)
                and sketching.is_possible(each)
                and any(sketching.finding(each, sketch))
            ]
            together = [
                each
                for each in (clause, *rescuers)
                for _ in range(sketching.most_times(each, sketch, len(self.rivalry.of_clause[each])))
            ]
            if outweighs(rival.clause, together):
                continue
            if rival.times is not None:
                yield from sketching.scoring(clause, sketch, rival.times)
            for rescuer in rescuers:
                matched = self.matched(rescuer)
                if matched and form not in matched:
                    draft.shapes |= matched
                else:
                    yield from sketching.finding(rescuer, sketch)

    def _starts(self, form: int) -> list[tuple[Frame, Slots, bool]]:
        """Each frame of a form with its slots or, if they are many, slots that hold the hands of all."""
        frames = [frame for frame in self.frames if frame.shape == form]
        if len(frames) <= _FEW_FRAMES:
            return [(frame, slots_of(frame), False) for frame in frames]
        alike = defaultdict(list)
        for frame in frames:
            alike[frame.groups, frame.sets, frame.pairs].append(frame)
        return [
            (some[0], tuple(reduce(or_, slots) for slots in zip(*map(slots_of, some), strict=True)), True)
            for some in alike.values()
        ]

    def _forms(self, clause: Clause) -> list[int]:
        asked = [word for word in clause.when if isinstance(word, Form)]
        return [
            at for at, form in enumerate(self.instances.rules.forms) if all(w.holds(form.key) for w in asked)
        ]

    def _matched(self, clause: Clause) -> set[int]:
        """Shapes of which its hands fit at least one, if it asks for any."""
        shapes: Sequence[Shape] = next((word.shapes for word in clause.when if isinstance(word, Matches)), ())
        return set(map(self.instances.shapes.index, shapes))

    @cached_property
    def clauses(self) -> list[Clause]:
        """Those that an ordinary win can have."""
        return [c for c in self.instances.clauses if any(each.is_possible(c) for each in _ordinary_wins())]

    def _beats_sums(self, alone: Clause, form: int, sketching: Sketching) -> bool:
        """Whether a hand that scores alone is worth as much as any fans that add up in this form."""
        most = self.most_added(form) if is_ordinary(sketching.situations[0]) else 2**62
        return ordinary_total(self.instances.rules.scheme, most) <= alone.points

    def _most_for(self, shape: int) -> float:
        """A bound, before rounding, on the ordinary wins that no other shape leads to.

        Those score a fan that asks for the shape, or are read in it. A hand that scores alone for another
        shape is found through that one.
        """
        values: list[float] = [self.most_added(shape)]
        for clause in self.clauses:
            keeps = bool(clause.item.keeps)
            if shape in self.matched(clause) or (
                clause.alone and (keeps or not self.matched(clause)) and self._may_occur(clause, shape)
            ):
                is_fixed = clause.alone and all(
                    self.rivalry.bars(clause, c) for c in self.clauses if not c.alone
                )
                values.append(doubled(clause.points, clause.doubles) if is_fixed else inf)
        return max(values)

    def _most_added(self, form: int) -> int:
        """A bound on the fans that add up, in the same terms."""
        possible = [clause for clause in self.clauses if not clause.alone and self._may_occur(clause, form)]
        added = [clause for clause in possible for _instance in self.rivalry.of_clause[clause]]
        return doubled(sum(max(c.points, 0) for c in added), sum(max(c.doubles, 0) for c in added))

    def _may_occur(self, clause: Clause, form: int) -> bool:
        return form in self.forms(clause) and any(
            each
            for sketching in _ordinary_wins()
            if sketching.is_possible(clause)
            for _, slots, _ in self.starts(form)
            for each in sketching.finding(clause, Sketch(slots))
        )

    def _past_bounds(self, clause: Clause, form: int) -> set[int]:
        """The shapes whose fans may be scored beside it in this form, which bounds leave out."""
        beside = [
            c for c in self.instances.clauses if form in self.forms(c) and not self.rivalry.bars(c, clause)
        ]
        return {shape for other in beside for shape in self.matched(other)}


@cache
def _ordinary_wins() -> list[Sketching]:
    return [_sketching(situations) for situations in _by_way(_seatings(SELF_DRAWN), EITHER).values()]


def _seatings(situation: int) -> list[int]:
    return [situation | seated(seat, prevailing, 0) for seat in range(4) for prevailing in range(4)]


def _by_way(drawn: list[int], ways: int) -> dict[int, tuple[int, ...]]:
    wins = {SELF_DRAWN: tuple(drawn), DISCARD: tuple(map(by_discard, drawn))}
    return {way: situations for way, situations in wins.items() if way & ways}
