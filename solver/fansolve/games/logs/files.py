"""Feeds each file to the reader of its format, and passes over those that are no logs."""

import codecs
import io
import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from zipfile import BadZipFile

from fansolve.games.logs.game import Damage, Game
from fansolve.games.logs.sources import (
    JSON_LINES,
    LogBytes,
    LogFile,
    files_in,
    label_of,
    plain_name,
    suffix_of,
)
from fansolve.games.logs.text_format import TextReader
from fansolve.games.logs.tiles import NAME_OF_KIND
from fansolve_models.errors import HandError
from fansolve_models.language import N_, _
from fansolve_models.phrases import colon

if TYPE_CHECKING:
    from fansolve.games.logs.record_files import RecordedDeal

# Our limits, in characters. A real line has under 200, and a real match in JSON under 300,000.
MOST_LINE = 10_000
MOST_JSON = 64 << 20

_BLOCK = 1 << 18
_JSON_START = re.compile(r"\ufeff?\s*(\{|\[\s*[\[\]{])")
_UTF_16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")
_UNDECODED = re.compile("[\udc80-\udcff]")
_NO_TILES = N_("this JSON holds no moves: no entries of Botzone's judge, and no deal of tziakcha.net")


def check_encoding(encoding: object) -> str:
    name: Any = "utf-8" if encoding is None else encoding
    try:
        io.TextIOWrapper(io.BytesIO(), name)
        codecs.decode(b"\0\0\0\0", name, "replace")
    except (LookupError, TypeError, ValueError):
        raise HandError(_("there is no text encoding {name!r:.40}").format(name=encoding)) from None
    return str(name)


class FileReader:
    def __init__(self, game: Game, encoding: object) -> None:
        self.game = game
        self.encoding = check_encoding(encoding)
        self.others: list[Damage] = []  # the files that are no logs, and why not
        self._waiting: list[tuple[tuple[str, int], str, RecordedDeal]] = []

    def read(self, logs: list[str | LogBytes]) -> Iterator[None]:
        """Replays every match. It pauses now and then, so that the rows and the damage can be taken."""
        game = self.game
        for log in logs:
            with self._reporting(label_of(log)):
                for file in files_in(log):
                    with self._reporting(file.name):
                        yield from self._file(file, may_be_note=len(logs) > 1 or file.name != label_of(log))
        # A deal to a file is named by its id, which says nothing of the order of play.
        for _order, game.file, deal in sorted(self._waiting, key=lambda each: each[0]):
            game.line = 1
            self._deals([deal])
            yield

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        game = self.game
        game.file, game.line, game.name = name, 0, ""
        try:
            yield
        except HandError as error:
            game.abandon(str(error))
        except (OSError, EOFError, ValueError, NotImplementedError, zlib.error, BadZipFile) as error:
            fault = _("the rest of the file cannot be read") if game.line else _("the file cannot be read")
            game.abandon(colon(fault, getattr(error, "strerror", None) or error))

    def _file(self, file: LogFile, may_be_note: bool) -> Iterator[None]:
        game = self.game
        # A data set's README shows the format by example.
        if may_be_note and plain_name(file.name).lower().startswith("readme"):
            self.others.append(Damage(file.name, 0, "", _("this is a note, not a log")))
            return
        game.in_log, before = False, len(game.damage)
        with file.open() as stream:
            # Bytes that are not of the encoding pass through, for the names of fans.
            text = io.TextIOWrapper(stream, self.encoding, errors="surrogateescape")
            try:
                why_not = yield from self._text(text, file.name)
            finally:
                text.detach()
        if not game.in_log:
            del game.damage[before:]
            self.others.append(Damage(file.name, 0, "", why_not))

    def _text(self, text: IO[str], path: str) -> Generator[None, None, str]:
        """Pauses only once the file is known for a log. Gives what to say of it if it is none."""
        game, name = self.game, Path(plain_name(path)).stem
        if suffix_of(path) in JSON_LINES:
            for number, line in enumerate(iter(lambda: _line(text, MOST_JSON + 1), ""), 1):
                _check_encoded(line * (number == 1))
                if line.strip():
                    self._deals(self._json(line, f"{name}-{number}", number))
                    yield from [None] * game.in_log
            if not game.line:
                raise HandError(_("the file is empty"))
            return _(_NO_TILES)
        block = first = text.read(_BLOCK)
        _check_encoded(block)
        if _JSON_START.match(block):
            deals = self._json(block + text.read(MOST_JSON), name, 1)
            if len(deals) == 1:
                self._waiting.append((deals[0].place(), path, deals.pop()))
            self._deals(deals)
            yield from [None] * game.in_log
            return _(_NO_TILES)
        reader = TextReader(game)
        game.table.names = NAME_OF_KIND
        while block:
            block = (block + _line(text, MOST_LINE)).replace("\ufeff", "").replace("\xa0", " ")
            reader.read(block.removesuffix("\n").encode(errors="surrogateescape") + b"\n")
            yield from [None] * game.in_log
            block = text.read(_BLOCK)
        reader.close()
        if not game.in_log and not first.strip():
            game.line = 0
            raise HandError(_("the file is empty"))
        if not game.in_log and suffix_of(path) == ".json" and not first.lstrip("\ufeff \n").startswith("["):
            game.line = 0
            raise HandError(_("this is not JSON: it starts with {start!r}").format(start=first.lstrip()[:20]))
        if first.startswith("PK\3\4"):
            return _("this is a zip archive, so its name must end with .zip")
        return _("this is not a Botzone log: it is not JSON, and it has no Match line with events after it")

    def _json(self, text: str, name: str, line: int) -> "list[RecordedDeal]":
        """Replays Botzone's matches, and gives a record's deals."""
        from fansolve.games.logs.json_format import read_json
        from fansolve.games.logs.record_files import deals_in

        game, deals = self.game, []
        game.line, game.name = line, ""
        if len(text) > MOST_JSON:
            game.abandon(
                _(
                    "a JSON value can have {most:,} characters; put a match on each line of a .jsonl file"
                ).format(most=MOST_JSON)
            )
        else:
            data = text.removeprefix("\ufeff").encode(errors="replace")
            if not read_json(game, data, name) and not (deals := deals_in(data, name)):
                game.abandon(_(_NO_TILES))
                return []
            if deals and _UNDECODED.search(text):
                game.abandon(
                    _("this record is not {encoding} text; name its encoding, such as gbk").format(
                        encoding=self.encoding
                    )
                )
                deals = []
        game.in_log = True
        return deals

    def _deals(self, deals: "list[RecordedDeal]") -> None:
        for deal in deals:
            from fansolve.games.logs.records import replay_deal

            replay_deal(self.game, deal)


def _line(text: IO[str], most: int) -> str:
    """The next line, cut short if it is longer than any log's."""
    line = rest = text.readline(most)
    while rest and not rest.endswith("\n"):
        rest = text.readline(_BLOCK)
    return line


def _check_encoded(start: str) -> None:
    if "\0" in start[:4] or start.startswith(_UTF_16_MARKS):
        raise HandError(_("this is not UTF-8 text; if it is a log, name its encoding, such as utf-16"))
