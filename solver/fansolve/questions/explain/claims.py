"""Answers "why not this fan?": it is counted, it lost to a better choice, or a condition fails."""

from collections.abc import Mapping, Sequence
from typing import Any

from fansolve.kernel.tiles import Tiles
from fansolve.questions.explain.conditions import failures, unmet
from fansolve.questions.explain.near_shapes import shape_miss
from fansolve.questions.explain.rescoring import rescored
from fansolve.questions.explain.results import Claim, Rejection, Unmet
from fansolve.questions.explain.scene import Scene
from fansolve.questions.explain.wording import listed, named, names
from fansolve.questions.scoring.arguments import load_hand, name_winning
from fansolve.questions.scoring.readings import Reading, Split
from fansolve_models.constraints.instances import Clause
from fansolve_models.hands import PlainHand
from fansolve_models.phrases import points_text
from fansolve_models.situation import Situation
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.words import Form


def judge(scene: Scene, item: Item, rejected: Sequence[Rejection]) -> Claim:
    rules = scene.engine.rules
    if not scene.clauses(item.key):
        return Claim(item, "switched off", f"It is not scored under {rules.name}.")
    refusals = tuple(rejection for rejection in rejected if rejection.key == item.key)
    if counted := [found for found in scene.best.counted if found.key == item.key]:
        return Claim(item, "counted", f"The score already has {listed(map(named, counted))}.", refusals)
    if item.fallback:
        others = [found for found in scene.best.counted if not found.item.bonus]
        taken = [Unmet("no other fan can be found", f"it has {names(others)}")] if others else []
        return _absent(scene, item, taken)
    forced = [rescored(scene, reading, item.key) for reading in scene.readings if _has(reading, item)]
    if not forced:
        return _absent(scene, item, [])
    best = max(forced, key=lambda reading: reading.points)
    return Claim(item, "lost", _cost(scene, best), refusals, best)


def why_no_win(hand: object, item: Item, rules: Rules, arguments: Mapping[str, Any]) -> str | None:
    """Why tiles that do not win are not the special hand that was claimed. None for any other item."""
    if item.form is None:
        return None
    if item not in rules.enabled:
        return f"{item.name} is not scored under {rules.name}"
    tiles, notation = Tiles(), arguments.get("notation")
    stated = load_hand(tiles, hand, HAND_SIZE, notation) or {}
    if arguments.get("winning") is not None:
        name_winning(tiles, arguments["winning"], notation, hand)
    winds = {name: arguments.get(name) or stated.get(name, "E") for name in ("seat", "prevailing")}
    return f"It is not {item.name}: {shape_miss(PlainHand(*tiles.parts()), Situation(**winds), (item.form,))}"


def _has(reading: Reading, item: Item) -> bool:
    return any(found.key == item.key for found in reading.candidates)


def _cost(scene: Scene, forced: Reading) -> str:
    best = scene.best
    if forced.points == best.points:
        return (
            f"The hand has it, and it may be counted instead, but the total stays {points_text(best.points)}."
        )
    illegal = scene.score.legal and forced.basic < scene.engine.rules.minimum
    return (
        f"The hand has it, but the best total that counts it is {points_text(forced.points)}, "
        f"against {best.points} without it{', and that is not a legal win' * illegal}."
    )


def _absent(scene: Scene, item: Item, further: list[Unmet]) -> Claim:
    """By the split and the clause that come nearest: a split in the right form first."""

    def distance(attempt: tuple[Split, Clause]) -> tuple[bool, int]:
        failed = [word for word, _ in failures(scene, *attempt)]
        return any(isinstance(word, Form) for word in failed), len(failed)

    attempts = [(reading.split, clause) for reading in scene.readings for clause in scene.clauses(item.key)]
    split, clause = min(attempts, key=distance)
    reason = "The hand does not have it."
    if len({str(reading.split) for reading in scene.readings}) > 1:
        reason = f"No grouping of the tiles has it. The nearest is {split}."
    return Claim(item, "absent", reason, unmet=(*unmet(scene, split, clause), *further))
