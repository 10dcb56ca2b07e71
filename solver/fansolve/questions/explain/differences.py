"""Where another built-in rule set gives another total, and which switches cause it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from fansolve.questions.explain.results import Cause, Difference
from fansolve.questions.explain.scene import Scene
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve.rules.resolve import resolve
from fansolve_models.errors import NotAWinError
from fansolve_models.vocabulary.rules import Rules, Setting, Switch

_MCR_RULE_SETS = ("mcr", "guobiao")


def differences(scene: Scene) -> Iterator[Difference]:
    """Only rule sets with the same switches are comparable: those that extend `mcr` or `guobiao`."""
    ours = scene.engine.rules
    for name in _MCR_RULE_SETS if ours.switches else ():
        theirs = resolve(name)[0]
        other = _rescored(scene, theirs)
        if other is None:
            yield Difference(name, None, ())
        elif other.points != scene.score.points:
            yield Difference(name, other, _causes(scene, other))


def _causes(scene: Scene, other: Score) -> tuple[Cause, ...]:
    ours, theirs = scene.engine.rules, other.rules
    here, there = dict(ours.settings), dict(theirs.settings)
    keys = {found.key for reading in (*scene.readings, *other.readings) for found in reading.candidates}
    # Each flip prepares a rule set, so those that touch nothing in this hand are not tried.
    switches = [s for s in ours.switches if here[s.name] != there[s.name] and _touches(s, keys)]
    changes = [_change(scene, scene.score, s.name, there[s.name]) for s in switches]
    if not any(changes):
        # Two switches can each hide the other's effect. From the other side, either one shows.
        changes = [-_change(scene, other, s.name, here[s.name]) for s in switches]
    return tuple(
        Cause(switch.name, switch.question, here[switch.name], there[switch.name], change)
        for switch, change in zip(switches, changes, strict=True)
        if change
    )


def _touches(switch: Switch, keys: set[str]) -> bool:
    return any(
        change.key is None or change.key in keys for _, changes in switch.settings for change in changes
    )


def _change(scene: Scene, start: Score, switch: str, setting: Setting) -> int:
    flipped = _rescored(scene, _flipped(start.rules, switch, setting))
    return 0 if flipped is None else flipped.points - start.points


@lru_cache(maxsize=32)
def _flipped(rules: Rules, switch: str, setting: Setting) -> Rules:
    return rules.switched({switch: setting})


def _rescored(scene: Scene, rules: Rules) -> Score | None:
    known = tuple(fact.key for fact in rules.facts if fact.key in scene.situation.declared)
    try:
        return score(scene.hand, rules=rules, **replace(scene.situation, declared=known).arguments())
    except NotAWinError:
        return None
