"""Reads the shapes of special hands, and proves at load that each can be made."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import groupby

from fansolve.rules.layouts import layouts_of, stored_layouts
from fansolve.rules.tables import Table, listing, text
from fansolve_models.constraints.decomposition import expansion, filled
from fansolve_models.errors import RulesError
from fansolve_models.language import N_, _
from fansolve_models.situation import Situation
from fansolve_models.tiles import WIND_LETTERS, write_tiles
from fansolve_models.vocabulary.items import Item
from fansolve_models.vocabulary.shapes import MUST_MELD, STANDARD, Layout, Part, Shape

# Our limits. The built-in shapes have at most three alternatives of five parts.
_PARTS = listing(text(200), 30, '"run 123456789a", "ESWN", "single of dragons"', of=N_("parts"))
_ALTERNATIVES = listing(_PARTS, 50, '["7 pairs"], ["4 sets", "pair"]', of=N_("alternatives of 30 parts"))
MOST_EXPANSION = 250_000  # of all the shapes of a rule set together

# Every special hand has these. None of them takes a hand away from a shape.
COMMON_OPTIONS = ("allow_melded", "allow_kongs", "double_if_concealed")


def standard_form(table: Table) -> Shape:
    """The `standard` key: which hands of four sets and a pair win."""
    shape = replace(STANDARD, alternatives=_alternatives(table, "standard"))
    with table.blaming("standard"):
        for parts in shape.parts():
            groups = [part.sort for part in parts for _each in range(part.count)]
            if groups.count("pair") != 1 or not set(groups) <= {
                "pair",
                "set",
                "chow",
                "pung",
                "pung or kong",
            }:
                raise RulesError(
                    _("its parts must be four sets and a pair; other forms are items with a shape")
                )
        layouts_of(shape)
    return shape


def _alternatives(table: Table, key: str) -> tuple[tuple[str, ...], ...]:
    given = table.values[key]
    nested = isinstance(given, list | tuple) and given and isinstance(given[0], list | tuple)
    return tuple(table.get(key, _ALTERNATIVES)) if nested else (table.get(key, _PARTS),)


def with_shape(item: Item, table: Table, reserved: Collection[str]) -> Item:
    """The item with the table's shape, and with an option for each that the parts name."""
    shape = _alternatives(table, "shape")
    with table.blaming("shape"):
        named = [option for parts in shape for part in parts for option, _on in Part.parse(part).needs]
    for option in named:
        if option in (*reserved, "double_if_concealed", "self"):
            raise table.error(
                "shape",
                _("a part cannot depend on {option!r}; name the option differently").format(option=option),
            )
    options = tuple((name, dict(item.options).get(name, False)) for name in (*COMMON_OPTIONS, *named))
    return replace(item, shape=shape, options=tuple(dict.fromkeys(options)))


def with_contents(item: Item, table: Table) -> Item:
    """The `contains` key: for each of some other special hands, the parts of those in which it scores too."""
    given = table.table("contains")
    if not item.shape:
        raise table.error("contains", _("only a special hand can contain another; give it a shape"))
    return replace(item, contains=tuple((key, given.get(key, _PARTS)) for key in given))


def checked_shapes(items: Mapping[str, Item], before: Mapping[str, Item], tables: Table) -> dict[str, Item]:
    """The edited special hands, each with an example that still fits it."""
    forms = {key: form for key, item in items.items() if (form := item.form)}
    # Everything is counted before anything is solved, so that a refusal is quick.
    total = 0
    for key, form in sorted(forms.items(), key=lambda entry: entry[0] in tables):
        with tables.table(key).blaming("shape"):
            total += 0 if stored_layouts(form) else expansion(form)
            if total > MOST_EXPANSION:
                raise RulesError(
                    _("the rule set's shapes expand to more than {most:,} layouts in all").format(
                        most=MOST_EXPANSION
                    )
                )
    checked = {}
    for key in (key for key in tables if key in forms):
        table, item = tables.table(key), items[key]
        with table.blaming("shape"):
            layouts = layouts_of(forms[key])
        with table.blaming("contains"):
            for other, _parts in item.contains:
                for shape in item.shapes_containing(other):
                    layouts_of(shape)
        if "example" not in table and not (key in before and _widens(before[key].form, forms[key])):
            item = _with_example(item, layouts)
        checked[key] = item
    return checked


def _widens(old: Shape | None, new: Shape) -> bool:
    """Whether a hand with no declared set that fitted the old shape fits the new one."""
    return old is not None and old.parts() == new.parts() and set(old.options) <= set(new.options)


def _with_example(item: Item, layouts: tuple[Layout, ...]) -> Item:
    plain = [layout for layout in layouts if not any(piece & MUST_MELD for piece in layout.pieces)]
    usual = [layout for layout in plain if layout.seat in (-1, 1) and layout.prevailing in (-1, 0)] or plain
    layout = usual[len(usual) // 2]
    # Every third figure first, so that the groups of a part are not all alike.
    picks = [
        pick._replace(figures=(*pick.figures[::3], *pick.figures[1::3], *pick.figures[2::3]))
        for pick in layout.open_parts
    ]
    varied = [pick._replace(different=True) for pick in picks]
    whole = Layout(filled(layout.pieces, varied) or filled(layout.pieces, picks) or ())
    kinds, winning = sorted(whole.fixed_kinds), whole.winning_kinds[-1:]
    for kind in winning:
        kinds.remove(kind)
    example = " ".join(
        write_tiles(run) for tiles in (kinds, winning) for _suit, run in groupby(tiles, lambda k: k // 9)
    )
    seat, prevailing = layout.seat if layout.seat >= 0 else 1, max(layout.prevailing, 0)
    situation = Situation(seat=WIND_LETTERS[seat], prevailing=WIND_LETTERS[prevailing])
    return replace(item, example=example, example_situation=situation)
