"""`score_loser`: what thirteen tiles are worth when another player has won."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from fansolve.kernel.engines import Engine, engine_for
from fansolve.kernel.loose_sets import loose_sets
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.scoring.readings import Found, Reading, Split, reading_of
from fansolve.shown import Shown
from fansolve_models.constraints.instances import Clause
from fansolve_models.groups import FIGURE_KINDS, PAIR, SINGLE
from fansolve_models.signatures import (
    Declared,
    EngineName,
    Flowers,
    HandGiven,
    RulesGiven,
    Seasons,
    Text,
    Wind,
)
from fansolve_models.situation import DISCARD, SEATED, SELF_DRAWN, Situation
from fansolve_models.tiles import HAND_SIZE, kinds_in
from fansolve_models.vocabulary.items import Case, Item
from fansolve_models.vocabulary.rules import Rules
from fansolve_models.vocabulary.words import Condition, Count, Each, Form

STANDING = (*SEATED, "declared")  # what of a situation a loser has


@dataclass(frozen=True, repr=False)
class LoserScore(Shown):
    """The best arrangement of a hand that did not win. Of `situation`, what is `STANDING` matters."""

    hand: Hand
    reading: Reading
    situation: Situation
    rules: Rules
    fishing: Item | None = None  # the hand that it lacks one tile for, where it is scored for that

    @property
    def points(self) -> int:
        return self.reading.points

    @property
    def fans(self) -> tuple[Found, ...]:
        """Each instance that was counted, with its sets."""
        return self.reading.counted

    @property
    def split(self) -> Split:
        return self.reading.split

    def __repr__(self) -> str:
        return f"<LoserScore {self.points}: {', '.join(map(str, self.fans))}>"


def score_loser(
    hand: HandGiven,
    *,
    rules: RulesGiven = "classical",
    seat: Wind = None,
    prevailing: Wind = None,
    flowers: Flowers = None,
    seasons: Seasons = None,
    declared: Declared = None,
    notation: Text = None,
    engine: EngineName = None,
) -> LoserScore:
    """The score of thirteen tiles, arranged to best advantage, or as fishing where the rules pay for that.

    Only the items that a rule set gives to any player count, so under an MCR rule set the total is 0.
    """
    prepared, tiles = engine_for(rules, engine), Tiles()
    stated = load_hand(tiles, hand, HAND_SIZE - 1, notation)
    given = Situation.merged(
        stated, seat=seat, prevailing=prevailing, flowers=flowers, seasons=seasons, declared=declared
    )
    situation = Situation(**{name: getattr(given, name) for name in STANDING})
    code = situation.code_under(prepared.facts) & ~DISCARD  # no fact about a win holds
    held, scheme = Hand(*tiles.parts()), prepared.rules.scheme
    arrangements = list(_arrangements(held, loose_sets(tiles, prepared.live), scheme.losers_pairs))
    scores = []
    for clause in (None, *_fished_for(prepared, held, code)):
        reading = _best(engine_for(losers_rules(prepared.rules, clause), engine), held, arrangements, code)
        fishing = clause and any(found.key == clause.item.key for found in reading.counted)
        scores.append(
            LoserScore(held, reading, situation, prepared.rules, clause.item if clause and fishing else None)
        )
    return max(scores, key=lambda each: (each.points, each.fishing is not None))


def _arrangements(hand: Hand, choices: list[list[int]], most_pairs: int) -> Iterator[list[int]]:
    """The figures of the loose groups: each choice of sets, then pairs and single tiles of the rest."""
    for sets in choices:
        left = Counter(hand.loose) - Counter(kind for figure in sets for kind in FIGURE_KINDS[figure])
        twins = [kind for kind, copies in left.items() for _ in range(copies // 2)]
        for pairs in (chosen for size in range(most_pairs + 1) for chosen in combinations(twins, size)):
            singles = (left - Counter(2 * pairs)).elements()
            yield [*sets, *(PAIR + kind for kind in pairs), *(SINGLE + kind for kind in singles)]


def _best(engine: Engine, hand: Hand, arrangements: list[list[int]], code: int) -> Reading:
    with engine.lend() as scorer:
        scorer.tiles.load(hand)
        traces = [scorer.score_loser(groups, code) for groups in arrangements]
    # Among equal scores, the one with the fewest odd tiles looks as a player would lay it out.
    return reading_of(max(traces, key=lambda trace: (trace.rank, -len(trace.groups))), engine.instances, 0)


def _fished_for(engine: Engine, hand: Hand, code: int) -> list[Clause]:
    """The hands that score alone which one more tile would make, drawn or claimed in the ordinary way."""
    if not (engine.rules.scheme.fishing and engine.rules.scheme.losers_score):
        return []
    found: set[int] = set()
    with engine.lend() as scorer:
        scorer.tiles.load(hand)
        waits = scorer.waits(code)
        for kind in kinds_in(waits & ~scorer.tiles.owned_outright()):
            scorer.take_wait(kind, waits, code)
            for way in (DISCARD, SELF_DRAWN):
                found.update(index for trace in scorer.traces(code | way) for index in trace.found)
            scorer.give_back()
    clauses = dict.fromkeys(engine.instances.all[index].clause for index in sorted(found))
    return [clause for clause in clauses if clause.alone]


@lru_cache(maxsize=256)
def losers_rules(rules: Rules, fishing: Clause | None = None) -> Rules:
    """The rule set that a loser's arrangements are scored under."""
    scheme = rules.scheme
    items = [
        _for_losers(item, scheme.losers_pairs)
        for item in rules.enabled
        if item.losers and scheme.losers_score
    ]
    if fishing:
        hand, points = fishing.item, round(fishing.points * scheme.fishing)
        item = Item(
            hand.key,
            f"{hand.name} (fishing)",
            hand.description,
            chinese=hand.chinese and f"{hand.chinese}（听牌）",
        )
        items = [each for each in items if each.key != hand.key]
        items.insert(0, replace(item, points=points, doubles=fishing.doubles, alone=True, keeps=hand.keeps))
    return Rules(rules.name, "", tuple(items), scheme=scheme, facts=rules.facts)


def _for_losers(item: Item, most_pairs: int) -> Item:
    """An unfinished hand has no form. A scope sees only a lone pair, so several are counted instead."""

    def formless(when: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return tuple(word for word in when if not isinstance(word, Form))

    cases = [replace(case, when=formless(case.when)) for case in item.cases]
    item = replace(item, when=formless(item.when), cases=tuple(cases))
    if most_pairs == 1 or not (isinstance(item.per, Each) and item.per.groups.sorts == "pair"):
        return item
    counted = (
        replace(
            case,
            when=(*case.when, Count(item.per.groups, times, times)),
            points=times * (item.points if case.points is None else case.points),
            doubles=times * (item.doubles if case.doubles is None else case.doubles),
        )
        for case in cases or [Case(())]
        for times in range(1, most_pairs + 1)
    )
    return replace(item, per=None, cases=tuple(counted))
