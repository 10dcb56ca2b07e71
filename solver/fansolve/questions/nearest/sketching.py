"""What each word of a condition means for a sketch: which of its hands may meet it, and whether all must.

A word that is not named here is taken to be possible and never certain, which costs only time.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import Final

from fansolve.questions.nearest.outlines import Sketch, slot_of
from fansolve_models.constraints.instances import Clause
from fansolve_models.groups import (
    CLAIMED,
    FIGURE_KINDS,
    FIGURES,
    IN_HAND,
    MELDED,
    PAIR,
    PLACEMENTS,
    STATE_BITS,
    Group,
    placement_of,
)
from fansolve_models.situation import ANY_BONUS_TILE, LAST_TILE, PREVAILING_SHIFT, SEAT_SHIFT, SELF_DRAWN
from fansolve_models.tiles import COPIES, FIRST_DRAGON, FIRST_WIND, KINDS, mask_of
from fansolve_models.vocabulary import words
from fansolve_models.vocabulary.shapes import MAY_KONG, MAY_MELD, Shape
from fansolve_models.vocabulary.tile_classes import kinds_of

Slots = tuple[int, ...]

# The codes of each figure, and of every figure in each state.
_OF_FIGURE: Final = [slot_of(figure | (MAY_MELD | MAY_KONG) * (figure < PAIR)) for figure in range(FIGURES)]
_IN_STATE: Final = [
    sum(_OF_FIGURE) & sum(1 << (figure << STATE_BITS | state) for figure in range(FIGURES))
    for state in range(CLAIMED)
]
_OF_WINDS: Final = [at for at, kinds in enumerate(FIGURE_KINDS) if FIRST_WIND <= kinds[0] < FIRST_DRAGON]
_SUITS: Final = frozenset("mps")
_FAMILIES: Final = ("m", "p", "s", "winds", "dragons")
_PRESENT: Final = [frozenset(some) for size in range(1, 6) for some in combinations(_FAMILIES, size)]


class Sketching:
    """For a win in one of these `situations`, which are all won in the same way."""

    def __init__(self, situations: Sequence[int]) -> None:
        self.situations = situations
        self.winds = {(code >> SEAT_SHIFT & 3, code >> PREVAILING_SHIFT & 3) for code in situations}
        self.codes = cache(self._codes)
        self.facts = cache(self._facts)

    def is_possible(self, clause: Clause) -> bool:
        """By the facts of the win alone."""
        if isinstance(clause.item.per, words.BonusTiles) and not self.situations[0] & ANY_BONUS_TILE:
            return False
        return any(self.facts(clause))

    def needs_last_tile(self, clause: Clause) -> bool:
        return not self.facts(clause)[0]

    def meeting(self, clause: Clause, sketch: Sketch) -> Iterator[Sketch]:
        """Sketches that between them hold every hand of this one that meets the clause's conditions."""
        sketches = self._all(clause.when, sketch)
        if self.needs_last_tile(clause):
            return (each for narrowed in sketches for each in _with_last_tile(narrowed))
        return sketches

    def scoring(self, clause: Clause, sketch: Sketch, times: int = 1) -> Iterable[Sketch]:
        """The same for its scope, where it is to be found so many times."""
        match clause.item.per:
            case words.Each(groups=groups):
                return _having(sketch, [(self.codes(groups)[0], times)])
            case words.Linked(figures=combos):
                return (
                    each
                    for figures in combos
                    for each in _having(sketch, [(_OF_FIGURE[at], n) for at, n in Counter(figures).items()])
                )
            case words.FourCopies(within=within):
                return (
                    each
                    for kind in sorted(kinds_of(within))
                    for needs in _making_up(kind, COPIES, _IN_STATE[IN_HAND] | _IN_STATE[MELDED])
                    for each in _having(sketch, needs)
                )
        return [sketch]

    def finding(self, clause: Clause, sketch: Sketch) -> Iterator[Sketch]:
        """The same for both."""
        return (each for met in self.meeting(clause, sketch) for each in self.scoring(clause, met))

    def most_times(self, clause: Clause, sketch: Sketch, instances: int) -> int:
        """How many of its instances a hand of the sketch can have."""
        scope = clause.item.per
        return self._span(scope.groups, sketch.slots)[-1] if isinstance(scope, words.Each) else instances

    def is_certain(self, clause: Clause, sketch: Sketch, form: Shape) -> bool:
        """Whether every hand of the sketch, read in this form, is found to have it."""
        return all(self._is_certain(word, sketch.slots, form) for word in (*clause.when, clause.item.per))

    def _all(self, conditions: Sequence[words.Condition], sketch: Sketch) -> Iterator[Sketch]:
        if not conditions:
            yield sketch
            return
        for narrowed in self._narrowed(conditions[0], sketch):
            yield from self._all(conditions[1:], narrowed)

    def _narrowed(self, word: words.Condition, sketch: Sketch) -> Iterable[Sketch]:
        size = len(sketch.slots)
        match word:
            case words.Every(groups=groups):
                return _having(sketch, [(self.codes(groups)[0], size)])
            case words.Count(groups=groups, least=least, most=most):
                may, must = self.codes(groups)
                return _having(sketch, [(may, least), (~must, size - most)])
            case words.Suits():
                return (each for terms in _as_groups(word) for each in self._all(terms, sketch))
            case words.Wait():
                placements, codes = _placing(word)
                return _having(sketch._replace(placements=sketch.placements & placements), [(codes, 1)])
            case words.WinsOn(within=within):
                winning = sketch.winning & mask_of(kinds_of(within))
                holding = self.codes(words.Groups(holding=within))[0] & _IN_STATE[IN_HAND]
                return _having(sketch._replace(winning=winning), [(holding, 1)])
        return [sketch]

    def _is_certain(self, word: words.Condition | words.Scope | None, slots: Slots, form: Shape) -> bool:
        match word:
            case None:
                return True
            case words.Form():
                return word.holds(form.key)
            case words.Matches():
                return word.holds(form)
            case words.Fact():
                return all(word.holds(code | last) for code in self.situations for last in (0, LAST_TILE))
            case words.Every(groups=groups):
                return self._span(groups, slots).start == len(slots)
            case words.Count(groups=groups):
                return all(map(word.holds, self._span(groups, slots)))
            case words.Suits():
                spans = {name: self._span(words.Groups(holding=name), slots) for name in _FAMILIES}
                sure = {name for name, span in spans.items() if span.start}
                possible = {name for name, span in spans.items() if span.stop > 1}
                return all(_suits_hold(word, present) for present in _PRESENT if sure <= present <= possible)
            case words.Each(groups=groups):
                sets = self.codes(words.Groups("chow pung kong"))[1]
                return bool(self._span(groups, tuple(slot for slot in slots if not slot & ~sets)).start)
            case words.Linked(figures=combos, size=size):
                fixed = sorted(at for slot in slots for at in range(PAIR) if not slot & ~_OF_FIGURE[at])
                return any(some in combos for some in combinations(fixed, size))
        return False

    def _span(self, groups: words.Groups, slots: Slots) -> range:
        """How many such groups the slots can hold."""
        may, must = self.codes(groups)
        return range(sum(not slot & ~must for slot in slots), sum(bool(slot & may) for slot in slots) + 1)

    def _codes(self, groups: words.Groups) -> tuple[int, int]:
        """The groups that may have a property when the hand is scored, and those that must."""
        may, must = 0, -1
        for claimed in {False, not self.situations[0] & SELF_DRAWN}:
            for winds in self.winds:
                codes = _by_lying(groups, claimed) & _by_tiles(groups, *winds)
                may, must = may | codes, must & codes
        return may, must

    def _facts(self, clause: Clause) -> list[bool]:
        """Whether its facts can hold without a Last Tile, and with one."""
        facts = [word for word in clause.when if isinstance(word, words.Fact)]
        return [
            any(all(word.holds(code | last) for word in facts) for code in self.situations)
            for last in (0, LAST_TILE)
        ]


