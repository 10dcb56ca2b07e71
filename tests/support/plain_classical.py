"""The serpents and the classical table, written out plainly. Nothing here reads a declaration.

A tile is its name, and a set is (tiles, concealed).
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, permutations, product

WINDS, DRAGONS = tuple("ESWN"), tuple("CFP")
HONOURS = WINDS + DRAGONS
TILES = (*(rank + suit for suit in "mps" for rank in "123456789"), *HONOURS)
MAJORS = {*HONOURS, *(rank + suit for suit in "mps" for rank in "19")}
LIMIT = 500
_TAKE_KONGS = {
    "great_snake",
    "emerald_snake",
    "ruby_snake",
    "diamond_snake",
    "great_brothers",
    "knitted_dragon",
}


def of(ranks, suit):
    return tuple(rank + suit for rank in ranks)


CHOWS = [of("123456789"[low : low + 3], suit) for suit in "mps" for low in range(7)]
KNITS = [of("147", a) + of("258", b) + of("369", c) for a, b, c in permutations("mps")]


def _serpents(seat):
    for suit, jewel, dragon in (("s", "emerald", "F"), ("m", "ruby", "C"), ("p", "diamond", "P")):
        nine, seven = of("123456789", suit), of("1234567", suit)
        for extra in "258":
            yield "squirming_snake", nine + of("1199" + extra, suit)
        for pung, pair in permutations(HONOURS, 2):
            tiles = nine + (pung,) * 3 + (pair,) * 2
            if (pung in WINDS) != (pair in WINDS):
                yield "great_snake", tiles
            if pung == dragon:
                yield f"{jewel}_snake", tiles
            if pair == seat:
                yield "great_brothers", tiles
        for pung, pair in permutations(nine, 2):
            yield "run_pung_and_pair", nine + (pung,) * 3 + (pair,) * 2
        yield from (("little_snake", (*nine, *WINDS, extra)) for extra in HONOURS)
        yield from (("little_snake_with_dragons", (*nine, *DRAGONS, wind, wind)) for wind in WINDS)
        yield from (("wriggling_snake", (*nine, *WINDS, extra)) for extra in nine + WINDS)
        yield from (("five_odd_honors", nine + five) for five in combinations(HONOURS, 5))
        yield "peking_garden", seven + HONOURS
        yield from (("cheaters_hand", seven + WINDS + (pung,) * 3) for pung in DRAGONS)
        yield from (("seven_lanterns", (*seven, x, *(d, seat) * 3)) for x, d in product(seven, DRAGONS))
    for knit in KNITS:
        for three, pair in product([*CHOWS, *((tile,) * 3 for tile in TILES)], TILES):
            yield "knitted_dragon", (*knit, *three, pair, pair)
        yield from (("knitted_dragon_with_winds", (*knit, *WINDS, extra)) for extra in HONOURS)
        yield "knitted_dragon_royal", (*knit, *DRAGONS, seat, seat)


@cache
def serpent_tile_sets(seat):
    """The serpents' keys by sorted tiles, with every option off."""
    found = defaultdict(set)
    for key, tiles in _serpents(seat):
        if max(map(tiles.count, tiles)) <= 4:
            found[tuple(sorted(tiles))].add(key)
    return dict(found)


def serpents(loose, declared, seat):
    if not all(concealed for _, concealed in declared):
        return set()
    tiles = [*loose, *(tile for kong, _ in declared for tile in kong[:3])]
    keys = serpent_tile_sets(seat).get(tuple(sorted(tiles)), set())
    return keys & _TAKE_KONGS if declared else keys


def _sets(tiles):
    if not tiles:
        yield []
        return
    first = tiles[0]
    for three in [(first,) * 3, *(chow for chow in CHOWS if chow[0] == first)]:
        if Counter(three) <= Counter(tiles):
            rest = sorted((Counter(tiles) - Counter(three)).elements())
            yield from ([three, *others] for others in _sets(rest))


def _splits(tiles):
    for pair, copies in Counter(tiles).items():
        if copies >= 2:
            yield from (
                (sets, pair) for sets in _sets(sorted((Counter(tiles) - Counter([pair] * 2)).elements()))
            )


def _wins(loose, declared, seat):
    return set(loose) == MAJORS or serpents(loose, declared, seat) or next(_splits(loose), None) is not None


