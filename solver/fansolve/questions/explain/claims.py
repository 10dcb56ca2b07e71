"""Answers "why not this fan?": it is counted, it lost to a better choice, or a condition fails."""

from collections.abc import Mapping, Sequence
from typing import Any

from fansolve.kernel.tiles import Tiles
from fansolve.questions.explain.conditions import failures, unmet
from fansolve.questions.explain.near_shapes import shape_miss
from fansolve.questions.explain.rescoring import rescored
from fansolve.questions.explain.results import Claim, Rejection, Unmet
from fansolve.questions.explain.scene import Scene
from fansolve.questions.explain.wording import named, names
from fansolve.questions.scoring.arguments import load_hand, name_winning
from fansolve.questions.scoring.readings import Reading, Split
from fansolve_models.constraints.instances import Clause
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.phrases import listed, name_of, points_text
from fansolve_models.situation import Situation
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.words import Form


def judge(scene: Scene, item: Item, rejected: Sequence[Rejection]) -> Claim:
    rules = scene.engine.rules
    if not scene.clauses(item.key):
        return Claim(item, "switched off", _("It is not scored under {rules}.").format(rules=rules.name))
    refusals = tuple(rejection for rejection in rejected if rejection.key == item.key)
    if counted := [found for found in scene.best.counted if found.key == item.key]:
        return Claim(
            item,
            "counted",
            _("The score already has {fans}.").format(fans=listed(map(named, counted))),
            refusals,
        )
    if item.fallback:
        others = [found for found in scene.best.counted if not found.item.bonus]
        taken = (
            [Unmet(_("no other fan can be found"), _("it has {fans}").format(fans=names(others)))]
            if others
            else []
        )
        return _absent(scene, item, taken)
    forced = [rescored(scene, reading, item.key) for reading in scene.readings if _has(reading, item)]
    if not forced:
        return _absent(scene, item, [])
    best = max(forced, key=lambda reading: reading.points)
    return Claim(item, "lost", _cost(scene, best), refusals, best)


def why_no_win(hand: object, item: Item, rules: Rules, arguments: Mapping[str, Any]) -> str:
    """Why tiles that do not win are not the special hand that was claimed."""
    assert item.form is not None
    if item not in rules.enabled:
        return _("{fan} is not scored under {rules}").format(fan=name_of(item), rules=rules.name)
    tiles, notation = Tiles(), arguments.get("notation")
    stated = load_hand(tiles, hand, HAND_SIZE, notation) or {}
    if arguments.get("winning") is not None:
        name_winning(tiles, arguments["winning"], notation, hand)
    winds = {name: arguments.get(name) or stated.get(name, "E") for name in ("seat", "prevailing")}
    miss = shape_miss(PlainHand(*tiles.parts()), Situation(**winds), (item.form,))
    return _("It is not {fan}: {reason}").format(fan=name_of(item), reason=miss)


def _has(reading: Reading, item: Item) -> bool:
    return any(found.key == item.key for found in reading.candidates)


def _cost(scene: Scene, forced: Reading) -> str:
    if forced.points == scene.best.points:
        cost = _("The hand has it, and it may be counted instead, but the total stays {total}.")
    elif scene.score.legal and forced.basic < scene.engine.rules.minimum:
        cost = _(
            "The hand has it, but the best total that counts it is {total}, against {best} without it, "
            "and that is not a legal win."
        )
    else:
        cost = _("The hand has it, but the best total that counts it is {total}, against {best} without it.")
    return cost.format(total=points_text(forced.points), best=scene.best.points)


def _absent(scene: Scene, item: Item, further: list[Unmet]) -> Claim:
    """By the split and the clause that come nearest: a split in the right form first."""

    def distance(attempt: tuple[Split, Clause]) -> tuple[bool, int]:
        failed = [word for word, _here in failures(scene, *attempt)]
        return any(isinstance(word, Form) for word in failed), len(failed)

    attempts = [(reading.split, clause) for reading in scene.readings for clause in scene.clauses(item.key)]
    split, clause = min(attempts, key=distance)
    reason = _("The hand does not have it.")
    if len({str(reading.split) for reading in scene.readings}) > 1:
        reason = _("No grouping of the tiles has it. The nearest is {split}.").format(split=split)
    return Claim(item, "absent", reason, unmet=(*unmet(scene, split, clause), *further))
