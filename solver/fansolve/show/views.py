"""Which functions show each sort of result."""

from collections.abc import Mapping
from importlib import import_module

from fansolve_models.language import speaking

# By a result's class: a module and a stem. `scores:score` is `score_text` and `score_data` in
# `text/scores.py`, and `score_svg` in `pictures/scores.py`. They are named and not imported, so that
# printing one score loads no other question.
VIEWS = {
    "Score": "scores:score",
}


def view(result: object, form: str, language: object, options: Mapping[str, object]) -> object:
    module, stem = VIEWS[type(result).__name__].split(":")
    package = "pictures" if form == "svg" else "text"
    with speaking(language):
        return getattr(import_module(f"fansolve.show.{package}.{module}"), f"{stem}_{form}")(
            result, **options
        )