def with_declared(slots: Slots, declared: Sequence[int], claims: bool) -> Iterator[Slots]:
    """Each way to give the declared sets their slots. The others lose the states that they cannot reach."""
    if not declared:
        reached = tuple(slot & (_IN_STATE[IN_HAND] | _IN_STATE[MELDED] * claims) for slot in slots)
        yield from [reached] * all(reached)
        return
    for at in {slots.index(slot) for slot in slots if slot >> declared[0] & 1}:
        for rest in with_declared(slots[:at] + slots[at + 1 :], declared[1:], claims):
            yield 1 << declared[0], *rest


def _having(sketch: Sketch, needs: Sequence[tuple[int, int]]) -> Iterator[Sketch]:
    """Its hands that have, for each need, at least so many groups among some codes."""
    found = [sketch.slots]
    for codes, count in needs:
        found = [narrowed for slots in found for narrowed in _at_least(slots, codes, count)]
    return (Sketch(slots, *sketch[1:]) for slots in found)


@lru_cache(maxsize=8192)
def _at_least(slots: Slots, codes: int, count: int) -> list[Slots]:
    count -= sum(not slot & ~codes for slot in slots)
    if count <= 0:
        return [slots]
    found = []
    for chosen in dict.fromkeys(combinations(sorted(s for s in slots if 0 != s & codes != s), count)):
        rest = list(slots)
        for slot in chosen:
            rest.remove(slot)
        found.append(tuple(sorted(rest + [slot & codes for slot in chosen])))
    return found


