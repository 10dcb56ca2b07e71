"""Losers' scores and settled deals as text and as plain data."""

from dataclasses import asdict
from typing import Any

from fansolve.questions.scoring.losers import STANDING, LoserScore
from fansolve.questions.scoring.settlement import Player, Settlement
from fansolve.show.text.hands import hand_lines, kongs_text, standing_text
from fansolve.show.text.layout import columns, labelled
from fansolve.show.text.scores import arithmetic_text, found_data, found_rows, split_data, split_text
from fansolve_models.language import _
from fansolve_models.phrases import points_text, seat_name, semicolons


def loser_text(score: LoserScore) -> str:
    rules = score.rules
    total = (
        _("{total} as a loser")
        if rules.scheme.losers_score
        else _("{total} as a loser: {rules} scores only the winner")
    )
    table = columns(found_rows(score.fans), right=1, indent=2)
    return "\n".join(
        [
            *labelled({**hand_lines(score.hand, score.split), _("Split"): split_text(score.split)}),
            *(["", *table, ""] if table else []),
            *labelled(
                {
                    _("Sum"): arithmetic_text(score.reading, rules.limit),
                    _("Total"): total.format(total=points_text(score.points), rules=rules.name),
                    _("Situation"): standing_text(score.situation),
                    _("Rules"): rules.name,
                }
            ),
        ]
    )


def loser_data(score: LoserScore) -> dict[str, Any]:
    return {
        "hand": str(score.hand),
        "rules": score.rules.name,
        "points": score.points,
        "fans": [found_data(found) for found in score.fans],
        "split": split_data(score.split),
        "fishing": score.fishing and score.fishing.key,
        "situation": {name: v for name, v in score.situation.arguments().items() if name in STANDING},
    }


def settlement_text(deal: Settlement) -> str:
    blocks = ["\n".join(lines) for player in deal.players if (lines := _player_lines(deal, player))]
    payments = [
        [
            str(each.amount),
            _("{payer} pays {payee}").format(payer=seat_name(each.payer), payee=seat_name(each.payee)),
            _why(deal, each.payer, each.payee),
        ]
        for each in deal.transfers
    ]
    if deal.legal:
        blocks.append("\n".join([_("Payments"), *columns(payments, right=1, indent=2)]))
    else:
        blocks.append(
            _("Nobody pays: the hand does not reach the minimum of {minimum}.").format(
                minimum=deal.rules.minimum
            )
        )
    rows = [
        [
            seat_name(player.seat),
            str(player.points),
            f"{player.net:+}" if player.net else "0",
            _role(deal, player),
        ]
        for player in deal.players
    ]
    blocks.append("\n".join(columns([[_("Seat"), _("Score"), _("Net"), ""], *rows], right=3)))
    won = next(player.score for player in deal.players if player.seat == deal.winner)
    blocks.append(
        "\n".join(labelled({_("Situation"): str(won.situation) if won else "", _("Rules"): deal.rules.name}))
    )
    return "\n\n".join(blocks)


def _role(deal: Settlement, player: Player) -> str:
    remarks = [_("winner")] * (player.seat == deal.winner) + [_("discarder")] * (
        player.seat == deal.discarder
    )
    if player.given not in (None, player.points):
        why = (
            _("{total} was given, but the limit applies")
            if player.points
            else _("{total} was given, but does not count")
        )
        remarks.append(why.format(total=player.given))
    return semicolons(*remarks)


def _why(deal: Settlement, payer: str, payee: str) -> str:
    scheme = deal.rules.scheme
    if not scheme.losers_score:
        return ""
    worth = {player.seat: scheme.worth(player.points) for player in deal.players}
    amount = str(worth[payee]) if payee == deal.winner else f"{worth[payee]} - {worth[payer]}"
    if "E" not in (payer, payee) or scheme.east == 1:
        return amount
    text = _("{amount}, doubled for East") if scheme.east == 2 else _("{amount}, times {times} for East")
    return text.format(amount=amount, times=scheme.east)


def _player_lines(deal: Settlement, player: Player) -> list[str]:
    score = player.score
    if score is None or (player.seat != deal.winner and not deal.rules.scheme.losers_score):
        return []
    reading = score.reading if isinstance(score, LoserScore) else score.readings[0]
    total = arithmetic_text(reading, deal.rules.limit) or player.points
    return [
        *labelled({seat_name(player.seat): semicolons(split_text(reading.split), kongs_text(score.hand))}),
        *columns(found_rows(reading.counted), right=1, indent=2),
        "  " + _("Total {total}").format(total=total),
    ]


def settlement_data(deal: Settlement) -> dict[str, Any]:
    return {
        "rules": deal.rules.name,
        "winner": deal.winner,
        "discarder": deal.discarder,
        "legal": deal.legal,
        "net": deal.net,
        "transfers": [asdict(transfer) for transfer in deal.transfers],
        "players": [
            {**vars(player), "score": player.score and player.score.to_dict()} for player in deal.players
        ],
    }
