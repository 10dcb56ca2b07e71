"""Four players who all follow `advise`: how soon they win, and whether their chances come true."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from benchmarks.matches.duplicates import SEATS, each_deal
from benchmarks.matches.policies import policy_named
from fansolve.games.play import play_deal
from fansolve.games.table import OWN_WALL
from fansolve.kernel.race import RIVALS
from fansolve.questions.advice.pace import sort_of
from fansolve_models.tiles import COPIES, KINDS, WIND_LETTERS

WELL_FILLED = 200  # forecasts in a tenth
_ENOUGH_TURNS = 2000  # for one figure of the pace; thinner ones borrow from their neighbours


class Forecast(NamedTuple):
    seed: str
    chance: float
    value: float
    won: bool
    net: int


def _deal(options, seed):
    policy, asked = policy_named(options.player, options.rules), []

    def noting(position):
        choice = policy(position)
        if choice.action != "win":
            asked.append((WIND_LETTERS.index(position.seat), choice.chance, choice.value))
        return choice

    deal = play_deal([noting] * SEATS, seed, rules=options.rules, shared_wall=options.shared_wall)
    forecasts = [Forecast(seed, *figures, deal.winner == seat, deal.net[seat]) for seat, *figures in asked]
    return forecasts, deal.events


def pace_of(deals):
    """The chance that a rival wins in a go-round, by the draws that a player has left, from one."""
    turns, wins = Counter(), Counter()
    for events in deals:
        left = [OWN_WALL] * SEATS
        for player, action, *_ in events:
            left[player] -= action == "draw"
            for other in set(range(SEATS)) - {player}:
                turns[left[other]] += action in ("discard", "win")
                wins[left[other]] += action == "win"
    pace = []
    for draws in range(1, OWN_WALL + 1):
        for reach in range(OWN_WALL):
            near = range(max(draws - reach, 1), draws + reach + 1)
            if sum(turns[each] for each in near) >= _ENOUGH_TURNS:
                break
        share = sum(wins[each] for each in near) / sum(turns[each] for each in near)
        pace.append(round(1 - (1 - share) ** RIVALS, 3))
    return tuple(pace)


def readiness_of(deals):
    """By sort of tile: how often rivals discarded one, beside their share of the unseen tiles."""
    made, expected = Counter(), Counter()
    for events in deals:
        unseen, discard = [[COPIES] * KINDS for _ in range(SEATS)], None
        for player, action, kinds, *_ in events:
            others = [unseen[other] for other in range(SEATS) if other != player]
            if action == "discard":
                (discard,) = kinds
                for copies in others:
                    made[sort_of(discard)] += 1
                    pool = sum(copies)
                    for kind in range(KINDS):
                        expected[sort_of(kind)] += copies[kind] / pool
            shown = {"deal": kinds, "draw": kinds, "discard": kinds, "added kong": kinds[:1]}.get(action, ())
            if action in ("chow", "pung", "kong"):
                shown = (Counter(kinds) - Counter([discard])).elements()
            for kind in shown:
                for copies in [unseen[player]] if action in ("deal", "draw") else others:
                    copies[kind] -= 1
    return tuple(round(made[sort] / expected[sort], 2) for sort in sorted(made))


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
    print(f"PACE = {pace_of(events for _, events in deals)}")
    print(f"READINESS = {readiness_of(events for _, events in deals)}")
    if options.plot:
        _plot(rows, options.plot)
