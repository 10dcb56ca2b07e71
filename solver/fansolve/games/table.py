"""The state of one deal at a table of four, under any rule set. It refuses what cannot happen.

Players are 0 to 3, East first. Nothing here knows a wall's order: whoever drives it names each tile.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO, zeros
from fansolve.kernel.situations import last_tile_fact, seated
from fansolve.kernel.tiles import Tiles
from fansolve_models.errors import HandError
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG, PUNG, STATE_BITS, STATE_MASK
from fansolve_models.language import N_, _
from fansolve_models.phrases import colon
from fansolve_models.situation import (
    DISCARD,
    FIRST_TURN,
    FLOWER_REPLACEMENT,
    KONG_REPLACEMENT,
    LAST_OF_WALL,
    MOST_BONUS_TILES,
    ROBBED,
    SELF_DRAWN,
)
from fansolve_models.tiles import COPIES, FIRST_WIND, KINDS, NAMES

PLAYERS: Final = 4
DEALT: Final = 13
FLOWER: Final = KINDS  # any bonus tile, as a kind of its own
ROW: Final = KINDS + 1  # one player's counts
OWN_WALL: Final = 21  # each player's in duplicate play, after the deal

# What has just happened. `TableState.player` did it, with `TableState.tile`.
DEALING: Final = 0
ALL_DEALT: Final = 1
DREW: Final = 2
CLAIMED: Final = 3
DISCARDED: Final = 4
MADE_KONG: Final = 5
ADDED_KONG: Final = 6
OVER: Final = 7
NO_KONG: Final = N_("player {player} cannot claim a kong of {tile} now")
_STATES: Final = (
    N_("player {next} is due to be dealt tiles"),
    N_("player 0 is due to draw"),
    N_("player {player} has just drawn {tile}"),
    N_("player {player} has just claimed {tile} and is due to discard"),
    N_("player {player} has just discarded {tile}"),
    N_("player {player} is due to draw a kong's replacement"),
    N_("player {player} has just added {tile} to a pung"),
    N_("the match is over"),
)


@final
class TableState:
    """`start` a deal, then call a method for each event. One that cannot be raises `HandError`."""

    def __init__(self) -> None:
        self.names: tuple[str, ...] = NAMES  # of the kinds, for errors
        self.state: i64 = OVER
        self.player: i64 = 0
        self.tile: i64 = 0
        self.prevailing: i64 = 0
        self.replacement: i64 = 0  # the fact that holds of the last draw, if either does
        self.shared = False
        self.sets: Final[list[list[int]]] = [[] for _each in range(PLAYERS)]  # group codes, in order
        # By player, then kind.
        self.loose: vec[i64] = zeros(PLAYERS * ROW)
        self.melded: vec[i64] = zeros(PLAYERS * ROW)
        # By kind.
        self.out_of_wall: vec[i64] = zeros(ROW)
        self.face_up: vec[i64] = zeros(ROW)
        self._seen: vec[i64] = zeros(KINDS)
        # By player. A shared wall is the first.
        self._walls: vec[i64] = zeros(PLAYERS)
        self.turn: vec[i64] = zeros(PLAYERS)  # discards so far
        self.flowers: vec[i64] = zeros(PLAYERS)

    def start(self, prevailing: i64, shared_wall: i64 = 0) -> None:
        """`shared_wall` is the tiles left after thirteen each. With none, each player has their own."""
        self.prevailing, self.shared = prevailing, shared_wall > 0
        self._did(DEALING, PLAYERS - 1, 0)
        for counts in (self.loose, self.melded, self.out_of_wall, self.face_up, self.turn, self.flowers):
            for at in range(len(counts)):
                counts[at] = 0
        for player in range(i64(PLAYERS)):
            self._walls[player] = shared_wall if self.shared else i64(OWN_WALL)
            self.sets[player].clear()

    def deal(self, player: i64, kinds: bytes, flowers: i64 = 0) -> None:
        """A player's thirteen tiles, after they have replaced so many `flowers`."""
        if self.state != DEALING or player != after(self.player):
            raise self.refusal(player, _("player {player} cannot be dealt tiles now"))
        if len(kinds) != DEALT:
            raise HandError(
                _("player {player} is dealt {count} tiles, not {dealt}").format(
                    player=player, count=len(kinds), dealt=DEALT
                )
            )
        for at in range(i64(DEALT)):
            self._receive(player, kinds[at])
        for _each in range(flowers):
            self._take(player, FLOWER)
            self._lay_out_flower(player)
        self._did(ALL_DEALT if player == PLAYERS - 1 else DEALING, player, 0)

    def draw(self, player: i64, kind: i64) -> None:
        after_kong = self.state == MADE_KONG or self.state == ADDED_KONG
        in_turn = (self.state == ALL_DEALT or self.state == DISCARDED) and player == after(self.player)
        if not (in_turn or (after_kong and player == self.player)):
            raise self.refusal(player, _("player {player} cannot draw now"))
        self._take(player, kind)
        self.replacement = i64(KONG_REPLACEMENT) if after_kong else ZERO
        self._did(DREW, player, kind)

    def replace_flower(self, player: i64, kind: i64) -> None:
        """Lays out a flower from the hand, and draws `kind` for it."""
        if not self.is_to_discard(player):
            raise self.refusal(player, _("player {player} cannot replace a flower now"))
        self._lay_out_flower(player)
        self._take(player, kind)
        self.replacement = FLOWER_REPLACEMENT
        self._did(DREW, player, kind)

    def discard(self, player: i64, kind: i64) -> None:
        if not self.is_to_discard(player):
            raise self.refusal(player, _("player {player} cannot discard now"))
        self._give_up(player, kind, 1)
        self.face_up[kind] += 1
        self.turn[player] += 1
        self._did(DISCARDED, player, kind)

    def declare(self, player: i64, code: i64) -> None:
        """Makes the set with this group code: by a claim, or as a kong after the player's own draw."""
        figure, state = code >> STATE_BITS, code & STATE_MASK
        kind = figure - PUNG
        if state == CONCEALED_KONG:
            self._concealed_kong(player, kind)
        elif state == MELDED_KONG and self.has_just_drawn(player):
            self._add_to_pung(player, kind)
        elif kind >= 0:
            self._claim_alike(player, kind, state == MELDED_KONG)
        else:
            self._chow(player, figure // 7 * 9 + figure % 7)
        self.sets[player].append(code)
        self.sets[player].sort()

    def win(self, player: i64) -> None:
        """Ends the deal, with `tile` in the winner's hand and `player` still the one who drew or gave it."""
        if not self.may_take(player):
            raise self.refusal(player, _("player {player} cannot win now"))
        if self.state != DREW:
            self.loose[player * ROW + self.tile] += 1
        if self.state == ADDED_KONG:
            sets = self.sets[self.player]
            sets[sets.index(set_code(self.tile, MELDED_KONG))] = set_code(self.tile, MELDED)
        self.state = OVER

    def exhaust(self) -> None:
        is_due = self.state == DISCARDED or self.state == MADE_KONG or self.state == ADDED_KONG
        # A flower that is the last tile cannot be replaced.
        if not (is_due or (self.state == DREW and self.tile == FLOWER)):
            raise HandError(_("the match cannot be drawn now: {state}").format(state=self.now()))
        self.state = OVER

    def has_just_drawn(self, player: i64) -> bool:
        return self.state == DREW and player == self.player

    def is_to_discard(self, player: i64) -> bool:
        return (self.state == DREW or self.state == CLAIMED) and player == self.player

    def is_offering(self) -> bool:
        """Whether `tile` is a discard or an added kong's, which the others may yet take."""
        return (self.state == DISCARDED or self.state == ADDED_KONG) and self.tile != FLOWER

    def holds_flower(self, player: i64) -> bool:
        """Then the other tiles are too few to be a hand."""
        return self.loose[player * ROW + FLOWER] > 0

    def may_take(self, player: i64) -> bool:
        """Whether `tile` is the player's to win on, if it completes their hand."""
        if self.holds_flower(player):
            return False
        return self.has_just_drawn(player) or (self.is_offering() and player != self.player)

    def wall(self, player: i64) -> i64:
        """The tiles left in the wall that this player draws from."""
        return self._walls[ZERO if self.shared else player]

    def draws_left(self) -> i64:
        """Everyone's, if nobody claims. The deal is drawn once the player due to draw has no tile."""
        if self.shared:
            return self._walls[0]
        left: i64 = PLAYERS * OWN_WALL
        for place in range(i64(PLAYERS)):
            left = min(left, PLAYERS * self._walls[after(self.player + place)] + place)
        return left

    def draws(self, player: i64) -> i64:
        """This player's share of `draws_left`."""
        return (self.draws_left() + ((self.player - player) & 3)) >> 2

    def seen(self, player: i64, on_offer: bool) -> vec[i64]:
        """The discards and the others' melds, less `tile` if that is `on_offer`. Good until the next call."""
        seen, face_up, melded = self._seen, self.face_up, self.melded
        for kind in range(i64(KINDS)):
            seen[kind] = face_up[kind] - melded[player * ROW + kind]
        if on_offer:
            seen[self.tile] -= 1
        return seen

    def fill(self, tiles: Tiles, player: i64) -> None:
        """Makes `tiles` the player's hand, without a tile that they have just drawn."""
        tiles.clear()
        for kind in range(i64(KINDS)):
            if copies := self.loose[player * ROW + kind]:
                tiles.add(kind, copies)
        for code in self.sets[player]:
            tiles.declare(code)
        if self.has_just_drawn(player):
            tiles.add(self.tile, -1)

    def situation(self, player: i64) -> i64:
        """The code of how `tile` comes to this player, without the facts that only a win needs."""
        code = seated(player, self.prevailing, self.flowers[player])
        if self.state == ADDED_KONG:
            return code | ROBBED
        code |= SELF_DRAWN | self.replacement if self.state == DREW else i64(DISCARD)
        return code | LAST_OF_WALL if self.draws_left() == 0 else code

    def complete(self, tiles: Tiles, player: i64) -> i64:
        """Makes `tiles` the hand of a player who `may_take` the tile. Gives that win's situation code."""
        self.fill(tiles, player)
        drawn, tile = self.state == DREW, self.tile
        others = self.face_up[tile] if drawn else self.face_up[tile] - 1
        code = self.situation(player) | last_tile_fact(others)
        discards = self.turn[0] + self.turn[1] + self.turn[2] + self.turn[3]
        if self.player == 0 and discards == (0 if drawn else 1) and not (self.sets[player] or self.sets[0]):
            code |= FIRST_TURN
        tiles.add(tile, 1)
        tiles.winning = tile
        return code

    def melds(self, player: i64) -> list[int]:
        """The group codes of the sets that the player may make now."""
        codes: list[int] = []
        loose, start, tile = self.loose, player * ROW, self.tile
        if self.draws_left() == 0:
            return codes
        may_kong = self.wall(player) > 0
        if self.has_just_drawn(player):
            for kind in range(i64(KINDS) if may_kong else ZERO):
                if loose[start + kind] == COPIES:
                    codes.append(set_code(kind, CONCEALED_KONG))
                elif loose[start + kind] and self.melded[start + kind] == 3 and self._has_pung(player, kind):
                    codes.append(set_code(kind, MELDED_KONG))
        elif self.state == DISCARDED and self.is_offering() and player != self.player:
            if player == after(self.player) and tile < FIRST_WIND:
                suit = tile - tile % 9
                for low in range(max(suit, tile - 2), min(suit + 6, tile) + 1):
                    if self._holds_chow(player, low):
                        codes.append(chow_code(low))
            if loose[start + tile] >= 2:
                codes.append(set_code(tile, MELDED))
            if loose[start + tile] == 3 and may_kong:
                codes.append(set_code(tile, MELDED_KONG))
        return codes

    def now(self) -> str:
        return _(_STATES[self.state]).format(
            player=self.player, next=after(self.player), tile=self.name(self.tile)
        )

    def refusal(self, player: i64, words: str, kind: i64 = 0) -> HandError:
        return HandError(colon(words.format(player=player, tile=self.name(kind)), self.now()))

    def name(self, kind: i64) -> str:
        return _("flower") if kind == FLOWER else self.names[kind]

    def _did(self, state: i64, player: i64, kind: i64) -> None:
        self.state = state
        self.player = player
        self.tile = kind

    def _take(self, player: i64, kind: i64) -> None:
        if self.wall(player) == 0:
            wall = _("the wall") if self.shared else _("their wall of {count} tiles").format(count=OWN_WALL)
            raise HandError(
                _("player {player} cannot draw: {wall} is empty").format(player=player, wall=wall)
            )
        self._walls[ZERO if self.shared else player] -= 1
        self._receive(player, kind)

    def _receive(self, player: i64, kind: i64) -> None:
        if self.out_of_wall[kind] >= COPIES and (
            kind != FLOWER or self.out_of_wall[kind] == MOST_BONUS_TILES
        ):
            words = (
                _("player {player} gets a ninth {tile}")
                if kind == FLOWER
                else _("player {player} gets a fifth {tile}")
            )
            raise HandError(words.format(player=player, tile=self.name(kind)))
        self.out_of_wall[kind] += 1
        self.loose[player * ROW + kind] += 1

    def _give_up(self, player: i64, kind: i64, copies: i64) -> None:
        at = player * ROW + kind
        if self.loose[at] < copies:
            words = (
                _("player {player} holds too few {tile}")
                if copies > 1
                else _("player {player} holds no {tile}")
            )
            raise HandError(words.format(player=player, tile=self.name(kind)))
        self.loose[at] -= copies

    def _lay_out_flower(self, player: i64) -> None:
        self._give_up(player, FLOWER, 1)
        self.flowers[player] += 1

    def _holds_chow(self, player: i64, low: i64) -> bool:
        for kind in range(low, low + 3):
            if kind != self.tile and self.loose[player * ROW + kind] == 0:
                return False
        return True

    def _has_pung(self, player: i64, kind: i64) -> bool:
        return set_code(kind, MELDED) in self.sets[player]

    def _chow(self, player: i64, low: i64) -> None:
        if self.state != DISCARDED or player != after(self.player):
            raise self.refusal(player, _("player {player} cannot claim a chow now"))
        if not low <= self.tile <= low + 2:
            raise self.no_chow(low + 1)
        self._claim(player)
        for kind in range(low, low + 3):
            self._meld(player, kind, 1)

    def no_chow(self, middle: i64) -> HandError:
        return HandError(
            _("no chow around {middle} holds the discard {tile}").format(
                middle=self.name(middle), tile=self.name(self.tile)
            )
        )

    def _claim_alike(self, player: i64, kind: i64, is_kong: bool) -> None:
        if self.state != DISCARDED or player == self.player or kind != self.tile:
            raise self.refusal(
                player,
                _(NO_KONG) if is_kong else _("player {player} cannot claim a pung of {tile} now"),
                kind,
            )
        self._claim(player)
        self._meld(player, kind, COPIES if is_kong else 3)
        if is_kong:
            self.state = MADE_KONG

    def _concealed_kong(self, player: i64, kind: i64) -> None:
        if not self.has_just_drawn(player):
            raise self.refusal(player, _("player {player} cannot declare a concealed kong now"))
        self._give_up(player, kind, COPIES)
        self._did(MADE_KONG, player, kind)

    def _add_to_pung(self, player: i64, kind: i64) -> None:
        if not self._has_pung(player, kind):
            raise HandError(
                _("player {player} has melded no pung of {tile} to add to").format(
                    player=player, tile=self.name(kind)
                )
            )
        self._meld(player, kind, 1)
        self.sets[player].remove(set_code(kind, MELDED))
        self._did(ADDED_KONG, player, kind)

    def _claim(self, player: i64) -> None:
        self.face_up[self.tile] -= 1
        self.loose[player * ROW + self.tile] += 1
        self._did(CLAIMED, player, self.tile)

    def _meld(self, player: i64, kind: i64, copies: i64) -> None:
        self._give_up(player, kind, copies)
        self.melded[player * ROW + kind] += copies
        self.face_up[kind] += copies


def after(player: i64) -> i64:
    return (player + 1) & 3


def set_code(kind: i64, state: i64) -> i64:
    """The group code of a pung or kong."""
    return (PUNG + kind) << STATE_BITS | state


def chow_code(low: i64) -> i64:
    return (low // 9 * 7 + low % 9) << STATE_BITS | MELDED
