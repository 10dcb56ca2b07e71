"""The Chinese Official rules, in two rule sets that differ only in their switches."""

from dataclasses import replace

from fansolve_models.rulesets.mcr.major_fans import MAJOR_FANS
from fansolve_models.rulesets.mcr.minor_fans import MINOR_FANS
from fansolve_models.rulesets.mcr.switches import MIXED_KONGS, SWITCHES
from fansolve_models.rulesets.mcr.terms import FORMS
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.schemes import Scheme

_FANS = (*MAJOR_FANS, *MINOR_FANS)
_AFTER_SIX_POINTS = 54

MCR = Rules(
    "mcr",
    "Chinese Official rules, after the 2006 English rulebook.",
    items=(*_FANS[:_AFTER_SIX_POINTS], MIXED_KONGS, *_FANS[_AFTER_SIX_POINTS:]),
    base_forms=FORMS,
    minimum=8,
    scheme=Scheme(base_payment=8),
    waits="shape",
    switches=SWITCHES,
    settings=tuple((switch.name, switch.settings[0][0]) for switch in SWITCHES),
)

GUOBIAO = replace(
    MCR, name="guobiao", description="Chinese Official rules as PyMahjongGB 1.4.0 scores them."
).switched(
    {
        "two_concealed_kongs_points": 6,
        "mixed_kongs_points": 5,
        "fully_concealed_adds": False,
        "all_green_half_flush": False,
        "all_terminals_double_pung": False,
        "nine_gates_terminal_pungs": "remove_one",
        "tile_hog_honours": True,
        "forced_tile_hog": True,
    }
)
