"""Self-play: one deal between four policies, under any rule set."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from fansolve.games.positions import Position, hand_of, position_of
from fansolve.games.table import DEALT, PLAYERS, TableState, after
from fansolve.kernel.engines import engine_for
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.settlement import settle
from fansolve_models.errors import HandError
from fansolve_models.groups import Group
from fansolve_models.tiles import COPIES, KIND_OF, KINDS, WIND_LETTERS

_PRIORITY = ("win", "kong", "pung", "chow")
_OF_A_PLAYER = ("seat", "flowers", "seasons", "declared")  # of a situation, and not arguments of `settle`


class Chosen(Protocol):
    """A `Move`, or one of `advise`'s choices."""

    @property
    def action(self) -> str: ...
    @property
    def meld(self) -> Group | None: ...
    @property
    def discard(self) -> str | None: ...


class Move(NamedTuple):
    """`action` is discard, chow, pung, kong, win or pass. A chow or pung comes with its discard."""

    action: str
    meld: Group | None = None
    discard: str | None = None


Policy = Callable[[Position], Chosen]


class Event(NamedTuple):
    """`action` is deal, draw, discard, chow, pung, kong, concealed kong, added kong or win."""

    player: int
    action: str
    kinds: tuple[int, ...]
    overruled: tuple["Event", ...] = ()  # the claims that this one came before


class PlayedDeal(NamedTuple):
    """Players are 0 to 3, East first. A drawn deal has no `winner`, and a self-drawn one no `giver`."""

    prevailing: int
    events: list[Event]
    winner: int | None = None
    giver: int | None = None
    score: Score | None = None
    net: tuple[int, ...] = (0,) * PLAYERS


def play_deal(
    policies: Sequence[Policy], seed: int | str | Random, *, rules: object = "mcr", shared_wall: bool = False
) -> PlayedDeal:
    """Plays 136 tiles. The seed decides the prevailing wind and each seat's tiles, whoever sits there.

    Each seat draws from a wall of its own, as in Botzone's duplicate matches, unless `shared_wall`.
    A policy is asked after each of its draws, and about another's tile only if it could take it.
    """
    random = seed if isinstance(seed, Random) else Random(seed)
    return _Dealer(policies, random, rules, shared_wall).play()


class _Dealer:
    def __init__(self, policies: Sequence[Policy], random: Random, rules: object, shared_wall: bool) -> None:
        self.policies, self.engine, self.table = policies, engine_for(rules), TableState()
        self.events: list[Event] = []
        self.overruled: tuple[Event, ...] = ()
        tiles = random.sample(range(KINDS), KINDS * COPIES, counts=[COPIES] * KINDS)
        rest = tiles[PLAYERS * DEALT :]
        self.walls = [rest if shared_wall else rest[player::PLAYERS] for player in range(PLAYERS)]
        self.table.start(random.randrange(PLAYERS), len(rest) * shared_wall)
        for player in range(PLAYERS):
            kinds = tiles[player : PLAYERS * DEALT : PLAYERS]
            self.table.deal(player, bytes(kinds))
            self._note(player, "deal", *kinds)

    def play(self) -> PlayedDeal:
        table, due = self.table, 0
        while table.wall(due):
            table.draw(due, self.walls[due].pop())
            self._note(due, "draw", table.tile)
            taken = self._ask(due)
            while taken:
                player, position, move = taken
                if move.action == "win" and position.win:
                    return self._won(player, position.win)
                self._make(player, move)
                due = player if move.action == "kong" else after(player)
                taken = self._claim() if table.is_offering() else None
        return PlayedDeal(table.prevailing, self.events)

    def _ask(self, player: int) -> tuple[int, Position, Chosen] | None:
        position = position_of(self.table, self.engine, player)
        if position is None:
            return None
        move = self.policies[player](position)
        if not _is_allowed(move, position):
            raise HandError(f"{Move(move.action, move.meld, move.discard)} is not allowed in {position}")
        return None if move.action == "pass" else (player, position, move)

    def _claim(self) -> tuple[int, Position, Chosen] | None:
        """Of equal claims, the first in turn."""
        answers = [self._ask(after(self.table.player + step)) for step in range(PLAYERS - 1)]
        claims = sorted(filter(None, answers), key=lambda claim: _PRIORITY.index(claim[2].action))
        self.overruled = tuple(
            Event(player, move.action, move.meld.kinds if move.meld else (self.table.tile,))
            for player, _, move in claims[1:]
        )
        return claims[0] if claims else None

    def _make(self, player: int, move: Chosen) -> None:
        if move.meld:
            own = "added " if move.meld.melded else "concealed "
            self._note(player, own * self.table.has_just_drawn(player) + move.action, *move.meld.kinds)
            self.table.declare(player, move.meld.code)
        if move.action != "kong":
            self.table.discard(player, KIND_OF[str(move.discard)])
            self._note(player, "discard", self.table.tile)

    def _won(self, winner: int, score: Score) -> PlayedDeal:
        table, how = self.table, score.situation
        giver = None if how.by == "self" else table.player
        self._note(winner, "win", table.tile)
        table.win(winner)
        net = settle(
            [score.hand if player == winner else hand_of(table, player) for player in range(PLAYERS)],
            discarder=None if giver is None else WIND_LETTERS[giver],
            rules=score.rules,
            **{name: value for name, value in how.arguments().items() if name not in _OF_A_PLAYER},
        ).net
        return PlayedDeal(table.prevailing, self.events, winner, giver, score, tuple(net.values()))

    def _note(self, player: int, action: str, *kinds: int) -> None:
        self.events.append(Event(player, action, kinds, self.overruled))
        self.overruled = ()


def _is_allowed(move: Chosen, position: Position) -> bool:
    """Whether the player holds the discard is left to the table."""
    if move.action == "win":
        return position.win is not None
    if move.action == "pass":
        return position.offered is not None
    if move.action != "kong" and str(move.discard) not in KIND_OF:
        return False
    if move.meld is None:
        return move.action == "discard" and position.offered is None
    return move.meld in position.melds and move.meld.sort == move.action
