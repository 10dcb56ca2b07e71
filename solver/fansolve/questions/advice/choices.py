"""Lists what the player may do, and ranks it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fansolve.kernel.engines import Engine
from fansolve.kernel.race import RIVALS
from fansolve.kernel.situations import last_tile_fact
from fansolve.notation.hand import Hand
from fansolve.questions.advice.adviser import Adviser, Outlook
from fansolve.questions.advice.decision import Decision
from fansolve.questions.advice.pace import Rivals
from fansolve.questions.advice.rivals import rivals_under
from fansolve.questions.scoring.results import Score
from fansolve_models.groups import CONCEALED_KONG, FIGURE_KINDS, MELDED, MELDED_KONG, PUNG, Group
from fansolve_models.situation import DEALER, DISCARD, LAST_OF_WALL, ROBBED
from fansolve_models.tiles import COPIES

Action = Literal["win", "pass", "discard", "kong", "pung", "chow"]

# Without rivals, and with at most so many draws left or tiles unseen, every hand is searched if time allows.
_FEWEST_DRAWS, _FEWEST_TILES = 3, 30
_FEW_DRAWS, _FEW_TILES = 5, 40  # and with these, nearly every route
# With a handful of tiles, estimates go wrong by several points, so that search may take some seconds.
_HANDFUL, _LONGER = 12, 3
_DIGITS = 10  # figures that agree to so many are equal


class Weighed(NamedTuple):
    action: Action
    meld: Group | None
    outlook: Outlook


class Weighing(NamedTuple):
    choices: list[Weighed]  # the best first
    exact: bool
    loss: float  # what a rival's win is taken to cost


def weigh(engine: Engine, decision: Decision, traced: bool = False) -> Weighing:
    """`traced` asks for the wins that make up each chance."""
    rivals = rivals_under(engine, bool(decision.situation & DEALER)) if decision.rivals else Rivals()
    with engine.lend() as scorer:
        adviser = engine.tool(scorer, Adviser)
        draws, tiles = decision.draws, sum(decision.unseen())
        exact = not decision.rivals and (draws <= _FEWEST_DRAWS or tiles <= _FEWEST_TILES)
        if not decision.rivals and (draws <= _FEW_DRAWS or tiles <= _FEW_TILES):
            decision = decision._replace(tuning=decision.tuning.thorough())
        steps = decision.tuning.exact_steps * (_LONGER if tiles <= _HANDFUL else 1)
        adviser.start(decision, rivals, int(steps) * exact)
        choices = list(_choices(adviser, decision, traced))
        if exact and not adviser.exact:
            adviser.start(decision, rivals)
            choices = list(_choices(adviser, decision, traced))
        exact = adviser.exact
    choices = [*_win(engine, decision), *choices]
    return Weighing(
        sorted(choices, key=lambda choice: _rank(choice, decision), reverse=True), exact, rivals.loss
    )


def _rank(choice: Weighed, decision: Decision) -> tuple[object, ...]:
    chance, value = round(choice.outlook.chance, _DIGITS), round(choice.outlook.value, _DIGITS)
    figures = (value, chance) if decision.goal == "points" else (chance, choice.action == "win", value)
    return *figures, choice.action == "win", choice.meld is None, choice.outlook.leaning


def _choices(adviser: Adviser, decision: Decision, traced: bool) -> Iterator[Weighed]:
    """All but the win. A discard or a pass is the choice that makes no set."""
    offered, hand = decision.offered, decision.hand
    action: Action = "discard" if offered is None else "pass"
    # A robbed kong's owner draws again, and discards.
    rivals = RIVALS if offered is None else decision.giver - (not decision.situation & ROBBED)
    for outlook in adviser.outlooks(decision, hand, rivals, False, traced):
        yield Weighed(action, None, outlook)
    full = hand if offered is None else hand.plus(offered)
    for meld in _melds(decision):
        kong = meld.sort == "kong"
        outlooks = adviser.outlooks(decision, _with(full, meld), 0 if kong else RIVALS, kong, traced)
        action = "kong" if kong else "chow" if meld.figure < PUNG else "pung"
        choices = [Weighed(action, meld, outlook) for outlook in outlooks]
        yield max(choices, key=lambda choice: _rank(choice, decision))


def _melds(decision: Decision) -> Iterator[Group]:
    """The sets that the player may declare now."""
    hand, offered = decision.hand, decision.offered
    if decision.situation & (LAST_OF_WALL | ROBBED) or (offered is None and decision.situation & DISCARD):
        return
    loose = Counter(hand.loose)
    if offered is None:
        for kind, copies in loose.items():
            if copies == COPIES:
                yield Group(PUNG + kind, CONCEALED_KONG)
            elif Group(PUNG + kind, MELDED) in hand.declared:
                yield Group(PUNG + kind, MELDED_KONG)
    elif decision.claims:
        if loose[offered] == COPIES - 1:
            yield Group(PUNG + offered, MELDED_KONG)
        if loose[offered] >= 2:
            yield Group(PUNG + offered, MELDED)
        for figure, kinds in enumerate(FIGURE_KINDS[:PUNG] if decision.giver == 1 else ()):
            if offered in kinds and all(loose[kind] or kind == offered for kind in kinds):
                yield Group(figure, MELDED)


def _with(full: Hand, meld: Group) -> Hand:
    """The hand once it has declared the set, which may be a kong that takes the place of a pung."""
    declared = [group for group in full.declared if meld.sort != "kong" or group.figure != meld.figure]
    loose = Counter(full.kinds)
    loose.subtract(kind for group in (*declared, meld) for kind in group.kinds)
    return Hand(tuple(loose.elements()), (*declared, meld))


def _win(engine: Engine, decision: Decision) -> list[Weighed]:
    """The win on the tile just drawn or offered, if it is legal."""
    offered, situation = decision.offered, decision.situation
    if offered is None and situation & DISCARD:
        return []
    with engine.lend() as scorer:
        tiles = scorer.tiles
        tiles.load(decision.hand if offered is None else decision.hand.plus(offered))
        situation |= last_tile_fact(decision.seen[tiles.winning] + tiles.shown(tiles.winning))
        if not scorer.score(situation) or scorer.basic < engine.minimum:
            return []
        score = Score(engine, scorer, situation)
    return [Weighed("win", None, Outlook(None, 1.0, float(score.payments.winner), (0.0, 0), [(1.0, score)]))]
