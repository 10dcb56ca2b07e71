import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fansolve as fs
from support.edits import with_options

DEAL = {
    "E": "[222s] 29m 1289p 5s NNW",  # 0
    "S": {"hand": "[CCC] 999p 234m SS 57s", "flowers": (2,)},  # 70
    "W": {"hand": "[1111m][FFF] 456p 34s 88s 5s", "seasons": (1, 4)},  # 130
    "N": "[6666m] 357p 169s EE PP",  # 20
}
NINE = "[CCC] 12356789p WW 7p"
ROBBER = "[1111m][FFF] 456p 13s 88s 2s"


def test_known_totals():
    deal = fs.settle({"E": 2, "S": 46, "W": 12, "N": 192}, winner="N")
    assert deal.net == {"E": -492, "S": -70, "W": -206, "N": 768}
    assert fs.settle([2, 46, 12, 192], winner="north") == deal


def test_four_hands():
    deal = fs.settle(DEAL)
    assert (deal.winner, [player.points for player in deal.players]) == ("W", [0, 70, 130, 20])
    assert deal.net == {"E": -260 - 140 - 40, "S": -130 + 140 + 50, "W": 520, "N": -130 + 40 - 50}
    assert fs.settle({**DEAL, "S": 70, "N": 20}).net == deal.net


@given(st.lists(st.integers(0, 600), min_size=4, max_size=4), st.integers(0, 3))
def test_nets_follow_the_rule_pair_by_pair(totals, winner):
    held = [min(total, 500) for total in totals]

    def gain(one, other):
        amount = held[one] if one == winner else -held[other] if other == winner else held[one] - held[other]
        return amount * (2 if 0 in (one, other) else 1)

    deal = fs.settle(totals, winner="ESWN"[winner])
    assert list(deal.net.values()) == [sum(gain(a, b) for b in range(4) if b != a) for a in range(4)]
    assert all(transfer.amount > 0 for transfer in deal.transfers)


def test_a_doubled_serpent_passes_the_limit_as_a_hand_and_as_a_total():
    rules = with_options("double_if_concealed")
    for south in ("123456789s WWW FF", 1000):
        assert fs.settle([0, south, 900, 0], winner="S", rules=rules).net["S"] == 4000
    assert fs.settle([0, 1000, 900, 0], winner="S", rules=rules).players[2].points == 500
    for ordinary in (640, 1280):
        assert fs.settle([0, ordinary, 0, 0], winner="S", rules=rules).players[1].points == 500


def test_under_mcr_only_the_winner_counts():
    by_discard = {"E": -8, "S": 33, "W": -17, "N": -8}
    assert fs.settle({"S": NINE}, discarder="W", rules="mcr").net == by_discard
    assert (
        fs.settle(["[FFF][PPP] 147m 258s N", 9, 40, None], winner="S", discarder="W", rules="mcr").net
        == by_discard
    )
    drawn = fs.settle({"S": {"hand": NINE, "flowers": 2}}, by="self", rules="guobiao")
    assert drawn.net == {"E": -20, "S": 60, "W": -20, "N": -20}


def test_nobody_pays_below_the_minimum():
    deal = fs.settle({"E": {"hand": "[123m]234p567s45m99p6m", "flowers": 5}}, discarder="N", rules="mcr")
    assert (deal.legal, deal.transfers, set(deal.net.values())) == (False, (), {0})
    assert "Nobody pays" in str(deal)


def test_other_players_melds_prove_a_last_tile_unless_it_is_robbed():
    players = {"E": DEAL["E"], "W": ROBBER}
    for by, key, other in (
        ("discard", "last_tile", "robbing_the_kong"),
        ("rob", "robbing_the_kong", "last_tile"),
    ):
        keys = {
            fan.key for fan in fs.settle(players, by=by, discarder="E", rules="mcr").players[2].score.fans
        }
        assert key in keys
        assert other not in keys


