"""Classical scoring in points and doubles: the European Classical table, its gaps filled from DMJL's."""

from dataclasses import replace
from typing import Any

from fansolve_models import situation as facts
from fansolve_models.rulesets.common import (
    ALL_CHOWS,
    ALL_PUNGS,
    CONCEALED_PUNGS,
    DRAWN,
    GREEN,
    KONGS,
    NINE_GATES,
    NO_MELDS,
    PUNGS,
    THIRTEEN_ORPHANS,
    exactly,
    pair_of,
    tiles,
)
from fansolve_models.rulesets.serpents import SERPENTS
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.items import UNFINISHED, Item
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.schemes import Scheme
from fansolve_models.vocabulary.shapes import STANDARD
from fansolve_models.vocabulary.words import (
    BonusTiles,
    Condition,
    Count,
    Each,
    Fact,
    Form,
    Groups,
    Matches,
    Suits,
    Wait,
)

# An irregular hand gets nothing for its sets or its patterns. Knitted Dragon is the exception.
_REGULAR = Form(("standard", "knitted_dragon"))
_STANDARD = Form(("standard",))
_DRAGON_PUNGS = Groups(PUNGS, "dragons")
_WIND_PUNGS = Groups(PUNGS, "winds")
_PLAIN = "[234m][567p] 888s 34s 99m 5s"
_CONCEALED = "234m 567p 888s 34s 99m 5s"


def _item(name: str, description: str, example: str, *when: Condition, **fields: Any) -> Item:
    """An item whose key is its name in lower case. `won` holds its example's situation."""
    key = name.lower().replace(" ", "_").replace("-", "_")
    situation = Situation(**{"seat": "S", **fields.pop("won", {})})
    return Item(key, name, description, when=when, example=example, example_situation=situation, **fields)


def _all(category: str, *items: Item, **fields: Any) -> tuple[Item, ...]:
    return tuple(replace(item, category=category, **fields) for item in items)


def _set_points(sort: str, major: bool, concealed: bool) -> Item:
    within, tile = ("terminals honours", "9") if major else ("simples", "8")
    written = tile * (4 if sort == "kong" else 3) + "s"
    if sort == "kong" or not concealed:
        written = f"[{written}{'' if concealed or sort == 'pung' else ',1'}]"
    lying = "Concealed" if concealed else "Exposed"
    return _item(
        f"{lying} {'Major' if major else 'Minor'} {sort.title()}",
        f"Each {lying.lower()} {sort} of {'ones, nines or honours' if major else 'twos to eights'}.",
        f"[234m][567p] {written} 34s 99m 5s",
        _REGULAR,
        per=Each(Groups(sort, within, concealed=concealed)),
        # Twice for a major tile, twice for concealment, four times for a kong.
        points=2 << (major + concealed + 2 * (sort == "kong")),
    )


_HONOURS = (
    ("Dragon", "dragons", "dragons", "C"),
    ("Seat Wind", "seat", "the player's own wind", "S"),
    ("Prevalent Wind", "prevailing", "the wind of the round", "E"),
)

