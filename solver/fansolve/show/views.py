"""Which functions show each sort of result."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from fansolve.shown import Form
from fansolve_models.language import speaking

# By a result's class: a module and a stem. `scores:score` is `score_text` and `score_data` in
# `text/scores.py`, and `score_svg` in `pictures/scores.py`. They are named and not imported, so that
# printing one score loads no other question.
VIEWS = {
    "Advice": "advice:advice",
    "Census": "census:census",
    "Choice": "advice:choice",
    "Claim": "explanations:claim",
    "Conflict": "search:conflict",
    "Counted": "census:counted",
    "Discard": "discards:discard",
    "Discards": "discards:discards",
    "Distance": "distances:distance",
    "Explanation": "explanations:explanation",
    "Fan": "scores:fan",
    "FanDistances": "distances:fan_distances",
    "Hand": "hands:hand",
    "LoserScore": "settlements:loser",
    "Pair": "search:pair",
    "Pairs": "search:pairs",
    "Plan": "advice:plan",
    "Reading": "scores:reading",
    "Readings": "scores:readings",
    "Rejection": "explanations:rejection",
    "Review": "reviews:review",
    "Score": "scores:score",
    "ScoreSheet": "score_sheets:score_sheet",
    "Search": "search:search",
    "Settlement": "settlements:settlement",
    "Shanten": "shanten:shanten",
    "Solution": "search:solution",
    "Target": "distances:target",
    "Waits": "waits:waits",
    "WinningTile": "waits:wait",
}
_PACKAGES = {"svg": "pictures", "html": "pages"}


def view(result: object, form: Form, language: Any, options: Mapping[str, object]) -> object:
    row = next(VIEWS[each.__name__] for each in type(result).__mro__ if each.__name__ in VIEWS)
    module, stem = row.split(":")
    functions = import_module(f"fansolve.show.{_PACKAGES.get(form, 'text')}.{module}")
    with speaking(language):
        return getattr(functions, f"{stem}_{form}")(result, **options)
