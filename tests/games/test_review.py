"""Each decision beside the best choice. The figures are `advise`'s, so none is pinned here."""

import json
import re
from html.parser import HTMLParser

import pandas as pd
import pytest

import fansolve as fs
from fansolve.games.logs.sources import LogBytes
from fansolve.games.review.call import players_in
from fansolve.show.pages.reviews import SCRIPT, STYLE
from support import records
from support.logs import BUSY, READY, another, match

QUICK = {"effort": 0.05}
ARGUMENTS = [
    "offered",
    "offered_by",
    "seen",
    "draws",
    "seat",
    "prevailing",
    "flowers",
    "by",
    "replacement",
    "last_of_wall",
]
RECORD = LogBytes("a.json", json.dumps(records.reply(records.BUSY)).encode())


def reviewed(text, **options):
    return fs.review(LogBytes("log.txt", text.encode()), **QUICK, **options)


def test_the_rows_are_the_decisions_and_a_loss_is_a_difference_of_advice(saved):
    path = saved(BUSY)
    table, decisions = fs.review(path, **QUICK), fs.read_log(path, decisions=True)
    assert table[decisions.columns].equals(decisions)
    assert table.loss.notna().all()
    for row in table[table.played == "discard"][::3].to_dict("records"):
        given = {name: None if pd.isna(row[name]) else row[name] for name in ARGUMENTS}
        advice = fs.advise(row["hand"], **given, rules="guobiao", **QUICK)
        assert row["loss"] == pytest.approx(advice.best.value - advice[row["played_discard"]].value)
        assert row["best"].split()[0] == advice.best.action


def test_a_win_that_is_passed_up_is_pointed_out_and_one_that_is_taken_is_not():
    script = "0 Pass 80, 0 Draw N, 0 Play 4p, 1 Pass 2, 3 Draw 4p, 3 Hu 4p"
    table = reviewed(match({0: "4p", 3: READY}, script), player="N")
    passed = table[table.passed_win].tail(1)
    assert passed[["offered", "best", "mistake"]].values.tolist() == [["4p", "win", "passed_win"]]
    assert (passed.loss.iloc[0] > 0, table.loss.iloc[-1], table.chance.iloc[-1]) == (True, 0, 1)


@pytest.mark.parametrize(
    ("hand", "claim", "ready"),
    [
        (READY, "", "legal"),
        ("123m 123456p 3444s", "", "self_drawn_only"),
        ("12m 345s 56p 789p 99m S", "1 Chi 2m, 1 Play S,", "not_legal"),
        ("13m 345s 59p 789p WW S", "", None),
    ],
)
def test_a_ready_hand_is_told_by_how_it_may_win(hand, claim, ready):
    script = f"0 Draw 3m, 0 Play 3m, {claim or '1 Draw N, 1 Play N,'} 2 Draw 4s, 2 Hu 4s"
    text = match({1: hand, 2: "456789m 123p 23s EE"}, script)
    last = reviewed(text, player=1).query("played == 'discard'").ready.iloc[-1]
    assert (None if pd.isna(last) else last) == ready
    report = fs.review_report(LogBytes("a.txt", text.encode()), player="south", **QUICK)
    assert ("no tile makes a legal win" in " ".join(str(report).split())) == (ready == "not_legal")


def test_breaking_up_a_ready_hand_is_a_slow_discard():
    text = match({0: READY, 1: "456789m 123p 23s EE"}, "0 Draw N, 0 Play 5m, 1 Draw 4s, 1 Hu 4s")
    (row,) = reviewed(text, player="E").itertuples()
    assert (row.best, row.mistake, row.best_chance > row.chance) == ("discard N", "slow_discard", True)


def test_a_win_that_other_rules_forbid_has_no_loss():
    table = reviewed(match({0: READY}, "0 Draw 4p, 0 Hu 4p"), rules=fs.extend_rules("mcr", minimum=88))
    assert (len(table), table.loss.isna().all()) == (1, True)


