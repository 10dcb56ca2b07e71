"""Readings as users see them: a split, and the instances found in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fansolve.kernel.scorer import Trace
from fansolve.shown import Shown
from fansolve_models.constraints.instances import PAIR_POSITION, Instance, Instances
from fansolve_models.groups import PAIR, Group, placement_of
from fansolve_models.tiles import COPIES, KINDS, NAMES, write_tiles
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.tile_classes import kinds_of
from fansolve_models.vocabulary.words import Count, FourCopies, Wait


@dataclass(frozen=True)
class Split:
    """One way to group the tiles. The winning tile completes `groups[place]`, as `wait` describes."""

    form: str
    groups: tuple[Group, ...]
    winning: str | None = None
    place: int | None = None
    wait: str | None = None

    def __iter__(self) -> Iterator[Group]:
        return iter(self.groups)

    def __str__(self) -> str:
        singles = sorted(group.kinds[0] for group in self.groups if group.sort == "single")
        rest = sorted(
            (group for group in self.groups if group.sort != "single"), key=lambda g: not g.declared
        )
        return " ".join(filter(None, [*map(str, rest), write_tiles(singles)]))


@dataclass(frozen=True)
class Found:
    """One candidate instance: a fan, and the groups that it uses."""

    key: str
    name: str
    points: int
    doubles: int
    sets: tuple[Group, ...]
    counted: bool
    item: Item = field(repr=False)
    instance: int = field(repr=False)  # its place in the rule set's `Instances.all`
    apart: bool = False  # totalled apart from the hand that scores alone beside it

    def __str__(self) -> str:
        return " ".join([self.name, *map(str, self.sets)])


@dataclass(frozen=True)
class Reading(Shown):
    """A split with a place for the winning tile, every candidate found there, and the best total of those."""

    split: Split
    candidates: tuple[Found, ...]
    points: int
    basic: int

    @property
    def counted(self) -> tuple[Found, ...]:
        return tuple(found for found in self.candidates if found.counted)


def best_first(traces: list[Trace], instances: Instances) -> list[Trace]:
    """Where special hands overlap, the split in the form of the one that counts goes before its equals."""

    def is_borrowed(trace: Trace) -> bool:
        counted = [instances.all[index].clause.item for index in trace.chosen]
        shape = instances.shapes[trace.shape]
        return shape not in instances.rules.base_forms and all(item.key != shape.key for item in counted)

    if len(traces) == 1:
        return traces
    return sorted(traces, key=lambda trace: (trace.rank, not is_borrowed(trace)), reverse=True)


def reading_of(trace: Trace, instances: Instances, winning: int) -> Reading:
    """A loser's trace has no winning tile, and `winning` is then ignored."""
    groups = tuple(map(Group.from_code, trace.groups))
    if trace.shape < 0:
        split = Split("unfinished", groups)
    else:
        wait = placement_of(groups[trace.place].figure, winning)
        split = Split(instances.shapes[trace.shape].key, groups, NAMES[winning], trace.place, wait)
    special = any(instances.all[index].clause.alone for index in trace.chosen)
    scored = {(instances.all[index].clause.rank, instances.all[index][1:]) for index in trace.chosen}
    candidates = []
    for index in trace.found:
        instance = instances.all[index]
        clause, counted = instance.clause, index in trace.chosen
        points, doubles = clause.points * instance.times, clause.doubles * instance.times
        # A fallback is no candidate where anything else scores, nor is a lesser case of what is counted.
        if counted or not (clause.item.fallback or (clause.rank, instance[1:]) in scored):
            sets = _groups_used(instance, split, trace.winds)
            item, apart = clause.item, special and bool(instances.apart >> index & 1)
            candidates.append(Found(item.key, item.name, points, doubles, sets, counted, item, index, apart))
    return Reading(split, tuple(candidates), trace.points, trace.basic)


def _groups_used(instance: Instance, split: Split, winds: tuple[int, int]) -> tuple[Group, ...]:
    groups, scope = split.groups, instance.clause.item.per
    if isinstance(scope, FourCopies):
        tiles = [kind for group in groups if group.sort != "kong" for kind in group.kinds]
        hogs = [
            kind for kind in range(KINDS) if tiles.count(kind) == COPIES and kind in kinds_of(scope.within)
        ]
        return tuple(group for group in groups if hogs[instance.nth] in group.kinds)
    sets = sum(group.figure < PAIR for group in groups)
    used = {
        sets if at == PAIR_POSITION else at for at in range(PAIR_POSITION + 1) if instance.groups >> at & 1
    }
    for word in instance.clause.when:
        if isinstance(word, Count):
            used.update(at for at, group in enumerate(groups) if word.groups.admits(group, *winds))
        elif isinstance(word, Wait) and split.place is not None:
            used.add(split.place)
    return tuple(groups[at] for at in sorted(used))