def _with_last_tile(sketch: Sketch) -> Iterator[Sketch]:
    """One copy is in hand. Whether those in the melds are all the others depends on the tiles seen."""
    for kind, face_up in product(range(KINDS), range(COPIES)):
        in_hand = _holding(kind, 1) & _IN_STATE[IN_HAND]
        for needs in _making_up(kind, face_up, _IN_STATE[MELDED]) if sketch.winning >> kind & 1 else ():
            yield from _having(sketch._replace(winning=1 << kind, face_up=face_up), [(in_hand, 1), *needs])


def _making_up(kind: int, copies: int, states: int) -> Iterator[list[tuple[int, int]]]:
    """Each way for groups in these states to hold so many copies, as needs."""
    for threes, twos in product(range(2), range(3)):
        counts = {3: threes, 2: twos, 1: copies - 3 * threes - 2 * twos}
        if counts[1] >= 0:
            yield [(_holding(kind, each) & states, count) for each, count in counts.items() if count]


@cache
def _holding(kind: int, copies: int) -> int:
    return sum(
        codes for codes, kinds in zip(_OF_FIGURE, FIGURE_KINDS, strict=True) if kinds.count(kind) == copies
    )


@cache
def _placing(word: words.Wait) -> tuple[int, int]:
    """The placements that it allows, and the groups in which a tile can have one."""
    allowed = [name for name in PLACEMENTS if word.holds(name, True, False)]
    figures = {
        at for at, kinds in enumerate(FIGURE_KINDS) for kind in kinds if placement_of(at, kind) in allowed
    }
    return mask_of(map(PLACEMENTS.index, allowed)), sum(map(slot_of, figures))


@cache
def _as_groups(word: words.Suits) -> list[list[words.Condition]]:
    """For each widest choice of suits and honours: no other tiles, and a group of each that is needed."""
    allowed = [present for present in _PRESENT if _suits_hold(word, present)]
    return [
        [
            words.Every(words.Groups(within=" ".join(sorted(widest)))),
            *(
                words.Count(words.Groups(holding=name), 1)
                for name in sorted(widest.intersection(*(each for each in allowed if each <= widest)))
            ),
        ]
        for widest in allowed
        if not any(widest < other for other in allowed)
    ]


def _suits_hold(word: words.Suits, present: frozenset[str]) -> bool:
    return word.holds(len(present & _SUITS), "winds" in present, "dragons" in present)


@lru_cache(maxsize=1024)
def _by_lying(groups: words.Groups, claimed: bool) -> int:
    """With `claimed`, a pung in hand is taken to be the one that a discard completes."""
    found = 0
    for (sort, state), (figure, codes) in _sorts().items():
        lies = CLAIMED if claimed and (sort, state) == ("pung", IN_HAND) else state
        found |= codes * groups.admits_lying(Group(figure, lies))
    return found


@cache
def _sorts() -> dict[tuple[str, int], tuple[int, int]]:
    """By sort and state: one such figure, and the codes of all."""
    sorts: dict[tuple[str, int], tuple[int, int]] = {}
    for figure, state in product(range(FIGURES), range(CLAIMED)):
        if codes := _OF_FIGURE[figure] & _IN_STATE[state]:
            key = Group(figure, state).sort, state
            sorts[key] = figure, codes | sorts.get(key, (0, 0))[1]
    return sorts


@lru_cache(maxsize=4096)
def _by_tiles(groups: words.Groups, seat: int, prevailing: int) -> int:
    """Only the winds' own figures are asked again for other winds."""
    others = _by_tiles(groups, 0, 0) & ~sum(_OF_FIGURE[at] for at in _OF_WINDS) if seat or prevailing else 0
    asked = _OF_WINDS if seat or prevailing else range(FIGURES)
    return others | sum(
        _OF_FIGURE[at] for at in asked if groups.admits_tiles(FIGURE_KINDS[at], seat, prevailing)
    )
