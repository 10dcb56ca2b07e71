"""The words of a rule's condition.

A *condition* is true or false of one reading of a hand. Its `holds` looks at one small feature of
that reading, so the kernel can tabulate it. A *scope* says what a rule is scored for each of.
Beside each stands `literal`, the same word as a constraint over a hand that is not yet known.
Printing a word gives it as a player would say it.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from fansolve_models.groups import FIGURE_OF, Group
from fansolve_models.language import N_, _, ngettext
from fansolve_models.phrases import clauses, key_name, listed, remarked
from fansolve_models.situation import FACTS, Circumstance
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.shapes import Shape
from fansolve_models.vocabulary.tile_classes import TileClass, kinds_of, rank_and_suit_bindings
from fansolve_models.vocabulary.tile_words import tiles_in_words

if TYPE_CHECKING:
    from fansolve_models.constraints.instances import Instance
    from fansolve_models.constraints.whole_hand.logic import Literal
    from fansolve_models.constraints.whole_hand.reading import UnknownReading


_NUMBERS = (
    *(N_("one"), N_("two"), N_("three"), N_("four")),
    *(N_("five"), N_("six"), N_("seven"), N_("eight"), N_("nine")),
)


def _sort_name(sort: str, number: int) -> str:
    return {
        "group": ngettext("group", "groups", number),
        "set": ngettext("set", "sets", number),
        "chow": ngettext("chow", "chows", number),
        "pung": ngettext("pung", "pungs", number),
        "kong": ngettext("kong", "kongs", number),
        "pair": ngettext("pair", "pairs", number),
        "single": ngettext("single", "singles", number),
        "knitted": ngettext("knitted triple", "knitted triples", number),
    }[sort]


def _number(number: int) -> str:
    return _(_NUMBERS[number - 1]) if 0 < number <= len(_NUMBERS) else str(number)


@dataclass(frozen=True)
class Groups:
    """The groups with a property. `sorts` are `Group.sort` words; the tiles are `TileClass` text."""

    sorts: str = "chow pung kong pair single knitted"
    within: str = "any"  # every tile of the group is one of these
    holding: str = "any"  # some tile of the group is one of these
    melded: bool | None = None
    concealed: bool | None = None

    @property
    def most(self) -> int:
        """No hand has more of them."""
        if "single" in self.sorts:
            return HAND_SIZE
        return HAND_SIZE // (2 if "pair" in self.sorts or "knitted" in self.sorts else 3)

    def admits(self, group: Group, seat: int, prevailing: int) -> bool:
        return self.admits_lying(group) and self.admits_tiles(group.kinds, seat, prevailing)

    def admits_lying(self, group: Group) -> bool:
        """The half of the property that no tile affects."""
        return (
            group.sort in self.sorts
            and self.melded in (None, group.melded)
            and self.concealed in (None, group.concealed)
        )

    def admits_tiles(self, kinds: tuple[int, ...], seat: int, prevailing: int) -> bool:
        return (self.within == "any" or kinds_of(self.within, seat, prevailing).issuperset(kinds)) and (
            self.holding == "any" or not kinds_of(self.holding, seat, prevailing).isdisjoint(kinds)
        )

    def __str__(self) -> str:
        return self.phrase(plural=False)

    def phrase(self, plural: bool) -> str:
        sorts = {Groups.sorts: "group", "chow pung kong": "set"}.get(self.sorts, self.sorts)
        # A pung that a discard completed is neither melded nor concealed. No kong is like that.
        is_kong = self.sorts == "kong" and self.concealed is None
        unmelded = _("concealed {groups}") if is_kong else _("unmelded {groups}")
        phrase = listed((_sort_name(sort, 1 + plural) for sort in sorts.split()), "or")
        for pattern in (
            self.concealed is not None
            and (_("concealed {groups}") if self.concealed else _("exposed {groups}")),
            self.melded is not None and (_("melded {groups}") if self.melded else unmelded),
        ):
            phrase = pattern.format(groups=phrase) if pattern else phrase
        if self.within != "any":
            phrase = _("{groups} of {tiles}").format(groups=phrase, tiles=tiles_in_words(self.within))
        if self.holding != "any":
            phrase = _("{groups} holding {tiles}").format(groups=phrase, tiles=tiles_in_words(self.holding))
        return phrase


@dataclass(frozen=True)
class Form:
    """The split is in one of these forms, named by their shapes' keys."""

    keys: tuple[str, ...]

    def holds(self, form: str) -> bool:
        return form in self.keys

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.decide(self.holds, reading.forms)

    def __str__(self) -> str:
        names = {
            "standard": _("four sets and a pair"),
            "knitted_straight": _("a knitted straight"),
            "honours_and_knitted": _("honours and knitted tiles"),
            "unfinished": _("a loser's"),
        }
        forms = listed((names.get(key) or key_name(key) for key in self.keys), "or")
        return _("the hand is read as {forms}").format(forms=forms)


