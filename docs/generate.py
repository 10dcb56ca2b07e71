"""Writes fans.md, serpents.md and western.md from the declarations: `python docs/generate.py`."""

from collections import Counter
from itertools import groupby
from pathlib import Path

import fansolve as fs
from fansolve.rules.library import library
from fansolve.rules.names import PRESETS
from fansolve.rules.shape_edits import COMMON_OPTIONS
from fansolve.show.sheets.markdown import code, example_cell, plain, table
from fansolve.show.sheets.wording import OPTIONS, entry_of, relations, value_notes
from fansolve.show.text.items import condition_text
from fansolve_models.rulesets.serpents import SERPENTS

NOTICE = (
    "<!-- Written by `python docs/generate.py`. Change the declarations or that script, not this page. -->"
)
SERPENT_VALUES = "Four Winds' values for the serpents are not known. Those here are fansolve's own defaults"
PRESET_SCOPE = (
    "A serpent preset sets only the options that the Four Winds game flags for it. "
    "It is not that country's full rules."
)
WESTERN = """\
A library of {count} special hands from Western club play. None is in play in a built-in rule set. A
[rule file](rule-files.md) turns one on by naming its key, and may change its value, name or options.

```toml title="club.toml"
extends = "classical"
limit = 1000

[items.crazy_chows]
[items.windy_ones]

[items.big_robert]
points = 600
```

```pycon
>>> import fansolve as fs
>>> hands = ["13579m 2468p 3579s 9p", "[111m] 111p 111s ESWN E", "2345m 2345p 2345s N N"]
>>> scores = [fs.score(hand, rules="club.toml") for hand in hands]
>>> [(score.fans[0].name, score.points) for score in scores]
[('Crazy Chows', 1000), ('Windy Ones', 500), ('Big Robert', 1200)]
```

- With points and doubles, a hand scores alone, and the winner takes the best hand or the ordinary score,
  whichever is higher. So a half-limit hand of one suit, such as Chow Chow, seldom counts; `fansolve rules
  check` names any that never can. The two hands that are worth doubles add to the ordinary score instead,
  and Knitted Dragon adds to both.
- Under rules that add fans, such as `mcr`, a hand needs `points`, and then adds to the other fans.
- A hand that must be self-drawn is no win on a discard, unless its tiles also win in another way.
- A concealed hand may be won on a discard. Four alike are two pairs, unless the pairs must differ.
- Hands with mixed chows are near to most deals, so they make `shanten` several times slower.
- A suit's own dragon is red for characters, white for dots and green for bamboo.
- A key that the rule set has already, or to which the file gives a `shape` or `when`, means that hand and
  not the library's.

## Sources

Most definitions and values are those of Thompson and Maloney's *The Mah Jong Player's Companion*, taken
at second hand from the BMJA-Mahjong-Scorer project. The others follow the help pages of the Four Winds
game, and Kajongg. The descriptions are ours. So are these choices, where no source was found:

- The values of Jade Hand, Pearl Hand, Ruby Hand, All Terminal Pairs, Seven Pairs and the two hands worth
  doubles.
- Independent (Knitted) is taken to be MCR's Lesser Honours and Knitted Tiles.
- A run beside melded pungs is never melded itself.

In the tables, examples are South's hands and the last tile wins. Every hand with a shape has the options
`allow_melded`, `allow_kongs` and `double_if_concealed`."""


def bullets(lines):
    return "\n".join(f"- **{label}:** {text}" for label, text in lines.items() if text)


def fans_page():
    mcr, guobiao = fs.load_rules("mcr"), fs.load_rules("guobiao")
    pairs = fs.pairs()
    grades = [
        (points, list(fans))
        for points, fans in groupby(sorted(mcr.enabled, key=by_grade), lambda f: f.points)
    ]
    blocks = [
        "# The 81 fans",
        "The fans of the Chinese Official rules, as the default rule set, `mcr`, scores them. "
        "`fansolve fans NAME` shows one under any rule set. Examples are won on a discard by South "
        "in an East round unless they say otherwise, and the last tile is the winning one.",
        "Whether two fans can be scored in one hand is [worked out by the solver](search.md#pairs-of-fans): "
        f"{sum(pair.status == 'possible' for pair in pairs):,} of the {len(pairs):,} pairs can, and for the "
        "rest it is proved that no hand's best score has both. `fansolve pairs FAN FAN` gives an example.",
        table(("Points", "Fans"), ([str(points), ", ".join(map(link, fans))] for points, fans in grades)),
    ]
    for _, fans in grades:
        blocks.append(f"## {fans[0].value}")
        for fan in fans:
            blocks += fan_blocks(fan, mcr, guobiao, company(fan, pairs))
    blocks.append("## Only under `guobiao`")
    for fan in guobiao.enabled:
        if not mcr.item(fan.key).enabled:
            blocks += fan_blocks(fan, guobiao, guobiao, {})
    return blocks


