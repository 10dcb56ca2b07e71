"""The bounds that serve a goal, and the tables of them for each form."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.conditions import WINDS, Conditions
from fansolve.kernel.frames import Frame
from fansolve.questions.nearest.ceilings import MAY_FALL_BACK, Ceilings
from fansolve.questions.nearest.goal import Goal
from fansolve.questions.nearest.links import Links
from fansolve.questions.nearest.worth import (
    EVERY_FAN,
    ONLY_ALONE,
    ONLY_FALLBACKS,
    SURE,
    points_short,
    worth_of,
)
from fansolve_models.constraints.instances import Instances
from fansolve_models.constraints.totals import least_sum_for, ordinary_total
from fansolve_models.vocabulary.words import Matches

# Past this size a form's tables start again.
_MOST_BYTES: Final = 30_000_000
_MOST_GOALS: Final = 10_000
_NEVER: Final = 1 << 62


def asked_shapes(instances: Instances) -> vec[i64]:
    """1 for each shape that a condition asks about. A hand that fits one may score for it in any reading."""
    words = [word for clause in instances.clauses for word in clause.when if isinstance(word, Matches)]
    asked = {shape for word in words for shape in word.shapes}
    return vec[i64]([int(shape in asked) for shape in instances.shapes])


def can_bound(frame: Frame, asked: vec[i64]) -> bool:
    """Bounds know only sets and pairs, and take it that no shape which is asked about fits."""
    return frame.groups == frame.sets + frame.pairs and not asked[frame.shape]


@final
class FormBounds:
    """`ceilings` takes a set in hand to lie in any way that a goal allows, and `exact` as its code says."""

    def __init__(self, ceilings: Ceilings, exact: Ceilings, links: Links) -> None:
        self.ceilings: Final = ceilings
        self.exact: Final = exact
        self.links: Final = links


@final
class Bounds:
    """Its `ceilings`, `exact` and `links` are those of the form last chosen."""

    def __init__(self, instances: Instances, conditions: Conditions) -> None:
        self.instances: Final = instances
        self.conditions: Final = conditions
        self.asked: Final = asked_shapes(instances)
        self.made: Final[dict[int, FormBounds]] = {}
        self.goals: Final[dict[tuple[int, str], tuple[int, int]]] = {}  # by points and fan: `_needs`
        # Of the goal.
        self.needed: i64 = 0  # 0 where bounds would rule nothing out
        self.counting: i64 = EVERY_FAN
        self.claims = False
        self.winds: i64 = 0
        self.too_sure: i64 = _NEVER  # a hand with this worth cannot score the fallback that is wanted
        first = self._of_form(0, False)
        self.ceilings, self.exact, self.links = first.ceilings, first.exact, first.links

    def start(self, goal: Goal) -> None:
        key = goal.points, goal.has
        found = self.goals.get(key)
        if found is None:
            if len(self.goals) > _MOST_GOALS:
                self.goals.clear()
            found = self.goals[key] = self._needs(goal)
        self.needed, self.counting = found
        self.claims, self.winds = goal.claims, WINDS * goal.seat + goal.prevailing
        self.too_sure = i64(SURE) if self.counting == ONLY_FALLBACKS else i64(_NEVER)

    def choose(self, frame: Frame) -> bool:
        """Takes up the tables for a frame's form, or says that its hands go without bounds."""
        if self.needed == 0 or not can_bound(frame, self.asked):
            return False
        form = self._of_form(frame.shape, self.claims)
        self.ceilings, self.exact, self.links = form.ceilings, form.exact, form.links
        return points_short(form.ceilings.of_form, self.needed) > 0

    def may_be_enough(self, ceilings: Ceilings, state: i64, worth: i64, win: i64) -> bool:
        if state == 0:
            return True
        value = ceilings.value(state, win | MAY_FALL_BACK * i64(worth < SURE))
        return points_short(worth + value, self.needed) <= 0

    def _needs(self, goal: Goal) -> tuple[int, int]:
        """The sum that is needed, and the fans that count toward it."""
        scheme = self.instances.rules.scheme
        needed = least_sum_for(scheme, goal.points)
        wanted = [clause for clause in self.instances.clauses if clause.item.key == goal.has]
        if wanted and wanted[0].item.fallback:
            return max(needed, 1), ONLY_FALLBACKS
        counting = ONLY_ALONE if ordinary_total(scheme, _NEVER) < goal.points else EVERY_FAN
        short = [clause for clause in wanted if points_short(worth_of(clause, counting), needed) > 0]
        return (needed if short or not wanted else 0), counting

    def _of_form(self, shape: i64, claims: bool) -> FormBounds:
        key = int(2 * (self.counting * len(self.asked) + shape) + i64(claims))
        form = self.made.get(key)
        if form is None or form.ceilings.size() + form.exact.size() > _MOST_BYTES:
            instances, conditions, counting = self.instances, self.conditions, self.counting
            ceilings = Ceilings(instances, conditions, shape, counting, claims)
            exact = Ceilings(instances, conditions, shape, counting) if claims else ceilings
            form = self.made[key] = FormBounds(ceilings, exact, Links(instances, conditions, shape, counting))
        return form
