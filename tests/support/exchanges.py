"""Distances by playing out every exchange, with nothing of the search in it, and hands to try them on."""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from random import Random

import fansolve as fs
from fansolve.kernel.engines import engine_for
from fansolve.kernel.tiles import Tiles
from fansolve.questions.nearest.goal import EITHER, goal_of
from fansolve.questions.nearest.planning import Draft
from fansolve.questions.nearest.search import NO_SUCH_HAND, NearestSearch
from fansolve.questions.seen import seen_counts
from fansolve.questions.survey.samples import Sampler
from fansolve.rules.resolve import resolve
from fansolve_models.tiles import KIND_OF, NAMES, names_in
from fansolve_models.vocabulary.words import Count, Each, Every, Groups
from support.edits import edited


def brute_force(hand, most, **arguments):
    """The distance if it is at most `most`, the useful tiles, and each target as (hand, tiles got)."""
    for exchanges, wins in enumerate(_wins(hand, most, **arguments)):
        if wins:
            return exchanges, *_useful_and_targets(wins)
    return None, (), set()


def brute_force_by_fan(hand, most, **arguments):
    """The same for each fan that is at most `most` away."""
    found = {}
    for exchanges, wins in enumerate(_wins(hand, most, **arguments)):
        by_fan = defaultdict(list)
        for win in wins:
            for fan in win[0].fans:
                by_fan[fan.key].append(win)
        found = {key: (exchanges, *_useful_and_targets(some)) for key, some in by_fan.items()} | found
    return found


def _useful_and_targets(wins):
    useful = {tile for _, firsts, _ in wins for tile in firsts}
    targets = {(score.hand, tuple(sorted(got, key=KIND_OF.get))) for score, _, got in wins}
    return tuple(sorted(useful, key=KIND_OF.get)), targets


def _wins(hand, most, *, points=None, by="either", claims=False, seen=(), **arguments):
    """For each number of exchanges, each score that is enough, the tiles that came first, and all got."""
    least = resolve(arguments.get("rules", "mcr"))[0].minimum if points is None else points
    gone = Counter((*hand.tiles, *seen))
    # A position is the melds, the loose tiles and all that was got. With it go the tiles that came first.
    start = tuple(sorted(map(str, hand.declared))), tuple(sorted(NAMES[kind] for kind in hand.loose)), ()
    positions = {start: set()}
    for exchanges in range(most + 1):
        if exchanges:
            positions = _exchanged(positions, gone, claims)
        yield [
            (score, firsts or {wait.tile}, got)
            for (melds, loose, got), firsts in positions.items()
            for wait in fs.waits("".join(melds + loose), seen=seen or None, **arguments)
            for way, score in (("discard", wait.discard), ("self", wait.self_drawn))
            if by in (way, "either") and score.basic >= least and gone[wait.tile] + got.count(wait.tile) < 4
        ]


def _exchanged(positions, gone, claims):
    following = {}
    for (melds, loose, got), firsts in positions.items():
        for tile in NAMES:
            if gone[tile] + got.count(tile) == 4:
                continue
            now_got = tuple(sorted((*got, tile)))
            held = sorted((*loose, tile))
            for now_melds, rest in [(melds, held), *(_claims(melds, held, tile) if claims else ())]:
                for at in range(len(rest)):
                    position = now_melds, (*rest[:at], *rest[at + 1 :]), now_got
                    following.setdefault(position, set()).update(firsts or (tile,))
    return following


def _claims(melds, held, tile):
    sets = [[tile] * 3]
    if tile[0].isdigit():
        sets += [
            [f"{low + up}{tile[1]}" for up in range(3)] for low in range(int(tile[0]) - 2, int(tile[0]) + 1)
        ]
    for tiles in sets:
        if all(held.count(each) >= tiles.count(each) for each in tiles):
            rest = list(held)
            for each in tiles:
                rest.remove(each)
            yield tuple(sorted((*melds, f"[{''.join(tiles)}]"))), rest


def without_bounds(hand, *, rules, points, by, claims, seat, seen=None, has=None, work_limit=10**12):
    """The distance and useful tiles from a search that scores every hand of every shape."""
    search, tiles = _unbounded_search(engine_for(rules)), Tiles()
    tiles.load(hand)
    goal = goal_of(search.engine, None, by, seat, None, None, None, points, claims, work_limit, has)
    exchanges = search.run(tiles, seen_counts(seen, tiles), goal)
    return None if exchanges == NO_SUCH_HAND else exchanges, names_in(search.useful)


@cache
def _unbounded_search(engine):
    search = NearestSearch(engine, engine.take())
    for shape in range(len(search.bounds.asked)):
        search.bounds.asked[shape] = 1
    planner = search.plans.planner
    planner.rough = planner.own = lambda *_: Draft(
        {}, set(range(len(search.bounds.asked))), set(), EITHER, False
    )
    return search


def odd_rules():
    """Rule sets in which what is slight in `mcr` decides: a claimed pung, a wait, four copies, a bonus."""
    mcr, exposed = resolve("mcr")[0], Groups("pung", concealed=False)
    pungs = edited(mcr, "two_concealed_pungs", points=7)
    pungs = edited(pungs, "melded_kong", per=Each(exposed), points=3)
    yield edited(pungs, "four_kongs", when=(Count(exposed, 1, 1), Every(Groups(within="suited"))), points=5)
    waits = edited(edited(mcr, "edge_wait", points=6), "tile_hog", points=5)
    yield edited(edited(waits, "short_straight", points=3), "seven_pairs", points=2)
    yield edited(
        edited(mcr, "concealed_hand", enabled=False), "no_honours", bonus=True, excludes=("all_chows",)
    )


def near_wins(count, seed, *, rules="mcr", melds=range(5), changes=(0, 1, 2), rare=False):
    """Winning hands less a tile and with a few others changed, each with its winds and some tiles seen."""
    random = Random(seed)
    wins = (win for win in Sampler(resolve(rules)[0], seed, rare=rare) if len(win[0].declared) in melds)
    for hand, _ in islice(wins, count):
        wall = list((Counter(list(range(34)) * 4) - Counter(hand.kinds)).elements())
        random.shuffle(wall)
        loose = random.sample(hand.loose, len(hand.loose) - 1)
        for at in range(min(random.choice(changes), len(loose))):
            loose[at] = wall.pop()
        scarce = random.sample(hand.loose, 2)
        seen = [kind for at, kind in enumerate(wall) if at < 25 or (kind in scarce and at % 4)]
        winds = {"seat": random.choice("ESWN"), "prevailing": random.choice("ESWN")}
        yield fs.Hand(tuple(loose), hand.declared), winds, tuple(NAMES[kind] for kind in seen)
