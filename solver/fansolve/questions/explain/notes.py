"""What a referee is asked beside the list of fans: the wait, the flowers, and what was inferred."""

from collections.abc import Iterator
from dataclasses import replace

from fansolve.questions.explain.conditions import failures, placed
from fansolve.questions.explain.rescoring import rescored
from fansolve.questions.explain.results import Note
from fansolve.questions.explain.scene import Scene
from fansolve.questions.explain.wording import names, tiles
from fansolve.questions.scoring.readings import Split
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve_models.constraints.instances import Clause
from fansolve_models.groups import CLAIMED, Group
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import listed, name_of, points_text, sentences
from fansolve_models.situation import LAST_TILE
from fansolve_models.tiles import NAMES
from fansolve_models.vocabulary.shapes import STANDARD
from fansolve_models.vocabulary.words import Count, Each, Every, Fact, Form, Wait


def notes(scene: Scene, other_way: Score | None) -> tuple[Note, ...]:
    remarks = {
        "wait": _wait(scene),
        "inferred": _inferred(scene),
        "claimed pung": _claimed_pung(scene),
        "ordinary score": _ordinary_score(scene),
        "flowers": _flowers(scene),
        "way of winning": _way_of_winning(scene, other_way),
    }
    texts = {topic: sentences(*said) for topic, said in remarks.items()}
    return tuple(Note(topic, text) for topic, text in texts.items() if text)


def won_the_other_way(scene: Scene) -> Score | None:
    """The same tiles self-drawn instead of on a discard, or the reverse, in an ordinary situation."""
    situation = scene.situation
    if situation.by == "rob" or situation.replacement or situation.first_turn or situation.last_of_wall:
        return None
    other = replace(situation, by="self" if situation.by == "discard" else "discard")
    return score(scene.hand, rules=scene.engine.rules, **other.arguments())


def _waits_of(clause: Clause) -> list[Wait]:
    return [word for word in clause.when if isinstance(word, Wait)]


def _wait(scene: Scene) -> Iterator[str]:
    clauses = [clause for clause in scene.instances.clauses if _waits_of(clause)]
    best = scene.best
    if not clauses or any(map(scene.alone, best.counted)):
        return
    keys = {clause.item.key for clause in clauses}
    found = [each for each in best.candidates if each.key in keys]
    elsewhere = [each for reading in scene.readings[1:] for each in reading.candidates if each.key in keys]
    real = [kind for kind in scene.waits if kind not in scene.spent]
    sole = any(word.sole and best.split.wait in word.placements for c in clauses for word in _waits_of(c))
    if counted := [each for each in found if each.counted]:
        note = _("{fan} counts: {placed}.")
        if sole and len(real) == 1:
            note = _("{fan} counts: {placed}, and it was the only winning tile.")
        yield note.format(fan=names(counted), placed=placed(best.split))
    elif found or elsewhere:
        yield _("The hand has {fan}, but it is not counted, for the reason above.").format(
            fan=name_of((found or elsewhere)[0].item)
        )
    else:
        note = (
            _("No wait bonus: {reason}.")
            if scene.engine.rules.scheme.doubles
            else _("No wait fan: {reason}.")
        )
        yield note.format(reason=_no_wait(scene, clauses))
    if sole and len(real) == 1 and scene.spent and not _wrong_form(scene, clauses):
        if len(scene.waits) == 1:
            fifth = _(
                "A fifth {tiles} would also complete the shape, but the player holds all four, "
                "so under {rules} it is no wait."
            )
        else:
            fifth = _(
                "A fifth {tiles} would also complete the shape; the player holds all four, "
                "but {rules} counts it as a wait."
            )
        yield fifth.format(tiles=tiles(scene.spent, "or"), rules=scene.engine.rules.name)


def _wrong_form(scene: Scene, clauses: list[Clause]) -> str:
    """What the tiles make, if that is a form to which none of these applies."""
    split = scene.best.split
    forms = [[here for word, here in failures(scene, split, c) if isinstance(word, Form)] for c in clauses]
    return forms[0][0] if all(forms) else ""