def test_a_player_is_found_by_name_or_seat_and_only_so_many_deals_are_read():
    assert players_in(RECORD) == records.NAMES
    assert set(fs.review(RECORD, player="陈", **QUICK).seat) == {"W"}
    called_east = json.loads(json.dumps(records.BUSY).replace("=Dee", "E"))
    assert set(fs.review(LogBytes("a", json.dumps(called_east).encode()), player="E", **QUICK).seat) == {"N"}
    with pytest.raises(fs.HandError, match=r"nobody in the log is called 'Anne'; .*Ann"):
        fs.review(RECORD, player="Anne")
    two = LogBytes("a.txt", (BUSY + BUSY + another(1)).encode())
    reports = [fs.review_report(two, player="N", deals=deals, **QUICK).to_dict() for deals in (1, 2)]
    assert [(report["deals"], report["more"]) for report in reports] == [(1, True), (2, False)]
    assert json.loads(json.dumps(reports[1]))["summary"][0]["deals"] == 2
    assert reports[1]["repeats"] == 1


def test_one_name_in_every_seat_has_four_deals_and_the_data_has_the_tables_cells():
    log = LogBytes("a.json", json.dumps({**records.BUSY, "p": [{"n": "Zo\u00eb"}] * 4}).encode())
    data = fs.review_report(log, player=" Zoe\u0308", **QUICK).to_dict()
    table = fs.review(log, **QUICK)
    assert [(each["player"], each["deals"]) for each in data["summary"]] == [("Zo\u00eb", 4)]
    assert list(data["decisions"][0]) == [*table.columns, "note"]
    assert [each["best"] for each in data["decisions"]] == list(table.best)


def test_a_hand_that_a_claim_completes_has_no_win_to_pass_up_again():
    script = "0 Draw 4p, 0 Play 4p, 1 Chi 3p, 1 Play W, 2 Draw 4s, 2 Hu 4s"
    table = reviewed(match({1: READY, 2: "456789m 123p 23s EE"}, script), player="S")
    assert table[["played", "passed_win"]].values.tolist() == [["chow", True], ["discard", False]]


@pytest.mark.parametrize("wrong", [{"deals": 0}, {"player": ["E"]}, {"effort": 0}, {"jobs": 0}])
def test_a_wrong_argument_is_refused(wrong):
    with pytest.raises(fs.HandError, match=next(iter(wrong))):
        fs.review(RECORD, **wrong)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.attributes, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_needs_nothing_else_and_names_stay_text():
    name = '</script><b>&"'
    data = json.dumps(records.BUSY).replace(json.dumps(records.NAMES[1]), json.dumps(name))
    report = fs.review_report(LogBytes("a.json", data.encode()), **QUICK)
    page = Page(report.to_html())
    assert {STYLE, SCRIPT, name} <= set(page.texts)
    assert [key for key, _ in page.attributes if key in ("style", "src") or key.startswith("on")] == []
    assert all(value.startswith(("#", "data:")) for key, value in page.attributes if key == "href")
    assert set(re.findall(r'byId\("(\w+)"\)', SCRIPT)) <= {
        value for key, value in page.attributes if key == "id"
    }
    deals = json.loads(next(text for text in page.texts if text.startswith("[{")))
    assert name in deals[1]["name"]
    assert sum(len(deal["steps"]) for deal in deals) == len(report.decisions)
    assert any("Defence is not judged" in text for text in page.texts)


def test_the_command_prints_a_summary_and_saves_a_page_or_a_table(cli, saved, tmp_path):
    log = saved(BUSY + "Match 7\nWind 9\n")
    for name in ("game.html", "game.csv"):
        code, output, _ = cli("review", log, "--player", 3, "--effort", 0.05, "-o", tmp_path / name)
        assert (code, "match 7: the prevailing wind" in output, "Defence is not" in output) == (1, True, True)
    assert (tmp_path / "game.html").read_text("utf-8").startswith("<!DOCTYPE html>")
    assert set(pd.read_csv(tmp_path / "game.csv").seat) == {"N"}
    other = saved(json.dumps(records.BUSY), "other.json")
    for output in (other, log):
        before = output.read_bytes()
        assert (cli("review", "-o", output, log)[0], output.read_bytes()) == (2, before)
