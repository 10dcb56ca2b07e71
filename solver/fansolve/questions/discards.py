"""`discards`: what to let go of, best first."""

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.discards_results import Discard, Discards
from fansolve.questions.distance_results import Distance
from fansolve.questions.fan_names import FanGiven
from fansolve.questions.nearest.goal import Goal, Ways, goal_of
from fansolve.questions.nearest.search import NearestSearch
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.seen import seen_counts, seen_names
from fansolve.questions.waits import waits_of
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
from fansolve_models.tiles import HAND_SIZE, KINDS, NAMES


def discards(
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
) -> Discards:
    """Each discard from fourteen tiles, with the `distance` and the `waits` of what it leaves.

    Best is the fewest exchanges, then the most copies left of the useful tiles, then, among ready
    hands, the most points on those copies. Ties are in tile order. The arguments are those of `distance`.
    """
    engine = engine_for(rules)
    tiles = Tiles()
    stated = load_hand(tiles, hand, HAND_SIZE, notation)
    goal = goal_of(engine, stated, by, seat, prevailing, flowers, seasons, points, claims, work_limit, has)
    counts = seen_counts(seen, tiles, notation, hand)
    with engine.lend() as scorer:
        choices = [
            _discard(engine, scorer, tiles, kind, counts, goal) for kind in range(KINDS) if tiles.loose(kind)
        ]
    return Discards(Hand(*tiles.parts()), seen_names(counts), tuple(sorted(choices, key=_rank)))


def _discard(engine: Engine, scorer: Scorer, full: Tiles, kind: i64, others: vec[i64], goal: Goal) -> Discard:
    seen, rest = others[:], Tiles()
    seen[kind] += 1
    rest.become(full)
    rest.remove(kind)
    scorer.tiles.become(rest)
    waits = waits_of(engine, scorer, goal.drawn, seen)
    return Discard(NAMES[kind], Distance(engine.tool(scorer, NearestSearch), rest, seen, goal), waits)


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
