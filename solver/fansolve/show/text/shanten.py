"""Shanten as text and as plain data."""

from typing import Any

from fansolve.questions.shanten import Shanten
from fansolve.show.text.hands import copies_text, hand_lines
from fansolve.show.text.layout import columns, labelled
from fansolve_models.language import _, ngettext
from fansolve_models.phrases import remarked, semicolons
from fansolve_models.tiles import write_names


def shanten_text(shanten: Shanten) -> str:
    forms, ours = shanten.forms.values(), shanten.notation == "bracket"
    names = write_names if ours else " ".join
    possible = sorted(
        (form for form in forms if form.exchanges is not None), key=lambda form: form.exchanges or 0
    )
    rows = [[str(form.exchanges), str(form.left), _(form.name), names(form.useful)] for form in possible]
    return "\n".join(
        [
            *labelled(
                {
                    **(hand_lines(shanten.hand) if ours else {_("Hand"): shanten.written}),
                    _("Shanten"): _verdict(shanten.exchanges),
                    _("Discard"): names(shanten.discards),
                    _("Useful"): remarked(names(shanten.useful), copies_text(shanten.left))
                    if shanten.useful
                    else "",
                }
            ),
            *(
                [
                    "",
                    *columns([[_("Exchanges"), _("Left"), _("Form"), _("Useful")], *rows], right=2, indent=2),
                    "",
                ]
                if rows
                else []
            ),
            *labelled(
                {
                    _("Ruled out"): semicolons(*(_(form.name) for form in forms if form.exchanges is None)),
                    _("Seen"): names(shanten.seen),
                    _("Rules"): shanten.rules.name,
                }
            ),
        ]
    )


def shanten_data(shanten: Shanten) -> dict[str, Any]:
    return {
        "hand": shanten.written,
        "rules": shanten.rules.name,
        "exchanges": shanten.exchanges,
        "useful": list(shanten.useful),
        "left": shanten.left,
        "discards": list(shanten.discards),
        "forms": [{**form._asdict(), "useful": list(form.useful)} for form in shanten.forms.values()],
        "seat": shanten.seat,
        "prevailing": shanten.prevailing,
        "seen": list(shanten.seen),
    }


def _verdict(exchanges: int | None) -> str:
    if exchanges is None:
        return _("none: the tiles that are left make no winning shape")
    if exchanges < 0:
        return _("-1: the tiles have a winning shape, points aside")
    if exchanges == 0:
        return _("0: the hand is ready, points aside")
    return ngettext(
        "{exchanges} exchange from ready, points aside",
        "{exchanges} exchanges from ready, points aside",
        exchanges,
    ).format(exchanges=exchanges)
