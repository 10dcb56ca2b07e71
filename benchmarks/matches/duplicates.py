"""Duplicate matches: one way of playing takes each seat in turn on the same tiles, against another."""

from functools import partial
from statistics import fmean, stdev

from benchmarks.matches.policies import policy_named
from fansolve.games.play import play_deal
from fansolve.progress import progress_bar
from fansolve.workers import results_of

SEATS = 4


def each_deal(work, options, count):
    """`work(options, seed)` for each deal."""
    seeds = [f"{options.seed} {number}" for number in range(count)]
    with (
        results_of(partial(work, options), seeds, options.jobs) as results,
        progress_bar(None, iterable=results, total=count) as deals,
    ):
        return list(deals)


def _rotation(options, seed):
    """For one set of tiles, as means over the seats: the player's wins, each rival's, and its points."""
    player, rival = (policy_named(name, options.rules) for name in (options.player, options.rivals))
    wins = others = points = 0
    for seat in range(SEATS):
        policies = [player if at == seat else rival for at in range(SEATS)]
        deal = play_deal(policies, seed, rules=options.rules, shared_wall=options.shared_wall)
        wins += deal.winner == seat
        others += deal.winner not in (seat, None)
        points += deal.net[seat]
    return wins / SEATS, others / SEATS / (SEATS - 1), points / SEATS


def standard_error(values):
    return stdev(values) / len(values) ** 0.5


def duplicates(options):
    """The four matches on one set of tiles are not independent, so the errors are over the sets."""
    wins, others, points = zip(*each_deal(_rotation, options, max(options.matches // SEATS, 2)), strict=True)
    print(f"{options.player} against three of {options.rivals}, {SEATS * len(wins):,} matches")
    print(f"wins           {fmean(wins):.1%} ± {standard_error(wins):.1%}")
    print(f"each rival     {fmean(others):.1%} ± {standard_error(others):.1%}")
    if any(others):
        ratio = fmean(wins) / fmean(others)
        error = standard_error([won - ratio * lost for won, lost in zip(wins, others, strict=True)]) / fmean(
            others
        )
        print(f"times as often {ratio:.2f} ± {error:.2f}")
    print(f"points a deal  {fmean(points):+.2f} ± {standard_error(points):.2f}")