@pytest.mark.parametrize(
    ("players", "arguments", "message"),
    [
        ({**DEAL, "E": "[222s] 19m 1289p 5s NNW"}, {}, r"5 copies of 1m \(East 1, West 4\)"),
        ({**DEAL, "E": {"hand": DEAL["E"], "flowers": [2]}}, {}, "East and South both hold flower 2"),
        ({**DEAL, "E": {"hand": DEAL["E"], "seasons": [4]}}, {}, "both hold season 4"),
        ({**DEAL, "E": {"hand": DEAL["E"], "flowers": 6}}, {}, "come to 9"),
        ({**DEAL, "E": {"hand": DEAL["E"], "flower": 1}}, {}, "East: .* did you mean 'flowers'"),
        ({**DEAL, "E": {"hand": 12, "flowers": 1}}, {}, "East: .* already includes its flowers"),
        ({**DEAL, "N": "123x"}, {}, "North: "),
        ({**DEAL, "N": "EE"}, {}, "North: the hand has 2 tiles"),
        ({**DEAL, "N": NINE}, {}, "West and North each have fourteen"),
        ({**DEAL, "N": None}, {}, "a hand or a total for North"),
        ({**DEAL, "north": 4}, {}, "North is given twice"),
        ({**DEAL, "X": 4}, {}, "seat must be E, S, W or N"),
        (DEAL, {"winner": "S"}, "but West has fourteen"),
        ({**DEAL, "W": 0}, {"winner": "S"}, "South: the hand has 13 tiles"),
        (DEAL, {"discarder": "W"}, "both the winner and the discarder"),
        (DEAL, {"discarder": "E", "by": "self"}, "self-drawn, so East"),
        (DEAL, {"last_tile": True}, "East holds another copy"),
        ({**DEAL, "W": ROBBER}, {"by": "rob", "discarder": "N"}, "cannot be robbed from North"),
        ([0, 0, 0, 500], {"winner": "N", "first_turn": True, "discarder": "S"}, "must be East"),
        ([1, 2, 3, 4], {}, "name the winner"),
        ([1, 2, 3], {"winner": "E"}, "list four"),
        ([1, 2, -3, 4], {"winner": "E"}, "West: a total cannot be negative"),
        ([1, 2.5, 3, 4], {"winner": "E"}, "South: .* whole number"),
        ([1, True, 3, 4], {"winner": "E"}, "South: .* whole number"),
        ({"S": NINE}, {"rules": "mcr"}, "name the discarder"),
        ({"S": 9}, {"rules": "mcr", "winner": "N"}, "for the winner, North"),
    ],
)
def test_a_deal_that_cannot_be(players, arguments, message):
    with pytest.raises(fs.HandError, match=message):
        fs.settle(players, **arguments)


def test_the_result_and_the_command(cli):
    deal = fs.settle(DEAL)
    assert pickle.loads(pickle.dumps(deal)) == deal
    hands = (
        "--east",
        DEAL["E"],
        "--south",
        DEAL["S"]["hand"],
        "--west",
        DEAL["W"]["hand"],
        "--north",
        DEAL["N"],
    )
    command = ("settle", *hands, "--flower-numbers", "S=2", "--seasons", "west=1,4")
    assert cli(*command) == (0, f"{deal}\n", "")
    assert json.loads(cli(*command, "--json")[1])["net"] == deal.net


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (("--west", "[1111m][FFF] 456p 34s 88s 9s"), 1, "West: "),
        (("--west", DEAL["W"]["hand"], "--flowers", "2"), 2, "such as S=2"),
        (("--west", DEAL["W"]["hand"], "--flowers", "W=2", "--flower-numbers", "W=1"), 2, "given twice"),
        (("--west", "20", "--winner", "W", "--flowers", "W=2"), 2, "already includes its flowers"),
    ],
)
def test_the_command_names_what_is_wrong(cli, arguments, code, message):
    result = cli("settle", "--east", 0, "--south", 0, "--north", 0, *arguments)
    assert result[0] == code
    assert message in result[2]