def by_grade(fan):
    return -fan.points, fan.number


def link(item):
    anchor = "".join(c for c in item.name.lower() if c.isalnum() or c in " -").replace(" ", "-")
    return f"[{plain(item.name)}](#{anchor})"


def company(fan, pairs):
    """Whichever list is shorter."""
    can, cannot = (pairs.partners(fan.key, status) for status in ("possible", "impossible"))
    label, fans = ("Goes only with", can) if len(can) < len(cannot) else ("Goes with every fan but", cannot)
    return {label: ", ".join(plain(other.name) for other in fans)} if cannot else {"Goes with": "every fan"}


def fan_blocks(fan, rules, other, partners):
    entry, theirs = entry_of(fan, rules), entry_of(other.item(fan.key), other)
    differs = (entry.value, entry.notes) != (theirs.value, theirs.notes)
    lines = {
        "Key": code(fan.key) + (f", number {fan.number}" if fan.number else ""),
        "Also called": plain(entry.other_names),
        "Condition": plain(condition_text(fan)),
        "Value": plain(" ".join(value_notes(fan, rules))),
        **{label: f"{plain(names)}." for label, names in relations(fan, rules).items()},
        "Under `guobiao`": differs and plain(" ".join((f"{theirs.value}.", *theirs.notes))),
        **partners,
        "Example": example_cell(entry),
    }
    return [f"### {plain(fan.name)}", plain(fan.description), bullets(lines)]


def serpents_page():
    classical = fs.load_rules("classical")
    presets = [fs.load_rules(name) for name in PRESETS]
    users = Counter(option for serpent in SERPENTS for option, _ in serpent.options)
    blocks = [
        "# The 17 serpents",
        "The special hands that the Four Winds game calls serpents. All are in play under `classical` and "
        "its six presets, and a [rule file](rule-files.md) can change them or add them to `mcr`.",
        f"{SERPENT_VALUES}. One limit is {classical.limit} points. A hand that matches several serpents "
        "scores the best one, or its ordinary reading where that is higher. Examples are South's hands. "
        "In a shape, `a`, `b` and `c` are different suits; see [shapes](rule-files.md#shapes).",
        table(("Serpent", "Value", "Example"), ([link(s), s.value, code(s.example)] for s in SERPENTS)),
        "## Options",
        "Every option is off under `classical`.",
        table(
            ("Option", "When it is on", "Serpents that have it"),
            ([code(name), plain(words), str(users[name])] for name, words in OPTIONS.items() if users[name]),
        ),
        "## Presets",
        PRESET_SCOPE,
        table(("Preset", "About", "Options switched on"), map(preset_row, presets)),
        "## The hands",
    ]
    for serpent in SERPENTS:
        lines = {
            "Key": code(serpent.key),
            "Also called": plain(", ".join(serpent.aliases)),
            "Value": serpent.value,
            "Shape": "; or ".join(" + ".join(map(code, parts)) for parts in serpent.shape),
            "Options": ", ".join(code(option) for option, _ in serpent.options) or "none",
            "Example": code(serpent.example),
        }
        blocks += [f"### {plain(serpent.name)}", plain(serpent.description), bullets(lines)]
    return blocks


def preset_row(rules):
    on = {item: [code(option) for option, on in item.options if on] for item in rules.items}
    changes = "; ".join(f"{link(item)}: {', '.join(options)}" for item, options in on.items() if options)
    return [code(rules.name), plain(rules.description), changes]


def western_page():
    rules = fs.extend_rules("classical", limit=1000, items={key: {} for key in library()})
    blocks = ["# Western special hands", WESTERN.format(count=len(library().values))]
    for category, hands in groupby(map(rules.item, library()), lambda hand: hand.category):
        blocks += [f"## {category}", table(("Hand", "Tiles", "Value", "Example"), map(western_row, hands))]
    return blocks


def western_row(hand):
    options = dict(hand.options)
    shares = {case.limits / hand.limits for case in hand.cases if case.limits}
    notes = [
        "concealed" * (options.get("allow_melded") is False),
        "half if melded" * (0.5 in shares),
        "double if the runs have the same ranks" * (2 in shares),
    ]
    own = [f"Option {code(name)}: {OPTIONS[name]}" for name in options if name not in COMMON_OPTIONS]
    return [
        f"{plain(hand.name)}, {code(hand.key)}",
        " ".join((plain(hand.description), *own)),
        ", ".join(filter(None, (hand.value, *notes))),
        code(hand.example),
    ]


def pages():
    """The text of each page, by its file's name."""
    made = {"fans.md": fans_page(), "serpents.md": serpents_page(), "western.md": western_page()}
    return {name: "\n\n".join((title, NOTICE, *blocks)) + "\n" for name, (title, *blocks) in made.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, "utf-8", newline="\n")
