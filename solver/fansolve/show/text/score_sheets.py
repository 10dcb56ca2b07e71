"""A score sheet as text and as plain data."""

from dataclasses import asdict
from typing import Any

from fansolve.games.sheet.lines import Penalty, SheetLine
from fansolve.games.sheet.penalties import OFFENCES
from fansolve.games.sheet.sheet import ScoreSheet
from fansolve.show.text.layout import columns, labelled
from fansolve_models.language import N_, _, pgettext
from fansolve_models.phrases import colon, commas, remarked, wind_name

_EFFECTS = {
    "warning": N_("a warning"),
    "dead hand": N_("dead hand"),
    "drawn": N_("the deal is drawn"),
    "replayed": N_("the deal is played again"),
    "no table points": N_("no table points"),
}


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def table_points_text(points: float) -> str:
    return f"{round(points, 2):g}"


def result_text(line: SheetLine) -> str:
    if line.winner is None:
        return _("Drawn") if line.result == "drawn" else _("In play")
    if line.self_drawn:
        words = _("{winner} wins {points}, self-drawn")
    else:
        words = (
            _("{winner} wins {points} from {discarder}") if line.discarder else _("{winner} wins {points}")
        )
    losers = commas(f"{name} {points}" for name, points in line.losers.items())
    return remarked(words.format(winner=line.winner, points=line.points, discarder=line.discarder), losers)


def penalty_text(penalty: Penalty) -> str:
    effect = _(_EFFECTS[penalty.effect]) if penalty.effect else ""
    if penalty.table_points:
        effect = _("{points} in table points").format(points=table_points_text(penalty.table_points))
    offence = _(OFFENCES[penalty.offence]) if penalty.offence in OFFENCES else f"{penalty.offence!r:.40}"
    words = _("Penalty {number}, {player}. {offence}")
    return remarked(words.format(number=penalty.number, player=penalty.player, offence=offence), effect)


def deal_text(line: SheetLine) -> str:
    return _("Deal {deal}, {wind} round").format(deal=line.deal, wind=wind_name(line.prevailing))


def score_sheet_text(sheet: ScoreSheet) -> str:
    """Each line has the running totals. A penalty stands above its deal, with what it moves."""
    rows = [[_("Deal"), *sheet.players, _("Round"), _("Dealer"), ""]]
    for line in sheet.lines:
        rows += [["", *map(signed, each.net.values()), "", "", penalty_text(each)] for each in line.penalties]
        winds = [wind_name(line.prevailing), line.seats["E"]]
        rows.append([str(line.deal), *map(str, line.totals.values()), *winds, result_text(line)])
    rows.append([""] * len(rows[0]))
    rows.append([_("Total"), *map(str, sheet.totals.values()), "", "", ""])
    rows.append([_("Table points"), *map(table_points_text, sheet.table_points.values()), "", "", ""])
    due = sheet.in_play
    seats = due and commas(f"{wind_name(wind)} {name}" for wind, name in due.seats.items())
    notes = {
        pgettext("a deal", "Next"): colon(deal_text(due), seats) if due else _("the game is over"),
        _("Rules"): sheet.rules_name,
        _("Penalties"): sheet.penalty_list.upper(),
    }
    return "\n".join([*columns(rows, right=5), "", *labelled(notes)])


def score_sheet_data(sheet: ScoreSheet) -> dict[str, Any]:
    due = sheet.in_play
    return {
        "players": list(sheet.players),
        "rules": sheet.rules_name,
        "penalties": sheet.penalty_list,
        "lines": [asdict(line) for line in sheet.lines],
        "in_play": due and {"deal": due.deal, "prevailing": due.prevailing, "seats": due.seats},
        "totals": sheet.totals,
        "table_points": sheet.table_points,
    }
