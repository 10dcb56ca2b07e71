"""Ways of playing, by name."""

from collections import Counter
from functools import partial
from unittest.mock import patch

import fansolve as fs
from fansolve.games.play import Move
from fansolve.questions.advice import call
from fansolve.questions.advice.tuning import Tuning
from fansolve_models.tiles import KIND_OF

_NEVER = 99  # exchanges
_WORDS = {"true": True, "false": False}


def policy_named(name, rules):
    """`discards`, `advise`, or `advise:goal=win,chow=2` with arguments of `advise` or fields of `Tuning`."""
    sort, _, settings = name.partition(":")
    given = {key: _value(text) for key, text in (each.split("=") for each in settings.split(",") if each)}
    if sort == "discards":
        return partial(by_distance, rules=rules, **given)
    if sort != "advise":
        raise ValueError(f"no way of playing is called {name!r}")
    tuning = Tuning(**{key: given.pop(key) for key in Tuning._fields if key in given})
    return partial(by_advice, tuning=tuning, rules=rules, **given)


def _value(text):
    return _WORDS.get(text.lower(), text) if text.isalpha() else float(text)


def advice_at(position, tuning=call.TUNING, **arguments):
    with patch.object(call, "TUNING", tuning):
        return call.advise(**position, **arguments)


def by_advice(position, **arguments):
    """A player with an empty wall of their own may make no kong, which `advise` cannot know."""
    return next(
        choice
        for choice in advice_at(position.arguments(), **arguments)
        if choice.meld in (None, *position.melds)
    )


def by_distance(position, rules, seen=True):
    """Follows `discards(claims=True)`, and makes any chow or pung that lowers the distance.

    Unless `seen` is false, it counts only the tiles that are not in view.
    """
    if position.win:
        return Move("win")
    goal = {"seat": position.seat, "prevailing": position.prevailing, "claims": True, "rules": rules}
    in_view = position.seen * seen
    if position.offered is None:
        return Move("discard", None, fs.discards(position.hand, seen=in_view, **goal)[0].tile)
    move = Move("pass")
    best = (
        _far(fs.distance(position.hand, seen=(*in_view, *[position.offered] * seen), **goal)),
        -_NEVER * _NEVER,
    )
    full = position.hand.plus(KIND_OF[position.offered])
    for meld in position.melds:
        if meld.sort != "kong":
            hand = fs.Hand(
                tuple((Counter(full.loose) - Counter(meld.kinds)).elements()), (*full.declared, meld)
            )
            choice = fs.discards(hand, seen=in_view, **goal)[0]
            if (_far(choice), -choice.left) < best:
                move, best = Move(meld.sort, meld, choice.tile), (_far(choice), -choice.left)
    return move


def _far(answer):
    return _NEVER if answer.exchanges is None else answer.exchanges
