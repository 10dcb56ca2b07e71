"""Keep the score of a whole game in a file: wins, drawn deals, penalties, totals and table points.

A player is a name, or a number from 1 to 4. To correct an earlier line, enter it again with --deal.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from fansolve.cli.options import add_options, arguments_of, hand_or_total, show_result
from fansolve.games.sheet.penalties import LISTS, OFFENCES
from fansolve.games.sheet.record import WIN_ARGUMENTS, SheetError
from fansolve.games.sheet.sheet import ScoreSheet
from fansolve.saving import save_file
from fansolve_models.language import _

EXAMPLES = (
    "fansolve sheet new game.json Ann Bo Cy Di",
    "fansolve sheet win game.json Cy 15 --from Di",
    'fansolve sheet win game.json Bo "[CCC] 12356789p WW 7p" --by self --flowers 2',
    "fansolve sheet penalty game.json Ann too-few-points",
    "fansolve sheet draw game.json",
    "fansolve sheet win game.json Cy 16 --from Ann --deal 1",
    "fansolve sheet cancel game.json 1",
    "fansolve sheet undo game.json",
    "fansolve sheet rename game.json Di Dee",
    "fansolve sheet show game.json",
    "fansolve sheet csv game.json -o game.csv",
)


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, run: Callable[[Namespace], int], summary: str, *names: str) -> ArgumentParser:
        example = next(example for example in EXAMPLES if example.split()[2] == name)
        each = actions.add_parser(name, help=summary, description=summary, epilog=example)
        each.set_defaults(action=run)
        each.add_argument("file", metavar="FILE", help="the score sheet")
        if name != "csv":
            add_options(each, *names)
        if name in ("win", "penalty", "rename"):
            each.add_argument("player", metavar="PLAYER", help="a name, or a number from 1 to 4")
        if name in ("win", "draw", "penalty"):
            each.add_argument(
                "--deal", type=int, metavar="N", help="an earlier deal (default: the one in play)"
            )
        if name in ("win", "draw"):
            each.add_argument("--rules", help="where the sheet's rule file is now, if it has moved")
        return each

    add = action("new", _new, "start a sheet; an existing file is never overwritten", "rules").add_argument
    add("players", nargs=4, metavar="NAME", help="East, South, West and North in the first deal")
    add("--penalties", choices=LISTS, default="ema", help="whose list of penalties (default: ema)")
    add("--change-seats", action="store_const", const=True, help="between rounds, as in a tournament")
    add("--same-seats", dest="change_seats", action="store_const", const=False, help="for the whole game")

    add = action("win", _win, "write a win", *WIN_ARGUMENTS).add_argument
    add("hand", nargs="+", metavar="HAND", help="fourteen tiles, or the total with its flowers")
    add("--from", "--discarder", dest="discarder", metavar="PLAYER", help="who gave the winning tile")
    add("--loser", action="append", type=_loser, metavar="PLAYER=HAND", help="a loser's tiles, or total")

    action("draw", _draw, "write a deal that nobody won")

    add = action("penalty", _penalty, "give a penalty").add_argument
    add("offence", metavar="OFFENCE", help=", ".join(OFFENCES))
    add("--minutes", type=int, metavar="N", help="how late the player was")
    add("--points", type=int, metavar="N", help="for obstruction and other")
    add("--to-each", action="store_true", help="for other: the points are paid to each opponent")

    add = action("cancel", _cancel, "take back a penalty").add_argument
    add("number", type=int, metavar="N", help="its number on the sheet")
    action("undo", _undo, "take back the last line")
    action("rename", _rename, "change a player's name").add_argument("name", metavar="NAME")
    action("show", _show, "print the sheet")
    add = action("csv", _csv, "export the sheet for a spreadsheet").add_argument
    add("-o", "--output", metavar="FILE.csv", help="(default: standard output)")


def run(options: Namespace) -> int:
    return int(options.action(options))


def _loser(text: str) -> tuple[str, int | str]:
    player, _sign, hand = text.rpartition("=")
    if not player:
        raise ArgumentTypeError(_("write a player, = and a hand or a total, such as Bo=46"))
    return player, hand_or_total(hand)


def _new(options: Namespace) -> int:
    sheet = ScoreSheet(
        options.players,
        penalties=options.penalties,
        change_seats=options.change_seats,
        **arguments_of(options),
    )
    sheet.save(options.file, overwrite=False)
    return show_result(options, sheet)


def _changed(options: Namespace, change: Callable[[ScoreSheet], object]) -> int:
    sheet = ScoreSheet.load(options.file)
    if getattr(options, "rules", None):
        sheet.use_rules(options.rules)
    change(sheet)
    sheet.save(options.file)
    return show_result(options, sheet)


def _win(options: Namespace) -> int:
    hand, losers = hand_or_total(" ".join(options.hand)), options.loser or ()
    more = {"discarder": options.discarder, "losers": losers, "deal": options.deal, **arguments_of(options)}
    return _changed(options, lambda sheet: sheet.win(options.player, hand, **more))


def _draw(options: Namespace) -> int:
    return _changed(options, lambda sheet: sheet.draw(deal=options.deal))


def _penalty(options: Namespace) -> int:
    more = {name: getattr(options, name) for name in ("points", "minutes", "to_each", "deal")}
    return _changed(options, lambda sheet: sheet.penalty(options.player, options.offence, **more))


def _cancel(options: Namespace) -> int:
    return _changed(options, lambda sheet: sheet.cancel_penalty(options.number))


def _undo(options: Namespace) -> int:
    return _changed(options, ScoreSheet.undo)


def _rename(options: Namespace) -> int:
    return _changed(options, lambda sheet: sheet.rename(options.player, options.name))


def _show(options: Namespace) -> int:
    return show_result(options, ScoreSheet.load(options.file))


def _csv(options: Namespace) -> int:
    text = ScoreSheet.load(options.file).to_csv()
    if options.output is None:
        sys.stdout.write(text.replace("\r\n", "\n"))
    elif options.output.lower().endswith(".csv"):
        # Without the mark at its start, Excel misreads names that are not ASCII.
        save_file(options.output, text.encode("utf-8-sig"), [options.file])
    else:
        raise SheetError(_("the name of the export must end with .csv"))
    return 0
