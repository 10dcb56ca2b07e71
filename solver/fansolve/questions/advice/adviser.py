"""Weighs the hands that the player's choices lead to."""

from functools import lru_cache
from typing import NamedTuple

from fansolve.kernel.engines import Engine
from fansolve.kernel.race import HOPELESS, Race
from fansolve.kernel.race_curves import Curves
from fansolve.kernel.scorer import Scorer
from fansolve.kernel.shanten import Gauge
from fansolve.kernel.tiles import Tiles
from fansolve.notation.hand import Hand
from fansolve.questions.advice.decision import Decision
from fansolve.questions.advice.endgame import Endgame
from fansolve.questions.advice.finder import Finder
from fansolve.questions.advice.flow import EVEN, flow_of, neighbours
from fansolve.questions.advice.pace import PACE, Rivals, pace_for
from fansolve.questions.advice.prizes import Prizes
from fansolve.questions.advice.routes import Routes
from fansolve.questions.advice.targets import MOST_NEEDS, Targets
from fansolve.questions.advice.tuning import Tuning
from fansolve.questions.scoring.results import Score
from fansolve_models.situation import KONG_REPLACEMENT
from fansolve_models.tiles import COPIES, HAND_SIZE

_NO_DISCARD = -1

_MOST_PER_COPY = 0.06  # so that four copies and a claim weigh less than a tile in the hand
_LONGEST_RACE = 11  # draws after which, with rivals, the deal is likely to be over
_USUAL_DRAWS = 24
_LAG, _LAG_ALONE = 0.3, 0.5  # see `Curves`
# The mean needs from which the weights begin to count beside the search, and at which they count in full.
_BLENDED_FROM, _BLENDED_AT = 1.5, 4.0


class Outlook(NamedTuple):
    """What follows from one discard, or from thirteen tiles as they are."""

    discard: int | None
    chance: float
    value: float
    leaning: tuple[float, ...]  # to choose between equals: the higher the better
    wins: list[tuple[float, Score]]  # parts of the chance, if they were asked for


class _Found(NamedTuple):
    node: int
    chance: float
    gain: float  # in value, over a hopeless hand
    weight: float = 0.0  # of its targets
    needs: float = 0.0  # their mean

    def times(self, chance: float, gain: float) -> "_Found":
        over = max(self.chance * chance, 1.0)
        return self._replace(chance=self.chance * chance / over, gain=self.gain * gain / over)


