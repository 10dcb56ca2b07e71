"""A steadier measure for tuning: each way of playing races against the clock, on the same tiles.

The rivals only discard. A win counts by the chance that real ones would not have won by then.
"""

from math import prod
from statistics import fmean

from benchmarks.matches.duplicates import SEATS, each_deal, standard_error
from benchmarks.matches.policies import policy_named
from fansolve.games.play import Move, play_deal
from fansolve.games.table import OWN_WALL
from fansolve.questions.advice.pace import pace_for
from fansolve_models.tiles import FIRST_WIND, NAMES

_LOSS = 13  # what a rival's win costs under `mcr`
_HARDLY_MATTERS = 6  # with fewer draws left the player keeps the hand as it is


def _bystander(position):
    """Discards the tile with the fewest neighbours: honours first, then those nearest the ends."""
    if position.offered:
        return Move("pass")
    loose = position.hand.loose

    def use(kind):
        if kind >= FIRST_WIND:
            return 3 * loose.count(kind), 0
        near = sum(max(3 - abs(other - kind), 0) for other in loose if other // 9 == kind // 9)
        return near, 5 - abs(kind % 9 - 4)

    return Move("discard", None, NAMES[min(loose, key=use)])


def _race(options, seed):
    """For each way of playing, its chance and its points."""
    seat, results = sum(seed.encode()) % SEATS, []
    for name in options.players:
        policy = policy_named(name, options.rules)

        def playing(position, policy=policy):
            if position.draws >= _HARDLY_MATTERS:
                return policy(position)
            idle = Move("pass") if position.offered else Move("discard", None, NAMES[position.hand.winning])
            return Move("win") if position.win else idle

        deal = play_deal(
            [playing if at == seat else _bystander for at in range(SEATS)], seed, rules=options.rules
        )
        drawn = sum(event[:2] == (seat, "draw") for event in deal.events)
        pace = pace_for(OWN_WALL)[::-1]
        # A win on a discard comes, on average, halfway through a go-round.
        chance = prod(1 - each for each in pace[:drawn]) * (1 - pace[drawn] / 2 * (deal.giver is not None))
        chance *= deal.winner is not None
        results.append((chance, chance * deal.net[seat] - (1 - chance) * _LOSS))
    return results


def solo(options):
    deals = each_deal(_race, options, options.matches)
    print("| Way of playing | Chance | Points | Beside the first |\n|---|---|---|---|")
    for at, name in enumerate(options.players):
        chance, points = (fmean(deal[at][figure] for deal in deals) for figure in (0, 1))
        leads = [deal[at][1] - deal[0][1] for deal in deals]
        print(
            f"| {name} | {chance:.1%} | {points:+.2f} | {fmean(leads):+.2f} ± {standard_error(leads):.2f} |"
        )
