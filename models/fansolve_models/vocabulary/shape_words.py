"""A shape in a player's words, for one that has no description."""

from fansolve_models.language import _, ngettext
from fansolve_models.phrases import clauses, remarked, semicolons, sentences
from fansolve_models.vocabulary.shapes import Part, Shape
from fansolve_models.vocabulary.tile_classes import SUIT_VARIABLES, TileClass
from fansolve_models.vocabulary.tile_words import tiles_in_words


def shape_in_words(shape: Shape) -> str:
    first, *others = map(_alternative, shape.parts())
    return sentences(
        _("Made of: {parts}.").format(parts=first),
        *(_("Or of: {parts}.").format(parts=each) for each in others),
    )


def restriction_in_words(standard: Shape) -> str:
    """For a rule set in which not every four sets and a pair will do."""
    parts, *others = standard.parts()
    plain = all(part == Part(part.sort, TileClass("any"), part.count) for part in parts)
    if plain and not others and {part.sort for part in parts} == {"pung or kong", "set", "pair"}:
        chows = sum(part.count for part in parts if part.sort == "set")
        return ngettext(
            "Only one of the four sets may be a chow.",
            "At most {count} of the four sets may be chows.",
            chows,
        ).format(count=chows)
    ways = _(", or ").join(map(_alternative, standard.parts()))
    return _("The four sets and the pair must be: {parts}.").format(parts=ways)


def _alternative(parts: list[Part]) -> str:
    variables = {name for part in parts for name in part.tiles.variables}
    ranks = sorted(name for name in variables if len(name) == 1 and name not in SUIT_VARIABLES)
    free = [_("{letter} is any rank").format(letter=letter) for letter in ranks]
    return remarked(semicolons(*(_part(part, variables) for part in parts)), clauses(*free))


def _part(part: Part, variables: set[str]) -> str:
    groups = _groups(part.sort, part.count)
    tiles = tiles_in_words(part.tiles.text, "or" if groups else "and", variables)
    if groups and part.tiles.text != "any":
        groups = _("{groups} of {tiles}").format(groups=groups, tiles=tiles)
    remarks = clauses(
        _("all different") * part.different,
        _("only {tiles}").format(tiles=tiles_in_words(part.within)) * (part.within != "any"),
        _("never melded") * part.concealed,
        _("the winning tile is here") * part.winning,
    )
    return remarked(groups or tiles, remarks)


def _groups(sort: str, count: int) -> str:
    """Empty for a part that lists its tiles."""
    sorts = {
        "single": ngettext("one tile", "{count} single tiles", count),
        "pair": ngettext("a pair", "{count} pairs", count),
        "chow": ngettext("a chow", "{count} chows", count),
        "pung": ngettext("a pung", "{count} pungs", count),
        "pung or kong": ngettext("a pung or kong", "{count} pungs or kongs", count),
        "set": ngettext("a set", "{count} sets", count),
        "knitted pair": ngettext("a knitted pair", "{count} knitted pairs", count),
        "knitted triple": ngettext("a knitted triple", "{count} knitted triples", count),
        "mixed chow": ngettext("a mixed chow", "{count} mixed chows", count),
    }
    return sorts.get(sort, "").format(count=count)
