"""How a hand was won, and the facts about it that rules can ask for."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Final

from fansolve_models.errors import HandError
from fansolve_models.tiles import WIND_LETTERS, WIND_NAMES

# A situation's `code` holds one bit for each fact, then the fields at the shifts below.
SELF_DRAWN: Final = 1
DISCARD: Final = 2
ROBBED: Final = 4
LAST_OF_WALL: Final = 8
KONG_REPLACEMENT: Final = 16
FLOWER_REPLACEMENT: Final = 32
LAST_TILE: Final = 64
FIRST_TURN: Final = 128
DEALER: Final = 256
OWN_FLOWER: Final = 512
OWN_SEASON: Final = 1024
ALL_FLOWERS: Final = 2048
ALL_SEASONS: Final = 4096
FACT_BITS: Final = 8191
SEAT_SHIFT: Final = 13
PREVAILING_SHIFT: Final = 15
BONUS_COUNT_SHIFT: Final = 17
BONUS_NUMBERS_SHIFT: Final = 21

MOST_BONUS_TILES: Final = 8

FACTS: Final = {
    SELF_DRAWN: "the winning tile is self-drawn",
    DISCARD: "the winning tile is a discard",
    ROBBED: "the winning tile is robbed from a kong",
    LAST_OF_WALL: "the wall is empty",
    KONG_REPLACEMENT: "the winning tile is the replacement for a kong",
    FLOWER_REPLACEMENT: "the winning tile is the replacement for a flower",
    LAST_TILE: "the other three copies of the winning tile are face up",
    FIRST_TURN: "the hand is won on the deal or on East's first discard",
    DEALER: "the player is East",
    OWN_FLOWER: "the player holds the flower of their seat",
    OWN_SEASON: "the player holds the season of their seat",
    ALL_FLOWERS: "the player holds all four flowers",
    ALL_SEASONS: "the player holds all four seasons",
}
WAYS: Final = {"discard": DISCARD, "self": SELF_DRAWN, "rob": ROBBED}
REPLACEMENTS: Final = {None: 0, "kong": KONG_REPLACEMENT, "flower": FLOWER_REPLACEMENT}

_WINDS = {text.lower(): name[0] for name in WIND_NAMES for text in (name, name[0])}
_WAYS = {
    **{way: way for way in WAYS},
    **dict.fromkeys(("self-drawn", "self_drawn", "self drawn", "self-draw"), "self"),
    "robbed": "rob",
}
_REPLACEMENTS = {"kong": "kong", "flower": "flower", "none": None, "": None}


@dataclass(frozen=True)
class Situation:
    """The arguments of `score` that describe the win, checked and in their usual spelling.

    `flowers` counts bonus tiles, or lists flowers by number (1 is East's); `seasons` lists seasons.
    """

    by: str = "discard"
    seat: str = "E"
    prevailing: str = "E"
    last_of_wall: bool = False
    replacement: str | None = None
    last_tile: bool = False
    flowers: int | tuple[int, ...] = 0
    seasons: tuple[int, ...] = ()
    first_turn: bool = False

    def __post_init__(self) -> None:
        self.__dict__.update({name: cleaned(name, value) for name, value in self.__dict__.items()})
        if self.bonus_tiles > MOST_BONUS_TILES:
            raise HandError(f"flowers and seasons come to {self.bonus_tiles}; only 8 exist")
        if self.replacement and self.by != "self":
            raise HandError(f"a {self.replacement} replacement is self-drawn, but by is {self.by!r}")
        if self.by == "rob" and self.last_of_wall:
            raise HandError("a kong cannot be robbed on the last of the wall: none is made once it is empty")
        if self.first_turn and (self.last_of_wall or self.by != ("self" if self.seat == "E" else "discard")):
            raise HandError(
                "first_turn is East's self-drawn deal, or another seat's win on East's first discard"
            )

    @classmethod
    def merged(cls, stated: dict[str, Any], arguments: tuple[object, ...]) -> "Situation":
        """From what a hand's text states and from a value or None for each field. The two must agree."""
        given = {
            field.name: value
            for field, value in zip(fields(cls), arguments, strict=True)
            if value is not None
        }
        stated = dict(stated)
        if "flowers" in stated and given.keys() & {"flowers", "seasons"}:
            _drop_bonus_count(stated, given)
        # No notation tells a flower's replacement from an ordinary draw.
        if stated.get("replacement") is None and cleaned("replacement", given.get("replacement")) == "flower":
            stated.pop("replacement", None)
        for name, value in stated.items():
            if name in given and cleaned(name, given[name]) != cleaned(name, value):
                raise HandError(
                    f"the hand's text says {name}={value!r}, but {name}={given[name]!r} was given"
                )
        return cls(**{**given, **stated})

    @property
    def bonus_tiles(self) -> int:
        return (self.flowers if isinstance(self.flowers, int) else len(self.flowers)) + len(self.seasons)

    @property
    def code(self) -> int:
        """The whole situation in one number, as the kernel holds it."""
        seat = WIND_LETTERS.index(self.seat)
        flowers = () if isinstance(self.flowers, int) else self.flowers
        facts = {
            LAST_OF_WALL: self.last_of_wall,
            LAST_TILE: self.last_tile,
            FIRST_TURN: self.first_turn,
            DEALER: seat == 0,
            OWN_FLOWER: seat + 1 in flowers,
            OWN_SEASON: seat + 1 in self.seasons,
            ALL_FLOWERS: len(flowers) == 4,
            ALL_SEASONS: len(self.seasons) == 4,
        }
        numbers = sum(1 << n - 1 for n in flowers) + sum(16 << n - 1 for n in self.seasons)
        return (
            sum(bit for bit, holds in facts.items() if holds)
            | WAYS[self.by]
            | REPLACEMENTS[self.replacement]
            | seat << SEAT_SHIFT
            | WIND_LETTERS.index(self.prevailing) << PREVAILING_SHIFT
            | self.bonus_tiles << BONUS_COUNT_SHIFT
            | numbers << BONUS_NUMBERS_SHIFT
        )

    @classmethod
    def from_code(cls, code: int) -> "Situation":
        numbers = code >> BONUS_NUMBERS_SHIFT
        flowers, seasons = (tuple(n for n in (1, 2, 3, 4) if numbers >> at + n - 1 & 1) for at in (0, 4))
        return cls(
            by=next(way for way, bit in WAYS.items() if code & bit),
            seat=WIND_LETTERS[code >> SEAT_SHIFT & 3],
            prevailing=WIND_LETTERS[code >> PREVAILING_SHIFT & 3],
            last_of_wall=bool(code & LAST_OF_WALL),
            replacement=next((name for name, bit in REPLACEMENTS.items() if code & bit), None),
            last_tile=bool(code & LAST_TILE),
            flowers=flowers or (code >> BONUS_COUNT_SHIFT & 15) - len(seasons),
            seasons=seasons,
            first_turn=bool(code & FIRST_TURN),
        )

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that give `score` this situation."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __str__(self) -> str:
        way = {"discard": "won on a discard", "self": "self-drawn", "rob": "won by robbing a kong"}
        seat, prevailing = (WIND_NAMES[WIND_LETTERS.index(wind)] for wind in (self.seat, self.prevailing))
        if isinstance(self.flowers, int):
            flowers = f"{self.flowers or 'no'} flower{'s' * (self.flowers != 1)}"
        else:
            flowers = f"flower no. {' '.join(map(str, self.flowers))}"
        phrases = (
            way[self.by],
            self.replacement and f"{self.replacement} replacement",
            self.last_of_wall and "last of the wall",
            self.last_tile and "last tile of its kind",
            self.first_turn and "first turn",
            f"seat {seat}",
            f"prevailing {prevailing}",
            flowers,
            self.seasons and f"season no. {' '.join(map(str, self.seasons))}",
        )
        return ", ".join(phrase for phrase in phrases if isinstance(phrase, str))


def _drop_bonus_count(stated: dict[str, Any], given: dict[str, Any]) -> None:
    """Where one side counts the bonus tiles that the other names, the names are all that is kept."""
    sides = (stated, given)
    held = [Situation(flowers=side.get("flowers", 0), seasons=side.get("seasons", ())) for side in sides]
    if held[0].bonus_tiles == held[1].bonus_tiles:
        for side, bonus in zip(sides, held, strict=True):
            if isinstance(bonus.flowers, int) and bonus.flowers:
                del side["flowers"]
                return
    elif "seasons" not in stated or "flowers" in given:
        raise HandError(
            f"the hand's text has {held[0].bonus_tiles} flowers and seasons, "
            f"but the arguments give {held[1].bonus_tiles}"
        )


def cleaned(name: str, value: object) -> Any:
    """One argument of `Situation`, checked and in its usual spelling."""
    match name:
        case "by":
            return _word(name, value, _WAYS, "discard, self or rob")
        case "seat" | "prevailing":
            return _word(name, value, _WINDS, "E, S, W or N")
        case "replacement":
            return _word(name, "none" if value is None else value, _REPLACEMENTS, "kong or flower")
        case "flowers":
            return _flowers(value)
        case "seasons":
            return _numbers(name, value)
    return flag(name, value)


def _word(name: str, value: object, words: dict[str, Any], choices: str) -> Any:
    text = value.strip().lower() if isinstance(value, str) else None
    if text is None or text not in words:
        raise HandError(f"{name} must be {choices}, not {value!r:.40}")
    return words[text]


def flag(name: str, value: object) -> bool:
    # By its text, so that NumPy's booleans pass and "no", which is truthy, does not.
    if isinstance(value, str) or str(value) not in ("True", "False", "1", "0"):
        raise HandError(f"{name} must be True or False, not {value!r:.40}")
    return bool(value)


def _flowers(value: object) -> int | tuple[int, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return _numbers("flowers", value) or 0
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 <= int(value) <= MOST_BONUS_TILES:
        return int(value)
    raise HandError(f"flowers must be a whole number from 0 to 8, not {value!r:.40}")


def _numbers(name: str, value: object) -> tuple[int, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        given = list(value)
        numbers = tuple(n for n in (1, 2, 3, 4) if n in [g for g in given if isinstance(g, Integral)])
        if len(numbers) == len(given):
            return numbers
    raise HandError(f"{name} must list different numbers from 1 to 4, not {value!r:.40}")
