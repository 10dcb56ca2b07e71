"""Finds the selection parts that the built-in rule sets give rise to. One that is missed is only slower."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from operator import attrgetter

from fansolve.kernel import store
from fansolve.kernel.engines import Engine
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import clash
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.score import score
from fansolve.questions.survey.samples import Sampler
from fansolve_models.constraints.instances import PAIR_POSITION, SETS, Instances, instances_of
from fansolve_models.groups import SINGLE
from fansolve_models.hands import PlainHand
from fansolve_models.situation import Situation
from fansolve_models.vocabulary.rules import Rules

_SEED = 0
_MOST_RIVALS = 5  # every order of values is stored for up to this many


def parts_met(rule_sets: Sequence[Rules], variants: Sequence[Rules]) -> set[bytes]:
    """Rule sets with the same forms and scheme share their hands. `variants` are met less, and get fewer."""
    families = defaultdict(list)
    for rules in rule_sets:
        families[rules.base_forms, rules.scheme].append(rules)
    parts = {
        store.rivals(values) for n in range(2, _MOST_RIVALS + 1) for values in product(range(n), repeat=n)
    }
    for alike in families.values():
        # Fans that absorb others make large and rare parts.
        tangled = any(any(instances_of(rules).absorbs) for rules in alike)
        parts |= _parts_of(alike, 2_000_000 if tangled else 100_000)
    return parts | _parts_of(variants, 30_000)


def _parts_of(alike: Sequence[Rules], count: int) -> set[bytes]:
    parts: set[bytes] = set()
    engines = [Engine(rules, False) for rules in alike]
    scorers = [engine.take() for engine in engines]
    _explore(scorers, Sampler(alike[0], _SEED), count)
    for engine, scorer in zip(engines, scorers, strict=True):
        for item in filter(attrgetter("winner"), engine.rules.enabled):
            situation = item.example_situation.code_under(engine.facts)
            _score_every_way([scorer], Hand.parse(item.example), situation)
        selection = scorer.parts
        met = {order for part in selection.memo.all_keys() for order in _orders(part, engine.instances)}
        parts.update(store.plainest(selection.content_of(order)) for order in met)
    return parts


def _explore(scorers: list[Scorer], sampler: Sampler, count: int) -> None:
    """Rare parts lie near each other, so most hands are variations on one that raised a new part."""
    fresh = iter(sampler)
    fruitful: list[list[int]] = []
    known = 0
    for turn in range(count):
        varied = sampler.near(sampler.random.choice(fruitful)) if fruitful and turn % 4 else None
        hand, arguments = varied or next(fresh)
        _score_every_way(scorers, hand, Situation(**arguments).code)
        known, before = sum(scorer.parts.memo.count for scorer in scorers), known
        if known > before:
            figures = [group.figure for group in score(hand, rules=sampler.rules, **arguments).split]
            if max(figures) < SINGLE:
                fruitful.append(figures)


def _score_every_way(scorers: list[Scorer], hand: PlainHand, situation: int) -> None:
    for scorer in scorers:
        scorer.tiles.load(hand)
        for kind in set(hand.loose):
            scorer.tiles.winning = kind
            if not clash(scorer.tiles, situation):
                scorer.score(situation)


def _orders(part: tuple[int, ...], instances: Instances) -> Iterator[tuple[int, ...]]:
    """The same part with the four sets in every order, which other melds or suits would give."""
    members = [instances.all[index] for index in part]
    for order in permutations(range(SETS)):
        moved = [
            each._replace(
                groups=sum((each.groups >> at & 1) << to for at, to in enumerate((*order, PAIR_POSITION)))
            )
            for each in members
        ]
        yield tuple(sorted(instances.index_of[each] for each in moved))
