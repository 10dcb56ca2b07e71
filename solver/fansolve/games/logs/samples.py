"""`sample_log`: matches between four of our own bots, in Botzone's text format."""

from collections import Counter
from random import Random
from typing import Any

from fansolve.games.logs.bots import Bot, Move
from fansolve.games.logs.game import DEALT, JUDGE_RULES, PLAYERS, WALL
from fansolve.games.logs.tiles import NAME_OF_KIND
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve_models.errors import HandError
from fansolve_models.tiles import COPIES, KINDS, WIND_LETTERS

# Our limit.
MOST_MATCHES = 100_000


def sample_log(matches: int = 20, *, seed: int = 0) -> str:
    """The text of a log to try `read_log` on. The same seed gives the same matches.

    The bots make for their nearest legal win and never defend, so the play is plausible, but no
    evidence of how people play.
    """
    if not isinstance(matches, int) or not 1 <= matches <= MOST_MATCHES:
        raise HandError(f"matches must be a whole number from 1 to {MOST_MATCHES:,}, not {matches!r:.40}")
    return "\n".join(_Match(Random(f"{seed} {number}")).play() for number in range(matches))


class _Match:
    """The judge's side. It shares no code with the replay, so that each tests the other."""

    def __init__(self, random: Random) -> None:
        tiles = random.sample(range(KINDS), KINDS * COPIES, counts=[COPIES] * KINDS)
        shares = [tiles[player::PLAYERS] for player in range(PLAYERS)]
        prevailing = random.randrange(PLAYERS)
        self.lines = [f"Match {random.getrandbits(96):024x}", f"Wind {prevailing}"]
        self.walls = [share[-WALL:] for share in shares]
        self.face_up: Counter[int] = Counter()
        self.bots = []
        for player, share in enumerate(shares):
            self._note(player, "Deal", *share[:DEALT])
            self.bots.append(Bot(Hand(tuple(share[:DEALT])), WIND_LETTERS[player], WIND_LETTERS[prevailing]))

    def play(self) -> str:
        player, replacing = 0, False
        while self.walls[player]:
            kind = self.walls[player].pop()
            self._note(player, "Draw", kind)
            if self._wins(player, player, kind, "self", replacement="kong" if replacing else None):
                break
            move = self.bots[player].after_draw(kind, self._may_kong(player))
            if not (due := self._follow(player, move)):
                break
            player, replacing = due
        else:
            self.lines += ["Huang", "Score 0 0 0 0"]
        return "\n".join([*self.lines, ""])

    def _follow(self, player: int, move: Move) -> tuple[int, bool] | None:
        """Makes a move and the claims after it. Gives who draws next, and if for a kong; None on a win."""
        bot = self.bots[player]
        if move.verb != "Play":
            self._note(player, move.verb, move.tile)
        if move.outlook is not bot.outlook:
            before = _melded(bot.hand)
            bot.adopt(move.outlook)
            self.face_up += _melded(bot.hand) - before
        others = [(player + step) % PLAYERS for step in range(1, PLAYERS)]
        if move.discard is None:
            self.face_up[move.tile] -= 1  # as the winning tile, it would not count
            if move.verb == "BuGang" and any(self._wins(each, player, move.tile, "rob") for each in others):
                return None
            self.face_up[move.tile] += 1
            return player, True
        self._note(player, "Play", move.discard)
        if any(self._wins(each, player, move.discard, "discard") for each in others):
            return None
        claims = [] if self._is_last(player) else self._claims(others, move.discard)
        if claims:
            return self._follow(*min(claims, key=lambda claim: claim[1].verb == "Chi"))
        self.face_up[move.discard] += 1
        return others[0], False

    def _claims(self, others: list[int], kind: int) -> list[tuple[int, Move]]:
        moves = [self.bots[each].claim(kind, each == others[0], self._may_kong(each)) for each in others]
        return [(each, move) for each, move in zip(others, moves, strict=True) if move]

    def _wins(self, player: int, giver: int, kind: int, by: str, **more: Any) -> bool:
        bot = self.bots[player]
        if kind not in bot.waits:
            return False
        more |= {"last_tile": self.face_up[kind] == COPIES - 1, "last_of_wall": self._is_last(giver)}
        result = score(bot.hand.plus(kind), rules=JUDGE_RULES, by=by, **bot.winds, **more)
        if result.legal:
            self._note(player, "Hu", kind)
            self.lines += _verdict(result, player, giver)
        return result.legal

    def _is_last(self, player: int) -> bool:
        return not self.walls[(player + 1) % PLAYERS]

    def _may_kong(self, player: int) -> bool:
        return bool(self.walls[player]) and not self._is_last(player)

    def _note(self, player: int, verb: str, *kinds: int) -> None:
        self.lines.append(" ".join([f"Player {player} {verb}", *(NAME_OF_KIND[kind] for kind in kinds)]))


def _melded(hand: Hand) -> Counter[int]:
    return Counter(kind for group in hand.declared if group.melded for kind in group.kinds)


def _verdict(result: Score, winner: int, giver: int) -> list[str]:
    payments = result.payments
    scores = [-payments.others] * PLAYERS
    scores[giver] = -(payments.discarder or payments.others)
    scores[winner] = payments.winner
    fans = "+".join(f"{fan.chinese}*{fan.times}" for fan in result.fans)
    return [f"Fan {result.points} {fans}", f"Score {' '.join(map(str, scores))}"]
