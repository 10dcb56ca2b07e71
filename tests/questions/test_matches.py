"""The command that measures advice, at a size that shows only that it adds up."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import fansolve as fs
from fansolve.questions.advice import flow

ROOT = Path(__file__).parents[2]
QUICK = "advise:effort=0.05"


def matches(*arguments):
    command = [sys.executable, "-m", "benchmarks.matches", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True, encoding="utf-8").stdout


def test_a_way_of_playing_draws_even_with_itself():
    report = matches("duplicate", "discards", "discards", "--matches", 8)
    assert re.search(r"times as often 1.00 ± 0.00\npoints a deal  \+0.00 ± 0.00", report)


def test_self_play_sorts_every_forecast_into_a_tenth():
    report = matches("self-play", QUICK, "--matches", 3)
    counts = re.findall(r"^\| \d+%-\d+% \| (\d+) \|", report, re.MULTILINE)
    assert f"3 deals, {sum(map(int, counts))} forecasts" in report
    given = ast.literal_eval(re.search("^GIVEN = (.*)", report, re.MULTILINE)[1])
    assert len(given) == len(flow.GIVEN)
    assert given[2] + given[5] > 0  # honours go early


def test_agreement_counts_every_discard(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text(fs.sample_log(1), "utf-8")
    discards = (fs.read_log(path, decisions=True)["played"] == "discard").sum()
    assert f"of {discards} discards were its first choice" in matches("agreement", path, "--player", QUICK)
