"""Mahjong hand analysis with constraint models. `import fansolve as fs`, then start with `fs.score`."""

from importlib import import_module
from typing import TYPE_CHECKING

from fansolve.notation.hand import Hand as Hand
from fansolve.questions.scoring.results import Fan as Fan
from fansolve.questions.scoring.results import Score as Score
from fansolve.questions.scoring.score import score as score
from fansolve.version import VERSION
from fansolve_models.errors import HandError as HandError
from fansolve_models.errors import NotAWinError as NotAWinError
from fansolve_models.errors import RulesError as RulesError
from fansolve_models.language import speaking as speaking
from fansolve_models.situation import Situation as Situation
from fansolve_models.vocabulary.rules import Rules as Rules

__version__ = VERSION

# Everything else is imported on first use, so that scoring one hand starts quickly.
_LAZY = {
    "fansolve.questions.advice.call": ("advise",),
    "fansolve.notation.naming": ("tiles_as",),
    "fansolve.questions.census.call": ("census",),
    "fansolve.games.logs.call": ("DamagedLogWarning", "read_log"),
    "fansolve.questions.discards": ("discards",),
    "fansolve.questions.distance": ("distance", "fan_distances"),
    "fansolve.games.logs.samples": ("sample_log",),
    "fansolve.games.review.call": ("review", "review_report"),
    "fansolve.games.sheet.record": ("SheetError",),
    "fansolve.games.sheet.sheet": ("ScoreSheet",),
    "fansolve.show.drawing": ("draw",),
    "fansolve.questions.explain.call": ("explain",),
    "fansolve.questions.shanten": ("shanten",),
    "fansolve.questions.nearest.pauses": ("WorkLimitError",),
    "fansolve.questions.waits": ("waits",),
    "fansolve.rules.catalogue": ("fan", "fans", "grades"),
    "fansolve.rules.loading": ("extend_rules", "list_rules", "load_rules"),
    "fansolve.questions.scoring.losers": ("score_loser",),
    "fansolve.questions.scoring.settlement": ("settle",),
    "fansolve.rules.writing": ("new_rules", "rename_item", "reset_names"),
    "fansolve.questions.scoring.splits": ("special_hands", "splits"),
    "fansolve.questions.search.rule_checks": ("check_rules",),
    "fansolve.show.sheets.comparison": ("compare_rules",),
    "fansolve.show.sheets.sheet": ("rule_sheet",),
    "fansolve.show.sheets.summary": ("describe_rules",),
    "fansolve.questions.search.hands": ("find", "maximum", "minimum"),
    "fansolve.questions.search.model": ("HandModel",),
    "fansolve.questions.search.pairing": ("pairs",),
    "fansolve.questions.search.results": ("NoSuchHandError", "NoSuchHandWarning", "OutOfTimeError"),
    "fansolve.tables.many": (
        "advise_many",
        "discards_many",
        "distance_many",
        "fan_distances_many",
        "score_many",
        "shanten_many",
        "waits_many",
    ),
}
_MODULE_OF = {name: module for module, names in _LAZY.items() for name in names}

if TYPE_CHECKING:
    from fansolve.games.logs.call import DamagedLogWarning as DamagedLogWarning
    from fansolve.games.logs.call import read_log as read_log
    from fansolve.games.logs.samples import sample_log as sample_log
    from fansolve.games.review.call import review as review
    from fansolve.games.review.call import review_report as review_report
    from fansolve.games.sheet.record import SheetError as SheetError
    from fansolve.games.sheet.sheet import ScoreSheet as ScoreSheet
    from fansolve.notation.naming import tiles_as as tiles_as
    from fansolve.questions.advice.call import advise as advise
    from fansolve.questions.census.call import census as census
    from fansolve.questions.discards import discards as discards
    from fansolve.questions.distance import distance as distance
    from fansolve.questions.distance import fan_distances as fan_distances
    from fansolve.questions.explain.call import explain as explain
    from fansolve.questions.nearest.pauses import WorkLimitError as WorkLimitError
    from fansolve.questions.scoring.losers import score_loser as score_loser
    from fansolve.questions.scoring.settlement import settle as settle
    from fansolve.questions.scoring.splits import special_hands as special_hands
    from fansolve.questions.scoring.splits import splits as splits
    from fansolve.questions.search.hands import find as find
    from fansolve.questions.search.hands import maximum as maximum
    from fansolve.questions.search.hands import minimum as minimum
    from fansolve.questions.search.model import HandModel as HandModel
    from fansolve.questions.search.pairing import pairs as pairs
    from fansolve.questions.search.results import NoSuchHandError as NoSuchHandError
    from fansolve.questions.search.results import NoSuchHandWarning as NoSuchHandWarning
    from fansolve.questions.search.results import OutOfTimeError as OutOfTimeError
    from fansolve.questions.search.rule_checks import check_rules as check_rules
    from fansolve.questions.shanten import shanten as shanten
    from fansolve.questions.waits import waits as waits
    from fansolve.rules.catalogue import fan as fan
    from fansolve.rules.catalogue import fans as fans
    from fansolve.rules.catalogue import grades as grades
    from fansolve.rules.loading import extend_rules as extend_rules
    from fansolve.rules.loading import list_rules as list_rules
    from fansolve.rules.loading import load_rules as load_rules
    from fansolve.rules.writing import new_rules as new_rules
    from fansolve.rules.writing import rename_item as rename_item
    from fansolve.rules.writing import reset_names as reset_names
    from fansolve.show.drawing import draw as draw
    from fansolve.show.sheets.comparison import compare_rules as compare_rules
    from fansolve.show.sheets.sheet import rule_sheet as rule_sheet
    from fansolve.show.sheets.summary import describe_rules as describe_rules
    from fansolve.tables.many import advise_many as advise_many
    from fansolve.tables.many import discards_many as discards_many
    from fansolve.tables.many import distance_many as distance_many
    from fansolve.tables.many import fan_distances_many as fan_distances_many
    from fansolve.tables.many import score_many as score_many
    from fansolve.tables.many import shanten_many as shanten_many
    from fansolve.tables.many import waits_many as waits_many
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'fansolve' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULE_OF})
