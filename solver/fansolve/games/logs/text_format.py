"""Reads Botzone's text format, an event to a line, without making an object of each word."""

from typing import Final, final

from librt.strings import BytesWriter, read_i64_le
from mypy_extensions import i64

from fansolve.games.logs.decisions import CHOW, KONG, PUNG, WIN
from fansolve.games.logs.fans import keys_of_text
from fansolve.games.logs.game import MOST_SCORE, MOST_TOTAL, Game
from fansolve.games.logs.tiles import KIND_OF_NAME, not_a_tile
from fansolve.games.table import PLAYERS
from fansolve.kernel.bits import IntMap
from fansolve_models.errors import HandError
from fansolve_models.language import N_, _, pgettext
from fansolve_models.phrases import listed

_NEWLINE: Final = 10
_SPACE: Final = 32
_LOWER_CASE: Final = 32  # digits have this bit already
_ZERO: Final = 48
_MINUS: Final = 45
_LONGEST: Final = 7  # bytes of a word that fit in a key
_TOO_LONG: Final = 1


def _key(word: str) -> i64:
    """A short word in any case, as one number."""
    return int.from_bytes(word.lower().encode(), "big")


def _tiles() -> IntMap:
    tiles = IntMap(256)
    for name, kind in KIND_OF_NAME.items():
        tiles.put(_key(name), kind + 1)
    return tiles


_TILES: Final = _tiles()
_MATCH: Final = _key("Match")
_WIND: Final = _key("Wind")
_PLAYER: Final = _key("Player")
_FAN: Final = _key("Fan")
_HUANG: Final = _key("Huang")
_SCORE: Final = _key("Score")
_DEAL: Final = _key("Deal")
_DRAW: Final = _key("Draw")
_PLAY: Final = _key("Play")
_CHI: Final = _key("Chi")
_PENG: Final = _key("Peng")
_GANG: Final = _key("Gang")
_ANGANG: Final = _key("AnGang")
_BUGANG: Final = _key("BuGang")
_HU: Final = _key("Hu")
_IGNORE: Final = _key("Ignore")
_CLAIMS: Final = {_CHI: CHOW, _PENG: PUNG, _GANG: KONG, _HU: WIN}
_USUAL_START: Final[i64] = int.from_bytes(b"Player ", "little")
_USUAL_DRAW: Final[i64] = int.from_bytes(b" Draw ", "little")
_USUAL_PLAY: Final[i64] = int.from_bytes(b" Play ", "little")
_USUAL_SIZE: Final = 16

# Where the reader is.
_BETWEEN: Final = 0
_IN_MATCH: Final = 1
_SKIPPING: Final = 2


