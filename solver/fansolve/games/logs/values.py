"""Checks of the values that both JSON formats hold."""

import re
from unicodedata import normalize

from fansolve.games.logs.game import MOST_NAME, MOST_SCORE, Game
from fansolve.games.table import PLAYERS
from fansolve_models.errors import HandError
from fansolve_models.language import _

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")


def number_in(value: object, most: int, key: str) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise HandError(
            _("{key} is a number from 0 to {most}, not {value!r:.40}").format(key=key, most=most, value=value)
        )
    return value


def name_in(value: object) -> str | None:
    """A name as a keyboard types it, and safe to print on a terminal."""
    if not isinstance(value, str):
        return None
    return _CONTROLS.sub(" ", normalize("NFC", value[:MOST_NAME])).strip() or None


def set_scores(game: Game, scores: object) -> None:
    """The match has none unless these are four whole numbers."""
    if not isinstance(scores, list) or len(scores) != PLAYERS:
        return
    if all(type(score) is int and abs(score) <= MOST_SCORE for score in scores):
        game.verdict.has_scores = True
        for player, score in enumerate(scores):
            game.verdict.scores[player] = score
