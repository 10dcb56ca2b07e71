"""Tries a clause's conditions on one split, word by word, and says what the hand has where one fails."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from fansolve.questions.explain.near_shapes import shape_miss
from fansolve.questions.explain.results import Unmet
from fansolve.questions.explain.scene import Scene
from fansolve.questions.explain.wording import tiles
from fansolve.questions.scoring.readings import Split
from fansolve_models.constraints.instances import Clause
from fansolve_models.groups import CLAIMED, KNITTED, KNITTED_PAIR, PAIR, Group
from fansolve_models.language import N_, _, ngettext
from fansolve_models.phrases import listed, remarked, semicolons
from fansolve_models.situation import FACT_BITS
from fansolve_models.tiles import COPIES, FIRST_DRAGON, FIRST_WIND, NAMES, mask_of
from fansolve_models.vocabulary import words
from fansolve_models.vocabulary.tile_classes import kinds_of
from fansolve_models.vocabulary.tile_words import SUIT_NAMES

_PLACES = {
    "edge": N_("{tile} completes {group} at the edge"),
    "closed": N_("{tile} fills the middle of {group}"),
    "two-sided": N_("{tile} completes {group} from a two-sided shape"),
    "pair": N_("{tile} completes the pair"),
    "pung": N_("{tile} completes the pung {group}"),
    "knitted": N_("{tile} completes the knitted triple {group}"),
    "single": N_("{tile} stands alone, in no set or pair"),
}


def unmet(scene: Scene, split: Split, clause: Clause) -> list[Unmet]:
    return [Unmet(str(word), here) for word, here in failures(scene, split, clause)]


def failures(
    scene: Scene, split: Split, clause: Clause
) -> Iterator[tuple[words.Condition | words.Scope, str]]:
    for word in clause.when:
        if here := _failure(scene, split, word):
            yield word, here
    if clause.item.per and (here := _no_instance(scene, split, clause.item.per)):
        yield clause.item.per, here


def placed(split: Split, tile: str = "") -> str:
    """What the winning tile does."""
    assert split.wait is not None
    assert split.place is not None
    return _(_PLACES[split.wait]).format(tile=tile or split.winning, group=split.groups[split.place])


def _failure(scene: Scene, split: Split, word: words.Condition) -> str | None:
    code = scene.situation.code_under(scene.engine.facts)
    match word:
        case words.Form():
            form = next(shape.name for shape in scene.instances.shapes if shape.key == split.form)
            return None if word.holds(split.form) else _("the tiles make {form}").format(form=_(form))
        case words.Matches():
            fits = any(map(word.holds, scene.shapes))
            return None if fits else shape_miss(scene.hand, scene.situation, word.shapes)
        case words.Every():
            return _exceptions(scene, split, word)
        case words.Count():
            return _miscount(scene, split, word)
        case words.Suits():
            return _families(scene, word)
        case words.Fact():
            given = _("the situation given is: {situation}").format(situation=scene.situation)
            return None if word.holds(code & FACT_BITS) else given
        case words.Wait():
            return _wait(scene, split, word)
        case words.OfHand():
            holds = word.holds(mask_of(scene.hand.kinds), scene.winning, code)
            return (
                None
                if holds
                else _("the hand is {split}, won on {tile}").format(split=split, tile=split.winning)
            )


def _exceptions(scene: Scene, split: Split, word: words.Every) -> str | None:
    odd = [str(group) for group in split if not word.holds(group, *scene.winds)]
    if not odd:
        return None
    if word.groups == words.Groups(within=word.groups.within):
        strays = set(scene.hand.kinds) - kinds_of(word.groups.within, *scene.winds)
        odd = [NAMES[kind] for kind in sorted(strays)]
    return ngettext("{tiles} is not", "{tiles} are not", len(odd)).format(tiles=listed(odd))


def _miscount(scene: Scene, split: Split, word: words.Count) -> str | None:
    groups = [group for group in split if word.groups.admits(group, *scene.winds)]
    if word.holds(len(groups)):
        return None
    here = _("it has {count}: {groups}") if groups else _("it has none")
    return semicolons(
        here.format(count=len(groups), groups=listed(groups)), _spoilt(scene, split, word.groups)
    )


def _spoilt(scene: Scene, split: Split, wanted: words.Groups) -> str:
    """Mentions a pung that would have been wanted, had the winner drawn its last tile."""
    for group in split:
        if group.state == CLAIMED and (
            wanted.admits(Group(group.figure), *scene.winds) > wanted.admits(group, *scene.winds)
        ):
            return _("{pung} is not concealed, because another player's tile completed it").format(pung=group)
    return ""


def _families(scene: Scene, word: words.Suits) -> str | None:
    kinds = set(scene.hand.kinds)
    suits = sorted({kind // 9 for kind in kinds if kind < FIRST_WIND})
    winds, dragons = any(FIRST_WIND <= kind < FIRST_DRAGON for kind in kinds), max(kinds) >= FIRST_DRAGON
    if word.holds(len(suits), winds, dragons):
        return None
    held = [*(_(SUIT_NAMES[suit]) for suit in suits), *[_("winds")] * winds, *[_("dragons")] * dragons]
    return _("it holds {tiles}").format(tiles=listed(held))


def _wait(scene: Scene, split: Split, word: words.Wait) -> str | None:
    assert split.wait is not None
    sole = len(scene.waits) == 1
    knitted = any(KNITTED <= group.figure < KNITTED_PAIR and scene.winning in group.kinds for group in split)
    if word.holds(split.wait, sole, knitted):
        return None
    reasons = []
    if not word.holds(split.wait, True, False):
        reasons.append(placed(split))
    if not word.holds(word.placements[0], sole, False):
        others = [kind for kind in scene.waits if kind != scene.winning]
        fifth = _("a fifth copy counts as a wait under these rules") * bool(set(others) & set(scene.spent))
        reasons.append(
            remarked(_("{tiles} would also have completed the hand").format(tiles=tiles(others, "or")), fifth)
        )
    if not word.holds(word.placements[0], True, knitted):
        reasons.append(_("{tile} is also among the knitted tiles").format(tile=split.winning))
    return _(", and ").join(reasons)


def _no_instance(scene: Scene, split: Split, scope: words.Scope) -> str | None:
    sets = [group for group in split if group.figure < PAIR]
    match scope:
        case words.Each():
            pairs = [group for group in split if group.sort == "pair"]
            groups = sets + pairs * (len(pairs) == 1)
            if any(scope.groups.admits(group, *scene.winds) for group in groups):
                return None
            return semicolons(
                _("there is none in {split}").format(split=split),
                *_winds(scene, scope.groups),
                _spoilt(scene, split, scope.groups),
            )
        case words.Linked():
            return _no_link(sets, scope)
        case words.FourCopies():
            counts = Counter(kind for group in split if group.sort != "kong" for kind in group.kinds)
            fours = [kind for kind, copies in counts.items() if copies == COPIES]
            if not kinds_of(scope.within).isdisjoint(fours):
                return None
            if fours:
                return _("it uses all four only of {tiles}").format(tiles=tiles(fours))
            kongs = [group for group in sets if group.sort == "kong"]
            here = (
                _("no tile is used four times outside {kongs}") if kongs else _("no tile is used four times")
            )
            return here.format(kongs=listed(kongs))
        case words.BonusTiles():
            return None if scene.situation.bonus_tiles else _("none was given")


def _winds(scene: Scene, wanted: words.Groups) -> list[str]:
    winds = {
        "seat": _("the seat wind is {wind}").format(wind=scene.situation.seat),
        "prevailing": _("the prevailing wind is {wind}").format(wind=scene.situation.prevailing),
    }
    return [phrase for name, phrase in winds.items() if name in wanted.within.split()]


def _no_link(sets: list[Group], scope: words.Linked) -> str | None:
    usable = sorted(group for group in sets if (group.sort == "chow") == (scope.sort == "chow"))
    figures = [group.figure for group in usable]
    if any(chosen in scope.figures for chosen in combinations(figures, scope.size)):
        return None
    chows = scope.sort == "chow"
    if not usable:
        return _("it has no chow") if chows else _("it has no pung")
    if len(usable) < scope.size:
        only_chows = ngettext("its only chow is {sets}", "its only chows are {sets}", len(usable))
        only_pungs = ngettext("its only pung is {sets}", "its only pungs are {sets}", len(usable))
        return (only_chows if chows else only_pungs).format(sets=listed(usable))
    here = (_("its chows are {sets}") if chows else _("its pungs are {sets}")).format(sets=listed(usable))
    held = Counter(figures)
    nearest = min(map(Counter[int], scope.figures), key=lambda wanted: (wanted - held).total())
    lacking = list((nearest - held).elements())
    if len(lacking) == 1 and scope.size > 2:
        have = (nearest - Counter(lacking)).elements()
        need = _("{sets} would need {other}").format(sets=listed(map(Group, have)), other=Group(lacking[0]))
        return semicolons(here, need)
    return here