@final
class TextReader:
    """Give it a file's lines in blocks with `read`, then `close` it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.text = b""
        self.at: i64 = 0
        self.start: i64 = 0  # of the word last read
        self.place: i64 = _BETWEEN
        self.dealt = BytesWriter()

    def read(self, text: bytes) -> None:
        """Whole lines, each ending with a line feed."""
        self.text, self.at = text, 0
        while self.at < len(text):
            try:
                self._lines()
            except HandError as error:
                self.game.abandon(str(error))
                self.place = _SKIPPING
                self._next_line()

    def close(self) -> None:
        if self.place == _IN_MATCH:
            self.game.abandon(_("the file ends before the match's Score line"))

    def _lines(self) -> None:
        game = self.game
        while self.at < len(self.text):
            game.line += 1
            if self.place == _IN_MATCH and self._usual_event():
                continue
            word = self._word()
            if word == _PLAYER and self.place == _IN_MATCH:
                self._event()
            elif word:
                self._other(word)
            self._next_line()

    def _usual_event(self) -> bool:
        """Takes a draw or a discard that is spelt as Botzone spells it, which most lines are, in one step."""
        text, at = self.text, self.at
        if at + _USUAL_SIZE >= len(text) or text[at + _USUAL_SIZE] != _NEWLINE:
            return False
        start, rest = read_i64_le(text, at), read_i64_le(text, at + 8)
        player, verb = (start >> 56) - _ZERO, rest & 0xFFFFFFFFFFFF
        kind = _TILES.get((rest >> 40 & 0xFF00 | rest >> 56 & 0xFF) | _LOWER_CASE << 8) - 1
        if start & 0xFFFFFFFFFFFFFF != _USUAL_START or not 0 <= player < PLAYERS or kind < 0:
            return False
        if verb == _USUAL_DRAW:
            self.game.draw(player, kind)
        elif verb == _USUAL_PLAY:
            self.game.discard(player, kind)
        else:
            return False
        self.at = at + _USUAL_SIZE + 1
        return True

    def _other(self, word: i64) -> None:
        game = self.game
        if word == _MATCH:
            if self.place == _IN_MATCH:
                game.abandon(_("the next match starts before this one's Score line"))
            self.place = _IN_MATCH
            game.start(self._rest().decode("utf-8", "replace").strip())
        elif self.place != _IN_MATCH:
            # A title or a note between matches loses nothing, but events do.
            if word == _SCORE:
                self.place = _BETWEEN
            elif word in (_WIND, _PLAYER) and _ZERO <= self._word() < _ZERO + PLAYERS:
                game.in_log = True
                if self.place == _BETWEEN:
                    raise HandError(_("these events have no Match line before them"))
        elif word == _WIND:
            game.in_log = True
            game.wind(self._number(0, PLAYERS - 1, N_("the prevailing wind")))
            self._end()
        elif word == _FAN:
            total = self._number(0, MOST_TOTAL, N_("the judge's total"))
            game.judge(total, keys_of_text(self._rest()))
        elif word == _HUANG:
            game.exhaust()
            self._end()
        elif word == _SCORE:
            for player in range(i64(PLAYERS)):
                game.verdict.scores[player] = self._number(
                    -MOST_SCORE, MOST_SCORE, N_("each of the four scores")
                )
            game.verdict.has_scores = True
            self._end()
            game.finish()
            game.name, self.place = "", _BETWEEN
        else:
            raise HandError(
                _("a line starts with Player, Wind, Fan, Huang or Score, not {word}").format(
                    word=self._quoted()
                )
            )

    def _event(self) -> None:
        game = self.game
        player = self._word() - _ZERO
        if not 0 <= player < PLAYERS:
            raise HandError(_("a player is 0, 1, 2 or 3, not {word}").format(word=self._quoted()))
        game.in_log = True
        verb = self._word()
        if verb == _DRAW:
            game.draw(player, self._tile())
        elif verb == _PLAY:
            game.discard(player, self._tile())
        elif verb == _DEAL:
            self._deal(player)
        elif verb == _CHI:
            game.chow(player, self._tile())
        elif verb == _PENG:
            game.pung(player, self._tile())
        elif verb == _HU:
            self._tile()
            game.win(player)
        elif verb == _GANG:
            game.melded_kong(player, self._tile())
        elif verb == _ANGANG:
            game.concealed_kong(player, self._tile())
        elif verb == _BUGANG:
            game.added_kong(player, self._tile())
        else:
            verbs = listed(["Deal", "Draw", "Play", "Chi", "Peng", "Gang", "AnGang", "BuGang", "Hu"], "or")
            raise HandError(_("an event is {verbs}, not {word}").format(verbs=verbs, word=self._quoted()))
        if verb in _CLAIMS:
            self._overruled()
        self._end()

    def _overruled(self) -> None:
        """The claims that lost on priority, each as `Ignore Player 0 Peng B6`. They change no tile."""
        while True:
            start = self.at
            if self._word() != _IGNORE or self._word() != _PLAYER:
                self.at = start
                return
            player, verb = self._word() - _ZERO, self._word()
            kind = _TILES.get(self._word()) - 1
            if not 0 <= player < PLAYERS or verb not in _CLAIMS:
                return self._to_line_end()
            self.game.called(player, _CLAIMS[verb], kind)

    def _deal(self, player: i64) -> None:
        self.dealt.truncate(0)
        while word := self._word():
            self.dealt.append(self._kind(word))
        self.game.deal(player, self.dealt.getvalue())

    def _end(self) -> None:
        if self.text[self.at] != _NEWLINE:
            word = self._word()
            if word and word != _IGNORE:
                raise HandError(_("the line should end before {word}").format(word=self._quoted()))

    def _word(self) -> i64:
        """The key of the line's next word, or 0 at its end."""
        text, at = self.text, self.at
        byte: i64 = text[at]
        while byte <= _SPACE and byte != _NEWLINE:
            at += 1
            byte = text[at]
        start = self.start = at
        key: i64 = 0
        while byte > _SPACE:
            key = (key & 0xFFFFFFFFFFFF) << 8 | byte | _LOWER_CASE
            at += 1
            byte = text[at]
        self.at = at
        return key if at - start <= _LONGEST else _TOO_LONG

    def _tile(self) -> i64:
        return self._kind(self._word())

    def _kind(self, word: i64) -> i64:
        kind = _TILES.get(word) - 1
        if kind < 0:
            raise HandError(not_a_tile(self._last_word()) if word else _("the line ends before its tile"))
        return kind

    def _number(self, least: i64, most: i64, what: str) -> i64:
        self._word()
        text, first = self.text, self.start
        sign: i64 = -1 if text[first] == _MINUS else 1
        if sign < 0:
            first += 1
        valid = 0 < self.at - first <= _LONGEST
        number: i64 = 0
        for at in range(first, self.at if valid else first):
            digit: i64 = text[at]
            valid = valid and _ZERO <= digit <= _ZERO + 9
            number = 10 * number + digit - _ZERO
        if not valid or not least <= sign * number <= most:
            raise HandError(
                _("{what} is a number from {least} to {most}, not {word}").format(
                    what=_(what), least=least, most=most, word=self._quoted()
                )
            )
        return sign * number

    def _rest(self) -> bytes:
        start = self.at
        self._to_line_end()
        return self.text[start : self.at]

    def _to_line_end(self) -> None:
        text, at = self.text, self.at
        while text[at] != _NEWLINE:
            at += 1
        self.at = at

    def _next_line(self) -> None:
        self._to_line_end()
        self.at += 1

    def _last_word(self) -> str:
        return self.text[self.start : self.at].decode("utf-8", "replace")

    def _quoted(self) -> str:
        return repr(self._last_word()[:40]) if self.at > self.start else pgettext("on a line", "nothing")
