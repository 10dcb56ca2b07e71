"""Which column gives which argument. One that only looks as if it did is refused."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache, partial
from typing import Any
from unicodedata import normalize

import numpy as np

from fansolve.notation.notations import NOTATIONS
from fansolve.rules.names import BUILT_IN
from fansolve.tables import columns
from fansolve.tables.cells import TRUTH, cleaned
from fansolve_models.errors import HandError
from fansolve_models.language import _
from fansolve_models.phrases import clauses, commas, listed
from fansolve_models.situation import FACTS, FLAGS

_TRUTH = "|".join([*TRUTH, "[✓✔√✗]|ja|nein|oui|non"])
_ONE_WIND = (
    "[eswn]|east|south|west|north|[东東南西北][风風]?|dong|xi|bei|oo?st|s[uü]d|zuid|(ou)?est|noo?rd|[🀀-🀃]"
)
_WIND = f"({_ONE_WIND})( wind| round| ?[1-4]|[一二三四]?[局圈]|[/-]({_ONE_WIND}))?"
_SELF = "self.?drawn?|self.?pick(ed)?|self|tsumo|zimo|自摸"
_TILE = r"\d[mps]|[eswncfp]|[wtbfj]\d"
_BONUS = r"[0-8]|[\[(]?[1-4]([ ,]+[1-4])*,?[])]?"
_WAY = f"{_TRUTH}|{_SELF}|wall|discard|ron|rob.*|点[和炮]"
_WIND_OR_NUMBER = f"{_WIND}|[0-4]|[1-4]z|f[1-4]"
_RULES = "|".join([*BUILT_IN, r".*\.toml"])
# By argument: other titles for it, words that a title for it may hold, and what its cells look like.
# None is read on a guess: `seat_wind` and `self_drawn` may as well be a user's counts of those fans.
_SIGNS = dict.fromkeys(FLAGS, ("", "", _TRUTH)) | {
    "by": (
        "self_drawn self_draw self_pick tsumo zi_mo won_by win_by win_type situation 自摸 和牌方式",
        "self drawn ron rob robbing chankan how method from discarder 抢杠",
        _WAY,
    ),
    "seat": (
        "seat_wind own_wind player_wind men_feng 门风 門風 自风 座位",
        "wind winds position winner 风 風",
        _WIND_OR_NUMBER,
    ),
    "prevailing": (
        "prevailing_wind prevalent_wind round_wind quan quan_feng 圈风 圈風 场风",
        "wind round 圈",
        _WIND_OR_NUMBER,
    ),
    "winning": ("winning_tile win_tile 和牌张", "win tile agari", _TILE),
    "flowers": ("flower_count 花牌 花", "flower bonus hua", rf"{_BONUS}|yes|no|([fh]\d ?)+|(plum|orchid).*"),
    "seasons": ("", "", _BONUS),
    "last_of_wall": ("wall_last last_wall 海底", "haitei", _TRUTH),
    "last_tile": ("is_4th_tile 绝张 和绝张", "", _TRUTH),
    "replacement": ("about_kong after_kong kong_win", "rinshan 杠上开花", f"{_TRUTH}|kong|flower"),
    "rules": ("rule_set 规则", "variant scoring", _RULES),
    "offered": ("", "offer", _TILE),
    "offered_by": ("", "from offerer discarder", _WIND),
    "declared": ("", "", r"\D+"),  # not `Declared score`
    "has": ("", "", "(?!)"),  # `has_flowers` is the user's own
    "draws": ("draws_left", "", r"1?\d|2[01]"),
    "notation": ("", "", "|".join(NOTATIONS)),
    "seen": ("seen_tiles", "visible", rf"(\d*({_TILE}) ?)+|\(.*,.*"),
}
# These cells say enough under any title but an ordinary one, unless all are a default or N for no.
_TELLING = {"by": f"{_SELF}|discard", "seat": _WIND, "prevailing": _WIND, "rules": _RULES}
_IDLE = ("e", "east", "discard", "mcr", "n")
_ORDINARY = re.compile(  # labels, and the tiles and moves that we write ourselves
    r"(.* )?(id|name|initials|referee|scorer|team|club|group|league|division|region|venue|room|table"
    r"|move|label|target|prediction|actions?|played|discard(s|ed)?|taken|offered|waits|useful)"
    r"|no|nr|ok|won|win|[eswn]"
)
# These are spelled nearly as an argument is, and are no hint of it.
_UNLIKE = re.compile(
    r"deals?( n\w*| id)?|(player|season) idx?|(is|false) win(ner)?|self ?(play|reported)"
    r"|drawn (game|deal)|(bonus|winner) points|placement"
)
_NAMING = re.compile(r"(.* )?(by|from|discarder)")  # where Rob and Ron are players
_SEATS = ("dealer", "isdealer", "south", "west", "north")  # yes and no under these tell the seat
_UNTITLED = ("", "unnamed", "col", "column")  # yes and no under these may answer any question
_MELDS = ("meld", "melds", "melded", "exposed", "open", "副露")
_SAMPLE = 200
_ALL = 1 << 40  # as a sample, which JSON's records give without their gaps
_COUNTING = re.compile("(?!.*(wind|seat|preva)).*(round|position)")  # may be a tournament's, or a ranking
_ROUNDS = ("round", "rnd", "rd")
_NUMBERED = re.compile(r"(?i)round[\W_]*(#|id|no|nr|num|number)\.?|tournament.?round")
_TABLE = re.compile("(table|tbl|tisch|tafel|桌)(id|no|nr|number|号)?")
_OF_ANOTHER = re.compile("from|offer|discarder|dealer|loser|payer")  # whose wind is not the player's


def plain_name(title: object) -> str:
    """Case, spaces and punctuation are free."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", str(title)).casefold())


