"""Seeded winning hands, weighted to rare fans. They raise the parts that are stored, and feed the tests."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from fansolve.notation.hand import Hand
from fansolve.rules.layouts import layouts_of
from fansolve_models.constraints.instances import instances_of
from fansolve_models.groups import FIGURE_KINDS, PAIR, PUNG, SINGLE, Group
from fansolve_models.tiles import COPIES, WIND_LETTERS
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.shapes import (
    FIGURE_BITS,
    MAY_KONG,
    MAY_MELD,
    MUST_MELD,
    WINNING,
    Layout,
    Pick,
    Shape,
)
from fansolve_models.vocabulary.tile_classes import kinds_of
from fansolve_models.vocabulary.words import Linked

# Classes that the free groups of a hand are drawn from, so that the fans of few tiles come up.
_POOLS = (
    *("any", "any", "any", "any", "any", "m", "p", "s", "m honours", "s honours", "p s", "suited", "simples"),
    *(
        "honours",
        "terminals",
        "terminals honours",
        "winds 19m",
        "dragons 123p",
        "23468s F",
        "1234589p 245689s P",
    ),
    *("123", "456", "789", "1234", "6789", "2468", "34567", "123789", "123789 honours", "12345m", "1235789p"),
)
_FREE_SET = MAY_MELD | MAY_KONG


class Sampler:
    """Hands of any winning shape of a rule set, each with arguments for `score` that are possible for it."""

    def __init__(self, rules: Rules, seed: int, *, rare: bool = True) -> None:
        """With `rare` off, hands are four random sets and a pair, as most real wins are."""
        self.random = Random(seed)
        self.rules = rules
        self.rare = rare
        self.shapes = [layouts_of(shape) for shape in instances_of(rules).shapes]
        self.links = [item.per.figures for item in rules.enabled if isinstance(item.per, Linked)]
        self.pools = [
            [figure for figure in range(SINGLE) if kinds_of(pool).issuperset(FIGURE_KINDS[figure])]
            for pool in (_POOLS if rare else ("any",))
        ]

    def __iter__(self) -> Iterator[tuple[Hand, dict[str, Any]]]:
        while True:
            irregular = self.rare and self.random.random() < 0.15
            # Seven pairs and the other open shapes have far more hands than the closed ones.
            shapes = self.shapes[1:3] if self.random.random() < 0.6 and len(self.shapes) > 2 else self.shapes
            layout = self.random.choice(self.random.choice(shapes) if irregular else self.shapes[0])
            if hand := self._hand(layout):
                yield hand, self._situation(hand, layout)

    def of_shape(self, shape: Shape) -> Iterator[tuple[Hand, dict[str, Any]] | None]:
        """Tries for hands of one shape. A try that needs a fifth copy of a tile gives None."""
        while layouts := layouts_of(shape):
            layout = self.random.choice(layouts)
            hand = self._hand(layout)
            yield (hand, self._situation(hand, layout)) if hand else None

    def near(self, figures: Sequence[int]) -> tuple[Hand, dict[str, Any]] | None:
        """A hand of these sets and pairs, lying in any way, and perhaps with one of them changed."""
        changed = list(figures)
        if self.random.random() < 0.6:
            at = self.random.randrange(len(changed))
            pool = self.random.choice(self.pools)
            changed[at] = self.random.choice([f for f in pool if (f < PAIR) == (changed[at] < PAIR)])
        layout = Layout(tuple(figure | (_FREE_SET if figure < PAIR else 0) for figure in changed))
        hand = self._hand(layout)
        return (hand, self._situation(hand, layout)) if hand else None

    def _hand(self, layout: Layout) -> Hand | None:
        random = self.random
        melding = random.choice((0, 0.3, 0.6, 0.9))
        konging = random.choice((0, 0, 0.2, 0.8)) if self.rare else 0.08
        loose: list[int] = []
        declared = []
        winning: list[int] = []
        for piece in (*layout.pieces, *self._free_pieces(layout)):
            kinds = FIGURE_KINDS[piece & FIGURE_BITS]
            melded = bool(piece & MUST_MELD or (piece & MAY_MELD and random.random() < melding))
            if piece & MAY_KONG and kinds[0] == kinds[-1] and random.random() < konging:
                declared.append(Group.declare((*kinds, kinds[0]), melded))
            elif melded:
                declared.append(Group.declare(kinds))
            else:
                loose += kinds
                winning += kinds if piece & WINNING else ()
        if max(Counter([*loose, *(kind for group in declared for kind in group.kinds)]).values()) > COPIES:
            return None
        return Hand(tuple(loose), tuple(declared), random.choice(winning or loose))

    def _free_pieces(self, layout: Layout) -> list[int]:
        random = self.random
        pool = random.choice(self.pools)
        if layout.picks:
            return [figure | pick.rights for pick in layout.picks for figure in self._picked(pick, pool)]
        sets: list[int] = []
        if self.rare and self.links and layout.free_sets == 4 and random.random() < 0.4:
            sets += random.choice(random.choice(self.links))
        chows, pungs = [f for f in pool if f < PUNG], [f for f in pool if PUNG <= f < PAIR]
        chowing = random.choice((0, 0.5, 0.8, 1)) if self.rare else 0.7
        while len(sets) < layout.free_sets:
            sets.append(random.choice(chows if chows and random.random() < chowing else pungs))
        rights = _FREE_SET if layout.free_melded else MAY_KONG
        pairs = random.choices([f for f in pool if f >= PAIR], k=layout.free_pairs)
        return [*(figure | rights for figure in sets), *pairs]

    def _picked(self, pick: Pick, pool: list[int]) -> list[int]:
        if pick.different:
            return self.random.sample(pick.figures, pick.groups)
        return self.random.choices([f for f in pick.figures if f in pool] or pick.figures, k=pick.groups)

    def _situation(self, hand: Hand, layout: Layout) -> dict[str, Any]:
        random = self.random
        odds = 0.1 if self.rare else 0.02
        by = random.choice(("discard", "discard", "self"))
        if random.random() < odds and hand.kinds.count(hand.winning) == 1:
            by = "rob"
        has_kong = any(group.sort == "kong" for group in hand.declared)
        return {
            "by": by,
            "seat": WIND_LETTERS[random.randrange(4) if layout.seat < 0 else layout.seat],
            "prevailing": WIND_LETTERS[random.randrange(4) if layout.prevailing < 0 else layout.prevailing],
            "last_of_wall": by != "rob" and random.random() < odds,
            "replacement": "kong" if by == "self" and has_kong and random.random() < 3 * odds else None,
            "last_tile": hand.loose.count(hand.winning) == 1 and random.random() < odds,
            "flowers": random.randint(1, 8) if random.random() < odds else 0,
        }