@dataclass(frozen=True)
class Matches:
    """The hand fits one of these shapes, however it is being split."""

    shapes: tuple[Shape, ...]

    def holds(self, shape: Shape | None) -> bool:
        return shape in self.shapes

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.decide(self.holds, reading.fits)

    def __str__(self) -> str:
        return _("the hand makes {shapes}").format(
            shapes=listed((_(shape.name) for shape in self.shapes), "or")
        )


@dataclass(frozen=True)
class Every:
    """Every group of the split has a property."""

    groups: Groups

    def holds(self, group: Group, seat: int, prevailing: int) -> bool:
        return self.groups.admits(group, seat, prevailing)

    def literal(self, reading: "UnknownReading") -> "Literal":
        return ~reading.has(lambda group, seat, prevailing: not self.holds(group, seat, prevailing))

    def __str__(self) -> str:
        if self.groups == Groups(within=self.groups.within):
            return _("all the tiles are {tiles}").format(tiles=tiles_in_words(self.groups.within))
        if self.groups == Groups(holding=self.groups.holding):
            return _("all the groups hold {tiles}").format(tiles=tiles_in_words(self.groups.holding))
        return _("all the groups are {groups}").format(groups=self.groups.phrase(plural=True))


@dataclass(frozen=True)
class Count:
    """The number of groups with a property lies in a range."""

    groups: Groups
    least: int
    most: int = HAND_SIZE

    def holds(self, count: int) -> bool:
        return self.least <= count <= self.most

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.among(
            reading.count(self.groups.admits), filter(self.holds, range(HAND_SIZE + 1))
        )

    def __str__(self) -> str:
        if self.most == 0:
            return _("there is no {group}").format(group=self.groups)
        sentence = {
            self.least: _("the hand has exactly {least} {groups}"),
            HAND_SIZE: _("the hand has at least {least} {groups}"),
        }.get(self.most, _("the hand has {least} to {most} {groups}"))
        groups = self.groups.phrase(plural=(self.least if self.most == HAND_SIZE else self.most) > 1)
        return sentence.format(least=_number(self.least), most=_number(self.most), groups=groups)


@dataclass(frozen=True)
class Suits:
    """How many suits are present, and whether winds, dragons or either are. None leaves it open."""

    counts: tuple[int, ...] = (0, 1, 2, 3)
    honours: bool | None = None
    winds: bool | None = None
    dragons: bool | None = None

    def holds(self, suits: int, winds: bool, dragons: bool) -> bool:
        return (
            suits in self.counts
            and self.honours in (None, winds or dragons)
            and self.winds in (None, winds)
            and self.dragons in (None, dragons)
        )

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.decide(self.holds, reading.suits, reading.winds, reading.dragons)

    def __str__(self) -> str:
        wanted = (
            (self.honours, _("honours"), _("no honours")),
            (self.winds, _("winds"), _("no winds")),
            (self.dragons, _("dragons"), _("no dragons")),
        )
        phrases = [some if on else none for on, some, none in wanted if on is not None]
        if self.counts != Suits.counts:
            names = {
                (0,): _("no suit"),
                (1,): _("just one suit"),
                (3,): _("all three suits"),
                (1, 2, 3): _("suit tiles"),
            }
            some = _("just {count} suits").format(count=listed(map(_number, self.counts), "or"))
            phrases.insert(0, names.get(self.counts, some))
        return _("the hand holds {tiles}").format(tiles=listed(phrases) or _("any tiles"))


@dataclass(frozen=True)
class Fact:
    """One of these facts about the win (bits of `situation.FACTS`) is true or, if `absent`, none is."""

    facts: int
    absent: bool = False
    table: tuple[Circumstance, ...] = field(default=FACTS, repr=False)  # a rule set's, if it adds any

    def holds(self, facts: int) -> bool:
        return bool(facts & self.facts) != self.absent

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.decide(self.holds, reading.facts(self.facts))

    def __str__(self) -> str:
        facts = listed((_(fact.meaning) for fact in self.table if fact.bit & self.facts), "or")
        return _("it is not so that {facts}").format(facts=facts) if self.absent else facts


