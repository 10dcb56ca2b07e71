"""`ScoreSheet`: four players' deals, penalties and totals."""

import os
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Self

from msgspec.structs import replace

from fansolve.games.sheet import record as file
from fansolve.games.sheet.entries import settled, settled_again
from fansolve.games.sheet.export import csv_of
from fansolve.games.sheet.lines import SheetLine, lines_of
from fansolve.games.sheet.penalties import LISTS, PLACES, charged, recounted, table_points, whole_number
from fansolve.games.sheet.record import (
    NOTHING,
    OF_A_PLAYER,
    WIN_ARGUMENTS,
    DealRecord,
    SheetError,
    SheetRecord,
)
from fansolve.games.sheet.seating import Seating, seatings
from fansolve.rules.resolve import BUILT_IN, portable, resolve
from fansolve.saving import create_file, save_file
from fansolve.shown import Shown
from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.hands import PlainHand
from fansolve_models.language import _
from fansolve_models.phrases import clauses, commas, remarked, seat_name
from fansolve_models.situation import flag
from fansolve_models.vocabulary.rules import Rules

LONGEST_NAME = 40
Who = str | int  # a name, or a number from 1 to 4
Held = int | str | PlainHand | Mapping[str, Any]
FilePath = str | os.PathLike[str]


class ScoreSheet(Shown):
    """The score of one game. An entry that is refused leaves the sheet as it was.

    `players` are East, South, West and North in the first deal. `penalties` is EMA's list or MIL's.
    The players change seats between rounds unless East keeps the deal, or `change_seats` says otherwise.
    """

    def __init__(
        self,
        players: Sequence[str],
        *,
        rules: FilePath | Rules = "mcr",
        penalties: Literal["ema", "mil"] = "ema",
        change_seats: bool | None = None,
    ) -> None:
        listed: Any = str(penalties).lower()
        if listed not in LISTS:
            raise SheetError(
                _("penalties must be ema or mil, not {value}").format(value=f"{penalties!r:.40}")
            )
        keeps = resolve(rules)[0].scheme.east_keeps_deal
        moves = not keeps if change_seats is None else flag("change_seats", change_seats)
        names = _checked_names(players)
        self._record = SheetRecord(file.FORMAT, file.FORMAT_VERSION, names, "", listed, keeps, moves, (), ())
        self._rules: str | Rules | None = None
        self.use_rules(rules)

    @classmethod
    def from_json(cls, content: str | bytes, club_rules: Iterable[Rules] = ()) -> Self:
        """From a file's content. A rule file that it names is never opened, but sought among `club_rules`."""
        record = file.decoded(content)
        sheet = cls.__new__(cls)
        sheet._keep(replace(record, players=_checked_names(record.players)))
        sheet._rules = next((rules for rules in club_rules if rules.name == record.rules), None)
        if record.rules in BUILT_IN and not record.rule_file:
            sheet._rules = record.rules
        return sheet

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Its figures are as they were saved. Only a new win needs the rule set."""
        with open(path, "rb") as stream:
            try:
                sheet = cls.from_json(stream.read(file.MOST_BYTES + 1))
            except SheetError as error:
                raise SheetError(f"{os.fsdecode(path)}: {error}") from None
        if sheet._record.rule_file:
            sheet._rules = os.path.normpath(os.path.join(_folder(path), sheet._record.rule_file))
            sheet._record = replace(sheet._record, rule_file=sheet._rules)
        return sheet

    def to_json(self) -> str:
        """The file's content."""
        return file.encoded(self._record)

    def save(self, path: FilePath, *, overwrite: bool = True) -> None:
        """Replaces the file only when the new one is whole."""
        record, rule_file = self._record, self._record.rule_file
        # A sheet and its rule file can then move together. Windows has no way from one drive to another.
        if (
            os.path.isabs(rule_file)
            and os.path.splitdrive(rule_file)[0] == os.path.splitdrive(_folder(path))[0]
        ):
            record = replace(record, rule_file=os.path.relpath(rule_file, _folder(path)).replace(os.sep, "/"))
        content = file.encoded(record).encode()
        if overwrite:
            save_file(path, content, [rule_file] if rule_file else [])
        elif os.path.lexists(path):
            raise FileExistsError(
                _("{path} already exists; choose another name").format(path=os.fsdecode(path))
            )
        else:
            create_file(os.fsdecode(path), content)

    def to_csv(self) -> str:
        """A row for each deal and each penalty, then the table points."""
        return csv_of(self.lines, self.table_points)

    def use_rules(self, rules: FilePath | Rules) -> None:
        """Settles wins under these rules from now on, as when a rule file has moved."""
        loaded = resolve(rules)[0]
        rule_file = "" if isinstance(portable(loaded), str) else loaded.origin
        self._record = replace(self._record, rules=loaded.name, rule_file=rule_file)
        self._rules = loaded

    @property
    def players(self) -> tuple[str, ...]:
        return self._record.players

    @property
    def rules(self) -> Rules:
        """Those of the next win. Raises `SheetError` where their file is not to be found."""
        try:
            if self._rules is not None:
                return resolve(self._rules)[0]
            fault = _("their rule file is not at hand")
        except RulesError as error:
            fault = str(error)
        raise SheetError(
            _(
                "a win needs the rules {rules}, but {fault}. Name the rule file; the figures so far are kept"
            ).format(rules=self.rules_name, fault=fault)
        )

    @property
    def rules_name(self) -> str:
        return self._record.rules

    @property
    def penalty_list(self) -> str:
        return self._record.penalty_list

    @property
    def lines(self) -> tuple[SheetLine, ...]:
        """The written deals, and the one in play if it has a penalty."""
        return tuple(line for line in lines_of(self._record) if line.result != "in play" or line.penalties)

    @property
    def in_play(self) -> SheetLine | None:
        """The next deal to be written, with its seats and wind. None once the North round is over."""
        *_earlier, last = lines_of(self._record)
        return last if last.result == "in play" else None

    @property
    def totals(self) -> dict[str, int]:
        *_earlier, last = lines_of(self._record)
        return last.totals

    @property
    def table_points(self) -> dict[str, float]:
        """As the game stands, so a game that ends on time needs nothing more."""
        points = table_points(self.penalty_list, list(self.totals.values()), self._record.penalties)
        return dict(zip(self.players, points, strict=True))

    def win(
        self,
        winner: Who,
        hand: Held,
        *,
        discarder: Who | None = None,
        losers: Mapping[Who, Held] | Sequence[tuple[Who, Held]] = (),
        deal: int | None = None,
        **win: Any,
    ) -> SheetLine:
        """Writes a win: a total with its flowers, or a hand, which is scored with this deal's winds.

        `by`, `flowers` and the other arguments of `score` describe it. `losers` has the others' hands or
        totals, where the rules score them. With `deal`, it takes the place of that earlier line.
        """
        for name in win:
            if name not in WIN_ARGUMENTS:
                raise SheetError(
                    _("a win on the sheet takes no {name}; {hint}").format(
                        name=name, hint=nearest(name, WIN_ARGUMENTS)
                    )
                )
        own = {name: value for name in OF_A_PLAYER if (value := win.pop(name, None))}
        won, number = self._player(winner), self._deal(deal)
        pairs: Any = list(losers.items()) if isinstance(losers, Mapping) else losers
        if not isinstance(pairs, list | tuple) or not all(
            isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs
        ):
            raise SheetError(_("losers must map each of the other players to a hand or a total"))
        held: dict[int, object] = {won: {"hand": hand, **own} if own else hand}
        for who, value in pairs:
            if (loser := self._player(who)) in held:
                raise SheetError(_("{player} is given twice").format(player=self.players[loser - 1]))
            held[loser] = value
        gave: Any = discarder
        if discarder is not None and (discarder != "nobody" or discarder in self.players):
            gave = self._player(discarder)
        seating = seatings(self._record)[number - 1]
        try:
            written = settled(self.rules, seating, won, gave, held, win)
        except HandError as error:
            error.args = (self._with_names(str(error), seating),)
            raise
        return self._write(number, written)

    def draw(self, *, deal: int | None = None) -> SheetLine:
        """Writes a deal that nobody won. With `deal`, it takes the place of that earlier line."""
        return self._write(self._deal(deal), DealRecord(NOTHING))

    def penalty(
        self,
        player: Who,
        offence: str,
        *,
        points: int | None = None,
        minutes: int | None = None,
        to_each: bool = False,
        deal: int | None = None,
    ) -> SheetLine:
        """Gives a penalty in the deal in play, or in `deal`.

        "late" takes `minutes`. "obstruction" and "other" take `points`, which "other" may pay `to_each`.
        """
        record = self._record
        number = len(seatings(record)) if deal is None else self._deal(deal)
        penalty = charged(
            self.penalty_list,
            number,
            self._player(player),
            offence,
            points,
            minutes,
            flag("to_each", to_each),
        )
        deals = record.deals
        if penalty.effect == "drawn" and number > len(deals):
            deals = (*deals, DealRecord(NOTHING))
        penalties = recounted(self.penalty_list, (*record.penalties, penalty))
        self._keep(replace(record, deals=deals, penalties=penalties))
        return self.lines[number - 1]

    def cancel_penalty(self, number: int) -> None:
        """Takes back the penalty that the sheet prints with this number."""
        penalties = list(self._record.penalties)
        if not penalties:
            raise SheetError(_("the sheet has no penalty"))
        del penalties[whole_number(_("a penalty's number"), number, 1, len(penalties)) - 1]
        self._keep(replace(self._record, penalties=recounted(self.penalty_list, penalties)))

    def undo(self) -> None:
        """Takes back the last penalty of the deal in play, or else the last deal.

        A deal that a penalty has drawn goes together with it, since the two were one entry.
        """
        record = self._record
        if record.penalties and record.penalties[-1].deal > len(record.deals):
            self.cancel_penalty(len(record.penalties))
        elif record.deals:
            ending = (len(record.deals), "drawn")
            kept = tuple(each for each in record.penalties if (each.deal, each.effect) != ending)
            self._keep(replace(record, deals=record.deals[:-1], penalties=kept))
        else:
            raise SheetError(_("the sheet is empty"))

    def rename(self, player: Who, name: str) -> None:
        names = list(self.players)
        names[self._player(player) - 1] = name
        self._keep(replace(self._record, players=_checked_names(names)))

    def _player(self, who: object) -> int:
        text = _plain(str(who)).casefold()
        numbers = {str(number): number for number in range(1, len(PLACES) + 1)}
        names = {name.casefold(): number for number, name in enumerate(self.players, 1)}
        if found := (numbers | names if isinstance(who, str) else numbers).get(text):
            return found
        raise SheetError(
            _("there is no player {player}; the players are {players}, or 1 to 4").format(
                player=f"{who!r:.60}", players=commas(self.players)
            )
        )

    def _with_names(self, message: str, seating: Seating) -> str:
        """`settle` speaks of seats, and whoever keeps the sheet thinks of people."""
        seated = {seat_name(seating.seat_of(player)): self.players[player - 1] for player in seating.players}
        named = [
            _("{seat} is {player}").format(seat=s, player=name) for s, name in seated.items() if s in message
        ]
        return remarked(message, clauses(*named))

    def _deal(self, deal: object) -> int:
        if deal is None and self.in_play is None:
            raise SheetError(_("the game is over; to correct a line, name its deal"))
        most = len(seatings(self._record))
        return most if deal is None else whole_number("deal", deal, 1, most)

    def _write(self, number: int, written: DealRecord) -> SheetLine:
        """Where East keeps the deal, a correction can move the later seats, and so what East pays double."""
        deals = list(self._record.deals)
        deals[number - 1 : number] = [written]
        before, after = seatings(self._record), seatings(replace(self._record, deals=tuple(deals)))
        for at in range(number, min(len(deals), len(after))):
            if before[at] != after[at]:
                try:
                    deals[at] = settled_again(self.rules, after[at], deals[at])
                except HandError as error:
                    raise SheetError(
                        _("that moves the seats of deal {deal}, which then fails: {fault}").format(
                            deal=at + 1, fault=error
                        )
                    ) from None
        self._keep(replace(self._record, deals=tuple(deals)))
        return self.lines[number - 1]

    def _keep(self, record: SheetRecord) -> None:
        _check(record)
        self._record = record


