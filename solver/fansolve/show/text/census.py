"""A census as text and as plain data."""

from collections import Counter
from fractions import Fraction
from typing import Any

from fansolve.questions.census.results import Census, Counted
from fansolve.show.text.layout import columns, labelled
from fansolve_models.language import N_, _
from fansolve_models.phrases import commas, key_name, name_of, times_text
from fansolve_models.tiles import HAND_SIZE, KINDS, write_names

_WEIGHT = N_("each of a hand's 14 tiles wins for 1/14 of it")


def count_text(number: int | Fraction) -> str:
    """Exactly, with any part of a hand in fourteenths: `1,204 3/14`."""
    whole, rest = divmod(_fourteenths(number), HAND_SIZE)
    return f"{whole:,} {rest}/{HAND_SIZE}" if rest else f"{whole:,}"


def counted_line(count: Counted) -> str:
    return _("{sets} tile sets, {deals} deals").format(
        sets=count_text(count.tile_sets), deals=count_text(count.deals)
    )


def census_text(census: Census) -> str:
    rules = census.rules
    tiles = _("all") if len(census.tiles) == KINDS else write_names(census.tiles)
    heading = {
        _("Hands"): _("concealed, without kongs"),
        _("Tiles"): _("{tiles}: {deals:,} deals").format(tiles=tiles, deals=census.all_deals),
        _("Scoring"): commas(
            times_text(name_of(rules.item(key)), n) for key, n in Counter(census.has).items()
        ),
        _("Lacking"): commas(name_of(rules.item(key)) for key in census.lacks),
        _("Rules"): rules.name,
        _("Situation"): "" if census.forms_only else str(census.situation),
        _("Weight"): "" if census.forms_only else _(_WEIGHT),
    }
    forms = [(key_name(form.key), census.forms[form.key]) for form in rules.forms]
    blocks = [
        labelled(heading),
        _table(_("Form"), [*forms, (_("any form"), census.any_form)], census.all_deals),
    ]
    if not census.forms_only:
        fans = [(name_of(item), census.fans[item.key]) for item in rules.enabled]
        totals = [(str(points), count) for points, count in census.totals.items()]
        blocks += [
            _table(_("Fan"), [(name, count) for name, count in fans if count.deals], census.scored.deals),
            _table(
                _("Total"),
                [*totals, (_("legal"), census.legal), (_("all"), census.scored)],
                census.scored.deals,
            ),
        ]
    return "\n\n".join("\n".join(block) for block in blocks)


def census_data(census: Census) -> dict[str, Any]:
    names = {item.key: item.name for item in census.rules.enabled}
    scored = census.scored.deals
    data = {
        "rules": census.rules.name,
        "situation": census.situation.arguments(),
        "tiles": list(census.tiles),
        "has": list(census.has),
        "lacks": list(census.lacks),
        "all_deals": census.all_deals,
        "forms": [
            {"key": key, **_count_data(count, census.all_deals)} for key, count in census.forms.items()
        ],
        "any_form": _count_data(census.any_form, census.all_deals),
    }
    if census.forms_only:
        return data
    return {
        **data,
        "weight": _WEIGHT,
        "scored": _count_data(census.scored, scored),
        "legal": _count_data(census.legal, scored),
        "fans": [
            {"key": key, "name": names[key], **_count_data(n, scored)} for key, n in census.fans.items()
        ],
        "totals": [{"points": points, **_count_data(n, scored)} for points, n in census.totals.items()],
    }


def _table(title: str, counts: list[tuple[str, Counted]], deals: int | Fraction) -> list[str]:
    rows = [
        (count_text(count.tile_sets), count_text(count.deals), f"{100 * _share(count, deals):.4g}%", name)
        for name, count in counts
    ]
    return columns([(_("Tile sets"), _("Deals"), _("Share"), title), *rows], right=3)


def _count_data(count: Counted, deals: int | Fraction) -> dict[str, Any]:
    """JSON has no fractions, so each measure comes as a plain number and, exactly, in fourteenths."""
    measures = vars(count)
    return {
        **{name: number if isinstance(number, int) else float(number) for name, number in measures.items()},
        "share": _share(count, deals),
        **{f"{name}_fourteenths": _fourteenths(number) for name, number in measures.items()},
    }


def _share(count: Counted, deals: int | Fraction) -> float:
    return float(count.deals / deals) if deals else 0.0


def _fourteenths(number: int | Fraction) -> int:
    return int(number * HAND_SIZE)
