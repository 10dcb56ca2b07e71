"""A reading scored again under a further demand: that one item counts, or that none scores alone."""

from dataclasses import replace

from fansolve.kernel import store
from fansolve.questions.explain.scene import Scene
from fansolve.questions.scoring.readings import Reading
from fansolve_models.constraints.selection import select


def rescored(scene: Scene, reading: Reading, forced: str | None) -> Reading:
    """The best choice that counts the item with this key or, for None, that has no item scoring alone."""
    found = [each for each in reading.candidates if not each.item.fallback]
    with scene.engine.lend() as scorer:
        instances = [each.instance for each in found]
        if forced is None:
            ordinary = sum(1 << at for at, each in enumerate(found) if not scene.alone(each))
            chosen = scorer.parts.choose_among(instances, ordinary)
        else:
            wanted = sum(1 << at for at, each in enumerate(found) if each.key == forced)
            chosen = select(store.candidates(scorer.parts.content_of(instances)), forced=wanted)
        found = [replace(each, counted=bool(chosen >> at & 1)) for at, each in enumerate(found)]
        counted = [each for each in found if each.counted]
        basic = [each for each in counted if not each.item.bonus]
        totals = (scene.instances.total(each.instance for each in among) for among in (counted, basic))
        return Reading(reading.split, tuple(found), *totals)
