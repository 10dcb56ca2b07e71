"""The British and Zung Jung rules, written out plainly. Nothing here reads a declaration.

A tile is its name, and a set is (tiles, concealed). A hand that does not win scores None.
"""

from collections import Counter
from itertools import combinations, permutations

from support.plain_classical import DRAGONS, HONOURS, MAJORS, TILES, WINDS, _parts, _splits, of

GREEN = {*of("23468", "s"), "F"}
TERMINALS = MAJORS - set(HONOURS)


def _readings(loose, declared, won, by):
    for threes, pair in _splits(loose):
        for place in [at for at, three in enumerate(threes) if won in three] + [None] * (won == pair):
            yield declared + [(three, at != place or by == "self") for at, three in enumerate(threes)], pair


def _pungs(sets):
    return [tiles[0] for tiles, _ in sets if tiles[0] == tiles[1]]


def _suits(tiles):
    return {tile[1] for tile in tiles if tile not in HONOURS}


def _is_pairs(loose):
    return len(loose) == 14 and all(copies % 2 == 0 for copies in Counter(loose).values())


def _set_points(sets):
    return sum(
        2 * 4 ** (len(tiles) - 3) * (1 + concealed) * (1 + (tiles[0] in MAJORS))
        for tiles, concealed in sets
        if tiles[0] == tiles[1]
    )


def _bonus(seat, flowers, seasons):
    own = WINDS.index(seat) + 1
    doubles = sum(2 if len(held) == 4 else own in held for held in (flowers, seasons))
    return 4 * (len(flowers) + len(seasons)), doubles


def _is_knitting(loose):
    ranks = [sorted(tile[0] for tile in loose if tile[1:] == suit) for suit in "mps"]
    if any(len(one) == 7 and one == other for one, other in combinations(ranks, 2)):
        return True
    return any(
        len(a) == 5 and a == b and len(c) == 4 and Counter(c) <= Counter(a) for a, b, c in permutations(ranks)
    )


def _british_hands(loose, declared, won, by):
    """The values of the special hands that the tiles alone make, and the readings that win."""
    every = {*loose, *(tiles[0] for tiles, _ in declared)}
    readings = [each for each in _readings(loose, declared, won, by) if len(_pungs(each[0])) >= 3]
    values = [500] * (not declared and (_is_knitting(loose) or (_is_pairs(loose) and every <= MAJORS)))
    runs = [(*of("1112345678999" + extra, suit),) for suit in "mps" for extra in "2345678"]
    runs += [(*of("1123456789", suit), *WINDS) for suit in "mps"]
    values += [1000] * (set(loose) == MAJORS or sorted(loose) in map(sorted, runs))
    for sets, _ in readings:
        pungs = _pungs(sets)
        if len(pungs) == 4 and (
            any(every <= among for among in (GREEN, TERMINALS, set(HONOURS)))
            or any(set(pungs) >= set(among) for among in (DRAGONS, WINDS))
            or all(len(tiles) == 4 for tiles, _ in sets)
            or (not declared and len(_suits(every)) == 1)
        ):
            values.append(1000)
    return values, readings


def _is_purity(sets, pair):
    tiles = [pair, *_pungs(sets)]
    return len(tiles) == 5 and len(_suits(tiles)) == 1 and not set(tiles) & set(HONOURS)


def _honour_worth(tile, seat, prevailing):
    return (tile in DRAGONS) + (tile == seat) + (tile == prevailing)


def british(hand, *, by, seat, prevailing, last_of_wall, replacement, flowers, seasons, first_turn, declared):
    loose, melds = _parts(hand)
    won, every = TILES[hand.winning], set(hand.tiles)
    values, readings = _british_hands(loose, melds, won, by)
    if not (values or readings):
        return None
    if (
        (first_turn and not (by == "self" and (flowers or seasons)))
        or (replacement and won == "5p")
        or (by == "self" and last_of_wall and not replacement and won == "1p")
        or ("twofold_fortune" in declared and replacement == "kong" and len(hand.tiles) >= 16)
    ):
        return 1000
    bonus, bonus_doubles = _bonus(seat, flowers, seasons)
    final = last_of_wall and by == "discard"
    totals = [value + (bonus << bonus_doubles + final) for value in values]
    honours = bool(every & set(HONOURS))
    for sets, pair in readings:
        if _is_purity(sets, pair):
            totals.append(
                (((_set_points(sets) + 20 + 2 * (by == "self")) << 3) + (bonus << bonus_doubles)) << final
            )
        points = _set_points(sets) + 2 * _honour_worth(pair, seat, prevailing) + bonus
        points += 20 + 2 * (by == "self" and not replacement)
        doubles = bonus_doubles + sum(_honour_worth(tile, seat, prevailing) for tile in _pungs(sets))
        doubles += (len(_pungs(sets)) == 4) + honours * ((len(_suits(every)) == 1) + (every <= MAJORS))
        doubles += honours and by == "self" and bool(_suits(every)) and all(shut for _, shut in melds)
        doubles += bool(replacement) + last_of_wall + (by == "rob") + 2 * ("original_call" in declared)
        totals.append(points << doubles)
    return min(1000, max(totals))


