"""For each instance that was not counted, the principle that stands in its way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import permutations
from operator import and_, or_

from fansolve.questions.explain.results import Rejection
from fansolve.questions.explain.scene import Scene
from fansolve.questions.explain.wording import listed, named, names
from fansolve.questions.scoring.readings import Found, Reading
from fansolve_models.constraints.instances import SETS, principle
from fansolve_models.phrases import points_text

_NUMBERS = ("no", "one", "two", "three", "four")


def rejections(scene: Scene) -> list[Rejection]:
    """Those of the reading that was scored, then the fans that only other readings have."""
    rejected = [_displaced(scene, found) for found in scene.best.candidates if not found.counted]
    seen = {found.key for found in scene.best.candidates}
    for reading in scene.readings[1:]:
        # Of several instances of a fan there, those that would count are enough.
        counted = {found.key for found in reading.counted}
        fresh = [f for f in reading.candidates if f.key not in seen and f.counted == (f.key in counted)]
        rejected += [_elsewhere(scene, reading, replace(found, counted=False)) for found in fresh]
        seen.update(found.key for found in fresh)
    return rejected


def last_resort(scene: Scene, found: Found) -> Rejection:
    others = tuple(other for other in scene.best.counted if not other.item.bonus)
    reason = (
        f"it is only for a hand with no other fan at all. This one has {names(others)}, "
        "and a fan cannot be declined."
    )
    return Rejection(found, "last resort", others, reason)


def _displaced(scene: Scene, found: Found) -> Rejection:
    counted = scene.best.counted
    rejection = next(_obstacles(scene, found, counted), None)
    # An instance with nothing in its way would have raised the total, which is the optimum.
    assert rejection is not None
    swaps = [
        rival
        for rival in rejection.displaced_by
        if (rival.points, rival.doubles) == (found.points, found.doubles)
        and not any(_obstacles(scene, found, [other for other in counted if other is not rival]))
    ]
    if all(rival.key == found.key for rival in swaps):
        return rejection
    which = (
        "any one of them"
        if 1 < len(swaps) == len(rejection.displaced_by)
        else listed(map(named, swaps), "or")
    )
    return replace(rejection, reason=f"{rejection.reason} It could replace {which}, for the same total.")


def _obstacles(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    """Everything that bars it beside those counted, the plainest reason first."""
    yield from _alone(scene, found, counted)
    yield from _barred(scene, found, counted)
    yield from _linked(scene, found, counted)
    yield from _outbid(scene, found, counted)


def _alone(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    alone = scene.alone(found)
    for other in counted:
        if scene.alone(other):
            end = "such hands do not stack" if alone else "nothing is added to it"
            yield Rejection(found, "scores alone", (other,), f"{other.name} has a fixed value, and {end}.")
    if alone and counted:
        reason = f"nothing is added to it, and the ordinary score of {scene.best.points} is higher."
        yield Rejection(found, "high-versus-low", tuple(counted), reason)


def _barred(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    """What the declarations of the counted fans say against it."""
    instance = scene.instance(found.instance)
    verdicts = [(other, principle(scene.instance(other.instance), instance)) for other in counted]
    for other, verdict in verdicts:
        if verdict == "non-repeat":
            yield _implied(found, other)
    for other, verdict in verdicts:
        if verdict == "non-identical":
            yield Rejection(found, verdict, (other,), _repeated(scene, found, other))
        elif verdict == "exclusion":
            reason = f"these rules do not count it together with {other.name}."
            yield Rejection(found, verdict, (other,), reason)
        elif found.key in scene.instance(other.instance).clause.absorbs:
            reason = f"{other.name} cannot be made without one of these, so that one is not counted."
            yield Rejection(found, "non-repeat", (other,), reason)


def _implied(found: Found, counted: Found) -> Rejection:
    source = named(counted) if found.key in counted.item.covers else counted.name
    return Rejection(found, "non-repeat", (counted,), f"{source} already implies it.")


def _repeated(scene: Scene, found: Found, counted: Found) -> str:
    ours, theirs = (scene.instance(each.instance).groups for each in (found, counted))
    shared, twins = _sets(scene, ours & theirs), _sets(scene, theirs & ~ours)
    rest = [f"the other {name}" if name in twins else name for name in _sets(scene, ours & ~theirs)]
    if not rest:
        return "it counts only once."
    return (
        f"{listed(shared)} {'is' if len(shared) == 1 else 'are'} already in {named(counted)}, "
        f"and cannot make the same fan again with {listed(rest)}."
    )


def _linked(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    """The shortest chain of counted fans that already leads from one of its sets to another."""
    link = scene.instance(found.instance).link
    links = [other for other in counted if link and scene.instance(other.instance).link]
    for chain in (chain for size in range(1, SETS) for chain in permutations(links, size)):
        masks = [scene.instance(other.instance).link for other in chain]
        ends = (masks[0] | masks[-1]) & link
        if not (masks[0] & link and masks[-1] & link and all(map(and_, masks, masks[1:]))):
            continue
        if ends.bit_count() < 2:
            continue
        shared = listed(_sets(scene, ends))
        if len(chain) == 1:
            reason = f"{shared} are already joined in {named(chain[0])}, and cannot be used together again."
            yield Rejection(found, "non-separation", chain, reason)
        else:
            sets = reduce(or_, masks).bit_count()
            most = f", so {_NUMBERS[sets]} sets give at most {_NUMBERS[sets - 1]} such fans"
            reason = (
                f"a set is tied to those already used only once{most * (len(chain) == sets - 1)}. "
                f"{shared} are already tied, through {listed(map(named, chain))}."
            )
            yield Rejection(found, "account-once", chain, reason)


def _outbid(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    """It would itself have removed fans that come to at least as much."""
    instance = scene.instance(found.instance)
    rivals = tuple(
        other
        for other in counted
        if principle(instance, scene.instance(other.instance)) or other.key in instance.clause.absorbs
    )
    if rivals:
        reason = f"it would take away {names(rivals)}, and the total would be no higher."
        yield Rejection(found, "high-versus-low", rivals, reason)


def _elsewhere(scene: Scene, reading: Reading, found: Found) -> Rejection:
    if found.item.fallback:
        return last_resort(scene, found)
    if rejection := next(_alone(scene, found, scene.best.counted), None):
        return rejection
    for other in scene.best.counted:
        if found.key in scene.instance(other.instance).clause.implies:
            return _implied(found, other)
    theirs = {other.key for other in reading.counted}
    kept = tuple(other for other in scene.best.counted if other.key not in theirs) or scene.best.counted
    best, split = scene.best.split, reading.split
    worth = "the same" if reading.points == scene.best.points else f"only {points_text(reading.points)}"
    if best.form == split.form and _grouping(scene.best) == _grouping(reading):
        assert split.place is not None
        reason = (
            f"it needs the winning {split.winning} to complete {split.groups[split.place]}. "
            f"The tile can go in one place only, and there the hand is worth {worth}."
        )
        return Rejection(found, "high-versus-low", kept, reason)
    reason = (
        f"it needs the tiles regrouped as {split}, and so grouped they are worth {worth}. "
        "Fans of different groupings cannot be mixed."
    )
    return Rejection(found, "non-separation", kept, reason)


def _grouping(reading: Reading) -> list[str]:
    return sorted(map(str, reading.split))


def _sets(scene: Scene, mask: int) -> list[str]:
    return [str(scene.best.split.groups[at]) for at in range(SETS) if mask >> at & 1]
