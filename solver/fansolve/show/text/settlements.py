"""Losers' scores and settled deals as text and as plain data."""

from dataclasses import asdict
from typing import Any

from fansolve.questions.scoring.losers import LoserScore
from fansolve.questions.scoring.readings import Reading
from fansolve.questions.scoring.settlement import Player, Settlement
from fansolve.show.text.layout import columns, labelled
from fansolve.show.text.scores import (
    arithmetic_text,
    found_data,
    found_rows,
    split_data,
    split_text,
)
from fansolve_models.language import _
from fansolve_models.payments import SEAT_NAMES
from fansolve_models.phrases import points_text

_LOSERS_SITUATION = ("seat", "prevailing", "flowers", "seasons")


def loser_text(score: LoserScore) -> str:
    rules = score.rules
    unscored = f": {rules.name} scores only the winner" * (not any(item.losers for item in rules.enabled))
    table = columns(found_rows(score.fans), right=1, indent=2)
    return "\n".join(
        [
            *labelled({"Hand": score.hand.spaced, "Split": split_text(score.split)}),
            *(["", *table, ""] if table else []),
            *labelled(
                {
                    "Sum": arithmetic_text(score.reading, rules.limit),
                    "Total": f"{points_text(score.points)} as a loser{unscored}",
                    # A situation opens with how the hand was won, which a loser's was not.
                    "Situation": str(score.situation).partition(", ")[2],
                    "Rules": rules.name,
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
        "situation": {name: getattr(score.situation, name) for name in _LOSERS_SITUATION},
    }


def settlement_text(deal: Settlement) -> str:
    blocks = ["\n".join(lines) for player in deal.players if (lines := _player_lines(deal, player))]
    payments = [
        [
            str(each.amount),
            f"{SEAT_NAMES[each.payer]} pays {SEAT_NAMES[each.payee]}",
            _why(deal, each.payer, each.payee),
        ]
        for each in deal.transfers
    ]
    if deal.legal:
        blocks.append("\n".join(["Payments", *columns(payments, right=1, indent=2)]))
    else:
        blocks.append(f"Nobody pays: the hand does not reach the minimum of {deal.rules.minimum}.")
    rows = [
        [
            SEAT_NAMES[player.seat],
            str(player.points),
            f"{player.net:+}" if player.net else "0",
            _role(deal, player),
        ]
        for player in deal.players
    ]
    blocks.append("\n".join(columns([["Seat", "Score", "Net", ""], *rows], right=3)))
    won = next(player.score for player in deal.players if player.seat == deal.winner)
    blocks.append(
        "\n".join(labelled({"Situation": str(won.situation) if won else "", "Rules": deal.rules.name}))
    )
    return "\n\n".join(blocks)


def _role(deal: Settlement, player: Player) -> str:
    remarks = ["winner"] * (player.seat == deal.winner) + ["discarder"] * (player.seat == deal.discarder)
    if player.given not in (None, player.points):
        remarks.append(
            f"{player.given} was given, but {'the limit applies' if player.points else 'does not count'}"
        )
    return "; ".join(remarks)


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
    reading: Reading = score.reading if hasattr(score, "reading") else score.readings[0]
    total = arithmetic_text(reading, deal.rules.limit) or player.points
    return [
        *labelled({SEAT_NAMES[player.seat]: split_text(reading.split)}),
        *columns(found_rows(reading.counted), right=1, indent=2),
        f"  Total {total}",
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
