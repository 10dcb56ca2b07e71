"""How a hand was won, and the one table of facts about it that rules can ask for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Any, Final, NamedTuple

from fansolve_models.errors import HandError, RulesError, nearest
from fansolve_models.language import N_, _, ngettext
from fansolve_models.phrases import clauses, commas, key_name, wind_name
from fansolve_models.tiles import FIRST_WIND, WIND_LETTERS, WIND_NAMES

# A situation's `code` holds one bit for each fact, and the fields at the shifts below.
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
SEAT_SHIFT: Final = 13
PREVAILING_SHIFT: Final = 15
BONUS_COUNT_SHIFT: Final = 17
BONUS_NUMBERS_SHIFT: Final = 21
ANY_BONUS_TILE: Final = 0x20000000
DECLARED_SHIFT: Final = 32
WIND_BITS: Final = DEALER | 3 << SEAT_SHIFT | 3 << PREVAILING_SHIFT
FACT_BITS: Final = 0xFFFF20001FFF

MOST_BONUS_TILES: Final = 8
SEATED: Final = ("seat", "prevailing", "flowers", "seasons")  # the arguments that hold however a hand is won


class Circumstance(NamedTuple):
    """One fact. It is stated by giving `argument` this `value`; with no argument it follows from others."""

    bit: int
    key: str
    meaning: str
    argument: str = ""
    value: object = True
    phrase: str = ""  # as a situation prints it


def with_declared(facts: Sequence[Circumstance], key: str, meaning: str) -> tuple[Circumstance, ...]:
    """With one more fact, which every call, command and table then takes as `declared=key`."""
    bit = 1 << DECLARED_SHIFT + sum(fact.argument == "declared" for fact in facts)
    if not bit & FACT_BITS:
        raise RulesError(_("{key} is one fact too many; players can declare 16").format(key=key))
    return (*facts, Circumstance(bit, key, meaning, "declared", key))


FACTS: Final = tuple(
    Circumstance(*row)
    for row in (
        (SELF_DRAWN, "self_drawn", "the winning tile is self-drawn", "by", "self", "self-drawn"),
        (DISCARD, "discard", "the winning tile is a discard", "by", "discard", "won on a discard"),
        (ROBBED, "robbed", "the winning tile is robbed from a kong", "by", "rob", "won by robbing a kong"),
        (KONG_REPLACEMENT, "kong_replacement", "the winning tile is the replacement for a kong",
         "replacement", "kong", "kong replacement"),
        (FLOWER_REPLACEMENT, "flower_replacement", "the winning tile is the replacement for a flower",
         "replacement", "flower", "flower replacement"),
        (LAST_OF_WALL, "last_of_wall", "the wall is empty", "last_of_wall", True, "last of the wall"),
        (LAST_TILE, "last_tile", "the other three copies of the winning tile are face up",
         "last_tile", True, "last tile of its kind"),
        (FIRST_TURN, "first_turn", "the hand is won on the deal or on East's first discard",
         "first_turn", True, "first turn"),
        (DEALER, "dealer", "the player is East", "seat", "E"),
        (ANY_BONUS_TILE, "bonus_tiles", "the player holds a flower or a season"),
        (OWN_FLOWER, "own_flower", "the player holds the flower of their seat"),
        (OWN_SEASON, "own_season", "the player holds the season of their seat"),
        (ALL_FLOWERS, "all_flowers", "the player holds all four flowers"),
        (ALL_SEASONS, "all_seasons", "the player holds all four seasons"),
    )
)  # fmt: skip
WAYS: Final = {str(fact.value): fact.bit for fact in FACTS if fact.argument == "by"}
FLAGS: Final = {fact.argument: fact for fact in FACTS if fact.argument and fact.value is True}
REPLACEMENTS: Final = {None: 0} | {fact.value: fact.bit for fact in FACTS if fact.argument == "replacement"}

_WINDS = {
    spelling: name[0]
    for number, name in enumerate(WIND_NAMES)
    for spelling in (
        name.lower(),
        name[0].lower(),
        "东南西北"[number],
        "東南西北"[number],
        number,
        FIRST_WIND + number,
    )
}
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
    `declared` names the facts that the tiles do not show, where a rule set has such.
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
    declared: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.__dict__.update({name: cleaned(name, value) for name, value in self.__dict__.items()})
        if self.bonus_tiles > MOST_BONUS_TILES:
            raise HandError(
                _("flowers and seasons come to {count}; only 8 exist").format(count=self.bonus_tiles)
            )
        if self.replacement and self.by != "self":
            raise HandError(
                _("a {replacement} is self-drawn, but by is {by!r}").format(
                    replacement=self.phrases()["replacement"], by=self.by
                )
            )
        if self.by == "rob" and self.last_of_wall:
            raise HandError(
                _("a kong cannot be robbed on the last of the wall: none is made once it is empty")
            )
        if self.first_turn and (self.last_of_wall or self.by != ("self" if self.seat == "E" else "discard")):
            raise HandError(
                _("first_turn is East's self-drawn deal, or another seat's win on East's first discard")
            )

    @classmethod
    def merged(cls, stated: Mapping[str, Any] | None, **arguments: Any) -> "Situation":
        """From what a hand's text states and from arguments, None being no argument. The two must agree."""
        given = {name: value for name, value in arguments.items() if value is not None}
        stated = dict(stated or {})
        if "flowers" in stated and given.keys() & {"flowers", "seasons"}:
            _drop_bonus_count(stated, given)
        # No notation tells a flower's replacement from an ordinary draw.
        if stated.get("replacement") is None and cleaned("replacement", given.get("replacement")) == "flower":
            stated.pop("replacement", None)
        for name, value in stated.items():
            if name in given and cleaned(name, given[name]) != cleaned(name, value):
                raise HandError(
                    _("the hand's text says {name}={stated!r}, but {name}={given!r} was given").format(
                        name=name, stated=value, given=given[name]
                    )
                )
        return cls(**{**given, **stated})

    @property
    def bonus_tiles(self) -> int:
        return (self.flowers if isinstance(self.flowers, int) else len(self.flowers)) + len(self.seasons)

    @property
    def code(self) -> int:
        return self.code_under(FACTS)

    def code_under(self, facts: Sequence[Circumstance]) -> int:
        """The whole situation in one number, as the kernel holds it. `facts` are a rule set's."""
        seat = WIND_LETTERS.index(self.seat)
        flowers = () if isinstance(self.flowers, int) else self.flowers
        numbers = sum(1 << n - 1 for n in flowers) | sum(16 << n - 1 for n in self.seasons)
        return (
            sum(fact.bit for fact in self._stated())
            | ANY_BONUS_TILE * (self.bonus_tiles > 0)
            | OWN_FLOWER * (seat + 1 in flowers)
            | OWN_SEASON * (seat + 1 in self.seasons)
            | ALL_FLOWERS * (len(flowers) == 4)
            | ALL_SEASONS * (len(self.seasons) == 4)
            | seat << SEAT_SHIFT
            | WIND_LETTERS.index(self.prevailing) << PREVAILING_SHIFT
            | self.bonus_tiles << BONUS_COUNT_SHIFT
            | numbers << BONUS_NUMBERS_SHIFT
            | (declared_bits(facts, self.declared) if self.declared else 0)
        )

    @classmethod
    @lru_cache(1024)
    def from_code(cls, code: int, facts: tuple[Circumstance, ...] = FACTS) -> "Situation":
        numbers = code >> BONUS_NUMBERS_SHIFT
        flowers, seasons = (tuple(n for n in (1, 2, 3, 4) if numbers >> at + n - 1 & 1) for at in (0, 4))
        held = [fact for fact in facts if code & fact.bit and fact.argument]
        arguments: dict[str, Any] = {fact.argument: fact.value for fact in held} | {
            "seat": WIND_LETTERS[code >> SEAT_SHIFT & 3],
            "prevailing": WIND_LETTERS[code >> PREVAILING_SHIFT & 3],
            "flowers": flowers or (code >> BONUS_COUNT_SHIFT & 15) - len(seasons),
            "seasons": seasons,
            "declared": [fact.key for fact in held if fact.argument == "declared"],
        }
        return cls(**arguments)

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that give `score` this situation."""
        return {name: value for name, value in vars(self).items() if value or name != "declared"}

    def seated(self) -> dict[str, Any]:
        """Those of the arguments that are `SEATED`."""
        return {name: getattr(self, name) for name in SEATED}

    def _stated(self) -> list[Circumstance]:
        return [fact for fact in FACTS if vars(self).get(fact.argument) == fact.value]

    def phrases(self) -> dict[str, str]:
        """In words, by argument. An argument that says nothing is left out."""
        seat, prevailing = wind_name(self.seat), wind_name(self.prevailing)
        if isinstance(self.flowers, int):
            flowers = (
                ngettext("{count} flower", "{count} flowers", self.flowers)
                if self.flowers
                else _("no flowers")
            )
            flowers = flowers.format(count=self.flowers)
        else:
            flowers = _("flower no. {numbers}").format(numbers=" ".join(map(str, self.flowers)))
        phrases = {fact.argument: _(fact.phrase) for fact in self._stated() if fact.phrase} | {
            "declared": commas(map(key_name, self.declared)),
            "seat": _("seat {wind}").format(wind=seat),
            "prevailing": _("prevailing {wind}").format(wind=prevailing),
            "flowers": flowers,
            "seasons": _("season no. {numbers}").format(numbers=" ".join(map(str, self.seasons)))
            if self.seasons
            else "",
        }
        return {name: phrase for name, phrase in phrases.items() if phrase}

    def __str__(self) -> str:
        return clauses(*self.phrases().values())


def declared_bits(facts: Sequence[Circumstance], declared: object) -> int:
    bits = {fact.key: fact.bit for fact in facts if fact.argument == "declared"}
    for key in (keys := _declared(declared)):
        if key not in bits:
            hint = nearest(key, bits) if bits else _("they have nothing that a player declares")
            raise HandError(
                _("{fact!r:.40} cannot be declared under these rules; {hint}").format(fact=key, hint=hint)
            )
    return sum(bits[key] for key in keys)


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
            _("the hand's text has {stated} flowers and seasons, but the arguments give {given}").format(
                stated=held[0].bonus_tiles, given=held[1].bonus_tiles
            )
        )


def cleaned(name: str, value: object) -> Any:
    """One argument of `Situation`, checked and in its usual spelling."""
    match name:
        case "by":
            return _word(name, value, _WAYS, N_("discard, self or rob"))
        case "seat" | "prevailing":
            return wind_of(name, value)
        case "declared":
            return _declared(value)
        case "replacement":
            return _word(name, "none" if value is None else value, _REPLACEMENTS, N_("kong or flower"))
        case "flowers":
            return _flowers(value)
        case "seasons":
            return _numbers(name, value)
    return flag(name, value)


def _wrong(name: str, choices: str, value: object) -> HandError:
    return HandError(
        _("{name} must be {choices}, not {value!r:.40}").format(name=name, choices=choices, value=value)
    )


def _word(name: str, value: object, words: Mapping[Any, Any], choices: str) -> Any:
    is_number = isinstance(value, Integral) and not isinstance(value, bool)
    key = value.strip().lower() if isinstance(value, str) else value if is_number else None
    if key not in words:
        raise _wrong(name, _(choices), value)
    return words[key]


def wind_of(name: str, value: object) -> str:
    return str(_word(name, value, _WINDS, N_("E, S, W or N")))


def _declared(value: object) -> tuple[str, ...]:
    names = (
        value.split(",")
        if isinstance(value, str)
        else list(value)
        if isinstance(value, Iterable)
        else [value]
    )
    keys = {
        "_".join(name.lower().replace("-", " ").split()) if isinstance(name, str) else None for name in names
    }
    if None in keys:
        raise HandError(
            _("declared must name facts, such as 'original_call', not {value!r:.40}").format(value=value)
        )
    return tuple(sorted(filter(None, keys)))


def flag(name: str, value: object) -> bool:
    # By its text, so that NumPy's booleans pass and "no", which is truthy, does not.
    if isinstance(value, str) or str(value) not in ("True", "False", "1", "0"):
        raise _wrong(name, _("True or False"), value)
    return bool(value)


def _flowers(value: object) -> int | tuple[int, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return _numbers("flowers", value) or 0
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 <= int(value) <= MOST_BONUS_TILES:
        return int(value)
    raise _wrong("flowers", _("a whole number from 0 to 8"), value)


def _numbers(name: str, value: object) -> tuple[int, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        given = list(value)
        numbers = tuple(n for n in (1, 2, 3, 4) if n in [g for g in given if isinstance(g, Integral)])
        if len(numbers) == len(given):
            return numbers
    raise HandError(
        _("{name} must list different numbers from 1 to 4, not {value!r:.40}").format(name=name, value=value)
    )
