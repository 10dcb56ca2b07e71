"""How often `advise` chooses what the players in a log did."""

import inspect
from statistics import fmean

import fansolve as fs
from benchmarks.matches.duplicates import standard_error
from benchmarks.matches.policies import advice_at, policy_named


def positions(rows):
    """The arguments of `advise` for each row of `read_log(decisions=True)`."""
    names = [name for name in inspect.signature(fs.advise).parameters if name in rows]
    return rows[names].astype(object).where(rows[names].notna(), None).to_dict("records")


def agreement(options):
    rows = fs.read_log(options.logs, decisions=True)
    arguments = policy_named(options.player, options.rules).keywords
    first, among_three, offers = [], [], []
    for position, row in zip(positions(rows), rows.itertuples(), strict=True):
        advice = advice_at(position, **arguments)
        if row.played == "discard":
            tiles = [choice.discard for choice in advice if choice.action == "discard"]
            first.append(row.played_discard == tiles[0])
            among_three.append(row.played_discard in tiles[:3])
        elif advice.offered:
            offers.append(advice.best.action == row.played)
    for what, hits in (
        ("discards were its first choice", first),
        ("discards were among its first three", among_three),
        ("offers were met as it would", offers),
    ):
        if len(hits) > 1:
            print(f"{fmean(hits):.1%} ± {standard_error(hits):.1%} of {len(hits):,} {what}")