def _check(record: SheetRecord) -> None:
    if max(len(record.deals), len(record.penalties)) > file.MOST_LINES:
        raise SheetError(
            _("a sheet holds at most {most} deals, and as many penalties").format(most=file.MOST_LINES)
        )
    last, given_in = len(seatings(record)), [penalty.deal for penalty in record.penalties]
    if max((len(record.deals), *given_in)) > last:
        raise SheetError(_("the sheet would go on after deal {deal}, which is its last").format(deal=last))
    if given_in != sorted(given_in):
        raise SheetError(_("the score sheet is damaged: its penalties are out of order"))
    barred: dict[int, dict[int, int]] = {}  # by deal and player, the penalty that forbids a win
    for number, penalty in enumerate(record.penalties, 1):
        if penalty.effect == "replayed":
            barred.pop(penalty.deal, None)
        elif penalty.effect == "drawn":
            barred[penalty.deal] = dict.fromkeys(range(1, len(PLACES) + 1), number)
        elif penalty.effect == "dead hand":
            barred.setdefault(penalty.deal, {})[penalty.player] = number
    for number, deal in enumerate(record.deals, 1):
        if deal.winner and (bar := barred.get(number, {}).get(deal.winner)):
            raise SheetError(
                _("{player} cannot win deal {deal}, because of penalty {number}").format(
                    player=record.players[deal.winner - 1], deal=number, number=bar
                )
            )


def _checked_names(players: object) -> tuple[str, str, str, str]:
    if not isinstance(players, list | tuple) or [isinstance(name, str) for name in players] != [True] * 4:
        raise SheetError(_("a game needs four names: East, South, West and North in the first deal"))
    east, south, west, north = names = [_plain(name) for name in players]
    for at, name in enumerate(names):
        if not 0 < len(name) <= LONGEST_NAME or {"Cc", "Cs"} & set(map(unicodedata.category, name)):
            raise SheetError(
                _("a name must have 1 to {most} printable characters, unlike {name}").format(
                    most=LONGEST_NAME, name=f"{name!r:.60}"
                )
            )
        if name.casefold() in map(str.casefold, names[:at]):
            raise SheetError(_("two players are called {name}").format(name=name))
    return east, south, west, north


def _plain(name: str) -> str:
    """The same however a keyboard composes its accents."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _folder(path: FilePath) -> str:
    return os.path.dirname(os.path.realpath(path))
