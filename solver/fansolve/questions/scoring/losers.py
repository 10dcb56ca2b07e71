"""`score_loser`: what thirteen tiles are worth when another player has won."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from fansolve.kernel.engines import engine_for
from fansolve.notation.hand import Hand
from fansolve.questions.scoring.arguments import load_hand
from fansolve.questions.scoring.readings import Found, Reading, Split, reading_of
from fansolve.shown import Shown
from fansolve_models import groups
from fansolve_models.groups import FIGURE_KINDS, Group
from fansolve_models.situation import DISCARD, Situation
from fansolve_models.tiles import HAND_SIZE
from fansolve_models.vocabulary.rules import Rules


@dataclass(frozen=True, repr=False)
class LoserScore(Shown):
    """The best arrangement of a hand that did not win. Of `situation`, the winds and bonus tiles matter."""

    hand: Hand
    reading: Reading
    situation: Situation
    rules: Rules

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
    hand: object,
    *,
    rules: object = "classical",
    seat: object = None,
    prevailing: object = None,
    flowers: object = None,
    seasons: object = None,
    notation: object = None,
    engine: object = None,
) -> LoserScore:
    """The score of thirteen tiles, arranged to best advantage as sets and at most one pair.

    Only the items that a rule set gives to any player count, so under an MCR rule set the total is 0.
    """
    prepared = engine_for(rules, engine)
    scorer = prepared.take()
    try:
        stated = load_hand(scorer.tiles, hand, HAND_SIZE - 1, notation)
        given = Situation.merged(stated, seat=seat, prevailing=prevailing, flowers=flowers, seasons=seasons)
        situation = Situation(
            seat=given.seat, prevailing=given.prevailing, flowers=given.flowers, seasons=given.seasons
        )
        code = situation.code & ~DISCARD  # no fact about a win holds
        tiles = Hand(*scorer.tiles.parts())
        declared = [group.code for group in tiles.declared]
        scorer.selection.trim()
        traces = (scorer.score_loser(declared + loose, code) for loose in _arrangements(Counter(tiles.loose)))
        # Among equal scores, the one with the fewest odd tiles looks as a player would lay it out.
        best = max(traces, key=lambda trace: (trace.rank, -len(trace.groups)))
    finally:
        prepared.give(scorer)
    return LoserScore(tiles, reading_of(best, prepared.instances, 0), situation, prepared.rules)


def _arrangements(loose: Counter[int]) -> Iterator[list[int]]:
    """The group codes of every way to lay tiles out: sets, then at most one pair, then single tiles."""
    sets = [figure for figure in range(groups.PAIR) if _holds(loose, figure)]
    for chosen in _choices(loose, sets):
        start = [Group(figure).code for figure in chosen]
        for pair in (None, *(kind for kind, copies in loose.items() if copies >= 2)):
            singles = [
                Group(groups.SINGLE + kind).code
                for kind, copies in loose.items()
                for _ in range(copies - 2 * (kind == pair))
            ]
            yield start + ([] if pair is None else [Group(groups.PAIR + pair).code]) + singles


def _choices(loose: Counter[int], sets: list[int]) -> Iterator[list[int]]:
    """Each choice of sets. While one is yielded, its tiles are out of `loose`."""
    yield []
    for at, figure in enumerate(sets):
        if _holds(loose, figure):
            loose.subtract(FIGURE_KINDS[figure])
            for rest in _choices(loose, sets[at:]):
                yield [figure, *rest]
            loose.update(FIGURE_KINDS[figure])


def _holds(loose: Counter[int], figure: int) -> bool:
    low, middle, high = FIGURE_KINDS[figure]
    return loose.get(low, 0) >= 3 if low == high else all(map(loose.get, (low, middle, high)))