@dataclass(frozen=True)
class Wait:
    """The winning tile has one of these `groups.PLACEMENTS`."""

    placements: tuple[str, ...]
    sole: bool = True  # no other kind would have completed the thirteen tiles
    outside_knitted: bool = False  # no knitted triple of the split holds its kind

    def holds(self, placement: str, sole: bool, in_knitted: bool) -> bool:
        return (
            placement in self.placements and sole >= self.sole and not (in_knitted and self.outside_knitted)
        )

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.decide(self.holds, reading.placement, reading.sole, reading.in_knitted)

    def __str__(self) -> str:
        places = {
            "edge": [_("the 3 of 123"), _("the 7 of 789")],
            "closed": [_("the middle of a chow")],
            "two-sided": [_("at either end of a chow")],
            "pung": [_("in a pung")],
            "pair": [_("in the pair")],
            "single": [_("a single tile")],
            "knitted": [_("in a knitted triple")],
        }
        where = listed((phrase for each in self.placements for phrase in places[each]), "or")
        return clauses(
            _("the winning tile is {tiles}").format(tiles=where),
            _("and no other tile would have won") * self.sole,
            _("and it is not among the knitted tiles") * self.outside_knitted,
        )


class OfHand(ABC):
    """A word that the kernel does not tabulate, but asks of each hand. A new one needs no change there."""

    @abstractmethod
    def holds(self, kinds: int, winning: int, situation: int) -> bool:
        """From a mask of the kinds held, the winning kind (-1 for a loser), and the situation's code."""

    @abstractmethod
    def literal(self, reading: "UnknownReading") -> "Literal": ...


@dataclass(frozen=True)
class WinsOn(OfHand):
    """The winning tile is one of these."""

    within: str

    def holds(self, kinds: int, winning: int, situation: int) -> bool:
        return winning in kinds_of(self.within)

    def literal(self, reading: "UnknownReading") -> "Literal":
        return reading.logic.any_of(reading.hand.winning[kind] for kind in sorted(kinds_of(self.within)))

    def __str__(self) -> str:
        return _("the winning tile is {tiles}").format(tiles=tiles_in_words(self.within))


@dataclass(frozen=True)
class Each:
    """Scored for each set with a property, and for the pair where the split has just one."""

    groups: Groups

    def literal(self, reading: "UnknownReading", instance: "Instance") -> "Literal":
        return reading.passes(self.groups.admits, instance.groups.bit_length() - 1)

    def __str__(self) -> str:
        return _("there is at least one {group}").format(group=self.groups)


@dataclass(frozen=True)
class Linked:
    """Scored for sets in a relation. These are the fans that the account-once principle limits.

    Each pattern is `TileClass` text listing the lowest tile of each set. With `choose`, any that
    many of them will do.
    """

    sort: str  # "chow", or "pung", which includes kongs
    patterns: tuple[str, ...]
    choose: int = 0

    @cached_property
    def figures(self) -> tuple[tuple[int, ...], ...]:
        """Every combination of sets in the relation, each in ascending order."""
        step = int(self.sort == "chow")
        found: set[tuple[int, ...]] = set()
        for tiles in map(TileClass, self.patterns):
            for binding in rank_and_suit_bindings(tiles.variables):
                lows = tiles.kinds(binding) or ()
                figures = sorted(FIGURE_OF.get((low, low + step, low + 2 * step), -1) for low in lows)
                if figures and figures[0] >= 0:
                    found.update(combinations(figures, self.choose or len(figures)))
        return tuple(sorted(found))

    @property
    def size(self) -> int:
        return len(self.figures[0])

    def literal(self, reading: "UnknownReading", instance: "Instance") -> "Literal":
        return reading.related(instance.groups, self.figures)

    def __str__(self) -> str:
        example = " ".join(str(Group(figure)) for figure in self.figures[0])
        sentence = _("{count} {sets} follow a pattern like {example}")
        return sentence.format(count=_number(self.size), sets=_sort_name(self.sort, 2), example=example)


@dataclass(frozen=True)
class FourCopies:
    """Scored for each of these kinds of which the hand uses all four copies, other than as a kong."""

    within: str

    def literal(self, reading: "UnknownReading", instance: "Instance") -> "Literal":
        return reading.logic.at_least(reading.four_copies(kinds_of(self.within)), instance.nth + 1)

    def __str__(self) -> str:
        among = "" if self.within == "any" else _("among {tiles}").format(tiles=tiles_in_words(self.within))
        return remarked(_("all four copies of one tile are used, but not as a kong"), among)


@dataclass(frozen=True)
class BonusTiles:
    """Scored for each flower or season."""

    def literal(self, reading: "UnknownReading", instance: "Instance") -> "Literal":
        return reading.logic.among(reading.hand.situation.bonus_tiles, [instance.times])

    def __str__(self) -> str:
        return _("the player has a flower or season")


Condition = Form | Matches | Every | Count | Suits | Fact | Wait | OfHand
Scope = Each | Linked | FourCopies | BonusTiles