def _no_wait(scene: Scene, clauses: list[Clause]) -> str:
    split = scene.best.split
    if form := _wrong_form(scene, clauses):
        return _("{form}, which scores none").format(form=form)
    fitting = [c for c in clauses if all(split.wait in word.placements for word in _waits_of(c))]
    if len(scene.waits) > 1:
        if all(word.sole for clause in clauses for word in _waits_of(clause)):
            reason = _("the hand was waiting on {tiles}, and there must be only one winning tile")
        elif fitting:
            reason = _("{placed}, but the hand was waiting on {tiles}, and {fan} needs a sole wait")
        else:
            reason = _("the hand was waiting on {tiles}, and {placed}")
        fan = name_of(fitting[0].item) if fitting else ""
        return reason.format(tiles=tiles(scene.waits), placed=placed(split), fan=fan)
    if fitting:
        but = listed(here for _word, here in failures(scene, split, fitting[0]))
    else:
        but = _("{placed}, which earns none").format(placed=placed(split, _("it")))
    return _("{tile} was the only winning tile, but {reason}").format(tile=split.winning, reason=but)


def _inferred(scene: Scene) -> Iterator[str]:
    words = (word for clause in scene.instances.clauses for word in clause.when)
    if scene.score.inferred and any(isinstance(word, Fact) and word.facts & LAST_TILE for word in words):
        melds = [group for group in scene.hand.declared if scene.winning in group.kinds]
        yield _(
            "The winning {tile} is the last of its kind, though that was not stated: "
            "the other three lie face up in the player's own {melds}."
        ).format(tile=NAMES[scene.winning], melds=listed(melds))


def _claimed_pung(scene: Scene) -> Iterator[str]:
    split = scene.best.split
    assert split.place is not None
    pung = split.groups[split.place]
    if pung.state != CLAIMED or any(map(scene.alone, scene.best.counted)):
        return
    drawn = replace(split, groups=tuple(Group(g.figure) if g is pung else g for g in split.groups))

    def holds(clause: Clause, candidate: Split) -> bool:
        return not any(failures(scene, candidate, clause))

    clauses = filter(_asks_for_concealment, scene.instances.clauses)
    lost = [name_of(c.item) for c in clauses if holds(c, drawn) and not holds(c, split)]
    if lost:
        yield _(
            "Another player's tile completed {pung}, so it is not a concealed pung, "
            "and the hand does not have {fans}."
        ).format(pung=pung, fans=listed(lost, "or"))


def _asks_for_concealment(clause: Clause) -> bool:
    words = (*clause.when, clause.item.per)
    return any(isinstance(word, Count | Each | Every) and word.groups.concealed for word in words)


def _ordinary_score(scene: Scene) -> Iterator[str]:
    alone = [found for found in scene.best.counted if scene.alone(found)]
    ordinary = [reading for reading in scene.readings if reading.split.form == STANDARD.key]
    if alone and ordinary:
        points = max(rescored(scene, reading, None).points for reading in ordinary)
        note = _("As an ordinary hand, without {fans}, the tiles would score {total}.")
        yield note.format(fans=names(alone), total=points_text(points))


def _flowers(scene: Scene) -> Iterator[str]:
    score = scene.score
    if not score.legal and score.points > score.basic:
        count = scene.situation.bonus_tiles
        flowers = ngettext("{count} flower", "{count} flowers", count).format(count=count)
        yield _(
            "Flowers do not count toward the minimum of {minimum}. The hand itself makes {total}, "
            "and its {flowers} would be added only to a legal win."
        ).format(minimum=score.rules.minimum, total=points_text(score.basic), flowers=flowers)


def _way_of_winning(scene: Scene, other: Score | None) -> Iterator[str]:
    fallbacks = [found for found in scene.best.counted if found.item.fallback]
    if fallbacks:
        yield _("{fan} counts because the hand has no other fan, however it is grouped.").format(
            fan=names(fallbacks)
        )
    if other is not None and other.legal != scene.score.legal:
        if other.situation.by == "self":
            note = _("Self-drawn, the same tiles would score {total}, {verdict}: {fans}.")
        else:
            note = _("Won on a discard, the same tiles would score {total}, {verdict}: {fans}.")
        fans = names(found for found in other.readings[0].counted if not found.item.bonus)
        total = points_text(other.basic)
        if other.basic != other.points:
            total = _("{basic} without flowers").format(basic=total)
        verdict = _("a legal win") if other.legal else _("not a legal win")
        yield note.format(total=total, verdict=verdict, fans=fans)
