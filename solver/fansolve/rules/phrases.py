"""The vocabulary as a rule file writes it: `2 pungs or kongs of dragons`, `not self_drawn`, `1 suit`."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import product

from fansolve_models.constraints.instances import SETS
from fansolve_models.errors import RulesError, nearest
from fansolve_models.groups import CONCEALED_KONG, FIGURES, IN_HAND, PLACEMENTS, Group
from fansolve_models.language import _
from fansolve_models.phrases import commas
from fansolve_models.situation import Circumstance
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary import words
from fansolve_models.vocabulary.tile_classes import TileClass, kinds_of

_SORTS = {sort: sort for sort in words.Groups.sorts.split()}
_SORTS |= {"set": "chow pung kong", "group": words.Groups.sorts}
_SORT = rf"(?:{'|'.join(_SORTS)})s?"
_GROUPS = re.compile(
    rf"(?:(melded|unmelded) )?(?:(concealed|exposed) )?({_SORT}(?: or {_SORT})*)"
    r"(?: of (.+?))?(?: holding (.+))?"
)
_AMOUNT = r"(no|\d\d? to \d\d?|\d\d?\+|(?:exactly |at least |at most )?\d\d?)"
_PLACE = f"(?:{'|'.join(PLACEMENTS)})"
_MOST_LISTED = 9  # in a link's pattern, so that its combinations are few


def _groups(text: str) -> words.Groups:
    match = _GROUPS.fullmatch(text)
    if not match:
        raise RulesError(
            _("{text!r} names no groups; write as in 'concealed pungs or kongs of dragons'").format(text=text)
        )
    melded, concealed, sorts, within, holding = match.groups()
    named = " ".join(_SORTS[sort.removesuffix("s")] for sort in sorts.split(" or ")).split()
    groups = words.Groups(
        " ".join(sort for sort in _SORTS if sort in named),
        _tiles(within or "any", winds=True),
        _tiles(holding or "any", winds=True),
        melded=melded == "melded" if melded else None,
        concealed=concealed == "concealed" if concealed else None,
    )
    every = (Group(figure, state) for state in (IN_HAND, CONCEALED_KONG) for figure in range(FIGURES))
    if not any(
        groups.admits_tiles(group.kinds, *winds)
        for group in every
        if group.sort in named
        for winds in product(range(4), repeat=2)
    ):
        raise RulesError(_("no tiles make {text!r}").format(text=text))
    return groups


def _every(text: str) -> words.Every:
    groups = _groups(text)
    if groups.most == SETS:
        raise RulesError(
            _(
                "no hand is all {text}, since it has a pair too; "
                "write as in 'all pungs or kongs or pairs', or count the sets, as in '4 chows'"
            ).format(text=text)
        )
    return words.Every(groups)


def _count(amount: str, text: str) -> words.Count:
    groups = _groups(text)
    low, high = _span(amount, HAND_SIZE)
    if low > groups.most:
        raise RulesError(
            _("no hand has {amount} {text}; it can have {most} at most").format(
                amount=amount, text=text, most=groups.most
            )
        )
    return words.Count(groups, low, high)


def _tiles(text: str, winds: bool = False) -> str:
    kinds_of(text)  # refuses a wrong term
    if not winds and TileClass(text).variables:
        raise RulesError(
            _("{text!r} must name fixed tiles here, and not a player's or a round's wind").format(text=text)
        )
    return text


def _span(amount: str, most: int) -> tuple[int, int]:
    numbers = [int(digits) for digits in re.findall(r"\d+", amount)] or [0]
    low = 0 if "most" in amount else numbers[0]
    high = most if "least" in amount or "+" in amount else numbers[-1]
    if not low <= high <= most:
        raise RulesError(
            _("no hand has {amount} of these; it can have from 0 to {most}").format(amount=amount, most=most)
        )
    return low, high


def _suits(amount: str) -> words.Suits:
    low, high = _span(amount, 3)
    return words.Suits(tuple(range(low, high + 1)))


def _linked(choose: str | None, sort: str, text: str) -> words.Linked:
    patterns = tuple(text.split(" or "))
    for tiles in map(TileClass, patterns):
        if {"seat", "prevailing"} & set(tiles.variables) or len(tiles.sample()) > _MOST_LISTED:
            raise RulesError(
                _("'{tiles}' must list at most {most} tiles, and no seat or prevailing wind").format(
                    tiles=tiles, most=_MOST_LISTED
                )
            )
    linked = words.Linked(sort, patterns, int(choose or 0))
    if {len(sets) for sets in linked.figures} not in [{size} for size in range(2, SETS + 1)]:
        raise RulesError(
            _("{text!r} must give the lowest tiles of 2, 3 or 4 {sort}s, as many in each pattern").format(
                text=text, sort=sort
            )
        )
    return linked


# Each row is an example, a pattern, and the word that the pattern's groups make. The first that fits counts.
_CONDITIONS: tuple[tuple[str, str, Callable[..., words.Condition]], ...] = (
    ("form standard", r"form (.+)", lambda keys: words.Form(tuple(keys.replace(" or ", " ").split()))),
    ("only terminals", r"only (.+)", lambda tiles: words.Every(words.Groups(within=_tiles(tiles, True)))),
    ("all pungs or pairs", r"all (.+)", _every),
    ("1 suit", rf"{_AMOUNT} suits?", _suits),
    ("no honours", r"(no )?honou?rs", lambda no: words.Suits(honours=not no)),
    ("winds", r"(no )?(winds|dragons)", lambda no, family: words.Suits((0, 1, 2, 3), **{family: not no})),
    ("2+ kongs", rf"{_AMOUNT} (.+)", _count),
    ("winning tile 5p", r"winning tile (.+)", lambda tiles: words.WinsOn(_tiles(tiles))),
    (
        "sole edge or closed wait",
        rf"(sole )?({_PLACE}(?: or {_PLACE})*) wait( outside knitted)?",
        lambda sole, places, outside: words.Wait(tuple(places.split(" or ")), bool(sole), bool(outside)),
    ),
)
_SCOPES: tuple[tuple[str, Callable[..., words.Scope]], ...] = (
    (r"bonus tiles?", words.BonusTiles),
    (r"four copies(?: of (.+))?", lambda tiles: words.FourCopies(_tiles(tiles or "any"))),
    (r"(?:any ([234]) )?(chow|pung)s at (.+)", _linked),
    (r"(.*)", lambda groups: words.Each(_groups(groups))),
)


def condition(text: str, facts: Sequence[Circumstance]) -> words.Condition:
    """`facts` are the rule set's. Text that is no other condition names some of them."""
    if " and " in text:
        raise RulesError(
            _("list each condition by itself, as in {example}").format(example=text.split(" and "))
        )
    for _example, pattern, word in _CONDITIONS:
        if match := re.fullmatch(pattern, text):
            return word(*match.groups())
    bits = {fact.key: fact.bit for fact in facts}
    keys = dict.fromkeys(text.removeprefix("not ").split(" or "))
    for key in keys:
        if key not in bits:
            examples = [example for example, *_rest in _CONDITIONS]
            hint = _("write as in {examples}, or name a fact: {facts}").format(
                examples=commas(map(repr, examples)), facts=commas(bits)
            )
            if get_close_matches(key.lower(), [*bits, *examples]):
                hint = nearest(key, [*bits, *examples])
            raise RulesError(_("{key!r} is no condition or fact; {hint}").format(key=key, hint=hint))
    return words.Fact(sum(bits[key] for key in keys), text.startswith("not "), tuple(facts))


def scope(text: str) -> words.Scope:
    found = next(word(*match.groups()) for pattern, word in _SCOPES if (match := re.fullmatch(pattern, text)))
    if isinstance(found, words.Each) and set(found.groups.sorts.split()) <= {"single", "knitted"}:
        raise RulesError(
            _("only sets and pairs score one by one; count the others, as in '3 {text}'").format(text=text)
        )
    return found
