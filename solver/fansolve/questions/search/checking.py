"""Holds each of the solver's solutions against `score`, and teaches the model where it was wrong."""

from collections import Counter
from itertools import combinations

from fansolve.kernel.engines import engine_for
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.tiles import Tiles
from fansolve.questions.scoring.results import Score
from fansolve.questions.scoring.score import score
from fansolve.questions.waits import waits
from fansolve_models.constraints.whole_hand.hand import Values
from fansolve_models.constraints.whole_hand.model import WholeHand
from fansolve_models.constraints.whole_hand.rivals import Outline, RivalReadings
from fansolve_models.groups import FIGURE_KINDS, PAIR
from fansolve_models.hands import PlainHand
from fansolve_models.situation import Situation
from fansolve_models.tiles import FIRST_WIND, KIND_OF, KINDS, kinds_in, mask_of
from fansolve_models.vocabulary.shapes import STANDARD
from fansolve_models.vocabulary.words import Wait

# A rival or a second split slows every later solve, so a few mistakes are first cut off one by one.
_PATIENCE = 3


class Checker:
    def __init__(self, whole: WholeHand) -> None:
        self._whole = whole
        self._rules = whole.instances.rules
        self._rivals = RivalReadings(whole)
        self._asks_sole = any(isinstance(w, Wait) and w.sole for c in whole.instances.clauses for w in c.when)
        self._mistakes: Counter[str] = Counter()

    def start(self) -> None:
        """Mistakes are counted afresh for each hand that is looked for."""
        self._mistakes.clear()

    def verdict(self, value: Values) -> tuple[Score, bool]:
        """What a solution's hand really scores, and whether the solution says just that."""
        whole = self._whole
        result = score(
            whole.hand.read(value), rules=self._rules, **whole.hand.situation.read(value).arguments()
        )
        claimed = {key: value(times) for key, times in whole.times.items() if value(times)}
        totals = value(whole.tally.points), value(whole.tally.basic)
        agrees = claimed == _times(result) and totals == (result.points, result.basic)
        return result, agrees and not self._unmarked(value, result)

    def _unmarked(self, value: Values, result: Score) -> int:
        """The waits that a solution has overlooked, as a mask, where their number is asked about."""
        unknown, hand = self._whole.waits, result.hand
        if unknown is None or hand.winning is None:
            return 0
        seat, prevailing = result.situation.seat, result.situation.prevailing
        found = waits(hand.minus(hand.winning), rules=self._rules, seat=seat, prevailing=prevailing)
        return mask_of(KIND_OF[wait.tile] for wait in found if not value(unknown.marked[KIND_OF[wait.tile]]))

    def learn(self, value: Values, result: Score) -> None:
        """Removes a solution that was wrong, and as many as can be shown wrong for the same reason."""
        whole = self._whole
        hand, situation = result.hand, whole.hand.situation.read(value)
        ours = Outline(*whole.reading.read(value))
        engine = engine_for(self._rules)
        with engine.lend() as scorer:
            mended = self._mend_fit(scorer, value, hand, situation)
            if unmarked := self._unmarked(value, result):
                whole.mark_waits([whole.is_hand(hand, situation)], kinds_in(unmarked))
                self._widen_waits(scorer, ours, unmarked, every=True)
                mended = True
            mended |= self._asks_sole and self._mend_wait(scorer, value, hand, situation, ours)
        if not (whole.better_the_choices(value) or mended) and self._is_habit("reading"):
            self._rivals.challenge(value, hand, situation, self._outline(result))
        whole.settle(hand, situation, _times(result), result.points, result.basic)

    def _is_habit(self, mistake: str) -> bool:
        self._mistakes[mistake] += 1
        return self._mistakes[mistake] > _PATIENCE

    def _outline(self, result: Score) -> Outline:
        split, winning = result.split, result.hand.winning
        assert split.place is not None
        assert winning is not None
        form = next(form for form in self._rules.forms if form.key == split.form)
        loose = [group.figure for group in split.groups if not group.declared]
        return Outline(form, loose, (split.groups[split.place].figure, winning))

    def _mend_fit(self, scorer: Scorer, value: Values, hand: PlainHand, situation: Situation) -> bool:
        """Says whether the solution overlooked a shape that the hand fits, and something was learnt of it."""
        whole = self._whole
        scorer.tiles.load(hand)
        shapes = [
            whole.instances.shapes[at]
            for at in sorted(scorer.shapes_fitted(situation.code_under(self._rules.facts)))
        ]
        learnt = [whole.recognise(shape) for shape in shapes if not value(whole.fits.get(shape, 1))]
        return any(learnt)

    def _mend_wait(
        self, scorer: Scorer, value: Values, hand: PlainHand, situation: Situation, ours: Outline
    ) -> bool:
        """Says whether the solution was wrong about the wait being sole, and that is now mended."""
        whole, winning = self._whole, ours.place[1]
        scorer.tiles.load(hand.minus(winning))
        others = scorer.counted_waits(scorer.waits(situation.code_under(self._rules.facts))) & ~(1 << winning)
        if value(whole.sole) != bool(others):
            return False
        whole.settle_wait(hand, situation, not others)
        if not others and self._is_habit("wait"):
            whole.demand_other_wait()
        self._widen_waits(scorer, ours, others, every=False)
        return True

    def _widen_waits(self, scorer: Scorer, ours: Outline, others: int, every: bool) -> None:
        """Marks waits in all hands with the fewest loose groups that give one of `others`, or `every` one."""
        whole, winning = self._whole, ours.place[1]
        for figures in _smallest_first(ours) if others and ours.form == STANDARD else ():
            tiles, spare = _with_a_pair(figures, winning)
            found = others & ~spare & scorer.standard_waits(tiles)
            if found:
                whole.mark_waits(whole.wins_with(STANDARD, figures, winning), kinds_in(found))
                others &= ~found
                if not (every and others):
                    return


def _times(result: Score) -> dict[str, int]:
    times: Counter[str] = Counter()
    for fan in result.fans:
        times[fan.key] += fan.times
    return times


def _smallest_first(reading: Outline) -> list[tuple[int, ...]]:
    """The choices of loose groups that include the winning tile's."""
    rest = list(reading.figures)
    rest.remove(reading.place[0])
    return [(reading.place[0], *more) for size in range(len(rest) + 1) for more in combinations(rest, size)]


def _with_a_pair(figures: tuple[int, ...], winning: int) -> tuple[Tiles, int]:
    """Some groups less the winning tile. If they lack a pair one is made up, and its kind given as a mask."""
    kinds = [kind for figure in figures for kind in FIGURE_KINDS[figure]]
    spare = [kind for kind in range(FIRST_WIND, KINDS) if kind not in kinds][: max(figures) < PAIR]
    tiles = Tiles()
    for kind in kinds + 2 * spare:
        tiles.add(kind, 1)
    tiles.add(winning, -1)
    return tiles, sum(1 << kind for kind in spare)
