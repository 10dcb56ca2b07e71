"""`distance`: how many exchanges a hand is from a wait that is worth enough."""

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.tiles import Tiles
from fansolve.questions.distance_results import Distance
from fansolve.questions.nearest.goal import Goal, goal_of
from fansolve.questions.nearest.search import give_search, take_search
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import seen_counts
from fansolve_models.tiles import HAND_SIZE


def distance(
    hand: object,
    *,
    seat: object = None,
    prevailing: object = None,
    by: object = None,
    points: object = None,
    rules: object = "mcr",
    claims: object = None,
    seen: object = None,
    flowers: object = None,
    seasons: object = None,
    notation: object = None,
    work_limit: object = None,
) -> Distance:
    """The least number of exchanges after which thirteen tiles have a wait worth at least `points`.

    `points` is the rule set's minimum unless it is given, and flowers never count toward it. The wait
    is won `by` "discard", "self" or "either" (the default), in an ordinary situation. The melds stay as
    they are, but with `claims=True` a set that a new tile completes may be melded. `seen` is the other
    tiles in view, which cannot be got. The other arguments are those of `score`.

    `exchanges` is None if there is no such hand. A search that takes more than `work_limit` steps
    raises `WorkLimitError`, with the bound that it proved.
    """
    engine = engine_for(rules)
    tiles = Tiles()
    stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
    goal = goal_of(engine, stated, by, seat, prevailing, flowers, seasons, points, claims, work_limit)
    return distance_of(engine, tiles, seen_counts(seen, tiles, notation, hand), goal)


def distance_of(engine: Engine, tiles: Tiles, seen: vec[i64], goal: Goal) -> Distance:
    """The result keeps `tiles` and `seen`, so they must not change afterwards."""
    search = take_search(engine)
    exchanges = search.run(tiles, seen, goal)
    result = Distance(engine, tiles, seen, goal, exchanges, search.useful)
    give_search(search)
    return result
