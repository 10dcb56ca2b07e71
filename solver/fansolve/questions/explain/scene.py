"""What conditions can ask about a hand, gathered once from the kernel."""

from dataclasses import dataclass, replace

from fansolve.kernel.engines import Engine
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.readings import Found, Reading
from fansolve.questions.scoring.results import Score
from fansolve_models.constraints.instances import Clause, Instance, Instances
from fansolve_models.situation import Situation
from fansolve_models.tiles import COPIES, WIND_LETTERS, kinds_in
from fansolve_models.vocabulary.shapes import Shape


@dataclass(frozen=True)
class Scene:
    engine: Engine
    score: Score
    hand: Hand
    winning: int
    situation: Situation
    readings: tuple[Reading, ...]  # best first
    shapes: frozenset[Shape]  # all that the hand fits
    waits: tuple[int, ...]  # those that count for the wait fans
    spent: tuple[int, ...]  # kinds that fit the thirteen tiles, but of which they hold all four

    @property
    def instances(self) -> Instances:
        return self.engine.instances

    @property
    def best(self) -> Reading:
        return self.readings[0]

    @property
    def winds(self) -> tuple[int, int]:
        return WIND_LETTERS.index(self.situation.seat), WIND_LETTERS.index(self.situation.prevailing)

    def instance(self, index: int) -> Instance:
        return self.instances.all[index]

    def alone(self, found: Found) -> bool:
        return self.instance(found.instance).clause.alone

    def clauses(self, key: str) -> list[Clause]:
        return [clause for clause in self.instances.clauses if clause.item.key == key]


def scene_of(score: Score, engine: Engine) -> Scene:
    hand, situation = score.hand, score.situation
    winning = hand.winning
    assert winning is not None
    code = situation.code_under(engine.facts)
    with engine.lend() as scorer:
        scorer.tiles.load(hand)
        shapes = engine.shapes_matched(scorer, code)
        scorer.give_back()
        by_shape = scorer.waits(code)
        waits = kinds_in(scorer.counted_waits(by_shape))
    spent = tuple(kind for kind in kinds_in(by_shape) if kind != winning and hand.kinds.count(kind) == COPIES)
    best, *others = score.readings
    if not any(found.item.fallback for found in best.counted):
        others = [_without_fallback(reading) for reading in others]
    return Scene(engine, score, hand, winning, situation, (best, *others), frozenset(shapes), waits, spent)


def _without_fallback(reading: Reading) -> Reading:
    """Taken alone, a reading with no fan is a Chicken Hand. Beside one that scores, it is worth nothing."""
    lost = sum(found.points for found in reading.counted if found.item.fallback)
    if not lost:
        return reading
    candidates = tuple(replace(f, counted=False) if f.item.fallback else f for f in reading.candidates)
    return Reading(reading.split, candidates, reading.points - lost, reading.basic - lost)
