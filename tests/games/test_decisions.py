"""A row for each choice, as it stood before the player chose."""

import json

import pytest

import fansolve as fs
from fansolve.games.logs.samples import as_text
from fansolve.games.play import play_deal
from fansolve.notation.parsing import read_kinds
from fansolve_models.tiles import NAMES
from support.logs import BUSY, READY, as_json, entries, match
from support.policies import eager

PLAYED = ["seat", "offered", "played", "played_meld", "played_discard"]


def cells(table, columns):
    return table[columns].astype(object).where(table[columns].notna(), None).values.tolist()


def test_the_rows_are_what_the_players_were_asked_and_what_they_answered(saved):
    asked = []

    def noting(position):
        move = eager(position)
        arguments = {**position.arguments(), "hand": str(position.hand)}
        del arguments["seen"]
        asked.append(([*arguments.values(), move.action, move.meld and str(move.meld)], position.seen))
        return move

    deals = [play_deal([noting] * 4, seed, rules="guobiao") for seed in range(12)]
    text = "\n".join(as_text(deal, "m") for deal in deals)
    table = fs.read_log(saved(text), decisions=True, strict=True)
    after_claims = table.offered.isna() & (table.by == "discard")
    assert after_claims.sum() == (table.played.isin(["chow", "pung"]) & ~table.overruled).sum() > 50
    table = table[~after_claims]
    columns = [
        "hand",
        "offered",
        "offered_by",
        "draws",
        "seat",
        "prevailing",
        "flowers",
        "by",
        "replacement",
        "last_of_wall",
    ]
    rows = cells(table, [*columns, "played", "played_meld"])
    assert (len(rows), table.overruled.any()) == (len(asked), True)
    for row, seen, (expected, names) in zip(rows, table.seen, asked, strict=True):
        assert row == expected
        assert sorted(NAMES[kind] for kind in read_kinds(seen)) == sorted(names)


def test_real_decisions_are_advised_on_and_the_move_played_is_a_choice(shared):
    decisions = fs.read_log([shared / "logs", shared / "records"], decisions=True, strict=True)
    # Plain discards and passes are most of the rows, and differ least.
    decisions = decisions[~decisions.played.isin(["discard", "pass"]) | (decisions.index % 7 == 0)]
    advised = fs.advise_many(decisions, rules="guobiao", effort=0.05)
    assert (len(advised) > 300, advised.error.isna().all()) == (True, True)
    lists = cells(advised, ["choice_actions", "choice_melds", "choice_discards"])
    for played, choices in zip(cells(advised, PLAYED[2:]), lists, strict=True):
        assert played in [
            [action, meld, None if meld else tile] for action, meld, tile in zip(*choices, strict=True)
        ]
    discards = decisions[decisions.played == "discard"].iloc[::4]
    assert fs.discards_many(discards, rules="guobiao").error.isna().all()


def test_passes_kongs_and_the_discard_after_a_claim_each_have_a_row(saved):
    table = fs.read_log(saved(BUSY), decisions=True)
    assert cells(table[table.played != "pass"], PLAYED)[:5] == [
        ["E", None, "kong", "[1111s]", None],
        ["E", None, "discard", None, "9p"],
        ["S", "9p", "chow", "[789p]", None],
        ["S", None, "discard", None, "E"],
        ["W", "E", "kong", "[EEEE,1]", None],
    ]
    assert cells(table.tail(1), [*PLAYED, "hand", "won"]) == [
        ["N", "4p", "win", None, None, "123456789m23pWW", True]
    ]
    assert list(table.replacement[:2].fillna("")) == ["", "kong"]


def test_a_win_that_is_passed_up_or_could_be_robbed_is_a_choice(saved):
    script = "0 Draw N, 0 Play 4p, 1 Peng 4p, 1 Play 9s, 2 Pass 3, 1 Draw 4p, 1 BuGang 4p, 3 Hu 4p"
    table = fs.read_log(saved(match({0: "4p", 1: "44p 9s", 3: READY}, script)), decisions=True)
    north = table[(table.seat == "N") & (table.offered == "4p")]
    assert cells(north, ["by", "played", "offered_by"]) == [["discard", "pass", "E"], ["rob", "win", "S"]]
    assert read_kinds(north.seen.iloc[1]).count(12) == 3


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_claim_that_lost_on_priority_is_no_pass(saved, form):
    text = match({0: "4p", 1: "56p", 2: "44p", 3: READY}, "0 Draw N, 0 Play 4p, 3 Hu 4p")
    found = entries(text)
    found[-2] = {**found[-2], "1": {"response": "CHI B5 W1"}, "2": {"response": "PENG W1"}}
    text = text.replace("Hu B4", "Hu B4 Ignore Player 1 Chi B5 Ignore Player 2 PENG B4")
    table = fs.read_log(saved(text if form == "text" else as_json(found)), decisions=True, strict=True)
    assert cells(table[1:], ["played", "played_meld", "overruled"]) == [
        ["chow", "[456p]", True],
        ["pung", "[444p]", True],
        ["win", None, False],
    ]


def test_a_choice_that_a_forfeit_cut_short_has_no_row(saved):
    found = entries(BUSY)[:7]
    found[-1]["output"] |= {"command": "finish", "display": {"action": "TLE", "player": 0}}
    found[-1]["output"]["content"] = {"0": -30, "1": 10, "2": 10, "3": 10}
    path = saved(json.dumps(found))
    assert len(fs.read_log(path, decisions=True)) == 0
    assert list(fs.read_log(path, turns=True).score_e) == [-30] * 4


def test_turns_and_decisions_cannot_both_be_asked_for(saved):
    with pytest.raises(fs.HandError, match="only one"):
        fs.read_log(saved(BUSY), turns=True, decisions=True)
