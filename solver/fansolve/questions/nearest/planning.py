"""Works out where the hands that score a fan lie, from the fan's own declaration.

A hand can meet a fan's conditions and never score it, as a concealed hand never scores Self-Drawn. Trying
every such hand would take minutes, so a plan for known declared sets also reckons with the fan's *rivals*.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Final, NamedTuple

from fansolve.kernel.frames import Frame
from fansolve.kernel.situations import by_discard, seated
from fansolve.questions.nearest.bounds import asked_shapes, can_bound
from fansolve.questions.nearest.goal import EITHER, Goal
from fansolve.questions.nearest.outlines import Sketch, slots_of
from fansolve.questions.nearest.sketching import Sketching, Slots, with_declared
from fansolve_models.constraints.instances import Clause, Instances
from fansolve_models.situation import DISCARD, SELF_DRAWN
from fansolve_models.vocabulary.shapes import Shape
from fansolve_models.vocabulary.words import Form, Linked, Matches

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


class Rival(NamedTuple):
    """Where it is found, a fan is scored only so many `times` over or beside one of the `rescuers`.

    Any other choice that had the fan would gain by taking the rival in its place.
    """

    clause: Clause
    times: int | None
    rescuers: list[Clause]


class Planner:
    def __init__(self, instances: Instances, frames: list[Frame]) -> None:
        self.instances = instances
        self.frames = frames
        self.asked = asked_shapes(instances)
        self.starts = cache(self._starts)
        self.rivals = cache(self._rivals)
        self.forms = cache(self._forms)
        self.past_bounds = cache(self._past_bounds)
        self.of_clause: dict[Clause, list[int]] = defaultdict(list)
        for index, instance in enumerate(instances.all):
            self.of_clause[instance.clause].append(index)

    def everywhere(self) -> Draft:
        shapes = {frame.shape for frame in self.frames if frame.adds_wins}
        return Draft({}, shapes, set(range(len(self.instances.shapes))), EITHER, only_last=False)

    def rough(self, goal: Goal) -> Draft:
        """For any winds and declared sets."""
        situations = [goal.unseated | seated(seat, wind, 0) for seat in range(4) for wind in range(4)]
        return self.draft(goal.has, _by_way(situations, goal.ways), None, goal.claims)

    def own(self, goal: Goal, declared: Sequence[int]) -> Draft:
        return self.draft(goal.has, _by_way([goal.situation], goal.ways), declared, goal.claims)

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
                    if matched := self._matched(clause):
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
            for rival in self.rivals(clause) if declared is not None else ():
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
            if not sketching.is_certain(rival.clause, sketch, self.instances.shapes[form]):
                yield sketch
                continue
            if rival.times is not None:
                yield from sketching.scoring(clause, sketch, rival.times)
            for rescuer in rival.rescuers:
                if form not in self.forms(rescuer) or not sketching.is_possible(rescuer):
                    continue
                matched = self._matched(rescuer)
                if matched and form not in matched:
                    draft.shapes |= matched
                    continue
                for met in sketching.meeting(rescuer, sketch):
                    yield from sketching.scoring(rescuer, met)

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

    def _past_bounds(self, clause: Clause, form: int) -> set[int]:
        """The shapes whose fans may be scored beside it in this form, which bounds leave out."""
        beside = [c for c in self.instances.clauses if form in self.forms(c) and not self._bars(c, clause)]
        return {shape for other in beside for shape in self._matched(other)}

    def _rivals(self, clause: Clause) -> list[Rival]:
        others = [other for other in self.instances.clauses if other is not clause]
        beside = [other for other in others if not self._bars(other, clause)]
        rivals = []
        for other in others:
            if other in beside or other.item.key == clause.item.key or other.item.fallback:
                continue
            times = self._times_to_match(clause, other)
            if times != 1:
                rescuers = [
                    each for each in beside if each.alone or (not other.alone and self._touches(each, other))
                ]
                rivals.append(Rival(other, times, rescuers))
        return rivals

    def _times_to_match(self, clause: Clause, rival: Clause) -> int | None:
        """How often it must be scored not to be worth less than the rival, or None if that is too often."""
        if clause.item.fallback:
            return None
        if rival.alone or clause.alone:
            unbeatable = 0 < self.instances.rules.limit <= rival.points
            return None if unbeatable and not clause.alone else 1
        for times in range(1, len(self.of_clause[clause]) + 1):
            gains = rival.points - times * clause.points, rival.doubles - times * clause.doubles
            if min(gains) < 0 or not any(gains):
                return times
        return None

    def _bars(self, one: Clause, other: Clause) -> bool:
        """Whether `other` is never scored beside it."""
        if other.item.fallback and not (one.item.fallback or one.item.bonus):
            return True
        conflicts = self.instances.conflicts
        return all(conflicts[at] >> own & 1 for at in self.of_clause[one] for own in self.of_clause[other])

    def _touches(self, one: Clause, other: Clause) -> bool:
        """Whether scoring the one can keep the other from being scored."""
        links = one.item.per, other.item.per
        if isinstance(links[0], Linked) and isinstance(links[1], Linked):
            figures = {figure for combo in links[0].figures for figure in combo}
            if any(not figures.isdisjoint(combo) for combo in links[1].figures):
                return True
        conflicts, absorbs = self.instances.conflicts, self.instances.absorbs
        return any(
            (conflicts[at] | absorbs[at]) >> own & 1 or absorbs[own] >> at & 1
            for at in self.of_clause[one]
            for own in self.of_clause[other]
        )


def _by_way(drawn: list[int], ways: int) -> dict[int, tuple[int, ...]]:
    wins = {SELF_DRAWN: tuple(drawn), DISCARD: tuple(map(by_discard, drawn))}
    return {way: situations for way, situations in wins.items() if way & ways}
