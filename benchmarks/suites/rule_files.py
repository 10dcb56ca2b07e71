"""Other rule sets beside `mcr`: once warm, and the first call under a file that was just edited."""

from itertools import islice

import fansolve as fs
from benchmarks.harness import Row
from benchmarks.suites.shanten import timed as shanten_seconds
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.library import library

CLUB = """\
extends = "serpents-f"
limit = {limit}

[items.ruby_snake]
name = "Robijnen slang"

[items.peking_garden]
enabled = false

[items.little_snake]
points = 250
"""
OWN_HAND = """
[items.windy_chows]
limits = 0.5
shape = ["chow of m", "chow of p", "chow of s", "ESWN", "single of winds"]
"""
MCR_CLUB = 'extends = "mcr"\nminimum = 6\n[items.ruby_snake]\npoints = 32\n[items.all_pungs]\npoints = 8\n'
LARGE = 'extends = "classical"\n[items.hidden_pungs]\nlimits = 1\nshape = ["4 pungs", "pair"]\n'
WESTERN = 'extends = "classical"\nlimit = 1000\n'
HAND = "123456789m CCC PP"


def measure(bench):
    def written(name, text):
        path = bench.folder / name
        path.write_text(text)
        return path

    club = written("club.toml", CLUB.format(limit=1000) + OWN_HAND)
    mcr_club = written("mcr-club.toml", MCR_CLUB)
    count = bench.size(100_000)
    # Four sets and a pair win under every rule set. Other hands warm each, so the timed ones are new to it.
    hands = [(str(hand), s["by"], s["seat"]) for hand, s in bench.wins(2 * count)]

    def seconds(rules, hands=hands):
        def run(some):
            score = fs.score
            for text, by, seat in some:
                score(text, by=by, seat=seat, rules=rules).points  # noqa: B018 (reading it is the work)

        warming, timed = hands[: len(hands) // 2], hands[len(hands) // 2 :]
        run(warming)
        return bench.time(lambda: run(timed)) / len(timed)

    # The first miss imports OR-Tools, whenever it comes. That has a row of its own below.
    fs.score(HAND, engine="solver")
    mcr = seconds("mcr")
    warm = {
        "classical": "classical",
        "a preset": "serpents-f",
        "zung-jung": "zung-jung",
        "an edited classical file, by str": str(club),
        "an edited classical file, by Path": written("path.toml", club.read_text()),
        "an edited classical file, as Rules": fs.load_rules(written("loaded.toml", club.read_text())),
        "an edited MCR file, by str": str(mcr_club),
    }
    for label, rules in warm.items():
        yield Row(f"score under {label}", seconds(rules), "under mcr", mcr)
    western = written("western.toml", WESTERN + "".join(f"[items.{key}]\n" for key in library()))
    every = fs.load_rules(western)
    yield Row("score with every Western hand", seconds(every), "under classical", seconds("classical"))
    deals = bench.deals(bench.size(20_000))
    classical = shanten_seconds(bench, deals, "classical")
    for label, rules in (("with every Western hand", every), ("under british", "british")):
        fs.shanten(deals[0], rules=rules)  # loads the rule set
        yield Row(f"shanten {label}", shanten_seconds(bench, deals, rules), "under classical", classical)
    # Few of those hands have only one chow, so these come from the rule set itself.
    sampled = islice(Sampler(fs.load_rules("british"), 1, rare=False), count // 2)
    own = [(str(hand), s["by"], s["seat"]) for hand, s in sampled]
    yield Row("score under british", seconds("british", own), "under classical", seconds("classical", own))

    edits = {
        "new values": CLUB.format(limit=600),
        "a new hand": CLUB.format(limit=700) + OWN_HAND.replace("winds", "dragons"),
        "four pungs and a pair, as a shape": LARGE,
    }
    for label, text in edits.items():
        path = written("first.toml", text)
        yield Row(
            f"first score after an edit: {label}", bench.time(lambda path=path: fs.score(HAND, rules=path))
        )

    baseline, _ = bench.command("score", HAND, repeat=3)
    started = {
        "a preset": "serpents-f",
        "zung-jung": "zung-jung",
        "a classical file": club,
        "an MCR file": mcr_club,
        "a file with every Western hand": western,
    }
    for label, rules in started.items():
        took, megabytes = bench.command("score", HAND, "--rules", rules, repeat=3)
        yield Row(f"fansolve score under {label}", took, "under mcr", baseline, megabytes)
    live, _ = bench.command("score", HAND, "--engine", "solver")
    took, megabytes = bench.command("score", "123456789m ESWN F", "--rules", club)
    yield Row("fansolve score under a file, with rival hands", took, "--engine solver", live, megabytes)
    took, megabytes = bench.command("rules", "sheet", club, "--format", "html")
    yield Row("fansolve rules sheet, as HTML", took, megabytes=megabytes)
