"""`discards`: what to let go of, best first."""

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.discards_results import Discard, Discards
from fansolve.questions.distance import distance_of
from fansolve.questions.nearest.goal import Goal, goal_of
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import seen_counts, seen_names
from fansolve.questions.waits import waits_of
from fansolve_models.tiles import HAND_SIZE, KINDS, NAMES


def discards(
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
) -> Discards:
    """Each discard from fourteen tiles, with the `distance` and the `waits` of what it leaves.

    Best is the fewest exchanges, then the most copies left of the useful tiles, then, among ready
    hands, the most points on those copies. Ties are in tile order. The arguments are those of `distance`.
    """
    engine = engine_for(rules)
    tiles = Tiles()
    stated = load_hand(tiles, hand, HAND_SIZE, notation)
    goal = goal_of(engine, stated, by, seat, prevailing, flowers, seasons, points, claims, work_limit)
    counts = seen_counts(seen, tiles, notation, hand)
    choices = [_discard(engine, tiles, kind, counts, goal) for kind in range(KINDS) if tiles.loose(kind)]
    return Discards(Hand(*tiles.parts()), seen_names(counts), tuple(sorted(choices, key=_rank)))


def _discard(engine: Engine, full: Tiles, kind: i64, others: vec[i64], goal: Goal) -> Discard:
    seen = others[:]
    seen[kind] += 1
    scorer = engine.take()
    try:
        _without(full, kind, scorer.tiles)
        waits = waits_of(engine, scorer, goal.drawn, seen)
    finally:
        engine.give(scorer)
    return Discard(NAMES[kind], distance_of(engine, _without(full, kind, Tiles()), seen, goal), waits)


def _without(full: Tiles, kind: i64, tiles: Tiles) -> Tiles:
    tiles.become(full)
    tiles.remove(kind)
    return tiles


def _rank(choice: Discard) -> tuple[int, int, int]:
    exchanges, by = choice.exchanges, choice.distance.by
    points = sum(
        [
            wait.left * (wait.discard.basic * (by != "self") + wait.self_drawn.basic * (by != "discard"))
            for wait in choice.waits
            if exchanges == 0 and wait.tile in choice.useful
        ]
    )
    return HAND_SIZE if exchanges is None else exchanges, -choice.left, -points