def is_self_drawn(title: object) -> bool:
    return bool(re.search(_SELF, plain_name(title)))


def places_of(
    titles: Sequence[Any], hand: object, names: Collection[str] = (), read: Mapping[Any, str | None] = {}
) -> dict[str, int]:
    """The place of the hands' column, and of each argument that has one."""
    for name in set(read.values()) - {*names, None}:
        fault = _("no column can be read as {name!r}; choose from {names}")
        raise HandError(fault.format(name=name, names=commas(names)))
    plain, places = list(map(plain_name, titles)), dict[str, int]()
    meanings = {plain_name(title): plain_name(name or "") for title, name in read.items()}
    for title in (title for title, name in read.items() if name and plain_name(title) not in plain):
        fault = _("no column is named {title!r}, so none can be read as {name}")
        raise HandError(fault.format(title=title, name=read[title]))
    meant = [meanings.get(title, title) for title in plain]
    for name in ("hand", *names):
        wanted = plain_name(hand if name == "hand" else name)
        alike = [at for at, each in enumerate(meant) if each == wanted]
        # "Hand" may well be the deal's number.
        alike = [at for at in alike if titles[at] == hand] or alike
        if len(alike) > 1:
            fault = _("the columns {titles} both give {name}; rename one")
            raise HandError(fault.format(titles=listed(repr(titles[at]) for at in alike[:2]), name=name))
        places.update(zip([name], alike, strict=False))
    if "hand" not in places:
        fault = _(
            "no column is named {hand!r} among {titles:.200}; "
            "say which holds the hands with column= or --column"
        )
        raise HandError(fault.format(hand=hand, titles=commas(map(repr, titles)) or _("no titles")))
    return places


def refuse_lookalikes(
    table: Any, places: dict[str, int], kept: Collection[Any], missing: list[str], stated: Collection[str]
) -> None:
    """Their rows would quietly get the default. `missing` have no column, and `stated` have a keyword."""
    found, kept = {}, set(map(plain_name, kept))
    # A tournament has tables and rounds. If it has sessions too, the rounds are those of the winds.
    plain = list(map(plain_name, table.titles))
    has_rounds = any(map(_TABLE.fullmatch, plain)) and not any("session" in title for title in plain)
    for at, title in enumerate(table.titles):
        if at in places.values() or plain_name(title) in kept:
            continue
        _refuse_nested(title, columns.values_of(table.column(at, _SAMPLE)), missing)
        cells = cache(partial(_cells, table, at))
        twins = [name for name in places if _likeness(str(title), name) > 1]
        counts = bool(_NUMBERED.fullmatch(str(title))) or (has_rounds and plain[at] in _ROUNDS)
        meant = [name for name in missing if _is_meant(str(title), cells, name, name in stated, counts)]
        if meant := meant + [name for name in twins if not _cells(table, places[name], _ALL)]:
            best = max(_likeness(str(title), name) for name in meant)
            found[title] = [name for name in meant if _likeness(str(title), name) == best]
    for title, (name, *_others) in found.items():
        like = _("{title!r} like {names}")
        pairs = clauses(*(like.format(title=it, names=listed(found[it], "or")) for it in found))
        fault = _(
            "a column that is not read looks like part of the situation: {pairs}. Rename each, or say "
            "what it is, as in --read {option!r} or --keep {title!r}; in Python, read={read} or read={kept}"
        )
        examples = {"option": f"{title}={name}", "read": {title: name}, "kept": {title: None}}
        raise HandError(fault.format(pairs=pairs, title=title, **examples))


def _refuse_nested(title: object, values: list[Any], missing: list[str]) -> None:
    if plain_name(title) in _MELDS and any(re.search(r"\d{3}[mps]|[ESWNCFP]{3}", str(it)) for it in values):
        fault = _(
            "melds are not read from {title!r}; put them in the hand, as [123m], or use --keep or read="
        )
        raise HandError(fault.format(title=title))
    for key in dict.fromkeys(key for value in values for key in _keys(value)):
        if names_argument(key, missing) and not _OF_ANOTHER.match(plain_name(title)):
            fault = _(
                "{key!r} is not read inside the column {title!r}. Give it a column of its own, or pass it "
                "through with --keep {title!r}; in Python, read={kept}"
            )
            raise HandError(fault.format(key=key, title=title, kept={title: None}))


def _keys(cell: object) -> Collection[Any]:
    """Of an object, even one that is written as text or is alone in a list."""
    if isinstance(cell, dict):
        return cell
    return re.findall(r"""["'](\w+)["']:""", text) if (text := str(cell)).count("{") == 1 else ()


