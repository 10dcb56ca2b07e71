"""`explain`: a score, with the reason for everything that it leaves out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fansolve.kernel.engines import engine_for
from fansolve.questions.explain.claims import judge, why_no_win
from fansolve.questions.explain.differences import differences
from fansolve.questions.explain.notes import notes, won_the_other_way
from fansolve.questions.explain.rejections import last_resort, rejections
from fansolve.questions.explain.results import Explanation
from fansolve.questions.explain.scene import Scene, scene_of
from fansolve.questions.fan_names import FansGiven, fans_named
from fansolve.questions.scoring.readings import Reading
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve_models.errors import NotAWinError
from fansolve_models.language import _, spoken
from fansolve_models.signatures import HandGiven
from fansolve_models.tiles import NAMES
from fansolve_models.vocabulary.items import Item


def explain(hand: HandGiven, *, claim: FansGiven = None, **arguments: Any) -> Explanation:
    """The score of a winning hand, and why each fan that it has was or was not counted.

    Takes the arguments of `score`, and raises its errors. `claim` asks about a fan, or a list of fans, by
    key, number or name; an unknown one raises `RulesError`.
    """
    rules = engine_for(arguments.get("rules", "mcr")).rules
    items = list(dict.fromkeys(fans_named(rules, "claim", claim)))
    try:
        result = score(hand, **arguments)
    except NotAWinError as error:
        reasons = [why_no_win(hand, item, rules, arguments) for item in items if item.form]
        if not reasons:
            raise
        raise NotAWinError(_(". ").join([str(error), *reasons]), error.waits) from None
    return _explained(result, items)


def reworded(explanation: Explanation) -> Explanation:
    """With its reasons in the language now spoken."""
    if explanation.language == spoken():
        return explanation
    return _explained(explanation.score, [claim.item for claim in explanation.claims])


def _explained(result: Score, claimed: Sequence[Item]) -> Explanation:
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
        tuple(judge(scene, item, rejected) for item in claimed),
    )


def _other_readings(scene: Scene) -> tuple[Reading, ...]:
    """A serpent's own form often repeats the standard split, group for group, and is then left out."""
    distinct: dict[object, Reading] = {}
    for reading in scene.readings:
        split = reading.split
        assert split.place is not None
        distinct.setdefault((tuple(sorted(split)), split.groups[split.place], reading.points), reading)
    return tuple(distinct.values())[1:]
