"""`sample_log`: matches between four of our own bots, in Botzone's text format."""

from random import Random

from fansolve.games.logs.bots import Bot
from fansolve.games.logs.fans import JUDGE_RULES
from fansolve.games.logs.tiles import NAME_OF_KIND
from fansolve.games.play import Event, PlayedDeal, play_deal
from fansolve.games.table import PLAYERS
from fansolve_models.errors import HandError
from fansolve_models.language import _

# Our limit.
MOST_MATCHES = 100_000

_VERBS = {
    "deal": "Deal",
    "draw": "Draw",
    "discard": "Play",
    "chow": "Chi",
    "pung": "Peng",
    "kong": "Gang",
    "concealed kong": "AnGang",
    "added kong": "BuGang",
    "win": "Hu",
}


def sample_log(matches: int = 20, *, seed: int = 0) -> str:
    """The text of a log to try `read_log` on. The same seed gives the same matches.

    The bots make for their nearest legal win and never defend, so the play is plausible, but no
    evidence of how people play.
    """
    if not isinstance(matches, int) or not 1 <= matches <= MOST_MATCHES:
        raise HandError(
            _("matches must be a whole number from 1 to {most:,}, not {matches!r:.40}").format(
                most=MOST_MATCHES, matches=matches
            )
        )
    return "\n".join(_match(Random(f"{seed} {number}")) for number in range(matches))


def _match(random: Random) -> str:
    played = play_deal([Bot() for _each in range(PLAYERS)], random, rules=JUDGE_RULES)
    return as_text(played, f"{random.getrandbits(96):024x}")


def as_text(played: PlayedDeal, name: str) -> str:
    """A deal that was played on duplicate walls, as a match of a text log."""
    verdict = "Huang"
    if played.score:
        fans = "+".join(f"{fan.chinese}*{fan.times}" for fan in played.score.fans)
        verdict = f"Fan {played.score.points} {fans}"
    lines = [f"Match {name}", f"Wind {played.prevailing}", *map(_line, played.events), verdict]
    return "\n".join([*lines, f"Score {' '.join(map(str, played.net))}", ""])


def _line(event: Event) -> str:
    # A set is named by its middle tile.
    kinds = event.kinds[1:2] if len(event.kinds) in (3, 4) else event.kinds
    line = " ".join([f"Player {event.player} {_VERBS[event.action]}", *(NAME_OF_KIND[k] for k in kinds)])
    return " Ignore ".join([line, *map(_line, event.overruled)])