def names_argument(title: object, names: Collection[str] = _SIGNS) -> bool:
    return any(plain_name(title) == plain_name(name) or _likeness(str(title), name) > 1 for name in names)


def _cells(table: Any, at: int, stop: int) -> Counter[str]:
    """The words in a column, down to a row."""
    numbers, values = columns.distinct(table.column(at, stop))
    found = Counter[str]()
    for value, count in zip(values, np.bincount(numbers).tolist(), strict=False):
        if count and (word := cleaned("", value)) is not None:
            found[str(word)[:99].lower()] += count
    return found


def _is_meant(
    title: str, cells: Callable[[int], Counter[str]], name: str, stated: bool, counts: bool
) -> bool:
    """`counts` says that numbers under this title are known to be no winds."""
    likeness, phrase = _likeness(title, name), " ".join(_words(title))
    is_hint = likeness and phrase not in ("win", "winner")  # whose E or S may be an initial

    def fitting(pattern: str, stop: int = _ALL) -> set[str]:
        """Nothing, unless most cells fit. Fewer will do if they are words and the title is a hint."""
        fits = set(filter(re.compile(pattern).fullmatch, words := cells(stop)))
        # N and F are no and false beside Y and T, and are tiles beside other tiles.
        if any(re.fullmatch(r"[yt]|\d[mps]", word) for word in words.keys() - fits):
            fits -= {"n", "f"}
        share = 0.25 if is_hint and not any(map(str.isdigit, fits)) else 0.75
        return fits if sum(map(words.__getitem__, fits)) > share * words.total() else set()

    if name == "seat" and not stated and plain_name(title) in _SEATS and fitting(_TRUTH) - {"0"}:
        return True
    if likeness == 1:
        if name == "by" and any(re.fullmatch(_SELF, cell) for cell in cells(_ALL)):
            return True  # the other cells may name the discarder
        if name == "by" and _NAMING.fullmatch(phrase):
            return bool(fitting("wall|discard|robb(ed|ing).*|点[和炮]"))
        if counts or (_COUNTING.match(plain_name(title)) and (stated or "5" in cells(_ALL))):
            return bool(fitting(_WIND))
        return bool(fitting(_SIGNS[name][2]))
    if likeness or stated or _ORDINARY.fullmatch(phrase):
        return likeness > 1
    # But 0 and 1 may be the index of a saved table.
    pattern = rf"(?!\d)({_WAY})" if name in ("by", *FLAGS) and phrase in _UNTITLED else _TELLING.get(name)
    if not pattern or (cells(_SAMPLE) and not fitting(pattern, _SAMPLE)):
        return False
    fits = fitting(pattern)
    return len(fits) > 1 or any(TRUTH.get(it, it not in _IDLE) for it in fits if len(cells(_ALL)) == 1)


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title).casefold())


@lru_cache(1 << 16)
def _likeness(title: str, name: str) -> int:
    """2 if the title is another for this argument, 1 if it may be, and -1 if it is plainly something else."""
    others, words = map(str.split, _SIGNS.get(name, ("", ""))[:2])
    if plain_name(title) in map(plain_name, others):
        return 2
    if name in ("seat", "prevailing") and _OF_ANOTHER.match(plain_name(title)):
        return -1
    if _UNLIKE.fullmatch(" ".join(_words(title))):
        return 0
    phrases = [name, *others, *(fact.key for fact in FACTS if fact.argument == name)]
    long = [word for word in map(plain_name, phrases) if len(word) > 3 or not word.isascii()]
    word = "".join(parts := _words(title))
    is_jumbled = word[:1] == name[:1] and sorted(word) == sorted(name)  # East is no slip for seat
    return int(
        any(each in plain_name(title) for each in long)
        or bool({name, *words} & {*parts})
        or (len(word) > 3 and bool(is_jumbled or get_close_matches(word, long, 1, 0.8)))
        or bool(_abridged(*phrases, *words).fullmatch(plain_name(title)) and not _ORDINARY.fullmatch(word))
    )


@cache
def _abridged(*phrases: str) -> re.Pattern[str]:
    """As in `PW`, `prev_w` and `Flwrs`: each word by its start or its consonants. Of letters, only `F`."""

    def short(word: re.Match[str]) -> str:
        consonants = "".join(f"{letter}?" for letter in word[1][1:] if letter not in "aeiou")
        return f"({word[1][:3]}|{word[1][:4]}|{word[1][0]}{consonants})"

    return re.compile(
        "f|" * ("flowers" in phrases) + f"(?=..)({re.sub('([^_|]+)_?', short, '|'.join(phrases))})"
    )


def kept_titles(titles: Sequence[Any], added: Collection[str]) -> list[Any]:
    """The titles, with `input_` before each that an added column needs. Some readers ignore case."""
    needed = {name.lower() for name in added}
    taken = needed | {str(title).lower() for title in titles}
    kept = []
    for title in titles:
        if str(title).lower() in needed:
            while title.lower() in taken:
                title = f"input_{title}"
            taken.add(title.lower())
        kept.append(title)
    return kept
