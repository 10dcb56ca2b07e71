"""`distance` and `fan_distances`: how many exchanges a hand is from a wait that is worth enough."""

from mypy_extensions import i64

from fansolve.kernel.engines import engine_for
from fansolve.kernel.tiles import Tiles
from fansolve.questions.distance_results import Distance
from fansolve.questions.fan_distances import FanDistances
from fansolve.questions.fan_names import FanGiven
from fansolve.questions.nearest.goal import Ways, goal_of
from fansolve.questions.nearest.search import NearestSearch
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import seen_counts
from fansolve_models.signatures import (
    Flag,
    Flowers,
    HandGiven,
    RulesGiven,
    Seasons,
    SeenGiven,
    Text,
    Whole,
    Wind,
)
from fansolve_models.tiles import HAND_SIZE


def distance(
    hand: HandGiven,
    *,
    seat: Wind = None,
    prevailing: Wind = None,
    by: Ways = None,
    points: Whole = None,
    has: FanGiven | None = None,
    rules: RulesGiven = "mcr",
    claims: Flag = None,
    seen: SeenGiven = None,
    flowers: Flowers = None,
    seasons: Seasons = None,
    notation: Text = None,
    work_limit: Whole = None,
) -> Distance:
    """The least number of exchanges after which thirteen tiles have a wait worth at least `points`.

    `points` is the rule set's minimum unless it is given, and flowers never count toward it. `has` is a
    fan that the win must score, by key, number or name. The wait is won `by` "discard", "self" or "either"
    (the default), in an ordinary situation. The melds stay as they are, but with `claims=True` a set that
    a new tile completes may be melded. `seen` is the other tiles in view, which cannot be got. The other
    arguments are those of `score`.

    `exchanges` is None if there is no such hand. A search that takes more than `work_limit` steps
    raises `WorkLimitError`, with the bound that it proved.
    """
    engine = engine_for(rules)
    tiles = Tiles()
    stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
    goal = goal_of(engine, stated, by, seat, prevailing, flowers, seasons, points, claims, work_limit, has)
    counts = seen_counts(seen, tiles, notation, hand)
    with engine.lend() as scorer:
        return Distance(engine.tool(scorer, NearestSearch), tiles, counts, goal)


def fan_distances(
    hand: HandGiven,
    *,
    seat: Wind = None,
    prevailing: Wind = None,
    by: Ways = None,
    points: Whole = None,
    rules: RulesGiven = "mcr",
    claims: Flag = None,
    seen: SeenGiven = None,
    flowers: Flowers = None,
    seasons: Seasons = None,
    notation: Text = None,
    work_limit: Whole = None,
) -> FanDistances:
    """By the key of every fan in play, `distance(hand, has=key).exchanges`: a number, or None.

    Each number also has the `useful` tiles and the whole `distance`. The arguments are those of
    `distance`, and `work_limit` holds for each fan.
    """
    engine = engine_for(rules)
    tiles = Tiles()
    stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
    goal = goal_of(engine, stated, by, seat, prevailing, flowers, seasons, points, claims, work_limit)
    counts = seen_counts(seen, tiles, notation, hand)
    with engine.lend() as scorer:
        search = engine.tool(scorer, NearestSearch)
        nearest = Distance(search, tiles, counts, goal)
        exchanges = nearest.exchanges
        at_least: i64 = HAND_SIZE if exchanges is None else exchanges
        distances = [
            Distance(search, tiles, counts, goal.having(fan), at_least) for fan in engine.rules.enabled
        ]
    return FanDistances(nearest, distances)