class Adviser:
    """`start` with a decision, then ask for the `outlooks` of each hand."""

    def __init__(self, engine: Engine, scorer: Scorer) -> None:
        self.race = Race()
        self.targets = Targets()
        self.prizes = Prizes(engine, scorer)
        self.finder = Finder(engine, scorer, self.targets, self.prizes)
        self.routes = Routes(self.race, self.targets, self.prizes)
        self.endgame = Endgame(self.race, self.prizes, engine.tool(scorer, Gauge))
        self.exact = False  # until the endgame gives up
        self._rivals = Rivals()
        self._curves = lru_cache(4)(_curves)
        self._flow = EVEN
        self._waiting = 0  # the rivals who discard before the player's next draw
        self._facts = 0  # of that draw
        self._hopeless = 0.0

    def start(self, decision: Decision, rivals: Rivals, exact_steps: int = 0) -> None:
        """With `exact_steps` it searches every hand, until those are used up."""
        self.exact, self.endgame.steps = exact_steps > 0, exact_steps
        # With more draws than a deal has, the rivals still begin now.
        self._rivals = rivals._replace(sooner=rivals.sooner + max(decision.draws - len(PACE), 0))
        self._flow = flow_of(decision) if decision.rivals else EVEN

    def outlooks(
        self, decision: Decision, hand: Hand, rivals: int, kong: bool, traced: bool
    ) -> list[Outlook]:
        """So many `rivals` discard before the player draws. After a `kong` that draw is an extra one."""
        tiles, unseen = Tiles(), decision.unseen()
        tiles.load(hand)
        self._waiting, self._facts = rivals * decision.rivals, KONG_REPLACEMENT * kong
        self._start_race(decision, unseen, min(decision.draws + kong, sum(unseen)))
        discards = sorted(set(hand.loose)) if hand.size == HAND_SIZE else [_NO_DISCARD]
        if self.exact:
            self.endgame.start()
            found = {
                kind: self._found(self.endgame.node_after(tiles, kind, self._facts)) for kind in discards
            }
            self.exact = self.endgame.steps >= 0
        else:
            self._list_targets(decision, tiles)
            found = self._searched(discards, decision.tuning)
            if decision.rivals and decision.offered is not None and hand.declared != decision.hand.declared:
                found = _after_claim(found, decision.tuning)
        return [
            Outlook(
                None if kind == _NO_DISCARD else kind,
                each.chance,
                self._hopeless + each.gain,
                (each.weight, -_company(kind, hand, unseen), -kind),
                self._wins(each.node) if traced else [],
            )
            for kind, each in found.items()
        ]

    def _start_race(self, decision: Decision, unseen: list[int], draws: int) -> None:
        tuning, rivals, pool = decision.tuning, decision.rivals, sum(unseen)
        thinning = tuning.thinning if rivals else 1.0
        pools = [max(pool - thinning * (draws - left), 1.0) for left in range(draws + 1)]
        curves = self._curves(max(draws, _USUAL_DRAWS), rivals, self._rivals.sooner)
        self.race.start(pools, curves, rivals, self._rivals.loss, decision.goal == "points")
        self.prizes.start(unseen, decision.drawn, self._flow, tuning.giving * rivals)
        self._hopeless = self.race.outlook(HOPELESS, draws, self._waiting)[1]

    def _list_targets(self, decision: Decision, hand: Tiles) -> None:
        tuning, race = decision.tuning, self.race
        claims = decision.rivals and decision.claims
        span = max(min(int(race.draws), _LONGEST_RACE), 1)
        per_copy = min(tuning.per_copy * span / race.pools[race.draws], _MOST_PER_COPY)
        self.targets.start(self.prizes, per_copy, (self._rivals.loss + 1) * race.for_points)
        most_needs = MOST_NEEDS if decision.rivals else max(race.draws, 3)
        self.routes.start(hand, self.finder.run(hand, claims, most_needs, tuning), claims, tuning)

    def _searched(self, discards: list[int], tuning: Tuning) -> dict[int, _Found]:
        weights = {kind: self.routes.weight_after(kind) for kind in discards}
        enough = max(weights.values()) * tuning.regained_below

        def search(kind: int, reach: float) -> _Found:
            # Regained targets come in by degrees, so that they turn no close order round.
            short = min(2 * (1 - weights[kind] / enough), 1.0) if weights[kind] < enough else 0.0
            node = self.routes.node_after(kind, reach, int(tuning.regained * short), self._facts)
            return self._found(node)._replace(weight=self.routes.weight, needs=self.routes.needs)

        found = {kind: search(kind, 0.0) for kind in discards}
        merits = {kind: each.gain if self.race.for_points else each.chance for kind, each in found.items()}
        if ranked := sorted(
            (kind for kind in discards if found[kind].gain > 0), key=lambda kind: -merits[kind]
        ):
            least = tuning.contending * merits[ranked[0]]
            fine = {
                kind: search(kind, 1.0)
                for kind in ranked[: round(tuning.contenders)]
                if merits[kind] >= least
            }
            if not any(each.chance for each in fine.values()):  # which says nothing about the others
                fine = {kind: search(kind, 1.0) for kind in ranked}
            found = _refined(found, fine)
        return _blended(found, tuning)

    def _found(self, node: int) -> _Found:
        chance, value = self.race.outlook(node, self.race.draws, self._waiting)
        return _Found(node, min(chance, 1.0), value - self._hopeless if chance else 0.0)

    def _wins(self, node: int) -> list[tuple[float, Score]]:
        shares = self.race.trace(node, self.race.draws, self._waiting)
        return [(share, self.prizes.example(example)) for example, share in shares.items() if share]


def _refined(rough: dict[int, _Found], fine: dict[int, _Found]) -> dict[int, _Found]:
    """Discards that were not searched further are taken to be as far out as those that were."""
    chance = sum(each.chance for each in fine.values()) / sum(rough[kind].chance for kind in fine)
    gain = sum(each.gain for each in fine.values()) / sum(rough[kind].gain for kind in fine)
    return {kind: fine.get(kind) or each.times(chance, gain) for kind, each in rough.items()}


def _blended(found: dict[int, _Found], tuning: Tuning) -> dict[int, _Found]:
    """Each discard's chance beside the heaviest one's is a mean of what the search and the weights say."""
    heaviest = max(found.values(), key=lambda each: each.weight)
    part = tuning.blend * min(max((heaviest.needs - _BLENDED_FROM) / (_BLENDED_AT - _BLENDED_FROM), 0.0), 1.0)
    power = tuning.elasticity * (1 - heaviest.chance)

    def blended(each: _Found) -> _Found:
        if not (each.chance and each.weight and heaviest.chance):
            return each
        factor: float = ((each.weight / heaviest.weight) ** power * heaviest.chance / each.chance) ** part
        return each.times(factor, factor)

    return {kind: blended(each) for kind, each in found.items()}


def _after_claim(found: dict[int, _Found], tuning: Tuning) -> dict[int, _Found]:
    """A ready hand's figures stand. See `Tuning.claimed` for the others."""
    needs = max(found.values(), key=lambda each: each.weight).needs
    factor = tuning.claimed ** min(max(needs - 1, 0.0), 1.0)
    return {kind: each.times(factor, factor) for kind, each in found.items()}


def _curves(draws: int, rivals: bool, sooner: int) -> Curves:
    return Curves(pace_for(draws, sooner), _LAG) if rivals else Curves([0.0] * (draws + 1), _LAG_ALONE)


def _company(kind: int, hand: Hand, unseen: list[int]) -> int:
    """The tiles, held or unseen, that could join this one in a group."""
    if kind == _NO_DISCARD:
        return 0
    return sum(unseen[other] + COPIES * hand.loose.count(other) for other in (kind, *neighbours(kind)))
