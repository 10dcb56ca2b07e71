"""Which column gives which argument. One that only looks as if it did is refused."""

import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import numpy as np

from fansolve.notation.notations import NOTATIONS
from fansolve.rules.names import BUILT_IN
from fansolve.tables import columns
from fansolve.tables.cells import TRUTH, cleaned
from fansolve_models.errors import HandError
from fansolve_models.situation import FACTS, FLAGS

_TRUTH = "|".join([*TRUTH, "[✓✔√✗]|ja|nein|oui|non"])
_WIND = "([eswn]|east|south|west|north|[东東南西北][风風]?)( wind| round| ?[1-4])?"
_SELF = "self.?drawn?|self.?pick(ed)?|self|tsumo|zimo|自摸"
_TILE = r"\d[mps]|[eswncfp]|[wtbfj]\d"
_BONUS = r"[0-8]|[\[(]?[1-4]([ ,]+[1-4])*,?[])]?"
_WAY = f"{_TRUTH}|{_SELF}|wall|discard|ron|rob.*|点[和炮]"
# By argument: other titles for it, words that a title for it may hold, and what its cells look like.
# None is read on a guess: `seat_wind` and `self_drawn` may as well be a user's counts of those fans.
_SIGNS = dict.fromkeys(FLAGS, ("", "", _TRUTH)) | {
    "by": (
        "selfdrawn selfdraw selfpick tsumo zimo wonby winby wintype 自摸 和牌方式",
        "self drawn ron rob robbing chankan how method from discarder 抢杠",
        _WAY,
    ),
    "seat": (
        "seatwind ownwind playerwind menfeng 门风 門風 自风 座位",
        "wind position winner 风 風",
        f"{_WIND}|[0-4]",
    ),
    "prevailing": (
        "prevailingwind prevalentwind roundwind quan 圈风 圈風 场风",
        "wind round",
        f"{_WIND}|[0-4]",
    ),
    "winning": ("winningtile wintile 和牌张", "win tile agari", _TILE),
    "flowers": ("flowercount 花牌 花", "flower bonus hua", rf"{_BONUS}|yes|no|([fh]\d ?)+"),
    "seasons": ("", "", _BONUS),
    "last_of_wall": ("walllast 海底", "haitei", _TRUTH),
    "last_tile": ("is4thtile 绝张 和绝张", "", _TRUTH),
    "replacement": ("aboutkong afterkong", "rinshan 杠上开花", f"{_TRUTH}|kong|flower"),
    "rules": ("ruleset 规则", "variant scoring", "|".join([*BUILT_IN, r".*\.toml"])),
    "offered": ("", "offer", _TILE),
    "offered_by": ("", "from offerer discarder", _WIND),
    "has": ("", "", "(?!)"),  # `has_flowers` is the user's own
    "draws": ("drawsleft", "", r"1?\d|2[01]"),
    "notation": ("", "", "|".join(NOTATIONS)),
    "seen": ("seentiles", "visible", rf"(\d*({_TILE}) ?)+|\(.*,.*"),
}
# Under any title, these cells say enough.
_TELLING = {"by": f"{_SELF}|discard", "seat": _WIND, "prevailing": _WIND}
_SAMPLE = 200
# Numbers from 1 under these titles are a tournament's rounds and rankings. Programs count winds from 0.
_COUNTING = re.compile("(?!.*(wind|seat|preva))(.*round|.*position|set$)")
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
        raise HandError(f"no column can be read as {name!r}; choose from {', '.join(names)}")
    plain, places = list(map(plain_name, titles)), dict[str, int]()
    meanings = {plain_name(title): plain_name(name or "") for title, name in read.items()}
    for title in (title for title, name in read.items() if name and plain_name(title) not in plain):
        raise HandError(f"no column is named {title!r}, so none can be read as {read[title]}")
    meant = [meanings.get(title, title) for title in plain]
    for name in ("hand", *names):
        alike = [at for at, each in enumerate(meant) if each == plain_name(hand if name == "hand" else name)]
        # "Hand" may well be the deal's number.
        alike = [at for at in alike if titles[at] == hand] or alike
        if len(alike) > 1:
            both = " and ".join(repr(titles[at]) for at in alike[:2])
            raise HandError(f"the columns {both} both give {name}; rename one")
        places.update(zip([name], alike, strict=False))
    if "hand" not in places:
        raise HandError(
            f"no column is named {hand!r} among {', '.join(map(repr, titles)) or 'none':.200}; "
            "say which holds the hands with column= or --column"
        )
    return places


