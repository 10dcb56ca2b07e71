"""What each win pays, by the scorer and the rule set's payments."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import IntMap, enlarged, zeros
from fansolve.kernel.engines import Engine
from fansolve.kernel.race import FROM_ANY_RIVAL, FROM_WALL, Race
from fansolve.kernel.race_curves import CERTAIN
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.situations import by_discard, last_tile_fact
from fansolve.kernel.tiles import Tiles
from fansolve.questions.advice.flow import Flow
from fansolve.questions.scoring.results import Score
from fansolve_models.payments import payments_for
from fansolve_models.situation import DEALER, SEAT_SHIFT, SELF_DRAWN, Situation
from fansolve_models.tiles import COPIES

NO_WIN: Final = -1.0
_EXAMPLE: Final = 7


@final
class Prizes:
    """Also keeps the wins that it is asked to, by number, as examples for the plans."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.engine: Final = engine
        self.scorer: Final = scorer
        self.payments: Final = IntMap()  # one more than each
        self.unseen: vec[i64] = zeros(0)  # copies by kind, which a search changes as it goes
        self.drawn: i64 = 0  # the situation of an ordinary self-drawn win
        self.rivals = False
        self.giving = 0.0
        # By kind: what an unseen copy counts for as a draw, and as one rival's discard.
        self.draw_rates = vec[float]()
        self.discard_rates = vec[float]()
        self.examples = zeros(0)
        self.example_count: i64 = 0

    def start(self, unseen: list[int], drawn: i64, flow: Flow, giving: float) -> None:
        """`giving` is what a rival's discard counts for beside a draw, and 0 if there are no rivals."""
        self.unseen, self.drawn, self.giving, self.rivals = vec[i64](unseen), drawn, giving, giving > 0.0
        self.draw_rates = vec[float](flow.drawn)
        self.discard_rates = vec[float]([giving * rate for rate in flow.given])
        self.example_count = 0

    def payment(self, situation: i64) -> float:
        """What the winner gets for the hand that the scorer has split, or `NO_WIN`."""
        scorer = self.scorer
        if not scorer.rescore(situation) or scorer.basic < self.engine.minimum:
            return NO_WIN
        key = scorer.points << SEAT_SHIFT | situation & (SELF_DRAWN | DEALER)  # those lie below it
        stored = self.payments.get(key)
        if stored == 0:
            win = Situation(
                by="self" if situation & SELF_DRAWN else "discard", seat="E" if key & DEALER else "S"
            )
            stored = payments_for(self.engine.rules, win, scorer.points).winner + 1
            self.payments.put(key, stored)
        return float(stored - 1)

    def copies(self, kind: i64, sources: i64) -> float:
        return (
            float(self.unseen[kind]) * (self.draw_rates if sources == FROM_WALL else self.discard_rates)[kind]
        )

    def last_tile(self, unseen: i64, held: i64) -> i64:
        """The fact `LAST_TILE`, or 0, for a win on one of so many unseen copies beside those held loose."""
        return last_tile_fact(COPIES - unseen - held)

    def waits(self, hand: Tiles) -> i64:
        self.scorer.tiles.become(hand)
        return self.scorer.waits(self.drawn)

    def add_wins(self, race: Race, hand: Tiles, kind: i64, waits: i64, facts: i64) -> bool:
        """Adds the steps that win on one of the hand's `waits`. Says whether drawing it wins.

        `facts` are those of a draw that is not an ordinary one.
        """
        copies = self.unseen[kind]
        situation = self.drawn | self.last_tile(copies, hand.loose(kind))
        self.scorer.tiles.become(hand)
        self.scorer.take_wait(kind, waits, situation)
        if self.rivals:
            self._add_win(race, FROM_ANY_RIVAL, kind, by_discard(situation))
        return self._add_win(race, FROM_WALL, kind, situation | facts)

    def keep(self, situation: i64) -> i64:
        """The number of a new example: the scorer's hand, won so."""
        at = _EXAMPLE * self.example_count
        if at + _EXAMPLE > len(self.examples):
            self.examples = enlarged(self.examples, at + _EXAMPLE)
        cells, tiles = self.examples, self.scorer.tiles
        cells[at], cells[at + 1], cells[at + 2], cells[at + 3] = tiles.m, tiles.p, tiles.s, tiles.z
        cells[at + 4], cells[at + 5], cells[at + 6] = tiles.declared, tiles.winning, situation
        self.example_count += 1
        return self.example_count - 1

    def example(self, number: i64) -> Score:
        cells, at = self.examples, _EXAMPLE * number
        self.scorer.tiles.fill(
            cells[at], cells[at + 1], cells[at + 2], cells[at + 3], cells[at + 4], cells[at + 5]
        )
        self.scorer.score(cells[at + 6])
        return Score(self.engine, self.scorer, cells[at + 6])

    def _add_win(self, race: Race, sources: i64, kind: i64, situation: i64) -> bool:
        payment = self.payment(situation)
        if payment == NO_WIN:
            return False
        race.add_ending(
            sources, kind, self.copies(kind, sources), CERTAIN, 1.0, payment, self.keep(situation)
        )
        return True
