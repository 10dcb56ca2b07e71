"""Four players who all follow `advise`: whether their chances come true, and what they do as rivals."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from benchmarks.matches.duplicates import SEATS, each_deal
from benchmarks.matches.policies import policy_named
from benchmarks.matches.rivals import flow_weights, pace_of, sightings
from fansolve.games.play import play_deal
from fansolve_models.tiles import WIND_LETTERS

WELL_FILLED = 200  # forecasts in a tenth


class Forecast(NamedTuple):
    seed: str
    chance: float
    value: float
    won: bool
    net: int


def _deal(options, seed):
    policy, asked, after_draws = policy_named(options.player, options.rules), [], []

    def noting(position):
        choice = policy(position)
        if not position.offered:
            after_draws.append(position)
        if choice.action != "win":
            asked.append((WIND_LETTERS.index(position.seat), choice.chance, choice.value))
        return choice

    deal = play_deal([noting] * SEATS, seed, rules=options.rules, shared_wall=options.shared_wall)
    forecasts = [Forecast(seed, *figures, deal.winner == seat, deal.net[seat]) for seat, *figures in asked]
    return forecasts, list(sightings(after_draws, deal.events))


def tenths(forecasts):
    """For each tenth with any: its start, the count, the mean chance, the share won and its error."""
    for tenth in range(10):
        own = [each for each in forecasts if min(int(10 * each.chance), 9) == tenth]
        if own:
            won, by_deal = fmean(each.won for each in own), Counter()
            # The forecasts of one deal stand or fall together.
            for each in own:
                by_deal[each.seed] += each.won - won
            error = sum(miss**2 for miss in by_deal.values()) ** 0.5 / len(own)
            yield tenth / 10, len(own), fmean(each.chance for each in own), won, error


def _plot(rows, path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    filled = [row for row in rows if row[1] >= WELL_FILLED] or rows
    _, _, chances, won, errors = zip(*filled, strict=True)
    figure = Figure(figsize=(4.6, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.fill_between([0, 1], [-0.05, 0.95], [0.05, 1.05], color="#dfeae6", label="within 5 points")
    axes.errorbar(chances, won, errors, fmt="o-", color="#17453b", label="a tenth, with its standard error")
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Chance that advise gave", ylabel="Share really won")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="upper left", frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "fansolve"}):
        figure.savefig(path, metadata={"Date": None})


def self_play(options):
    deals = each_deal(_deal, options, options.matches)
    forecasts = [forecast for own, _ in deals for forecast in own]
    rows = list(tenths(forecasts))
    print(f"{len(deals):,} deals, {len(forecasts):,} forecasts\n")
    print("| Tenth | Forecasts | Chance given | Share won |\n|---|---|---|---|")
    for start, count, chance, won, error in rows:
        print(f"| {start:.0%}-{start + 0.1:.0%} | {count:,} | {chance:.1%} | {won:.1%} ± {error:.1%} |")
    given, made = fmean(each.value for each in forecasts), fmean(each.net for each in forecasts)
    print(f"\nPoints expected {given:+.2f}, and made {made:+.2f}")
    sighted = [each for _, own in deals for each in own]
    print(f"PACE = {pace_of(sighted)}")
    print("DRAWN = {}\nGIVEN = {}".format(*flow_weights(sighted)))
    if options.plot:
        _plot(rows, options.plot)
