"""Fits what `advise` assumes of the rivals: the tables in questions/advice/pace.py and flow.py."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from fansolve.games.table import OWN_WALL
from fansolve.kernel.race import RIVALS
from fansolve.questions.advice.flow import signs
from fansolve_models.tiles import COPIES, KIND_OF, KINDS

_ENOUGH_TURNS = 2000  # for one figure of the pace; thinner ones borrow from their neighbours
_LATER = 0.93  # each discard counts this much beside the one before: most waits last a few go-rounds
_NEWTON_STEPS = 6


class Sighting(NamedTuple):
    """What a player knew after a draw, and what they did not. Arrays go by kind."""

    draws: int
    seen: np.ndarray
    unseen: np.ndarray
    wall: np.ndarray
    given: np.ndarray  # the rivals' discards from then on
    turns: int  # that the rivals had before the player's next
    lost: bool  # in those


def _counted(kinds, weights=None):
    return np.bincount(np.array(kinds, int), weights, KINDS)


def sightings(positions, events):
    """`positions` are those that followed the draws among a deal's events."""
    places = [at for at, event in enumerate(events) if event.action == "draw"]
    wall = COPIES - _counted([kind for event in events[: places[0]] for kind in event.kinds])
    for at, position in zip(places, positions, strict=True):
        player, later = events[at].player, events[at + 1 :]
        wall = wall - _counted(events[at].kinds)
        seen = _counted([KIND_OF[name] for name in position.seen])
        given = [event.kinds[0] for event in later if event.action == "discard" and event.player != player]
        go_round = takewhile(
            lambda event, own=player: event.player != own or event.action == "discard", later
        )
        actions = Counter(event.action for event in go_round)
        yield Sighting(
            position.draws,
            seen,
            COPIES - seen - _counted(position.hand.kinds),
            wall,
            _counted(given, _LATER ** np.arange(len(given))),
            actions["draw"] + actions["chow"] + actions["pung"],
            actions["win"] > 0,
        )


def pace_of(sighted):
    """The chance that a rival wins in a go-round, by the draws that a player has left, from one."""
    turns, losses = Counter(), Counter()
    for each in sighted:
        turns[each.draws] += each.turns
        losses[each.draws] += each.lost
    pace = []
    for draws in range(1, OWN_WALL + 1):
        for reach in range(OWN_WALL):
            near = range(max(draws - reach, 1), draws + reach + 1)
            if sum(turns[each] for each in near) >= _ENOUGH_TURNS:
                break
        share = sum(losses[each] for each in near) / sum(turns[each] for each in near)
        pace.append(round(1 - (1 - share) ** RIVALS, 3))
    return tuple(pace)


def flow_weights(sighted):
    """The likeliest weights of the signs, for the wall and then for the discards."""
    rows = np.array([signs(each.seen.tolist(), each.draws) for each in sighted], float)
    unseen = np.array([each.unseen for each in sighted])
    for came in np.array([(each.wall, each.given) for each in sighted]).swapaxes(0, 1):
        weights, totals = np.zeros(rows.shape[-1]), came.sum(1, keepdims=True)
        for _ in range(_NEWTON_STEPS):
            shares = unseen * np.exp(rows @ weights)
            shares /= shares.sum(1, keepdims=True)
            centred = (rows - np.einsum("nk,nks->ns", shares, rows)[:, None]).reshape(-1, len(weights))
            curvature = centred.T @ (centred * (totals * shares).reshape(-1, 1))
            weights += np.linalg.solve(curvature, came.ravel() @ centred)
        yield tuple(weights.round(3).tolist())
