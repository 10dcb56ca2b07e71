"""Every notation, as tables from what people write to kinds. Reading and writing both derive from them."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

from fansolve_models.errors import HandError, nearest
from fansolve_models.language import N_, _
from fansolve_models.tiles import FIRST_DRAGON, FIRST_WIND, KINDS

# Bonus tiles are numbered after the kinds: four flowers, then four seasons.
FIRST_FLOWER: Final = KINDS
FIRST_SEASON: Final = KINDS + 4

# For each of Game::Mahjong's words: its tiles, how many of them differ, and how we end the set.
SET_WORDS: Final = {"chow": (3, 3, b""), "pung": (3, 1, b""), "kong": (4, 1, b",1"), "ckong": (4, 1, b"")}

Suits = Mapping[str, Mapping[str, int]]  # by the suit's sign, then by the rank's
_NONE: Final[Mapping[str, Any]] = {}


class Notation(NamedTuple):
    """Where a tile has several spellings, the first is the one written. Any letter case is read."""

    name: str
    hint: str  # ends the sentence "tiles are written ..."
    suit_last: Suits = _NONE  # as in 123m
    suit_first: Suits = _NONE  # as in W1
    words: Mapping[str, int] = _NONE  # tiles with a name of their own
    runs: bool = True  # ranks share their suit's sign; otherwise tiles are written one by one
    gap: str = ""  # written between runs, or tiles
    set_words: bool = False  # sets are written chow(123m)
    suffix: bool = False  # the situation can be written after a bar

    def __hash__(self) -> int:
        return hash(self.name)


def _named(names: Iterable[str], first: int) -> dict[str, int]:
    return {name: kind for kind, name in enumerate(names, first)}


def _ranks(first: int, count: int = 9) -> dict[str, int]:
    return _named("123456789"[:count], first)


def _suits(signs: str) -> dict[str, dict[str, int]]:
    """`signs` are those of characters, dots and bamboo."""
    return {sign: _ranks(9 * block) for block, sign in enumerate(signs)}


def _chinese_ranks(first: int) -> dict[str, int]:
    spellings = ("一二三四五六七八九", "123456789", "壹贰叁肆伍陆柒捌玖", "幺貳參肆伍陸")
    return {rank: kind for ranks in spellings for rank, kind in _named(ranks, first).items()}


def _mpsz(name: str, dragons: str) -> Notation:
    """`dragons` are the digits of red, green and white."""
    suits = {sign: {**ranks, "0": ranks["5"]} for sign, ranks in _suits("mps").items()}
    honours = _named("1234" + dragons, FIRST_WIND)
    return Notation(name, N_("123m 456p 789s and 1z to 7z"), {**suits, "z": honours}, words=BRACKET.words)


BRACKET: Final = Notation(
    "bracket",
    N_("123m 456p 789s, E S W N and C F P"),
    suit_last=_suits("mps"),
    words=_named("ESWNCFP", FIRST_WIND),
    suffix=True,
)
GB_MAHJONG: Final = BRACKET._replace(name="gb-mahjong")
MPSZ_TENHOU: Final = _mpsz("mpsz-tenhou", "765")
MPSZ_CHINESE: Final = _mpsz("mpsz-chinese", "567")
GAME_MAHJONG: Final = Notation(
    "game-mahjong",
    N_("123m 456p 789s, E S W N, R G B, F1 to F4 and T1 to T4"),
    suit_last=_suits("mps"),
    suit_first={"F": _ranks(FIRST_FLOWER, 4), "T": _ranks(FIRST_SEASON, 4)},
    words=_named("ESWNRGB", FIRST_WIND),
    gap=" ",
    set_words=True,
)
# How Game::Mahjong names the winning tile. These are read only where one tile is asked for.
GAME_MAHJONG_CODES: Final = _named(
    (*(suit + rank for suit in "mps" for rank in "123456789"), "we", "ws", "ww", "wn", "dr", "dg", "dw"), 0
)
BOTZONE: Final = Notation(
    "botzone",
    N_("W1 B1 T1 up to 9, F1 to F4, J1 to J3 and H1 to H8"),
    suit_first={
        **_suits("WBT"),
        "F": _ranks(FIRST_WIND, 4),
        "J": _ranks(FIRST_DRAGON, 3),
        "H": _named("56781234", FIRST_FLOWER),
    },
    runs=False,
    gap=" ",
)
WESTERN: Final = Notation(
    "western",
    N_("1B 2C 3D or B1 C2 D3, E S W N and R G Wh"),
    suit_last=_suits("CDB"),
    suit_first=_suits("CDB"),
    words=_named((*"ESWNRG", "Wh"), FIRST_WIND),
    runs=False,
    gap=" ",
)
UNICODE: Final = Notation(
    "unicode",
    N_("with the characters U+1F000 to U+1F029"),
    words=_named("🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀄🀅🀆🀢🀣🀤🀥🀦🀧🀨🀩", 0),
)
CHINESE: Final = Notation(
    "chinese",
    N_("一二三万 456筒 七八九条, 东 南 西 北 and 中 发 白"),
    suit_last={
        **{
            sign: _chinese_ranks(9 * block)
            for block, signs in enumerate(("万萬", "筒饼餅", "条條索"))
            for sign in signs
        },
        **BRACKET.suit_last,
    },
    words={
        **_named("东南西北中发白梅兰竹菊春夏秋冬", FIRST_WIND),
        **_named("東南西北中發白梅蘭", FIRST_WIND),
        **_named(("东风", "南风", "西风", "北风", "红中", "发财", "白板"), FIRST_WIND),
        **_named(("東風", "南風", "西風", "北風", "紅中", "發財"), FIRST_WIND),
        **dict.fromkeys(("幺鸡", "幺雞"), 18),
        **BRACKET.words,
    },
    gap=" ",
)

# Tried when no notation is named. Of two that a typo is equally near, the earlier gives the message.
DETECTED: Final = (BRACKET, MPSZ_TENHOU, MPSZ_CHINESE, GAME_MAHJONG, BOTZONE, WESTERN, UNICODE, CHINESE)
NOTATIONS: Final = {notation.name: notation for notation in (BRACKET, GB_MAHJONG, *DETECTED)}
_OTHER_NAMES: Final = {"mpsz": (MPSZ_TENHOU, MPSZ_CHINESE), "tenhou": (MPSZ_TENHOU,), "gb": (GB_MAHJONG,)}


def notations_for(name: object) -> tuple[Notation, ...]:
    """Those that a `notation=` argument allows. `mpsz` leaves the order of the dragons open."""
    if name is None:
        return DETECTED
    key = name.strip().lower().replace("::", "-").replace("_", "-") if isinstance(name, str) else ""
    if key in NOTATIONS:
        return (NOTATIONS[key],)
    if key in _OTHER_NAMES:
        return _OTHER_NAMES[key]
    raise HandError(
        _("there is no notation {name!r:.40}; {hint}").format(name=name, hint=nearest(name, NOTATIONS))
    )
