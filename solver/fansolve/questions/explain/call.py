"""`explain`: a score, with the reason for everything that it leaves out."""

from dataclasses import replace
from typing import Any

from fansolve.kernel.engines import engine_for
from fansolve.questions.explain.claims import judge, why_no_win
from fansolve.questions.explain.differences import differences
from fansolve.questions.explain.notes import notes, won_the_other_way
from fansolve.questions.explain.rejections import last_resort, rejections
from fansolve.questions.explain.results import Explanation
from fansolve.questions.explain.scene import Scene, scene_of
from fansolve.questions.scoring.readings import Reading
from fansolve.questions.scoring.score import score
from fansolve_models.errors import NotAWinError
from fansolve_models.signatures import HandGiven
from fansolve_models.tiles import NAMES
from fansolve_models.vocabulary.items import Item


def explain(hand: HandGiven, *, claim: str | int | Item | None = None, **arguments: Any) -> Explanation:
    """The score of a winning hand, and why each fan that it has was or was not counted.

    Takes the arguments of `score`, and raises its errors. `claim` asks about one fan, by key, number
    or name; an unknown one raises `RulesError`.
    """
    rules = engine_for(arguments.get("rules", "mcr")).rules
    item = None if claim is None else rules.item(claim.key if isinstance(claim, Item) else claim)
    try:
        result = score(hand, **arguments)
    except NotAWinError as error:
        if item is None or (reason := why_no_win(hand, item, rules, arguments)) is None:
            raise
        raise NotAWinError(f"{error}. {reason}", error.waits) from None
    scene = scene_of(result, engine_for(result.rules))
    rejected = rejections(scene)
    other_way = won_the_other_way(scene)
    # A player who waited for a Chicken Hand and then drew the tile will ask where it went.
    settled = {found.key for reading in scene.readings for found in reading.candidates}
    if other_way is not None and any(fan.item.fallback and fan.key not in settled for fan in other_way.fans):
        missed = [found for found in other_way.readings[0].counted if found.item.fallback]
        rejected += [last_resort(scene, replace(found, counted=False)) for found in missed]
    return Explanation(
        result,
        tuple(rejected),
        _other_readings(scene),
        tuple(NAMES[kind] for kind in scene.waits),
        notes(scene, other_way),
        tuple(differences(scene)),
        None if item is None else judge(scene, item, rejected),
    )


def _other_readings(scene: Scene) -> tuple[Reading, ...]:
    """A serpent's own form often repeats the standard split, group for group, and is then left out."""
    distinct: dict[object, Reading] = {}
    for reading in scene.readings:
        split = reading.split
        assert split.place is not None
        distinct.setdefault((tuple(sorted(split)), split.groups[split.place], reading.points), reading)
    return tuple(distinct.values())[1:]
