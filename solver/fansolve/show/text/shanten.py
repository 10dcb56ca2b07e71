"""Shanten as text and as plain data."""

from typing import Any

from fansolve.questions.shanten import Shanten
from fansolve.show.text.layout import columns, labelled
from fansolve_models.tiles import write_names


def shanten_text(shanten: Shanten) -> str:
    forms = shanten.forms.values()
    possible = sorted(
        (form for form in forms if form.exchanges is not None), key=lambda form: form.exchanges or 0
    )
    rows = [[str(form.exchanges), str(form.left), form.name, write_names(form.useful)] for form in possible]
    copies = f" ({shanten.left} cop{'y' if shanten.left == 1 else 'ies'} left)"
    return "\n".join(
        [
            *labelled(
                {
                    "Hand": shanten.hand.spaced,
                    "Shanten": _verdict(shanten.exchanges),
                    "Useful": write_names(shanten.useful) + copies if shanten.useful else "",
                }
            ),
            *(
                ["", *columns([["Exchanges", "Left", "Form", "Useful"], *rows], right=2, indent=2), ""]
                if rows
                else []
            ),
            *labelled(
                {
                    "Ruled out": "; ".join(form.name for form in forms if form.exchanges is None),
                    "Seen": write_names(shanten.seen),
                    "Rules": shanten.rules.name,
                }
            ),
        ]
    )


def shanten_data(shanten: Shanten) -> dict[str, Any]:
    return {
        "hand": str(shanten.hand),
        "rules": shanten.rules.name,
        "exchanges": shanten.exchanges,
        "useful": list(shanten.useful),
        "left": shanten.left,
        "forms": [{**form._asdict(), "useful": list(form.useful)} for form in shanten.forms.values()],
        "seat": shanten.seat,
        "prevailing": shanten.prevailing,
        "seen": list(shanten.seen),
    }


def _verdict(exchanges: int | None) -> str:
    if exchanges is None:
        return "none: the tiles that are left make no winning shape"
    if exchanges == 0:
        return "0: the hand is ready, points aside"
    return f"{exchanges} exchange{'s' * (exchanges != 1)} from ready, points aside"