def refuse_lookalikes(table: Any, read: set[int], missing: list[str], stated: Collection[str]) -> None:
    """Their rows would quietly get the default. `missing` have no column, and `stated` have a keyword."""
    found = {}
    for at, title in enumerate(table.titles):
        if at in read:
            continue
        sample = columns.distinct(table.column(at, _SAMPLE))
        _refuse_nested(title, sample[1], missing)
        meant = [name for name in missing if _is_meant(table, at, sample, name, name in stated)]
        if meant:
            found[title] = max(meant, key=lambda name: _likeness(str(title), name))
    for title, name in found.items():
        pairs = ", ".join(f"{title!r} like {name}" for title, name in found.items())
        raise HandError(
            f"a column that is not read looks like part of the situation: {pairs}. Rename each, or say "
            f"what it is, as in --read {f'{title}={name}'!r} or --keep {title!r}; in Python, "
            f"read={ {title: name} } or read={ {title: None} }"
        )


def _refuse_nested(title: object, values: list[Any], missing: list[str]) -> None:
    keys = dict.fromkeys(key for value in values if isinstance(value, dict) for key in value)
    for key in (key for key in keys if _names_one(key, missing) and not _OF_ANOTHER.match(plain_name(title))):
        raise HandError(
            f"{key!r} is not read inside the column {title!r}. Give it a column of its own, or pass it "
            f"through with --keep {title!r}; in Python, read={ {title: None} }"
        )


def refuse_split_header(above: Sequence[Any], header: Sequence[Any], place: str) -> None:
    """`above` is the row before the header, which is not read."""
    for upper, title in zip(above, header, strict=False):
        if not title and _names_one(upper, _SIGNS):
            raise HandError(f"the title {upper!r} is above the header; move it down to {place}")


def _names_one(title: object, names: Collection[str]) -> bool:
    return any(plain_name(title) == plain_name(name) or _likeness(str(title), name) > 1 for name in names)


def _is_meant(table: Any, at: int, sample: tuple[Any, list[Any]], name: str, stated: bool) -> bool:
    likeness = _likeness(str(table.titles[at]), name)
    if likeness not in (0, 1) or not (likeness or (name in _TELLING and not stated)):
        return likeness > 1
    numbers, values = columns.distinct(table.column(at, None)) if likeness else sample
    words = zip((cleaned("", value) for value in values), np.bincount(numbers), strict=False)
    cells = [(str(word)[:99].lower(), count) for word, count in words if count and word is not None]
    if likeness and name == "by" and any(re.fullmatch(_SELF, cell) for cell, _ in cells):
        return True  # the other cells may name the discarder
    pattern = _SIGNS.get(name, ("", "", ".*"))[2] if likeness else _TELLING[name]
    own_numbers = stated or (_COUNTING.match(plain_name(table.titles[at])) and "0" not in dict(cells))
    fits = [n for cell, n in cells if re.fullmatch(pattern, cell) and not (own_numbers and cell.isdigit())]
    return len(fits) > (not likeness) and sum(fits) > 0.75 * sum(count for _, count in cells)


@lru_cache(1 << 16)
def _likeness(title: str, name: str) -> int:
    """2 if the title is another for this argument, 1 if it may be, and -1 if it is plainly something else."""
    others, words, _ = _SIGNS.get(name, ("", "", ""))
    if plain_name(title) in others.split():
        return 2
    if name in ("seat", "prevailing") and _OF_ANOTHER.match(plain_name(title)):
        return -1
    facts = [plain_name(fact.key) for fact in FACTS if fact.argument == name]
    long = [
        word for word in (plain_name(name), *others.split(), *facts) if len(word) > 3 or not word.isascii()
    ]
    parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title).casefold())
    is_typo = get_close_matches("".join(parts), long, 1, 0.8) or _is_jumbled("".join(parts), name)
    return int(
        bool(is_typo or {name, *words.split()} & {*parts}) or any(w in plain_name(title) for w in long)
    )


def _is_jumbled(word: str, name: str) -> bool:
    return word[:1] == name[:1] and sorted(word) == sorted(name)  # East is no slip for seat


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
