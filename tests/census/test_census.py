"""The census equals scoring every hand one by one, and the published table of forms."""

import json
import os
import pickle
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import comb, prod
from pathlib import Path

import pytest

import fansolve as fs
from fansolve.kernel.engines import engine_for
from fansolve.questions.census import call, plan
from fansolve.questions.census.results import Counted
from fansolve.show.text.census import count_text
from fansolve.version import build
from fansolve_models.tiles import KIND_OF

# Shapes that overlap the usual ones, name the winning tile, need a wind, or leave groups free.
CLUB = """
extends = "mcr"

[items.late_dragon]
name = "Late Dragon"
shape = ["4 sets", "winning single of dragons", "single of seat"]
points = 32

[items.gate]
name = "Gate"
shape = ["123a", "pung of prevailing", "4 pairs"]
points = 24

[items.closed_door]
name = "Closed Door"
shape = ["111222333m", "pung of winds", "winning pair of C"]
points = 48
"""


def one_by_one(names, rules, has=(), lacks=(), **situation):
    """Tries every multiset of the tiles, and knows nothing of shapes."""
    kinds = [KIND_OF[name] for name in names]
    winds = {name: situation.get(name) for name in ("seat", "prevailing")}
    sums = Counter()

    def add(rows, share, deals):
        for row in rows:
            sums[row, "tile_sets"] += share
            sums[row, "deals"] += share * deals

    for copies in (each for each in product(range(5), repeat=len(kinds)) if sum(each) == 14):
        loose = tuple(kind for kind, count in zip(kinds, copies, strict=True) for _ in range(count))
        deals = prod(comb(4, count) for count in copies)
        forms, share = set(), 0
        for winning in set(loose):
            hand = fs.Hand(loose, (), winning)
            with suppress(fs.HandError):
                forms |= {"any_form", *(r.split.form for r in fs.splits(hand, rules=rules, **winds))}
                score = fs.score(hand, rules=rules, **situation)
                times = Counter({fan.key: fan.times for fan in score.fans})
                if not times >= Counter(has) or times.keys() & lacks:
                    continue
                share += Fraction(loose.count(winning), 14)
                rows = {"scored", score.points, *(("fan", fan.key) for fan in score.fans)}
                add(rows | ({"legal"} if score.legal else set()), Fraction(loose.count(winning), 14), deals)
        add(forms, share if has or lacks else 1, deals)
    return sums


def flattened(census):
    counts = {**census.forms, **census.totals, **{("fan", key): n for key, n in census.fans.items()}}
    counts.update(any_form=census.any_form, scored=census.scored, legal=census.legal)
    return +Counter(
        {(row, measure): n for row, count in counts.items() for measure, n in vars(count).items()}
    )


@pytest.fixture
def club(tmp_path):
    (tmp_path / "club.toml").write_text(CLUB)
    return fs.load_rules(tmp_path / "club.toml")


@pytest.mark.parametrize(
    ("tiles", "rules", "situation"),
    [
        ("23468s F", "mcr", {"by": "self"}),
        ("123456m", "guobiao", {}),
        ("123m 567p", "mcr", {"flowers": 3}),
        ("234m 9p S C", "mcr", {"by": "rob", "seat": "S"}),
        ("1m 789s E P", "classical", {"last_tile": True, "seasons": [1]}),
    ],
)
def test_a_census_of_some_tiles_equals_brute_force(tiles, rules, situation):
    census = fs.census(tiles=tiles, rules=rules, **situation)
    assert census.scored.deals
    assert flattened(census) == one_by_one(census.tiles, rules, **situation)


@pytest.mark.parametrize(
    ("tiles", "arguments"),
    [
        ("12345m", {"has": ["tile_hog", "tile_hog"], "lacks": ["single_wait"]}),
        ("123m 1p C", {"has": ["seven_pairs"], "by": "self"}),
        ("12m 1p 1s C", {"has": ["double_pung", "all_pungs"], "by": "rob"}),
        ("123m EC", {"has": ["self_drawn"], "by": "self", "rules": "guobiao"}),
        ("1234m C", {"lacks": ["seven_pairs", "single_wait"]}),
    ],
)
def test_has_and_lacks_equal_brute_force(tiles, arguments):
    arguments = {"rules": "mcr"} | arguments
    census = fs.census(tiles=tiles, **arguments)
    assert flattened(census) == one_by_one(census.tiles, **arguments)
    assert bool(census.scored.deals) == (arguments.get("by") != "rob")


def test_has_counts_what_the_whole_census_counts_for_that_fan():
    whole = fs.census(tiles="12378m 1p 1s EC", by="self")
    for key, count in whole.fans.items():
        assert fs.census(tiles="12378m 1p 1s EC", by="self", has=key).scored == count, key


def test_fans_are_found_by_any_name(cli):
    census = fs.census(tiles="23468s F", has="绿一色", lacks=19)
    assert census.fans["All Green"] == census.fans[3] == census.fans["all_green"] == census.any_form
    with pytest.raises(KeyError, match="did you mean 'all_green'"):
        census.fans["all gren"]
    assert cli("census", "--tiles", "23468s F", "--has", 3, "--lacks", "seven pairs") == (
        0,
        f"{census}\n",
        "",
    )
    assert "Lacking    Seven Pairs" in str(census)


