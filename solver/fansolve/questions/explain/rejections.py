"""For each instance that was not counted, the principle that stands in its way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import permutations
from operator import and_, or_

from fansolve.questions.explain.results import Rejection
from fansolve.questions.explain.scene import Scene
from fansolve.questions.explain.wording import named, names
from fansolve.questions.scoring.readings import Found, Reading
from fansolve_models.constraints.instances import SETS, principle
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import clauses, listed, name_of, points_text, sentences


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
    reason = _(
        "it is only for a hand with no other fan at all. This one has {fans}, and a fan cannot be declined."
    ).format(fans=names(others))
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
        _("any one of them")
        if 1 < len(swaps) == len(rejection.displaced_by)
        else listed(map(named, swaps), "or")
    )
    swap = _("It could replace {fans}, for the same total.").format(fans=which)
    return replace(rejection, reason=sentences(rejection.reason, swap))


def _obstacles(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    """Everything that bars it beside those counted, the plainest reason first."""
    yield from _alone(scene, found, counted)
    yield from _barred(scene, found, counted)
    yield from _linked(scene, found, counted)
    yield from _outbid(scene, found, counted)


def _alone(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    alone, apart = scene.alone(found), scene.engine.rules.scheme.apart
    for other in counted:
        if scene.alone(other) and scene.instances.conflicts[other.instance] >> found.instance & 1:
            if alone:
                reason = _("{fan} is counted, and such hands do not stack.")
            elif other.item.keeps or apart:
                reason = _("{fan} takes the place of the ordinary score, and this does not add to it.")
            else:
                reason = _("{fan} has a fixed value, and nothing is added to it.")
            yield Rejection(found, "scores alone", (other,), reason.format(fan=name_of(other.item)))
    if found.apart and not any(other.apart for other in counted):
        reason = _("here it would double only the points that are totalled apart, and there are none.")
        yield Rejection(found, "scores alone", tuple(filter(scene.alone, counted)), reason)
    if alone and counted:
        reason = _(
            "it would take the place of the ordinary score, and that is worth as much or more: {total}."
        )
        yield Rejection(found, "high-versus-low", tuple(counted), reason.format(total=scene.best.points))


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
            reason = _("these rules do not count it together with {fan}.")
            if found.item.series and found.item.series == other.item.series:
                reason = _("it is in one series with {fan}, and only the best of a series counts.")
            yield Rejection(found, verdict, (other,), reason.format(fan=name_of(other.item)))
        elif found.key in scene.instance(other.instance).clause.absorbs:
            reason = _("{fan} cannot be made without one of these, so that one is not counted.")
            yield Rejection(found, "non-repeat", (other,), reason.format(fan=name_of(other.item)))


def _implied(found: Found, counted: Found) -> Rejection:
    source = named(counted) if found.key in counted.item.covers else name_of(counted.item)
    return Rejection(found, "non-repeat", (counted,), _("{fan} already implies it.").format(fan=source))


def _repeated(scene: Scene, found: Found, counted: Found) -> str:
    ours, theirs = (scene.instance(each.instance).groups for each in (found, counted))
    shared, twins = _sets(scene, ours & theirs), _sets(scene, theirs & ~ours)
    rest = [
        _("the other {set}").format(set=each) if each in twins else each
        for each in _sets(scene, ours & ~theirs)
    ]
    if not rest:
        return _("it counts only once.")
    return ngettext(
        "{sets} is already in {fan}, and cannot make the same fan again with {others}.",
        "{sets} are already in {fan}, and cannot make the same fan again with {others}.",
        len(shared),
    ).format(sets=listed(shared), fan=named(counted), others=listed(rest))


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
            reason = _("{sets} are already joined in {fan}, and cannot be used together again.")
            yield Rejection(found, "non-separation", chain, reason.format(sets=shared, fan=named(chain[0])))
        else:
            sets = reduce(or_, masks).bit_count()
            most = {
                (3, 2): _("so three sets give at most two such fans"),
                (4, 3): _("so four sets give at most three such fans"),
            }.get((sets, len(chain)), "")
            rule = clauses(_("a set is tied to those already used only once"), most)
            tied = _("{rule}. {sets} are already tied, through {fans}.")
            yield Rejection(
                found,
                "account-once",
                chain,
                tied.format(rule=rule, sets=shared, fans=listed(map(named, chain))),
            )


def _outbid(scene: Scene, found: Found, counted: Sequence[Found]) -> Iterator[Rejection]:
    """It would itself have removed fans that come to at least as much."""
    instance = scene.instance(found.instance)
    rivals = tuple(
        other
        for other in counted
        if principle(instance, scene.instance(other.instance)) or other.key in instance.clause.absorbs
    )
    if rivals:
        reason = _("it would take away {fans}, and the total would be no higher.").format(fans=names(rivals))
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
    worth = _("the same")
    if reading.points != scene.best.points:
        worth = _("only {total}").format(total=points_text(reading.points))
    if best.form == split.form and _grouping(scene.best) == _grouping(reading):
        assert split.place is not None
        reason = _(
            "it needs the winning {tile} to complete {group}. "
            "The tile can go in one place only, and there the hand is worth {worth}."
        ).format(tile=split.winning, group=split.groups[split.place], worth=worth)
        return Rejection(found, "high-versus-low", kept, reason)
    reason = _(
        "it needs the tiles regrouped as {split}, and so grouped they are worth {worth}. "
        "Fans of different groupings cannot be mixed."
    ).format(split=split, worth=worth)
    return Rejection(found, "non-separation", kept, reason)


def _grouping(reading: Reading) -> list[str]:
    return sorted(map(str, reading.split))


def _sets(scene: Scene, mask: int) -> list[str]:
    return [str(scene.best.split.groups[at]) for at in range(SETS) if mask >> at & 1]
