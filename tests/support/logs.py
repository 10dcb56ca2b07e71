"""Writes matches in both of Botzone's formats from a short script in our own notation."""

import json
from collections import Counter

from fansolve.notation.parsing import read_kinds

BOTZONE = [f"{sign}{n + 1}" for sign, size in zip("WBTFJ", (9, 9, 9, 4, 3), strict=True) for n in range(size)]


def match(deals, script, total=8, wind=0, name="m1"):
    """`deals` gives some players their first tiles. The rest are spare ones.

    `script` has steps such as `1 Draw 5m`, with commas between them. `2 Pass 7` stands for seven
    turns in which a spare tile is drawn and discarded, starting with player 2.
    """
    steps = [step.split() for step in script.split(",")]
    named = Counter(kind for text in deals.values() for kind in read_kinds(text))
    named.update(read_kinds(tile)[0] for _, verb, tile in steps if verb == "Draw")
    used = {read_kinds(tile)[0] for _, verb, tile in steps if verb != "Pass"}
    spare = sorted((k for k in range(34) for _ in range(4 - named[k])), key=lambda kind: kind not in used)
    lines = [f"Match {name}", f"Wind {wind}"]
    for player in range(4):
        kinds = read_kinds(deals.get(player, ""))
        kinds += [spare.pop() for _ in range(13 - len(kinds))]
        lines.append(f"Player {player} Deal {' '.join(BOTZONE[kind] for kind in kinds)}")
    for player, verb, tile in steps:
        if verb == "Pass":
            for turn in range(int(tile)):
                who, drawn = (int(player) + turn) % 4, BOTZONE[spare.pop()]
                lines += [f"Player {who} Draw {drawn}", f"Player {who} Play {drawn}"]
        else:
            lines.append(f"Player {player} {verb} {BOTZONE[read_kinds(tile)[0]]}")
    ending = f"Fan {total} 无番和*1" if steps[-1][1] == "Hu" else "Huang"
    return "\n".join([*lines, ending, "Score 0 0 0 0", ""])


def entries(text):
    """One match of the text format as the entries of the JSON format."""
    shown = []
    for word, *rest in map(str.split, text.splitlines()):
        if word == "Wind":
            shown += [{"action": "INIT", "quan": int(rest[0])}, {"action": "DEAL", "hand": []}]
        elif word == "Fan":
            terms = [term.split("*") for term in rest[1].split("+")]
            shown[-1] |= {"fanCnt": int(rest[0]), "fan": [{"name": name, "cnt": int(n)} for name, n in terms]}
        elif word == "Score":
            shown[-1]["score"] = [*map(int, rest)]
        elif word == "Huang":
            shown.append({"action": "HUANG"})
        elif word == "Player":
            player, verb, tile = int(rest[0]), rest[1].upper().replace("ANGANG", "GANG"), rest[2]
            if verb == "DEAL":
                shown[-1]["hand"].append(rest[2:])
            elif shown[-1]["action"] in ("CHI", "PENG") and "tile" not in shown[-1]:
                shown[-1]["tile"] = tile
            else:
                named = {"CHI": {"tileCHI": tile}, "PENG": {}, "HU": {}}.get(verb, {"tile": tile})
                shown.append({"action": verb, "player": player, **named})
    bot = {
        "response": "PASS",
        "raw": "PASS",
        "debug": '"display": {',
        "verdict": "OK",
        "time": 5,
        "memory": 30,
    }
    found = []
    for display in shown:
        command = "finish" if display is shown[-1] else "request"
        output = {"command": command, "content": dict.fromkeys("0123", "3 0 DRAW"), "display": display}
        found += [{"output": output, "verdict": "OK"}, dict.fromkeys("0123", bot)]
    return found[:-1]


def as_json(found):
    """An entry on each line, after the line of the opening bracket."""
    return "[\n" + ",\n".join(map(json.dumps, found)) + "\n]\n"


READY = "123456789m 23p WW"
# Every kind of event, in a match that player 3 wins.
BUSY = match(
    {0: "1111s 9p", 1: "78p CC E 6s", 2: "EEE S", 3: READY},
    "0 Draw N, 0 AnGang 1s, 0 Draw C, 0 Play 9p, 1 Chi 8p, 1 Play E, 2 Gang E, 2 Draw N, 2 Play S, 3 Pass 1,"
    "0 Draw 5s, 0 Play C, 1 Peng C, 1 Play 6s, 2 Pass 3, 1 Draw C, 1 BuGang C, 1 Draw 4p, 1 Play 4p, 3 Hu 4p",
    total=19,
)


def another(wind, name=None):
    """`BUSY` under another prevailing wind, and so no repeat of it."""
    return BUSY.replace("Wind 0", f"Wind {wind}").replace("m1", name or f"m{wind + 1}")


def mutated(random, data):
    pieces = [*b'- Match null true [] {} " 3 \0 \xff'.split(), b"\n", b" ", b"9" * 30]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data) + 1)
        other = random.randrange(len(data) + 1)
        put = random.choice([b"", random.randbytes(1), random.choice(pieces), data[other : other + 17]])
        data = data[:at] + put + data[at + random.choice([0, 1, 2, 17]) :]
    return data
