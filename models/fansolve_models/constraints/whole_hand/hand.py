"""The unknown tiles and the unknown situation: all that `score` would be given."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from ortools.sat.python.cp_model import IntVar

from fansolve_models import situation as facts
from fansolve_models.constraints.instances import SETS
from fansolve_models.constraints.whole_hand.logic import Literal, Logic, Number, total
from fansolve_models.errors import HandError
from fansolve_models.groups import CONCEALED_KONG, MELDED, MELDED_KONG, PAIR, PUNG, Group
from fansolve_models.hands import PlainHand
from fansolve_models.situation import (
    MOST_BONUS_TILES,
    REPLACEMENTS,
    WAYS,
    Circumstance,
    Situation,
    declared_bits,
)
from fansolve_models.tiles import COPIES, HAND_SIZE, KINDS, NAMES, WIND_LETTERS

Values = Callable[[Number], int]  # the value of an expression in one solution

DECLARABLE = (
    *(Group(figure, MELDED) for figure in range(PAIR)),
    *(Group(figure, state) for figure in range(PUNG, PAIR) for state in (CONCEALED_KONG, MELDED_KONG)),
)
_NUMBERS = (1, 2, 3, 4)
_MANNER = ("by", "seat", "last_of_wall", "replacement", "first_turn")


class UnknownSituation:
    """`fields` has a literal for each value of each argument of `Situation`, but for the bonus tiles."""

    def __init__(self, logic: Logic, circumstances: Sequence[Circumstance]) -> None:
        self.circumstances = circumstances
        manners = logic.one_of(_manners())
        self.fields: dict[str, dict[object, Literal]] = {
            name: {
                value: logic.any_of(x for manner, x in manners.items() if getattr(manner, name) == value)
                for value in dict.fromkeys(getattr(manner, name) for manner in manners)
            }
            for name in _MANNER
        }
        self.last_tile = logic.new()  # as stated, before the melds are looked at
        self.fields["last_tile"] = {False: ~self.last_tile, True: self.last_tile}
        self.fields["prevailing"] = dict(logic.one_of(list[object](WIND_LETTERS)))
        self.seat = [self.fields["seat"][wind] for wind in WIND_LETTERS]
        self.prevailing = [self.fields["prevailing"][wind] for wind in WIND_LETTERS]
        codes = [(manner.code, x) for manner, x in manners.items()]
        self.facts = {f.bit: logic.any_of(x for code, x in codes if code & f.bit) for f in facts.FACTS}
        declarable = [fact for fact in circumstances if fact.argument == "declared"]
        self.declared = {fact.key: logic.new() for fact in declarable}
        self.facts |= {fact.bit: self.declared[fact.key] for fact in declarable}
        self._add_bonus_tiles(logic)

    def _add_bonus_tiles(self, logic: Logic) -> None:
        self.flowers = [logic.new() for _ in _NUMBERS]
        self.seasons = [logic.new() for _ in _NUMBERS]
        self.unnumbered = logic.model.new_int_var(0, MOST_BONUS_TILES, "")
        for flower in self.flowers:
            logic.model.add(self.unnumbered == 0).only_enforce_if(flower)
        self.bonus_tiles = logic.named(
            total([self.unnumbered, *self.flowers, *self.seasons]), MOST_BONUS_TILES
        )
        self.facts[facts.ANY_BONUS_TILE] = logic.at_least(self.bonus_tiles, 1)
        logic.implies([self.facts[facts.FLOWER_REPLACEMENT]], self.facts[facts.ANY_BONUS_TILE])
        for held, own, every in (
            (self.flowers, facts.OWN_FLOWER, facts.ALL_FLOWERS),
            (self.seasons, facts.OWN_SEASON, facts.ALL_SEASONS),
        ):
            self.facts[own] = logic.any_of(map(logic.all_of, zip(self.seat, held, strict=True)))
            self.facts[every] = logic.all_of(held)

    def has(self, logic: Logic, name: str, value: object) -> Literal:
        """Whether one argument of `Situation` has this value, in its usual spelling."""
        if name in self.fields:
            return self.fields[name][value]
        if name == "declared":
            bits = declared_bits(self.circumstances, value)
            declarable = (fact.bit for fact in self.circumstances if fact.key in self.declared)
            return logic.all_of(self.facts[bit] if bits & bit else ~self.facts[bit] for bit in declarable)
        numbers = value if isinstance(value, tuple) else ()
        held = self.flowers if name == "flowers" else self.seasons
        literals = [x if number in numbers else ~x for number, x in zip(_NUMBERS, held, strict=True)]
        if name == "flowers":
            literals.append(logic.among(self.unnumbered, [value if isinstance(value, int) else 0]))
        return logic.all_of(literals)

    def equals(self, logic: Logic, situation: Situation) -> Literal:
        return logic.all_of(self.has(logic, name, value) for name, value in vars(situation).items())

    def read(self, value: Values) -> Situation:
        flowers, seasons = (
            tuple(number for number, x in zip(_NUMBERS, held, strict=True) if value(x))
            for held in (self.flowers, self.seasons)
        )
        stated = {name: next(v for v, x in field.items() if value(x)) for name, field in self.fields.items()}
        stated["declared"] = [key for key, x in self.declared.items() if value(x)]
        return Situation(flowers=flowers or value(self.unnumbered), seasons=seasons, **stated)  # type: ignore[arg-type]


def _manners() -> Iterator[Situation]:
    """The combinations that `Situation` itself accepts."""
    for values in product(WAYS, WIND_LETTERS, (False, True), REPLACEMENTS, (False, True)):
        with suppress(HandError):
            yield Situation(**dict(zip(_MANNER, values, strict=True)))  # type: ignore[arg-type]


class UnknownHand:
    """By kind: the copies `owned`, those that are `loose`, and those `counted` if a kong is three tiles."""

    def __init__(self, logic: Logic, circumstances: Sequence[Circumstance]) -> None:
        model = logic.model
        self.situation = UnknownSituation(logic, circumstances)
        self.declared = {
            group: model.new_int_var(0, SETS if group.sort == "chow" else 1, str(group))
            for group in DECLARABLE
        }
        self.declares = {group: logic.at_least(number, 1) for group, number in self.declared.items()}
        self.winning = list(logic.one_of(range(KINDS)).values())
        self.loose = [model.new_int_var(0, COPIES, "") for _ in range(KINDS)]
        shown: list[list[IntVar]] = [[] for _ in range(KINDS)]
        kongs: list[list[IntVar]] = [[] for _ in range(KINDS)]
        for group, number in self.declared.items():
            for kind in group.kinds:
                shown[kind].append(number)
            if group.sort == "kong":
                kongs[group.kinds[0]].append(number)
        self.owned = [logic.named(self.loose[k] + total(shown[k]), COPIES, NAMES[k]) for k in range(KINDS)]
        self.counted = [logic.named(self.owned[k] - total(kongs[k]), COPIES) for k in range(KINDS)]
        model.add(total(self.counted) == HAND_SIZE)
        model.add(total(self.loose) + 3 * total(self.declared.values()) == HAND_SIZE)
        self.melded = logic.any_of(x for group, x in self.declares.items() if group.melded)
        self.facts = dict(self.situation.facts)
        self._add_winning_tile(logic)

    def _add_winning_tile(self, logic: Logic) -> None:
        """The situations that these tiles cannot have been won in, and the one that they prove."""
        alone = logic.any_of(self._winning_with(logic, self.loose, 1))
        unique = logic.any_of(self._winning_with(logic, self.owned, 1))
        fourth = logic.any_of(self._winning_with(logic, self.owned, COPIES))
        kongs = [x for group, x in self.declares.items() if group.sort == "kong"]
        logic.implies([self.facts[facts.KONG_REPLACEMENT]], *kongs)
        logic.implies([self.facts[facts.ROBBED]], unique)
        logic.implies([self.situation.last_tile], alone)
        logic.implies([self.facts[facts.FIRST_TURN], logic.any_of(self.declares.values())])
        self.facts[facts.LAST_TILE] = logic.any_of([self.situation.last_tile, logic.all_of([alone, fourth])])

    def _winning_with(self, logic: Logic, counts: list[IntVar], copies: int) -> Iterator[Literal]:
        for winning, count in zip(self.winning, counts, strict=True):
            yield logic.all_of([winning, logic.among(count, [copies])])

    def has_tiles(self, logic: Logic, hand: PlainHand) -> Literal:
        """Whether it is these loose tiles and declared sets, whichever tile wins."""
        return logic.all_of(
            [
                *(logic.among(self.loose[kind], [copies]) for kind, copies in Counter(hand.loose).items()),
                *(logic.among(self.declared[group], [n]) for group, n in Counter(hand.declared).items()),
            ]
        )

    def equals(self, logic: Logic, hand: PlainHand) -> Literal:
        assert hand.winning is not None
        return logic.all_of([self.has_tiles(logic, hand), self.winning[hand.winning]])

    def read(self, value: Values) -> PlainHand:
        return PlainHand(
            tuple(kind for kind, copies in enumerate(self.loose) for _ in range(value(copies))),
            tuple(group for group, number in self.declared.items() for _ in range(value(number))),
            next(kind for kind, x in enumerate(self.winning) if value(x)),
        )