def british_loser(hand, *, seat, prevailing, flowers, seasons, declared):
    loose, melds = _parts(hand)
    sets = melds + [((tile,) * 3, True) for tile in TILES if loose.count(tile) >= 3]
    pairs = [tile for tile in TILES if loose.count(tile) == 2]
    bonus, bonus_doubles = _bonus(seat, flowers, seasons)
    points = _set_points(sets) + bonus + 2 * sum(_honour_worth(tile, seat, prevailing) for tile in pairs)
    doubles = sum(_honour_worth(tile, seat, prevailing) for tile in _pungs(sets))
    totals = [points << doubles + bonus_doubles + ("original_call" in declared)]
    for tile in (tile for tile in TILES if hand.tiles.count(tile) < 4):
        values, readings = _british_hands([*loose, tile], melds, tile, "self")
        values = [value * 2 // 5 for value in values]
        values += [8 * _set_points(sets) for reading in readings if _is_purity(*reading)]
        totals += [value + (bonus << bonus_doubles) for value in values]
    return min(1000, max(totals))


def _patterns_of_sets(sets, pair, seat):
    """The best value in each series."""
    pungs, chows = _pungs(sets), Counter(tiles[0] for tiles, _ in sets if tiles[0] != tiles[1])
    dragons, winds = (sum(tile in among for tile in pungs) for among in (DRAGONS, WINDS))
    yield 5 * (not pungs) + 30 * (len(pungs) == 4) + 10 * (dragons + (seat in pungs))
    yield {(2, True): 40, (3, False): 130}.get((dragons, pair in DRAGONS), 0)
    yield {(2, True): 30, (3, False): 120, (3, True): 320, (4, False): 400}.get((winds, pair in WINDS), 0)
    yield (0, 0, 5, 30, 125)[sum(concealed and tiles[0] == tiles[1] for tiles, concealed in sets)]
    yield (0, 5, 20, 120, 480)[sum(len(tiles) == 4 for tiles, _ in sets)]
    alike = tuple(sorted(copies for copies in chows.values() if copies > 1))
    yield {(): 0, (2,): 10, (2, 2): 60, (3,): 120, (4,): 480}[alike]
    similar = [{rank + suit for suit in "mps"} for rank in "123456789"]
    yield 35 * any(three <= set(chows) for three in similar)
    yield max(120 if three <= set(pungs) else 30 * (three <= {*pungs, pair}) for three in similar)
    yield 40 * any(set(of("147", suit)) <= set(chows) for suit in "mps")
    rows = [of("123456789"[at : at + n], suit) for n in (3, 4) for at in range(10 - n) for suit in "mps"]
    yield max(100 * (len(row) - 2) * (set(row) <= set(pungs)) for row in rows)


def zung_jung(hand, *, by, seat, last_of_wall, replacement, first_turn, **ignored):
    loose, melds = _parts(hand)
    won, every = TILES[hand.winning], set(hand.tiles)
    events = [10 * last_of_wall, 10 * (replacement == "kong"), 10 * (by == "rob"), 155 * first_turn]
    honours = every & set(HONOURS)
    of_tiles = [*events, 5 * (not every & MAJORS), 320 * (every == honours)]
    of_tiles.append((40 if honours else 80) * (len(_suits(every)) == 1))
    greater = 400 if every <= TERMINALS else 100 * (every <= MAJORS)
    ways = [[160, *events]] * (set(loose) == MAJORS) + [[30, greater, *of_tiles]] * _is_pairs(loose)
    thirteen = sorted((Counter(loose) - Counter([won])).elements())
    gates = 480 * any(thirteen == list(of("1112345678999", suit)) for suit in "mps")
    for sets, pair in _readings(loose, melds, won, by):
        groups = [{pair}, *(set(tiles) for tiles, _ in sets)]
        lesser = 50 if all(g & TERMINALS for g in groups) else 40 * all(g & MAJORS for g in groups)
        concealed = 5 * all(shut for _, shut in melds)
        ways.append([greater or lesser, gates, concealed, *of_tiles, *_patterns_of_sets(sets, pair, seat)])
    return max((max(*values, min(320, sum(values)), 1) for values in ways), default=None)
