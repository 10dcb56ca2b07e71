"""Weighs the hands that the player's choices lead to."""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import kinds_of, lowest_bit
from fansolve.kernel.engines import Engine
from fansolve.kernel.race import HOPELESS, Race
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten import Gauge
from fansolve.kernel.situations import seated
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.advice.decision import Decision
from fansolve.questions.advice.endgame import Endgame
from fansolve.questions.advice.finder import Finder
from fansolve.questions.advice.pace import pace_for
from fansolve.questions.advice.prizes import Prizes
from fansolve.questions.advice.routes import Routes
from fansolve.questions.advice.targets import MOST_NEEDS, Targets
from fansolve.questions.advice.tuning import Tuning
from fansolve.questions.scoring.results import Score
from fansolve_models.situation import KONG_REPLACEMENT, PREVAILING_SHIFT, SEAT_SHIFT, SELF_DRAWN
from fansolve_models.tiles import COPIES, FIRST_WIND, HAND_SIZE, KINDS

# Our own choice of three ordinary dealt hands. What they would win is taken as what a rival wins.
_ORDINARY: Final = ("2458m1367p258sEC", "1169m247p3468sSP", "357m12899p467sWF")
_PLAIN_TUNING: Final = Tuning(targets=100)
_MOST_PER_COPY: Final = 0.075  # so that four copies and a claim weigh less than a tile in the hand
_LONGEST_RACE: Final = 11  # draws after which, with rivals, the deal is likely to be over


class Outlook(NamedTuple):
    """What follows from one discard, or from thirteen tiles as they are."""

    discard: int | None
    chance: float
    value: float
    leaning: tuple[float, int]  # to choose between equals: the higher the better
    wins: list[tuple[float, Score]]  # parts of the chance, if they were asked for


@final
class Adviser:
    """`start` with a decision, then ask for the `outlooks` of each hand."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.race: Final = Race()
        self.targets: Final = Targets()
        self.prizes: Final = Prizes(engine, scorer)
        self.finder: Final = Finder(engine, scorer, self.targets, self.prizes)
        self.routes: Final = Routes(self.race, self.targets, self.prizes)
        self.endgame: Final = Endgame(self.race, self.prizes, engine.tool(scorer, Gauge))
        self.losses: Final[dict[int, float]] = {}
        self.exact = False  # until the endgame gives up
        self.loss = 0.0
        self.floor = 0.0  # of the first hand's targets

    def start(self, decision: Decision, exact: bool) -> None:
        self.exact, self.floor = exact, 0.0
        self.endgame.steps = int(decision.tuning.exact_steps)
        self.loss = self._loss(decision.situation) if decision.rivals else 0.0

    def outlooks(
        self, decision: Decision, hand: Hand, rivals: i64, kong: bool, traced: bool
    ) -> list[Outlook]:
        """So many `rivals` discard before the player draws. After a `kong` that draw is an extra one."""
        tiles = Tiles()
        tiles.load(hand)
        self._prepare(decision, tiles, kong)
        race, facts = self.race, KONG_REPLACEMENT * i64(kong)
        outlooks: list[Outlook] = []
        discards = kinds_of(tiles.m, tiles.p, tiles.s, tiles.z) if tiles.size == HAND_SIZE else i64(0)
        while discards or not outlooks:
            kind = lowest_bit(discards) if discards else i64(-1)
            discards &= discards - 1
            node = (
                self.endgame.node_after(tiles, kind, facts)
                if self.exact
                else self.routes.node_after(kind, facts)
            )
            chance, value = race.outlook(node, race.draws, min(rivals, race.rivals))
            shares = (
                race.trace(node, race.draws, min(rivals, race.rivals)) if traced and node != HOPELESS else {}
            )
            wins = [(share, self.prizes.example(example)) for example, share in shares.items() if share]
            leaning = (0.0 if self.exact else self.routes.weight, -self._company(tiles, kind))
            outlooks.append(Outlook(None if kind < 0 else kind, min(chance, 1.0), value, leaning, wins))
        self.exact = self.exact and self.endgame.steps >= 0
        return outlooks

    def _prepare(self, decision: Decision, hand: Tiles, kong: bool) -> None:
        tuning, rivals = decision.tuning, decision.rivals
        unseen = decision.unseen()
        pool = sum(unseen)
        draws = min(decision.draws + int(kong), pool)
        thinning = tuning.thinning if rivals else 1.0
        pools = [max(pool - thinning * (draws - left), 1.0) for left in range(draws + 1)]
        self.race.start(pools, pace_for(draws) if rivals else [], self.loss, decision.goal == "points")
        self.prizes.start(vec[i64](unseen), decision.drawn, rivals)
        if self.exact:
            self.endgame.start()
            return
        claims = rivals and decision.claims
        span = max(min(draws, _LONGEST_RACE), 1)
        self.targets.start(self.prizes.unseen, min(tuning.per_copy * span / max(pool, 1), _MOST_PER_COPY))
        most_needs = MOST_NEEDS if rivals else max(draws, 3)
        ranked = self.finder.run(hand, claims, most_needs, tuning, self.floor * tuning.fairness)
        self.floor = self.floor or self.finder.floor
        self.routes.start(hand, ranked, claims, tuning)

    def _company(self, hand: Tiles, kind: i64) -> int:
        """The tiles, held or unseen, that could join this one in a group."""
        if kind < 0:
            return 0
        reach = 2 * i64(kind < FIRST_WIND)
        company: i64 = 0
        for other in range(max(kind - reach, kind - kind % 9), min(kind + reach, kind - kind % 9 + 8) + 1):
            company += self.prizes.unseen[other] + COPIES * hand.loose(other)
        return company

    def _loss(self, situation: i64) -> float:
        """What a rival's win costs: one third of what the player would get for an ordinary win."""
        drawn = SELF_DRAWN | seated(situation >> SEAT_SHIFT & 3, situation >> PREVAILING_SHIFT & 3, 0)
        if drawn not in self.losses:
            paid = weight = 0.0
            for text in _ORDINARY:
                hand = Tiles()
                hand.load(Hand.parse(text))
                self.prizes.start(vec[i64]([COPIES - hand.loose(kind) for kind in range(KINDS)]), drawn, True)
                self.targets.start(self.prizes.unseen, _MOST_PER_COPY / 2)
                for number in self.finder.run(hand, True, MOST_NEEDS, _PLAIN_TUNING, 0.0):
                    paid += self.targets.weights[number] * self.targets.payments[number]
                    weight += self.targets.weights[number]
            self.losses[drawn] = paid / weight / 3 if weight else 0.0
        return self.losses[drawn]
