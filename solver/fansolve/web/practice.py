"""Exercises: a hand to score, or fourteen tiles to discard from."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

import fansolve as fs
from fansolve.games.play import Chosen, Move, play_deal
from fansolve.games.positions import Position
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.results import Score
from fansolve.web import limits
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.signatures import RulesGiven
from fansolve_models.tiles import COPIES, KINDS

_EFFORT = 0.1  # of the players in a deal
_TURNS = range(12, 44)  # of all four together: the middle of a deal, where a discard is hard
_MOST_DEALS = 20


@dataclass(frozen=True)
class Exercise:
    """`command`, with these `arguments`, gives its answer."""

    command: str
    hand: Hand
    arguments: dict[str, Any]


class _ReachedError(Exception):
    """Stops a deal at the position that it carries."""


def exercise(*, kind: str = "score", fan: str = "", seed: int = 0, rules: RulesGiven = "mcr") -> Exercise:
    """From a deal that four advised players play, or from `find` where a fan is asked for."""
    random = Random(str(seed))
    if kind not in ("score", "discard"):
        raise HandError(_("kind must be score or discard"))
    if fan:
        found = _with_fan(fan, random, rules)
        return _to_score(found) if kind == "score" else _on_the_way(found, random)
    for _deal in range(_MOST_DEALS):
        try:
            won = _played(random, rules, random.choice(_TURNS) if kind == "discard" else None)
        except _ReachedError as reached:
            position = reached.args[0]
            names = ("seen", "draws", "seat", "prevailing")
            return Exercise("advise", position.hand, {name: getattr(position, name) for name in names})
        if won and kind == "score":
            return _to_score(won)
    raise HandError(_("these rules are too hard to win by; ask for a fan"))


def _played(random: Random, rules: RulesGiven, stop_at: int | None) -> Score | None:
    turns = count()

    def policy(position: Position) -> Chosen:
        if position.win:
            return Move("win")
        if stop_at is not None and not position.offered and next(turns) >= stop_at and not position.melds:
            raise _ReachedError(position)
        return fs.advise(**position.arguments(), rules=rules, effort=_EFFORT).best

    return play_deal([policy] * 4, random, rules=rules, shared_wall=True).score


def _with_fan(fan: str, random: Random, rules: RulesGiven) -> Score:
    search = fs.find(
        rules=rules,
        has=fan,
        legal=True,
        seed=random.getrandbits(32),
        time_limit=limits.MOST["time_limit"],
        progress=False,
    )
    if not search.take(1):
        raise HandError(str(search))
    return search.found[0]


def _to_score(score: Score) -> Exercise:
    return Exercise("explain", score.hand, score.situation.arguments())


def _on_the_way(score: Score, random: Random) -> Exercise:
    """The hand with a few of its loose tiles changed for others, so that it no longer wins."""
    hand, winds = score.hand, {"seat": score.situation.seat, "prevailing": score.situation.prevailing}
    wall = list((Counter(dict.fromkeys(range(KINDS), COPIES)) - Counter(hand.kinds)).elements())
    changed = 1 + len(hand.loose) // 6
    while True:
        kept = random.sample(hand.loose, len(hand.loose) - changed)
        near = Hand((*kept, *random.sample(wall, changed)), hand.declared)
        try:
            fs.score(near, rules=score.rules, by="self", **winds)  # type: ignore[arg-type]
        except fs.NotAWinError:
            return Exercise("advise", near, winds)