_LIMIT_HANDS = _all(
    "Limit hands",
    _item("Heavenly Hand", "East is dealt a winning hand.", _CONCEALED,
          Fact(facts.FIRST_TURN), DRAWN, won={"by": "self", "seat": "E", "first_turn": True}),
    _item("Earthly Hand", "A win on East's first discard.", _CONCEALED,
          Fact(facts.FIRST_TURN), Fact(facts.DISCARD), won={"first_turn": True}),
    _item("Big Four Winds", "A pung or kong of every wind.", "[EEE][SSS] WWWNNN 5m 5m",
          _STANDARD, exactly(4, _WIND_PUNGS)),
    _item("Little Four Winds", "Pungs of three winds, and a pair of the fourth.", "[EEE][SSS] WWW NN 23m 4m",
          _STANDARD, exactly(3, _WIND_PUNGS), pair_of("winds")),
    _item("Three Great Scholars", "A pung or kong of every dragon.", "[CCC][FFF] PPP 23m 99p 4m",
          _STANDARD, exactly(3, _DRAGON_PUNGS), aliases=("Big Three Dragons",)),
    _item("All Green", "Only green dragons and the 2, 3, 4, 6 and 8 of bamboo.", "[234s][666s] 23888s FF 4s",
          _STANDARD, GREEN),
    _item("Four Kongs", "All four sets are kongs.", "[2222m,1][5555p,1][7777s,1][NNNN,1] C C",
          _STANDARD, exactly(4, KONGS)),
    _item("Hidden Treasure", "Four concealed pungs or kongs.", "222m 555p 777s NNN C C",
          _STANDARD, exactly(4, CONCEALED_PUNGS), aliases=("Four Concealed Pungs",)),
    _item("All Honours", "Only winds and dragons.", "[EEE][WWW] CCC FF NN N", _STANDARD, tiles("honours")),
    _item("All Terminals", "Only ones and nines.", "[111m][999p] 999m 11s 11p 1s",
          _STANDARD, tiles("terminals")),
    _item("Nine Gates", "Waiting with 1112345678999 of one suit, and winning on any tile of it.",
          "1112345678999m 3m", _STANDARD, Matches((NINE_GATES,))),
    _item("Thirteen Orphans", "One of each terminal and honour, and a second copy of any of them.",
          "19m 19p 19s ESWNCFP 1m", Form(("thirteen_orphans",))),
    limits=1, alone=True,
)  # fmt: skip

_WINNERS_POINTS = _all(
    "Winner's points",
    _item("Winning", "For going out.", _PLAIN, points=20, aliases=("Mah Jong",)),
    _item("Concealed Hand", "No set was melded.", _CONCEALED, _REGULAR, NO_MELDS, points=10),
    _item("Self-Drawn", "The winner drew the winning tile.", _PLAIN, DRAWN, points=2, won={"by": "self"}),
    _item("Edge or Middle Wait", "The only winning tile was the edge or the middle of a chow.",
          "[234m][567p] 888s 35s 99m 4s", _REGULAR, Wait(("edge", "closed")), points=2),
    _item("Out on the Pair", "The winning tile completes the pair.", "[234m][567p] 888s 345s 9m 9m",
          _REGULAR, Wait(("pair",), sole=False), points=2),
)  # fmt: skip

_POINTS = _all(
    "Points for any player",
    *(_set_points(sort, major, concealed)
      for sort in ("pung", "kong") for major in (False, True) for concealed in (False, True)),
    *(_item(f"{name} Pair", f"A pair of {words}.", f"[234m][567p] 888s 34s {tile * 2} 5s",
            _REGULAR, per=Each(Groups("pair", within)), points=2)
      for name, within, words, tile in _HONOURS),
    _item("Flower Tiles", "Each flower or season.", _PLAIN,
          per=BonusTiles(), points=4, bonus=True, won={"flowers": 2}),
    losers=True,
)  # fmt: skip

_DOUBLES = _all(
    "Doubles for any player",
    *(_item(f"{name} Pung", f"Each pung or kong of {words}.", f"[234m][567p][{tile * 3}] 34s 99m 5s",
            _REGULAR, per=Each(Groups(PUNGS, within)))
      for name, within, words, tile in _HONOURS),
    _item("Three Concealed Pungs", "Three concealed pungs or kongs.", "[678m] 222m 555p 777s N N",
          _REGULAR, Count(CONCEALED_PUNGS, 3)),
    _item("Little Three Dragons", "Pungs of two dragons, and a pair of the third.",
          "[CCC][FFF] PP 567p 23m 4m", _REGULAR, exactly(2, _DRAGON_PUNGS), pair_of("dragons")),
    _item("Own Flower", "The flower with the number of the player's seat.", _PLAIN,
          Fact(facts.OWN_FLOWER), bonus=True, won={"flowers": (2,)}),
    _item("Own Season", "The season with the number of the player's seat.", _PLAIN,
          Fact(facts.OWN_SEASON), bonus=True, won={"seasons": (2,)}),
    _item("All Flowers", "All four flowers.", _PLAIN,
          Fact(facts.ALL_FLOWERS), bonus=True, won={"flowers": (1, 2, 3, 4)}),
    _item("All Seasons", "All four seasons.", _PLAIN,
          Fact(facts.ALL_SEASONS), bonus=True, won={"seasons": (1, 2, 3, 4)}),
    doubles=1, losers=True,
)  # fmt: skip

