"""Writes a deal as tziakcha.net records it, from a short script in our own notation."""

import base64
import json
import zlib

from fansolve.notation.parsing import read_kinds

NAMES = ["Ann", '<b>&"', "陈", "=Dee"]
TYPES = {"flower": 1, "discard": 2, "win": 6, "draw": 7, "pass": 8}
SETS = {
    "chow": (3, 1 << 6),
    "pung": (4, 5 << 6),
    "kong": (5, 9 << 6),
    "conceal": (5, 8 << 6),
    "add": (5, 13 << 6),
}


def site_kind(name):
    (kind,) = read_kinds(name)
    return kind + (9 if 9 <= kind < 18 else -9 if 18 <= kind < 27 else 0)


def step(deals, script, ending=None, number=0, total=8):
    """`deals` gives some seats their first tiles, as names with spaces between; `*` is a flower.

    `script` has steps such as `1 draw 5m`, with commas between them; `0 start` ends the opening. `2 idle 7`
    stands for seven turns in which a spare tile is drawn and discarded, and `1 call chow` for a mere call.
    """
    free = list(range(144))

    def take(name):
        kind = None if name == "*" else site_kind(name)
        tile = next(tile for tile in free if (tile >= 136 if kind is None else tile >> 2 == kind))
        free.remove(tile)
        return tile

    steps = [[*each.split(), ""][:3] for each in script.split(",")]
    hands = [[*map(take, deals.get(seat, "").split())] for seat in range(4)]
    drawn = [take(tile) if verb in ("draw", "flower") else None for _, verb, tile in steps]
    used = {site_kind(tile) for _, verb, tile in steps if verb in ("draw", "discard") and tile != "*"}
    free.sort(key=lambda tile: (tile < 136, tile >> 2 not in used))
    for seat, hand in enumerate(hands):
        hand += [free.pop() for _ in range(13 + (seat == 0) - len(hand))]
    wall = [hands[(at // 4 if at < 48 else at) % 4].pop(0) for at in range(53)]
    actions = []
    for (seat, verb, tile), taken in zip(steps, drawn, strict=True):
        if verb == "idle":
            for turn in range(int(tile)):
                who, spare = (int(seat) + turn) % 4, free.pop()
                actions += [(who, 7, spare), (who, 2, spare)]
        elif verb in SETS:
            actions.append((seat, SETS[verb][0], SETS[verb][1] | site_kind(tile)))
        elif verb == "discard":
            actions.append((seat, 2, 136 if tile == "*" else site_kind(tile) << 2))
        else:
            sort = SETS[tile][0] if verb == "call" else TYPES.get(verb, 0)
            actions.append(
                (
                    seat,
                    sort,
                    total << 1 if verb == "win" else int(tile or 0) if verb == "pass" else taken or 0,
                )
            )
    wall += [tile for tile in range(144) if tile not in wall]
    if ending is None:
        giver = [seat for seat, verb, _ in steps if verb in ("start", "draw", "flower", "discard", "add")][-1]
        ending = 1 << int(steps[-1][0]) | 16 << int(giver)
    return {
        "i": number,
        "p": [{"n": name, "i": "id", "e": 1987, "r": "203.0.113.*"} for name in NAMES],
        # Four ones break the wall at 116.
        "w": bytes(wall[28:] + wall[:28]).hex(),
        "d": 0x1111,
        "a": [[int(seat) << 4 | sort, data, 0] for seat, sort, data in actions],
        "b": ending,
        "s": [0, 0, 0, 0],
        "y": [{}, {}, {}, {}],
    }


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


def reply(deal, name="a", game="g"):
    return {"id": name, "belongs": game, "script": packed(json.dumps(deal).encode() + b"\0")}


READY = "1m 2m 3m 4m 5m 6m 7m 8m 9m 2p 3p W W"
# Flowers at the start and in play, and every sort of set. North wins on South's discard.
BUSY = step(
    {0: "* 1s 1s 1s 1s 9p", 1: "7p 8p C C E 6s", 2: "E E E S", 3: READY.replace("1m", "*")},
    "0 flower N, 3 flower 1m, 0 start, 0 conceal 1s, 0 draw C, 0 discard 9p, 1 call chow, 1 chow 8p,"
    "1 discard E, 2 kong E, 2 draw *, 2 flower N, 2 discard S, 3 idle 1, 0 draw 5s, 0 discard C, 1 pung C,"
    "1 discard 6s, 2 idle 3, 1 draw C, 1 add C, 1 draw 4p, 1 discard 4p, 3 win",
    total=20,
)