def _for_any_player(sets, pair, seat, prevailing, flowers, seasons):
    pungs = [(tiles, concealed) for tiles, concealed in sets if tiles[0] == tiles[1]]
    table = {(3, False): 2, (3, True): 4, (4, False): 8, (4, True): 16}
    points = sum(
        table[len(tiles), concealed] * (2 if tiles[0] in MAJORS else 1) for tiles, concealed in pungs
    )
    worth = {tile: (tile in DRAGONS) + (tile == seat) + (tile == prevailing) for tile in (*TILES, None)}
    points += 2 * worth[pair]
    doubles = sum(worth[tiles[0]] for tiles, _ in pungs)
    doubles += sum(concealed for _, concealed in pungs) >= 3
    doubles += sum(tiles[0] in DRAGONS for tiles, _ in pungs) == 2 and pair in DRAGONS
    for numbers in (flowers, seasons):
        points += 4 * len(numbers)
        doubles += (WINDS.index(seat) + 1 in numbers) + (len(numbers) == 4)
    return points, doubles


def _total(points, doubles):
    return min(LIMIT, (points * 2**doubles + 5) // 10 * 10)


def _is_limit_hand(sets, pair, every, thirteen):
    pungs = [tiles[0] for tiles, _ in sets if tiles[0] == tiles[1]]
    return (
        sum(tile in WINDS for tile in pungs) + (pair in WINDS) >= 4
        or sum(tile in DRAGONS for tile in pungs) == 3
        or all(len(tiles) == 4 for tiles, _ in sets)
        or all(concealed and tiles[0] == tiles[1] for tiles, concealed in sets)
        or any(every <= set(kinds) for kinds in ((*of("23468", "s"), "F"), HONOURS, MAJORS - set(HONOURS)))
        or any(thirteen == list(of("1112345678999", suit)) for suit in "mps")
    )


def _parts(hand):
    declared = [(group.tiles, not group.melded) for group in hand.declared]
    return [TILES[kind] for kind in hand.loose], declared


def winner(hand, *, by, seat, prevailing, last_of_wall, replacement, flowers, seasons, first_turn=False):
    loose, declared = _parts(hand)
    won, every = TILES[hand.winning], set(hand.tiles)
    special = serpents(loose, declared, seat)
    if first_turn or set(loose) == MAJORS or special - {"knitted_dragon"}:
        return LIMIT
    thirteen = sorted((Counter(loose) - Counter([won])).elements())
    others = [tile for tile in TILES if tile != won and hand.tiles.count(tile) < 4]
    sole = cache(lambda: not any(_wins([*thirteen, tile], declared, seat) for tile in others))
    knit = next(knit for knit in KNITS if set(knit) <= set(loose)) if special else ()
    suits = {tile[1] for tile in every if tile not in HONOURS}
    closed = all(concealed for _, concealed in declared)
    best = 0
    for threes, pair in _splits(list((Counter(loose) - Counter(knit)).elements())):
        places = [at for at, three in enumerate(threes) if won in three]
        for place in places + ["pair"] * (won == pair) + ["knit"] * (won in knit):
            sets = declared + [(three, at != place or by == "self") for at, three in enumerate(threes)]
            if not knit and _is_limit_hand(sets, pair, every, thirteen):
                return LIMIT
            points, doubles = _for_any_player(sets, pair, seat, prevailing, flowers, seasons)
            points += 20 + 10 * closed + 2 * (by == "self") + 2 * (place == "pair")
            if place in places and threes[place] in CHOWS:
                shape = "".join(tile[0] for tile in threes[place] if tile != won)
                points += 2 * ((won == threes[place][1] or shape in ("12", "89")) and sole())
            chows = sum(tiles in CHOWS for tiles, _ in sets)
            doubles += chows == len(sets) and pair not in (*DRAGONS, seat, prevailing)
            doubles += 2 if knit else chows == 0
            doubles += (1 if every & set(HONOURS) else 3) * (len(suits) == 1)
            doubles += (closed and by == "self") + (every <= MAJORS)
            doubles += last_of_wall + bool(replacement) + (by == "rob")
            best = max(best, _total(points, doubles))
    return best


def loser(hand, *, seat, prevailing, flowers, seasons):
    """Chows are worth nothing, so only the pungs and the pair need choosing."""
    loose, declared = _parts(hand)
    triples = [tile for tile in TILES if loose.count(tile) >= 3]
    best = 0
    for pungs in (chosen for size in range(len(triples) + 1) for chosen in combinations(triples, size)):
        sets = declared + [((tile,) * 3, True) for tile in pungs]
        for pair in (None, *(tile for tile in TILES if loose.count(tile) >= 2 and tile not in pungs)):
            points, doubles = _for_any_player(sets, pair, seat, prevailing, flowers, seasons)
            winds, dragons = (sum(tiles[0] in among for tiles, _ in sets) for among in (WINDS, DRAGONS))
            doubles += 2 * (dragons == 3 or winds == 4) + (winds == 3 and pair in WINDS)
            best = max(best, _total(points, doubles))
    return best