# A winner with these has a limit hand.
_LOSERS_DOUBLES = _all(
    "Losers' doubles",
    _item("Three Dragon Pungs Unfinished", "A loser's pungs or kongs of every dragon.",
          "[CCC][FFF][PPP] 2358p", UNFINISHED, exactly(3, _DRAGON_PUNGS), doubles=2),
    _item("Four Wind Pungs Unfinished", "A loser's pungs or kongs of every wind.",
          "[EEE][SSS][WWW] NNN 5p", UNFINISHED, exactly(4, _WIND_PUNGS), doubles=2),
    _item("Three Wind Pungs Unfinished", "A loser's pungs of three winds, and a pair of the fourth.",
          "[EEE][SSS][WWW] NN 25p", UNFINISHED, exactly(3, _WIND_PUNGS), pair_of("winds"), doubles=1),
    losers=True,
)  # fmt: skip

_WINNERS_DOUBLES = _all(
    "Winner's doubles",
    _item("Full Flush", "One suit and no honours.", "[123p][555p] 2467899p 3p",
          _REGULAR, Suits((1,), honours=False), doubles=3, aliases=("One Suit Only",)),
    _item("Half Flush", "One suit with honours.", "[123p][555p] 67p WWW NN 8p",
          _REGULAR, Suits((1,), honours=True), doubles=1, aliases=("One Suit with Honours",)),
    _item("All Chows", "Four chows and a pair that scores nothing.", "[234m][567p] 678s 34s 99m 5s",
          _REGULAR, ALL_CHOWS, exactly(0, Groups("pair", "dragons seat prevailing")), doubles=1),
    _item("All Pungs", "No chows.", "[222m][555p] 777s 88m NN 8m",
          _REGULAR, ALL_PUNGS, doubles=1, aliases=("No Chows",)),
    _item("Fully Concealed Hand", "No set was melded, and the winning tile is self-drawn.", _CONCEALED,
          _REGULAR, NO_MELDS, DRAWN, doubles=1, won={"by": "self"}),
    _item("All Terminals and Honours", "Only ones, nines and honours.", "[111m][999p] NNN 11s CC 1s",
          _REGULAR, tiles("terminals honours"), doubles=1),
    _item("Last Tile Draw", "Winning by drawing the wall's final tile.", _PLAIN,
          DRAWN, Fact(facts.LAST_OF_WALL), doubles=1, won={"by": "self", "last_of_wall": True}),
    _item("Last Tile Claim", "Winning on the final discard.", _PLAIN,
          Fact(facts.DISCARD), Fact(facts.LAST_OF_WALL), doubles=1, won={"last_of_wall": True}),
    _item("Out with Replacement Tile", "Winning on the replacement for a kong or for a flower.",
          "[234m][567p][8888s] 34s 99m 5s", Fact(facts.KONG_REPLACEMENT | facts.FLOWER_REPLACEMENT),
          doubles=1, won={"by": "self", "replacement": "kong"}),
    _item("Robbing the Kong", "Winning on a tile as another player adds it to a melded pung.", _PLAIN,
          Fact(facts.ROBBED), doubles=1, won={"by": "rob"}),
)  # fmt: skip

CLASSICAL = Rules(
    "classical",
    "Points and doubles after the European Classical table, with the 17 serpent hands. "
    "The serpents' values are fansolve's own defaults.",
    items=(
        *_LIMIT_HANDS,
        *SERPENTS,
        *_WINNERS_POINTS,
        *_POINTS,
        *_DOUBLES,
        *_LOSERS_DOUBLES,
        *_WINNERS_DOUBLES,
    ),
    base_forms=(STANDARD, THIRTEEN_ORPHANS),
    scheme=Scheme("doubles", 500, rounding=10, others=1, east=2, east_keeps_deal=True, losers_score=True),
)