def test_a_census_of_a_rule_file_s_shapes_equals_brute_force(club):
    winds = {"seat": "S", "prevailing": "W"}
    census = fs.census(tiles="123m S W C", rules=club, **winds)
    assert all(census.fans[key].deals for key in ("late_dragon", "gate", "closed_door"))
    assert census.scored.deals < census.any_form.deals
    assert flattened(census) == one_by_one(census.tiles, club, **winds)


def test_a_fan_that_names_the_winning_tile_gets_that_tile_s_share():
    # The extra tile wins: four of the fourteen are the 1 or the 9, or two are one of the seven others.
    deals = 2 * 4**8 * Fraction(4, 14) + 7 * 6 * 4**8 * Fraction(2, 14)
    assert fs.census(tiles="m").fans["nine_gates"] == Counted(Fraction(2 * 4 + 7 * 2, 14), deals)


@pytest.mark.skipif(build() != "compiled", reason="splits 28 million tile sets")
def test_the_forms_are_as_published():
    census = fs.census(forms_only=True)
    assert census.all_deals == 4_250_305_029_168_216_000
    assert census.forms == {
        "standard": Counted(11_498_658, 11_353_128_141_498),
        "seven_pairs": Counted(16_417_104, 1_569_298_171_584),
        "thirteen_orphans": Counted(13, 1_308_622_848),
        "honours_and_knitted": Counted(720, 193_273_528_320),
        "knitted_straight": Counted(11_016, 142_079_164_416),
    }
    assert census.any_form.deals == 13_257_769_189_488


def test_neither_the_size_of_tasks_nor_the_number_of_processes_matters(monkeypatch, club):
    whole = fs.census(tiles="1234m ES C", rules=club)
    monkeypatch.setattr(plan, "_TASK_SIZE", 37)
    assert fs.census(tiles="1234m ES C", rules=club) == whole
    assert fs.census(tiles="1234m ES C", rules=club, jobs=2) == whole


def test_sums_survive_the_scorer_starting_a_new_memo(monkeypatch):
    whole = fs.census(tiles="23468s F")
    scorer = engine_for("mcr").spare
    monkeypatch.setattr(scorer.selection, "most_problems", 5)
    memo = scorer.memo
    assert fs.census(tiles="23468s F") == whole
    assert scorer.memo is not memo


def test_the_result_is_immutable_and_can_be_pickled_and_printed():
    census = fs.census(tiles="23468s F")
    assert pickle.loads(pickle.dumps(census)) == census
    with pytest.raises(TypeError):
        census.fans["all_green"] = Counted(0, 0)
    assert "All Green" in str(census)
    assert "绿一色" in census.to_text("zh")


def test_tiles_that_make_no_hand_count_nothing():
    assert "any form" in str(fs.census(tiles="dragons"))
    assert fs.census(tiles="dragons").to_dict()["legal"]["deals"] == 0


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ({"tiles": "honors wnids"}, "did you mean 'winds'"),
        ({"tiles": ["1m"]}, "class of tiles"),
        ({"by": "self", "replacement": "kong"}, "without kongs"),
        ({"seat": "X"}, "seat must be"),
        ({"has": 3, "forms_only": True}, "cannot go with has"),
        ({"lacks": 1.5}, "lacks takes fans by key"),
        ({"jobs": 0}, "jobs must be"),
    ],
)
def test_bad_arguments_are_refused(arguments, phrase):
    with pytest.raises(fs.HandError, match=phrase):
        fs.census(**arguments)


def test_too_many_tile_sets_are_refused_at_once(monkeypatch):
    monkeypatch.setattr(call, "MOST_TILE_SETS", 1_000_000)
    with pytest.raises(fs.RulesError, match="narrow it with tiles="):
        fs.census()


def test_the_command_gives_exact_counts_as_json_and_can_show_progress(cli):
    code, output, errors = cli("census", "--tiles", "23468s F", "--json", "--progress")
    data = json.loads(output)
    assert (code, "tile sets" in errors) == (0, True)
    assert sum(row["deals_fourteenths"] for row in data["totals"]) == 14 * data["any_form"]["deals"] > 0


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("jobs", ["1", "2"] if build() == "compiled" else ["1"])
def test_ctrl_c_stops_the_command_quietly(jobs):
    command = [sys.executable, "-m", "fansolve", "census", "--progress", "--jobs", jobs]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            process.stderr.read1()  # the bar is up
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, b"Traceback" in errors) == (130, False)


@pytest.mark.parametrize(("heading", "by"), [("### Won on a discard", "discard"), ("### Self-drawn", "self")])
def test_the_manual_has_today_s_counts_of_the_fans_that_need_few_tiles(heading, by):
    page = (Path(__file__).parents[2] / "docs" / "census.md").read_text("utf-8")
    table = page.partition(heading)[2].partition("###")[0]
    for key, tiles in {"all_green": "23468s F", "all_honours": "honours", "upper_tiles": "789"}.items():
        fan, count = fs.fan(key), fs.census(tiles=tiles, by=by).fans[key]
        assert (
            f"| {fan.name} | {fan.points} | {count_text(count.tile_sets)} | {count_text(count.deals)} |"
            in table
        )
