"""Where the authorities on the Chinese Official rules differ. Each switch lists `mcr`'s setting first."""

from dataclasses import replace
from typing import Any

from fansolve_models.rulesets.common import KONGS, exactly
from fansolve_models.rulesets.mcr.terms import (
    BOTH_MELDED,
    CLOSED_WAIT,
    CONCEALED_KONGS,
    EDGE_WAIT,
    HOG_FORCED_BY_PAIRS,
    ONE_CONCEALED,
    SINGLE_WAIT,
    SK,
    S,
)
from fansolve_models.vocabulary.items import Case, Item
from fansolve_models.vocabulary.rules import Change, Switch
from fansolve_models.vocabulary.words import Count, Form, FourCopies

MIXED_KONGS = Item(
    "concealed_kong_and_melded_kong",
    "Concealed Kong and Melded Kong",
    "One melded and one concealed kong, as the Chinese scoring programs count them. "
    "Where this is switched off, they score 6 as Two Melded Kongs.",
    chinese="明暗杠",
    enabled=False,
    points=5,
    when=(S, exactly(2, KONGS), exactly(1, CONCEALED_KONGS)),
    implies=("concealed_kong", "melded_kong"),
    example="[2222m][5555p,1][789s] EE 34s 5s",
)

_ALWAYS_CONCEALED = (
    "nine_gates",
    "seven_shifted_pairs",
    "thirteen_orphans",
    "four_concealed_pungs",
    "seven_pairs",
    "greater_honours_and_knitted_tiles",
    "lesser_honours_and_knitted_tiles",
)
_TERMINAL_PUNG = "pung_of_terminals_or_honours"
_BIG_KONGS = ("three_kongs", "four_kongs")
_SMALL_KONGS = (("implies", "concealed_kong"), ("implies", "two_concealed_kongs"))


def _set(key: str | None, **values: Any) -> Change:
    return Change(key, tuple(values.items()))


def _combines(name: str, question: str, keys: tuple[str, ...], other: str) -> Switch:
    entry = (("excludes", other),)
    allowed = tuple(Change(key, drops=entry) for key in keys)
    barred = tuple(Change(key, adds=entry) for key in keys)
    return Switch(name, question, ((True, allowed), (False, barred)))


def _knitted_waits(chow_forms: Form, outside: bool) -> tuple[Change, ...]:
    return (
        _set("edge_wait", when=(chow_forms, replace(EDGE_WAIT, outside_knitted=outside))),
        _set("closed_wait", when=(chow_forms, replace(CLOSED_WAIT, outside_knitted=outside))),
        _set("single_wait", when=(SK, replace(SINGLE_WAIT, outside_knitted=outside))),
    )


_FEW_OR_MANY_CONCEALED = (
    Case((Count(CONCEALED_KONGS, 0, 2),)),
    Case((Count(CONCEALED_KONGS, 3),), implies=("concealed_kong",)),
)

SWITCHES = (
    Switch(
        "two_concealed_kongs_points",
        "Is Two Concealed Kongs worth 8 (2006 rulebook) or 6 (1998)?",
        tuple((points, (_set("two_concealed_kongs", points=points),)) for points in (8, 6)),
    ),
    Switch(
        "mixed_kongs_points",
        "Do a melded and a concealed kong score 6 as Two Melded Kongs, or 5 as a fan of their own?",
        (
            (
                6,
                (
                    _set(
                        "two_melded_kongs", cases=(BOTH_MELDED, ONE_CONCEALED), aliases=(MIXED_KONGS.chinese,)
                    ),
                    _set(MIXED_KONGS.key, enabled=False),
                ),
            ),
            (
                5,
                (
                    _set("two_melded_kongs", cases=(BOTH_MELDED,), aliases=()),
                    _set(MIXED_KONGS.key, enabled=True),
                ),
            ),
        ),
    ),
    _combines(
        "fully_concealed_adds",
        "Does Fully Concealed Hand add to a hand that can only be concealed, such as Seven Pairs?",
        _ALWAYS_CONCEALED,
        "fully_concealed_hand",
    ),
    _combines("all_green_half_flush", "Does Half Flush add to All Green?", ("all_green",), "half_flush"),
    _combines(
        "all_terminals_double_pung",
        "Does Double Pung add to All Terminals?",
        ("all_terminals",),
        "double_pung",
    ),
    Switch(
        "nine_gates_terminal_pungs",
        "Does Nine Gates remove every Pung of Terminals or Honours, or only the one it cannot avoid?",
        tuple(
            (setting, (Change("nine_gates", adds=((add, _TERMINAL_PUNG),), drops=((drop, _TERMINAL_PUNG),)),))
            for setting, add, drop in (
                ("remove_all", "excludes", "absorbs"),
                ("remove_one", "absorbs", "excludes"),
            )
        ),
    ),
    Switch(
        "tile_hog_honours",
        "Do four copies of an honour in Seven Pairs make a Tile Hog?",
        (
            (False, (_set("tile_hog", per=FourCopies("suited")),)),
            (True, (_set("tile_hog", per=FourCopies("any")),)),
        ),
    ),
    Switch(
        "waits",
        "Is a tile still a wait when the winner owns all four?",
        tuple((setting, (_set(None, waits=setting),)) for setting in ("shape", "owned", "undeclared")),
    ),
    Switch(
        "knitted_wait",
        "Which wait fans go with a Knitted Straight: any, none on a kind that is also among the knitted "
        "nine, or only Single Wait?",
        (
            ("any", _knitted_waits(SK, outside=False)),
            ("not_in_body", _knitted_waits(SK, outside=True)),
            ("single_only", _knitted_waits(S, outside=False)),
        ),
    ),
    Switch(
        "kong_concealment_adds",
        "Do one or two concealed kongs add their fan to Three Kongs or Four Kongs?",
        (
            (False, tuple(Change(key, (("cases", ()),), adds=_SMALL_KONGS) for key in _BIG_KONGS)),
            (
                True,
                tuple(
                    Change(key, (("cases", _FEW_OR_MANY_CONCEALED),), drops=_SMALL_KONGS)
                    for key in _BIG_KONGS
                ),
            ),
        ),
    ),
    Switch(
        "forced_tile_hog",
        "Does the Tile Hog that Seven Pairs cannot avoid with All Terminals or All Green count?",
        tuple(
            (counts, (_set("all_terminals", cases=cases), _set("all_green", cases=cases)))
            for counts, cases in ((False, HOG_FORCED_BY_PAIRS), (True, ()))
        ),
    ),
)
